//! The inner loop: rays whose lines are plain bits.
//!
//! A ray that fills its lines does so in a *block* around line 0, which grows at both ends. Going
//! up a column, blocks alternate with narrow gaps, and the P-position is in one of the gaps:
//!
//! ```text
//! ■■■■ rows ■■■■□■□■■■■ (2,1) ■■■■■□■■■■ (1,1) ■■■■■■□□■■■ (1,2) ■■■□■□□□□□…  y →
//! ```
//!
//! So the usual column costs one window of bits for each gap. Nothing depends on this picture
//! being true: a block is only ever a stretch known to be taken, and a wide gap is searched.
//!
//! A *cursor* says where one ray's bits for the current column begin. Three loops share the work.
//! Where the gaps stay narrow, `tile` takes short rays and `unrolled` longer ones. A column that
//! they cannot settle goes to `lines`, which crosses wide gaps by `scan`. A game of only rows and a
//! band or a cone needs none of them, and has `fill_around`.

mod cursor;
mod lines;
mod scan;
mod tile;
mod unrolled;

use std::hint::select_unpredictable;

use super::Avx2;
use super::bits::{self, DenseBits};
use super::cone::Region;
use super::layout::Layout;
use super::singles::Hits;
use cursor::Cursor;
use lines::{Block, Lines};

/// A shorter block is not worth a step of its own.
const MIN_BLOCK: u64 = 64;

pub(super) struct DenseRays {
    pub(super) cursors: Vec<Cursor>,
    pub(super) lines: Lines,
    tile: Option<tile::Plan>,
}

impl DenseRays {
    /// `None` if the system refuses the space.
    pub(super) fn new(layout: &Layout) -> Option<DenseRays> {
        let taken =
            DenseBits::with_capacity(layout.dense.iter().map(|tracks| tracks.bits()).sum())?;
        let (mut cursors, mut blocks, mut offset) = (Vec::new(), Vec::new(), 0);
        for tracks in &layout.dense {
            let cursor = Cursor::new(tracks, offset, blocks.len());
            for track in 0..tracks.ray.x as u64 {
                let start = cursor.base + track * tracks.length as u64;
                blocks.push(Block { start, end: start });
            }
            cursors.push(cursor);
            offset += tracks.bits() as u64;
        }
        Some(DenseRays {
            cursors,
            tile: None,
            lines: Lines {
                taken,
                blocks,
                gaps: 0,
            },
        })
    }

    pub(super) fn has_only_rows(&self) -> bool {
        self.cursors.len() == 1
    }

    /// Sieves columns until one has a wide gap, and returns how many.
    #[inline(always)]
    pub(super) fn fill_narrow_gaps(
        &mut self,
        avx2: Option<Avx2>,
        heights: &mut [u64],
        singles: impl Hits,
    ) -> usize {
        match (self.cursors.len(), self.lines.gaps) {
            (2, 2) => self.fill_fixed::<2, 2>(avx2, heights, singles),
            (3, 2) => self.fill_fixed::<3, 2>(avx2, heights, singles),
            (3, 3) => self.fill_fixed::<3, 3>(avx2, heights, singles),
            (4, 2) => self.fill_fixed::<4, 2>(avx2, heights, singles),
            (4, 3) => self.fill_fixed::<4, 3>(avx2, heights, singles),
            (4, 4) => self.fill_fixed::<4, 4>(avx2, heights, singles),
            _ => 0,
        }
    }

    #[inline(always)]
    fn fill_fixed<const RAYS: usize, const GAPS: usize>(
        &mut self,
        avx2: Option<Avx2>,
        heights: &mut [u64],
        mut singles: impl Hits,
    ) -> usize {
        let (lines, cursors, singles) = (&mut self.lines, &mut self.cursors, &mut singles);
        match &self.tile {
            Some(plan) => tile::fill::<RAYS, GAPS>(avx2, plan, lines, cursors, heights, singles),
            None => unrolled::fill::<RAYS, GAPS>(lines, cursors, heights, singles),
        }
    }

    /// With no ray but the rows, a position is on the first free row or just above the `region`.
    /// Sieves columns until that is not so, and returns how many.
    pub(super) fn fill_around(&mut self, kept: &mut Region, heights: &mut [u64]) -> usize {
        let (mut region, mut first_free, mut settled) = (*kept, self.lines.extend_upwards(0), 0);
        let rows = &mut self.lines.taken.members[..];
        let is_taken = |rows: &[u8], y: u64| rows[y as usize / 8] >> (y % 8) & 1 == 1;
        for height in heights {
            let is_below = first_free < region.cells.start;
            *height = select_unpredictable(is_below, first_free, region.cells.end);
            let Some(next) = region.after(*height).filter(|_| !is_taken(rows, *height)) else {
                break;
            };
            bits::set(rows, *height);
            // Two steps without a branch leave the loop seldom anything to do.
            first_free += u64::from(is_below);
            first_free += u64::from(is_taken(rows, first_free));
            while is_taken(rows, first_free) {
                first_free += 1;
            }
            (region, settled) = (next, settled + 1);
        }
        *kept = region;
        settled
    }

    /// Puts first, by increasing slope, the rows and the other cursors with long blocks.
    pub(super) fn order_by_blocks(&mut self) {
        for cursor in &self.cursors {
            self.lines.extend_upwards(cursor.first_track);
            self.lines.extend_downwards(cursor.first_track);
        }
        let has_block = |cursor: &Cursor| {
            let block = self.lines.blocks[cursor.first_track];
            cursor.ray.y == 0 || cursor.may_have_block && block.end - block.start >= MIN_BLOCK
        };
        let (with_blocks, others) = self.cursors.split_at(self.lines.gaps);
        if with_blocks.iter().all(has_block) && !others.iter().any(has_block) {
            return;
        }
        self.cursors
            .sort_by_key(|cursor| (!has_block(cursor), cursor.first_track));
        self.lines.gaps = self.cursors.partition_point(has_block);
        self.tile = tile::Plan::new(&self.cursors, self.lines.gaps);
    }
}
