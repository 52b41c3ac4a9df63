//! The search of a column through a stretch where no one ray fills its lines.

use super::lane::Lane;
use crate::sieve::bits::DenseBits;

/// The bits that one load of eight bytes is sure to hold, wherever in a byte they start.
pub(super) const WINDOW: u64 = 56;
/// Words of a column examined at once: two vector registers.
const STRIDE_WORDS: usize = 8;
/// The most strides between attempts to leap a filled stretch. An attempt costs about two.
const MAX_STRIDES_A_LEAP: usize = 32;

/// The lowest cell from `y` on that is free in every lane. The search gives up once it has passed
/// `end`.
#[inline(always)]
pub(super) fn lowest_free(
    taken: &mut DenseBits,
    lanes: &[Lane],
    mut y: u64,
    end: u64,
) -> Option<u64> {
    let mut strides = 2;
    loop {
        for _ in 0..strides {
            if y >= end {
                return None;
            }
            let attacked = stride(taken.bytes(), lanes, y);
            if attacked.iter().fold(u64::MAX, |all, word| all & word) != u64::MAX {
                return Some(y + leading_run(attacked));
            }
            y += 64 * STRIDE_WORDS as u64;
        }
        for lane in lanes {
            y = taken.next_free(lane.base + y) - lane.base;
        }
        strides = MAX_STRIDES_A_LEAP.min(2 * strides);
    }
}

/// Out of line, so that the loop above keeps its words in vector registers.
#[inline(never)]
fn leading_run(words: [u64; STRIDE_WORDS]) -> u64 {
    let open = (0..).zip(words).fold(0_u32, |open, (index, word)| {
        open | u32::from(word != u64::MAX) << index
    });
    let index = open.trailing_zeros();
    u64::from(64 * index + words[index as usize].trailing_ones())
}

/// The attacked cells from `y` on. The compiler turns the inner loop into vector shifts.
#[inline(always)]
fn stride(bytes: &[u8], lanes: &[Lane], y: u64) -> [u64; STRIDE_WORDS] {
    let mut attacked = [0; STRIDE_WORDS];
    for lane in lanes {
        let (first, shift) = (((lane.base + y) / 8) as usize, (lane.base + y) % 8);
        let source = &bytes[first..first + 8 * STRIDE_WORDS + 1];
        for (index, word) in attacked.iter_mut().enumerate() {
            *word |= load(source, 8 * index) >> shift | load(source, 8 * index + 1) << (8 - shift);
        }
    }
    attacked
}

/// At least [`WINDOW`] bits from `start` on.
#[inline(always)]
pub(super) fn window(bytes: &[u8], start: u64) -> u64 {
    load(bytes, (start / 8) as usize) >> (start % 8)
}

#[inline(always)]
fn load(bytes: &[u8], first: usize) -> u64 {
    u64::from_le_bytes(bytes[first..first + 8].try_into().expect("eight bytes"))
}
