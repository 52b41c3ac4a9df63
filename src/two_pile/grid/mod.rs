//! The Grundy values of a two-pile game, from its moves. It knows no game by name.

mod fill;
mod plan;
mod value_set;

use serde::{Serialize, Serializer};

use crate::{Error, Result, memory};
pub(crate) use plan::{Moves, Region};

/// The most cells of a table, with those above it that a move adding stones leads to: 400 MB.
const MAX_CELLS: u64 = 100_000_000;
/// The most cells along one side.
const MAX_SIDE: u64 = 1_000_000;
/// Marks a cell that is no position.
const BLANK: u32 = u32::MAX;

/// Values by column; the columns may differ in height.
pub(crate) struct Grid(pub(super) Vec<Vec<u32>>);

impl Grid {
    pub(crate) fn get(&self, x: usize, y: usize) -> Option<u32> {
        let value = *self.0.get(x)?.get(y)?;
        (value != BLANK).then_some(value)
    }

    pub(crate) fn of(
        width: u64,
        height: u64,
        mut value: impl FnMut(u64, u64) -> Result<Option<u32>>,
    ) -> Result<Grid> {
        admit(width, height)?;
        admit_memory(width * height, 0)?;
        let mut column = |x| {
            let mut column = vec![BLANK; height as usize];
            for (y, cell) in (0..).zip(&mut column) {
                *cell = value(x, y)?.unwrap_or(BLANK);
            }
            Ok(column)
        };
        (0..width).map(&mut column).collect::<Result<_>>().map(Grid)
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let column = |x: usize| Vec::from_iter((0..self.0[x].len()).map(|y| self.get(x, y)));
        serializer.collect_seq((0..self.0.len()).map(column))
    }
}

fn admit_memory(cells: u64, other_bytes: u64) -> Result<()> {
    let what = format!("{cells} Grundy values");
    memory::admit(4 * cells + other_bytes, None, &what)
}

fn too_many_cells() -> Error {
    Error::limit(format!(
        "the table would need more than the limit of {MAX_CELLS} cells, or {MAX_SIDE} along a side"
    ))
}

pub(crate) fn admit(width: u64, height: u64) -> Result<()> {
    if width.min(height) == 0 {
        return Err(Error::input("the size of a table is at least 1"));
    }
    if width.max(height) > MAX_SIDE || width * height > MAX_CELLS {
        return Err(too_many_cells());
    }
    Ok(())
}
