//! Integers that are updated in place.
//!
//! Fraction-free reduction is `sum += a·b` on numbers of a few words, millions of times. With
//! [`Int`] most of that time goes to allocating the product.

use crate::arith::Int;

/// From this many limbs in both operands, the subquadratic methods of [`Int`] are faster.
const SCHOOLBOOK_LIMBS: usize = 64;

/// A signed integer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Register {
    /// Means nothing for zero.
    negative: bool,
    /// Least significant first, with no leading zero.
    limbs: Vec<u64>,
}

impl From<&Int> for Register {
    fn from(value: &Int) -> Self {
        Self::new(value.is_negative(), value.limbs())
    }
}

impl From<&Register> for Int {
    fn from(value: &Register) -> Self {
        Self::from_limbs(&value.limbs).negated_if(value.negative)
    }
}

impl Register {
    fn new(negative: bool, limbs: Vec<u64>) -> Self {
        let mut register = Self { negative, limbs };
        register.trim();
        register
    }

    pub(super) fn words(&self) -> usize {
        self.limbs.len()
    }

    pub(super) fn is_one(&self) -> bool {
        !self.negative && self.limbs == [1]
    }

    pub(super) fn negated(mut self) -> Self {
        self.negative ^= true;
        self
    }

    /// Sets it to zero and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.limbs.clear();
    }

    /// The greatest common divisor, with the sign of `self`.
    pub(super) fn gcd(&self, other: &Self) -> Self {
        let limbs = match (&self.limbs[..], &other.limbs[..]) {
            (&[word], limbs) | (limbs, &[word]) => {
                let step = |rest: u64, &limb| {
                    ((u128::from(rest) << 64 | u128::from(limb)) % u128::from(word)) as u64
                };
                vec![num_integer::gcd(word, limbs.iter().rev().fold(0, step))]
            }
            _ => Int::from(self).gcd(&other.into()).limbs(),
        };
        Self::new(self.negative, limbs)
    }

    #[inline]
    pub(super) fn add_product(&mut self, left: &Self, right: &Self) {
        let (short, long) = if left.words() <= right.words() {
            (left, right)
        } else {
            (right, left)
        };
        if short.words() >= SCHOOLBOOK_LIMBS {
            *self = Self::from(&(Int::from(left) * Int::from(right) + Int::from(&*self)));
            return;
        }
        let negative = left.negative != right.negative;
        if self.limbs.is_empty() {
            self.negative = negative;
        }
        let length = self.words().max(short.words() + long.words());
        while self.words() < length {
            self.limbs.push(0);
        }
        let subtract = negative != self.negative;
        let mut overflow = false;
        for (shift, &factor) in short.limbs.iter().enumerate() {
            overflow |= add_multiple(&mut self.limbs[shift..], &long.limbs, factor, subtract);
        }
        if overflow && !subtract {
            self.limbs.push(1);
        } else if overflow {
            // The limbs hold the two's complement of the new magnitude.
            let mut borrow = false;
            for limb in &mut self.limbs {
                (*limb, borrow) = 0u64.borrowing_sub(*limb, borrow);
            }
            self.negative = negative;
        }
        self.trim();
    }

    /// The quotient, if the nonzero `divisor` divides it. The quotient's limbs are found from the
    /// lowest up, by multiplying with an inverse modulo 2^64 (Jebelean, 1993).
    pub(super) fn divided_by(&self, divisor: &Self) -> Option<Self> {
        if self.limbs.is_empty() {
            return Some(Self::default());
        }
        let quotient_words = self.words().saturating_sub(divisor.words());
        if divisor.words().min(quotient_words) >= SCHOOLBOOK_LIMBS {
            let (quotient, remainder) = Int::from(self).div_rem(&divisor.into());
            return remainder.is_zero().then(|| Self::from(&quotient));
        }
        let twos = divisor.trailing_zeros();
        if self.trailing_zeros() < twos {
            return None;
        }
        let (mut rest, odd) = (self.shifted_down(twos), divisor.shifted_down(twos));
        let length = (rest.len() + 1).checked_sub(odd.len())?;
        // Each step doubles the correct bits, of which an odd number has three to begin with.
        let newton =
            |inverse: u64, _| inverse.wrapping_mul(2u64.wrapping_sub(odd[0].wrapping_mul(inverse)));
        let inverse = (0..5).fold(odd[0], newton);
        for shift in 0..length {
            let digit = rest[shift].wrapping_mul(inverse);
            if add_multiple(&mut rest[shift..], &odd, digit, true) {
                return None;
            }
            rest[shift] = digit;
        }
        let is_exact = rest.drain(length..).all(|limb| limb == 0);
        is_exact.then(|| Self::new(self.negative != divisor.negative, rest))
    }

    #[inline]
    fn trim(&mut self) {
        while self.limbs.last() == Some(&0) {
            self.limbs.pop();
        }
    }

    fn trailing_zeros(&self) -> usize {
        let lowest = self.limbs.iter().take_while(|&&limb| limb == 0).count();
        64 * lowest + self.limbs[lowest].trailing_zeros() as usize
    }

    /// The limbs of the magnitude over 2^`bits`, with no leading zero.
    fn shifted_down(&self, bits: usize) -> Vec<u64> {
        let limb = |at: usize| u128::from(self.limbs.get(at).copied().unwrap_or(0));
        let limbs = (bits / 64..self.words())
            .map(|at| ((limb(at + 1) << 64 | limb(at)) >> (bits % 64)) as u64);
        Self::new(false, limbs.collect()).limbs
    }
}

/// `target ± source · factor`; tells whether that carried out of the top, or borrowed from beyond it.
#[inline]
fn add_multiple(target: &mut [u64], source: &[u64], factor: u64, subtract: bool) -> bool {
    // t − x is the complement of (the complement of t) + x. The signs are all but random, so a mask
    // is cheaper than a branch.
    let mask = u64::from(subtract).wrapping_neg();
    let (low, high) = target.split_at_mut(source.len());
    let mut carry = 0;
    for (limb, &term) in low.iter_mut().zip(source) {
        let sum;
        (sum, carry) = term.carrying_mul_add(factor, *limb ^ mask, carry);
        *limb = sum ^ mask;
    }
    for limb in high {
        let (sum, overflow) = (*limb ^ mask).overflowing_add(carry);
        *limb = sum ^ mask;
        if !overflow {
            return false;
        }
        carry = 1;
    }
    carry != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Limbs of all ones and all zeros make carries travel.
    fn draw(random: &mut fastrand::Rng) -> Int {
        let is_long = random.usize(..20) == 0;
        let length = if is_long { 60..70 } else { 0..4 };
        let limbs: Vec<u64> = (0..random.usize(length))
            .map(|_| [0, 1, u64::MAX, 1 << 63, random.u64(..)][random.usize(..5)])
            .collect();
        Int::from_limbs(&limbs).negated_if(random.bool())
    }

    #[test]
    fn registers_agree_with_big_integers() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let [start, left, right] = [(); 3].map(|()| draw(&mut random));
            let [mut sum, first, second] = [&start, &left, &right].map(Register::from);
            sum.add_product(&first, &second);
            let expected = start + &left * &right;
            assert_eq!(Int::from(&sum), expected);
            assert_eq!(sum.words(), expected.limbs().len());
            let common = left.gcd(&right).negated_if(left.is_negative());
            assert_eq!(Int::from(&first.gcd(&second)), common);
            if !right.is_zero() {
                let (quotient, remainder) = expected.div_rem(&right);
                let found = sum.divided_by(&second).as_ref().map(Int::from);
                assert_eq!(found, remainder.is_zero().then_some(quotient));
            }
        }
    }
}
