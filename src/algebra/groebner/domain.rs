//! The coefficients of the exact algorithms: integers without fractions, or a prime field.

use super::register::Register;
use crate::arith::Int;
use crate::arith::modular::PrimeField;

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
    fn clear(self, scalar: &mut Self::Scalar);
    fn add_product(self, sum: &mut Self::Scalar, left: &Self::Scalar, right: &Self::Scalar);

    /// The simplest `(u, v)` with `u·entry + v·pivot = 0`; in a field `u` is 1.
    fn cofactors(self, entry: &Self::Scalar, pivot: &Self::Scalar) -> (Self::Scalar, Self::Scalar);

    /// Scales a vector so that it is primitive and starts positive, or in a field starts with 1.
    fn normalise(self, vector: &mut [Self::Scalar]);

    fn one(self) -> Self::Scalar {
        self.scalar(&Int::one())
    }

    fn integers(self, vector: &[Self::Scalar]) -> Vec<Int> {
        vector.iter().map(|entry| self.integer(entry)).collect()
    }

    fn product(self, left: &Self::Scalar, right: &Self::Scalar) -> Self::Scalar {
        let mut product = Self::Scalar::default();
        self.add_product(&mut product, left, right);
        product
    }

    /// Multiplies `entry` by `factor`, trading memory with `spare`.
    fn multiply(self, entry: &mut Self::Scalar, factor: &Self::Scalar, spare: &mut Self::Scalar) {
        self.clear(spare);
        self.add_product(spare, entry, factor);
        std::mem::swap(entry, spare);
    }

    fn scale(self, vector: &mut [Self::Scalar], factor: &Self::Scalar) {
        if !self.is_one(factor) {
            let mut spare = Self::Scalar::default();
            for entry in vector {
                self.multiply(entry, factor, &mut spare);
            }
        }
    }
}

/// The integers, standing for the rationals.
#[derive(Clone, Copy)]
pub(crate) struct Integers;

impl Domain for Integers {
    type Scalar = Register;

    fn scalar(self, integer: &Int) -> Register {
        integer.into()
    }

    fn integer(self, scalar: &Register) -> Int {
        scalar.into()
    }

    fn words(self, scalar: &Register) -> u64 {
        scalar.words() as u64
    }

    fn is_zero(self, scalar: &Register) -> bool {
        scalar.words() == 0
    }

    fn is_one(self, scalar: &Register) -> bool {
        scalar.is_one()
    }

    fn clear(self, scalar: &mut Register) {
        scalar.clear();
    }

    fn negated(self, scalar: &Register) -> Register {
        scalar.clone().negated()
    }

    #[inline]
    fn add_product(self, sum: &mut Register, left: &Register, right: &Register) {
        sum.add_product(left, right);
    }

    fn cofactors(self, entry: &Register, pivot: &Register) -> (Register, Register) {
        if let Some(quotient) = entry.divided_by(pivot) {
            return (self.one(), quotient.negated());
        }
        let common = pivot.gcd(entry);
        let [scale, factor] = [pivot, entry].map(|it| exact_quotient(it, &common));
        (scale, factor.negated())
    }

    fn normalise(self, vector: &mut [Register]) {
        let Some(start) = vector.iter().position(|entry| !self.is_zero(entry)) else {
            return;
        };
        // Guess the content from two entries, and mend the guess whenever a division fails.
        let mut content = vector[start].gcd(&vector[(start + vector.len()) / 2]);
        for at in start..vector.len() {
            if content.is_one() {
                return;
            }
            vector[at] = match vector[at].divided_by(&content) {
                Some(quotient) => quotient,
                None => {
                    let common = content.gcd(&vector[at]);
                    self.scale(&mut vector[start..at], &exact_quotient(&content, &common));
                    content = common;
                    exact_quotient(&vector[at], &content)
                }
            };
        }
    }
}

fn exact_quotient(multiple: &Register, divisor: &Register) -> Register {
    multiple.divided_by(divisor).expect("a gcd divides")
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

    fn clear(self, scalar: &mut u64) {
        *scalar = 0;
    }

    fn add_product(self, sum: &mut u64, left: &u64, right: &u64) {
        // The engines' primes are below 2^31.
        *sum = (*sum + left * right) % self.prime();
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
}
