//! The share of each ray's lines that hold a P-position.
//!
//! The ray `(p,q)` has one line for each unit of the level `p·y − q·x`, and no line holds two
//! P-positions. So counting the positions within a range of levels counts the taken lines.

use serde::Serialize;

use super::Prediction;
use crate::game::{MoveKind, Vector};

/// The levels counted are this part of those that the slowest beam should have passed, so that
/// they are settled even if that beam strays.
const SETTLED: f64 = 0.5;
/// Fewer lines than this give no measurement.
const MIN_LINES: f64 = 20.0;
/// Loads closer than this count as equal.
const ROUNDING: f64 = 1e-6;

/// How full the lines of one ray are, on the side of it where they should be fuller.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct MoveFill {
    pub vector: Vector,
    pub dominant: bool,
    /// The share that the prediction implies. Above 1 the ray splits the predicted beams.
    pub load: f64,
    /// The share measured, unless the run settles too few lines.
    pub fill: Option<f64>,
}

impl MoveFill {
    /// Whether the load is above 1 by more than rounding, so that the prediction cannot hold.
    pub fn splits(&self) -> bool {
        !self.dominant && self.load > 1.0 + ROUNDING
    }
}

/// Counts on one side of a ray, where `level = by.0 · x + by.1 · y` is positive.
pub(super) struct LineCounter {
    predicted: MoveFill,
    by: (f64, f64),
    /// How many lines are counted, and the level of the last.
    lines: f64,
    last_level: f64,
    taken: u64,
}

impl LineCounter {
    /// For the fuller side of a move, if it has lines.
    pub(super) fn new(kind: MoveKind, prediction: &Prediction, columns: u64) -> Option<Self> {
        // The thickness is the number of levels that one position takes.
        let (vector, thickness) = match kind {
            MoveKind::Ray(ray) => (ray, 1.0),
            MoveKind::Band(k) => (Vector::DIAGONAL, 1.0 + k as f64),
            MoveKind::Single(_) | MoveKind::Cone { .. } => return None,
        };
        let [below, above] = [-1.0, 1.0].map(|sign| {
            let by = (-sign * vector.y as f64, sign * vector.x as f64);
            // A beam passes `speed` levels in a column.
            let (mut load, mut slowest) = (0.0, f64::NAN);
            for (slope, density) in &prediction.beams {
                if let speed @ 0.0.. = by.0 + by.1 * slope {
                    (load, slowest) = (load + thickness * density / speed, slowest.min(speed));
                }
            }
            (by, load, slowest)
        });
        // The sides of a dominant ray tie, and rounding must not choose between them.
        let is_below = below.1 > above.1 + ROUNDING;
        let (by, load, slowest) = if is_below { below } else { above };
        let lines = (SETTLED * slowest.max(0.0) * columns as f64 / thickness).floor();
        Some(Self {
            predicted: MoveFill {
                vector,
                dominant: prediction.dominant.contains(&vector),
                load,
                fill: None,
            },
            by,
            lines,
            last_level: lines * thickness,
            taken: 0,
        })
    }

    pub(super) fn add(&mut self, points: &[(f64, f64)]) {
        let counts = |&(x, y): &(f64, f64)| {
            let level = self.by.0 * x + self.by.1 * y;
            u64::from((level > 0.0) & (level <= self.last_level))
        };
        self.taken += points.iter().map(counts).fold(0, u64::wrapping_add);
    }

    pub(super) fn fill(&self) -> MoveFill {
        MoveFill {
            fill: (self.lines >= MIN_LINES).then(|| self.taken as f64 / self.lines),
            ..self.predicted
        }
    }
}
