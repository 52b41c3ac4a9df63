//! One ray's place among the bits, from column to column.

use crate::sieve::layout::Tracks;

/// Where the ray `(c,d)` stands in the current column.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// The position of the column's lowest cell.
    pub(super) base: u64,
    pub(super) track: usize,
    pub(super) first_track: usize,
    last_track: usize,
    /// What to add to `base` to reach the next track, and to return from the last to the first.
    step: u64,
    wrap: u64,
    /// Whether the lane's block, if it has one, is within the columns' bounds.
    pub(super) may_block: bool,
    pub(super) is_rows: bool,
}

impl Lane {
    /// The lane in column 0 of tracks that start at the bit `offset`.
    pub(super) fn new(tracks: &Tracks, offset: u64, first_track: usize) -> Lane {
        let (further_tracks, step) = (tracks.ray.x as u64 - 1, tracks.length as u64);
        Lane {
            base: offset + tracks.origin as u64,
            track: first_track,
            first_track,
            last_track: first_track + further_tracks as usize,
            step,
            wrap: (further_tracks * step)
                .wrapping_add_signed(tracks.ray.y)
                .wrapping_neg(),
            may_block: tracks.crosses_the_fan,
            is_rows: tracks.ray.y == 0,
        }
    }

    pub(super) fn has_one_track(&self) -> bool {
        self.first_track == self.last_track
    }

    #[inline(always)]
    pub(super) fn advance<const ONE_TRACK: bool>(&mut self) {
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
