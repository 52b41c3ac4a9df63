//! The P-positions that a cascade's front copy finds, from column 0 on.

use super::cascade::{REPORT_COLUMNS, admit};
use super::table::{CHUNK, MAX_BLOCK};
use super::{Automaton, NARROW};
use crate::prove::check::machine::{LOWER, UPPER};
use crate::prove::check::tally::Count;
use crate::{Control, Error, Result};

/// The most columns of one run. It keeps every height within 64 bits.
const MAX_COLUMNS: u64 = 1_000_000_000_000_000;

impl Automaton<'_> {
    /// Hands the heights of columns `0 … columns − 1` to `consume` in batches, each with its first
    /// column, as [`Sieve::for_each_batch`](crate::sieve::Sieve::for_each_batch) does.
    pub fn for_each_batch(
        &self,
        columns: u64,
        control: &Control,
        consume: impl FnMut(u64, &[u64]) -> Result<()>,
    ) -> Result<()> {
        if columns > MAX_COLUMNS {
            let why = format!("{columns} columns are above the limit of 10^15");
            return Err(Error::limit(why));
        }
        if self.machine.tapes() > 1 {
            // It keeps its tapes, which grow as they did before the start; a queue is half full.
            let unread = self.start.symbols() - self.start.heads.iter().sum::<usize>();
            let run = self.start.heights.len() as u64 - self.argument.start.sieved();
            let bytes = 1.5 * columns as f64 * unread as f64 / run as f64;
            admit(bytes as u64, self.memory_limit)?;
        }
        match self.width {
            NARROW => self.stream::<{ 2 * NARROW }>(columns, control, consume),
            _ => self.stream::<CHUNK>(columns, control, consume),
        }
    }

    /// Each batch is one block: the processor can then look up the next while `consume` is still
    /// busy with the last. Heights are worked out `LANES` at a time, which should cover most blocks
    /// and not exceed what the table has to spare.
    fn stream<const LANES: usize>(
        &self,
        columns: u64,
        control: &Control,
        mut consume: impl FnMut(u64, &[u64]) -> Result<()>,
    ) -> Result<()> {
        let (mut cascade, start) = (self.cascade()?, &self.start);
        let mut column = columns.min(start.heights.len() as u64);
        consume(0, &start.heights[..column as usize])?;
        let [mut lower, mut upper] = [LOWER, UPPER].map(|it| start.tally[Count::Floor(it)] as u64);
        let mut heights = [0; MAX_BLOCK];
        while column < columns {
            control.report("running the automaton", column, Some(columns))?;
            cascade.refill_for(column);
            let (end, mut failure) = (columns.min(column + REPORT_COLUMNS), None);
            cascade.run_front(|table, block| {
                let (first, count) = (block.cells.0 as usize, u64::from(block.cells.1));
                let rise = upper.wrapping_sub(lower);
                // Whole chunks and no branch, so that it becomes vector code.
                let chunks = heights.as_chunks_mut::<LANES>().0.iter_mut();
                for (heights, done) in chunks.zip((0..count as usize).step_by(LANES)) {
                    let cells = &table.cells[first + done..][..LANES];
                    for (y, &cell) in heights.iter_mut().zip(cells) {
                        let cell = u64::from(cell);
                        *y = (lower + (cell >> 1)).wrapping_add(rise & (cell & 1).wrapping_neg());
                    }
                }
                let batch = &heights[..count.min(columns - column) as usize];
                if let Err(error) = consume(column, batch) {
                    failure = Some(error);
                    return false;
                }
                column += count;
                lower += u64::from(block.rises[LOWER]);
                upper += u64::from(block.rises[UPPER]);
                column < end
            })?;
            failure.map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}
