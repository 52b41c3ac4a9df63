//! What a modular game answers when it is sieved or solved like a game of the notation.

use std::io::{ErrorKind, Write};

use itertools::Itertools;
use serde::Serialize;

use super::ModularGame;
use crate::sieve::{ListFormat, Summary};
use crate::two_pile::search::{MAX_SEARCH_STEPS, QUICK_SEARCH_STEPS, within_reach};
use crate::{Control, Error, Result};

/// Why a modular game has no slopes. Its JSON form is that of `slopes solve` for such a game.
#[derive(Clone, Debug, Serialize)]
pub struct NoSlopes {
    pub game: String,
    beams: [(); 0],
    /// How many P-positions there are, if a search has proved that.
    pub p_positions: Option<usize>,
    /// The reason, as a clause.
    pub reason: String,
}

/// P-positions in lexicographic order. Its JSON form is that of `slopes sieve` for a modular game.
#[derive(Serialize)]
pub struct PPositions {
    game: String,
    /// Of the last piles; its `columns` is what was asked for.
    #[serde(flatten)]
    summary: Summary,
    /// Whether these are proved to be all the P-positions of the game.
    pub complete: bool,
    /// How many the game has in all, if that is proved to be finite.
    pub total: Option<usize>,
    /// The piles of each, in every order that occurs.
    pub positions: Vec<Vec<u64>>,
    #[serde(skip)]
    piles: usize,
    /// The largest pile in any of that total.
    #[serde(skip)]
    largest_pile: u64,
}

impl ModularGame {
    /// The P-positions whose first pile is below `columns`. On three piles, all three are.
    pub fn p_positions(&self, columns: u64, control: &Control) -> Result<PPositions> {
        let last_bound = if self.piles == 2 { u64::MAX } else { columns };
        let bounds = [columns, columns, last_bound];
        // Room to prove the list complete, unless that would dwarf what was asked for.
        let roomy = bounds.map(|bound| bound.saturating_add(columns.min(self.modulus + 1)));
        let scan = match within_reach(self.scan([u64::MAX; 3], QUICK_SEARCH_STEPS, control))? {
            Some(everything) => everything,
            None => self.scan(roomy, MAX_SEARCH_STEPS, control)?,
        };
        let is_inside = |piles: &&[u64; 3]| (0..3).all(|pile| piles[pile] < bounds[pile]);
        let (mut summary, mut positions) = (Summary::default(), Vec::new());
        for piles in scan.positions.iter().filter(is_inside) {
            summary.add(&piles[2..]);
            positions.push(self.visible(piles));
        }
        let total = scan.is_complete.then_some(scan.positions.len());
        Ok(PPositions {
            game: self.to_string(),
            summary: Summary { columns, ..summary },
            complete: total == Some(positions.len()),
            total,
            positions,
            piles: self.piles,
            largest_pile: scan.positions.into_iter().flatten().fold(0, u64::max),
        })
    }

    pub fn no_slopes(&self, control: &Control) -> Result<NoSlopes> {
        let total = self.p_positions(0, control)?.total;
        let reason = match total {
            Some(total) => format!("it has finitely many P-positions, exactly {total}"),
            None if self.piles == 2 => format!(
                "it has finitely many P-positions, {} by Niu's theorem",
                self.modulus.pow(2)
            ),
            None => "slopes belong to games of two piles".into(),
        };
        Ok(NoSlopes {
            game: self.to_string(),
            beams: [],
            p_positions: total,
            reason,
        })
    }
}

impl PPositions {
    /// Writes a row for each position, if the format can hold them.
    pub fn write(&self, format: ListFormat, out: &mut dyn Write) -> Result<()> {
        let has_gaps = || (0..).zip(&self.positions).any(|(x, piles)| piles[0] != x);
        if format != ListFormat::Csv && self.piles == 3 {
            let refusal = "positions of three piles are written as csv or json";
            return Err(Error::input(refusal));
        } else if format == ListFormat::Binary && has_gaps() {
            return Err(Error::input(format!(
                "the binary format needs a P-position in each column, and {} has gaps; use csv",
                self.game
            )));
        } else if format == ListFormat::Csv {
            writeln!(out, "{}", ["x", "y", "z"][..self.piles].join(","))?;
        }
        Ok(self.positions.iter().try_for_each(|piles| match format {
            ListFormat::Csv => writeln!(out, "{}", piles.iter().format(",")),
            ListFormat::Bfile => writeln!(out, "{}", piles.iter().format(" ")),
            ListFormat::Binary => out.write_all(&piles[1].to_le_bytes()),
            ListFormat::BinaryPairs | ListFormat::Hexadecimal => Err(ErrorKind::Unsupported.into()),
        })?)
    }

    /// A sentence on whether the game has P-positions beside these.
    pub fn completeness(&self) -> String {
        let (game, listed) = (&self.game, self.positions.len());
        match self.total {
            Some(_) if self.complete => format!(
                "The list is complete: {game} is proved to have no P-position but these {listed}."
            ),
            Some(total) => format!(
                "These are {listed} of the {total} P-positions of {game}; {} columns hold them all.",
                self.largest_pile + 1
            ),
            None => format!("{game} may have P-positions beyond these {listed}; no end is proved."),
        }
    }
}
