//! Finding a numerically known solution in a parametrisation that is not trusted.

use std::sync::Arc;

use super::Rigour;
use super::number_field::NumberField;
use super::real_point::{RealPoint, at_rising_precision, matching_roots};
use crate::algebra::Parametrisation;
use crate::algebra::expr::Expr;
use crate::algebra::univariate::{IntPoly, Located, RealAlgebraic};
use crate::arith::{Ball, Int};
use crate::{Control, Result};

/// Expressions in the coordinates of a parametrisation.
pub(crate) struct Problem<'a> {
    /// Each is zero at a solution.
    pub(crate) equations: &'a [Expr],
    /// Those whose minimal polynomials are wanted.
    pub(crate) values: &'a [Expr],
}

/// One real solution of the equations.
pub(crate) struct KnownSolution<'a> {
    /// Certified enclosures of its coordinates, at any precision in bits.
    pub(crate) enclose: &'a (dyn Fn(u32) -> Result<Vec<Ball>> + Sync),
    /// A box that has it in its interior, and holds no other solution.
    pub(crate) isolating_box: &'a [Ball],
}

/// The exact form of a known solution.
#[derive(Debug)]
pub(crate) struct Identified {
    /// The irreducible factors of the eliminant, by increasing degree.
    pub(crate) factors: Vec<IntPoly>,
    /// The index of the factor that the solution belongs to.
    pub(crate) chosen: usize,
    /// Each value, with its minimal polynomial.
    pub(crate) values: Vec<RealAlgebraic>,
}

/// The exact values at a known solution. `None` means that the parametrisation is wrong: it lacks
/// that solution, fails the equations, or makes a value divide by zero.
///
/// With [`Rigour::Proved`] nothing rests on how the parametrisation was found: one of its points
/// satisfies the equations and lies in the isolating box, so it is the known solution.
pub(crate) fn identify(
    parametrisation: &Parametrisation,
    problem: &Problem<'_>,
    solution: &KnownSolution<'_>,
    rigour: Rigour,
    control: &Control,
) -> Result<Option<Identified>> {
    let factors = parametrisation.eliminant.irreducible_factors(control)?;
    if factors.iter().map(IntPoly::degree).sum::<usize>() != parametrisation.eliminant.degree() {
        return Ok(None);
    }
    for (chosen, factor) in factors.iter().enumerate() {
        let field = Arc::new(NumberField::new(parametrisation, factor.clone()));
        let vanish = |rigour, height| field.all_vanish(problem.equations, rigour, height, control);
        // Only true solutions are sure not to lie on the edge of the box, so the equations go first.
        if !vanish(Rigour::Probable, 0.0)? || !holds_solution(&field, solution, control)? {
            continue;
        } else if !field.all_defined(problem.values, control)? {
            return Ok(None);
        }
        let polynomials = match rigour {
            Rigour::Probable => {
                field.minimal_polynomials(&Vec::from_iter(problem.values), control)?
            }
            Rigour::Proved => {
                let proof = field.proved_minimal_polynomials(problem.values, control)?;
                if !vanish(Rigour::Proved, proof.point_height)? {
                    return Ok(None);
                }
                proof.polynomials
            }
        };
        let polynomials: Vec<_> = polynomials.into_iter().map(Arc::new).collect();
        let values = matching_roots(&polynomials, problem.values, solution.enclose, control)?;
        return Ok(values.map(|values| Identified {
            factors,
            chosen,
            values,
        }));
    }
    Ok(None)
}

/// Whether a real point of this field lies in the isolating box.
fn holds_solution(
    field: &Arc<NumberField<'_>>,
    solution: &KnownSolution<'_>,
    control: &Control,
) -> Result<bool> {
    let roots = match &field.parametrisation.form {
        Some(form) => Vec::from_iter(root_at_form(&field.factor, form, solution, control)?),
        None => RealAlgebraic::roots(&field.factor, control)?,
    };
    for root in roots {
        let point = RealPoint {
            field: Arc::clone(field),
            root,
        };
        let compare = |bits| {
            let (found, known) = (point.enclose(bits, control)?, (solution.enclose)(bits)?);
            if found
                .iter()
                .zip(&known)
                .any(|(found, known)| !(found - known).contains_zero())
            {
                return Ok(Some(false));
            }
            let inside = solution
                .isolating_box
                .iter()
                .zip(&found)
                .all(|(outer, inner)| outer.encloses(inner));
            Ok(inside.then_some(true))
        };
        if at_rising_precision(128, control, compare)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The root of `factor` that is the linear form's value at the solution, if any is.
fn root_at_form(
    factor: &Arc<IntPoly>,
    form: &[Int],
    solution: &KnownSolution<'_>,
    control: &Control,
) -> Result<Option<RealAlgebraic>> {
    at_rising_precision(64, control, |bits| {
        let constant = |value: Int| Ball::integer(value, 2 * bits);
        let terms = form.iter().zip((solution.enclose)(2 * bits)?);
        let parameter = terms.fold(constant(Int::zero()), |sum, (weight, coordinate)| {
            &sum + &(&coordinate * &constant(weight.clone()))
        });
        Ok(match RealAlgebraic::locate(factor, &parameter, bits) {
            Located::Undecided => None,
            decided => Some(decided.root()),
        })
    })
}
