//! Row reduction of one matrix modulo a batch of primes.

use std::mem::take;

use super::batch::{Batch, Images, LANES, Residues, Sums};
use super::kernel::{Kernel, Pairing, Tail};
use super::matrix::{Matrix, Row};
use crate::{Control, Result};

const NO_PIVOT: u32 = u32::MAX;

/// A row that owns its entries: those that are nonzero in some living lane.
#[derive(Default)]
pub(super) struct Reduced {
    pub(super) columns: Vec<u32>,
    pub(super) values: Vec<Residues>,
}

impl Reduced {
    /// What a table has for the column of each entry.
    pub(super) fn look_up<T: Copy>(&self, table: &[T]) -> Vec<T> {
        self.columns.iter().map(|&it| table[it as usize]).collect()
    }
}

/// Reduces rows, one after another, by the pivots of a matrix and by the earlier remainders.
pub(super) struct Elimination<'a> {
    batch: Batch,
    kernel: Kernel,
    pairing: Pairing,
    pivots: &'a [Row],
    coefficients: &'a [Vec<Residues>],
    /// The monic remainders.
    found: Vec<Reduced>,
    /// For each column, the row that leads with it: `pivots` are numbered first, then `found`.
    leaders: Vec<u32>,
    /// Whether each of `pivots` has been subtracted.
    pub(super) used: Vec<bool>,
    /// The row in hand; zero between rows.
    dense: Vec<Sums>,
}

impl<'a> Elimination<'a> {
    pub(super) fn new(matrix: &'a Matrix, images: &'a Images) -> Self {
        let mut leaders = vec![NO_PIVOT; matrix.width];
        for (pivot, number) in matrix.pivots.iter().zip(0..) {
            leaders[pivot.columns[0] as usize] = number;
        }
        Self {
            batch: images.batch.clone(),
            kernel: Kernel::fastest(),
            pairing: Pairing::Lanewise,
            pivots: &matrix.pivots,
            coefficients: &images.coefficients,
            found: Vec::new(),
            leaders,
            used: vec![false; matrix.pivots.len()],
            dense: vec![Sums::default(); matrix.width],
        }
    }

    fn load(&mut self, columns: &[u32], values: &[Residues]) {
        for (&column, &value) in columns.iter().zip(values) {
            self.dense[column as usize] = value.into();
        }
    }

    /// Reduces the row in hand, which is zero before column `start`, and takes out what is left.
    fn remainder(&mut self, start: usize) -> Reduced {
        let mut remainder = Reduced::default();
        for column in start..self.dense.len() {
            if self.dense[column].is_zero() {
                continue;
            }
            let value = self.batch.reduce(&take(&mut self.dense[column]));
            if value.is_zero() {
                continue;
            }
            if self.leaders[column] == NO_PIVOT {
                remainder.columns.push(column as u32);
                remainder.values.push(value);
                continue;
            }
            let number = self.leaders[column] as usize;
            let (columns, values) = if let Some(pivot) = self.pivots.get(number) {
                self.used[number] = true;
                (&pivot.columns, &self.coefficients[pivot.polynomial])
            } else {
                let found = &self.found[number - self.pivots.len()];
                (&found.columns, &found.values)
            };
            let (columns, values) = (&columns[1..], &values[1..]);
            let (tail, squares) = (Tail { columns, values }, &self.batch.squares);
            self.kernel
                .subtract(&mut self.dense, &value, tail, self.pairing, squares);
        }
        remainder
    }

    fn adopt(&mut self, mut row: Reduced) {
        self.batch.make_monic(&mut row.values);
        self.leaders[row.columns[0] as usize] = (self.pivots.len() + self.found.len()) as u32;
        self.found.push(row);
    }

    /// Reduces a row, keeps the remainder as a pivot, and tells whether there was one.
    pub(super) fn insert(&mut self, row: &Row) -> bool {
        self.load(&row.columns, &self.coefficients[row.polynomial]);
        let remainder = self.remainder(row.columns[0] as usize);
        let is_new = !remainder.columns.is_empty();
        if is_new {
            self.adopt(remainder);
        }
        is_new
    }

    /// Whether a random combination of `rows` reduces to zero. If one of them does not, then
    /// neither does the combination, but for a chance of 1/p in each lane.
    pub(super) fn spans<'r>(&mut self, rows: impl Iterator<Item = &'r Row>) -> bool {
        let mut random = fastrand::Rng::with_seed(self.batch.primes.0[0].into());
        for row in rows {
            let factor = Residues(self.batch.primes.0.map(|prime| random.u32(..prime)));
            let (columns, values) = (&row.columns, &self.coefficients[row.polynomial]);
            let (tail, squares) = (Tail { columns, values }, &self.batch.squares);
            self.kernel
                .subtract(&mut self.dense, &factor, tail, self.pairing, squares);
        }
        let used = self.used.clone();
        let remainder = self.remainder(0);
        self.used = used;
        remainder.columns.is_empty()
    }

    /// The remainders, reduced by each other, by increasing leading monomial.
    pub(super) fn finish(mut self, control: &Control) -> Result<(Vec<Reduced>, Batch)> {
        let mut numbers: Vec<usize> = (0..self.found.len()).collect();
        numbers.sort_by_key(|&number| std::cmp::Reverse(self.found[number].columns[0]));
        for &number in &numbers {
            let is_reducible = |&column: &u32| self.leaders[column as usize] != NO_PIVOT;
            if self.found[number].columns[1..].iter().any(is_reducible) {
                control.check()?;
                let mut row = take(&mut self.found[number]);
                self.load(&row.columns[1..], &row.values[1..]);
                let tail = self.remainder(row.columns[1] as usize);
                row.columns.splice(1.., tail.columns);
                row.values.splice(1.., tail.values);
                self.found[number] = row;
            }
        }
        let rows = numbers.iter().map(|&number| take(&mut self.found[number]));
        Ok((rows.collect(), self.batch))
    }
}

/// Marks rows of the matrix that span all its rows modulo the first living prime.
///
/// Most rows reduce to zero. Here the lanes hold eight rows rather than eight primes, so finding
/// that out takes an eighth of the time.
pub(super) fn scout(matrix: &Matrix, images: &Images, control: &Control) -> Result<Vec<bool>> {
    let (batch, coefficients) = (&images.batch, &images.coefficients);
    let source = batch.living_lanes().next().expect("some lane lives");
    let mut elimination = Elimination::new(matrix, images);
    elimination.batch = Batch::new([batch.primes.0[source]; LANES]);
    elimination.pairing = Pairing::Broadcast(source);
    let mut useful = vec![false; matrix.rows.len()];
    for (rows, useful) in matrix.rows.chunks(LANES).zip(useful.chunks_mut(LANES)) {
        control.check()?;
        for (lane, row) in rows.iter().enumerate() {
            for (&column, value) in row.columns.iter().zip(&coefficients[row.polynomial]) {
                elimination.dense[column as usize].0[lane] = value.0[source].into();
            }
        }
        let mut remainders = elimination.remainder(rows[rows.len() - 1].columns[0] as usize);
        while let Some(first) = remainders.values.first() {
            let lane = first.0.iter().take_while(|&&value| value == 0).count();
            useful[lane] = true;
            let entries = remainders.columns.iter().zip(&remainders.values);
            let (columns, values) = entries
                .filter(|(_, value)| value.0[lane] != 0)
                .map(|(&column, value)| (column, Residues([value.0[lane]; LANES])))
                .unzip();
            elimination.adopt(Reduced { columns, values });
            elimination.load(&remainders.columns, &remainders.values);
            remainders = elimination.remainder(remainders.columns[0] as usize);
        }
    }
    Ok(useful)
}
