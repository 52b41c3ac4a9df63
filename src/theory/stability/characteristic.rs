//! The determinant whose zeros are the modes.
//!
//! Each dominant vector gives an equation for the beams above it and one for the beams below it.
//! As the two unknowns of a beam we take what it contributes to the equations of its two
//! neighbouring vectors. The matrix is then `I + K`, and each entry of `K` is a sum of terms
//! `coefficient · exp(−(1+λ) · length)`. Because the slopes interlace the vectors, every cycle of
//! entries has a positive total length, so the determinant tends to 1 as `Re λ` grows.
//!
//! The frequency `Im λ` only turns the terms. Up to a rescaling of the unknowns, which the
//! determinant does not see, they turn with fewer *phases*: one for each beam in each equation,
//! except the equation's own beam and those of the first equation that fix the scales.

use itertools::{Itertools, chain};
use num_complex::Complex64;
use num_integer::Integer;

use super::zeros::{Analytic, Sample};
use crate::arith::Ball;
use crate::game::Vector;
use crate::theory::Certified;
use crate::{Control, Error, Result};

/// The relative accuracy in bits of the distances between slopes and vectors that doubles need.
const GAP_BITS: u32 = 110;
/// The search for a right edge gives up beyond this real part.
const FARTHEST_EDGE: f64 = 1e9;
const EDGE_ACCURACY: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub(super) row: usize,
    pub(super) column: usize,
    pub(super) coefficient: f64,
    pub(super) length: f64,
    /// The phase that turns it, if any does.
    pub(super) phase: Option<usize>,
}

impl Term {
    pub(super) fn at(&self, point: Complex64) -> Complex64 {
        ((point + 1.0) * -self.length).exp() * self.coefficient
    }
}

/// `det(I + K(λ))`.
#[derive(Clone, Debug)]
pub(super) struct Characteristic {
    pub(super) size: usize,
    pub(super) terms: Vec<Term>,
    /// At the frequency `ω`, phase `k` is `−ω · ln(phase_ratios[k])`.
    pub(super) phase_ratios: Vec<Ball>,
    /// The real part beyond which there is no zero, whatever the phases.
    pub(super) edge: f64,
    longest: f64,
}

/// The order of the matrix for this many beams, at least two.
pub(super) fn order(beams: usize, symmetric: bool) -> usize {
    (beams - 1) * if symmetric { 1 } else { 2 }
}

/// How many phases turn the terms.
pub(super) fn phases(beams: usize, symmetric: bool) -> usize {
    match symmetric {
        true => beams * (beams - 1) / 2 - (beams - 1) / 2,
        false => (beams - 1).pow(2),
    }
}

/// `gaps[j][i]` is `|c·s_i − d|` for the dominant vector `j`, so that beam `i` fills the share
/// `δ_i / gaps[j][i]` of its lines. Each is right to `accuracy` bits.
fn gaps(solution: &Certified, accuracy: u32, control: &Control) -> Result<Vec<Vec<Ball>>> {
    let (mut solution, mut bits) = (solution.clone(), accuracy + 18);
    loop {
        solution.refine(bits, control)?;
        let (slopes, directions) = (&solution.slopes, solution.set.directions());
        let interior = (1..).zip(directions).map(|(below, it)| {
            let [border, weight] = [&it.slope(), &it.weight].map(|it| Ball::rational(it, bits));
            let gap = |(beam, slope): (usize, &Ball)| {
                let gap = (&border - slope) * &weight;
                if beam < below { gap } else { -gap }
            };
            slopes.iter().enumerate().map(gap).collect()
        });
        let columns = vec![Ball::integer(1, bits); slopes.len()];
        let gaps = chain!([slopes.clone()], interior, [columns]).collect_vec();
        let is_sharp = |gap: &Ball| gap.accurate_bits() >= u64::from(accuracy);
        if gaps.iter().flatten().all(is_sharp) {
            return Ok(gaps);
        }
        bits *= 2;
    }
}

/// `ln(top / bottom)` for positive balls, accurate even if they are nearly equal.
pub(super) fn log_ratio(top: &Ball, bottom: &Ball) -> f64 {
    let excess = (top - bottom).to_f64() / bottom.to_f64();
    if excess.abs() < 0.5 {
        excess.ln_1p()
    } else {
        (top.to_f64() / bottom.to_f64()).ln()
    }
}

impl Characteristic {
    /// With `symmetric`, only displacements that are their own mirror images are admitted. The
    /// ratios of the phases are right to at least `bits`.
    pub(super) fn new(
        solution: &Certified,
        symmetric: bool,
        bits: u32,
        control: &Control,
    ) -> Result<Self> {
        let (gaps, beams) = (
            gaps(solution, bits.max(GAP_BITS), control)?,
            solution.set.beams(),
        );
        let size = order(beams, symmetric);
        let primitive = |vector: &Vector| {
            let divisor = vector.x.gcd(&vector.y);
            Vector::new(vector.x / divisor, vector.y / divisor)
        };
        let vectors = solution.set.vectors().iter().map(primitive).collect_vec();
        let cross =
            |j: usize, k: usize| (vectors[j].x * vectors[k].y - vectors[j].y * vectors[k].x) as f64;
        // A beam's place in the equation of a neighbouring vector, which is also that equation's
        // row. An outer beam is alone on its side of its inner neighbour, so that unknown is zero.
        // The mirror image of a place is as far from the other end.
        let places: Vec<(usize, usize)> = (0..beams)
            .flat_map(|beam| [(beam, beam), (beam, beam + 1)])
            .filter(|&place| place != (0, 1) && place != (beams - 1, beams - 1))
            .collect();

        // The scale of a beam is fixed by its gap from the rows, or by that of its mirror image.
        let is_image = |beam: usize| symmetric && 2 * beam >= beams;
        let scale = |beam: usize| &gaps[if is_image(beam) { beams } else { 0 }][beam];
        let quotient =
            |top: &Ball, bottom: &Ball| top.checked_div(bottom).expect("gaps are positive");

        let (mut terms, mut ratios, mut phase_ratios) = (Vec::new(), Vec::new(), Vec::new());
        for (row, &(own_beam, vector)) in places[..size].iter().enumerate() {
            let mut phases = vec![None; beams];
            for (place, &(beam, neighbour)) in places.iter().enumerate() {
                let on_this_side = (beam >= vector) == (own_beam >= vector);
                if beam == own_beam || !on_this_side {
                    continue;
                }
                // The coordinate of the vector along `neighbour`, in the basis of both neighbours.
                let other = 2 * beam + 1 - neighbour;
                let coordinate = cross(vector, other) / cross(neighbour, other);
                let (column, coefficient) = if place < size {
                    (place, coordinate)
                } else {
                    (places.len() - 1 - place, -coordinate)
                };
                let (top, bottom) = (&gaps[vector][beam], &gaps[neighbour][beam]);
                if phases[beam].is_none() && (row > 0 || is_image(beam)) {
                    phases[beam] = Some(phase_ratios.len());
                    let own = &gaps[vector][own_beam] * scale(beam);
                    phase_ratios.push(quotient(&(top * scale(own_beam)), &own));
                }
                terms.push(Term {
                    row,
                    column,
                    coefficient,
                    length: log_ratio(top, bottom),
                    phase: phases[beam],
                });
                ratios.push(quotient(top, bottom));
            }
        }
        balance(&mut terms, &ratios, size);
        Ok(Self {
            size,
            edge: right_edge(&terms, size)?,
            longest: terms.iter().map(|term| term.length).fold(0.0, f64::max),
            terms,
            phase_ratios,
        })
    }
}

/// The entries of `K` shrink as `Re λ` grows, so there is no zero to the right of where the matrix of
/// their moduli has a spectral radius below 1. At −1 it has not, since that is a zero.
fn right_edge(terms: &[Term], size: usize) -> Result<f64> {
    let (mut inside, mut edge) = (-1.0, 0.0);
    while !is_contraction(terms, size, edge) {
        edge += 0.5 + edge / 4.0;
        if edge > FARTHEST_EDGE {
            return Err(Error::limit(
                "the beams lie too close together to bound the modes in double precision",
            ));
        }
    }
    while edge - inside > EDGE_ACCURACY {
        match (inside + edge) / 2.0 {
            middle if is_contraction(terms, size, middle) => edge = middle,
            middle => inside = middle,
        }
    }
    Ok(edge)
}

/// `|K|` has a spectral radius below 1 exactly if all pivots of `I − |K|` are positive.
fn is_contraction(terms: &[Term], size: usize, real_part: f64) -> bool {
    let mut matrix = nalgebra::DMatrix::<f64>::identity(size, size);
    for term in terms {
        matrix[(term.row, term.column)] -=
            term.coefficient.abs() * (-(1.0 + real_part) * term.length).exp();
    }
    (0..size).all(|pivot| {
        for column in pivot + 1..size {
            let factor = matrix[(pivot, column)] / matrix[(pivot, pivot)];
            for row in pivot + 1..size {
                matrix[(row, column)] -= factor * matrix[(row, pivot)];
            }
        }
        matrix[(pivot, pivot)] > 0.0
    })
}

/// Rescales the unknowns so that no length is negative and no entry overflows. The determinant
/// stays the same. The scales are shortest paths, found as Bellman and Ford do.
///
/// `ratios` holds the exponentials of the lengths. The new lengths are taken from them, because
/// beside a large vector they are tiny differences, which high frequencies magnify.
fn balance(terms: &mut [Term], ratios: &[Ball], size: usize) {
    let mut distance = vec![0.0; size];
    let mut scale = vec![Ball::integer(1, 2 * GAP_BITS); size];
    for _ in 0..size {
        let before = distance.clone();
        for (term, ratio) in terms.iter().zip(ratios) {
            if distance[term.row] + term.length < distance[term.column] {
                distance[term.column] = distance[term.row] + term.length;
                scale[term.column] = &scale[term.row] * ratio;
            }
        }
        if distance == before {
            break;
        }
    }
    for (term, ratio) in terms.iter_mut().zip(ratios) {
        term.length = log_ratio(&(&scale[term.row] * ratio), &scale[term.column]);
    }
}

/// A value and its derivative in `λ`.
#[derive(Clone, Copy, Default)]
struct Jet {
    value: Complex64,
    derivative: Complex64,
}

impl Analytic for Characteristic {
    /// Gaussian elimination with partial pivoting, on values and derivatives together.
    fn sample(&self, point: Complex64) -> Option<Sample> {
        let size = self.size;
        let mut matrix = vec![Jet::default(); size * size];
        for diagonal in matrix.iter_mut().step_by(size + 1) {
            diagonal.value = Complex64::ONE;
        }
        for term in &self.terms {
            let value = term.at(point);
            let entry = &mut matrix[term.row * size + term.column];
            entry.value += value;
            entry.derivative -= value * term.length;
        }

        let (mut product, mut log, mut rate) = (Complex64::ONE, Complex64::ZERO, Complex64::ZERO);
        for step in 0..size {
            let weight = |row: usize| matrix[row * size + step].value.l1_norm();
            let best = (step..size).max_by(|&a, &b| weight(a).total_cmp(&weight(b)))?;
            if best != step {
                let (upper, lower) = matrix.split_at_mut(best * size);
                upper[step * size..][..size].swap_with_slice(&mut lower[..size]);
                product = -product;
            }
            let (done, rest) = matrix.split_at_mut((step + 1) * size);
            let pivot_row = &done[step * size + step..];
            let (pivot, inverse) = (pivot_row[0], pivot_row[0].value.inv());
            rate += pivot.derivative * inverse;
            product *= pivot.value;
            if !(1e-100..1e100).contains(&product.l1_norm()) {
                log += std::mem::replace(&mut product, Complex64::ONE).ln();
            }
            for row in rest.chunks_exact_mut(size).map(|row| &mut row[step..]) {
                if row[0].value == Complex64::ZERO && row[0].derivative == Complex64::ZERO {
                    continue;
                }
                let factor = row[0].value * inverse;
                let change = (row[0].derivative - factor * pivot.derivative) * inverse;
                for (entry, above) in row.iter_mut().zip(pivot_row).skip(1) {
                    entry.value -= factor * above.value;
                    entry.derivative -= factor * above.derivative + change * above.value;
                }
            }
        }
        log += product.ln();
        (log.is_finite() && rate.is_finite()).then_some(Sample { point, log, rate })
    }

    /// No term that matters turns by more than a third of a circle. Far to the right only the
    /// short terms are left.
    fn longest_step(&self, point: Complex64) -> f64 {
        (2.0 / self.longest).max(point.re / 16.0)
    }
}
