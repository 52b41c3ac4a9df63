//! The lines that positions are compared with, in floating point.

use crate::game::Vector;
use crate::solve::{Beam, Solution};

/// Beams between dominant directions, each with a slope and a density.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prediction {
    /// From `(1,0)` to `(0,1)`, by increasing slope.
    pub(crate) dominant: Vec<Vector>,
    /// The `(slope, density)` between each two of them.
    pub(crate) beams: Vec<(f64, f64)>,
    /// Between each two beams, the slope at which they part.
    pub(crate) borders: Vec<f64>,
}

impl Prediction {
    pub(crate) fn new(dominant: Vec<Vector>, beams: Vec<(f64, f64)>) -> Prediction {
        let inner = dominant.iter().take(beams.len()).skip(1);
        Prediction {
            borders: inner.map(|vector| vector.slope()).collect(),
            dominant,
            beams,
        }
    }

    /// The beam in whose sector a position lies.
    #[inline]
    pub(crate) fn beam_of(&self, x: f64, y: f64) -> usize {
        self.borders.iter().filter(|&slope| y > slope * x).count()
    }
}

impl From<&Solution> for Prediction {
    fn from(solution: &Solution) -> Prediction {
        let floats = |beam: &Beam| (beam.slope.to_f64(), beam.density.to_f64());
        let beams = solution.beams().iter().map(floats);
        Prediction::new(solution.dominant(), beams.collect())
    }
}
