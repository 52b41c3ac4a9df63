//! Gröbner bases.
