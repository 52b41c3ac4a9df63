//! Polynomials, Gröbner bases, factoring and algebraic numbers. Nothing here knows of games.

pub(crate) mod expr;
pub mod field;
pub mod groebner;
pub mod multivariate;
mod parametrisation;
pub(crate) mod univariate;

pub(crate) use parametrisation::{Coordinate, Parametrisation};
