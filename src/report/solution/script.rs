//! A solution as input for PARI/GP or Sage, which defines `dominant`, `slopes`, `densities`,
//! `slope_polynomials` and `density_polynomials`; or `measured_slopes` and `measured_densities`,
//! if the game has no exact answer.

use super::text::validity;
use crate::evidence::{Basis, Evidence};
use crate::report::document::Document;
use crate::report::grounds::Grounds;
use crate::report::number::six_digits;
use crate::report::{script, title};

pub(super) fn write(out: &mut Document, evidence: &Evidence) {
    out.quote(&title(evidence.slopes.game()));
    if let (Basis::Declared, Some(solution)) = (evidence.basis(), evidence.solution()) {
        out.remarks(&validity(solution));
    }
    out.remarks(&Grounds::of(evidence));
    let solution = match evidence.slopes.exact_or_measured() {
        Ok(solution) => solution,
        Err(measured) => {
            let (beams, decimal) = (|| measured.beams.iter(), |it| six_digits(Some(it)));
            out.define("measured_slopes", beams().map(|it| decimal(it.slope)));
            out.define("measured_densities", beams().map(|it| decimal(it.density)));
            return;
        }
    };
    let (notation, dominant) = (out.notation, solution.dominant());
    let vectors = dominant.iter().map(|it| format!("[{}, {}]", it.x, it.y));
    let numbers = Vec::from_iter(super::quantities(solution).map(|(_, number)| number));
    out.prelude(numbers.iter().copied());
    out.define("dominant", vectors);
    let (slopes, densities) = numbers.split_at(solution.beams().len());
    for (values, polynomials, numbers) in [
        ("slopes", "slope_polynomials", slopes),
        ("densities", "density_polynomials", densities),
    ] {
        if solution.degree().is_some() {
            let polynomial = |number: &&_| script::polynomial(notation, number);
            out.define(polynomials, numbers.iter().filter_map(polynomial));
        }
        let value = |index| script::value(notation, numbers[index], polynomials, &[index]);
        out.define(values, (0..numbers.len()).map(value));
    }
}
