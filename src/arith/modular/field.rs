//! Scalar arithmetic modulo a prime that fits a word.

/// The integers modulo a prime below 2^64. Elements are words in `0..p`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PrimeField {
    prime: u64,
}

impl PrimeField {
    pub(crate) fn new(prime: u64) -> Self {
        assert!(prime >= 2, "a modulus is at least 2");
        Self { prime }
    }

    pub(crate) fn prime(self) -> u64 {
        self.prime
    }

    pub(crate) fn add(self, left: u64, right: u64) -> u64 {
        self.sub(left, self.prime - right)
    }

    pub(crate) fn sub(self, left: u64, right: u64) -> u64 {
        let (difference, borrowed) = left.overflowing_sub(right);
        difference.wrapping_add(if borrowed { self.prime } else { 0 })
    }

    pub(crate) fn neg(self, element: u64) -> u64 {
        self.sub(0, element)
    }

    pub(crate) fn mul(self, left: u64, right: u64) -> u64 {
        self.reduce_wide(u128::from(left) * u128::from(right))
    }

    pub(in crate::arith) fn reduce_wide(self, value: u128) -> u64 {
        match u64::try_from(value) {
            Ok(word) => word % self.prime,
            Err(_) => (value % u128::from(self.prime)) as u64,
        }
    }

    pub(crate) fn pow(self, base: u64, exponent: u64) -> u64 {
        crate::arith::power(1, &base, exponent, |&left, &right| self.mul(left, right))
    }

    /// The inverse, which every element but zero has.
    pub(crate) fn inverse(self, element: u64) -> Option<u64> {
        let (mut larger, mut smaller) = (self.prime, element);
        // The cofactors of `element` alternate in sign, so their sizes add.
        let (mut previous, mut current, mut positive) = (0, 1, false);
        while smaller != 0 {
            (previous, current) = (current, previous + larger / smaller * current);
            (larger, smaller, positive) = (smaller, larger % smaller, !positive);
        }
        let negated = self.neg(previous);
        (larger == 1).then_some(if positive { previous } else { negated })
    }
}
