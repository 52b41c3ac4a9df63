//! `slopes export`.

use std::io::Write;
use std::path::{Path, PathBuf};

use slopes::algebra::multivariate::Dialect;
use slopes::game::parse_vectors;

use slopes::{Game, Method, Result, Solver};

use crate::files;
use crate::session::{Answer, Session};

const HELP: &str = "\
The denominators are cleared, and one extra variable keeps them from vanishing.

Examples:
  slopes export '(1,2)GDWN' -o game.ms && msolve -f game.ms
  slopes export '(1,2)GDN' --format singular | Singular -q
  slopes export '(1,2)GDN' --format sage -o game.sage
  slopes export --dominant '(1,1)(1,3)(3,1)' | slopes groebner -";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Arguments {
    /// The game, such as '(1,2)GDWN'
    #[arg(required_unless_present = "dominant")]
    game: Option<String>,
    /// Declare the dominant vectors, as in '(1,1)(1,3)(3,1)'; (1,0) and (0,1) are implied
    #[arg(long, value_name = "VECTORS")]
    dominant: Option<String>,
    /// The program to write for [default: by the file's ending, otherwise msolve]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Also what `slopes groebner` reads (.ms)
    Msolve,
    /// A script that prints dimension, degree and basis (.sing)
    Singular,
    /// The same for Sage (.sage)
    Sage,
    /// The variables and polynomials (.json)
    Json,
}

impl Format {
    fn of(path: Option<&Path>) -> Self {
        let ending = path
            .and_then(Path::extension)
            .map(|ending| ending.to_string_lossy().to_lowercase());
        match ending.as_deref() {
            Some("sing") => Self::Singular,
            Some("sage") => Self::Sage,
            Some("json") => Self::Json,
            _ => Self::Msolve,
        }
    }
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<Answer> {
    let dominant = arguments
        .dominant
        .as_deref()
        .map(parse_vectors)
        .transpose()?;
    let game = match &arguments.game {
        Some(name) => name.parse()?,
        None => Game::from_moves(dominant.iter().flatten().copied(), [])?,
    };
    let solver = dominant
        .into_iter()
        .fold(Solver::new().method(Method::Numeric), Solver::dominant);
    let system = solver.solve(&game, &session.control)?.system()?;
    let path = arguments
        .output
        .as_deref()
        .filter(|&path| path != Path::new("-"));
    let text = match arguments.format.unwrap_or_else(|| Format::of(path)) {
        Format::Msolve => system.export(Dialect::Msolve),
        Format::Singular => system.export(Dialect::Singular),
        Format::Sage => system.export(Dialect::Sage),
        Format::Json => {
            let object = serde_json::json!({
                "schema": 1,
                "game": game,
                "variables": system.variables(),
                "characteristic": system.characteristic(),
                "polynomials": system.polynomials(),
            });
            format!("{object}\n")
        }
    };
    let write = |output: &mut dyn Write| Ok(output.write_all(text.as_bytes())?);
    match path {
        Some(path) => files::write_whole(path, write)?,
        None => session.stream(write)?,
    }
    Ok(Answer::Given)
}
