//! Frequencies in `ln x` of the beams' distances from their lines.

use std::f64::consts::TAU;
use std::ops::Range;

use num_complex::Complex64;
use rustfft::algorithm::Radix4;
use rustfft::{Fft, FftDirection};
use serde::Serialize;

use super::fitted_slope;
use super::profile::{MIN_FREQUENCY, Profile, Sums, expected_frequencies};

/// The spectrum is taken over at most this many decades, and from this column at the earliest.
const DECADES: usize = 3;
const FIRST_COLUMN: f64 = 1000.0;
/// Zero padding, so that each peak is drawn by several points.
const OVERSAMPLING: usize = 4;
const MAX_PEAKS: usize = 5;
/// A peak with less of the power is not listed.
const MIN_SHARE: f64 = 0.03;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Peak {
    /// The `ω` of an oscillation like `cos(ω ln x)`.
    pub frequency: f64,
    /// The peak's share of the power.
    pub share: f64,
}

impl Peak {
    /// The scale `exp(−2π/ω)` under which this oscillation repeats.
    pub fn quasiperiod(self) -> f64 {
        (-TAU / self.frequency).exp()
    }
}

/// The strength of one chosen frequency as `x` grows.
#[derive(Clone, Debug, Serialize)]
pub struct Tone {
    /// The `ω` of an oscillation like `cos(ω ln x)`.
    pub frequency: f64,
    /// The `α` for which the oscillation of `y − s·x` grows like `x^α`, over the last three
    /// decades. Above 1 the oscillation of `y/x` grows.
    pub exponent: Option<f64>,
    /// The amplitude in each decade that is long enough to show it.
    pub decades: Vec<Amplitude>,
}

/// The amplitude of an oscillation over the columns `from … to − 1`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Amplitude {
    pub from: u64,
    pub to: u64,
    /// The amplitude in `y/x`: the root mean square over the beams, weighted by density.
    pub amplitude: f64,
}

/// One beam's `y/x − s` by bin, with growth like `x^(exponent − 1)` and the mean taken out, under
/// a Hann window whose weights sum to 1.
fn signal(bins: &[Sums], bin_width: f64, exponent: f64) -> Vec<f64> {
    let length = bins.len() as f64;
    let sample = |(index, sums): (usize, &Sums)| {
        let position = index as f64 + 0.5;
        let growth = ((exponent - 1.0) * (position - length) * bin_width).exp();
        let weight = 1.0 - (TAU * position / length).cos();
        match sums.x > 0.0 {
            true => (weight, sums.distance / sums.x / growth),
            false => (0.0, 0.0),
        }
    };
    let samples: Vec<(f64, f64)> = bins.iter().enumerate().map(sample).collect();
    let weights = f64::MIN_POSITIVE + samples.iter().map(|it| it.0).sum::<f64>();
    let mean = samples.iter().map(|it| it.0 * it.1).sum::<f64>() / weights;
    let windowed = |(weight, value): (f64, f64)| weight * (value - mean) / weights;
    samples.into_iter().map(windowed).collect()
}

/// The frequency at which the spectrum ends.
pub(super) fn highest(profile: &Profile) -> f64 {
    expected_frequencies(&profile.prediction).min(profile.resolution())
}

/// The spectrum as `(frequency, power)` pairs, for a distance that grows with this `exponent`.
pub(super) fn power(profile: &Profile, exponent: Option<f64>) -> Vec<(f64, f64)> {
    let bins = profile.last(DECADES, FIRST_COLUMN);
    let Some(exponent) = exponent.filter(|_| bins.len() >= profile.bins_a_decade / 2) else {
        return Vec::new();
    };
    let size = (OVERSAMPLING * bins.len()).next_power_of_two();
    let step = TAU / (size as f64 * profile.bin_width());
    let fourier = Radix4::new(size, FftDirection::Forward);

    let mut power = vec![0.0; (highest(profile) / step) as usize];
    for (density, sums) in profile.by_beam(bins) {
        let signal = signal(&sums, profile.bin_width(), exponent);
        let mut values: Vec<Complex64> = signal.into_iter().map(Complex64::from).collect();
        values.resize(size, Complex64::ZERO);
        fourier.process(&mut values);
        for (power, value) in power.iter_mut().zip(values) {
            *power += density * value.norm_sqr();
        }
    }
    let total: f64 = power.iter().sum();
    let share = |(k, power): (usize, f64)| (total > 0.0).then(|| (k as f64 * step, power / total));
    power.into_iter().enumerate().filter_map(share).collect()
}

/// A peak owns the power between the minima on its two sides.
pub(super) fn peaks(spectrum: &[(f64, f64)]) -> Vec<Peak> {
    let mut peaks = Vec::new();
    for (index, &three) in spectrum.array_windows().enumerate() {
        let [(_, left), (frequency, top), (next, right)] = three;
        if top > left && top >= right && frequency >= MIN_FREQUENCY {
            let power = |k: usize| spectrum[k].1;
            let below = (0..=index).rev().take_while(|&k| power(k) < power(k + 1));
            let above = (index + 2..spectrum.len()).take_while(|&k| power(k) < power(k - 1));
            let share = top + below.chain(above).map(power).sum::<f64>();
            // The vertex of the parabola through the three points.
            let shift = 0.5 * (left - right) / (left - 2.0 * top + right);
            let frequency = frequency + shift * (next - frequency);
            peaks.extend((share >= MIN_SHARE).then_some(Peak { frequency, share }));
        }
    }
    peaks.sort_by(|a, b| b.share.total_cmp(&a.share));
    peaks.truncate(MAX_PEAKS);
    peaks
}

/// The lowest of the strong peaks: an overtone may be stronger than it.
pub(super) fn fundamental(peaks: &[Peak]) -> Option<Peak> {
    let least = peaks.first()?.share / 3.0;
    let strong = peaks.iter().copied().filter(|peak| peak.share >= least);
    strong.min_by(|a, b| a.frequency.total_cmp(&b.frequency))
}

/// The amplitude by decade at one frequency.
pub(super) fn tone(profile: &Profile, frequency: f64) -> Tone {
    let turn = frequency * profile.bin_width();
    // Averaging over a bin damps an oscillation by this factor.
    let damping = (turn / 2.0).sin() / (turn / 2.0);
    let of_beam = |(density, sums): (f64, Vec<Sums>)| {
        let samples = signal(&sums, profile.bin_width(), 1.0);
        let turned = |(k, value): (usize, &f64)| value * Complex64::cis(turn * k as f64);
        let sum: Complex64 = samples.iter().enumerate().map(turned).sum();
        density * sum.norm_sqr()
    };
    let measure = |bins: Range<usize>| {
        let columns = profile.columns_of(&bins);
        Amplitude {
            from: columns.start,
            to: columns.end,
            amplitude: 2.0 * profile.by_beam(bins).map(of_beam).sum::<f64>().sqrt() / damping,
        }
    };
    // A decade must hold two periods, each of a dozen columns.
    let telling = |bins: &Range<usize>| {
        profile.columns_of(bins).start as f64 >= FIRST_COLUMN.max(2.0 * frequency)
            && bins.len() as f64 * turn >= 2.0 * TAU
    };
    let decades: Vec<Amplitude> = profile.decade_bins().filter(telling).map(measure).collect();
    let point = |it: &Amplitude| {
        (
            (it.from as f64 * it.to as f64).ln() / 2.0,
            it.amplitude.ln(),
        )
    };
    let points = Vec::from_iter(decades.iter().rev().take(DECADES).map(point));
    Tone {
        frequency,
        exponent: fitted_slope(&points).map(|slope| 1.0 + slope),
        decades,
    }
}
