//! The GMP backend. Its methods are those of `native.rs`, which describes them.

use std::cmp::Ordering;

use rug::integer::Order;

use super::Int;

pub(super) type Raw = rug::Integer;

impl Int {
    pub(crate) fn sign(&self) -> Ordering {
        self.0.cmp0()
    }

    pub(crate) fn bits(&self) -> u64 {
        self.0.significant_digits::<bool>() as u64
    }

    pub(crate) fn trailing_zeros(&self) -> Option<u64> {
        self.0.find_one(0).map(u64::from)
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        Self(Raw::from(&self.0 * &other.0))
    }

    pub(crate) fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let (quotient, remainder): (Raw, Raw) = self.0.div_rem_ref(&divisor.0).into();
        (Self(quotient), Self(remainder))
    }

    pub(crate) fn div_exact(&self, divisor: &Self) -> Self {
        Self(self.0.div_exact_ref(&divisor.0).into())
    }

    pub(super) fn magnitude_residue(&self, modulus: u64) -> u64 {
        let magnitude = self.0.as_abs();
        match u32::try_from(modulus) {
            Ok(small) => magnitude.mod_u(small).into(),
            Err(_) => Raw::from(&*magnitude % modulus).to_u64_wrapping(),
        }
    }

    pub(crate) fn gcd(&self, other: &Self) -> Self {
        Self(self.0.gcd_ref(&other.0).into())
    }

    pub(crate) fn each_limb(&self) -> impl ExactSizeIterator<Item = u64> + DoubleEndedIterator {
        self.0.to_digits::<u64>(Order::Lsf).into_iter()
    }

    pub(crate) fn from_limbs(limbs: &[u64]) -> Self {
        Self(Raw::from_digits(limbs, Order::Lsf))
    }
}
