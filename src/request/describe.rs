//! `describe`.

use serde::Deserialize;

use super::settings::{Bytes, Count};
use super::subject::GAME_HELP;
use super::{Caller, Format, Reply, Request, Status};
use crate::Result;
use crate::describe::Describer;
use crate::report::description::render;

/// Give the P-positions exactly: by a recurrence, a morphism or a dictionary, with proof
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
If nothing exact is found, it gives the reason and exits with 3. No game is ever called not morphic.

Examples:
  slopes describe '1-Wythoff+(2,4)(4,2)'
  slopes describe maharaja --moves 12
  slopes describe queens --format sage > queens.py")]
pub struct Describe {
    #[arg(help = GAME_HELP)]
    game: String,
    /// List the single moves with both parts up to N that change no P-position
    #[arg(long, value_name = "N")]
    moves: Option<Count>,
    /// The memory that a search may fill; the work allowed is in proportion [default: 500MB]
    #[arg(long, value_name = "SIZE")]
    max_memory: Option<Bytes>,
}

impl Request for Describe {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Latex, Format::Sage];

    fn answer(self, caller: &Caller) -> Result<Reply> {
        let describer = Describer {
            moves: self.moves.map(|it| it.0),
            max_memory: self.max_memory.map(|it| it.0),
        };
        let found = describer.describe(&self.game.parse()?, &caller.control)?;
        let status = match found.is_exact() {
            true => Status::Answered,
            false => Status::Open,
        };
        Reply::of("description", found)
            .typeset(Self::FORMATS, render)
            .ending(status)
    }
}
