//! Partizan End Nim (Albert and Nowakowski; Duffy, Kolpin and Wolfe): Left lowers the leftmost
//! stack and Right the rightmost.

mod weights;

use itertools::chain;

use super::Ordinal;
use super::reader::ordinals;
use crate::two_pile::search::{
    self, Budget, MAX_SEARCH_STEPS, QUICK_SEARCH_STEPS, Ruleset, Search, Sink, searchable,
};
use crate::two_pile::{Analysis, Entry, Ground, MAX_LISTED_MOVES, Method, Outcome, Piles, Player};
use crate::{Control, Error, Result};
pub use weights::AtomicWeights;

pub(crate) struct EndNim;

impl Ruleset for EndNim {
    type Position = Vec<u64>;
    const PARTIZAN: bool = true;

    fn options(&self, stacks: &Vec<u64>, player: Player, add: Sink<Self>) -> Result<()> {
        let end = end_of(player, stacks.len());
        for height in 0..stacks.get(end).copied().unwrap_or(0) {
            let mut after = stacks.clone();
            after[end] = height;
            after.retain(|&stack| stack > 0);
            add(after)?;
        }
        Ok(())
    }

    fn weight(stacks: &Vec<u64>) -> u64 {
        2 + stacks.len() as u64 / 2
    }
}

/// Which of `count` stacks `player` may lower.
fn end_of(player: Player, count: usize) -> usize {
    [0, count.saturating_sub(1)][player as usize]
}

pub(super) fn stacks(text: &str) -> Result<Vec<Ordinal>> {
    let stacks = ordinals(text)?;
    match stacks.iter().position(Ordinal::is_zero) {
        None => Ok(stacks),
        Some(index) => Err(Error::input(format!(
            "every stack of end-nim has a positive height, but stack {} is 0; leave it out",
            index + 1
        ))),
    }
}

fn small(stacks: &[Ordinal]) -> Result<Vec<u64>> {
    let height = |stack: &Ordinal| match stack.finite() {
        Some(height) => searchable(&height),
        None => Err(Error::limit(
            "an infinite stack has infinitely many options, which is above the limit of a search",
        )),
    };
    stacks.iter().map(height).collect()
}

/// `L(x)`, the least α for which Left wins `αx` going second, and its mirror image `R(x)`.
type Thresholds = [Ordinal; 2];
/// The thresholds of the runs of stacks that are two shorter than the row, one shorter, and the
/// row itself; each from left to right.
type Levels = [Vec<Thresholds>; 3];

/// How far `height` is above `threshold`, if it is.
fn excess(height: &Ordinal, threshold: &Ordinal) -> Option<Ordinal> {
    height.minus(threshold).filter(|excess| !excess.is_zero())
}

/// The threshold of `player` once the opponent's end has gained a stack of this height.
fn extended(thresholds: &Thresholds, player: Player, height: &Ordinal) -> Ordinal {
    excess(height, &thresholds[player.opponent() as usize])
        .map(|excess| thresholds[player as usize].plus(&excess))
        .unwrap_or_default()
}

fn thresholds(stacks: &[Ordinal], control: &Control) -> Result<Levels> {
    let mut budget = Budget::new("the recurrences", MAX_SEARCH_STEPS, control);
    let empty_runs = vec![Thresholds::default(); stacks.len() + 1];
    let mut levels = [Vec::new(), Vec::new(), empty_runs];
    for length in 1..=stacks.len() {
        levels.rotate_left(1);
        let extend = |(shorter, run): (&[Thresholds], &[Ordinal])| {
            let (first, last) = (&run[0], &run[length - 1]);
            let left = extended(&shorter[0], Player::Left, last);
            let right = extended(&shorter[1], Player::Right, first);
            budget.spend(first.size() + last.size() + left.size() + right.size())?;
            Ok([left, right])
        };
        let runs = levels[1].windows(2).zip(stacks.windows(length));
        levels[2] = runs.map(extend).collect::<Result<_>>()?;
    }
    Ok(levels)
}

/// Lists the moves by which `player` wins, and tells whether there are any.
fn add_wins(found: &mut Analysis, stacks: &[Ordinal], levels: &Levels, player: Player) -> bool {
    let (own, other) = (player as usize, player.opponent() as usize);
    let end = end_of(player, stacks.len());
    let removal_wins = !stacks.is_empty() && (stacks.len() == 1 || levels[1][other][own].is_zero());
    let mut heights = Vec::from_iter(removal_wins.then(Ordinal::default));
    if let [first, .., last] = stacks {
        let (middle, height) = (&levels[0][1], &stacks[end]);
        // Past the triple point the game compares the two excesses.
        let needed = excess([first, last][other], &middle[other]).unwrap_or_else(|| 1_u64.into());
        let least = middle[own].plus(&needed);
        let count = height.minus(&least).unwrap_or_default().finite();
        let count = count.and_then(|count| usize::try_from(count).ok());
        let count = count.filter(|&count| count < MAX_LISTED_MOVES);
        heights.extend((0..count.unwrap_or(1) as u64).map(|more| least.plus(&more.into())));
        if count.is_none() {
            found.all_moves_listed = false;
            found.notes.push(format!(
                "{player} wins by lowering the end stack to any h with {least} ≤ h < {height}."
            ));
        }
    }
    let lowered = |height| {
        let after = chain!(&stacks[..end], [height], &stacks[end + 1..]);
        Piles::of(after.filter(|stack| !stack.is_zero()))
    };
    found.add_winning(Some(player), heights.iter().map(lowered));
    !heights.is_empty()
}

pub(super) fn analyse(stacks: &[Ordinal], method: Method, control: &Control) -> Result<Analysis> {
    if method == Method::Search {
        let search = Search::new(&EndNim, MAX_SEARCH_STEPS, control);
        return search::partizan(search, &small(stacks)?, &|stacks| Piles::of(stacks));
    }
    let levels = thresholds(stacks, control)?;
    let mut analysis = Analysis::new(Piles::of(stacks), Outcome::Previous, Ground::Recurrences);
    analysis.outcome = Outcome::from_starts(|it| add_wins(&mut analysis, stacks, &levels, it));
    let [left, right] = &levels[2][0];
    analysis.left_threshold = Some(Entry::of(left));
    analysis.right_threshold = Some(Entry::of(right));
    analysis.atomic_weight = method.bonus([QUICK_SEARCH_STEPS, MAX_SEARCH_STEPS], |steps| {
        let heights = small(stacks)?;
        Ok(weights::scales(heights.iter().sum(), steps, control)?(heights)?.0)
    })?;
    let written = analysis.position.to_string();
    if written.len() > 2 && written.bytes().all(|digit| matches!(digit, b'1'..=b'9')) {
        let hint = "This is one stack; several are written with commas, as in 3,5,2.";
        analysis.notes.push(hint.into());
    }
    Ok(analysis)
}
