//! The rules beyond the moves: who wins, and where play ends.

use std::fmt;

use crate::{Error, Result};

/// The largest `k` of a k-blocking game.
pub const MAX_BLOCKING: u64 = 100;
/// The largest Grundy value whose positions can be asked for.
pub const MAX_VALUE: u64 = 1000;
/// The largest `l` of `ending x+y<=l`.
pub const MAX_TERMINAL_SUM: u64 = 1000;
/// The most terminal positions that may be listed one by one.
pub const MAX_LISTED_TERMINALS: usize = 512;

/// Which positions of a game are its P-positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Convention {
    /// Whoever cannot move loses.
    #[default]
    Normal,
    /// Whoever cannot move wins.
    Misere,
    /// Before each move the other player may forbid `k − 1` options, for a `k ≥ 2`. So a position
    /// is P if fewer than `k` of its options are.
    Blocking(u64),
    /// The positions of this Grundy value, which is at least 1. They are the P-positions of the game
    /// when a Nim heap of that size lies beside it.
    Value(u64),
}

impl Convention {
    /// So many P-options make a position N.
    pub(crate) fn enough(self) -> u64 {
        match self {
            Convention::Blocking(k) => k,
            Convention::Normal | Convention::Misere | Convention::Value(_) => 1,
        }
    }

    /// Both together. Only normal play, under any of its names, goes with another convention.
    pub(super) fn and(self, other: Convention) -> Result<Convention> {
        use Convention::{Blocking, Misere, Normal, Value};
        let refusal = match (self, other) {
            (_, Blocking(0)) => "the k of k-blocking is at least 1, which is normal play".into(),
            (_, Blocking(k)) if k > MAX_BLOCKING => {
                format!("the k of k-blocking is above the limit of {MAX_BLOCKING}")
            }
            (_, Value(value)) if value > MAX_VALUE => {
                format!("the Grundy value {value} is above the limit of {MAX_VALUE}")
            }
            (Normal, Blocking(1) | Value(0)) => return Ok(Normal),
            (Normal, only) | (only, Normal | Blocking(1)) => return Ok(only),
            (Value(first), Value(second)) if first == second => return Ok(self),
            (Value(first), Value(second)) => {
                format!("the Grundy value cannot be both {first} and {second}")
            }
            (Misere, Value(_)) => "Grundy values belong to normal play, not to misère".into(),
            (Blocking(_), Value(_)) => "a blocking game has no Grundy values".into(),
            _ => "a game is misère or blocking at most once, and not both".into(),
        };
        Err(Error::Input(refusal))
    }
}

/// The terminal positions, from which there is no move. `(0,0)` is always one. A move may pass over
/// them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ending {
    /// The greatest `l` for which all the positions with `x + y ≤ l` are terminal.
    sum: u64,
    /// The others, by column and then by height.
    listed: Vec<(u64, u64)>,
}

impl Ending {
    /// The positions with `x + y ≤ sum`, and the `listed` ones.
    pub(super) fn new(mut sum: u64, mut listed: Vec<(u64, u64)>) -> Result<Ending> {
        listed.sort_unstable();
        listed.dedup();
        while (0..=sum + 1).all(|x| listed.binary_search(&(x, sum + 1 - x)).is_ok()) {
            sum += 1;
        }
        listed.retain(|(x, y)| x + y > sum);
        if sum > MAX_TERMINAL_SUM || listed.len() > MAX_LISTED_TERMINALS {
            return Err(Error::input(format!(
                "the terminal set is above the limit: x+y<={MAX_TERMINAL_SUM}, and \
                 {MAX_LISTED_TERMINALS} further positions"
            )));
        }
        Ok(Ending { sum, listed })
    }

    /// Whether play ends only at `(0,0)`, as it does in any game.
    pub fn is_empty(&self) -> bool {
        self.sum == 0 && self.listed.is_empty()
    }

    /// Whether `(x,y)` is terminal.
    #[inline]
    pub fn contains(&self, x: u64, y: u64) -> bool {
        x.saturating_add(y) <= self.sum || self.listed.binary_search(&(x, y)).is_ok()
    }

    /// The `y` of the terminal positions in column `x`, from the bottom up.
    pub fn heights(&self, x: u64) -> impl Iterator<Item = u64> + Clone + '_ {
        let listed = &self.listed[self.listed.partition_point(|cell| cell.0 < x)..];
        let listed = listed.iter().take_while(move |cell| cell.0 == x);
        (0..(self.sum + 1).saturating_sub(x)).chain(listed.map(|cell| cell.1))
    }

    /// The first column from which on no position is terminal.
    pub fn columns(&self) -> u64 {
        self.listed.last().map_or(0, |cell| cell.0).max(self.sum) + 1
    }

    /// The largest pile of a terminal position.
    pub fn reach(&self) -> u64 {
        let piles = self.listed.iter().flat_map(|&(x, y)| [x, y]);
        piles.fold(self.sum, u64::max)
    }

    /// How many terminal positions there are beside `(0,0)`.
    pub(crate) fn len(&self) -> u64 {
        self.sum * (self.sum + 3) / 2 + self.listed.len() as u64
    }

    pub(super) fn mirror(&self) -> Ending {
        let mut listed: Vec<_> = self.listed.iter().map(|&(x, y)| (y, x)).collect();
        listed.sort_unstable();
        Ending { listed, ..*self }
    }
}

/// As it stands after the word `ending`.
impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.sum > 0 {
            let gap = if self.listed.is_empty() { "" } else { " " };
            write!(out, "x+y<={}{gap}", self.sum)?;
        }
        let mut listed = self.listed.iter();
        listed.try_for_each(|(x, y)| write!(out, "({x},{y})"))
    }
}
