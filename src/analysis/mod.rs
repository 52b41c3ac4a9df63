//! Measurement against prediction, surveys, and the recomputed sources.

pub mod check;
pub mod declared;
pub mod paper;
pub mod queens;
pub mod survey;
