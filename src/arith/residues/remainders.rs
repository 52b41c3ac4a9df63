//! Chinese remaindering of a vector, one prime at a time.

use super::Reducer;
use super::reconstruct::{MARGIN_BITS, reconstruct};
use crate::arith::Int;
use crate::arith::modular::PrimeField;

/// A vector known modulo a growing product of distinct primes.
#[derive(Clone, Debug)]
pub(crate) struct Remainders {
    modulus: Vec<u64>,
    /// The limbs of each entry, which lies in `0..modulus`.
    entries: Vec<Vec<u64>>,
    /// How many entries earlier calls of [`Self::fractions`] recognised, and their denominator.
    recognised: usize,
    denominator: Int,
}

impl Remainders {
    /// A vector of which nothing is known yet.
    pub(crate) fn new(length: usize) -> Self {
        Self {
            modulus: vec![1],
            entries: vec![Vec::new(); length],
            recognised: 0,
            denominator: Int::one(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn modulus(&self) -> Int {
        Int::from_limbs(&self.modulus)
    }

    /// Takes in the vector's image modulo a new prime.
    pub(crate) fn push(&mut self, field: PrimeField, image: &[u64]) {
        assert_eq!(image.len(), self.len());
        let mut reducer = Reducer::new(field);
        let mut reduced = |limbs: &[u64]| reducer.limbs(limbs.iter().copied());
        let inverse = field
            .inverse(reduced(&self.modulus))
            .expect("each prime is new");
        for (entry, &residue) in self.entries.iter_mut().zip(image) {
            let digit = field.mul(field.sub(residue, reduced(entry)), inverse);
            add_multiple(entry, &self.modulus, digit);
        }
        let previous = std::mem::take(&mut self.modulus);
        add_multiple(&mut self.modulus, &previous, field.prime());
    }

    /// The numerators and the least common denominator of the fractions with these remainders, once
    /// the modulus is large enough to show them. Confirm the answer modulo a fresh prime.
    ///
    /// Each entry is first multiplied by the denominator found so far, so the modulus need only be a
    /// little longer than the numerators, provided that the simplest entries come first. A call
    /// that fails is cheap, as it resumes where the last one stopped.
    pub(crate) fn fractions(&mut self) -> Option<(Vec<Int>, Int)> {
        let modulus = self.modulus();
        let scaled = |entry: &[u64], denominator: &Int| {
            (Int::from_limbs(entry) * denominator).div_rem(&modulus).1
        };
        while let Some(entry) = self.entries.get(self.recognised) {
            let residue = scaled(entry, &self.denominator);
            if short_integer(residue.clone(), &modulus).is_none() {
                self.denominator *= reconstruct(&residue, &modulus)?.denominator();
            }
            self.recognised += 1;
        }
        let mut numerators = Vec::with_capacity(self.len());
        for (index, entry) in self.entries.iter().enumerate() {
            let Some(numerator) = short_integer(scaled(entry, &self.denominator), &modulus) else {
                self.recognised = index;
                return None;
            };
            numerators.push(numerator);
        }
        // A residue that once looked like a fraction by chance leaves a needless factor behind.
        let common = self.denominator.clone().gcd_with(numerators.iter().rev());
        if !common.is_one() {
            numerators = numerators.iter().map(|it| it.div_exact(&common)).collect();
            self.denominator = self.denominator.div_exact(&common);
        }
        Some((numerators, self.denominator.clone()))
    }
}

/// Whether some [fractions](Remainders::fractions) have this image modulo a further prime.
pub(crate) fn predicts(
    (numerators, denominator): &(Vec<Int>, Int),
    field: PrimeField,
    image: &[u64],
) -> bool {
    let mut reducer = Reducer::new(field);
    let scale = reducer.integer(denominator);
    let fits = |(top, &residue): (&Int, &u64)| reducer.integer(top) == field.mul(scale, residue);
    scale != 0 && numerators.iter().zip(image).all(fits)
}

fn short_integer(residue: Int, modulus: &Int) -> Option<Int> {
    let least = residue.balanced(modulus);
    (least.bits() + MARGIN_BITS < modulus.bits()).then_some(least)
}

/// `target += source · factor`, for a target no longer than the source.
fn add_multiple(target: &mut Vec<u64>, source: &[u64], factor: u64) {
    target.resize(source.len(), 0);
    let mut carry = 0;
    for (limb, &term) in target.iter_mut().zip(source) {
        (*limb, carry) = term.carrying_mul_add(factor, *limb, carry);
    }
    if carry != 0 {
        target.push(carry);
    }
}
