//! `sieve`.

use std::path::Path;

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::Value;

use super::reply::write_json;
use super::settings::{Bytes, Count, refuse};
use super::subject::{GAME_HELP, MEMORY_HELP, VALUE_HELP, modular_game, valued};
use super::{Caller, Format, Reply, Request, array};
use crate::play::{ModularGame, parse_pile};
use crate::positions::{Route, Stretch};
use crate::sieve::{Board, ListFormat};
use crate::{Error, Result};

/// List the P-positions of a game, or place its pieces on another board
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
On the spiral, octant and boustrophedon boards, csv gives each piece's x and y; bfile and binary give
the number of its cell along the walk, from 0. The format json is the same as summary.

Examples:
  slopes sieve '(1,2)GDWN' -n 1000
  slopes sieve queens -n 1e9 --format summary
  slopes sieve maharaja -n 10000 --format bfile -o b307281.txt
  slopes sieve queens -n 1e10 --method automaton --format summary
  slopes sieve 3-blocking-wythoff -n 1000
  slopes sieve maharaja --from 10^100 -n 5
  slopes sieve queens --board spiral -n 1e6 -o spiral.csv")]
pub struct Sieve {
    #[arg(help = GAME_HELP)]
    game: String,
    /// Columns to sieve, such as 1e6 or 10^9; pieces, on the spiral and boustrophedon [default: 100]
    #[arg(short = 'n', long, value_name = "N")]
    columns: Option<Count>,
    /// Start at this column, such as 1e9 or 10^100; a far one needs a game that `prove` closes
    #[arg(long, value_name = "X")]
    from: Option<String>,
    #[arg(long, value_name = "G", help = VALUE_HELP)]
    value: Option<Count>,
    /// How the positions are found; they are the same either way
    #[arg(long, value_enum, default_value_t)]
    method: Route,
    /// The cells, and the order in which they are tried [default: quadrant]
    #[arg(long)]
    board: Option<Board>,
    #[arg(long, value_name = "SIZE", help = MEMORY_HELP)]
    max_memory: Option<Bytes>,
}

impl Request for Sieve {
    const FORMATS: &[Format] = &[
        Format::Csv,
        Format::Bfile,
        Format::Binary,
        Format::Summary,
        Format::Json,
    ];
    const DEFAULT_FORMAT: &str = "csv";

    fn format_for(
        &self,
        file: Option<&Path>,
        asked: Option<Format>,
        caller: &Caller,
    ) -> Result<Format> {
        let is_misleading = |path: &&Path| {
            path.extension()
                .is_some_and(|it| !it.eq_ignore_ascii_case("csv"))
        };
        if let Some(path) = file.filter(is_misleading).filter(|_| asked.is_none()) {
            caller.tell(format_args!(
                "warning: {} gets CSV whatever its name; `format=` chooses json, bfile or binary",
                path.display()
            ));
        }
        Ok(asked.unwrap_or(Format::Csv))
    }

    /// A list is too long to keep, so the sieve runs as the reply is written.
    fn answer(self, caller: &Caller) -> Result<Reply> {
        let columns = self.columns.map_or(100, |it| it.0);
        let board = self.board.unwrap_or(Board::Quadrant);
        let format = caller.format.unwrap_or(Format::Summary);
        let modular = match board {
            Board::Quadrant => modular_game(&self.game, "P-position in each column")?,
            _ => None,
        };
        let may_prove = self.from.is_some() || self.method == Route::Automaton;
        if may_prove && (board != Board::Quadrant || modular.is_some()) {
            return Err(Error::input(
                "`from=` and `method=automaton` are for two-pile games on the quadrant",
            ));
        }
        if let Some(game) = modular {
            refuse(given!(self: value), "is for two-pile games of the notation")?;
            caller.warn_idle(
                given!(self: max_memory),
                "a modular game is searched, not sieved",
            );
            return list_modular(game, columns, format, caller);
        }
        let game = board.game(&self.game)?;
        if game != self.game.parse()? {
            caller.tell(format_args!(
                "On the {board} this is the whole piece, {game}."
            ));
        }
        let stretch = Stretch {
            game: valued(game, self.value)?,
            board,
            first: self.from.as_deref().map_or(Ok(BigUint::ZERO), parse_pile)?,
            columns,
            route: self.method,
            memory_limit: self.max_memory.map(|it| it.0),
        };
        let control = caller.control.clone();
        match list_format(format) {
            Some(list) => Reply::without_json("list", stretch)
                .writing(format, move |it, out| it.write(list, out, &control))
                .answered(),
            None if format == Format::Array => array::of(&stretch, &control),
            None => summary(stretch.summarise(&control)?, format),
        }
    }
}

fn list_format(format: Format) -> Option<ListFormat> {
    match format {
        Format::Csv => Some(ListFormat::Csv),
        Format::Bfile => Some(ListFormat::Bfile),
        Format::Binary => Some(ListFormat::Binary),
        _ => None,
    }
}

fn summary(summary: Value, format: Format) -> Result<Reply> {
    Reply::of("summary", summary)
        .writing(format, write_json)
        .answered()
}

fn list_modular(game: ModularGame, columns: u64, format: Format, caller: &Caller) -> Result<Reply> {
    let found = game.p_positions(columns, &caller.control)?;
    if let Some(list) = list_format(format) {
        caller.tell(found.completeness());
        let reply = Reply::without_json("list", found);
        reply
            .writing(format, move |found, out| found.write(list, out))
            .answered()
    } else if format == Format::Array {
        if !found.complete {
            caller.tell(found.completeness());
        }
        let kind = if game.piles == 2 { "pairs" } else { "triples" };
        let piles = found.positions.iter().flatten();
        array::reply(kind, piles.flat_map(|pile| pile.to_le_bytes()).collect())
    } else {
        summary(serde_json::json!(found), format)
    }
}
