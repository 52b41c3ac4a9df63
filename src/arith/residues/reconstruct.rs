//! Recognising a fraction from its residue.

use crate::arith::int::leading_steps;
use crate::arith::{Int, Rational};

/// A fraction is believed when its two parts are this many bits shorter than the modulus. A random
/// residue passes about once in 2^32 tries for each bit of the modulus, so callers must confirm.
pub(super) const MARGIN_BITS: u64 = 32;

/// The fraction n/d ≡ `residue`, given in `0..modulus`, with |n|·d far below the modulus, if any.
///
/// It appears in Euclid's algorithm just before a huge quotient, however unequal n and d are
/// (Monagan, *Maximal quotient rational reconstruction*, 2004). Lehmer's shortcut cannot skip that
/// step, since it only takes quotients below 2^31.
pub(crate) fn reconstruct(residue: &Int, modulus: &Int) -> Option<Rational> {
    let mut remainders = [modulus.clone(), residue.clone()];
    let mut cofactors = [Int::zero(), Int::one()];
    while remainders[0].bits() > MARGIN_BITS {
        if remainders[0].bits() > remainders[1].bits() + MARGIN_BITS {
            let ([_, numerator], [_, denominator]) = (remainders, cofactors);
            let fraction = Rational::new(numerator, denominator.clone());
            // A common factor would divide the modulus, and spoil the congruence.
            return (*fraction.denominator() == denominator.abs()).then_some(fraction);
        }
        let (upper, dropped) = remainders[0].leading_bits();
        let lower = (&remainders[1] >> dropped).to_i64()?;
        let steps = leading_steps(upper as i64, lower).unwrap_or_else(|| {
            let quotient = remainders[0].div_rem(&remainders[1]).0.to_i64();
            [[0, 1], [1, -quotient.expect("it is within the margin")]]
        });
        let apply = |[upper, lower]: &[Int; 2]| {
            steps.map(|[left, right]| upper * Int::from(left) + lower * Int::from(right))
        };
        (remainders, cofactors) = (apply(&remainders), apply(&cofactors));
    }
    None
}
