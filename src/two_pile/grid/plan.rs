//! Turns the moves of a two-pile game into a plan for its table, and weighs the plan first.

use num_bigint::BigUint;

use super::value_set::BLOCK_VALUES;
use super::{Grid, MAX_CELLS, MAX_SIDE, admit, admit_memory, too_many_cells};
use crate::game::{Ending, MoveKind};
use crate::two_pile::Method;
use crate::{Control, Error, Game, Result, Vector};

/// The most word operations of a table, by estimate: a few minutes.
const MAX_TABLE_WORK: u64 = 200_000_000_000;
/// The same for a table that nobody asked for: a few tenths of a second.
const QUICK_TABLE_WORK: u64 = 300_000_000;
/// The most memory for the sets of values on the lines.
const MAX_LINE_BYTES: u64 = 1 << 30;
/// A ray with no more multiples on the board is cheaper to look along than to keep sets for.
const SHORT_RAY: i64 = 16;
/// The sets of so many columns stay in the nearest caches.
const WIDEST_STRIP: i64 = 32;

/// Moves that fill a two-dimensional region.
#[derive(Clone, Copy)]
pub(crate) enum Region {
    /// Amounts that differ by at most this.
    Band(i64),
    /// Amounts `k ≤ l < s·k + t`, for this `s` and `t`.
    Cone(i64, i64),
    /// Amounts that are congruent modulo this.
    Congruent(i64),
    /// Amounts that are both multiples of this.
    Multiples(i64),
}

/// The moves of an impartial game on two piles, none of which adds to the first.
#[derive(Default)]
pub(crate) struct Moves {
    rays: Vec<Vector>,
    singles: Vec<Vector>,
    /// Only beside the rook moves.
    region: Option<Region>,
    ending: Ending,
    /// Whether only the cells with `y ≤ x` are positions.
    pub(crate) is_wedge: bool,
}

/// A ray whose every line keeps the set of values that a move along it reaches.
pub(super) struct LongRay {
    pub(super) step: Vector,
    /// Earlier long rays. At each cell, the line takes over their sets as well as the cell's value.
    pub(super) absorbed_rays: Vec<usize>,
    /// Likewise it takes over the values that these moves lead to.
    pub(super) absorbed_moves: Vec<Vector>,
}

pub(super) struct Plan {
    /// Of each column.
    pub(super) heights: Vec<usize>,
    pub(super) long_rays: Vec<LongRay>,
    /// Moves that are looked up one by one.
    pub(super) lookups: Vec<Vector>,
    /// How many columns are filled together.
    pub(super) strip: usize,
    tallest: i64,
}

impl Moves {
    pub(crate) fn rays(rays: &[Vector]) -> Moves {
        Moves {
            rays: rays.to_vec(),
            ..Moves::default()
        }
    }

    pub(crate) fn rook_and(region: Region) -> Moves {
        Moves {
            region: Some(region),
            ..Moves::rays(&[Vector::ROW, Vector::COLUMN])
        }
    }

    pub(crate) fn of(game: &Game) -> Moves {
        let mut moves = Moves::rays(&[]);
        moves.ending = game.ending().clone();
        for kind in game.moves() {
            match kind {
                MoveKind::Ray(ray) => moves.rays.push(ray),
                MoveKind::Single(single) => moves.singles.push(single),
                MoveKind::Band(k) => moves.region = Some(Region::Band(k as i64)),
                MoveKind::Cone { s, t } => moves.region = Some(Region::Cone(s as i64, t as i64)),
            }
        }
        moves
    }

    /// The Grundy value of one position, if `method` allows the table that it needs.
    pub(crate) fn value_at(
        &self,
        piles: &[BigUint; 2],
        method: Method,
        control: &Control,
    ) -> Result<Option<u32>> {
        let word = |pile| u32::try_from(pile).unwrap_or(u32::MAX) as usize;
        let [x, y] = piles.each_ref().map(word);
        let grid = method.bonus([QUICK_TABLE_WORK, MAX_TABLE_WORK], |work| {
            self.fill_within(work, x as u64 + 1, y as u64 + 1, control)
        })?;
        Ok(grid.and_then(|grid| grid.get(x, y)))
    }

    /// The values for `x < width` and `y < height`.
    pub(crate) fn fill(&self, width: u64, height: u64, control: &Control) -> Result<Grid> {
        let mut grid = self.fill_within(MAX_TABLE_WORK, width, height, control)?;
        for column in &mut grid.0 {
            column.truncate(height as usize);
        }
        Ok(grid)
    }

    fn fill_within(&self, work: u64, width: u64, height: u64, control: &Control) -> Result<Grid> {
        admit(width, height)?;
        let plan = self.plan(self.heights(width as usize, height)?);
        plan.admit(work)?;
        plan.fill(&self.ending, control)
    }

    /// A move that adds to the second pile makes the earlier columns taller than the table.
    fn heights(&self, width: usize, height: u64) -> Result<Vec<usize>> {
        if self.is_wedge {
            return Ok((1..=width).collect());
        }
        let steps = self.rays.iter().chain(&self.singles);
        let rising: Vec<&Vector> = steps.filter(|step| step.y < 0).collect();
        let mut heights = vec![height as usize; width];
        let mut cells = height;
        for x in (0..width - 1).rev() {
            let needed = rising.iter().filter_map(|step| {
                Some(heights.get(x + step.x as usize)? + step.y.unsigned_abs() as usize)
            });
            heights[x] = needed.fold(heights[x + 1], usize::max);
            cells += heights[x] as u64;
            if cells > MAX_CELLS || heights[x] as u64 > MAX_SIDE {
                return Err(too_many_cells());
            }
        }
        Ok(heights)
    }

    fn plan(&self, heights: Vec<usize>) -> Plan {
        let mut plan = Plan {
            tallest: heights.iter().copied().max().unwrap_or(0) as i64,
            heights,
            long_rays: Vec::new(),
            lookups: Vec::new(),
            strip: 1,
        };
        for &single in &self.singles {
            plan.lookups.extend(plan.multiples(single).take(1));
        }
        for &ray in &self.rays {
            if plan.is_short(ray) {
                plan.lookups.extend(plan.multiples(ray));
            } else {
                plan.add_long_ray(ray, &[], Vec::new());
            }
        }
        match self.region {
            None => {}
            Some(Region::Band(k)) => {
                let sideways = [Vector::ROW, Vector::COLUMN]
                    .into_iter()
                    .flat_map(|side| plan.multiples(side).take(k as usize));
                plan.add_long_ray(Vector::DIAGONAL, &[], sideways.collect());
            }
            Some(Region::Cone(s, t)) => plan.add_cone(s, t),
            Some(Region::Congruent(m)) => {
                let sides = [Vector::new(m, 0), Vector::new(0, m)];
                plan.add_long_ray(Vector::DIAGONAL, &sides, Vec::new());
            }
            Some(Region::Multiples(m)) => {
                let (across, up) = (Vector::new(m, 0), Vector::new(0, m));
                if plan.is_short(across) && plan.is_short(up) {
                    for first in plan.multiples(across) {
                        let both = plan.multiples(up).map(|step| Vector::new(first.x, step.y));
                        plan.lookups.extend(both);
                    }
                } else {
                    plan.add_long_ray(across, &[up], Vec::new());
                }
            }
        }
        // A wide strip across a steep move would need many more lines, or many idle steps.
        let rises = plan.long_rays.iter().map(|ray| ray.step.y.abs());
        let steepest = rises.fold(1 + plan.lag() as i64, i64::max);
        plan.strip = (plan.tallest / (16 * steepest)).clamp(1, WIDEST_STRIP) as usize;
        plan
    }
}

impl Plan {
    /// By how many cells each column of a strip must stay behind the one before it, for the sake
    /// of the moves that add stones.
    pub(super) fn lag(&self) -> usize {
        let rays = self.long_rays.iter().map(|ray| &ray.step);
        let rises = rays.chain(&self.lookups).map(|step| -step.y);
        rises.fold(0, i64::max) as usize
    }

    /// How many rings of what length hold the lines of `ray` that cross a strip.
    pub(super) fn rings(&self, ray: Vector) -> (usize, usize) {
        let (across, up) = (ray.x as usize, ray.y.unsigned_abs() as usize);
        match (self.strip - 1).checked_div(across) {
            None => (self.strip, up),
            Some(steps) => (across, self.tallest as usize + up * steps),
        }
    }

    /// The multiples of `ray` that fit on the board.
    fn multiples(&self, ray: Vector) -> impl Iterator<Item = Vector> + use<> {
        let (width, tallest) = (self.heights.len() as i64, self.tallest);
        (1..)
            .map(move |n| Vector::new(n * ray.x, n * ray.y))
            .take_while(move |step| step.x < width && step.y.abs() < tallest)
    }

    fn is_short(&self, ray: Vector) -> bool {
        self.multiples(ray).nth(SHORT_RAY as usize).is_none()
    }

    /// Adds the moves `n·step + s` with `n ≥ 1`, where `s` is zero, a multiple of one of `sides`
    /// or one of `absorbed_moves`.
    fn add_long_ray(&mut self, step: Vector, sides: &[Vector], mut absorbed_moves: Vec<Vector>) {
        if self.multiples(step).next().is_none() {
            return;
        }
        let mut absorbed_rays = Vec::new();
        for &side in sides {
            if self.is_short(side) {
                absorbed_moves.extend(self.multiples(side));
            } else {
                absorbed_rays.push(self.long_rays.len());
                self.add_long_ray(side, &[], Vec::new());
            }
        }
        self.long_rays.push(LongRay {
            step,
            absorbed_rays,
            absorbed_moves,
        });
    }

    /// A move of the cone is a sum of steps along the diagonal and along one edge, and of a rest
    /// that is too small for another step.
    fn add_cone(&mut self, s: i64, t: i64) {
        let (mut absorbed_rays, mut absorbed_moves) = (Vec::new(), Vec::new());
        for side in [|step| step, Vector::mirror] {
            let fitting = |x: i64, heights: std::ops::Range<i64>| -> Vec<Vector> {
                let steps = heights.map(|y| side(Vector::new(x, y)));
                steps
                    .map_while(|step| self.multiples(step).next())
                    .collect()
            };
            let (between, beyond) = (fitting(1, 2..s), fitting(0, 1..t));
            let rests = [&between[..], &beyond].concat();
            self.lookups.extend(between);
            let before = self.long_rays.len();
            self.add_long_ray(side(Vector::new(1, s)), &[], rests.clone());
            absorbed_rays.extend(before..self.long_rays.len());
            absorbed_moves.extend(rests);
        }
        self.long_rays.push(LongRay {
            step: Vector::DIAGONAL,
            absorbed_rays,
            absorbed_moves,
        });
    }

    fn admit(&self, most_work: u64) -> Result<()> {
        let (width, tallest) = (self.heights.len() as u64, self.tallest as u64);
        // A value is at most the length of the longest play, which is x + y if no pile grows.
        let words = (width + tallest) / 64 + 1;
        let (mut per_cell, mut bytes) = (16 + 2 * self.lookups.len() as u64, 0);
        for ray in &self.long_rays {
            per_cell += (4 + words / 2) * (1 + ray.absorbed_rays.len() as u64);
            per_cell += 2 * ray.absorbed_moves.len() as u64;
            let (rings, length) = self.rings(ray.step);
            bytes += (rings * length) as u64
                * (48 + (64 * words).next_multiple_of(BLOCK_VALUES as u64) / 8);
        }
        let cells = self.heights.iter().sum::<usize>() as u64;
        let work = cells * per_cell;
        if work > most_work {
            return Err(Error::limit(format!(
                "the table would take about {:.1e} steps; the limit is {:.0e}",
                work as f64, most_work as f64
            )));
        }
        // A table that nobody asked for gets little memory too.
        let most_bytes = MAX_LINE_BYTES.min(most_work / 4);
        if bytes > most_bytes {
            return Err(Error::limit(format!(
                "the table would need about {} MiB for its lines; the limit is {} MiB",
                bytes >> 20,
                most_bytes >> 20
            )));
        }
        admit_memory(cells, bytes)
    }
}
