//! Tables over many games: a row for each, with its solution and its predicted stability.
//!
//! [`Games`] puts a family or a list in order, `ordered` works on them in parallel, and each becomes
//! a [`Row`]. `table` writes and reads a row as a line, `file` keeps the lines on disk, `resume`
//! finds how far an earlier run came, and a [`Tally`] sums them up.

#![doc(hidden)]

mod file;
mod games;
mod list;
mod ordered;
mod resume;
mod row;
mod table;
mod tally;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use crate::evidence::check::check;
use crate::evidence::stability::{Region, forecast};
use crate::prove::Prover;
use crate::sieve::MAX_COLUMNS;
use crate::solve::{Method, Solver, cone};
use crate::{Control, Error, Game, Result, fit};
use games::Entry;
pub use games::{Games, Shard};
pub use row::{CheckSummary, ProofSummary, Row, Status};
pub use table::TableFormat;
#[cfg(feature = "plot")]
pub(crate) use tally::Fate;
pub use tally::Tally;

/// The most digits that a double is sure to keep.
const DIGITS: u64 = 15;

/// Games, and what is to be found for each.
#[derive(Clone, Debug)]
pub struct Survey {
    pub games: Games,
    /// Whether to find the degree of each solution, where [`Method::Auto`] would.
    pub degree: bool,
    /// On how many columns to check each solution; 0 does not.
    pub columns: u64,
    /// Whether to try to [prove](crate::prove) each game cordial.
    pub prove: bool,
    /// The [window](Region::window) for modes, instead of each game's default.
    pub window: Option<u64>,
    /// When to give up a game, and record it as [`Status::Timeout`]. [`Duration::MAX`] is never.
    pub game_timeout: Duration,
}

impl Survey {
    /// Refuses choices with which every game would fail. Running the survey does this first.
    pub fn validate(&self) -> Result<()> {
        let (columns, window, bound) = (self.columns, self.window, None);
        if columns > MAX_COLUMNS {
            let message = format!("{columns} columns are above the limit of {MAX_COLUMNS}");
            return Err(Error::limit(message));
        }
        Region { window, bound }.validate()
    }

    /// Surveys the games after those in `tally` on all of rayon's threads, and gives the rows to
    /// `write` in order. An error in one game is recorded in its row.
    pub fn run(
        &self,
        mut tally: Tally,
        control: &Control,
        write: &mut dyn FnMut(&Row) -> Result<()>,
    ) -> Result<Tally> {
        self.validate()?;
        tally.resumed = tally.games;
        let left = self.games.count().saturating_sub(tally.resumed);
        let work = |entry: Entry| (self.row(&entry, control), entry);
        let entries = self.games.entries(tally.resumed);
        ordered::for_each(entries, left, work, |(row, entry)| {
            let row = row?;
            write(&row)?;
            tally.add(&entry, &(&row).into());
            control.report("surveying", tally.games - tally.resumed, Some(left))
        })?;
        Ok(tally)
    }

    /// An error means that the whole survey must stop.
    fn row(&self, entry: &Entry, control: &Control) -> Result<Row> {
        control.check()?;
        let mut row = Row::blank(entry, self.settings());
        let own = control.quiet().with_timeout(self.game_timeout);
        let outcome = match &entry.game {
            Err(misprint) => Err(Error::input(misprint.to_string())),
            // A fault that one game meets should not cost a night's other rows.
            Ok(game) => catch_unwind(AssertUnwindSafe(|| self.fill(&mut row, game, &own)))
                .unwrap_or_else(|_| Err(Error::bug("the work on this game panicked"))),
        };
        if let Err(error) = outcome {
            control.check()?;
            row.fail(&error);
        }
        Ok(row)
    }

    /// Goes from the cheap parts to the dear ones, so that a row that times out has the most.
    fn fill(&self, row: &mut Row, game: &Game, control: &Control) -> Result<()> {
        let solver = Solver::new().digits(DIGITS);
        let decimals = solver.clone().method(Method::Numeric);
        let mut slopes = fit::slopes(fit::sample(game, self.columns, control), &decimals, 0)?;
        if slopes.solution().is_ok() {
            row.record(&slopes);
        }
        if self.prove {
            let prover = Prover::new().digits(DIGITS).columns(0);
            match prover.prove(game, control) {
                Err(Error::Undecided(reason)) => row.proof = Some(ProofSummary::open(reason)),
                proof => {
                    let proof = proof?;
                    row.proof = Some(ProofSummary::of(&proof));
                    slopes = slopes.with_proof(proof)?;
                }
            }
        }
        // For a game with further rules a measurement is the answer that is to be expected.
        if slopes.solution().is_err() && !game.is_plain() {
            row.record(&slopes);
            return Ok(());
        }
        let solution = slopes.solution()?;
        row.record(&slopes);

        // A failure to find the modes is no reason to go without the rest.
        let has_equations = slopes.equations().is_ok();
        let has_modes = has_equations && cone::of(game).is_none();
        let stability = has_modes.then(|| forecast(solution, self.window, control));
        if let Some(Ok(forecast)) = &stability {
            row.warning = forecast.caveat();
            row.stability = Some(forecast.clone());
        }
        if self.degree {
            row.degree = match has_equations {
                true => solver.solve_equations(game, control)?.degree(),
                false => solution.degree(),
            };
        }
        if self.columns > 0 {
            let measured = check(game, &solution.into(), self.columns, control)?;
            row.check = Some(CheckSummary::of(&measured));
        }
        stability.transpose().map(drop)
    }

    /// The choices that change a row, as words. Files hold them, so they must not be reworded.
    fn settings(&self) -> String {
        let words = [
            Some(row::SUPREMUM.to_owned()),
            self.degree.then(|| "degree".to_owned()),
            (self.columns > 0).then(|| format!("columns={}", self.columns)),
            self.window.map(|window| format!("window={window}")),
            self.prove.then(|| row::PROVE.to_owned()),
        ];
        Vec::from_iter(words.into_iter().flatten()).join(" ")
    }
}
