//! The names of the sequences.

use std::str::FromStr;

use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use crate::text::normalise;
use crate::{Error, Result};

/// A sequence of a game. Beams are counted from 1, by increasing slope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Name {
    /// `A`: the x of the P-positions with y ≥ x, from (0,0).
    A,
    /// `B`: their y.
    B,
    /// `B-A`, or `difference`.
    #[strum(to_string = "B-A")]
    Difference,
    /// `word`: for each column, 1 if its P-position has y ≥ x, and else 0.
    #[strum(to_string = "word")]
    Word,
    /// `x2`: the x of the P-positions on or between the two dominant directions around a beam.
    #[strum(to_string = "x{0}")]
    X(usize),
    /// `y2`: their y.
    #[strum(to_string = "y{0}")]
    Y(usize),
    /// `s2`, or `slope2`: the digits of a beam's slope.
    #[strum(to_string = "s{0}")]
    Slope(usize),
    /// `d2`, or `density2`: the digits of its density.
    #[strum(to_string = "d{0}")]
    Density(usize),
}

impl Name {
    /// Reads names with commas between them.
    pub fn list(text: &str) -> Result<Vec<Name>> {
        text.split(',').map(str::parse).collect()
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Name> {
        let mut plain = String::from_iter(normalise(text).nfkc()).to_lowercase();
        plain.retain(|c| !" _:".contains(c));
        let word = plain.trim_end_matches(|c: char| c.is_ascii_digit());
        match (word, plain[word.len()..].parse()) {
            ("x", Ok(beam)) => Ok(Name::X(beam)),
            ("y", Ok(beam)) => Ok(Name::Y(beam)),
            ("s" | "slope", Ok(beam)) => Ok(Name::Slope(beam)),
            ("d" | "δ" | "density", Ok(beam)) => Ok(Name::Density(beam)),
            _ if plain == "a" => Ok(Name::A),
            _ if plain == "b" => Ok(Name::B),
            _ if plain == "b-a" || plain == "difference" => Ok(Name::Difference),
            _ if plain == "word" => Ok(Name::Word),
            _ => Err(Error::input(format!(
                "no sequence is called `{}`; there are A, B, B-A and word, and for a beam such as the \
                 second x2, y2 and the digits s2 and d2",
                text.escape_debug()
            ))),
        }
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
