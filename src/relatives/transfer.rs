//! Transfer: shift stones from the middle pile `b` to a side, `a` or `c`, never past the middle.
//!
//! In the coordinates `(b − c, b − a)` its moves are a knight-rider's. The readings that keep
//! `a ≥ c` confine the knight to the wedge below the diagonal.

use itertools::Itertools;
use num_bigint::BigUint;

use super::knight;
use super::reader::naturals;
use crate::two_pile::grid::Moves;
use crate::two_pile::search::{self, Ruleset, Sink, searchable};
use crate::two_pile::{Analysis, Ground, Method, Piles, Player};
use crate::{Control, Error, Result, Vector};

/// The readings of Transfer and of its variation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case", prefix = "transfer:")]
pub enum Transfer {
    /// The rules as stated: the smaller side may draw level with the larger, but not pass it.
    Ordered,
    /// The game that the source analyses: either side may pass the other.
    Free,
    /// The larger side stays the larger, and may also give stones to the smaller.
    OneWay,
    /// The larger side stays the larger, and stones go both ways between the sides. It has draws.
    TwoWay,
}

/// Except in the free reading, positions have `a ≥ c`. When the sides are level, filling `c` is
/// the mirror image of filling `a`, and is left out.
impl Ruleset for Transfer {
    type Position = [u64; 3];

    fn options(&self, piles: &[u64; 3], _: Player, add: Sink<Self>) -> Result<()> {
        let routes: &[(usize, usize)] = match self {
            Transfer::Ordered | Transfer::Free => &[(1, 0), (1, 2)],
            Transfer::OneWay => &[(1, 0), (1, 2), (0, 2)],
            Transfer::TwoWay => &[(1, 0), (1, 2), (0, 2), (2, 0)],
        };
        for &(from, to) in routes {
            let mut after = *piles;
            while after[from] > 0 {
                after[from] -= 1;
                after[to] += 1;
                let [a, b, c] = after;
                if a > b || c > b || (c > a && *self != Transfer::Free) {
                    break;
                }
                add(after)?;
            }
        }
        Ok(())
    }
}

impl Transfer {
    pub(super) fn named(details: &[&str]) -> Result<Transfer> {
        match details {
            [] | ["ordered"] => Ok(Transfer::Ordered),
            ["free"] => Ok(Transfer::Free),
            ["oneway"] => Ok(Transfer::OneWay),
            ["twoway"] => Ok(Transfer::TwoWay),
            _ => Err(Error::input(
                "the readings of Transfer are transfer:ordered, transfer:free, transfer:one-way \
                 and transfer:two-way",
            )),
        }
    }

    /// The Grundy value of any position with `b − c < width`, in a reading without draws.
    pub(super) fn values(
        self,
        width: u64,
        control: &Control,
    ) -> Result<impl Fn([u64; 3]) -> Option<u32>> {
        let mut rays = knight::RAYS.to_vec();
        rays.extend((self == Transfer::OneWay).then_some(Vector::new(1, -1)));
        let mut moves = Moves::rays(&rays);
        moves.is_wedge = self != Transfer::Free;
        let grid = moves.fill(width, width, control)?;
        Ok(move |[a, b, c]: [u64; 3]| grid.get((b - c) as usize, b.checked_sub(a)? as usize))
    }

    pub(super) fn analyse(self, at: &str, method: Method, control: &Control) -> Result<Analysis> {
        let piles @ [a, b, c] = &state(at)?;
        if self == Transfer::Free && method != Method::Search {
            return free(piles, method, control);
        }
        let is_mirrored = a < c && self != Transfer::Free;
        let (a, c) = if is_mirrored { (c, a) } else { (a, c) };
        // Only differences matter, except that two-way play can empty a side.
        let floor = match self {
            Transfer::TwoWay => &BigUint::ZERO,
            _ => a.min(c),
        };
        let reduced = |pile| searchable(&(pile - floor));
        let start = [reduced(a)?, reduced(b)?, reduced(c)?];
        let show = |&[a, b, c]: &[u64; 3]| {
            let piles = if is_mirrored { [c, b, a] } else { [a, b, c] };
            Piles::of(piles.map(|pile| floor + pile))
        };
        let mut analysis = match (self, method) {
            (Transfer::TwoWay, _) => search::loopy(&self, &start, &show, control)?,
            (_, Method::Search) => search::impartial(&self, &start, &show, control)?,
            _ => {
                let value = self.values(start[1] - start[2] + 1, control)?;
                let options = self.option_list(&start, Player::Left).into_iter().sorted();
                let zeros = options.filter(|&option| value(option) == Some(0));
                let targets = zeros.map(|zero| show(&zero).entries);
                Analysis::impartial(show(&start), targets, Ground::Table).with_grundy(value(start))
            }
        };
        // With level sides the ordered game lets either be filled.
        if self == Transfer::Ordered && a == c {
            for mut image in analysis.winning_moves.clone() {
                image.to.entries.reverse();
                analysis.winning_moves.push(image);
            }
        }
        Ok(analysis)
    }
}

/// `a,b,c`, or `n` for the start `0,n,0`.
fn state(text: &str) -> Result<[BigUint; 3]> {
    match &naturals(text)?[..] {
        [n] => Ok([BigUint::ZERO, n.clone(), BigUint::ZERO]),
        [a, b, c] if a <= b && c <= b => Ok([a.clone(), b.clone(), c.clone()]),
        [a, b, _] => Err(Error::input(format!(
            "in Transfer neither side may hold more than the middle, and this position breaks {} ≤ b",
            if a > b { "a" } else { "c" }
        ))),
        piles => Err(Error::input(format!(
            "Transfer is played on three piles a,b,c (or n for 0,n,0), and this position has {}",
            piles.len()
        ))),
    }
}

fn free(piles @ [a, b, c]: &[BigUint; 3], method: Method, control: &Control) -> Result<Analysis> {
    let square = [b - a, b - c];
    let from_square = |[left, right]: [BigUint; 2]| {
        let middle = (a + b + c + &left + &right) / 3_u8;
        [&middle - left, middle.clone(), middle - right]
    };
    let targets = knight::winning_moves(&square).into_iter().map(from_square);
    let analysis = Analysis::impartial(Piles::of(piles), targets, Ground::ClosedForm);
    Ok(analysis.with_grundy(knight::grundy(&square, method, control)?))
}
