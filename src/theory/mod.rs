//! Theorem 1 and what follows from it.

pub mod equilibrium;
pub mod splitting;
pub mod stability;
