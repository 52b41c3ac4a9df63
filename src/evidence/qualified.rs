//! A result is *qualified* by the assumptions under which it holds for the game, and not only for its
//! equations. Such are the modes, the splitting vectors, the comparison of two games, and a family's
//! slopes. These and the equilibrium are refused if the equations do not describe the game.

use itertools::{Itertools, chain};
use serde::{Serialize, Serializer};

use super::basis::{Basis, NICE, sentence};
use super::game_solution::GameSolution;
use super::stability::{Region, SEARCH_SECONDS, Stability, search};
use super::system::SystemEvidence;
use crate::game::{Family, Game};
use crate::solve::equilibrium::{self, Duel, Equilibrium};
use crate::solve::family::{FamilySolution, solve_family};
use crate::solve::splitting::{self as loads, Splitting};
use crate::solve::system_file::{Outcome, SystemFile};
use crate::{Control, Error, Method, Result, Solver};

const HEURISTIC: &str = "the game follows the linearised equations, which is a heuristic";

/// A result about the equations, with what it takes to be true of the game. In JSON it is the
/// result's fields and `assumes`.
#[derive(Clone, Debug, Serialize)]
pub struct Qualified<T> {
    #[serde(flatten)]
    pub result: T,
    #[serde(rename = "assumes", serialize_with = "as_sentences")]
    pub(crate) assumptions: Vec<String>,
}

fn as_sentences<S: Serializer>(clauses: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(clauses.iter().map(|clause| sentence(clause)))
}

impl<T> Qualified<T> {
    fn new(result: T, assumptions: Vec<String>) -> Self {
        Self {
            result,
            assumptions,
        }
    }
}

/// What it takes for a game to follow its equations, unless it is known not to.
fn assumptions_of(game: &Game, control: &Control) -> Result<Vec<String>> {
    let slopes = numeric_solver().solve_game(game, control)?;
    slopes.equations().map(|_| slopes.assumptions())
}

fn numeric_solver() -> Solver {
    Solver::new().method(Method::Numeric)
}

/// The modes of a game in `region`.
pub fn modes(game: &Game, region: Region, control: &Control) -> Result<Qualified<Modes>> {
    modes_of_game(
        &numeric_solver().solve_game(game, control)?,
        region,
        control,
    )
}

fn modes_of_game(of: &GameSolution, region: Region, control: &Control) -> Result<Qualified<Modes>> {
    let stability = search(of.equations()?, region, SEARCH_SECONDS, control)?;
    let game = Some(of.game().clone());
    // Niceness is what the modes are asked about.
    let others = of.assumptions().into_iter().filter(|it| it != NICE);
    let assumptions = chain!([HEURISTIC.into()], others).collect();
    Ok(Qualified::new(Modes { game, stability }, assumptions))
}

/// The modes of a system file that gives dominant directions, with any weights.
pub fn modes_of_system(
    file: &SystemFile,
    region: Region,
    control: &Control,
) -> Result<Qualified<Modes>> {
    let Some(set) = file.directions() else {
        return Err(Error::input(
            "modes need the shape of Theorem 1, and this file has free-form equations; give it `dominant` directions",
        ));
    };
    if let Outcome::Game(solution) = file.solve(&numeric_solver(), control)? {
        return modes_of_game(&GameSolution::of(solution, control)?, region, control);
    }
    let solution =
        numeric_solver().solve_set(&Game::from_moves([], [])?, Some(set.clone()), control)?;
    let (game, stability) = (None, search(&solution, region, SEARCH_SECONDS, control)?);
    let assumptions = vec![HEURISTIC.into(), SystemEvidence::ASSUMPTION.into()];
    Ok(Qualified::new(Modes { game, stability }, assumptions))
}

#[derive(Clone, Debug, Serialize)]
pub struct Modes {
    /// The game; `None` for a system file whose weights are no game's.
    pub game: Option<Game>,
    #[serde(flatten)]
    pub stability: Stability,
}

/// The vectors up to `max` that would change the slopes of a game as further rays.
pub fn splitting(game: &Game, max: u64, control: &Control) -> Result<Qualified<Splitting>> {
    let mut assumptions = assumptions_of(game, control)?;
    assumptions.push(String::from(match game.band() {
        None => "the vectors that are not listed change nothing (Conjecture 2)",
        Some(_) => "a further ray does not make the band skip diagonals, as one that is not listed may well do",
    }));
    let found = loads::splitting(game, max, control)?;
    Ok(Qualified::new(found, assumptions))
}

/// Plays the slopes of two games against each other.
pub fn compare(first: &Game, second: &Game, control: &Control) -> Result<Qualified<Duel>> {
    let mut assumptions = Vec::new();
    for game in [first, second] {
        let own = assumptions_of(game, control)?;
        assumptions.extend(own.iter().map(|clause| format!("for {game}, {clause}")));
    }
    let duel = equilibrium::compare(first, second, control)?;
    Ok(Qualified::new(duel, assumptions))
}

/// The equilibrium of Theorem 4, beside the slopes of the game.
pub fn equilibrium(
    game: &Game,
    points: u64,
    cutoff: Option<f64>,
    control: &Control,
) -> Result<Equilibrium> {
    assumptions_of(game, control)?;
    equilibrium::equilibrium(game, points, cutoff, control)
}

/// The slopes of every member of a family.
pub fn family(family: &Family, control: &Control) -> Result<Qualified<FamilySolution>> {
    let result = solve_family(family, control)?;
    let pair = |[x, y]: &[String; 2]| format!("({x},{y})");
    let vectors = result.dominant.iter().map(pair).join(" ");
    let (member, _) = family.sample();
    let mut assumptions = match Basis::of_kind(&member) {
        Some(Basis::Published(_)) => Vec::new(),
        None => {
            return Err(Error::undecided(format!(
                "no theorem says that the games {family} follow their equations"
            )));
        }
        Some(_) => vec![NICE.into(), format!("all of {vectors} are dominant in it")],
    };
    assumptions.extend(Basis::rule_assumptions(&member));
    Ok(Qualified::new(result, assumptions))
}
