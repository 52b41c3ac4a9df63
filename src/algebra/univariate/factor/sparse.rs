//! Polynomials in a power of x. They have many factors modulo every prime, so recombining those is
//! slow, but their true factors mostly follow from those of a far smaller polynomial.

use itertools::Itertools;
use num_integer::Integer;

use super::dense_factors;
use crate::algebra::univariate::IntPoly;
use crate::algebra::univariate::finite::PolyRing;
use crate::arith::Int;
use crate::arith::modular::primes_with_roots_of_unity;
use crate::{Control, Result};

/// The primes tried for showing that a root is no power. Most polynomials need two or three.
const RESIDUE_PRIMES: usize = 16;

/// The irreducible factors of a primitive square-free polynomial that x does not divide.
pub(super) fn factors(polynomial: &IntPoly, control: &Control) -> Result<Vec<IntPoly>> {
    let powers = polynomial.terms().map(|(power, _)| power);
    let stride = powers.fold(0, num_integer::gcd).max(1);
    let base = polynomial.0.iter().step_by(stride).cloned().collect();
    factors_in_power(base, stride, control)
}

/// The irreducible factors of `polynomial(x^stride)`.
fn factors_in_power(polynomial: IntPoly, stride: usize, control: &Control) -> Result<Vec<IntPoly>> {
    let mut factors = Vec::new();
    for base in dense_factors(polynomial, control)? {
        control.check()?;
        let may_be_power = |&prime: &usize| !has_no_root_of_root(&base, prime);
        if stride == 1 {
            factors.push(base);
        } else if let Some(order) = base.cyclotomic_order() {
            // The roots are those of unity whose powers have that order.
            let is_root = |&each: &usize| each == order * each.gcd(&stride);
            factors.extend((1..=order * stride).filter(is_root).map(cyclotomic));
        } else if let Some(prime) = prime_divisors(stride).into_iter().find(may_be_power) {
            let stretched = base.stretched(prime);
            factors.extend(factors_in_power(stretched, stride / prime, control)?);
        } else {
            // The root of `base` is no p-th power for any prime p of the stride, so this is
            // irreducible (Capelli). The exception, −4 times a fourth power, is a square wherever −1 is.
            factors.push(base.stretched(stride));
        }
    }
    Ok(factors)
}

/// Whether, modulo some prime at which −1 is a square, the polynomial has a simple root that is no
/// `exponent`-th power. `false` proves nothing.
fn has_no_root_of_root(polynomial: &IntPoly, exponent: usize) -> bool {
    let exponent = exponent as u64;
    let primes = primes_with_roots_of_unity(exponent.lcm(&4), 0).take(RESIDUE_PRIMES);
    let mut rings = primes.filter_map(|prime| PolyRing::simple_quotient(prime, polynomial));
    rings.any(|ring| {
        let order = ring.base.field().prime() - 1;
        let character = ring.pow(&ring.reduce(vec![0.0, 1.0]), order / exponent);
        ring.where_one(ring.pow(&character, exponent)).len() > ring.where_one(character).len()
    })
}

fn prime_divisors(mut number: usize) -> Vec<usize> {
    let (mut primes, mut divisor) = (Vec::new(), 2);
    while divisor * divisor <= number {
        if number.is_multiple_of(divisor) {
            primes.push(divisor);
            while number.is_multiple_of(divisor) {
                number /= divisor;
            }
        }
        divisor += 1;
    }
    primes.extend((number > 1).then_some(number));
    primes
}

fn totient(number: usize) -> usize {
    let primes = prime_divisors(number).into_iter();
    primes.fold(number, |totient, prime| totient / prime * (prime - 1))
}

/// The minimal polynomial of the roots of unity of this order. As a power series it is, up to sign,
/// the product of (1 − x^(order/d))^μ(d) over the square-free divisors d.
fn cyclotomic(order: usize) -> IntPoly {
    let mut series = vec![Int::zero(); totient(order) + 1];
    series[0] = Int::one();
    for primes in prime_divisors(order).into_iter().powerset() {
        let shift = order / primes.iter().product::<usize>();
        let places = shift..series.len();
        if primes.len().is_multiple_of(2) {
            for at in places.rev() {
                series[at] = &series[at] - &series[at - shift];
            }
        } else {
            places.for_each(|at| series[at] = &series[at] + &series[at - shift]);
        }
    }
    IntPoly::new(series).primitive()
}

impl IntPoly {
    /// The order of its roots, if this is the minimal polynomial of a root of unity.
    pub(in crate::algebra::univariate) fn cyclotomic_order(&self) -> Option<usize> {
        if !self.leading().is_one() || !self.0[0].abs().is_one() {
            return None;
        }
        // No order below 2·10^8 is more than six times its totient.
        let degree = self.degree();
        (degree..=6 * degree).find(|&order| totient(order) == degree && cyclotomic(order) == *self)
    }

    /// The polynomial at `x^stride`.
    fn stretched(&self, stride: usize) -> Self {
        let mut terms = vec![Int::zero(); self.degree() * stride + 1];
        for (power, term) in self.terms() {
            terms[power * stride] = term.clone();
        }
        Self(terms)
    }
}

#[test]
fn the_factors_are_those_that_recombining_finds() {
    let (mut rng, control) = (fastrand::Rng::with_seed(1), Control::new());
    let sorted = |factors: Vec<IntPoly>| factors.into_iter().map(|it| it.0).sorted().collect_vec();
    // Roots of unity, powers, −4 times a fourth power, and squares that are not rational.
    let linear = [[-1, 1], [1, 1], [-64, 1], [27, 8], [4, 1], [324, 1]].map(|[a, b]| [a, b, 0]);
    let quadratic = [[1, -1, 1], [1, -6, 1], [1, -3, 1], [-1, -4, 1]];
    let random = (0..10).map(|_| [rng.i64(1..9), rng.i64(-9..9), rng.i64(1..4)]);
    for base in itertools::chain!(linear, quadratic, random) {
        for stride in [2, 3, 4, 6, 8, 9, 12] {
            let polynomial = IntPoly::from_small(&base).stretched(stride);
            let polynomial = polynomial.square_free_part(&control).unwrap();
            let found = sorted(factors(&polynomial, &control).unwrap());
            assert_eq!(found, sorted(dense_factors(polynomial, &control).unwrap()));
        }
    }
}
