//! Rulesets, and the memoised search that is the reference for every faster route.

use std::hash::Hash;

use indexmap::IndexSet;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Analysis, Ground, Move, Outcome, Piles, Player};
use crate::{Control, Error, Result, Vector};

/// The most moves that one search looks at: a second or two.
pub(crate) const MAX_SEARCH_STEPS: u64 = 50_000_000;
/// The same for a search that nobody asked for, which must not be noticed.
pub(crate) const QUICK_SEARCH_STEPS: u64 = 3_000_000;
/// The most positions that one search holds at a time: some hundreds of megabytes.
const MAX_HELD_POSITIONS: u64 = 5_000_000;

/// Receives the options of a position. An error stops the listing.
pub(crate) type Sink<'a, R> = &'a mut dyn FnMut(<R as Ruleset>::Position) -> Result<()>;
/// Writes a position for the reader.
pub(crate) type Show<'a, R> = &'a dyn Fn(&<R as Ruleset>::Position) -> Piles;

/// The moves of a game, and nothing that is known about it.
pub(crate) trait Ruleset {
    type Position: Clone + Eq + Hash;
    /// If false, only Left's options are asked for.
    const PARTIZAN: bool = false;
    /// If true, a player with no move wins.
    const MISERE: bool = false;

    /// Lists where `player` may move. Repeats do no harm.
    fn options(&self, from: &Self::Position, player: Player, add: Sink<Self>) -> Result<()>;

    /// The different options of a position that is known to have few enough to hold.
    fn option_list(&self, from: &Self::Position, player: Player) -> Vec<Self::Position> {
        let mut list = IndexSet::<_, FxBuildHasher>::default();
        let listed = self.options(from, player, &mut |option| {
            list.insert(option);
            Ok(())
        });
        listed.expect("only the sink can fail");
        list.into_iter().collect()
    }

    /// How many plain positions this one counts as against the limits.
    fn weight(_position: &Self::Position) -> u64 {
        1
    }
}

/// A count of steps that ends work at a limit, at the same point on every machine.
pub(crate) struct Budget<'a> {
    control: &'a Control,
    stage: &'static str,
    limit: u64,
    spent: u64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(stage: &'static str, limit: u64, control: &'a Control) -> Self {
        Budget {
            control,
            stage,
            limit,
            spent: 0,
        }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<()> {
        let before = self.spent;
        self.spent += steps;
        if self.spent > self.limit {
            return Err(Error::limit(format!(
                "{} would take more than the limit of {} steps; try smaller numbers",
                self.stage, self.limit
            )));
        }
        if before >> 16 != self.spent >> 16 {
            self.control.report(self.stage, self.spent, None)?;
        }
        Ok(())
    }
}

/// For work that is a bonus: passing a limit gives `None`, and other errors stay errors.
pub(crate) fn within_reach<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Limit(_)) => Ok(None),
        other => other.map(Some),
    }
}

fn too_many_positions() -> Error {
    Error::limit(format!(
        "the search would hold more than the limit of {MAX_HELD_POSITIONS} positions; \
         try smaller numbers"
    ))
}

/// A pile as a machine word. One that is larger has more options than any search may look at.
pub(crate) fn searchable(pile: &BigUint) -> Result<u64> {
    Ok(u32::try_from(pile)
        .map_err(|_| too_many_positions())?
        .into())
}

/// The positions that the multiples of `ray` lead to.
pub(crate) fn slide(from: &[u64; 2], ray: Vector) -> impl Iterator<Item = [u64; 2]> + use<> {
    let step = move |&[x, y]: &[u64; 2]| {
        Some([x.checked_add_signed(-ray.x)?, y.checked_add_signed(-ray.y)?])
    };
    std::iter::successors(step(from), step)
}

/// Gives each position a value made from those of its options, in a game that always ends.
/// It keeps its own stack, so a long game cannot overflow the thread's.
pub(crate) struct Search<'a, R: Ruleset, V> {
    rules: &'a R,
    budget: Budget<'a>,
    known: FxHashMap<R::Position, V>,
    held: u64,
}

struct Frame<P, V> {
    position: P,
    /// Left's and Right's.
    values: [Vec<V>; 2],
    waiting: Vec<(Player, P)>,
    held: u64,
}

impl<'a, R: Ruleset, V: Copy> Search<'a, R, V> {
    pub(crate) fn new(rules: &'a R, steps: u64, control: &'a Control) -> Self {
        Search {
            rules,
            budget: Budget::new("the search", steps, control),
            known: FxHashMap::default(),
            held: 0,
        }
    }

    pub(crate) fn value(
        &mut self,
        root: &R::Position,
        mut combine: impl FnMut([Vec<V>; 2]) -> Result<V>,
    ) -> Result<V> {
        let mut stack = Vec::new();
        if !self.known.contains_key(root) {
            stack.push(self.open(root.clone())?);
        }
        while let Some(frame) = stack.last_mut() {
            if let Some((player, option)) = frame.waiting.last() {
                if let Some(&value) = self.known.get(option) {
                    frame.values[*player as usize].push(value);
                    frame.waiting.pop();
                } else {
                    let deeper = self.open(option.clone())?;
                    stack.push(deeper);
                }
            } else if let Some(done) = stack.pop() {
                self.held = self.held - done.held + R::weight(&done.position);
                self.known.insert(done.position, combine(done.values)?);
            }
        }
        Ok(self.known[root])
    }

    fn open(&mut self, position: R::Position) -> Result<Frame<R::Position, V>> {
        let (mut values, mut waiting) = ([Vec::new(), Vec::new()], Vec::new());
        let before = self.held;
        // A frame itself takes about the room of this many positions.
        self.held += 4;
        for &player in &Player::BOTH[..1 + usize::from(R::PARTIZAN)] {
            self.rules.options(&position, player, &mut |option| {
                let weight = R::weight(&option);
                self.held += weight;
                if self.held > MAX_HELD_POSITIONS {
                    return Err(too_many_positions());
                }
                match self.known.get(&option) {
                    Some(&value) => values[player as usize].push(value),
                    None => waiting.push((player, option)),
                }
                self.budget.spend(weight)
            })?;
        }
        Ok(Frame {
            position,
            values,
            waiting,
            held: self.held - before,
        })
    }

    /// The options of a searched position, with their values.
    pub(super) fn options(&self, from: &R::Position, player: Player) -> Vec<(V, R::Position)> {
        let options = self.rules.option_list(from, player).into_iter();
        options.map(|it| (self.known[&it], it)).collect()
    }
}

impl<R: Ruleset> Search<'_, R, u32> {
    pub(crate) fn grundy(&mut self, position: &R::Position) -> Result<u32> {
        self.value(position, |[values, _]| {
            let mut seen = vec![false; values.len()];
            for &value in &values {
                if let Some(slot) = seen.get_mut(value as usize) {
                    *slot = true;
                }
            }
            Ok(seen.iter().take_while(|&&seen| seen).count() as u32)
        })
    }
}

impl<R: Ruleset> Search<'_, R, Outcome> {
    /// The outcome in a partizan game.
    pub(crate) fn outcome(&mut self, position: &R::Position) -> Result<Outcome> {
        self.value(position, |options| {
            Ok(Outcome::from_starts(|player| {
                let options = &options[player as usize];
                let wins = |option: &Outcome| option.is_won_going_second_by(player);
                (R::MISERE && options.is_empty()) || options.iter().any(wins)
            }))
        })
    }
}

pub(crate) fn impartial<R: Ruleset<Position: Ord>>(
    rules: &R,
    position: &R::Position,
    show: Show<R>,
    control: &Control,
) -> Result<Analysis> {
    let mut search = Search::new(rules, MAX_SEARCH_STEPS, control);
    let grundy = search.grundy(position)?;
    let options = search.options(position, Player::Left);
    let zeros = options.iter().filter(|(value, _)| *value == 0).sorted();
    let targets = zeros.map(|(_, option)| show(option).entries);
    Ok(Analysis::impartial(show(position), targets, Ground::Search).with_grundy(Some(grundy)))
}

pub(crate) fn partizan<R: Ruleset>(
    mut search: Search<'_, R, Outcome>,
    position: &R::Position,
    show: Show<R>,
) -> Result<Analysis> {
    let mut analysis = Analysis::new(show(position), search.outcome(position)?, Ground::Search);
    for player in Player::BOTH {
        let options = search.options(position, player).into_iter();
        let wins = options.filter(|(outcome, _)| outcome.is_won_going_second_by(player));
        analysis.add_winning(Some(player), wins.map(|(_, option)| show(&option)));
    }
    Ok(analysis)
}

/// An impartial game in which positions may recur, solved backwards from its ends. The quickest
/// win comes first, so that always playing the first move listed does end the game.
pub(crate) fn loopy<R: Ruleset>(
    rules: &R,
    position: &R::Position,
    show: Show<R>,
    control: &Control,
) -> Result<Analysis> {
    let mut budget = Budget::new("the search", MAX_SEARCH_STEPS, control);
    let mut positions = IndexSet::<_, FxBuildHasher>::from_iter([position.clone()]);
    let mut parents: Vec<Vec<u32>> = vec![Vec::new()];
    let mut open_options: Vec<u32> = Vec::new();
    while let Some(current) = positions.get_index(open_options.len()).cloned() {
        let mut count = 0;
        rules.options(&current, Player::Left, &mut |option| {
            let (number, _) = positions.insert_full(option);
            // Each position is held beside a list of its parents.
            if 4 * positions.len() as u64 > MAX_HELD_POSITIONS {
                return Err(too_many_positions());
            }
            parents.resize(positions.len(), Vec::new());
            parents[number].push(open_options.len() as u32);
            count += 1;
            // Noting a parent is a write to a distant place, many times as slow as a look-up.
            budget.spend(12)
        })?;
        open_options.push(count);
    }

    let mut outcomes = vec![Outcome::Draw; positions.len()];
    let mut decided = Vec::from_iter(open_options.iter().positions(|&count| count == 0));
    for &end in &decided {
        outcomes[end] = Outcome::Previous;
    }
    let mut next = 0;
    while let Some(&number) = decided.get(next) {
        next += 1;
        let is_lost = outcomes[number] == Outcome::Previous;
        for parent in parents[number].iter().map(|&parent| parent as usize) {
            open_options[parent] -= 1;
            if outcomes[parent] == Outcome::Draw && (is_lost || open_options[parent] == 0) {
                outcomes[parent] = [Outcome::Previous, Outcome::Next][usize::from(is_lost)];
                decided.push(parent);
            }
        }
    }

    let option = |number: usize, outcome| {
        let is_wanted = outcomes[number] == outcome && parents[number].first() == Some(&0);
        is_wanted.then(|| show(&positions[number]))
    };
    let mut analysis = Analysis::new(show(position), outcomes[0], Ground::Search);
    let winning = decided.iter().flat_map(|&it| option(it, Outcome::Previous));
    analysis.add_winning(None, winning);
    if outcomes[0] == Outcome::Draw {
        let drawing = (0..positions.len()).flat_map(|it| option(it, Outcome::Draw));
        analysis.drawing_moves = drawing.map(|to| Move { player: None, to }).collect();
    }
    Ok(analysis)
}
