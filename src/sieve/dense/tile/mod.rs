//! The quickest loop, for games with at most four short rays and narrow gaps: up to 32 columns are
//! sieved without touching the sets of lines.
//!
//! Over so few columns, each gap meets fewer than 64 lines of each track (the lines that the
//! columns `x ≡ r mod c` meet; see `layout`). So one word holds them, and a *tile* is those words:
//! a *slot* for each track, and in it a word for each gap. This file copies a tile out of the sets,
//! has `kernel` sieve it, and copies it back. A set bit is a free line, so that a cell past the end
//! of a word is never chosen.
//!
//! The search of a gap starts at its *floor*, the top of the block below it, which rises with that
//! block's ray. Which bit of each word lies at the floor therefore depends only on the column's
//! place in the tile, and `plan` works that out once for the game.

mod kernel;
mod plan;

use super::cursor::Cursor;
use super::lines::Lines;
use super::scan;
use crate::sieve::Avx2;
use crate::sieve::singles::Hits;
pub(super) use plan::Plan;
use plan::{MOST_GAPS, MOST_SLOTS, PerGap};

/// Gaps this far apart share no word.
const SEPARATE_GAPS: i64 = 256;
/// The bits of a word that stand for lines.
const LINE_BITS: u64 = (1 << scan::WINDOW) - 1;

/// Sieves columns until one has a gap too wide for a tile, and returns how many.
#[inline(always)]
pub(super) fn fill<const RAYS: usize, const GAPS: usize>(
    avx2: Option<Avx2>,
    plan: &Plan,
    lines: &mut Lines,
    cursors: &mut [Cursor],
    heights: &mut [u64],
    singles: &mut impl Hits,
) -> usize {
    let slots = plan.slots.len();
    let tile = &mut [PerGap::default(); MOST_SLOTS][..slots];
    // For each slot, the bits at which its words were read, and the track that it now stands for.
    let starts = &mut [PerGap::default(); MOST_SLOTS][..slots];
    let tracks = &mut [Track::default(); MOST_SLOTS][..slots];
    let (mut settled, mut count) = (0, 0);
    while settled < heights.len() {
        if count == plan.columns.len() && plan.repeats {
            // After a whole tile the slots keep their tracks, which have only moved on.
            for (track, slot) in tracks.iter_mut().zip(&plan.slots) {
                track.base = track.base.wrapping_add_signed(slot.drift);
            }
        } else {
            locate(plan, cursors, settled, tracks);
        }
        let Some(floors) = floors::<GAPS>(plan, lines, tracks) else {
            break;
        };
        let bytes = &mut lines.taken.members[..];
        for index in 0..slots {
            let (base, lowest) = (tracks[index].base, plan.slots[index].lowest);
            for gap in 0..GAPS {
                starts[index][gap] = base.wrapping_add_signed(floors[gap] + lowest[gap]);
                tile[index][gap] = !scan::window(bytes, starts[index][gap]) & LINE_BITS;
            }
        }
        let rest = &mut heights[settled..];
        count = kernel::sieve::<RAYS, GAPS>(avx2, &plan.columns, tile, floors, rest, singles);
        for (words, starts) in tile.iter().zip(&*starts) {
            (0..GAPS).for_each(|gap| scan::add_window(bytes, starts[gap], words[gap] ^ LINE_BITS));
        }
        settled += count;
        if count == 0 {
            break;
        }
    }
    for cursor in cursors {
        cursor.advance_by(settled);
    }
    settled
}

/// The track of a slot, and the position of the lowest cell of the first column that meets it.
#[derive(Clone, Copy, Default)]
struct Track {
    number: usize,
    base: u64,
}

/// Finds the slots' tracks for a tile that starts so many columns `ahead` of the cursors.
fn locate(plan: &Plan, cursors: &[Cursor], ahead: usize, tracks: &mut [Track]) {
    for (slot, track) in plan.slots.iter().zip(tracks) {
        let mut cursor = cursors[slot.cursor];
        cursor.advance_by(ahead + slot.first);
        (track.number, track.base) = (cursor.track, cursor.base);
    }
}

/// Each gap's floor in the first column. `None` if a gap is so wide that its words do not reach the
/// block above it, or if two gaps are so near that they would share a word.
#[inline(always)]
fn floors<const GAPS: usize>(
    plan: &Plan,
    lines: &mut Lines,
    tracks: &[Track],
) -> Option<[i64; MOST_GAPS]> {
    let mut floors = [0; MOST_GAPS];
    let mut slots = plan.slots.iter().zip(tracks);
    for gap in 0..GAPS {
        let mut floor = i64::MAX;
        for (slot, &Track { number, base }) in slots.by_ref().take(plan.tracks[gap]) {
            let end = lines.extend_upwards(number).wrapping_sub(base) as i64;
            floor = floor.min(end - slot.lowest[gap]);
            if gap > 0
                && lines.extend_downwards(number).wrapping_sub(base) as i64
                    > floors[gap - 1] + slot.reach
            {
                return None;
            }
        }
        if gap > 0 && floor < floors[gap - 1] + SEPARATE_GAPS {
            return None;
        }
        floors[gap] = floor;
    }
    Some(floors)
}
