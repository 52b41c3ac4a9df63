//! Certified real roots: Krawczyk's test, then enclosures at any precision.
//!
//! Let `Y` be near the inverse Jacobian at `c`, and `X` the box of radius `ρ` about `c`. If
//! `‖I − Y·J(X)‖ < 1/2` and `‖Y·f(c)‖ < ρ/2` in the maximum norm, then `x ↦ x − Y·f(x)` contracts
//! `X` into itself. So `X` holds exactly one root, within `2‖Y·f(x)‖` of any `x` in `X`.

use std::iter::zip;

use itertools::iproduct;

use super::Equations;
use super::newton::{polish, sharpen};
use crate::arith::{Ball, Float, Scalar};
use crate::{Control, Error, Result};

/// Newton steps allowed for reaching the working precision from the start.
const MAX_POLISHING_STEPS: usize = 16;
/// Attempts at an enclosure, each with twice the guard bits of the last.
const MAX_ATTEMPTS: u32 = 10;

/// The only root of a system in a box.
#[derive(Clone, Debug)]
pub(crate) struct CertifiedRoot {
    isolating_box: Vec<Ball>,
    /// `Y` above, by columns.
    inverse: Vec<Vec<Ball>>,
    /// The best approximation so far, and the enclosure that it gave.
    point: Vec<Float>,
    enclosure: Vec<Ball>,
}

impl CertifiedRoot {
    /// Polishes `start` and tries the test at this precision. `None` proves nothing.
    pub(crate) fn new(equations: &impl Equations, start: &[Float], bits: u32) -> Option<Self> {
        let log2_radius = -i64::from(bits / 2);
        let is_done =
            |_: &_, step: &[Float]| step.iter().all(|it| it.log2_bound() < log2_radius - 8);
        let system = |x: &[Float]| equations.linearise(x);
        let (point, factors) = polish(system, at(start, bits), MAX_POLISHING_STEPS, is_done)?;
        let size = point.len();
        let unit = |row: usize, column: usize| Float::from_f64(f64::from(row == column), bits);
        let inverse: Vec<Vec<Ball>> = Vec::from_iter((0..size).map(|column| {
            let mut vector = Vec::from_iter((0..size).map(|row| unit(row, column)));
            factors.solve(&mut vector);
            at(&vector, bits)
        }));

        let isolating_box = widened(at(&point, bits), log2_radius, bits);
        let jacobian = equations.linearise(&isolating_box)?.jacobian;
        // Entries below 1/(2·size) keep every row sum below 1/2.
        let log2_entry_limit = -i64::from((2 * size).next_power_of_two().ilog2());
        let contracts = iproduct!(0..size, 0..size).all(|(row, column)| {
            let terms = (0..size).map(|k| &inverse[k][row] * &jacobian[k][column]);
            let identity = Ball::integer(i32::from(row == column), bits);
            terms.fold(identity, |rest, term| rest - &term).log2_bound() <= log2_entry_limit
        });
        let mut root = Self {
            isolating_box,
            inverse,
            point,
            enclosure: Vec::new(),
        };
        root.enclosure = root.enclosure_about(equations, &root.point, bits)?;
        contracts.then_some(root)
    }

    /// The ball of radius `2‖Y·f(x)‖` about `x`, if it lies in the box: the map contracts it into
    /// itself, so it holds the root.
    fn enclosure_about(
        &self,
        equations: &impl Equations,
        point: &[Float],
        bits: u32,
    ) -> Option<Vec<Ball>> {
        let centre: Vec<Ball> = at(point, bits);
        let residuals = equations.residuals(&centre)?;
        let corrections = (0..point.len()).map(|row| {
            let terms = zip(&self.inverse, &residuals).map(|(column, it)| &column[row] * it);
            let correction = terms.fold(Ball::integer(0, bits), |sum, term| sum + &term);
            correction.log2_bound()
        });
        let log2_error = corrections.fold(-i64::from(bits), i64::max) + 1;
        let enclosure = widened(centre, log2_error, bits);
        Ball::box_encloses(&self.isolating_box, &enclosure).then_some(enclosure)
    }

    /// A box that holds no other root.
    pub(crate) fn isolating_box(&self) -> &[Ball] {
        &self.isolating_box
    }

    /// The narrowest enclosure found so far.
    pub(crate) fn enclosure(&self) -> &[Ball] {
        &self.enclosure
    }

    /// Narrows the enclosure until `bits` bits of every coordinate are certain.
    pub(crate) fn refine(
        &mut self,
        equations: &impl Equations,
        bits: u32,
        control: &Control,
    ) -> Result<()> {
        let accuracy = |enclosure: &[Ball]| {
            let each = enclosure.iter().map(Ball::accurate_bits);
            each.fold(bits.into(), u64::min) as u32
        };
        let mut guard = self.isolating_box.first().map_or(0, Ball::precision) / 2;
        let mut attempts = 0..MAX_ATTEMPTS;
        while let known = accuracy(&self.enclosure)
            && known < bits
        {
            control.report("refining the slopes", known.into(), Some(bits.into()))?;
            // A Newton step doubles the digits, and needs the Jacobian only to the old ones.
            let mut goal = bits;
            while goal > 2 * known.max(32) {
                goal = goal.div_ceil(2);
            }
            let (low, high) = (goal / 2 + guard, goal + guard);
            let step = || {
                let rough = equations.linearise(&at(&self.point, low))?.jacobian;
                let residuals = |x: &[Float]| equations.residuals(x);
                let point = sharpen(residuals, &rough.factor()?, &self.point, (low, high), at)?;
                Some((self.enclosure_about(equations, &point, high)?, point))
            };
            if let Some(better) = step().filter(|(enclosure, _)| accuracy(enclosure) > known) {
                (self.enclosure, self.point) = better;
            } else if attempts.next().is_some() {
                guard *= 2;
            } else {
                return Err(Error::undecided(
                    "the solution is too ill-conditioned to refine",
                ));
            }
        }
        Ok(())
    }
}

/// The point at another precision, as floats or as balls.
fn at<T: Scalar>(point: &[Float], bits: u32) -> Vec<T> {
    point.iter().map(|x| T::from_float(x, bits)).collect()
}

fn widened(centre: Vec<Ball>, log2_radius: i64, bits: u32) -> Vec<Ball> {
    let radius = Ball::about_zero(log2_radius, bits);
    centre.into_iter().map(|x| x + &radius).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{Linearisation, Matrix};

    /// `x² = square`.
    struct SquareRoot(f64);

    impl Equations for SquareRoot {
        fn residuals<T: Scalar>(&self, point: &[T]) -> Option<Vec<T>> {
            let square = T::from_f64(self.0, point[0].bits());
            Some(vec![point[0].clone() * &point[0] - &square])
        }

        fn linearise<T: Scalar>(&self, point: &[T]) -> Option<Linearisation<T>> {
            Some(Linearisation {
                residuals: self.residuals(point)?,
                jacobian: Matrix::filled(1, 1, point[0].clone() + &point[0]),
            })
        }
    }

    #[test]
    fn a_simple_root_is_enclosed_to_any_precision() {
        let (equation, start) = (SquareRoot(2.0), [Float::from_f64(1.4, 53)]);
        let mut root = CertifiedRoot::new(&equation, &start, 128).unwrap();
        root.refine(&equation, 5000, &Control::new()).unwrap();
        let ball = &root.enclosure()[0];
        let (lower, upper) = ball.bounds();
        let two = crate::arith::Rational::integer(2);
        assert!(ball.accurate_bits() >= 5000 && &lower * &lower < two && two < &upper * &upper);
    }

    #[test]
    fn a_double_root_or_a_near_miss_is_not_certified() {
        let start = [Float::from_f64(1e-25, 53)];
        for square in [0.0, -1e-60] {
            assert!(CertifiedRoot::new(&SquareRoot(square), &start, 128).is_none());
        }
    }
}
