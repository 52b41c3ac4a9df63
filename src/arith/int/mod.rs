//! Big integers. This is the only module that knows which backend the `gmp` feature chose.

use std::borrow::Borrow;
use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Shl, Shr, Sub, SubAssign};

use num_bigint::{BigInt, BigUint, Sign};

#[cfg_attr(feature = "gmp", path = "gmp.rs")]
#[cfg_attr(not(feature = "gmp"), path = "native.rs")]
mod backend;
#[cfg(not(feature = "gmp"))]
mod lehmer;
#[cfg(test)]
mod tests;

use backend::Raw;

/// An integer of any size. `>>` rounds down.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Int(Raw);

impl Int {
    pub(crate) fn zero() -> Self {
        Self::default()
    }

    pub(crate) fn one() -> Self {
        Self::from(1)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.sign().is_eq()
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.sign().is_lt()
    }

    pub(crate) fn is_positive(&self) -> bool {
        self.sign().is_gt()
    }

    pub(crate) fn is_one(&self) -> bool {
        self.is_positive() && self.bits() == 1
    }

    pub(crate) fn abs(&self) -> Self {
        self.clone().negated_if(self.is_negative())
    }

    pub(crate) fn negated_if(self, condition: bool) -> Self {
        if condition { -self } else { self }
    }

    /// The product with `2^power`, rounded down.
    pub(crate) fn shifted(&self, power: i64) -> Self {
        match power {
            0.. => self << power.unsigned_abs(),
            _ => self >> power.unsigned_abs(),
        }
    }

    /// The residue in `0..modulus`.
    pub(crate) fn modulo(&self, modulus: &Self) -> Self {
        match self.div_rem(modulus).1 {
            remainder if remainder.is_negative() => remainder + modulus,
            remainder => remainder,
        }
    }

    /// The residue of least size, for one in `0..modulus`.
    pub(crate) fn balanced(self, modulus: &Self) -> Self {
        match &self << 1 > *modulus {
            true => self - modulus,
            false => self,
        }
    }

    /// The residue in `0..modulus`, for a word.
    pub(crate) fn residue(&self, modulus: u64) -> u64 {
        match self.magnitude_residue(modulus) {
            magnitude @ 1.. if self.is_negative() => modulus - magnitude,
            magnitude => magnitude,
        }
    }

    /// The greatest common divisor of this number, which is not negative, and all the others.
    pub(crate) fn gcd_with<'a>(mut self, others: impl IntoIterator<Item = &'a Self>) -> Self {
        for other in others {
            if !self.is_one() {
                self = self.gcd(other);
            }
        }
        self
    }

    /// The square root of a number that is not negative, rounded down.
    pub(crate) fn sqrt(&self) -> Self {
        Self::from(&BigInt::from(self).sqrt())
    }

    /// The least common multiple of two nonzero integers.
    pub(crate) fn lcm(&self, other: &Self) -> Self {
        (self.div_exact(&self.gcd(other)) * other).abs()
    }

    pub(crate) fn pow(&self, exponent: u32) -> Self {
        super::power(Self::one(), self, exponent.into(), Self::times)
    }

    /// [`Self::each_limb`], collected.
    pub(crate) fn limbs(&self) -> Vec<u64> {
        self.each_limb().collect()
    }

    pub(crate) fn to_i64(&self) -> Option<i64> {
        i64::try_from(&self.0).ok()
    }

    /// `(m, e)` with m·2^e ≤ |`self`| < (m + 1)·2^e, and m as long as 62 bits allow.
    pub(crate) fn leading_bits(&self) -> (u64, u64) {
        let (excess, limbs) = (self.bits().saturating_sub(62), self.each_limb());
        let below = 64 * limbs.len().saturating_sub(2) as u64;
        let append = |top: u128, limb: u64| top << 64 | u128::from(limb);
        let top = limbs.rev().take(2).fold(0, append);
        ((top >> (excess - below)) as u64, excess)
    }

    /// The product with `2^power`, to double precision.
    pub(super) fn to_f64(&self, power: i64) -> f64 {
        let (leading @ 1.., excess) = self.leading_bits() else {
            return 0.0;
        };
        leading as f64 * f64::from(self.sign() as i8) * (power as f64 + excess as f64).exp2()
    }
}

/// The matrix of those steps of Euclid's algorithm that the leading 62 bits of two numbers decide, if any.
pub(super) fn leading_steps(mut upper: i64, mut lower: i64) -> Option<[[i64; 2]; 2]> {
    let (mut top, mut bottom) = ([1, 0], [0, 1]);
    while lower + bottom[0] > 0 && lower + bottom[1] > 0 {
        let quotient = (upper + top[0]) / (lower + bottom[0]);
        if quotient != (upper + top[1]) / (lower + bottom[1]) {
            break;
        }
        let next = [0, 1].map(|side| top[side] - quotient * bottom[side]);
        (top, bottom) = (bottom, next);
        (upper, lower) = (lower, upper - quotient * lower);
    }
    (top[1] != 0).then_some([top, bottom])
}

fn biguint_from_limbs(limbs: &[u64]) -> BigUint {
    let halves = |&limb: &u64| [limb as u32, (limb >> 32) as u32];
    BigUint::new(limbs.iter().flat_map(halves).collect())
}

impl From<&BigInt> for Int {
    fn from(value: &BigInt) -> Self {
        Self::from_limbs(&value.magnitude().to_u64_digits()).negated_if(value.sign() == Sign::Minus)
    }
}

impl From<&Int> for BigInt {
    fn from(value: &Int) -> Self {
        Self::from(biguint_from_limbs(&value.limbs())) * value.sign() as i32
    }
}

macro_rules! from_primitive {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Int {
            fn from(value: $primitive) -> Self {
                Self(Raw::from(value))
            }
        }
    )*};
}
from_primitive!(i32, u32, i64, u64, i128, u128, usize);

impl std::str::FromStr for Int {
    type Err = num_bigint::ParseBigIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<BigInt>().map(|value| Self::from(&value))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// Each operand of an operator may be owned or borrowed. An owned left one is changed in place.
macro_rules! additive {
    ($($operator:ident $method:ident $assign:ident $assign_method:ident),*) => {$(
        impl<R: Borrow<Int>> $assign<R> for Int {
            fn $assign_method(&mut self, other: R) {
                self.0.$assign_method(&other.borrow().0);
            }
        }
        impl<R: Borrow<Int>> $operator<R> for Int {
            type Output = Int;
            fn $method(mut self, other: R) -> Int {
                self.$assign_method(other);
                self
            }
        }
        impl<R: Borrow<Int>> $operator<R> for &Int {
            type Output = Int;
            fn $method(self, other: R) -> Int {
                self.clone().$method(other)
            }
        }
    )*};
}
additive!(Add add AddAssign add_assign, Sub sub SubAssign sub_assign);

impl<R: Borrow<Int>> MulAssign<R> for Int {
    fn mul_assign(&mut self, other: R) {
        *self = self.times(other.borrow());
    }
}

impl<R: Borrow<Int>> Mul<R> for Int {
    type Output = Int;
    fn mul(self, other: R) -> Int {
        self.times(other.borrow())
    }
}

impl<R: Borrow<Int>> Mul<R> for &Int {
    type Output = Int;
    fn mul(self, other: R) -> Int {
        self.times(other.borrow())
    }
}

macro_rules! shift {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<u64> for Int {
            type Output = Int;
            fn $method(self, bits: u64) -> Int {
                Int(self.0.$method(bits as usize))
            }
        }
        impl $operator<u64> for &Int {
            type Output = Int;
            fn $method(self, bits: u64) -> Int {
                Int(Raw::from((&self.0).$method(bits as usize)))
            }
        }
    )*};
}
shift!(Shl shl, Shr shr);

impl Neg for Int {
    type Output = Int;
    fn neg(self) -> Int {
        Int(-self.0)
    }
}

impl Neg for &Int {
    type Output = Int;
    fn neg(self) -> Int {
        -self.clone()
    }
}

impl Sum for Int {
    fn sum<I: Iterator<Item = Int>>(terms: I) -> Int {
        terms.fold(Int::zero(), Add::add)
    }
}

impl Product for Int {
    fn product<I: Iterator<Item = Int>>(factors: I) -> Int {
        factors.fold(Int::one(), Mul::mul)
    }
}
