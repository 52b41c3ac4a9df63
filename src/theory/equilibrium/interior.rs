//! The equilibrium program by an interior-point method that takes linear time in the grid.
//!
//! The program is its own dual, so its optimum is the solution of a complementarity problem: find
//! `x = (μ, y, v) ≥ 0` with slacks `z ≥ 0` and `x·z = 0`, where
//!
//! ```text
//! z_μ = Lμ + Bᵀy − v        z_y = 1 − Bμ        z_v = Σμ − 1
//! ```
//!
//! and `(Lμ)_j = μ_j + 2·Σ_{i<j} μ_i` is the score plus 1. `L` is triangular and applied by prefix
//! sums, so a Newton step is one sweep for each row of `B` and one small dense system. The steps
//! are Mehrotra's predictor and corrector.

use nalgebra::{DMatrix, DVector};

use super::program::Polytope;
use crate::{Control, Result};

const MAX_STEPS: u64 = 400;
/// Steps end at this defect, or when the products `x_i·z_i` have sunk into rounding noise.
const TARGET_DEFECT: f64 = 1e-13;
const NOISE: f64 = 1e-18;
/// The share of the way to the boundary that a step goes.
const DAMPING: f64 = 0.95;
/// The method needs a start beyond the solution, and loads near a move's direction are large.
const FIRST_SLACK: f64 = 1e5;

type Column = DVector<f64>;

/// The masses of the iterate with the least [defect](Polytope::defect); the caller judges them.
pub(super) fn equilibrium(polytope: &Polytope, control: &Control) -> Result<Vec<f64>> {
    let (rows, points) = polytope.0.shape();
    let mut values = Column::from_element(points + rows, 1.0);
    values.rows_mut(0, points).fill(1.0 / points as f64);
    let mut slacks = values.map(|value| FIRST_SLACK / (value * points as f64));

    let (mut best, mut least_defect) = (normalised(&values.as_slice()[..points]), f64::INFINITY);
    for count in 0..MAX_STEPS {
        control.report("solving the linear program", count, None)?;
        let Some(next) = step(&polytope.0, &values, &slacks) else {
            break;
        };
        [values, slacks] = next;
        let (masses, prices) = values.as_slice().split_at(points);
        let masses = normalised(masses);
        let defect = polytope.defect(&masses, &prices[..rows - 1]);
        if defect < least_defect {
            (best, least_defect) = (masses, defect);
        }
        if defect < TARGET_DEFECT || values.dot(&slacks) < NOISE {
            break;
        }
    }
    Ok(best)
}

pub(super) fn normalised(masses: &[f64]) -> Vec<f64> {
    let total: f64 = masses.iter().sum();
    masses.iter().map(|mass| mass / total).collect()
}

/// The slacks that belong to `values`.
fn slacks_of(rows: &DMatrix<f64>, values: &Column) -> Column {
    let (masses, multipliers) = values.rows_range_pair(..rows.ncols(), rows.ncols()..);
    let (charges, loads) = (rows.tr_mul(&multipliers), rows * masses);
    let mut below = 0.0;
    let scores = masses.iter().zip(&charges).map(|(mass, charge)| {
        below += mass;
        2.0 * below - mass + charge
    });
    let bounds = std::iter::repeat_n(1.0, loads.len() - 1).chain([-1.0]);
    let room = bounds.zip(&loads).map(|(bound, load)| bound - load);
    Column::from_iterator(values.len(), scores.chain(room))
}

/// The next values and slacks; `None` if rounding has ruined the step.
fn step(rows: &DMatrix<f64>, values: &Column, slacks: &Column) -> Option<[Column; 2]> {
    let (diagonal, residual) = (
        slacks.component_div(values),
        slacks - slacks_of(rows, values),
    );
    let solve = newton_system(rows, &diagonal);
    // Steps towards where each `x_i·z_i` is `products[i]`, and gives the second order that it omits.
    let towards = |products: Column| {
        let wanted = products.component_div(values) - slacks;
        let by_values = solve(&wanted + &residual)?;
        let by_slacks = wanted - diagonal.component_mul(&by_values);
        let length = (DAMPING * reach(values, &by_values).min(reach(slacks, &by_slacks))).min(1.0);
        let next = [values + &by_values * length, slacks + &by_slacks * length];
        Some((next, by_values.component_mul(&by_slacks)))
    };

    let (predictor, second_order) = towards(Column::zeros(values.len()))?;
    let (gap, predicted) = (values.dot(slacks), predictor[0].dot(&predictor[1]));
    let centre = (predicted / gap).min(1.0).powi(3) * gap / values.len() as f64;
    Some(towards(second_order.map(|product| centre - product))?.0)
}

/// Solves systems whose matrix is the Jacobian of the slacks plus a positive diagonal.
fn newton_system(rows: &DMatrix<f64>, diagonal: &Column) -> impl Fn(Column) -> Option<Column> {
    let (points, mut swept_rows) = (rows.ncols(), rows.transpose());
    for column in swept_rows.as_mut_slice().chunks_mut(points) {
        sweep(column, diagonal.as_slice());
    }
    let own = DMatrix::from_diagonal(&diagonal.rows_range(points..));
    let schur_complement = (rows * &swept_rows + own).lu();
    move |mut right| {
        sweep(&mut right.as_mut_slice()[..points], diagonal.as_slice());
        let (mut masses, mut multipliers) = right.rows_range_pair_mut(..points, points..);
        multipliers += rows * &masses;
        let is_regular = schur_complement.solve_mut(&mut multipliers);
        masses -= &swept_rows * &multipliers;
        (is_regular && right.iter().all(|entry| entry.is_finite())).then_some(right)
    }
}

/// Solves `(L + diagonal)·x = right` in place. Each step multiplies an earlier error by
/// `(d − 1)/(d + 1)`, so none grows.
fn sweep(right: &mut [f64], diagonal: &[f64]) {
    let mut below = 0.0;
    for (entry, extra) in right.iter_mut().zip(diagonal) {
        *entry = (*entry - 2.0 * below) / (1.0 + extra);
        below += *entry;
    }
}

/// How far a positive `point` can go along `direction` and stay positive.
fn reach(point: &Column, direction: &Column) -> f64 {
    let falling = point.iter().zip(direction).filter(|it| *it.1 < 0.0);
    let lengths = falling.map(|(value, change)| -value / change);
    lengths.fold(f64::INFINITY, f64::min)
}
