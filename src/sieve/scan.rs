//! The search of a column through a stretch where no one ray fills its lines.

use super::bits::DenseBits;

/// Words of a column examined at once: one or two vector registers.
const STRIDE_WORDS: usize = 8;
/// Strides between attempts to leap a filled stretch. A leap costs about as much as they do.
const STRIDES_A_LEAP: usize = 4;

/// The lowest cell from `y` on that is free in every ray, each ray's column starting at one of
/// `bases`. The search may give up once it has passed `end`.
#[inline(always)]
pub(super) fn lowest_free(
    lines: &mut DenseBits,
    bases: impl Iterator<Item = u64> + Clone,
    mut y: u64,
    end: u64,
) -> Option<u64> {
    loop {
        for _ in 0..STRIDES_A_LEAP {
            if y >= end {
                return None;
            }
            let attacked = stride(lines.words(), bases.clone().map(|base| base + y));
            if attacked.iter().fold(u64::MAX, |all, word| all & word) != u64::MAX {
                let (offset, word) = (0..)
                    .step_by(64)
                    .zip(attacked)
                    .find(|&(_, word)| word != u64::MAX)?;
                return Some(y + offset + u64::from(word.trailing_ones()));
            }
            y += 64 * STRIDE_WORDS as u64;
        }
        for base in bases.clone() {
            y = lines.next_free(base + y) - base;
        }
    }
}

/// The union of the bits that follow each of `starts`. The compiler turns it into vector shifts.
#[inline(always)]
fn stride(words: &[u64], starts: impl Iterator<Item = u64>) -> [u64; STRIDE_WORDS] {
    let mut union = [0; STRIDE_WORDS];
    for start in starts {
        let (first, shift) = ((start / 64) as usize, start % 64);
        let source = &words[first..first + STRIDE_WORDS + 1];
        for (index, word) in union.iter_mut().enumerate() {
            *word |= source[index] >> shift | source[index + 1] << 1 << (63 - shift);
        }
    }
    union
}

/// The 64 bits from `start` on. Whole aligned words are read, so that a bit just written reaches
/// the read without waiting for the cache.
#[inline(always)]
pub(super) fn window(words: &[u64], start: u64) -> u64 {
    let first = (start / 64) as usize;
    let pair = u128::from(words[first + 1]) << 64 | u128::from(words[first]);
    (pair >> (start % 64)) as u64
}
