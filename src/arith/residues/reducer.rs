//! Big integers modulo a word-size prime.

use std::iter::zip;

use crate::arith::Int;
use crate::arith::modular::PrimeField;

/// Reduces many big integers modulo one prime, at one multiplication a limb.
pub(crate) struct Reducer {
    field: PrimeField,
    /// The residues of 1, 2^64, 2^128, …
    powers: Vec<u64>,
}

impl Reducer {
    pub(crate) fn new(field: PrimeField) -> Self {
        let powers = vec![1, field.reduce_wide(1 << 64)];
        Self { field, powers }
    }

    pub(crate) fn integer(&mut self, value: &Int) -> u64 {
        match self.limbs(value.each_limb()) {
            magnitude if value.is_negative() => self.field.neg(magnitude),
            magnitude => magnitude,
        }
    }

    /// The residue of the number with these limbs, least significant first.
    pub(super) fn limbs(&mut self, limbs: impl ExactSizeIterator<Item = u64>) -> u64 {
        let Self { field, powers } = self;
        while powers.len() < limbs.len() {
            powers.push(field.mul(powers[powers.len() - 1], powers[1]));
        }
        // With a short prime the sum cannot overflow.
        let is_short = field.prime().checked_mul(limbs.len() as u64).is_some();
        let terms = zip(limbs, &*powers).map(|(limb, &power)| u128::from(limb) * u128::from(power));
        field.reduce_wide(match is_short {
            true => terms.sum(),
            false => terms.map(|term| u128::from(field.reduce_wide(term))).sum(),
        })
    }
}
