//! The knight-rider: take `(i,2i)` or `(2i,i)` stones. There are no rook moves.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use crate::two_pile::grid::Moves;
use crate::two_pile::search::{self, Ruleset, Sink, searchable, slide};
use crate::two_pile::{Analysis, Ground, Method, Piles, Player};
use crate::{Control, Result, Vector};

pub(super) const RAYS: [Vector; 2] = [Vector::new(1, 2), Vector::new(2, 1)];

type Square = [BigUint; 2];

struct Knight;

impl Ruleset for Knight {
    type Position = [u64; 2];

    fn options(&self, square: &[u64; 2], _: Player, add: Sink<Self>) -> Result<()> {
        RAYS.iter()
            .flat_map(|&ray| slide(square, ray))
            .try_for_each(add)
    }
}

/// The Grundy value, on the squares that a formula covers.
fn closed_form([row, column]: &Square) -> Option<BigUint> {
    let (low, high) = (row.min(column), row.max(column));
    if low == high {
        let value = match u8::try_from(low) {
            Ok(0) => 0_u8,
            Ok(4) => 2,
            _ => low.is_even().into(),
        };
        return Some(value.into());
    }
    if *high >= low * 2_u8 {
        return Some(low.clone());
    }
    // 2r − c is constant along the line (r+m, c+2m).
    match u8::try_from(low * 2_u8 - high) {
        Ok(3) => Some((low - 2_u8) ^ BigUint::from(1_u8)),
        // With m = low − 3, this is m + (0, 1, 1, −2) by m mod 4.
        Ok(6) => Some(low - [2_u8, 2, 5, 3][usize::try_from(low % 4_u8).ok()?]),
        _ => None,
    }
}

/// The P-positions one move away. They are the two edges and the odd squares of the diagonal:
/// no move joins two of these, and if `r ≤ c < 2r`, then either `c` is even and an edge is in
/// reach, or the diagonal square `2r − c` is odd.
pub(super) fn winning_moves([row, column]: &Square) -> Vec<Square> {
    let along = |once: &BigUint, twice: &BigUint| {
        let to_diagonal = (twice > once).then(|| twice - once);
        [Some(once.clone()), Some(twice / 2_u8), to_diagonal]
            .into_iter()
            .flatten()
            .filter(|i| !i.is_zero() && i <= once && i * 2_u8 <= *twice)
            .map(|i| [once - &i, twice - &i * 2_u8])
            .filter(|[r, c]| r.is_zero() || c.is_zero() || (r == c && r.is_odd()))
            .collect::<Vec<_>>()
    };
    let mirrored = along(column, row).into_iter().map(|[c, r]| [r, c]);
    mirrored
        .chain(along(row, column))
        .sorted()
        .dedup()
        .collect()
}

pub(super) fn grundy(at: &Square, method: Method, control: &Control) -> Result<Option<BigUint>> {
    if let Some(value) = closed_form(at) {
        return Ok(Some(value));
    }
    let value = Moves::rays(&RAYS).value_at(at, method, control)?;
    Ok(value.map(BigUint::from))
}

pub(super) fn analyse(square: &Square, method: Method, control: &Control) -> Result<Analysis> {
    if method == Method::Search {
        let start = [searchable(&square[0])?, searchable(&square[1])?];
        return search::impartial(&Knight, &start, &|square| Piles::of(square), control);
    }
    let analysis =
        Analysis::impartial(Piles::of(square), winning_moves(square), Ground::ClosedForm);
    Ok(analysis.with_grundy(grundy(square, method, control)?))
}
