//! From a game to its slopes and densities.

pub mod declared;
pub mod family;
mod roots;
