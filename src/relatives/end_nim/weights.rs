//! Atomic weights in Partizan End Nim, from canonical forms.

use serde::Serialize;

use super::{EndNim, small, stacks, thresholds};
use crate::relatives::forms::Canonical;
use crate::two_pile::search::{MAX_SEARCH_STEPS, Search};
use crate::two_pile::{Entry, Outcome, Piles};
use crate::{Control, Error, Result};

/// The most boxes in a position whose canonical form is built. It bounds the depth of recursion.
const MAX_BOXES: u64 = 200;

/// The atomic weights of the positions `αxβ` of Partizan End Nim, for one row `x`.
#[derive(Clone, Debug, Serialize)]
pub struct AtomicWeights {
    /// The row `x`.
    pub middle: Piles,
    /// `(L(x), R(x))`, where the outcome classes meet.
    pub triple_point: [Entry; 2],
    /// `table[α−1][β−1]`: an integer, or a game such as `*` or `{1|0}`.
    pub table: Vec<Vec<Entry>>,
    /// The outcomes of the same positions.
    pub outcomes: Vec<Vec<Outcome>>,
}

/// Gives the atomic weight and the outcome of positions of at most so many boxes.
pub(super) fn scales(
    boxes: u64,
    steps: u64,
    control: &Control,
) -> Result<impl FnMut(Vec<u64>) -> Result<(Entry, Outcome)>> {
    if boxes > MAX_BOXES {
        return Err(Error::limit(format!(
            "an atomic weight is asked of a position with more than the limit of {MAX_BOXES} boxes"
        )));
    }
    let mut search = Search::new(&EndNim, steps, control);
    let mut forms = Canonical::new(steps, control);
    Ok(move |stacks| {
        let form = search.value(&stacks, |options| forms.simplest(options))?;
        let weight = forms.atomic_weight(form)?;
        Ok((Entry(forms.name(weight)?), forms.outcome(form)?))
    })
}

impl AtomicWeights {
    /// The table for α and β from 1 to `size`, around the stacks `middle`, such as `1,3,2`.
    pub fn around(middle: &str, size: u64, control: &Control) -> Result<AtomicWeights> {
        if size == 0 {
            return Err(Error::input("the size of a table is at least 1"));
        }
        let middle = stacks(middle)?;
        let heights = small(&middle)?;
        let boxes = size.saturating_mul(2).saturating_add(heights.iter().sum());
        let mut weigh = scales(boxes, MAX_SEARCH_STEPS, control)?;
        let column = |alpha| -> Result<(Vec<_>, Vec<_>)> {
            let stacks = |beta| [&[alpha][..], &heights, &[beta]].concat();
            (1..=size).map(stacks).map(&mut weigh).collect()
        };
        let (table, outcomes) = (1..=size).map(column).collect::<Result<_>>()?;
        let [.., whole] = thresholds(&middle, control)?;
        Ok(AtomicWeights {
            middle: Piles::of(&middle),
            triple_point: whole[0].each_ref().map(Entry::of),
            table,
            outcomes,
        })
    }

    /// The weight of `αxβ` as the source prints it, with `P` for a P-position.
    pub fn cell(&self, alpha: usize, beta: usize) -> &str {
        match self.outcomes[alpha - 1][beta - 1] {
            Outcome::Previous => "P",
            _ => &self.table[alpha - 1][beta - 1].0,
        }
    }
}
