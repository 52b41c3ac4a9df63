//! Declared sets that have no valid solution.
//!
//! Only one subset of the declared vectors is consistent (docs/theory/uniqueness.md), so a smaller one that
//! is certified proves the verdict. A real solution of the whole set then shows what goes wrong.

use super::exact::{all_solutions, identify};
use super::plan::{self, Route};
use super::{Beam, Method, Solution, Violation};
use crate::algebra::expr::Expr;
use crate::algebra::field::{Fields, Problem, RealSolution, Rigour, values_at};
use crate::algebra::groebner::Engine;
use crate::algebra::univariate::RealAlgebraic;
use crate::arith::{Float, Rational};
use crate::game::{Game, Vector};
use crate::numeric::CertifiedRoot;
use crate::theory::{Direction, DominantSet, Formulas};
use crate::{Control, Error, Number, Result};

/// The precision at which the real solution that is shown is certified.
const CERTIFYING_BITS: u32 = 512;

/// `consistent` is the proper subset that the search certified in place of `set`.
pub(super) fn examine(
    game: &Game,
    set: DominantSet,
    consistent: &DominantSet,
    method: Method,
    digits: u32,
    control: &Control,
) -> Result<Solution> {
    let mut answer = Solution::empty(game, set);
    let set = &answer.set;
    for &Direction { vector, .. } in set.without(consistent) {
        answer.violations.push(Violation::DoesNotSplit { vector });
    }
    let Some(engine) = plan::illustration(method, set) else {
        return Ok(answer);
    };
    answer.method = Route::Groebner(engine).method();

    let formulas = Formulas::new(set).beams();
    let fields = all_solutions(set, engine, control)?;
    let points = match &fields {
        Some(fields) => fields.real_points(control)?,
        None => Vec::new(),
    };
    let candidates = values_at(&points, &formulas, Rigour::Probable, 1, control)?;
    let judged = candidates.iter().map(|each| {
        let densities = each.values[set.beams()..].iter();
        let negative: f64 = densities.map(|it| -it.enclose(64).to_f64().min(0.0)).sum();
        (negative, violations(set, &each.values).len(), each)
    });
    let mildest = judged.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let (Some(fields), Some((.., mildest))) = (fields, mildest) else {
        // F4 does not prove that it has every solution.
        if engine == Engine::Buchberger {
            answer.violations.insert(0, Violation::NoRealSolution);
        }
        return Ok(answer);
    };
    let values = proved(&fields, set, mildest, &formulas, control)?;
    let faults = violations(set, &values);
    if faults.is_empty() {
        return Err(Error::bug(
            "two sets of the declared vectors are consistent",
        ));
    }
    answer.beams = Beam::list(set.beams(), &mut |it| Number::exact(&values[it], digits))?;
    answer.violations.splice(0..0, faults);
    Ok(answer)
}

/// The values of `formulas` at a real solution, with proof.
fn proved(
    fields: &Fields,
    set: &DominantSet,
    solution: &RealSolution,
    formulas: &[Expr],
    control: &Control,
) -> Result<Vec<RealAlgebraic>> {
    let bits = CERTIFYING_BITS;
    let float = |value: &RealAlgebraic| {
        let mantissa = value.enclose(bits).to_fixed(bits.into());
        Float::new(mantissa, -i64::from(bits), bits)
    };
    let slopes = Vec::from_iter(solution.values[..set.unknowns()].iter().map(float));
    let values = if let Some(root) = CertifiedRoot::new(set, &slopes, bits) {
        identify(fields, set, &root, &set.beam_values(), control)?.map(|found| found.values)
    } else {
        // A multiple solution has no box of its own, and so only the long proof.
        let problem = Problem {
            equations: &Formulas::new(set).equations,
            values: formulas,
        };
        let point = std::slice::from_ref(&solution.point);
        let found = values_at(point, formulas, Rigour::Proved, 1, control)?.pop();
        let holds = fields.satisfy(problem, Rigour::Proved, control)?;
        found.filter(|_| holds).map(|found| found.values)
    };
    values.ok_or_else(|| Error::bug("a real solution of the declared set failed its proof"))
}

/// What is wrong with a real solution, given as its slopes and then its densities.
fn violations(set: &DominantSet, values: &[RealAlgebraic]) -> Vec<Violation> {
    let mut violations = Vec::new();
    let slope_of = |vector: Vector| RealAlgebraic::rational(&Rational::new(vector.y, vector.x));
    for (beam, &[vector, next]) in (1..).zip(set.vectors().array_windows()) {
        let (slope, density) = (&values[beam - 1], &values[set.beams() + beam - 1]);
        if *slope <= slope_of(vector) {
            violations.push(Violation::SlopeTooLow { beam, vector });
        } else if next.x > 0 && *slope >= slope_of(next) {
            violations.push(Violation::SlopeTooHigh { beam, vector: next });
        }
        if density.sign().is_lt() {
            violations.push(Violation::NegativeDensity { beam });
        }
    }
    violations
}
