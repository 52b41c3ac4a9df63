//! The search for all simple roots of a family's target instance.
//!
//! No round can tell that it has found them all: the caller tests that, and asks for another round.
//! Later rounds add loops, take new ways to the target, and retry lost paths in higher precision.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::family::Path;
use super::monodromy::Monodromy;
use super::track::track;
use super::{Family, Root};
use crate::arith::{Complex, DoubleDouble, Float, Real};
use crate::{Control, Result};

/// Loops are added until one brings less than this share of new roots, which the conjugates of the
/// others are then likely to supply.
const SETTLED: f64 = 0.02;
/// So few roots may be one small orbit of the loops so far, and more loops cost nothing.
const FEW_ROOTS: usize = 50;
/// How far a path to the target strays; enough to be generic.
const BULGE: f64 = 1.0;

/// The answer does not depend on the seed; a fixed one makes the running time repeatable.
const SEED: u64 = 0x51_0935;

/// What a path costs in pairs of doubles, and for each bit of a big float, against one in doubles.
const DOUBLE_DOUBLE_COST: f64 = 12.0;
const FLOAT_COST_PER_BIT: f64 = 3.0;

pub(crate) struct RootSearch<F> {
    family: F,
    rng: fastrand::Rng,
    generic: Monodromy,
    /// How many roots a generic instance is thought to have. The first round takes this and stops
    /// there; the later ones search on.
    expected: Option<usize>,
    round: u32,
    /// The present path to the target, and for each generic root whether it has arrived by it.
    path: Path,
    arrived: Vec<bool>,
    pub(crate) roots: Vec<Root>,
    /// The work that is still allowed, in paths tracked in doubles. It is charged before it is done.
    budget: f64,
}

impl<F: Family> RootSearch<F> {
    pub(crate) fn new(family: F, expected: usize, budget: f64) -> Self {
        let mut rng = fastrand::Rng::with_seed(SEED);
        Self {
            generic: Monodromy::new(&family, &mut rng),
            family,
            rng,
            expected: Some(expected),
            round: 0,
            path: Path::default(),
            arrived: Vec::new(),
            roots: Vec::new(),
            budget,
        }
    }

    /// Whether some work was left undone for lack of budget.
    pub(crate) fn is_spent(&self) -> bool {
        self.budget < 0.0
    }

    /// Charges for work, and tells whether it may be done.
    fn affords(&mut self, work: f64) -> bool {
        self.budget -= work;
        !self.is_spent()
    }

    /// Looks for more roots.
    pub(crate) fn next_round(&mut self, control: &Control) -> Result<()> {
        let enough = self.expected.take().unwrap_or(usize::MAX);
        let mut quiet_loops = 0;
        while let before = self.generic.roots().len()
            && before < enough
            && quiet_loops < if before < FEW_ROOTS { 6 } else { 1 }
        {
            let (family, rng) = (&self.family, &mut self.rng);
            let tracked = self.generic.extend(family, rng, enough, control)?;
            if !self.affords(tracked as f64) {
                return Ok(());
            }
            let settled = (self.generic.roots().len() - before) as f64 <= SETTLED * before as f64;
            quiet_loops = if settled { quiet_loops + 1 } else { 0 };
        }
        // A jump between roots repeats on the same path, so every second round takes a new one.
        if self.round.is_multiple_of(2) {
            let target = self.family.target(f64::MANTISSA_DIGITS);
            self.path = Path::new(self.generic.parameters(), &target, BULGE, &mut self.rng);
            self.arrived.clear();
        }
        self.arrived.resize(self.generic.roots().len(), false);
        self.descend::<f64, DoubleDouble>(53, 104, control)?;
        if self.round >= 1 {
            self.descend::<DoubleDouble, Float>(104, 320, control)?;
        }
        if self.round >= 3 && !self.round.is_multiple_of(2) {
            self.descend::<Float, Float>(64 * self.round, 160 * self.round, control)?;
        }
        self.round += 1;
        Ok(())
    }

    /// Tracks the generic roots that have not arrived in `T`, and polishes the ends in `U`.
    fn descend<T: Real, U: Real>(
        &mut self,
        tracking_bits: u32,
        polishing_bits: u32,
        control: &Control,
    ) -> Result<()> {
        let waiting = Vec::from_iter((0..self.arrived.len()).filter(|&index| !self.arrived[index]));
        let cost = match tracking_bits {
            ..=53 => 2.0,
            54..=104 => DOUBLE_DOUBLE_COST,
            bits => FLOAT_COST_PER_BIT * f64::from(bits),
        };
        if !self.affords(cost * waiting.len() as f64) {
            return Ok(());
        }
        let (family, path, starts) = (&self.family, &self.path, self.generic.roots());
        let end = family.target::<T>(tracking_bits);
        let fine_end = family.target::<U>(polishing_bits);
        let follow = |&index: &usize| {
            let start = Complex::convert_all(&starts[index], tracking_bits);
            let point = track(|time| family.instance(path.parameters(&end, time)), start)?;
            let point = Complex::convert_all(&point, polishing_bits);
            Root::polished(&family.instance(fine_end.clone())?, point)
        };
        let ends = with_progress(waiting.par_iter(), "tracking the roots", control, follow)?;
        for (index, root) in waiting.into_iter().zip(ends) {
            self.arrived[index] = root.is_some();
            let new = root.filter(|root| !self.roots.iter().any(|known| known.is_same_as(root)));
            self.roots.extend(new);
        }
        Ok(())
    }

    /// Sharpens every root to `bits` bits, and forgets one that turns out to be singular. The
    /// charge includes multiplying the roots out at that precision.
    pub(crate) fn sharpen(&mut self, bits: u32, control: &Control) -> Result<()> {
        if !self.affords(self.roots.len() as f64 * (f64::from(bits) / 700.0).powf(1.6)) {
            return Ok(());
        }
        let target = self.family.target(2 * bits);
        let sharpen = |root: &mut Root| root.sharpen(&self.family, &target, bits).is_some();
        let roots = self.roots.par_iter_mut();
        let mut kept = with_progress(roots, "sharpening the roots", control, sharpen)?.into_iter();
        self.roots.retain(|_| kept.next() == Some(true));
        Ok(())
    }
}

fn with_progress<I: IndexedParallelIterator, R: Send>(
    items: I,
    stage: &str,
    control: &Control,
    work: impl Fn(I::Item) -> R + Send + Sync,
) -> Result<Vec<R>> {
    let (done, total) = (AtomicU64::new(0), items.len() as u64);
    let reported = |item| {
        control.report(stage, done.fetch_add(1, Ordering::Relaxed), Some(total))?;
        Ok(work(item))
    };
    // A few paths cost far more than the others, so each must be free to go to any thread.
    items.with_max_len(1).map(reported).collect()
}
