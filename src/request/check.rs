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
use crate::{Error, Game, Result, Solver, fit};

/// The extent of a run, unless another is asked for: the sieve is quicker than other boards.
const COLUMNS: u64 = 1_000_000;
const PIECES: u64 = 100_000;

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
        let sieving = given!(self: columns, dominant, frequency, method);
        exclusive(given!(self: positions), sieving)?;
        if let Some(file) = subject::system_file(self.system.as_ref(), &self.parameters, caller)? {
            return self.check_system(&file, caller);
        }
        let board = self.board.unwrap_or(Board::Quadrant);
        let game = self.game_on(board, None)?;
        let game = game.ok_or_else(|| subject::missing("`system=`"))?;
        let source = self.placed(&game, board, COLUMNS, caller);
        if let Some(positions) = &self.positions {
            let found = ByEntry::new(&*positions.read(caller)?, source)?;
            reply("list", found.verdict, found, report::render_list)
        } else if board != Board::Quadrant {
            let (name, file) = bundled_for(&game, board)?;
            let note = format!("note: the prediction is that of the bundled system {name}");
            caller.tell(note);
            self.check_system(&file, caller)
        } else {
            self.check_game(&game, source, caller)
        }
    }
}

impl Check {
    /// The game that is named, or else `otherwise`, with any Grundy value.
    fn game_on(&self, board: Board, otherwise: Option<&Game>) -> Result<Option<Game>> {
        let named = self.game.as_deref().map(|name| board.game(name));
        let game = named.or(otherwise.cloned().map(Ok));
        game.map(|it| subject::valued(it?, self.value)).transpose()
    }

    fn placed<'a>(&self, game: &'a Game, on: Board, usual: u64, caller: &'a Caller) -> Source<'a> {
        let extent = self.columns.map_or(usual, |it| it.0);
        let source = Source::new(Origin::Rules(game, on), extent, &caller.control);
        source.within(self.max_memory.map(|it| it.0))
    }

    fn check_game(&self, game: &Game, source: Source, caller: &Caller) -> Result<Reply> {
        let numeric = Solver::new().method(crate::Method::Numeric);
        let (_, solver) =
            subject::declared(self.game.as_deref(), self.dominant.as_deref(), numeric)?;
        let (proof, automaton);
        let mut source = source;
        if let Some(Method::Automaton) = self.method {
            caller.warn_idle(given!(self: max_memory), "the automaton needs hardly any");
            proof = Prover::new().for_automaton(game, &caller.control)?;
            automaton = Automaton::new(&proof, &caller.control)?;
            source.origin = Origin::Automaton(game, &automaton);
        }
        let slopes = fit::slopes(source, &solver, 0)?;
        if slopes.fit().is_some() {
            caller.warn_idle(given!(self: frequency), "a blocking game has no prediction");
        }
        let found = ByBeam::of_game(source, &slopes, &self.frequency)?;
        reply("game", found.verdict(), found, report::render)
    }

    fn check_system(&self, file: &SystemFile, caller: &Caller) -> Result<Reply> {
        let idle = given!(self: dominant, frequency, method);
        caller.warn_idle(idle, "the prediction is a system file's");
        if self.positions.is_some() && self.game.is_some() {
            return Err(Error::input(
                "a list is held against a game or against `system=`, not both",
            ));
        }
        let list = self.positions.as_ref().map(|it| it.read(caller));
        let (list, expected) = (list.transpose()?, Expected::of_file(file, &caller.control)?);
        let (own_game, own_board) = expected.rules().unzip();
        let board = self.board.or(own_board).unwrap_or(Board::Quadrant);
        let game = self.game_on(board, own_game)?;
        let source = match (&list, &game, &expected) {
            (Some(list), ..) => {
                let idle = given!(self: board, value, max_memory);
                caller.warn_idle(idle, "no pieces are placed");
                Source::list(list, &caller.control)
            }
            (_, Some(game), Expected::Game(_)) if expected.rules() == Some((game, board)) => {
                self.placed(game, board, COLUMNS, caller)
            }
            (_, Some(game), _) => self.placed(game, board, PIECES, caller),
            (None, None, _) => {
                return Err(Error::input(
                    "the system file names no game; give one, or a list of positions",
                ));
            }
        };
        let found = ByBeam::of_system(source, &expected, file.title())?;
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
    let reply = Reply::of(kind, found).typeset(Check::FORMATS, render);
    reply.ending(status)
}
