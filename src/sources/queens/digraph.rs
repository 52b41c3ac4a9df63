//! The digraph of tuples, with an edge between those of consecutive columns.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::Tuple;

/// A tuple that occurs.
#[derive(Default, Serialize)]
pub struct Vertex {
    /// Its number from 1, by descending count and then by first appearance.
    pub id: usize,
    pub tuple: Tuple,
    /// The vertices that follow it, in increasing order.
    pub out: Vec<usize>,
    /// The number of columns that have it.
    pub count: u64,
    pub first_column: u64,
    /// The moves made in those columns: `F` for a far queen, and `y − r` for a near one.
    pub moves: String,
}

/// A walk that is being recorded. Until it is finished, vertices go by their index.
#[derive(Default)]
pub(super) struct Walk {
    vertices: Vec<Vertex>,
    current: usize,
}

impl Walk {
    /// Starts at the tuple of column 0, whose queen is no move.
    pub(super) fn new(first: Tuple) -> Self {
        let mut walk = Self::default();
        walk.index_of(first, 0);
        walk.vertices[0].count = 1;
        walk
    }

    pub(super) fn step(&mut self, tuple: Tuple, column: u64, played: char) {
        let mut followers = self.vertices[self.current].out.iter().copied();
        let known = followers.find(|&index| self.vertices[index].tuple == tuple);
        self.current = known.unwrap_or_else(|| {
            let index = self.index_of(tuple, column);
            self.vertices[self.current].out.push(index);
            index
        });
        let vertex = &mut self.vertices[self.current];
        vertex.count += 1;
        if !vertex.moves.chars().any(|known| known == played) {
            vertex.moves.push(played);
        }
    }

    /// It is asked once for each edge, of which there are few.
    fn index_of(&mut self, tuple: Tuple, first_column: u64) -> usize {
        let known = self.vertices.iter().position(|it| it.tuple == tuple);
        let id = known.unwrap_or(self.vertices.len());
        self.vertices.extend(known.is_none().then(|| Vertex {
            id,
            tuple,
            first_column,
            ..Vertex::default()
        }));
        id
    }

    pub(super) fn finish(self) -> Vec<Vertex> {
        let mut vertices = self.vertices;
        vertices.sort_by_key(|vertex| (Reverse(vertex.count), vertex.first_column));
        let mut numbers = vec![0; vertices.len()];
        for (number, vertex) in (1..).zip(&vertices) {
            numbers[vertex.id] = number;
        }
        for vertex in &mut vertices {
            vertex.id = numbers[vertex.id];
            vertex.out = vertex.out.iter().map(|&it| numbers[it]).sorted().collect();
            vertex.moves = vertex.moves.chars().sorted().collect();
        }
        vertices
    }
}
