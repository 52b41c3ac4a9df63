//! One interface to every kind of inexact number, so that a formula is written once.
//! Numbers pass from one kind to another as a [`Float`].

use std::ops::{Add, Mul, Neg, Sub};

use super::{Float, Int, Rational};

/// A number that formulas can be evaluated in. Types of fixed precision ignore `bits`.
pub(crate) trait Scalar:
    Clone
    + Send
    + Sync
    + Neg<Output = Self>
    + for<'a> Add<&'a Self, Output = Self>
    + for<'a> Sub<&'a Self, Output = Self>
    + for<'a> Mul<&'a Self, Output = Self>
{
    fn from_f64(value: f64, bits: u32) -> Self;
    fn from_float(value: &Float, bits: u32) -> Self;
    /// The working precision.
    fn bits(&self) -> u32;
    /// `None` for zero, and for a ball that holds zero.
    fn reciprocal(&self) -> Option<Self>;
    /// The absolute value, within a small factor.
    fn size(&self) -> f64;

    fn from_rational(value: &Rational, bits: u32) -> Self {
        let [top, bottom] = [value.numerator(), value.denominator()]
            .map(|part| Float::new(part.clone(), 0, bits + 16));
        let inverse = bottom.reciprocal().expect("a denominator is not zero");
        Self::from_float(&(top * &inverse), bits)
    }
}

/// A scalar that is one point of the real line.
pub(crate) trait Real: Scalar {
    fn to_f64(&self) -> f64;
    fn to_float(&self) -> Float;

    /// The same number in another precision.
    fn convert<U: Real>(&self, bits: u32) -> U {
        U::from_float(&self.to_float(), bits)
    }

    /// A product that is about to be added to something, and so need not be rounded.
    fn term(&self, other: &Self) -> Self {
        self.clone() * other
    }
}

impl Scalar for Float {
    fn from_f64(value: f64, bits: u32) -> Self {
        let (mantissa, exponent, sign) = num_traits::Float::integer_decode(value);
        let mantissa = Int::from(mantissa).negated_if(sign < 0);
        Self::new(mantissa, exponent.into(), bits)
    }

    fn from_float(value: &Self, bits: u32) -> Self {
        let excess = value.mantissa.bits().saturating_sub(bits.into());
        Self::new(
            &value.mantissa >> excess,
            value.exponent + excess as i64,
            bits,
        )
    }

    fn bits(&self) -> u32 {
        self.precision
    }

    fn reciprocal(&self) -> Option<Self> {
        let shift = u64::from(self.precision) + self.mantissa.bits();
        (!self.mantissa.is_zero()).then(|| {
            let (quotient, _) = (Int::one() << shift).div_rem(&self.mantissa);
            Self::new(quotient, -self.exponent - shift as i64, self.precision)
        })
    }

    fn size(&self) -> f64 {
        self.to_f64().abs()
    }
}

impl Real for Float {
    fn to_f64(&self) -> f64 {
        self.mantissa.to_f64(self.exponent)
    }

    fn to_float(&self) -> Self {
        self.clone()
    }

    fn convert<U: Real>(&self, bits: u32) -> U {
        U::from_float(self, bits)
    }

    fn term(&self, other: &Self) -> Self {
        Self {
            mantissa: &self.mantissa * &other.mantissa,
            exponent: self.exponent + other.exponent,
            precision: self.precision.max(other.precision),
        }
    }
}

impl Scalar for f64 {
    fn from_f64(value: f64, _: u32) -> Self {
        value
    }

    fn from_float(value: &Float, _: u32) -> Self {
        value.to_f64()
    }

    fn bits(&self) -> u32 {
        Self::MANTISSA_DIGITS
    }

    fn reciprocal(&self) -> Option<Self> {
        Some(self.recip()).filter(|inverse| inverse.is_normal())
    }

    fn size(&self) -> f64 {
        self.abs()
    }
}

impl Real for f64 {
    fn to_f64(&self) -> f64 {
        *self
    }

    fn to_float(&self) -> Float {
        Float::from_f64(*self, self.bits())
    }
}

/// A complex number over any real scalar.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Complex<T> {
    pub(crate) re: T,
    pub(crate) im: T,
}

impl<T: Real> Complex<T> {
    pub(crate) fn new(re: T, im: T) -> Self {
        Self { re, im }
    }

    /// The same numbers in another precision.
    pub(crate) fn convert_all<U: Real>(numbers: &[Self], bits: u32) -> Vec<Complex<U>> {
        let convert = |it: &Self| Complex::new(it.re.convert(bits), it.im.convert(bits));
        numbers.iter().map(convert).collect()
    }

    pub(crate) fn conjugate(&self) -> Self {
        Self::new(self.re.clone(), -self.im.clone())
    }
}

impl<T: Real> Scalar for Complex<T> {
    fn from_f64(value: f64, bits: u32) -> Self {
        Self::new(T::from_f64(value, bits), T::from_f64(0.0, bits))
    }

    fn from_float(value: &Float, bits: u32) -> Self {
        Self::new(T::from_float(value, bits), T::from_f64(0.0, bits))
    }

    fn bits(&self) -> u32 {
        self.re.bits()
    }

    fn reciprocal(&self) -> Option<Self> {
        let Self { re, im } = self;
        let scale = (re.term(re) + &im.term(im)).reciprocal()?;
        Some(Self::new(re.clone() * &scale, -(im.clone() * &scale)))
    }

    fn size(&self) -> f64 {
        self.re.size() + self.im.size()
    }
}

impl<T: Real> Add<&Self> for Complex<T> {
    type Output = Self;
    fn add(self, other: &Self) -> Self {
        Self::new(self.re + &other.re, self.im + &other.im)
    }
}

impl<T: Real> Sub<&Self> for Complex<T> {
    type Output = Self;
    fn sub(self, other: &Self) -> Self {
        Self::new(self.re - &other.re, self.im - &other.im)
    }
}

impl<T: Real> Mul<&Self> for Complex<T> {
    type Output = Self;
    fn mul(self, other: &Self) -> Self {
        let re = self.re.term(&other.re) - &self.im.term(&other.im);
        Self::new(re, self.re.term(&other.im) + &self.im.term(&other.re))
    }
}

impl<T: Real> Neg for Complex<T> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.re, -self.im)
    }
}
