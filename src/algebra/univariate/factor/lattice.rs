//! Lattice reduction on word-size entries.
//!
//! Doubles steer the reduction (Nguyen and Stehlé's L², 2005), but every change to the basis is
//! exact, and a vector is dropped only on exact evidence. So rounding can cost time, not truth.

use std::iter::zip;

use crate::arith::Int;
use crate::{Control, Error, Result};

/// A vector moves down when that shortens the earlier one's squared length by this factor.
const LOVASZ: f64 = 0.9;

/// A vector is reduced when no Gram–Schmidt coefficient exceeds this.
const SIZE_REDUCED: f64 = 0.51;

/// Keeps inner products within 128 bits.
const MAX_ENTRY: i128 = 1 << 56;
const MAX_TIMES: f64 = MAX_ENTRY as f64;

/// Shortening one vector takes two or three passes unless the doubles have lost their meaning.
const MAX_PASSES: usize = 50;

/// Linearly independent integer vectors.
pub(crate) struct Lattice {
    rows: Vec<Vec<i64>>,
    /// The squared Gram–Schmidt lengths that the last reduction found.
    lengths: Vec<f64>,
}

fn inner_product(left: &[i64], right: &[i64]) -> i128 {
    // No overflow: entries are below MAX_ENTRY.
    let terms = zip(left, right).map(|(&left, &right)| i128::from(left).wrapping_mul(right.into()));
    terms.fold(0, i128::wrapping_add)
}

impl Lattice {
    pub(crate) fn new(rows: Vec<Vec<i64>>) -> Self {
        let lengths = Vec::new();
        Self { rows, lengths }
    }

    pub(super) fn diagonal(rank: usize, entry: i64) -> Self {
        let row = |index| Vec::from_iter((0..rank).map(|it| if it == index { entry } else { 0 }));
        Self::new((0..rank).map(row).collect())
    }

    pub(crate) fn rank(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[i64]> {
        self.rows.iter().map(Vec::as_slice)
    }

    /// Appends a column whose entries count modulo `modulus`.
    pub(super) fn add_column(&mut self, column: &[i64], modulus: i64) {
        let mut wrap = vec![0; self.rows[0].len()];
        wrap.push(modulus);
        zip(&mut self.rows, column).for_each(|(row, &entry)| row.push(entry));
        self.rows.insert(0, wrap);
    }

    pub(crate) fn reduce(&mut self, control: &Control) -> Result<()> {
        let rank = self.rank();
        let mut coefficients = vec![vec![0.0; rank]; rank];
        self.lengths = vec![0.0; rank];
        let mut current = 0;
        while current < rank {
            control.check()?;
            self.shorten(current, &mut coefficients)?;
            // The vector sinks for as long as its projection is clearly the shorter.
            let mut projection = inner_product(&self.rows[current], &self.rows[current]) as f64;
            let mut projections = vec![projection];
            for (coefficient, length) in zip(&coefficients[current][..current], &self.lengths) {
                projection -= coefficient * coefficient * length;
                projections.push(projection);
            }
            let mut place = current;
            while place > 0 && projections[place - 1] < LOVASZ * self.lengths[place - 1] {
                place -= 1;
            }
            self.rows[place..=current].rotate_right(1);
            coefficients.swap(place, current);
            self.lengths[place] = projections[place];
            current = place + 1;
        }
        Ok(())
    }

    /// Size-reduces a row against the earlier ones, and finds its Gram–Schmidt coefficients.
    fn shorten(&mut self, current: usize, coefficients: &mut [Vec<f64>]) -> Result<()> {
        let (earlier_rows, row) = self.rows[..=current].split_at_mut(current);
        let (earlier, own) = coefficients[..=current].split_at_mut(current);
        let (row, own) = (&mut row[0], &mut own[0][..current]);
        let mut products = vec![0.0; current];
        for _ in 0..MAX_PASSES {
            for index in 0..current {
                let known: f64 = zip(&earlier[index], &products[..index])
                    .map(|(a, b)| a * b)
                    .sum();
                products[index] = inner_product(row, &earlier_rows[index]) as f64 - known;
                own[index] = products[index] / self.lengths[index];
            }
            if own.iter().all(|it| it.abs() <= SIZE_REDUCED) {
                return Ok(());
            }
            let mut exact: Vec<i128> = row.iter().map(|&entry| entry.into()).collect();
            for index in (0..current).rev() {
                let times = own[index].round().clamp(-MAX_TIMES, MAX_TIMES);
                if times != 0.0 {
                    zip(&mut own[..index], &earlier[index])
                        .for_each(|(own, it)| *own -= times * it);
                    for (entry, &other) in exact.iter_mut().zip(&earlier_rows[index]) {
                        *entry -= i128::from(times as i64) * i128::from(other);
                    }
                }
            }
            if exact.iter().any(|entry| entry.abs() > MAX_ENTRY) {
                break;
            }
            *row = exact.into_iter().map(|entry| entry as i64).collect();
        }
        Err(Error::undecided(
            "a polynomial has too many factors modulo every prime to be factored",
        ))
    }

    /// Drops the last vectors of a reduced basis while their Gram–Schmidt length exceeds the bound.
    /// No lattice vector within the bound involves them.
    pub(crate) fn keep_span_of_short_vectors(
        &mut self,
        squared_bound: i64,
        control: &Control,
    ) -> Result<()> {
        if self.lengths[self.rank() - 1] <= squared_bound as f64 {
            return Ok(());
        }
        let minors = self.gram_minors(control)?;
        let is_long = |pair: &&[Int]| pair[1] > &pair[0] * Int::from(squared_bound);
        let long = minors.windows(2).rev().take_while(is_long).count();
        self.rows.truncate(self.rank() - long);
        Ok(())
    }

    /// The leading minors of the Gram matrix, from size 0 up, by Bareiss's elimination.
    fn gram_minors(&self, control: &Control) -> Result<Vec<Int>> {
        let mut minors = vec![Int::one()];
        let mut triangle: Vec<Vec<Int>> = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            control.check()?;
            let mut eliminated: Vec<Int> = Vec::new();
            for column in 0..=index {
                let other = triangle.get(column).unwrap_or(&eliminated);
                let mut entry = Int::from(inner_product(row, &self.rows[column]));
                for step in 0..column {
                    entry = entry * &minors[step + 1] - &eliminated[step] * &other[step];
                    entry = entry.div_exact(&minors[step]);
                }
                eliminated.push(entry);
            }
            minors.push(eliminated[index].clone());
            triangle.push(eliminated);
        }
        Ok(minors)
    }
}
