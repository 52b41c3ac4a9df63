//! Which part of the plane is searched for modes, in what pieces and at what cost.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use num_complex::Complex64;
use rayon::prelude::*;

use super::characteristic::{self, Characteristic};
use super::{Forecast, MARGINAL, Mode, Stability, supremum, zeros};
use crate::theory::{Certified, DominantSet};
use crate::{Control, Error, Result};

/// The widest window that can be asked for: the default one of a vector `(10^6, q)`.
const MAX_WINDOW: u64 = 25_000_000;
/// The lowest bound on the real part that can be asked for.
const MIN_BOUND: f64 = -3.0;
/// The most modes that a region may hold.
const MAX_MODES: u64 = 4_000_000;

/// The default window is the larger of these: a constant, and a multiple of the vectors' size.
const LEAST_WINDOW: u64 = 150;
const WINDOW_PER_STONE: u64 = 25;
/// The lowest unstable mode is sought up to this many times the default window.
const REACH: u64 = 10;
/// The default bound is the first of these that has [`ENOUGH_MODES`] to its right. The first one
/// is for windows wider than [`WIDE_WINDOW`] only, whose stable modes are too many to be of use.
const BOUNDS: [f64; 4] = [0.9, -0.5, BESIDE_TRIVIAL_ROOT, -1.25];
const ENOUGH_MODES: usize = 8;
const WIDE_WINDOW: u64 = 1000;
/// `λ = −1` is always a root, often a multiple one, and no mode. So left of this real part the
/// search stays [`OFF_AXIS`] above the real axis; right of it, it starts as far below.
const BESIDE_TRIVIAL_ROOT: f64 = -0.9;
const OFF_AXIS: f64 = 0.1;
/// The height of the pieces that threads take. It is no round number, so that no mode is likely
/// to lie on a seam.
const PIECE_HEIGHT: f64 = 47.316_209;
/// Modes are rounded to a multiple of the reciprocal of this, well above their error.
const RESOLUTION: f64 = 1e6;

/// The part of the plane in which all modes are listed: `Re λ > bound` and `|Im λ| ≤ window`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    /// From 1 to `MAX_WINDOW`. By default it is `max(150, 25m)`, where `m` is the largest `min(c,d)`
    /// of a dominant vector, since the lowest unstable frequency is near `5m`; or less, if that would
    /// take too long.
    pub window: Option<u64>,
    /// From `MIN_BOUND` to below the least marginal exponent. By default it is one of `BOUNDS`.
    pub bound: Option<f64>,
}

impl Region {
    /// Refuses what no game could be searched in.
    pub(crate) fn validate(&self) -> Result<()> {
        let (top, _) = MARGINAL;
        match (self.window, self.bound) {
            (Some(0), _) => Err(Error::input("the window must be at least 1")),
            (Some(window), _) if window > MAX_WINDOW => Err(Error::limit(format!(
                "the window {window} is above the limit of {MAX_WINDOW}"
            ))),
            // A higher bound would hide modes that are unstable, or nearly so.
            (_, Some(bound)) if !(MIN_BOUND..top).contains(&bound) => Err(Error::input(format!(
                "the bound must be at least {MIN_BOUND} and below {top}, and {bound} is not"
            ))),
            _ => Ok(()),
        }
    }

    /// The forecast for one or two beams, which does not depend on their slopes.
    pub(crate) fn forecast_of_few_beams(&self, set: &DominantSet) -> Option<Forecast> {
        let window = self.window.unwrap_or_else(|| default_window(set));
        let limits = (set.beams() == 2).then_some([-1.0; 2]);
        (set.beams() <= 2).then(|| Forecast::of_exponent(limits, window))
    }

    /// Finds the exponent of a solution and lists its modes, with only symmetric displacements if
    /// `symmetric`. Modes that were not asked for by a window may take `seconds` by the cost model.
    pub(crate) fn search(
        &self,
        solution: &Certified,
        symmetric: bool,
        seconds: f64,
        control: &Control,
    ) -> Result<Stability> {
        self.validate()?;
        let usual = default_window(&solution.set);
        let affordable = affordable_window(&solution.set, symmetric, seconds);
        // A large part of the usual window would cost much, and still miss what it is for.
        let (unasked, reach) = match usual <= affordable {
            true => (usual, affordable.min(REACH * usual)),
            false => (LEAST_WINDOW.min(affordable / REACH), 0),
        };
        let window = self.window.unwrap_or(unasked);
        let (source, [least, most]) = Source::with_limits(solution, symmetric, control)?;
        let (modes, bound) = self.list(&source, window, control)?;

        let (mut found, mut searched) = (modes.clone(), window);
        // Look on for an unstable mode, or for one that settles the verdict of a range.
        let may_settle = least < most && most > MARGINAL.1;
        let wanted = if may_settle { MARGINAL.1 } else { 1.0 };
        while most > wanted && searched < reach && found.iter().all(|mode| mode.re <= wanted) {
            let frequencies = searched as f64..reach.min(2 * searched) as f64;
            searched = frequencies.end as u64;
            found.extend(source.modes(1.0..f64::INFINITY, frequencies, control)?);
        }
        let unstable = found.iter().copied().filter(|mode| mode.is_unstable());
        let lowest_unstable = unstable.min_by(|a, b| a.im.total_cmp(&b.im));
        let stable_to = lowest_unstable.map_or(searched as f64, |mode| mode.im.floor());
        let highest = found.iter().map(|mode| mode.re).fold(-1.0, f64::max);
        let edge = match &source {
            Source::Ladder { .. } => -1.0,
            Source::Zeros(function) => function.edge,
        };
        // A mode to the right of the ascents' summit shows that they missed the highest.
        let is_missed = highest > most + supremum::TOLERANCE;
        let [least, most] = [least, if is_missed { edge } else { most }].map(|it| it.max(highest));
        // One beam has no modes, and so no exponent.
        let limits = (solution.set.beams() > 1).then_some([least, most]);
        Ok(Stability {
            forecast: Forecast {
                // Only the ascents give less than the edge.
                exponent_by_search: most < edge - supremum::TOLERANCE,
                quasiperiod: lowest_unstable.and_then(Mode::quasiperiod),
                unstable_only_above: (least > 1.0 && stable_to >= usual as f64)
                    .then_some(stable_to as u64),
                ..Forecast::of_exponent(limits, window)
            },
            lowest_unstable,
            narrow: window < usual,
            bound,
            symmetric,
            modes,
        })
    }

    /// The modes up to `window` by decreasing real part, and the bound to whose right they are.
    fn list(&self, source: &Source, window: u64, control: &Control) -> Result<(Vec<Mode>, f64)> {
        let bounds = match &self.bound {
            Some(bound) => std::slice::from_ref(bound),
            None => &BOUNDS[usize::from(window <= WIDE_WINDOW)..],
        };
        let (mut modes, mut searched_to) = (Vec::new(), f64::INFINITY);
        for &bound in bounds {
            if modes.len() < ENOUGH_MODES {
                modes.extend(source.modes(bound..searched_to, 0.0..window as f64, control)?);
                searched_to = bound;
            }
        }
        modes.sort_by(|a, b| b.re.total_cmp(&a.re).then(a.im.total_cmp(&b.im)));
        Ok((modes, searched_to))
    }
}

/// The time on one core before any mode is listed. This and [`affordable_window`] are fits to
/// measured times, and depend on nothing but their arguments.
pub(crate) fn least_seconds(set: &DominantSet, symmetric: bool) -> f64 {
    let order = characteristic::order(set.beams(), symmetric) as f64;
    3e-6 * order.powi(2) + 2e-8 * order.powi(3)
}

/// The widest window whose modes are found in this time.
fn affordable_window(set: &DominantSet, symmetric: bool, seconds: f64) -> u64 {
    if set.beams() <= 2 {
        return u64::MAX;
    }
    let order = characteristic::order(set.beams(), symmetric) as f64;
    let samples = seconds / (1.5e-7 + 2.5e-8 * order.powi(2) + 1e-9 * order.powi(3));
    // Fewer modes are listed in a wide window.
    match (samples / (14.0 + order)) as u64 {
        wide if wide > WIDE_WINDOW => wide,
        _ => (samples / (20.0 + 2.0 * order)) as u64,
    }
}

fn admit_modes(count: u64) -> Result<()> {
    if count > MAX_MODES {
        return Err(Error::limit(format!(
            "the region holds more than the limit of {MAX_MODES} modes; raise the bound or narrow the window"
        )));
    }
    Ok(())
}

fn default_window(set: &DominantSet) -> u64 {
    let largest = set.vectors().iter().map(|it| it.x.min(it.y) as u64).max();
    LEAST_WINDOW.max(WINDOW_PER_STONE * largest.unwrap_or(0))
}

fn rounded(root: Complex64) -> Mode {
    // Adding zero turns −0 into 0.
    let round = |part: f64| (part * RESOLUTION).round() / RESOLUTION + 0.0;
    let (re, im) = (round(root.re), round(root.im));
    Mode { re, im }
}

/// Where the modes of a solution come from.
enum Source {
    /// With two beams the determinant is `1 − (s₁/s₂)^(1+λ)`. So the modes are `−1 + ik·spacing`,
    /// and those with odd `k` are the symmetric ones. One beam has an infinite spacing, and none.
    Ladder { spacing: f64, symmetric: bool },
    /// More beams have the zeros of their determinant.
    Zeros(Characteristic),
}

impl Source {
    /// Also gives the least and the most that the supremum of the real parts can be.
    fn with_limits(
        solution: &Certified,
        symmetric: bool,
        control: &Control,
    ) -> Result<(Self, [f64; 2])> {
        let spacing = match &solution.slopes[..] {
            [_] => f64::INFINITY,
            [lower, upper] => TAU / characteristic::log_ratio(upper, lower),
            _ => {
                let bits = supremum::accuracy(&solution.set, symmetric);
                let function =
                    Characteristic::new(solution, symmetric, bits.unwrap_or(0), control)?;
                let limits = supremum::limits(&function, bits, control)?;
                return Ok((Self::Zeros(function), limits));
            }
        };
        Ok((Self::Ladder { spacing, symmetric }, [-1.0; 2]))
    }

    /// The modes in a vertical strip with these frequencies.
    fn modes(
        &self,
        strip: Range<f64>,
        frequencies: Range<f64>,
        control: &Control,
    ) -> Result<Vec<Mode>> {
        // A mode that rounds to a bound is not to the right of it.
        let strip = strip.start + 0.5 / RESOLUTION..strip.end + 0.5 / RESOLUTION;
        let roots = match *self {
            Self::Ladder { spacing, symmetric } if strip.contains(&-1.0) => {
                admit_modes((frequencies.end / spacing) as u64)?;
                let rungs = (1_u32..).step_by(1 + usize::from(symmetric));
                let roots = rungs.map(|rung| Complex64::new(-1.0, f64::from(rung) * spacing));
                Vec::from_iter(roots.take_while(|root| root.im <= frequencies.end))
            }
            Self::Zeros(ref function) if !frequencies.is_empty() => {
                // The function is near 1 along a line well clear of the edge.
                let strip = strip.start..strip.end.min(function.edge + 1.0);
                zeros_in_strip(function, strip, frequencies, control)?
            }
            _ => Vec::new(),
        };
        Ok(roots.into_iter().map(rounded).collect())
    }
}

pub(super) fn zeros_in_strip(
    function: &Characteristic,
    strip: Range<f64>,
    frequencies: Range<f64>,
    control: &Control,
) -> Result<Vec<Complex64>> {
    let lowest = frequencies.start.max(OFF_AXIS);
    let seam = |piece: u32| (lowest + f64::from(piece) * PIECE_HEIGHT).min(frequencies.end);
    let mut pieces: Vec<_> = (0..)
        .map(|piece| (strip.clone(), seam(piece)..seam(piece + 1)))
        .take_while(|(_, heights)| !heights.is_empty())
        .collect();
    if frequencies.start == 0.0 {
        let along_axis = strip.start.max(BESIDE_TRIVIAL_ROOT)..strip.end;
        pieces.push((along_axis, -0.5 / RESOLUTION..OFF_AXIS));
    }
    pieces.retain(|(real, _)| !real.is_empty());

    let (done, modes) = (AtomicU64::new(0), AtomicU64::new(0));
    let search = |(real, imaginary): &(Range<f64>, Range<f64>)| {
        let done = done.fetch_add(1, Ordering::Relaxed);
        control.report("counting the modes", done, Some(pieces.len() as u64))?;
        admit_modes(modes.load(Ordering::Relaxed))?;
        let zeros = zeros::zeros(function, real, imaginary, control)?;
        modes.fetch_add(zeros.len() as u64, Ordering::Relaxed);
        Ok(zeros)
    };
    let found: Vec<_> = pieces.par_iter().map(search).collect();
    admit_modes(modes.into_inner())?;
    Ok(found.into_iter().collect::<Result<Vec<_>>>()?.concat())
}
