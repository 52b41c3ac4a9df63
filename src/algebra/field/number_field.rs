//! The field that one factor of the eliminant defines, seen modulo primes, and exact zero tests.

use std::iter::zip;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::Rigour;
use super::fraction::{Fraction, Point, Ring};
use super::height::{self, Size, Sizes};
use crate::algebra::expr::{Evaluator, Expr, Fingerprints, fingerprint};
use crate::algebra::univariate::IntPoly;
use crate::algebra::univariate::finite::{ModPoly, PolyRing, Quotient};
use crate::algebra::{Coordinate, Parametrisation};
use crate::arith::Int;
use crate::{Control, Error, Result};

/// A probable identity holds modulo primes whose product has this many bits.
const PROBABLE_BITS: f64 = 120.0;

/// The longest proof attempted, in bits of the product of its primes: about 20 million primes.
const MAX_PROOF_BITS: f64 = 1e9;

/// The most primes that are tried between two looks at their verdicts.
const MAX_BATCH: usize = 256;

/// A numerator is checked by its values if its degree is at most about twice this many times the
/// field's, and otherwise modulo f. The field's counts as no less than the second number.
const POINTWISE_DEGREE: usize = 8;
const SMALL_DEGREE: usize = 8;

/// `Q[T]/(factor)`, with the coordinates of a parametrisation as elements.
#[derive(Clone, Debug)]
pub(super) struct NumberField {
    /// Each coordinate's numerator, and whether `scale` divides it too, beside `denominator`.
    pub(super) numerators: Arc<[(IntPoly, bool)]>,
    /// A multiple of the eliminant's derivative.
    pub(super) denominator: Arc<IntPoly>,
    pub(super) scale: Int,
    /// As in [`Parametrisation`].
    pub(super) form: Option<Vec<Int>>,
    pub(super) factor: Arc<IntPoly>,
    /// The coordinate that is `T` itself.
    pub(super) parameter: Option<usize>,
    fingerprint: u64,
}

/// The field modulo a prime at which T is integral.
pub(super) type Image = Point<Quotient>;

impl Image {
    /// The values, unless some denominator is not invertible modulo this prime. One inverse serves
    /// them all (Montgomery's trick).
    pub(super) fn values<'e>(
        &self,
        expressions: impl IntoIterator<Item = &'e Expr>,
    ) -> Option<Vec<ModPoly>> {
        let (ring, mut fractions) = (&self.ring, self.fractions(expressions));
        let mut product = self.common[0].clone();
        let mut proper = Vec::from_iter(fractions.iter_mut().filter(|it| it.denominator != [1.0]));
        for fraction in &mut proper {
            fraction.numerator = ring.mul(&fraction.numerator, &product);
            product = ring.mul(&product, &fraction.denominator);
        }
        let mut inverse = ring.inverse(&product)?;
        for fraction in proper.into_iter().rev() {
            fraction.numerator = ring.mul(&fraction.numerator, &inverse);
            inverse = ring.mul(&inverse, &fraction.denominator);
        }
        let inverses = [inverse, ring.inverse(&self.common[1])?];
        let value = |it: Fraction<ModPoly>| self.times_powers(&it.numerator, &inverses, it.powers);
        Some(fractions.into_iter().map(value).collect())
    }
}

impl NumberField {
    /// The field of each irreducible factor of the eliminant.
    pub(super) fn all_of(
        parametrisation: Parametrisation,
        factors: Vec<IntPoly>,
    ) -> Vec<Arc<Self>> {
        let (fingerprint, parameter) = (fingerprint(&parametrisation), parametrisation.parameter());
        // The later coordinates of a widened point have far larger denominators than the first.
        let coordinates = &parametrisation.coordinates;
        let [small, large] = [coordinates.len() / 2, coordinates.len()]
            .map(|count| Coordinate::common_denominator(&coordinates[..count]));
        let numerator = |it: &Coordinate| match small.div_rem(&it.denominator).1.is_zero() {
            true => (it.numerator_over(&small), false),
            false => (it.numerator_over(&large), true),
        };
        let numerators: Arc<[_]> = coordinates.iter().map(numerator).collect();
        let denominator = Arc::new(parametrisation.eliminant.derivative().scaled(&small));
        let field = |factor| Self {
            numerators: Arc::clone(&numerators),
            denominator: Arc::clone(&denominator),
            scale: large.div_exact(&small),
            form: parametrisation.form.clone(),
            factor: Arc::new(factor),
            parameter,
            fingerprint,
        };
        factors.into_iter().map(field).map(Arc::new).collect()
    }

    /// Primes that depend on every number in the field and in the expressions. So a question always
    /// meets the same primes, but cannot be built from them. Each `round` has others.
    pub(super) fn primes(
        &self,
        expressions: &[Expr],
        round: u32,
    ) -> impl Iterator<Item = u64> + use<> {
        let variables = Vec::from_iter((0..self.dimension()).map(fingerprint));
        let mut evaluator = Evaluator::new(&Fingerprints, &variables);
        let hashes = Vec::from_iter(expressions.iter().map(|each| evaluator.value(each)));
        let seed = fingerprint((self.fingerprint, hashes, round));
        PolyRing::drawn_primes(self.pointwise_degree(), seed)
    }

    fn pointwise_degree(&self) -> usize {
        POINTWISE_DEGREE * self.factor.degree().max(SMALL_DEGREE)
    }

    pub(super) fn dimension(&self) -> usize {
        self.numerators.len()
    }

    /// The point in a ring, into which `element` sends the integer polynomials in `T`.
    pub(super) fn point<R: Ring>(
        &self,
        ring: R,
        element: impl Fn(&R, &IntPoly) -> R::Element,
    ) -> Point<R> {
        let coordinate = |(index, (numerator, is_scaled)): (usize, &(IntPoly, bool))| {
            let (numerator, powers) = match self.parameter == Some(index) {
                true => (&IntPoly::from_small(&[0, 1]), [0; 2]),
                false => (numerator, [1, u64::from(*is_scaled)]),
            };
            Fraction {
                numerator: element(&ring, numerator),
                denominator: ring.integer(&Int::one()),
                powers,
                is_constant: false,
            }
        };
        Point {
            coordinates: self.numerators.iter().enumerate().map(coordinate).collect(),
            common: [element(&ring, &self.denominator), ring.integer(&self.scale)],
            ring,
        }
    }

    /// The sizes of each expression's numerator and of its whole denominator, as polynomials in `T`.
    pub(super) fn sizes(&self, expressions: &[Expr]) -> Vec<[Size; 2]> {
        let point = self.point(Sizes, |_, polynomial| Size::of(polynomial));
        let sizes = point.fractions(expressions).into_iter().map(|it| {
            let denominator = point.times_powers(&it.denominator, &point.common, it.powers);
            [it.numerator, denominator]
        });
        sizes.collect()
    }

    /// Bounds the height of a polynomial in `T`.
    pub(super) fn height(&self, size: Size) -> f64 {
        size.height_at(height::root_height(&self.factor))
    }

    /// `None` for the primes of the leading coefficient.
    pub(super) fn image(&self, prime: u64) -> Option<Image> {
        let polynomials = PolyRing::new(prime, self.factor.degree());
        let modulus = polynomials.monic_image(&self.factor)?;
        let element = |ring: &Quotient, it: &IntPoly| ring.reduce(ring.base.image(it));
        Some(self.point(Quotient::new(polynomials, modulus), element))
    }

    /// Whether some elements of the field, made from these expressions, are all zero, given bounds on
    /// their heights.
    ///
    /// For a prime and the indices still in question, `test` tells whether all those elements are
    /// zero modulo it, or `None` if the prime does not suit it.
    pub(super) fn all_zero(
        &self,
        expressions: &[Expr],
        heights: &[f64],
        test: &(dyn Fn(u64, &[usize]) -> Option<bool> + Sync),
        control: &Control,
    ) -> Result<bool> {
        assert!(!heights.iter().any(|height| height.is_nan()));
        // The margin covers the rounding of the bounds.
        let needed = |height: f64| height * (1.0 + 1e-6) + 2.0;
        let longest = heights.iter().copied().fold(0.0, f64::max);
        let (mut primes, mut bits, mut batch_size) = (self.primes(expressions, 0), 0.0, 1);
        loop {
            let open = Vec::from_iter(heights.iter().positions(|&height| bits < needed(height)));
            if open.is_empty() {
                return Ok(true);
            } else if bits > PROBABLE_BITS && longest > MAX_PROOF_BITS {
                return Err(Error::limit(
                    "proving this would take more than 20 million primes",
                ));
            } else if longest > PROBABLE_BITS {
                control.report("proving", bits as u64, Some(longest as u64))?;
            }
            let batch: Vec<u64> = primes.by_ref().take(batch_size).collect();
            let verdict = |&prime: &u64| control.check().map(|()| test(prime, &open));
            let verdicts: Vec<_> = batch.par_iter().map(verdict).collect::<Result<_>>()?;
            for (prime, verdict) in zip(batch, verdicts) {
                match verdict {
                    Some(true) => bits += f64::from(prime.ilog2()),
                    Some(false) => return Ok(false),
                    None => {}
                }
            }
            let missing_primes = (needed(longest) - bits) as usize / 47 + 1;
            batch_size = (2 * batch_size).min(missing_primes).min(MAX_BATCH);
        }
    }

    /// Whether no expression divides by zero. This is exact, and quick unless one does.
    pub(super) fn all_defined(&self, expressions: &[Expr], control: &Control) -> Result<bool> {
        let image = self.primes(expressions, 0).find_map(|it| self.image(it));
        let values = image.expect("few primes are bad").fractions(expressions);
        for index in values.iter().positions(|it| it.denominator.is_empty()) {
            let suspect = &expressions[index..=index];
            let height = self.height(self.sizes(suspect)[0][1]);
            let test = |prime, _: &[usize]| {
                let value = &self.image(prime)?.fractions(suspect)[0];
                Some(value.denominator.is_empty())
            };
            if self.all_zero(suspect, &[height], &test, control)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether all the expressions are defined and zero.
    pub(super) fn all_vanish(
        &self,
        expressions: &[Expr],
        rigour: Rigour,
        control: &Control,
    ) -> Result<bool> {
        let sizes = self.sizes(expressions);
        let heights = Vec::from_iter(sizes.iter().map(|[numerator, _]| match rigour {
            Rigour::Probable => PROBABLE_BITS,
            Rigour::Proved => self.height(*numerator),
        }));
        let test = |prime, open: &[usize]| {
            let with_degree =
                |&index: &usize| (&expressions[index], sizes[index][0].degree as usize);
            let open = Vec::from_iter(open.iter().map(with_degree));
            if open.iter().all(|it| it.1 < 2 * self.pointwise_degree())
                && let Some(verdict) = self.vanish_pointwise(&open, prime)
            {
                return Some(verdict);
            }
            let values = self.image(prime)?.fractions(open.iter().map(|it| it.0));
            Some(values.iter().all(|it| it.numerator.is_empty()))
        };
        Ok(self.all_defined(expressions, control)?
            && self.all_zero(expressions, &heights, &test, control)?)
    }
}
