//! Theorem 1's system as exact expressions.

use std::ops::{Div, Range};

use itertools::{Itertools, chain};

use super::{Direction, DominantSet};
use crate::algebra::expr::Expr;
use crate::arith::Rational;
use crate::game::Vector;

/// One equation as the paper writes it: the beams on one side of `(c,d)` fill its lines,
/// `Σ δ_i / |c·s_i − d| = total`.
#[derive(Clone, Debug)]
pub(crate) struct Balance {
    pub(crate) vector: Vector,
    /// Whether the beams lie above the vector.
    pub(crate) is_above: bool,
    pub(crate) beams: Range<usize>,
    /// 1, except for a band.
    pub(crate) total: Rational,
}

/// How each of the [`coordinates`](Formulas::coordinates) is written.
type Coordinates<'a> = &'a dyn Fn(usize) -> Expr;

impl DominantSet {
    /// All `2n` equations: columns, rows, then both sides of each other vector.
    pub(crate) fn balances(&self) -> Vec<Balance> {
        let balance = |vector, is_above, beams, total| Balance {
            vector,
            is_above,
            beams,
            total,
        };
        let mut balances = vec![
            balance(Vector::COLUMN, false, 0..self.beams(), Rational::integer(1)),
            balance(Vector::ROW, true, 0..self.beams(), Rational::integer(1)),
        ];
        for (below, &Direction { vector, ref weight }) in (1..).zip(self.directions()) {
            let total = weight / &Rational::integer(vector.x);
            balances.push(balance(vector, false, 0..below, total.clone()));
            balances.push(balance(vector, true, below..self.beams(), total));
        }
        balances
    }

    /// The beams as `[x, y, x·δ]`, with (x,y) along each. `None` is 1.
    fn homogeneous(&self, coordinate: Coordinates<'_>) -> Vec<[Option<Expr>; 3]> {
        let (unknowns, at) = (self.unknowns(), |index| Some(coordinate(index)));
        let parts = |beam| match self.beams() - 1 - beam {
            _ if beam < unknowns => [None, at(beam), at(unknowns + beam)],
            mirror if mirror == beam => [None, None, at(unknowns + beam)],
            mirror => [at(mirror), None, at(unknowns + mirror)],
        };
        (0..self.beams()).map(parts).collect()
    }

    /// The slopes, then the densities, in the [`coordinates`](Formulas::coordinates).
    pub(crate) fn beam_values(&self) -> Vec<Expr> {
        let beams = self.homogeneous(&Expr::variable);
        let value = |(part, beam): (usize, &[Option<Expr>; 3])| {
            let top = beam[part].clone().unwrap_or(Expr::integer(1));
            beam[0].iter().cloned().fold(top, Expr::div)
        };
        itertools::iproduct!([1, 2], &beams).map(value).collect()
    }

    /// The balances that symmetry does not repeat, each as an expression that is zero.
    pub(super) fn independent_balances(&self, coordinate: Coordinates<'_>) -> Vec<Expr> {
        let (mut balances, beams) = (self.balances(), self.homogeneous(coordinate));
        if self.is_symmetric() {
            balances.remove(1);
            balances.truncate(beams.len());
        }
        let equation = |balance: Balance| {
            let Vector { x: c, y: d } = balance.vector;
            let sign = if balance.is_above { 1 } else { -1 };
            let term = |(factor, part): (i64, Option<Expr>)| {
                (factor != 0).then(|| Expr::product(chain!([Expr::integer(factor)], part)))
            };
            let shares = beams[balance.beams].iter().cloned().map(|[x, y, density]| {
                let terms = [(sign * c, y), (-sign * d, x)].into_iter();
                Expr::product(density) / Expr::sum(terms.filter_map(term))
            });
            Expr::sum(chain!([-Expr::constant(balance.total)], shares))
        };
        balances.into_iter().map(equation).collect()
    }

    /// The paper's equations in the [`coordinates`](Formulas::coordinates), each equal to zero. Their
    /// degrees are far lower than in the slopes alone. With distinct slopes they imply the
    /// densities' closed form, and so the [`equations`](Formulas::equations).
    pub(crate) fn balance_equations(&self) -> Vec<Expr> {
        let mut equations = self.independent_balances(&Expr::variable);
        if !self.is_symmetric() && self.beams() > 2 {
            // The rows, and the upper side of the first direction, have the highest degrees. The
            // product and the mean of the slopes say the same (docs/theory/mathematics.md).
            let (beams, directions) = (self.beams(), self.directions().iter());
            let directions = directions.map(|it| Expr::constant(it.slope()));
            let slopes = (0..beams).map(Expr::variable);
            let excess =
                |beam| Expr::variable(beam) * (Expr::variable(beams + beam) - Expr::integer(1));
            equations[1] = Expr::product(slopes) - Expr::product(directions.clone());
            equations[3] = Expr::sum(directions.chain((0..beams).map(excess)));
        }
        equations
    }
}

/// Everything about a solution, written in the set's [`unknowns`](DominantSet::unknowns).
pub(crate) struct Formulas {
    pub(crate) slopes: Vec<Expr>,
    pub(crate) densities: Vec<Expr>,
    /// The equations that the numeric solver certifies, each equal to zero.
    pub(crate) equations: Vec<Expr>,
}

impl Formulas {
    pub(crate) fn new(set: &DominantSet) -> Self {
        let parts = |it: &Direction| [it.slope(), it.weight.clone()].map(Expr::constant).into();
        let (directions, weights): (Vec<_>, Vec<_>) = set.directions().iter().map(parts).unzip();
        Self::symbolic(&directions, &weights, set.is_symmetric())
    }

    /// The same for directions' slopes and weights that may be expressions in further variables.
    pub(crate) fn symbolic(directions: &[Expr], weights: &[Expr], symmetric: bool) -> Self {
        let beams = directions.len() + 1;
        let unknowns = if symmetric { beams / 2 } else { beams };
        let slopes: Vec<Expr> = (0..beams)
            .map(|beam| match beams - 1 - beam {
                _ if beam < unknowns => Expr::variable(beam),
                mirror if mirror == beam => Expr::integer(1),
                mirror => Expr::integer(1) / Expr::variable(mirror),
            })
            .collect();
        // Π (s_i − s_k) over the other beams, with each s_i − 1/x_k taken as (s_i·x_k − 1)/x_k: nested
        // fractions would triple the work of evaluating it. The upper beams follow by symmetry.
        let mirrored = if symmetric { unknowns } else { 0 };
        let own = beams - mirrored;
        let scale = Expr::product(slopes[..mirrored].iter().cloned());
        let differences = |beam: usize, others: &[Expr], skipped: Option<usize>| {
            let kept = (0..others.len()).filter(|&other| Some(other) != skipped);
            Expr::product(kept.map(|other| slopes[beam].clone() - others[other].clone()))
        };
        let inverse_gaps = Vec::from_iter((0..own).map(|beam| {
            let across = |lower: &Expr| slopes[beam].clone() * lower.clone() - Expr::integer(1);
            let across = Expr::product(slopes[..mirrored].iter().map(across));
            scale.clone() / (differences(beam, &slopes[..own], Some(beam)) * across)
        }));
        // δ_i, or δ_i/(s_i − r_j) with the common factor cancelled.
        let closed_form = |beam: usize, without| {
            differences(beam, directions, without) * inverse_gaps[beam].clone()
        };
        let mut densities = Vec::from_iter((0..own).map(|beam| closed_form(beam, None)));
        for lower in (0..mirrored).rev() {
            densities.push(densities[lower].clone() / slopes[lower].clone());
        }
        let fill = |index: usize| {
            let shares = (0..=index).map(|beam| closed_form(beam, Some(index)));
            Expr::sum(shares) + weights[index].clone()
        };
        let mut equations = (0..unknowns.min(beams - 1)).map(fill).collect_vec();
        if !symmetric {
            equations.push(Expr::product(slopes.clone()) - Expr::product(directions.to_vec()));
        }
        Self {
            slopes,
            densities,
            equations,
        }
    }

    /// The slopes, then the densities.
    pub(crate) fn beams(&self) -> Vec<Expr> {
        [&self.slopes[..], &self.densities].concat()
    }

    /// The unknown slopes, then the densities that symmetry does not repeat.
    pub(crate) fn coordinates(&self) -> Vec<Expr> {
        let unknowns = self.equations.len();
        let densities = unknowns.max(self.slopes.len() - unknowns);
        [&self.slopes[..unknowns], &self.densities[..densities]].concat()
    }

    /// The loads on a direction from the `below` lowest beams, and from the others.
    pub(crate) fn loads(&self, direction: &Direction, below: usize) -> [Expr; 2] {
        let fill = |beams: Range<usize>| {
            let gap = |beam: usize| Expr::constant(direction.slope()) - self.slopes[beam].clone();
            Expr::sum(beams.map(|beam| self.densities[beam].clone() / gap(beam)))
                / Expr::constant(direction.weight.clone())
        };
        [fill(0..below), -fill(below..self.slopes.len())]
    }
}
