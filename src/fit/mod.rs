//! The beams of any list of positions, and the equations that they suggest. It needs no rules.
//!
//! `sectors` parts the positions by direction, and `estimate` fits a line to each part. From the
//! lines, `directions` and `conjecture` find a system, and `candidate` a number for each slope.
//! `game` gives such lines to a game that has no equations.
//! Everything here is measurement and conjecture: a finite list proves nothing about its limit.

// Beside `fit` and its beams this is not promised, and is explained only where a name is not enough.
#![allow(missing_docs)]

mod candidate;
mod conjecture;
mod directions;
mod estimate;
mod fraction;
mod game;
mod sectors;
#[cfg(test)]
mod tests;

use serde::Serialize;

use crate::evidence::check::Verdict::{Agrees, Disagrees, Inconclusive, Oscillates};
use crate::evidence::check::{Check, Cycle, Decade, MIN_COLUMNS, Prediction};
use crate::game::Vector;
use crate::positions::{PositionList, Source};
use crate::{Control, Error, Result};
pub use estimate::Beam;
use sectors::Sectors;
#[doc(hidden)]
pub use {
    candidate::Candidate,
    conjecture::Conjecture,
    directions::Direction,
    game::{sample, slopes},
};

/// A shorter list gets no verdict.
const MIN_POSITIONS: u64 = 100;
/// The share of the positions that may lie far from every beam.
const MAX_STRAYS: f64 = 0.005;
/// A beam that is wider than this part of its slope is no line.
const MAX_WIDTH: f64 = 0.02;

/// What a list looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Pattern {
    /// The positions approach lines through the origin.
    Lines,
    /// They swing, regularly in `ln x`, without settling.
    Oscillates,
    /// They do neither.
    Scattered,
    /// The list is too short to tell.
    #[default]
    Inconclusive,
}

/// The result of [`fit`]. Its JSON form is that of `slopes fit`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Fit {
    pub verdict: Pattern,
    /// The ground for the verdict, as a clause.
    pub reason: String,
    /// The number of different positions.
    pub positions: u64,
    /// How many of them lie far from all others in direction, and are left out.
    pub strays: u64,
    /// By increasing slope; none unless the verdict is [`Pattern::Lines`].
    pub beams: Vec<Beam>,
    /// The `α` for which the RMS distance from the beams' middles grows like `x^α`; 0 if there is
    /// none.
    pub exponent: Option<f64>,
    /// That distance by decade.
    #[doc(hidden)]
    pub decades: Vec<Decade>,
    /// How well positions that oscillate repeat.
    #[doc(hidden)]
    pub cycle: Option<Cycle>,
    /// Whether the list is one side of a symmetric game, so that what follows is about the beams
    /// and their mirror images.
    pub mirrored: bool,
    /// The directions whose lines the beams fill evenly, from `(1,0)` to `(0,1)`.
    #[doc(hidden)]
    pub directions: Vec<Direction>,
    /// Those directions in lowest terms, if each is near a small fraction.
    pub dominant: Option<Vec<Vector>>,
    /// The exact solution for those directions, if their weights are near small fractions too and
    /// it lies within the uncertainties.
    #[doc(hidden)]
    pub conjecture: Option<Conjecture>,
    /// Why beams have no conjecture, as a clause.
    pub no_conjecture: Option<String>,
    /// The positions beside the best lines, with the same verdict in a check's words.
    #[serde(skip)]
    pub(crate) check: Check,
}

/// Finds the beams of a list, and from them a conjecture. Only `control` can make it fail.
pub fn fit(list: &PositionList, control: &Control) -> Result<Fit> {
    let mut fit = measure(Source::list(list, control))?;
    if fit.beams.is_empty() {
        return Ok(fit);
    }
    let whole = directions::completed(&fit.beams, list);
    fit.mirrored = whole.len() > fit.beams.len();
    fit.directions = directions::infer(&whole);
    fit.dominant = fit.directions.iter().map(|it| it.vector).collect();
    match Conjecture::form(&whole, &fit.directions, control) {
        Err(Error::Undecided(reason)) => fit.no_conjecture = Some(reason),
        formed => {
            let conjecture = formed?;
            fit.no_conjecture = fit.exponent.and_then(|it| conjecture.contradicted_by(it));
            fit.conjecture = fit.no_conjecture.is_none().then_some(conjecture);
            // A system overrules a candidate, and what refutes the system refutes its slopes.
            let exact = fit.conjecture.as_ref().map_or(&[][..], |it| &it.beams);
            for Beam { candidate, .. } in &mut fit.beams {
                candidate.take_if(|it| !exact.iter().any(|beam| it.is(&beam.slope)));
            }
        }
    }
    Ok(fit)
}

/// The verdict and the beams. That takes several passes, so the positions are held.
pub(crate) fn measure(source: Source) -> Result<Fit> {
    let (list, control, mut fit) = (source.to_list()?, source.control, Fit::default());
    fit.positions = list.iter().count() as u64;
    if fit.positions < MIN_POSITIONS {
        fit.reason = format!("a verdict needs at least {MIN_POSITIONS} positions");
        fit.check.reason.clone_from(&fit.reason);
        return Ok(fit);
    }
    let points = list.iter().map(|(x, y)| (x as f64, y as f64));
    let mut sectors = Sectors::find(points.clone(), fit.positions as usize, control)?;
    let tracks = loop {
        control.check()?;
        let tracks = sectors.tracks(points.clone());
        if !sectors.join_parallel(&tracks) {
            break tracks;
        }
    };
    let lines = tracks.iter().map(|it| (it.slope(), it.density())).collect();
    let lines = Prediction::new(sectors.borders(), lines);
    let columns = tracks.iter().map(|it| it.last_column).fold(0.0, f64::max) as u64 + 1;
    let is_member = |&point: &(f64, f64)| sectors.of(point).is_some();
    let mut check = Check::of_fit(Source::list(&list, control), columns, &lines, is_member)?;

    let exponent = check.exponent.unwrap_or(1.0);
    let beams: Vec<Beam> = tracks.iter().map(|it| it.beam(exponent)).collect();
    let strays = fit.positions - beams.iter().map(|beam| beam.positions).sum::<u64>();
    let are_narrow = tracks.iter().all(|it| it.relative_width() < MAX_WIDTH);
    let is_settled = |it: &Beam| it.slope_uncertainty < MAX_WIDTH * it.slope;
    let are_apart =
        |[a, b]: &[Beam; 2]| a.slope + a.slope_uncertainty < b.slope - b.slope_uncertainty;
    let have_shape = beams.iter().all(is_settled) && beams.array_windows().all(are_apart);
    let (verdict, reason) = match check.verdict {
        Agrees | Disagrees | Inconclusive if !are_narrow && columns >= MIN_COLUMNS => {
            Disagrees.since("the positions do not gather along lines through the origin")
        }
        Agrees if strays as f64 > MAX_STRAYS * fit.positions as f64 => {
            Inconclusive.since("too many positions lie far from every beam")
        }
        Agrees if !are_narrow || !have_shape => {
            Inconclusive.since("the beams have not yet taken shape")
        }
        verdict => verdict.since(&check.reason),
    };
    (fit.reason, fit.cycle) = (reason.into(), check.cycle.clone());
    match verdict {
        Agrees => (fit.verdict, fit.beams) = (Pattern::Lines, beams),
        Oscillates => fit.verdict = Pattern::Oscillates,
        Disagrees => fit.verdict = Pattern::Scattered,
        Inconclusive => {}
    }
    if verdict != Disagrees {
        (fit.strays, fit.exponent, fit.decades) = (strays, check.exponent, check.decades.clone());
    }
    (check.verdict, check.reason) = (verdict, fit.reason.clone());
    Ok(Fit { check, ..fit })
}
