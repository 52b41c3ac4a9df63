//! The graph of a checked invariant, written out, for what is derived from a proof. The real run is
//! a path in it. The checker itself only walks the graph, as this takes much more memory.
//!
//! A node's *reserve* is the fewest symbols that any path to it leaves unread on a tape.

use std::collections::VecDeque;

use super::check::certificate::MachineArgument;
use super::check::invariant::Branch;
use super::check::machine::{Step, Symbol};
use crate::{Control, Result};

/// The steps that leave a node, each with the node that it leads to.
pub type Edges = Vec<(Step, usize)>;

impl MachineArgument {
    /// The edges of each node.
    pub fn edges(&self, control: &Control) -> Result<Vec<Edges>> {
        let (machine, invariant) = (self.start.machine(), &self.invariant);
        let leaving = |&node| {
            control.check()?;
            let edge = |branch: &Branch| {
                let target = invariant.target(machine, node, branch);
                (branch.step.clone(), target.expect("it was checked"))
            };
            let branches = invariant.branches(machine, node, |_, _| ());
            Ok(branches.expect("it was checked").iter().map(edge).collect())
        };
        invariant.nodes.iter().map(leaving).collect()
    }
}

/// For each node, the fewest symbols that a path to it leaves unread on a tape, or `most` if that is
/// less. Paths begin at node 0, with `first` symbols. A step reads only what was written before it.
pub fn reserves(graph: &[Edges], tape: usize, first: usize, most: usize) -> Vec<usize> {
    let count = |symbols: &[(usize, Symbol)]| symbols.iter().filter(|it| it.0 == tape).count();
    let mut reserves = vec![most; graph.len()];
    reserves[0] = first;
    let mut waiting = VecDeque::from_iter(0..graph.len());
    while let Some(node) = waiting.pop_front() {
        for (step, next) in &graph[node] {
            let left = reserves[node].saturating_sub(count(&step.read)) + count(&step.written);
            if left < reserves[*next] {
                reserves[*next] = left;
                waiting.push_back(*next);
            }
        }
    }
    reserves
}
