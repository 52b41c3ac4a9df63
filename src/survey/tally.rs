//! The sum of the rows so far.

use serde::Serialize;

use super::games::{self, Entry};
use super::row::{SUPREMUM, Status};
use super::table::Outline;
use crate::evidence::stability::Behaviour;
use crate::prove;

/// What became of a game, as a picture shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// At most two beams: no move splits the solution of the diagonal alone.
    Unsplit,
    Split(Behaviour),
    /// There is no prediction.
    Unknown,
}

/// How many rows of a survey have each prediction, status and verdict of a proof. Its JSON form is
/// that of `slopes survey -o`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub games: u64,
    /// The games with more than two beams.
    pub split: u64,
    pub converges: u64,
    pub marginal: u64,
    pub oscillates: u64,
    pub undecided: u64,
    /// The rows of an older file whose exponents come from a window, and may be too low.
    pub windowed: u64,
    pub failed: u64,
    pub timed_out: u64,
    pub cordial: u64,
    pub open: u64,
    /// The rows that an earlier run had written.
    pub resumed: u64,
    /// The games that have a place in the `(p,q)` plane.
    #[serde(skip)]
    pub(crate) plane: Vec<((i64, i64), Fate)>,
}

impl Tally {
    pub(super) fn add(&mut self, entry: &Entry, row: &Outline) {
        let is_split = row.beams.is_some_and(|beams| beams > 2);
        self.games += 1;
        self.split += u64::from(is_split);
        match row.verdict {
            Some(Behaviour::Converges) => self.converges += 1,
            Some(Behaviour::Marginal) => self.marginal += 1,
            Some(Behaviour::Oscillates) => self.oscillates += 1,
            Some(Behaviour::Undecided) => self.undecided += 1,
            None => {}
        }
        let is_older = !row.settings.starts_with(SUPREMUM);
        self.windowed += u64::from(is_older && is_split && row.verdict.is_some());
        self.cordial += u64::from(row.proof_verdict == Some(prove::Verdict::Cordial));
        self.open += u64::from(row.proof_verdict == Some(prove::Verdict::Open));
        self.failed += u64::from(row.status == Status::Failed);
        self.timed_out += u64::from(row.status == Status::Timeout);
        let fate = match row.verdict {
            None | Some(Behaviour::Undecided) => Fate::Unknown,
            Some(verdict) if is_split => Fate::Split(verdict),
            Some(_) => Fate::Unsplit,
        };
        let pair = entry.game.as_ref().ok().and_then(games::pair);
        self.plane.extend(pair.map(|pair| (pair, fate)));
    }
}
