//! Real balls: a dyadic midpoint with a radius.
//!
//! The contract: the result of an operation contains its exact result for every choice of points
//! in the operands. It keeps as many bits as the more precise operand asks for.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use super::{Float, Int, Rational, Real, Scalar};

/// A radius is kept to this many bits; midpoint bits below them are noise and are dropped.
const RADIUS_BITS: u64 = 30;

/// The interval `(middle ± radius) · 2^exponent`.
#[derive(Clone, Debug)]
pub(crate) struct Ball {
    middle: Int,
    radius: u64,
    exponent: i64,
    precision: u32,
}

/// An upper bound `mantissa · 2^shift` for a radius on its way, which needs no big integer.
#[derive(Clone, Copy, Default)]
struct Spread {
    mantissa: u128,
    shift: u64,
}

impl Spread {
    /// `radius · 2^shift`.
    fn shifted(radius: u64, shift: u64) -> Self {
        let (mantissa, shift) = (radius.into(), if radius == 0 { 0 } else { shift });
        Self { mantissa, shift }
    }

    /// `(|value| + extra) · factor`, for short radii `extra` and `factor`.
    fn of(value: &Int, extra: u64, factor: u64) -> Self {
        let (leading, shift) = value.leading_bits();
        let mut spread = Self::shifted(factor, shift);
        spread.mantissa *= u128::from(leading + extra + u64::from(shift > 0));
        spread
    }

    fn bits(self) -> u64 {
        let top = self.mantissa.checked_ilog2();
        top.map_or(0, |top| u64::from(top) + 1 + self.shift)
    }

    /// In units of `2^shift`, rounded down. The result must fit.
    fn in_units(self, shift: u64) -> u128 {
        match shift.abs_diff(self.shift).min(128) as u32 {
            down if shift >= self.shift => self.mantissa.unbounded_shr(down),
            up => self.mantissa.unbounded_shl(up),
        }
    }

    fn plus(self, other: Self) -> Self {
        let shift = self.bits().max(other.bits()).saturating_sub(120);
        let lost = if shift > 0 { 2 } else { 0 };
        let mantissa = self.in_units(shift) + other.in_units(shift) + lost;
        Self { mantissa, shift }
    }
}

impl Ball {
    fn rounded(middle: Int, radius: Spread, exponent: i64, precision: u32) -> Self {
        let excess = middle.bits().saturating_sub(precision.into());
        let shift = excess.max(radius.bits().saturating_sub(RADIUS_BITS));
        Self {
            middle: if shift > 0 { middle >> shift } else { middle },
            radius: radius.in_units(shift) as u64 + if shift > 0 { 2 } else { 0 },
            exponent: exponent + shift as i64,
            precision,
        }
    }

    /// `mantissa · 2^exponent`, exactly if it fits the precision.
    pub(crate) fn dyadic(mantissa: Int, exponent: i64, precision: u32) -> Self {
        Self::rounded(mantissa, Spread::default(), exponent, precision)
    }

    pub(crate) fn integer(value: impl Into<Int>, precision: u32) -> Self {
        Self::dyadic(value.into(), 0, precision)
    }

    /// The interval from `−2^log2_radius` to `2^log2_radius`.
    pub(crate) fn about_zero(log2_radius: i64, precision: u32) -> Self {
        Self::rounded(Int::zero(), Spread::shifted(1, 0), log2_radius, precision)
    }

    pub(crate) fn rational(value: &Rational, precision: u32) -> Self {
        let part = |part: &Int| Self::integer(part.clone(), precision);
        if value.denominator().is_one() {
            return part(value.numerator());
        }
        let quotient = part(value.numerator()).checked_div(&part(value.denominator()));
        quotient.expect("a denominator is not zero")
    }

    /// A ball that contains the interval from `lower` to `upper`.
    pub(crate) fn spanning(lower: &Rational, upper: &Rational, precision: u32) -> Self {
        let two = Rational::integer(2);
        let half_width = Self::rational(&(&(upper - lower) / &two), precision);
        &Self::rational(&(&(upper + lower) / &two), precision) + &half_width.symmetric_hull()
    }

    pub(crate) fn precision(&self) -> u32 {
        self.precision
    }

    /// The same ball, rounded outwards if `precision` is lower than it was.
    pub(crate) fn with_precision(&self, precision: u32) -> Self {
        let radius = Spread::shifted(self.radius, 0);
        Self::rounded(self.middle.clone(), radius, self.exponent, precision)
    }

    /// The midpoint, as a ball of radius zero.
    pub(crate) fn middle(&self) -> Self {
        Self {
            radius: 0,
            ..self.clone()
        }
    }

    /// The smallest ball about zero that contains this one.
    pub(crate) fn symmetric_hull(&self) -> Self {
        Self::rounded(Int::zero(), self.reach(), self.exponent, self.precision)
    }

    fn reach(&self) -> Spread {
        Spread::of(&self.middle, 0, 1).plus(Spread::shifted(self.radius, 0))
    }

    /// The sign that every point of the ball has, if there is one.
    pub(crate) fn sign(&self) -> Option<Ordering> {
        let outweighs = |middle: i64| middle.unsigned_abs() > self.radius;
        (self.radius == 0 || self.middle.to_i64().is_none_or(outweighs)).then(|| self.middle.sign())
    }

    pub(crate) fn is_positive(&self) -> bool {
        self.sign() == Some(Ordering::Greater)
    }

    pub(crate) fn contains_zero(&self) -> bool {
        self.sign().is_none_or(Ordering::is_eq)
    }

    /// Whether each ball of `outer` has the corresponding one of `inner` in its interior.
    pub(crate) fn box_encloses(outer: &[Self], inner: &[Self]) -> bool {
        outer.iter().zip(inner).all(|(outer, inner)| {
            let exponent = outer.exponent.min(inner.exponent);
            let ends = |ball: &Self| ball.ends().map(|end| end.shifted(ball.exponent - exponent));
            let ([lower, upper], [inner_lower, inner_upper]) = (ends(outer), ends(inner));
            lower < inner_lower && inner_upper < upper
        })
    }

    fn ends(&self) -> [Int; 2] {
        let radius = Int::from(self.radius);
        [&self.middle - &radius, &self.middle + &radius]
    }

    /// The lower and upper end.
    pub(crate) fn bounds(&self) -> (Rational, Rational) {
        let ends = self.ends().map(|end| Rational::dyadic(end, self.exponent));
        ends.into()
    }

    /// A power of two that exceeds every absolute value in the ball.
    pub(crate) fn log2_bound(&self) -> i64 {
        if self.radius == 0 && self.middle.is_zero() {
            i64::MIN / 4
        } else {
            self.reach().bits() as i64 + self.exponent
        }
    }

    /// How many leading bits of the midpoint are certain.
    pub(crate) fn accurate_bits(&self) -> u64 {
        match self.radius.checked_ilog2() {
            Some(noise) => self.middle.bits().saturating_sub(u64::from(noise) + 2),
            None => u64::MAX,
        }
    }

    /// The midpoint times `2^fraction_bits`, rounded down.
    pub(crate) fn to_fixed(&self, fraction_bits: i64) -> Int {
        self.middle.shifted(self.exponent + fraction_bits)
    }

    /// The midpoint, to double precision.
    pub(crate) fn to_f64(&self) -> f64 {
        self.middle.to_f64(self.exponent)
    }

    /// The quotient, unless the divisor may be zero.
    pub(crate) fn checked_div(&self, divisor: &Self) -> Option<Self> {
        if divisor.contains_zero() {
            return None;
        }
        let precision = self.precision.max(divisor.precision);
        let shift =
            (u64::from(precision) + divisor.middle.bits()).saturating_sub(self.middle.bits()) + 1;
        let (quotient, _) = (&self.middle << shift).div_rem(&divisor.middle);
        // |a/b − a′/b′| ≤ (r_a + |a/b|·r_b) / (|b| − r_b), and each division loses under a unit.
        let spread = (Int::from(self.radius) << shift)
            + (quotient.abs() + Int::one()) * Int::from(divisor.radius);
        let least_divisor = divisor.middle.abs() - Int::from(divisor.radius);
        let radius = Spread::of(&(spread.div_rem(&least_divisor).0 + Int::from(2)), 0, 1);
        let exponent = self.exponent - divisor.exponent - shift as i64;
        Some(Self::rounded(quotient, radius, exponent, precision))
    }

    /// Midpoint and radius in units of `2^exponent`.
    fn in_units(&self, exponent: i64) -> (Int, Spread) {
        let shift = self.exponent.abs_diff(exponent);
        if exponent <= self.exponent {
            (&self.middle << shift, Spread::shifted(self.radius, shift))
        } else {
            // The radius and the midpoint each lose under a unit.
            let radius = self.radius.unbounded_shr(shift.min(64) as u32) + 2;
            (&self.middle >> shift, Spread::shifted(radius, 0))
        }
    }
}

impl Scalar for Ball {
    fn from_f64(value: f64, bits: u32) -> Self {
        Self::from_float(&value.to_float(), bits)
    }

    fn from_float(value: &Float, bits: u32) -> Self {
        Self::dyadic(value.mantissa.clone(), value.exponent, bits)
    }

    fn from_rational(value: &Rational, bits: u32) -> Self {
        Self::rational(value, bits)
    }

    fn bits(&self) -> u32 {
        self.precision
    }

    fn reciprocal(&self) -> Option<Self> {
        Self::integer(1, self.precision).checked_div(self)
    }

    fn size(&self) -> f64 {
        self.to_f64().abs()
    }
}

impl Add for &Ball {
    type Output = Ball;
    fn add(self, other: Self) -> Ball {
        let precision = self.precision.max(other.precision);
        let size = |ball: &Ball| match (ball.middle.bits(), ball.radius) {
            (0, 0) => None,
            (bits, _) => Some(bits.max(RADIUS_BITS) as i64 + ball.exponent),
        };
        let (Some(left_size), Some(right_size)) = (size(self), size(other)) else {
            return if size(self).is_some() { self } else { other }.with_precision(precision);
        };
        // Bits far below the larger operand's last are not worth aligning.
        let negligible = left_size.max(right_size) - i64::from(precision) - 64;
        let exponent = self.exponent.min(other.exponent).max(negligible);
        let [(left, left_radius), (right, right_radius)] =
            [self, other].map(|it| it.in_units(exponent));
        let radius = left_radius.plus(right_radius);
        Ball::rounded(left + right, radius, exponent, precision)
    }
}

impl Sub for &Ball {
    type Output = Ball;
    fn sub(self, other: Self) -> Ball {
        self + &-other
    }
}

impl Mul for &Ball {
    type Output = Ball;
    fn mul(self, other: Self) -> Ball {
        let from_other = Spread::of(&self.middle, self.radius, other.radius);
        let radius = from_other.plus(Spread::of(&other.middle, 0, self.radius));
        let (middle, exponent) = (&self.middle * &other.middle, self.exponent + other.exponent);
        Ball::rounded(
            middle,
            radius,
            exponent,
            self.precision.max(other.precision),
        )
    }
}

impl Neg for &Ball {
    type Output = Ball;
    fn neg(self) -> Ball {
        -self.clone()
    }
}

impl Neg for Ball {
    type Output = Ball;
    fn neg(mut self) -> Ball {
        self.middle = -self.middle;
        self
    }
}

macro_rules! owned_left_operand {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<&Ball> for Ball {
            type Output = Ball;
            fn $method(self, other: &Ball) -> Ball {
                (&self).$method(other)
            }
        }
    )*};
}
owned_left_operand!(Add add, Sub sub, Mul mul);

#[cfg(test)]
mod tests {
    use super::*;

    /// A ball, and one of its ends.
    fn random(rng: &mut fastrand::Rng) -> (Ball, Rational) {
        let middle = Int::from(rng.i128(..) >> rng.u32(..128)).pow(rng.u32(1..4));
        let radius = Int::from(u64::from(rng.bool()) * (rng.u64(..) >> rng.u32(..64)));
        let (exponent, precision) = (rng.i64(-200..200), rng.u32(8..400));
        let ball = Ball::rounded(middle, Spread::of(&radius, 0, 1), exponent, precision);
        let (lower, upper) = ball.bounds();
        (ball, if rng.bool() { lower } else { upper })
    }

    #[test]
    fn every_result_contains_the_exact_one() {
        let holds = |ball: &Ball, exact: &Rational| {
            let (lower, upper) = ball.bounds();
            assert!((lower..=upper).contains(exact), "{ball:?} misses {exact}");
        };
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..5000 {
            let ((left, x), (right, y)) = (random(&mut rng), random(&mut rng));
            holds(&(&left + &right), &(&x + &y));
            holds(&(&left - &right), &(&x - &y));
            holds(&(&left * &right), &(&x * &y));
            holds(&left.symmetric_hull(), &-&x);
            holds(&Ball::spanning(&x, &y, 40), &y);
            if let Some(quotient) = left.checked_div(&right) {
                holds(&quotient, &(&x / &y));
            }
            if let Some(sign) = left.sign() {
                assert_eq!(sign, x.numerator().sign());
            }
        }
    }

    #[test]
    fn results_keep_their_precision() {
        let third = Ball::rational(&Rational::new(1, 3), 200);
        let result = (&(&third * &third) + &third).checked_div(&third).unwrap();
        assert!(result.accurate_bits() > 190);
    }
}
