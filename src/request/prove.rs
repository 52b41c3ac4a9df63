//! `prove` and `verify`.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::input::Input;
use super::settings::{Bytes, Count};
use super::subject::GAME_HELP;
use super::{Caller, Format, OutputFile, Reply, Request, Status};
use crate::game::Family;
use crate::prove::{FamilyTheorem, Prover, verify};
use crate::report::{Notation, proof::render, proof::render_family};
use crate::{Error, Game, Result};

/// Above the largest certificate that a search within 16 GB writes.
const MAX_CERTIFICATE_BYTES: u64 = 16 << 30;

/// Prove from the rules that the P-positions stay within a bounded distance of their lines
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
The verdict is cordial, or else open, which exits with 3. No game is ever called not cordial.

Examples:
  slopes prove maharaja
  slopes prove '1-Wythoff+(2,4)(4,2)' --format latex
  slopes prove '(p,q)GDWN'
  slopes prove queens --certificate queens.json
  slopes prove queens --certificate Queens.lean && lean Queens.lean
  slopes prove GDN_3 -n 1e8")]
pub struct Prove {
    #[arg(help = GAME_HELP)]
    game: String,
    /// Write the proof to this file: for Lean if its name ends in .lean, else for `slopes verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Significant digits of the slopes and densities [default: 20]
    #[arg(long, value_name = "N")]
    digits: Option<Count>,
    /// The memory that a search may fill; the work allowed is in proportion [default: 500MB,
    /// or less if the strip theorem takes the game]
    #[arg(long, value_name = "SIZE")]
    max_memory: Option<Bytes>,
    /// If the game stays open, count the states met in this many columns [default: 1e6]
    #[arg(short = 'n', long, value_name = "N")]
    columns: Option<Count>,
}

impl Request for Prove {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Latex];

    fn answer(self, caller: &Caller) -> Result<Reply> {
        if let Some(theorem) = Family::parse(&self.game).and_then(|it| FamilyTheorem::of(&it)) {
            if self.certificate.is_some() {
                return Err(Error::input("`certificate=` needs one game, not a family"));
            }
            let idle = given!(self: digits, max_memory, columns);
            caller.warn_idle(idle, "a family's theorem needs no search");
            let reply = Reply::of("family theorem", theorem);
            return reply.typeset(Self::FORMATS, render_family).answered();
        }
        let game: Game = self.game.parse()?;
        let mut prover = Prover::new();
        if let Some(Count(digits)) = self.digits {
            prover = prover.digits(digits);
        }
        if let Some(Bytes(bytes)) = self.max_memory {
            prover = prover.max_memory(bytes);
        }
        if let Some(Count(columns)) = self.columns {
            prover = prover.columns(columns);
        }
        let path = self.certificate.as_deref();
        if path == Some(Path::new("-")) {
            return Err(Error::input(
                "`certificate=` needs a file, as the theorem goes to standard output",
            ));
        }
        let file = path.map(OutputFile::claim).transpose()?;
        let extension = path.and_then(Path::extension);
        let is_lean = extension.is_some_and(|name| name.eq_ignore_ascii_case("lean"));
        let mut proof = prover.prove(&game, &caller.control)?;
        if is_lean && let Some((wider, why)) = prover.for_lean(&proof, &caller.control)? {
            caller.tell(format_args!(
                "note: Lean cannot take the machine's proof, as {why}; these are the strip theorem's bounds"
            ));
            proof = wider;
        }
        let status = if let Some(certificate) = proof.certificate() {
            let idle = given!(self: columns);
            caller.warn_idle(idle, "the game is proved, so no states are counted");
            let write = |out: &mut dyn Write| match is_lean {
                true => certificate.write_lean(out, &caller.control),
                false => certificate.write(out),
            };
            file.map_or(Ok(()), |file| file.fill(write))?;
            Status::Answered
        } else {
            caller.warn_idle(given!(self: certificate, digits), "the game stays open");
            Status::Open
        };
        Reply::of("proof", proof)
            .typeset(Self::FORMATS, render)
            .ending(status)
    }
}

/// Check a certificate of `slopes prove`, with no search
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
A certificate that proves nothing exits with 1, and names the first step that fails.

Examples:
  slopes verify queens.json")]
pub struct Verify {
    /// The certificate (- for standard input)
    #[arg(value_name = "FILE")]
    certificate: Input,
}

impl Request for Verify {
    const FORMATS: &[Format] = Prove::FORMATS;

    fn answer(self, caller: &Caller) -> Result<Reply> {
        let text = self.certificate.text_within(MAX_CERTIFICATE_BYTES)?;
        match verify(&text, &caller.control).map_err(|error| self.certificate.blame(error))? {
            Ok(proof) => Reply::of("proof", proof)
                .typeset(Self::FORMATS, render)
                .text(Format::Text, |proof| {
                    format!("verified\n\n{}", render(proof, Notation::Text))
                })
                .answered(),
            Err(flaw) => {
                caller.tell(format_args!("rejected: {flaw}"));
                let reply =
                    Reply::of("rejection", flaw).typeset(Self::FORMATS, |_, _| String::new());
                reply.ending(Status::No)
            }
        }
    }
}
