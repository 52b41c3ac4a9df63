//! The solutions of a system file for a mathematician at a terminal.

use super::{grounds, headline};
use crate::algebra::{Notation, Number};
use crate::evidence::SystemEvidence;
use crate::report::check::board_table;
use crate::report::document::{Document, WIDTH, padded, paragraph, wrap};
use crate::report::number::abridged;
use crate::report::solution::Detail;
use crate::solve::system_file::Assignment;

/// Abridged text shows this many solutions.
const SHOWN_SOLUTIONS: usize = 4;

pub(super) fn write(out: &mut Document, evidence: &SystemEvidence, detail: Detail) {
    let (answer, shown) = (&evidence.answer, detail.width(SHOWN_SOLUTIONS));
    out.quote(&headline(answer)).gap();
    for (number, solution) in (1..).zip(&answer.solutions).take(shown) {
        if !answer.valid {
            let lead = format!("Real solution {number} breaks ");
            out.verbatim(&paragraph(&lead, &solution.violations.join(", ")));
        } else if answer.solutions.len() > 1 {
            out.prose(&format!("Solution {number}"));
        }
        out.verbatim(&values(solution, detail)).gap();
    }
    if let hidden @ 1.. = answer.solutions.len().saturating_sub(shown) {
        out.prose(&format!("… and {hidden} more, which --full prints"))
            .gap();
    }
    if let Some(check) = evidence.fit() {
        out.table(&board_table(&check.beams)).gap();
    }
    out.remarks(&grounds(evidence));
}

/// A line for each name: the decimal, then a closed form or the minimal polynomial.
fn values(solution: &Assignment, detail: Detail) -> String {
    let signed = |number: &Number| match number.decimal().starts_with('-') {
        true => number.to_string(),
        false => format!(" {number}"),
    };
    let (mut name_width, mut decimal_width) = (0, 0);
    for (name, number) in &solution.values {
        name_width = name_width.max(name.chars().count());
        decimal_width = decimal_width.max(signed(number).len());
    }
    let line = |(name, number): &(String, Number)| {
        let start = format!("{} {}", padded(name, name_width), signed(number));
        let Some(polynomial) = number.polynomial() else {
            return start + "\n";
        };
        let mut words = abridged(Notation::Text, polynomial, "x", detail.width(2 * WIDTH));
        words.insert(0, "root of".into());
        match Notation::Text.closed_form(number) {
            Some(value) if polynomial.degree() == 1 => words = vec![format!("= {value}")],
            Some(value) => words.insert(0, format!("= {value},")),
            None => {}
        }
        match name_width + 1 + decimal_width {
            width if width < WIDTH / 2 => wrap(&format!("{start:width$}   "), words),
            _ => format!("{start}\n{}", wrap(&" ".repeat(name_width + 2), words)),
        }
    };
    solution.values.iter().map(line).collect()
}
