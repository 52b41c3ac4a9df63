//! Monomial orders.

use std::cmp::Ordering;
use std::str::FromStr;

use crate::{Error, Result};

/// A monomial order. In each, the variables decrease from the first to the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Order {
    /// Lexicographic.
    Lex,
    /// Graded reverse lexicographic, usually by far the cheapest.
    #[default]
    Grevlex,
    /// Grevlex on this many leading variables, ties broken by grevlex on the others. The elements
    /// of a basis that are free of the leading variables generate the elimination ideal.
    #[strum(to_string = "elim:{0}")]
    Elimination(usize),
}

impl Order {
    /// Compares two exponent vectors of one length.
    pub(crate) fn compare<E: Copy + Ord + Into<u32>>(self, left: &[E], right: &[E]) -> Ordering {
        match self {
            Self::Lex => left.cmp(right),
            Self::Grevlex => grevlex(left, right),
            Self::Elimination(block) => grevlex(&left[..block], &right[..block])
                .then_with(|| grevlex(&left[block..], &right[block..])),
        }
    }
}

fn grevlex<E: Copy + Ord + Into<u32>>(left: &[E], right: &[E]) -> Ordering {
    let degree = |exponents: &[E]| exponents.iter().map(|&power| power.into()).sum::<u32>();
    degree(left)
        .cmp(&degree(right))
        .then_with(|| right.iter().rev().cmp(left.iter().rev()))
}

/// Reads `lex`, `grevlex` (also `degrevlex` or `drl`) and `elim:K`.
impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        let order = match name.split_once([':', '=']) {
            None if name == "lex" => Some(Self::Lex),
            None if ["grevlex", "degrevlex", "drl"].contains(&name.as_str()) => Some(Self::Grevlex),
            Some(("elim" | "elimination", block)) => {
                block.trim().parse().ok().map(Self::Elimination)
            }
            _ => None,
        };
        order.ok_or_else(|| {
            Error::input("an order is lex, grevlex, or elim:K to eliminate the first K variables")
        })
    }
}
