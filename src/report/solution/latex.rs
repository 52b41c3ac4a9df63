//! A solution as a fragment for a paper, with every caveat in its visible text.

use itertools::Itertools;

use super::{Detail, density, quantities, slope};
use crate::algebra::{Notation, Number};
use crate::evidence::{Basis, Evidence};
use crate::report::display;
use crate::report::document::{Document, Formula};
use crate::report::grounds::Grounds;
use crate::report::number::six_digits;
use crate::report::tex::variable;
use crate::solve::Solution;

/// A polynomial of more characters, about a dozen lines, is abridged unless all detail is asked for.
const LONG: usize = 900;

pub(super) fn write(out: &mut Document, evidence: &Evidence, detail: Detail) {
    let game = display::title(evidence.slopes.game());
    out.verbatim("% Needs amsmath.\n");
    match evidence.slopes.exact_or_measured() {
        Ok(solution) => {
            out.verbatim(&claim(solution, evidence.basis(), &game));
            let beams = solution.beams().iter().map(|it| [&it.slope, &it.density]);
            out.verbatim(&pairs(beams, display::value));
            if solution.degree().is_some() {
                let polynomials = quantities(solution).filter_map(|(symbol, number)| {
                    let lead = variable(&symbol) + "\\colon\\quad";
                    Some(Formula::new(lead, "", polynomial(number, detail)?))
                });
                out.prose("Their minimal polynomials are");
                out.formulas(polynomials);
            }
        }
        Err(measured) if measured.beams.is_empty() => {}
        Err(measured) => {
            let claim = format!("The measured slopes and densities of {game} are\n");
            let value = |name, value| Formula::new(name, "\\approx", vec![six_digits(Some(value))]);
            let beams = measured.beams.iter().map(|it| [it.slope, it.density]);
            out.verbatim(&claim).verbatim(&pairs(beams, value));
        }
    }
    out.remarks(&Grounds::of(evidence));
}

/// The sentence that the numbers end.
fn claim(solution: &Solution, basis: &Basis, game: &str) -> String {
    let dominant = format!("${}$", solution.dominant().iter().join("$, $"));
    match basis {
        Basis::Declared if !solution.is_valid() => format!(
            "The vectors {dominant} have no valid solution, so they are not the dominant ones of {game}.\n"
        ),
        Basis::Declared => {
            format!("The vectors {dominant}, which are not the dominant ones of {game}, give\n")
        }
        Basis::Nice => format!(
            "If {game} is nice, with the dominant vectors {dominant},\nthen its slopes and densities are\n"
        ),
        Basis::Sieved(_) | Basis::Measured(_) => format!(
            "The equations of {game}, with the dominant vectors {dominant},\ngive the slopes and densities\n"
        ),
        Basis::Proved(_) | Basis::Corrected(_) | Basis::Published(_) => {
            format!("The slopes and densities of {game} are\n")
        }
    }
}

/// Each beam's slope beside its density.
fn pairs<T>(beams: impl Iterator<Item = [T; 2]>, formula: fn(String, T) -> Formula) -> String {
    let beams = (1..).zip(beams).map(|(index, [steep, share])| {
        let [left, right] = [slope(index), density(index)].map(|it| variable(&it));
        [formula(left, steep), formula(right, share)]
    });
    display::pairs(beams.collect())
}

fn polynomial(number: &Number, detail: Detail) -> Option<Vec<String>> {
    let polynomial = number.polynomial()?;
    let terms = Notation::Latex.terms(polynomial, "x");
    if detail == Detail::Full || terms.concat().len() <= LONG {
        return Some(terms);
    }
    let largest = polynomial.coefficients().iter().map(|it| it.abs()).max()?;
    let (degree, digits) = (polynomial.degree(), largest.to_string().len());
    Some(vec![format!(
        "\\text{{of degree {degree}, with coefficients of up to {digits} digits}}"
    )])
}
