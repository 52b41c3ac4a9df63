//! A printed statement beside its recomputation, for `sources` and `relatives` alike.
//!
//! A statement is first written on a [`Sheet`] as it is printed, and one of the methods of
//! [`Entry`] then holds it against a computation. Until that is done it counts as unexplained.
#![doc(hidden)]

use std::fmt::Display;

use itertools::Itertools;
use serde::Serialize;

use crate::{Control, Result};

/// How a recomputed value stands to the printed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Matches,
    /// They differ, and the computation confirms the known correction.
    Erratum,
    /// They differ in a way that no erratum accounts for, or a supposed erratum is none.
    Unexplained,
}

/// A printed value or claim, and what the computation makes of it.
#[derive(Debug, Serialize)]
pub struct Entry {
    pub what: String,
    pub printed: String,
    pub computed: String,
    pub status: Status,
    /// The correction, or what is amiss with it.
    pub reason: Option<String>,
}

/// The entries of a group of printed results.
#[derive(Default)]
pub(crate) struct Sheet(pub(crate) Vec<Entry>);

/// Fills the sheet of one group.
pub(crate) type Compute = fn(&mut Sheet, &Control) -> Result<()>;
/// The name of a group, where it is printed, its title, and its computation.
pub(crate) type Group = (&'static str, &'static str, &'static str, Compute);

impl Sheet {
    pub(crate) fn claim(&mut self, what: impl Display, printed: impl Display) -> &mut Entry {
        self.0.push_mut(Entry {
            what: what.to_string(),
            printed: printed.to_string(),
            computed: String::new(),
            status: Status::Unexplained,
            reason: None,
        })
    }
}

impl Entry {
    pub(crate) fn judged(&mut self, computed: impl Display, agrees: bool) -> &mut Self {
        self.computed = computed.to_string();
        if agrees {
            self.status = Status::Matches;
        }
        self
    }

    /// It matches if both values are written alike.
    pub(crate) fn equals(&mut self, computed: impl Display) -> &mut Self {
        let computed = computed.to_string();
        self.judged(&computed, self.printed == computed)
    }

    /// A general claim, tried on finitely many cases.
    pub(crate) fn holds_for<T>(
        &mut self,
        cases: impl IntoIterator<Item = T>,
        holds: impl FnMut(T) -> bool,
    ) -> &mut Self {
        let verdicts = cases.into_iter().map(holds).collect_vec();
        let count = verdicts.len();
        match verdicts.iter().filter(|&&holds| !holds).count() {
            0 => self.judged(format!("holds in all {count} cases"), count > 0),
            failures => self.judged(format!("fails in {failures} of {count} cases"), false),
        }
    }

    /// Like [`holds_for`](Self::holds_for), for a trial that can end in an error.
    pub(crate) fn tried_on<T>(
        &mut self,
        cases: impl IntoIterator<Item = T>,
        holds: impl FnMut(T) -> Result<bool>,
    ) -> Result<&mut Self> {
        let verdicts: Vec<bool> = cases.into_iter().map(holds).try_collect()?;
        Ok(self.holds_for(verdicts, |holds| holds))
    }

    /// Declares the printed value wrong. That excuses the difference only if there is one and the
    /// computation has `confirmed` the correction, so that a wrong computation cannot hide here.
    pub(crate) fn erratum(&mut self, correction: &str, confirmed: bool) {
        let objection = match (self.status, confirmed) {
            (Status::Matches, _) => Some("the values agree, against the erratum: "),
            (_, false) => Some("the computation does not confirm the erratum: "),
            (_, true) => None,
        };
        self.status = objection.map_or(Status::Erratum, |_| Status::Unexplained);
        self.reason = Some(format!("{}{correction}", objection.unwrap_or_default()));
    }
}

pub(crate) fn listed(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_erratum_excuses_only_a_confirmed_difference() {
        let mut out = Sheet::default();
        for (computed, confirmed) in [(2, true), (3, false), (1, true)] {
            let entry = out.claim("x", 1).equals(computed);
            entry.erratum("it is 2", confirmed);
        }
        let statuses = listed(out.0.iter().map(|entry| entry.status));
        assert_eq!(statuses, "erratum, unexplained, unexplained");
    }
}
