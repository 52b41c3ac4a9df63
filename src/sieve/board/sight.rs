//! The cells that the pieces see, arranged for a search along any heading of a walk.
//!
//! For each heading the plane is sheared so that the heading points up. A leg is then a piece of
//! a column, and each ray's lines are numbered as in the quadrant, where taken ones can be skipped.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Leg;
use crate::game::{Game, MoveKind, Vector};
use crate::sieve::sparse::LineSet;
use crate::{Error, Result};

/// What a hash table needs for an entry, at its emptiest and while it grows.
const ENTRY_BYTES: f64 = 58.0;
/// Up to this size of a ray and a band together, the lines lie close enough for plain bits.
const MAX_COMPACT_SIZE: i64 = 16;

pub(super) struct Sight<'a> {
    singles: &'a [Vector],
    /// The `k` of the band, or 0.
    band: i64,
    headings: Vec<Vector>,
    /// By heading, then by ray.
    lines: Vec<Vec<Lines>>,
    /// Kept only for the single moves.
    pieces: FxHashSet<Vector>,
    /// Pieces, with their shells, so near that their bands still have a waist: a move cannot take
    /// from one pile and add to the other.
    recent: VecDeque<(Vector, i64)>,
}

/// The taken lines of one ray, for one heading.
struct Lines {
    ray: Vector,
    /// The ray after the shear, pointing right or up.
    sheared: Vector,
    taken: LineSet,
}

/// A map of the lattice onto itself that takes `heading` to `(0,1)`.
fn shear(cell: Vector, heading: Vector) -> Vector {
    let along = match heading.y {
        0 => cell.x * heading.x,
        _ => cell.y * heading.y,
    };
    Vector::new(cell.x * heading.y - cell.y * heading.x, along)
}

fn sum(cell: Vector, step: Vector, times: i64) -> Vector {
    Vector::new(cell.x + step.x * times, cell.y + step.y * times)
}

impl Lines {
    fn new(ray: Vector, heading: Vector, band: i64) -> Lines {
        let sheared = shear(ray, heading);
        let sheared = sheared.max(Vector::new(-sheared.x, -sheared.y));
        let tracks = if sheared.x == 0 { sheared.y } else { sheared.x } as u64;
        let is_scattered = ray.x + ray.y.abs() + band > MAX_COMPACT_SIZE;
        Lines {
            ray,
            sheared,
            taken: LineSet::new(tracks, is_scattered),
        }
    }

    /// The track and the number of the line through a sheared cell.
    #[inline(always)]
    fn line(&self, cell: Vector) -> (u64, i64) {
        match self.sheared {
            // The common cases are spared a division.
            Vector { x: 0, y: 1 } => (0, cell.x),
            Vector { x: 1, y: d } => (0, cell.y - d * cell.x),
            Vector { x: 0, y: d } => (cell.y.rem_euclid(d) as u64, cell.x),
            Vector { x: c, y: d } => (
                cell.x.rem_euclid(c) as u64,
                cell.y - d * cell.x.div_euclid(c),
            ),
        }
    }

    /// Takes the line through a sheared cell.
    #[inline(always)]
    fn take(&mut self, cell: Vector) -> Result<()> {
        let (track, line) = self.line(cell);
        self.taken.insert(track, line).ok_or_else(out_of_memory)
    }

    /// How many cells from `cell` upwards are on taken lines; `None` if they all are.
    #[inline(always)]
    fn taken_run(&mut self, cell: Vector) -> Option<i64> {
        if let Vector { x: 0, y: period } = self.sheared {
            return (0..period).find(|&up| {
                let (track, line) = self.line(sum(cell, Vector::COLUMN, up));
                !self.taken.contains(track, line)
            });
        }
        let (track, line) = self.line(cell);
        Some(self.taken.next_free(track, line) - line)
    }
}

fn out_of_memory() -> Error {
    Error::limit("memory ran out; ask for fewer pieces")
}

impl<'a> Sight<'a> {
    pub(super) fn new(game: &'a Game, headings: Vec<Vector>) -> Result<Sight<'a>> {
        let is_seen = |kind| match kind {
            MoveKind::Ray(_) | MoveKind::Single(_) | MoveKind::Band(_) => true,
            MoveKind::Cone { .. } => false,
        };
        if !game.is_plain() || !game.moves().all(is_seen) {
            return Err(Error::input(format!(
                "{game} is sieved on the quadrant only"
            )));
        }
        let band = game.band().unwrap_or(0) as i64;
        let lines_along = |&heading| {
            let lines = game
                .rays()
                .iter()
                .map(|&ray| Lines::new(ray, heading, band));
            // A ray along the leg comes first, because it may settle the whole leg.
            lines.sorted_by_key(|lines| lines.sheared.x).collect()
        };
        Ok(Sight {
            singles: game.singles(),
            band,
            lines: headings.iter().map(lines_along).collect(),
            headings,
            pieces: FxHashSet::default(),
            recent: VecDeque::new(),
        })
    }

    pub(super) fn estimated_bytes(&self, pieces: u64) -> u64 {
        // A piece adds about 2(c + |d|) bits to the span of a ray's lines, and at most one word.
        let words = |it: &Lines| ((it.ray.x + it.ray.y.abs()) as f64 / 32.0).min(1.0);
        let band = self.band as f64 / 16.0;
        let lines = (self.lines[0].iter().map(words).sum::<f64>() + band) * self.lines.len() as f64;
        let entries = lines + if self.singles.is_empty() { 0.0 } else { 1.0 };
        (entries * ENTRY_BYTES * pieces as f64) as u64
    }

    /// The first cell of `leg` that no piece sees, at least `steps` along it, and how far it is.
    pub(super) fn first_unseen(&mut self, leg: Leg, mut steps: i64) -> Option<(i64, Vector)> {
        let heading = self.headings[leg.heading];
        let start = shear(leg.start, heading);
        while steps < leg.length {
            let before = steps;
            for lines in &mut self.lines[leg.heading] {
                steps += lines.taken_run(sum(start, Vector::COLUMN, steps))?;
                if steps >= leg.length {
                    return None;
                }
            }
            if steps == before {
                let cell = sum(leg.start, heading, steps);
                match self.run_seen_off_the_lines(cell, heading) {
                    0 => return Some((steps, cell)),
                    run => steps += run,
                }
            }
        }
        None
    }

    /// How many cells from `cell` on are sure to be seen by a single move or a recent band.
    fn run_seen_off_the_lines(&self, cell: Vector, heading: Vector) -> i64 {
        let in_bands = self.recent.iter().flat_map(|&(piece, _)| {
            let step = sum(cell, piece, -1);
            [1, -1].map(|sign| {
                // Half a band is where four linear forms are not negative.
                let forms = |Vector { x, y }, k| [sign * x, sign * y, k + x - y, k + y - x];
                let runs = forms(step, self.band).into_iter().zip(forms(heading, 0));
                runs.map(|(value, change)| match (value, change) {
                    (..0, _) => 0,
                    (_, 0..) => i64::MAX,
                    _ => value / -change + 1,
                })
                .fold(i64::MAX, i64::min)
            })
        });
        let holds_piece = |single, sign| self.pieces.contains(&sum(cell, single, sign));
        let hits = |&single: &Vector| holds_piece(single, 1) || holds_piece(single, -1);
        in_bands.fold(self.singles.iter().any(hits).into(), i64::max)
    }

    pub(super) fn add(&mut self, piece: Vector, shell: i64) -> Result<()> {
        for (lines, &heading) in self.lines.iter_mut().zip(&self.headings) {
            let cell = shear(piece, heading);
            for lines in lines {
                lines.take(cell)?;
            }
        }
        if !self.singles.is_empty() {
            self.pieces.try_reserve(1).map_err(|_| out_of_memory())?;
            self.pieces.insert(piece);
        }
        if self.band > 0 {
            self.recent.push_back((piece, shell));
        }
        Ok(())
    }

    /// Turns the bands of the pieces that the walk has left behind into whole diagonals.
    #[inline]
    pub(super) fn enter_shell(&mut self, shell: i64) -> Result<()> {
        let k = self.band;
        while let Some((piece, _)) = self.recent.pop_front_if(|(_, placed)| *placed + k < shell) {
            for (lines, &heading) in self.lines.iter_mut().zip(&self.headings) {
                let cell = |offset| shear(sum(piece, Vector::COLUMN, offset), heading);
                for lines in lines.iter_mut().filter(|it| it.ray == Vector::DIAGONAL) {
                    (-k..=k).try_for_each(|offset| lines.take(cell(offset)))?;
                }
            }
        }
        Ok(())
    }
}
