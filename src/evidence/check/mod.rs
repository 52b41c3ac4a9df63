//! The measurements of positions against predicted lines, and the verdict on them.
//!
//! The positions pass by once. `profile` sums their distances from the lines in bins of `ln x`, and
//! `fill` counts the lines of each ray that they take. From the bins `spectrum` finds the frequencies
//! at which the beams swing, and `cycle` how well the swings repeat. `verdict` draws the conclusion.

mod cycle;
mod fill;
mod prediction;
mod profile;
mod spectrum;
#[cfg(test)]
mod tests;
mod verdict;

use serde::Serialize;

use crate::game::Game;
use crate::positions::Source;
use crate::sieve::Sieve;
use crate::{Control, Error, Result};
use fill::LineCounter;
pub use prediction::Prediction;
use profile::Profile;
pub use verdict::Verdict;
pub(crate) use verdict::{Finding, MIN_COLUMNS, rule_size};
#[doc(hidden)]
pub use {
    cycle::{Cycle, DecadeMismatch},
    fill::MoveFill,
    profile::Decade,
    spectrum::{Amplitude, Peak, Tone},
};

/// Positions that stay closer than this to fitted lines are on them.
const ROUNDING_DISTANCE: f64 = 1e-2;

/// What the P-positions of a run say about a [`Prediction`].
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The conclusion.
    pub verdict: Verdict,
    /// The number of columns sieved.
    pub columns: u64,
    /// The `α` for which the RMS distance from the lines grows like `x^α` over the last two
    /// decades. `None` if the run is too short or the distance is zero.
    pub exponent: Option<f64>,
    /// The `σ < 1` for which the picture repeats when scaled by `σ`, if the game oscillates
    /// with one leading frequency.
    pub quasiperiod: Option<f64>,
    /// The ground for the verdict, as a clause.
    pub reason: String,
    /// The beams, by increasing slope.
    pub beams: Vec<BeamCheck>,
    /// The distance from the lines in each decade of columns.
    pub decades: Vec<Decade>,
    /// How full the lines of each ray are.
    pub moves: Vec<MoveFill>,
    /// The strongest frequencies in `ln x` of the distance from the lines, strongest first.
    pub peaks: Vec<Peak>,
    /// How far that spectrum goes; `None` if the run is too short for one.
    pub highest_frequency: Option<f64>,
    /// The frequencies that were asked for.
    pub tones: Vec<Tone>,
    /// How well the positions repeat, if they oscillate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycle: Option<Cycle>,
    /// The same as `exponent`, over the last decade alone.
    #[serde(skip)]
    latest_exponent: Option<f64>,
    #[serde(skip)]
    profile: Profile,
}

/// One beam: the P-positions between two neighbouring dominant directions.
#[derive(Clone, Copy, Debug, Serialize)]
#[doc(hidden)]
pub struct BeamCheck {
    /// The measured slope is `Σy / Σx` over the beam.
    pub slope: Comparison,
    /// The measured density is the beam's share of the columns.
    pub density: Comparison,
    pub positions: u64,
    /// The least `y − s·x` of those positions. `None` if there are none, and on other boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least: Option<Extreme>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub greatest: Option<Extreme>,
}

/// A signed distance `y − s·x` from a beam's line. In double precision its error is about
/// `3·10⁻¹⁶·y`.
#[derive(Clone, Copy, Debug, Serialize)]
#[doc(hidden)]
pub struct Extreme {
    pub distance: f64,
    /// The first column that reaches it.
    pub column: u64,
}

/// A quantity as predicted and as measured.
#[derive(Clone, Copy, Debug, Serialize)]
#[doc(hidden)]
pub struct Comparison {
    pub predicted: f64,
    pub measured: Option<f64>,
}

impl BeamCheck {
    /// `predicted` and `measured` are each a slope and a density.
    pub(super) fn new(predicted: (f64, f64), measured: [Option<f64>; 2], positions: u64) -> Self {
        let compare = |predicted, measured| Comparison {
            predicted,
            measured,
        };
        Self {
            slope: compare(predicted.0, measured[0]),
            density: compare(predicted.1, measured[1]),
            positions,
            least: None,
            greatest: None,
        }
    }
}

impl Comparison {
    /// The measurement less the prediction.
    pub fn difference(&self) -> Option<f64> {
        self.measured.map(|measured| measured - self.predicted)
    }

    fn is_within(&self, tolerance: f64) -> bool {
        self.difference().is_none_or(|miss| miss.abs() <= tolerance)
    }
}

/// Sieves `columns` columns of `game` and compares them with `prediction`.
///
/// # Errors
/// If the prediction has no beams, memory cannot hold the run, or `control` stops it.
pub fn check(
    game: &Game,
    prediction: &Prediction,
    columns: u64,
    control: &Control,
) -> Result<Check> {
    Check::measure(Source::sieve(game, columns, control), game, prediction, &[])
}

/// The time that [`check`] takes, from the cost model of [`Sieve::estimated_seconds`].
pub(crate) fn estimated_seconds(game: &Game, columns: u64) -> f64 {
    let measuring = 4.0 + 1.5 * game.rays().len() as f64;
    Sieve::estimated_seconds(game, columns) + measuring * columns as f64 * 1e-9
}

impl Check {
    /// Holds a source against the lines that are predicted for `game`, and follows each of
    /// `frequencies` in `ln x`.
    pub(crate) fn measure(
        source: Source,
        game: &Game,
        prediction: &Prediction,
        frequencies: &[f64],
    ) -> Result<Check> {
        if prediction.beams.is_empty() {
            return Err(Error::input("the prediction has no beams"));
        }
        let mut profile = Profile::new(prediction, source.extent, frequencies);
        for &frequency in frequencies {
            profile.admit_frequency(frequency)?;
        }
        // A list need not be the game's, so the moves are not counted there.
        let moves = game.moves().filter(|_| source.rules().is_some());
        let counter = |kind| LineCounter::new(kind, prediction, source.extent);
        let mut counters: Vec<LineCounter> = moves.filter_map(counter).collect();
        source.for_each_batch(|points| {
            profile.add(points);
            counters.iter_mut().for_each(|it| it.add(points));
        })?;
        let mut check = Check::of_profile(profile);
        check.moves = counters.iter().map(LineCounter::fill).collect();
        let tone = |&frequency| spectrum::tone(&check.profile, frequency);
        check.tones = frequencies.iter().map(tone).collect();
        check.conclude(check.judge_predicted(game));
        let leading = spectrum::fundamental(&check.peaks).filter(|peak| {
            check.verdict == Verdict::Oscillates && peak.share >= verdict::MIN_SHARE_IN_FUNDAMENTAL
        });
        check.quasiperiod = leading.map(Peak::quasiperiod);
        Ok(check)
    }

    /// Holds the members of a source, which span so many `columns`, against `lines` that were fitted
    /// to them.
    pub(crate) fn of_fit(
        source: Source,
        columns: u64,
        lines: &Prediction,
        is_member: impl Fn(&(f64, f64)) -> bool,
    ) -> Result<Check> {
        let mut profile = Profile::new(lines, columns, &[]);
        source.for_each_batch(|points| {
            profile.add(&Vec::from_iter(points.iter().copied().filter(&is_member)));
        })?;
        let mut check = Check::of_profile(profile);
        // On exact lines, what grows is only the rounding error of the fitted slopes.
        if check
            .decades
            .iter()
            .rev()
            .take(2)
            .all(|it| it.max < ROUNDING_DISTANCE)
        {
            (check.exponent, check.latest_exponent) = (Some(0.0), Some(0.0));
        }
        check.exponent = check.exponent.or(check.latest_exponent);
        check.conclude(check.judge_fitted());
        Ok(check)
    }

    /// A verdict that has no measurements to show.
    pub(crate) fn bare(finding: Finding, columns: u64) -> Check {
        let mut check = Check::default();
        (check.verdict, check.reason, check.columns) = (finding.0, finding.1.into(), columns);
        check
    }

    fn conclude(&mut self, (verdict, reason): Finding) {
        (self.verdict, self.reason) = (verdict, reason.into());
        if verdict == Verdict::Oscillates {
            self.cycle = cycle::measure(&self.profile, &self.peaks);
        }
    }

    /// The measurements, as yet without a verdict.
    fn of_profile(profile: Profile) -> Check {
        let exponent = profile.growth_exponent(2);
        let power = spectrum::power(&profile, exponent);
        Check {
            columns: profile.columns_of(&(0..profile.bins())).end,
            exponent,
            latest_exponent: profile.growth_exponent(1),
            beams: profile.beams(),
            decades: profile.decades(),
            peaks: spectrum::peaks(&power),
            highest_frequency: power.last().map(|_| spectrum::highest(&profile)),
            profile,
            ..Check::default()
        }
    }

    pub(crate) fn prediction(&self) -> &Prediction {
        &self.profile.prediction
    }

    /// The spectrum in `ln x` of the distance from the lines, as `(frequency, power)` pairs at
    /// even steps. The powers sum to 1. It is empty if the run is too short.
    #[cfg(feature = "plot")]
    pub(crate) fn spectrum(&self) -> Vec<(f64, f64)> {
        spectrum::power(&self.profile, self.exponent)
    }
}

/// The slope of the least-squares line through at least two points.
fn fitted_slope(points: &[(f64, f64)]) -> Option<f64> {
    let mean_x = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let spread: f64 = points.iter().map(|(x, _)| (x - mean_x).powi(2)).sum();
    let slope = points.iter().map(|(x, y)| (x - mean_x) * y).sum::<f64>() / spread;
    slope.is_finite().then_some(slope)
}
