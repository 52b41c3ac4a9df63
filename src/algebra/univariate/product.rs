//! Products of integer polynomials. Long ones become one product of integers, their values at a
//! power of two so large that the coefficients do not overlap (Kronecker substitution).

use std::ops::Mul;

use super::IntPoly;
use crate::arith::Int;

/// With no more terms than this in one factor, packing costs more than it saves.
const SCHOOLBOOK_TERMS: usize = 8;

impl Mul for &IntPoly {
    type Output = IntPoly;
    fn mul(self, other: Self) -> IntPoly {
        let (left, right) = (self.coefficients(), other.coefficients());
        let terms = (left.len() + right.len()).saturating_sub(1);
        if left.len().min(right.len()) <= SCHOOLBOOK_TERMS {
            let mut product = vec![Int::zero(); terms];
            for (power, factor) in left.iter().enumerate() {
                for (target, coefficient) in product[power..].iter_mut().zip(right) {
                    *target += factor * coefficient;
                }
            }
            return IntPoly::new(product);
        }
        let slot_limbs = (self.norm().bits() + other.norm().bits() + 1).div_ceil(64) as usize;
        let packed = pack(left, slot_limbs) * pack(right, slot_limbs);
        unpack(&packed, slot_limbs, terms)
    }
}

fn pack(coefficients: &[Int], slot_limbs: usize) -> Int {
    let mut by_sign = [(); 2].map(|()| vec![0; coefficients.len() * slot_limbs]);
    for (power, coefficient) in coefficients.iter().enumerate() {
        let limbs = coefficient.limbs();
        let packed = &mut by_sign[usize::from(coefficient.is_negative())];
        packed[power * slot_limbs..][..limbs.len()].copy_from_slice(&limbs);
    }
    Int::from_limbs(&by_sign[0]) - Int::from_limbs(&by_sign[1])
}

fn unpack(packed: &Int, slot_limbs: usize, terms: usize) -> IntPoly {
    let mut limbs = packed.limbs();
    limbs.resize(terms * slot_limbs, 0);
    let base = Int::one() << (64 * slot_limbs as u64);
    let mut borrowed = false;
    let digit = |slot: &[u64]| {
        let mut digit = Int::from_limbs(slot) + Int::from(u32::from(borrowed));
        borrowed = digit.bits() + 1 >= base.bits();
        if borrowed {
            digit -= &base;
        }
        if packed.is_negative() { -digit } else { digit }
    };
    limbs.chunks(slot_limbs).map(digit).collect()
}
