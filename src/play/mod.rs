//! Who wins a position and by which moves, and tables of Grundy values.
//!
//! [`Rules`] names a game: any two-pile [`Game`](crate::Game), or one of its relatives. Every
//! closed form, sieve and table here is tested against one memoised search from the rules, which
//! [`Method::Search`] also offers.
//!
//! ```
//! use slopes::Control;
//! use slopes::play::{Method, Outcome, Rules};
//!
//! let control = Control::new();
//! let wythoff: Rules = "wythoff".parse()?;
//! let analysis = wythoff.analyse("3,6", Method::Auto, &control)?;
//! assert_eq!(analysis.outcome, Outcome::Next);
//! assert_eq!(analysis.winning_moves[0].to.to_string(), "3,5");
//! assert_eq!(wythoff.grundy_table(10, 10, &control)?.get(3, 5), Some(0));
//! # Ok::<(), slopes::Error>(())
//! ```

#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use crate::relatives::{
    AtomicWeights, GameForm, ModularGame, Ordinal, PPositions, Relative, parse_pile,
};
pub use crate::two_pile::{
    Analysis, Differences, Ground, GrundyTable, Method, Move, Outcome, Player,
};
use crate::{Control, Error, Game, Result, relatives, two_pile};

/// A game that can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Any game of the [notation](crate::game).
    TwoPile(Game),
    /// A game without slopes.
    Relative(Relative),
}

impl Rules {
    /// Finds who wins a position such as `3,5` or `10^100,7`, and by which moves.
    pub fn analyse(&self, position: &str, method: Method, control: &Control) -> Result<Analysis> {
        match self {
            Rules::TwoPile(game) => {
                let piles = relatives::pair(game, position)?;
                let mut analysis = two_pile::analyse(game, &piles, method, control)?;
                analysis.game = game.to_string();
                Ok(analysis)
            }
            Rules::Relative(game) => game.analyse(position, method, control),
        }
    }

    /// The Grundy values for `x < width` and `y < height`. In Bowling these are two rows of pins;
    /// in Transfer, and in a game of three piles, the position is `x,y,0`.
    /// One that is too large is refused before any work.
    pub fn grundy_table(&self, width: u64, height: u64, control: &Control) -> Result<GrundyTable> {
        match self {
            Rules::TwoPile(game) => GrundyTable::of(game, width, height, control),
            Rules::Relative(game) => game.grundy_table(width, height, control),
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules> {
        if let Some(game) = Relative::named(text)? {
            return Ok(Rules::Relative(game));
        }
        let game = text.parse().map(Rules::TwoPile);
        game.map_err(|error| Relative::misspelt(text).unwrap_or(error))
    }
}
