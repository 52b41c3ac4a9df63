//! A chain of copies of the machine, each of which writes the tape that the one before it reads.
//! The *front* copy is the furthest on, and finds the P-positions that are asked for.

use super::queue::Queue;
use super::table::{Block, Letter, StateId, Table, WINDOW};
use crate::prove::check::machine::{MAX_TAPES, Machine, State};
use crate::prove::check::start::{MAX_START, MAX_SYMBOLS, Run, Start};
use crate::{Control, Error, Result, memory};

/// The symbols of each tape that must be unread at the start, so that no copy waits for itself.
const MIN_BACKLOG: usize = 8 * WINDOW;
/// The most work of the run up to there.
const MAX_BACKLOG_WORK: u64 = 1 << 26;
/// The columns that the front finds between two reports of progress.
pub const REPORT_COLUMNS: u64 = 1 << 16;
/// The most letters that a copy is asked for at a time.
const MAX_REFILL: usize = 8192;

pub fn stuck() -> Error {
    Error::bug("the machine of a proved game got stuck")
}

/// Refuses to go on if `bytes` may not double, as a queue or a table does when it is full.
pub fn admit(bytes: u64, memory_limit: Option<u64>) -> Result<()> {
    let what = "the tapes and tables of the automaton";
    memory::admit(bytes.saturating_mul(2), memory_limit, what)
}

/// The run, continued until a cascade can start from it; `None` if it gets stuck or takes too long.
pub fn with_backlog(start: &Start, control: &Control) -> Result<Option<Run>> {
    let (machine, mut run, mut work) = (start.machine(), start.run().clone(), 0);
    while (0..machine.tapes()).any(|tape| run.tapes[tape].len() < run.heads[tape] + MIN_BACKLOG) {
        control.check()?;
        work += machine.cost(&run.state);
        let is_long = run.heights.len() as u64 > 2 * MAX_START || run.symbols() > MAX_SYMBOLS;
        if is_long || work > MAX_BACKLOG_WORK || run.step(machine).is_none() {
            return Ok(None);
        }
    }
    Ok(Some(run))
}

/// One copy of the machine.
#[derive(Clone, Debug)]
struct Transducer {
    state_id: StateId,
    /// What it has written and nobody has read.
    output: [Queue; MAX_TAPES],
}

/// With one tape, each copy lags behind the one that it feeds by a fixed factor, so that memory is
/// logarithmic. With several, that would be a tree, and one copy keeps its own output instead.
pub struct Cascade {
    pub table: Table,
    /// The front first. The copies after the last have not yet left the start.
    copies: Vec<Transducer>,
    at_start: Transducer,
    /// How many letters the front asks for at a time.
    refill: usize,
    /// The memory of the copies, but for what a lone copy keeps for itself.
    copied_bytes: u64,
    memory_limit: Option<u64>,
    /// The memory in use when the system was last asked for more.
    admitted_bytes: u64,
}

impl Cascade {
    /// Goes on from a run [with a backlog](with_backlog), in at most `limit` bytes.
    pub fn new(machine: &Machine, start: &Run, width: usize, limit: Option<u64>) -> Option<Self> {
        let mut table = Table::new(machine.clone(), width, limit);
        let state_id = table.state_id(&start.state, 0)?;
        let mut output: [Queue; MAX_TAPES] = Default::default();
        for (tape, output) in output.iter_mut().enumerate() {
            let unread = start.tapes[tape][start.heads[tape]..].iter();
            *output = Queue::of(unread.map(|&it| table.letter(it)).collect::<Option<_>>()?);
        }
        let at_start = Transducer { state_id, output };
        Some(Self {
            table,
            copies: vec![at_start.clone()],
            at_start,
            refill: WINDOW,
            copied_bytes: 0,
            memory_limit: limit,
            admitted_bytes: 0,
        })
    }

    /// What the front writes next on the only tape: some letters, but no more than `count`.
    pub fn take_output(&mut self, count: usize) -> Result<&[Letter]> {
        let count = count.min(MAX_REFILL);
        self.check_memory()?;
        self.supply(0, count)?;
        Ok(self.copies[0].output[0].take(count))
    }

    /// Makes a new front, which reads on where the old one's output was last taken.
    pub fn push_front(&mut self, state: &State) -> Result<()> {
        let state_id = self.table.state_id(state, 0).ok_or_else(stuck)?;
        let output = Default::default();
        self.copies.insert(0, Transducer { state_id, output });
        Ok(())
    }

    /// Lets the writers work ahead in long stretches, but not so far as to overtake a front that
    /// is at `column`.
    pub fn refill_for(&mut self, column: u64) {
        self.refill = (column / 64).clamp(WINDOW as u64, MAX_REFILL as u64) as usize;
    }

    fn check_memory(&mut self) -> Result<()> {
        let kept: u64 = self.copies[0].output.iter().map(Queue::bytes).sum();
        let bytes = self.table.bytes() + self.copied_bytes + kept;
        if bytes > self.admitted_bytes + self.admitted_bytes / 8 {
            self.admitted_bytes = bytes;
            admit(bytes, self.memory_limit)?;
        }
        Ok(())
    }

    /// Moves the front on while `take` asks for more.
    #[inline]
    pub fn run_front(&mut self, mut take: impl FnMut(&mut Table, &Block) -> bool) -> Result<()> {
        self.check_memory()?;
        let tapes = self.table.machine.tapes();
        // With one tape it reads what the next copy writes, and its own output is of no use.
        while self.table.machine.tapes() == 1 {
            let writer = self.copies.get(1);
            if writer.is_none_or(|it| it.output[0].len() < WINDOW) {
                self.supply(1, self.refill)?;
            }
            let [front, writer] = self.copies.first_chunk_mut().ok_or_else(stuck)?;
            let (input, mut state_id, mut goes_on) = (&mut writer.output[0], front.state_id, true);
            while goes_on && let Some(window) = input.window() {
                let block = self.table.block(state_id, window).ok_or_else(stuck)?;
                input.skip(block.read.into());
                state_id = block.next;
                goes_on = take(&mut self.table, &block);
            }
            front.state_id = state_id;
            if !goes_on {
                return Ok(());
            }
        }
        // Otherwise it reads its own output, if it reads at all.
        let Transducer { state_id, output } = &mut self.copies[0];
        loop {
            let input = &mut output[state_id.tape()];
            let window = input.window().or((tapes == 0).then_some(0));
            let block = window.and_then(|window| self.table.block(*state_id, window));
            let block = block.ok_or_else(stuck)?;
            input.skip(block.read.into());
            *state_id = block.next;
            for (tape, written) in output.iter_mut().zip(block.written) {
                tape.append(&self.table.letters, written);
            }
            if !take(&mut self.table, &block) {
                return Ok(());
            }
        }
    }

    /// Runs a copy until `count` of its letters wait.
    fn supply(&mut self, copy: usize, count: usize) -> Result<()> {
        // A stack and no recursion, as a far column has thousands of copies.
        let mut wanted = vec![count];
        while let Some(&count) = wanted.last() {
            let depth = copy + wanted.len() - 1;
            while self.copies.len() < depth + 2 {
                self.copied_bytes +=
                    size_of::<Transducer>() as u64 + self.at_start.output[0].bytes();
                self.check_memory()?;
                self.copies.push(self.at_start.clone());
            }
            let [reader, writer] = self.copies[depth..].first_chunk_mut().ok_or_else(stuck)?;
            let (input, output) = (&mut writer.output[0], &mut reader.output[0]);
            let (mut state_id, bytes) = (reader.state_id, output.bytes());
            while output.len() < count
                && let Some(window) = input.window()
            {
                let block = self.table.block(state_id, window).ok_or_else(stuck)?;
                input.skip(block.read.into());
                state_id = block.next;
                output.append(&self.table.letters, block.written[0]);
            }
            reader.state_id = state_id;
            self.copied_bytes += output.bytes() - bytes;
            match count.saturating_sub(output.len()) {
                0 => drop(wanted.pop()),
                missing => wanted.push(missing / 2 + WINDOW),
            }
        }
        Ok(())
    }
}
