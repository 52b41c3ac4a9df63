//! Measurement against prediction, surveys, and the recomputed sources.

pub mod check;
pub mod declared;
pub mod equilibrium;
pub mod paper;
pub mod queens;
pub mod splitting;
pub mod stability;
pub mod survey;
