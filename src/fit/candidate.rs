//! The simplest fraction, quadratic or cubic that a measured slope singles out.
//!
//! Any interval holds algebraic numbers, so one counts only if it would be a coincidence. For each
//! degree the polynomials are tried by increasing height, and beside them is summed the chance that
//! a slope drawn at random would lie as near to one of their roots.

use std::fmt;
use std::sync::Arc;

use itertools::iproduct;
use num_integer::Integer;
use serde::Serialize;

use crate::Control;
use crate::algebra::univariate::{IntPoly, RealAlgebraic};
use crate::algebra::{Notation, Number};

/// The chance of a coincidence that is accepted, for each degree.
const COINCIDENCE: [f64; 3] = [0.0012, 0.001, 0.0003];
/// The greatest height that is tried, for each degree.
const MAX_HEIGHT: [i64; 3] = [50, 100, 25];
/// An uncertainty is cautious, so a root gets credit for lying nearer, down to this part of it.
const NEARER: f64 = 0.1;

/// A conjecture for a slope. It prints as `5/2`, `1 + √2` or `root of x^3 - x^2 - x - 1`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Candidate {
    /// The minimal polynomial, from the constant term up.
    pub polynomial: Vec<i64>,
    /// The measured slope, which tells the roots apart.
    #[serde(skip)]
    near: f64,
}

impl Candidate {
    /// A fraction gets no credit for lying nearer than `resolution`, since all the slopes that are
    /// so near to it give the same list.
    pub(super) fn find(slope: f64, uncertainty: f64, resolution: f64) -> Option<Candidate> {
        let simplest = |degree| {
            let closest = (NEARER * uncertainty).max(if degree == 1 { resolution } else { 0.0 });
            of_degree(degree, slope, uncertainty, closest)
        };
        let found = (1..=3).filter_map(simplest);
        let ((polynomial, _), near) = (found.min_by(|a, b| a.1.total_cmp(&b.1))?, slope);
        Some(Candidate { polynomial, near })
    }

    pub(super) fn is(&self, number: &Number) -> bool {
        number.polynomial() == Some(&IntPoly::from_small(&self.polynomial))
    }
}

/// Up to degree 3, a polynomial with no common factor and no rational root is irreducible.
fn is_irreducible(polynomial: &[i64]) -> bool {
    let (constant, degree) = (polynomial[0], polynomial.len() as u32 - 1);
    let divisors = |of: i64| (-of.abs()..=of.abs()).filter(move |&it| it != 0 && of % it == 0);
    let is_root = |(top, bottom): (i64, i64)| {
        let term = |(power, factor)| factor * top.pow(power) * bottom.pow(degree - power);
        (0..).zip(polynomial).map(term).sum::<i64>() == 0
    };
    let mut fractions = iproduct!(divisors(constant), divisors(polynomial[degree as usize]));
    let content = polynomial.iter().fold(0, |common, it| it.gcd(&common));
    constant != 0 && content == 1 && (degree == 1 || !fractions.any(is_root))
}

/// The polynomial of least height with a root within the uncertainty, and its chance, if that is
/// small enough.
fn of_degree(degree: usize, slope: f64, uncertainty: f64, closest: f64) -> Option<(Vec<i64>, f64)> {
    let accepted = COINCIDENCE[degree - 1];
    let heights = std::iter::successors(Some(1), |height| Some(height + 1 + height / 5));
    for height in heights.take_while(|&height| height <= MAX_HEIGHT[degree - 1]) {
        let range = |power: usize| match degree.cmp(&power) {
            std::cmp::Ordering::Less => 0..=0,
            std::cmp::Ordering::Equal => 1..=height,
            std::cmp::Ordering::Greater => -height..=height,
        };
        let (mut roots_a_unit, mut nearest, mut least) = (0.0, None, uncertainty);
        for (c, b, a) in iproduct!(range(3), range(2), range(1)) {
            let [p, q, r] = [a, b, c].map(|it| it as f64);
            let value = (p + (q + r * slope) * slope) * slope;
            if value.abs() > height as f64 + 0.5 {
                continue;
            }
            // As the slope moves, a constant term makes it a root whenever this value is whole.
            let rise = (p + (2.0 * q + 3.0 * r * slope) * slope).abs();
            roots_a_unit += rise;
            let distance = (value - value.round()).abs() / rise;
            let polynomial = &[-value.round() as i64, a, b, c][..=degree];
            if distance <= least && is_irreducible(polynomial) {
                (nearest, least) = (Some(polynomial.to_vec()), distance);
            }
        }
        let chance = |distance: f64| 2.0 * distance.max(closest) * roots_a_unit;
        if nearest.is_some() || chance(0.0) > accepted {
            return nearest.zip(Some(chance(least)).filter(|&it| it <= accepted));
        }
    }
    None
}

impl fmt::Display for Candidate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let polynomial = Arc::new(IntPoly::from_small(&self.polynomial));
        let roots = RealAlgebraic::roots(&polynomial, &Control::new()).unwrap_or_default();
        let distance = |root: &Number| (root.to_f64() - self.near).abs();
        let numbers = roots.iter().filter_map(|root| Number::exact(root, 17).ok());
        let root = numbers.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        match root.and_then(|root| Notation::Text.closed_form(&root)) {
            Some(form) => out.pad(&form),
            None => out.pad(&format!("root of {}", polynomial.display("x"))),
        }
    }
}
