//! The inner loop of row reduction, compiled for each instruction set and chosen at run time.

use super::batch::{LANES, Residues, Sums};

/// The entries of a pivot row after its leading 1.
#[derive(Clone, Copy)]
pub(super) struct Tail<'a> {
    pub(super) columns: &'a [u32],
    pub(super) values: &'a [Residues],
}

/// Which lanes of a pivot row meet which lanes of the dense row.
#[derive(Clone, Copy)]
pub(super) enum Pairing {
    /// Lane by lane: one row modulo eight primes.
    Lanewise,
    /// This lane with all: eight rows modulo one prime.
    Broadcast(usize),
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Kernel {
    /// From the slowest to the fastest.
    fn available() -> impl Iterator<Item = Self> {
        let candidates = [
            (Instructions::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, is_x86_feature_detected!("avx512f")),
        ];
        candidates
            .into_iter()
            .filter_map(|(instructions, present)| present.then_some(Self(instructions)))
    }

    pub(super) fn fastest() -> Self {
        Self::available().last().expect("one is portable")
    }

    /// Subtracts `factor` times `tail` from `dense`, whose entries stay below the primes' `squares`.
    #[inline]
    #[allow(unsafe_code)]
    pub(super) fn subtract(
        self,
        dense: &mut [Sums],
        factor: &Residues,
        tail: Tail<'_>,
        pairing: Pairing,
        squares: &Sums,
    ) {
        match self.0 {
            Instructions::Portable => portable(dense, factor, tail, pairing, squares),
            // SAFETY: a `Kernel` is made only for instructions that were detected.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::avx2(dense, factor, tail, pairing, squares) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::avx512(dense, factor, tail, pairing, squares) },
        }
    }
}

fn portable(
    dense: &mut [Sums],
    factor: &Residues,
    tail: Tail<'_>,
    pairing: Pairing,
    squares: &Sums,
) {
    for (&column, value) in tail.columns.iter().zip(tail.values) {
        let value = match pairing {
            Pairing::Lanewise => value.0,
            Pairing::Broadcast(lane) => [value.0[lane]; LANES],
        };
        for (lane, sum) in dense[column as usize].0.iter_mut().enumerate() {
            let difference = sum.wrapping_sub(u64::from(factor.0[lane]) * u64::from(value[lane]));
            *sum = difference.min(difference.wrapping_add(squares.0[lane]));
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Pairing, Residues, Sums, Tail};

    #[target_feature(enable = "avx512f")]
    pub(super) fn avx512(
        dense: &mut [Sums],
        factor: &Residues,
        tail: Tail<'_>,
        pairing: Pairing,
        squares: &Sums,
    ) {
        // SAFETY: all these types are plain integers, and `transmute` checks their sizes.
        let (narrow, load, store) = unsafe {
            (
                |residues| transmute::<Residues, __m256i>(residues),
                |sums| transmute::<Sums, __m512i>(sums),
                |vector| transmute::<__m512i, Sums>(vector),
            )
        };
        let (factor, squares) = (_mm512_cvtepu32_epi64(narrow(*factor)), load(*squares));
        let mut update = |column: u32, value: __m512i| {
            let sums = &mut dense[column as usize];
            let difference = _mm512_sub_epi64(load(*sums), _mm512_mul_epu32(factor, value));
            *sums = store(_mm512_min_epu64(
                difference,
                _mm512_add_epi64(difference, squares),
            ));
        };
        let entries = tail.columns.iter().zip(tail.values);
        match pairing {
            Pairing::Lanewise => {
                for (&column, &value) in entries {
                    update(column, _mm512_cvtepu32_epi64(narrow(value)));
                }
            }
            Pairing::Broadcast(lane) => {
                for (&column, value) in entries {
                    update(column, _mm512_set1_epi32(value.0[lane] as i32));
                }
            }
        }
    }

    #[target_feature(enable = "avx2")]
    pub(super) fn avx2(
        dense: &mut [Sums],
        factor: &Residues,
        tail: Tail<'_>,
        pairing: Pairing,
        squares: &Sums,
    ) {
        // SAFETY: all these types are plain integers, and `transmute` checks their sizes.
        let (narrow, load, store) = unsafe {
            (
                |residues| transmute::<Residues, [__m128i; 2]>(residues),
                |sums| transmute::<Sums, [__m256i; 2]>(sums),
                |halves| transmute::<[__m256i; 2], Sums>(halves),
            )
        };
        let widen = |residues| {
            let [low, high] = narrow(residues);
            [_mm256_cvtepu32_epi64(low), _mm256_cvtepu32_epi64(high)]
        };
        let (factor, squares) = (widen(*factor), load(*squares));
        let mut update = |column: u32, value: [__m256i; 2]| {
            let mut sums = load(dense[column as usize]);
            for (half, sum) in sums.iter_mut().enumerate() {
                let difference =
                    _mm256_sub_epi64(*sum, _mm256_mul_epu32(factor[half], value[half]));
                let negative = _mm256_cmpgt_epi64(_mm256_setzero_si256(), difference);
                *sum = _mm256_add_epi64(difference, _mm256_and_si256(negative, squares[half]));
            }
            dense[column as usize] = store(sums);
        };
        let entries = tail.columns.iter().zip(tail.values);
        match pairing {
            Pairing::Lanewise => {
                for (&column, &value) in entries {
                    update(column, widen(value));
                }
            }
            Pairing::Broadcast(lane) => {
                for (&column, value) in entries {
                    update(column, [_mm256_set1_epi32(value.0[lane] as i32); 2]);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::batch::Batch;
    use super::*;

    #[test]
    fn every_kernel_agrees_with_wide_arithmetic() {
        let mut primes = [2_147_483_647; LANES];
        primes[..4].copy_from_slice(&[2, 3, 65_521, 1_073_741_827]);
        let batch = Batch::new(primes);
        let mut random = fastrand::Rng::with_seed(1);
        let mut residue = |prime: u32| [prime - 1, random.u32(..prime)][random.usize(..2)];
        let mut draw = || Residues(primes.map(&mut residue));
        let columns = &Vec::from_iter((0..200).map(|entry| entry % 3));
        let values = &Vec::from_iter(columns.iter().map(|_| draw()));
        let (factor, tail) = (draw(), Tail { columns, values });
        let pairings = [(Pairing::Lanewise, 0), (Pairing::Broadcast(5), 4)];
        for (kernel, (pairing, first_lane)) in itertools::iproduct!(Kernel::available(), pairings) {
            let mut dense = [Sums::default(); 3];
            kernel.subtract(&mut dense, &factor, tail, pairing, &batch.squares);
            for (column, lane) in itertools::iproduct!(0..3, first_lane..LANES) {
                let source = match pairing {
                    Pairing::Lanewise => lane,
                    Pairing::Broadcast(source) => source,
                };
                let entries = values[column..].iter().step_by(3);
                let sum: i128 = entries.map(|value| i128::from(value.0[source])).sum();
                let expected = (-sum * i128::from(factor.0[lane])).rem_euclid(primes[lane].into());
                let found = batch.reduce(&dense[column]).0[lane];
                assert_eq!(i128::from(found), expected, "{kernel:?}");
            }
        }
    }
}
