//! `export`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::input::Input;
use super::settings::{Parameter, exclusive};
use super::subject::{self, DOMINANT_HELP, GAME_HELP, PARAMETER_HELP, SYSTEM_HELP};
use super::{Caller, Format, Reply, Request};
use crate::algebra::multivariate::{Dialect, System};
use crate::evidence::GameSolution;
use crate::{Game, Method, Result, Solver};

/// Write a game's polynomial system for msolve, Singular or Sage
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
The denominators are cleared, and one extra variable keeps them from vanishing. The scripts print the
dimension, the degree and a basis.

Examples:
  slopes export '(1,2)GDWN' -o game.ms && msolve -f game.ms
  slopes export '(1,2)GDN' --format singular | Singular -q
  slopes export '(1,2)GDN' --format sage -o game.sage
  slopes export --system spiral-queens -o spiral.ms
  slopes export --dominant '(1,1)(1,3)(3,1)' | slopes groebner -")]
pub struct Export {
    #[arg(help = GAME_HELP)]
    game: Option<String>,
    #[arg(long, value_name = "VECTORS", help = DOMINANT_HELP)]
    dominant: Option<String>,
    #[arg(long, value_name = "FILE", help = SYSTEM_HELP)]
    system: Option<Input>,
    #[arg(long = "parameter", value_name = "NAME=VALUE", help = PARAMETER_HELP)]
    parameters: Vec<Parameter>,
}

#[derive(Serialize)]
struct Exported {
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
    game: Option<Game>,
    #[serde(flatten)]
    system: System,
}

impl Exported {
    fn script(&self, dialect: Dialect) -> String {
        let warning = self.warning.as_ref().zip(dialect.comment());
        let warning = warning.map(|(warning, comment)| format!("{comment} WARNING: {warning}\n"));
        warning.unwrap_or_default() + &self.system.export(dialect)
    }
}

impl Request for Export {
    const FORMATS: &[Format] = &[Format::Msolve, Format::Singular, Format::Sage, Format::Json];
    const DEFAULT_FORMAT: &str = "by the ending of FILE (.sing, .sage, .json), or msolve";

    fn format_for(&self, file: Option<&Path>, asked: Option<Format>, _: &Caller) -> Result<Format> {
        Ok(asked
            .or(Format::of_ending(file, Self::FORMATS))
            .unwrap_or(Format::Msolve))
    }

    fn answer(self, caller: &Caller) -> Result<Reply> {
        exclusive(given!(self: system), given!(self: game, dominant))?;
        let (game, system, warning) =
            match subject::system_file(self.system.as_ref(), &self.parameters, caller)? {
                Some(file) => (None, file.system()?, None),
                None => {
                    let numeric = Solver::new().method(Method::Numeric);
                    let (game, solver) =
                        subject::declared(self.game.as_deref(), self.dominant.as_deref(), numeric)?;
                    let solution = solver.solve_equations(&game, &caller.control)?;
                    let objection = GameSolution::of(solution.clone(), &caller.control)?
                        .basis()
                        .objection();
                    (Some(game), solution.system()?, objection)
                }
            };
        if let Some(warning) = &warning {
            caller.tell(format_args!("warning: {warning}"));
        }
        Reply::of(
            "system",
            Exported {
                warning,
                game,
                system,
            },
        )
        .text(Format::Msolve, |it| it.script(Dialect::Msolve))
        .text(Format::Singular, |it| it.script(Dialect::Singular))
        .text(Format::Sage, |it| it.script(Dialect::Sage))
        .answered()
    }
}
