//! The machine's transition table, for a *window* of several letters at a time.
//!
//! An entry is a [`Block`]: all the columns that a state finds, and all that it writes, on one
//! window. Few of the possible windows occur, so each entry is worked out when it is first needed.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::prove::check::machine::{MAX_TAPES, Machine, Packed, Stall, State, Symbol};

/// A symbol's number in the alphabet.
pub type Letter = u8;
/// The letters that a block may read, the first in the lowest byte.
pub type Window = u128;
pub const WINDOW: usize = size_of::<Window>();
/// Letters and cells are copied this many at a time, so the arenas have as many to spare.
pub const CHUNK: usize = 32;

/// A block ends once it has this many columns, or once a floor has risen this far.
pub const MAX_BLOCK: usize = 256;
const MAX_RISE: i32 = 8000;
/// The blocks are forgotten when they take more memory than this, or than a share of the limit.
const MAX_BLOCK_BYTES: u64 = 64 << 20;

/// A state between two blocks, and the tape that it reads next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateId(u32);

impl StateId {
    /// No id is 0, which marks a free slot.
    fn new(state: usize, tape: usize) -> Self {
        Self(((state + 1) << 2 | tape) as u32)
    }

    fn state(self) -> usize {
        (self.0 >> 2) as usize - 1
    }

    pub fn tape(self) -> usize {
        (self.0 & 3) as usize
    }
}

/// The steps that follow a state, given a window.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Block {
    window: Window,
    from: StateId,
    pub next: StateId,
    /// How many letters of the window it reads.
    pub read: u16,
    pub rises: [u16; 2],
    /// Where its columns start in [`Table::cells`], and their number.
    pub cells: (u32, u16),
    /// For each tape, where what it writes starts in [`Table::letters`], and its length.
    pub written: [(u32, u16); MAX_TAPES],
}

pub struct Table {
    pub machine: Machine,
    /// Keeps the letters of a window that count.
    mask: Window,
    states: IndexSet<Packed, FxBuildHasher>,
    alphabet: IndexSet<Symbol, FxBuildHasher>,
    /// Open addressing, so that only one load waits for the previous block.
    slots: Vec<Block>,
    blocks: usize,
    /// For each column of each block, twice its height above the block's first floor, plus its side.
    pub cells: Vec<u16>,
    pub letters: Vec<Letter>,
    /// If states are being counted, each with the first column before which it was met.
    pub met: Option<FxHashMap<Packed, u64>>,
    /// The column at which the front copy began its block.
    pub column: u64,
    /// About the memory of what is never forgotten.
    kept_bytes: u64,
    max_block_bytes: u64,
    /// What the blocks have cost to work out.
    pub work: u64,
}

impl Table {
    /// A block reads up to `width` symbols.
    pub fn new(machine: Machine, width: usize, memory_limit: Option<u64>) -> Self {
        Self {
            machine,
            mask: Window::MAX >> (8 * (WINDOW - width)),
            states: IndexSet::default(),
            alphabet: IndexSet::default(),
            slots: vec![Block::default(); 64],
            blocks: 0,
            cells: vec![0; CHUNK],
            letters: vec![0; CHUNK],
            met: None,
            column: 0,
            kept_bytes: 0,
            max_block_bytes: memory_limit.map_or(MAX_BLOCK_BYTES, |it| MAX_BLOCK_BYTES.min(it / 8)),
            work: 0,
        }
    }

    fn block_bytes(&self) -> u64 {
        (size_of_val(&*self.slots) + size_of_val(&*self.cells) + self.letters.len()) as u64
    }

    pub fn bytes(&self) -> u64 {
        self.kept_bytes + self.block_bytes()
    }

    pub fn symbol(&self, letter: Letter) -> Symbol {
        self.alphabet[usize::from(letter)]
    }

    /// `None` if the alphabet is full.
    pub fn letter(&mut self, symbol: Symbol) -> Option<Letter> {
        self.alphabet.insert_full(symbol).0.try_into().ok()
    }

    pub fn state_id(&mut self, state: &State, tape: usize) -> Option<StateId> {
        let packed = self.machine.pack(state)?;
        let bytes = 48 + size_of_val(&*packed) as u64;
        let (state, is_new) = self.states.insert_full(packed);
        self.kept_bytes += if is_new { bytes } else { 0 };
        Some(StateId::new(state, tape))
    }

    /// The slot that has this block, or else the free one where it belongs.
    #[inline]
    fn slot(&self, from: StateId, window: Window) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let [low, high] = [window as u64, (window >> 64) as u64];
        let hash = (low.wrapping_mul(ODD).rotate_left(29) ^ high).wrapping_mul(ODD) >> 40;
        let mut index = hash as usize + from.0 as usize * 5;
        loop {
            index &= self.slots.len() - 1;
            let slot = &self.slots[index];
            if (slot.from, slot.window) == (from, window) || slot.from == StateId::default() {
                return index;
            }
            index += 1;
        }
    }

    /// `None` if the machine is stuck.
    #[inline]
    pub fn block(&mut self, from: StateId, window: Window) -> Option<Block> {
        let window = window & self.mask;
        let found = &self.slots[self.slot(from, window)];
        if found.from == from {
            return Some(*found);
        }
        self.work_out(from, window)
    }

    #[cold]
    #[inline(never)]
    fn work_out(&mut self, from: StateId, window: Window) -> Option<Block> {
        self.make_room();
        let mut state = self.machine.unpack(&self.states[from.state()])?;
        let input = &window.to_le_bytes()[..self.mask.count_ones() as usize / 8];
        let (mut cells, mut output) = (Vec::new(), [const { Vec::new() }; MAX_TAPES]);
        let (mut rises, mut read, mut next_tape) = ([0; 2], 0, from.tape());
        let mut written = Vec::new();
        while cells.len() < MAX_BLOCK && rises[0].max(rises[1]) < MAX_RISE {
            match self.machine.advance(&mut state, &mut written) {
                Ok(column) => {
                    let height = rises[column.side] + column.height;
                    cells.push(2 * height as u16 + column.side as u16);
                    rises = [0, 1].map(|side| rises[side] + column.rises[side]);
                    for &(tape, symbol) in &written {
                        output[tape].push(self.letter(symbol)?);
                    }
                    self.work += 16 + self.machine.cost(&state);
                    self.count(&state, cells.len())?;
                }
                Err(Stall::NeedsSymbol(tape)) if tape == from.tape() && read < input.len() => {
                    let symbol = self.symbol(input[read]);
                    self.machine.feed(&mut state, tape, symbol);
                    read += 1;
                }
                Err(Stall::NeedsSymbol(tape)) => {
                    next_tape = tape;
                    break;
                }
                Err(Stall::Stuck) => return None,
            }
        }
        let [rows, second, third] = output.map(|letters| store(&mut self.letters, &letters));
        let block = Block {
            window,
            from,
            next: self.state_id(&state, next_tape)?,
            read: read as u16,
            rises: [rises[0].try_into().ok()?, rises[1].try_into().ok()?],
            cells: store(&mut self.cells, &cells)?,
            written: [rows?, second?, third?],
        };
        let index = self.slot(from, window);
        self.slots[index] = block;
        self.blocks += 1;
        Some(block)
    }

    /// Keeps three slots in four free, so that a block is mostly in the first one tried.
    fn make_room(&mut self) {
        let is_crowded = 4 * self.blocks >= self.slots.len();
        if self.block_bytes() > self.max_block_bytes * if is_crowded { 1 } else { 2 } {
            self.slots.fill(Block::default());
            self.blocks = 0;
            self.cells.truncate(CHUNK);
            self.letters.truncate(CHUNK);
        } else if is_crowded {
            let larger = vec![Block::default(); 2 * self.slots.len()];
            let old = std::mem::replace(&mut self.slots, larger).into_iter();
            for block in old.filter(|block| block.from != StateId::default()) {
                let index = self.slot(block.from, block.window);
                self.slots[index] = block;
            }
        }
    }

    /// Notes a state that is met so many columns into a block, if states are being counted.
    fn count(&mut self, state: &State, into_block: usize) -> Option<()> {
        if let Some(met) = &mut self.met {
            let packed = self.machine.pack(state)?;
            let bytes = 48 + size_of_val(&*packed) as u64;
            met.entry(packed).or_insert_with(|| {
                self.kept_bytes += bytes;
                self.column + into_block as u64
            });
        }
        Some(())
    }
}

/// Adds `items` to an arena, before its spare end, and tells where they start and how many they are.
fn store<T: Copy>(arena: &mut Vec<T>, items: &[T]) -> Option<(u32, u16)> {
    let start = arena.len() - CHUNK;
    arena.splice(start..start, items.iter().copied());
    Some((start.try_into().ok()?, items.len().try_into().ok()?))
}
