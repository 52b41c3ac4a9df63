//! `plot`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::input::{Input, Positions};
use super::output::Picture;
use super::reply::write_json;
use super::settings::{Bytes, Count, Ends, Pair, Parameter, exclusive};
use super::subject::{self, DOMINANT_HELP, GAME_HELP, MEMORY_HELP, PARAMETER_HELP};
use super::{Caller, Format, Reply, Request};
use crate::game::parse_vectors;
use crate::plot::{self, Figure, Kind, Options, Size, Subject};
use crate::sieve::Board;
use crate::{Error, Game, Result};

/// Draw the P-positions of a game with its predicted lines, as SVG, PNG, PDF or pgfplots
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
Examples:
  slopes plot '(1,2)GDWN' -o positions.svg
  slopes plot '(3,5)GDWN' --kind ratio --log -n 1e7 -o ratio.png
  slopes plot '(1,2)GDWN' --kind deviation --beams 3,4 --size 12x7cm --title '' -o figure.pdf
  slopes plot maharaja --kind board --cell 12,9 -o board.tex
  slopes plot wythoff --kind splitting --max 60 -o splitting.svg
  slopes plot --system spiral-queens -n 200 -o spiral.svg
  slopes plot --positions list.csv --x-range 1e3:1e4 -o list.svg")]
pub struct Plot {
    #[arg(help = GAME_HELP)]
    game: Option<String>,
    /// Draw your own list instead, with the lines that `slopes fit` finds (- for stdin)
    #[arg(long, value_name = "FILE")]
    pub positions: Option<Positions>,
    /// Draw the pieces and the lines of a system file instead
    #[arg(long, value_name = "FILE")]
    system: Option<Input>,
    #[arg(long = "parameter", value_name = "NAME=VALUE", help = PARAMETER_HELP)]
    parameters: Vec<Parameter>,
    /// The picture to write, ending in .svg, .png, .pdf or .tex
    #[arg(short, long, value_name = "FILE", required = true)]
    output: Option<PathBuf>,
    /// What to draw
    #[arg(long, value_enum, default_value_t)]
    kind: Kind,
    /// Columns to sieve, such as 1e8 [default: 100000]; for splitting, the largest p and q [100];
    /// for board, the cells along a side [20]
    #[arg(short = 'n', long, visible_alias = "max", value_name = "N")]
    columns: Option<Count>,
    /// Make the x axis logarithmic
    #[arg(long)]
    log: bool,
    /// The board whose positions are drawn [default: quadrant]
    #[arg(long)]
    board: Option<Board>,
    #[arg(long, value_name = "VECTORS", help = DOMINANT_HELP)]
    dominant: Option<String>,
    #[arg(long, value_name = "G", help = subject::VALUE_HELP)]
    value: Option<Count>,
    /// Draw only these beams, numbered from 1 by increasing slope
    #[arg(long, value_name = "I,J", value_delimiter = ',')]
    beams: Vec<usize>,
    /// With --kind board, show the moves from this cell
    #[arg(long, value_name = "X,Y")]
    cell: Option<Pair>,
    /// The ends of the horizontal axis, such as 0:1e4
    #[arg(long, value_name = "LOW:HIGH", allow_hyphen_values = true)]
    x_range: Option<Ends>,
    /// The ends of the vertical axis
    #[arg(long, value_name = "LOW:HIGH", allow_hyphen_values = true)]
    y_range: Option<Ends>,
    /// The title, as plain text; '' for none
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The whole figure's size in cm, mm, in, pt or px, such as 12x8cm
    #[arg(long, value_name = "WIDTHxHEIGHT")]
    size: Option<Size>,
    #[arg(long, value_name = "SIZE", help = MEMORY_HELP)]
    max_memory: Option<Bytes>,
}

impl Request for Plot {
    fn answer(self, caller: &Caller) -> Result<Reply> {
        let others = given!(self: positions, system, parameters);
        exclusive(given!(self: game), others)?;
        exclusive(given!(self: positions), given!(self: system, parameters))?;
        exclusive(given!(self: value), given!(self: positions, system))?;
        let options = self.options()?;
        let game = self.game.as_deref().map(|it| self.named(it)).transpose()?;
        let picture = self.output.as_deref().map(Picture::claim).transpose()?;
        let system = subject::system_file(self.system.as_ref(), &self.parameters, caller)?;
        let draw = |subject: Subject| plot::draw(subject, &options, &caller.control);
        let figure = match (&game, &self.positions, &system) {
            (Some(game), ..) => draw(Subject::Game(game)),
            (_, Some(positions), _) => {
                let file = positions.path().and_then(Path::file_name);
                let name = file.map_or(positions.to_string(), |it| it.display().to_string());
                draw(Subject::List(&*positions.read(caller)?, &name))
            }
            (.., Some(system)) => draw(Subject::System(system)),
            (None, None, None) => Err(subject::missing("`positions=` or `system=`")),
        }?;
        picture.map_or(Ok(()), |picture| picture.save(&figure))?;
        if let Some(warning) = &figure.warning {
            caller.tell(format_args!("note: {warning}"));
        }
        let file = self.output.map(|path| path.display().to_string());
        let summary = serde_json::json!({"game": game, "kind": options.kind, "file": file});
        Reply::without_json("figure", figure)
            .pictures(Figure::render)
            .writing(Format::Json, move |_, out| write_json(&summary, out))
            .text(Format::Text, move |_| {
                file.iter().map(|file| format!("wrote {file}\n")).collect()
            })
            .answered()
    }
}

impl Plot {
    fn named(&self, name: &str) -> Result<Game> {
        match self.board.unwrap_or(Board::Quadrant).game(name) {
            Err(_) if Path::new(name).is_file() => Err(Error::input(format!(
                "{name} is a file, not a game; draw it with `positions=` or `system=`"
            ))),
            game => subject::valued(game?, self.value),
        }
    }

    fn options(&self) -> Result<Options> {
        Ok(Options {
            kind: self.kind,
            columns: self.columns.map(|it| it.0),
            log: self.log,
            board: self.board,
            dominant: self.dominant.as_deref().map(parse_vectors).transpose()?,
            beams: self.beams.clone(),
            x_range: self.x_range.map(|it| it.0),
            y_range: self.y_range.map(|it| it.0),
            cell: self.cell.map(|it| it.0),
            title: self.title.clone(),
            size: self.size,
            memory_limit: self.max_memory.map(|it| it.0),
        })
    }
}
