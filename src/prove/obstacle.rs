//! Why no proof was found, so that the game stays *open*, and how many states its machine met.

use serde::Serialize;

/// Why a game stays open. It prints as a clause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// How many beams the equations have.
    #[error("Theorem 1 predicts {0} beams, and the method cannot take more than two beams")]
    ManyBeams(usize),
    /// The game is outside the method or its limits, as the text says.
    #[error("the method does not take this game: {0}")]
    Unsupported(String),
    /// No invariant was found.
    #[error("no closure was found within the limits of time and memory")]
    NoClosure,
    /// The machine got stuck before an invariant could start.
    #[error(
        "no closure is in reach: its first P-positions already wander further than the machine remembers"
    )]
    Irregular,
    /// An invariant was found, but it does not decide the slopes.
    #[error(
        "the machine has finitely many states, but no linear law that would give the slopes was found"
    )]
    NoLaw,
}

/// How many states the machine of a game has really met by some column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct StatesMet {
    /// A power of ten, or the last column counted.
    pub columns: u64,
    /// The different states.
    pub states: u64,
}
