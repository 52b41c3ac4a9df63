//! The tuple digraph and the rewriting rules of the greedy queens (Section 5 and Appendix A).
//!
//! Both are read off the sieve. They record the columns sieved, and prove nothing beyond them.
//! `tuple` follows the queens column by column, `digraph` and `rules` count what it sees, and
//! `replay` runs the rules against a fresh sieve.

mod digraph;
mod replay;
mod rules;
mod tape;
#[cfg(test)]
mod tests;
mod tuple;

use serde::Serialize;

use crate::game::{Game, Vector};
use crate::memory;
use crate::sieve::Sieve;
use crate::{Control, Error, Result};
pub use digraph::Vertex;
use digraph::Walk;
use replay::Machine;
pub use replay::{Ending, Replay, Scheme, Seed};
pub use rules::Rule;
use rules::Tally;
use tuple::{Tracker, Tuple};

/// The fewest columns in which the rules can run: shorter seeds stall, and the first that lasts
/// stands at column 17.
pub const MIN_COLUMNS: u64 = 24;
/// The memory of the binary words beside the sieve's own. A queue holds the part still ahead, and
/// generations hold two whole pairs.
const QUEUE_BYTES_PER_COLUMN: u64 = 1;
const GENERATION_BYTES_PER_COLUMN: u64 = 3;
/// How many of the first closed walks offer their state as the seed of a queue.
const SEEDS_TRIED: usize = 16;

/// When the patterns of a column's tuple are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Reading {
    /// After its queen is placed, as in Tables A1 and A2.
    #[default]
    After,
    /// Before, as in the text of Section 5. Only this tuple determines the queen.
    Before,
}

/// The digraph and the rules that occur in the first columns.
#[derive(Serialize)]
pub struct Rewriting {
    /// The number of columns, from 0.
    pub columns: u64,
    /// When the patterns of the vertices were read. The rules do not depend on it.
    pub reading: Reading,
    /// The last column of the last closed walk.
    pub last_rule_column: u64,
    pub vertices: Vec<Vertex>,
    /// The rules, in the order in which they are tried.
    pub rules: Vec<Rule>,
    /// What is settled at the start of each of the first closed walks, with its column.
    #[serde(skip)]
    seeds: Vec<(u64, Seed)>,
}

/// Rules together with a run of them. Its JSON form is that of `slopes rewrite`.
#[derive(Serialize)]
pub struct Replayed {
    #[serde(flatten)]
    pub system: Rewriting,
    pub edges: usize,
    pub replay: Replay,
}

impl Rewriting {
    /// These rules together with their [`replay`](Self::replay).
    pub fn run(self, seed: Option<&Seed>, control: &Control) -> Result<Replayed> {
        Ok(Replayed {
            replay: self.replay(seed, control)?,
            edges: self.edges(),
            system: self,
        })
    }

    /// Sieves the queens of the columns `0 … columns − 1` and records their tuples and rules.
    pub fn derive(columns: u64, reading: Reading, control: &Control) -> Result<Self> {
        if columns < MIN_COLUMNS {
            return Err(Error::input(format!(
                "the rules need at least {MIN_COLUMNS} columns, so {columns} are too few"
            )));
        }
        let queens = sieve(columns)?;
        admit(columns, QUEUE_BYTES_PER_COLUMN)?;
        let mut tracker = Tracker::new();
        let mut walk = Walk::new(tracker.tuple());
        let (mut tally, mut seeds) = (Tally::default(), Vec::new());
        queens.for_each_batch(control, |first, heights| {
            for (column, &y) in (first..).zip(heights).filter(|&(column, _)| column > 0) {
                tracker.next_column()?;
                let window = tracker.window();
                let before = (reading == Reading::Before).then(|| tracker.tuple());
                let seed = (seeds.len() < SEEDS_TRIED).then(|| Seed(tracker.settled()));
                let played = tracker.place(y as i64)?;
                let mut after = tracker.tuple();
                after.window = window;
                walk.step(before.unwrap_or(after), column, played);
                // With an empty window the queen is far, so placing it has passed no letter.
                if after == Tuple::default() {
                    tally.visit_base(column, &mut tracker.passed);
                    seeds.extend(seed.map(|seed| (column, seed)));
                }
                tally.play(played);
            }
            Ok(())
        })?;
        let last_rule_column = tally.opened_at - 1;
        seeds.retain(|&(column, _)| column <= last_rule_column);
        Ok(Self {
            columns,
            reading,
            last_rule_column,
            vertices: walk.finish(),
            rules: tally.finish(),
            seeds,
        })
    }

    pub fn edges(&self) -> usize {
        self.vertices.iter().map(|vertex| vertex.out.len()).sum()
    }

    /// Runs the rules, and compares every queen up to [`last_rule_column`](Self::last_rule_column)
    /// with a fresh sieve. They run by generations from `seed`, which stands at column 1, or
    /// without one as a queue, from the earliest derived seed that is long enough.
    pub fn replay(&self, seed: Option<&Seed>, control: &Control) -> Result<Replay> {
        let machine = Machine::new(&self.rules)?;
        let run =
            |scheme, seed, at| machine.run(scheme, seed, [at, self.last_rule_column], control);
        if let Some(seed) = seed {
            admit(self.columns, GENERATION_BYTES_PER_COLUMN)?;
            return run(Scheme::Generations, seed, 1);
        }
        let mut last = None;
        for (column, seed) in &self.seeds {
            if last.insert(run(Scheme::Queue, seed, *column)?).verdict == Ending::Regenerates {
                break;
            }
        }
        last.ok_or_else(|| Error::input("there is no closed walk to start from"))
    }

    /// The rules that parse `seed`, and the next generation.
    pub(crate) fn generation(&self, seed: &Seed) -> Result<(Vec<&Rule>, Seed)> {
        Ok(Machine::new(&self.rules)?.generation(seed))
    }
}

fn game() -> Result<Game> {
    Game::from_moves([Vector::DIAGONAL, Vector::new(1, -1)], [])
}

fn sieve(columns: u64) -> Result<Sieve> {
    Sieve::new(&game()?, columns)
}

fn admit(columns: u64, bytes_per_column: u64) -> Result<()> {
    let needed = Sieve::estimated_bytes(&game()?, columns) + bytes_per_column * columns;
    memory::admit(needed, None, &format!("the rules of {columns} columns"))
}
