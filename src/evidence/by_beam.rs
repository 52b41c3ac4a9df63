//! Positions from any source, compared beam by beam with a solution.
//!
//! The moves that part a game's beams cut the quadrant into sectors of one beam each, which allows all the
//! measurements of a [`Check`]. Other boards and free-form equations have no such sectors, so there
//! each position is given to the nearest beam, in a [`NearestBeamFit`].

use serde::{Serialize, Serializer};

use super::basis::{NO_EQUATIONS, sentence};
use super::check::Check;
use super::check::Verdict::{self, Agrees, Disagrees, Inconclusive, Oscillates};
use super::game_solution::GameSolution;
use super::nearest_beam::NearestBeamFit;
use super::stability::Stability;
use crate::positions::Source;
use crate::sieve::Board;
use crate::solve::system_file::{Outcome, Ray, SystemFile, SystemSolution};
use crate::{Control, Error, Game, Result};

/// How many of the leading modes the JSON lists.
const MODES: usize = 5;

/// What positions are expected to follow.
#[derive(Clone, Debug)]
pub enum Expected {
    Game(Box<GameSolution>),
    /// The rays of any valid solution of a system file.
    System(Box<SystemSolution>),
}

impl Expected {
    pub(crate) const INVALID: &str =
        "the declared set has no valid solution; `slopes solve` on that set says why";

    /// Solves a system file as far as a comparison needs.
    pub fn of_file(file: &SystemFile, control: &Control) -> Result<Self> {
        Ok(match file.solve(&file.quickest_solver(), control)? {
            Outcome::Game(equations) => Self::Game(GameSolution::of(equations, control)?.into()),
            Outcome::System(answer) => Self::System(answer.into()),
        })
    }

    /// The game and the board that it is about, unless it is a file that names none.
    pub fn rules(&self) -> Option<(&Game, Board)> {
        match self {
            Self::Game(slopes) => Some((slopes.game(), Board::Quadrant)),
            Self::System(answer) => answer.rules(),
        }
    }
}

/// What positions say about a solution. Its JSON form is that of `slopes check`.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum ByBeam {
    /// For a game's own positions, or a list, against the beams of that game.
    Sectors {
        /// Why the equations are no prediction for this game, if they are not.
        #[serde(skip_serializing_if = "Option::is_none")]
        warning: Option<String>,
        /// The game; `None` for a list.
        game: Option<Game>,
        /// The measurements. It has no beams if a declared set has no valid solution.
        #[serde(flatten)]
        check: Box<Check>,
        /// The game's predicted modes, if they mean something and are soon found.
        #[serde(serialize_with = "headline")]
        stability: Option<Stability>,
    },
    /// For anything else.
    Rays {
        title: Option<String>,
        #[serde(flatten)]
        fit: NearestBeamFit,
    },
}

impl ByBeam {
    /// Against the solution of a system file with this `title`.
    pub fn of_system(source: Source, expected: &Expected, title: Option<&str>) -> Result<Self> {
        let solutions = match expected {
            Expected::Game(slopes) => {
                let is_own = source.rules().is_none_or(|it| Some(it) == expected.rules());
                if is_own || slopes.solution().is_ok_and(|it| !it.is_valid()) {
                    return Self::of_game(source, slopes, &[]);
                }
                vec![slopes.solution()?.beams().iter().map(Ray::from).collect()]
            }
            Expected::System(answer) if answer.valid => answer.rays(),
            Expected::System(_) => {
                return Err(Error::input(
                    "the system has no valid solution; `slopes solve` on it says why",
                ));
            }
        };
        let fit = NearestBeamFit::measure(source, &solutions)?;
        let title = title.map(String::from);
        Ok(Self::Rays { title, fit })
    }

    /// With the amplitude at each of `frequencies` in `ln x`. A game that has no exact slopes is
    /// held against its equations, to show how far they are off, or else against its fitted lines.
    pub fn of_game(source: Source, slopes: &GameSolution, frequencies: &[f64]) -> Result<Self> {
        let mut warning = slopes.basis().objection();
        let check = match (slopes.fit(), &slopes.lines) {
            (Some(fit), _) => {
                warning = Some(format!(
                    "{NO_EQUATIONS}, so what stands as predicted is fitted to these positions"
                ));
                let mut check = match fit.verdict {
                    Agrees | Oscillates => fit.clone(),
                    // Without a prediction there is nothing to disagree with.
                    Disagrees | Inconclusive => Check::bare(Inconclusive.since(&fit.reason), 0),
                };
                check.columns = source.extent;
                check
            }
            (None, Some(lines)) if lines.is_valid() => {
                Check::measure(source, slopes.game(), &lines.into(), frequencies)?
            }
            (None, _) => Check::bare(Disagrees.since(Expected::INVALID), 0),
        };
        let stability = match source.rules() {
            Some(_) => slopes.quick_stability(source.control)?.done().cloned(),
            None => None,
        };
        Ok(Self::Sectors {
            warning: warning.as_deref().map(sentence),
            game: source.rules().map(|(game, _)| game.clone()),
            check: check.into(),
            stability,
        })
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Sectors { check, .. } => check.verdict,
            Self::Rays { fit, .. } => fit.verdict,
        }
    }
}

fn headline<S: Serializer>(found: &Option<Stability>, serializer: S) -> Result<S::Ok, S::Error> {
    let fields = |stability: &Stability| {
        let mut fields = serde_json::json!(stability.forecast);
        fields["modes"] = serde_json::json!(stability.modes[..MODES.min(stability.modes.len())]);
        fields
    };
    found.as_ref().map(fields).serialize(serializer)
}
