//! The check that a morphism's fixed point is the run of a machine with at most one tape.
//!
//! The witness is a graph whose edges are steps of the machine, with a map `f` on its vertices. If
//! what each edge v → v′ writes spells a path from f(v) to f(v′), then the tape spells a path, which
//! is the fixed point of that substitution of paths for edges.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::describe::morphism::{Code, Morphism, Opening, code};
use crate::prove::check::machine::{Packed, Stall, State, Symbol};
use crate::prove::check::start::Start;

/// The most columns between two readings.
const MAX_COLUMNS: usize = 1 << 20;

/// What the machine does until it next needs a symbol.
pub struct Step {
    pub state: u32,
    pub written: Vec<Symbol>,
    pub columns: Vec<Code>,
}

/// The machine with a state for each moment at which it needs a symbol. One without a tape gets a
/// blank one, and reads and writes a blank in each column.
pub struct Transducer<'a> {
    start: &'a Start,
    states: IndexSet<Packed, FxBuildHasher>,
    /// By state and symbol read. The first is from the start, and reads nothing.
    steps: IndexMap<Option<(u32, Symbol)>, Step, FxBuildHasher>,
    /// About the numbers that are stored.
    pub size: u64,
}

impl<'a> Transducer<'a> {
    /// The tapes of `start` are empty. `None` if there are several, or the machine is stuck.
    pub fn new(start: &'a Start) -> Option<Self> {
        (start.machine().tapes() <= 1 && start.run().symbols() == 0).then_some(())?;
        let mut transducer = Self {
            start,
            states: IndexSet::default(),
            steps: IndexMap::default(),
            size: 0,
        };
        let first = transducer.run(start.run().state.clone())?;
        transducer.steps.insert(None, first);
        Some(transducer)
    }

    pub fn step(&self, number: u32) -> &Step {
        &self.steps[number as usize]
    }

    /// The number of the step that reads `symbol`, unless the machine is stuck.
    pub fn read(&mut self, state: u32, symbol: Symbol) -> Option<u32> {
        let key = Some((state, symbol));
        if let Some(number) = self.steps.get_index_of(&key) {
            return Some(number as u32);
        }
        let mut state = self.start.machine().unpack(&self.states[state as usize])?;
        self.start.machine().feed(&mut state, 0, symbol);
        let step = self.run(state)?;
        Some(self.steps.insert_full(key, step).0 as u32)
    }

    fn run(&mut self, mut state: State) -> Option<Step> {
        let machine = self.start.machine();
        let (mut written, mut columns, mut taped) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            match machine.advance(&mut state, &mut taped) {
                Ok(column) if columns.len() < MAX_COLUMNS => columns.push(code(column)),
                Err(Stall::NeedsSymbol(_)) => break,
                _ => return None,
            }
            written.extend(taped.iter().map(|it| it.1));
            if machine.tapes() == 0 {
                written.push(Symbol::default());
                break;
            }
        }
        let packed = machine.pack(&state)?;
        self.size += (32 + packed.len() + 2 * written.len() + 4 * columns.len()) as u64;
        Some(Step {
            state: self.states.insert_full(packed).0 as u32,
            written,
            columns,
        })
    }
}

/// A vertex of the witness. The first is where the machine first needs a symbol, and each other is
/// reached from an earlier one.
#[derive(Clone)]
pub struct Vertex {
    pub f: u32,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub symbol: Symbol,
    pub to: u32,
    /// The letter of the morphism that stands for it; none if it finds no column.
    pub letter: Option<u32>,
}

/// `Some` only if the morphism gives the P-positions of the transducer's game.
pub fn check(transducer: &mut Transducer, witness: &[Vertex], morphism: &Morphism) -> Option<()> {
    let require = |holds: bool| holds.then_some(());
    // The letters of the path from `from` that spells what a step writes, if it ends at f(`to`).
    let spelt = |step: &Step, mut at: u32, to: u32| {
        let mut letters = Vec::new();
        for &symbol in &step.written {
            let edges = &witness.get(at as usize)?.edges;
            let edge = edges.iter().find(|edge| edge.symbol == symbol)?;
            letters.extend(edge.letter);
            at = edge.to;
        }
        (at == witness.get(to as usize)?.f).then_some(letters)
    };
    let is_letter = |letter: u32, image: &[u32], step: &Step| {
        require(*morphism.images.get(letter as usize)? == image)?;
        require(*morphism.coding.get(letter as usize)? == step.columns)
    };

    require(morphism.opening == Opening::of(transducer.start.run()))?;
    let first = transducer.step(0);
    let image = [vec![morphism.start], spelt(first, 0, 0)?].concat();
    is_letter(morphism.start, &image, first)?;
    let mut states = vec![None; witness.len()];
    states[0] = Some(first.state);
    for (index, vertex) in witness.iter().enumerate() {
        for edge in &vertex.edges {
            let step = transducer.read(states[index]?, edge.symbol)?;
            let step = transducer.step(step);
            let image = spelt(step, vertex.f, edge.to)?;
            require(*states[edge.to as usize].get_or_insert(step.state) == step.state)?;
            require(edge.letter.is_none() == step.columns.is_empty())?;
            if let Some(letter) = edge.letter {
                is_letter(letter, &image, step)?;
            }
        }
    }
    Some(())
}
