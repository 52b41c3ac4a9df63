//! Tables of Grundy values.

use serde::Serialize;

use super::grid::{Grid, Moves};
use crate::game::Convention;
use crate::{Control, Error, Game, Result};

/// The Grundy values of a rectangle of positions.
#[derive(Serialize)]
pub struct GrundyTable {
    /// The canonical name of the game.
    pub game: String,
    /// The position that a cell stands for: `x,y`, or `x,y,0` in Transfer.
    pub cell: String,
    table: Grid,
}

impl GrundyTable {
    /// The values of a game of the notation, for `x < width` and `y < height`.
    pub(crate) fn of(game: &Game, width: u64, height: u64, control: &Control) -> Result<Self> {
        require_grundy_values(game)?;
        let grid = Moves::of(game).fill(width, height, control)?;
        Ok(Self::new(game, "x,y", grid))
    }

    /// The columns of `table` have one height.
    pub(crate) fn new(game: impl ToString, cell: &str, table: Grid) -> Self {
        let (game, cell) = (game.to_string(), cell.into());
        GrundyTable { game, cell, table }
    }

    /// How many values `x` takes, from 0.
    pub fn width(&self) -> usize {
        self.table.0.len()
    }

    /// How many values `y` takes, from 0.
    pub fn height(&self) -> usize {
        self.table.0[0].len()
    }

    /// The value of a cell, if that is inside the table and a legal position.
    pub fn get(&self, x: usize, y: usize) -> Option<u32> {
        self.table.get(x, y)
    }
}

/// Refuses a game whose positions have no Grundy values.
pub(super) fn require_grundy_values(game: &Game) -> Result<()> {
    Err(Error::input(match game.convention() {
        Convention::Normal => return Ok(()),
        Convention::Misere => format!("{game} has no Grundy values, which belong to normal play"),
        Convention::Blocking(_) => {
            format!("{game} has no Grundy values, as both players act in a turn")
        }
        Convention::Value(value) => format!(
            "{game} is a set of positions, which `sieve` lists; for any position's own value, \
             leave out \"value {value}\""
        ),
    }))
}
