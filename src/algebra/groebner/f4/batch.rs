//! Arithmetic modulo eight primes at once, one in each lane of a vector.

use std::array;

use crate::arith::Int;
use crate::arith::modular::PrimeField;

/// The primes in a batch.
pub(crate) const LANES: usize = 8;

/// One number modulo each prime of a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(super) struct Residues(pub(super) [u32; LANES]);

/// Numbers that are reduced only as far as `0..p²`. One fills a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Sums(pub(super) [u64; LANES]);

impl Residues {
    #[inline]
    pub(super) fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |any, lane| any | lane) == 0
    }
}

impl Sums {
    #[inline]
    pub(super) fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |any, lane| any | lane) == 0
    }
}

impl From<Residues> for Sums {
    #[inline]
    fn from(residues: Residues) -> Self {
        Self(residues.0.map(u64::from))
    }
}

/// Primes below 2^31. A lane whose prime has shown itself unlucky is dead, and reads as zero.
#[derive(Clone, Debug)]
pub(super) struct Batch {
    pub(super) primes: Residues,
    pub(super) squares: Sums,
    /// ⌊(2^64 − 1)/p⌋, for Barrett's reduction.
    reciprocals: [u64; LANES],
    /// All ones in a living lane.
    pub(super) living: Residues,
}

impl Batch {
    pub(super) fn new(primes: [u32; LANES]) -> Self {
        Self {
            primes: Residues(primes),
            squares: Sums(primes.map(|prime| u64::from(prime).pow(2))),
            reciprocals: primes.map(|prime| u64::MAX / u64::from(prime)),
            living: Residues([u32::MAX; LANES]),
        }
    }

    pub(super) fn living_lanes(&self) -> impl Iterator<Item = usize> {
        (0..LANES).filter(|&lane| self.living.0[lane] != 0)
    }

    pub(super) fn field(&self, lane: usize) -> PrimeField {
        PrimeField::new(self.primes.0[lane].into())
    }

    #[inline]
    pub(super) fn reduce_lane(&self, lane: usize, sum: u64) -> u32 {
        let prime = u64::from(self.primes.0[lane]);
        let quotient = ((u128::from(sum) * u128::from(self.reciprocals[lane])) >> 64) as u64;
        let remainder = sum.wrapping_sub(quotient.wrapping_mul(prime));
        remainder.min(remainder.wrapping_sub(prime)) as u32 & self.living.0[lane]
    }

    #[inline]
    pub(super) fn reduce(&self, sums: &Sums) -> Residues {
        Residues(array::from_fn(|lane| self.reduce_lane(lane, sums.0[lane])))
    }

    /// Divides a row by its first entry, and kills the lanes in which that is zero.
    pub(super) fn make_monic(&mut self, row: &mut [Residues]) {
        let lead = row[0].0;
        if lead == [1; LANES] {
            return;
        }
        let inverses: [u64; LANES] = array::from_fn(|lane| {
            let inverse = self.field(lane).inverse(lead[lane].into());
            if inverse.is_none() {
                self.living.0[lane] = 0;
            }
            inverse.unwrap_or(0)
        });
        for entry in row {
            let products =
                array::from_fn(|lane| u64::from(entry.0[lane]).wrapping_mul(inverses[lane]));
            *entry = self.reduce(&Sums(products));
        }
    }
}

/// The coefficients of the polynomials of a trace, modulo one batch of primes.
pub(crate) struct Images {
    pub(super) batch: Batch,
    pub(super) coefficients: Vec<Vec<Residues>>,
}

impl Images {
    pub(super) fn new(inputs: &[Vec<Int>], primes: [u32; LANES]) -> Self {
        let residues = |value: &Int| Residues(primes.map(|it| value.residue(it.into()) as u32));
        let reduce = |input: &Vec<Int>| input.iter().map(residues).collect();
        Self {
            batch: Batch::new(primes),
            coefficients: inputs.iter().map(reduce).collect(),
        }
    }
}
