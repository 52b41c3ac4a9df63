//! Reads a list. Its first line of data settles the form, to which every other line must keep.

mod printed;

use std::io::BufRead;

use super::cell::{named_columns, number};
use super::{Builder, PositionList};
use crate::text::excerpt;
use crate::text::table::{DELIMITERS, Table, delimiter};
use crate::{Control, Error, Game, Result};
use printed::OPENING;

/// A line of three numbers is more likely a row of a table than a sequence.
const MIN_TERMS: usize = 4;
const ADVICE: &str = "give x and y on each line, or y alone, or a header that names x and y";

struct Reader<'a, R> {
    table: Table<R>,
    list: Builder,
    control: &'a Control,
}

/// Where the rows of a table have their position. Without an `x` they count the columns.
struct Layout {
    delimiter: char,
    width: usize,
    x: Option<usize>,
    y: usize,
    has_header: bool,
}

pub(super) fn read(source: impl BufRead, control: &Control) -> Result<PositionList> {
    let mut reader = Reader {
        table: Table::new(source),
        list: Builder::default(),
        control,
    };
    reader.read().map_err(|error| reader.table.blame(error))?;
    reader.list.finish()
}

impl<R: BufRead> Reader<'_, R> {
    fn read(&mut self) -> Result<()> {
        let mut next = self.next_line()?;
        while let Some(mut line) = next {
            // Indented JSON opens its brackets on lines of their own.
            while line.len() < 100 && line.trim().trim_matches(OPENING).is_empty() {
                let Some(more) = self.next_line()? else { break };
                line = line.trim().to_owned() + more.trim_start();
            }
            if printed::is_json_object(&line) {
                return self.json(line);
            }
            let plain = printed::without_calls(&line);
            if plain.starts_with(['[', '{']) && line.parse::<Game>().is_err() || !is_prose(&plain) {
                return match plain.contains(OPENING) {
                    true => self.brackets(line),
                    false => self.headless(line),
                };
            }
            let place = self.table.line;
            next = self.next_line()?;
            match self.header(place, &line, next.as_deref().unwrap_or_default())? {
                Some(layout) => return self.rows(&layout, next),
                None => self.list.note_title(place, &line),
            }
        }
        Ok(())
    }

    /// The next line that says something, without the label that the OEIS puts before terms.
    fn next_line(&mut self) -> Result<Option<String>> {
        while let Some(line) = self.table.next_line()? {
            if self.table.line.is_multiple_of(4096) {
                self.control.check()?;
            }
            let text = after_oeis_label(&line).unwrap_or(&line);
            if !text.starts_with(['%', '/']) {
                return Ok(Some(text.into()));
            }
        }
        Ok(None)
    }

    /// The layout, if `line` is the header of a table that begins with `row`.
    fn header(&mut self, place: u64, line: &str, row: &str) -> Result<Option<Layout>> {
        let delimiter = delimiter(line);
        let [names, cells] =
            [line, row].map(|it| self.table.cells(it, delimiter).unwrap_or_default());
        // R and pandas label the rows in a column with no name. They quote or indent the header.
        let is_set_off = line.starts_with([' ', '"']) && delimiter != ',';
        let label =
            usize::from(is_set_off && cells.get(names.len()).is_some_and(|it| !it.is_empty()));
        let width = names.len() + label;
        match named_columns(&names) {
            // A title such as `Sequences A and B` differs from a header only in its width.
            _ if delimiter == ' ' && cells.len() != width => Ok(None),
            Ok(columns) => {
                self.list.notes.extend(columns.note);
                let (x, y) = (Some(columns.x + label), columns.y + label);
                Ok(Some(Layout {
                    delimiter,
                    width,
                    x,
                    y,
                    has_header: true,
                }))
            }
            Err(error) if names.iter().any(|it| it.eq_ignore_ascii_case("x")) => {
                self.table.line = place;
                Err(error)
            }
            Err(_) => Ok(None),
        }
    }

    /// `x` and `y`, or `y` alone, on each line; or heights in a row.
    fn headless(&mut self, first: String) -> Result<()> {
        let mark = delimiter(unwrapped(&first));
        let width = self.table.cells(unwrapped(&first), mark)?.len();
        let (delimiter, x) = match width {
            // A number alone may have spaces between its thousands.
            1 => ('\t', None),
            2 => (mark, Some(0)),
            MIN_TERMS.. => return self.terms(first, mark),
            _ => {
                let fault = format!("this line has {width} fields; {ADVICE}");
                return Err(Error::input(fault));
            }
        };
        let layout = Layout {
            delimiter,
            width,
            x,
            y: width - 1,
            has_header: false,
        };
        self.rows(&layout, Some(first))
    }

    fn rows(&mut self, layout: &Layout, mut next: Option<String>) -> Result<()> {
        while let Some(line) = next {
            let (place, width) = (self.table.line, layout.width);
            let mut cells = match layout.has_header {
                true => self.table.row(line.clone(), layout.delimiter)?,
                false => self.table.cells(unwrapped(&line), layout.delimiter)?,
            };
            // Whoever types a list may change the delimiter on the way.
            if cells.len() < width && !layout.has_header {
                cells = self.table.cells(unwrapped(&line), delimiter(&line))?;
            }
            // Spreadsheets pad a row with empty cells.
            while cells.len() > width && cells.pop_if(|it| it.is_empty()).is_some() {}
            if cells.len() != width {
                let (line, found) = (excerpt(&line), cells.len());
                let fault = format!("{line} has {found} field(s) instead of {width}");
                return Err(Error::input(fault));
            }
            let x = layout.x.map(|x| number(&cells[x])).transpose()?;
            self.list.push(place, x, number(&cells[layout.y])?)?;
            self.plain_rows(layout)?;
            next = self.next_line()?;
        }
        Ok(())
    }

    /// Heights in a row, which go on in the next line after a comma, and may end in dots.
    fn terms(&mut self, mut line: String, delimiter: char) -> Result<()> {
        let first = self.table.line;
        loop {
            let terms = unwrapped(line.trim_end_matches(['.', '…']));
            for term in self.table.cells(terms, delimiter)? {
                self.list.push(self.table.line, None, number(&term)?)?;
            }
            match self.next_line()? {
                None => return Ok(()),
                Some(next) if line.ends_with(',') && !line.ends_with(",,") => line = next,
                Some(_) => {
                    let fault = format!("the heights from line {first} end without a comma");
                    return Err(Error::input(format!("{fault}; {ADVICE}")));
                }
            }
        }
    }

    /// The quick way through what a program wrote: it takes rows for as long as they are runs of
    /// digits, and leaves any other line to the caller.
    fn plain_rows(&mut self, layout: &Layout) -> Result<()> {
        let (list, first) = (&mut self.list, self.table.line + 1);
        let mut cells = vec![0; layout.width];
        let taken = self.table.skim(|buffer| {
            let (mut lines, mut rest) = (0, buffer);
            while let Some(after) = plain_row(rest, layout.delimiter as u8, &mut cells)
                && let x = layout.x.map(|x| cells[x])
                && list.push(first + lines, x, cells[layout.y]).is_ok()
            {
                (lines, rest) = (lines + 1, after);
            }
            (lines, buffer.len() - rest.len())
        })?;
        match taken {
            0 => Ok(()),
            _ => self.control.report("reading lines", self.table.line, None),
        }
    }
}

/// Fills `cells` from the first line of `bytes` if that is plain and whole, and returns the rest.
#[inline]
fn plain_row<'a>(mut bytes: &'a [u8], delimiter: u8, cells: &mut [u64]) -> Option<&'a [u8]> {
    for (index, cell) in cells.iter_mut().enumerate() {
        if index > 0 {
            bytes = bytes.strip_prefix(&[delimiter])?;
        }
        let (mut value, mut length) = (0, 0);
        while length < 18
            && let digit @ b'0'..=b'9' = *bytes.get(length)?
        {
            (value, length) = (10 * value + u64::from(digit - b'0'), length + 1);
        }
        (*cell, bytes) = (value, bytes.get(length..).filter(|_| length > 0)?);
    }
    bytes
        .strip_prefix(b"\n")
        .or_else(|| bytes.strip_prefix(b"\r\n"))
}

/// A line without the empty cells around it, and without quotes around the whole of it.
fn unwrapped(line: &str) -> &str {
    let line = line.trim_start_matches([' ', '|']);
    let line = line.trim_end_matches(|it| it == ' ' || DELIMITERS.contains(&it));
    let inside = line.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let inside = inside.filter(|it| !it.contains('"'));
    inside.unwrap_or(line).trim_start()
}

/// What follows `%S A002251 ` in the OEIS's internal format, or `A002251 ,` in its list of terms.
fn after_oeis_label(text: &str) -> Option<&str> {
    let tags = ["%S ", "%T ", "%U "];
    let (name, terms) = match tags.iter().find_map(|tag| text.strip_prefix(tag)) {
        Some(rest) => rest.split_once(' ')?,
        None => text.split_once(" ,")?,
    };
    name.strip_prefix('A')?.parse::<u32>().ok().map(|_| terms)
}

/// Whether a line is a title or a header. `0,O` and `NaN,0` are neither, but faulty entries.
fn is_prose(line: &str) -> bool {
    let words = line.split(|it| it == ' ' || DELIMITERS.contains(&it));
    let words = words.map(|it| it.trim_matches(|it: char| !it.is_alphanumeric()));
    let is_number = |word: &&str| word.parse().is_ok_and(f64::is_finite);
    let numbers = words.clone().filter(is_number).count();
    let is_wordy = words.filter(|it| !it.is_empty()).count() > 2 * numbers;
    let is_caption =
        delimiter(line) == ' ' && line.chars().take_while(|it| it.is_alphabetic()).count() > 3;
    line.contains(char::is_alphabetic) && (is_wordy || is_caption || line.parse::<Game>().is_ok())
}
