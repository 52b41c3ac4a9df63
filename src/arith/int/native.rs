//! The pure-Rust backend: the few methods of [`Int`] that depend on how it is stored.

use std::cmp::Ordering;

use num_bigint::Sign;
use num_integer::Integer;

use super::{Int, biguint_from_limbs, lehmer};
use crate::arith::modular::multiply_limbs;

/// From this size of the shorter factor on, the number-theoretic transform beats Karatsuba.
const TRANSFORM_BITS: u64 = 160 * 64;

pub(super) type Raw = num_bigint::BigInt;

impl Int {
    /// The comparison with zero.
    pub(crate) fn sign(&self) -> Ordering {
        self.0.sign().cmp(&Sign::NoSign)
    }

    /// The length of the absolute value in bits; 0 for 0.
    pub(crate) fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// How often 2 divides a nonzero integer.
    pub(crate) fn trailing_zeros(&self) -> Option<u64> {
        self.0.trailing_zeros()
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        if self.bits().min(other.bits()) < TRANSFORM_BITS {
            return Self(&self.0 * &other.0);
        }
        let magnitude = Self::from_limbs(&multiply_limbs(&self.limbs(), &other.limbs()));
        magnitude.negated_if(self.sign() != other.sign())
    }

    /// Quotient and remainder, the quotient rounded towards zero.
    pub(crate) fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let (quotient, remainder) = self.0.div_rem(&divisor.0);
        (Self(quotient), Self(remainder))
    }

    /// The quotient, when `divisor` is known to divide `self`.
    pub(crate) fn div_exact(&self, divisor: &Self) -> Self {
        Self(&self.0 / &divisor.0)
    }

    pub(super) fn magnitude_residue(&self, modulus: u64) -> u64 {
        self.each_limb().rev().fold(0, |residue, limb| {
            ((u128::from(residue) << 64 | u128::from(limb)) % u128::from(modulus)) as u64
        })
    }

    /// The greatest common divisor, never negative.
    pub(crate) fn gcd(&self, other: &Self) -> Self {
        Self::from_limbs(&lehmer::gcd(self.limbs(), other.limbs()))
    }

    /// The absolute value in base 2⁶⁴, least significant first, with no leading zero.
    pub(crate) fn each_limb(&self) -> impl ExactSizeIterator<Item = u64> + DoubleEndedIterator {
        self.0.iter_u64_digits()
    }

    /// The non-negative integer with these limbs, least significant first.
    pub(crate) fn from_limbs(limbs: &[u64]) -> Self {
        Self(biguint_from_limbs(limbs).into())
    }
}
