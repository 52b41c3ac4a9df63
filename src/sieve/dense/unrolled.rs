//! The loop for a few rays with narrow gaps that are too long or steep for a tile. It has no
//! branch on the data.
//!
//! Which gap gets a column's P-position is all but random, and a wrong guess costs the processor
//! more than a look into every gap does. With more than four rays it no longer does.

use std::hint::select_unpredictable;

use super::cursor::Cursor;
use super::lines::Lines;
use super::scan::WINDOW;
use crate::sieve::singles::Hits;

/// Columns between updates of the blocks. It is a prime, so that every track has its turn, and
/// small enough that the gaps stay within a window.
const UPDATE_PERIOD: usize = 29;
const UNSETTLED: u64 = u64::MAX;

/// Sieves columns until one has a gap wider than a window, and returns how many.
#[inline(always)]
pub(super) fn fill<const RAYS: usize, const GAPS: usize>(
    lines: &mut Lines,
    stored_cursors: &mut [Cursor],
    heights: &mut [u64],
    singles: &mut impl Hits,
) -> usize {
    // A copy of known length can live in registers.
    let mut cursors: [Cursor; RAYS] = std::array::from_fn(|index| stored_cursors[index]);
    let mut settled = 0;
    'columns: for chunk in heights.chunks_mut(UPDATE_PERIOD) {
        for cursor in &cursors[..GAPS] {
            lines.extend_upwards(cursor.track);
            lines.extend_downwards(cursor.track);
        }
        for height in chunk {
            let mut lowest = UNSETTLED;
            for gap in (0..GAPS).rev() {
                let y = lines.blocks[cursors[gap].track].end - cursors[gap].base;
                if gap + 1 < GAPS {
                    let is_narrow = lines.window_reaches(&cursors[gap + 1], y);
                    lowest = select_unpredictable(is_narrow, lowest, UNSETTLED);
                }
                let attacked =
                    u64::from((lines.attacked(&cursors, y) | singles.bits(y)).trailing_ones());
                lowest = select_unpredictable(attacked < WINDOW, y + attacked, lowest);
            }
            if lowest == UNSETTLED {
                break 'columns;
            }
            lines.place(&mut cursors, &[lowest]);
            singles.place(lowest);
            *height = lowest;
            settled += 1;
        }
    }
    stored_cursors.copy_from_slice(&cursors);
    settled
}
