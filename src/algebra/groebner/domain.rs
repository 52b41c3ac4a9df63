//! The coefficients of the exact algorithms: integers without fractions, or a prime field.

use crate::algebra::univariate::IntPoly;
use crate::algebra::univariate::finite::PolyRing;
use crate::arith::Int;
use crate::arith::modular::PrimeField;
use crate::{Control, Result};

/// A ring in which linear algebra is done up to scalars, by cross-multiplying.
pub(crate) trait Domain: Copy {
    /// The default is zero.
    type Scalar: Clone + Default;

    fn scalar(self, integer: &Int) -> Self::Scalar;
    fn integer(self, scalar: &Self::Scalar) -> Int;
    fn words(self, scalar: &Self::Scalar) -> u64;
    fn is_zero(self, scalar: &Self::Scalar) -> bool;
    fn is_one(self, scalar: &Self::Scalar) -> bool;
    fn negated(self, scalar: &Self::Scalar) -> Self::Scalar;
    fn product(self, left: &Self::Scalar, right: &Self::Scalar) -> Self::Scalar;
    fn add_product(self, sum: &mut Self::Scalar, left: &Self::Scalar, right: &Self::Scalar);

    /// The simplest `(u, v)` with `u·entry + v·pivot = 0`; in a field `u` is 1.
    fn cofactors(self, entry: &Self::Scalar, pivot: &Self::Scalar) -> (Self::Scalar, Self::Scalar);

    /// Scales a vector so that it is primitive and starts positive, or in a field starts with 1.
    fn normalise(self, vector: &mut [Self::Scalar]);

    /// The polynomial, from the constant term up, with the same roots, each simple.
    /// The characteristic must be 0 or above the degree.
    fn square_free_part(
        self,
        polynomial: &[Self::Scalar],
        control: &Control,
    ) -> Result<Vec<Self::Scalar>>;

    fn one(self) -> Self::Scalar {
        self.scalar(&Int::one())
    }

    fn scale(self, vector: &mut [Self::Scalar], factor: &Self::Scalar) {
        if !self.is_one(factor) {
            vector
                .iter_mut()
                .for_each(|entry| *entry = self.product(entry, factor));
        }
    }
}

/// The integers, standing for the rationals.
#[derive(Clone, Copy)]
pub(super) struct Integers;

impl Domain for Integers {
    type Scalar = Int;

    fn scalar(self, integer: &Int) -> Int {
        integer.clone()
    }

    fn integer(self, scalar: &Int) -> Int {
        scalar.clone()
    }

    fn words(self, scalar: &Int) -> u64 {
        scalar.bits().div_ceil(64)
    }

    fn is_zero(self, scalar: &Int) -> bool {
        scalar.is_zero()
    }

    fn is_one(self, scalar: &Int) -> bool {
        scalar.is_one()
    }

    fn negated(self, scalar: &Int) -> Int {
        -scalar
    }

    fn product(self, left: &Int, right: &Int) -> Int {
        left * right
    }

    fn add_product(self, sum: &mut Int, left: &Int, right: &Int) {
        *sum += left * right;
    }

    fn cofactors(self, entry: &Int, pivot: &Int) -> (Int, Int) {
        let common = entry.gcd(pivot);
        let common = if pivot.is_negative() { -common } else { common };
        (pivot.div_exact(&common), -entry.div_exact(&common))
    }

    fn normalise(self, vector: &mut [Int]) {
        let Some(first) = vector.iter().find(|entry| !entry.is_zero()) else {
            return;
        };
        let mut content = first.abs();
        for entry in vector.iter().rev() {
            if content.is_one() {
                break;
            }
            content = content.gcd(entry);
        }
        let content = if first.is_negative() {
            -content
        } else {
            content
        };
        if !content.is_one() {
            vector
                .iter_mut()
                .for_each(|entry| *entry = entry.div_exact(&content));
        }
    }

    fn square_free_part(self, polynomial: &[Int], control: &Control) -> Result<Vec<Int>> {
        let part = IntPoly::new(polynomial.to_vec()).square_free_part(control)?;
        Ok(part.coefficients().to_vec())
    }
}

impl Domain for PrimeField {
    type Scalar = u64;

    fn scalar(self, integer: &Int) -> u64 {
        integer.residue(self.prime())
    }

    fn integer(self, scalar: &u64) -> Int {
        Int::from(*scalar)
    }

    fn words(self, _: &u64) -> u64 {
        1
    }

    fn is_zero(self, scalar: &u64) -> bool {
        *scalar == 0
    }

    fn is_one(self, scalar: &u64) -> bool {
        *scalar == 1
    }

    fn negated(self, scalar: &u64) -> u64 {
        self.neg(*scalar)
    }

    fn product(self, left: &u64, right: &u64) -> u64 {
        self.mul(*left, *right)
    }

    fn add_product(self, sum: &mut u64, left: &u64, right: &u64) {
        *sum = self.add(*sum, self.mul(*left, *right));
    }

    fn cofactors(self, entry: &u64, pivot: &u64) -> (u64, u64) {
        let inverse = self.inverse(*pivot).expect("a pivot is not zero");
        (1, self.neg(self.mul(*entry, inverse)))
    }

    fn normalise(self, vector: &mut [u64]) {
        let first = vector.iter().find(|&&entry| entry != 0);
        if let Some(inverse) = first.and_then(|&first| self.inverse(first)) {
            self.scale(vector, &inverse);
        }
    }

    fn square_free_part(self, polynomial: &[u64], _: &Control) -> Result<Vec<u64>> {
        let ring = PolyRing::new(self.prime(), 0);
        let field = ring.field();
        let monic = ring.monic(polynomial.iter().map(|&word| field.element(word)).collect());
        let part = ring.square_free_part(monic);
        Ok(part
            .into_iter()
            .map(|residue| field.word(residue))
            .collect())
    }
}
