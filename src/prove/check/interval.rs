//! Intervals in fixed point, rounded outwards.

use std::ops::{Add, Mul, Sub};

/// The numbers from `low` to `high`, in units of 1/[`ONE`](Interval::ONE).
///
/// Coefficients are below 2^16, counts below 2^48, and the other factor of a coefficient below 2^24,
/// so nothing overflows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ONE: i128 = 1 << 40;

    pub fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub fn whole(value: i64) -> Self {
        Self::new(i128::from(value) * Self::ONE, i128::from(value) * Self::ONE)
    }

    /// An enclosure of the fractions from `low/unit` to `high/unit`.
    pub fn of_fractions([low, high]: [i32; 2], unit: i128) -> Self {
        Self {
            low: (i128::from(low) * Self::ONE).div_euclid(unit),
            high: -(-i128::from(high) * Self::ONE).div_euclid(unit),
        }
    }

    /// The nearest multiples of `1/unit` that enclose the interval, as numerators.
    pub fn fractions(self, unit: i128) -> [i128; 2] {
        [
            (self.low * unit).div_euclid(Self::ONE),
            -(-self.high * unit).div_euclid(Self::ONE),
        ]
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Widens `hull`, which may still be empty, to hold this interval.
    pub fn join(self, hull: &mut Option<Self>) {
        *hull = Some(hull.map_or(self, |hull| hull.hull(self)));
    }

    /// `y − self·x`: the offset of a cell from a line of this slope, or an excess over this mean.
    pub fn offset(self, x: i64, y: i64) -> Self {
        let [a, b] = [self.low, self.high].map(|end| end * i128::from(x));
        Self::whole(y) - Self::new(a.min(b), a.max(b))
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }
}

impl Sub for Interval {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.low - other.high, self.high - other.low)
    }
}

impl Mul for Interval {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl, reason = "the 1 rounds upwards")]
    fn mul(self, other: Self) -> Self {
        let ends = [other.low, other.high];
        let [[a, b], [c, d]] =
            [self.low, self.high].map(|a| ends.map(|b| (a * b).div_euclid(Self::ONE)));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d) + 1)
    }
}
