//! The checker: all that has to be believed. A `Certificate` is made here and nowhere else, and a
//! `Proof` has a theorem only if it holds one. Whatever comes in, from a search or a file, is a
//! mere claim. The checker uses the game's moves and big integers, and not the crate's sieve.
//!
//! [`certificate`] makes the checks in order. The numbers are sections of `docs/theory/proofs.md`.
//!
//! | module | what it establishes |
//! |---|---|
//! | [`sieve`] | the first P-positions, straight from the rules |
//! | [`machine`] | a transducer that finds each further one, reading its own output (1 to 3) |
//! | [`start`] | that machine's real run, up to some column |
//! | [`invariant`], [`words`], [`graph`] | a finite graph that the run never leaves (4) |
//! | [`tally`], [`laws`] | linear laws around the graph's cycles, and so the slopes (5) |
//! | [`bounds`] | bounds on the distance from the lines (6) |
//! | [`strips`] | or else, with no machine, that the strip theorem takes the game |
//! | [`fraenkel`] | another argument: the published formula for (s,t)-Wythoff |
//! | [`surd`], [`interval`] | the arithmetic: exact in a quadratic field, or rounded outwards |
//! | [`proof`] | the theorem as users get it |

pub mod bounds;
pub mod certificate;
pub mod fraenkel;
pub mod graph;
pub mod interval;
pub mod invariant;
pub mod laws;
pub mod machine;
pub mod proof;
pub mod sieve;
pub mod start;
pub mod strips;
pub mod surd;
pub mod tally;
pub mod words;

use serde::Serialize;

use crate::Error;

/// Why a certificate proves nothing.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[serde(tag = "verdict", rename = "rejected")]
#[error("step \"{step}\" fails: {reason}")]
pub struct Flaw {
    /// The step that fails: `format`, `game`, `start`, `closure`, `laws`, `excess` or `offsets`.
    pub step: &'static str,
    /// What is wrong there.
    pub reason: String,
}

impl Flaw {
    pub(crate) fn at(step: &'static str, reason: impl Into<String>) -> Stop {
        let reason = reason.into();
        Stop::Flaw(Self { step, reason })
    }
}

/// Why a check did not get to its end: the claim fails, or the work was stopped.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub enum Stop {
    Flaw(Flaw),
    Error(#[from] Error),
}

pub type Checked<T> = Result<T, Stop>;

/// Fails at `step` unless the condition holds.
pub fn require(holds: bool, step: &'static str, reason: impl Into<String>) -> Checked<()> {
    holds.then_some(()).ok_or_else(|| Flaw::at(step, reason))
}
