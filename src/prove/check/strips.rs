//! Which games the strip theorem takes, and its bounds. `docs/theory/strips.md` has the argument.
//!
//! The tests are those of `lean/Slopes/Strips/Criterion.lean`, under the same names. Each is about
//! the upper strip, and is made again with the piles swapped. A move `(p,q)` has Δ = q − φp and
//! Δ′ = φq − p.

use num_rational::BigRational;

use super::machine::further_rays;
use super::surd::Surd;
use crate::game::{Convention, Game, MoveKind, Vector};

/// The largest budget that is tried. With it, no product below comes near 2^127.
const MAX_BUDGET: i64 = 100_000;

/// `[a, b]` stands for a + bφ.
type Golden = [i64; 2];

/// Why Wythoff Nim with a game's further moves stays in two strips around its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strips {
    /// The further moves can excuse at most `budget` cells of a line, with those that the rules
    /// keep from being P-positions, of which a line has at most `barred`.
    Light { barred: i64, budget: i64 },
    /// At most one further move acts on each strip.
    Lone,
    /// The further rays are this one or its mirror image, with q ≥ 2p + 8 and q ≥ 11.
    ShortPair(Vector),
}

impl Strips {
    /// The test with the narrowest strips that the game passes.
    pub fn of(game: &Game) -> Option<Self> {
        let barred = match (game.convention(), game.ending().is_empty()) {
            (Convention::Normal, true) => 0,
            (Convention::Value(value), true) => value as i64,
            (Convention::Misere, _) => game.ending().reach() as i64 + 1,
            (Convention::Normal | Convention::Value(_) | Convention::Blocking(_), _) => {
                return None;
            }
        };
        let is_covered = |kind| match kind {
            MoveKind::Ray(_) | MoveKind::Single(_) => true,
            MoveKind::Band(_) | MoveKind::Cone { .. } => false,
        };
        let is_diagonal = |kind| kind == MoveKind::Ray(Vector::DIAGONAL);
        if !game.moves().all(is_covered) || !game.moves().any(is_diagonal) {
            return None;
        }
        let sides = [|step| step, Vector::mirror].map(|turn| Side {
            rays: further_rays(game).map(turn).collect(),
            singles: game.singles().iter().copied().map(turn).collect(),
        });
        let need = |s| sides[0].load(s).max(sides[1].load(s)) + barred + barred.min(1);
        if barred == 0 && need(0) > 0 {
            let lone = sides.iter().all(Side::is_lone).then_some(Self::Lone);
            if let Some(narrow) = lone.or_else(|| sides[0].short_pair().map(Self::ShortPair)) {
                return Some(narrow);
            }
        }
        // The load grows with the budget, so this passes over no budget that would do.
        let mut budget = 0;
        while budget <= MAX_BUDGET {
            match need(budget) {
                more if more > budget => budget = more,
                _ => return Some(Self::Light { barred, budget }),
            }
        }
        None
    }

    /// Each beam's slope and density, and the theorem's bounds on its offsets.
    pub fn beams(self) -> [(Surd, Surd, [Surd; 2]); 2] {
        // How far y − φx can be below 0 and above it, in the upper strip.
        let [depth, height]: [Golden; 2] = match self {
            Self::Light { budget: s, .. } => [[(11 * s - 1).max(0), 2 * s], [4 * s - 1, s + 1]],
            Self::Lone | Self::ShortPair(_) => [[11, -3], [-6, 6]],
        };
        let half = |whole: i64| BigRational::new(whole.into(), 2.into());
        let surd = |[a, b]: Golden| Surd::new(half(2 * a + b), half(b), 5);
        let beam = |slope, density, [a, b]: Golden, above| {
            (surd(slope), surd(density), [[-a, -b], above].map(surd))
        };
        // In the lower strip, y − x/φ = −(x − φy)/φ.
        let over_phi = |[a, b]: Golden| [b - a, a];
        let lower = beam([-1, 1], [2, -1], over_phi(height), over_phi(depth));
        [lower, beam([0, 1], [-1, 1], depth, height)]
    }
}

/// The further moves, as they are or with the piles swapped.
struct Side {
    rays: Vec<Vector>,
    singles: Vec<Vector>,
}

impl Side {
    /// The most cells of one line that the moves can excuse, if that is at most `s`.
    fn load(&self, s: i64) -> i64 {
        let [w0, w1] = [(15 * s - 1).max(0) - 1, 3 * s + 1];
        let ray = |&Vector { x: p, y: q }: &Vector| {
            let stay = quot([w0, w1], [q, -p], s);
            match nonneg([-q, p]) {
                true => stay,
                false => stay + quot([2 * w0, 2 * w1], [p, -q], s) + 1,
            }
        };
        let reach = |step: &Vector| i64::from(nonneg([w0 + step.y, w1 - step.x]));
        self.rays
            .iter()
            .map(ray)
            .chain(self.singles.iter().map(reach))
            .sum()
    }

    /// At most one move has Δ > −10, and if it is a ray then Δ ≥ 10 and Δ′ ≥ 18.
    fn is_lone(&self) -> bool {
        let acts = |step: &&Vector| !nonneg([-step.y - 10, step.x]);
        let is_far = |ray: &Vector| nonneg([ray.y - 10, -ray.x]) && nonneg([-ray.x - 18, ray.y]);
        self.rays.iter().chain(&self.singles).filter(acts).count() <= 1
            && self.rays.iter().filter(acts).all(is_far)
    }

    fn short_pair(&self) -> Option<Vector> {
        let pair = self.rays.first().map(|&ray| ray.min(ray.mirror()))?;
        let is_all = self
            .rays
            .iter()
            .all(|&ray| ray == pair || ray == pair.mirror());
        let is_steep = pair.x > 0 && pair.y >= 2 * pair.x + 8 && pair.y >= 11;
        (is_all && is_steep && self.singles.is_empty()).then_some(pair)
    }
}

/// Whether a + bφ ≥ 0. If the signs of a and b differ, that of the norm decides.
fn nonneg(number: Golden) -> bool {
    let [a, b] = number.map(i128::from);
    let norm = a * a + a * b - b * b;
    (a >= 0 && b >= 0) || (a < 0 && b > 0 && norm < 0) || (a > 0 && b < 0 && norm > 0)
}

/// ⌊w/|d|⌋, or some number above `s` if that is.
fn quot([w0, w1]: Golden, [d0, d1]: Golden, s: i64) -> i64 {
    let within = |k: &i64| [-k, *k].iter().all(|k| nonneg([w0 + k * d0, w1 + k * d1]));
    let bisect = |base, bit: u32| Some(base + (1 << bit)).filter(within).unwrap_or(base);
    (0..=(s + 1).ilog2()).rev().fold(0, bisect)
}
