//! How many states a machine really meets.

use super::cascade::{Cascade, REPORT_COLUMNS, with_backlog};
use crate::prove::StatesMet;
use crate::prove::check::start::Start;
use crate::{Control, Result};

/// Short windows, as a machine that does not close has very many long ones.
const WIDTH: usize = 8;
/// The work between two looks at the limits.
const REPORT_WORK: u64 = 1 << 18;
/// The work that is allowed however little the memory.
const MIN_WORK: u64 = 1 << 24;

/// The states met by each power of ten after the start, and by `columns`. The count ends early if
/// the machine gets stuck, fills `max_bytes`, or does the work of filling them.
pub fn census(
    start: &Start,
    columns: u64,
    max_bytes: u64,
    control: &Control,
) -> Result<Vec<StatesMet>> {
    let mut decades = Vec::new();
    let Some(run) = with_backlog(start, control)? else {
        return Ok(decades);
    };
    let Some(mut cascade) = Cascade::new(start.machine(), &run, WIDTH, Some(max_bytes)) else {
        return Ok(decades);
    };
    let first = run.heights.len() as u64;
    (cascade.table.met, cascade.table.column) = (Some(Default::default()), first);
    let powers = (4..19).map(|log| 10_u64.pow(log));
    let ends = powers.filter(|&end| end < columns).chain([columns]);
    for end in ends.filter(|&end| end > first) {
        while cascade.table.column < end {
            let (column, work) = (cascade.table.column, cascade.table.work);
            control.report("counting states", column, Some(columns))?;
            cascade.refill_for(column);
            let ran = cascade.run_front(|table, block| {
                table.column += u64::from(block.cells.1);
                table.column < end.min(column + REPORT_COLUMNS) && table.work < work + REPORT_WORK
            });
            if ran.is_err() || cascade.table.work > MIN_WORK.max(max_bytes / 4) {
                return Ok(decades);
            }
        }
        let met = cascade.table.met.iter().flatten();
        decades.push(StatesMet {
            columns: end,
            states: met.filter(|&(_, &column)| column <= end).count() as u64,
        });
    }
    Ok(decades)
}
