//! The supremum of the modes' real parts over all frequencies.
//!
//! By Kronecker's theorem the phases come arbitrarily near every point of their torus that the
//! multiplicative relations among their ratios allow. At one *aligned* point all terms pull the
//! same way, and the right edge of the zeros is itself a zero. If the relations allow that point,
//! as they nearly always do, the edge is the supremum. If not, a zero is pushed to the right by
//! gradient ascent over the allowed phases, from many starts.

use std::f64::consts::{PI, TAU};

use nalgebra::{DMatrix, DVector};
use num_complex::Complex64;

use super::characteristic::{self, Characteristic, Term};
use super::relations::{GUARD_BITS, relations};
use crate::theory::DominantSet;
use crate::{Control, Error, Result};

/// Real parts that differ by less count as the same.
pub(super) const TOLERANCE: f64 = 1e-4;
/// The lattice reduction takes time like the fourth power of the number of phases. This many
/// belong to 8 beams, or 10 if they are symmetric.
const MAX_PHASES: usize = 49;
/// The ascents end when this many have reached the best summit, or fail after `MAX_STARTS`.
const CONFIRMATIONS: usize = 12;
const MAX_STARTS: usize = 400;
const MAX_STEPS: usize = 300;
const NEWTON_STEPS: usize = 30;

/// The bits to which the phases' ratios are needed; `None` if they are too many.
///
/// Each phase takes some to rule out chance relations, and large vectors make near ones.
pub(super) fn accuracy(set: &DominantSet, symmetric: bool) -> Option<u32> {
    let phases = characteristic::phases(set.beams(), symmetric);
    (phases <= MAX_PHASES).then(|| phases as u32 * (16 + set.height()) + 56 + GUARD_BITS)
}

/// The least and the most that the supremum can be. They are equal unless the search fails.
pub(super) fn limits(
    function: &Characteristic,
    accuracy: Option<u32>,
    control: &Control,
) -> Result<[f64; 2]> {
    let (ratios, edge) = (&function.phase_ratios, function.edge);
    let relations = match accuracy.map(|bits| relations(ratios, bits - GUARD_BITS, control)) {
        None | Some(Err(Error::Undecided(_))) => return Ok([-1.0, edge]),
        Some(found) => found?,
    };
    let entry = |row: usize, column: usize| relations[row][column] as f64;
    let relations = DMatrix::from_fn(relations.len(), ratios.len(), entry);
    let aligned = aligned_half_turns(function);
    if (&relations * &aligned).iter().all(|sum| sum % 2.0 == 0.0) {
        return Ok([edge; 2]);
    }

    let gram = (&relations * relations.transpose()).try_inverse();
    let torus = Torus {
        function,
        pseudoinverse: relations.transpose() * gram.expect("the relations are independent"),
        relations,
    };
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut best, mut confirmations) = (-1.0, 0);
    for start in 0..MAX_STARTS {
        control.check()?;
        // The starts alternate between the surroundings of the aligned point and anywhere.
        let spread = [0.5, 2.0][start % 2];
        let near = aligned.map(|turn| PI * (turn + spread * (rng.f64() - 0.5)));
        let Some(summit) = torus.ascend(torus.allowed_near(near)) else {
            continue;
        };
        if summit > best + TOLERANCE {
            confirmations = 0;
        }
        best = summit.max(best);
        confirmations += usize::from(summit > best - TOLERANCE);
        if confirmations == CONFIRMATIONS {
            return Ok([best; 2]);
        }
    }
    Ok([best, edge])
}

/// The phases, each 0 or 1 half turn, at which `K` is minus the matrix of its moduli, but for the
/// signs of the unknowns. Those are fixed by the terms that do not turn.
fn aligned_half_turns(function: &Characteristic) -> DVector<f64> {
    let mut signs = vec![1.0; function.size];
    for term in function.terms.iter().filter(|term| term.phase.is_none()) {
        signs[term.column] = -term.coefficient.signum();
    }
    let mut half_turns = DVector::zeros(function.phase_ratios.len());
    for term in &function.terms {
        if let Some(phase) = term.phase {
            half_turns[phase] =
                (term.coefficient * signs[term.row] * signs[term.column] > 0.0).into();
        }
    }
    half_turns
}

/// The phases at which each relation's sum is a number of whole turns.
struct Torus<'a> {
    function: &'a Characteristic,
    relations: DMatrix<f64>,
    /// Gives the least change of the phases that changes those sums as asked.
    pseudoinverse: DMatrix<f64>,
}

impl Torus<'_> {
    fn allowed_near(&self, phases: DVector<f64>) -> DVector<f64> {
        let excess = (&self.relations * &phases).map(|sum| sum - TAU * (sum / TAU).round());
        phases - &self.pseudoinverse * excess
    }

    /// A local maximum of a zero's real part, by Barzilai and Borwein's steps.
    fn ascend(&self, mut phases: DVector<f64>) -> Option<f64> {
        let (mut zero, mut gradient) = self.zero_near(self.function.edge.into(), &phases)?;
        let mut rate: f64 = 1.0;
        for _ in 0..MAX_STEPS {
            if gradient.norm() < TOLERANCE {
                break;
            }
            rate = rate.min(1.0 / gradient.norm());
            let step = &gradient * rate;
            match self.zero_near(zero, &(&phases + &step)) {
                Some((next, next_gradient)) if next.re > zero.re => {
                    rate = step.norm_squared() / step.dot(&(gradient - &next_gradient)).abs();
                    (phases, zero, gradient) = (phases + step, next, next_gradient);
                }
                _ => rate /= 4.0,
            }
        }
        Some(zero.re)
    }

    /// A zero by Newton's method, and the gradient of its real part along the torus.
    fn zero_near(
        &self,
        mut point: Complex64,
        phases: &DVector<f64>,
    ) -> Option<(Complex64, DVector<f64>)> {
        let (size, terms) = (self.function.size, &self.function.terms);
        let turns = phases.map(Complex64::cis);
        for _ in 0..NEWTON_STEPS {
            let turned =
                |term: &Term| term.at(point) * term.phase.map_or(Complex64::ONE, |k| turns[k]);
            let values: Vec<Complex64> = terms.iter().map(turned).collect();
            let mut matrix = DMatrix::<Complex64>::identity(size, size);
            for (term, value) in terms.iter().zip(&values) {
                matrix[(term.row, term.column)] += value;
            }
            // By Jacobi's formula, these are the derivatives of ln det in the terms' logarithms.
            let inverse = matrix.try_inverse()?;
            let pairs = terms.iter().zip(&values);
            let shares = pairs.map(|(term, it)| (term, it * inverse[(term.column, term.row)]));
            let rates = shares.clone().map(|(term, share)| share * term.length);
            let step = rates.sum::<Complex64>().inv();
            point += step / step.norm().max(1.0);
            if step.norm() < TOLERANCE / 10.0 {
                let mut gradient = DVector::zeros(phases.len());
                for (term, share) in shares {
                    term.phase
                        .inspect(|&phase| gradient[phase] -= (share * step).im);
                }
                let across = &self.pseudoinverse * (&self.relations * &gradient);
                return Some((point, gradient - across));
            }
        }
        None
    }
}
