//! Exact numbers a + b√D, and enclosures of them in fixed point.

use std::ops::{Add, Mul, Sub};
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::interval::Interval;
use crate::algebra::Number;
use crate::algebra::univariate::{IntPoly, RealAlgebraic};
use crate::arith::{Int, Rational};
use crate::{Control, Result};

/// `rational + irrational·√radicand`. The radicand is no square, or else it and `irrational` are 0.
/// Numbers that meet in an operation have the same radicand, or one of them has 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Surd {
    pub rational: BigRational,
    pub irrational: BigRational,
    pub radicand: u64,
}

impl Surd {
    pub fn new(rational: BigRational, irrational: BigRational, radicand: u64) -> Self {
        Self {
            rational,
            irrational,
            radicand,
        }
    }

    pub fn of(rational: impl Into<BigRational>) -> Self {
        Self::new(rational.into(), BigRational::zero(), 0)
    }

    pub fn whole(value: i64) -> Self {
        Self::of(BigInt::from(value))
    }

    /// `None` if the number is negative, or too large to look for squares in.
    pub fn square_root(value: &BigRational) -> Option<Self> {
        let mut radicand = (value.numer() * value.denom()).to_u64()?;
        (radicand < 1 << 50).then_some(())?;
        let (mut outside, mut factor) = (1, 2);
        while factor * factor <= radicand {
            while radicand % (factor * factor) == 0 {
                radicand /= factor * factor;
                outside *= factor;
            }
            factor += 1;
        }
        let outside = BigRational::new(outside.into(), value.denom().clone());
        Some(match radicand {
            0 => Self::whole(0),
            1 => Self::of(outside),
            _ => Self::new(BigRational::zero(), outside, radicand),
        })
    }

    /// Whether the numbers are well formed, and may meet in operations.
    pub fn share_a_field<'a>(numbers: impl Iterator<Item = &'a Self> + Clone) -> bool {
        let radicand = numbers.clone().map(|it| it.radicand).max().unwrap_or(0);
        let is_square = radicand.isqrt().pow(2) == radicand;
        numbers.into_iter().all(|number| match number.radicand {
            0 => number.irrational.is_zero(),
            own => own == radicand && !is_square,
        })
    }

    pub fn is_zero(&self) -> bool {
        self.rational.is_zero() && self.irrational.is_zero()
    }

    pub fn as_rational(&self) -> Option<&BigRational> {
        self.irrational.is_zero().then_some(&self.rational)
    }

    /// `y − self·x`: the offset of a cell from a line of this slope, or an excess over this mean.
    pub fn offset(&self, x: i64, y: i64) -> Self {
        &Self::whole(y) - &(self * &Self::whole(x))
    }

    fn norm(&self) -> BigRational {
        self.rational.pow(2) - self.irrational.pow(2) * BigInt::from(self.radicand)
    }

    pub fn is_algebraic_integer(&self) -> bool {
        self.norm().is_integer() && (&self.rational + &self.rational).is_integer()
    }

    pub fn over(&self, divisor: &Self) -> Option<Self> {
        let norm = Some(divisor.norm()).filter(|norm| !norm.is_zero())?;
        let (a, b) = (&divisor.rational / &norm, &divisor.irrational / &norm);
        Some(self * &Self::new(a, -b, divisor.radicand))
    }

    /// The greatest whole number that is not above `self · times`.
    pub fn floor_times(&self, times: &BigInt) -> BigInt {
        let (a, b) = (&self.rational, &self.irrational);
        let root = b.numer() * a.denom() * times;
        let floor = (root.pow(2) * self.radicand).sqrt();
        // The root is not whole unless it is 0, so its negative rounds down by one more.
        let root = if root.is_negative() {
            -floor - 1
        } else {
            floor
        };
        let whole = a.numer() * b.denom() * times + root;
        num_integer::Integer::div_floor(&whole, &(a.denom() * b.denom()))
    }

    /// `None` if the number is so large that products of enclosures could overflow.
    pub fn enclose(&self) -> Option<Interval> {
        let low = self.floor_times(&Interval::ONE.into()).to_i128()?;
        (low.unsigned_abs() < (Interval::ONE as u128) << 16)
            .then_some(Interval { low, high: low + 1 })
    }

    /// The same number as users get it.
    pub fn to_number(&self, digits: u32, control: &Control) -> Result<Number> {
        if let Some(value) = self.as_rational() {
            return Number::exact(&RealAlgebraic::rational(&Rational::from(value)), digits);
        }
        let trace = &self.rational + &self.rational;
        let monic = [self.norm(), -trace, BigRational::one()];
        let common: BigInt = monic.iter().map(BigRational::denom).product();
        let whole = monic.map(|coefficient| Int::from(&(coefficient * &common).to_integer()));
        let polynomial = Arc::new(IntPoly::new(whole.into()).primitive());
        let roots = RealAlgebraic::roots(&polynomial, control)?;
        Number::exact(&roots[usize::from(self.irrational.is_positive())], digits)
    }
}

impl Add for &Surd {
    type Output = Surd;

    fn add(self, other: Self) -> Surd {
        let (a, b) = (
            &self.rational + &other.rational,
            &self.irrational + &other.irrational,
        );
        Surd::new(a, b, self.radicand.max(other.radicand))
    }
}

impl Sub for &Surd {
    type Output = Surd;

    fn sub(self, other: Self) -> Surd {
        self + &(other * &Surd::whole(-1))
    }
}

impl Mul for &Surd {
    type Output = Surd;

    fn mul(self, other: Self) -> Surd {
        let radicand = self.radicand.max(other.radicand);
        let [(a, b), (c, d)] = [self, other].map(|it| (&it.rational, &it.irrational));
        let rational = a * c + b * d * BigInt::from(radicand);
        Surd::new(rational, a * d + b * c, radicand)
    }
}
