//! The picture of the equilibrium measure.

use std::iter::zip;

use super::{Axis, Colour, Figure, Panel, Series, Shape};
use crate::solve::equilibrium::Equilibrium;

/// The density of the equilibrium, and its distribution function beside that of Theorem 1.
pub fn equilibrium(equilibrium: &Equilibrium) -> Figure {
    let Equilibrium { game, measure, .. } = equilibrium;
    let (spacing, end) = (measure.spacing(), measure.cutoff);
    // These weights cancel the alternation of neighbouring masses.
    let smooth = |near: &[f64]| (near[0] + 2.0 * near[1] + near[2]) / (4.0 * spacing);
    let density = zip(
        measure.slopes[1..].to_vec(),
        measure.masses.windows(3).map(smooth),
    );
    let grid = zip(measure.slopes.clone(), measure.masses.clone());
    let beams = equilibrium.beams.iter().map(|it| (it.slope, it.density));

    let own = |line: Series| line.label("equilibrium");
    let theorem = |line: Series| {
        line.colour(Colour::RED)
            .dashed()
            .label("solution of Theorem 1")
    };
    let panel = |y| Panel::new(Axis::new("slope").range(0.0, end), Axis::new(y));
    let marks = beams.clone().map(|it| theorem(Series::vertical(it.0)));
    let density = panel("density").with([own(Series::new(Shape::Line, density))]);
    let staircases = [own(staircase(grid, end)), theorem(staircase(beams, end))];
    let mass = panel("mass below the slope").with(staircases);
    let figure = Figure::grid(vec![density.with(marks), mass], 1, (760.0, 260.0));
    figure.title(format!("The equilibrium of {game}"))
}

/// The distribution function of `(slope, mass)` pairs, from 0 to `end`.
fn staircase(atoms: impl Iterator<Item = (f64, f64)>, end: f64) -> Series {
    let (mut corners, mut below) = (vec![(0.0, 0.0)], 0.0);
    for (slope, mass) in atoms.filter(|&(slope, _)| slope <= end) {
        corners.extend([(slope, below), (slope, below + mass)]);
        below += mass;
    }
    corners.push((end, below));
    Series::new(Shape::Line, corners)
}
