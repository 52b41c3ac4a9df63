//! Whether expressions vanish modulo a prime, from their numerators' values at roots of unity.
//!
//! A product of values is far cheaper than one modulo f. A numerator N is a multiple of f exactly
//! if the polynomial with the values N/f has the degree that the quotient would.

use std::rc::Rc;

use super::fraction::Ring;
use super::number_field::NumberField;
use crate::algebra::expr::Expr;
use crate::algebra::univariate::IntPoly;
use crate::algebra::univariate::finite::PolyRing;
use crate::arith::Int;
use crate::arith::modular::{FloatField, Spectrum, Transform};

/// Polynomials by their values at the roots of x^length − 1.
pub(super) struct Values {
    field: FloatField,
    length: usize,
    one: Rc<Spectrum>,
}

impl Ring for Values {
    type Element = Rc<Spectrum>;

    fn integer(&self, value: &Int) -> Rc<Spectrum> {
        if value.is_one() {
            return Rc::clone(&self.one);
        }
        let residue = self.field.element(value.residue(self.field.prime()));
        Rc::new(Spectrum::constant(residue))
    }

    fn product(&self, left: &Rc<Spectrum>, right: &Rc<Spectrum>) -> Rc<Spectrum> {
        let pair = [[&**left, &**right]];
        match [left, right].map(|factor| Rc::ptr_eq(factor, &self.one)) {
            [true, _] => Rc::clone(right),
            [_, true] => Rc::clone(left),
            _ => Rc::new(Spectrum::sum_of_products(self.field, &pair, self.length)),
        }
    }

    fn sum_of_products(&self, pairs: [[&Rc<Spectrum>; 2]; 2]) -> Rc<Spectrum> {
        let pairs = pairs.map(|pair| pair.map(Rc::as_ref));
        Rc::new(Spectrum::sum_of_products(self.field, &pairs, self.length))
    }
}

impl NumberField {
    /// Whether every expression's numerator, given with a bound on its degree, is zero modulo the
    /// prime. `None` if the prime lacks the roots of unity, or if f loses its degree or has one of them.
    pub(super) fn vanish_pointwise(&self, bounded: &[(&Expr, usize)], prime: u64) -> Option<bool> {
        let (ring, degree) = (PolyRing::new(prime, 0), self.factor.degree());
        let degrees = bounded.iter().map(|it| it.1);
        let highest = degrees.fold(self.denominator.degree() + 1, usize::max);
        let (field, transform) = (ring.field(), Transform::new(ring.field(), highest + 1)?);
        let values = |polynomial: &[f64]| transform.forward(polynomial, transform.capacity());
        let modulus = Some(ring.image(&self.factor)).filter(|image| image.len() > degree)?;
        let reciprocals = values(&modulus).reciprocals(field)?;
        let (length, one) = (transform.capacity(), Rc::new(Spectrum::constant(1.0)));
        let element = |_: &Values, polynomial: &IntPoly| Rc::new(values(&ring.image(polynomial)));
        let mut point = self.point(Values { field, length, one }, element);
        let vanishes = |&(expression, highest): &(&Expr, usize)| {
            let length = Transform::length_for(highest + 1);
            point.ring.length = length;
            let numerator = point.fractions([expression]).remove(0).numerator;
            let excess = (highest + 1).saturating_sub(degree)..length;
            let quotient = transform.coefficients(&[[&numerator, &reciprocals]], length, excess);
            quotient.iter().all(|&coefficient| coefficient == 0.0)
        };
        Some(bounded.iter().all(vanishes))
    }
}
