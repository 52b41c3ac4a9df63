//! How the checker's answers are put to users: a verdict, a summary, JSON, or an error.

use num_traits::ToPrimitive;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::check::Stop;
use super::check::proof::Proof;
use super::check::surd::Surd;
use super::obstacle::Obstacle;
use crate::Error;

/// Whether a proof was found. No game is ever called not cordial.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It is proved that every P-position is within a bounded distance of its line.
    Cordial,
    /// Nothing is proved either way.
    Open,
}

/// The size of a proof's invariant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Extent {
    /// The column from which it holds; earlier ones are checked one by one.
    pub start: u64,
    /// The symbols of each tape that a node remembers.
    pub length: usize,
    /// The states of the machine.
    pub states: usize,
    /// The states together with what they have just read and written.
    pub nodes: usize,
}

impl Surd {
    /// Rounded, so not for a proof.
    pub fn to_f64(&self) -> f64 {
        let scaled = self.floor_times(&(1_u64 << 60).into());
        scaled.to_f64().unwrap_or(f64::NAN) / (1_u64 << 60) as f64
    }
}

impl Proof {
    /// Whether there is a theorem.
    pub fn verdict(&self) -> Verdict {
        self.certificate()
            .map_or(Verdict::Open, |_| Verdict::Cordial)
    }

    /// The size of the certificate's invariant, if its argument has one.
    pub fn extent(&self) -> Option<Extent> {
        let argument = self.certificate()?.machine()?;
        let invariant = &argument.invariant;
        Some(Extent {
            start: argument.start.run().heights.len() as u64,
            length: invariant.length(),
            states: invariant.states.len(),
            nodes: invariant.nodes.len(),
        })
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Proof", 7)?;
        fields.serialize_field("game", self.game())?;
        fields.serialize_field("verdict", &self.verdict())?;
        let argument = self.certificate().map(|it| <&str>::from(it.argument()));
        fields.serialize_field("argument", &argument)?;
        fields.serialize_field("beams", self.beams())?;
        fields.serialize_field("invariant", &self.extent())?;
        fields.serialize_field("reason", &self.obstacle().map(Obstacle::to_string))?;
        fields.serialize_field("states_met", self.states_met())?;
        fields.end()
    }
}

/// For a check of what the program itself has made.
impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Flaw(flaw) => Error::bug(format!("in the check of a proof, {flaw}")),
            Stop::Error(error) => error,
        }
    }
}
