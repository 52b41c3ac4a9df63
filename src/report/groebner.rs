//! A Gröbner basis and the real solutions of a system, as text.

use rayon::prelude::*;

use super::Notation;
use super::document::{WIDTH, counted, padded, wrap};
use super::number::{abridged, shorten_digits};
use crate::algebra::groebner::{Answer, Basis};
use crate::algebra::multivariate::{Order, Polynomial};
use crate::algebra::univariate::IntPoly;
use crate::algebra::{Guarantee, Number};

/// A polynomial of more characters than this is abridged.
const LONG: usize = 3 * WIDTH;

/// The real solutions with their minimal polynomials, then the basis. Beside solutions, long
/// polynomials are abridged unless `full` is set.
pub fn text(answer: &Answer, full: bool) -> String {
    let (basis, mut out, mut polynomials) = (&answer.basis, String::new(), Vec::new());
    if let Some((complex @ 1.., real)) = &answer.solutions {
        out += &format!(
            "{} among {complex} complex\n",
            counted(real.len(), "real solution")
        );
    }
    out += &format!("{}\n{}\n", size(basis), guarantee(answer.guarantee));
    if let Some((_, real)) = &answer.solutions {
        out += &solutions(real, &basis.variables, full, &mut polynomials);
    }
    if !polynomials.is_empty() {
        out += "\nMinimal polynomials\n";
    }
    let (label_width, mut is_abridged) = (polynomials.len().to_string().len(), false);
    for (label, (name, polynomial)) in (1..).zip(polynomials) {
        let lead = format!("  p{label:<label_width$} = ");
        let mut lines = wrap(&lead, Notation::Text.terms(polynomial, name));
        if !full && lines.len() > LONG {
            lines = lead + &abridged(Notation::Text, polynomial, name, 0).join(" ") + "\n";
            is_abridged = true;
        }
        out += &lines;
    }
    out += &format!("\n{}\n", heading(basis));
    // Where no solutions are listed, the basis is the answer.
    let is_whole = full || answer.solutions.is_none();
    let element = |polynomial: &Polynomial| {
        let terms = Notation::Text.terms_of(polynomial, &basis.variables, basis.order);
        if is_whole || terms.join(" ").len() <= LONG {
            return (hanging("  ", &terms), false);
        }
        let [first, last] =
            [0, terms.len() - 1].map(|it| shorten_digits(Notation::Text, &terms[it]));
        let count = counted(terms.len(), "term");
        (format!("  {first} + … {last}  ({count})\n"), true)
    };
    for (lines, is_cut) in basis
        .polynomials
        .par_iter()
        .map(element)
        .collect::<Vec<_>>()
    {
        out += &lines;
        is_abridged |= is_cut;
    }
    if is_abridged {
        out += "\nLong polynomials are abridged; --full prints them whole.\n";
    }
    out
}

/// What the basis is, its dimension and degree, and its guarantee.
pub fn basis_notes(basis: &Basis) -> String {
    let guarantee = guarantee(basis.guarantee());
    format!("{}\n{}\n{guarantee}", heading(basis), size(basis))
}

/// The basis as a system file. It has no comments, since msolve would read them as polynomials.
/// It can be very long, so it comes in parts that are never joined.
pub fn basis_file(basis: &Basis) -> Vec<String> {
    let count = basis.polynomials.len();
    let element = |index: usize| {
        let zero = Polynomial::default();
        let polynomial = basis.polynomials.get(index).unwrap_or(&zero);
        let mut terms = Notation::Text.terms_of(polynomial, &basis.variables, basis.order);
        if let Some(last) = terms.last_mut().filter(|_| index + 1 < count) {
            last.push(',');
        }
        hanging("", &terms)
    };
    let mut lines = vec![format!(
        "{}\n{}\n",
        basis.variables.join(","),
        basis.characteristic
    )];
    lines.par_extend((0..count.max(1)).into_par_iter().map(element));
    lines
}

fn size(basis: &Basis) -> String {
    let degree = &basis.size.degree;
    match basis.size.dimension {
        None => "No solution: dimension -1, degree 0".to_owned(),
        Some(0) => {
            format!("Dimension 0, degree {degree} (the solutions counted with multiplicity)")
        }
        Some(dimension) => format!(
            "Dimension {dimension}, degree {degree}: infinitely many solutions over the algebraic closure"
        ),
    }
}

fn guarantee(guarantee: Guarantee) -> &'static str {
    match guarantee {
        Guarantee::Proved => "Guarantee: proved, by exact arithmetic",
        _ => "Guarantee: probable, checked modulo fresh primes; --method buchberger proves it",
    }
}

fn heading(basis: &Basis) -> String {
    let order = match basis.order {
        Order::Elimination(block) => format!("order eliminating {}", counted(block, "variable")),
        order => format!("{order} order"),
    };
    let field = match basis.characteristic {
        0 => "Q".to_owned(),
        prime => format!("GF({prime})"),
    };
    let (engine, count) = (basis.engine, counted(basis.polynomials.len(), "polynomial"));
    format!("Reduced Gröbner basis over {field}, {order}, by {engine}: {count}")
}

/// Conjugate solutions share their minimal polynomials, so those are only numbered here, and are
/// collected with their variables in `polynomials`.
fn solutions<'a>(
    solutions: &'a [Vec<Number>],
    names: &'a [String],
    full: bool,
    polynomials: &mut Vec<(&'a str, &'a IntPoly)>,
) -> String {
    let name_width = names.iter().map(|it| it.chars().count()).fold(0, Ord::max);
    let unsigned = |number: &'a Number| number.decimal().trim_start_matches('-');
    let values = solutions.iter().flatten().map(unsigned);
    let value_width = values.map(str::len).fold(0, Ord::max);
    let mut out = String::new();
    for (index, solution) in (1..).zip(solutions) {
        out += &format!("\nSolution {index}\n");
        for (name, number) in names.iter().zip(solution) {
            let digits = unsigned(number);
            let sign = if digits == number.decimal() { ' ' } else { '-' };
            let (label, value) = (padded(name, name_width), padded(digits, value_width));
            out += &format!("  {label} = {sign}{value}");
            let is_shown = |form: &String| full || form.len() <= WIDTH / 2;
            let radical = Notation::Text.closed_form(number).filter(is_shown);
            let mut exact = Vec::from_iter(radical.map(|radical| format!("= {radical}")));
            if let Some(polynomial) = number.polynomial()
                && (polynomial.degree() > 1 || exact.is_empty())
            {
                let entry = (name.as_str(), polynomial);
                let label = polynomials.iter().take_while(|&&it| it != entry).count() + 1;
                polynomials.extend((label > polynomials.len()).then_some(entry));
                exact.push(format!("root of p{label}"));
            }
            out += &format!("  {}\n", exact.join(", "));
        }
    }
    out
}

/// Breaks lines between terms only, and indents the later ones further.
fn hanging(indent: &str, terms: &[String]) -> String {
    let (mut text, mut line_start) = (format!("{indent}{}", terms[0]), 0);
    for term in &terms[1..] {
        if text.len() - line_start + 1 + term.len() > WIDTH {
            line_start = text.len() + 1;
            text.extend(["\n", indent, "    ", term]);
        } else {
            text.extend([" ", term]);
        }
    }
    text + "\n"
}
