//! Places pieces greedily along a walk over a board: a cell gets one unless an earlier piece attacks it.
//!
//! The walk goes out from the origin in *shells*: rings, columns or antidiagonals, each of one to four
//! straight *legs*. `sight` finds the first cell of a leg that no earlier piece attacks.

mod sight;
#[cfg(test)]
mod tests;

use serde::Serialize;

use super::BATCH;
use crate::game::{Game, Vector, whole_piece};
use crate::{Control, Error, Result, memory};
use sight::Sight;

/// How far from the origin a walk may go. It keeps the numbers of the cells within 64 bits.
const MAX_SHELLS: i64 = 1_000_000_000;

/// A set of cells and the order in which they are visited.
///
/// Each cell gets a piece unless it is a move, forwards or backwards, from an earlier piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Board {
    /// `x, y ≥ 0`, up each column: the P-positions.
    Quadrant,
    /// The plane, along the square spiral (0,0), (1,0), (1,1), (0,1), (−1,1), ….
    Spiral,
    /// `0 ≤ y ≤ x`, up each column. Some columns stay empty.
    Octant,
    /// `x, y ≥ 0`, up and down the antidiagonals: (0,0), (1,0), (0,1), (0,2), (1,1), (2,0), ….
    Boustrophedon,
}

/// A piece on a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub x: i64,
    pub y: i64,
    /// How many pieces were placed, and how many cells were visited, before it.
    pub number: u64,
    pub cell: u64,
}

/// A straight part of a walk.
#[derive(Clone, Copy)]
struct Leg {
    start: Vector,
    /// An index into [`Board::headings`].
    heading: usize,
    length: i64,
}

impl Board {
    /// The game that `name` means on this board. Off the quadrant a piece attacks in every
    /// direction, so `maharaja` is a whole queen and knight there, and `ryuo` a rook and king.
    pub fn game(self, name: &str) -> Result<Game> {
        let piece = whole_piece(name).filter(|_| self != Board::Quadrant);
        piece.map_or_else(|| name.parse(), Ok)
    }

    /// Hands the pieces to `consume` in the order of their placing. `extent` counts columns on the
    /// octant, and pieces on the other boards.
    pub(crate) fn place(
        self,
        game: &Game,
        extent: u64,
        memory_limit: Option<u64>,
        control: &Control,
        consume: &mut dyn FnMut(Piece) -> Result<()>,
    ) -> Result<()> {
        assert!(
            self != Board::Quadrant,
            "its columns have no end to walk to"
        );
        let mut sight = Sight::new(game, self.headings())?;
        let needed = sight.estimated_bytes(extent);
        let job = format!("{extent} pieces of {game} on the {self}");
        // Each piece has a column of its own, and only the spiral gains two columns a shell.
        if extent / (1 + u64::from(self == Board::Spiral)) >= MAX_SHELLS as u64 {
            return Err(Error::limit(format!(
                "{job} lie past the limit of a walk, 10^9 from the origin; they would need about {} \
                 of memory",
                memory::describe(needed)
            )));
        }
        memory::admit(needed, memory_limit, &job)?;

        let (mut placed, mut cells_before) = (0, 0);
        for shell in 0..MAX_SHELLS {
            let done = match self {
                Board::Octant => shell as u64,
                _ => placed,
            };
            if done == extent {
                return Ok(());
            }
            if (shell as usize).is_multiple_of(BATCH / 16) {
                control.report("placing", done, Some(extent))?;
            }
            sight.enter_shell(shell)?;
            for leg in self.legs(shell) {
                let mut from = 0;
                while let Some((steps, at)) = sight.first_unseen(leg, from) {
                    if placed == extent {
                        return Ok(());
                    }
                    sight.add(at, shell)?;
                    consume(Piece {
                        x: at.x,
                        y: at.y,
                        number: placed,
                        cell: cells_before + steps as u64,
                    })?;
                    (placed, from) = (placed + 1, steps + 1);
                }
                cells_before += leg.length as u64;
            }
        }
        Err(Error::limit(format!(
            "the walk went past its limit, {MAX_SHELLS} from the origin"
        )))
    }

    fn headings(self) -> Vec<Vector> {
        const UP_LEFT_DOWN_RIGHT: [[i64; 2]; 4] = [[0, 1], [-1, 0], [0, -1], [1, 0]];
        let headings: &[[i64; 2]] = match self {
            Board::Quadrant | Board::Octant => &UP_LEFT_DOWN_RIGHT[..1],
            Board::Spiral => &UP_LEFT_DOWN_RIGHT,
            Board::Boustrophedon => &[[1, -1], [-1, 1]],
        };
        headings.iter().copied().map(Vector::from).collect()
    }

    /// The walk through one ring, column or antidiagonal.
    fn legs(self, shell: i64) -> impl Iterator<Item = Leg> {
        let (headings, starts, length) = match (self, shell) {
            (Board::Spiral, n @ 1..) => {
                let corners = [[n, 1 - n], [n - 1, n], [-n, n - 1], [1 - n, -n]];
                (0..4, corners, 2 * n)
            }
            (Board::Boustrophedon, n) if n % 2 == 0 => (0..1, [[0, n]; 4], n + 1),
            (Board::Boustrophedon, n) => (1..2, [[n, 0]; 4], n + 1),
            (_, n) => (0..1, [[n, 0]; 4], n + 1),
        };
        headings.map(move |heading| Leg {
            start: starts[heading].into(),
            heading,
            length,
        })
    }
}
