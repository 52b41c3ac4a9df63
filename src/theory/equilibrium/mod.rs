//! Theorem 4's measure: the valid distribution of slopes that no other beats at dice.
//!
//! Two players each choose a valid measure and draw a slope from it, and the lower slope wins.
//! [`solve::equilibrium`](crate::solve::equilibrium) finds the equilibrium for a game.

mod interior;
mod program;

use itertools::{Itertools, chain};
use nalgebra::DMatrix;
use serde::Serialize;

use super::DominantSet;
use crate::game::Vector;
use crate::{Control, Error, Result};
use program::Polytope;

/// The most points of a grid.
const MAX_POINTS: u64 = 100_000;
/// The most points times constraints, which bounds the memory.
const MAX_ENTRIES: u64 = 20_000_000;
/// A slope that loads a move more heavily could carry next to no mass, and is given none.
const MAX_LOAD: f64 = 1e6;
/// A mass below this share of the mean mass is a trace of the interior-point method.
const NEGLIGIBLE: f64 = 1e-8;
/// No measure is returned whose certificate is worse.
const TOLERANCE: f64 = 1e-7;

/// A probability measure on a grid of slopes, found in floating point, with its certificate.
#[derive(Clone, Debug, Serialize)]
pub struct Measure {
    /// The largest slope allowed.
    pub cutoff: f64,
    /// The advantage of the best valid reply on the grid. At an equilibrium it is 0.
    pub best_reply_advantage: f64,
    /// The intervals that carry the mass, by increasing slope.
    pub support: Vec<Piece>,
    /// How full the measure makes the lines of each move. It is valid because none exceeds 1.
    pub loads: Vec<Load>,
    /// The grid: the midpoints of equal cells between 0 and the cut-off.
    pub slopes: Vec<f64>,
    /// The mass at each slope. Only sums of neighbours converge as the grid is refined: the masses
    /// themselves alternate between high and low.
    pub masses: Vec<f64>,
}

/// An interval of the support, from one slope of the grid to another.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Piece {
    pub from: f64,
    pub to: f64,
    pub mass: f64,
}

/// The shares of a move's lines that the slopes below its direction fill, and those above it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Load {
    pub vector: Vector,
    pub below: f64,
    pub above: f64,
}

impl Measure {
    /// The equilibrium among the measures that overfill neither the rows nor any of `moves`.
    pub(crate) fn equilibrium(
        moves: &DominantSet,
        points: u64,
        cutoff: f64,
        control: &Control,
    ) -> Result<Self> {
        let slopes = grid(points, cutoff, 2 * moves.directions().len() as u64 + 1)?;
        let (polytope, usable) = polytope(moves, &slopes);
        if usable.is_empty() || !polytope.is_inhabited(control)? {
            return Err(Error::input(format!(
                "no measure on {points} slopes up to {cutoff} is valid; raise the cut-off or the \
                 number of points"
            )));
        }

        let trace = NEGLIGIBLE / points as f64;
        let found = interior::equilibrium(&polytope, control)?.into_iter();
        let found = found.map(|mass| if mass < trace { 0.0 } else { mass });
        let found = interior::normalised(&found.collect_vec());

        let best_reply_advantage = polytope.best_reply(&found, control)?;
        let filled = polytope.loads(&found);
        if !(best_reply_advantage < TOLERANCE && filled.iter().all(|&it| it < 1.0 + TOLERANCE)) {
            return Err(Error::limit(
                "the linear program lost too much to rounding on this grid; try fewer points",
            ));
        }

        let mut masses = vec![0.0; slopes.len()];
        for (&point, mass) in usable.iter().zip(found) {
            masses[point] = mass;
        }
        // No slope lies below the rows.
        let sides = chain!([&0.0], &filled).tuples().zip(moves.vectors());
        let load = |((&below, &above), vector)| Load {
            vector,
            below,
            above,
        };
        Ok(Self {
            cutoff,
            best_reply_advantage,
            support: support(&slopes, &masses),
            loads: sides.map(load).collect(),
            slopes,
            masses,
        })
    }

    /// The distance between neighbouring slopes.
    pub fn spacing(&self) -> f64 {
        self.cutoff / self.slopes.len() as f64
    }

    /// The chance of drawing a lower slope than `slope`, less that of drawing a higher one.
    pub(crate) fn advantage_over(&self, slope: f64) -> f64 {
        let score = |(&own, &mass): (&f64, &f64)| f64::from(slope.total_cmp(&own) as i8) * mass;
        self.slopes.iter().zip(&self.masses).map(score).sum()
    }
}

fn grid(points: u64, cutoff: f64, constraints: u64) -> Result<Vec<f64>> {
    if points < 2 {
        return Err(Error::input("a grid needs at least 2 points"));
    }
    if !(cutoff.is_finite() && cutoff > 1.0) {
        return Err(Error::input(
            "the cut-off must be a number above 1: lower slopes alone would overfill the rows",
        ));
    }
    let most = MAX_POINTS.min(MAX_ENTRIES / constraints);
    if points > most {
        return Err(Error::limit(format!(
            "{points} points are more than the limit of {most} for this game"
        )));
    }
    let midpoint = |cell| (cell as f64 + 0.5) * (cutoff / points as f64);
    Ok((0..points).map(midpoint).collect())
}

/// The constraints (rows first, then below and above each move) on the slopes that can carry
/// mass, and the indices of those slopes.
fn polytope(moves: &DominantSet, slopes: &[f64]) -> (Polytope, Vec<usize>) {
    // Each side of a move as its direction and its weight, negative below.
    let mut sides = vec![(0.0, 1.0)];
    for direction in moves.directions() {
        let (slope, weight) = (direction.slope().to_f64(), direction.weight.to_f64());
        sides.extend([(slope, -weight), (slope, weight)]);
    }
    let load = |&(direction, weight): &(f64, f64), point: usize| {
        (1.0 / (weight * (slopes[point] - direction))).max(0.0)
    };
    let is_usable = |&point: &usize| sides.iter().all(|side| load(side, point) <= MAX_LOAD);
    let usable = (0..slopes.len()).filter(is_usable).collect_vec();
    let entry = |row, column: usize| sides.get(row).map_or(-1.0, |it| load(it, usable[column]));
    let rows = DMatrix::from_fn(sides.len() + 1, usable.len(), entry);
    (Polytope(rows), usable)
}

/// One empty point does not part two pieces, since the masses alternate.
fn support(slopes: &[f64], masses: &[f64]) -> Vec<Piece> {
    let loaded = masses.iter().positions(|&mass| mass > 0.0).collect_vec();
    let piece = |run: &[usize]| Piece {
        from: slopes[run[0]],
        to: slopes[run[run.len() - 1]],
        mass: run.iter().map(|&point| masses[point]).sum(),
    };
    loaded.chunk_by(|a, b| b - a <= 2).map(piece).collect()
}
