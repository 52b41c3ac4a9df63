//! Theorem 1's system in the slopes alone, with its Jacobian, in any kind of number.
//!
//! With interior directions `r_j` the densities are `δ_i = Π_j (s_i − r_j) / Π_{k≠i} (s_i − s_k)`.
//! What remains to be solved is `Σ_{i≤j} δ_i/(r_j − s_i) = w_j` for each `j`, and `Π s_i = Π r_j`.
//! These equations are smooth where a slope crosses a direction, so a beam can be followed through
//! its birth and death.

use super::{Direction, DominantSet};
use crate::arith::Scalar;
use crate::numeric::{Equations, Linearisation, Matrix};

/// The equations, each as `left side · scale − 1`.
///
/// If there are fewer unknowns than beams, they are the lower half of the slopes, the others being
/// their reciprocals. The upper half of the equations and the product then hold by themselves.
pub(super) struct Fills<T> {
    pub(super) directions: Vec<T>,
    /// The reciprocals of the right sides, one for each unknown.
    pub(super) scales: Vec<T>,
}

impl<T: Scalar> Fills<T> {
    pub(super) fn new(set: &DominantSet, unknowns: usize, bits: u32) -> Option<Self> {
        let directions = set.slopes::<T>(bits);
        let scale = |index| match set.directions().get(index) {
            Some(Direction { weight, .. }) => T::from_rational(weight, bits).reciprocal(),
            None => product(&directions, bits).reciprocal(),
        };
        let scales = (0..unknowns).map(scale).collect::<Option<_>>()?;
        Some(Self { directions, scales })
    }

    pub(super) fn residuals(&self, unknowns: &[T]) -> Option<Vec<T>> {
        let residual = |(value, scale): (T, &T)| value * scale - &T::from_f64(1.0, scale.bits());
        let values = left_sides(&self.directions, unknowns)?.into_iter();
        Some(values.zip(&self.scales).map(residual).collect())
    }

    /// The residuals with their derivatives.
    pub(super) fn linearise(&self, unknowns: &[T]) -> Option<Linearisation<T>> {
        let (bits, scales) = (unknowns.first().map_or(0, T::bits), &self.scales);
        let (zero, one) = (T::from_f64(0.0, bits), T::from_f64(1.0, bits));
        let (size, beams) = (unknowns.len(), self.directions.len() + 1);
        let (slopes, equations) = (mirrored(unknowns, beams, bits)?, size.min(beams - 1));
        let mut residuals = vec![-one.clone(); size];
        let mut jacobian = Matrix::filled(size, size, zero.clone());
        let mut scratch = vec![zero.clone(); 2 * beams];
        let (to_direction, pull) = scratch.split_at_mut(beams);

        for (beam, slope) in slopes.iter().enumerate().take(equations) {
            // `pull[k]` becomes the derivative of ln δ by unknown k.
            let (mut density, mut own_pull) = (one.clone(), zero.clone());
            for (index, direction) in self.directions.iter().enumerate() {
                let other = index + usize::from(index >= beam);
                let gap = slope.clone() - direction;
                pull[other] = (slope.clone() - &slopes[other]).reciprocal()?;
                to_direction[index] = gap.reciprocal()?;
                own_pull = own_pull + &to_direction[index] - &pull[other];
                density = density * &(gap * &pull[other]);
            }
            pull[beam] = own_pull;
            if size < beams {
                for unknown in 0..size {
                    let mirror = beams - 1 - unknown;
                    pull[unknown] = -(pull[mirror].clone() * &slopes[mirror] * &slopes[mirror])
                        + &pull[unknown];
                }
            }
            for equation in beam..equations {
                let share = -(density.clone() * &to_direction[equation] * &scales[equation]);
                let row = &mut jacobian[equation];
                for (entry, pull) in row.iter_mut().zip(pull.iter()) {
                    *entry = share.clone() * pull + entry;
                }
                row[beam] = -(share.clone() * &to_direction[equation]) + &row[beam];
                residuals[equation] = share + &residuals[equation];
            }
        }
        if size == beams {
            let share = product(&slopes, bits) * &scales[equations];
            for (entry, slope) in jacobian[equations].iter_mut().zip(&slopes) {
                *entry = slope.reciprocal()? * &share;
            }
            residuals[equations] = share - &one;
        }
        Some(Linearisation {
            residuals,
            jacobian,
        })
    }
}

/// The `count` values that begin with `lower`: any others are their reciprocals, and 1 in the middle.
pub(super) fn mirrored<T: Scalar>(lower: &[T], count: usize, bits: u32) -> Option<Vec<T>> {
    let mut all = Vec::with_capacity(count);
    all.extend_from_slice(lower);
    if lower.len() < count {
        all.extend((count % 2 == 1).then(|| T::from_f64(1.0, bits)));
        for value in lower.iter().rev() {
            all.push(value.reciprocal()?);
        }
    }
    Some(all)
}

fn density<T: Scalar>(directions: &[T], slopes: &[T], beam: usize) -> Option<T> {
    let (slope, bits) = (&slopes[beam], slopes[beam].bits());
    let others = slopes[..beam].iter().chain(&slopes[beam + 1..]);
    let (mut top, mut bottom) = (T::from_f64(1.0, bits), T::from_f64(1.0, bits));
    for (index, (direction, other)) in directions.iter().zip(others).enumerate() {
        top = top * &(slope.clone() - direction);
        bottom = bottom * &(slope.clone() - other);
        // Hundreds of small differences would underflow a double; their ratios do not.
        if index % 8 == 7 {
            (top, bottom) = (top * &bottom.reciprocal()?, T::from_f64(1.0, bits));
        }
    }
    Some(top * &bottom.reciprocal()?)
}

pub(super) fn densities<T: Scalar>(directions: &[T], slopes: &[T]) -> Option<Vec<T>> {
    let density = |beam| density(directions, slopes, beam);
    (0..slopes.len()).map(density).collect()
}

pub(super) fn left_sides<T: Scalar>(directions: &[T], unknowns: &[T]) -> Option<Vec<T>> {
    let bits = unknowns.first().map_or(0, T::bits);
    let slopes = mirrored(unknowns, directions.len() + 1, bits)?;
    let mut values = vec![T::from_f64(0.0, bits); unknowns.len().min(directions.len())];
    for beam in 0..values.len() {
        let density = density(directions, &slopes, beam)?;
        for (value, direction) in values.iter_mut().zip(directions).skip(beam) {
            *value = (direction.clone() - &slopes[beam]).reciprocal()? * &density + value;
        }
    }
    values.extend((unknowns.len() == slopes.len()).then(|| product(&slopes, bits)));
    Some(values)
}

/// How many beams lie below a direction, and the shares of its lines that they and the others would
/// fill; the larger is its load. `None` if the direction cannot be told from a slope.
pub(super) fn loads<T: Scalar>(
    direction: &Direction,
    [slopes, densities]: [&[T]; 2],
    is_positive: fn(&T) -> bool,
) -> Option<(usize, [T; 2])> {
    let bits = slopes[0].bits();
    let border = T::from_rational(&direction.slope(), bits);
    let (mut below, mut fills) = (0, [0.0; 2].map(|zero| T::from_f64(zero, bits)));
    for (slope, density) in slopes.iter().zip(densities) {
        let gap = border.clone() - slope;
        let side = usize::from(!is_positive(&gap));
        fills[side] = gap.reciprocal()? * density + &fills[side];
        below += 1 - side;
    }
    let scale = T::from_rational(&direction.weight, bits).reciprocal()?;
    let [lower, upper] = fills.map(|fill| fill * &scale);
    Some((below, [lower, -upper]))
}

fn product<T: Scalar>(factors: &[T], bits: u32) -> T {
    let one = T::from_f64(1.0, bits);
    factors.iter().fold(one, |product, factor| product * factor)
}

/// The system in the set's [`unknowns`](DominantSet::unknowns).
impl Equations for DominantSet {
    fn residuals<T: Scalar>(&self, point: &[T]) -> Option<Vec<T>> {
        Fills::new(self, point.len(), point.first().map_or(0, T::bits))?.residuals(point)
    }

    fn linearise<T: Scalar>(&self, point: &[T]) -> Option<Linearisation<T>> {
        Fills::new(self, point.len(), point.first().map_or(0, T::bits))?.linearise(point)
    }
}
