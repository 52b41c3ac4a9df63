//! Outcomes and Grundy values of the two-pile games.
//!
//! `outcome` takes the quickest sure route to one position: the closed form in `beatty`, the sieve
//! or the automaton. `grid` fills a `table` of Grundy values, along whose rays `period` looks for a
//! cycle. Every route is tested against `search`, which knows only the rules, and each gives its
//! answer as an `analysis`. The relatives use the same parts.
#![doc(hidden)]

mod analysis;
pub(crate) mod beatty;
pub(crate) mod grid;
mod method;
mod outcome;
mod period;
pub(crate) mod search;
mod table;

pub(crate) use analysis::MAX_LISTED_MOVES;
pub use analysis::{Analysis, Entry, Ground, Move, Outcome, Piles, Player};
pub use method::Method;
pub(crate) use outcome::analyse;
#[cfg(test)]
pub(crate) use period::Cycle;
pub use period::Differences;
pub use table::GrundyTable;
