//! A *dictionary*: rules that rewrite the tape and give the P-positions. They are the machine's
//! paths between a few chosen states, its *modes*.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::describe::morphism::{Code, Opening, code};
use crate::prove::check::certificate::MachineArgument;
use crate::prove::check::machine::{Step, Symbol};
use crate::prove::check::start::{Run, Start};
use crate::prove::edges::{Edges, reserves};

/// A rewriting system for the tape. In each mode just one rule's `read` begins the tape. It is taken
/// off, `written` is put on the end, and the rule's columns follow those before.
#[derive(Clone, Debug, Serialize)]
pub struct Dictionary {
    /// How many modes there are.
    pub modes: usize,
    /// In order of mode, and then of what they read.
    pub rules: Vec<Rule>,
    /// The mode after the opening.
    pub mode: usize,
    /// The tape after the opening.
    pub tape: String,
    /// The columns before the first rule.
    #[serde(flatten)]
    pub opening: Opening,
}

/// A plain tape has a bit for each row, 1 if an upper position takes it. A woven one has symbols
/// with several fields, each followed by a space.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Rule {
    /// The mode in which it applies.
    pub mode: usize,
    /// What it takes off the front of the tape.
    pub read: String,
    /// What it puts on the end.
    pub written: String,
    /// The mode after it.
    pub next: usize,
    /// Its columns, as in a morphism's coding.
    pub columns: Vec<Code>,
}

fn text<'a>(symbols: impl IntoIterator<Item = &'a Symbol>) -> String {
    let spaced = |it: &Symbol| format!("{it}{}", if it.fields() > 1 { " " } else { "" });
    symbols.into_iter().map(spaced).collect()
}

/// The fewest unread symbols that the tape has between two columns, on any path from the first node.
pub fn shortest_tape(argument: &MachineArgument, edges: &[Edges]) -> usize {
    let run = argument.start.run();
    let all = reserves(edges, 0, run.symbols() - run.heads[0], usize::MAX / 2);
    all.into_iter().min().unwrap_or(0)
}

/// A path's first mode, what it reads and its number of columns. These decide the rest of its rule.
type Key = (usize, Vec<Symbol>, usize);

/// Every different path from a node in one of the states `modes` to the next such node, with the mode
/// there. `None` if they are more than `most` or take too long, as when a cycle has no mode, or if one
/// reads more than `longest`.
pub fn paths<'a>(
    argument: &MachineArgument,
    edges: &'a [Edges],
    modes: &[usize],
    longest: usize,
    most: usize,
) -> Option<FxHashMap<Key, (Vec<&'a Step>, usize)>> {
    let mut by_state = vec![None; argument.invariant.states.len()];
    for (mode, &state) in modes.iter().enumerate() {
        by_state[state] = Some(mode);
    }
    let mode_of = |node: usize| by_state[argument.invariant.nodes[node].state as usize];
    let mut work = (1 << 16) + 16 * edges.iter().map(Vec::len).sum::<usize>();
    let (mut paths, mut is_on_path) = (FxHashMap::default(), vec![false; edges.len()]);
    let mut key = Key::default();
    for (node, mode) in (0..edges.len()).filter_map(|node| Some((node, mode_of(node)?))) {
        let (mut path, mut choices) = (Vec::<&(Step, usize)>::new(), vec![edges[node].iter()]);
        while let Some(choice) = choices.last_mut() {
            let Some(edge @ &(_, to)) = choice.next() else {
                choices.pop();
                path.pop().inspect(|(_, to)| is_on_path[*to] = false);
                continue;
            };
            work = work.checked_sub(1)?;
            if let Some(next) = mode_of(to) {
                work = work.checked_sub(path.len())?;
                let steps = || path.iter().copied().chain([edge]).map(|(step, _)| step);
                (key.0, key.2) = (mode, path.len() + 1);
                key.1.clear();
                key.1.extend(steps().flat_map(|it| &it.read).map(|it| it.1));
                if !paths.contains_key(&key) {
                    (key.1.len() <= longest && paths.len() < most).then_some(())?;
                    paths.insert(key.clone(), (steps().collect(), next));
                }
            } else {
                (!std::mem::replace(&mut is_on_path[to], true)).then_some(())?;
                path.push(edge);
                choices.push(edges[to].iter());
            }
        }
    }
    Some(paths)
}

impl Dictionary {
    /// The dictionary with these states as its `modes`. The graph vouches for the run from its first
    /// node on, and the run from `rewound` shows from how early on the same rules serve.
    pub(in crate::describe) fn check(
        argument: &MachineArgument,
        edges: &[Edges],
        modes: &[usize],
        rewound: &Start,
    ) -> Option<Self> {
        let (machine, states) = (rewound.machine(), &argument.invariant.states);
        let longest = shortest_tape(argument, edges);
        let paths = paths(argument, edges, modes, longest, usize::MAX)?;
        let mode_of = |run: &Run| {
            let state = states.get_index_of(&machine.pack(&run.state)?)?;
            modes.iter().rposition(|&it| it == state)
        };
        let (mut run, first_node) = (rewound.run().clone(), argument.start.run().heights.len());
        let (mut first, mut last_cut) = (0, None::<[usize; 4]>);
        loop {
            let column = run.heights.len();
            if let Some(mode) = mode_of(&run) {
                let is_rule = last_cut.is_some_and(|[mode, head, end, before]| {
                    let read = run.tapes[0][head..run.heads[0]].to_vec();
                    run.heads[0] <= end && paths.contains_key(&(mode, read, column - before))
                });
                first = if is_rule { first } else { column };
                last_cut = Some([mode, run.heads[0], run.symbols(), column]);
                if column >= first_node {
                    break;
                }
            }
            (column <= first_node + edges.len()).then_some(())?;
            run.step(machine)?;
        }
        let mut run = rewound.run().clone();
        (run.heights.len()..first).try_for_each(|_| run.step(machine).map(drop))?;
        let rules = paths.iter().map(|((mode, read, _), (steps, next))| Rule {
            mode: *mode,
            read: text(read),
            written: text(steps.iter().flat_map(|it| &it.written).map(|it| &it.1)),
            next: *next,
            columns: steps.iter().map(|it| code(it.column)).collect(),
        });
        Some(Self {
            modes: modes.len(),
            mode: mode_of(&run)?,
            tape: text(&run.tapes[0][run.heads[0]..]),
            opening: Opening::of(&run),
            rules: rules.sorted().collect(),
        })
    }
}
