//! From a parametrisation to exact answers: which of its solutions is which, and the minimal
//! polynomial of any rational expression at them.
//!
//! Each irreducible factor of the eliminant gives a number field. Nothing is computed in it with
//! rational coefficients, which would be huge: all work is done modulo word-size primes.
//!
//! `number_field` tests for zero, with as many primes as `height` asks for. `minimal` and `turn`
//! reconstruct polynomials from such images. `real_point` picks real roots, and `identify` the one
//! that was certified.

mod fraction;
mod height;
mod identify;
mod minimal;
mod number_field;
mod pointwise;
mod real_point;
mod reconstruction;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::Arc;

use super::expr::Expr;
use super::univariate::{IntPoly, RealAlgebraic};
use super::{Guarantee, Parametrisation};
use crate::{Control, Result};
use number_field::NumberField;

pub(crate) use identify::KnownSolution;
pub(crate) use real_point::{RealPoint, RealSolution, values_at};

/// How far an identity is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rigour {
    /// Modulo a few fresh primes.
    Probable,
    /// Modulo so many primes that it must hold.
    Proved,
}

/// Expressions in the coordinates of a parametrisation.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    /// Each is zero at a solution.
    pub(crate) equations: &'a [Expr],
    /// Those whose minimal polynomials are wanted. A point where one divides by zero is no solution.
    pub(crate) values: &'a [Expr],
}

/// The points of a parametrisation, as one number field for each set of conjugates.
#[derive(Clone, Debug)]
pub(crate) struct Fields(Vec<Arc<NumberField>>);

impl Fields {
    /// `None` if the eliminant is not square-free, as it must be.
    pub(crate) fn of(parametrisation: Parametrisation, control: &Control) -> Result<Option<Self>> {
        let factors = parametrisation.eliminant.irreducible_factors(control)?;
        let degree = parametrisation.eliminant.degree();
        let fields = Self(NumberField::all_of(parametrisation, factors));
        Ok((fields.points() == degree).then_some(fields))
    }

    /// The irreducible factors of the eliminant, by increasing degree.
    pub(crate) fn factors(&self) -> impl Iterator<Item = &IntPoly> {
        self.0.iter().map(|field| &*field.factor)
    }

    /// How many complex points there are.
    pub(crate) fn points(&self) -> usize {
        self.factors().map(IntPoly::degree).sum()
    }

    /// Whether the equations are defined and zero at every point where the values are defined.
    pub(crate) fn satisfy(
        &self,
        problem: Problem<'_>,
        rigour: Rigour,
        control: &Control,
    ) -> Result<bool> {
        for field in &self.0 {
            if !field.all_vanish(problem.equations, rigour, control)?
                && field.all_defined(problem.values, control)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The real points, those of one field together.
    pub(crate) fn real_points(&self, control: &Control) -> Result<Vec<RealPoint>> {
        let mut points = Vec::new();
        for field in &self.0 {
            let roots = RealAlgebraic::roots(&field.factor, control)?;
            points.extend(roots.into_iter().map(|root| RealPoint::new(field, root)));
        }
        Ok(points)
    }
}

impl From<Rigour> for Guarantee {
    fn from(rigour: Rigour) -> Self {
        match rigour {
            Rigour::Proved => Self::Proved,
            Rigour::Probable => Self::Probable,
        }
    }
}
