//! The linear programs of the dice game on a grid of slopes.
//!
//! A measure `μ` is valid if `μ ≥ 0`, `Σμ = 1` and `Bμ ≤ 1`, where `B` has a row for each side of
//! each move. Against the single slope `s_j` it scores `g_j = μ(s < s_j) − μ(s > s_j)`. By duality
//! its worst score against a valid measure is the largest `v − Σy` with `y ≥ 0` and
//! `g_j + (Bᵀy)_j ≥ v` for all `j`. So maximising that over `μ`, `y` and `v` at once gives the
//! equilibrium. The game is symmetric, so the optimum is 0.

use microlp::{ComparisonOp, OptimizationDirection, Problem};
use nalgebra::{DMatrix, DVector, DVectorView};

use crate::{Control, Error, Result};

/// More than any score. It keeps a program bounded before its constraints are in.
const CEILING: f64 = 2.0;
/// A constraint that is violated by less is not added.
const SLACK: f64 = 1e-12;

/// The valid measures on a grid, as `B` with a last row of −1, which belongs to `v`. An entry of `B`
/// is the load that a unit of mass at one slope puts on one side of a move.
pub(super) struct Polytope(pub(super) DMatrix<f64>);

impl Polytope {
    /// Whether any measure is valid.
    pub(super) fn is_inhabited(&self, control: &Control) -> Result<bool> {
        Ok(self.least_mean(&vec![0.0; self.0.ncols()], control)? < 1.0)
    }

    /// The largest advantage of a valid measure over `masses`. It is a program of its own, solved
    /// by the simplex method, and so independent of how `masses` were found.
    pub(super) fn best_reply(&self, masses: &[f64], control: &Control) -> Result<f64> {
        Ok(-self.least_mean(&scores(masses), control)?)
    }

    /// The least mean of `scores` under a valid measure, or [`CEILING`] if there is none.
    ///
    /// The dual program has a variable for each row of `B` and a constraint for each slope, of
    /// which few matter: the most violated one is added until none is left.
    fn least_mean(&self, scores: &[f64], control: &Control) -> Result<f64> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let mean = problem.add_var(1.0, (-CEILING, CEILING));
        let price = |_| problem.add_var(0.0, (0.0, f64::INFINITY));
        let prices = Vec::from_iter((1..self.0.nrows()).map(price));
        let mut solution = problem.solve().map_err(explain)?;
        let mut added = vec![false; scores.len()];
        loop {
            control.check()?;
            let values = Vec::from_iter(prices.iter().map(|&price| solution[price].max(0.0)));
            let (point, bound) = self.bound(scores, &values);
            if bound >= solution[mean] - SLACK || std::mem::replace(&mut added[point], true) {
                return Ok(bound);
            }
            let term = |row| (prices[row], 1.0 - self.0[(row, point)]);
            let terms = itertools::chain!([(mean, 1.0)], (0..prices.len()).map(term));
            solution = solution
                .add_constraint(terms, ComparisonOp::Le, scores[point])
                .map_err(explain)?;
        }
    }

    /// The lower bound that weak duality gives on the mean of `scores` under any valid measure,
    /// after the point that sets it. It holds for all nonnegative `prices`, so it trusts no solver.
    fn bound(&self, scores: &[f64], prices: &[f64]) -> (usize, f64) {
        let charged = |(loads, &score): (&[f64], &f64)| {
            let charges = prices.iter().zip(loads);
            charges.fold(score, |sum, (price, load)| sum + price * (load - 1.0))
        };
        let columns = self.0.as_slice().chunks(self.0.nrows());
        let charged = columns.zip(scores).map(charged).enumerate();
        let least = charged.min_by(|left, right| left.1.total_cmp(&right.1));
        least.expect("a grid has points")
    }

    /// `Bμ`, and then `−Σμ`.
    pub(super) fn loads(&self, masses: &[f64]) -> DVector<f64> {
        &self.0 * DVectorView::from(masses)
    }

    /// How far `masses` are from a valid measure that no other beats, as these `y` show.
    pub(super) fn defect(&self, masses: &[f64], prices: &[f64]) -> f64 {
        let (_, worst_score) = self.bound(&scores(masses), prices);
        worst_score.abs().max(self.loads(masses).max() - 1.0)
    }
}

/// The score `g_j` of a measure against each single slope of its grid.
fn scores(masses: &[f64]) -> Vec<f64> {
    let mut below = 0.0;
    let score = |mass: &f64| {
        below += mass;
        2.0 * below - mass - 1.0
    };
    masses.iter().map(score).collect()
}

fn explain(error: microlp::Error) -> Error {
    Error::limit(format!(
        "the simplex method failed on this grid ({error}); try another number of points"
    ))
}
