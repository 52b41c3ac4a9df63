//! Niu's games: m-modular Wythoff and the Matchbox Game, on two or three piles.
//!
//! `listing` finds the P-positions, and `answers` words them for `sieve` and `solve`.
//! Inside this module a position has three piles; two piles `x,y` are `[x, 0, y]`.

mod answers;
mod listing;

use std::fmt;
use std::iter::chain;

use num_bigint::BigUint;

use crate::game::parse_count;
use crate::two_pile::grid::{Grid, Moves, Region};
use crate::two_pile::search::{
    self, MAX_SEARCH_STEPS, QUICK_SEARCH_STEPS, Ruleset, Search, Sink, searchable,
};
use crate::two_pile::{Analysis, GrundyTable, Method, Piles, Player};
use crate::{Control, Error, Result};
pub use answers::PPositions;

const MAX_MODULUS: u64 = 1_000_000;
/// No listing reaches a pile this high, so a higher one matters only by its residue.
const OUT_OF_SIGHT: u64 = 1 << 60;

/// The move that a game has beside taking from one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Extra {
    /// Positive congruent amounts from any of the piles.
    Subset,
    /// Positive congruent amounts from every pile that is not empty.
    Nonempty,
    /// Congruent amounts, perhaps zero, from all three piles.
    Nonnegative,
    /// A multiple of the modulus from each pile.
    Multiples,
}

/// `modular-wythoff:M` or `matchbox:M`; on three piles `modular-wythoff:M:subset`, `:nonempty` or
/// `:nonnegative`, or `matchbox:M:3`. It comes from [`Relative::named`](super::Relative::named).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModularGame {
    modulus: u64,
    extra: Extra,
    /// 2 or 3.
    pub piles: usize,
}

impl ModularGame {
    /// `family` is `matchbox` or `modular-wythoff`, and `details` stand between the colons after it.
    pub(super) fn named(family: &str, details: &[&str]) -> Result<ModularGame> {
        let modulus = modulus(family, details)?;
        let (extra, piles) = match (family, &details[1..]) {
            ("matchbox", [] | ["2"]) => (Extra::Multiples, 2),
            ("matchbox", ["3"]) => (Extra::Multiples, 3),
            ("matchbox", _) => {
                return Err(Error::input(format!(
                    "write matchbox:{modulus} for two piles, or matchbox:{modulus}:3 for three"
                )));
            }
            (_, [] | ["2"]) => (Extra::Subset, 2),
            (_, ["subset"] | ["3", "subset"]) => (Extra::Subset, 3),
            (_, ["nonempty"] | ["3", "nonempty"]) => (Extra::Nonempty, 3),
            (_, ["nonnegative"] | ["3", "nonnegative"]) => (Extra::Nonnegative, 3),
            _ => return Err(reading_needed(modulus)),
        };
        Ok(ModularGame {
            modulus,
            extra,
            piles,
        })
    }

    fn is_two_pile_wythoff(self) -> bool {
        self.piles == 2 && self.extra == Extra::Subset
    }

    /// The game that a position of this many piles belongs to.
    pub(super) fn on_piles(self, piles: usize) -> Result<ModularGame> {
        let allowed = ["two or three", "three"][self.piles - 2];
        match piles {
            3 if self.is_two_pile_wythoff() => Err(reading_needed(self.modulus)),
            _ if piles == 3 || piles == self.piles => Ok(ModularGame { piles, ..self }),
            _ => Err(Error::input(format!(
                "{self} is played on {allowed} piles, and this position has {piles}"
            ))),
        }
    }

    /// The moves when only two piles hold anything.
    pub(super) fn planar_moves(self) -> Moves {
        Moves::rook_and(match self.extra {
            Extra::Subset | Extra::Nonempty => Region::Congruent(self.modulus as i64),
            Extra::Nonnegative | Extra::Multiples => Region::Multiples(self.modulus as i64),
        })
    }

    /// The Grundy values of the positions `x,y,third` of the three-pile game.
    pub fn grundy_slice(&self, size: u64, third: u32, control: &Control) -> Result<GrundyTable> {
        let game = self.on_piles(3)?;
        let mut search = Search::new(&game, MAX_SEARCH_STEPS, control);
        let searched = |x, y| search.grundy(&[x, y, third.into()]).map(Some);
        let grid = match third {
            0 => game.planar_moves().fill(size, size, control),
            _ => Grid::of(size, size, searched),
        }?;
        Ok(GrundyTable::new(game, &format!("x,y,{third}"), grid))
    }

    /// Whether one move leads from `from` to `to`.
    fn reaches(self, from: &[u64; 3], to: &[u64; 3]) -> bool {
        if from == to || (0..3).any(|pile| from[pile] < to[pile]) {
            return false;
        }
        let amounts = [0, 1, 2].map(|pile| from[pile] - to[pile]);
        let taken = || amounts.iter().filter(|&&amount| amount > 0);
        let residue = taken().next().map_or(0, |amount| amount % self.modulus);
        let count = taken().count();
        let is_extra_move = || match self.extra {
            Extra::Subset => true,
            Extra::Nonempty => count == from.iter().filter(|&&pile| pile > 0).count(),
            Extra::Nonnegative => count == 3 || residue == 0,
            Extra::Multiples => residue == 0,
        };
        count == 1 || (taken().all(|amount| amount % self.modulus == residue) && is_extra_move())
    }

    /// The piles that the game has, out of the three that stand for them.
    fn visible(self, piles: &[u64; 3]) -> Vec<u64> {
        match self.piles {
            2 => vec![piles[0], piles[2]],
            _ => piles.to_vec(),
        }
    }

    pub(super) fn analyse(
        self,
        at: &[BigUint],
        method: Method,
        control: &Control,
    ) -> Result<Analysis> {
        let three = match at {
            [x, z] => [x, &BigUint::ZERO, z],
            _ => [&at[0], &at[1], &at[2]],
        };
        let small = || -> Result<[u64; 3]> {
            let [x, y, z] = three.map(searchable);
            Ok([x?, y?, z?])
        };
        if method == Method::Search {
            let show = |piles: &[u64; 3]| Piles::of(self.visible(piles));
            return search::impartial(&self, &small()?, &show, control);
        }
        let grundy = match at.as_array() {
            Some(pair) => self.planar_moves().value_at(pair, method, control)?,
            None => method.bonus([QUICK_SEARCH_STEPS, MAX_SEARCH_STEPS], |steps| {
                Search::new(&self, steps, control).grundy(&small()?)
            })?,
        };
        let start = three.map(|pile| match u64::try_from(pile) {
            Ok(pile) if pile < OUT_OF_SIGHT => pile,
            _ => {
                let excess = (pile - OUT_OF_SIGHT) % self.modulus;
                OUT_OF_SIGHT + excess.iter_u64_digits().sum::<u64>()
            }
        });
        let below = self.scan(start.map(|pile| pile + 1), MAX_SEARCH_STEPS, control)?;
        let reached = below.positions.iter().filter(|to| self.reaches(&start, to));
        let targets = reached.map(|to| self.visible(to));
        Ok(Analysis::impartial(Piles::of(at), targets, below.ground).with_grundy(grundy))
    }
}

fn modulus(name: &str, details: &[&str]) -> Result<u64> {
    let help = format!("{name} needs a modulus from 1 up, as in {name}:3");
    let text = details.first().ok_or_else(|| Error::input(&help))?;
    match parse_count(text) {
        Ok(0) => Err(Error::input(help)),
        Ok(modulus @ ..=MAX_MODULUS) => Ok(modulus),
        Ok(modulus) => Err(Error::limit(format!(
            "the modulus {modulus} is above the limit of {MAX_MODULUS}"
        ))),
        Err(error) => Err(Error::input(format!("{help}: {error}"))),
    }
}

fn reading_needed(modulus: u64) -> Error {
    Error::input(format!(
        "modular Wythoff has three readings on three piles: write modular-wythoff:{modulus}:subset, \
         :nonempty or :nonnegative"
    ))
}

impl fmt::Display for ModularGame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modulus = self.modulus;
        match (self.extra, self.piles) {
            (Extra::Multiples, 2) => write!(out, "matchbox:{modulus}"),
            (Extra::Multiples, _) => write!(out, "matchbox:{modulus}:3"),
            (_, 2) => write!(out, "modular-wythoff:{modulus}"),
            (reading, _) => write!(out, "modular-wythoff:{modulus}:{reading}"),
        }
    }
}

impl Ruleset for ModularGame {
    type Position = [u64; 3];

    fn options(&self, piles: &[u64; 3], _: Player, add: Sink<Self>) -> Result<()> {
        for pile in 0..3 {
            let mut after = *piles;
            for size in 0..piles[pile] {
                after[pile] = size;
                add(after)?;
            }
        }
        let residues = match self.extra {
            Extra::Multiples => 1,
            _ => self.modulus.min(piles[0].max(piles[1]).max(piles[2]) + 1),
        };
        for residue in 0..residues {
            let remainders = |pile: u64| {
                let may_stay = match self.extra {
                    Extra::Subset => true,
                    Extra::Nonempty => pile == 0,
                    Extra::Nonnegative | Extra::Multiples => residue == 0,
                };
                let least = if residue == 0 { self.modulus } else { residue };
                let amounts = (least..=pile).step_by(self.modulus as usize);
                chain(may_stay.then_some(0), amounts).map(move |taken| pile - taken)
            };
            if piles.iter().any(|&pile| remainders(pile).next().is_none()) {
                continue;
            }
            for x in remainders(piles[0]) {
                for y in remainders(piles[1]) {
                    remainders(piles[2])
                        .map(|z| [x, y, z])
                        .filter(|after| after != piles)
                        .try_for_each(&mut *add)?;
                }
            }
        }
        Ok(())
    }
}
