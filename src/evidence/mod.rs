//! Whether a game follows the solution of its equations.
//!
//! Two claims are kept apart. A [`Solution`](crate::Solution)'s guarantee says that some numbers
//! solve the equations of Carter's Theorem 1. That the *game* follows them rests on a [`Basis`]: a proof, a
//! theorem with assumptions, or the sieve. `GameSolution` is the one place that joins the two, and
//! [`Evidence`] adds a short run of the sieve and the predicted stability.
//! `qualified` gives whatever else is derived from the equations together with what it assumes, and
//! `system` gathers the evidence for a system file.
//!
//! Positions, from any `positions::Source`, are compared in two ways. `by_entry` looks up each entry of
//! somebody's list among a game's. `by_beam` holds them against lines: through [`check`] where each
//! beam has a sector to itself, and else through `nearest_beam`.

// Most of this is not promised, and is explained only where its name is not enough.
#![allow(missing_docs)]

// What a game's slopes are, and why.
mod basis;
mod game_solution;
mod overview;
mod qualified;
#[doc(hidden)]
pub mod stability;
mod system;
// What its positions show.
mod by_beam;
mod by_entry;
pub mod check;
mod nearest_beam;
#[cfg(test)]
mod tests;

pub use basis::Basis;
#[cfg(feature = "plot")]
pub(crate) use basis::sentence;
pub(crate) use basis::{HOLLADAY, NO_EQUATIONS};
pub use game_solution::solve;
pub use overview::Evidence;
#[doc(hidden)]
pub use {
    basis::{Fitted, MeasuredBeam, Measurement},
    by_beam::{ByBeam, Expected},
    by_entry::{ByEntry, Listing, WrongEntry},
    game_solution::GameSolution,
    nearest_beam::NearestBeamFit,
    overview::Optional,
    qualified::{
        Modes, Qualified, compare, equilibrium, family, modes, modes_of_system, splitting,
    },
    system::{SystemEvidence, bundled_for},
};
