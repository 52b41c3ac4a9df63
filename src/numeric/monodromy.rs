//! The roots of a random instance, collected by monodromy.
//!
//! Two random instances are joined by several paths, and every root known at either is carried
//! along every path once (Duff, Hill, Jensen, Lee, Leykin and Sommars, 2019). Each root found at
//! the far end is carried back along the other paths, until nothing new turns up. The instances are
//! real, so every root brings its conjugate with it.

use std::iter::zip;

use itertools::iproduct;
use rayon::prelude::*;

use super::Family;
use super::family::{Path, Point, random_real};
use super::track::track;
use crate::arith::{Complex, Scalar};
use crate::{Control, Result};

/// How far the paths stray from the straight line, in the logarithms of the parameters.
const BULGE: f64 = 4.0;
/// Roots of a random instance that agree to this relative distance are the same.
const SAME_ROOT: f64 = 1e-4;

struct Node {
    parameters: Point,
    roots: Vec<Point>,
}

impl Node {
    /// The number of a root, which is added if it is new.
    fn place(&mut self, root: Point) -> usize {
        let near = |(a, b): (&Complex<f64>, &Complex<f64>)| (*a - b).size() < SAME_ROOT * b.size();
        let known = self.roots.iter().position(|it| zip(it, &root).all(near));
        known.unwrap_or_else(|| {
            self.roots.push(root);
            self.roots.len() - 1
        })
    }
}

struct Edge {
    /// From node 1 to node 0.
    path: Path,
    /// For each node, which of its roots have been carried along this edge, or have arrived by it.
    used: [Vec<bool>; 2],
}

pub(super) struct Monodromy {
    nodes: [Node; 2],
    edges: Vec<Edge>,
}

impl Monodromy {
    pub(super) fn new(family: &impl Family, rng: &mut fastrand::Rng) -> Self {
        let solved = |()| loop {
            if let Some((parameters, root)) = family.solved_instance(|| random_real(rng)) {
                let roots = vec![root];
                break Node { parameters, roots };
            }
        };
        let (nodes, edges) = ([(); 2].map(solved), Vec::new());
        Self { nodes, edges }
    }

    pub(super) fn parameters(&self) -> &Point {
        &self.nodes[0].parameters
    }

    /// The roots found so far, in the order of their discovery.
    pub(super) fn roots(&self) -> &[Point] {
        &self.nodes[0].roots
    }

    /// Adds a path and follows it and the others until no new root appears, or there are `enough`.
    /// Returns how many paths it tracked.
    pub(super) fn extend(
        &mut self,
        family: &impl Family,
        rng: &mut fastrand::Rng,
        enough: usize,
        control: &Control,
    ) -> Result<usize> {
        let path = Path::new(&self.nodes[1].parameters, self.parameters(), BULGE, rng);
        let (used, mut tracked) = (Default::default(), 0);
        self.edges.push(Edge { path, used });
        loop {
            let before = tracked;
            for (edge, from) in iproduct!(0..self.edges.len(), 0..2) {
                if self.roots().len() < enough {
                    tracked += self.carry(family, edge, from, control)?;
                }
            }
            if tracked == before {
                return Ok(tracked);
            }
        }
    }

    /// Carries the waiting roots of one node along one edge, and tells how many there were.
    fn carry(
        &mut self,
        family: &impl Family,
        edge: usize,
        from: usize,
        control: &Control,
    ) -> Result<usize> {
        let (Edge { path, used }, nodes) = (&mut self.edges[edge], &mut self.nodes);
        used[from].resize(nodes[from].roots.len(), false);
        let waiting = Vec::from_iter(zip(&nodes[from].roots, &used[from]).filter(|it| !it.1));
        let at = |time: f64| {
            let time = if from == 1 { time } else { 1.0 - time };
            family.instance(path.parameters(&nodes[0].parameters, time))
        };
        let (tracked, known) = (waiting.len(), nodes[0].roots.len() as u64);
        let arrivals = waiting.into_par_iter().with_max_len(1).map(|(root, _)| {
            control.report("collecting the complex roots", known, None)?;
            Ok(track(at, root.clone()))
        });
        let arrivals: Vec<Option<Point>> = arrivals.collect::<Result<_>>()?;
        used[from].fill(true);

        let (node, used) = (&mut nodes[1 - from], &mut used[1 - from]);
        for root in arrivals.into_iter().flatten() {
            let conjugate = root.iter().map(Complex::conjugate).collect();
            let index = node.place(root);
            node.place(conjugate);
            used.resize(node.roots.len(), false);
            used[index] = true;
        }
        Ok(tracked)
    }
}
