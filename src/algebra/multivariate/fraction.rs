//! Clearing the denominators of a rational expression.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{MAX_DEGREE, Polynomial};
use crate::algebra::expr::{Expr, Node};
use crate::arith::{Int, Rational};
use crate::{Error, Result};

/// The word operations that multiplying out one expression may take: a few seconds' worth.
const MAX_WORK: u64 = 300_000_000;

/// The longest number that a power or a product may give.
const MAX_CONSTANT_BITS: u64 = 1 << 20;

/// A rational expression as one quotient, `numerator / denominator`.
#[derive(Clone, Debug)]
pub(crate) struct Fraction {
    pub(crate) numerator: Polynomial,
    /// A positive integer times powers of some of the `poles`.
    pub(crate) denominator: Polynomial,
    /// The distinct factors, as written, of all that the expression divides by, even if they
    /// cancel: it has a value exactly where none vanishes. Each is primitive and not constant.
    pub(crate) poles: Vec<Polynomial>,
}

/// Writes `expr` over one denominator. A sum takes each factor to its highest power only, and the
/// factors that divide its numerator are cancelled. It fails on a division by zero, or at a limit.
pub(crate) fn fraction(expr: &Expr, variable_count: usize) -> Result<Fraction> {
    let mut expander = Expander {
        variable_count,
        ..Expander::default()
    };
    let Factored { scale, powers } = expander.evaluate(expr)?;
    let inverses = powers.iter().map(|(&factor, &power)| (factor, -power));
    let poles = expander.poles.iter();
    Ok(Fraction {
        poles: poles.map(|&pole| expander.factors[pole].clone()).collect(),
        denominator: expander.expand(scale.denominator(), &inverses.collect())?,
        numerator: expander.expand(scale.numerator(), &powers)?,
    })
}

/// The value of an expression without variables.
pub(crate) fn constant_value(expr: &Expr) -> Result<Rational> {
    Ok(Expander::default().evaluate(expr)?.scale)
}

/// The exponent, of either sign, of each numbered factor.
type Powers = BTreeMap<usize, i64>;

/// A value kept as a product, so that dividing by it shows its factors.
#[derive(Clone)]
struct Factored {
    scale: Rational,
    powers: Powers,
}

#[derive(Default)]
struct Expander {
    variable_count: usize,
    factors: IndexSet<Polynomial, FxBuildHasher>,
    /// The place of each variable in `factors`.
    variables: FxHashMap<usize, usize>,
    poles: Vec<usize>,
    /// The values of the sums met so far, as expressions share their nodes.
    sums: FxHashMap<*const Node, Factored>,
    work: u64,
}

impl Expander {
    fn evaluate(&mut self, expr: &Expr) -> Result<Factored> {
        let mut value = Factored {
            scale: Rational::integer(1),
            powers: Powers::new(),
        };
        match expr.node() {
            Node::Constant(constant) => value.scale = constant.clone(),
            Node::Variable(index) => {
                let factor = self.variables.entry(*index).or_insert_with(|| {
                    let variable = Polynomial::variable(*index, self.variable_count);
                    self.factors.insert_full(variable).0
                });
                value.powers.insert(*factor, 1);
            }
            Node::Negation(inner) => {
                value = self.evaluate(inner)?;
                value.scale = -&value.scale;
            }
            node @ Node::Sum(terms) => {
                if let Some(known) = self.sums.get(&std::ptr::from_ref(node)) {
                    return Ok(known.clone());
                }
                value = self.sum(terms)?;
                self.sums.insert(node, value.clone());
            }
            Node::Product(factors) => {
                for factor in factors {
                    multiply(&mut value, &self.evaluate(factor)?, 1)?;
                }
            }
            Node::Power(base, power) => {
                multiply(&mut value, &self.evaluate(base)?, i64::from(*power))?;
            }
            Node::Quotient(top, bottom) => {
                value = self.evaluate(top)?;
                let divisor = self.evaluate(bottom)?;
                if divisor.scale.is_zero() {
                    return Err(Error::input("division by zero"));
                }
                for factor in divisor.powers.keys() {
                    if !self.poles.contains(factor) {
                        self.poles.push(*factor);
                    }
                }
                multiply(&mut value, &divisor, -1)?;
            }
        }
        Ok(value)
    }

    fn sum(&mut self, terms: &[Expr]) -> Result<Factored> {
        let values = terms.iter().map(|term| self.evaluate(term));
        let mut values = values.collect::<Result<Vec<_>>>()?;
        values.retain(|value| !value.scale.is_zero());
        if values.len() == 1 {
            return Ok(values.remove(0));
        }
        let common = common_multiple(values.iter().map(|value| value.scale.denominator()))?;
        let mut powers = Powers::new();
        for (&factor, &power) in values.iter().flat_map(|value| &value.powers) {
            if power < *powers.get(&factor).unwrap_or(&0) {
                powers.insert(factor, power);
            }
        }
        let mut terms = Vec::new();
        for mut value in values {
            for (&factor, &power) in &powers {
                *value.powers.entry(factor).or_default() -= power;
            }
            let scale = common.div_exact(value.scale.denominator()) * value.scale.numerator();
            terms.extend(self.expand(&scale, &value.powers)?.into_terms());
        }
        let mut numerator = Polynomial::new(terms);
        if numerator.is_zero() {
            return self.evaluate(&Expr::integer(0));
        }
        for (&factor, power) in &mut powers {
            while *power < 0
                && let Some(quotient) = numerator.div_exact(&self.factors[factor])
            {
                (numerator, *power) = (quotient, *power + 1);
            }
        }
        powers.retain(|_, power| *power != 0);
        if numerator.degree() > 0 {
            powers.insert(self.factors.insert_full(numerator.primitive_part()).0, 1);
        }
        let scale = Rational::new(numerator.content(), common);
        Ok(Factored { scale, powers })
    }

    /// Multiplies out `scale` and the factors whose power is positive.
    fn expand(&mut self, scale: &Int, powers: &Powers) -> Result<Polynomial> {
        let positive = || powers.iter().filter(|&(_, &power)| power > 0);
        let degree =
            |(&factor, power): (&usize, _)| i64::from(self.factors[factor].degree()) * power;
        check_degree(positive().map(degree).sum())?;
        let mut times = |left: &Polynomial, right: &Polynomial| {
            let pairs = (left.terms().len() * right.terms().len()) as u64;
            self.work += pairs * (self.variable_count as u64 + 24) + words(left) * words(right);
            match self.work {
                ..=MAX_WORK => Ok(left * right),
                _ => Err(Error::limit("the expression is too large to multiply out")),
            }
        };
        let mut product = Polynomial::constant(scale.clone(), self.variable_count);
        for (&factor, &power) in positive() {
            let base = &self.factors[factor];
            let (mut raised, mut reached) = (base.clone(), 1);
            for bit in (0..power.ilog2()).rev() {
                // In several variables the terms multiply so fast that squaring is the longer way.
                if raised.terms().len() <= 2 * reached as usize * base.terms().len() {
                    (raised, reached) = (times(&raised, &raised)?, 2 * reached);
                }
                while reached < power >> bit {
                    (raised, reached) = (times(&raised, base)?, reached + 1);
                }
            }
            product = times(&product, &raised)?;
        }
        Ok(product)
    }
}

fn words(polynomial: &Polynomial) -> u64 {
    let terms = polynomial.terms().iter();
    terms.map(|term| term.coefficient.bits() / 128 + 1).sum()
}

/// Multiplies `value` by a power of `other`.
fn multiply(value: &mut Factored, other: &Factored, exponent: i64) -> Result<()> {
    for (&factor, &power) in &other.powers {
        let total = value.powers.entry(factor).or_default();
        *total += power * exponent;
        check_degree(total.abs())?;
    }
    value.powers.retain(|_, power| *power != 0);
    if other.scale.numerator().is_one() && other.scale.denominator().is_one() {
        return Ok(());
    }
    let length = |scale: &Rational| scale.numerator().bits().max(scale.denominator().bits()) - 1;
    let power = exponent.unsigned_abs();
    check_length(length(&value.scale) + length(&other.scale).saturating_mul(power))?;
    let [top, bottom] =
        [other.scale.numerator(), other.scale.denominator()].map(|part| part.pow(power as u32));
    value.scale = match exponent {
        ..0 => &value.scale * &Rational::new(bottom, top),
        _ => &value.scale * &Rational::new(top, bottom),
    };
    Ok(())
}

/// The least common multiple, unless it is too long.
pub(super) fn common_multiple<'a>(mut numbers: impl Iterator<Item = &'a Int>) -> Result<Int> {
    numbers.try_fold(Int::one(), |common, number| {
        let common = common.lcm(number);
        check_length(common.bits()).map(|()| common)
    })
}

fn check_degree(degree: i64) -> Result<()> {
    if degree > i64::from(MAX_DEGREE) {
        let message = format!("the degree {degree} is above the limit of {MAX_DEGREE}");
        return Err(Error::limit(message));
    }
    Ok(())
}

fn check_length(bits: u64) -> Result<()> {
    if bits > MAX_CONSTANT_BITS {
        let message = format!("a number is longer than the limit of {MAX_CONSTANT_BITS} bits");
        return Err(Error::limit(message));
    }
    Ok(())
}
