//! Primality, and the sequences of primes that multi-modular algorithms draw on.

use itertools::Itertools;

use super::{FloatField, PrimeField};

/// No composite below 2^64 is a strong probable prime to all of these (Sorenson and Webster, 2017).
const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Nor is any below this to the first seven (Jaeschke, 1993).
const SEVEN_WITNESS_BOUND: u64 = 341_550_071_728_321;

/// Decides primality, with no chance of error.
pub(crate) fn is_prime(candidate: u64) -> bool {
    let divides = |small: u64| candidate.is_multiple_of(small);
    if candidate < 2 || WITNESSES.into_iter().any(divides) {
        return WITNESSES.contains(&candidate);
    }
    // Products and powers do not need the modulus to be prime.
    let ring = PrimeField::new(candidate);
    let twos = (candidate - 1).trailing_zeros();
    let witnesses = match candidate {
        ..SEVEN_WITNESS_BOUND => &WITNESSES[..7],
        _ => &WITNESSES,
    };
    witnesses.iter().all(|&witness| {
        let first = ring.pow(witness, (candidate - 1) >> twos);
        let squares = std::iter::successors(Some(first), |&power| Some(ring.mul(power, power)));
        first == 1 || squares.take(twos as usize).contains(&(candidate - 1))
    })
}

/// The primes below `bound`, largest first.
pub(crate) fn primes_below(bound: u64) -> impl Iterator<Item = u64> {
    (2..bound).rev().filter(|&candidate| is_prime(candidate))
}

/// The primes that fit a [`FloatField`] and have a root of unity of this order, downwards from a
/// place in the top quarter of their range that `seed` chooses.
pub(crate) fn primes_with_roots_of_unity(order: u64, seed: u64) -> impl Iterator<Item = u64> {
    let multiples = FloatField::PRIME_BOUND / order;
    (1..multiples - seed % (multiples / 4))
        .rev()
        .map(move |multiple| multiple * order + 1)
        .filter(|&candidate| is_prime(candidate))
}
