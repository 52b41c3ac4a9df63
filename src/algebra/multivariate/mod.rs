//! Polynomials in several variables.
