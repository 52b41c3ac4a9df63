//! Declared sets that the search did not confirm. That Newton's method finds no valid solution
//! proves nothing, so all real solutions are enumerated where the system is small enough.

use super::exact::{Route, all_solutions, estimated_degree, guarantee};
use super::{Beam, Method, Solution, Violation};
use crate::algebra::field::{Rigour, real_solutions};
use crate::algebra::groebner::Engine;
use crate::algebra::univariate::RealAlgebraic;
use crate::algebra::{Guarantee, Number};
use crate::arith::{Float, Rational};
use crate::game::Game;
use crate::theory::{Certified, DominantSet, Formulas};
use crate::{Control, Error, Result};

/// The estimated degree up to which the real solutions are enumerated, and up to which that is
/// done by Buchberger's algorithm, which proves that none is missing.
const ENUMERATED_DEGREE: u32 = 250;
const PROVED_DEGREE: u32 = 40;
/// The precision at which a valid solution that only the enumeration found is certified.
const CERTIFYING_BITS: u32 = 1024;

pub(super) enum Finding {
    Invalid(Solution),
    Valid(Certified),
}

/// `consistent` is the subset that the search found in place of `set`.
pub(super) fn examine(
    game: &Game,
    set: DominantSet,
    consistent: &DominantSet,
    prove: bool,
    digits: u32,
    control: &Control,
) -> Result<Finding> {
    let unneeded = set
        .directions()
        .iter()
        .filter(|direction| !consistent.directions().contains(direction));
    let mut answer = Solution {
        game: game.clone(),
        beams: Vec::new(),
        guarantee: Guarantee::Numeric,
        method: Method::Numeric,
        violations: unneeded
            .map(|direction| Violation::DoesNotSplit {
                vector: direction.vector,
            })
            .collect(),
        split_by: Vec::new(),
        factorisation: None,
        set,
    };
    let set = &answer.set;
    let (engine, rigour) = match estimated_degree(set) {
        Some(degree) if prove || degree <= PROVED_DEGREE => (Engine::Buchberger, Rigour::Proved),
        Some(..=ENUMERATED_DEGREE) => (Engine::F4, Rigour::Probable),
        _ if prove => {
            return Err(Error::limit(
                "the system is too large to prove that it has no valid solution",
            ));
        }
        _ => return Ok(Finding::Invalid(answer)),
    };
    answer.guarantee = guarantee(rigour);
    answer.method = Route::Groebner(engine).method();

    let Formulas {
        slopes, densities, ..
    } = Formulas::new(set);
    let mut candidates: Vec<Vec<RealAlgebraic>> = Vec::new();
    if let Some(parametrisation) = all_solutions(set, engine, control)? {
        let solutions = real_solutions(
            &parametrisation,
            &[slopes, densities].concat(),
            rigour,
            control,
        )?;
        candidates.extend(solutions.into_iter().map(|solution| solution.values));
    }
    let negative_density = |values: &[RealAlgebraic]| -> f64 {
        values[set.beams()..]
            .iter()
            .map(|density| -density.enclose(64).to_f64().min(0.0))
            .sum()
    };
    let judged = candidates
        .iter()
        .map(|values| (negative_density(values), violations(set, values), values));
    let Some((_, faults, values)) =
        judged.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.len().cmp(&b.1.len())))
    else {
        answer.violations.insert(0, Violation::NoRealSolution);
        return Ok(Finding::Invalid(answer));
    };
    if faults.is_empty() {
        let bits = CERTIFYING_BITS;
        let float = |value: &RealAlgebraic| {
            Float::new(
                value.enclose(bits).to_fixed(bits.into()),
                -i64::from(bits),
                bits,
            )
        };
        let certified = Certified::near(set, &values.iter().map(float).collect::<Vec<_>>(), bits);
        return certified
            .map(Finding::Valid)
            .ok_or_else(|| Error::limit("the valid solution is singular and cannot be certified"));
    }
    let number = |value| Number::exact(value, digits);
    let beam = |(slope, density)| {
        Ok(Beam {
            slope: number(slope)?,
            density: number(density)?,
        })
    };
    answer.beams = values
        .iter()
        .zip(&values[set.beams()..])
        .map(beam)
        .collect::<Result<_>>()?;
    answer.violations.splice(0..0, faults);
    Ok(Finding::Invalid(answer))
}

/// What is wrong with a real solution, given as its slopes and then its densities.
fn violations(set: &DominantSet, values: &[RealAlgebraic]) -> Vec<Violation> {
    let mut violations = Vec::new();
    for (index, ends) in set.vectors().windows(2).enumerate() {
        let (beam, slope, density) = (index + 1, &values[index], &values[set.beams() + index]);
        let end = |side: usize| RealAlgebraic::rational(&Rational::new(ends[side].y, ends[side].x));
        if *slope <= end(0) {
            violations.push(Violation::SlopeTooLow {
                beam,
                vector: ends[0],
            });
        } else if ends[1].x > 0 && *slope >= end(1) {
            violations.push(Violation::SlopeTooHigh {
                beam,
                vector: ends[1],
            });
        }
        if density.sign().is_lt() {
            violations.push(Violation::NegativeDensity { beam });
        }
    }
    violations
}
