//! About 104 bits in two doubles (Dekker, 1971): far quicker than a `Float` of that size.

use std::ops::{Add, Mul, Neg, Sub};

/// The sum of a double and a correction below its last bit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DoubleDouble {
    pub(crate) high: f64,
    pub(crate) low: f64,
}

impl DoubleDouble {
    /// The exact sum.
    pub(crate) fn sum(left: f64, right: f64) -> Self {
        let high = left + right;
        let taken = high - left;
        Self {
            high,
            low: (left - (high - taken)) + (right - taken),
        }
    }

    /// The exact sum, when `large` is the larger in size.
    fn ordered_sum(large: f64, small: f64) -> Self {
        let high = large + small;
        Self {
            high,
            low: small - (high - large),
        }
    }

    /// The exact product. It avoids `mul_add`, which is a slow call where the build has no FMA.
    fn product(left: f64, right: f64) -> Self {
        let halves = |value: f64| {
            let spread = value * f64::from((1 << 27) + 1);
            let upper = spread - (spread - value);
            (upper, value - upper)
        };
        let ((a, b), (c, d), high) = (halves(left), halves(right), left * right);
        Self {
            high,
            low: ((a * c - high) + a * d + b * c) + b * d,
        }
    }

    pub(crate) fn reciprocal(self) -> Self {
        let guess = Self::from(self.high.recip());
        guess + &(guess * &(Self::from(1.0) - &(self * &guess)))
    }
}

impl From<f64> for DoubleDouble {
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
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
        let leading = Self::product(self.high, other.high);
        Self::ordered_sum(
            leading.high,
            leading.low + self.high * other.low + self.low * other.high,
        )
    }
}

impl Neg for DoubleDouble {
    type Output = Self;
    fn neg(self) -> Self {
        Self {
            high: -self.high,
            low: -self.low,
        }
    }
}
