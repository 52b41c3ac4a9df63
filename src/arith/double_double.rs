//! About 104 bits in two doubles (Dekker, 1971): far quicker than a `Float` of that size.

use std::ops::{Add, Mul, Neg, Sub};

use super::{Float, Real, Scalar};

/// The sum of a double and a correction below its last bit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DoubleDouble {
    high: f64,
    low: f64,
}

impl DoubleDouble {
    /// The exact sum.
    fn sum(left: f64, right: f64) -> Self {
        let high = left + right;
        let taken = high - left;
        let low = (left - (high - taken)) + (right - taken);
        Self { high, low }
    }
}

impl Scalar for DoubleDouble {
    fn from_f64(high: f64, _: u32) -> Self {
        Self { high, low: 0.0 }
    }

    fn from_float(value: &Float, _: u32) -> Self {
        let high = value.to_f64();
        Self::sum(high, (value.clone() - &Float::from_f64(high, 128)).to_f64())
    }

    fn bits(&self) -> u32 {
        104
    }

    fn reciprocal(&self) -> Option<Self> {
        let [one, guess] = [1.0, self.high.recip()].map(|high| Self { high, low: 0.0 });
        Some(guess + &(guess * &(one - &(*self * &guess)))).filter(|it| it.high.is_normal())
    }

    fn size(&self) -> f64 {
        self.high.abs()
    }
}

impl Real for DoubleDouble {
    fn to_f64(&self) -> f64 {
        self.high
    }

    fn to_float(&self) -> Float {
        Float::from_f64(self.high, 128) + &Float::from_f64(self.low, 128)
    }
}

impl Add<&Self> for DoubleDouble {
    type Output = Self;
    fn add(self, other: &Self) -> Self {
        let leading = Self::sum(self.high, other.high);
        Self::sum(leading.high, leading.low + self.low + other.low)
    }
}

impl Sub<&Self> for DoubleDouble {
    type Output = Self;
    fn sub(self, other: &Self) -> Self {
        self.add(&-*other)
    }
}

impl Mul<&Self> for DoubleDouble {
    type Output = Self;
    fn mul(self, other: &Self) -> Self {
        // Products of halves are exact. `mul_add` would be a slow call where the build has no FMA.
        let halves = |value: f64| {
            let spread = value * f64::from((1 << 27) + 1);
            let upper = spread - (spread - value);
            (upper, value - upper)
        };
        let ((a, b), (c, d)) = (halves(self.high), halves(other.high));
        let large = self.high * other.high;
        let error = ((a * c - large) + a * d + b * c) + b * d;
        let small = error + self.high * other.low + self.low * other.high;
        let high = large + small;
        let low = small - (high - large);
        Self { high, low }
    }
}

impl Neg for DoubleDouble {
    type Output = Self;
    fn neg(self) -> Self {
        let (high, low) = (-self.high, -self.low);
        Self { high, low }
    }
}
