//! Fills a table. Each line along a ray keeps the set of values seen on it, so a cell costs one pass
//! over a few sets.
//!
//! All the sets together outgrow the cache, so a strip of columns is filled from the bottom up
//! together, and each set serves the whole strip while it is at hand.

use std::ops::Range;

use super::plan::{LongRay, Plan};
use super::value_set::{ValueSet, least_missing};
use super::{BLANK, Grid};
use crate::game::Ending;
use crate::{Control, Result, Vector};

/// Where the sets of one ray's lines are for one column: in a ring, whose places new lines take
/// over from those that have left the board.
struct Crossing {
    ring: Range<usize>,
    /// The place of the line through the next cell.
    place: usize,
    /// The cells whose lines do not begin with them.
    continuing: Range<i64>,
}

impl Crossing {
    /// The place for the cell `y`. The cells must be asked for in order.
    fn enter(&mut self, y: usize, sets: &mut [ValueSet]) -> usize {
        let place = self.place;
        self.place = if place + 1 == self.ring.end {
            self.ring.start
        } else {
            place + 1
        };
        if !self.continuing.contains(&(y as i64)) {
            sets[place].clear();
        }
        place
    }
}

impl Grid {
    /// The values that `moves` lead to from `(x,y)`.
    fn reached(&self, x: usize, y: usize, moves: &[Vector]) -> impl Iterator<Item = u32> {
        moves.iter().filter_map(move |step| {
            let to_x = x.checked_sub(step.x as usize)?;
            self.get(to_x, y.checked_add_signed(-step.y as isize)?)
        })
    }
}

impl Plan {
    pub(super) fn fill(&self, ending: &Ending, control: &Control) -> Result<Grid> {
        let columns = self.heights.iter().map(|&height| vec![BLANK; height]);
        let mut grid = Grid(columns.collect());
        let (width, lag) = (self.heights.len(), self.lag());
        let lines = self.long_rays.iter().map(|ray| self.rings(ray.step));
        let looked_up = lines.map(|(rings, length)| rings * length).sum();
        let mut sets = vec![ValueSet::default(); looked_up + 1];
        // The places of the sets through the current cell, and last that of the single moves.
        let mut through = vec![looked_up; self.long_rays.len() + 1];

        for first in (0..width).step_by(self.strip) {
            control.report("tabulating", first as u64, Some(width as u64))?;
            let strip = first..width.min(first + self.strip);
            let mut crossings: Vec<_> = strip.clone().map(|x| self.crossings(x)).collect();
            let tallest = self.heights[strip.clone()].iter().fold(0, |a, &b| a.max(b));
            for level in 0..tallest + lag * (strip.len() - 1) {
                for (x, crossings) in strip.clone().zip(&mut crossings) {
                    let y = level.wrapping_sub(lag * (x - first));
                    if y >= self.heights[x] {
                        continue;
                    }
                    for (place, crossing) in through.iter_mut().zip(crossings) {
                        *place = crossing.enter(y, &mut sets);
                    }
                    sets[looked_up].clear();
                    grid.reached(x, y, &self.lookups)
                        .for_each(|value| sets[looked_up].insert(value));
                    let value = match ending.contains(x as u64, y as u64) {
                        true => 0,
                        false => least_missing(&sets, &through),
                    };
                    grid.0[x][y] = value;
                    for (ray, &place) in self.long_rays.iter().zip(&through) {
                        let (earlier, own) = sets.split_at_mut(place);
                        let set = &mut own[0];
                        ray.absorbed_rays
                            .iter()
                            .for_each(|&other| set.absorb(&earlier[through[other]]));
                        grid.reached(x, y, &ray.absorbed_moves)
                            .for_each(|value| set.insert(value));
                        set.insert(value);
                    }
                }
            }
        }
        Ok(grid)
    }

    fn crossings(&self, x: usize) -> Vec<Crossing> {
        let mut offset = 0;
        let crossing = |&LongRay { step, .. }| {
            let (rings, length) = self.rings(step);
            let start = offset + x % rings * length;
            offset += rings * length;
            let drift = (x as i64).checked_div(step.x).unwrap_or(0) * step.y;
            let before = x
                .checked_sub(step.x as usize)
                .map_or(0, |x| self.heights[x]);
            Crossing {
                ring: start..start + length,
                place: start + (-drift).rem_euclid(length as i64) as usize,
                continuing: step.y..step.y + before as i64,
            }
        };
        self.long_rays.iter().map(crossing).collect()
    }
}
