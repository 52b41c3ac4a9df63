//! The games in which one P-option makes a position N: normal and misère play, terminal sets, and
//! Grundy values.
//!
//! The positions of one Grundy value form a *layer*. In each column a layer gets the lowest cell
//! that none of its own positions attacks and no lower layer holds. Terminal positions belong to
//! layer 0, or in misère play to none.

use std::ops::Range;

use super::dense::DenseRays;
use super::irregular::IrregularMoves;
use super::layout::Layout;
use super::{Avx2, Batch, with_best_instructions};
use crate::game::{Convention, Game, Vector};

/// After this many columns of a batch that the quick loops could not settle, the gaps are taken
/// to be too wide for them.
const MAX_MISSES: usize = 256;

pub(super) struct Layers {
    game: Game,
    /// From value 0 to the one that is asked for.
    pub(super) layers: Vec<Layer>,
    /// From this column on, a lone layer follows the rule of the plain game.
    plain_from: u64,
    /// The cells of the current column that are terminal or in a layer, from the bottom up.
    held: Vec<u64>,
}

/// What the positions of one layer attack.
pub(super) struct Layer {
    pub(super) dense: DenseRays,
    pub(super) irregular: Option<IrregularMoves>,
}

impl Layer {
    /// Sieves the next `heights.len()` columns by the rule of the plain game. The quick loops take as
    /// many as they can, and each column at which they stop is searched.
    #[inline(always)]
    pub(super) fn fill(&mut self, avx2: Option<Avx2>, mut heights: &mut [u64]) {
        self.dense.order_by_blocks();
        let mut misses = 0;
        while !heights.is_empty() {
            let dense = &mut self.dense;
            let settled = match &mut self.irregular {
                _ if misses >= MAX_MISSES => 0,
                None => dense.fill_narrow_gaps(avx2, heights, ()),
                Some(moves) if dense.has_only_rows() => {
                    moves.lend_region(|region| dense.fill_around(region, heights))
                }
                Some(moves) => moves.lend_singles(
                    #[inline(always)]
                    |singles| dense.fill_narrow_gaps(avx2, heights, singles),
                ),
            };
            let Some((height, rest)) = heights[settled..].split_first_mut() else {
                break;
            };
            *height = self.lowest_free(|y| y);
            self.place(&[*height]);
            (heights, misses) = (rest, misses + 1);
        }
    }

    /// The lowest cell that is not attacked, and that `skip` does not replace by a higher one.
    #[inline(always)]
    fn lowest_free(&mut self, skip: impl Fn(u64) -> u64) -> u64 {
        let DenseRays { lines, cursors, .. } = &mut self.dense;
        let mut y = lines.lowest_free(cursors);
        loop {
            let above = match &mut self.irregular {
                Some(irregular) => skip(irregular.skip_attacked(y)),
                None => skip(y),
            };
            if above == y {
                return y;
            }
            y = lines.lowest_free_from(cursors, above);
        }
    }

    /// Records the positions of the current column, and moves on to the next.
    #[inline(always)]
    fn place(&mut self, heights: &[u64]) {
        self.dense.lines.place(&mut self.dense.cursors, heights);
        if let Some(irregular) = &mut self.irregular {
            irregular.place(heights);
        }
    }
}

impl Layers {
    /// `None` if the system refuses the space.
    pub(super) fn new(game: &Game, layout: &Layout) -> Option<Layers> {
        let layer = |_| {
            let irregular = Some(IrregularMoves::new(layout)?).filter(|it| !it.is_empty());
            let dense = DenseRays::new(layout)?;
            Some(Layer { dense, irregular })
        };
        Some(Layers {
            game: game.clone(),
            layers: (0..layout.layers).map(layer).collect::<Option<_>>()?,
            plain_from: match game.convention() {
                Convention::Value(_) => u64::MAX,
                _ if game.is_plain() => 0,
                _ => game.ending().columns() + layout.history(),
            },
            held: Vec::new(),
        })
    }

    /// Appends the positions of `columns`, which must be the next ones.
    pub(super) fn fill(&mut self, columns: Range<u64>, batch: &mut Batch) {
        let plain = self.plain_from.clamp(columns.start, columns.end)..columns.end;
        if plain.start > columns.start {
            for layer in &mut self.layers {
                layer.dense.order_by_blocks();
            }
            (columns.start..plain.start).for_each(|x| self.fill_column(x, batch));
        }
        let filled = batch.ys.len();
        batch.ys.resize(filled + plain.clone().count(), 0);
        let (layer, heights) = (&mut self.layers[0], &mut batch.ys[filled..]);
        with_best_instructions(
            #[inline(always)]
            |avx2| layer.fill(avx2, heights),
        );
        batch.xs.extend(plain);
    }

    fn fill_column(&mut self, x: u64, batch: &mut Batch) {
        let (game, held) = (&self.game, &mut self.held);
        let (first, higher) = self.layers.split_first_mut().expect("there is a layer 0");
        let is_misere = game.convention() == Convention::Misere;
        held.clear();
        held.extend(game.ending().heights(x));

        // A layer remembers only the lowest position of each column for its single moves.
        let reaches_the_end = |y: u64| {
            let is_terminal = |step: &Vector| {
                let back = |pile: u64, taken: i64| pile.checked_add_signed(-taken);
                let option = back(x, step.x).zip(back(y, step.y));
                option.is_some_and(|(x, y)| game.ending().contains(x, y))
            };
            !is_misere && game.singles().iter().any(is_terminal)
        };
        let y = first.lowest_free(|y| skip_held(held, y + u64::from(reaches_the_end(y))));
        if is_misere {
            held.clear();
        }
        if held.first().is_none_or(|&terminal| y < terminal) {
            held.insert(0, y);
        }
        first.place(held);

        let mut last = None;
        for layer in higher {
            let y = layer.lowest_free(|y| skip_held(held, y));
            layer.place(&[y]);
            held.insert(held.partition_point(|&cell| cell < y), y);
            last = Some([y]);
        }
        batch.push(x, last.as_ref().map_or(&held[..], |cell| cell));
    }
}

/// The lowest cell from `y` on that is not among the ascending `held`.
#[inline(always)]
fn skip_held(held: &[u64], y: u64) -> u64 {
    let above = &held[held.partition_point(|&cell| cell < y)..];
    y + (y..).zip(above).take_while(|(y, cell)| y == *cell).count() as u64
}
