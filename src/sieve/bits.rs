//! Sets of taken lines that can skip a long filled stretch in a few steps.

use rustc_hash::FxHashMap;

/// Levels of summary above the bits. With five, the top word stands for 2^36 bits.
const SUMMARY_LEVELS: usize = 5;

/// Storage for the 64-bit words of a set, all zero at first.
pub(super) trait Words {
    fn word(&self, index: u64) -> u64;
    fn word_mut(&mut self, index: u64) -> &mut u64;
}

impl Words for Vec<u64> {
    fn word(&self, index: u64) -> u64 {
        self[index as usize]
    }

    fn word_mut(&mut self, index: u64) -> &mut u64 {
        &mut self[index as usize]
    }
}

impl Words for FxHashMap<u64, u64> {
    fn word(&self, index: u64) -> u64 {
        self.get(&index).copied().unwrap_or(0)
    }

    fn word_mut(&mut self, index: u64) -> &mut u64 {
        self.entry(index).or_default()
    }
}

/// A growing set of numbers. A bit of level `k + 1` says that a word of level `k` is full.
///
/// Searches write those bits when they meet a full word, so an insertion is a single OR.
#[derive(Default)]
pub(super) struct Bits<W> {
    levels: [W; SUMMARY_LEVELS + 1],
}

pub(super) type DenseBits = Bits<Vec<u64>>;
pub(super) type SparseBits = Bits<FxHashMap<u64, u64>>;

impl<W: Words> Bits<W> {
    pub(super) fn insert(&mut self, position: u64) {
        self.insert_at_level(0, position);
    }

    pub(super) fn contains(&self, position: u64) -> bool {
        self.levels[0].word(position / 64) >> (position % 64) & 1 == 1
    }

    fn insert_at_level(&mut self, level: usize, position: u64) {
        *self.levels[level].word_mut(position / 64) |= 1 << (position % 64);
    }

    /// The least number from `position` on that is not in the set.
    #[inline]
    pub(super) fn next_free(&mut self, position: u64) -> u64 {
        match !self.levels[0].word(position / 64) >> (position % 64) {
            0 => self.next_free_at_level(0, position),
            free => position + u64::from(free.trailing_zeros()),
        }
    }

    fn next_free_at_level(&mut self, level: usize, mut position: u64) -> u64 {
        loop {
            let index = position / 64;
            let word = self.levels[level].word(index);
            let free = !word >> (position % 64);
            if free != 0 {
                return position + u64::from(free.trailing_zeros());
            }
            position = 64
                * if word == u64::MAX && level < SUMMARY_LEVELS {
                    self.insert_at_level(level + 1, index);
                    self.next_free_at_level(level + 1, index)
                } else {
                    index + 1
                };
        }
    }
}

impl DenseBits {
    /// An empty set for numbers below `capacity`, or `None` if the system refuses the space.
    pub(super) fn with_capacity(capacity: u128) -> Option<DenseBits> {
        let mut bits = DenseBits::default();
        let mut words = usize::try_from(capacity / 64 + 2).ok()?;
        for level in &mut bits.levels {
            *level = zeroed(words)?;
            words = words / 64 + 2;
        }
        Some(bits)
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.levels[0]
    }

    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.levels[0]
    }
}

impl SparseBits {
    /// An empty set with room for `members`, or `None` if the system refuses the space.
    pub(super) fn with_room(members: u64) -> Option<SparseBits> {
        let mut bits = SparseBits::default();
        bits.make_room(members)?;
        Some(bits)
    }

    /// Makes room for `members` more, unless the system refuses the space.
    pub(super) fn make_room(&mut self, members: u64) -> Option<()> {
        self.levels[0]
            .try_reserve(usize::try_from(members).ok()?)
            .ok()
    }
}

/// Zeros whose pages cost nothing until they are written.
pub(super) fn zeroed(length: usize) -> Option<Vec<u64>> {
    // `vec!` would abort on failure, so first ask in the way that can be refused.
    let mut trial = Vec::<u64>::new();
    trial.try_reserve_exact(length).ok()?;
    drop(std::hint::black_box(trial));
    Some(vec![0; length])
}
