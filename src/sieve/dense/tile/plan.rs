//! How many columns a tile can take, and for each of them which word of each ray to read and how
//! far to shift it. That depends only on the rays, and on which of them have blocks.

use crate::sieve::dense::cursor::Cursor;
use crate::sieve::dense::scan::WINDOW;

/// The most gaps, which fill a vector, and the most rays.
pub(super) const MOST_GAPS: usize = 4;
pub(super) const MOST_RAYS: usize = 4;
/// Fewer columns do not pay for reading a tile, and more hardly ever fit one.
const COLUMNS: std::ops::RangeInclusive<i64> = 8..=32;
/// With more tracks, too few columns share a word.
pub(super) const MOST_SLOTS: usize = 24;
/// The width of gap that the windows leave room for. A larger one makes the tiles shorter.
const USUAL_GAP: i64 = 12;

/// A number for each gap.
pub(super) type PerGap = [u64; MOST_GAPS];

pub(in crate::sieve::dense) struct Plan {
    /// Cursor by cursor, in the order in which a tile meets the tracks.
    pub(super) slots: Vec<Slot>,
    /// How many slots each cursor has.
    pub(super) tracks: Vec<usize>,
    pub(super) columns: Vec<Column>,
    /// Whether each tile meets the tracks in the same order.
    pub(super) repeats: bool,
}

/// One track's place in the tile. Heights are those of the first column that meets the track, from
/// the floor of a gap.
pub(super) struct Slot {
    pub(super) cursor: usize,
    /// The first column that meets it.
    pub(super) first: usize,
    /// How far its lowest cell moves in a whole tile, if the plan repeats.
    pub(super) drift: i64,
    /// The height at which its word starts.
    pub(super) lowest: [i64; MOST_GAPS],
    /// The highest start of its block that the windows of the gap below always reach.
    pub(super) reach: i64,
}

pub(super) struct Column {
    /// For each cursor.
    pub(super) slots: [usize; MOST_RAYS],
    /// For each cursor, where the window starts in the slot's word.
    pub(super) shifts: [PerGap; MOST_RAYS],
    /// How far the window has risen from the floor.
    pub(super) rises: [i64; MOST_GAPS],
}

impl Plan {
    /// The longest tile that fits, for cursors of which the first `gaps` have blocks.
    pub(in crate::sieve::dense) fn new(cursors: &[Cursor], gaps: usize) -> Option<Plan> {
        let tracks: i64 = cursors.iter().map(|cursor| cursor.ray.x).sum();
        if !(2..=MOST_RAYS).contains(&cursors.len()) || tracks > MOST_SLOTS as i64 {
            return None;
        }
        let of_length = |length| Plan::of_length(cursors, gaps, length);
        let longest = COLUMNS.rev().filter_map(of_length).take(4);
        // A plan that repeats is worth a few columns.
        longest.max_by_key(|plan| (plan.repeats, plan.columns.len()))
    }

    fn of_length(cursors: &[Cursor], gaps: usize, length: i64) -> Option<Plan> {
        let rise = |gap: usize, column: i64| cursors[gap].ray.y * column / cursors[gap].ray.x;
        let blank = |column| Column {
            slots: [0; MOST_RAYS],
            shifts: [PerGap::default(); MOST_RAYS],
            rises: std::array::from_fn(|gap| if gap < gaps { rise(gap, column) } else { 0 }),
        };
        let mut columns: Vec<Column> = (0..length).map(blank).collect();
        let mut slots = Vec::new();
        for (cursor, &Cursor { ray, .. }) in cursors.iter().enumerate() {
            for first in 0..ray.x.min(length) {
                let visits = || (0..).zip((first..length).step_by(ray.x as usize));
                let mut lowest = [0; MOST_GAPS];
                for (gap, lowest) in lowest[..gaps].iter_mut().enumerate() {
                    let height = |(visit, column): (i64, i64)| rise(gap, column) - ray.y * visit;
                    *lowest = visits().map(height).min()?;
                    for (visit, column) in visits() {
                        let shift = height((visit, column)) - *lowest;
                        columns[column as usize].shifts[cursor][gap] = shift as u64;
                        columns[column as usize].slots[cursor] = slots.len();
                    }
                }
                slots.push(Slot {
                    cursor,
                    first: first as usize,
                    drift: -ray.y * (length / ray.x),
                    lowest,
                    reach: i64::MAX,
                });
            }
        }

        for (index, column) in (0..).zip(&columns) {
            for gap in 0..gaps {
                let known =
                    WINDOW as i64 - column.shifts.iter().map(|shift| shift[gap]).max()? as i64;
                // Until the blocks are brought up to date, a gap seems to widen with each column.
                let widening = match cursors[..gaps].get(gap + 1) {
                    Some(above) => {
                        let top = rise(gap, index) + known - above.ray.y * (index / above.ray.x);
                        let slot = &mut slots[column.slots[gap + 1]];
                        slot.reach = slot.reach.min(top);
                        rise(gap + 1, index) - rise(gap, index)
                    }
                    // Nothing bounds the last beam, but a tile may end early at little cost.
                    None => index / 2 - USUAL_GAP / 2,
                };
                if known < USUAL_GAP + widening {
                    return None;
                }
            }
        }
        let tracks = cursors.iter().map(|it| it.ray.x.min(length) as usize);
        Some(Plan {
            slots,
            tracks: tracks.collect(),
            columns,
            repeats: cursors.iter().all(|cursor| length % cursor.ray.x == 0),
        })
    }
}
