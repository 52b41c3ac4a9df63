//! From a parametrisation to exact answers: which of its solutions is which, and the minimal
//! polynomial of any rational expression at them.
//!
//! Each irreducible factor of the eliminant gives a number field. Nothing is computed in it with
//! rational coefficients, which would be huge: all work is done modulo word-size primes.

mod fraction;
mod height;
mod identify;
mod minimal;
mod number_field;
mod real_point;
#[cfg(test)]
mod tests;

use super::Parametrisation;
use super::expr::Expr;
use crate::{Control, Result};
use number_field::NumberField;

pub(crate) use identify::{Identified, KnownSolution, Problem, identify};
pub(crate) use real_point::{RealPoint, RealSolution, real_points, real_solutions, values_at};

/// How far an identity is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rigour {
    /// Modulo a few fresh primes.
    Probable,
    /// Modulo so many primes that it must hold.
    Proved,
}

/// Whether every expression is defined, and zero, at every solution in the parametrisation.
pub(crate) fn satisfies(
    parametrisation: &Parametrisation,
    equations: &[Expr],
    rigour: Rigour,
    control: &Control,
) -> Result<bool> {
    for factor in parametrisation.eliminant.irreducible_factors(control)? {
        let field = NumberField::new(parametrisation, factor);
        if !field.all_vanish(equations, rigour, field.crude_height(), control)? {
            return Ok(false);
        }
    }
    Ok(true)
}
