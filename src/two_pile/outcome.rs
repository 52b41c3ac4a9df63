//! Outcomes in the games of the notation.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashSet;

use super::beatty::Beatty;
use super::grid::Moves;
use super::search::{self, MAX_SEARCH_STEPS, Ruleset, Search, Sink, searchable, slide};
use super::table::require_grundy_values;
use super::{Analysis, Ground, MAX_LISTED_MOVES, Method, Outcome, Piles, Player};
use crate::game::{Convention, MoveKind};
use crate::prove::check::fraenkel::Fraenkel;
use crate::prove::{Automaton, Prover};
use crate::sieve::Positions;
use crate::{Control, Error, Game, Result, Vector};

/// The most columns sieved for one outcome: a minute or so.
const MAX_SIEVED_PILE: u64 = 1_000_000_000;
/// No P-position is near this height, so from any higher pile only the move down a column wins.
const OUT_OF_SIGHT: i64 = 1 << 62;

type Pair = [BigUint; 2];

impl Ruleset for Game {
    type Position = [u64; 2];

    fn options(&self, piles: &[u64; 2], _: Player, add: Sink<Self>) -> Result<()> {
        let [x, y] = *piles;
        if self.ending().contains(x, y) {
            return Ok(());
        }
        self.moves().try_for_each(|kind| match kind {
            MoveKind::Ray(ray) => slide(piles, ray).try_for_each(&mut *add),
            MoveKind::Single(single) => slide(piles, single).take(1).try_for_each(&mut *add),
            MoveKind::Band(k) => (1..=x).try_for_each(|first| {
                (first.saturating_sub(k)..=y.min(first + k))
                    .try_for_each(|second| add([x - first, y - second]))
            }),
            MoveKind::Cone { s, t } => (1..=x).try_for_each(|first| {
                let least = (first + 1).saturating_sub(t).div_ceil(s).max(1);
                (least..=y.min(first.saturating_mul(s).saturating_add(t - 1)))
                    .try_for_each(|second| add([x - first, y - second]))
            }),
        })
    }
}

pub fn analyse(game: &Game, piles: &Pair, method: Method, control: &Control) -> Result<Analysis> {
    if !game.is_plain() {
        return under_further_rules(game, piles, method, control);
    }
    let [x, y] = piles;
    if method == Method::Search {
        let start = [searchable(x)?, searchable(y)?];
        return search::impartial(game, &start, &|piles| Piles::of(piles), control);
    }
    // Every game has the two rook moves, and Nim no other.
    if game.moves().count() == 2 {
        let levelled = (x != y).then_some([x.min(y); 2]);
        let analysis = Analysis::impartial(Piles::of(piles), levelled, Ground::ClosedForm);
        return Ok(analysis.with_grundy(Some(x ^ y)));
    }
    let grundy = Moves::of(game).value_at(piles, method, control)?;
    let (ground, targets) = match Fraenkel::of(game) {
        Some(Fraenkel { s: 1, t }) => (Ground::ClosedForm, Beatty { t }.winning_moves(piles)),
        Some(cone) => {
            let targets = cone.winning_moves(piles, MAX_LISTED_MOVES + 1, control)?;
            (Ground::ClosedForm, targets)
        }
        None => p_options(game, piles, control)?,
    };
    Ok(Analysis::impartial(Piles::of(piles), targets, ground).with_grundy(grundy))
}

/// The outcome in misère play, with a terminal set, or with blocking.
fn under_further_rules(
    game: &Game,
    piles @ [x, y]: &Pair,
    method: Method,
    control: &Control,
) -> Result<Analysis> {
    let (convention, enough) = (game.convention(), game.convention().enough() as usize);
    if method == Method::Value || matches!(convention, Convention::Value(_)) {
        require_grundy_values(game)?;
    }
    let word = |pile: &BigUint| pile.to_u64().unwrap_or(u64::MAX);
    let is_terminal = game.ending().contains(word(x), word(y));
    let (ground, targets) = match method {
        _ if is_terminal => (Ground::Search, Vec::new()),
        Method::Search => (Ground::Search, by_search(game, piles, enough, control)?),
        Method::Auto | Method::Value | Method::Rule => p_options(game, piles, control)?,
    };
    let mut analysis = Analysis::new(Piles::of(piles), Outcome::Previous, ground);
    if is_terminal {
        analysis.notes.push("Play has ended here.".into());
        if convention == Convention::Misere {
            analysis.outcome = Outcome::Next;
        }
    } else if targets.len() >= enough {
        analysis.outcome = Outcome::Next;
        analysis.add_winning(None, targets.iter().map(Piles::of));
        let most = enough - 1;
        let blocked = format!("The other player can forbid only {most} of these moves.");
        analysis.notes.extend((most > 0).then_some(blocked));
    } else if !targets.is_empty() {
        let forbidden = targets.iter().map(|[x, y]| format!("({x},{y})")).join(", ");
        let note = format!("The other player must forbid {forbidden}.");
        analysis.notes.push(note);
    }
    let grundy = match analysis.outcome {
        _ if convention != Convention::Normal => None,
        Outcome::Previous => Some(0),
        _ => Moves::of(game).value_at(piles, method, control)?,
    };
    Ok(analysis.with_grundy(grundy))
}

/// The P-positions one move away, by search from the rules.
fn by_search(game: &Game, [x, y]: &Pair, enough: usize, control: &Control) -> Result<Vec<Pair>> {
    let start = [searchable(x)?, searchable(y)?];
    // Each P-position gets a number, as two moves may lead to the same one.
    let mut numbers = 0_u32..;
    let mut search = Search::new(game, MAX_SEARCH_STEPS, control);
    search.value(&start, |[options, _]: [Vec<Option<u32>>; 2]| {
        let different: FxHashSet<_> = options.iter().flatten().collect();
        let has_won = options.is_empty() && game.convention() == Convention::Misere;
        let is_lost = different.len() < enough && !has_won;
        Ok(numbers.next().filter(|_| is_lost))
    })?;
    let options = search.options(&start, Player::Left).into_iter();
    let targets = options.filter_map(|(number, to)| number.map(|_| to.map(BigUint::from)));
    Ok(targets.sorted().collect())
}

/// The P-positions one move away, from the sieve if it reaches the position. It runs along the
/// smaller pile, if the game with its piles swapped can be written.
fn p_options(game: &Game, piles @ [x, y]: &Pair, control: &Control) -> Result<(Ground, Vec<Pair>)> {
    let swapped = game.mirror().filter(|_| y < x);
    let (sieved, along, across) = swapped.as_ref().map_or((game, x, y), |it| (it, y, x));
    let Some(last) = along.to_u64().filter(|&last| last <= MAX_SIEVED_PILE) else {
        return Ok((Ground::Automaton, by_automaton(game, piles, control)?));
    };
    let mut targets = by_sieve(sieved, last, across, control)?;
    if swapped.is_some() {
        targets.iter_mut().for_each(|target| target.reverse());
        targets.sort_unstable();
    }
    Ok((Ground::Sieve, targets))
}

fn by_automaton(game: &Game, piles: &Pair, control: &Control) -> Result<Vec<Pair>> {
    let proof = Prover::new().for_automaton(game, control);
    let targets = proof.and_then(|it| Automaton::new(&it, control)?.winning_moves(piles, control));
    targets.map_err(|error| match error {
        Error::Undecided(why) => Error::limit(format!(
            "this game has no closed form, and the pile to sieve along is above the limit of 10^9; {why}"
        )),
        other => other,
    })
}

/// The P-positions one move away from `(last,y)`.
fn by_sieve(game: &Game, last: u64, y: &BigUint, control: &Control) -> Result<Vec<Pair>> {
    let y = i64::try_from(y).map_or(OUT_OF_SIGHT, |y| y.min(OUT_OF_SIGHT));
    let moves: Vec<MoveKind> = game.moves().collect();
    let is_move = |step: Vector| {
        moves.iter().any(|&kind| match kind {
            // The products spare nearly every column a division.
            MoveKind::Ray(ray) => {
                step.x.wrapping_mul(ray.y) == step.y.wrapping_mul(ray.x) && kind.allows(step)
            }
            MoveKind::Single(_) | MoveKind::Band(_) | MoveKind::Cone { .. } => kind.allows(step),
        })
    };
    let mut targets = Vec::new();
    Positions::new(game, last + 1, None)?.for_each_batch(control, |xs, ys| {
        for (&column, &height) in xs.iter().zip(ys) {
            let step = Vector::new((last - column) as i64, y - height as i64);
            if is_move(step) {
                targets.push([column, height].map(BigUint::from));
            }
        }
        Ok(())
    })?;
    Ok(targets)
}
