//! Numbers: big integers, rationals, prime fields and balls.

mod ball;
mod decimal;
mod int;
pub(crate) mod modular;
mod rational;

pub(crate) use ball::Ball;
pub(crate) use decimal::bits_for_digits;
pub(crate) use int::Int;
pub(crate) use rational::Rational;
