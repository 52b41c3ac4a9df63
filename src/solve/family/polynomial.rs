//! Polynomials in `x` whose coefficients are polynomials in a family's parameters.

use serde::{Serialize, Serializer};

use crate::algebra::multivariate::{Order, Polynomial, Term};
use crate::algebra::univariate::IntPoly;
use crate::arith::Int;
use crate::{Control, Result};

/// A polynomial in `x` over the integer polynomials in the parameters of a family.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FamilyPolynomial {
    pub(crate) parameters: Vec<String>,
    /// From the constant one up.
    pub(crate) by_power: Vec<Polynomial>,
}

impl FamilyPolynomial {
    /// Chooses the sign that makes the first term of the leading coefficient positive.
    pub(super) fn new(parameters: &[String], mut by_power: Vec<Polynomial>) -> Self {
        if by_power.last().is_some_and(|it| it.content().is_negative()) {
            by_power = by_power.iter().map(|coefficient| -coefficient).collect();
        }
        Self {
            parameters: parameters.to_vec(),
            by_power,
        }
    }

    /// The polynomial of the reciprocals of the roots.
    pub(super) fn reversed(&self) -> Self {
        let by_power = self.by_power.iter().rev().cloned();
        Self::new(&self.parameters, by_power.collect())
    }

    /// The degree in `x`.
    pub fn degree(&self) -> usize {
        self.by_power.len() - 1
    }

    /// The coefficients from the constant one up, as text such as `2*a^2*b - b^3`.
    pub fn coefficients(&self) -> Vec<String> {
        let text = |coefficient: &Polynomial| coefficient.display(&self.parameters, Order::Lex);
        self.by_power.iter().map(text).collect()
    }

    /// The primitive polynomial of one member. For special values it may factor, or lose degree.
    pub(super) fn at(&self, values: &[u64]) -> IntPoly {
        let power = |(&value, &power): (&u64, &u32)| Int::from(value).pow(power);
        let term_value = |term: &Term| {
            let powers = values.iter().zip(&term.exponents).map(power);
            powers.product::<Int>() * &term.coefficient
        };
        let value = |coefficient: &Polynomial| coefficient.terms().iter().map(term_value).sum();
        IntPoly::from_iter(self.by_power.iter().map(value)).primitive()
    }

    /// Tries members near `sample`: a factorisation would survive in every member of full degree.
    pub(super) fn is_irreducible(&self, sample: &[u64], control: &Control) -> Result<bool> {
        for shift in 0..3 {
            let values = Vec::from_iter(sample.iter().map(|value| value + shift));
            let factors = self.at(&values).irreducible_factors(control)?;
            if factors.iter().any(|it| it.degree() == self.degree()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For a quadratic whose outer coefficients plainly differ in sign: (p, d, q) such that
    /// (p + √d)/q is its only positive root.
    pub(crate) fn positive_root(&self) -> Option<[Polynomial; 3]> {
        let [constant, linear, leading] = &self.by_power[..] else {
            return None;
        };
        let is_positive =
            |sum: &Polynomial| sum.terms().iter().all(|it| it.coefficient.is_positive());
        (is_positive(leading) && is_positive(&-constant)).then(|| {
            let product = (leading * constant).map_coefficients(|coefficient| coefficient << 2);
            [-linear, &(linear * linear) - &product, leading + leading]
        })
    }
}

impl Serialize for FamilyPolynomial {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (degree, minpoly) = (self.degree(), self.coefficients());
        serde_json::json!({ "degree": degree, "minpoly": minpoly }).serialize(serializer)
    }
}
