//! Numbers: big integers, rationals, prime fields and balls.

mod int;
pub(crate) mod modular;
mod rational;

pub(crate) use int::Int;
pub(crate) use rational::Rational;
