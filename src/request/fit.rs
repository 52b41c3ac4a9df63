//! `fit`.

use std::fs;
use std::path::PathBuf;

use serde::Deserialize;

use super::input::Positions;
use super::{Caller, Format, OutputFile, Reply, Request, Status};
use crate::{Error, Result, fit, report};

/// Find the beams in a list of positions of any game, and conjecture their exact slopes
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
The verdict is lines, oscillates, scattered or inconclusive.

Examples:
  slopes fit positions.csv
  slopes fit b002251.txt --system-out conjecture.toml
  slopes sieve '(1,2)GDWN' -n 1e6 | slopes fit - --format json")]
pub struct Fit {
    /// Lines of x and y as in CSV, TSV or a b-file, or the heights alone (- for stdin)
    #[arg(value_name = "FILE", required = true)]
    pub positions: Option<Positions>,
    /// Save the conjecture as a system file; exit with 1 if there is none
    #[arg(long, value_name = "FILE")]
    system_out: Option<PathBuf>,
}

impl Request for Fit {
    fn answer(self, caller: &Caller) -> Result<Reply> {
        let missing = || Error::input("`positions=` are required");
        let (positions, out) = (
            self.positions.ok_or_else(missing)?,
            self.system_out.as_deref(),
        );
        let [read, written] = [positions.path(), out].map(|it| fs::canonicalize(it?).ok());
        if read.is_some() && read == written {
            return Err(Error::input("`system_out=` would replace the list itself"));
        }
        let file = out.map(OutputFile::claim).transpose()?;
        let fit = fit::fit(&*positions.read(caller)?, &caller.control)?;
        let status = Status::no_unless(file.is_none() || fit.conjecture.is_some());
        match (file, &fit.conjecture) {
            (Some(file), Some(conjecture)) => file.save(conjecture.system.as_bytes())?,
            (Some(_), None) => caller.tell("there is no conjecture, so no system file is written"),
            (None, _) => {}
        }
        let name = positions.to_string();
        Reply::of("fit", fit)
            .text(Format::Text, move |fit| report::fit::text(&name, fit))
            .ending(status)
    }
}
