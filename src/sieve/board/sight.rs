//! The cells that the pieces see, arranged for a search along any heading of a walk.
//!
//! For each heading the plane is sheared so that the heading points up. A leg is then a piece of
//! a column, and each ray's lines are numbered as in the quadrant, where taken ones can be skipped.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Leg;
use crate::game::{Game, Vector};
use crate::sieve::bits::SparseBits;
use crate::{Error, Result};

/// What a hash table needs for an entry, at its emptiest and while it grows.
const ENTRY_BYTES: f64 = 58.0;

pub(super) struct Sight<'a> {
    game: &'a Game,
    headings: &'a [Vector],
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
    taken: SparseBits,
}

/// A map of the lattice onto itself that takes `heading` to `(0,1)`.
fn shear(cell: Vector, heading: Vector) -> Vector {
    let across = cell.x * heading.y - cell.y * heading.x;
    Vector::new(
        across,
        if heading.y != 0 {
            cell.y * heading.y
        } else {
            cell.x * heading.x
        },
    )
}

fn sum(cell: Vector, step: Vector, times: i64) -> Vector {
    Vector::new(cell.x + step.x * times, cell.y + step.y * times)
}

impl Lines {
    fn new(ray: Vector, heading: Vector) -> Lines {
        let sheared = shear(ray, heading);
        let sheared = sheared.max(Vector::new(-sheared.x, -sheared.y));
        Lines {
            ray,
            sheared,
            taken: SparseBits::default(),
        }
    }

    /// The number of the line through a sheared cell. The tracks share the range of an `i64`.
    fn line(&self, cell: Vector) -> u64 {
        let Vector { x: c, y: d } = self.sheared;
        let (tracks, track, within) = match c {
            0 => (d, cell.y.rem_euclid(d), cell.x),
            _ => (c, cell.x.rem_euclid(c), cell.y - d * cell.x.div_euclid(c)),
        };
        let length = i64::MAX / tracks;
        (track * length + length / 2 + within) as u64
    }

    /// How many cells from `cell` upwards are on taken lines; `None` if they all are.
    fn taken_run(&mut self, cell: Vector) -> Option<i64> {
        if let Vector { x: 0, y: period } = self.sheared {
            let is_free = |&up: &i64| {
                !self
                    .taken
                    .contains(self.line(sum(cell, Vector::COLUMN, up)))
            };
            return (0..period).find(is_free);
        }
        let line = self.line(cell);
        Some((self.taken.next_free(line) - line) as i64)
    }
}

impl<'a> Sight<'a> {
    pub(super) fn new(game: &'a Game, headings: &'a [Vector]) -> Sight<'a> {
        let lines_along = |&heading| {
            let mut lines: Vec<Lines> = game
                .rays()
                .iter()
                .map(|&ray| Lines::new(ray, heading))
                .collect();
            // A ray along the leg comes first, because it may settle the whole leg.
            lines.sort_by_key(|lines| lines.sheared.x);
            lines
        };
        let lines = headings.iter().map(lines_along).collect();
        Sight {
            game,
            headings,
            lines,
            pieces: FxHashSet::default(),
            recent: VecDeque::new(),
        }
    }

    pub(super) fn estimated_bytes(game: &Game, headings: &[Vector], pieces: u64) -> u64 {
        // A piece adds about 2(c + |d|) bits to the span of a ray's lines, and at most one word.
        let words = |ray: &Vector| ((ray.x + ray.y.abs()) as f64 / 32.0).min(1.0);
        let band = game.band().map_or(0.0, |k| k as f64 / 16.0);
        let lines = (game.rays().iter().map(words).sum::<f64>() + band) * headings.len() as f64;
        let entries = lines + if game.singles().is_empty() { 0.0 } else { 1.0 };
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
                if !self.is_seen_off_the_lines(cell) {
                    return Some((steps, cell));
                }
                steps += 1;
            }
        }
        None
    }

    fn is_seen_off_the_lines(&self, cell: Vector) -> bool {
        let holds_piece = |single, sign| self.pieces.contains(&sum(cell, single, sign));
        let is_move = |from, to| self.game.allows(sum(from, to, -1));
        self.game
            .singles()
            .iter()
            .any(|&single| holds_piece(single, 1) || holds_piece(single, -1))
            || self
                .recent
                .iter()
                .any(|&(piece, _)| is_move(cell, piece) || is_move(piece, cell))
    }

    pub(super) fn add(&mut self, piece: Vector, shell: i64) -> Result<()> {
        let out_of_memory = || Error::limit("memory ran out; ask for fewer pieces");
        for (lines, &heading) in self.lines.iter_mut().zip(self.headings) {
            for lines in lines {
                lines.taken.make_room(1).ok_or_else(out_of_memory)?;
                lines.taken.insert(lines.line(shear(piece, heading)));
            }
        }
        if !self.game.singles().is_empty() {
            self.pieces.try_reserve(1).map_err(|_| out_of_memory())?;
            self.pieces.insert(piece);
        }
        if self.game.band().is_some() {
            self.recent.push_back((piece, shell));
        }
        Ok(())
    }

    /// Turns the bands of the pieces that the walk has left behind into whole diagonals.
    pub(super) fn enter_shell(&mut self, shell: i64) {
        let k = self.game.band().unwrap_or(0) as i64;
        while let Some((piece, _)) = self.recent.pop_front_if(|(_, placed)| *placed + k < shell) {
            for (lines, &heading) in self.lines.iter_mut().zip(self.headings) {
                for lines in lines
                    .iter_mut()
                    .filter(|lines| lines.ray == Vector::DIAGONAL)
                {
                    for offset in -k..=k {
                        let cell = sum(piece, Vector::COLUMN, offset);
                        lines.taken.insert(lines.line(shear(cell, heading)));
                    }
                }
            }
        }
    }
}
