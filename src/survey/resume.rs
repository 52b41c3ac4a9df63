//! Reading what an earlier run of the same survey has written.

use std::io::{self, BufRead, Read};

use super::games::Entry;
use super::row::{SCHEMA, SUPREMUM};
use super::table::{Outline, is_header};
use super::{Survey, TableFormat, Tally};
use crate::{Control, Error, Result};

/// Far longer than the row of a game with the most rays.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The finished part of a survey file.
#[derive(Clone, Debug, Default)]
pub(super) struct Finished {
    /// The sum of its rows, from which the survey goes on.
    pub(super) tally: Tally,
    /// Its length, header included. What follows is a line that was cut short.
    pub(super) bytes: u64,
    /// How its lines end, which a spreadsheet may have changed.
    pub(super) line_end: Option<&'static str>,
}

impl Survey {
    /// Reads a file, which must hold the first rows of this survey and nothing else.
    pub(super) fn finished(
        &self,
        format: TableFormat,
        mut file: impl BufRead,
        control: &Control,
    ) -> Result<Finished> {
        let (mut finished, mut entries) = (Finished::default(), self.games.entries(0));
        let (header, mut bytes) = (format.header(self.prove), Vec::new());
        let mut awaits_header = !header.is_empty();
        for number in 1_u64.. {
            control.report("reading the finished rows", finished.tally.games, None)?;
            let end = read_line(&mut file, &mut bytes)
                .map_err(|source| Error::io("cannot read the survey", source))?;
            let text = String::from_utf8_lossy(&bytes);
            let line = text.trim_start_matches('\u{feff}').trim();
            let fault = |reason: &str| Error::input(format!("line {number} {reason}"));
            if end.is_none() {
                // The caller will cut this off and write it again, so it must be the start of just
                // that. A crash can leave zeros after it.
                let line = line.trim_end_matches(['\0', char::REPLACEMENT_CHARACTER]);
                let is_ours = match awaits_header {
                    _ if line.is_empty() => true,
                    true => header.starts_with(line) || is_header(line, self.prove),
                    false => entries
                        .next()
                        .is_some_and(|it| self.begins(&it, line, format)),
                };
                if is_ours && bytes.len() < MAX_LINE_BYTES {
                    break;
                }
                return Err(fault("is not part of this survey"));
            }
            finished.line_end = finished.line_end.or(end);
            if awaits_header && !line.is_empty() {
                if !is_header(line, self.prove) {
                    return Err(fault("is not the header of a survey with these settings"));
                }
                awaits_header = false;
            } else if !line.is_empty() {
                let (row, entry) = (format.outline(line), entries.next());
                let row = row.ok_or_else(|| fault("is not a row of a survey"))?;
                let entry = entry.ok_or_else(|| fault("is past the end of this survey"))?;
                if let Some(difference) = self.difference(&entry, &row) {
                    return Err(fault(&difference));
                }
                finished.tally.add(&entry, &row);
            }
            finished.bytes += bytes.len() as u64;
        }
        if awaits_header {
            return Ok(Finished::default());
        }
        Ok(finished)
    }

    /// Whether a line that was cut short is the start of the row of `entry`.
    fn begins(&self, entry: &Entry, line: &str, format: TableFormat) -> bool {
        let opening = format.opening(entry);
        match format.outline(line) {
            Some(row) => self.difference(entry, &row).is_none(),
            None => opening.starts_with(line) || line.starts_with(&opening),
        }
    }

    fn difference(&self, entry: &Entry, row: &Outline) -> Option<String> {
        let (name, settings, schema) = (entry.name(), self.settings(), row.schema);
        let (theirs, ours) = (choices(&row.settings), choices(&settings));
        Some(if schema != SCHEMA {
            format!("has schema {schema}, and this release writes {SCHEMA}")
        } else if (row.index, &row.game) != (entry.index, &name) {
            let (index, game, place) = (row.index, &row.game, entry.index);
            format!("holds game {index}, {game}, where this survey has game {place}, {name}")
        } else if theirs != ours {
            format!("was written with the settings `{theirs}`, and this survey has `{ours}`")
        } else {
            return None;
        })
    }
}

/// The settings that were the user's choice.
fn choices(settings: &str) -> &str {
    match settings.trim_start_matches(SUPREMUM).trim_start() {
        "" => "default",
        chosen => chosen,
    }
}

/// Reads a line into `bytes`, and tells how it ends: `None` at the end of the file or the limit.
fn read_line(file: &mut impl BufRead, bytes: &mut Vec<u8>) -> io::Result<Option<&'static str>> {
    bytes.clear();
    for byte in file.by_ref().bytes().take(MAX_LINE_BYTES) {
        bytes.push(byte?);
        if let Some(b'\n' | b'\r') = bytes.last() {
            break;
        }
    }
    if bytes.ends_with(b"\r") && file.fill_buf()?.starts_with(b"\n") {
        file.consume(1);
        bytes.push(b'\n');
    }
    let mut ends = ["\r\n", "\n", "\r"].into_iter();
    Ok(ends.find(|end| bytes.ends_with(end.as_bytes())))
}
