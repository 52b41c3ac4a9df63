//! Files that give dominant directions, for which Theorem 1's own solver does the work.

use super::{Assignment, BoardName, Experiment, Outcome, Ray, SystemFile, SystemSolution};
use crate::arith::Rational;
use crate::game::{Game, Vector};
use crate::solve::{Solver, Violation};
use crate::theory::{Direction, DominantSet};
use crate::{Control, Result};

pub(super) fn solve(
    file: &SystemFile,
    game: &Option<Game>,
    set: &DominantSet,
    solver: &Solver,
    control: &Control,
) -> Result<Outcome> {
    let played = match game {
        Some(game) => game.clone(),
        None => Game::from_moves(set.vectors(), [])?,
    };
    let is_ordinary = |it: &Direction| *it == Direction::in_game(it.vector, &played);
    if set.directions().iter().all(is_ordinary) {
        let solution = solver.solve_set(&played, Some(set.clone()), control)?;
        return Ok(Outcome::Game(solution));
    }
    // These are no game's weights, so no game's moves are tested on the solution.
    let solution = solver.solve_set(&Game::from_moves([], [])?, Some(set.clone()), control)?;
    let beams = || (1..).zip(solution.beams());
    let slopes = beams().map(|(index, beam)| (format!("s{index}"), beam.slope.clone()));
    let densities = beams().map(|(index, beam)| (format!("d{index}"), beam.density.clone()));
    let assignment = Assignment {
        values: slopes.chain(densities).collect(),
        violations: solution.violations().iter().flat_map(inequality).collect(),
        rays: solution.beams().iter().map(Ray::from).collect(),
    };
    let solutions = Vec::from_iter((!solution.beams().is_empty()).then_some(assignment));
    let mut answer = SystemSolution::new(file, solution.guarantee(), solutions);
    let board = BoardName::Quadrant;
    answer.experiment = game.clone().map(|game| Experiment { game, board });
    Ok(Outcome::System(answer))
}

/// The inequality that is broken.
fn inequality(violation: &Violation) -> Option<String> {
    let slope = |vector: Vector| Rational::new(vector.y, vector.x);
    match *violation {
        Violation::SlopeTooHigh { beam, vector } => Some(format!("s{beam} < {}", slope(vector))),
        Violation::SlopeTooLow { beam, vector } => Some(format!("s{beam} > {}", slope(vector))),
        Violation::NegativeDensity { beam } => Some(format!("d{beam} > 0")),
        Violation::NoRealSolution | Violation::DoesNotSplit { .. } => None,
    }
}
