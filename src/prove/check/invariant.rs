//! A set of *nodes* that the real run is said never to leave, and the steps from each. A node is a
//! state of the machine with the symbols last read and written.

use std::iter::repeat_n;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::machine::{MAX_TAPES, Machine, Packed, Stall, State, Step};
use super::words::{Context, Words};

/// The most readings that one step may branch into, and the most numbers in all their states.
const MAX_BRANCHES: usize = 1 << 12;
const MAX_BRANCHED: usize = 1 << 22;

/// The context of each tape at one of its heads; 0 for a tape that the game does not have.
pub type Contexts = [Context; MAX_TAPES];

/// A state of the machine, with what it has just read and just written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub state: u32,
    /// The contexts read, and those written.
    pub heads: [Contexts; 2],
}

#[derive(Clone, Debug)]
pub struct Invariant {
    pub words: Vec<Words>,
    pub states: IndexSet<Packed, FxBuildHasher>,
    /// The first is the real one at the start, and each other follows from an earlier one.
    pub nodes: IndexSet<Node, FxBuildHasher>,
}

/// One step from a node, on one reading that the words allow, with the state and the contexts read
/// after it.
#[derive(Clone)]
pub struct Branch {
    pub step: Step,
    pub state: State,
    pub read: Contexts,
}

impl Invariant {
    /// The number of the node with this state and these contexts, if it is listed.
    pub fn find(&self, machine: &Machine, state: &State, heads: [Contexts; 2]) -> Option<usize> {
        let state = self.states.get_index_of(&machine.pack(state)?)? as u32;
        self.nodes.get_index_of(&Node { state, heads })
    }

    /// The node to which a branch leads, if that and the words written are listed.
    pub fn target(&self, machine: &Machine, node: Node, branch: &Branch) -> Option<usize> {
        let [_, mut written] = node.heads;
        for &(tape, symbol) in &branch.step.written {
            written[tape] = self.words[tape].after(written[tape], symbol)?;
        }
        self.find(machine, &branch.state, [branch.read, written])
    }

    /// The symbols in a context.
    pub fn length(&self) -> usize {
        self.words.first().map_or(0, Words::length)
    }

    /// Every step from `node`, or `None` if the machine can get stuck. `consulted` is told each
    /// tape and context whose sequels were asked for.
    pub fn branches(
        &self,
        machine: &Machine,
        node: Node,
        mut consulted: impl FnMut(usize, Context),
    ) -> Option<Vec<Branch>> {
        let packed = &self.states[node.state as usize];
        let (step, state, [read, _]) = (Step::default(), machine.unpack(packed)?, node.heads);
        let (mut branches, mut waiting) = (Vec::with_capacity(2), Vec::with_capacity(2));
        waiting.push(Branch { step, state, read });
        for _ in 0..MAX_BRANCHES.min(MAX_BRANCHED / packed.len()) {
            let Some(mut branch) = waiting.pop() else {
                return Some(branches);
            };
            match machine.advance(&mut branch.state, &mut branch.step.written) {
                Ok(column) => {
                    branch.step.column = column;
                    branches.push(branch);
                }
                Err(Stall::Stuck) => return None,
                Err(Stall::NeedsSymbol(tape)) => {
                    consulted(tape, branch.read[tape]);
                    let sequels = self.words[tape].sequels(branch.read[tape]);
                    for (mut fed, &(symbol, next)) in repeat_n(branch, sequels.len()).zip(sequels) {
                        machine.feed(&mut fed.state, tape, symbol);
                        fed.step.read.push((tape, symbol));
                        fed.read[tape] = next;
                        waiting.push(fed);
                    }
                }
            }
        }
        None
    }
}
