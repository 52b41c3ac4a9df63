//! Floating point at any precision, with no error bound. For iterations that correct themselves.

use std::ops::{Add, Mul, Neg, Sub};

use super::Int;

/// `mantissa · 2^exponent`. A result keeps as many bits as the more precise operand asks for.
#[derive(Clone, Debug)]
pub(crate) struct Float {
    pub(super) mantissa: Int,
    pub(super) exponent: i64,
    pub(super) precision: u32,
}

impl Float {
    pub(crate) fn new(mut mantissa: Int, mut exponent: i64, precision: u32) -> Self {
        if let excess @ 1.. = mantissa.bits().saturating_sub(precision.into()) {
            (mantissa, exponent) = (mantissa >> excess, exponent + excess as i64);
        }
        Self {
            mantissa,
            exponent,
            precision,
        }
    }

    /// The value times `2^fraction_bits`, rounded down.
    pub(crate) fn to_fixed(&self, fraction_bits: i64) -> Int {
        self.mantissa.shifted(self.exponent + fraction_bits)
    }

    /// The least power of two above the absolute value; far below any real one for zero.
    pub(crate) fn log2_bound(&self) -> i64 {
        match self.mantissa.bits() {
            0 => i64::MIN / 4,
            bits => bits as i64 + self.exponent,
        }
    }

    /// Combines both mantissas in one unit, small enough to keep every bit that a sum can keep.
    fn aligned(self, other: &Self, combine: impl Fn(Int, Int) -> Int) -> Self {
        let precision = self.precision.max(other.precision);
        let negligible = self.log2_bound().max(other.log2_bound()) - i64::from(precision) - 8;
        let exponent = self.exponent.min(other.exponent).max(negligible);
        let own = match self.exponent.abs_diff(exponent) {
            shift if self.exponent >= exponent => self.mantissa << shift,
            shift => self.mantissa >> shift,
        };
        Self::new(combine(own, other.to_fixed(-exponent)), exponent, precision)
    }
}

impl Add<&Self> for Float {
    type Output = Self;
    fn add(self, other: &Self) -> Self {
        self.aligned(other, Int::add)
    }
}

impl Sub<&Self> for Float {
    type Output = Self;
    fn sub(self, other: &Self) -> Self {
        self.aligned(other, Int::sub)
    }
}

impl Mul<&Self> for Float {
    type Output = Self;
    fn mul(self, other: &Self) -> Self {
        let (exponent, precision) = (
            self.exponent + other.exponent,
            self.precision.max(other.precision),
        );
        Self::new(self.mantissa * &other.mantissa, exponent, precision)
    }
}

impl Neg for Float {
    type Output = Self;
    fn neg(mut self) -> Self {
        self.mantissa = -self.mantissa;
        self
    }
}
