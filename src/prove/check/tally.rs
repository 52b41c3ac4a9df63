//! What a run has counted: columns, floors, upper positions, and the rows read and written. A
//! [`Lattice`] spans the changes of these counts around an invariant's cycles.

use std::array;
use std::ops::{Add, Index, Sub};

use super::machine::{Column, Step, Symbol, UPPER};

/// One of the counts of a [`Tally`]. A *stage* is a field of the first tape that carries rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// The bits read in a stage.
    Read(usize),
    /// The 1s among them.
    ReadOnes(usize),
    Written(usize),
    WrittenOnes(usize),
    Column,
    /// The row of a side's floor.
    Floor(usize),
    /// The columns whose P-position the upper side found.
    Uppers,
}

pub const COUNTS: usize = 12;

impl Count {
    /// The counts read come first, so that the pivots of a [`Lattice`] are among them if they can be.
    pub fn index(self) -> usize {
        match self {
            Self::Read(stage) => 2 * stage,
            Self::ReadOnes(stage) => 2 * stage + 1,
            Self::Written(stage) => 4 + 2 * stage,
            Self::WrittenOnes(stage) => 5 + 2 * stage,
            Self::Column => 8,
            Self::Floor(side) => 9 + side,
            Self::Uppers => 11,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub [i64; COUNTS]);

impl Tally {
    pub fn at(column: i64, floors: [i64; 2]) -> Self {
        let mut tally = Self::default();
        tally.count(Count::Column, column);
        (0..2).for_each(|side| tally.count(Count::Floor(side), floors[side]));
        tally
    }

    fn count(&mut self, count: Count, amount: i64) {
        self.0[count.index()] += amount;
    }

    /// Only the symbols of the first tape count.
    fn count_rows(&mut self, symbols: &[(usize, Symbol)], [all, ones]: [fn(usize) -> Count; 2]) {
        for (_, symbol) in symbols.iter().filter(|(tape, _)| *tape == 0) {
            for (stage, bit) in symbol.bits().filter(|&(field, _)| field < 2) {
                self.count(all(stage), 1);
                self.count(ones(stage), bit.into());
            }
        }
    }

    pub fn read(&mut self, symbols: &[(usize, Symbol)]) {
        self.count_rows(symbols, [Count::Read, Count::ReadOnes]);
    }

    pub fn write(&mut self, symbols: &[(usize, Symbol)]) {
        self.count_rows(symbols, [Count::Written, Count::WrittenOnes]);
    }

    /// Counts a whole step, and returns the row of its P-position.
    pub fn step(&mut self, step: &Step) -> i64 {
        self.read(&step.read);
        self.write(&step.written);
        self.place(step.column)
    }

    /// Goes on to the next column, and returns the row of the P-position.
    pub fn place(&mut self, column: Column) -> i64 {
        let y = self[Count::Floor(column.side)] + i64::from(column.height);
        self.count(Count::Column, 1);
        self.count(Count::Uppers, (column.side == UPPER).into());
        (0..2).for_each(|side| self.count(Count::Floor(side), column.rises[side].into()));
        y
    }
}

impl Index<Count> for Tally {
    type Output = i64;

    fn index(&self, count: Count) -> &i64 {
        &self.0[count.index()]
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] - other.0[i]))
    }
}

/// The whole combinations of some tallies, in echelon form.
#[derive(Clone, Debug, Default)]
pub struct Lattice {
    /// At each index, the basis vector whose first nonzero count is there.
    pub rows: [Option<Tally>; COUNTS],
}

impl Lattice {
    /// Adds a generator. `None` if a count overflows.
    pub fn include(&mut self, mut vector: Tally) -> Option<()> {
        for pivot in 0..COUNTS {
            // Euclid's algorithm on the two vectors, which keeps the lattice that they span.
            while vector.0[pivot] != 0 {
                let Some(row) = &mut self.rows[pivot] else {
                    self.rows[pivot] = Some(vector);
                    return Some(());
                };
                let times = vector.0[pivot] / row.0[pivot];
                for (count, step) in vector.0.iter_mut().zip(row.0) {
                    *count = count.checked_sub(step.checked_mul(times)?)?;
                }
                if vector.0[pivot] != 0 {
                    std::mem::swap(row, &mut vector);
                }
            }
        }
        Some(())
    }

    pub fn basis(&self) -> impl Iterator<Item = &Tally> + Clone {
        self.rows.iter().flatten()
    }
}
