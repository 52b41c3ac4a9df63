//! Exact slopes and densities of the P-positions of Wythoff Nim and its variants.

pub mod algebra;
pub mod analysis;
mod arith;
mod control;
mod error;
pub mod game;
mod input;
mod numeric;
pub mod play;
pub mod report;
pub mod sieve;
pub mod solve;
pub mod theory;

pub use algebra::{Guarantee, Number};
pub use control::{Control, Progress};
pub use error::{Error, Result};
pub use game::{Game, Vector};
pub use solve::{Method, Solution, Solver, solve};
