//! Pictures, as SVG, PNG, PDF or pgfplots source.
//!
//! [`draw`] shows positions as [`Options`] say. The other functions draw one result each. All give a
//! [`Figure`], and none needs a font on the machine. `subject` finds the positions and their lines,
//! `scatter` and `board` show them, and `cloud` thins them as they pass.

#![allow(missing_docs)]

// What a picture shows.
mod board;
mod cloud;
mod equilibrium;
mod grundy;
mod options;
mod paper;
mod scatter;
mod spectrum;
mod splitting;
mod subject;
mod survey;
// How any figure is drawn.
mod figure;
#[cfg(test)]
mod tests;

pub use equilibrium::equilibrium;
use figure::{Axis, Colour, HeatMap, Panel, Series, Shape};
pub use figure::{Figure, ImageFormat};
pub use grundy::grundy;
pub use options::{Kind, Options, Size};
pub use paper::paper;
pub use subject::{Subject, draw};
pub use survey::survey;
