//! Lehmer's gcd (Knuth, *Seminumerical Algorithms*, 4.5.2, Algorithm L).
//!
//! The backend's binary gcd passes over both numbers for each bit; this does so for each 31 bits.

use std::mem;

use num_integer::Integer;

use super::{biguint_from_limbs, leading_steps};

/// The gcd of two numbers given by limbs with no leading zero.
pub(super) fn gcd(mut larger: Vec<u64>, mut smaller: Vec<u64>) -> Vec<u64> {
    let by_limbs = larger.iter().rev().cmp(smaller.iter().rev());
    if larger.len().cmp(&smaller.len()).then(by_limbs).is_lt() {
        mem::swap(&mut larger, &mut smaller);
    }
    while !smaller.is_empty() {
        if larger.len() == 1 {
            return vec![larger[0].gcd(&smaller[0])];
        }
        if let Some(matrix) = leading_quotients(&larger, &smaller) {
            apply(matrix, &mut larger, &mut smaller);
        } else {
            let remainder = biguint_from_limbs(&larger) % biguint_from_limbs(&smaller);
            larger = mem::replace(&mut smaller, remainder.to_u64_digits());
        }
    }
    larger
}

/// The matrix of those steps of Euclid's algorithm that the leading 62 bits decide, if any.
fn leading_quotients(larger: &[u64], smaller: &[u64]) -> Option<[[i64; 2]; 2]> {
    let top = larger.len() - 1;
    let shift = larger[top].leading_zeros();
    let leading = |limbs: &[u64]| {
        let limb = |index: usize| u128::from(limbs.get(index).copied().unwrap_or(0));
        ((limb(top) << 64 | limb(top - 1)) << shift >> 66) as i64
    };
    leading_steps(leading(larger), leading(smaller))
}

fn apply(matrix: [[i64; 2]; 2], larger: &mut Vec<u64>, smaller: &mut Vec<u64>) {
    let [[a, b], [c, d]] = matrix.map(|row| row.map(i128::from));
    smaller.resize(larger.len(), 0);
    let (mut first, mut second) = (0_i128, 0_i128);
    for (upper, lower) in larger.iter_mut().zip(smaller.iter_mut()) {
        let (x, y) = (i128::from(*upper), i128::from(*lower));
        first = (first >> 64) + a * x + b * y;
        second = (second >> 64) + c * x + d * y;
        (*upper, *lower) = (first as u64, second as u64);
    }
    for limbs in [larger, smaller] {
        while limbs.pop_if(|limb| *limb == 0).is_some() {}
    }
}
