//! Grows an invariant from where the game's own run stands. It adds every node and every context of
//! a tape that a step can reach, until no step adds one.

use std::collections::BinaryHeap;

use itertools::Itertools;

use super::Budget;
use crate::prove::check::invariant::{Branch, Invariant, Node};
use crate::prove::check::machine::{MAX_TAPES, Machine, State};
use crate::prove::check::start::Run;
use crate::prove::check::words::Words;
use crate::{Control, Result};

/// Why one length of context gave no theorem.
#[derive(PartialEq)]
pub enum Failure {
    /// The words allow a reading that leads far from anything real; longer ones may not.
    Strayed,
    /// The machine forgot a line too soon, or ran out of room.
    Stuck,
    /// There is more to do than was allowed.
    Unfinished,
    /// The invariant is closed, but does not decide the slopes.
    NoLaw,
}

pub struct Search {
    pub invariant: Invariant,
    /// Nodes whose steps are still to be followed. The most imbalanced go first, so that a search
    /// that will stray does so early.
    agenda: BinaryHeap<(u32, u32)>,
    /// For each tape and context, the nodes that must be followed again if it gains a sequel.
    readers: [Vec<Vec<u32>>; MAX_TAPES],
    pub spent: Budget,
}

/// What a node costs beside its state, in the units of [`Budget::size`].
pub const NODE_SIZE: u64 = 100;

/// A step sorts and searches its marks, so each costs more in a large state, and more again once
/// they outgrow the cache.
fn weighted(cost: u64) -> u64 {
    match cost {
        ..256 => cost,
        256..4096 => 2 * cost,
        _ => 7 * cost,
    }
}

fn word_size(length: usize) -> u64 {
    NODE_SIZE + 4 * length as u64
}

/// How far a state is from the usual. A search that is going to fail makes it grow for ever.
pub fn imbalance(state: &State) -> u32 {
    let queued: usize = state.queues.iter().map(|queue| queue.len()).sum();
    state.ceiling.unsigned_abs() + queued as u32
}

impl Search {
    /// Starts from where `run` stands, with the words that it has written and not yet read.
    pub fn new(machine: &Machine, run: &Run, length: usize, max_size: u64) -> Option<Self> {
        let (mut spent, mut heads) = (Budget::default(), [[0; MAX_TAPES]; 2]);
        let size = |words: &Words| words.contexts().len() as u64 * word_size(length);
        let words = (0..machine.tapes()).map(|tape| {
            let (read, unread) = run.tapes[tape].split_at(run.heads[tape]);
            let mut words = Words::new(length);
            heads[0][tape] = words.learn(read);
            heads[1][tape] = heads[0][tape];
            for &symbol in unread {
                heads[1][tape] = words.allow(heads[1][tape], symbol);
                // A search that is cut short here is too large to be closed.
                if size(&words) > max_size {
                    break;
                }
            }
            spent.size += size(&words);
            spent.work += unread.len() as u64 / 4;
            words
        });
        Some(Self {
            invariant: Invariant {
                words: words.collect(),
                states: [machine.pack(&run.state)?].into_iter().collect(),
                nodes: [Node { state: 0, heads }].into_iter().collect(),
            },
            agenda: [(0, 0)].into(),
            readers: Default::default(),
            spent,
        })
    }

    /// Goes on until the invariant is closed, or else tells why it stopped.
    pub fn close(
        &mut self,
        machine: &Machine,
        max_imbalance: u32,
        allowed: Budget,
        control: &Control,
    ) -> Result<Option<Failure>> {
        for followed in 0_u64.. {
            if followed % 64 == 0 {
                let nodes = self.invariant.nodes.len() as u64;
                control.report("closing the machine", nodes, None)?;
            }
            if self.spent.size >= allowed.size || self.spent.work >= allowed.work {
                return Ok(Some(Failure::Unfinished));
            }
            let Some((imbalance, index)) = self.agenda.pop() else {
                break;
            };
            if imbalance > max_imbalance {
                return Ok(Some(Failure::Strayed));
            }
            if self.follow(machine, index).is_none() {
                return Ok(Some(Failure::Stuck));
            }
        }
        Ok(None)
    }

    fn follow(&mut self, machine: &Machine, index: u32) -> Option<()> {
        let node = self.invariant.nodes[index as usize];
        // Each symbol that is tried costs a copy of the state, and each branch a step.
        let numbers = self.invariant.states[node.state as usize].len() as u64;
        let branches = self.invariant.branches(machine, node, |tape, context| {
            self.spent.work += 8 + numbers / 16;
            self.spent.size += 1;
            let readers = &mut self.readers[tape];
            if readers.len() <= context as usize {
                readers.resize(context as usize + 1, Vec::new());
            }
            readers[context as usize].push(index);
        })?;
        for Branch { step, state, read } in branches {
            self.spent.work += 16 + weighted(machine.cost(&state)) + step.written.len() as u64;
            let [_, mut written] = node.heads;
            for (tape, symbol) in step.written {
                let (words, context) = (&mut self.invariant.words[tape], written[tape]);
                if words.after(context, symbol).is_none() {
                    self.spent.size += word_size(words.length());
                    // The context gains a sequel, so the nodes that read it have new steps.
                    if let Some(readers) = self.readers[tape].get_mut(context as usize) {
                        readers.sort_unstable();
                        self.agenda
                            .extend(readers.drain(..).dedup().map(|it| (0, it)));
                    }
                }
                written[tape] = words.allow(context, symbol);
            }
            let (packed, imbalance) = (machine.pack(&state)?, imbalance(&state));
            let length = packed.len() as u64;
            let (number, is_new) = self.invariant.states.insert_full(packed);
            self.spent.size += if is_new { length } else { 0 };
            let (state, heads) = (number as u32, [read, written]);
            if let (index, true) = self.invariant.nodes.insert_full(Node { state, heads }) {
                self.spent.size += NODE_SIZE;
                self.agenda.push((imbalance, index as u32));
            }
        }
        Some(())
    }
}
