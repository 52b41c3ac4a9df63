//! The solutions of a system file in each output format.

mod explain;
mod latex;
mod script;
mod text;

use super::document::{Document, counted};
use super::grounds::Grounds;
use super::solution::Detail;
use crate::algebra::{Guarantee, Notation};
use crate::evidence::SystemEvidence;
use crate::solve::system_file::SystemSolution;
pub use explain::explanation;

/// Any warning, the solutions, and then what they rest on.
pub fn render(evidence: &SystemEvidence, notation: Notation, detail: Detail) -> String {
    let mut out = Document::new(notation);
    out.warning(evidence.warning.as_deref());
    match notation {
        Notation::Text => text::write(&mut out, evidence, detail),
        Notation::Latex => latex::write(&mut out, evidence),
        Notation::Gp | Notation::Sage => script::write(&mut out, evidence),
    }
    out.finish()
}

/// The title with the parameters, and the verdict.
fn headline(answer: &SystemSolution) -> String {
    let mut title = answer.title.clone().unwrap_or("The system".into());
    for (name, value) in &answer.parameters {
        title += &format!(", {name} = {value}");
    }
    match answer.valid {
        true => title + ": " + &counted(answer.solutions.len(), "valid solution"),
        false => title + ": no valid solution",
    }
}

fn grounds(SystemEvidence { answer, check, .. }: &SystemEvidence) -> Grounds {
    let mut grounds = Grounds::default();
    if let Some(census) = answer.census {
        let complete = match census.guarantee {
            Guarantee::Proved => "proved to be all",
            _ => "probably all (--method buchberger proves it)",
        };
        let (complex, real) = (census.complex, census.real);
        let counts = format!("{complex} complex, of which {real} real; {complete}");
        grounds.add("solutions", counts);
    }
    let meaning = format!("{}: {}", answer.guarantee, guarantee(answer));
    grounds.add("guarantee", meaning);
    grounds.assume(&[SystemEvidence::ASSUMPTION.into()]);
    if let Some(check) = check {
        grounds.optional("cross-check", check, |check| {
            let which = match answer.solutions.len() {
                1 => String::new(),
                _ => format!(" of solution {}", check.solution + 1),
            };
            let (verdict, pieces, spread) = (check.verdict, check.pieces, check.spread);
            let place = |(game, board)| format!(" of {game} on the {board}");
            let place = answer.rules().map(place).unwrap_or_default();
            format!("{verdict}: {pieces} pieces{place}, {spread:.1e} radians off the rays{which}")
        });
    }
    grounds
}

fn guarantee(answer: &SystemSolution) -> &'static str {
    use Guarantee::{Numeric, Probable, Proved};
    match (answer.valid, answer.guarantee) {
        (true, Proved) => {
            "the polynomials are irreducible, and their roots are exactly a valid solution"
        }
        (true, Probable) => "the polynomials were checked modulo fresh primes; --prove proves them",
        (true, Numeric) => "digits certified; --method roots computes the minimal polynomials",
        (false, Proved) => "the solutions were enumerated over the rationals",
        (false, Probable) => "the solutions were enumerated modulo primes; --prove proves it",
        (false, Numeric) => "too large to enumerate, so this rests on a numeric search alone",
    }
}
