//! The reduced information tuple, read off the sieved queens column by column.
//!
//! In column `n`, `r` is the lowest free row, and `d, …, u − 1` is the run of taken diagonals that
//! holds 0. A queen is *near* if `y < n`; a *far* queen stands at `y = n + u`.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::tape::Tape;
use crate::{Error, Result};

/// The widest window that a [`Pattern`] can describe. The queens have never needed more than 5.
const MAX_WINDOW: i64 = 10;
/// The bit of offset 0 in a [`Pattern`].
const ORIGIN: i64 = 32;

/// A set of offsets `i`, each standing for the cell `(n, r + i)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern(u64);

impl Pattern {
    /// The offsets in increasing order.
    pub fn offsets(self) -> impl Iterator<Item = i64> {
        (-ORIGIN..64 - ORIGIN).filter(move |offset| self.0 >> (ORIGIN + offset) & 1 == 1)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.pad("∅"),
            _ => write!(f, "{{{}}}", self.offsets().format(",")),
        }
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.offsets())
    }
}

/// What is taken near the lowest free row of a column. In JSON it is a list of six.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tuple {
    /// `w = n + d − r`, the number of rows open to a near queen, before the column's queen is placed.
    pub window: i64,
    /// `r′_f`, `r′_n`, `d′_n`, `a′_f` and `a′_n`: the cells whose row, diagonal or antidiagonal
    /// holds a far or a near queen. Far queens count only inside the window.
    pub patterns: [Pattern; 5],
}

impl fmt::Display for Tuple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "({}, {})",
            self.window,
            self.patterns.iter().format(", ")
        )
    }
}

impl Serialize for Tuple {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [first, second, third, fourth, fifth] = self.patterns;
        (self.window, first, second, third, fourth, fifth).serialize(serializer)
    }
}

/// The lines taken so far, relative to the current column.
#[derive(Default)]
pub(super) struct Tracker {
    /// `n`.
    pub(super) column: i64,
    /// `r`.
    row: i64,
    /// `d`.
    lowest_diagonal: i64,
    /// `u`.
    free_diagonal: i64,
    /// The rows from `r` on that hold a far queen.
    far_rows: Tape,
    /// The antidiagonals from `n + r` on that hold a far queen.
    far_antidiagonals: Tape,
    /// Bit `i` is the row `r + i`.
    near_rows: u64,
    /// Bit `i` is the antidiagonal `n + r + i`.
    near_antidiagonals: u64,
    /// Bit `i` is the diagonal `d − 1 − i`.
    near_diagonals: u64,
    /// The letters that have left the front of the two tapes since a caller last cleared them.
    pub(super) passed: [String; 2],
}

impl Tracker {
    /// Column 0, with its queen placed.
    pub(super) fn new() -> Self {
        let mut tracker = Self::default();
        (tracker.row, tracker.free_diagonal) = (1, 1);
        tracker.far_rows.skip(1);
        tracker.far_antidiagonals.skip(1);
        tracker
    }

    pub(super) fn window(&self) -> i64 {
        self.column + self.lowest_diagonal - self.row
    }

    /// The tuple as things stand.
    pub(super) fn tuple(&self) -> Tuple {
        let window = self.window();
        let inside = (1 << window.max(0)) - 1;
        let upward = |bits: u64| Pattern(bits << ORIGIN);
        Tuple {
            window,
            patterns: [
                upward(self.far_rows.front() & inside),
                upward(self.near_rows),
                // The diagonal d − 1 − b meets the column at the offset w − 1 − b.
                Pattern(self.near_diagonals.reverse_bits() >> (64 - ORIGIN - window)),
                upward(self.far_antidiagonals.front() & inside),
                upward(self.near_antidiagonals),
            ],
        }
    }

    /// The rows up to `n + u − 1` and the antidiagonals up to `2n + u − 1`: all that is settled
    /// about the far queens and still ahead.
    pub(super) fn settled(&self) -> [String; 2] {
        let length = (self.column + self.free_diagonal - self.row) as u64;
        [&self.far_rows, &self.far_antidiagonals].map(|tape| tape.spell(length))
    }

    pub(super) fn next_column(&mut self) -> Result<()> {
        self.column += 1;
        self.pass_antidiagonal();
        self.require(self.window() <= MAX_WINDOW)
    }

    /// Places the column's queen, and returns its move: `F` if far, and the digit `y − r` if near.
    pub(super) fn place(&mut self, y: i64) -> Result<char> {
        if y == self.column + self.free_diagonal {
            self.far_rows.mark(y as u64);
            self.far_antidiagonals.mark((self.column + y) as u64);
            self.free_diagonal += 1;
            return Ok('F');
        }
        let (offset, window) = (y - self.row, self.window());
        self.require((0..window).contains(&offset))?;
        self.near_rows |= 1 << offset;
        self.near_antidiagonals |= 1 << offset;
        self.near_diagonals |= 1 << (window - 1 - offset);
        while (self.near_rows | self.far_rows.front()) & 1 == 1 {
            self.row += 1;
            self.near_rows >>= 1;
            self.passed[0].push(self.far_rows.pop());
            self.pass_antidiagonal();
        }
        while self.near_diagonals & 1 == 1 {
            self.lowest_diagonal -= 1;
            self.near_diagonals >>= 1;
        }
        self.require(self.window() >= -MAX_WINDOW)?;
        Ok(char::from(b'0' + offset as u8))
    }

    fn pass_antidiagonal(&mut self) {
        self.near_antidiagonals >>= 1;
        self.passed[1].push(self.far_antidiagonals.pop());
    }

    fn require(&self, holds: bool) -> Result<()> {
        if holds {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the queen of column {} leaves the window of {MAX_WINDOW} rows that a tuple describes",
            self.column
        )))
    }
}
