//! The determinant whose zeros are the modes.
//!
//! Each dominant vector gives an equation for the beams above it and one for the beams below it.
//! As the two unknowns of a beam we take what it contributes to the equations of its two
//! neighbouring vectors. The matrix is then `I + K`, and each entry of `K` is a sum of terms
//! `coefficient · exp(−(1+λ) · length)`. Because the slopes interlace the vectors, every cycle of
//! entries has a positive total length, so the determinant tends to 1 as `Re λ` grows.

use num_complex::Complex64;
use num_integer::Integer;

use super::zeros::{Analytic, Sample};
use crate::arith::Ball;
use crate::game::Vector;
use crate::theory::Certified;
use crate::{Control, Error, Result};

/// The relative accuracy of the distances between slopes and vectors, in bits.
const GAP_BITS: u64 = 110;
/// The search for a right edge gives up beyond this real part.
const FARTHEST_EDGE: f64 = 1e9;

#[derive(Clone, Copy, Debug)]
struct Term {
    row: usize,
    column: usize,
    coefficient: f64,
    length: f64,
}

/// `det(I + K(λ))`.
#[derive(Clone, Debug)]
pub(super) struct Characteristic {
    size: usize,
    terms: Vec<Term>,
    longest: f64,
}

/// The order of the matrix for this many beams, at least two.
pub(super) fn order(beams: usize, symmetric: bool) -> usize {
    (beams - 1) * if symmetric { 1 } else { 2 }
}

/// `gaps[j][i]` is `|c·s_i − d|` for the dominant vector `j`, so that beam `i` fills the share
/// `δ_i / gaps[j][i]` of its lines.
pub(super) fn gaps(solution: &Certified, control: &Control) -> Result<Vec<Vec<Ball>>> {
    let mut solution = solution.clone();
    let mut bits = 128;
    loop {
        solution.refine(bits, control)?;
        let slopes = solution.slopes();
        let interior = (1..)
            .zip(solution.set().directions())
            .map(|(below, direction)| {
                let weight = Ball::rational(&direction.weight, bits);
                let border = Ball::rational(&direction.slope(), bits);
                let gap = |(beam, slope): (usize, &Ball)| {
                    let gap = (&border - slope) * &weight;
                    if beam < below { gap } else { -gap }
                };
                slopes.iter().enumerate().map(gap).collect()
            });
        let columns = vec![Ball::integer(1, bits); slopes.len()];
        let gaps: Vec<Vec<Ball>> = ([slopes.to_vec()].into_iter())
            .chain(interior)
            .chain([columns])
            .collect();
        if (gaps.iter().flatten()).all(|gap| gap.accurate_bits() >= GAP_BITS) {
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
    /// With `symmetric`, only displacements that are their own mirror images are admitted.
    pub(super) fn new(vectors: &[Vector], gaps: &[Vec<Ball>], symmetric: bool) -> Self {
        let beams = vectors.len() - 1;
        let size = order(beams, symmetric);
        let primitive = |vector: &Vector| {
            let divisor = vector.x.gcd(&vector.y);
            Vector::new(vector.x / divisor, vector.y / divisor)
        };
        let vectors: Vec<Vector> = vectors.iter().map(primitive).collect();
        let cross =
            |j: usize, k: usize| (vectors[j].x * vectors[k].y - vectors[j].y * vectors[k].x) as f64;
        // A beam's place in the equation of a neighbouring vector, which is also that equation's
        // row. An outer beam is alone on its side of its inner neighbour, so that unknown is zero.
        // The mirror image of a place is as far from the other end.
        let places: Vec<(usize, usize)> = (0..beams)
            .flat_map(|beam| [(beam, beam), (beam, beam + 1)])
            .filter(|&place| place != (0, 1) && place != (beams - 1, beams - 1))
            .collect();

        let (mut terms, mut ratios) = (Vec::new(), Vec::new());
        for (row, &(own_beam, vector)) in places[..size].iter().enumerate() {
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
                terms.push(Term {
                    row,
                    column,
                    coefficient,
                    length: log_ratio(top, bottom),
                });
                ratios.push(top.checked_div(bottom).expect("a gap is positive"));
            }
        }
        balance(&mut terms, &ratios, size);
        let longest = terms.iter().map(|term| term.length).fold(0.0, f64::max);
        Self {
            size,
            terms,
            longest,
        }
    }

    /// A real part beyond which there is no zero in any window.
    ///
    /// The entries of `K` shrink as `Re λ` grows, so it is enough that the matrix of their moduli
    /// has a spectral radius below 1 there.
    pub(super) fn right_edge(&self) -> Result<f64> {
        let mut edge = 0.0;
        while !self.is_contraction(edge) {
            edge += 0.5 + edge / 4.0;
            if edge > FARTHEST_EDGE {
                return Err(Error::limit(
                    "the beams lie too close together to bound the modes in double precision",
                ));
            }
        }
        Ok(edge)
    }

    /// `|K|` has a spectral radius below 1 exactly if all pivots of `I − |K|` are positive.
    fn is_contraction(&self, real_part: f64) -> bool {
        let mut matrix = nalgebra::DMatrix::<f64>::identity(self.size, self.size);
        for term in &self.terms {
            matrix[(term.row, term.column)] -=
                term.coefficient.abs() * (-(1.0 + real_part) * term.length).exp();
        }
        (0..self.size).all(|pivot| {
            for column in pivot + 1..self.size {
                let factor = matrix[(pivot, column)] / matrix[(pivot, pivot)];
                for row in pivot + 1..self.size {
                    matrix[(row, column)] -= factor * matrix[(row, pivot)];
                }
            }
            matrix[(pivot, pivot)] > 0.0
        })
    }
}

/// Rescales the unknowns so that no length is negative and no entry overflows. The determinant
/// stays the same. The scales are shortest paths, found as Bellman and Ford do.
///
/// `ratios` holds the exponentials of the lengths. The new lengths are taken from them, because
/// beside a large vector they are tiny differences, which high frequencies magnify.
fn balance(terms: &mut [Term], ratios: &[Ball], size: usize) {
    let mut distance = vec![0.0; size];
    let mut scale = vec![Ball::integer(1, 2 * GAP_BITS as u32); size];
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
            let value = ((point + 1.0) * -term.length).exp() * term.coefficient;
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
