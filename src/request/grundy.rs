//! `grundy`.

use std::path::Path;

use serde::Deserialize;

use super::outcome::{GAME_HELP, RELATIVES};
use super::settings::{Count, Pair, exclusive, refuse};
use super::{Caller, Format, Reply, Request};
use crate::play::{AtomicWeights, Differences, Relative, Rules};
use crate::report::play as report;
use crate::{Error, Result, Vector, plot};

const EXAMPLES: &str = "\
A table has a row for each x, and its b-file goes by antidiagonals. A file whose name ends in .svg,
.png, .pdf or .tex gets a heat map.

Examples:
  slopes grundy wythoff --size 20
  slopes grundy '(1,2)GDWN' --size 2000 -o values.png
  slopes grundy queens --size 100 --format csv
  slopes grundy wythoff --start 2,0 --ray 0,1";

/// Tabulate Grundy values, or find the period of their differences along a ray
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = EXAMPLES, after_long_help = format!("{EXAMPLES}\n\n{RELATIVES}
  slopes grundy knight --start 11,11 --ray 1,2
  slopes grundy matchbox:3 --third 4
  slopes grundy end-nim --middle 1,3,2 --size 8"))]
pub struct Grundy {
    #[arg(help = GAME_HELP)]
    game: String,
    /// Rows and columns of the table: each pile runs from 0 to N−1 [default: 16]
    #[arg(short = 'n', long, value_name = "N")]
    size: Option<Count>,
    /// Instead of a table, follow this direction and look for a period in the differences
    #[arg(long, value_name = "DX,DY")]
    ray: Option<Pair>,
    /// Where the ray begins [default: 0,0]
    #[arg(long, value_name = "X,Y")]
    start: Option<Pair>,
    /// Steps along the ray [default: 1500, or fewer along a long ray]
    #[arg(long, value_name = "N")]
    steps: Option<Count>,
    /// In a game of three piles, the size of the third [default: 0]
    #[arg(long, value_name = "Z", hide_short_help = true)]
    third: Option<u32>,
    /// In end-nim, tabulate the atomic weights of α,STACKS,β for α and β from 1 to N
    #[arg(long, value_name = "STACKS", hide_short_help = true)]
    middle: Option<String>,
}

impl Request for Grundy {
    const FORMATS: &[Format] = &[Format::Text, Format::Csv, Format::Json, Format::Bfile];
    const DEFAULT_FORMAT: &str = "by the ending of FILE, or text";

    fn format_for(&self, file: Option<&Path>, asked: Option<Format>, _: &Caller) -> Result<Format> {
        let picture = Format::of_ending(file, &Format::PICTURES.map(|it| it.0));
        match (file, asked, picture) {
            (_, Some(_), Some(_)) => Err(Error::input("a heat map takes no `format=`")),
            (None, ..) => Ok(asked.unwrap_or(Format::Text)),
            (Some(path), ..) => asked.or(picture).or(Format::of_ending(file, &Self::FORMATS[..3])).ok_or_else(|| {
                Error::input(format!(
                    "{} does not end in .svg, .png, .pdf, .tex, .csv, .json or .txt; rename it, or give `format=`",
                    path.display()
                ))
            }),
        }
    }

    fn answer(self, caller: &Caller) -> Result<Reply> {
        exclusive(given!(self: ray), given!(self: size, third, middle))?;
        exclusive(given!(self: third), given!(self: middle))?;
        let rules: Rules = self.game.parse()?;
        let (size, control) = (self.size.map_or(16, |it| it.0), &caller.control);
        if let Some(ray) = self.ray {
            if !caller.may_want(Self::FORMATS) {
                return Err(Error::input(
                    "a heat map shows a table, so it takes no `ray=`",
                ));
            }
            let start = self.start.map_or(Vector::new(0, 0), |it| it.0);
            let table = |width, height| rules.grundy_table(width, height, control);
            let found = Differences::along(start, ray.0, self.steps.map(|it| it.0), &table)?;
            return Reply::of("ray", found)
                .text(Format::Text, report::differences)
                .writing(Format::Csv, report::values_csv)
                .writing(Format::Bfile, report::values_bfile)
                .answered();
        }
        refuse(given!(self: start, steps), "needs `ray=`")?;
        if let Some(middle) = &self.middle {
            return weigh(&rules, middle, size, caller);
        }
        let table = match (&rules, self.third) {
            (_, None) => rules.grundy_table(size, size, control),
            (Rules::Relative(Relative::Modular(game)), Some(third)) => {
                game.grundy_slice(size, third, control)
            }
            _ => Err(Error::input(
                "`third=` is for modular-wythoff and matchbox on three piles",
            )),
        }?;
        Reply::of("table", table)
            .writing(Format::Text, report::write_text)
            .writing(Format::Csv, report::write_csv)
            .writing(Format::Bfile, report::write_bfile)
            .pictures(|table, image| plot::grundy(table).render(image))
            .answered()
    }
}

fn weigh(rules: &Rules, middle: &str, size: u64, caller: &Caller) -> Result<Reply> {
    if *rules != Rules::Relative(Relative::EndNim) {
        return Err(Error::input("`middle=` is for end-nim"));
    }
    if !caller.may_want(&[Format::Text, Format::Csv, Format::Json]) {
        return Err(Error::input(
            "atomic weights are games and need not be numbers: ask for text, csv or json",
        ));
    }
    let weights = AtomicWeights::around(middle, size, &caller.control)?;
    Reply::of("weights", weights)
        .writing(Format::Text, report::weights_text)
        .writing(Format::Csv, report::weights_csv)
        .answered()
}
