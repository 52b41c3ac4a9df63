//! The P-positions of a proved game without a sieve: in logarithmic memory, and from any column.
//!
//! The game's machine is a transducer that reads what it wrote long before. To keep that tape would
//! take linear memory, so a second copy of the machine writes it again just in time, a third writes
//! the second's, and so on.
//!
//! | module | its job |
//! |---|---|
//! | `cascade` | that chain of copies, with a `queue` of letters between each two |
//! | `table` | the transitions that they share, for several letters at a time |
//! | `stream` | the heights that the front copy finds, from column 0 on |
//! | `seek` | a cascade that stands at a far column, built without the columns before |
//! | `moves` | the winning moves from a far position |
//! | `census` | the number of states that the machine of an open game really meets |

mod cascade;
mod census;
mod moves;
mod queue;
mod seek;
mod stream;
mod table;

use std::collections::VecDeque;
use std::fmt::Display;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Proof;
use super::check::certificate::{Certificate, MachineArgument};
use super::check::machine::{LOWER, Machine, UPPER};
use super::check::start::Run;
use super::check::tally::Count;
use crate::{Control, Error, Result};
use cascade::{Cascade, stuck, with_backlog};
pub use census::census;
use table::WINDOW;

/// The bits of 10^2000. Time and memory grow with the square.
const MAX_COLUMN_BITS: u64 = 6644;

/// The symbols in a window of a machine with many states.
const NARROW: usize = 4;

pub fn within_reach(column: &BigUint) -> Result<()> {
    let too_far = || Error::limit("the column has more than the limit of 2,000 digits");
    let is_within = column.bits() <= MAX_COLUMN_BITS;
    is_within.then_some(()).ok_or_else(too_far)
}

/// The machine of a game that is proved cordial.
#[derive(Debug)]
pub struct Automaton<'a> {
    certificate: &'a Certificate,
    argument: &'a MachineArgument,
    machine: &'a Machine,
    /// The real run, up to where every copy begins.
    start: Run,
    /// The symbols that a step of its tables takes.
    width: usize,
    memory_limit: Option<u64>,
}

impl<'a> Automaton<'a> {
    /// [`Error::Undecided`], with the reason, if the proof has no machine that lists the game.
    pub fn new(proof: &'a Proof, control: &Control) -> Result<Self> {
        let game = proof.game();
        if !game.has_one_in_each_column() {
            return Err(Error::undecided(format!(
                "the automaton lists one P-position for each column, and {game} may have several"
            )));
        }
        let lacks =
            |why: &dyn Display| Error::undecided(format!("{game} has no automaton, as {why}"));
        let certificate = proof.theorem().map_err(|why| lacks(why))?;
        let argument = certificate.machine();
        let argument = argument.ok_or_else(|| lacks(&"its proof needs no machine"))?;
        let start = with_backlog(&argument.start, control)?;
        // Wider windows are faster until the table of those that occur outgrows the cache.
        let is_small = argument.invariant.states.len() < 3000;
        Ok(Self {
            certificate,
            argument,
            machine: argument.start.machine(),
            start: start.ok_or_else(|| Error::limit("the automaton takes too long to start"))?,
            width: if is_small { WINDOW } else { NARROW },
            memory_limit: None,
        })
    }

    /// Sets the bytes that it may take, in place of those that are free.
    #[must_use]
    pub fn memory_limit(mut self, bytes: Option<u64>) -> Self {
        self.memory_limit = bytes;
        self
    }

    fn cascade(&self) -> Result<Cascade> {
        Cascade::new(self.machine, &self.start, self.width, self.memory_limit).ok_or_else(stuck)
    }

    /// The P-positions `(x,y)` from `x = column` on, reached in time polynomial in its digits.
    /// [`Error::Undecided`] if the states that the machine might be in there do not merge into one.
    pub fn positions_from(&self, column: &BigUint, control: &Control) -> Result<FarPositions> {
        within_reach(column)?;
        let first = column.clone().max(self.start.heights.len().into());
        let Some((cascade, tally)) = self.seek(&first.clone().into(), control)? else {
            let game = self.certificate.game();
            let why = match self.machine.tapes() {
                1 => "its states do not merge",
                _ => "it has several tapes",
            };
            let why = format!("the automaton of {game} cannot skip columns, as {why}");
            return Err(Error::undecided(why));
        };
        let count = |count: Count| tally[count.index()].magnitude().clone();
        let mut positions = FarPositions {
            cascade,
            column: count(Count::Column),
            floors: [LOWER, UPPER].map(|side| count(Count::Floor(side))),
            waiting: VecDeque::new(),
        };
        while positions.column < first {
            control.check()?;
            positions.try_next()?;
        }
        let early = column.to_usize().and_then(|x| self.start.heights.get(x..));
        for &y in early.unwrap_or_default().iter().rev() {
            positions.waiting.push_front(y.into());
        }
        positions.column = column.clone();
        Ok(positions)
    }
}

/// The endless P-positions of [`Automaton::positions_from`].
pub struct FarPositions {
    cascade: Cascade,
    /// That of the next position.
    column: BigUint,
    floors: [BigUint; 2],
    /// The heights that the front has found from there on.
    waiting: VecDeque<BigUint>,
}

impl FarPositions {
    /// The next position, unless the memory is full.
    pub fn try_next(&mut self) -> Result<(BigUint, BigUint)> {
        if self.waiting.is_empty() {
            self.cascade.run_front(|table, block| {
                let cells = &table.cells[block.cells.0 as usize..][..block.cells.1.into()];
                let height = |&cell: &u16| &self.floors[usize::from(cell & 1)] + (cell >> 1);
                self.waiting.extend(cells.iter().map(height));
                (0..2).for_each(|side| self.floors[side] += block.rises[side]);
                self.waiting.is_empty()
            })?;
        }
        let x = self.column.clone();
        self.column += 1_u8;
        Ok((x, self.waiting.pop_front().ok_or_else(stuck)?))
    }
}
