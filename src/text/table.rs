//! The one reader of tables, under the lists of positions and of games.
//!
//! A record is a line, so a stray quote cannot swallow the rest of a file and every fault has its
//! line. The `csv` crate parts a line into cells.

use std::io::{self, BufRead, Cursor, SeekFrom};

use rustc_hash::FxHashMap;

use super::normalise;
use crate::{Error, Result};

/// Room for a program's whole list on one line.
const MAX_LINE_BYTES: usize = 64 << 20;
/// The most lines of a quoted cell.
const MAX_CELL_LINES: usize = 100;
/// The earlier ones are less likely to stand inside a cell.
pub(crate) const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

pub(crate) struct Table<R> {
    source: R,
    /// The number of the line that was read last, from 1.
    pub(crate) line: u64,
    /// A reader is slow to build, so one is kept for each delimiter.
    readers: FxHashMap<char, csv::Reader<Cursor<String>>>,
}

impl<R: BufRead> Table<R> {
    pub(crate) fn new(source: R) -> Self {
        Table {
            source,
            line: 0,
            readers: FxHashMap::default(),
        }
    }

    /// The next line that is no empty row, rule or code fence, normalised and without its comment.
    pub(crate) fn next_line(&mut self) -> Result<Option<String>> {
        while let Some(mut text) = self.whole_line()? {
            text.truncate(without_comment(&text).trim_end().len());
            let is_empty_row = text.chars().all(|it| it == ' ' || DELIMITERS.contains(&it))
                || text.trim_matches(['"', ',', ';']).is_empty() && text.len() > 2;
            let is_rule =
                !text.contains(char::is_alphanumeric) && text.matches(['-', '=']).count() > 1;
            if !is_empty_row && !is_rule && !text.starts_with("```") {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }

    /// Puts the line before the cause of bad input.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match error {
            Error::Input(cause) => Error::input(format!("line {}: {cause}", self.line)),
            other => other,
        }
    }

    /// Lets `take` have the start of the buffer, and passes the lines and bytes that it has used.
    pub(crate) fn skim(&mut self, take: impl FnOnce(&[u8]) -> (u64, usize)) -> Result<u64> {
        let (lines, bytes) = take(self.source.fill_buf().map_err(unreadable)?);
        self.source.consume(bytes);
        self.line += lines;
        Ok(lines)
    }

    /// Up to LF, CRLF or CR.
    fn whole_line(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        self.line += 1;
        loop {
            let buffer = self.source.fill_buf().map_err(unreadable)?;
            let end = buffer.iter().position(|byte| b"\r\n\0".contains(byte));
            let (ending, length) = (end.map(|end| buffer[end]), end.unwrap_or(buffer.len()));
            bytes.extend_from_slice(&buffer[..length]);
            self.source.consume(length + usize::from(end.is_some()));
            match ending {
                Some(0) => return Err(Error::input("this is not a line of text")),
                _ if bytes.len() > MAX_LINE_BYTES => {
                    return Err(Error::input("this line is longer than the limit of 64 MiB"));
                }
                None if length > 0 => continue,
                None if bytes.is_empty() => return Ok(None),
                _ => {}
            }
            if ending == Some(b'\r') {
                let is_crlf = self.source.fill_buf().map_err(unreadable)?.first() == Some(&b'\n');
                self.source.consume(is_crlf.into());
            }
            // A title in an old encoding does no harm, and a damaged entry is refused later.
            return Ok(Some(normalise(&String::from_utf8_lossy(&bytes))));
        }
    }

    /// The cells of a line, trimmed. A run of spaces and tabs is one `' '`.
    pub(crate) fn cells(&mut self, line: &str, delimiter: char) -> Result<Vec<String>> {
        self.closed_cells(line, delimiter)?.ok_or_else(unclosed)
    }

    /// The same for the line just read, whose last quoted cell may go on in the next lines.
    pub(crate) fn row(&mut self, mut line: String, delimiter: char) -> Result<Vec<String>> {
        let first = self.line;
        for _ in 0..MAX_CELL_LINES {
            if let Some(cells) = self.closed_cells(&line, delimiter)? {
                return Ok(cells);
            }
            let Some(more) = self.whole_line()? else {
                break;
            };
            line.extend([" ", &more]);
        }
        self.line = first;
        Err(unclosed())
    }

    fn closed_cells(&mut self, line: &str, delimiter: char) -> Result<Option<Vec<String>>> {
        let reader = self.readers.entry(delimiter).or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).flexible(true);
            builder.delimiter(delimiter as u8);
            builder.from_reader(Cursor::default())
        });
        *reader.get_mut().get_mut() = match delimiter {
            ' ' => line.replace('\t', " ") + "\n",
            _ => format!("{line}\n"),
        };
        let mut record = csv::StringRecord::new();
        reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| reader.read_record(&mut record))
            .map_err(|error| Error::bug(format!("a line in memory cannot be read: {error}")))?;
        let cells = record
            .iter()
            .filter(|it| delimiter != ' ' || !it.is_empty());
        let trimmed = |cell: &str| cell.trim_matches([' ', '\t', '"', '\'']).to_owned();
        // Only an open quote takes in the end of the line.
        Ok((!record.as_slice().ends_with('\n')).then(|| cells.map(trimmed).collect()))
    }
}

/// The first of the [`DELIMITERS`] that a line has outside quotes, or else a space.
pub(crate) fn delimiter(line: &str) -> char {
    let is_there = |&mark: &char| line.split('"').step_by(2).any(|part| part.contains(mark));
    DELIMITERS.into_iter().find(is_there).unwrap_or(' ')
}

/// A `#` outside quotes begins a comment, unless it begins a spreadsheet's error.
fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    let mut is_quoted = false;
    let start = line.bytes().enumerate().position(|(index, byte)| {
        is_quoted ^= byte == b'"';
        byte == b'#' && !is_quoted && !ERRORS.iter().any(|it| line[index..].starts_with(it))
    });
    &line[..start.unwrap_or(line.len())]
}

fn unclosed() -> Error {
    Error::input("a quote is never closed")
}

fn unreadable(source: io::Error) -> Error {
    Error::io("cannot read the list", source)
}
