//! The inner loop: rays whose lines are plain bits.
//!
//! A ray that fills its lines does so in a *block* around line 0, which grows at both ends. Going
//! up a column, blocks alternate with narrow gaps, and the P-position is in one of the gaps:
//!
//! ```text
//! ■■■■ rows ■■■■□■□■■■■ (2,1) ■■■■■□■■■■ (1,1) ■■■■■■□□■■■ (1,2) ■■■□■□□□□□…  y →
//! ```
//!
//! So the usual column costs one 64-bit window for each gap, up to the first that has a free cell.
//! The ends of the blocks are brought up to date only when a window falls short of the next block.
//! Nothing depends on this picture being true: a block is only ever a stretch known to be taken.

use super::bits::DenseBits;
use super::irregular::IrregularMoves;
use super::layout::Layout;
use super::scan::{self, window};

/// A shorter block is not worth a step of its own.
const MIN_BLOCK: u64 = 64;

pub(super) struct DenseRays {
    lanes: Vec<Lane>,
    lines: Lines,
}

struct Lines {
    taken: DenseBits,
    /// One for each track.
    blocks: Vec<Block>,
    /// How many of the lanes, which come first, have blocks worth skipping.
    blocking: usize,
}

/// Positions that are all taken.
#[derive(Clone, Copy)]
struct Block {
    start: u64,
    end: u64,
}

/// Where one ray `(c,d)` stands in the current column.
#[derive(Clone, Copy)]
struct Lane {
    /// The position of the column's lowest cell.
    base: u64,
    track: usize,
    first_track: usize,
    last_track: usize,
    /// What to add to `base` to reach the next track, and to return from the last to the first.
    step: u64,
    wrap: u64,
    /// The `d` of the ray.
    rise: i64,
}

impl Lane {
    #[inline(always)]
    fn advance<const ONE_TRACK: bool>(&mut self) {
        let wraps = ONE_TRACK || self.track == self.last_track;
        self.base = self
            .base
            .wrapping_add(if wraps { self.wrap } else { self.step });
        if !ONE_TRACK {
            self.track = if wraps {
                self.first_track
            } else {
                self.track + 1
            };
        }
    }
}

impl DenseRays {
    /// `None` if the system refuses the space.
    pub(super) fn new(layout: &Layout) -> Option<DenseRays> {
        let taken =
            DenseBits::with_capacity(layout.dense.iter().map(|tracks| tracks.bits()).sum())?;
        let (mut lanes, mut blocks, mut offset) = (Vec::new(), Vec::new(), 0);
        for tracks in &layout.dense {
            let (count, length) = (tracks.ray.x.unsigned_abs(), tracks.length as u64);
            let base = offset + tracks.origin as u64;
            lanes.push(Lane {
                base,
                track: blocks.len(),
                first_track: blocks.len(),
                last_track: blocks.len() + count as usize - 1,
                step: length,
                wrap: ((count - 1) * length)
                    .wrapping_add_signed(tracks.ray.y)
                    .wrapping_neg(),
                rise: tracks.ray.y,
            });
            let origins = (0..count).map(|track| base + track * length);
            blocks.extend(origins.map(|origin| Block {
                start: origin,
                end: origin,
            }));
            offset += count * length;
        }
        Some(DenseRays {
            lanes,
            lines: Lines {
                taken,
                blocks,
                blocking: 0,
            },
        })
    }

    /// Sieves the next `heights.len()` columns.
    pub(super) fn fill(&mut self, heights: &mut [u64], irregular: Option<&mut IrregularMoves>) {
        self.choose_blocking_lanes();
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            // SAFETY: the processor has just been found to have the features that this enables.
            #[allow(unsafe_code)]
            return unsafe { self.fill_with_avx2(heights, irregular) };
        }
        self.fill_portably(heights, irregular);
    }

    /// Puts first, by increasing slope, the rows and the other lanes with long blocks.
    pub(super) fn choose_blocking_lanes(&mut self) {
        let is_blocking = |lines: &Lines, lane: &Lane| {
            let block = lines.blocks[lane.first_track];
            lane.rise == 0 || lane.rise > 0 && block.end - block.start >= MIN_BLOCK
        };
        for lane in self.lanes.iter().filter(|lane| lane.rise >= 0) {
            self.lines.extend_upwards(lane.first_track);
            self.lines.extend_downwards(lane.first_track);
        }
        self.lanes
            .sort_by_key(|lane| (!is_blocking(&self.lines, lane), lane.first_track));
        self.lines.blocking = self
            .lanes
            .partition_point(|lane| is_blocking(&self.lines, lane));
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn fill_with_avx2(&mut self, heights: &mut [u64], irregular: Option<&mut IrregularMoves>) {
        self.fill_portably(heights, irregular);
    }

    /// Picks the loop compiled for this number of rays, which keeps the lanes in registers.
    #[inline(always)]
    pub(super) fn fill_portably(
        &mut self,
        heights: &mut [u64],
        irregular: Option<&mut IrregularMoves>,
    ) {
        let one_track = self
            .lanes
            .iter()
            .all(|lane| lane.first_track == lane.last_track);
        match (irregular, self.lanes.len(), one_track) {
            (Some(irregular), ..) => self.lines.fill_with(&mut self.lanes, heights, irregular),
            (None, 2, true) => self.fill_fixed::<2, true>(heights),
            (None, 3, true) => self.fill_fixed::<3, true>(heights),
            (None, 3, false) => self.fill_fixed::<3, false>(heights),
            (None, 4, _) => self.fill_fixed::<4, false>(heights),
            (None, 6, _) => self.fill_fixed::<6, false>(heights),
            _ => self.lines.fill::<false>(&mut self.lanes, heights),
        }
    }

    #[inline(always)]
    fn fill_fixed<const RAYS: usize, const ONE_TRACK: bool>(&mut self, heights: &mut [u64]) {
        let mut lanes: [Lane; RAYS] = std::array::from_fn(|index| self.lanes[index]);
        self.lines.fill::<ONE_TRACK>(&mut lanes, heights);
        self.lanes.copy_from_slice(&lanes);
    }
}

impl Lines {
    #[inline(always)]
    fn fill<const ONE_TRACK: bool>(&mut self, lanes: &mut [Lane], heights: &mut [u64]) {
        for height in heights {
            *height = self.lowest_free(lanes);
            self.place::<ONE_TRACK>(lanes, *height);
        }
    }

    #[inline(always)]
    fn fill_with(
        &mut self,
        lanes: &mut [Lane],
        heights: &mut [u64],
        irregular: &mut IrregularMoves,
    ) {
        for height in heights {
            let mut y = self.lowest_free(lanes);
            loop {
                let above = irregular.skip_attacked(y);
                if above == y {
                    break;
                }
                y = self.lowest_free_from(lanes, above);
            }
            self.place::<false>(lanes, y);
            irregular.place(y);
            *height = y;
        }
    }

    #[inline(always)]
    fn lowest_free(&mut self, lanes: &[Lane]) -> u64 {
        for (index, lane) in lanes.iter().enumerate() {
            let y = self.blocks[lane.track].end - lane.base;
            if let Some(free) = self.free_in_window(lanes, y) {
                return free;
            }
            let next = lanes.get(index + 1).filter(|_| index + 1 < self.blocking);
            if next.is_some_and(|next| next.base + y + 64 >= self.blocks[next.track].start) {
                continue;
            }
            std::hint::cold_path();
            let y = self.extend_upwards(lane.track) - lane.base;
            let end = next.map_or(u64::MAX, |next| {
                self.extend_downwards(next.track).saturating_sub(next.base)
            });
            if let Some(free) = self.search(lanes, y, end) {
                return free;
            }
        }
        0
    }

    /// The same for a column whose cells below `y` are attacked.
    #[inline(always)]
    fn lowest_free_from(&mut self, lanes: &[Lane], mut y: u64) -> u64 {
        for lane in &lanes[..self.blocking] {
            let block = self.blocks[lane.track];
            if lane.base + y < block.end {
                if let Some(free) = self.search(lanes, y, block.start.saturating_sub(lane.base)) {
                    return free;
                }
                y = block.end - lane.base;
            }
        }
        self.search(lanes, y, u64::MAX)
            .expect("a column has a free cell")
    }

    #[inline(always)]
    fn search(&mut self, lanes: &[Lane], y: u64, end: u64) -> Option<u64> {
        if let Some(free) = self.free_in_window(lanes, y) {
            return Some(free);
        }
        scan::lowest_free(
            &mut self.taken,
            lanes.iter().map(|lane| lane.base),
            y + 64,
            end,
        )
    }

    #[inline(always)]
    fn free_in_window(&self, lanes: &[Lane], y: u64) -> Option<u64> {
        let words = self.taken.words();
        let attacked = lanes
            .iter()
            .fold(0, |union, lane| union | window(words, lane.base + y));
        (attacked != u64::MAX).then(|| y + u64::from(attacked.trailing_ones()))
    }

    #[inline(always)]
    fn place<const ONE_TRACK: bool>(&mut self, lanes: &mut [Lane], y: u64) {
        let words = self.taken.words_mut();
        for lane in lanes {
            let position = lane.base + y;
            words[(position / 64) as usize] |= 1 << (position % 64);
            lane.advance::<ONE_TRACK>();
        }
    }

    /// Brings the upper end of a track's block up to date, and returns it.
    #[inline(always)]
    fn extend_upwards(&mut self, track: usize) -> u64 {
        let end = &mut self.blocks[track].end;
        *end = self.taken.next_free(*end);
        *end
    }

    /// Brings the lower end of a track's block up to date, and returns it.
    #[inline(always)]
    fn extend_downwards(&mut self, track: usize) -> u64 {
        let start = &mut self.blocks[track].start;
        while *start >= 64 {
            let taken = window(self.taken.words(), *start - 64).leading_ones();
            *start -= u64::from(taken);
            if taken < 64 {
                break;
            }
        }
        *start
    }
}
