//! The steps from free-form equations to their solutions.

use itertools::Itertools;

use crate::algebra::Notation;
use crate::algebra::groebner::{self, Engine};
use crate::algebra::multivariate::{Order, Polynomial};
use crate::report::document::{Document, Formula, WIDTH, paragraph};
use crate::report::number::abridged;
use crate::report::solution::Detail;
use crate::solve::system_file::SystemSolution;
use crate::{Control, Result};

/// The lexicographic basis is shown for up to this many solutions; beyond, it runs to megabytes.
const MAX_BASIS_DEGREE: usize = 40;

/// The equations, the cleared polynomials, the Gröbner basis and the factorisation; nothing for a
/// file that gives directions.
pub fn explanation(
    answer: &SystemSolution,
    notation: Notation,
    detail: Detail,
    control: &Control,
) -> Result<String> {
    let (Some(derivation), Some(census)) = (&answer.derivation, answer.census) else {
        return Ok(String::new());
    };
    let (system, new_variables) = (&derivation.system, derivation.new_variables);
    let mut out = Document::new(notation);
    let names = Vec::from_iter(system.variables.iter().map(|it| out.variable(it)));
    let listed = |polynomials: &[Polynomial], order| -> Vec<Formula> {
        let is_free = |polynomial: &&Polynomial| polynomial.is_free_of_first(new_variables);
        let formula = |polynomial| Formula::zero(notation.terms_of(polynomial, &names, order));
        polynomials.iter().filter(is_free).map(formula).collect()
    };

    out.heading("1. The system");
    for equation in &derivation.equations {
        match notation {
            Notation::Text => out.verbatim(&paragraph("     ", equation)),
            _ => out.verbatim("\\mbox{}\\par ").quote(equation),
        };
    }
    if !derivation.conditions.is_empty() {
        let conditions = derivation.conditions.join(", ");
        out.gap()
            .quote(&format!("A solution is valid if {conditions}."));
    }

    out.heading("2. Cleared of denominators");
    out.formulas(listed(&system.polynomials, Order::Grevlex));
    if !derivation.nonzero.is_empty() {
        let text = |it: &Polynomial| it.display(&system.variables, Order::Grevlex);
        let nonzero = derivation.nonzero.iter().map(text).join(", ");
        let sentence = format!("The ideal is saturated, to exclude the zeros of {nonzero}.");
        out.gap().quote(&sentence);
    }

    out.heading("3. The Gröbner basis");
    if census.complex <= MAX_BASIS_DEGREE || detail == Detail::Full {
        let basis = groebner::basis(system, Order::Lex, Engine::F4, control)?;
        let order = system.variables[new_variables..].join(" > ");
        out.quote(&format!("In the lexicographic order {order}:"));
        out.lead_in(listed(&basis.polynomials, Order::Lex));
    } else {
        out.prose("At this degree it is long; --full prints it.");
    }

    if !derivation.factors.is_empty() {
        let factors = Vec::from_iter(derivation.factors.iter().map(|(factor, is_valid)| {
            let terms = abridged(notation, factor, "T", detail.width(2 * WIDTH));
            Formula::new(out.math(if *is_valid { "→" } else { "" }), "", terms)
        }));
        out.heading("4. The factorisation").prose(
            "A combination $T$ of the unknowns tells the solutions apart. Its polynomial has these \
             irreducible factors, of which the marked ones give valid solutions:",
        );
        out.lead_in(factors);
    }
    Ok(out.finish())
}
