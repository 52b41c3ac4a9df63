//! The taken lines of the short rays as one array of bits, with summaries of its full words, by which
//! a search skips a long filled stretch in a few steps.

use crate::memory::zeroed;

/// Levels of summary above the bits. With five, the top word stands for 2^36 bits.
const SUMMARY_LEVELS: usize = 5;

/// A dense set remembers two to this power of its leaps.
const LEAP_BITS: u32 = 10;

/// Leaps start at multiples of this, so that few of them differ.
const LEAP_GRAIN: u64 = 2048;

/// The odd bits of a word.
const ODD: u64 = 0xaaaa_aaaa_aaaa_aaaa;

/// A word of a set. The set is kept as bytes, so that the inner loop can read from any of them.
#[inline(always)]
fn word(bytes: &[u8], index: u64) -> u64 {
    u64::from_le_bytes(bytes.as_chunks().0[index as usize])
}

#[inline(always)]
pub(super) fn set(bytes: &mut [u8], position: u64) {
    bytes[(position / 8) as usize] |= 1 << (position % 8);
}

/// Levels above some words, each with a bit for every word below it that is full.
///
/// Searches write those bits when they meet a full word, so an insertion is a single OR.
type Summary = [Vec<u8>; SUMMARY_LEVELS];

/// The least number from `position` on that is not in `words`, leaving out the `ignored` bits of
/// each word. `summary` must always be used with the same ones.
#[inline(always)]
fn next_free(words: &[u8], summary: &mut [Vec<u8>], ignored: u64, position: u64) -> u64 {
    match !(word(words, position / 64) | ignored) >> (position % 64) {
        0 => leap(words, summary, ignored, position),
        free => position + u64::from(free.trailing_zeros()),
    }
}

fn leap(words: &[u8], summary: &mut [Vec<u8>], ignored: u64, mut position: u64) -> u64 {
    loop {
        let index = position / 64;
        let word = word(words, index) | ignored;
        let free = !word >> (position % 64);
        if free != 0 {
            return position + u64::from(free.trailing_zeros());
        }
        position = match summary {
            [full, higher @ ..] if word == u64::MAX => {
                set(full, index);
                64 * leap(full, higher, 0, index)
            }
            _ => 64 * (index + 1),
        };
    }
}

/// A growing set of numbers below a known bound.
pub(super) struct DenseBits {
    pub(super) members: Vec<u8>,
    /// Of the even numbers alone, of the odd ones, and of all.
    summaries: [Summary; 3],
    noticed: u32,
    /// Where recent leaps began and ended. Neighbouring columns make nearly the same leaps, and a
    /// climb through a summary costs several branches that the processor cannot foresee.
    leaps: Box<[(u64, u64); 1 << LEAP_BITS]>,
}

impl DenseBits {
    /// An empty set for numbers below `capacity`, or `None` if the system refuses the space.
    pub(super) fn with_capacity(capacity: u128) -> Option<DenseBits> {
        let words = usize::try_from(capacity / 64 + 2).ok()?;
        let summary = || {
            let (mut levels, mut words) = (Summary::default(), words);
            for level in &mut levels {
                words = words / 64 + 4;
                *level = zeroed(8 * words)?;
            }
            Some(levels)
        };
        Some(DenseBits {
            members: zeroed(words.checked_mul(8)?)?,
            summaries: [summary()?, summary()?, summary()?],
            noticed: 0,
            leaps: Box::new([(0, 0); 1 << LEAP_BITS]),
        })
    }

    /// A bit for each word that is known to hold all its numbers of this parity.
    pub(super) fn full_words(&self, parity: u64) -> &[u8] {
        &self.summaries[parity as usize][0]
    }

    /// Now and then, brings [`full_words`](Self::full_words) up to date for so many words from each
    /// of the positions. A word that matters is noticed again and again.
    #[inline(always)]
    pub(super) fn notice(&mut self, positions: impl Iterator<Item = u64>, words: usize) {
        self.noticed = self.noticed.wrapping_add(0x9e37_79b9);
        if self.noticed < u32::MAX / 64 {
            positions.for_each(|position| self.summarise(position / 64, words));
        }
    }

    #[inline(never)]
    fn summarise(&mut self, first: u64, words: usize) {
        for index in first..=first + words as u64 {
            for (summary, ignored) in self.summaries.iter_mut().zip([ODD, !ODD]) {
                if word(&self.members, index) | ignored == u64::MAX {
                    set(&mut summary[0], index);
                }
            }
        }
    }

    /// The least number of the kind `run` from `position` on that is not in the set, which must be
    /// known to lie more than [`LEAP_GRAIN`] above it.
    #[inline(always)]
    pub(super) fn end_of_run(&mut self, position: u64, run: Run) -> u64 {
        let class = match run {
            Run::Alike => position as usize % 2,
            Run::All => 2,
        };
        let from = position.next_multiple_of(LEAP_GRAIN);
        let key = from + class as u64;
        let slot = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - LEAP_BITS);
        let (known, end) = &mut self.leaps[slot as usize];
        let from = if *known == key { *end } else { from };
        let ignored = [ODD, !ODD, 0][class];
        *end = next_free(&self.members, &mut self.summaries[class], ignored, from);
        *known = key;
        *end
    }
}

/// The numbers that a leap is about.
#[derive(Clone, Copy)]
pub(super) enum Run {
    All,
    /// Those with the parity of the first.
    Alike,
}
