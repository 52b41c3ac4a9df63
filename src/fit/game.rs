//! The slopes of any game: solved for if it has equations, and else, as with blocking, fitted to its
//! P-positions. Every job that takes both kinds of game leaves the choice to [`slopes`].

use super::{Beam, measure};
use crate::evidence::check::Verdict;
use crate::evidence::{Fitted, GameSolution, MeasuredBeam, Measurement, NO_EQUATIONS};
use crate::positions::Source;
use crate::text::grouped;
use crate::{Control, Game, Result, Solver};

/// The P-positions to fit lines to: those of 100,000 columns, unless some are asked for.
pub fn sample<'a>(game: &'a Game, columns: u64, control: &'a Control) -> Source<'a> {
    Source::sieve(game, if columns > 0 { columns } else { 100_000 }, control)
}

/// The slopes of the game whose `positions` these are, which are read only if it has no equations.
/// If the sieve must vouch for its equations, that takes `at_least` so many columns.
pub fn slopes(positions: Source, solver: &Solver, at_least: u64) -> Result<GameSolution> {
    let (game, _) = positions.rules().expect("the positions are a game's");
    if solver.has_equations(game) {
        let equations = solver.solve_equations(game, positions.control)?;
        return GameSolution::sieving_at_least(equations, at_least, positions.control);
    }
    let (fit, columns) = (measure(positions)?, positions.extent);
    let beam = |beam: &Beam| MeasuredBeam {
        slope: beam.slope,
        density: beam.density,
        fitted: Some(Fitted {
            slope_uncertainty: beam.slope_uncertainty,
            density_uncertainty: beam.density_uncertainty,
            candidate: beam.candidate.as_ref().map(|it| it.polynomial.clone()),
            candidate_name: beam.candidate.as_ref().map(|it| it.to_string()),
        }),
    };
    let outcome = match fit.beams.len() {
        0 => format!(
            "and no lines fit {} columns: {}",
            grouped(columns),
            fit.reason
        ),
        _ => "so the lines are only fitted to the P-positions".into(),
    };
    let measurement = Measurement {
        verdict: Verdict::Inconclusive,
        columns,
        reason: format!("{NO_EQUATIONS}, {outcome}"),
        beams: fit.beams.iter().map(beam).collect(),
        fit: Some(fit.check.into()),
    };
    Ok(GameSolution::measured(game, measurement))
}
