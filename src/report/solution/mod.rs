//! A solution in each output format.

mod explain;
mod latex;
mod script;
mod text;

use super::document::Document;
use crate::algebra::{Notation, Number};
use crate::evidence::Evidence;
use crate::solve::Solution;
pub use explain::explanation;

/// Any warning, the answer, and then what it rests on.
pub fn render(evidence: &Evidence, notation: Notation, detail: Detail) -> String {
    let mut out = Document::new(notation);
    out.warning(evidence.warning().as_deref());
    match notation {
        Notation::Text => text::write(&mut out, evidence, detail),
        Notation::Latex => latex::write(&mut out, evidence, detail),
        Notation::Gp | Notation::Sage => script::write(&mut out, evidence),
    }
    out.finish()
}

/// Whether long polynomials are written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Their degree and ends.
    Abridged,
    /// Every coefficient.
    Full,
}

impl Detail {
    /// How much is shown: `abridged`, or all.
    pub(super) fn width(self, abridged: usize) -> usize {
        match self {
            Self::Abridged => abridged,
            Self::Full => usize::MAX,
        }
    }
}

/// `s₁`, for a beam that is counted from 1.
fn slope(beam: usize) -> String {
    let subscript = |digit: u8| char::from_u32('₀' as u32 + u32::from(digit - b'0'));
    let index = String::from_iter(beam.to_string().bytes().filter_map(subscript));
    format!("s{index}")
}

fn density(beam: usize) -> String {
    slope(beam).replace('s', "δ")
}

/// The slopes, then the densities, with their symbols.
fn quantities(solution: &Solution) -> impl Iterator<Item = (String, &Number)> {
    let beams = || (1..).zip(solution.beams());
    let slopes = beams().map(|(index, beam)| (slope(index), &beam.slope));
    slopes.chain(beams().map(|(index, beam)| (density(index), &beam.density)))
}
