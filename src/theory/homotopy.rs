//! Theorem 1's system with its directions and right sides set free, for path tracking.
//!
//! The left sides are a rational map of the slopes, so any point solves the instance whose right
//! sides are its image, and the family is irreducible.

use super::DominantSet;
use super::equations::{Fills, left_sides, mirrored};
use crate::arith::{Complex, Real, Scalar};
use crate::numeric::{Family, Instance, Linearisation};

/// The systems of the same shape as a set's. The parameters are the `free` directions, which
/// symmetry does not fix, and then the reciprocals of the right sides.
pub(crate) struct Deformations<'a> {
    set: &'a DominantSet,
    free: usize,
}

impl<'a> Deformations<'a> {
    pub(crate) fn of(set: &'a DominantSet) -> Self {
        let free = set.directions().len() / if set.is_symmetric() { 2 } else { 1 };
        Self { set, free }
    }
}

impl Family for Deformations<'_> {
    fn instance<T: Real>(&self, mut scales: Vec<Complex<T>>) -> Option<impl Instance<T>> {
        let (count, bits) = (self.set.directions().len(), scales.first()?.bits());
        let directions = mirrored(scales.drain(..self.free).as_slice(), count, bits)?;
        Some(Fills { directions, scales })
    }

    fn target<T: Real>(&self, bits: u32) -> Vec<Complex<T>> {
        let fills = Fills::new(self.set, self.set.unknowns(), bits).expect("weights are positive");
        [&fills.directions[..self.free], &fills.scales].concat()
    }

    fn solved_instance(
        &self,
        mut draw: impl FnMut() -> Complex<f64>,
    ) -> Option<(Vec<Complex<f64>>, Vec<Complex<f64>>)> {
        let mut parameters: Vec<_> = (0..self.free).map(|_| draw()).collect();
        let root: Vec<_> = (0..self.set.unknowns()).map(|_| draw()).collect();
        let directions = mirrored(&parameters, self.set.beams() - 1, f64::MANTISSA_DIGITS)?;
        // Very large or small sides would crowd the roots.
        let is_moderate = |scale: &Complex<f64>| (0.1..10.0).contains(&scale.size());
        for side in left_sides(&directions, &root)? {
            parameters.push(side.reciprocal().filter(is_moderate)?);
        }
        Some((parameters, root))
    }
}

impl<T: Real> Instance<T> for Fills<Complex<T>> {
    fn linearise(&self, point: &[Complex<T>]) -> Option<Linearisation<Complex<T>>> {
        Fills::linearise(self, point)
    }

    fn residuals(&self, point: &[Complex<T>]) -> Option<Vec<Complex<T>>> {
        Fills::residuals(self, point)
    }

    fn room(&self, point: &[Complex<T>]) -> Vec<f64> {
        let beams = self.directions.len() + 1;
        let slopes = mirrored(point, beams, point[0].bits()).unwrap_or_default();
        let room = |(beam, slope): (usize, &Complex<T>)| {
            let others = (0..slopes.len()).filter(|&other| other != beam);
            let gaps = others.map(|other| (slope.clone() - &slopes[other]).size());
            gaps.fold(slope.size(), f64::min)
        };
        point.iter().enumerate().map(room).collect()
    }

    /// A slope on a direction has density zero. Such a root solves a smaller set's system.
    fn clearance(&self, point: &[Complex<T>]) -> f64 {
        itertools::iproduct!(point, &self.directions)
            .map(|(slope, direction)| (slope.clone() - direction).size() / slope.size())
            .fold(1.0, f64::min)
    }
}
