//! Theorem 1 and what follows from it: the system, dominant vectors, loads and stability.
//!
//! A [`DominantSet`] has a system. `equations` evaluates it in numbers, for the `search` for the
//! set, for a [`Certified`] solution and for `homotopy`; `system` and `cleared` write it exactly.

mod certified;
mod cleared;
mod dominant;
mod equations;
#[doc(hidden)]
pub(crate) mod equilibrium;
mod homotopy;
mod search;
pub(crate) mod stability;
mod system;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use certified::Certified;
pub(crate) use cleared::Saturation;
pub(crate) use dominant::{Direction, DominantSet, require_lines};
pub(crate) use homotopy::Deformations;
pub(crate) use search::Approximation;
pub(crate) use system::{Balance, Formulas};
