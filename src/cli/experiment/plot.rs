//! `slopes plot`.

use std::path::PathBuf;

use serde::Serialize;
use slopes::analysis::check::{self, Prediction};
use slopes::game::{Game, parse_count};
use slopes::report::plot::{self, Figure, ImageFormat, Plot};
use slopes::sieve::Board;
use slopes::{Error, Result};

use super::sieve::BoardName;
use super::{Declared, GAME_HELP, Memory};
use crate::files;
use crate::session::{Answer, Session, TextOrJson};

/// Draw the P-positions of a game with its predicted lines, as SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slopes plot '(1,2)GDWN' -o positions.svg
  slopes plot '(3,5)GDWN' --kind ratio --log -n 1e7 -o ratio.png
  slopes plot '(1,2)GDWN' --kind spectrum -n 1e7 -o spectrum.svg
  slopes plot queens --board spiral -n 200 -o spiral.svg")]
pub struct Arguments {
    #[arg(help = GAME_HELP)]
    game: String,
    /// The picture to write, ending in .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What to draw
    #[arg(long, value_enum, ignore_case = true, default_value_t = Kind::Positions)]
    kind: Kind,
    /// Columns to sieve, such as 1000 or 1e8
    #[arg(
        short = 'n',
        long,
        allow_negative_numbers = true,
        value_name = "N",
        default_value = "100000"
    )]
    columns: String,
    /// Make the x axis logarithmic
    #[arg(long, alias = "log-x")]
    log: bool,
    /// The board whose positions are drawn
    #[arg(long, value_enum, ignore_case = true, default_value_t = BoardName::Quadrant)]
    board: BoardName,
    #[command(flatten)]
    declared: Declared,
    /// How to report the file that was written
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    memory: Memory,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// y against x
    Positions,
    /// y/x against x
    Ratio,
    /// The distance of each beam from its line
    Deviation,
    /// The frequencies in ln x of that distance
    Spectrum,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let game: Game = self.game.parse()?;
        let format = ImageFormat::of_path(&self.output)?;
        // The file is opened first, so that a bad path does not cost a long run.
        files::write_whole(&self.output, |out| {
            Ok(out.write_all(&self.draw(&game, session)?.render(format)?)?)
        })?;

        let file = self.output.to_string_lossy();
        match self.format {
            TextOrJson::Text => session.print(format_args!("wrote {file}\n"))?,
            TextOrJson::Json => session
                .print_json(&serde_json::json!({"game": game, "kind": self.kind, "file": file}))?,
        }
        Ok(Answer::Given)
    }

    fn draw(&self, game: &Game, session: &Session) -> Result<Figure> {
        let (columns, limit, control) = (
            parse_count(&self.columns)?,
            self.memory.max_memory,
            &session.control,
        );
        let plot = Plot::new(game, columns).log(self.log).memory_limit(limit);
        let board = Board::from(self.board);
        if board != Board::Quadrant {
            if self.kind != Kind::Positions || self.log || self.declared.dominant.is_some() {
                return Err(Error::input(format!(
                    "on the {board} only the positions can be drawn, without --log or --dominant"
                )));
            }
            return plot.board(board, control);
        }

        let solution = match self.declared.solve(game, session) {
            Err(Error::Limit(reason)) if matches!(self.kind, Kind::Positions | Kind::Ratio) => {
                session.message(format_args!(
                    "note: no lines are predicted, because {reason}"
                ));
                return if self.kind == Kind::Ratio {
                    plot.ratio(control)
                } else {
                    plot.positions(control)
                };
            }
            solution => solution?,
        };
        if !solution.is_valid() {
            return Err(Error::input(Declared::INVALID));
        }
        let prediction = Prediction::from(&solution);
        let plot = plot.prediction(Some(&prediction));
        match self.kind {
            Kind::Positions => plot.positions(control),
            Kind::Ratio => plot.ratio(control),
            Kind::Deviation => plot.deviation(control),
            Kind::Spectrum => {
                let check = check::check_within(game, &prediction, columns, limit, control)?;
                plot::spectrum(game, &check, &[])
            }
        }
    }
}
