//! Splitting vectors.
