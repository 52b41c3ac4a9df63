//! The answer to "who wins, and how?".

use std::fmt::{self, Display};

use itertools::Itertools;
use serde::{Serialize, Serializer};

/// The most winning moves that an [`Analysis`] lists for one player.
pub(crate) const MAX_LISTED_MOVES: usize = 1000;

/// A player of a partizan game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Plays on the left end, or on blue.
    Left,
    /// Plays on the right end, or on red.
    Right,
}

impl Player {
    pub(crate) const BOTH: [Player; 2] = [Player::Left, Player::Right];

    pub(crate) fn opponent(self) -> Player {
        Player::BOTH[1 - self as usize]
    }
}

/// Who wins with best play. It prints as `P`, `N`, `L`, `R` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player who has just moved.
    Previous,
    /// The player to move.
    Next,
    /// Left, whoever starts.
    Left,
    /// Right, whoever starts.
    Right,
    /// Neither: play goes on for ever.
    Draw,
}

impl Outcome {
    pub(crate) fn from_starts(wins_going_first: impl FnMut(Player) -> bool) -> Outcome {
        match Player::BOTH.map(wins_going_first) {
            [true, true] => Outcome::Next,
            [true, false] => Outcome::Left,
            [false, true] => Outcome::Right,
            [false, false] => Outcome::Previous,
        }
    }

    pub fn is_won_going_first_by(self, player: Player) -> bool {
        self == Outcome::Next || self == [Outcome::Left, Outcome::Right][player as usize]
    }

    /// For a game without draws.
    pub(crate) fn is_won_going_second_by(self, player: Player) -> bool {
        !self.is_won_going_first_by(player.opponent())
    }
}

impl Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["P", "N", "L", "R", "draw"][*self as usize])
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A pile or a value as it is written: `12`, `w^2+3` or `G2`.
///
/// In JSON it is a number if it is an integer that a double holds exactly, and else a string.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(pub(crate) String);

impl Entry {
    pub(crate) fn of(value: impl Display) -> Entry {
        Entry(value.to_string())
    }
}

impl Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse::<i64>() {
            Ok(small) if small.unsigned_abs() < 1 << 53 => serializer.serialize_i64(small),
            _ => serializer.serialize_str(&self.0),
        }
    }
}

/// The piles, rows, stacks or heaps of a position. It prints as it is typed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Piles {
    pub(crate) entries: Vec<Entry>,
    #[serde(skip)]
    separator: &'static str,
}

impl Piles {
    pub(crate) fn of(piles: impl IntoIterator<Item: Display>) -> Piles {
        Piles {
            entries: piles.into_iter().map(Entry::of).collect(),
            separator: ",",
        }
    }

    pub(crate) fn sum(heaps: impl IntoIterator<Item: Display>) -> Piles {
        Piles {
            separator: "+",
            ..Piles::of(heaps)
        }
    }
}

impl Display for Piles {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.entries[..] {
            [] => out.pad("empty"),
            entries => out.pad(&entries.iter().join(self.separator)),
        }
    }
}

/// A move, given by where it leads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Move {
    /// Who may make it; `None` in an impartial game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Player>,
    pub to: Piles,
}

/// What an outcome rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ground {
    Search,
    Sieve,
    Table,
    /// A theorem that gives the P-positions.
    ClosedForm,
    /// The recurrences for `L(x)` and `R(x)` in Partizan End Nim.
    Recurrences,
    /// The corrected rule for illuNIMati, which has no proof.
    UnprovedRule,
    /// The automaton of a game that is proved cordial.
    Automaton,
}

/// Who wins a position, by which moves, and how that is known.
#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    pub game: String,
    /// The position as it was understood.
    pub position: Piles,
    pub outcome: Outcome,
    /// The Grundy value, if the game has such values and this one was within reach.
    pub grundy: Option<Entry>,
    /// The moves that win, Left's before Right's.
    pub winning_moves: Vec<Move>,
    /// False if there are more winning moves than those listed, or may be.
    pub all_moves_listed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drawing_moves: Vec<Move>,
    /// `L(x)` of Partizan End Nim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_threshold: Option<Entry>,
    /// `R(x)` of Partizan End Nim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right_threshold: Option<Entry>,
    /// The atomic weight of a small position of Partizan End Nim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub atomic_weight: Option<Entry>,
    pub basis: Ground,
    /// Remarks for the reader, each a sentence.
    pub notes: Vec<String>,
}

impl Analysis {
    /// The game is named later, by whoever looked it up.
    pub(crate) fn new(position: Piles, outcome: Outcome, basis: Ground) -> Analysis {
        Analysis {
            game: String::new(),
            position,
            outcome,
            grundy: None,
            winning_moves: Vec::new(),
            all_moves_listed: true,
            drawing_moves: Vec::new(),
            left_threshold: None,
            right_threshold: None,
            atomic_weight: None,
            basis,
            notes: Vec::new(),
        }
    }

    /// In impartial normal play without draws, the winning moves decide the outcome.
    pub(crate) fn impartial(
        position: Piles,
        targets: impl IntoIterator<Item: IntoIterator<Item: Display>>,
        basis: Ground,
    ) -> Analysis {
        let mut analysis = Analysis::new(position, Outcome::Next, basis);
        analysis.add_winning(None, targets.into_iter().map(Piles::of));
        if analysis.winning_moves.is_empty() {
            analysis.outcome = Outcome::Previous;
            analysis.grundy = Some(Entry::of(0));
        }
        analysis
    }

    /// Lists moves until there are [`MAX_LISTED_MOVES`], or they would fill a megabyte.
    pub(crate) fn add_winning(&mut self, player: Option<Player>, to: impl Iterator<Item = Piles>) {
        const MAX_LISTED_BYTES: usize = 1 << 20;
        let mut bytes = 0;
        for (count, to) in to.enumerate() {
            if count == MAX_LISTED_MOVES || bytes > MAX_LISTED_BYTES {
                self.all_moves_listed = false;
                break;
            }
            bytes += to.entries.iter().map(|entry| entry.0.len()).sum::<usize>();
            self.winning_moves.push(Move { player, to });
        }
    }

    pub(crate) fn with_grundy(mut self, grundy: Option<impl Display>) -> Analysis {
        self.grundy = grundy.map(Entry::of).or(self.grundy);
        self
    }
}
