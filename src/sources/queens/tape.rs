//! A binary word that grows at one end and is forgotten at the other.

use std::collections::VecDeque;

use itertools::Itertools;

/// The letters `start..end` of a binary word, packed. Letters are numbered from the word's
/// beginning, and those not yet written read as 0.
#[derive(Clone, Default)]
pub(super) struct Tape {
    /// The first block holds the letter `start`.
    blocks: VecDeque<u64>,
    pub(super) start: u64,
    end: u64,
}

impl Tape {
    pub(super) fn len(&self) -> u64 {
        self.end.saturating_sub(self.start)
    }

    /// Sets a letter, which must not be forgotten yet, to 1.
    pub(super) fn mark(&mut self, index: u64) {
        let block = (index / 64 - self.start / 64) as usize;
        while self.blocks.len() <= block {
            self.blocks.push_back(0);
        }
        self.blocks[block] |= 1 << (index % 64);
        self.end = self.end.max(index + 1);
    }

    /// Appends a word in the characters `0` and `1`.
    pub(super) fn append(&mut self, word: &str) {
        let first = self.end;
        for offset in word.bytes().positions(|letter| letter == b'1') {
            self.mark(first + offset as u64);
        }
        self.end = first + word.len() as u64;
    }

    /// The first 64 letters, the first in the lowest bit.
    pub(super) fn front(&self) -> u64 {
        let block = |index| u128::from(self.blocks.get(index).copied().unwrap_or(0));
        ((block(1) << 64 | block(0)) >> (self.start % 64)) as u64
    }

    /// Forgets the first `count` letters.
    pub(super) fn skip(&mut self, count: u64) {
        for _ in self.start / 64..(self.start + count) / 64 {
            self.blocks.pop_front();
        }
        self.start += count;
    }

    /// Forgets the first letter, and returns it as a character.
    pub(super) fn pop(&mut self) -> char {
        let letter = if self.front() & 1 == 1 { '1' } else { '0' };
        self.skip(1);
        letter
    }

    /// The first `length` letters as characters.
    pub(super) fn spell(&self, length: u64) -> String {
        let mut copy = self.clone();
        (0..length).map(|_| copy.pop()).collect()
    }
}
