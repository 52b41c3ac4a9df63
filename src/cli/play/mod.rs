//! The play commands.

use crate::session::{Answer, Session};

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _session: &Session) -> slopes::Result<Answer> {
        match self {}
    }
}
