//! Sieves the columns of one tile, portably or with a vector lane for each gap.
//!
//! In each column the rays' words are shifted to the gap's floor and ANDed. The lowest bit left in
//! the lowest gap is the P-position, and it is cleared in each ray's word.

use super::plan::{Column, MOST_GAPS, PerGap};
use crate::sieve::Avx2;
use crate::sieve::singles::Hits;

/// Sieves until the tile or `heights` ends, or a column has no free cell in any window, and returns
/// how many columns that was.
#[inline(always)]
pub(super) fn sieve<const RAYS: usize, const GAPS: usize>(
    avx2: Option<Avx2>,
    columns: &[Column],
    tile: &mut [PerGap],
    floors: [i64; MOST_GAPS],
    heights: &mut [u64],
    singles: &mut impl Hits,
) -> usize {
    #[cfg(target_arch = "x86_64")]
    if avx2.is_some() {
        // SAFETY: an `Avx2` is made only on a processor with these features.
        #[allow(unsafe_code)]
        return unsafe { with_avx2::<RAYS, GAPS>(columns, tile, floors, heights, singles) };
    }
    for (count, (column, height)) in columns.iter().zip(&mut *heights).enumerate() {
        let cursors = || column.slots.iter().zip(&column.shifts).take(RAYS);
        let free: PerGap = std::array::from_fn(|gap| {
            let windows = cursors().map(|(&slot, shifts)| tile[slot][gap] >> shifts[gap]);
            let hits = singles.bits((floors[gap] + column.rises[gap]) as u64);
            windows.fold(!hits, |all, window| all & window)
        });
        let Some(gap) = free[..GAPS].iter().position(|&cells| cells != 0) else {
            return count;
        };
        let cell = free[gap].trailing_zeros();
        cursors().for_each(|(&slot, shifts)| tile[slot][gap] ^= 1 << cell << shifts[gap]);
        *height = (floors[gap] + column.rises[gap]) as u64 + u64::from(cell);
        singles.place(*height);
    }
    columns.len().min(heights.len())
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2")]
#[allow(unsafe_code)]
#[inline]
fn with_avx2<const RAYS: usize, const GAPS: usize>(
    columns: &[Column],
    tile: &mut [PerGap],
    floors: [i64; MOST_GAPS],
    heights: &mut [u64],
    singles: &mut impl Hits,
) -> usize {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    // SAFETY: both types are 32 bytes, and any bits are a value of either.
    let load = |quad| unsafe { transmute::<PerGap, __m256i>(quad) };
    // SAFETY: the same.
    let store = |vector| unsafe { transmute::<__m256i, PerGap>(vector) };
    let (zero, ones) = (_mm256_setzero_si256(), _mm256_set1_epi64x(-1));
    let mut held: [usize; RAYS] = std::array::from_fn(|cursor| columns[0].slots[cursor]);
    let mut words = held.map(|slot| load(tile[slot]));
    let mut count = 0;
    for (column, height) in columns.iter().zip(heights) {
        let mut free = ones;
        for cursor in 0..RAYS {
            // A ray with one track need not wait for its word to come back from memory.
            if held[cursor] != column.slots[cursor] {
                tile[held[cursor]] = store(words[cursor]);
                held[cursor] = column.slots[cursor];
                words[cursor] = load(tile[held[cursor]]);
            }
            let window = _mm256_srlv_epi64(words[cursor], load(column.shifts[cursor]));
            free = _mm256_and_si256(free, window);
        }
        let bottoms = load(std::array::from_fn(|gap| {
            (floors[gap] + column.rises[gap]) as u64
        }));
        for cell in singles.cells() {
            let above = _mm256_sub_epi64(_mm256_set1_epi64x(cell as i64), bottoms);
            free = _mm256_andnot_si256(_mm256_sllv_epi64(_mm256_set1_epi64x(1), above), free);
        }
        let full = _mm256_cmpeq_epi64(free, zero);
        let gap = _mm256_movemask_pd(_mm256_castsi256_pd(full)).trailing_ones() as usize;
        if gap >= GAPS {
            break;
        }
        // Each gap's lowest free cell counts only if the gaps below are full: first that in its own
        // half of the vector, and last the lower half, whose news is the slowest to come.
        let lowest = _mm256_and_si256(free, _mm256_sub_epi64(zero, free));
        let cell = _mm256_and_si256(lowest, _mm256_unpacklo_epi64(ones, full));
        let pairs = _mm256_and_si256(full, _mm256_shuffle_epi32::<0b01_00_11_10>(full));
        let reached = match GAPS {
            ..=2 => ones,
            _ => _mm256_permute2x128_si256::<0x20>(ones, pairs),
        };
        for (word, &shifts) in words.iter_mut().zip(&column.shifts) {
            let line = _mm256_sllv_epi64(cell, load(shifts));
            *word = _mm256_xor_si256(*word, _mm256_and_si256(line, reached));
        }
        let cell = store(free)[gap].trailing_zeros();
        *height = (floors[gap] + column.rises[gap]) as u64 + u64::from(cell);
        singles.place(*height);
        count += 1;
    }
    for (slot, word) in held.into_iter().zip(words) {
        tile[slot] = store(word);
    }
    count
}
