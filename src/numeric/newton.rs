//! Newton's method, with one driver for each kind of start: [`newton`] damps its steps from afar,
//! [`polish`] takes full ones at a fixed precision, and [`sharpen`] doubles the precision.

use argmin::core::{Error, Executor, IterState, KV, Problem, Solver};

use super::linear::Factors;
use super::{Matrix, Solvable};
use crate::arith::Scalar;

/// A start that needs more steps than this was too far away to be trusted.
const MAX_STEPS: u64 = 12;
/// A step is halved at most this often.
const MAX_HALVINGS: i32 = 2;

/// The residuals at a point, and their derivatives.
pub(crate) struct Linearisation<T> {
    pub(crate) residuals: Vec<T>,
    pub(crate) jacobian: Matrix<T>,
}

impl<T: Solvable> Linearisation<T> {
    fn largest_residual(&self) -> f64 {
        // `total_cmp` ranks a NaN above every number, so it cannot pass for convergence.
        let sizes = self.residuals.iter().map(T::size);
        sizes.max_by(f64::total_cmp).unwrap_or(0.0)
    }
}

/// It holds the system at the current point.
struct DampedNewton<T>(Option<Linearisation<T>>);

type Iterate<T> = IterState<Vec<T>, (), (), (), (), f64>;

impl<T: Solvable, F: Fn(&[T]) -> Option<Linearisation<T>>> Solver<F, Iterate<T>>
    for DampedNewton<T>
{
    fn name(&self) -> &str {
        "damped Newton"
    }

    fn next_iter(
        &mut self,
        problem: &mut Problem<F>,
        mut state: Iterate<T>,
    ) -> Result<(Iterate<T>, Option<KV>), Error> {
        let mut advance = || {
            let system = problem.problem.as_ref()?;
            let (point, here) = (state.take_param()?, self.0.take()?);
            let residual = here.largest_residual();
            let step = T::solve(here.jacobian, here.residuals)?;
            (0..=MAX_HALVINGS).find_map(|halvings| {
                let share = 0.5_f64.powi(halvings);
                let moved = |(x, dx): (&T, &T)| x.clone() - &(T::from_f64(share, x.bits()) * dx);
                let trial: Vec<T> = point.iter().zip(&step).map(moved).collect();
                let there = system(&trial)?;
                (there.largest_residual() <= residual * (1.0 - share / 2.0))
                    .then_some((trial, there))
            })
        };
        let (point, there) = advance().ok_or_else(|| Error::msg("no step lowers the residual"))?;
        let cost = there.largest_residual();
        self.0 = Some(there);
        Ok((state.param(point).cost(cost), None))
    }
}

/// A point near `start` where every residual is at most `tolerance`. `None` proves nothing.
pub(crate) fn newton<T: Solvable>(
    system: impl Fn(&[T]) -> Option<Linearisation<T>>,
    start: Vec<T>,
    tolerance: f64,
) -> Option<Vec<T>> {
    let here = system(&start)?;
    if here.largest_residual() <= tolerance {
        return Some(start);
    }
    let executor = Executor::new(system, DampedNewton(Some(here)))
        .configure(|state| state.param(start).target_cost(tolerance))
        .configure(|state| state.max_iters(MAX_STEPS));
    let mut state = executor.ctrlc(false).run().ok()?.state;
    state.take_param().filter(|_| state.get_cost() <= tolerance)
}

/// Takes up to `steps` full steps. After each, `is_done` sees the new point and the step.
/// Returns the last point, with the last Jacobian's factors.
pub(super) fn polish<T: Scalar>(
    system: impl Fn(&[T]) -> Option<Linearisation<T>>,
    mut point: Vec<T>,
    steps: usize,
    mut is_done: impl FnMut(&[T], &[T]) -> bool,
) -> Option<(Vec<T>, Factors<T>)> {
    for _ in 0..steps {
        let here = system(&point)?;
        let factors = here.jacobian.factor()?;
        let step = factors.advance(&mut point, here.residuals);
        if is_done(&point, &step) {
            return Some((point, factors));
        }
    }
    None
}

/// One step to `high` bits. The correction is short, so it and the Jacobian need only `low` bits.
pub(super) fn sharpen<T: Scalar>(
    residuals: impl Fn(&[T]) -> Option<Vec<T>>,
    jacobian: &Factors<T>,
    point: &[T],
    (low, high): (u32, u32),
    round: fn(&[T], u32) -> Vec<T>,
) -> Option<Vec<T>> {
    let mut point = round(point, high);
    let residuals = round(&residuals(&point)?, low);
    jacobian.advance(&mut point, residuals);
    Some(point)
}
