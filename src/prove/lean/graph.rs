//! The graph that Lean checks: a chain with one node for each early column, leading into the
//! invariant. Lean checks only graphs, so the early run is written as one. Each place on a tape that
//! it reads gets a context of its own (see `check::words`), which only the real next symbol follows.

use std::array::from_fn;

use crate::prove::check::certificate::MachineArgument;
use crate::prove::check::invariant::Contexts;
use crate::prove::check::machine::{State, Symbol};
use crate::prove::check::start::Run;
use crate::prove::check::tally::Tally;
use crate::prove::check::words::Context;
use crate::prove::edges::Edges;

pub struct LeanGraph {
    /// Each node's state and tally, and the contexts that it has read and written.
    pub nodes: Vec<(State, Tally, [Contexts; 2])>,
    pub edges: Vec<Edges>,
    /// For each tape and context, its sequels. The invariant's contexts come first.
    pub sequels: Vec<Vec<Vec<(Symbol, Context)>>>,
}

impl LeanGraph {
    /// `run` stands after the sieved columns, and `later` are the edges of the invariant. `None` only
    /// if the argument is not a checked one.
    pub fn new(argument: &MachineArgument, mut run: Run, later: Vec<Edges>) -> Option<Self> {
        let (machine, invariant) = (argument.start.machine(), &argument.invariant);
        // The first step to read into a context of the invariant must be a step of the invariant,
        // as only for those are the ranges known to be narrow enough.
        let mut end = argument.start.run().clone();
        let head = end.heads[0];
        end.step(machine)?;
        while machine.tapes() > 0 && end.heads[0] == head {
            end.step(machine)?;
        }

        let (mut sequels, mut places) = (Vec::new(), Vec::new());
        for ((words, tape), head) in invariant.words.iter().zip(&end.tapes).zip(end.heads) {
            let listed = words.contexts().len() as Context;
            let own = (listed..).take(head).map(Some);
            let shared = (head..=tape.len()).map(|place| words.find(&tape[..place]));
            let contexts: Vec<_> = own.chain(shared).collect::<Option<_>>()?;
            let early = (0..head).map(|place| vec![(tape[place], contexts[place + 1])]);
            let listed = (0..listed).map(|context| words.sequels(context).to_vec());
            sequels.push(listed.chain(early).collect());
            places.push(contexts);
        }
        let heads = |run: &Run| {
            let context = |tape: usize, place: usize| places.get(tape).map_or(0, |it| it[place]);
            let ends = [run.heads, run.tapes.each_ref().map(Vec::len)];
            ends.map(|places| from_fn(|tape| context(tape, places[tape])))
        };

        let columns = end.heights.len() - run.heights.len();
        let last = columns + invariant.find(machine, &end.state, heads(&end))?;
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        for next in (1..columns).chain([last]) {
            nodes.push((run.state.clone(), run.tally, heads(&run)));
            edges.push(vec![(run.step(machine)?, next)]);
        }
        for (node, &tally) in invariant.nodes.iter().zip(&argument.graph.tallies) {
            let state = machine.unpack(&invariant.states[node.state as usize])?;
            nodes.push((state, tally, node.heads));
        }
        edges.extend(later);
        for (_, next) in edges[columns..].iter_mut().flatten() {
            *next += columns;
        }
        Some(Self {
            nodes,
            edges,
            sequels,
        })
    }
}
