//! Runs the sieve for any game: checks the limits on columns and memory, picks the engine, and hands
//! out batches, from a second thread if the run is long.

use std::panic::resume_unwind;
use std::sync::mpsc::{channel, sync_channel};
use std::thread;

use super::blocking::Blocking;
use super::layers::Layers;
use super::layout::Layout;
use super::{BATCH, Batch, MAX_COLUMNS, Sieve, with_best_instructions};
use crate::game::{Convention, Game};
use crate::{Control, Error, Result, memory};

/// A shorter run is not worth a thread.
const THREADED_COLUMNS: u64 = 1 << 18;
/// Batches that pass between threads are this many times as long, since a wake-up takes as long as
/// a thousand columns.
const THREADED_BATCHES: usize = 8;

type Consumer<'a> = dyn FnMut(&Batch) -> Result<()> + 'a;

/// The P-positions of the first columns of a game, which may have several in a column.
pub struct Positions {
    pub(super) engine: Engine,
    pub(super) columns: u64,
    pub(super) sieved: u64,
    /// The columns of a batch. It is shorter if a column is more work.
    stride: u64,
}

pub(super) enum Engine {
    Layers(Layers),
    Blocking(Blocking),
}

impl Positions {
    /// A run over columns `0 … columns − 1`, within `memory_limit` bytes or the memory now available.
    pub fn new(game: &Game, columns: u64, memory_limit: Option<u64>) -> Result<Positions> {
        let needed = Sieve::estimated_bytes(game, columns);
        if columns > MAX_COLUMNS {
            return Err(Error::limit(format!(
                "{columns} columns are above the limit of 10^11; they would need about {} of memory",
                memory::describe(needed)
            )));
        }
        let job = format!("{columns} columns of {game}");
        memory::admit(needed, memory_limit, &job)?;
        let (engine, work) = if let Convention::Blocking(k) = game.convention() {
            (Engine::Blocking(Blocking::new(game, k, columns)?), 4 * k)
        } else {
            let layout = Layout::new(game, columns);
            let layers = Layers::new(game, &layout).ok_or_else(|| {
                Error::limit(format!(
                    "{job} need about {} of address space, which the system refused; \
                     ask for fewer columns",
                    memory::describe(layout.reserved_bytes()),
                ))
            })?;
            (Engine::Layers(layers), layout.layers)
        };
        Ok(Positions {
            engine,
            columns,
            sieved: 0,
            stride: BATCH as u64 / work,
        })
    }

    /// Hands the `x` and the `y` of the positions to `consume`, by column and then from the bottom
    /// up. A batch is whole columns. With several threads the sieve runs beside `consume`.
    pub fn for_each_batch(
        self,
        control: &Control,
        mut consume: impl FnMut(&[u64], &[u64]) -> Result<()>,
    ) -> Result<()> {
        self.run(control, &mut |batch| consume(&batch.xs, &batch.ys))
    }

    /// It is compiled once, whatever consumes the batches.
    fn run(mut self, control: &Control, consume: &mut Consumer) -> Result<()> {
        let columns = self.columns;
        let mut hand_over = |batch: &Batch| {
            consume(batch)?;
            let done = batch.xs.last().map_or(0, |x| x + 1);
            control.report("sieving", done, Some(columns))
        };
        if (columns - self.sieved) * BATCH as u64 >= THREADED_COLUMNS * self.stride
            && rayon::current_num_threads() > 1
        {
            self.run_beside(&mut hand_over)?;
        }
        let mut batch = Batch::default();
        while self.refill(&mut batch, 1)? {
            hand_over(&batch)?;
        }
        Ok(())
    }

    /// Sieves on a thread of its own, or does nothing if the system has none to spare.
    fn run_beside(&mut self, consume: &mut Consumer) -> Result<()> {
        thread::scope(|scope| {
            let ((fill, filled), (give_back, spare)) = (sync_channel(2), channel());
            let sieve = move || loop {
                let mut batch = spare.try_recv().unwrap_or_default();
                if !self.refill(&mut batch, THREADED_BATCHES)? || fill.send(batch).is_err() {
                    return Ok(());
                }
            };
            let Ok(sieve) = thread::Builder::new().spawn_scoped(scope, sieve) else {
                return Ok(());
            };
            for batch in filled {
                consume(&batch)?;
                let _ = give_back.send(batch);
            }
            sieve.join().unwrap_or_else(|panic| resume_unwind(panic))
        })
    }

    /// Replaces `batch` by the columns of so many `strides`, and tells whether there were any.
    pub(super) fn refill(&mut self, batch: &mut Batch, strides: usize) -> Result<bool> {
        batch.xs.clear();
        batch.ys.clear();
        for _ in 0..strides {
            let next = self.sieved..self.columns.min(self.sieved + self.stride);
            self.sieved = next.end;
            match &mut self.engine {
                _ if next.is_empty() => break,
                Engine::Layers(layers) => layers.fill(next, batch),
                Engine::Blocking(blocking) => with_best_instructions(
                    #[inline(always)]
                    |_| blocking.fill(next, batch),
                )?,
            }
        }
        Ok(!batch.ys.is_empty())
    }
}
