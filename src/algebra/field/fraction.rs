//! Expressions evaluated without dividing, as polynomials in `T` that lie in any ring.
//!
//! The coordinates of a parametrisation have a denominator Z, or q·Z with an integer q. The powers
//! of both are only counted. So Z cancels from a quotient such as `d/(s − 1)`, a sum of those takes
//! q only once, and the polynomials stay small.

use crate::algebra::expr::{Arithmetic, Evaluator, Expr};
use crate::algebra::univariate::finite::{ModPoly, Quotient};
use crate::arith::{Int, Rational};

pub(super) trait Ring {
    type Element: Clone;

    fn integer(&self, value: &Int) -> Self::Element;
    fn product(&self, left: &Self::Element, right: &Self::Element) -> Self::Element;
    fn sum_of_products(&self, pairs: [[&Self::Element; 2]; 2]) -> Self::Element;
}

/// `numerator / (denominator · Z^powers[0] · q^powers[1])`. In a field, the denominator is zero exactly if the
/// expression divides by zero somewhere.
#[derive(Clone)]
pub(super) struct Fraction<Element> {
    pub(super) numerator: Element,
    pub(super) denominator: Element,
    pub(super) powers: [u64; 2],
    pub(super) is_constant: bool,
}

/// The point of a parametrisation, in a ring.
pub(super) struct Point<R: Ring> {
    pub(super) ring: R,
    /// Z and q.
    pub(super) common: [R::Element; 2],
    pub(super) coordinates: Vec<Fraction<R::Element>>,
}

impl<R: Ring> Point<R> {
    /// The expressions here. In every ring, the parts stand for the same integer polynomials in `T`.
    pub(super) fn fractions<'e>(
        &self,
        expressions: impl IntoIterator<Item = &'e Expr>,
    ) -> Vec<Fraction<R::Element>> {
        let mut evaluator = Evaluator::new(self, &self.coordinates);
        let value = |expression| evaluator.value(expression).expect("nothing is divided");
        expressions.into_iter().map(value).collect()
    }

    /// `element` times a power of each base.
    pub(super) fn times_powers(
        &self,
        element: &R::Element,
        bases: &[R::Element; 2],
        powers: [u64; 2],
    ) -> R::Element {
        let scaled = self.times_power(element, &bases[1], powers[1]);
        self.times_power(&scaled, &bases[0], powers[0])
    }

    fn times_power(&self, element: &R::Element, base: &R::Element, power: u64) -> R::Element {
        let rest = match power / 2 {
            0 => element.clone(),
            half => self.times_power(element, &self.ring.product(base, base), half),
        };
        match power % 2 {
            0 => rest,
            _ => self.ring.product(&rest, base),
        }
    }
}

fn excess(powers: [u64; 2], others: [u64; 2]) -> [u64; 2] {
    [0, 1].map(|base| powers[base].saturating_sub(others[base]))
}

impl<R: Ring> Arithmetic for Point<R> {
    type Value = Fraction<R::Element>;

    fn constant(&self, value: &Rational) -> Option<Self::Value> {
        Some(Fraction {
            numerator: self.ring.integer(value.numerator()),
            denominator: self.ring.integer(value.denominator()),
            powers: [0; 2],
            is_constant: true,
        })
    }

    fn negate(&self, value: &Self::Value) -> Self::Value {
        let minus_one = self.ring.integer(&Int::from(-1));
        Fraction {
            numerator: self.ring.product(&value.numerator, &minus_one),
            denominator: value.denominator.clone(),
            ..*value
        }
    }

    fn add(&self, left: &Self::Value, right: &Self::Value) -> Option<Self::Value> {
        let powers = [0, 1].map(|base| left.powers[base].max(right.powers[base]));
        let [first, second] = [left, right].map(|term| {
            self.times_powers(&term.numerator, &self.common, excess(powers, term.powers))
        });
        let pairs = [[&first, &right.denominator], [&second, &left.denominator]];
        Some(Fraction {
            numerator: self.ring.sum_of_products(pairs),
            denominator: self.ring.product(&left.denominator, &right.denominator),
            powers,
            is_constant: left.is_constant && right.is_constant,
        })
    }

    fn multiply(&self, left: &Self::Value, right: &Self::Value) -> Option<Self::Value> {
        Some(Fraction {
            numerator: self.ring.product(&left.numerator, &right.numerator),
            denominator: self.ring.product(&left.denominator, &right.denominator),
            powers: [0, 1].map(|base| left.powers[base] + right.powers[base]),
            is_constant: left.is_constant && right.is_constant,
        })
    }

    fn divide(&self, left: &Self::Value, right: &Self::Value) -> Option<Self::Value> {
        // Simply turning the divisor over would forget whether its own denominator is zero.
        let square = self.ring.product(&right.denominator, &right.denominator);
        let inverse = Fraction {
            numerator: self.times_powers(&square, &self.common, excess(right.powers, left.powers)),
            denominator: self.ring.product(&right.numerator, &right.denominator),
            powers: [0; 2],
            ..*right
        };
        let mut quotient = self.multiply(left, &inverse)?;
        quotient.powers = excess(left.powers, right.powers);
        if !right.is_constant {
            // Otherwise every term that is added to this one would be multiplied by Z.
            let power = std::mem::take(&mut quotient.powers[0]);
            quotient.denominator = self.times_power(&quotient.denominator, &self.common[0], power);
        }
        Some(quotient)
    }
}

impl Ring for Quotient {
    type Element = ModPoly;

    fn integer(&self, value: &Int) -> ModPoly {
        self.base.constant(value)
    }

    fn product(&self, left: &ModPoly, right: &ModPoly) -> ModPoly {
        self.mul(left, right)
    }

    fn sum_of_products(&self, pairs: [[&ModPoly; 2]; 2]) -> ModPoly {
        let [first, second] = pairs.map(|[left, right]| self.base.mul(left, right));
        self.reduce(self.base.add_scaled(first, &second, 1.0))
    }
}
