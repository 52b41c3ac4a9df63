//! Reads lists of positions as people and their programs save them.

use std::io::{self, BufRead};

use crate::game::parse_count;
use crate::input::normalise;
use crate::{Control, Error, Result};

/// The most entries in a list; each takes 24 bytes.
const MAX_ENTRIES: usize = 200_000_000;
const MAX_LINE_BYTES: usize = 1 << 16;
const LINES_A_REPORT: u64 = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) line: u64,
    pub(super) x: u64,
    pub(super) y: u64,
}

/// Which fields of a line hold the position.
#[derive(Clone, Copy)]
struct Shape {
    fields: usize,
    /// Without it the entries are in the columns 0, 1, 2, ….
    x: Option<usize>,
    y: usize,
}

pub(super) fn read(mut list: impl BufRead, control: &Control) -> Result<Vec<Entry>> {
    let mut reader = Reader::default();
    let mut bytes = Vec::new();
    for line in 1.. {
        let more = read_line(&mut list, &mut bytes)
            .map_err(|source| Error::io("cannot read the list", source))?;
        reader.take(line, &bytes).map_err(|error| match error {
            Error::Input(message) => Error::input(format!("line {line}: {message}")),
            other => other,
        })?;
        if !more {
            break;
        }
        if line % LINES_A_REPORT == 0 {
            control.report("reading lines", line, None)?;
        }
    }
    Ok(reader.entries)
}

/// Reads up to LF, CRLF or CR, or a little past the limit, and tells whether more may follow.
fn read_line(list: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    while line.len() <= MAX_LINE_BYTES {
        let buffer = list.fill_buf()?;
        if buffer.is_empty() {
            return Ok(false);
        }
        let length = buffer
            .iter()
            .take_while(|byte| !b"\r\n".contains(byte))
            .count();
        let ending = buffer.get(length).copied();
        line.extend_from_slice(&buffer[..length]);
        list.consume(length + usize::from(ending.is_some()));
        if ending == Some(b'\r') && list.fill_buf()?.first() == Some(&b'\n') {
            list.consume(1);
        }
        if ending.is_some() {
            break;
        }
    }
    Ok(true)
}

#[derive(Default)]
struct Reader {
    entries: Vec<Entry>,
    shape: Option<Shape>,
    /// The fields of the latest line of words before the first entry.
    header: Vec<String>,
}

impl Reader {
    fn take(&mut self, line: u64, bytes: &[u8]) -> Result<()> {
        if bytes.len() > MAX_LINE_BYTES || bytes.contains(&0) {
            return Err(Error::input("this is not a line of text with one position"));
        }
        // A title in an old encoding does no harm, and a damaged number is refused below.
        let mut text = String::from_utf8_lossy(bytes);
        if !text.is_ascii() {
            text = normalise(&text).into();
        }
        let text = text.split('#').next().unwrap_or_default().trim();
        let fields = fields_of(text);
        if fields.is_empty() || text.starts_with(['%', '/']) {
            return Ok(());
        }

        let shape = match self.shape {
            Some(shape) => shape,
            None if is_prose(&fields) => {
                self.header = fields.iter().map(|field| field.to_lowercase()).collect();
                return Ok(());
            }
            None => *self.shape.insert(self.shape_of(fields.len())?),
        };
        if fields.len() != shape.fields {
            return Err(Error::input(format!(
                "`{}` has {} field(s), but the first entry has {}",
                abridged(text),
                fields.len(),
                shape.fields
            )));
        }
        let x = shape
            .x
            .map_or(Ok(self.entries.len() as u64), |x| number(fields[x]))?;
        if self.entries.len() == MAX_ENTRIES || self.entries.try_reserve(1).is_err() {
            return Err(Error::limit(format!(
                "line {line}: the list is too long to hold; the limit is {MAX_ENTRIES} entries, \
                 memory permitting"
            )));
        }
        self.entries.push(Entry {
            line,
            x,
            y: number(fields[shape.y])?,
        });
        Ok(())
    }

    fn shape_of(&self, fields: usize) -> Result<Shape> {
        // A table of data frames starts with an unnamed column of row numbers.
        let unnamed = fields
            .checked_sub(self.header.len())
            .filter(|&unnamed| unnamed <= 1);
        let named = |name| Some(unnamed? + self.header.iter().position(|field| field == name)?);
        match (named("x"), named("y"), fields) {
            (Some(x), Some(y), _) => Ok(Shape {
                fields,
                x: Some(x),
                y,
            }),
            (.., 1) => Ok(Shape {
                fields,
                x: None,
                y: 0,
            }),
            (.., 2) => Ok(Shape {
                fields,
                x: Some(0),
                y: 1,
            }),
            _ => Err(Error::input(format!(
                "this line has {fields} fields; give x and y on each line, or y alone, or a header \
                 that names the columns x and y"
            ))),
        }
    }
}

fn fields_of(text: &str) -> Vec<&str> {
    let fields = text.split([',', ';', '\t', ' ', '|']);
    let bare = fields.map(|field| field.trim_matches(['"', '\'', '(', ')', '[', ']', '{', '}']));
    bare.filter(|field| !field.is_empty()).collect()
}

/// Whether a line is a title or a header. `0,O` is neither: it is an entry with a slip in it.
fn is_prose(fields: &[&str]) -> bool {
    let has_word = |field: &&str| field.chars().filter(|c| c.is_alphabetic()).count() >= 2;
    let is_numeric = |field: &&str| {
        field
            .trim_start_matches(['-', '+'])
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let looks_like_entry = fields.len() <= 2 && is_numeric(&fields[0]) && number(fields[0]).is_ok();
    !fields.iter().any(is_numeric) || fields.iter().any(has_word) && !looks_like_entry
}

fn number(field: &str) -> Result<u64> {
    // Spreadsheets write 5.0 and 5.00, but 5.000 may be five thousand.
    let whole = field
        .strip_suffix(".0")
        .or(field.strip_suffix(".00"))
        .unwrap_or(field);
    let quick = whole
        .parse()
        .ok()
        .filter(|&value| value <= crate::game::MAX_COUNT);
    quick.or_else(|| parse_count(whole).ok()).ok_or_else(|| {
        Error::input(format!(
            "`{}` is not a whole number from 0 to 10^18",
            abridged(field)
        ))
    })
}

fn abridged(text: &str) -> String {
    const SHOWN: usize = 40;
    let start = text
        .chars()
        .take(SHOWN)
        .map(|c| if c.is_control() { ' ' } else { c });
    start.chain(text.chars().nth(SHOWN).map(|_| '…')).collect()
}
