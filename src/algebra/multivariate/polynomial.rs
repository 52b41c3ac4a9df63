//! Sparse polynomials with integer coefficients.

use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Sub};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Order;
use crate::algebra::expr::{Expr, Node};
use crate::algebra::notation::{Notation, sum};
use crate::algebra::univariate::IntPoly;
use crate::arith::Int;

/// A monomial, as the exponent of each variable.
pub(crate) type Exponents = Box<[u32]>;

/// A coefficient times a power of each variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub(crate) exponents: Exponents,
    pub(crate) coefficient: Int,
}

impl Term {
    pub(crate) fn degree(&self) -> u32 {
        self.exponents.iter().sum()
    }
}

/// A polynomial over the integers. Its terms are nonzero, and strictly decreasing in grevlex.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Polynomial(Vec<Term>);

impl FromIterator<(Exponents, Int)> for Polynomial {
    fn from_iter<I: IntoIterator<Item = (Exponents, Int)>>(terms: I) -> Self {
        let term = |(exponents, coefficient)| Term {
            exponents,
            coefficient,
        };
        Self::new(terms.into_iter().map(term).collect())
    }
}

impl Polynomial {
    /// The sum of terms given in any order.
    pub(crate) fn new(mut terms: Vec<Term>) -> Self {
        terms.sort_by(|left, right| Order::Grevlex.compare(&right.exponents, &left.exponents));
        terms.dedup_by(|repeat, first| {
            let alike = repeat.exponents == first.exponents;
            if alike {
                first.coefficient += &repeat.coefficient;
            }
            alike
        });
        terms.retain(|term| !term.coefficient.is_zero());
        Self(terms)
    }

    pub(crate) fn constant(value: impl Into<Int>, variable_count: usize) -> Self {
        Self::from_iter([(vec![0; variable_count].into(), value.into())])
    }

    pub(crate) fn variable(index: usize, variable_count: usize) -> Self {
        let mut variable = Self::constant(1, variable_count);
        variable.0[0].exponents[index] = 1;
        variable
    }

    pub(crate) fn terms(&self) -> &[Term] {
        &self.0
    }

    /// The terms, decreasing in `order`.
    pub(crate) fn terms_in(&self, order: Order) -> Vec<&Term> {
        let mut terms: Vec<&Term> = self.0.iter().collect();
        if order != Order::Grevlex {
            terms.sort_by(|left, right| order.compare(&right.exponents, &left.exponents));
        }
        terms
    }

    pub(crate) fn into_terms(self) -> Vec<Term> {
        self.0
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The total degree; 0 for every constant.
    pub(crate) fn degree(&self) -> u32 {
        self.0.first().map_or(0, Term::degree)
    }

    /// Whether none of the first `count` variables occurs.
    pub(crate) fn is_free_of_first(&self, count: usize) -> bool {
        let mut powers = self.0.iter().flat_map(|term| &term.exponents[..count]);
        powers.all(|&power| power == 0)
    }

    /// The gcd of the coefficients, with the sign of the leading one; 1 for the zero polynomial.
    pub(crate) fn content(&self) -> Int {
        let Some(Term { coefficient, .. }) = self.0.first() else {
            return Int::one();
        };
        let others = self.0[1..].iter().map(|term| &term.coefficient);
        let common = coefficient.abs().gcd_with(others);
        common.negated_if(coefficient.is_negative())
    }

    /// The polynomial divided by its [content](Self::content).
    pub(crate) fn primitive_part(&self) -> Self {
        let content = self.content();
        self.map_coefficients(|coefficient| coefficient.div_exact(&content))
    }

    pub(crate) fn map_coefficients(&self, image: impl Fn(&Int) -> Int) -> Self {
        let term = |term: &Term| (term.exponents.clone(), image(&term.coefficient));
        self.0.iter().map(term).collect()
    }

    /// The polynomial with other monomials, which may be in more or fewer variables.
    pub(crate) fn map_exponents(&self, image: impl Fn(&[u32]) -> Vec<u32>) -> Self {
        let term = |term: &Term| (image(&term.exponents).into(), term.coefficient.clone());
        self.0.iter().map(term).collect()
    }

    /// The dense form of a polynomial in one variable.
    pub(crate) fn univariate(&self) -> IntPoly {
        let mut coefficients = vec![Int::zero(); self.degree() as usize + 1];
        for term in &self.0 {
            coefficients[term.degree() as usize] = term.coefficient.clone();
        }
        IntPoly::new(coefficients)
    }

    /// The quotient, if `divisor` is not zero and divides `self` over the integers.
    pub(crate) fn div_exact(&self, divisor: &Self) -> Option<Self> {
        // Lexicographic division, because that is how a map orders its keys.
        let divisor = divisor.terms_in(Order::Lex);
        let (lead, tail) = divisor.split_first()?;
        let entry = |term: &Term| (term.exponents.clone(), term.coefficient.clone());
        let mut remainder: BTreeMap<Exponents, Int> = self.0.iter().map(entry).collect();
        let mut quotient = Vec::new();
        while let Some((exponents, coefficient)) = remainder.pop_last() {
            if coefficient.is_zero() {
                continue;
            }
            let powers = exponents.iter().zip(&lead.exponents);
            let shift = powers.map(|(top, bottom)| top.checked_sub(*bottom));
            let shift: Exponents = shift.collect::<Option<_>>()?;
            let (coefficient, left_over) = coefficient.div_rem(&lead.coefficient);
            if !left_over.is_zero() || shift.iter().sum::<u32>() > self.degree() {
                return None;
            }
            for term in tail {
                let entry = remainder.entry(product(&shift, &term.exponents));
                *entry.or_default() -= &coefficient * &term.coefficient;
            }
            quotient.push((shift, coefficient));
        }
        Some(Self::from_iter(quotient))
    }

    /// The polynomial with each power of a variable taken out of the terms that share it, so that
    /// evaluating it takes few products.
    pub(crate) fn to_expr(&self) -> Expr {
        type Powers = FxHashMap<(usize, u32), Expr>;
        fn nested(terms: &[&Term], from: usize, powers: &mut Powers) -> Expr {
            let first_power = |term: &Term| {
                let mut powers = term.exponents.iter().copied().enumerate().skip(from);
                powers.find(|&(_, power)| power > 0)
            };
            let groups = terms.chunk_by(|left, right| first_power(left) == first_power(right));
            Expr::sum(groups.map(|group| match first_power(group[0]) {
                None => Expr::integer(group[0].coefficient.clone()),
                Some(key @ (variable, power)) => {
                    let raised = || Expr::new(Node::Power(Expr::variable(variable), power));
                    powers.entry(key).or_insert_with(raised).clone()
                        * nested(group, variable + 1, powers)
                }
            }))
        }
        nested(&self.terms_in(Order::Lex), 0, &mut FxHashMap::default())
    }

    /// Writes `3*x^2*y - y + 1`, the terms decreasing in `order`.
    pub(crate) fn display(&self, names: &[String], order: Order) -> String {
        Notation::Text.terms_of(self, names, order).join(" ")
    }
}

impl Notation {
    /// The terms of a polynomial in the variables `names`, decreasing in `order`.
    pub(crate) fn terms_of(
        self,
        polynomial: &Polynomial,
        names: &[String],
        order: Order,
    ) -> Vec<String> {
        sum(polynomial.terms_in(order).into_iter().map(|term| {
            let exponents = term.exponents.iter().map(|&exponent| exponent as usize);
            let powers = names.iter().map(String::as_str).zip(exponents);
            let size = self.monomial(&term.coefficient.abs().to_string(), powers);
            (term.coefficient.is_negative(), size)
        }))
    }
}

fn product(left: &[u32], right: &[u32]) -> Exponents {
    left.iter().zip(right).map(|(a, b)| a + b).collect()
}

impl Add for &Polynomial {
    type Output = Polynomial;
    fn add(self, other: Self) -> Polynomial {
        Polynomial::new([self.terms(), other.terms()].concat())
    }
}

impl Neg for &Polynomial {
    type Output = Polynomial;
    fn neg(self) -> Polynomial {
        self.map_coefficients(|coefficient| -coefficient)
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;
    fn sub(self, other: Self) -> Polynomial {
        self + &-other
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;
    fn mul(self, other: Self) -> Polynomial {
        let mut sums: FxHashMap<Exponents, Int> = FxHashMap::default();
        for (left, right) in self.0.iter().cartesian_product(&other.0) {
            let sum = sums.entry(product(&left.exponents, &right.exponents));
            *sum.or_default() += &left.coefficient * &right.coefficient;
        }
        sums.into_iter().collect()
    }
}
