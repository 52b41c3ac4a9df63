//! Where positions come from. Whatever measures, draws or lists them reads a [`Source`], so a new
//! origin is added here alone.

use std::borrow::Cow;

use num_traits::AsPrimitive;

use super::{Builder, MAX_ENTRIES, PositionList};
use crate::prove::Automaton;
use crate::sieve::{Board, Positions};
use crate::{Control, Error, Game, Result, memory};

/// The positions that are handed over at a time, at least: few enough to stay in cache.
const BATCH: usize = 2048;
/// What an entry of a list takes, with the sieve that finds it.
const BYTES_AN_ENTRY: u64 = 16;

type Consumer<'a, T> = dyn FnMut(&[(T, T)]) -> Result<()> + 'a;

/// What makes the positions.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// The rules of a game on a board. On the quadrant these are its P-positions.
    Rules(&'a Game, Board),
    /// The same pieces, each as its number and the number of its cell along the board's walk.
    /// On the quadrant these are still its column and its height.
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

/// Some pairs, as their origin has them. The negative numbers of the spiral are wrapped around.
pub(super) struct Batch<'a> {
    /// Empty if there is one pair in each column from `first` on.
    xs: &'a [u64],
    first: u64,
    pub(super) ys: &'a [u64],
}

impl<'a> Batch<'a> {
    fn listed(xs: &'a [u64], ys: &'a [u64]) -> Self {
        Self { xs, first: 0, ys }
    }

    /// They are signed also because such integers become floats in one instruction.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (i64, i64)> {
        let listed = self.xs.iter().copied().zip(self.ys);
        let consecutive = (self.first..).zip(&self.ys[self.xs.len()..]);
        listed
            .chain(consecutive)
            .map(|(x, &y)| (x as i64, y as i64))
    }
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
    pub fn to_list(&self) -> Result<Cow<'a, PositionList>> {
        if let Origin::List(list) = self.origin
            && list.last().x < self.extent
        {
            return Ok(Cow::Borrowed(list));
        }
        let in_a_column = self.rules().map_or(1, |it| it.0.convention().enough());
        let most = self.extent.saturating_mul(in_a_column);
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
        let mut list = Builder::default();
        let unsigned = |&(x, y): &(i64, i64)| (x as u64, y as u64);
        self.try_for_each_batch(&mut |batch| list.extend(batch.iter().map(unsigned)))?;
        list.finish().map(Cow::Owned)
    }

    /// Hands the pairs to `consume` in batches: as `i64` to compare them, or as `f64` to measure.
    pub fn for_each_batch<T: Copy + 'static>(
        &self,
        mut consume: impl FnMut(&[(T, T)]),
    ) -> Result<()>
    where
        i64: AsPrimitive<T>,
    {
        self.try_for_each_batch(&mut |batch| {
            consume(batch);
            Ok(())
        })
    }

    /// The same, until `consume` gives an error.
    pub fn try_for_each_batch<T: Copy + 'static>(&self, consume: &mut Consumer<T>) -> Result<()>
    where
        i64: AsPrimitive<T>,
    {
        let mut pairs = Vec::new();
        self.read_from(0, |batch| {
            pairs.extend(batch.pairs().map(|(x, y)| (x.as_(), y.as_())));
            if pairs.len() >= BATCH {
                consume(&pairs)?;
                pairs.clear();
                self.control.check()?;
            }
            Ok(())
        })?;
        consume(&pairs)
    }

    /// Hands over the pairs as they come, but for the quadrant's columns before `first`.
    pub(super) fn read_from(
        &self,
        first: u64,
        mut consume: impl FnMut(Batch) -> Result<()>,
    ) -> Result<()> {
        let (extent, limit, control) = (self.extent, self.memory_limit, self.control);
        let (mut xs, mut ys) = (Vec::new(), Vec::new());
        let mut gather = |x: u64, y: u64| {
            xs.push(x);
            ys.push(y);
            if xs.len() == BATCH {
                consume(Batch::listed(&xs, &ys))?;
                xs.clear();
                ys.clear();
            }
            Ok(())
        };
        match self.origin {
            Origin::Rules(game, Board::Quadrant) | Origin::Cells(game, Board::Quadrant) => {
                Positions::new(game, extent, limit)?.for_each_batch(control, |xs, ys| {
                    let skipped = xs.partition_point(|&x| x < first);
                    let mut parts = xs[skipped..].chunks(BATCH).zip(ys[skipped..].chunks(BATCH));
                    parts.try_for_each(|(xs, ys)| consume(Batch::listed(xs, ys)))
                })
            }
            // Its batches are tiny, so `consume` must be compiled into its loop.
            Origin::Automaton(_, automaton) => {
                automaton.for_each_batch(extent, control, |x, ys| {
                    let (first, xs) = (first.max(x), &[]);
                    let ys = ys.get((first - x) as usize..).unwrap_or_default();
                    consume(Batch { xs, first, ys })
                })
            }
            Origin::Rules(game, board) => board.place(game, extent, limit, control, &mut |piece| {
                gather(piece.x as u64, piece.y as u64)
            }),
            Origin::Cells(game, board) => board.place(game, extent, limit, control, &mut |piece| {
                gather(piece.number, piece.cell)
            }),
            Origin::List(list) => {
                let mut wanted = list.iter().take_while(|&(x, _)| x < extent);
                wanted.try_for_each(|(x, y)| gather(x, y))
            }
        }?;
        consume(Batch::listed(&xs, &ys))
    }
}
