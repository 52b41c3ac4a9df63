//! A move, or the direction of a ray.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

/// The move that takes `x` stones from the first pile and `y` from the second.
///
/// It prints as `(1,2)` and is `[1,2]` in JSON. `Ord` is lexicographic; see
/// [`cmp_slope`](Vector::cmp_slope) for the order of directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i64; 2]", into = "[i64; 2]")]
pub struct Vector {
    /// Stones taken from the first pile.
    pub x: i64,
    /// Stones taken from the second pile; negative if stones are added.
    pub y: i64,
}

impl Vector {
    /// `(1,0)`, the move along a row.
    pub const ROW: Vector = Vector::new(1, 0);
    /// `(0,1)`, the move along a column.
    pub const COLUMN: Vector = Vector::new(0, 1);
    /// `(1,1)`, the move that makes Nim into Wythoff Nim.
    pub const DIAGONAL: Vector = Vector::new(1, 1);

    /// The vector `(x,y)`.
    pub const fn new(x: i64, y: i64) -> Vector {
        Vector { x, y }
    }

    /// The same move with the piles swapped.
    #[must_use]
    pub const fn mirror(self) -> Vector {
        Vector::new(self.y, self.x)
    }

    /// Compares the slopes `y/x` of two moves (so `x ≥ 0`) exactly. `(0,1)` comes last.
    pub fn cmp_slope(self, other: Vector) -> Ordering {
        let cross = |a: Vector, b: Vector| i128::from(a.y) * i128::from(b.x);
        cross(self, other).cmp(&cross(other, self))
    }

    /// The slope `y/x`, rounded; infinite for `(0,1)`.
    pub fn slope(self) -> f64 {
        self.y as f64 / self.x as f64
    }

    /// Whether it rises in both piles, but not along the diagonal.
    pub fn is_oblique(self) -> bool {
        self.x > 0 && self.y > 0 && self.x != self.y
    }

    /// Whether this is `n · ray` for a whole `n ≥ 1`.
    pub fn is_multiple_of(self, ray: Vector) -> bool {
        let (part, unit) = if ray.x != 0 {
            (self.x, ray.x)
        } else {
            (self.y, ray.y)
        };
        part.checked_div(unit).is_some_and(|n| {
            n >= 1 && ray.x.checked_mul(n) == Some(self.x) && ray.y.checked_mul(n) == Some(self.y)
        })
    }
}

impl fmt::Display for Vector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("({},{})", self.x, self.y))
    }
}

impl From<[i64; 2]> for Vector {
    fn from([x, y]: [i64; 2]) -> Vector {
        Vector::new(x, y)
    }
}

impl From<Vector> for [i64; 2] {
    fn from(vector: Vector) -> [i64; 2] {
        [vector.x, vector.y]
    }
}
