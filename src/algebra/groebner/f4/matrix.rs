//! The shape of a Macaulay matrix, which is the same for every lucky prime.
//!
//! ```text
//!            monomials, decreasing
//!   pivots   1 * . * . . * *      multiples of basis elements, one for each reducible monomial
//!              1 . * * . * .
//!                  1 * * . *
//!   rows     * * . * . * * *      to be reduced: what is left of them extends the basis
//!              * * . * * . *
//! ```

use crate::algebra::groebner::monomials::{Monomial, Monomials};
use crate::{Control, Error, Result};

/// The most nonzero entries in a matrix, at four bytes each.
const MAX_ENTRIES: usize = 1 << 28;

const ABSENT: u32 = u32::MAX;

/// A monomial times a polynomial, whose coefficients are stored once for all its multiples.
#[derive(Default)]
pub(super) struct Row {
    pub(super) polynomial: usize,
    /// Increasing.
    pub(super) columns: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Matrix {
    pub(super) width: usize,
    /// Monic, with distinct first columns.
    pub(super) pivots: Vec<Row>,
    pub(super) rows: Vec<Row>,
}

impl Matrix {
    /// Drops the columns that no row touches, and returns the new number of each column.
    pub(super) fn compact(&mut self) -> Vec<u32> {
        let mut numbers = vec![ABSENT; self.width];
        self.columns()
            .for_each(|column| numbers[*column as usize] = 0);
        self.width = 0;
        for number in numbers.iter_mut().filter(|number| **number != ABSENT) {
            *number = self.width as u32;
            self.width += 1;
        }
        self.renumber(&numbers);
        numbers
    }

    fn renumber(&mut self, numbers: &[u32]) {
        self.columns()
            .for_each(|column| *column = numbers[*column as usize]);
    }

    /// The column of every entry.
    fn columns(&mut self) -> impl Iterator<Item = &mut u32> {
        let rows = self.pivots.iter_mut().chain(&mut self.rows);
        rows.flat_map(|row| &mut row.columns)
    }
}

/// Symbolic preprocessing: collects rows, and then a pivot for every reducible monomial in them.
pub(super) struct Builder<'a> {
    monomials: &'a mut Monomials,
    supports: &'a [Vec<Monomial>],
    /// Leading monomials and polynomials, the preferred first.
    reducers: Vec<(Monomial, usize)>,
    /// The monomials as they were met, each with whether a row was chosen to lead with it.
    columns: Vec<(Monomial, bool)>,
    /// The place of each monomial of the table in `columns`.
    places: Vec<u32>,
    matrix: Matrix,
    entries: usize,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        monomials: &'a mut Monomials,
        supports: &'a [Vec<Monomial>],
        basis: &[usize],
    ) -> Self {
        let mut reducers = Vec::from_iter(basis.iter().map(|&it| (supports[it][0], it)));
        reducers.sort_by_key(|&(_, number)| supports[number].len());
        Self {
            monomials,
            supports,
            reducers,
            columns: Vec::new(),
            places: Vec::new(),
            matrix: Matrix::default(),
            entries: 0,
        }
    }

    /// The multiple of a polynomial that leads with `lead`.
    fn multiple(&mut self, polynomial: usize, lead: Monomial) -> Result<Row> {
        let support = &self.supports[polynomial];
        self.entries += support.len();
        if self.entries > MAX_ENTRIES {
            let message =
                format!("a matrix of F4 has more than the limit of {MAX_ENTRIES} entries");
            return Err(Error::limit(message));
        }
        let shift = self.monomials.quotient(lead, support[0])?;
        let mut columns = Vec::with_capacity(support.len());
        for &term in support {
            let product = self.monomials.product(shift, term)?;
            if product.index() >= self.places.len() {
                self.places.resize(self.monomials.len(), ABSENT);
            }
            let place = &mut self.places[product.index()];
            if *place == ABSENT {
                *place = self.columns.len() as u32;
                self.columns.push((product, false));
            }
            columns.push(*place);
        }
        Ok(Row {
            polynomial,
            columns,
        })
    }

    fn reducer(&self, monomial: Monomial) -> Option<usize> {
        let cancels = |(lead, _): &&(Monomial, usize)| self.monomials.divides(*lead, monomial);
        Some(self.reducers.iter().find(cancels)?.1)
    }

    pub(super) fn add_row(&mut self, polynomial: usize, lead: Monomial) -> Result<()> {
        let row = self.multiple(polynomial, lead)?;
        self.matrix.rows.push(row);
        Ok(())
    }

    /// Adds one side of a critical pair. The first with each lcm is the pivot for the others.
    pub(super) fn add_side(&mut self, polynomial: usize, lcm: Monomial) -> Result<()> {
        let row = self.multiple(polynomial, lcm)?;
        if std::mem::replace(&mut self.columns[row.columns[0] as usize].1, true) {
            self.matrix.rows.push(row);
        } else {
            self.matrix.pivots.push(row);
        }
        Ok(())
    }

    /// Adds a row that reduces to a reducible monomial minus its normal form.
    pub(super) fn add_normal_form(&mut self, monomial: Monomial) -> Result<()> {
        let reducer = self.reducer(monomial).expect("it is outside the staircase");
        let row = self.multiple(reducer, monomial)?;
        self.columns[row.columns[0] as usize].1 = true;
        self.matrix.rows.push(row);
        Ok(())
    }

    /// The matrix, its rows by increasing leading monomial, and the monomial of each column.
    pub(super) fn finish(mut self, control: &Control) -> Result<(Matrix, Vec<Monomial>)> {
        let mut next = 0;
        while let Some(&(monomial, is_led)) = self.columns.get(next) {
            if !is_led && let Some(reducer) = self.reducer(monomial) {
                control.check()?;
                let pivot = self.multiple(reducer, monomial)?;
                self.matrix.pivots.push(pivot);
            }
            next += 1;
        }
        let mut sorted: Vec<Monomial> =
            self.columns.iter().map(|&(monomial, _)| monomial).collect();
        sorted.sort_unstable_by(|&left, &right| self.monomials.compare(right, left));
        let mut numbers = vec![0; sorted.len()];
        for (monomial, number) in sorted.iter().zip(0..) {
            numbers[self.places[monomial.index()] as usize] = number;
        }
        self.matrix.width = sorted.len();
        self.matrix.renumber(&numbers);
        self.matrix
            .rows
            .sort_by_key(|row| (std::cmp::Reverse(row.columns[0]), row.columns.len()));
        Ok((self.matrix, sorted))
    }
}
