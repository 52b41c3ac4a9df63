//! The kinds of move that a game is made of.

use super::Vector;

/// One part of a game's moves, from [`Game::moves`](super::Game::moves).
///
/// Whatever treats the kinds differently matches on this without a catch-all arm, so that the
/// compiler lists what a new kind needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// Every positive multiple of the vector.
    Ray(Vector),
    /// The vector alone.
    Single(Vector),
    /// Any `a` and `b` stones with `|a − b| ≤ k`, for a `k ≥ 1`. It includes the ray `(1,1)`.
    Band(u64),
    /// Fraenkel's moves: `k` and `l` stones with `0 < k ≤ l < s·k + t`, from either pile each. They
    /// include the ray `(1,1)`. Here `t ≥ 1`, and `s ≥ 2`, since with `s = 1` the moves are a band.
    Cone { s: u64, t: u64 },
}

impl MoveKind {
    /// Whether taking `step.x` and `step.y` stones is one of these moves.
    pub fn allows(self, step: Vector) -> bool {
        match self {
            MoveKind::Ray(ray) => step.is_multiple_of(ray),
            MoveKind::Single(single) => step == single,
            MoveKind::Band(k) => {
                step.x.min(step.y) >= 0 && step.x.max(step.y) > 0 && step.x.abs_diff(step.y) <= k
            }
            MoveKind::Cone { s, t } => {
                let (less, more) = (step.x.min(step.y), step.x.max(step.y));
                less > 0 && i128::from(more) < i128::from(s) * i128::from(less) + i128::from(t)
            }
        }
    }

    /// The largest number in the description of these moves.
    pub(crate) fn size(self) -> u64 {
        match self {
            MoveKind::Ray(step) | MoveKind::Single(step) => {
                step.x.unsigned_abs().max(step.y.unsigned_abs())
            }
            MoveKind::Band(k) => k,
            MoveKind::Cone { s, t } => s.max(t),
        }
    }
}
