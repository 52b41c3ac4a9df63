//! Numbers: exact ones ([`Int`], [`Rational`], the prime fields of [`modular`]), enclosures
//! ([`Ball`]), and floating point at several precisions behind one trait, [`Scalar`].

mod ball;
mod decimal;
mod double_double;
mod float;
mod int;
pub(crate) mod modular;
mod rational;
pub(crate) mod residues;
mod scalar;

pub(crate) use ball::Ball;
pub(crate) use decimal::bits_for_digits;
pub(crate) use double_double::DoubleDouble;
pub(crate) use float::Float;
pub(crate) use int::Int;
pub(crate) use rational::Rational;
pub(crate) use scalar::{Complex, Real, Scalar};

/// `base^exponent` by repeated squaring, in any ring.
pub(crate) fn power<T>(one: T, base: &T, exponent: u64, mul: impl Fn(&T, &T) -> T) -> T {
    let mut power = one;
    for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
        power = mul(&power, &power);
        if exponent >> bit & 1 == 1 {
            power = mul(&power, base);
        }
    }
    power
}
