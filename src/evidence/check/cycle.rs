//! Carter's Conjecture 4: how far the positions up to `N` are from those up to `σN`, rescaled.
//!
//! Rescaling leaves each beam's `Σy/Σx` as it is. So if the conjecture holds, these mean slopes
//! become periodic in `ln N`, and their mismatch at the right `σ` tends to zero.

use std::f64::consts::TAU;
use std::ops::Range;

use serde::Serialize;

use super::profile::{Profile, Sums};
use super::spectrum::{Peak, fundamental};

/// The first decade that is compared begins at 10 to this power. The least `σ` tried is 1/10.
const FIRST_DECADE: usize = 3;
/// A mismatch is averaged over at most this many `N`.
const SAMPLES: usize = 1024;
/// How far, relatively, the best period may be from the spectrum's.
const DRIFT: f64 = 0.1;

/// How well an oscillating game repeats.
#[derive(Clone, Debug, Serialize)]
pub struct Cycle {
    /// The scale of one swing, as the last decade shows it.
    pub sigma: f64,
    pub decades: Vec<DecadeMismatch>,
}

/// The positions up to `N` beside those up to `σN`, for `N` in `from … to − 1`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct DecadeMismatch {
    pub from: u64,
    pub to: u64,
    /// The best scale near that of one swing.
    pub sigma: f64,
    /// The RMS difference of the beams' `Σy/Σx`, weighted by density.
    pub mismatch: f64,
    /// The RMS difference of the same quantities from their means, for comparison.
    pub swing: f64,
    /// The best of all scales from 0.1 up, since a game may repeat only after several swings.
    pub best_sigma: f64,
    pub best_mismatch: f64,
}

/// For each beam its density, and its `Σy/Σx − s` up to the end of each whole bin.
struct MeanSlopes(Vec<(f64, Vec<f64>)>);

/// For beams that swing, with these `peaks` in their spectrum.
pub(super) fn measure(profile: &Profile, peaks: &[Peak]) -> Option<Cycle> {
    let (decade, slopes) = (profile.bins_a_decade, MeanSlopes::of(profile));
    let scale = |lag: f64| (-lag * profile.bin_width()).exp();
    let period = TAU / fundamental(peaks)?.frequency / profile.bin_width();
    let compare = |all: Range<usize>| {
        let bins = all.start.max(FIRST_DECADE * decade)..all.end.min(profile.bins() - 1);
        let minima = (bins.len() >= decade / 2).then(|| slopes.minima(&bins, decade))?;
        let by_mismatch = |a: &(f64, f64), b: &(f64, f64)| a.1.total_cmp(&b.1);
        let is_near = |(lag, _): &(f64, f64)| (lag / period - 1.0).abs() < DRIFT;
        let near = minima.iter().copied().filter(is_near);
        let at_period = (period, slopes.mismatch(&bins, period));
        let one = near.chain([at_period]).min_by(by_mismatch)?;
        let best = minima.into_iter().chain([one]).min_by(by_mismatch)?;
        let swing = Some(slopes.swing(&bins)).filter(|&swing| swing > 0.0)?;
        Some(DecadeMismatch {
            from: profile.columns_of(&bins).start,
            to: profile.columns_of(&all).end,
            sigma: scale(one.0),
            mismatch: one.1,
            swing,
            best_sigma: scale(best.0),
            best_mismatch: best.1,
        })
    };
    Some(Cycle {
        sigma: compare(profile.last(1, 1.0))?.sigma,
        decades: profile.decade_bins().filter_map(compare).collect(),
    })
}

impl MeanSlopes {
    fn of(profile: &Profile) -> MeanSlopes {
        let of_beam = |(density, bins): (f64, Vec<Sums>)| {
            let means = bins.iter().scan((0.0, 0.0), |(distance, x), sums| {
                (*distance, *x) = (*distance + sums.distance, *x + sums.x);
                Some(*distance / f64::max(*x, 1.0))
            });
            (density, means.collect())
        };
        MeanSlopes(profile.by_beam(0..profile.bins()).map(of_beam).collect())
    }

    /// The root of the mean over `bins`, and over the beams by density, of a difference squared.
    fn rms(&self, bins: &Range<usize>, difference: impl Fn(usize, &[f64], usize) -> f64) -> f64 {
        let samples = bins.clone().step_by(bins.len().div_ceil(SAMPLES));
        let of_beam = |(beam, (density, means)): (usize, &(f64, Vec<f64>))| {
            let square = |bin| difference(beam, means, bin).powi(2);
            density * samples.clone().map(square).sum::<f64>()
        };
        (self.0.iter().enumerate().map(of_beam).sum::<f64>() / samples.len() as f64).sqrt()
    }

    fn swing(&self, bins: &Range<usize>) -> f64 {
        let centre = |means: &[f64]| means[bins.clone()].iter().sum::<f64>() / bins.len() as f64;
        let centres: Vec<f64> = self.0.iter().map(|(_, means)| centre(means)).collect();
        self.rms(bins, |beam, means, bin| means[bin] - centres[beam])
    }

    /// Against the same `lag` bins earlier. Cubic interpolation keeps its own error negligible.
    fn mismatch(&self, bins: &Range<usize>, lag: f64) -> f64 {
        let (back, t) = (lag.ceil() as usize, lag.ceil() - lag);
        let weights = [
            -t * (t - 1.0) * (t - 2.0) / 6.0,
            (t + 1.0) * (t - 1.0) * (t - 2.0) / 2.0,
            -(t + 1.0) * t * (t - 2.0) / 2.0,
            (t + 1.0) * t * (t - 1.0) / 6.0,
        ];
        self.rms(bins, |_, means, bin| {
            let earlier = weights.iter().zip(&means[bin - back - 1..]);
            means[bin] - earlier.map(|(weight, mean)| weight * mean).sum::<f64>()
        })
    }

    /// Each lag below `end` at which the mismatch has a local minimum, with that mismatch.
    fn minima(&self, bins: &Range<usize>, end: usize) -> Vec<(f64, f64)> {
        let squares = Vec::from_iter((1..end).map(|lag| self.mismatch(bins, lag as f64).powi(2)));
        let vertex = |(lag, &[left, middle, right]): (usize, &[f64; 3])| {
            (middle < left && middle <= right).then(|| {
                let lag = lag as f64 + 0.5 * (left - right) / (left - 2.0 * middle + right);
                (lag, self.mismatch(bins, lag))
            })
        };
        let threes = (2..).zip(squares.array_windows());
        threes.filter_map(vertex).collect()
    }
}
