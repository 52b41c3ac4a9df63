//! Linear stability of a solution: a heuristic for whether the P-positions approach its lines.
//!
//! Let the `t`-th point of beam `i` be displaced by `(a_i, b_i)·t^λ`. The beams on one side of a
//! dominant vector `(c,d)` fill its lines exactly once, beam `i` taking the share `p_i`. To first
//! order that goes on holding if `Σ p_i^(1+λ) · (c·b_i − d·a_i) = 0`. The *modes* are the `λ` for
//! which these equations have a nonzero solution.
//!
//! They are the zeros of the determinant in `characteristic`. `supremum` finds how far to the right
//! they reach at any frequency, with the help of `relations`, and that exponent decides the
//! [`Forecast`]. `search` lists those of a window, which `zeros` finds.

mod characteristic;
mod relations;
mod search;
mod supremum;
#[cfg(test)]
mod tests;
mod zeros;

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

pub use search::Region;
pub(crate) use search::least_seconds;

/// Exponents in this range have been seen in games of both kinds.
pub(crate) const MARGINAL: (f64, f64) = (0.95, 1.15);

/// A way in which the beams can depart from their lines: by `x^re · cos(im · ln x + phase)`.
///
/// Both parts are rounded to six decimals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mode {
    /// The growth exponent.
    pub re: f64,
    /// The frequency in `ln x`. It is not negative: a mode stands for its conjugate too.
    pub im: f64,
}

impl Mode {
    /// Whether the departure outgrows `x`.
    pub fn is_unstable(self) -> bool {
        self.re > 1.0
    }

    /// The scale `exp(−2π/im)` under which the oscillation repeats, if the mode oscillates.
    /// Twelve decimals keep a platform's last bits out of it.
    pub fn quasiperiod(self) -> Option<f64> {
        (self.im > 0.0).then(|| ((-TAU / self.im).exp() * 1e12).round() / 1e12)
    }
}

/// What the modes predict. The thresholds are empirical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Behaviour {
    /// The exponent is below 0.95: the P-positions approach the lines.
    Converges,
    /// The exponent is from 0.95 to 1.15, too near 1 to tell.
    Marginal,
    /// The exponent is above 1.15: the P-positions swing about the lines for ever.
    Oscillates,
    /// Only a range of exponents is known, and not all of it is above 1.15.
    Undecided,
}

/// What the modes of all frequencies predict. None of it is proved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    /// The prediction.
    pub verdict: Behaviour,
    /// The supremum `α` of the real parts of all modes, to three decimals: the distance from the
    /// lines is predicted to grow like `x^α`. `None` for a single beam, which has no modes, and if
    /// only a range is known.
    pub exponent: Option<f64>,
    /// Whether `α` is only the best of a numerical search, which could fall short.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exponent_by_search: bool,
    /// The least and the most that `α` can be, if finding it would cost too much.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exponent_range: Option<[f64; 2]>,
    /// The quasiperiod of the lowest unstable mode, if that was found.
    pub quasiperiod: Option<f64>,
    /// If there are unstable modes, but none in the default window: a frequency that they all
    /// exceed. A sieve may never show them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unstable_only_above: Option<u64>,
    /// The highest frequency up to which the modes were listed.
    pub window: u64,
}

impl Forecast {
    /// What the verdict and the exponent alone do not say, as a clause.
    pub(crate) fn caveat(&self) -> Option<String> {
        let range = self.exponent_range.map(|[least, most]| {
            format!("the exponent is only known to be from {least:.3} to {most:.3}")
        });
        let fast = self.unstable_only_above.map(|frequency| {
            format!("the unstable modes are all at high frequency, above {frequency}, and a sieve may never show them")
        });
        let by_search = "the exponent is the best of a numerical search, and could be too low";
        let by_search = self.exponent_by_search.then(|| by_search.to_owned());
        itertools::chain!(by_search, range, fast).reduce(|first, next| first + "; " + &next)
    }

    /// What follows from the least and the most that the exponent can be.
    fn of_exponent(limits: Option<[f64; 2]>, window: u64) -> Self {
        // Adding zero turns −0 into 0.
        let decimals = |value: f64, round: fn(f64) -> f64| round(value * 1e3) / 1e3 + 0.0;
        let range = limits.filter(|[least, most]| most - least > supremum::TOLERANCE);
        let exponent_range = range.map(|[a, b]| [decimals(a, f64::floor), decimals(b, f64::ceil)]);
        let narrow = limits.filter(|_| range.is_none());
        let exponent = narrow.map(|[_, most]| decimals(most, f64::round));
        let verdict = match (exponent, exponent_range) {
            (Some(least), _) | (_, Some([least, _])) if least > MARGINAL.1 => Behaviour::Oscillates,
            (_, Some(_)) => Behaviour::Undecided,
            (Some(exponent), _) if exponent >= MARGINAL.0 => Behaviour::Marginal,
            _ => Behaviour::Converges,
        };
        Self {
            verdict,
            exponent,
            exponent_by_search: false,
            exponent_range,
            quasiperiod: None,
            unstable_only_above: None,
            window,
        }
    }
}

/// The forecast for a solution, and its modes in a [`Region`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stability {
    /// What the modes predict, those outside the region too.
    #[serde(flatten)]
    pub forecast: Forecast,
    /// The unstable mode of least frequency, near which an unstable game tends to settle. It is
    /// sought beyond the window too.
    pub lowest_unstable: Option<Mode>,
    /// Whether the window is narrower than the default, so that the list may lack the leading modes.
    pub narrow: bool,
    /// The real part to the right of which all modes are listed.
    pub bound: f64,
    /// Whether only symmetric displacements were admitted, as they are in a symmetric game.
    pub symmetric: bool,
    /// The modes by decreasing real part, then by frequency.
    pub modes: Vec<Mode>,
}
