//! The letters that one copy of the machine has written and the next has not read. They are appended
//! in whole chunks, as moving a fixed length needs no branch.

use super::table::{CHUNK, Letter, Window};

#[derive(Clone, Debug, Default)]
pub struct Queue {
    items: Vec<Letter>,
    head: usize,
    end: usize,
}

impl Queue {
    pub fn of(items: Vec<Letter>) -> Self {
        let (head, end) = (0, items.len());
        Self { items, head, end }
    }

    /// The next letters, if enough are waiting.
    #[inline]
    pub fn window(&self) -> Option<Window> {
        let letters = self.items[self.head..self.end].first_chunk()?;
        Some(Window::from_le_bytes(*letters))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.end - self.head
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.items.len() as u64
    }

    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.head += count;
    }

    pub fn take(&mut self, count: usize) -> &[Letter] {
        self.skip(count);
        &self.items[self.head - count..self.head]
    }

    /// Appends the `count` letters from `start` on in an arena that has a chunk to spare.
    #[inline]
    pub fn append(&mut self, arena: &[Letter], (start, count): (u32, u16)) {
        let (start, count) = (start as usize, usize::from(count));
        if self.end + count + CHUNK > self.items.len() {
            self.make_room(count + CHUNK);
        }
        let mut done = 0;
        while done < count {
            self.items[self.end + done..][..CHUNK].copy_from_slice(&arena[start + done..][..CHUNK]);
            done += CHUNK;
        }
        self.end += count;
    }

    #[cold]
    fn make_room(&mut self, count: usize) {
        self.items.copy_within(self.head..self.end, 0);
        (self.head, self.end) = (0, self.len());
        let size = self.items.len().max(2 * (self.end + count));
        self.items.resize(size, 0);
    }
}
