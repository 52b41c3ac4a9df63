//! Renault's illuNIMati, in misère play: lower a heap of your colour or a green one, and give
//! what is left of it any colour.

use std::fmt;

use itertools::{Itertools, iproduct};

use super::reader::plain;
use crate::game::parse_count;
use crate::text::excerpt;
use crate::two_pile::search::{
    self, MAX_SEARCH_STEPS, QUICK_SEARCH_STEPS, Ruleset, Search, Sink, within_reach,
};
use crate::two_pile::{Analysis, Ground, Method, Outcome, Piles, Player};
use crate::{Control, Error, Result};

/// The most heaps. Finding the winning moves by the rule is cubic in their number.
const MAX_HEAPS: u64 = 200;
/// The rule is tried on every move only while tokens × heaps² is at most this.
const MAX_RULE_WORK: u64 = 3_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Colour {
    Blue,
    Green,
    Red,
}

impl Colour {
    pub(crate) const ALL: [Colour; 3] = [Colour::Blue, Colour::Green, Colour::Red];

    pub(super) fn named(letter: &str) -> Option<Colour> {
        let index = ["b", "g", "r"].iter().position(|name| *name == letter)?;
        Some(Colour::ALL[index])
    }

    fn of(player: Player) -> Colour {
        [Colour::Blue, Colour::Red][player as usize]
    }

    pub(super) fn admits(self, player: Player) -> bool {
        self != Colour::of(player.opponent())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Heap {
    pub(crate) colour: Colour,
    pub(crate) size: u64,
}

impl fmt::Display for Heap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = ["B", "G", "R"][self.colour as usize];
        write!(out, "{letter}{}", self.size)
    }
}

/// Reads `B1+G1+G2` or `2B1 + G_3`, and sorts the heaps.
pub(super) fn heaps(text: &str) -> Result<Vec<Heap>> {
    let unmarked = |symbol: char| match symbol {
        '_' | '{' | '}' => None,
        '·' | '×' => Some('*'),
        '₀'..='₉' => char::from_digit(symbol as u32 - '₀' as u32, 10),
        _ => Some(symbol),
    };
    let text: String = plain(text)?.chars().filter_map(unmarked).collect();
    let mut heaps = Vec::new();
    if ["", "0", "empty"].contains(&text.as_str()) {
        return Ok(heaps);
    }
    for part in text.split(['+', ',', ';']) {
        if part.trim().is_empty() {
            return Err(Error::input("a heap is missing; write them like B1+G1+G2"));
        }
        for word in part.split_whitespace() {
            let (count, heap) = term(word)?;
            if count > MAX_HEAPS - heaps.len() as u64 {
                return Err(Error::limit(format!(
                    "the position has more than the limit of {MAX_HEAPS} heaps"
                )));
            }
            heaps.extend((0..count).map(|_| heap));
        }
    }
    heaps.sort_unstable();
    Ok(heaps)
}

/// A heap, and how many times it is there.
fn term(word: &str) -> Result<(u64, Heap)> {
    let broken = |rule: &str| {
        let word = excerpt(&word.to_uppercase());
        Error::input(format!(
            "{word} is no heap: {rule}; write heaps like B1+G1+G2"
        ))
    };
    let heap = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = match &word[..word.len() - heap.len()] {
        "" => 1,
        digits => digits.parse().unwrap_or(u64::MAX),
    };
    let heap = heap.strip_prefix('*').unwrap_or(heap);
    let (letter, size) = heap.split_at_checked(1).unwrap_or_default();
    let colour = Colour::named(letter).ok_or_else(|| broken("its colour must be B, G or R"))?;
    match parse_count(size) {
        Ok(size @ 1..) => Ok((count, Heap { colour, size })),
        _ => Err(broken("it must hold from 1 to 10^18 tokens")),
    }
}

/// Every position of at most `count` heaps of at most `size`: by their number, then in order.
pub(crate) fn sums(count: usize, size: u64) -> impl Iterator<Item = Vec<Heap>> {
    let heaps = iproduct!(Colour::ALL, 1..=size).map(|(colour, size)| Heap { colour, size });
    (0..=count).flat_map(move |count| heaps.clone().combinations_with_replacement(count))
}

/// Positions are sorted.
pub(crate) struct Illunimati;

fn replaced(heaps: &[Heap], index: usize, remainder: Heap) -> Vec<Heap> {
    let mut after = heaps.to_vec();
    after.remove(index);
    if remainder.size > 0 {
        after.insert(after.partition_point(|heap| *heap < remainder), remainder);
    }
    after
}

/// The options of `player` that leave one of `sizes(n)` tokens of a heap of `n`.
fn options_leaving<S: Iterator<Item = u64>>(
    heaps: &[Heap],
    player: Player,
    sizes: impl Fn(u64) -> S,
) -> impl Iterator<Item = Vec<Heap>> {
    (0..heaps.len())
        .filter(move |&index| heaps[index].colour.admits(player))
        .filter(move |&index| index == 0 || heaps[index - 1] != heaps[index])
        .flat_map(move |index| sizes(heaps[index].size).map(move |size| (index, size)))
        .flat_map(move |(index, size)| {
            let colours = Colour::ALL.into_iter().take(if size == 0 { 1 } else { 3 });
            colours.map(move |colour| replaced(heaps, index, Heap { colour, size }))
        })
}

impl Ruleset for Illunimati {
    type Position = Vec<Heap>;
    const PARTIZAN: bool = true;
    const MISERE: bool = true;

    fn options(&self, heaps: &Vec<Heap>, player: Player, add: Sink<Self>) -> Result<()> {
        options_leaving(heaps, player, |size| 0..size).try_for_each(add)
    }

    fn weight(heaps: &Vec<Heap>) -> u64 {
        1 + heaps.len() as u64
    }
}

/// The heaps of one token: the player's own, the green ones and the opponent's.
pub(super) fn single_tokens(heaps: &[Heap], player: Player) -> [usize; 3] {
    let [own, other] = [player, player.opponent()].map(Colour::of);
    let singles = || heaps.iter().filter(|heap| heap.size == 1);
    [own, Colour::Green, other].map(|colour| singles().filter(|it| it.colour == colour).count())
}

/// Renault's theorem as printed: whether `player` wins these sorted heaps going first. It misses
/// some wins.
pub(crate) fn printed_rule(heaps: &[Heap], player: Player) -> bool {
    let [own, green, other] = single_tokens(heaps, player);
    if other >= own + green || own > other + green {
        return other >= own + green;
    }
    let sizes = |colour| {
        let coloured = heaps.iter().filter(move |heap| heap.colour == colour);
        coloured.map(|heap| i128::from(heap.size))
    };
    let spare = |player| sizes(Colour::of(player)).map(|size| size - 1).sum::<i128>();
    let large = || sizes(Colour::Green).filter(|&size| size >= 3);
    let alternating = large().fold(0, |smaller, size| size - 2 - smaller);
    let is_level = own == other + green;
    let lead = spare(player) - spare(player.opponent())
        + if is_level { -alternating } else { alternating };
    let odd_singles = (own + green + other) % 2 == 1;
    let odd_pairs = sizes(Colour::Green).filter(|&size| size == 2).count() % 2 == 1;
    let odd_large = large().count() % 2 == 1;
    let wins_tie = odd_large == if odd_pairs { is_level } else { odd_singles };
    lead > 0 || (lead == 0 && wins_tie)
}

/// The printed rule, and the win that it overlooks: turning a green heap into a single token of
/// the opponent's. No proof is known.
pub(crate) fn corrected_rule(heaps: &[Heap], player: Player) -> bool {
    let [own, green, other] = single_tokens(heaps, player);
    let gift = Heap {
        colour: Colour::of(player.opponent()),
        size: 1,
    };
    let wins_by_gift = |(index, heap): (usize, &Heap)| {
        heap.colour == Colour::Green
            && heap.size >= 2
            && !printed_rule(&replaced(heaps, index, gift), player.opponent())
    };
    printed_rule(heaps, player)
        || (own == other + green && heaps.iter().enumerate().any(wins_by_gift))
}

fn by_rule(heaps: &[Heap], control: &Control) -> Result<Analysis> {
    let outcome = Outcome::from_starts(|player| corrected_rule(heaps, player));
    let mut analysis = Analysis::new(Piles::sum(heaps), outcome, Ground::UnprovedRule);
    let tokens = heaps.iter().map(|it| it.size).fold(0, u64::saturating_add);
    let tries_all = tokens <= MAX_RULE_WORK / (heaps.len() as u64).pow(2).max(9);
    // If any move wins, one does that takes a single token or leaves at most two.
    let sizes = |size: u64| {
        let few = if tries_all { size } else { size.min(3) };
        (0..few).chain((size > few).then_some(size - 1))
    };
    for player in Player::BOTH {
        control.check()?;
        if outcome.is_won_going_first_by(player) {
            analysis.all_moves_listed &= tries_all;
            let options = options_leaving(heaps, player, sizes);
            let wins = options.filter(|option| !corrected_rule(option, player.opponent()));
            analysis.add_winning(Some(player), wins.map(Piles::sum));
        }
    }
    Ok(analysis)
}

pub(super) fn analyse(heaps: Vec<Heap>, method: Method, control: &Control) -> Result<Analysis> {
    let by_search = |steps| {
        let search = Search::new(&Illunimati, steps, control);
        search::partizan(search, &heaps, &|heaps| Piles::sum(heaps))
    };
    let searched = match method {
        Method::Rule => None,
        Method::Search => Some(by_search(MAX_SEARCH_STEPS)?),
        _ => within_reach(by_search(2 * QUICK_SEARCH_STEPS))?,
    };
    let mut analysis = searched.map_or_else(|| by_rule(&heaps, control), Ok)?;
    let Analysis { outcome, notes, .. } = &mut analysis;
    let verdict = |rule: fn(&[Heap], Player) -> bool| Outcome::from_starts(|p| rule(&heaps, p));
    let (printed, corrected) = (verdict(printed_rule), verdict(corrected_rule));
    if printed != *outcome {
        notes.push(format!(
            "Renault's theorem, as printed, gives {printed} here."
        ));
    }
    if corrected != *outcome {
        notes.push(format!(
            "This refutes the corrected rule, which gives {corrected}."
        ));
    }
    for player in Player::BOTH {
        if !heaps.iter().any(|heap| heap.colour.admits(player)) {
            notes.push(format!("{player} has no move, and so wins going first."));
        }
    }
    Ok(analysis)
}
