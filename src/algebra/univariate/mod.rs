//! Polynomials in one variable over the integers.

use crate::arith::Int;

/// A polynomial with integer coefficients, from the constant term up, with no leading zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct IntPoly(Vec<Int>);

impl IntPoly {
    pub(crate) fn new(mut coefficients: Vec<Int>) -> Self {
        while coefficients.last().is_some_and(Int::is_zero) {
            coefficients.pop();
        }
        Self(coefficients)
    }

    pub(crate) fn coefficients(&self) -> &[Int] {
        &self.0
    }

    /// The degree; 0 for the zero polynomial.
    pub(crate) fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }
}
