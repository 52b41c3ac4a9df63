//! A beam's slope and density by least squares, and how far they may be from their limits.
//!
//! The distances from a line are far from independent, so the usual standard error would be much
//! too small. The uncertainty is taken instead from how far the estimate still moved while the beam
//! grew from a quarter of its length.

use serde::Serialize;

use super::{Candidate, fraction};

/// The estimate is noted whenever a beam has grown by this factor.
const STAGE: f64 = 1.09;
const GROWTH: f64 = 4.0;
/// An estimate may happen to move less than it is off.
const SAFETY: f64 = 2.0;
/// The part of a slope that rounding may have cost.
const ROUNDING: f64 = 1e-12;

/// One line of positions, as measured.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Beam {
    /// The rise of `y` for each column.
    pub slope: f64,
    /// The positions for each column.
    pub density: f64,
    /// How far the slope may be from its limit, if the list goes on as it began.
    pub slope_uncertainty: f64,
    pub density_uncertainty: f64,
    pub positions: u64,
    /// A simple number that the slope is too near to for a coincidence. It is a conjecture.
    #[doc(hidden)]
    pub candidate: Option<Candidate>,
}

/// The running fit of `y`, and of the number of positions so far, against `x`.
#[derive(Clone, Default)]
pub(super) struct Track {
    count: f64,
    mean: (f64, f64),
    /// Sums of products of deviations from the means.
    xx: f64,
    xy: f64,
    yy: f64,
    x_rank: f64,
    pub(super) last_column: f64,
    /// The slope, the density and the count at each stage.
    stages: Vec<[f64; 3]>,
    next_stage: f64,
}

impl Track {
    /// Takes in the next position by increasing `x`, with Welford's update, which does not cancel.
    #[inline]
    pub(super) fn add(&mut self, (x, y): (f64, f64)) {
        let (dx, dy) = (x - self.mean.0, y - self.mean.1);
        self.x_rank += dx * self.count / 2.0;
        self.count += 1.0;
        let share = self.count.recip();
        self.mean = (self.mean.0 + dx * share, self.mean.1 + dy * share);
        self.xx += dx * (x - self.mean.0);
        self.xy += dx * (y - self.mean.1);
        self.yy += dy * (y - self.mean.1);
        self.last_column = x;
        if self.count >= self.next_stage {
            self.stages.push([self.slope(), self.density(), self.count]);
            self.next_stage = STAGE * self.count;
        }
    }

    pub(super) fn slope(&self) -> f64 {
        self.per_column(self.xy)
    }

    pub(super) fn density(&self) -> f64 {
        self.per_column(self.x_rank)
    }

    /// The rise of the quantity that has these `products` with `x`.
    fn per_column(&self, products: f64) -> f64 {
        match self.xx > 0.0 {
            true => products / self.xx,
            false => 0.0,
        }
    }

    /// The mean square distance from the fitted line.
    fn scatter(&self) -> f64 {
        (self.yy - self.slope() * self.xy).max(0.0) / self.count
    }

    /// The RMS distance from the line through the origin, as a part of the mean height.
    pub(super) fn relative_width(&self) -> f64 {
        let offset = self.mean.1 - self.slope() * self.mean.0;
        (self.scatter() + offset * offset).sqrt() / self.mean.1
    }

    /// How far the slope (0) or the density (1) was from its last value.
    fn movement(&self, which: usize) -> f64 {
        let last = [self.slope(), self.density()][which];
        let is_recent = |stage: &&[f64; 3]| GROWTH * STAGE * stage[2] >= self.count;
        let recent = self.stages.iter().filter(is_recent);
        recent.fold(0.0, |most, stage| most.max((stage[which] - last).abs()))
    }

    /// Whether the slope of `higher` is truly higher, its `y/x` being `apart` from this one's.
    pub(super) fn diverges_from(&self, higher: &Track, apart: f64) -> bool {
        let unsettled = SAFETY * (self.movement(0) + higher.movement(0));
        self.xx.min(higher.xx) > 0.0 && higher.slope() - self.slope() > (apart / 2.0).max(unsettled)
    }

    /// For a distance from the line that grows like `x^exponent`.
    pub(super) fn beam(&self, exponent: f64) -> Beam {
        // An error that falls like x^(exponent − 1) has this many times its last movement to go.
        let ahead = 1.0 / (GROWTH.powf(1.0 - exponent.clamp(0.0, 0.9)) - 1.0);
        let unsettled = |which| SAFETY * ahead.max(1.0) * self.movement(which);
        let slope = self.slope();
        let error = unsettled(0) + ROUNDING * slope;
        // Whole numbers over n columns cannot tell p/q from the slopes within 1/(mn) of it, if the
        // positions lie on m parallel lines. Those are 1/q apart, and at most q of them count.
        let one_in_n = (self.count / (12.0 * self.xx)).sqrt();
        let simplest = (slope > error).then(|| fraction::simplest(slope - error, slope + error));
        let q = simplest.map_or(1.0, |it| it.x as f64);
        let resolution = one_in_n / q.min(1.0 + q * (12.0 * self.scatter()).sqrt());
        Beam {
            slope,
            density: self.density(),
            slope_uncertainty: error + resolution,
            density_uncertainty: unsettled(1) + one_in_n,
            positions: self.count as u64,
            // A bounded distance leaves a third of the movement to go. That holds too seldom for
            // an uncertainty, but where it fails a candidate is only missed.
            candidate: Candidate::find(slope, ahead.min(1.0) * error + resolution, resolution),
        }
    }
}
