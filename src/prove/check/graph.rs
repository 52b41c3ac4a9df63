//! The check that an invariant holds the real run, and is closed.

use super::invariant::Invariant;
use super::machine::{MAX_TAPES, Machine};
use super::start::Run;
use super::tally::{Lattice, Tally};
use super::{Checked, Flaw, require};
use crate::Control;

/// What the steps between the nodes of a closed invariant count.
#[derive(Clone, Debug)]
pub struct Graph {
    /// For each node, the tally after some walk to it from the start.
    pub tallies: Vec<Tally>,
    /// Holds the difference between the tallies of any two walks to one node.
    pub cycles: Lattice,
    /// The most symbols that one step reads.
    pub longest_reading: usize,
}

impl Graph {
    /// Succeeds only if the run that stands at `start` is at a node before every later column.
    pub fn check(
        machine: &Machine,
        start: &Run,
        invariant: &Invariant,
        control: &Control,
    ) -> Checked<Self> {
        let (words, nodes) = (&invariant.words, &invariant.nodes);
        let has_each_tape = words.len() == machine.tapes();
        require(has_each_tape, "game", "it has another number of tapes")?;
        let (mut read, mut written) = ([0; MAX_TAPES], [0; MAX_TAPES]);
        for (tape, words) in words.iter().enumerate() {
            let (before, unread) = start.tapes[tape].split_at(start.heads[tape]);
            let contexts = words.find(before).and_then(|first| {
                let follow = |at, &symbol| words.after(at, symbol);
                Some((first, unread.iter().try_fold(first, follow)?))
            });
            let why = format!("tape {tape} has a word that is not listed");
            (read[tape], written[tape]) = contexts.ok_or_else(|| Flaw::at("start", why))?;
        }
        let is_first = invariant.find(machine, &start.state, [read, written]) == Some(0);
        require(is_first, "start", "the game is not at the first node")?;

        let mut tallies = vec![None; nodes.len()];
        tallies[0] = Some(start.tally);
        let (mut cycles, mut longest_reading) = (Lattice::default(), 0);
        for (index, &node) in nodes.iter().enumerate() {
            if index % 64 == 0 {
                control.report("checking the nodes", index as u64, Some(nodes.len() as u64))?;
            }
            let flaw = |what: &str| Flaw::at("closure", format!("node {index} {what}"));
            let tally = tallies[index].ok_or_else(|| flaw("follows from no earlier node"))?;
            let branches = invariant.branches(machine, node, |_, _| ());
            for branch in branches.ok_or_else(|| flaw("lets the machine get stuck"))? {
                let mut tally = tally;
                tally.step(&branch.step);
                longest_reading = longest_reading.max(branch.step.read.len());
                let next = invariant.target(machine, node, &branch);
                let next =
                    next.ok_or_else(|| flaw("leads to a node or word that is not listed"))?;
                let cycle = tally - *tallies[next].get_or_insert(tally);
                let overflow = || flaw("closes a cycle with huge counts");
                cycles.include(cycle).ok_or_else(overflow)?;
            }
        }
        Ok(Self {
            tallies: tallies.into_iter().flatten().collect(),
            cycles,
            longest_reading,
        })
    }
}
