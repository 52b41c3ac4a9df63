//! Checks the solution of a system file, a user's own equations, on the game and board that its
//! `[check]` table names. [`bundled_for`] goes the other way, from a game and a board to a file.

use serde::Serialize;

use super::basis::sentence;
use super::check::Verdict;
use super::nearest_beam::NearestBeamFit;
use super::overview::{DEFAULT_COLUMNS, Optional};
use crate::positions::{Origin, Source};
use crate::sieve::Board;
use crate::solve::system_file::{
    BoardName, Ray, SystemFile, SystemSolution, bundled, bundled_names,
};
use crate::{Control, Error, Game, Result};

/// The answer to a system file with what is known for and against it. Its JSON form is that of
/// `slopes solve --system`.
#[derive(Clone, Debug, Serialize)]
pub struct SystemEvidence {
    /// What must be read before the answer: that the pieces contradict it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    #[serde(flatten)]
    pub answer: SystemSolution,
    /// What is taken on trust, as sentences.
    pub assumes: Vec<String>,
    /// The comparison with pieces placed by the rules; `None` if there is nothing to compare.
    pub check: Option<Optional<NearestBeamFit>>,
}

impl SystemEvidence {
    pub(crate) const ASSUMPTION: &str = "the file's equations describe the game that is meant";

    /// Places the file's pieces up to this `extent`, by default 100,000; 0 skips that.
    pub fn gather(answer: SystemSolution, extent: Option<u64>, control: &Control) -> Result<Self> {
        let mut warning = None;
        let check = match (extent.unwrap_or(DEFAULT_COLUMNS), answer.rules()) {
            (0, _) => Some(Optional::skipped("no columns were asked for")),
            (extent, Some((game, board))) if answer.valid => {
                let source = Source::new(Origin::Rules(game, board), extent, control);
                let fit = NearestBeamFit::measure(source, &answer.rays())?;
                warning = (fit.verdict == Verdict::Disagrees).then(|| {
                    format!("The sieve disagrees: the pieces of {game} on the {board} do not follow this solution.")
                });
                Some(Optional::Done(fit))
            }
            _ => None,
        };
        Ok(Self {
            warning,
            answer,
            assumes: vec![sentence(Self::ASSUMPTION)],
            check,
        })
    }

    pub fn fit(&self) -> Option<&NearestBeamFit> {
        self.check.as_ref()?.done()
    }
}

impl SystemSolution {
    /// The game and the board that the file names.
    pub(crate) fn rules(&self) -> Option<(&Game, Board)> {
        let experiment = self.experiment.as_ref()?;
        Some((&experiment.game, experiment.board.into()))
    }

    pub(super) fn rays(&self) -> Vec<Vec<Ray<f64>>> {
        self.solutions.iter().map(|it| it.rays.clone()).collect()
    }
}

impl From<BoardName> for Board {
    fn from(board: BoardName) -> Self {
        match board {
            BoardName::Quadrant => Self::Quadrant,
            BoardName::Spiral => Self::Spiral,
            BoardName::Octant => Self::Octant,
            BoardName::Boustrophedon => Self::Boustrophedon,
        }
    }
}

/// The name and the contents of the first bundled system that describes `game` on `board`.
pub fn bundled_for(game: &Game, board: Board) -> Result<(&'static str, SystemFile)> {
    let mut files = bundled_names().filter_map(|name| Some((name, bundled(name)?.parse().ok()?)));
    let describes = |(_, file): &(_, SystemFile)| {
        file.experiment()
            .is_some_and(|it| (&it.game, it.board.into()) == (game, board))
    };
    files.find(describes).ok_or_else(|| {
        Error::input(format!(
            "Theorem 1 is about the quadrant, so {game} on the {board} has no prediction; give \
             its equations with `system=FILE`, or a list of its pieces with `positions=FILE`"
        ))
    })
}
