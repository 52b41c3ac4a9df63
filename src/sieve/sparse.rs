//! Sets of lines whose extent is not known beforehand, or which lie too far apart for plain bits.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

/// The lines themselves, and above them levels with a bit for each full word of the level below.
const LEVELS: usize = 6;

/// A set of lines, each given by its track and a number of either sign.
pub(super) struct LineSet {
    tracks: u64,
    /// Searches write the upper levels when they meet a full word, so an insertion is a single OR.
    levels: [Words; LEVELS],
    /// A track and the longest run of its lines that was crossed, for each track modulo 4.
    runs: [(u64, Range<i64>); 4],
}

/// Words of 64 bits, all zero at first.
enum Words {
    /// All of them up to the last that was written.
    Listed(Vec<u64>),
    Hashed(HashMap<u64, u64, BuildHasherDefault<RunHasher>>),
}

/// Keeps short runs of keys together. Neighbouring columns meet neighbouring tracks at nearly the
/// same line, so a table far larger than the cache is then seldom waited for.
#[derive(Default)]
struct RunHasher(u64);

impl Hasher for RunHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("the keys are 64-bit numbers");
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        const RUN: u64 = 64;
        let product = u128::from(key / RUN) * 0x9e37_79b9_7f4a_7c15_u128;
        let start = (product >> 64) as u64 ^ product as u64 >> 24;
        // The table takes the slot from the low bits, and tells keys apart by the top seven.
        self.0 = start.wrapping_add((key % RUN) * (1 << 57 | 1));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Words {
    #[inline(always)]
    fn get(&self, key: u64) -> u64 {
        let word = match self {
            Words::Listed(words) => words.get(key as usize),
            Words::Hashed(words) => words.get(&key),
        };
        word.copied().unwrap_or(0)
    }

    /// `None` if the system refuses the space.
    #[inline(always)]
    fn set(&mut self, key: u64, bit: i64) -> Option<()> {
        let word = match self {
            Words::Listed(words) => {
                if let Some(more) = (key as usize).checked_sub(words.len()) {
                    words.try_reserve(more + 1).ok()?;
                    words.resize(key as usize + 1, 0);
                }
                &mut words[key as usize]
            }
            Words::Hashed(words) => {
                words.try_reserve(1).ok()?;
                words.entry(key).or_default()
            }
        };
        *word |= 1 << (bit & 63);
        Some(())
    }
}

impl LineSet {
    /// An empty set for lines that will lie anywhere if `is_scattered`, and else close around 0.
    pub(super) fn new(tracks: u64, is_scattered: bool) -> LineSet {
        let levels = std::array::from_fn(|_| match is_scattered {
            true => Words::Hashed(HashMap::default()),
            false => Words::Listed(Vec::new()),
        });
        LineSet {
            tracks,
            levels,
            runs: Default::default(),
        }
    }

    /// Makes room for so many scattered `lines`. `None` if the system refuses it.
    pub(super) fn reserve(&mut self, lines: u64) -> Option<()> {
        match &mut self.levels[0] {
            Words::Hashed(words) => words.try_reserve(usize::try_from(lines).ok()?).ok(),
            Words::Listed(_) => Some(()),
        }
    }

    /// The word that holds a line. They are counted outwards from line 0, with the tracks side by side.
    #[inline(always)]
    fn key(&self, track: u64, line: i64) -> u64 {
        ((line >> 6 << 1) ^ (line >> 63)) as u64 * self.tracks + track
    }

    /// `None` if the system refuses the space.
    #[inline(always)]
    pub(super) fn insert(&mut self, track: u64, line: i64) -> Option<()> {
        let key = self.key(track, line);
        self.levels[0].set(key, line)
    }

    /// The lines from `line` to the end of its word that a level lacks, as bits.
    #[inline(always)]
    fn missing(&self, level: usize, track: u64, line: i64) -> u64 {
        !self.levels[level].get(self.key(track, line)) >> (line & 63)
    }

    #[inline(always)]
    pub(super) fn contains(&self, track: u64, line: i64) -> bool {
        self.missing(0, track, line) & 1 == 0
    }

    /// The least line from `line` on that is not in the set.
    #[inline(always)]
    pub(super) fn next_free(&mut self, track: u64, line: i64) -> i64 {
        match self.missing(0, track, line) {
            0 => self.cross(track, (line | 63) + 1),
            free => line + i64::from(free.trailing_zeros()),
        }
    }

    /// The same, for a line that may begin a long run.
    fn cross(&mut self, track: u64, line: i64) -> i64 {
        let slot = track as usize % self.runs.len();
        let (owner, run) = self.runs[slot].clone();
        let known = if owner == track { run } else { 0..0 };
        let is_known = known.contains(&line);
        let end = self.climb(0, track, if is_known { known.end } else { line });
        let start = if is_known { known.start } else { line };
        if end - start > known.end - known.start {
            self.runs[slot] = (track, start..end);
        }
        end
    }

    fn climb(&mut self, level: usize, track: u64, mut line: i64) -> i64 {
        loop {
            let (free, word) = (self.missing(level, track, line), line >> 6);
            if free != 0 {
                return line + i64::from(free.trailing_zeros());
            }
            let mut next = word + 1;
            if line & 63 == 0 && level + 1 < LEVELS {
                // Without room for the mark, a later search is only slower.
                let key = self.key(track, word);
                self.levels[level + 1].set(key, word);
                next = self.climb(level + 1, track, next);
            }
            line = 64 * next;
        }
    }
}
