//! Whether two games have the same P-positions, and which (s,t)-Wythoff has those of a game.
//!
//! The sieve finds a difference. They are equal if each game's further moves join no two P-positions
//! of the other, or if both have one recurrence or one period.

use std::iter::zip;

use serde::Serialize;

use super::check::recurrence::{Recurrence, halves};
use super::derive::{self, found};
use super::morphism::Period;
use super::moves::{MEMORY, further, idle_from};
use super::search;
use crate::game::{Game, MoveKind};
use crate::prove::check::certificate::Certificate;
use crate::prove::search::positions;
use crate::prove::{Proof, Prover};
use crate::sieve::Sieve;
use crate::{Control, Result};

/// The columns that are compared, unless that is estimated to take longer than this.
const COLUMNS: u64 = 1_000_000;
const SECONDS: f64 = 0.5;
/// The columns from which a recurrence is guessed.
const GUESSED_COLUMNS: u64 = 4096;

/// Whether two games have the same P-positions.
#[derive(Clone, Debug, Serialize)]
pub struct Sameness {
    /// `true` only if it is proved, and `None` if they only agree as far as they were sieved.
    pub same_positions: Option<bool>,
    /// The first column in which they differ.
    pub first_difference: Option<u64>,
    /// The lowest cell of that column that is a P-position of just one game, and that game.
    #[serde(skip)]
    pub example: Option<([u64; 2], Game)>,
    /// The columns that were compared.
    pub columns_compared: u64,
}

/// As many of `columns` as the sieve does quickly for each of these games.
fn affordable(games: [&Game; 2], mut columns: u64) -> u64 {
    let is_slow = |game, columns| Sieve::estimated_seconds(game, columns) > SECONDS;
    while columns > 1 && games.iter().any(|game| is_slow(game, columns)) {
        columns /= 2;
    }
    columns
}

/// What the sieve shows in as many of `columns` as it does quickly.
fn sieved(games: [&Game; 2], columns: u64, control: &Control) -> Result<Sameness> {
    let columns = affordable(games, columns);
    let [first, second] = games.map(|game| positions(game, columns, control));
    let (first, second) = (first?, second?);
    let common = zip(&first, &second).take_while(|(a, b)| a == b).count();
    let next =
        zip([first, second], games).filter_map(|(all, game)| Some((*all.get(common)?, game)));
    let example = next.min_by_key(|(cell, _)| *cell);
    Ok(Sameness {
        same_positions: example.map(|_| false),
        first_difference: example.map(|([x, _], _)| x),
        example: example.map(|(cell, game)| (cell, game.clone())),
        columns_compared: columns,
    })
}

/// Compares the P-positions of two games.
pub fn same_positions(first: &Game, second: &Game, control: &Control) -> Result<Sameness> {
    let games = [first, second];
    let mut seen = sieved(games, GUESSED_COLUMNS, control)?;
    let mut is_proved = first == second;
    if seen.example.is_none() && !is_proved {
        seen = sieved(games, COLUMNS, control)?;
        let is_seen = |column| column <= seen.columns_compared;
        is_proved = seen.example.is_none() && agree_after(games, control)?.is_some_and(is_seen);
    }
    seen.same_positions = seen.same_positions.or(is_proved.then_some(true));
    Ok(seen)
}

/// A column such that two games which agree before it agree for ever, if one can be proved.
fn agree_after(games: [&Game; 2], control: &Control) -> Result<Option<u64>> {
    let is_taken = |game: &Game| game.is_plain() || game.changes_only_the_start();
    if !games.into_iter().all(is_taken) {
        return Ok(None);
    }
    let prover = Prover::new().max_memory(MEMORY);
    let mut proofs = [None, None];
    let rules = games.map(|game| (game.convention(), game.ending()));
    let mut idle = (rules[0] == rules[1]).then(|| games[0].ending().columns());
    for own in 0..2 {
        let moves = further(games[own], games[1 - own]);
        if let Some(column) = idle.filter(|_| !moves.is_empty()) {
            let proof = proofs[own].insert(prover.for_automaton(games[own], control)?);
            let Some(theorem) = proof.certificate() else {
                return Ok(None);
            };
            idle = idle_from(theorem, &moves, control)?.map(|from| from.max(column));
        }
    }
    if idle.is_some() {
        return Ok(idle);
    }
    let mut formulas = Vec::new();
    for (game, proof) in zip(games, proofs) {
        let proof = proof.map_or_else(|| prover.for_automaton(game, control), Ok)?;
        let Some(formula) = formula(&proof, control)? else {
            return Ok(None);
        };
        formulas.push(formula);
    }
    Ok((formulas[0].0 == formulas[1].0).then(|| formulas[0].1.max(formulas[1].1)))
}

/// What gives all P-positions, once a game has settled into it.
#[derive(PartialEq)]
enum Formula {
    Period { columns: usize, rise: u64 },
    Recurrence([i64; 3]),
}

/// A game's formula, and a column by which the game has settled into it.
fn formula(proof: &Proof, control: &Control) -> Result<Option<(Formula, u64)>> {
    let Some(theorem) = proof.certificate() else {
        return Ok(None);
    };
    if theorem.lines().len() == 1 {
        let morphism = found(derive::morphism(theorem, MEMORY, control))?.ok();
        return Ok(morphism.and_then(|it| it.period()).map(|it| {
            let Period { columns, rise, .. } = it;
            (Formula::Period { columns, rise }, it.heights.len() as u64)
        }));
    }
    let recurrence = found(derive::recurrence(theorem, control))?.ok();
    Ok(recurrence.filter(|it| it.mex).map(|it| {
        let settled = it.first_pairs.iter().map(|[_, y]| y + 1).fold(0, u64::max);
        (Formula::Recurrence([it.s, it.t, it.c]), settled)
    }))
}

/// The recurrence that the first columns suggest.
pub fn conjecture(game: &Game, columns: u64, control: &Control) -> Result<Option<Recurrence>> {
    let [uppers, lowers] = halves(&positions(game, affordable([game; 2], columns), control)?);
    let is_mirrored = uppers.starts_with(&lowers) && game.has_one_in_each_column();
    let factors = search::coefficients(&uppers).filter(|_| uppers.len() >= 100);
    Ok(factors.map(|factors| Recurrence::seen(game, factors, &uppers, is_mirrored)))
}

/// The game of Fraenkel's family to which `game` only adds moves that join no two P-positions.
pub fn without_idle_moves(game: &Game, control: &Control) -> Result<Option<Game>> {
    let base = game.moves().find_map(|kind| match kind {
        MoveKind::Cone { s, t } => Some(Game::fraenkel(s, t)),
        MoveKind::Band(k) => Some(Game::k_wythoff(k)),
        MoveKind::Ray(ray) => ([ray.x, ray.y] == [1, 1]).then(|| Game::k_wythoff(0)),
        MoveKind::Single(_) => None,
    });
    let Some(base) = base.transpose()?.filter(|_| game.is_plain()) else {
        return Ok(None);
    };
    let games = [game, &base];
    let agree = |columns| -> Result<bool> {
        let is_quick = affordable(games, columns) == columns;
        Ok(is_quick && sieved(games, columns, control)?.example.is_none())
    };
    let is_same = if *game == base {
        true
    } else if agree(256)?
        && let Some(theorem) = Certificate::by_fraenkel(&base)
        && let Some(from) = idle_from(&theorem, &further(&base, game), control)?
    {
        agree(from)?
    } else {
        false
    };
    Ok(is_same.then_some(base))
}

/// The game of Fraenkel's family that is quickly proved to have the P-positions of `game`, which may
/// be itself.
pub fn familiar(game: &Game, proof: Option<&Proof>, control: &Control) -> Result<Option<Game>> {
    let base = without_idle_moves(game, control)?;
    if base.is_none()
        && let Some(theorem) = proof.and_then(Proof::certificate)
        && theorem.machine().is_some()
        && let Some(guess) = conjecture(game, GUESSED_COLUMNS, control)?
        && guess.familiar_game().is_some()
        && let Ok(recurrence) = found(derive::recurrence(theorem, control))?
    {
        return Ok(recurrence.familiar_game());
    }
    Ok(base)
}
