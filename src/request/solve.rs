//! `solve`: for one game, a family or a system file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::input::Input;
use super::reply::Formats;
use super::settings::{Count, Parameter, exclusive, refuse};
use super::subject::{self, DOMINANT_HELP, PARAMETER_HELP, SYSTEM_HELP};
use super::{Caller, Format, OutputFile, Reply, Request, Status};
use crate::evidence::{Basis, Evidence, SystemEvidence};
use crate::game::Family;
use crate::play::ModularGame;
use crate::report::solution::Detail;
use crate::report::{self, Notation, system_file};
use crate::solve::DEFAULT_DIGITS;
use crate::solve::system_file::{Outcome, SystemSolution};
use crate::{Method, Result, Solver, fit};

/// The formats that people read, which abridge and explain.
const READ: [Format; 2] = [Format::Text, Format::Latex];

/// Find the slopes and densities of a game exactly, and check them on its P-positions
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
Examples:
  slopes solve '(1,2)GDWN'
  slopes solve gdn:1,2 --explain
  slopes solve 2-Wythoff --digits 50 --format json
  slopes solve '(1,3)GDWN' --dominant '(1,1)(1,3)(3,1)'
  slopes solve '(1,2)GDWN' --certificate proof.gp && gp -q proof.gp < /dev/null
  slopes solve '(a,b)GDWN'
  slopes solve --system spiral-queens

In k-Wythoff the two amounts differ by at most k, so 0-Wythoff is Wythoff Nim; OEIS counts from 1.")]
pub struct Solve {
    /// A game such as '(1,2)GDWN', GDN_2, 2-Wythoff or queens, or a family such as '(a,b)GDWN'
    game: Option<String>,
    #[arg(long, value_name = "VECTORS", help = DOMINANT_HELP)]
    dominant: Option<String>,
    #[arg(long, value_name = "FILE", help = SYSTEM_HELP)]
    system: Option<Input>,
    #[arg(long = "parameter", value_name = "NAME=VALUE", help = PARAMETER_HELP)]
    parameters: Vec<Parameter>,
    /// Significant digits of every decimal [default: 20]
    #[arg(long, value_name = "N")]
    digits: Option<Count>,
    /// How the minimal polynomials are found [default: auto]
    #[arg(long)]
    method: Option<Method>,
    /// Insist on proved polynomials, however long they take
    #[arg(long)]
    prove: bool,
    /// Write a script with which PARI/GP checks the answer by itself
    #[arg(long, value_name = "FILE.gp")]
    certificate: Option<PathBuf>,
    /// Show the rational system, the cleared polynomials, the basis and the factorisation
    #[arg(long)]
    explain: bool,
    /// Print long polynomials in full
    #[arg(long)]
    full: bool,
    /// Columns to sieve for the cross-check; 0 skips it [default: 100000]
    #[arg(short = 'n', long)]
    columns: Option<Count>,
}

impl Request for Solve {
    const FORMATS: &[Format] = &[
        Format::Text,
        Format::Json,
        Format::Latex,
        Format::Sage,
        Format::Gp,
    ];

    fn answer(self, caller: &Caller) -> Result<Reply> {
        exclusive(
            given!(self: system),
            given!(self: game, dominant, certificate),
        )?;
        if !caller.may_want(&READ) {
            refuse(given!(self: explain), "is for text and LaTeX only")?;
            caller.warn_idle(given!(self: full), "this format abridges nothing");
        }
        if let Some(file) = subject::system_file(self.system.as_ref(), &self.parameters, caller)? {
            return match file.solve(&self.solver(), &caller.control)? {
                Outcome::Game(solution) => {
                    let evidence = Evidence::gather(solution, self.columns(), &caller.control)?;
                    self.game_reply(evidence, caller)
                }
                Outcome::System(solution) => self.system_reply(solution, caller),
            };
        }
        // Only one game on the quadrant has a certificate, so with it the name must be one.
        if let (Some(name), None) = (&self.game, &self.certificate) {
            if let Some(game) = subject::modular_game(name, "slopes")? {
                return self.modular_reply(game, caller);
            } else if let Some(family) = Family::parse(name) {
                return self.family_reply(family, caller);
            }
        }
        self.solve_game(caller)
    }
}

impl Solve {
    fn solver(&self) -> Solver {
        let digits = self.digits.map_or(DEFAULT_DIGITS.into(), |it| it.0);
        let solver = Solver::new().digits(digits).prove(self.prove);
        solver.method(self.method.unwrap_or_default())
    }

    fn detail(&self) -> Detail {
        match self.full {
            true => Detail::Full,
            false => Detail::Abridged,
        }
    }

    fn columns(&self) -> Option<u64> {
        self.columns.map(|it| it.0)
    }

    fn solve_game(&self, caller: &Caller) -> Result<Reply> {
        let file = self.certificate.as_deref().map(OutputFile::claim);
        let file = file.transpose()?;
        let (name, dominant) = (self.game.as_deref(), self.dominant.as_deref());
        let (game, solver) = subject::declared(name, dominant, self.solver())?;
        if let Some(estimate) = solver.long_estimate(&game, &caller.control)? {
            let note = format!("note: expect {estimate}, and far more by f4 or buchberger");
            caller.tell(note);
        }
        let (columns, control) = (self.columns(), &caller.control);
        let at_least = columns.unwrap_or(0);
        let slopes = fit::slopes(fit::sample(&game, at_least, control), &solver, at_least)?;
        let evidence = Evidence::about(slopes, columns, control)?;
        if let (Some(file), Ok(equations)) = (file, evidence.slopes.equations()) {
            let warning = evidence.warning().map(|it| format!("\\\\ WARNING: {it}\n"));
            let script = warning.unwrap_or_default() + &equations.certificate(control)?;
            file.save(script.as_bytes())?;
        }
        self.game_reply(evidence, caller)
    }

    fn game_reply(&self, evidence: Evidence, caller: &Caller) -> Result<Reply> {
        match (evidence.solution(), evidence.basis()) {
            (None, _) => caller.warn_idle(
                given!(self: digits, method, prove, explain, full, certificate),
                "the slopes could only be measured",
            ),
            (Some(solution), _) if !solution.is_valid() => {
                caller.warn_idle(given!(self: columns), "there is no valid solution to check");
            }
            (_, Basis::Corrected(_)) => caller.warn_idle(
                given!(self: method, explain, certificate),
                "the slopes do not come from the equations; see `slopes prove`",
            ),
            (_, Basis::Sieved(_)) if self.columns() == Some(0) => caller.warn_idle(
                given!(self: columns),
                "only the sieve can vouch for this game",
            ),
            _ => {}
        }
        let status = match evidence.solution() {
            Some(solution) => Status::no_unless(solution.is_valid()),
            None => Status::Open,
        };
        let explain = |evidence: &Evidence, notation| match evidence.slopes.equations().ok() {
            Some(it) => report::solution::explanation(it, notation, self.detail(), &caller.control),
            None => Ok(String::new()),
        };
        let reply = self.reply("game", evidence, report::solution::render, explain, caller);
        reply?.ending(status)
    }

    fn system_reply(&self, solution: SystemSolution, caller: &Caller) -> Result<Reply> {
        let evidence = SystemEvidence::gather(solution, self.columns(), &caller.control)?;
        if evidence.check.is_none() {
            caller.warn_idle(
                given!(self: columns),
                "the file names no game, or has no valid solution",
            );
        }
        if evidence.answer.census.is_none() {
            caller.warn_idle(
                given!(self: explain),
                "only equations and a game's own weights are explained",
            );
        }
        let status = Status::no_unless(evidence.answer.valid);
        let explain = |it: &SystemEvidence, notation| {
            system_file::explanation(&it.answer, notation, self.detail(), &caller.control)
        };
        let reply = self.reply("system", evidence, system_file::render, explain, caller);
        reply?.ending(status)
    }

    fn family_reply(&self, family: Family, caller: &Caller) -> Result<Reply> {
        let mut refused = given!(self: dominant);
        refused.extend((self.method.unwrap_or_default() != Method::Auto).then_some("method"));
        refused.extend((self.columns() > Some(0)).then_some("columns"));
        let reason = format!("is for one game, but {family} is a family");
        refuse(refused, &reason)?;
        caller.warn_idle(
            given!(self: digits, prove, full),
            "a family has no decimals, and is always proved and in full",
        );
        let reply = self.reply(
            "family",
            crate::evidence::family(&family, &caller.control)?,
            |solution, notation, _| report::family::render(solution, notation),
            |solution, notation| Ok(report::family::explanation(&solution.result, notation)),
            caller,
        );
        reply?.answered()
    }

    fn modular_reply(&self, game: ModularGame, caller: &Caller) -> Result<Reply> {
        let mut idle = given!(self: dominant, digits, method, prove, explain, full, columns);
        let format = caller.format.filter(|&it| it != Format::Json);
        let format = format.unwrap_or(Format::Text);
        idle.extend((format != Format::Text).then_some("format"));
        caller.warn_idle(idle, "this game has no slopes");
        Reply::of("modular", game.no_slopes(&caller.control)?)
            .text(format, move |answer| {
                let reason = &answer.reason;
                format!("{game} has no slopes: {reason}.\n`slopes sieve {game}` lists the P-positions.\n")
            })
            .answered()
    }

    /// `answer` as `render` writes it, followed by any explanation.
    fn reply<T: Serialize + Send + Sync + 'static>(
        &self,
        kind: &'static str,
        answer: T,
        render: fn(&T, Notation, Detail) -> String,
        explain: impl Fn(&T, Notation) -> Result<String>,
        caller: &Caller,
    ) -> Result<Formats<T>> {
        let (mut explanations, detail) = (Vec::new(), self.detail());
        for format in READ {
            if self.explain && caller.may_want(&[format]) {
                explanations.push((format.notation(), explain(&answer, format.notation())?));
            }
        }
        let write = move |answer: &T, notation| {
            let explanation = explanations.iter().find(|it| it.0 == notation);
            render(answer, notation, detail) + explanation.map_or("", |it| &it.1)
        };
        Ok(Reply::of(kind, answer).typeset(Self::FORMATS, write))
    }
}
