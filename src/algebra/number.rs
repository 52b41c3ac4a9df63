//! A real number as it is handed to users, and how far it can be trusted.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::univariate::{IntPoly, RealAlgebraic};
use crate::arith::{Ball, Int, Rational, bits_for_digits};
use crate::{Error, Result};

/// The most significant digits that can be asked for.
pub const MAX_DIGITS: u32 = 100_000;
/// How many bits beyond the digits' own may be spent on deciding the last digit. Only
/// a number that lies exactly on a rounding boundary needs more.
const MAX_EXTRA_BITS: u32 = 1 << 17;

/// Refuses a number of digits that is zero or above [`MAX_DIGITS`].
pub(crate) fn checked_digits(digits: u64) -> Result<u32> {
    match u32::try_from(digits) {
        Ok(0) => Err(Error::input("the number of digits must be at least 1")),
        Ok(digits @ ..=MAX_DIGITS) => Ok(digits),
        _ => Err(Error::limit(format!(
            "{digits} digits are more than the limit of {MAX_DIGITS}"
        ))),
    }
}

/// What stands behind an answer, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Guarantee {
    /// Certified decimals, and no polynomials.
    Numeric,
    /// The polynomials passed checks modulo fresh primes and on certified enclosures.
    Probable,
    /// Exact arithmetic showed that the polynomials are right.
    Proved,
}

/// A real algebraic number: a correctly rounded decimal, an enclosure and, if it was computed, the
/// minimal polynomial.
#[derive(Clone, Debug, Serialize)]
pub struct Number {
    decimal: String,
    #[serde(rename = "minpoly")]
    polynomial: Option<IntPoly>,
    #[serde(serialize_with = "as_fractions")]
    interval: (Rational, Rational),
    #[serde(skip)]
    approximation: f64,
}

impl Number {
    /// `enclose` gives an enclosure at a working precision in bits, which is raised until the
    /// digits are decided. `exact` is the same number, if it is known exactly.
    pub(crate) fn new(
        mut enclose: impl FnMut(u32) -> Result<Ball>,
        exact: Option<&RealAlgebraic>,
        digits: u32,
    ) -> Result<Self> {
        let number = |decimal, approximation, interval| Self {
            decimal,
            polynomial: exact.map(|exact| exact.minimal_polynomial().clone()),
            interval,
            approximation,
        };
        if let Some(value) = exact.and_then(RealAlgebraic::as_rational) {
            let (lower, upper) = enclose(bits_for_digits(digits) + 64)?.bounds();
            if value < lower || upper < value {
                return Err(Error::bug(format!(
                    "the value {value} lies outside its enclosure"
                )));
            }
            let interval = (value.clone(), value.clone());
            return Ok(number(value.to_decimal(digits), value.to_f64(), interval));
        }
        let mut extra_bits = 0;
        while extra_bits <= MAX_EXTRA_BITS {
            let bits = bits_for_digits(digits) + extra_bits;
            let ball = enclose(bits)?.with_precision(bits);
            if ball.accurate_bits() >= 53
                && let Some(decimal) = ball.to_decimal(digits)
            {
                let (lower, upper) = ball.bounds();
                let interval = match exact.map(RealAlgebraic::interval) {
                    Some(isolating) => (lower.max(isolating.0), upper.min(isolating.1)),
                    None => (lower, upper),
                };
                return Ok(number(decimal, ball.to_f64(), interval));
            }
            extra_bits = (2 * extra_bits).max(64);
        }
        Err(Error::undecided(
            "a value lies too near a rounding boundary to round it; ask for other digits",
        ))
    }

    pub(crate) fn exact(value: &RealAlgebraic, digits: u32) -> Result<Self> {
        Self::new(|bits| Ok(value.enclose(bits)), Some(value), digits)
    }

    /// The decimal, to other `digits`, of the number whose JSON has these fields. It is public only
    /// for the Python package, whose numbers outlive their solutions.
    #[doc(hidden)]
    pub fn round(
        minpoly: Option<&[String]>,
        interval: &[String; 2],
        digits: u64,
    ) -> Result<String> {
        let digits = checked_digits(digits)?;
        let damaged = || Error::input("this polynomial and interval describe no number");
        let end = |text: &str| text.parse::<BigRational>().map_err(|_| damaged());
        let lower = Rational::from(&end(&interval[0])?);
        let upper = Rational::from(&end(&interval[1])?);
        let Some(minpoly) = minpoly else {
            let decimal = lower.to_decimal(digits);
            if decimal != upper.to_decimal(digits) {
                return Err(Error::undecided(format!(
                    "this number has no polynomial, and its enclosure is too wide; \
                     solve again with `digits={digits}`"
                )));
            }
            return Ok(decimal);
        };
        let coefficients: Result<_, _> = minpoly.iter().map(|text| text.parse()).collect();
        let polynomial = coefficients.map_err(|_| damaged())?;
        let root = RealAlgebraic::within(polynomial, &lower, &upper).ok_or_else(damaged)?;
        Ok(Self::exact(&root, digits)?.decimal)
    }

    /// The value, correctly rounded to the significant digits that were asked for. A very small
    /// or large one has an exponent, as in `3.3e-13`.
    pub fn decimal(&self) -> &str {
        &self.decimal
    }

    /// The value to double precision.
    pub fn to_f64(&self) -> f64 {
        self.approximation
    }

    /// The ends of a closed interval that holds the value and no other root of its polynomial.
    pub fn interval(&self) -> (BigRational, BigRational) {
        ((&self.interval.0).into(), (&self.interval.1).into())
    }

    /// The coefficients from the constant term up: primitive, the leading one positive.
    pub fn minimal_polynomial(&self) -> Option<Vec<BigInt>> {
        let coefficients = self.polynomial()?.coefficients();
        Some(coefficients.iter().map(BigInt::from).collect())
    }

    /// The degree of the minimal polynomial.
    pub fn degree(&self) -> Option<usize> {
        self.polynomial().map(IntPoly::degree)
    }

    pub(crate) fn polynomial(&self) -> Option<&IntPoly> {
        self.polynomial.as_ref()
    }

    pub(crate) fn bounds(&self) -> &(Rational, Rational) {
        &self.interval
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.decimal)
    }
}

/// Even an integer is written with its denominator.
fn as_fractions<S: Serializer>(ends: &(Rational, Rational), to: S) -> Result<S::Ok, S::Error> {
    let fraction = |end: &Rational| format!("{}/{}", end.numerator(), end.denominator());
    [&ends.0, &ends.1].map(fraction).serialize(to)
}

impl Serialize for IntPoly {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Vec::from_par_iter(self.coefficients().par_iter().map(Int::to_string)).serialize(serializer)
    }
}
