//! Theorem 1's system with its directions and right sides set free, for path tracking.
//!
//! The left sides are a rational map of the slopes, so any point solves the instance whose right
//! sides are its image, and the family is irreducible.

use super::{DominantSet, Fills};
use crate::arith::{Complex, Real, Scalar};
use crate::numeric::{Family, Instance, Linearisation};

/// The systems of the same shape as a set's. The parameters are the directions that symmetry
/// leaves free, then the reciprocals of the right sides.
pub(crate) struct Deformations<'a> {
    set: &'a DominantSet,
    mirrored: bool,
}

struct Deformed<T> {
    fills: Fills<Complex<T>>,
    scales: Vec<Complex<T>>,
}

impl<'a> Deformations<'a> {
    pub(crate) fn of(set: &'a DominantSet) -> Self {
        Self {
            set,
            mirrored: set.is_symmetric(),
        }
    }

    fn free_directions(&self) -> usize {
        self.set.directions().len() / if self.mirrored { 2 } else { 1 }
    }

    fn fills<T: Real>(&self, free: &[Complex<T>], bits: u32) -> Option<Fills<Complex<T>>> {
        let mut directions = Vec::with_capacity(self.set.directions().len());
        directions.extend_from_slice(free);
        if self.mirrored {
            directions.extend(
                self.set
                    .beams()
                    .is_multiple_of(2)
                    .then(|| Complex::from_f64(1.0, bits)),
            );
            for direction in free.iter().rev() {
                directions.push(direction.reciprocal()?);
            }
        }
        Some(Fills {
            directions,
            mirrored: self.mirrored,
        })
    }
}

impl Family for Deformations<'_> {
    fn instance<T: Real>(&self, mut parameters: Vec<Complex<T>>) -> Option<impl Instance<T>> {
        let fills = self.fills(
            &parameters[..self.free_directions()],
            parameters.first()?.bits(),
        )?;
        parameters.drain(..self.free_directions());
        Some(Deformed {
            fills,
            scales: parameters,
        })
    }

    fn target<T: Real>(&self, bits: u32) -> Vec<Complex<T>> {
        let fills = Fills::<Complex<T>>::new(self.set, self.mirrored, bits);
        let scales = fills
            .targets(self.set, bits)
            .into_iter()
            .map(|side| side.reciprocal().expect("weights are positive"));
        fills
            .directions
            .into_iter()
            .take(self.free_directions())
            .chain(scales)
            .collect()
    }

    fn solved_instance(
        &self,
        mut draw: impl FnMut() -> Complex<f64>,
    ) -> Option<(Vec<Complex<f64>>, Vec<Complex<f64>>)> {
        let mut parameters: Vec<_> = (0..self.free_directions()).map(|_| draw()).collect();
        let root: Vec<_> = (0..self.set.unknowns()).map(|_| draw()).collect();
        let sides = self
            .fills(&parameters, f64::MANTISSA_DIGITS)?
            .values(&root)?;
        for side in sides {
            // Very large or small sides would crowd the roots.
            parameters.push(
                side.reciprocal()
                    .filter(|scale| (0.1..10.0).contains(&scale.size()))?,
            );
        }
        Some((parameters, root))
    }
}

impl<T: Real> Instance<T> for Deformed<T> {
    fn linearise(&self, point: &[Complex<T>]) -> Option<Linearisation<Complex<T>>> {
        self.fills.linearise(point, &self.scales)
    }

    fn residuals(&self, point: &[Complex<T>]) -> Option<Vec<Complex<T>>> {
        self.fills.residuals(point, &self.scales)
    }

    fn room(&self, point: &[Complex<T>]) -> Vec<f64> {
        let slopes = self
            .fills
            .slopes(point, point[0].bits())
            .unwrap_or_default();
        let room = |(beam, slope): (usize, &Complex<T>)| {
            let others = slopes
                .iter()
                .enumerate()
                .filter(|&(other, _)| other != beam);
            others
                .map(|(_, other)| (slope.clone() - other).size())
                .fold(slope.size(), f64::min)
        };
        point.iter().enumerate().map(room).collect()
    }

    /// A slope on a direction has density zero. Such a root solves a smaller set's system.
    fn clearance(&self, point: &[Complex<T>]) -> f64 {
        let gaps = point.iter().flat_map(|slope| {
            self.fills
                .directions
                .iter()
                .map(move |direction| (slope.clone() - direction).size() / slope.size())
        });
        gaps.fold(1.0, f64::min)
    }
}
