//! `sequence`.

use std::path::Path;

use serde::Deserialize;

use super::settings::Count;
use super::subject::{GAME_HELP, VALUE_HELP, valued};
use super::{Caller, Format, Reply, Request};
use crate::game::MAX_COUNT;
use crate::report::sequence as report;
use crate::sequence::{Name, Sequences};
use crate::{Error, Result};

/// Write a game's sequences for the OEIS or a paper
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
Examples:
  slopes sequence wythoff A --from 1 -n 10000 -o b.txt
  slopes sequence maharaja A,B,B-A -n 20 --format latex
  slopes sequence '(1,2)GDWN' y4 --format data
  slopes sequence '(1,2)GDWN' s4 -n 105 --format data")]
pub struct Sequence {
    #[arg(help = GAME_HELP)]
    game: String,
    /// A or B, the x and y of the positions with y ≥ x, or B-A; word, 1 for each column with y ≥ x; x2 or y2 of beam 2; s2 or d2, the
    /// digits of its slope or density. A table takes several, with commas between them
    name: String,
    /// How many terms [default: 100]
    #[arg(short = 'n', long, value_name = "N")]
    terms: Option<Count>,
    /// Start at this term; the lowest position is term 0
    #[arg(long, value_name = "INDEX")]
    from: Option<Count>,
    #[arg(long, value_name = "G", help = VALUE_HELP)]
    value: Option<Count>,
    /// Renumber the terms, so that the first written has this index [default: its own; for digits, how many stand before the point]
    #[arg(long, value_name = "INDEX")]
    offset: Option<i64>,
}

impl Request for Sequence {
    const FORMATS: &[Format] = &[
        Format::Bfile,
        Format::Data,
        Format::Csv,
        Format::Latex,
        Format::Json,
    ];
    const DEFAULT_FORMAT: &str = "by the ending of FILE, or bfile, or csv for several";

    fn format_for(&self, file: Option<&Path>, asked: Option<Format>, _: &Caller) -> Result<Format> {
        let usual = match Name::list(&self.name)?.len() {
            1 => Format::Bfile,
            _ => Format::Csv,
        };
        let by_ending = Format::of_ending(file, &[Format::Csv, Format::Latex, Format::Json]);
        Ok(asked.or(by_ending).unwrap_or(usual))
    }

    fn answer(self, caller: &Caller) -> Result<Reply> {
        let game = valued(self.game.parse()?, self.value)?;
        let names = Name::list(&self.name)?;
        let count = self.terms.map_or(100, |it| it.0);
        let first = self.from.map_or(0, |it| it.0);
        if self.offset.is_some_and(|offset| offset > MAX_COUNT as i64) {
            return Err(Error::input("`offset=` is above the limit of 10^18"));
        }
        let mut found = Sequences::of(&game, &names, first, count, &caller.control)?;
        found.offset = self.offset.unwrap_or(found.offset);
        if let Some(Format::Data) = caller.format {
            caller.warn_idle(given!(self: offset), "a data line has no indices");
        }
        if let Some(Format::Data | Format::Csv) = caller.format {
            report::caveats(&found).for_each(|caveat| caller.tell(caveat));
        }
        let listed = found.sequences.iter().filter(|_| caller.format.is_none());
        let lists = listed
            .map(|it| (it.name.to_string(), it.terms.iter().collect()))
            .collect();
        let mut reply = Reply::of("sequences", found)
            .writing(Format::Bfile, report::write_bfile)
            .writing(Format::Data, report::write_data)
            .writing(Format::Csv, report::write_csv)
            .writing(Format::Latex, report::write_latex)
            .answered()?;
        reply.lists = lists;
        Ok(reply)
    }
}
