//! Monomial orders.

use std::cmp::Ordering;
use std::fmt;

/// A monomial order. In each, the variables decrease from the first to the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Lexicographic.
    Lex,
    /// Graded reverse lexicographic, usually by far the cheapest.
    #[default]
    Grevlex,
    /// Grevlex on this many leading variables, ties broken by grevlex on the others. The elements
    /// of a basis that are free of the leading variables generate the elimination ideal.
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

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lex => f.write_str("lex"),
            Self::Grevlex => f.write_str("grevlex"),
            Self::Elimination(block) => write!(f, "elim:{block}"),
        }
    }
}
