//! Upper bounds on heights, which say how many primes prove an identity.
//!
//! The height h is the absolute logarithmic Weil height, in bits. A nonzero algebraic number that
//! is N times an element integral at the primes of N has h ≥ log N, since h(β) = h(1/β). The other
//! facts used are in Bombieri and Gubler, *Heights in Diophantine Geometry*, chapter 1:
//! - a root of an irreducible f has h = log M(f) / deg f, and Mahler's measure M(f) is at most ‖f‖₁;
//! - integer polynomials of norm ≤ L, and of degree ≤ dᵢ in coordinates of height hᵢ, give a
//!   projective point of height at most Σ dᵢ·hᵢ + log L.

use super::fraction::Ring;
use crate::algebra::multivariate::Term;
use crate::algebra::univariate::IntPoly;
use crate::arith::Int;

/// Bounds on the degree and on the logarithm of the norm of an integer polynomial.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) degree: f64,
    log_norm: f64,
}

impl Size {
    fn new(degree: f64, log_norm: f64) -> Self {
        Self { degree, log_norm }
    }

    pub(super) fn of(polynomial: &IntPoly) -> Self {
        Self::new(polynomial.degree() as f64, log_bound(&polynomial.norm()))
    }

    /// Bounds the height of the polynomial's value at a point of the given height.
    pub(super) fn height_at(self, point_height: f64) -> f64 {
        self.degree * point_height + self.log_norm
    }

    /// A size that holds for both polynomials, and so for their quotient.
    pub(super) fn max(self, other: Self) -> Self {
        let degree = self.degree.max(other.degree);
        Self::new(degree, self.log_norm.max(other.log_norm))
    }
}

/// The logarithm rounded up, to a whole number so that no rounding error can enter.
fn log_bound(value: &Int) -> f64 {
    (value.abs() - Int::one()).bits() as f64
}

/// Sizes in place of polynomials.
pub(super) struct Sizes;

impl Ring for Sizes {
    type Element = Size;

    fn integer(&self, value: &Int) -> Size {
        Size::new(0.0, log_bound(value))
    }

    fn product(&self, left: &Size, right: &Size) -> Size {
        Size::new(left.degree + right.degree, left.log_norm + right.log_norm)
    }

    fn sum_of_products(&self, pairs: [[&Size; 2]; 2]) -> Size {
        let [first, second] = pairs.map(|[left, right]| self.product(left, right));
        // log₂(1 + 2^−gap) is at most 1, and at most 1.5·2^−gap.
        let gap = (first.log_norm - second.log_norm).abs().floor().min(32.0);
        let mut size = first.max(second);
        size.log_norm += (1.5 / (1u64 << gap as u32) as f64).min(1.0);
        size
    }
}

/// Bounds the height of a root of an irreducible polynomial.
pub(super) fn root_height(polynomial: &IntPoly) -> f64 {
    log_bound(&polynomial.norm()) / polynomial.degree() as f64
}

/// Bounds the height of a defined quotient of two polynomials in the coordinates, from theirs.
pub(super) fn quotient_height(parts: [&[Term]; 2], coordinate_heights: &[f64]) -> f64 {
    let share = |(index, height): (usize, &f64)| {
        let powers = parts.iter().copied().flatten();
        match powers.map(|term| term.exponents[index]).max() {
            Some(degree @ 1..) => f64::from(degree) * height,
            _ => 0.0,
        }
    };
    let [top, bottom]: [Int; 2] =
        parts.map(|terms| terms.iter().map(|term| term.coefficient.abs()).sum());
    let shares = coordinate_heights.iter().enumerate().map(share);
    shares.sum::<f64>() + log_bound(&top.max(bottom))
}
