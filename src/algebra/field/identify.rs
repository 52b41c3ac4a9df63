//! Finding a numerically known solution in a parametrisation that is not trusted.

use std::iter::zip;
use std::sync::Arc;

use super::number_field::NumberField;
use super::real_point::{RealPoint, RealSolution, at_rising_precision, matching_roots};
use super::{Fields, Problem, Rigour};
use crate::algebra::expr::Expr;
use crate::algebra::univariate::{IntPoly, Located, RealAlgebraic};
use crate::arith::{Ball, Int};
use crate::{Control, Result};

/// From this degree of the field on, a coordinate is proved sooner by its turn as the parameter
/// than under the crude bound on its height, whose primes grow with the degree.
const TURN_DEGREE: usize = 16;
/// The precision at which a point is first held against the isolating box.
const BOX_BITS: u32 = 96;

/// One real solution of the equations.
pub(crate) struct KnownSolution<'a> {
    /// Certified enclosures of its coordinates, at any precision in bits.
    pub(crate) enclose: &'a (dyn Fn(u32) -> Result<Vec<Ball>> + Sync),
    /// A box for its first coordinates, which has them in its interior and holds no other solution.
    pub(crate) isolating_box: &'a [Ball],
}

impl Fields {
    /// The field of a known solution, with expressions in the present coordinates as its new ones,
    /// of which the first are the present ones. `None` if it seems not to be here. Nothing is proved.
    pub(crate) fn widened(
        &self,
        problem: Problem<'_>,
        solution: &KnownSolution<'_>,
        control: &Control,
    ) -> Result<Option<Self>> {
        let Some(point) = self.find(problem, solution, Rigour::Probable, control)? else {
            return Ok(None);
        };
        let wide = point.parametrise(None, problem.values, control)?;
        let factors = vec![point.factor().clone()];
        Ok(Some(Self(NumberField::all_of(wide, factors))))
    }

    /// The exact values at a known solution, with proof. `None` means that the parametrisation is
    /// wrong: it lacks that solution, fails the equations, or makes a value divide by zero.
    ///
    /// Nothing rests on how the parametrisation was found: one of its points satisfies the equations
    /// and lies in the isolating box, so it is the known solution.
    pub(crate) fn identify(
        &self,
        problem: Problem<'_>,
        solution: &KnownSolution<'_>,
        control: &Control,
    ) -> Result<Option<RealSolution>> {
        let Some(point) = self.find(problem, solution, Rigour::Proved, control)? else {
            return Ok(None);
        };
        let (field, rigour) = (&point.field, Rigour::Proved);
        // If the solution is also a point whose parameter is one of its coordinates, then that
        // coordinate is a root of the eliminant. This needs no bound on its height.
        let coordinates = Vec::from_iter((0..field.dimension()).map(Expr::variable));
        let by_turn = |index: usize, polynomial: &IntPoly| {
            if polynomial.degree() < TURN_DEGREE.max(field.factor.degree()) {
                return Ok(false);
            }
            let generator = Some((&coordinates[index], polynomial));
            let turn = point.parametrise(generator, &coordinates, control)?;
            let Some(fields) = Self::of(turn, control)? else {
                return Ok(false);
            };
            let (equations, values) = (problem.equations, &[]);
            let found = fields.find(Problem { equations, values }, solution, rigour, control)?;
            let is_turned =
                |it: RealPoint| it.field.parameter == Some(index) && it.factor() == polynomial;
            Ok(found.is_some_and(is_turned))
        };
        let roots = |polynomials: &[Arc<IntPoly>]| {
            matching_roots(polynomials, problem.values, solution.enclose, control)
        };
        let values = field.minimal_polynomials(problem, rigour, Some(&by_turn), roots, control)?;
        Ok(Some(RealSolution { point, values }))
    }

    /// The point that satisfies the equations, has the values defined, and lies in the isolating box.
    fn find(
        &self,
        problem: Problem<'_>,
        solution: &KnownSolution<'_>,
        rigour: Rigour,
        control: &Control,
    ) -> Result<Option<RealPoint>> {
        for field in &self.0 {
            // Only true solutions are sure not to lie on the edge of the box, so the equations go first.
            if field.all_vanish(problem.equations, rigour, control)?
                && (problem.values.is_empty() || field.all_defined(problem.values, control)?)
                && let Some(point) = point_in_box(field, solution, control)?
            {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }
}

/// The real point of this field that lies in the isolating box.
fn point_in_box(
    field: &Arc<NumberField>,
    solution: &KnownSolution<'_>,
    control: &Control,
) -> Result<Option<RealPoint>> {
    let roots = match &field.form {
        Some(form) => Vec::from_iter(root_at_form(field, form, solution, control)?),
        None => RealAlgebraic::roots(&field.factor, control)?,
    };
    for root in roots {
        let point = RealPoint::new(field, root);
        let compare = |bits| {
            let found = point.enclose_first(solution.isolating_box.len(), bits, control)?;
            let known = (solution.enclose)(bits)?;
            if zip(&found, &known).any(|(found, known)| !(found - known).contains_zero()) {
                return Ok(Some(false));
            }
            Ok(Ball::box_encloses(solution.isolating_box, &found).then_some(true))
        };
        if at_rising_precision(BOX_BITS, control, compare)? {
            return Ok(Some(point));
        }
    }
    Ok(None)
}

/// The root of the field's polynomial that is the linear form's value at the solution, if any is.
/// It is as sharp as the coordinates will need it, which spares its refinement.
fn root_at_form(
    field: &NumberField,
    form: &[Int],
    solution: &KnownSolution<'_>,
    control: &Control,
) -> Result<Option<RealAlgebraic>> {
    let start = BOX_BITS + field.denominator.cancelled_bits() + 8;
    at_rising_precision(start, control, |bits| {
        let constant = |value: Int| Ball::integer(value, bits + bits / 4);
        let terms = form.iter().zip((solution.enclose)(bits + bits / 4)?);
        let parameter = terms.fold(constant(Int::zero()), |sum, (weight, coordinate)| {
            &sum + &(&coordinate * &constant(weight.clone()))
        });
        Ok(RealAlgebraic::locate(&field.factor, &parameter, bits).map(Located::root))
    })
}
