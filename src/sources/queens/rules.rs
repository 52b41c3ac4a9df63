//! The rewriting rules: one for each closed walk at the empty tuple.

use rustc_hash::FxHashMap;
use serde::Serialize;

/// A rule of the rewriting system. Word 1 runs along the rows and word 2 along the antidiagonals,
/// with a `1` for each line that holds a far queen.
#[derive(Clone, Debug, Serialize)]
pub struct Rule {
    /// Its number from 1, by descending prefixes. Of two rules that match, the earlier applies.
    pub id: usize,
    pub prefix1: String,
    pub prefix2: String,
    /// What it appends to word 1: `10` for each far queen and `0` for each near one.
    pub suffix1: String,
    /// What it appends to word 2: `100` for each far queen and `00` for each near one.
    pub suffix2: String,
    pub count: u64,
    /// The queens that it places: `F` if far, and the height above the lowest free row if near.
    pub moves: String,
    pub first_column: u64,
}

/// The two prefixes and the moves of one closed walk.
type Use = [String; 3];

/// Cuts the columns into closed walks, and counts those that are alike.
#[derive(Default)]
pub(super) struct Tally {
    /// The count and the first column of each.
    uses: FxHashMap<Use, (u64, u64)>,
    open: Use,
    /// The column at which the open walk began; 0 before the first.
    pub(super) opened_at: u64,
}

impl Tally {
    /// Closes the open walk, which has `passed` these letters, and opens one at `column`.
    pub(super) fn visit_base(&mut self, column: u64, passed: &mut [String; 2]) {
        self.open[..2].swap_with_slice(passed);
        if let Some((count, _)) = self.uses.get_mut(&self.open) {
            *count += 1;
        } else if self.opened_at > 0 {
            self.uses.insert(self.open.clone(), (1, self.opened_at));
        }
        self.open.iter_mut().for_each(String::clear);
        self.opened_at = column;
    }

    pub(super) fn play(&mut self, played: char) {
        self.open[2].push(played);
    }

    /// The rules, without the walk that is still open.
    pub(super) fn finish(self) -> Vec<Rule> {
        let mut uses: Vec<_> = self.uses.into_iter().collect();
        uses.sort_by(|left, right| right.cmp(left));
        let rule = |(id, ([prefix1, prefix2, moves], (count, first_column))): (usize, (Use, _))| {
            let suffix = |far, near| moves.replace(char::is_numeric, near).replace('F', far);
            Rule {
                id,
                prefix1,
                prefix2,
                suffix1: suffix("10", "0"),
                suffix2: suffix("100", "00"),
                count,
                moves,
                first_column,
            }
        };
        (1..).zip(uses).map(rule).collect()
    }
}
