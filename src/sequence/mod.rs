//! The integer sequences that papers and the OEIS tabulate for a game.
//!
//! `positions` reads them off the P-positions, and `digits` takes them from the slopes and densities.

mod digits;
mod name;
mod positions;
mod terms;
#[cfg(test)]
mod tests;

use serde::Serialize;

use crate::{Control, Error, Game, Result, memory};
pub use name::Name;
pub use terms::Terms;

/// The most terms of a sequence of positions.
pub const MAX_TERMS: u64 = 100_000_000;
/// What a term takes if the sequence leaps between beams, with room for its list to double.
const MOST_TERM_BYTES: u64 = 8;

/// Sequences of one game, equally long and numbered alike. Its JSON form is that of
/// `slopes sequence`.
#[derive(Clone, Debug, Serialize)]
pub struct Sequences {
    /// What must be read before the terms: that the sieve contradicts the constant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    pub game: Game,
    /// The index of the first term.
    pub offset: i64,
    /// In the order in which they were named.
    pub sequences: Vec<Sequence>,
    /// What is taken on trust, as sentences. Positions come from the rules, and assume nothing.
    pub assumes: Vec<String>,
}

/// The first terms of one sequence.
#[derive(Clone, Debug, Serialize)]
pub struct Sequence {
    pub name: Name,
    pub terms: Terms,
}

impl Sequences {
    /// The `count` terms of each sequence from the index `first` on.
    pub fn of(
        game: &Game,
        names: &[Name],
        first: u64,
        count: u64,
        control: &Control,
    ) -> Result<Sequences> {
        if count == 0 || names.is_empty() {
            return Err(Error::input("at least one term of one sequence is needed"));
        }
        if let [name @ (Name::Slope(_) | Name::Density(_))] = names {
            if first > 0 {
                return Err(Error::input(
                    "`from=` is for positions; digits start at the first that is not zero",
                ));
            }
            return digits::expand(game, *name, count, control);
        }
        let most = count.max(first);
        if most > MAX_TERMS {
            let why = format!("{most} terms are more than the limit of 10^8");
            return Err(Error::limit(why));
        }
        let terms = count * names.len() as u64;
        memory::admit(terms * MOST_TERM_BYTES, None, &format!("{terms} terms"))?;
        Ok(Sequences {
            warning: None,
            game: game.clone(),
            offset: first as i64,
            sequences: positions::select(game, names, first..first + count, control)?,
            assumes: Vec::new(),
        })
    }
}

/// The beam that people count as `number`, from 1.
fn numbered<'a, T>(beams: &'a [T], number: usize, game: &Game) -> Result<&'a T> {
    beams.get(number.wrapping_sub(1)).ok_or_else(|| {
        let count = beams.len();
        Error::input(format!(
            "{game} has no beam {number}: its beams are 1 to {count}, by increasing slope"
        ))
    })
}
