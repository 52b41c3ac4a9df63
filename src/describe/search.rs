//! Proposes, for `check` to accept: a morphism, a morphism on two letters, the coefficients of a
//! recurrence, and a dictionary's modes.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};
use std::iter::successors;

use indexmap::{IndexMap, IndexSet};
use itertools::{Itertools, iproduct};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::check::dictionary::{paths, shortest_tape};
use super::check::fixed_point::{Edge, Transducer, Vertex};
use super::check::word::{WordMorphism, word};
use super::morphism::{Morphism, Opening};
use crate::prove::check::certificate::MachineArgument;
use crate::prove::check::machine::Symbol;
use crate::prove::edges::Edges;
use crate::{Control, Error, Result};

/// The steps that a vertex remembers, in turn until `f` is a function.
const MEMORIES: [usize; 18] = [
    0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384,
];
/// What an edge takes with its vertex, in numbers of four bytes.
const EDGE_SIZE: u64 = 48;
/// The most columns in which a short morphism is looked for.
const MAX_WORD: usize = 1 << 22;
/// The states that are tried as a dictionary's only mode, and the most modes that are thinned out.
const TRIED_STATES: usize = 48;

/// A witness in the making, whose vertices are states with the last `memory` steps into them.
#[derive(Default)]
struct Unfolding {
    memory: usize,
    vertices: Vec<Vertex>,
    /// For each vertex, the step into it, and the vertex from which that was first made.
    arrivals: Vec<(u32, u32)>,
    /// The vertices by a hash of their last steps. A collision could only fail the check.
    by_history: FxHashMap<u64, u32>,
    /// Each edge's two ends and its step. Until they are merged, an edge's number is its letter.
    edges: Vec<(u32, u32, u32)>,
    images: Vec<Vec<u32>>,
    size: u64,
}

impl Unfolding {
    /// The edges that spell what a step writes, from `at` on, if they end at f(`to`). That is where
    /// they end, if f is not yet known there.
    fn spell(
        &mut self,
        machine: &mut Transducer,
        step: u32,
        mut at: u32,
        to: u32,
    ) -> Option<Vec<u32>> {
        let mut path = Vec::with_capacity(machine.step(step).written.len());
        for place in 0..machine.step(step).written.len() {
            let symbol = machine.step(step).written[place];
            let mut known = self.vertices[at as usize].edges.iter().copied();
            let known = known.find(|it| it.symbol == symbol);
            let edge = known.or_else(|| self.add_edge(machine, at, symbol))?;
            path.extend(edge.letter);
            at = edge.to;
        }
        self.size += path.len() as u64;
        let known = std::mem::replace(&mut self.vertices[to as usize].f, at);
        [u32::MAX, at].contains(&known).then_some(path)
    }

    fn add_edge(&mut self, machine: &mut Transducer, from: u32, symbol: Symbol) -> Option<Edge> {
        let step = machine.read(machine.step(self.arrivals[from as usize].0).state, symbol)?;
        let mut hasher = rustc_hash::FxHasher::default();
        machine.step(step).state.hash(&mut hasher);
        let history = successors(Some((step, from)), |it| Some(self.arrivals[it.1 as usize]));
        history
            .take(self.memory)
            .for_each(|it| it.0.hash(&mut hasher));
        let new = self.vertices.len() as u32;
        let to = *self.by_history.entry(hasher.finish()).or_insert(new);
        if to == new {
            self.add_vertex((step, from));
        }
        let letter = Some(self.edges.len() as u32);
        let edge = Edge { symbol, to, letter };
        self.edges.push((from, to, step));
        self.vertices[from as usize].edges.push(edge);
        self.size += EDGE_SIZE;
        Some(edge)
    }

    fn add_vertex(&mut self, arrival: (u32, u32)) {
        let (f, edges) = (u32::MAX, Vec::new());
        self.vertices.push(Vertex { f, edges });
        self.arrivals.push(arrival);
    }

    /// Merges the edges that have the same columns and image, by Moore's refinement.
    fn merged(
        mut self,
        machine: &Transducer,
        prefix: &[u32],
        opening: Opening,
        control: &Control,
    ) -> Result<(Vec<Vertex>, Morphism)> {
        let columns = |edge: usize| &machine.step(self.edges[edge].2).columns;
        let mut codings = IndexSet::<_, FxBuildHasher>::default();
        let mut letters = Vec::from_iter((0..self.edges.len()).map(|edge| {
            (!columns(edge).is_empty()).then(|| codings.insert_full(columns(edge)).0 as u32)
        }));
        let spelt = |letters: &[Option<u32>], path: &[u32], word: &mut Vec<u32>| {
            word.extend(path.iter().filter_map(|&edge| letters[edge as usize]));
        };
        let (mut count, mut key) = (codings.len(), Vec::new());
        // Each class by its letter and its image, with one of its edges.
        let classes = loop {
            control.check()?;
            let mut classes = IndexMap::<Vec<u32>, usize, FxBuildHasher>::default();
            let refine = |(edge, letter): (usize, &Option<u32>)| {
                key.clear();
                key.push((*letter)?);
                spelt(&letters, &self.images[edge], &mut key);
                let known = classes.get_index_of(&key);
                Some(known.unwrap_or_else(|| classes.insert_full(key.clone(), edge).0) as u32)
            };
            letters = letters.iter().enumerate().map(refine).collect();
            if std::mem::replace(&mut count, classes.len()) == count {
                break classes;
            }
        };
        let start = count as u32;
        let (mut images, mut coding) = (vec![Vec::new(); count + 1], Vec::new());
        for (image, edge) in images.iter_mut().zip(classes.into_values()) {
            spelt(&letters, &self.images[edge], image);
            coding.push(columns(edge).clone());
        }
        images[count].push(start);
        spelt(&letters, prefix, &mut images[count]);
        coding.push(machine.step(0).columns.clone());
        for edge in self.vertices.iter_mut().flat_map(|it| &mut it.edges) {
            edge.letter = edge.letter.and_then(|edge| letters[edge as usize]);
        }
        let morphism = Morphism {
            start,
            images,
            coding,
            opening,
        };
        Ok((self.vertices, morphism))
    }
}

/// A morphism with its witness, unless it would store more than `max_size` numbers.
pub fn morphism(
    machine: &mut Transducer,
    opening: Opening,
    max_size: u64,
    control: &Control,
) -> Result<(Vec<Vertex>, Morphism)> {
    'memories: for memory in MEMORIES {
        let mut graph = Unfolding {
            memory,
            ..Unfolding::default()
        };
        graph.add_vertex((0, 0));
        let Some(prefix) = graph.spell(machine, 0, 0, 0) else {
            break;
        };
        while let Some(&(from, to, step)) = graph.edges.get(graph.images.len()) {
            if graph.images.len().is_multiple_of(256) {
                control.report("looking for a morphism", graph.edges.len() as u64, None)?;
            }
            if graph.size + machine.size > max_size {
                break 'memories;
            }
            match graph.spell(machine, step, graph.vertices[from as usize].f, to) {
                Some(image) => graph.images.push(image),
                None => continue 'memories,
            }
        }
        return graph.merged(machine, &prefix, opening, control);
    }
    let why = "none was found within the limit of memory";
    Err(Error::undecided(why))
}

/// The shortest morphism on two letters that fits the first columns and stretches them by `growth`,
/// where a share `density` of them is upper.
pub fn short_morphism(morphism: &Morphism, growth: f64, density: f64) -> Option<WordMorphism> {
    // Any later column would serve as well, and this one is past the irregular ones.
    let opening =
        morphism.opening.first_heights.len() + morphism.coding[morphism.start as usize].len();
    let stretch = growth.ceil() as usize;
    let late = (8 * opening).min(MAX_WORD / (4 * stretch));
    let tested = (64 * stretch).max(1024);
    let word = Vec::from_iter(word(morphism).take(MAX_WORD.min(2 * stretch * (late + tested))));
    let source = &word[late..late + tested.min(late.max(4 * stretch).max(1024))];
    let lengths = (1..=(growth / density) as usize).filter_map(|a| {
        let b = (growth - a as f64 * density) / (1.0 - density);
        (b > 0.5 && (b - b.round()).abs() < 1e-6).then(|| [a, b.round() as usize])
    });
    let fit = |lengths: [usize; 2], mut image_at: usize| {
        let (mut images, mut rest) = ([None; 2], &word[image_at..]);
        for index in source.iter().map(|letter| usize::from(letter - b'a')) {
            let image = rest.split_off(..lengths[index])?;
            (*images[index].get_or_insert(image) == image).then_some(())?;
        }
        let images = [images[0]?, images[1]?];
        let mut from = late;
        // Back towards column 0, and not past a place where the word is a fixed point.
        while from > 0 && image_at > from {
            let image = images[usize::from(word[from - 1] - b'a')];
            if !word[from - 1..image_at].ends_with(image) {
                break;
            }
            (from, image_at) = (from - 1, image_at - image.len());
        }
        let text = |letters: &[u8]| String::from_utf8_lossy(letters).into_owned();
        let ([a, b], prefix) = (images.map(text), text(&word[from..image_at]));
        Some(WordMorphism { from, prefix, a, b })
    };
    let fits = iproduct!(lengths, late..2 * stretch * late).filter_map(|(it, at)| fit(it, at));
    let size = |it: &WordMorphism| it.a.len() + it.b.len() + it.prefix.len() + it.from;
    fits.min_by_key(|it| (size(it), it.prefix.len()))
}

/// The whole numbers s and t with which B − s·A − t·n is constant in the later half of `pairs`.
pub fn coefficients(pairs: &[[u64; 2]]) -> Option<[i64; 2]> {
    let later = pairs[pairs.len() / 2..].array_windows();
    let mut gaps = later.map(|[a, b]| [0, 1].map(|pile| b[pile] as i64 - a[pile] as i64));
    let first = gaps.next()?;
    let other = gaps.clone().find(|gap| gap[0] != first[0]);
    let s = other.map_or(1, |other| (other[1] - first[1]) / (other[0] - first[0]));
    let t = first[1] - s * first[0];
    gaps.all(|[a, b]| b == s * a + t).then_some([s, t])
}

/// Few states that meet every cycle of the graph, and leave few rules.
pub fn modes(argument: &MachineArgument, edges: &[Edges], control: &Control) -> Result<Vec<usize>> {
    let (count, nodes) = (argument.invariant.states.len(), &argument.invariant.nodes);
    // How often a random walk meets a state, which the cycles that avoid it must do without.
    let (mut random, mut visits, mut node) = (fastrand::Rng::with_seed(0), vec![0; count], 0);
    for _ in 0..1 << 16 {
        visits[nodes[node].state as usize] += 1;
        node = random.choice(&edges[node]).map_or(0, |&(_, to)| to);
    }
    let mut ranked = Vec::from_iter((0..count).sorted_by_key(|&state| Reverse(visits[state])));
    let longest = shortest_tape(argument, edges);
    let size = |states: &[usize], most| -> Result<Option<usize>> {
        control.check()?;
        Ok(paths(argument, edges, states, longest, most).map(|all| all.len()))
    };
    // The fewest rules with one mode, and its state.
    let mut best = (usize::MAX, None);
    for &state in ranked.iter().take(TRIED_STATES) {
        if let Some(size) = size(&[state], best.0)? {
            best = best.min((size, Some(state)));
        }
    }
    if let (_, Some(state)) = best {
        return Ok(vec![state]);
    }
    let mut taken = 2;
    while taken < count && size(&ranked[..taken], usize::MAX)?.is_none() {
        taken *= 2;
    }
    ranked.truncate(taken);
    for index in (0..ranked.len().min(2 * TRIED_STATES)).rev() {
        let fewer = [&ranked[..index], &ranked[index + 1..]].concat();
        if size(&fewer, usize::MAX)?.is_some() {
            ranked = fewer;
        }
    }
    Ok(ranked)
}
