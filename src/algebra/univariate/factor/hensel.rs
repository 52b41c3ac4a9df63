//! Hensel lifting: from factors modulo p to factors modulo a power of p.

use std::iter::successors;

use crate::algebra::univariate::IntPoly;
use crate::algebra::univariate::finite::{ModPoly, PolyRing};
use crate::arith::Int;
use crate::{Control, Result};

type Pair = [IntPoly; 2];

/// Polynomials with coefficients in `0..modulus`.
pub(super) struct PowerRing {
    pub(super) modulus: Int,
}

impl PowerRing {
    pub(super) fn reduce(&self, polynomial: &IntPoly) -> IntPoly {
        polynomial.map(|coefficient| coefficient.modulo(&self.modulus))
    }

    pub(super) fn mul(&self, left: &IntPoly, right: &IntPoly) -> IntPoly {
        self.reduce(&(left * right))
    }

    /// The quotient by a monic polynomial, from the inverse of its reversal as a power series.
    pub(super) fn quotient(&self, dividend: &IntPoly, divisor: &IntPoly) -> IntPoly {
        let terms = dividend.0.len().saturating_sub(divisor.degree());
        let low = |series: &IntPoly, terms: usize| series.0.iter().take(terms).cloned().collect();
        let low_product = |left: &IntPoly, right: &IntPoly, terms: usize| {
            self.reduce(&low(&(&low(left, terms) * &low(right, terms)), terms))
        };
        let (reversal, two) = (divisor.reversed(), IntPoly::from_small(&[2]));
        let (mut inverse, mut known) = (IntPoly::from_small(&[1]), 1);
        while known < terms {
            known = terms.min(2 * known);
            let correction = &two - &low_product(&reversal, &inverse, known);
            inverse = low_product(&inverse, &correction, known);
        }
        let mut quotient = low_product(&dividend.reversed(), &inverse, terms).0;
        quotient.resize(terms, Int::zero());
        IntPoly::from_top(quotient)
    }

    /// The corrections [u, v] with u·g + v·h ≡ `error` and v of lower degree than g, given s and t
    /// with s·g + t·h = 1.
    fn corrections(&self, error: &IntPoly, [g, h]: &Pair, [s, t]: &Pair) -> Pair {
        let error = self.reduce(error);
        let scaled = self.mul(t, &error);
        let quotient = self.quotient(&scaled, g);
        [&(s * &error) + &(&quotient * h), &scaled - &(&quotient * g)]
    }
}

/// The monic factors of `polynomial` modulo a power of p with more than `bits` bits, from its coprime
/// monic factors modulo p.
pub(super) fn lift(
    polynomial: &IntPoly,
    base: &PolyRing,
    factors: &[ModPoly],
    bits: u64,
    control: &Control,
) -> Result<(PowerRing, Vec<IntPoly>)> {
    let (field, leading) = (base.field().words(), polynomial.leading());
    let top = (bits / u64::from(field.prime().ilog2()) + 1) as u32;
    // Each modulus is at most the square of the one before.
    let halved = |&exponent: &u32| (exponent > 2).then(|| exponent.div_ceil(2));
    let moduli = successors(Some(top), halved).map(|it| Int::from(field.prime()).pow(it));
    let mut rings = Vec::from_iter(moduli.map(|modulus| PowerRing { modulus }));
    let inverse = field.inverse(leading.residue(field.prime()));
    let mut inverse = Int::from(inverse.expect("the prime keeps the degree"));
    for ring in rings.iter().rev() {
        inverse = ((Int::from(2) - leading * &inverse) * inverse).modulo(&ring.modulus);
    }
    let monic = rings[0].reduce(&polynomial.scaled(&inverse));
    let lifted = lift_monic(monic, base, factors, &rings, control)?;
    Ok((rings.swap_remove(0), lifted))
}

/// Lifts the product of each half of the factors through the `rings`, of which the first is the highest.
fn lift_monic(
    monic: IntPoly,
    base: &PolyRing,
    factors: &[ModPoly],
    rings: &[PowerRing],
    control: &Control,
) -> Result<Vec<IntPoly>> {
    if factors.len() == 1 {
        return Ok(vec![monic]);
    }
    let integer = |&residue: &f64| Int::from(base.field().word(residue));
    let integers = |polynomial: &ModPoly| polynomial.iter().map(integer).collect();
    let halves: [&[ModPoly]; 2] = factors.split_at(factors.len() / 2).into();
    let products = halves.map(|half| half.iter().fold(vec![1.0], |a, b| base.mul(&a, b)));
    let mut cofactors: Pair = [0, 1].map(|side| {
        let inverse = base.inverse_modulo(&products[side], &products[1 - side]);
        integers(&inverse.expect("the factors are coprime"))
    });
    let mut pair = products.each_ref().map(integers);
    for (steps_left, ring) in rings.iter().enumerate().rev() {
        control.check()?;
        let changes = ring.corrections(&(&monic - &(&pair[0] * &pair[1])), &pair, &cofactors);
        pair = [0, 1].map(|side| ring.reduce(&(&pair[side] + &changes[1 - side])));
        if steps_left > 0 {
            let sum = &(&cofactors[0] * &pair[0]) + &(&cofactors[1] * &pair[1]);
            let changes = ring.corrections(&(&IntPoly::from_small(&[1]) - &sum), &pair, &cofactors);
            cofactors = [0, 1].map(|side| ring.reduce(&(&cofactors[side] + &changes[side])));
        }
    }
    let [first, second] = pair;
    let mut lifted = lift_monic(first, base, halves[0], rings, control)?;
    lifted.extend(lift_monic(second, base, halves[1], rings, control)?);
    Ok(lifted)
}
