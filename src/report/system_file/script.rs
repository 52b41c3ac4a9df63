//! The solutions of a system file as input for PARI/GP or Sage. It defines `names`, and for each
//! solution an entry of `solutions`: its values in that order. `polynomials` is arranged likewise.

use super::{grounds, headline};
use crate::evidence::SystemEvidence;
use crate::report::document::Document;
use crate::report::script;

pub(super) fn write(out: &mut Document, evidence: &SystemEvidence) {
    let (answer, notation) = (&evidence.answer, out.notation);
    let solutions = || answer.solutions.iter().map(|solution| &solution.values);
    // Python would obey an encoding named in the first two lines, so the user's title comes later.
    out.remarks(&grounds(evidence))
        .quote(&headline(answer))
        .prelude(solutions().flatten().map(|(_, number)| number));

    let names = solutions().take(1).flatten();
    out.define("names", names.map(|(name, _)| format!("\"{name}\"")));
    let polynomial = |(_, number): &(_, _)| script::polynomial(notation, number);
    let polynomials = solutions().map(|it| script::list(it.iter().filter_map(polynomial)));
    out.define("polynomials", polynomials);
    let values = solutions().enumerate().map(|(solution, values)| {
        script::list(values.iter().enumerate().map(|(place, (_, number))| {
            script::value(notation, number, "polynomials", &[solution, place])
        }))
    });
    out.define("solutions", values);
}
