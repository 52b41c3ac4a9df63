//! The commands that play the games.

pub mod companions;
mod grundy;
mod outcome;

use std::io::{self, Write};

use serde::Serialize;
use slopes::Result;

use crate::session::{Answer, Session};

#[derive(clap::Subcommand)]
pub enum Command {
    Grundy(grundy::Arguments),
    Outcome(outcome::Arguments),
}

impl Command {
    pub fn run(self, session: &Session) -> Result<Answer> {
        match self {
            Command::Grundy(arguments) => arguments.run(session),
            Command::Outcome(arguments) => arguments.run(session),
        }?;
        Ok(Answer::Given)
    }
}

const GAME_HELP: &str = "A two-pile game such as '(1,2)GDWN', queens or 2-Wythoff; or \
                         modular-wythoff:M[:subset|:nonempty|:nonnegative], matchbox:M[:3], \
                         bowling, transfer[:ordered|:free|:one-way|:two-way], knight, end-nim or \
                         illunimati";

/// Writes to `path`, whole or not at all, or else to standard output.
fn deliver(
    path: Option<&std::path::Path>,
    session: &Session,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => crate::files::write_whole(path, write),
        None => session.stream(write),
    }
}

fn write_json(value: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        schema: u32,
        #[serde(flatten)]
        value: &'a T,
    }
    serde_json::to_writer(&mut *out, &Versioned { schema: 1, value }).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
