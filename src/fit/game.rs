//! The beams of a game that has no equations, such as a blocking game: fitted to its P-positions.

use super::{Fit, Pattern, measure};
use crate::evidence::check::{Check, Verdict};
use crate::evidence::{ByBeam, Fitted, GameSolution, MeasuredBeam, Measurement, sentence};
use crate::positions::Source;
use crate::text::grouped;
use crate::{Control, Game, Result};

/// The columns on which the slopes are measured, unless others are asked for.
const DEFAULT_COLUMNS: u64 = 100_000;
const NO_EQUATIONS: &str = "Theorem 1 does not cover blocking";

/// The measured slopes of a blocking game.
///
/// # Errors
/// If memory cannot hold the positions, or `control` stops the work.
pub fn solve_blocking(
    game: &Game,
    columns: Option<u64>,
    control: &Control,
) -> Result<GameSolution> {
    let columns = columns.filter(|&it| it > 0).unwrap_or(DEFAULT_COLUMNS);
    let fit = measure(&*Source::sieve(game, columns, control).to_list()?, control)?;
    let beam = |beam: &super::Beam| MeasuredBeam {
        slope: beam.slope,
        density: beam.density,
        fitted: Some(Fitted {
            slope_uncertainty: beam.slope_uncertainty,
            density_uncertainty: beam.density_uncertainty,
            candidate: beam.candidate.map(|it| it.polynomial().to_vec()),
            candidate_name: beam.candidate.map(|it| it.to_string()),
        }),
    };
    let reason = match fit.beams.len() {
        0 => format!(
            "{NO_EQUATIONS}, and no lines fit {} columns: {}",
            grouped(columns),
            fit.reason
        ),
        _ => format!("{NO_EQUATIONS}, so the lines are only fitted to the P-positions"),
    };
    let measurement = Measurement {
        verdict: Verdict::Inconclusive,
        columns,
        reason,
        beams: fit.beams.iter().map(beam).collect(),
    };
    Ok(GameSolution::measured(game, measurement))
}

/// The measurements of a check, against lines that are fitted to the same positions. There is no
/// prediction, so the positions never disagree.
///
/// # Errors
/// As for [`solve_blocking`].
pub fn check_blocking(source: Source) -> Result<ByBeam> {
    let Fit {
        verdict,
        reason,
        check,
        ..
    } = measure(&*source.to_list()?, source.control)?;
    let (verdict, check) = match verdict {
        Pattern::Lines => (Verdict::Agrees, check),
        Pattern::Oscillates => (Verdict::Oscillates, check),
        Pattern::Scattered | Pattern::Inconclusive => (Verdict::Inconclusive, None),
    };
    let mut check: Check = check.unwrap_or_default();
    (check.verdict, check.columns, check.reason) = (verdict, source.extent, reason);
    Ok(ByBeam::Sectors {
        warning: Some(sentence(&format!(
            "{NO_EQUATIONS}, so what stands as predicted is fitted to these positions"
        ))),
        game: source.rules().map(|(game, _)| game.clone()),
        check: check.into(),
        stability: None,
    })
}
