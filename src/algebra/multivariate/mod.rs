//! Polynomials in several variables: arithmetic, monomial orders, and systems as text.
//!
//! `parser` reads an expression, `fraction` multiplies it out over one denominator, and `reader`
//! makes a [`System`] of a file of them, which `export` writes for other programs.

mod export;
mod fraction;
mod order;
mod parser;
mod polynomial;
mod reader;
mod system;
#[cfg(test)]
mod tests;

pub use export::Dialect;
pub(crate) use fraction::{constant_value, fraction};
pub use order::Order;
pub(crate) use parser::{leading_name, parse_expression};
pub(crate) use polynomial::{Exponents, Polynomial, Term};
pub use system::System;

/// The largest total degree of a polynomial, as written or on the way to a Gröbner basis.
pub const MAX_DEGREE: u32 = 30_000;

/// Every prime characteristic is below this, so that a sum of two products fits a word.
pub const CHARACTERISTIC_BOUND: u32 = 1 << 31;
