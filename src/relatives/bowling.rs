//! Bowling, the octal game 0.707: knock down one pin, or three that stand side by side.
//!
//! Every move takes an odd number of pins and play lasts while any stands, so the Grundy value is
//! the parity of the total.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use crate::two_pile::search::{self, Ruleset, Sink, searchable};
use crate::two_pile::{Analysis, Ground, Method, Piles, Player};
use crate::{Control, Result};

const BALLS: [u64; 2] = [1, 3];

/// Positions are the lengths of the rows, in increasing order.
pub(crate) struct Bowling;

/// `rows` with the one at `index` replaced by what is left of it.
fn split<T: Clone + Ord + Zero>(rows: &[T], index: usize, pieces: [T; 2]) -> Vec<T> {
    let mut after = rows.to_vec();
    after.remove(index);
    after.extend(pieces.into_iter().filter(|piece| !piece.is_zero()));
    after.sort();
    after
}

/// Rows of the same length offer the same moves.
fn distinct<T: PartialEq>(rows: &[T]) -> impl Iterator<Item = (usize, &T)> {
    rows.iter()
        .enumerate()
        .dedup_by(|one, next| one.1 == next.1)
}

impl Ruleset for Bowling {
    type Position = Vec<u64>;

    fn options(&self, rows: &Vec<u64>, _: Player, add: Sink<Self>) -> Result<()> {
        for (index, row) in distinct(rows) {
            for standing in BALLS.iter().filter_map(|&ball| row.checked_sub(ball)) {
                for left in 0..=standing / 2 {
                    add(split(rows, index, [left, standing - left]))?;
                }
            }
        }
        Ok(())
    }

    fn weight(rows: &Vec<u64>) -> u64 {
        2 + rows.len() as u64
    }
}

pub(super) fn analyse(
    mut rows: Vec<BigUint>,
    method: Method,
    control: &Control,
) -> Result<Analysis> {
    rows.retain(|row| !row.is_zero());
    rows.sort_unstable();
    let rows = &rows[..];
    if method == Method::Search {
        let start = rows.iter().map(searchable).collect::<Result<_>>()?;
        return search::impartial(&Bowling, &start, &|rows| Piles::of(rows), control);
    }
    let is_odd = rows.iter().sum::<BigUint>().is_odd();
    let targets = distinct(rows).filter(|_| is_odd).flat_map(|(index, row)| {
        BALLS.into_iter().flat_map(move |ball| {
            (0_u64..)
                .take_while(move |left| *row >= (ball + 2 * left).into())
                .map(move |left| split(rows, index, [left.into(), row - ball - left]))
        })
    });
    let mut analysis = Analysis::impartial(Piles::of(rows), targets, Ground::ClosedForm);
    analysis
        .notes
        .extend(is_odd.then(|| "Every move wins.".into()));
    Ok(analysis.with_grundy(Some(u8::from(is_odd))))
}
