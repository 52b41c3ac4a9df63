//! The machine run on its own output, from the sieved columns up to the start of an invariant.

use super::machine::{MAX_TAPES, Machine, Stall, State, Step, Symbol, Watch};
use super::tally::Tally;
use super::{Checked, Flaw, require, sieve};
use crate::Control;
use crate::game::Game;

/// The most columns that are sieved before the machine takes over.
pub const MAX_SIEVED: u64 = 1 << 13;
/// The latest column at which an invariant may start.
pub const MAX_START: u64 = 1 << 21;
/// The most symbols that may be written before it.
pub const MAX_SYMBOLS: usize = 1 << 24;

/// A game's machine with its real run. Nothing but the machine's own steps can change it.
#[derive(Clone, Debug)]
pub struct Start {
    game: Game,
    watches: Vec<Watch>,
    sieved: u64,
    machine: Machine,
    run: Run,
}

impl Start {
    pub fn new(game: &Game, watches: Vec<Watch>, sieved: u64, control: &Control) -> Checked<Self> {
        let machine = Machine::new(game, &watches).map_err(|why| Flaw::at("game", why))?;
        let least = game.ending().columns();
        let why = format!("from {least} to {MAX_SIEVED} columns may be sieved");
        require((least..=MAX_SIEVED).contains(&sieved), "start", why)?;
        let mut run = Run::default();
        for (x, column) in (0..).zip(sieve::heights(game, sieved, control)?) {
            run.heights.push(column[0]);
            run.further.extend(column[1..].iter().map(|&y| [x, y]));
        }
        let too_early = || Flaw::at("start", "the sieved columns do not part the two sides");
        let (state, floors) = machine
            .first_state(&run.positions(), sieved)
            .ok_or_else(too_early)?;
        (run.state, run.tally) = (state, Tally::at(sieved as i64, floors));
        Ok(Self {
            game: game.clone(),
            watches,
            sieved,
            machine,
            run,
        })
    }

    /// The same machine just after its sieved columns, where its tapes are empty.
    pub fn rewound(&self, control: &Control) -> Checked<Self> {
        Self::new(&self.game, self.watches.clone(), self.sieved, control)
    }

    pub fn run_while(
        mut self,
        control: &Control,
        mut goes_on: impl FnMut(&Run) -> bool,
    ) -> Checked<Self> {
        while goes_on(&self.run) {
            control.check()?;
            let column = self.run.heights.len() as u64;
            let has_room = column < MAX_START && self.run.symbols() < MAX_SYMBOLS;
            if !has_room || self.run.step(&self.machine).is_none() {
                let why = format!("the machine is stuck or full at column {column}");
                return Err(Flaw::at("start", why));
            }
        }
        Ok(self)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn watches(&self) -> &[Watch] {
        &self.watches
    }

    /// The columns that were sieved.
    pub fn sieved(&self) -> u64 {
        self.sieved
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn run(&self) -> &Run {
        &self.run
    }
}

/// The real course of the game, up to some column.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// The lowest P-position of every column so far.
    pub heights: Vec<u64>,
    /// The terminal positions above those.
    pub further: Vec<[u64; 2]>,
    pub state: State,
    pub tapes: [Vec<Symbol>; MAX_TAPES],
    /// How many symbols of each tape have been read.
    pub heads: [usize; MAX_TAPES],
    pub tally: Tally,
}

impl Run {
    /// All P-positions so far, in order.
    pub fn positions(&self) -> Vec<[u64; 2]> {
        let lowest = (0..).zip(&self.heights).map(|(x, &y)| [x, y]);
        let mut all = Vec::from_iter(lowest.chain(self.further.iter().copied()));
        all.sort();
        all
    }

    /// The symbols on all tapes.
    pub fn symbols(&self) -> usize {
        self.tapes.iter().map(Vec::len).sum()
    }

    /// Makes one step, unless the machine is stuck.
    pub fn step(&mut self, machine: &Machine) -> Option<Step> {
        let mut step = Step::default();
        step.column = loop {
            match machine.advance(&mut self.state, &mut step.written) {
                Ok(column) => break column,
                Err(Stall::Stuck) => return None,
                Err(Stall::NeedsSymbol(tape)) => {
                    let symbol = *self.tapes[tape].get(self.heads[tape])?;
                    self.heads[tape] += 1;
                    step.read.push((tape, symbol));
                    machine.feed(&mut self.state, tape, symbol);
                }
            }
        };
        self.heights.push(self.tally.step(&step) as u64);
        for &(tape, symbol) in &step.written {
            self.tapes[tape].push(symbol);
        }
        Some(step)
    }
}
