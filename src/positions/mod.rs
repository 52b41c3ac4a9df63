//! Where positions come from: the rules, an automaton, or somebody's own list.
//!
//! Whatever measures, draws or lists them reads a `Source`, and `stretch` picks the best one for
//! some columns. This file holds [`PositionList`], a user's list in order of its columns. `reader`
//! settles the form of a list's file from its first lines and reads the rest, and `cell` reads one
//! number or the names of a header.

mod cell;
mod reader;
#[doc(hidden)]
mod source;
#[doc(hidden)]
mod stretch;
#[cfg(test)]
mod tests;

use std::io::BufRead;

use crate::game::MAX_COUNT;
use crate::text::excerpt;
use crate::{Control, Error, Result};
#[doc(hidden)]
pub use {
    cell::{Columns, named_columns},
    source::{Origin, Source},
    stretch::{Route, Stretch},
};

pub(crate) const MAX_ENTRIES: usize = 200_000_000;
/// Of the lines above the data, this many are named.
const MAX_TITLES: usize = 10;

/// At least one position `(x,y)`, in the order of `x`. A column may have none, or several.
///
/// ```
/// use slopes::positions::PositionList;
///
/// let list = PositionList::read("x;y\n1;2\n0;0\n".as_bytes(), &slopes::Control::new())?;
/// assert!(list.iter().eq([(0, 0), (1, 2)]));
/// # Ok::<(), slopes::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionList(Builder);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) x: u64,
    pub(crate) y: u64,
    /// Counting from 1.
    pub(crate) line: u64,
}

impl PositionList {
    /// Reads UTF-8 text in any form that `docs/lists.md` shows.
    ///
    /// # Errors
    ///
    /// If a line cannot be understood, the list is empty or too long, or `control` stops it.
    pub fn read(text: impl BufRead, control: &Control) -> Result<PositionList> {
        reader::read(text, control)
    }

    /// The list of these `(x, y)`, as if each had a line.
    ///
    /// # Errors
    ///
    /// If there is none or too many, or a number is above 10^18.
    pub fn new(positions: impl IntoIterator<Item = (u64, u64)>) -> Result<PositionList> {
        let mut list = Builder::default();
        list.extend(positions)?;
        list.finish()
    }

    /// What the file held beside positions, as sentences that the user should see.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The different positions, by `x` and then by `y`.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> + Clone + '_ {
        let mut last = (u64::MAX, 0);
        let positions = self.entries().map(|entry| (entry.x, entry.y));
        positions.filter(move |&position| std::mem::replace(&mut last, position) != position)
    }

    /// In the same order, with repeats.
    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = Entry> + Clone + '_ {
        let narrow = self.0.narrow.iter().map(|entry| entry.map(u64::from));
        let all = narrow.chain(self.0.wide.iter().copied());
        all.map(|[x, y, line]| Entry { x, y, line })
    }

    /// An entry in the last column.
    pub(crate) fn last(&self) -> Entry {
        self.entries().next_back().expect("a list is never empty")
    }
}

/// Each entry's `x`, `y` and line. All are `narrow` until one does not fit, and then all are `wide`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Builder {
    narrow: Vec<[u32; 3]>,
    wide: Vec<[u64; 3]>,
    notes: Vec<String>,
}

impl Builder {
    fn is_empty(&self) -> bool {
        self.narrow.is_empty() && self.wide.is_empty()
    }

    /// Adds positions as if each had a line.
    pub(crate) fn extend(&mut self, positions: impl IntoIterator<Item = (u64, u64)>) -> Result<()> {
        let lines = (self.narrow.len() + self.wide.len()) as u64 + 1..;
        lines
            .zip(positions)
            .try_for_each(|(line, (x, y))| match x.max(y) {
                ..=MAX_COUNT => self.push(line, Some(x), y),
                _ => Err(Error::input(format!("({x},{y}) is beyond 10^18"))),
            })
    }

    /// Without an `x` the entries are in the columns 0, 1, 2, ….
    #[inline]
    fn push(&mut self, line: u64, x: Option<u64>, y: u64) -> Result<()> {
        let count = self.narrow.len() + self.wide.len();
        let x = x.unwrap_or(count as u64);
        let is_narrow = self.wide.is_empty() && (x | y | line) >> 32 == 0;
        let room = match is_narrow {
            true => self.narrow.try_reserve(1),
            false => self.wide.try_reserve(self.narrow.len() + 1),
        };
        if count == MAX_ENTRIES || room.is_err() {
            return Err(Error::limit(format!(
                "line {line}: the list is too long to hold; the limit is {MAX_ENTRIES} entries, \
                 memory permitting"
            )));
        }
        if is_narrow {
            self.narrow.push([x as u32, y as u32, line as u32]);
        } else {
            let earlier = std::mem::take(&mut self.narrow).into_iter();
            self.wide.extend(earlier.map(|entry| entry.map(u64::from)));
            self.wide.push([x, y, line]);
        }
        Ok(())
    }

    fn note_title(&mut self, line: u64, text: &str) {
        let note = match self.notes.len() {
            ..MAX_TITLES => format!("line {line}: {} is skipped as a title", excerpt(text)),
            _ => format!("so are the further lines up to line {line}"),
        };
        self.notes.truncate(MAX_TITLES);
        self.notes.push(note);
    }

    pub(crate) fn finish(mut self) -> Result<PositionList> {
        if self.is_empty() {
            return Err(Error::input("the list holds no positions"));
        }
        self.narrow.sort_unstable();
        self.wide.sort_unstable();
        Ok(PositionList(self))
    }
}
