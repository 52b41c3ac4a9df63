//! Games as sets of moves, and the notation that names them.
//!
//! A [`Game`] is played on two piles. A move `(c,d)` takes `c` stones from the first pile and `d`
//! from the second; a negative `d` adds stones. A *ray* allows every positive multiple of a move.
//! Beside its moves a game has a [`Convention`], such as misère play, and an [`Ending`].
//!
//! `notation` reads a name once `markup` has undone its typography, and `validity` says whether its
//! moves make a game. `names` has those of the literature, and `family` the names with letters.

mod convention;
mod count;
mod family;
mod kind;
mod markup;
mod names;
mod notation;
#[cfg(test)]
pub(crate) mod tests;
mod validity;
mod vector;

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::text::Parsed;
use crate::{Error, Result};
pub use convention::{Convention, Ending};
pub use count::{MAX_COUNT, parse_count};
pub use family::Family;
pub use kind::MoveKind;
pub use notation::parse_vectors;
pub(crate) use notation::whole_piece;
pub use vector::Vector;

/// The largest absolute value of a component of a move, and the widest band.
pub const MAX_COMPONENT: i64 = 10_000_000;
/// The most rays that a game may have, mirror images included.
pub const MAX_RAYS: usize = 512;
/// The most single moves that a game may have.
pub const MAX_SINGLES: usize = 512;

/// A two-pile game: the rook moves, further rays, single moves and perhaps a band or a cone
/// around the diagonal. Play is normal and ends at `(0,0)`, unless the name says otherwise.
///
/// Moves that others imply are dropped, as the ray `(2,4)` is beside `(1,2)`. So two games are
/// equal, and print the same name, exactly when they have the same moves and rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    rays: Vec<Vector>,
    singles: Vec<Vector>,
    /// The band or the cone, which includes the ray `(1,1)` of `rays`.
    region: Option<MoveKind>,
    convention: Convention,
    ending: Ending,
}

impl Game {
    /// The game with the rook moves, these rays and these single moves.
    ///
    /// # Errors
    ///
    /// If a move is `(0,0)`, adds to the first pile or lets play go on for ever, or if the moves
    /// pass [`MAX_COMPONENT`], [`MAX_RAYS`] or [`MAX_SINGLES`].
    pub fn from_moves(
        rays: impl IntoIterator<Item = Vector>,
        singles: impl IntoIterator<Item = Vector>,
    ) -> Result<Game> {
        Game::new(Vec::from_iter(rays), Vec::from_iter(singles), None)
    }

    /// k-Wythoff: take `a` and `b` stones with `|a − b| ≤ k`. With `k = 0` it is Wythoff Nim.
    pub fn k_wythoff(k: u64) -> Result<Game> {
        Game::fraenkel(1, k.saturating_add(1))
    }

    /// Fraenkel's (s,t)-Wythoff: take `k` and `l` stones with `0 < k ≤ l < s·k + t`. With `s = 1`
    /// it is k-Wythoff for `k = t − 1`.
    pub fn fraenkel(s: u64, t: u64) -> Result<Game> {
        if s.min(t) == 0 {
            return Err(Error::input("the s and t of (s,t)-Wythoff are at least 1"));
        }
        Game::new(vec![Vector::DIAGONAL], Vec::new(), fraenkels_region(s, t))
    }

    fn new(rays: Vec<Vector>, singles: Vec<Vector>, region: Option<MoveKind>) -> Result<Game> {
        Game::as_written(rays, singles, region, &[]).map_err(|fault| fault.show(""))
    }

    fn as_written(
        mut rays: Vec<Vector>,
        mut singles: Vec<Vector>,
        region: Option<MoveKind>,
        written: &[validity::Written],
    ) -> Parsed<Game> {
        rays.extend([Vector::ROW, Vector::COLUMN]);
        for moves in [&mut rays, &mut singles] {
            moves.sort_unstable();
            moves.dedup();
        }
        validity::validate(&rays, &singles, region, written)?;

        let all = rays.clone();
        rays.retain(|ray| !all.iter().any(|it| it != ray && ray.is_multiple_of(*it)));
        rays.sort_by(|a, b| a.cmp_slope(*b).then(a.cmp(b)));
        let mut game = Game {
            rays,
            singles: Vec::new(),
            region,
            convention: Convention::Normal,
            ending: Ending::default(),
        };
        singles.retain(|single| !game.allows(*single));
        game.singles = singles;
        Ok(game)
    }

    /// All the moves: the rays by increasing slope, with a band or a cone in the place of the ray
    /// `(1,1)` that it includes, and then the single moves.
    pub fn moves(&self) -> impl Iterator<Item = MoveKind> + Clone + '_ {
        let unbounded = self.rays.iter().map(|&ray| match self.region {
            Some(region) if ray == Vector::DIAGONAL => region,
            _ => MoveKind::Ray(ray),
        });
        unbounded.chain(self.singles.iter().copied().map(MoveKind::Single))
    }

    /// The name by which the literature knows the game, if that is not its canonical name. It
    /// parses back to the same game.
    pub fn familiar_name(&self) -> Option<String> {
        names::familiar_name(self).map(|moves| self.name_around(moves))
    }

    /// The game with its piles swapped, unless a move of it would add to the first pile.
    pub fn mirror(&self) -> Option<Game> {
        let mirrored = |moves: &[Vector]| moves.iter().map(|step| step.mirror()).collect();
        Some(Game {
            convention: self.convention,
            ending: self.ending.mirror(),
            ..Game::new(mirrored(&self.rays), mirrored(&self.singles), self.region).ok()?
        })
    }

    /// Which positions count as P-positions.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// Where play ends.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// The game whose P-positions are the positions of this Grundy value, which misère and
    /// blocking games do not have.
    pub fn with_value(self, value: u64) -> Result<Game> {
        let convention = self.convention.and(Convention::Value(value))?;
        Ok(Game { convention, ..self })
    }

    /// The same moves in normal play, ending at `(0,0)`.
    #[must_use]
    pub fn plain(&self) -> Game {
        let mut game = self.without_ending();
        game.convention = Convention::Normal;
        game
    }

    /// The same moves and convention, ending at `(0,0)`.
    pub(crate) fn without_ending(&self) -> Game {
        let mut game = self.clone();
        game.ending = Ending::default();
        game
    }

    /// Whether the moves are all there is to the game.
    pub fn is_plain(&self) -> bool {
        self.convention == Convention::Normal && self.ending.is_empty()
    }

    /// Whether the game is not plain, but follows the plain game's rule past its terminal positions.
    pub fn changes_only_the_start(&self) -> bool {
        matches!(self.convention, Convention::Normal | Convention::Misere) && !self.is_plain()
    }

    /// Whether a player may forbid some of the other's options.
    pub fn is_blocking(&self) -> bool {
        matches!(self.convention, Convention::Blocking(_))
    }

    /// Whether the rules ensure that no column has several P-positions. None is ever empty.
    pub fn has_one_in_each_column(&self) -> bool {
        match self.convention {
            Convention::Normal => self.ending.is_empty(),
            Convention::Misere | Convention::Value(_) => true,
            Convention::Blocking(_) => false,
        }
    }

    /// Refuses a game that is not plain, on behalf of a `method` that knows only moves.
    pub(crate) fn require_plain(&self, method: &str) -> Result<()> {
        let rule = match self.convention {
            Convention::Normal if self.ending.is_empty() => return Ok(()),
            Convention::Normal => "terminal sets",
            Convention::Misere => "misère play",
            Convention::Blocking(_) => "blocking",
            Convention::Value(_) => "Grundy values other than 0",
        };
        Err(Error::undecided(format!(
            "{method} does not cover {rule}, and so not {self}"
        )))
    }

    /// Every ray, with `(1,0)`, `(0,1)`, the diagonal and mirror images, by increasing slope.
    /// Of parallel rays the shorter comes first.
    pub fn rays(&self) -> &[Vector] {
        &self.rays
    }

    /// The moves that are legal without their multiples, in lexicographic order.
    pub fn singles(&self) -> &[Vector] {
        &self.singles
    }

    /// The `k` of k-Wythoff, when it is at least 1.
    pub fn band(&self) -> Option<u64> {
        match self.region {
            Some(MoveKind::Band(k)) => Some(k),
            _ => None,
        }
    }

    /// Whether taking `step.x` and `step.y` stones is a move of the game.
    pub fn allows(&self, step: Vector) -> bool {
        self.moves().any(|kind| kind.allows(step))
    }

    /// Whether swapping the piles leaves the moves and the terminal positions unchanged.
    pub fn is_symmetric(&self) -> bool {
        is_mirror_closed(&self.rays)
            && is_mirror_closed(&self.singles)
            && self.ending == self.ending.mirror()
    }

    /// The name of the moves, with the words for the other rules around it.
    fn name_around(&self, moves: String) -> String {
        let ending = match self.ending.is_empty() {
            true => String::new(),
            false => format!(" ending {}", self.ending),
        };
        match self.convention {
            Convention::Normal => format!("{moves}{ending}"),
            Convention::Misere => format!("misere {moves}{ending}"),
            Convention::Blocking(k) => format!("{k}-blocking {moves}{ending}"),
            Convention::Value(value) => format!("{moves}{ending} value {value}"),
        }
    }

    /// The canonical name of the moves.
    fn name_of_moves(&self) -> String {
        let diagonal = self.rays.iter().copied().find(|ray| ray.x == ray.y);
        let mut listed = self.rays.clone();
        listed.retain(|ray| Some(*ray) != diagonal && ![Vector::ROW, Vector::COLUMN].contains(ray));
        listed.sort_unstable();
        let word = match self.region.or(diagonal.map(MoveKind::Ray)) {
            Some(MoveKind::Band(k)) => format!("{k}-Wythoff"),
            Some(MoveKind::Cone { s, t }) => format!("({s},{t})-Wythoff"),
            Some(MoveKind::Ray(ray)) if ray.x > 1 => format!("GDN_{}", ray.x),
            Some(MoveKind::Ray(_)) if !listed.is_empty() && is_mirror_closed(&listed) => {
                listed.retain(|ray| ray.x < ray.y);
                "GDWN".into()
            }
            Some(MoveKind::Ray(_)) => "GDN".into(),
            Some(MoveKind::Single(_)) | None => "GDN_inf".into(),
        };
        let [rays, singles] = [&listed, &self.singles].map(|moves| moves.iter().join(""));
        let plus = if singles.is_empty() { "" } else { "+" };
        format!("{rays}{word}{plus}{singles}")
    }
}

/// What (s,t)-Wythoff has beyond Wythoff Nim, for positive `s` and `t`.
fn fraenkels_region(s: u64, t: u64) -> Option<MoveKind> {
    match (s, t) {
        (1, 1) => None,
        (1, _) => Some(MoveKind::Band(t - 1)),
        _ => Some(MoveKind::Cone { s, t }),
    }
}

fn is_mirror_closed(moves: &[Vector]) -> bool {
    moves.iter().all(|step| moves.contains(&step.mirror()))
}

/// The canonical name, which parses back to the same game.
impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.name_around(self.name_of_moves()))
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Game> {
        notation::parse_game(&names::prepare(text)?).map_err(|error| match Family::parse(text) {
            Some(family) => Error::input(format!(
                "{family} is a family of games, and one game is needed here: put a number for each letter"
            )),
            None => error,
        })
    }
}

/// A game is written as its canonical name.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
