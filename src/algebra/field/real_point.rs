//! The real solutions in a parametrisation, and exact values and signs at them.

use std::cmp::Ordering;
use std::sync::Arc;

use rayon::prelude::*;

use super::Rigour;
use super::minimal::unconfirmed;
use super::number_field::NumberField;
use crate::algebra::Parametrisation;
use crate::algebra::expr::{Balls, Evaluator, Expr};
use crate::algebra::univariate::{IntPoly, Located, RealAlgebraic};
use crate::arith::Ball;
use crate::{Control, Error, Result};

/// The greatest working precision at which values are told apart, in bits.
const MAX_PRECISION: u32 = 1 << 22;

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
    Err(Error::limit(format!(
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
    let mut found: Vec<Located> = values.iter().map(|_| Located::Undecided).collect();
    at_rising_precision(64, control, |bits| {
        let (point, balls) = (enclose(2 * bits)?, Balls(2 * bits));
        let open = found
            .par_iter_mut()
            .enumerate()
            .filter(|(_, found)| matches!(found, Located::Undecided));
        open.for_each(|(index, found)| {
            if let Some(ball) = Evaluator::new(&balls, &point).value(&values[index]) {
                *found = RealAlgebraic::locate(&polynomials[index], &ball, bits);
            }
        });
        Ok(found
            .iter()
            .all(|found| !matches!(found, Located::Undecided))
            .then_some(()))
    })?;
    Ok(found.into_iter().map(Located::root).collect())
}

/// One real solution: a real root of the eliminant.
#[derive(Clone)]
pub(crate) struct RealPoint<'a> {
    pub(super) field: Arc<NumberField<'a>>,
    pub(super) root: RealAlgebraic,
}

impl RealPoint<'_> {
    /// The irreducible factor of the eliminant that this solution belongs to.
    pub(crate) fn factor(&self) -> &IntPoly {
        &self.field.factor
    }

    /// Enclosures of the coordinates, with `bits` correct bits after the point or more.
    pub(crate) fn enclose(&self, bits: u32, control: &Control) -> Result<Vec<Ball>> {
        // The numerators' terms cancel, which costs some bits for each degree.
        let mut root = self.root.clone();
        at_rising_precision(
            64 + self.field.derivative.degree() as u32,
            control,
            |guard| {
                root = root.refined(bits + guard);
                let parameter = root.enclose(bits + guard);
                let derivative = self.field.derivative.evaluate(&parameter);
                let coordinates = self
                    .field
                    .parametrisation
                    .coordinates
                    .iter()
                    .map(|coordinate| {
                        let scale = Ball::integer(coordinate.denominator.clone(), bits + guard);
                        let value = coordinate
                            .numerator
                            .evaluate(&parameter)
                            .checked_div(&(&derivative * &scale))?;
                        ((&value - &value.middle()).log2_bound() < -i64::from(bits))
                            .then_some(value)
                    });
                Ok(coordinates.collect())
            },
        )
    }

    /// The exact sign of each expression here, or `None` for one that divides by zero.
    pub(crate) fn signs(
        &self,
        expressions: &[Expr],
        control: &Control,
    ) -> Result<Vec<Option<Ordering>>> {
        let sign_at = |point: &[Ball], bits, expression| {
            Evaluator::new(&Balls(bits), point)
                .value(expression)?
                .sign()
        };
        let (field, rough) = (&self.field, self.enclose(64, control)?);
        let sign = |expression| {
            let alone = std::slice::from_ref(expression);
            if let Some(sign) = sign_at(&rough, 64, expression) {
                Ok(Some(sign))
            } else if !field.all_defined(alone, control)? {
                Ok(None)
            } else if field.all_vanish(alone, Rigour::Proved, field.crude_height(), control)? {
                Ok(Some(Ordering::Equal))
            } else {
                let attempt = |bits| Ok(sign_at(&self.enclose(bits, control)?, bits, expression));
                at_rising_precision(128, control, attempt).map(Some)
            }
        };
        expressions.iter().map(sign).collect()
    }
}

/// The real solutions, those of one factor of the eliminant together.
pub(crate) fn real_points<'a>(
    parametrisation: &'a Parametrisation,
    control: &Control,
) -> Result<Vec<RealPoint<'a>>> {
    let mut points = Vec::new();
    for factor in parametrisation.eliminant.irreducible_factors(control)? {
        let field = Arc::new(NumberField::new(parametrisation, factor));
        let roots = RealAlgebraic::roots(&field.factor, control)?;
        points.extend(roots.into_iter().map(|root| RealPoint {
            field: Arc::clone(&field),
            root,
        }));
    }
    Ok(points)
}

/// The exact values of some expressions at one real solution.
pub(crate) struct RealSolution<'a> {
    pub(crate) point: RealPoint<'a>,
    pub(crate) values: Vec<RealAlgebraic>,
}

/// The values at every real solution where all are defined, sorted by the values in turn.
///
/// The parametrisation is taken on trust: see [`satisfies`](super::satisfies).
pub(crate) fn real_solutions<'a>(
    parametrisation: &'a Parametrisation,
    values: &[Expr],
    rigour: Rigour,
    control: &Control,
) -> Result<Vec<RealSolution<'a>>> {
    values_at(
        &real_points(parametrisation, control)?,
        values,
        rigour,
        control,
    )
}

/// Like [`real_solutions`], for some of the [`real_points`], in their order.
pub(crate) fn values_at<'a>(
    points: &[RealPoint<'a>],
    values: &[Expr],
    rigour: Rigour,
    control: &Control,
) -> Result<Vec<RealSolution<'a>>> {
    let mut solutions = Vec::new();
    for conjugates in points.chunk_by(|left, right| Arc::ptr_eq(&left.field, &right.field)) {
        let field = &conjugates[0].field;
        if !field.all_defined(values, control)? {
            continue;
        }
        let polynomials = match rigour {
            Rigour::Probable => field.minimal_polynomials(&Vec::from_iter(values), control)?,
            Rigour::Proved => {
                field
                    .proved_minimal_polynomials(values, control)?
                    .polynomials
            }
        };
        let polynomials: Vec<_> = polynomials.into_iter().map(Arc::new).collect();
        let found = conjugates.par_iter().map(|point| {
            let roots = matching_roots(
                &polynomials,
                values,
                |bits| point.enclose(bits, control),
                control,
            )?;
            Ok(RealSolution {
                point: point.clone(),
                values: roots.ok_or_else(unconfirmed)?,
            })
        });
        solutions.extend(found.collect::<Result<Vec<_>>>()?);
    }
    solutions.sort_by(|left, right| left.values.cmp(&right.values));
    Ok(solutions)
}
