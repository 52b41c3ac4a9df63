//! The field that one factor of the eliminant defines, seen modulo primes, and exact zero tests.

use std::sync::Arc;

use rayon::prelude::*;

use super::fraction::{Fraction, fractions};
use super::{Rigour, height};
use crate::algebra::Parametrisation;
use crate::algebra::expr::Expr;
use crate::algebra::univariate::IntPoly;
use crate::algebra::univariate::finite::{ModPoly, PolyRing, Quotient};
use crate::{Control, Error, Result};

/// A probable identity holds modulo primes whose product has this many bits.
const PROBABLE_BITS: f64 = 120.0;

/// The longest proof attempted, in bits of the product of its primes: about 20 million primes.
const MAX_PROOF_BITS: f64 = 1e9;

/// `Q[T]/(factor)`, with the coordinates of a parametrisation as elements.
pub(super) struct NumberField<'a> {
    pub(super) parametrisation: &'a Parametrisation,
    /// The eliminant's derivative, which divides every coordinate.
    pub(super) derivative: IntPoly,
    pub(super) factor: Arc<IntPoly>,
}

/// The field modulo a prime at which T and all the coordinates are integral.
pub(super) struct Image {
    pub(super) ring: Quotient,
    point: Vec<ModPoly>,
}

impl Image {
    pub(super) fn fractions<'e>(
        &self,
        expressions: impl IntoIterator<Item = &'e Expr>,
    ) -> Vec<Fraction<ModPoly>> {
        fractions(&self.ring, &self.point, expressions)
    }
}

impl<'a> NumberField<'a> {
    /// `factor` is an irreducible factor of the eliminant, and a simple one.
    pub(super) fn new(parametrisation: &'a Parametrisation, factor: IntPoly) -> Self {
        let derivative = parametrisation.eliminant.derivative();
        Self {
            parametrisation,
            derivative,
            factor: Arc::new(factor),
        }
    }

    pub(super) fn dimension(&self) -> usize {
        self.parametrisation.coordinates.len()
    }

    /// Bounds the height of the point, without knowing anything but the parametrisation.
    pub(super) fn crude_height(&self) -> f64 {
        height::crude_height(self.parametrisation, &self.factor, 0..self.dimension())
    }

    /// `None` for finitely many primes.
    pub(super) fn image(&self, prime: u64) -> Option<Image> {
        let polynomials = PolyRing::new(prime, self.factor.degree());
        let modulus = polynomials.monic(polynomials.image(&self.factor));
        if modulus.len() <= self.factor.degree() {
            return None;
        }
        let ring = Quotient::new(polynomials, modulus);
        let element = |polynomial| ring.reduce(ring.ring().image(polynomial));
        let inverse = ring.inverse(&element(&self.derivative))?;
        let point = self.parametrisation.coordinates.iter().map(|coordinate| {
            let scale = ring.inverse(&ring.ring().constant(&coordinate.denominator))?;
            Some(ring.mul(&ring.mul(&element(&coordinate.numerator), &scale), &inverse))
        });
        Some(Image {
            point: point.collect::<Option<_>>()?,
            ring,
        })
    }

    /// Whether some elements of the field are zero, given bounds on their heights.
    ///
    /// For an image and the indices still in question, `test` tells which of those elements are
    /// zero there, or `None` if the prime does not suit it. The search stops at the first that is
    /// not, and returns its index.
    pub(super) fn first_nonzero(
        &self,
        heights: &[f64],
        test: impl Fn(&Image, &[usize]) -> Option<Vec<bool>> + Sync,
        control: &Control,
    ) -> Result<Option<usize>> {
        // The margin covers the rounding of the bounds.
        let needed = |height: f64| height * (1.0 + 1e-6) + 2.0;
        let longest = heights.iter().copied().fold(0.0, f64::max);
        let mut primes = PolyRing::primes(self.factor.degree());
        let (mut bits, mut batch_size) = (0.0, 1);
        loop {
            let open: Vec<usize> = (0..heights.len())
                .filter(|&index| bits < needed(heights[index]))
                .collect();
            if open.is_empty() {
                return Ok(None);
            } else if bits > PROBABLE_BITS && longest > MAX_PROOF_BITS {
                return Err(Error::limit(
                    "proving this would take more than 20 million primes",
                ));
            } else if longest > PROBABLE_BITS {
                control.report("proving", bits as u64, Some(longest as u64))?;
            }
            let batch: Vec<u64> = primes.by_ref().take(batch_size).collect();
            let verdicts = batch.par_iter().map(|&prime| {
                control.check()?;
                Ok(self
                    .image(prime)
                    .and_then(|image| test(&image, &open))
                    .map(|zeros| (prime, zeros)))
            });
            for (prime, zeros) in verdicts.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
                if let Some(place) = zeros.iter().position(|zero| !zero) {
                    return Ok(Some(open[place]));
                }
                bits += f64::from(prime.ilog2());
            }
            let missing_primes = (needed(longest) - bits) as usize / 47 + 1;
            batch_size = (2 * batch_size)
                .min(missing_primes)
                .min(32 * rayon::current_num_threads());
        }
    }

    /// Whether no expression divides by zero. This is exact, and quick unless one does.
    pub(super) fn all_defined(&self, expressions: &[Expr], control: &Control) -> Result<bool> {
        let image = PolyRing::primes(self.factor.degree()).find_map(|prime| self.image(prime));
        let values = image.expect("few primes are bad").fractions(expressions);
        for (expression, _) in expressions
            .iter()
            .zip(values)
            .filter(|(_, value)| value.denominator.is_empty())
        {
            let size = height::sizes(self.dimension(), [expression])[0].denominator;
            let test = |image: &Image, _: &[usize]| {
                Some(vec![
                    image.fractions([expression])[0].denominator.is_empty(),
                ])
            };
            if self
                .first_nonzero(&[size.height_at(self.crude_height())], test, control)?
                .is_none()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether all the expressions are defined and zero. `point_height` bounds the point's height.
    pub(super) fn all_vanish(
        &self,
        expressions: &[Expr],
        rigour: Rigour,
        point_height: f64,
        control: &Control,
    ) -> Result<bool> {
        let heights: Vec<f64> = (height::sizes(self.dimension(), expressions).iter())
            .map(|size| match rigour {
                Rigour::Probable => PROBABLE_BITS,
                Rigour::Proved => size.numerator.height_at(point_height),
            })
            .collect();
        let test = |image: &Image, open: &[usize]| {
            let values = image.fractions(open.iter().map(|&index| &expressions[index]));
            Some(
                values
                    .iter()
                    .map(|value| value.numerator.is_empty())
                    .collect(),
            )
        };
        Ok(self.first_nonzero(&heights, test, control)?.is_none()
            && self.all_defined(expressions, control)?)
    }
}
