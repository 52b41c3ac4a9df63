//! `rewrite`.

use serde::Deserialize;

use super::settings::Count;
use super::{Caller, Format, Reply, Request, Status};
use crate::report::queens as report;
use crate::sources::queens::{Ending, Reading, Rewriting, Seed};
use crate::{Error, Game, Result};

/// Derive the tuple digraph and the rewriting rules of the greedy queens, and run the rules
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
The exit code is 1 if the rules do not regenerate the queens from the seed.

Examples:
  slopes rewrite queens
  slopes rewrite queens -n 1e5 --patterns before --format dot
  slopes rewrite queens --seed 01010001010101,010010000001001001001000000100001000")]
pub struct Rewrite {
    /// The game, which must be queens, also written (1,-1)GDN
    game: String,
    /// Columns to sieve, such as 1e5 or 10^9 [default: 1e7]
    #[arg(short = 'n', long, value_name = "N")]
    columns: Option<Count>,
    /// Whether a tuple's patterns are read before or after its queen is placed
    #[arg(long, value_enum, default_value_t)]
    patterns: Reading,
    /// Run the rules by generations from these two words [default: as a queue, from a derived seed]
    #[arg(long, value_name = "ROWS,ANTIDIAGONALS")]
    seed: Option<String>,
}

impl Request for Rewrite {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Dot];

    fn answer(self, caller: &Caller) -> Result<Reply> {
        let game: Game = self.game.parse()?;
        if game != "queens".parse()? {
            return Err(Error::input(format!(
                "the tuples and rules are defined for queens, (1,-1)GDN, and not for {game}"
            )));
        }
        let seed: Option<Seed> = self.seed.as_deref().map(str::parse).transpose()?;
        let columns = self.columns.map_or(10_000_000, |it| it.0);
        let system = Rewriting::derive(columns, self.patterns, &caller.control)?;
        let run = system.run(seed.as_ref(), &caller.control)?;
        let regenerates = run.replay.verdict == Ending::Regenerates;
        if !regenerates && caller.format == Some(Format::Dot) {
            caller.tell(report::outcome(&run.replay));
        }
        Reply::of("rewriting", run)
            .writing(Format::Text, report::text)
            .writing(Format::Dot, |run, out| report::graphviz(&run.system, out))
            .ending(Status::no_unless(regenerates))
    }
}
