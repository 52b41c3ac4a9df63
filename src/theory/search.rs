//! The search for the consistent dominant set.
//!
//! It starts from Nim and adds splitting moves one at a time. A new direction enters with a beam of
//! almost no density beside it, which solves the system for a weight equal to its present fill.
//! The weight is then lowered to the true one by continuation, and a beam that dies on the way
//! takes its direction out of the set. So Newton's method never needs a guess.
//!
//! The search is only approximate. `solve` runs it in ever higher precision until it can certify
//! the result.

use super::equations::{Fills, densities, left_sides, loads};
use super::{Direction, DominantSet};
use crate::arith::{DoubleDouble, Float, Scalar};
use crate::numeric::{Solvable, newton};
use crate::{Control, Result};

/// The first, longest and shortest continuation step, as changes in the logarithm of a weight.
const FIRST_STEP: f64 = 0.5;
const LONGEST_STEP: f64 = 1.0;
const SHORTEST_STEP: f64 = 1e-10;
/// Continuation steps allowed for one new direction.
const MAX_STEPS: usize = 2000;

/// A set with slopes that interlace it and nearly solve its system.
pub(crate) struct Approximation<T = Float> {
    pub(crate) set: DominantSet,
    pub(crate) slopes: Vec<T>,
}

impl Approximation {
    pub(crate) fn nim() -> Self {
        let (set, slopes) = (DominantSet::default(), vec![Float::from_f64(1.0, 53)]);
        Self { set, slopes }
    }

    /// Goes on with this many bits, in doubles, pairs of them or big floats, as long as that works.
    /// `all` holds the candidates.
    pub(crate) fn improve(
        &mut self,
        all: &DominantSet,
        bits: u32,
        control: &Control,
    ) -> Result<()> {
        match bits {
            53 => self.improve_in::<f64>(all, bits, control),
            104 => self.improve_in::<DoubleDouble>(all, bits, control),
            _ => self.improve_in::<Float>(all, bits, control),
        }
    }

    fn improve_in<T: Solvable>(
        &mut self,
        candidates: &DominantSet,
        bits: u32,
        control: &Control,
    ) -> Result<()> {
        let mut next = self.map(|it| T::from_float(it, bits)).followed(control);
        // The bound only guards against a cycle, which no game has shown.
        for _ in 0..4 * candidates.beams() {
            let vectors = self.set.beams() as u64 + 1;
            control.report("finding the dominant vectors", vectors, None)?;
            let Some(state) = next else { break };
            *self = state.map(T::to_float);
            next = state.split(candidates).and_then(|it| it.followed(control));
        }
        Ok(())
    }
}

impl<T: Solvable> Approximation<T> {
    fn map<U>(&self, convert: impl Fn(&T) -> U) -> Approximation<U> {
        let (set, slopes) = (self.set.clone(), self.slopes.iter().map(convert).collect());
        Approximation { set, slopes }
    }

    fn bits(&self) -> u32 {
        self.slopes[0].bits()
    }

    /// `2^(−share · bits)`.
    fn tolerance(&self, share: f64) -> f64 {
        (-share * f64::from(self.bits())).exp2()
    }

    /// Adds the shortest candidate that clearly splits, as short vectors are least likely to drop
    /// out again. `None` if there is none.
    fn split(mut self, candidates: &DominantSet) -> Option<Self> {
        let (bits, directions) = (self.bits(), self.set.slopes::<T>(self.bits()));
        let densities = densities(&directions, &self.slopes)?;
        let excess_load = |direction: &Direction| {
            let found = loads(direction, [&self.slopes, &densities], |it| {
                it.to_f64() > 0.0
            });
            let excess = |load: T| (load - &T::from_f64(1.0, bits)).to_f64();
            found.map_or(f64::INFINITY, |(_, [a, b])| excess(a).max(excess(b)))
        };
        let (direction, excess) = candidates
            .without(&self.set)
            .into_iter()
            .map(|direction| (direction, excess_load(direction)))
            .filter(|&(_, excess)| excess > self.tolerance(0.4))
            .min_by_key(|(direction, _)| direction.vector.x + direction.vector.y)?;

        let beam = self.set.beam_around(direction);
        let slope = T::from_rational(&direction.slope(), bits);
        // The new beam starts a small part of the way to the nearest direction or beam.
        let gaps = directions.iter().map(|it| (slope.clone() - it).size());
        let room = gaps.fold(slope.size(), f64::min);
        let offset = (self.slopes[beam].clone() - &slope).to_f64();
        let beside = |distance: f64| slope.clone() + &T::from_f64(distance, bits);
        let (least, old) = (room * self.tolerance(0.3), self.slopes[beam].clone());
        let distance = room.min(offset.abs()) * excess.min(1.0) / 64.0;
        let pair = match offset {
            _ if offset.abs() < least => [beside(-least), beside(least)],
            0.0.. => [beside(-distance), old],
            _ => [old, beside(distance)],
        };
        self.slopes.splice(beam..=beam, pair);
        self.set.insert(direction.clone());
        Some(self)
    }

    /// Moves the right sides from what the slopes give now to their true values.
    fn followed(mut self, control: &Control) -> Option<Self> {
        let bits = self.bits();
        let mut length = FIRST_STEP;
        for _ in 0..MAX_STEPS {
            control.check().ok()?;
            let mut fills = Fills::<T>::new(&self.set, self.slopes.len(), bits)?;
            let now = left_sides(&fills.directions, &self.slopes)?;
            let gap = |(now, scale): (&T, &T)| (now.to_f64() * scale.to_f64()).ln();
            let gaps = Vec::from_iter(now.iter().zip(&fills.scales).map(gap));
            let distance = gaps.iter().map(|gap| gap.abs()).fold(0.0, f64::max);
            length = length.min(distance);
            let left = (1.0 - length / distance).max(0.0);
            for (scale, gap) in fills.scales.iter_mut().zip(&gaps) {
                *scale = T::from_f64((gap * left).exp().reciprocal()?, bits) * scale;
            }

            let is_below = |lower: &T, upper: &T| (upper.clone() - lower).to_f64() > 0.0;
            let ordered = |slopes: &[T]| slopes[0].to_f64() > 0.0 && slopes.is_sorted_by(is_below);
            let system = |slopes: &[T]| ordered(slopes).then(|| fills.linearise(slopes))?;
            let step = newton(system, self.slopes.clone(), self.tolerance(0.55))
                .map(|slopes| (crossings(&slopes, &fills.directions), slopes))
                // Two deaths in one step are taken apart by shorter steps, if they can be.
                .filter(|(crossings, _)| crossings.len() < 2 || length < SHORTEST_STEP.sqrt());
            let Some((crossings, slopes)) = step else {
                length /= 4.0;
                if length < SHORTEST_STEP {
                    return None;
                }
                continue;
            };
            self.slopes = slopes;
            if crossings.is_empty() && left == 0.0 {
                return Some(self);
            }
            for &(beam, direction) in crossings.iter().rev() {
                self.slopes.remove(beam);
                self.set.remove(direction);
            }
            length = match crossings.len() {
                0 => (2.0 * length).min(LONGEST_STEP),
                _ => FIRST_STEP,
            };
        }
        None
    }
}

/// The beams that have passed a neighbouring direction, each with that direction.
fn crossings<T: Solvable>(slopes: &[T], directions: &[T]) -> Vec<(usize, usize)> {
    let crossing = |(index, direction): (usize, &T)| {
        let side = |beam: usize| (slopes[beam].clone() - direction).to_f64();
        (side(index) >= 0.0)
            .then_some((index, index))
            .or((side(index + 1) <= 0.0).then_some((index + 1, index)))
    };
    directions.iter().enumerate().filter_map(crossing).collect()
}
