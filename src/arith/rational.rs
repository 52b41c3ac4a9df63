//! Rational numbers. Every operation takes a gcd, so keep them out of inner loops.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use num_rational::BigRational;

use super::Int;

/// A fraction in lowest terms with a positive denominator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rational {
    numerator: Int,
    denominator: Int,
}

impl Rational {
    /// The denominator must not be zero.
    pub(crate) fn new(numerator: impl Into<Int>, denominator: impl Into<Int>) -> Self {
        let (numerator, denominator) = (numerator.into(), denominator.into());
        assert!(!denominator.is_zero(), "a denominator must not be zero");
        let is_negative = denominator.is_negative();
        let common = numerator.gcd(&denominator).negated_if(is_negative);
        Self {
            numerator: numerator.div_exact(&common),
            denominator: denominator.div_exact(&common),
        }
    }

    pub(crate) fn integer(value: impl Into<Int>) -> Self {
        Self {
            numerator: value.into(),
            denominator: Int::one(),
        }
    }

    /// `mantissa · 2^exponent`.
    pub(crate) fn dyadic(mantissa: Int, exponent: i64) -> Self {
        let places = exponent.min(0).unsigned_abs();
        let places = places.saturating_sub(mantissa.trailing_zeros().unwrap_or(u64::MAX));
        Self {
            numerator: mantissa.shifted(exponent + places as i64),
            denominator: Int::one() << places,
        }
    }

    pub(crate) fn numerator(&self) -> &Int {
        &self.numerator
    }

    pub(crate) fn denominator(&self) -> &Int {
        &self.denominator
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub(crate) fn to_f64(&self) -> f64 {
        // Either part alone may be too large for a double.
        let [top, bottom] = [&self.numerator, &self.denominator].map(|part| part.bits() as i64);
        let ratio = self.numerator.to_f64(-top) / self.denominator.to_f64(-bottom);
        ratio * ((top - bottom) as f64).exp2()
    }
}

impl From<&Rational> for BigRational {
    fn from(value: &Rational) -> Self {
        Self::new_raw((&value.numerator).into(), (&value.denominator).into())
    }
}

impl From<&BigRational> for Rational {
    fn from(value: &BigRational) -> Self {
        Self::new(value.numer(), value.denom())
    }
}

impl Add for &Rational {
    type Output = Rational;
    fn add(self, other: Self) -> Rational {
        let numerator = &self.numerator * &other.denominator + &other.numerator * &self.denominator;
        Rational::new(numerator, &self.denominator * &other.denominator)
    }
}

impl Sub for &Rational {
    type Output = Rational;
    fn sub(self, other: Self) -> Rational {
        self + &-other
    }
}

impl Mul for &Rational {
    type Output = Rational;
    fn mul(self, other: Self) -> Rational {
        let numerator = &self.numerator * &other.numerator;
        Rational::new(numerator, &self.denominator * &other.denominator)
    }
}

impl Div for &Rational {
    type Output = Rational;
    fn div(self, other: Self) -> Rational {
        let numerator = &self.numerator * &other.denominator;
        Rational::new(numerator, &self.denominator * &other.numerator)
    }
}

impl Neg for &Rational {
    type Output = Rational;
    fn neg(self) -> Rational {
        Rational {
            numerator: -&self.numerator,
            denominator: self.denominator.clone(),
        }
    }
}

impl Ord for Rational {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.denominator.is_one() {
            write!(f, "{}", self.numerator)
        } else {
            write!(f, "{}/{}", self.numerator, self.denominator)
        }
    }
}
