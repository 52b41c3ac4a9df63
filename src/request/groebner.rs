//! `groebner`.

use std::io::Write;

use serde::Deserialize;

use super::input::Input;
use super::settings::{Bytes, Count};
use super::{Caller, Format, Reply, Request, Status};
use crate::algebra::checked_digits;
use crate::algebra::groebner::{Answer, Basis, Engine};
use crate::algebra::multivariate::{Order, System};
use crate::memory::watch;
use crate::report::groebner as report;
use crate::{Control, Error, Result};

/// Gröbner basis, dimension, degree and real solutions of any polynomial system
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
The file is in msolve's format: the variables, greatest first; the characteristic, 0 or a prime
below 2^31; then the polynomials, separated by commas. It may also use parentheses, **, exact
decimals, division by numbers, lhs = rhs, and comments after #.

  x, y
  0
  x^2 + y^2 = 1,
  y = x/2 + 0.25

Examples:
  slopes groebner circle.ms
  slopes groebner circle.ms --order lex --basis-only
  slopes groebner circle.ms --order elim:1 --digits 40 --format json
  slopes export '(1,2)GDN' | slopes groebner -")]
pub struct Groebner {
    /// The system, or - for standard input
    #[arg(value_name = "FILE")]
    system: Input,
    /// lex, grevlex, or elim:K to eliminate the first K variables
    #[arg(long, default_value_t)]
    order: Order,
    /// The engine
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// Leave out the solutions, and write the basis as a system file
    #[arg(long)]
    basis_only: bool,
    /// Significant digits of every decimal [default: 15]
    #[arg(long, value_name = "N")]
    digits: Option<Count>,
    /// Do not abridge long polynomials
    #[arg(long)]
    full: bool,
    /// Stop before taking more memory than this, such as 500MB or 2GiB [default: what is free]
    #[arg(long, value_name = "SIZE")]
    max_memory: Option<Bytes>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Method {
    /// Buchberger if it finishes at once, otherwise F4
    #[default]
    Auto,
    /// Exact arithmetic throughout: a proof
    Buchberger,
    /// Modulo many primes: far faster, and probable
    F4,
}

impl Request for Groebner {
    fn answer(self, caller: &Caller) -> Result<Reply> {
        let engine = match self.method {
            Method::Auto => None,
            Method::Buchberger => Some(Engine::Buchberger),
            Method::F4 => Some(Engine::F4),
        };
        let system = self.system.text()?.parse::<System>();
        let system = system.map_err(|error| self.system.blame(error))?;
        let digits = checked_digits(self.digits.map_or(15, |it| it.0))?;
        let limit = self.max_memory.map(|it| it.0);
        let basis = |control: &Control| Basis::of(&system, self.order, engine, control);
        let mut answer = Answer::new(watch(limit, &caller.control, basis)?);
        let solve = |control: &Control| answer.add_solutions(&system, engine, digits, control);
        let solved = (!self.basis_only).then(|| watch(limit, &caller.control, solve));
        let status = match solved {
            Some(Err(Error::Cancelled)) => return Err(Error::Cancelled),
            // The basis is worth having even if the solutions are out of reach.
            Some(Err(error)) => Status::CutShort(error),
            _ => Status::Answered,
        };
        // A system file has no place for the guarantee, so it is written only on request.
        let is_file = self.basis_only && caller.format == Some(Format::Text);
        if is_file {
            caller.tell(report::basis_notes(&answer.basis));
        }
        let write = move |answer: &Answer, out: &mut dyn Write| {
            let parts = match is_file {
                true => report::basis_file(&answer.basis),
                false => vec![report::text(answer, self.full)],
            };
            Ok(parts
                .iter()
                .try_for_each(|it| out.write_all(it.as_bytes()))?)
        };
        let reply = Reply::of("basis", answer).writing(Format::Text, write);
        reply.ending(status)
    }
}
