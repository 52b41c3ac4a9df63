//! `survey`.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use serde::Deserialize;

use super::input::Input;
use super::output::{Picture, is_closed_pipe};
use super::settings::{Count, Time, exclusive, refuse};
use super::{Caller, Format, OutputFile, Reply, Request};
use crate::report::survey::{self as report, Layout, Rows};
use crate::survey::{self, Games, Row, Shard, TableFormat, Tally};
use crate::{Control, Error, Result, plot};

const ENDING_CHOOSES: &str =
    "with `output=` the file's ending chooses its format; name it .jsonl, .csv or .tex";
/// How many lines of a list that are no games get a warning. All get their rows.
const SHOWN_MISPRINTS: usize = 10;

/// Tabulate the slopes, densities and stability of a family or a list of games
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
Examples:
  slopes survey '(p,q)GDWN' --max 8
  slopes survey gdwn:p,q --max 100 -o gdwn.csv --plot gdwn.png
  slopes survey --games games.txt --degree -n 1e7 --game-timeout 5m -o games.jsonl
  slopes survey GDN_k --max 12 --degree --format latex
  slopes survey 'GDN+(j,l)(l,j)' --max 8 --prove
  parallel slopes survey gdn:p,q --max 300 --shard {}/4 --threads 1 -o part{}.jsonl ::: 1 2 3 4

The same command goes on from where a stopped run left the file. A game that fails or runs out of
time gets a row that says so. With -o, --format is that of the summary.")]
pub struct Survey {
    /// A game with letters for numbers, such as '(p,q)GDWN', GDN_k or 'k-blocking wythoff'
    family: Option<String>,
    /// The largest value of the family's parameters
    #[arg(long, value_name = "P")]
    max: Option<Count>,
    /// Survey the games in this file instead, one on each line (- for standard input)
    #[arg(long, value_name = "FILE")]
    games: Option<Input>,
    /// The same as a list, for a program.
    #[arg(skip)]
    names: Option<Vec<String>>,
    /// Write the rows to this .jsonl or .csv file, resuming it if it exists, and print a summary; or
    /// to a .tex file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Start the file afresh instead of resuming it
    #[arg(long)]
    overwrite: bool,
    /// Also find the degree of each solution, where that takes under two minutes or so
    #[arg(long)]
    degree: bool,
    /// Also try to prove each game cordial, and give the bounds
    #[arg(long)]
    prove: bool,
    /// Also check each solution on this many sieved columns [default: 0]
    #[arg(short = 'n', long)]
    columns: Option<Count>,
    /// The highest frequency at which the lowest unstable mode is always sought [default: as for `slopes stability`]
    #[arg(long, value_name = "W")]
    window: Option<Count>,
    /// Give up a game after this long: seconds, or a number with s, m or h
    #[arg(long, value_name = "TIME")]
    game_timeout: Option<Time>,
    /// Do only the games I, I+N, I+2N, …, with I from 1 to N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Draw the (p,q) plane, coloured by verdict, in this .svg, .png, .pdf or .tex file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl Request for Survey {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv, Format::Latex];

    fn format_for(&self, _: Option<&Path>, asked: Option<Format>, _: &Caller) -> Result<Format> {
        let is_piped = self.output.as_deref() == Some(Path::new("-"));
        Ok(asked.unwrap_or(if is_piped { Format::Json } else { Format::Text }))
    }

    fn answer(self, caller: &Caller) -> Result<Reply> {
        let table = self.table(caller)?;
        let format = caller.format.unwrap_or(Format::Text);
        let file = self.output.as_deref().filter(|&path| path != "-");
        let is_latex = Format::of_ending(file, &[Format::Latex]).is_some();
        if let Some(path) = file.filter(|_| !is_latex) {
            return table.fill_file(path, self.overwrite, format);
        }
        caller.warn_idle(
            given!(self: overwrite),
            "only .jsonl and .csv files are resumed",
        );
        let Some(path) = file else {
            let mut reply = Reply::without_json("rows", table);
            for &format in Self::FORMATS {
                reply = reply.writing(format, move |table, out| table.write(format, out));
            }
            return reply.answered();
        };
        if !caller.may_want(&[Format::Text, Format::Latex]) {
            return Err(Error::input(ENDING_CHOOSES));
        }
        OutputFile::claim(path)?.fill(|out| table.write(Format::Latex, out))?;
        Reply::without_json("file", ())
            .text(format, |()| String::new())
            .answered()
    }
}

impl Survey {
    fn table(&self, caller: &Caller) -> Result<Table> {
        let lists = given!(self: games, names).into_iter().map(|_| "games");
        exclusive(lists.collect(), given!(self: family, max))?;
        if self.output.is_none() {
            refuse(given!(self: overwrite), "needs `output=`")?;
        }
        // Only to refuse a bad path before the work.
        self.plot.as_deref().map(Picture::claim).transpose()?;
        let mut games = match (&self.games, &self.names, &self.family, self.max) {
            (Some(list), ..) => {
                let games = Games::list(&list.text()?).map_err(|error| list.blame(error))?;
                tell_of_other_lines(games, list, caller)
            }
            (_, Some(names), ..) => {
                tell_of_other_lines(Games::named(names)?, "the list of games", caller)
            }
            (.., Some(name), Some(max)) => Games::family(name.parse()?, max.0, &caller.control)?,
            _ => {
                return Err(Error::input(
                    "a family and `max=` are required, or else `games=`",
                ));
            }
        };
        games.shard = self.shard.unwrap_or(games.shard);
        let survey = survey::Survey {
            games,
            degree: self.degree,
            columns: self.columns.map_or(0, |it| it.0),
            prove: self.prove,
            window: self.window.map(|it| it.0),
            game_timeout: self.game_timeout.as_ref().map_or(Duration::MAX, |it| it.0),
        };
        survey.validate()?;
        if self.plot.is_some() && !survey.games.has_pairs() {
            return Err(Error::input(
                "`plot=` draws the (p,q) plane, and none of these games has one ray (p,q) with p < q",
            ));
        }
        Ok(Table {
            survey,
            picture: self.plot.clone(),
            control: caller.control.clone(),
            kept: caller.format.is_none().then(OnceLock::new),
        })
    }
}

/// A survey that runs as its rows are written, so that each is seen as soon as it is found.
struct Table {
    survey: survey::Survey,
    picture: Option<PathBuf>,
    control: Control,
    /// The rows of the first run, if they may be asked for in another format.
    kept: Option<OnceLock<Vec<Row>>>,
}

impl Table {
    /// Resumes a file, and replies with its summary.
    fn fill_file(self, path: &Path, overwrite: bool, format: Format) -> Result<Reply> {
        let format = match (format, TableFormat::of_path(path)?) {
            (Format::Text | Format::Json, _) => Format::Text,
            (Format::Csv, TableFormat::Csv) => Format::Csv,
            _ => return Err(Error::input(ENDING_CHOOSES)),
        };
        let tally = self.survey.run_into(path, overwrite, &self.control)?;
        self.draw(&tally)?;
        let text = move |tally: &Tally| report::summary(&self.survey.games, tally);
        Reply::of("summary", tally).text(format, text).answered()
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let layout = match format {
            Format::Json => Layout::File(TableFormat::JsonLines),
            Format::Csv => Layout::File(TableFormat::Csv),
            Format::Latex => Layout::Latex,
            _ => Layout::Text,
        };
        let mut rows = Rows::new(&self.survey, layout);
        let mut print = |text: String| {
            let printed = out.write_all(text.as_bytes()).and_then(|()| out.flush());
            match printed.map_err(Error::from) {
                // The reader has had enough of the rows, but the picture needs them all.
                Err(error) if is_closed_pipe(&error) && self.picture.is_some() => Ok(()),
                printed => printed,
            }
        };
        print(rows.header())?;
        if let Some(kept) = self.kept.as_ref().and_then(OnceLock::get) {
            kept.iter().try_for_each(|row| print(rows.line(row)))?;
        } else {
            let mut found = Vec::new();
            self.draw(
                &self
                    .survey
                    .run(Tally::default(), &self.control, &mut |row| {
                        found.extend(self.kept.as_ref().map(|_| row.clone()));
                        print(rows.line(row))
                    })?,
            )?;
            self.kept.as_ref().map(|kept| kept.set(found));
        }
        print(rows.footer())
    }

    fn draw(&self, tally: &Tally) -> Result<()> {
        let draw = |path| Picture::claim(path)?.save(&plot::survey(&self.survey.games, tally));
        self.picture.as_deref().map_or(Ok(()), draw)
    }
}

fn tell_of_other_lines(games: Games, list: impl Display, caller: &Caller) -> Games {
    for line in games.title_lines.iter().take(SHOWN_MISPRINTS) {
        caller.tell(format!("note: {list}, line {line}: skipped as a title"));
    }
    for misprint in games.misprints().take(SHOWN_MISPRINTS) {
        caller.tell(format!("warning: {list}, {misprint}"));
    }
    if let more @ 1.. = games.misprints().skip(SHOWN_MISPRINTS).count() {
        let warning = format!("warning: {list} has {more} more lines that are no games");
        caller.tell(warning);
    }
    games
}
