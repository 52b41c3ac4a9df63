//! Polynomials in one variable over the integers: arithmetic, factors and real roots.

mod factor;
pub(crate) mod finite;
mod galois;
mod gcd;
mod product;
mod real;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::iter::zip;
use std::ops::{Add, Sub};

use super::notation::{Notation, sum};
use crate::arith::{Ball, Int};

pub(crate) use factor::Lattice;
pub use galois::GaloisGroup;
pub(crate) use real::{Located, RealAlgebraic};

/// A polynomial with integer coefficients, from the constant term up, with no leading zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct IntPoly(Vec<Int>);

impl IntPoly {
    pub(crate) fn new(mut coefficients: Vec<Int>) -> Self {
        while coefficients.pop_if(|it| it.is_zero()).is_some() {}
        Self(coefficients)
    }

    /// From small coefficients, the constant term first.
    pub(crate) fn from_small(coefficients: &[i64]) -> Self {
        coefficients.iter().copied().map(Int::from).collect()
    }

    /// From the coefficients with the leading one first.
    pub(crate) fn from_top(coefficients: Vec<Int>) -> Self {
        coefficients.into_iter().rev().collect()
    }

    /// The coefficients that are not zero, each with its power, from the lowest.
    fn terms(&self) -> impl DoubleEndedIterator<Item = (usize, &Int)> + Clone {
        self.0.iter().enumerate().filter(|it| !it.1.is_zero())
    }

    /// Changes each coefficient.
    pub(crate) fn map(&self, change: impl FnMut(&Int) -> Int) -> Self {
        self.0.iter().map(change).collect()
    }

    /// Changes each coefficient by the other's of the same power.
    fn combined(&self, other: &Self, change: fn(&mut Int, &Int)) -> Self {
        let mut terms = self.0.clone();
        terms.resize(self.0.len().max(other.0.len()), Int::zero());
        zip(&mut terms, &other.0).for_each(|(own, other)| change(own, other));
        Self::new(terms)
    }

    pub(crate) fn coefficients(&self) -> &[Int] {
        &self.0
    }

    /// The degree; 0 for the zero polynomial.
    pub(crate) fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The leading coefficient of a polynomial that is not zero.
    pub(crate) fn leading(&self) -> &Int {
        self.0.last().expect("zero has no leading coefficient")
    }

    /// The sum of the coefficients' absolute values.
    pub(crate) fn norm(&self) -> Int {
        self.0.iter().map(Int::abs).sum()
    }

    pub(crate) fn derivative(&self) -> Self {
        let terms = self.0.iter().enumerate().skip(1);
        terms.map(|(power, it)| it * Int::from(power)).collect()
    }

    /// The polynomial of the reciprocals of the nonzero roots, up to sign.
    pub(crate) fn reversed(&self) -> Self {
        self.0.iter().rev().cloned().collect()
    }

    pub(crate) fn scaled(&self, factor: &Int) -> Self {
        self.map(|coefficient| coefficient * factor)
    }

    /// The multiple with coprime coefficients and a positive leading one.
    pub(crate) fn primitive(&self) -> Self {
        let content = Int::zero().gcd_with(self.0.iter().rev());
        let divisor = content.negated_if(self.0.last().is_some_and(Int::is_negative));
        self.map(|coefficient| coefficient.div_exact(&divisor))
    }

    /// The quotient, if `divisor`, which is not zero, divides this polynomial over the integers.
    pub(crate) fn divided_by(&self, divisor: &Self) -> Option<Self> {
        // No factor has larger coefficients (Mignotte), so a hopeless division stops early.
        let most_bits = self.norm().bits() + self.degree() as u64;
        let mut remainder = self.0.clone();
        let mut quotient = Vec::new();
        while remainder.len() > divisor.degree() {
            let (term, rest) = remainder.pop()?.div_rem(divisor.leading());
            if !rest.is_zero() || term.bits() > most_bits {
                return None;
            }
            let lower_terms = divisor.0.iter().rev().skip(1);
            for (target, coefficient) in remainder.iter_mut().rev().zip(lower_terms) {
                *target -= coefficient * &term;
            }
            quotient.push(term);
        }
        Self::new(remainder)
            .is_zero()
            .then(|| Self::from_top(quotient))
    }

    /// Encloses the values on `point`, at its precision.
    pub(crate) fn evaluate(&self, point: &Ball) -> Ball {
        let constant = |value: Int| Ball::integer(value, point.precision());
        let (mut sum, mut above) = (constant(Int::zero()), self.degree());
        let terms = self.0.iter().enumerate().rev();
        for (power, term) in terms.filter(|&(power, term)| power == 0 || !term.is_zero()) {
            // A run of zeros is crossed by squaring.
            let (mut gap, mut square) = (above - power, Cow::Borrowed(point));
            while gap > 0 {
                if gap % 2 == 1 {
                    sum = &sum * &square;
                }
                gap /= 2;
                if gap > 0 {
                    square = Cow::Owned(&*square * &square);
                }
            }
            (sum, above) = (sum + &constant(term.clone()), power);
        }
        sum
    }

    /// As computer algebra systems read it: `3*x^2 - x + 1`.
    pub(crate) fn display(&self, variable: &str) -> String {
        Notation::Text.terms(self, variable).join(" ")
    }
}

impl Notation {
    /// The terms of a polynomial in one variable, from the highest down.
    pub(crate) fn terms(self, polynomial: &IntPoly, variable: &str) -> Vec<String> {
        sum(polynomial.terms().rev().map(|(power, it)| {
            let size = self.monomial(&it.abs().to_string(), [(variable, power)]);
            (it.is_negative(), size)
        }))
    }
}

impl FromIterator<Int> for IntPoly {
    fn from_iter<I: IntoIterator<Item = Int>>(coefficients: I) -> Self {
        Self::new(coefficients.into_iter().collect())
    }
}

impl Add for &IntPoly {
    type Output = IntPoly;
    fn add(self, other: Self) -> IntPoly {
        self.combined(other, |sum, term| *sum += term)
    }
}

impl Sub for &IntPoly {
    type Output = IntPoly;
    fn sub(self, other: Self) -> IntPoly {
        self.combined(other, |sum, term| *sum -= term)
    }
}
