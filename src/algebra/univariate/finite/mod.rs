//! Polynomials modulo a prime.

mod quotient;
mod splitting;

use std::sync::Arc;

use super::IntPoly;
use crate::arith::Int;
use crate::arith::modular::{FloatField, Transform, kernels_are_fused, primes_with_roots_of_unity};
use crate::arith::residues::Reducer;

pub(crate) use quotient::Quotient;
pub(super) use splitting::DegreeSplitting;

/// Coefficients from the constant term up, with no leading zero.
pub(crate) type ModPoly = Vec<f64>;

/// With no more terms than this in one factor, the schoolbook product is the faster. Without
/// a fused multiply-add it is so for four times as many.
const SCHOOLBOOK_TERMS: usize = 40;

pub(crate) fn trimmed(mut coefficients: Vec<f64>) -> ModPoly {
    while coefficients.pop_if(|it| *it == 0.0).is_some() {}
    coefficients
}

/// The ring of polynomials over one prime field.
#[derive(Clone, Debug)]
pub(crate) struct PolyRing {
    field: FloatField,
    transform: Option<Arc<Transform>>,
}

impl PolyRing {
    /// The primes modulo which polynomials up to this degree multiply quickly.
    pub(crate) fn primes(degree: usize) -> impl Iterator<Item = u64> + Send {
        Self::drawn_primes(degree, 0)
    }

    /// Such primes from a place that `seed` chooses, for checks that rest on their being fresh.
    pub(crate) fn drawn_primes(degree: usize, seed: u64) -> impl Iterator<Item = u64> + Send {
        let order = match degree {
            ..=SCHOOLBOOK_TERMS => 2,
            _ => Transform::length_for(2 * degree),
        };
        primes_with_roots_of_unity(order as u64, seed)
    }

    /// Prepares fast products up to this degree, if the prime allows them.
    pub(crate) fn new(prime: u64, degree: usize) -> Self {
        let field = FloatField::new(prime);
        let least = if kernels_are_fused() { 1 } else { 4 } * SCHOOLBOOK_TERMS;
        let transform = (degree > least).then(|| Transform::new(field, 2 * degree));
        let transform = transform.flatten().map(Arc::new);
        Self { field, transform }
    }

    pub(crate) fn field(&self) -> FloatField {
        self.field
    }

    pub(crate) fn constant(&self, value: &Int) -> ModPoly {
        trimmed(vec![self.field.element(value.residue(self.field.prime()))])
    }

    pub(crate) fn image(&self, polynomial: &IntPoly) -> ModPoly {
        let mut reducer = Reducer::new(self.field.words());
        let residue = |coefficient| self.field.element(reducer.integer(coefficient));
        trimmed(polynomial.coefficients().iter().map(residue).collect())
    }

    /// The monic image, unless the prime lowers the degree.
    pub(crate) fn monic_image(&self, polynomial: &IntPoly) -> Option<ModPoly> {
        Some(self.monic(self.image(polynomial))).filter(|it| it.len() > polynomial.degree())
    }

    /// The ring modulo this polynomial, unless the prime lowers its degree or makes a root multiple.
    pub(super) fn simple_quotient(prime: u64, polynomial: &IntPoly) -> Option<Quotient> {
        let ring = Self::new(prime, polynomial.degree());
        let image = ring.square_free_part(ring.monic_image(polynomial)?);
        (image.len() > polynomial.degree()).then(|| Quotient::new(ring, image))
    }

    /// The coefficients in `0..p`, the leading one first.
    pub(crate) fn words_from_top(&self, polynomial: &[f64]) -> Vec<u64> {
        Vec::from_iter(polynomial.iter().rev().map(|&it| self.field.word(it)))
    }

    /// `sum + factor · term`.
    pub(crate) fn add_scaled(&self, mut sum: ModPoly, term: &[f64], factor: f64) -> ModPoly {
        sum.resize(sum.len().max(term.len()), 0.0);
        self.field.add_scaled(&mut sum, term, factor);
        trimmed(sum)
    }

    pub(crate) fn monic(&self, mut polynomial: ModPoly) -> ModPoly {
        if let Some(&leading) = polynomial.last() {
            let inverse = self.field.inverse(leading);
            self.field.scale(&mut polynomial, inverse);
        }
        polynomial
    }

    pub(crate) fn derivative(&self, polynomial: &[f64]) -> ModPoly {
        let terms = polynomial.iter().enumerate().skip(1);
        let terms = terms.map(|(power, &residue)| self.field.mul(residue, power as f64));
        trimmed(terms.collect())
    }

    /// The factors may come in either order.
    pub(crate) fn mul(&self, short: &[f64], long: &[f64]) -> ModPoly {
        if short.len() > long.len() {
            return self.mul(long, short);
        } else if short.is_empty() {
            return Vec::new();
        }
        let terms = short.len() + long.len() - 1;
        if let Some(transform) = &self.transform
            && short.len() > SCHOOLBOOK_TERMS
            && terms <= transform.capacity()
        {
            let length = Transform::length_for(terms);
            let [short, long] = [short, long].map(|it| transform.forward(it, length));
            return transform.product(&short, &long, 0..terms);
        }
        self.field.convolution(short, long, 0..terms)
    }

    /// Quotient and remainder by a monic polynomial.
    pub(crate) fn div_rem(&self, mut dividend: ModPoly, divisor: &[f64]) -> (ModPoly, ModPoly) {
        let degree = divisor.len() - 1;
        let mut quotient = vec![0.0; dividend.len().saturating_sub(degree)];
        for power in (0..quotient.len()).rev() {
            let (low, leading) = dividend[power..].split_at_mut(degree);
            quotient[power] = leading[0];
            self.field.add_scaled(low, &divisor[..degree], -leading[0]);
        }
        dividend.truncate(degree);
        (quotient, trimmed(dividend))
    }

    /// The monic greatest common divisor.
    pub(crate) fn gcd(&self, left: ModPoly, right: ModPoly) -> ModPoly {
        let [common] = self.euclid([[left], [right]]);
        self.monic(common)
    }

    /// The monic polynomial with the same roots, each simple. The prime must exceed the degree.
    pub(crate) fn square_free_part(&self, monic: ModPoly) -> ModPoly {
        let repeated = self.gcd(monic.clone(), self.derivative(&monic));
        match repeated.len() {
            ..=1 => monic,
            _ => self.div_rem(monic, &repeated).0,
        }
    }

    /// The inverse of `element` modulo a polynomial of positive degree, if the two are coprime.
    pub(crate) fn inverse_modulo(&self, element: &[f64], modulus: &[f64]) -> Option<ModPoly> {
        let field = self.field;
        if let [constant] = element {
            return Some(vec![field.inverse(*constant)]);
        }
        let rows: [[&[f64]; 2]; 2] = [[modulus, &[]], [element, &[1.0]]];
        let [common, mut cofactor] = self.euclid(rows.map(|row| row.map(<[f64]>::to_vec)));
        let [constant] = common[..] else { return None };
        field.scale(&mut cofactor, field.inverse(constant));
        Some(cofactor)
    }

    /// Euclid's algorithm on the first entries of two rows, which the other entries follow.
    /// It scales a row rather than divide: a vector product is cheaper than a scalar inverse.
    fn euclid<const N: usize>(&self, [mut upper, mut lower]: [[ModPoly; N]; 2]) -> [ModPoly; N] {
        let field = self.field;
        while let Some(&pivot) = lower[0].last() {
            while let Some(shift) = upper[0].len().checked_sub(lower[0].len()) {
                let leading = upper[0][upper[0].len() - 1];
                for (target, source) in upper.iter_mut().zip(&lower) {
                    field.scale(target, pivot);
                    target.resize(target.len().max(shift + source.len()), 0.0);
                    field.add_scaled(&mut target[shift..], source, -leading);
                    *target = trimmed(std::mem::take(target));
                }
            }
            std::mem::swap(&mut upper, &mut lower);
        }
        upper
    }
}
