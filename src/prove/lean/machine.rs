//! Prints a proof by the machine as the `Certificate` of `Check.lean`, and estimates whether Lean
//! can check it in time.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;

use super::graph::LeanGraph;
use super::scaled::{Scaled, surd};
use super::table::{packed, table};
use super::{Theorem, claim, list, states};
use crate::prove::check::bounds::EXCESS_UNIT;
use crate::prove::check::certificate::{Line, MachineArgument};
use crate::prove::check::machine::{LOWER, Step, Symbol, UPPER};
use crate::prove::check::surd::Surd;
use crate::prove::check::tally::{Count, Tally};
use crate::prove::edges::reserves;
use crate::{Control, Error, Result};

/// The most seconds that Lean may need, by the estimate of [`obstacle`], and the most for one call
/// of its kernel, which fills about 100 MB a second.
const MAX_SECONDS: [f64; 2] = [540.0, 50.0];
/// No node asks for more symbols than this to be unread. By that *reserve* Lean sees that a symbol is
/// always there to be read, as it is while the sides are apart.
const MAX_RESERVE: usize = 1000;

/// The first two have the words of a claim about normal play, and about another ending.
const MODULES: &[&str] = modules!(
    Machine/Statement Machine/Ending Recursion Machine/Surd Machine/Quad Machine/Marks
    Machine/Columns Machine/Board Machine/Window Machine/Lane Machine/Step Machine/Start
    Machine/Words Machine/Table Machine/Check
);

/// Why the argument is too large for Lean, if it is. The weights are measured seconds.
pub fn obstacle(argument: &MachineArgument) -> Option<String> {
    let (start, invariant) = (&argument.start, &argument.invariant);
    let (sieved, seeds) = (start.sieved() as f64, start.machine().seeds.len() as f64);
    // A step compares each mark with the others.
    let states = invariant.states.iter();
    let marks = states.map(|it| it.len() as f64 / 3.0 + seeds);
    let most = marks.clone().fold(0.0, f64::max);
    let states: f64 = marks.map(|marks| 0.08 + 2e-4 * marks * marks).sum();
    let nodes = 0.018 * (invariant.nodes.len() + start.run().heights.len()) as f64;
    let attacks = (sieved + start.game().ending().len() as f64) * seeds;
    let (columns, first) = (1e-3 * sieved * attacks, 1e-3 * attacks * (most + 10.0));
    let all = 30.0 + states + nodes + columns + first;
    let longest = first.max(2e-4 * most * most);
    let (nodes, states) = (invariant.nodes.len(), invariant.states.len());
    (all > MAX_SECONDS[0] || longest > MAX_SECONDS[1]).then(|| {
        format!(
            "with {nodes} nodes, {states} states and {sieved} columns sieved, it would take over 10 \
             minutes or 8 GB"
        )
    })
}

pub fn theorem(argument: &MachineArgument, lines: &[Line], control: &Control) -> Result<Theorem> {
    let (start, machine) = (&argument.start, argument.start.machine());
    let (game, first) = (start.game(), start.rewound(control)?);
    let graph = LeanGraph::new(argument, first.run().clone(), argument.edges(control)?);
    let graph = graph.ok_or_else(|| Error::bug("a checked run leaves its invariant"))?;
    let sequels = graph.sequels.iter().flatten().flatten();
    let lists = Lists {
        argument,
        scaled: Scaled::new(machine, &argument.laws, lines),
        alphabet: sequels.map(|&(symbol, _)| symbol).collect(),
        graph,
    };
    let scaled = &lists.scaled;
    let (entries, states) = lists.entries();
    control.check()?;
    let (node_bits, nodes) = packed("nodes", &lists.nodes(&states));
    let (bias, contexts) = lists.contexts();
    let (context_bits, contexts) = packed("contexts", &contexts);
    let stage = |stage: usize| {
        let weight = |&symbol: &Symbol| {
            let mut tally = Tally::default();
            tally.write(&[(0, symbol)]);
            surd(&scaled.written(&tally, stage))
        };
        let weights = list(lists.alphabet.iter().map(weight));
        format!("⟨{weights}, {}⟩", scaled.law(stage))
    };
    let floor = |side: usize| scaled.floor(&first.run().tally, side).to_string();
    let cell = |[x, y]: &[u64; 2]| format!("({x}, {y})");
    let kind = format!("(Entry {})", scaled.radicand);
    let (ending, conclusion, modules) = match game.is_plain() {
        true => ("{}", "cordial rfl", 1),
        false => ("ending", "sound", 2),
    };
    let proof = format!(
        include_str!("machine.lean.in"),
        radicand = scaled.radicand,
        entries = table("entries", &kind, entries, 1),
        contexts = contexts,
        nodes = nodes,
        node_bits = node_bits,
        context_bits = context_bits,
        bias = bias,
        lanes = states::lanes(machine, &lists.alphabet),
        diagonal = machine.diagonal.unwrap_or(0),
        cells = list(first.run().positions().iter().map(cell)),
        columns = start.sieved(),
        ending = ending,
        conclusion = conclusion,
        floors = [LOWER, UPPER].map(floor).join(", "),
        tapes = machine.tapes().max(1),
        stages = scaled.stages,
        stage_list = list((0..scaled.stages).map(stage)),
        scale = scaled.scale.rational,
        root = (BigInt::from(scaled.radicand) << 256_u32).sqrt(),
        lower_law = scaled.law(scaled.stages + LOWER),
        upper_law = scaled.law(scaled.stages + UPPER),
    );
    let (vocabulary, library) = MODULES.split_at(modules);
    Ok(Theorem {
        vocabulary,
        claim: claim(game, [LOWER, UPPER].map(|side| scaled.beam(side))),
        library,
        proof,
    })
}

/// What the certificate's three long lists are made from.
struct Lists<'a> {
    argument: &'a MachineArgument,
    graph: LeanGraph,
    scaled: Scaled<'a>,
    /// The symbols of all tapes.
    alphabet: IndexSet<Symbol>,
}

impl Lists<'_> {
    fn symbol(&self, symbol: &Symbol) -> usize {
        let number = self.alphabet.get_index_of(symbol);
        number.expect("each symbol follows some context")
    }

    /// Lean numbers the contexts of all tapes together.
    fn context(&self, tape: usize, context: u32) -> usize {
        let before = self.graph.sequels[..tape].iter().map(Vec::len);
        before.sum::<usize>() + context as usize
    }

    /// Each different `Entry` as a block, and the number of each node's. Nodes with one state share it if
    /// their terms are the same too.
    fn entries(&self) -> (Vec<String>, Vec<usize>) {
        let (mut states, mut numbers) = (IndexSet::new(), Vec::new());
        for (state, tally, _) in &self.graph.nodes {
            let lag = tally[Count::Column] - tally[Count::Floor(LOWER)];
            let facts = states::state(self.argument.start.machine(), state, lag);
            let terms = self.scaled.terms(tally);
            numbers.push(states.insert_full(format!("{facts},\n    {terms}")).0);
        }
        let symbol = |(tape, symbol): &(usize, _)| format!("({tape}, {})", self.symbol(symbol));
        let word = |word: &[_]| list(word.iter().map(symbol));
        let mut steps = vec![BTreeSet::new(); states.len()];
        for (edges, &number) in self.graph.edges.iter().zip(&numbers) {
            for (step @ Step { column, .. }, next) in edges {
                let (side, height) = (column.side == UPPER, column.height);
                // A missing upper side keeps its floor on y = x.
                let (lower, upper) = (column.rises[LOWER], column.rises[UPPER].max(1));
                let (read, written, next) = (word(&step.read), word(&step.written), numbers[*next]);
                let step =
                    format!("⟨{read}, {side}, {height}, {lower}, {upper}, {written}, {next}⟩");
                steps[number].insert(step);
            }
        }
        let entry = |(state, steps)| format!(".list [\n  ⟨{state},\n    {}⟩]", list(steps));
        (states.iter().zip(&steps).map(entry).collect(), numbers)
    }

    /// The digits of each node, for `Node.unpack`. The nodes of one entry stand together, as the
    /// kernel then remembers what they share.
    fn nodes(&self, entries: &[usize]) -> Vec<Vec<usize>> {
        let tapes = 0..self.graph.sequels.len().max(1);
        let LeanGraph { nodes, edges, .. } = &self.graph;
        let reserves = Vec::from_iter(tapes.map(|tape| reserves(edges, tape, 0, MAX_RESERVE)));
        let mut order: IndexSet<usize> = (0..entries.len()).collect();
        order.sort_by_key(|&index| entries[index]);
        let digits = |&index: &usize| {
            let ((.., heads), mut digits) = (&nodes[index], vec![entries[index]]);
            for (tape, reserves) in reserves.iter().enumerate() {
                digits.extend(heads.map(|head| self.context(tape, head[tape])));
                digits.push(reserves[index]);
            }
            digits.push(edges[index].len());
            digits.extend(edges[index].iter().flat_map(|it| order.get_index_of(&it.1)));
            digits
        };
        order.iter().map(digits).collect()
    }

    /// The ends of a context's ranges, stage by stage. `tally` has the rows before an early one.
    fn ranges(&self, context: usize, tally: &mut Tally) -> Vec<BigInt> {
        let range = |stage: usize| match self.argument.excess[stage].get(context) {
            Some(ends) => ends.map(|end| {
                &self.scaled.unit * &Surd::of(BigRational::new(end.into(), EXCESS_UNIT.into()))
            }),
            None => [(); 2].map(|()| self.scaled.written(tally, stage)),
        };
        let ends = (0..self.scaled.stages).flat_map(range);
        let parts = ends.flat_map(|end| [end.rational, end.irrational]);
        let parts = parts.map(|part| part.to_integer()).collect();
        if context >= self.argument.excess[0].len() {
            tally.write(&[(0, self.graph.sequels[0][context][0].0)]);
        }
        parts
    }

    /// The bias, and the digits of each context, for `Context.unpack`. Only the first tape's
    /// contexts have ranges.
    fn contexts(&self) -> (BigInt, Vec<Vec<BigInt>>) {
        let count = self.graph.sequels.first().map_or(0, Vec::len);
        let mut tally = Tally::default();
        let ranges: Vec<_> = (0..count).map(|it| self.ranges(it, &mut tally)).collect();
        let bias = ranges.iter().flatten().map(BigInt::abs).max();
        let (bias, mut ranges, mut rows) = (bias.unwrap_or_default(), ranges.iter(), Vec::new());
        let none = vec![BigInt::ZERO; 4 * self.scaled.stages];
        for (tape, contexts) in self.graph.sequels.iter().enumerate() {
            for sequels in contexts {
                let parts = ranges.next().unwrap_or(&none).iter();
                let mut digits: Vec<_> = parts.map(|part| part + &bias).collect();
                digits.push(sequels.len().into());
                for (symbol, next) in sequels {
                    digits.extend([self.symbol(symbol).into(), self.context(tape, *next).into()]);
                }
                rows.push(digits);
            }
        }
        (bias, rows)
    }
}
