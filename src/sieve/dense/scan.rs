//! The search of a column through a stretch outside the rays' blocks.
//!
//! In a game whose beams never settle (Carter's *cruel*), such stretches grow in proportion to the
//! column. But nearly all of one is filled by a single ray, or by one ray on the even cells and
//! another on the odd, with a hole here and there. So the summaries are read first, and only the
//! words that they leave open.

use super::cursor::Cursor;
use crate::sieve::bits::{DenseBits, Run};

/// The bits that one load of eight bytes is sure to hold, wherever in a byte they start.
pub(super) const WINDOW: u64 = 56;
/// Words of a column examined at once: two vector registers.
const STRIDE_WORDS: usize = 8;
/// The cells that one look at the summaries covers.
const SPAN: u64 = 64 * (WINDOW - 1);

/// The lowest cell from `y` on that is free in every cursor. The search gives up once it has passed
/// `end`.
#[inline(always)]
pub(super) fn lowest_free(
    taken: &mut DenseBits,
    cursors: &[Cursor],
    mut y: u64,
    end: u64,
) -> Option<u64> {
    while y < end {
        let Span { mut open, filling } = Span::above(taken, cursors, y);
        while open != 0 {
            let word = open.trailing_zeros();
            let from = y + 64 * u64::from(word);
            if let Some(free) = free_in_stride(&taken.members, cursors, from) {
                return Some(free);
            }
            let positions = cursors.iter().map(|cursor| cursor.base + from);
            taken.notice(positions, STRIDE_WORDS);
            open &= u64::MAX << (word + STRIDE_WORDS as u32);
        }
        let base = |cursors_filling: u64| cursors[cursors_filling.trailing_zeros() as usize].base;
        y = match filling {
            [0, _] | [_, 0] => y + SPAN,
            [even, odd] if even & odd != 0 => {
                let base = base(even & odd);
                taken.end_of_run(base + y, Run::All) - base
            }
            [even, odd] => {
                let (even, odd) = (base(even), base(odd));
                let even = taken.end_of_run(even + y, Run::Alike) - even;
                even.min(taken.end_of_run(odd + y + 1, Run::Alike) - odd)
            }
        };
    }
    None
}

/// What the summaries tell of the cells above `y`. Even and odd are counted from there.
struct Span {
    /// A bit for each word, unless one ray attacks all its even cells and one all its odd cells.
    open: u64,
    /// A bit for each of the first cursors that attacks all the even cells; and the same for the odd.
    filling: [u64; 2],
}

impl Span {
    #[inline(always)]
    fn above(taken: &DenseBits, cursors: &[Cursor], y: u64) -> Span {
        const WHOLE: u64 = (1 << (SPAN / 64)) - 1;
        let (mut covered, mut filling, mut bit) = ([0; 2], [0; 2], 1_u64);
        for cursor in cursors {
            let position = cursor.base + y;
            for class in 0..2 {
                let parity = (position + class as u64) % 2;
                let full = window(taken.full_words(parity), position / 64);
                // A word of the column lies across two of the ray's.
                let full = full & full >> 1 & WHOLE;
                covered[class] |= full;
                filling[class] |= if full == WHOLE { bit } else { 0 };
            }
            bit <<= 1;
        }
        let open = !(covered[0] & covered[1]) & WHOLE;
        Span { open, filling }
    }
}

#[inline(always)]
fn free_in_stride(bytes: &[u8], cursors: &[Cursor], y: u64) -> Option<u64> {
    let attacked = stride(bytes, cursors, y);
    let is_full = attacked.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX;
    (!is_full).then(|| y + leading_run(attacked))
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
fn stride(bytes: &[u8], cursors: &[Cursor], y: u64) -> [u64; STRIDE_WORDS] {
    let mut attacked = [0; STRIDE_WORDS];
    for cursor in cursors {
        let (first, shift) = (((cursor.base + y) / 8) as usize, (cursor.base + y) % 8);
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

/// Sets the bits of a [`window`] from `start` on.
#[inline(always)]
pub(super) fn add_window(bytes: &mut [u8], start: u64, window: u64) {
    let first = (start / 8) as usize;
    let word = load(bytes, first) | window << (start % 8);
    bytes[first..first + 8].copy_from_slice(&word.to_le_bytes());
}

#[inline(always)]
fn load(bytes: &[u8], first: usize) -> u64 {
    u64::from_le_bytes(bytes[first..first + 8].try_into().expect("eight bytes"))
}
