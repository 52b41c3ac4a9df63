//! Rows as lines of JSON or CSV, written and read back.

use std::fmt::Display;
use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;

use super::games::Entry;
use super::row::{PROVE, Row, Status};
use crate::evidence::stability::Behaviour;
use crate::{Error, Result, prove};

/// The formats of a survey file. In both, a row is one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// One JSON object on each line.
    JsonLines,
    /// Comma-separated values under a header. A list is one cell, with spaces between its items.
    Csv,
}

/// What resuming and summing up need of a row.
#[derive(Deserialize)]
pub(super) struct Outline {
    pub(super) schema: u32,
    pub(super) index: u64,
    pub(super) game: String,
    pub(super) status: Status,
    pub(super) beams: Option<usize>,
    pub(super) verdict: Option<Behaviour>,
    pub(super) settings: String,
    #[serde(default)]
    pub(super) proof_verdict: Option<prove::Verdict>,
}

impl From<&Row> for Outline {
    fn from(row: &Row) -> Self {
        Self {
            schema: row.schema,
            index: row.index,
            game: row.game.clone(),
            status: row.status,
            beams: beams(row),
            verdict: row.stability.as_ref().map(|stability| stability.verdict),
            settings: row.settings.clone(),
            proof_verdict: row.proof.as_ref().map(|proof| proof.verdict),
        }
    }
}

impl TableFormat {
    /// The format that the ending of `path` names, in either letter case.
    pub fn of_path(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("jsonl" | "ndjson" | "json") => Ok(Self::JsonLines),
            Some("csv") => Ok(Self::Csv),
            _ => Err(Error::input(format!(
                "the name of a survey must end in .jsonl or .csv, and {} does not",
                path.display()
            ))),
        }
    }

    /// What a file starts with, line end included. It is empty for JSON Lines.
    pub fn header(self, prove: bool) -> String {
        match self {
            Self::JsonLines => String::new(),
            Self::Csv => columns(prove).join(",") + "\n",
        }
    }

    /// A row, with its line end.
    pub fn line(self, row: &Row) -> String {
        match self {
            Self::JsonLines => serde_json::to_string(row).expect("a row is plain data") + "\n",
            Self::Csv => {
                let mut line = Vec::new();
                let cells = cells(row).map(|(_, cell)| cell);
                let written = csv::Writer::from_writer(&mut line).write_record(cells);
                written.expect("memory takes any record");
                String::from_utf8_lossy(&line).into_owned()
            }
        }
    }

    /// How the row of `entry` begins: as far as its status, whatever is found.
    pub(super) fn opening(self, entry: &Entry) -> String {
        let blank = self.line(&Row::blank(entry, String::new()));
        let status = match self {
            Self::JsonLines => "\"status\":",
            Self::Csv => ",ok,",
        };
        blank[..blank.rfind(status).unwrap_or(blank.len())].into()
    }

    /// `None` if the line is no row.
    pub(super) fn outline(self, line: &str) -> Option<Outline> {
        match self {
            Self::JsonLines => Some(Outline::from(&serde_json::from_str::<Row>(line).ok()?)),
            Self::Csv => {
                let mut builder = csv::ReaderBuilder::new();
                let mut reader = builder.has_headers(false).from_reader(line.as_bytes());
                let record = reader.records().next()?.ok()?;
                let prove = record.len() > columns(false).len();
                let header = csv::StringRecord::from(columns(prove));
                let mut outline: Outline = record.deserialize(Some(&header)).ok()?;
                if outline.game.starts_with('\'') {
                    outline.game.remove(0);
                }
                let is_whole = record.len() == header.len();
                (is_whole && outline.settings.ends_with(PROVE) == prove).then_some(outline)
            }
        }
    }
}

/// Whether `line` is the header of a CSV file, with or without a spreadsheet's quotes.
pub(super) fn is_header(line: &str, prove: bool) -> bool {
    let cells = line.split(',').map(|cell| cell.trim_matches('"'));
    cells.eq(columns(prove))
}

fn beams(row: &Row) -> Option<usize> {
    Some(row.slopes.len()).filter(|&beams| beams > 0)
}

fn columns(prove: bool) -> Vec<&'static str> {
    let mut blank = Row::default();
    blank.settings.extend(prove.then_some(PROVE));
    cells(&blank).map(|(column, _)| column).collect()
}

/// The columns of a CSV file, each with this row's cell.
fn cells(row: &Row) -> impl Iterator<Item = (&'static str, String)> {
    let (p, q, k) = match row.parameters[..] {
        [p, q] => (Some(p), Some(q), None),
        [k, j, l] => (Some(j), Some(l), Some(k)),
        [k] => (None, None, Some(k)),
        _ => (None, None, None),
    };
    let (theory, check) = (row.stability.as_ref(), row.check.as_ref());
    let measured_period = check.and_then(|it| it.quasiperiod);
    let remark = row.error.as_deref().or(row.warning.as_deref());
    let usual = [
        ("index", row.index.to_string()),
        ("game", inert(&row.game)),
        ("p", spaced(p)),
        ("q", spaced(q)),
        ("k", spaced(k)),
        ("status", row.status.to_string()),
        ("beams", spaced(beams(row))),
        ("dominant", spaced(&row.dominant)),
        ("slopes", spaced(&row.slopes)),
        ("densities", spaced(&row.densities)),
        ("verdict", spaced(theory.map(|it| it.verdict))),
        ("exponent", spaced(theory.and_then(|it| it.exponent))),
        ("quasiperiod", spaced(theory.and_then(|it| it.quasiperiod))),
        ("window", spaced(theory.map(|it| it.window))),
        ("degree", spaced(row.degree)),
        ("check_verdict", spaced(check.map(|it| &it.verdict))),
        ("check_exponent", spaced(check.and_then(|it| it.exponent))),
        ("check_quasiperiod", spaced(measured_period)),
        ("check_columns", spaced(check.map(|it| it.columns))),
        ("error", spaced(remark.map(inert))),
        ("settings", row.settings.clone()),
        ("schema", row.schema.to_string()),
    ];
    let offsets = row.proof.iter().flat_map(|proof| &proof.offsets);
    let offsets = offsets.map(|[low, high]| format!("[{low},{high}]"));
    let verdict = spaced(row.proof.as_ref().map(|proof| proof.verdict));
    let proof = [
        ("proof_verdict", verdict),
        ("proof_offsets", spaced(offsets)),
    ];
    let proof = row.settings.ends_with(PROVE).then_some(proof);
    usual.into_iter().chain(proof.into_iter().flatten())
}

fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().join(" ")
}

/// An apostrophe keeps a spreadsheet from running a user's text as a formula.
fn inert(text: &str) -> String {
    let is_live = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_live { "'" } else { "" })
}
