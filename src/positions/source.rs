//! Where positions come from. Whatever measures or draws them reads a [`Source`], so a new origin
//! is added here alone.

use num_traits::AsPrimitive;

use super::{Builder, MAX_ENTRIES, PositionList};
use crate::game::Convention;
use crate::prove::Automaton;
use crate::sieve::{Board, Positions};
use crate::{Control, Error, Game, Result, memory};

/// The positions that are handed over at a time, at least: few enough to stay in cache.
const BATCH: usize = 2048;
/// What an entry of a list takes, with the sieve that finds it.
const BYTES_AN_ENTRY: u64 = 16;

/// What makes the positions.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// The rules of a game on a board. On the quadrant these are its P-positions.
    Rules(&'a Game, Board),
    /// The same pieces, each as its number and the number of its cell along the board's walk.
    Cells(&'a Game, Board),
    /// The automaton of a proof about the game. It reaches further in no memory, but is no witness
    /// against that proof.
    Automaton(&'a Game, &'a Automaton<'a>),
    /// Somebody's own list.
    List(&'a PositionList),
}

/// Pairs `(x, y)` that can be read any number of times, and are not kept. A column may have none or
/// several. On the quadrant and the octant they come by increasing `x`.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub origin: Origin<'a>,
    /// The number of columns; on the spiral and the boustrophedon, that of pieces.
    pub extent: u64,
    /// The bytes that a run may take, in place of those now available.
    pub memory_limit: Option<u64>,
    /// What may stop a run, and hears of its progress.
    pub control: &'a Control,
}

impl<'a> Source<'a> {
    /// The positions up to `extent`, within the memory now available.
    pub fn new(origin: Origin<'a>, extent: u64, control: &'a Control) -> Self {
        Self {
            control,
            origin,
            extent,
            memory_limit: None,
        }
    }

    /// The P-positions of the first columns.
    pub fn sieve(game: &'a Game, columns: u64, control: &'a Control) -> Self {
        Self::new(Origin::Rules(game, Board::Quadrant), columns, control)
    }

    pub fn list(list: &'a PositionList, control: &'a Control) -> Self {
        Self::new(Origin::List(list), list.last().x + 1, control)
    }

    pub fn up_to(self, extent: u64) -> Self {
        Self { extent, ..self }
    }

    pub fn within(mut self, memory_limit: Option<u64>) -> Self {
        self.memory_limit = memory_limit;
        self
    }

    /// The game and its board; `None` for a list.
    pub fn rules(&self) -> Option<(&'a Game, Board)> {
        match self.origin {
            Origin::Rules(game, board) | Origin::Cells(game, board) => Some((game, board)),
            Origin::Automaton(game, _) => Some((game, Board::Quadrant)),
            Origin::List(_) => None,
        }
    }

    /// All the pairs of the quadrant, for work that must hold them.
    ///
    /// # Errors
    /// If there are none or too many, and as for [`for_each_batch`](Self::for_each_batch).
    pub fn to_list(&self) -> Result<PositionList> {
        let most = match self.rules().map(|(game, _)| game.convention()) {
            Some(Convention::Blocking(k)) => self.extent.saturating_mul(k),
            _ => self.extent,
        };
        let job = format!(
            "the positions of {} columns, kept to fit lines to them,",
            self.extent
        );
        if most > MAX_ENTRIES as u64 {
            return Err(Error::limit(format!(
                "{job} may be more than the limit of {MAX_ENTRIES}"
            )));
        }
        memory::admit(most * BYTES_AN_ENTRY, self.memory_limit, &job)?;
        let (mut list, mut added) = (Builder::default(), Ok(()));
        self.for_each_batch(|batch| {
            if added.is_ok() {
                added = list.extend(batch.iter().copied());
            }
        })?;
        added.and_then(|()| list.finish())
    }

    /// Hands the pairs to `consume` in batches: as `i64` to compare them, or as `f64` to measure.
    pub fn for_each_batch<T: Copy + 'static>(
        &self,
        mut consume: impl FnMut(&[(T, T)]),
    ) -> Result<()>
    where
        i64: AsPrimitive<T>,
    {
        // Signed integers become floats in one instruction.
        let pair = |x: u64, y: u64| ((x as i64).as_(), (y as i64).as_());
        let (extent, limit, control) = (self.extent, self.memory_limit, self.control);
        let mut batch = Vec::new();
        let mut hand_over_if_full = |batch: &mut Vec<(T, T)>| {
            if batch.len() >= BATCH {
                consume(batch);
                batch.clear();
                control.check()?;
            }
            Ok(())
        };
        match self.origin {
            Origin::Rules(game, Board::Quadrant) => Positions::new(game, extent, limit)?
                .for_each_batch(control, |xs, ys| {
                    for (xs, ys) in xs.chunks(BATCH).zip(ys.chunks(BATCH)) {
                        batch.extend(xs.iter().zip(ys).map(|(&x, &y)| pair(x, y)));
                        hand_over_if_full(&mut batch)?;
                    }
                    Ok(())
                }),
            Origin::Automaton(_, automaton) => {
                automaton.for_each_batch(extent, control, |first, ys| {
                    batch.extend((first..).zip(ys).map(|(x, &y)| pair(x, y)));
                    hand_over_if_full(&mut batch)
                })
            }
            Origin::Rules(game, board) => board.place(game, extent, limit, control, |piece| {
                batch.push((piece.x.as_(), piece.y.as_()));
                hand_over_if_full(&mut batch)
            }),
            Origin::Cells(game, board) => {
                let mut placed = 0;
                board.place(game, extent, limit, control, |piece| {
                    batch.push(pair(placed, piece.cell));
                    placed += 1;
                    hand_over_if_full(&mut batch)
                })
            }
            Origin::List(list) => {
                list.iter()
                    .take_while(|&(x, _)| x < extent)
                    .try_for_each(|(x, y)| {
                        batch.push(pair(x, y));
                        hand_over_if_full(&mut batch)
                    })
            }
        }?;
        consume(&batch);
        Ok(())
    }
}
