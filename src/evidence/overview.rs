//! All that `slopes solve` says of a game: its slopes and their basis, a short run of the sieve, and
//! the predicted stability. Every format renders this.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::basis::{Basis, sentence};
use super::check::{self, Check, Verdict};
use super::game_solution::GameSolution;
use super::stability::{self, Region, Stability};
use crate::{Control, Error, Game, Result, Solution, Solver};

/// The columns of a cross-check, unless others are asked for.
pub(super) const DEFAULT_COLUMNS: u64 = 100_000;
/// What is not asked for by name is skipped if it is estimated to take longer than this.
const SIDE_WORK_SECONDS: f64 = 1.0;

/// A part of the evidence that may be left out. In JSON a skipped part is `null`.
#[derive(Clone, Debug)]
pub enum Optional<T> {
    Done(T),
    /// It was skipped, for this reason.
    Skipped(String),
}

impl<T> Optional<T> {
    pub fn done(&self) -> Option<&T> {
        match self {
            Self::Done(value) => Some(value),
            Self::Skipped(_) => None,
        }
    }

    pub(super) fn skipped(reason: &str) -> Self {
        Self::Skipped(reason.into())
    }
}

impl<T: Serialize> Serialize for Optional<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.done().serialize(serializer)
    }
}

/// A game's slopes with all that is known for and against them. Its JSON form is that of
/// `slopes solve`.
#[derive(Clone, Debug)]
pub struct Evidence {
    #[doc(hidden)]
    pub slopes: GameSolution,
    /// The comparison with sieved P-positions.
    pub check: Optional<Check>,
    /// Whether the P-positions are predicted to approach the lines.
    pub stability: Optional<Stability>,
}

impl Evidence {
    /// Solves a game and gathers the evidence, with the defaults.
    ///
    /// # Errors
    /// If the game has no equations, or is beyond a limit.
    pub fn of(game: &Game) -> Result<Self> {
        let control = Control::new();
        Self::about(Solver::new().solve_game(game, &control)?, None, &control)
    }

    /// Gathers the evidence for a solution of the equations. The cross-check takes `columns`, or without a
    /// number 100,000 if they are quick; 0 skips it, unless the [`Basis`] needs the sieve.
    #[doc(hidden)]
    pub fn gather(equations: Solution, columns: Option<u64>, control: &Control) -> Result<Self> {
        let slopes = GameSolution::sieving_at_least(equations, columns.unwrap_or(0), control)?;
        Self::about(slopes, columns, control)
    }

    /// The same for slopes that have their basis already.
    pub(crate) fn about(
        slopes: GameSolution,
        columns: Option<u64>,
        control: &Control,
    ) -> Result<Self> {
        let game = slopes.game();
        let check = match (slopes.basis(), columns) {
            (Basis::Measured(_), _) => Optional::skipped("there is no prediction"),
            _ if !slopes.solution()?.is_valid() => Optional::skipped("no solution is valid"),
            (Basis::Sieved(run), _) if columns.is_none_or(|n| n == 0 || n == run.columns) => {
                Optional::Done(Check::clone(run))
            }
            (_, Some(0)) => Optional::skipped("no columns were asked for"),
            (_, None) if check::estimated_seconds(game, DEFAULT_COLUMNS) > SIDE_WORK_SECONDS => {
                Optional::skipped("the sieve is slow for this game, so it runs only if asked")
            }
            _ => {
                let (lines, columns) = (slopes.solution()?, columns.unwrap_or(DEFAULT_COLUMNS));
                Optional::Done(check::check(game, &lines.into(), columns, control)?)
            }
        };
        Ok(Self {
            stability: slopes.quick_stability(control)?,
            slopes,
            check,
        })
    }

    /// The exact slopes; `None` if they could only be [measured](Basis::Measured).
    pub fn solution(&self) -> Option<&Solution> {
        self.slopes.solution().ok()
    }

    /// Why the game is said to follow them.
    pub fn basis(&self) -> &Basis {
        self.slopes.basis()
    }

    /// What that takes on trust, as sentences: nothing only if the game is proved to follow them.
    pub fn assumes(&self) -> Vec<String> {
        let clauses = self.slopes.assumptions();
        clauses.iter().map(|clause| sentence(clause)).collect()
    }

    /// What must be read before the answer: that the sieve contradicts it, or that there is no
    /// exact one.
    pub fn warning(&self) -> Option<String> {
        match (self.slopes.exact_or_measured(), self.check.done()) {
            (Err(measured), _) => Some(sentence(&measured.reason)),
            (_, Some(check)) if check.verdict == Verdict::Disagrees => Some(format!(
                "The sieve disagrees with these slopes: {}.",
                check.reason
            )),
            _ => None,
        }
    }
}

impl GameSolution {
    /// The modes, where they mean something and are soon found.
    pub(crate) fn quick_stability(&self, control: &Control) -> Result<Optional<Stability>> {
        let Ok(solution) = self.equations() else {
            return Ok(Optional::skipped("the equations do not describe this game"));
        };
        if !solution.is_valid() || !solution.split_by().is_empty() {
            return Ok(Optional::skipped("these are not the game's lines"));
        }
        if stability::estimated_seconds(solution) > SIDE_WORK_SECONDS {
            let so = match self.basis() {
                Basis::Proved(_) | Basis::Published(_) => "and the theorem says more",
                _ => "so the lines may not be limits; see `slopes stability`",
            };
            return Ok(Optional::Skipped(format!("it is slow for this game, {so}")));
        }
        match stability::search(solution, Region::default(), SIDE_WORK_SECONDS, control) {
            Err(Error::Limit(reason) | Error::Undecided(reason)) => Ok(Optional::Skipped(reason)),
            found => found.map(Optional::Done),
        }
    }
}

impl Serialize for Evidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (slopes, game) = (&self.slopes, self.slopes.game());
        // A script that reads the fields of an exact answer finds them all, and no number in them.
        let (answer, check) = match slopes.exact_or_measured() {
            Ok(solution) => (json!(solution), json!(self.check)),
            Err(it) => (
                json!({
                    "game": game, "valid": false, "guarantee": null, "dominant": [],
                    "symmetric": game.is_symmetric(), "degree": null, "beams": [],
                    "violations": [], "split_by": [], "measured": it.beams,
                }),
                json!(Check::bare((it.verdict, &it.reason), it.columns)),
            ),
        };
        let warning = json!(self.warning().map(|it| json!({ "warning": it })));
        let grounds = json!({
            "familiar_name": game.familiar_name(), "basis": slopes.basis().name(),
            "assumes": self.assumes(), "check": check, "stability": self.stability,
        });
        let parts = [&warning, &answer, &grounds].map(Value::as_object);
        serializer.collect_map(parts.into_iter().flatten().flatten())
    }
}
