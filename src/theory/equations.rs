//! Theorem 1's system in the slopes alone, with its Jacobian, in any kind of number.
//!
//! With interior directions `r_j` the densities are `δ_i = Π_j (s_i − r_j) / Π_{k≠i} (s_i − s_k)`.
//! What remains to be solved is `Σ_{i≤j} δ_i/(r_j − s_i) = w_j` for each `j`, and `Π s_i = Π r_j`.
//! These equations are smooth where a slope crosses a direction, so a beam can be followed through
//! its birth and death.

use super::DominantSet;
use crate::arith::Scalar;
use crate::numeric::{Equations, Linearisation, Matrix};

/// The left sides of the equations for given directions.
#[derive(Clone)]
pub(crate) struct Fills<T> {
    pub(crate) directions: Vec<T>,
    /// Whether the unknowns are the lower half of the slopes, the others being their reciprocals.
    /// The upper half of the equations and the product then hold by themselves.
    pub(crate) mirrored: bool,
}

impl<T: Scalar> Fills<T> {
    pub(crate) fn new(set: &DominantSet, mirrored: bool, bits: u32) -> Self {
        let directions = set
            .directions()
            .iter()
            .map(|direction| T::from_rational(&direction.slope(), bits))
            .collect();
        Self {
            directions,
            mirrored,
        }
    }

    /// The right sides: the weights, then the product of the directions.
    pub(crate) fn targets(&self, set: &DominantSet, bits: u32) -> Vec<T> {
        let weights = set
            .directions()
            .iter()
            .map(|direction| T::from_rational(&direction.weight, bits));
        if self.mirrored {
            weights.take(set.beams() / 2).collect()
        } else {
            weights.chain([product(&self.directions, bits)]).collect()
        }
    }

    /// Every slope, from the unknowns.
    pub(crate) fn slopes(&self, unknowns: &[T], bits: u32) -> Option<Vec<T>> {
        let beams = self.directions.len() + 1;
        let mut slopes = Vec::with_capacity(beams);
        slopes.extend_from_slice(unknowns);
        if self.mirrored {
            slopes.extend((beams % 2 == 1).then(|| T::from_f64(1.0, bits)));
            for slope in unknowns.iter().rev() {
                slopes.push(slope.reciprocal()?);
            }
        }
        Some(slopes)
    }

    pub(crate) fn density(&self, slopes: &[T], beam: usize) -> Option<T> {
        let (slope, bits) = (&slopes[beam], slopes[beam].bits());
        let others = slopes[..beam].iter().chain(&slopes[beam + 1..]);
        let (mut top, mut bottom) = (T::from_f64(1.0, bits), T::from_f64(1.0, bits));
        for (index, (direction, other)) in self.directions.iter().zip(others).enumerate() {
            top = top * &(slope.clone() - direction);
            bottom = bottom * &(slope.clone() - other);
            // Hundreds of small differences would underflow a double; their ratios do not.
            if index % 8 == 7 {
                (top, bottom) = (top * &bottom.reciprocal()?, T::from_f64(1.0, bits));
            }
        }
        Some(top * &bottom.reciprocal()?)
    }

    fn fill_equations(&self, unknowns: &[T]) -> usize {
        if self.mirrored {
            unknowns.len()
        } else {
            self.directions.len()
        }
    }

    /// The left sides.
    pub(crate) fn values(&self, unknowns: &[T]) -> Option<Vec<T>> {
        let Some(bits) = unknowns.first().map(T::bits) else {
            return Some(Vec::new());
        };
        let slopes = self.slopes(unknowns, bits)?;
        let mut values = vec![T::from_f64(0.0, bits); self.fill_equations(unknowns)];
        for beam in 0..values.len() {
            let density = self.density(&slopes, beam)?;
            for (value, direction) in values.iter_mut().zip(&self.directions).skip(beam) {
                *value = (direction.clone() - &slopes[beam]).reciprocal()? * &density + value;
            }
        }
        values.extend((!self.mirrored).then(|| product(&slopes, bits)));
        Some(values)
    }

    /// The residuals `left side · scale − 1`, where a scale is the reciprocal of a right side.
    pub(crate) fn residuals(&self, unknowns: &[T], scales: &[T]) -> Option<Vec<T>> {
        let residual = |(value, scale): (T, &T)| value * scale - &T::from_f64(1.0, scale.bits());
        Some(
            self.values(unknowns)?
                .into_iter()
                .zip(scales)
                .map(residual)
                .collect(),
        )
    }

    /// The residuals with their derivatives.
    pub(crate) fn linearise(&self, unknowns: &[T], scales: &[T]) -> Option<Linearisation<T>> {
        let bits = unknowns.first().map_or(0, T::bits);
        let (zero, one) = (T::from_f64(0.0, bits), T::from_f64(1.0, bits));
        let slopes = self.slopes(unknowns, bits)?;
        let (size, beams, equations) =
            (unknowns.len(), slopes.len(), self.fill_equations(unknowns));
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
            if self.mirrored {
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
        if !self.mirrored {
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

fn product<T: Scalar>(factors: &[T], bits: u32) -> T {
    factors
        .iter()
        .fold(T::from_f64(1.0, bits), |product, factor| product * factor)
}

impl DominantSet {
    /// The left sides and the scales, in the precision of `point`.
    fn sides<T: Scalar>(&self, point: &[T]) -> Option<(Fills<T>, Vec<T>)> {
        let bits = point.first().map_or(f64::MANTISSA_DIGITS, T::bits);
        let fills = Fills::<T>::new(self, self.is_symmetric(), bits);
        let scales = fills
            .targets(self, bits)
            .iter()
            .map(T::reciprocal)
            .collect::<Option<_>>()?;
        Some((fills, scales))
    }
}

/// The system in the set's [`unknowns`](DominantSet::unknowns).
impl Equations for DominantSet {
    fn residuals<T: Scalar>(&self, point: &[T]) -> Option<Vec<T>> {
        let (fills, scales) = self.sides(point)?;
        fills.residuals(point, &scales)
    }

    fn linearise<T: Scalar>(&self, point: &[T]) -> Option<Linearisation<T>> {
        let (fills, scales) = self.sides(point)?;
        fills.linearise(point, &scales)
    }
}
