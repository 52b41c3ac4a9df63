//! `check`: of a game, a system file or a user's list.

use serde::{Deserialize, Serialize};

use super::input::{Input, Positions};
use super::settings::{Bytes, Count, Parameter, exclusive};
use super::subject::{
    self, DOMINANT_HELP, GAME_HELP, MEMORY_HELP, PARAMETER_HELP, SYSTEM_HELP, VALUE_HELP,
};
use super::{Caller, Format, Reply, Request, Status};
use crate::evidence::check::Verdict;
use crate::evidence::{ByBeam, ByEntry, Expected, bundled_for};
use crate::positions::{Origin, Source};
use crate::prove::{Automaton, Prover};
use crate::report::{Notation, check as report};
use crate::sieve::Board;
use crate::solve::system_file::SystemFile;
use crate::{Error, Game, Result, Solver};

/// Hold the predicted slopes and densities against sieved P-positions
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
The verdict is agrees, oscillates, inconclusive or disagrees; the last exits with 1.

Examples:
  slopes check '(1,2)GDWN' -n 1e7
  slopes check '(2,3)GDWN' -n 1e8 --frequency 73.9
  slopes check '(1,2)GDWN' --dominant '(1,1)'
  slopes check maharaja --positions b307281.txt
  slopes check maharaja --format latex
  slopes check --system mine.toml --positions mine.csv
  slopes check queens --board spiral")]
pub struct Check {
    #[arg(help = GAME_HELP)]
    game: Option<String>,
    /// Columns to sieve, such as 1e6 or 10^9 [default: 1e6; 1e5 for a system's equations]
    #[arg(short = 'n', long, value_name = "N")]
    columns: Option<Count>,
    #[arg(long, value_name = "VECTORS", help = DOMINANT_HELP)]
    dominant: Option<String>,
    /// Also show the amplitude by decade at these frequencies in ln x
    #[arg(long, value_name = "OMEGA", value_delimiter = ',')]
    frequency: Vec<f64>,
    /// Check your own list instead: lines of x and y as in CSV, TSV or a b-file (- for stdin)
    #[arg(long, value_name = "FILE")]
    pub positions: Option<Positions>,
    #[arg(long, value_name = "FILE", help = SYSTEM_HELP)]
    system: Option<Input>,
    #[arg(long = "parameter", value_name = "NAME=VALUE", help = PARAMETER_HELP)]
    parameters: Vec<Parameter>,
    /// The board on which the pieces are placed [default: the system's, or the quadrant]
    #[arg(long)]
    board: Option<Board>,
    #[arg(long, value_name = "G", help = VALUE_HELP)]
    value: Option<Count>,
    /// How the P-positions are found [default: sieve]
    #[arg(long)]
    method: Option<Method>,
    #[arg(long, value_name = "SIZE", help = MEMORY_HELP)]
    max_memory: Option<Bytes>,
}

#[derive(Clone, Copy, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Method {
    /// From the rules alone: an independent witness
    Sieve,
    /// From a proof that the game is cordial: further, and in no memory
    Automaton,
}

impl Request for Check {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Latex];

    fn answer(self, caller: &Caller) -> Result<Reply> {
        exclusive(
            given!(self: positions),
            given!(self: columns, dominant, frequency, method),
        )?;
        match subject::system_file(self.system.as_ref(), &self.parameters, caller)? {
            Some(file) => self.check_system(&file, caller),
            None => self.check_game(caller),
        }
    }
}

impl Check {
    fn check_game(&self, caller: &Caller) -> Result<Reply> {
        let board = self.board.unwrap_or(Board::Quadrant);
        let name = self
            .game
            .as_deref()
            .ok_or_else(|| subject::missing("`system=`"))?;
        let game = subject::valued(board.game(name)?, self.value)?;
        let control = &caller.control;
        if let Some(positions) = &self.positions {
            let found = ByEntry::new(
                &*positions.read(caller)?,
                self.placed(&game, board, 0, caller),
            )?;
            return reply("list", found.verdict, found, report::render_list);
        }
        if board != Board::Quadrant {
            let (name, file) = bundled_for(&game, board)?;
            caller.tell(format_args!(
                "note: the prediction is that of the bundled system {name}"
            ));
            return self.check_system(&file, caller);
        }
        if game.is_blocking()
            && self.dominant.is_none()
            && !matches!(self.method, Some(Method::Automaton))
        {
            caller.warn_idle(given!(self: frequency), "a blocking game has no prediction");
            let source = self.placed(&game, board, Expected::DEFAULT_COLUMNS, caller);
            let found = crate::fit::check_blocking(source)?;
            return reply("game", found.verdict(), found, report::render);
        }
        let numeric = Solver::new().method(crate::Method::Numeric);
        let (_, solver) = subject::declared(Some(name), self.dominant.as_deref(), numeric)?;
        let expected = Expected::Game(solver.solve_game(&game, control)?.into());
        let mut source = self.placed(&game, board, Expected::DEFAULT_COLUMNS, caller);
        let (proof, automaton);
        if let Some(Method::Automaton) = self.method {
            caller.warn_idle(given!(self: max_memory), "the automaton needs hardly any");
            proof = Prover::new().for_automaton(&game, control)?;
            automaton = Automaton::new(&proof, control)?;
            source.origin = Origin::Automaton(&game, &automaton);
        }
        let found = ByBeam::new(source, &expected, &self.frequency)?;
        reply("game", found.verdict(), found, report::render)
    }

    fn placed<'a>(
        &self,
        game: &'a Game,
        board: Board,
        default: u64,
        caller: &'a Caller,
    ) -> Source<'a> {
        let extent = self.columns.map_or(default, |it| it.0);
        let source = Source::new(Origin::Rules(game, board), extent, &caller.control);
        source.within(self.max_memory.map(|it| it.0))
    }

    fn check_system(&self, file: &SystemFile, caller: &Caller) -> Result<Reply> {
        caller.warn_idle(
            given!(self: dominant, frequency, method),
            "the prediction is a system file's",
        );
        if self.positions.is_some() && self.game.is_some() {
            return Err(Error::input(
                "a list is held against a game or against `system=`, not both",
            ));
        }
        let control = &caller.control;
        let list = self
            .positions
            .as_ref()
            .map(|it| it.read(caller))
            .transpose()?;
        let expected = Expected::of_file(file, control)?;
        let (own_game, own_board) = expected.rules().unzip();
        let board = self.board.or(own_board).unwrap_or(Board::Quadrant);
        let game = self
            .game
            .as_deref()
            .map(|name| board.game(name))
            .transpose()?;
        let game = game
            .or(own_game.cloned())
            .map(|it| subject::valued(it, self.value))
            .transpose()?;
        let source = match (&list, &game) {
            (Some(list), _) => {
                caller.warn_idle(
                    given!(self: board, value, max_memory),
                    "no pieces are placed",
                );
                Source::list(list, control)
            }
            (None, Some(game)) => {
                self.placed(game, board, expected.default_extent((game, board)), caller)
            }
            (None, None) => {
                return Err(Error::input(
                    "the system file names no game; give one, or a list of positions",
                ));
            }
        };
        let mut found = ByBeam::new(source, &expected, &[])?;
        if let ByBeam::Rays { title, .. } = &mut found {
            *title = file.title().map(String::from);
        }
        reply("system", found.verdict(), found, report::render)
    }
}

fn reply<T: Serialize + Send + Sync + 'static>(
    kind: &'static str,
    verdict: Verdict,
    found: T,
    render: fn(&T, Notation) -> String,
) -> Result<Reply> {
    let status = Status::no_unless(verdict != Verdict::Disagrees);
    Reply::of(kind, found)
        .typeset(Check::FORMATS, render)
        .ending(status)
}
