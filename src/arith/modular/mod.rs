//! Arithmetic modulo word-size primes.
//!
//! [`PrimeField`] does scalar arithmetic. [`FloatField`] and [`Transform`] do the same on long
//! vectors and polynomials, in vector registers.

mod field;
mod float;
mod lanes;
mod primes;
// GMP has fast products of its own.
#[cfg(any(test, not(feature = "gmp")))]
mod product;
mod transform;

pub(crate) use field::PrimeField;
pub(crate) use float::FloatField;
pub(crate) use lanes::kernels_are_fused;
pub(crate) use primes::{is_prime, primes_below, primes_with_roots_of_unity};
#[cfg(any(test, not(feature = "gmp")))]
pub(crate) use product::multiply_limbs;
pub(crate) use transform::{Spectrum, Transform};

#[cfg(test)]
mod tests;
