//! One game's line of a survey.

use serde::{Deserialize, Serialize};

use super::games::Entry;
use crate::evidence::GameSolution;
use crate::evidence::check::Check;
use crate::evidence::stability::Forecast;
use crate::game::Vector;
use crate::prove::{self, Proof};
use crate::{Error, Number};

/// The version of the rows that this release writes.
pub(super) const SCHEMA: u32 = 1;

/// The first of the settings of a row whose exponent is the supremum over all frequencies. In a row
/// without it, the exponent and the verdict are those of the modes in its window.
pub(super) const SUPREMUM: &str = "supremum";
/// The last of the settings of a survey that tries proofs.
pub(super) const PROVE: &str = "prove";

/// How the work on a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// Everything that was asked for is in the row.
    #[default]
    Ok,
    /// The line is no game, or the game is beyond a limit.
    Failed,
    /// The time allowed for one game ran out.
    Timeout,
}

/// What a survey found for one game. A row that is not [`Status::Ok`] keeps what was found before
/// the work ended.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    pub schema: u32,
    /// The game's place in the whole survey, from 1, whatever the shard.
    pub index: u64,
    /// The canonical name, or the text of a line that is no game.
    pub game: String,
    /// The values of the family's parameters; empty for a game from a list.
    pub parameters: Vec<u64>,
    pub status: Status,
    /// The dominant vectors, by increasing slope.
    pub dominant: Vec<Vector>,
    /// The slopes, correctly rounded to 15 significant digits; to 4 decimals if only measured.
    pub slopes: Vec<f64>,
    /// The densities, rounded likewise.
    pub densities: Vec<f64>,
    /// The ground on which the game is said to follow the slopes: the name of its basis, such as
    /// `nice`. Older files lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub basis: Option<String>,
    pub stability: Option<Forecast>,
    /// The largest degree of a slope or density, if it was asked for and is within reach.
    pub degree: Option<usize>,
    /// The comparison with sieved P-positions, if it was asked for.
    pub check: Option<CheckSummary>,
    /// The attempt at a proof, if it was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<ProofSummary>,
    /// What must be read with the numbers. In CSV it stands in the place of an error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    /// Why the status is not `ok`.
    pub error: Option<String>,
    /// The choices that shaped the row. A file is resumed only with the same ones.
    pub settings: String,
}

/// The headline of a [`Check`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckSummary {
    /// `agrees`, `oscillates`, `disagrees` or `inconclusive`.
    pub verdict: String,
    /// The growth exponent of the distance from the lines.
    pub exponent: Option<f64>,
    /// The quasiperiod, if the game oscillates.
    pub quasiperiod: Option<f64>,
    pub columns: u64,
}

/// The headline of a [`Proof`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProofSummary {
    pub verdict: prove::Verdict,
    /// For each beam, a lower and an upper bound on `y − slope·x`, as fractions.
    pub offsets: Vec<[String; 2]>,
    /// Why the game is open.
    pub reason: Option<String>,
}

impl ProofSummary {
    /// For a game that the prover does not take.
    pub(super) fn open(reason: String) -> Self {
        Self {
            verdict: prove::Verdict::Open,
            offsets: Vec::new(),
            reason: Some(reason),
        }
    }

    pub(super) fn of(proof: &Proof) -> Self {
        let offsets = proof.beams().iter().map(|beam| beam.offset.each_ref());
        Self {
            verdict: proof.verdict(),
            offsets: offsets.map(|ends| ends.map(ToString::to_string)).collect(),
            reason: proof.obstacle().map(ToString::to_string),
        }
    }
}

impl CheckSummary {
    pub(super) fn of(check: &Check) -> Self {
        // Nine decimals keep a platform's last bits out, so that shards from different machines match.
        let portable = |value: f64| (value * 1e9).round() / 1e9 + 0.0;
        Self {
            verdict: check.verdict.to_string(),
            exponent: check.exponent.map(portable),
            quasiperiod: check.quasiperiod.map(portable),
            columns: check.columns,
        }
    }
}

impl Row {
    pub(super) fn blank(entry: &Entry, settings: String) -> Self {
        Self {
            schema: SCHEMA,
            index: entry.index,
            game: entry.name(),
            parameters: entry.parameters.clone(),
            settings,
            ..Self::default()
        }
    }

    pub(super) fn record(&mut self, slopes: &GameSolution) {
        self.basis = Some(slopes.basis().name().to_owned());
        (self.slopes, self.densities) = match slopes.exact_or_measured() {
            Ok(solution) => {
                self.dominant = solution.dominant();
                let round = |number: &Number| number.decimal().parse().unwrap_or(number.to_f64());
                let beams = solution.beams().iter();
                beams.map(|b| (round(&b.slope), round(&b.density))).unzip()
            }
            Err(measured) => {
                let (columns, reason) = (measured.columns, &measured.reason);
                self.warning = Some(format!("only measured, on {columns} columns: {reason}"));
                let round = |value: f64| (value * 1e4).round() / 1e4;
                let beams = measured.beams.iter();
                beams.map(|it| (round(it.slope), round(it.density))).unzip()
            }
        };
    }

    /// Records an error on one line, without the copy of the input and the carets under it.
    pub(super) fn fail(&mut self, error: &Error) {
        self.status = match error {
            Error::Timeout => Status::Timeout,
            _ => Status::Failed,
        };
        let message = error.to_string();
        let mut lines = message.lines();
        let advice = |line| str::strip_prefix(line, "  help: ");
        let parts = lines.next().into_iter().chain(lines.filter_map(advice));
        self.error = Some(parts.collect::<Vec<_>>().join("; "));
    }
}
