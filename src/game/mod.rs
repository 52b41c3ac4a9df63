//! Move sets and their notation.
