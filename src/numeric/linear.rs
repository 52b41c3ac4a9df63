//! Small dense linear systems.

use std::iter::zip;
use std::ops::{Index, IndexMut};

use nalgebra::{DMatrix, DVector};

use crate::arith::{DoubleDouble, Float, Real, Scalar};

/// A matrix stored by rows.
#[derive(Clone, Debug)]
pub(crate) struct Matrix<T> {
    columns: usize,
    entries: Vec<T>,
}

impl<T: Clone> Matrix<T> {
    pub(crate) fn filled(rows: usize, columns: usize, value: T) -> Self {
        let entries = vec![value; rows * columns];
        Self { columns, entries }
    }
}

impl<T> Index<usize> for Matrix<T> {
    type Output = [T];
    fn index(&self, row: usize) -> &[T] {
        &self.entries[row * self.columns..][..self.columns]
    }
}

impl<T> IndexMut<usize> for Matrix<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.entries[row * self.columns..][..self.columns]
    }
}

/// The LU factors of a square matrix, with the pivots stored as their reciprocals.
#[derive(Clone)]
pub(crate) struct Factors<T> {
    matrix: Matrix<T>,
    swaps: Vec<usize>,
}

impl<T: Scalar> Matrix<T> {
    /// Gaussian elimination with partial pivoting; `None` if the matrix is singular.
    pub(crate) fn factor(mut self) -> Option<Factors<T>> {
        let size = self.columns;
        let mut swaps = Vec::with_capacity(size);
        for step in 0..size {
            let weight = |row: usize| self[row][step].size();
            let best = (step..size).max_by(|&a, &b| weight(a).total_cmp(&weight(b)))?;
            for column in 0..size {
                self.entries
                    .swap(step * size + column, best * size + column);
            }
            swaps.push(best);
            let (above, below) = self.entries.split_at_mut((step + 1) * size);
            let pivot_row = &mut above[step * size..];
            pivot_row[step] = pivot_row[step].reciprocal()?;
            for row in below.chunks_exact_mut(size) {
                let multiple = row[step].clone() * &pivot_row[step];
                for (entry, pivot) in row[step + 1..].iter_mut().zip(&pivot_row[step + 1..]) {
                    *entry = -(multiple.clone() * pivot) + entry;
                }
                row[step] = multiple;
            }
        }
        let matrix = self;
        Some(Factors { matrix, swaps })
    }
}

impl<T: Scalar> Factors<T> {
    pub(super) fn map<U>(self, convert: impl Fn(&T) -> U) -> Factors<U> {
        let Self { matrix, swaps } = self;
        let (columns, entries) = (matrix.columns, matrix.entries.iter().map(convert).collect());
        let matrix = Matrix { columns, entries };
        Factors { matrix, swaps }
    }

    /// Takes the Newton step for these residuals from `point`, and returns the step.
    pub(super) fn advance(&self, point: &mut Vec<T>, mut residuals: Vec<T>) -> Vec<T> {
        self.solve(&mut residuals);
        let moved = zip(std::mem::take(point), &residuals).map(|(x, dx)| x - dx);
        *point = moved.collect();
        residuals
    }

    /// Replaces the right-hand side by the solution.
    pub(crate) fn solve(&self, vector: &mut [T]) {
        let reduced = |start: &T, entries: &[T], known: &[T]| {
            let terms = zip(entries, known).map(|(entry, value)| entry.clone() * value);
            terms.fold(start.clone(), |rest, term| rest - &term)
        };
        for (row, &other) in self.swaps.iter().enumerate() {
            vector.swap(row, other);
            vector[row] = reduced(&vector[row], &self.matrix[row], &vector[..row]);
        }
        for row in (0..vector.len()).rev() {
            let entries = &self.matrix[row];
            vector[row] =
                reduced(&vector[row], &entries[row + 1..], &vector[row + 1..]) * &entries[row];
        }
    }
}

/// A real scalar with its linear solver: nalgebra's for doubles, the one above for wider types.
pub(crate) trait Solvable: Real {
    fn solve(matrix: Matrix<Self>, mut vector: Vec<Self>) -> Option<Vec<Self>> {
        matrix.factor()?.solve(&mut vector);
        Some(vector)
    }
}

impl Solvable for DoubleDouble {}
impl Solvable for Float {}

impl Solvable for f64 {
    fn solve(matrix: Matrix<Self>, vector: Vec<Self>) -> Option<Vec<Self>> {
        let matrix = DMatrix::from_row_slice(matrix.columns, matrix.columns, &matrix.entries);
        Some(matrix.lu().solve(&DVector::from_vec(vector))?.data.into())
    }
}
