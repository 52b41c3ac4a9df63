//! One ray's cursor into the bits of taken lines: the current column's track (see `layout`), and the
//! bit of its lowest cell.

use crate::game::Vector;
use crate::sieve::layout::Tracks;

/// Where the ray `(c,d)` stands in the current column.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    pub(super) ray: Vector,
    /// The position of the column's lowest cell.
    pub(super) base: u64,
    pub(super) track: usize,
    pub(super) first_track: usize,
    last_track: usize,
    /// What to add to `base` to reach the next track, and to return from the last to the first.
    step: u64,
    wrap: u64,
    /// Whether the cursor's block, if it has one, is within the columns' bounds.
    pub(super) may_have_block: bool,
}

impl Cursor {
    /// The cursor in column 0 of tracks that start at the bit `offset`.
    pub(super) fn new(tracks: &Tracks, offset: u64, first_track: usize) -> Cursor {
        let (further_tracks, step) = (tracks.ray.x as u64 - 1, tracks.length as u64);
        Cursor {
            ray: tracks.ray,
            base: offset + tracks.origin as u64,
            track: first_track,
            first_track,
            last_track: first_track + further_tracks as usize,
            step,
            wrap: (further_tracks * step)
                .wrapping_add_signed(tracks.ray.y)
                .wrapping_neg(),
            may_have_block: tracks.crosses_the_fan,
        }
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) {
        let (step, track) = match self.track == self.last_track {
            true => (self.wrap, self.first_track),
            false => (self.step, self.track + 1),
        };
        (self.base, self.track) = (self.base.wrapping_add(step), track);
    }

    #[inline(always)]
    pub(super) fn advance_by(&mut self, columns: usize) {
        let (from, tracks) = ((self.track - self.first_track) as u32, self.ray.x as u32);
        let to = from + columns as u32;
        let (rounds, to) = match tracks {
            1 => (to, 0),
            _ => (to / tracks, to % tracks),
        };
        let across = (i64::from(to) - i64::from(from)) * self.step as i64;
        let rise = self.ray.y * i64::from(rounds);
        self.base = self.base.wrapping_add_signed(across - rise);
        self.track = self.first_track + to as usize;
    }
}
