//! Theorem 1 read backwards: from beams to dominant directions.
//!
//! The beams on the two sides of a dominant direction of slope z fill its lines alike, so z is a
//! zero of Σ δ/(s − z). That sum rises from −∞ to +∞ between each two slopes, so it has exactly one
//! zero there. The weight of the direction is the part of the sum on either side.

use itertools::chain;
use serde::Serialize;

use super::{Beam, fraction};
use crate::game::Vector;
use crate::positions::PositionList;

/// A direction whose lines the beams fill evenly.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Direction {
    /// Its slope `z`; infinite for `(0,1)`, which is `null` in JSON.
    pub slope: f64,
    /// What the beams' uncertainties make of it.
    pub slope_uncertainty: f64,
    /// The direction in lowest terms, if the slope is near a small fraction.
    pub vector: Option<Vector>,
    /// `Σ δ/|s − z|` over the beams on one side, which is `c` if each line along `(c,d)` holds one
    /// position; for `(0,1)` it is `Σ δ`.
    pub weight: f64,
    /// What the beams' uncertainties make of it.
    pub weight_uncertainty: f64,
}

/// The slope and the density of each beam.
type Lines = [[f64; 2]];

/// The beams, with their mirror images if the list keeps to one side of the diagonal and the two
/// sides together would fill the columns. The literature lists symmetric games that way.
pub(super) fn completed(beams: &[Beam], list: &PositionList) -> Vec<Beam> {
    let mirror = |beam: &Beam| Beam {
        slope: 1.0 / beam.slope,
        density: beam.density / beam.slope,
        slope_uncertainty: beam.slope_uncertainty / beam.slope.powi(2),
        density_uncertainty: (beam.density_uncertainty
            + beam.density * beam.slope_uncertainty / beam.slope)
            / beam.slope,
        ..beam.clone()
    };
    let mut whole = Vec::from_iter(beams.iter().cloned().chain(beams.iter().map(mirror)));
    whole.sort_by(|a, b| a.slope.total_cmp(&b.slope));
    let is_one_sided = list.iter().all(|(x, y)| y >= x) || list.iter().all(|(x, y)| y <= x);
    let is_off_diagonal = |beam: &Beam| (beam.slope - 1.0).abs() > beam.slope_uncertainty;
    let (columns, uncertainty) = propagate(&whole, &total_density);
    let is_half = is_one_sided && (columns - 1.0).abs() <= uncertainty;
    match is_half && beams.iter().all(is_off_diagonal) {
        true => whole,
        false => beams.to_vec(),
    }
}

/// One more direction than there are beams.
pub(super) fn infer(beams: &[Beam]) -> Vec<Direction> {
    let direction = |(slope, slope_uncertainty), vector, (weight, weight_uncertainty)| Direction {
        slope,
        slope_uncertainty,
        vector,
        weight,
        weight_uncertainty,
    };
    let inner = (1..beams.len()).map(|upper| {
        let slope = propagate(beams, &|lines| zero(lines, upper));
        let weight = propagate(beams, &|lines| pull(&lines[upper..], zero(lines, upper)));
        direction(slope, fraction::recognise(slope.0, slope.1), weight)
    });
    let rows = propagate(beams, &|lines| pull(lines, 0.0));
    let row = direction((0.0, 0.0), Some(Vector::ROW), rows);
    let columns = propagate(beams, &total_density);
    let column = direction((f64::INFINITY, 0.0), Some(Vector::COLUMN), columns);
    chain!([row], inner, [column]).collect()
}

fn total_density(lines: &Lines) -> f64 {
    lines.iter().map(|[_, density]| density).sum()
}

fn pull(lines: &Lines, z: f64) -> f64 {
    lines.iter().map(|[s, density]| density / (s - z)).sum()
}

/// The zero just below the beam `upper`, by bisection.
fn zero(lines: &Lines, upper: usize) -> f64 {
    let (mut low, mut high) = (lines[upper - 1][0], lines[upper][0]);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        match pull(lines, middle) < 0.0 {
            true => low = middle,
            false => high = middle,
        }
    }
    low.midpoint(high)
}

/// A quantity, and its uncertainty to first order if all errors pull the same way.
fn propagate(beams: &[Beam], quantity: &dyn Fn(&Lines) -> f64) -> (f64, f64) {
    let lines = Vec::from_iter(beams.iter().map(|beam| [beam.slope, beam.density]));
    let errors = |beam: &Beam| [beam.slope_uncertainty, beam.density_uncertainty];
    let (value, mut uncertainty) = (quantity(&lines), 0.0);
    for (index, error) in beams.iter().flat_map(errors).enumerate() {
        let mut moved = lines.clone();
        moved.as_flattened_mut()[index] += error;
        uncertainty += (quantity(&moved) - value).abs();
    }
    (value, uncertainty)
}
