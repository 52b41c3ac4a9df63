//! Compares positions on any board with predicted beams, by giving each to the beam that is nearest in
//! direction. A `Ray` here is such a beam as a half-line, not a move.

use serde::Serialize;

use super::check::{BeamCheck, Verdict};
use crate::positions::Source;
use crate::sieve::Board;
use crate::solve::system_file::{HalfPlane, Ray};
use crate::{Error, Game, Result};

/// A shorter run gets no verdict.
const MIN_PIECES: u64 = 1000;
/// The most by which a run that agrees may miss: in the angle of a ray, in a density, and in the
/// pieces' angular distance from their rays.
const TOLERANCE: f64 = 0.01;

/// How well pieces follow the rays of the solution that fits them best.
#[derive(Clone, Debug, Serialize)]
pub struct NearestBeamFit {
    /// The conclusion, which is never [`Verdict::Oscillates`].
    pub verdict: Verdict,
    /// The game whose pieces were placed; `None` for a list.
    pub game: Option<Game>,
    /// Where they were placed; `None` for a list.
    pub board: Option<Board>,
    pub pieces: u64,
    /// The index of that solution.
    pub solution: usize,
    /// The pieces' RMS distance from their rays, as a share of their RMS distance from the origin.
    pub spread: f64,
    /// The beams in the order of the file. A density counts pieces for each unit of |x|.
    pub beams: Vec<BeamCheck>,
}

impl NearestBeamFit {
    /// For the rays of each of one or more `solutions`.
    pub(crate) fn measure(source: Source, solutions: &[Vec<Ray<f64>>]) -> Result<Self> {
        if solutions[0].is_empty() {
            return Err(Error::input(
                "the system file does not say which of its values are slopes; list its `beams` under [check]",
            ));
        }
        let leaves_quadrant = |ray: &Ray<f64>| ray.side == HalfPlane::Left || ray.slope < 0.0;
        if source.rules().is_none() && solutions.iter().flatten().any(leaves_quadrant) {
            return Err(Error::input(
                "these beams leave the quadrant, and a list holds no negative coordinates",
            ));
        }
        let tallies = |rays: &Vec<_>| rays.iter().map(Tally::new).collect();
        let mut solutions: Vec<Vec<Tally>> = solutions.iter().map(tallies).collect();
        source.for_each_batch(|batch| {
            for tallies in &mut solutions {
                for &point in batch {
                    let rays = tallies.iter_mut();
                    let nearest = rays.max_by(|a, b| a.along(point).total_cmp(&b.along(point)));
                    nearest.expect("there is a ray").add(point);
                }
            }
        })?;
        let (game, board) = source.rules().unzip();
        let fit = |(solution, tallies): (usize, Vec<Tally>)| {
            let distance: f64 = tallies.iter().map(|it| it.squared_distance).sum();
            let radius: f64 = tallies.iter().map(|it| it.squared_radius).sum();
            Self {
                verdict: Verdict::Inconclusive,
                game: game.cloned(),
                board,
                pieces: tallies.iter().map(|tally| tally.count).sum(),
                solution,
                spread: (distance / radius.max(1.0)).sqrt(),
                beams: tallies.iter().map(Tally::beam).collect(),
            }
        };
        let fits = solutions.into_iter().enumerate().map(fit);
        let best = fits.min_by(|a, b| a.miss().total_cmp(&b.miss()));
        let best = best.expect("there is a solution");
        let verdict = match best.miss() < TOLERANCE {
            _ if best.pieces < MIN_PIECES => Verdict::Inconclusive,
            true => Verdict::Agrees,
            false => Verdict::Disagrees,
        };
        Ok(Self { verdict, ..best })
    }

    fn miss(&self) -> f64 {
        let of_beam = |&BeamCheck { slope, density, .. }: &BeamCheck| {
            let turn = slope.measured.map(|it| it.atan() - slope.predicted.atan());
            let excess = density.difference().unwrap_or(density.predicted);
            excess.abs().max(turn.map_or(0.0, f64::abs))
        };
        self.beams.iter().map(of_beam).fold(self.spread, f64::max)
    }
}

/// Sums over the pieces nearest to one ray.
#[derive(Default)]
struct Tally {
    /// Its slope and its density.
    line: (f64, f64),
    /// The ray's unit vector.
    heading: (f64, f64),
    count: u64,
    sum: (f64, f64),
    squared_distance: f64,
    squared_radius: f64,
}

impl Tally {
    fn new(ray: &Ray<f64>) -> Self {
        let x = ray.side.sign() / ray.slope.hypot(1.0);
        Self {
            line: (ray.slope, ray.density),
            heading: (x, x * ray.slope),
            ..Self::default()
        }
    }

    fn along(&self, (x, y): (f64, f64)) -> f64 {
        x * self.heading.0 + y * self.heading.1
    }

    fn add(&mut self, (x, y): (f64, f64)) {
        let across = x * self.heading.1 - y * self.heading.0;
        let behind = self.along((x, y)).min(0.0);
        self.count += 1;
        self.sum = (self.sum.0 + x, self.sum.1 + y);
        self.squared_distance += across * across + behind * behind;
        self.squared_radius += x * x + y * y;
    }

    /// n pieces spread evenly with density δ have Σ|x| = n²/2δ.
    fn beam(&self) -> BeamCheck {
        let ((x, y), count) = (self.sum, self.count as f64);
        let measured = [y / x, count * count / (2.0 * x.abs())].map(|it| (x != 0.0).then_some(it));
        BeamCheck::new(self.line, measured, self.count)
    }
}
