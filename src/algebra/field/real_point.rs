//! The real solutions in a parametrisation, and exact values and signs at them.

use std::cmp::Ordering;
use std::iter::zip;
use std::sync::Arc;

use rayon::prelude::*;

use super::number_field::NumberField;
use super::{Problem, Rigour};
use crate::algebra::expr::{Balls, Evaluator, Expr};
use crate::algebra::univariate::{IntPoly, RealAlgebraic};
use crate::arith::{Ball, bits_for_digits};
use crate::{Control, Error, Result};

/// The greatest working precision at which values are told apart, in bits.
const MAX_PRECISION: u32 = 1 << 22;

/// The bits beyond the printed digits to which a probable value must agree with its enclosure.
const GUARD_BITS: u32 = 64;

/// Tries doubling precisions until `attempt` decides.
pub(super) fn at_rising_precision<T>(
    start: u32,
    control: &Control,
    mut attempt: impl FnMut(u32) -> Result<Option<T>>,
) -> Result<T> {
    let mut bits = start;
    while bits <= MAX_PRECISION {
        control.check()?;
        if let Some(decided) = attempt(bits)? {
            return Ok(decided);
        }
        bits *= 2;
    }
    Err(Error::undecided(format!(
        "two values could not be told apart with {MAX_PRECISION} bits"
    )))
}

/// The root of each polynomial that is its expression's value at the point that `enclose`
/// approaches. `None` means that some polynomial does not vanish there.
pub(super) fn matching_roots(
    polynomials: &[Arc<IntPoly>],
    values: &[Expr],
    enclose: impl Fn(u32) -> Result<Vec<Ball>>,
    control: &Control,
) -> Result<Option<Vec<RealAlgebraic>>> {
    let mut decided = vec![None; values.len()];
    at_rising_precision(64, control, |bits| {
        let (point, balls) = (enclose(2 * bits)?, Balls(2 * bits));
        let each = decided.par_iter_mut().enumerate();
        each.filter(|it| it.1.is_none()).for_each(|(index, found)| {
            let ball = Evaluator::new(&balls, &point).value(&values[index]);
            *found = ball.and_then(|ball| RealAlgebraic::locate(&polynomials[index], &ball, bits));
        });
        Ok(decided.iter().all(Option::is_some).then_some(()))
    })?;
    Ok(decided.into_iter().map(|it| it?.root()).collect())
}

/// One real solution: a real root of the eliminant.
#[derive(Clone, Debug)]
pub(crate) struct RealPoint {
    pub(super) field: Arc<NumberField>,
    /// The parameter's value here.
    pub(crate) root: RealAlgebraic,
}

impl RealPoint {
    pub(super) fn new(field: &Arc<NumberField>, root: RealAlgebraic) -> Self {
        let field = Arc::clone(field);
        Self { field, root }
    }

    /// The irreducible factor of the eliminant that this solution belongs to.
    pub(crate) fn factor(&self) -> &IntPoly {
        &self.field.factor
    }

    /// Enclosures of the coordinates, with `bits` correct bits after the point or more.
    fn enclose(&self, bits: u32, control: &Control) -> Result<Vec<Ball>> {
        self.enclose_first(self.field.dimension(), bits, control)
    }

    pub(super) fn enclose_first(
        &self,
        count: usize,
        bits: u32,
        control: &Control,
    ) -> Result<Vec<Ball>> {
        if self.field.dimension() == 1 && self.field.parameter.is_some() {
            let whole_bits = self.root.enclose(8).log2_bound().max(0) as u32;
            return Ok(vec![self.root.enclose(bits + whole_bits + 2)]);
        }
        let (field, mut root) = (&self.field, self.root.clone());
        at_rising_precision(field.denominator.cancelled_bits(), control, |guard| {
            root = root.refined(bits + guard);
            let parameter = root.enclose(bits + guard);
            let denominator = field.denominator.evaluate(&parameter);
            let coordinate = |(numerator, is_scaled): &(IntPoly, bool)| {
                let scale = Ball::integer(field.scale.pow(u32::from(*is_scaled)), bits + guard);
                let numerator = numerator.evaluate(&parameter);
                let value = numerator.checked_div(&(scale * &denominator))?;
                ((&value - &value.middle()).log2_bound() < -i64::from(bits)).then_some(value)
            };
            Ok(field.numerators[..count].iter().map(coordinate).collect())
        })
    }

    /// The exact sign of each expression here, or `None` for one that divides by zero.
    pub(crate) fn signs(
        &self,
        expressions: &[Expr],
        control: &Control,
    ) -> Result<Vec<Option<Ordering>>> {
        let sign_at = |point: &[Ball], bits, expression| {
            let value = Evaluator::new(&Balls(bits), point).value(expression);
            value?.sign()
        };
        let (field, rough) = (&self.field, self.enclose(64, control)?);
        let sign = |expression| {
            let alone = std::slice::from_ref(expression);
            if let Some(sign) = sign_at(&rough, 64, expression) {
                Ok(Some(sign))
            } else if !field.all_defined(alone, control)? {
                Ok(None)
            } else if field.all_vanish(alone, Rigour::Proved, control)? {
                Ok(Some(Ordering::Equal))
            } else {
                let attempt = |bits| Ok(sign_at(&self.enclose(bits, control)?, bits, expression));
                at_rising_precision(128, control, attempt).map(Some)
            }
        };
        expressions.iter().map(sign).collect()
    }

    /// The root of each polynomial that is its expression's value here; `None` if one has no such
    /// root. Unless they are proved, roots and values must agree beyond the digits to be printed.
    pub(super) fn roots(
        &self,
        polynomials: &[Arc<IntPoly>],
        values: &[Expr],
        unproved_digits: Option<u32>,
        control: &Control,
    ) -> Result<Option<Vec<RealAlgebraic>>> {
        let enclose = |bits| self.enclose(bits, control);
        let roots = matching_roots(polynomials, values, enclose, control)?;
        let (Some(roots), Some(digits)) = (&roots, unproved_digits) else {
            return Ok(roots);
        };
        let bits = bits_for_digits(digits) + GUARD_BITS;
        let roots = Vec::from_iter(roots.iter().map(|root| root.refined(bits)));
        let agree = at_rising_precision(bits + GUARD_BITS, control, |working| {
            let (point, balls) = (enclose(working)?, Balls(working));
            let mut evaluator = Evaluator::new(&balls, &point);
            let agrees = |(root, value): (&RealAlgebraic, &Expr)| {
                let ball = evaluator.value(value)?;
                let is_sharp = root.sign().is_eq() || ball.accurate_bits() >= u64::from(bits);
                let meets = (&ball - &root.enclose(bits)).contains_zero();
                (is_sharp || !meets).then_some(meets)
            };
            Ok(zip(&roots, values).map(agrees).collect::<Option<Vec<_>>>())
        })?;
        Ok((!agree.contains(&false)).then_some(roots))
    }
}

/// The exact values of some expressions at one real solution.
#[derive(Clone, Debug)]
pub(crate) struct RealSolution {
    pub(crate) point: RealPoint,
    pub(crate) values: Vec<RealAlgebraic>,
}

/// The values at those of the points where all are defined, sorted by the values in turn. Each
/// is held against its enclosure to more than `digits` digits.
pub(crate) fn values_at(
    points: &[RealPoint],
    values: &[Expr],
    rigour: Rigour,
    digits: u32,
    control: &Control,
) -> Result<Vec<RealSolution>> {
    let problem = Problem {
        equations: &[],
        values,
    };
    let unproved_digits = (rigour == Rigour::Probable).then_some(digits);
    let mut solutions = Vec::new();
    for conjugates in points.chunk_by(|left, right| Arc::ptr_eq(&left.field, &right.field)) {
        let field = &conjugates[0].field;
        if !field.all_defined(values, control)? {
            continue;
        }
        let at_each_point = |polynomials: &[Arc<IntPoly>]| -> Result<Option<Vec<_>>> {
            let solution = |point: &RealPoint| {
                let roots = point.roots(polynomials, values, unproved_digits, control)?;
                let point = point.clone();
                Ok(roots.map(|values| RealSolution { point, values }))
            };
            conjugates.par_iter().map(solution).collect()
        };
        let found = field.minimal_polynomials(problem, rigour, None, at_each_point, control)?;
        solutions.extend(found);
    }
    solutions.sort_by(|left, right| left.values.cmp(&right.values));
    Ok(solutions)
}
