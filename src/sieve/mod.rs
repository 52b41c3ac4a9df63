//! P-positions as a stream, computed from the rules alone.
//!
//! A column's P-position is the lowest cell that no earlier one attacks. A *line* of a ray is *taken*
//! once it holds a P-position, which attacks the rest of it. The sieve knows nothing of slopes,
//! so it is an independent witness for the rest of the crate.
//!
//! `positions` runs any game, and [`Sieve`] gives the heights of one that has a single position
//! in each column. Below them, `blocking` counts the attacks on a cell, and `layers` takes the games
//! in which one attack is enough. It keeps the lines of short rays as bits in `dense`, and the
//! other moves in `irregular`; `layout` decides which is which. `footprint` estimates a run, and
//! `board` places pieces in other orders.
//!
//! ```
//! use slopes::sieve::Sieve;
//!
//! let heights: Vec<u64> = Sieve::new(&"wythoff".parse()?, 8)?.collect();
//! assert_eq!(heights, [0, 2, 1, 5, 7, 3, 10, 4]);
//! # Ok::<(), slopes::Error>(())
//! ```

mod band;
mod bits;
mod blocking;
#[doc(hidden)]
mod board;
mod cone;
mod dense;
mod footprint;
mod irregular;
mod layers;
mod layout;
pub(crate) mod list;
mod positions;
mod singles;
mod sparse;
mod summary;
#[cfg(test)]
mod tests;

use crate::game::Game;
use crate::{Control, Error, Result};
#[doc(hidden)]
pub use {board::Board, list::ListFormat, positions::Positions, summary::Summary};

/// The most columns of one run. It keeps every line number within 64 bits.
pub(crate) const MAX_COLUMNS: u64 = 100_000_000_000;

/// Columns sieved at a time: few enough to stay in cache and to notice a cancellation soon.
const BATCH: usize = 4096;

/// The positions of some whole columns.
#[derive(Default)]
struct Batch {
    xs: Vec<u64>,
    ys: Vec<u64>,
}

impl Batch {
    fn push(&mut self, x: u64, heights: &[u64]) {
        self.xs.extend(heights.iter().map(|_| x));
        self.ys.extend_from_slice(heights);
    }
}

/// The heights `y` of the P-positions `(x,y)` for `x = 0, 1, 2, …`, up to a fixed column.
///
/// Iterate over it, or use [`for_each_batch`](Sieve::for_each_batch) for long runs.
pub struct Sieve {
    positions: Positions,
    batch: Batch,
    /// How much of the batch has been handed out.
    served: usize,
}

impl Sieve {
    /// A sieve for columns `0 … columns − 1` that may use the memory now available.
    ///
    /// # Errors
    /// [`Error::Limit`], with the estimate, if memory cannot hold the run; [`Error::Input`] if a
    /// column of the game may hold several positions.
    pub fn new(game: &Game, columns: u64) -> Result<Sieve> {
        require_one_in_each_column(game, "a list of heights")?;
        Ok(Sieve {
            positions: Positions::new(game, columns, None)?,
            batch: Batch::default(),
            served: 0,
        })
    }

    /// Hands the remaining heights to `consume` in batches, each with its first column, until
    /// `consume` or `control` gives an error.
    pub fn for_each_batch(
        self,
        control: &Control,
        mut consume: impl FnMut(u64, &[u64]) -> Result<()>,
    ) -> Result<()> {
        if let Some(&first) = self.batch.xs.get(self.served) {
            consume(first, &self.batch.ys[self.served..])?;
        }
        self.positions
            .for_each_batch(control, |xs, ys| consume(xs[0], ys))
    }
}

impl Iterator for Sieve {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        if self.served == self.batch.ys.len() {
            self.served = 0;
            self.positions
                .refill(&mut self.batch, 1)
                .expect("only blocking takes memory as it goes");
        }
        let height = *self.batch.ys.get(self.served)?;
        self.served += 1;
        Some(height)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let waiting = (self.batch.ys.len() - self.served) as u64;
        let left = usize::try_from(self.positions.columns - self.positions.sieved + waiting).ok();
        (left.unwrap_or(usize::MAX), left)
    }
}

impl std::fmt::Debug for Sieve {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Sieve").finish_non_exhaustive()
    }
}

/// Refuses a game that `form` cannot hold, as it has room for one position in each column.
pub(crate) fn require_one_in_each_column(game: &Game, form: &str) -> Result<()> {
    game.has_one_in_each_column().then_some(()).ok_or_else(|| {
        Error::input(format!(
            "a column of {game} may hold several positions, which {form} cannot say; the sieve \
             lists them all with `format=csv`, and `sequence` numbers them"
        ))
    })
}

/// Runs portable code that is compiled a second time with wide vectors and quick shifts. The
/// argument of `work` tells which of the two it is.
#[inline(always)]
fn with_best_instructions<T>(work: impl FnOnce(Option<Avx2>) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn wide<T>(work: impl FnOnce(Option<Avx2>) -> T) -> T {
            work(Some(Avx2(())))
        }
        // SAFETY: the processor has just been found to have the features that this enables.
        #[allow(unsafe_code)]
        return unsafe { wide(work) };
    }
    work(None)
}

/// The proof that the processor has AVX2, BMI1 and BMI2.
#[derive(Clone, Copy)]
struct Avx2(());
