//! Grundy values and outcomes.
