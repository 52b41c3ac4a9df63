//! Outcomes in the games of the notation.

use num_bigint::BigUint;

use super::beatty::Beatty;
use super::search::{self, Ruleset, Sink, searchable};
use super::table::Moves;
use super::{Analysis, Basis, Method, Move, Piles, Player};
use crate::sieve::Sieve;
use crate::{Control, Error, Game, Result, Vector};

/// The most columns sieved for one outcome: a minute or so.
const MAX_SIEVED_PILE: u64 = 1_000_000_000;
/// No P-position is near this height, so from any higher pile only the move down a column wins.
const OUT_OF_SIGHT: i64 = 1 << 62;

/// Adds the positions that multiples of `ray` lead to, up to `most` of them.
pub(super) fn slide(
    &[x, y]: &[u64; 2],
    ray: Vector,
    most: usize,
    add: Sink<'_, [u64; 2]>,
) -> Result<()> {
    let step =
        |&[x, y]: &[u64; 2]| Some([x.checked_add_signed(-ray.x)?, y.checked_add_signed(-ray.y)?]);
    (std::iter::successors(step(&[x, y]), step).take(most)).try_for_each(add)
}

impl Ruleset for Game {
    type Position = [u64; 2];

    fn options(&self, piles: &[u64; 2], _: Player, add: Sink<'_, [u64; 2]>) -> Result<()> {
        for &ray in self.rays() {
            slide(piles, ray, usize::MAX, add)?;
        }
        for &single in self.singles() {
            slide(piles, single, 1, add)?;
        }
        if let Some(k) = self.band() {
            let [x, y] = *piles;
            for first in 1..=x {
                for second in first.saturating_sub(k)..=y.min(first + k) {
                    add([x - first, y - second])?;
                }
            }
        }
        Ok(())
    }
}

pub(super) fn analyse(
    game: &Game,
    piles: &[BigUint; 2],
    method: Method,
    control: &Control,
) -> Result<Analysis> {
    let [x, y] = piles;
    if method == Method::Search {
        let start = [searchable(x)?, searchable(y)?];
        return search::impartial(game, &start, |piles| Piles::of(piles), control);
    }
    let has_only = |rays: &[Vector]| game.singles().is_empty() && game.rays() == rays;
    if has_only(&[Vector::ROW, Vector::COLUMN]) {
        let levelled = (x != y).then(|| Move::to([x.min(y); 2]));
        let analysis = Analysis::impartial(Piles::of(piles), levelled, Basis::ClosedForm);
        return Ok(analysis.with_grundy(Some(x ^ y)));
    }
    let grundy = Moves::of(game).value_at(piles, method, control)?;
    let analysis = if has_only(&[Vector::ROW, Vector::DIAGONAL, Vector::COLUMN]) {
        let targets = Beatty::with_band(game.band().unwrap_or(0)).winning_moves(piles);
        let moves = targets.iter().map(Move::to);
        Analysis::impartial(Piles::of(piles), moves, Basis::ClosedForm)
    } else {
        let targets = by_shorter_sieve(game, piles, control)?;
        Analysis::impartial(Piles::of(piles), targets.iter().map(Move::to), Basis::Sieve)
    };
    Ok(analysis.with_grundy(grundy))
}

/// Sieves along the smaller pile, if the game with its piles swapped can be written.
fn by_shorter_sieve(
    game: &Game,
    [x, y]: &[BigUint; 2],
    control: &Control,
) -> Result<Vec<[u64; 2]>> {
    let mirrored = |moves: &[Vector]| moves.iter().map(|step| step.mirror()).collect::<Vec<_>>();
    let swapped = match game.band() {
        Some(_) => game.is_symmetric().then(|| game.clone()),
        None => Game::from_moves(mirrored(game.rays()), mirrored(game.singles())).ok(),
    };
    let Some(swapped) = swapped.filter(|_| y < x) else {
        return by_sieve(game, x, y, control);
    };
    let mut targets = by_sieve(&swapped, y, x, control)?;
    targets.iter_mut().for_each(|target| target.reverse());
    targets.sort_unstable();
    Ok(targets)
}

/// The P-positions one move away from `(x,y)`.
fn by_sieve(game: &Game, x: &BigUint, y: &BigUint, control: &Control) -> Result<Vec<[u64; 2]>> {
    let last = (u64::try_from(x).ok())
        .filter(|&x| x <= MAX_SIEVED_PILE)
        .ok_or_else(|| {
            Error::limit(
                "this game has no closed form, and the pile to sieve along is above the limit of \
                 10^9",
            )
        })?;
    let y = i64::try_from(y).map_or(OUT_OF_SIGHT, |y| y.min(OUT_OF_SIGHT));
    let longest_single = game.singles().iter().map(|step| step.x).max().unwrap_or(0);
    let band = game.band().unwrap_or(0);
    // Spares nearly every column the divisions of `allows`.
    let may_be_a_move = |step: Vector| {
        let is_parallel = |ray: &Vector| step.x.wrapping_mul(ray.y) == step.y.wrapping_mul(ray.x);
        step.x <= longest_single
            || step.x.abs_diff(step.y) <= band
            || game.rays().iter().any(is_parallel)
    };
    let mut targets = Vec::new();
    Sieve::new(game, last + 1)?.for_each_batch(control, |first, heights| {
        for (column, &height) in (first..).zip(heights) {
            let step = Vector::new((last - column) as i64, y - height as i64);
            if may_be_a_move(step) && game.allows(step) {
                targets.push([column, height]);
            }
        }
        Ok(())
    })?;
    Ok(targets)
}
