//! The taken lines of the dense rays, and the search of a column gap by gap.

use super::cursor::Cursor;
use super::scan::{self, WINDOW};
use crate::sieve::bits::{self, DenseBits};

pub(crate) struct Lines {
    pub(super) taken: DenseBits,
    /// One for each track. Their ends are brought up to date only now and then.
    pub(super) blocks: Vec<Block>,
    /// How many of the cursors, which come first, have blocks worth skipping. A gap lies above each.
    pub(super) gaps: usize,
}

/// Positions that are all taken.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) start: u64,
    pub(super) end: u64,
}

impl Lines {
    #[inline(always)]
    pub(crate) fn lowest_free(&mut self, cursors: &[Cursor]) -> u64 {
        let with_blocks = &cursors[..self.gaps];
        for (index, cursor) in with_blocks.iter().enumerate() {
            let y = self.extend_upwards(cursor.track) - cursor.base;
            if let Some(free) = self.free_in_window(cursors, y) {
                return free;
            }
            let end = match with_blocks.get(index + 1) {
                Some(next) if self.window_reaches(next, y) => continue,
                Some(next) => self.extend_downwards(next.track).saturating_sub(next.base),
                None => u64::MAX,
            };
            if let Some(free) = scan::lowest_free(&mut self.taken, cursors, y + WINDOW, end) {
                return free;
            }
        }
        // The last gap has no end, so there are no cursors at all.
        0
    }

    /// The same for a column whose cells below `y` are attacked.
    #[inline(always)]
    pub(crate) fn lowest_free_from(&mut self, cursors: &[Cursor], mut y: u64) -> u64 {
        for cursor in &cursors[..self.gaps] {
            if cursor.base + y < self.blocks[cursor.track].end {
                let start = self.extend_downwards(cursor.track);
                let end = start.saturating_sub(cursor.base);
                if let Some(free) = self.search(cursors, y, end) {
                    return free;
                }
                y = self.extend_upwards(cursor.track) - cursor.base;
            }
        }
        self.search(cursors, y, u64::MAX)
            .expect("a column has a free cell")
    }

    #[inline(always)]
    fn search(&mut self, cursors: &[Cursor], y: u64, end: u64) -> Option<u64> {
        match self.free_in_window(cursors, y) {
            None => scan::lowest_free(&mut self.taken, cursors, y + WINDOW, end),
            free => free,
        }
    }

    #[inline(always)]
    fn free_in_window(&self, cursors: &[Cursor], y: u64) -> Option<u64> {
        let attacked = u64::from(self.attacked(cursors, y).trailing_ones());
        (attacked < WINDOW).then_some(y + attacked)
    }

    /// The attacked cells from `y` on, as at least [`WINDOW`] bits.
    #[inline(always)]
    pub(super) fn attacked(&self, cursors: &[Cursor], y: u64) -> u64 {
        let bytes = &self.taken.members[..];
        let mut attacked = 0;
        for cursor in cursors {
            attacked |= scan::window(bytes, cursor.base + y);
        }
        attacked
    }

    /// Whether a window at `y` leaves no gap below the block of `cursor`.
    #[inline(always)]
    pub(super) fn window_reaches(&self, cursor: &Cursor, y: u64) -> bool {
        cursor.base + y + WINDOW >= self.blocks[cursor.track].start
    }

    /// Takes the lines through these cells, and moves the cursors on to the next column.
    #[inline(always)]
    pub(crate) fn place(&mut self, cursors: &mut [Cursor], heights: &[u64]) {
        let bytes = &mut self.taken.members[..];
        for cursor in cursors {
            for y in heights {
                bits::set(bytes, cursor.base + y);
            }
            cursor.advance();
        }
    }

    /// Brings the upper end of a track's block up to date, and returns it.
    #[inline(always)]
    pub(super) fn extend_upwards(&mut self, track: usize) -> u64 {
        let end = &mut self.blocks[track].end;
        loop {
            let taken = u64::from(scan::window(&self.taken.members, *end).trailing_ones());
            *end += taken;
            if taken < WINDOW {
                return *end;
            }
        }
    }

    /// Brings the lower end of a track's block up to date, and returns it.
    #[inline(always)]
    pub(super) fn extend_downwards(&mut self, track: usize) -> u64 {
        let start = &mut self.blocks[track].start;
        while *start >= WINDOW {
            let below = scan::window(&self.taken.members, *start - WINDOW) << (64 - WINDOW);
            let taken = u64::from(below.leading_ones());
            *start -= taken;
            if taken < WINDOW {
                break;
            }
        }
        *start
    }
}
