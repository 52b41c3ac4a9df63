//! The values of a TOML file. Each knows where it stands, so that a fault can name its line.

use std::fmt::Display;
use std::iter::zip;
use std::str::FromStr;

use itertools::Itertools;
use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Error, Result};

/// The table that a whole file is.
pub(super) fn parse(source: &str) -> Result<Spanned<DeValue<'_>>> {
    let table = DeTable::parse(source).map_err(|error| {
        let at = source.floor_char_boundary(error.span().unwrap_or_default().start);
        if !error.message().contains("unquoted key") {
            return quoting_line(source, at, error.message().trim_end());
        }
        let is_in_key = |it: char| !it.is_control() && !"=,{[] ".contains(it);
        let rest = &source[source[..at].trim_end_matches(is_in_key).len()..];
        let key: String = rest.chars().take_while(|&it| is_in_key(it)).collect();
        quoting_line(
            source,
            at,
            &format!("TOML needs quotes around this key: write \"{key}\""),
        )
    })?;
    Ok(Spanned::new(
        table.span(),
        DeValue::Table(table.into_inner()),
    ))
}

fn line_at(source: &str, at: usize) -> usize {
    1 + source.bytes().take(at).filter(|&it| it == b'\n').count()
}

/// A fault in the form of the file, which is shown with its line.
fn quoting_line(source: &str, at: usize, cause: &str) -> Error {
    let number = line_at(source, at);
    let line = source.lines().nth(number - 1).unwrap_or_default();
    let shown = line.trim().replace(char::is_control, "");
    Error::input(format!("line {number}: {cause}\n  {shown:.90}"))
}

fn unknown(what: &str, name: &str, known: &[&str]) -> String {
    let known = known.join("`, `");
    format!("unknown {what} `{name}`, expected one of `{known}`")
}

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    source: &'a str,
    start: usize,
    pub(super) value: &'a DeValue<'a>,
}

impl<'a> Entry<'a> {
    pub(super) fn new(source: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        let (start, value) = (value.span().start, value.get_ref());
        Self {
            source,
            start,
            value,
        }
    }

    /// The line on which the text of a formula begins.
    pub(super) fn first_line(self) -> usize {
        let opening = self.source.get(self.start..self.start + 4);
        line_at(self.source, self.start)
            + usize::from(matches!(opening, Some("\"\"\"\n" | "'''\n")))
    }

    /// The same error, with the line before it.
    pub(super) fn placed(self, error: Error) -> Error {
        let line = line_at(self.source, self.start);
        match error {
            Error::Input(message) => Error::input(format!("line {line}: {message}")),
            Error::Limit(message) => Error::limit(format!("line {line}: {message}")),
            other => other,
        }
    }

    pub(super) fn refuse<T>(self, message: impl Display) -> Result<T> {
        Err(self.placed(Error::input(message.to_string())))
    }

    pub(super) fn exceeds<T>(self, message: String) -> Result<T> {
        Err(self.placed(Error::limit(message)))
    }

    /// A fault in the form of this value.
    pub(super) fn malformed(self, cause: &str) -> Error {
        quoting_line(self.source, self.start, cause)
    }

    pub(super) fn string(self) -> Result<&'a str> {
        let text = self.value.as_str();
        text.ok_or_else(|| self.malformed("expected a text in quotes"))
    }

    pub(super) fn integer(self) -> Option<i128> {
        let whole = self.value.as_integer()?;
        i128::from_str_radix(whole.as_str(), whole.radix()).ok()
    }

    /// The text of a formula. A decimal is taken as written, not as the nearest double.
    pub(super) fn formula(self) -> Result<String> {
        match (self.value, self.integer()) {
            (DeValue::String(text), _) => Ok(text.to_string()),
            (DeValue::Float(decimal), _) => Ok(decimal.to_string()),
            (_, Some(whole)) => Ok(whole.to_string()),
            _ => self.refuse("expected a number, or an expression in quotes"),
        }
    }

    pub(super) fn list(self) -> Result<Vec<Self>> {
        let DeValue::Array(items) = self.value else {
            return Err(self.malformed("expected a list in square brackets"));
        };
        Ok(items.iter().map(|it| Self::new(self.source, it)).collect())
    }

    /// The keys of a table with their values, in the order in which they were written.
    pub(super) fn pairs(self) -> Result<Vec<(&'a str, Self)>> {
        let DeValue::Table(table) = self.value else {
            return Err(self.malformed("expected a table"));
        };
        let pairs = table
            .iter()
            .map(|(key, it)| (&**key.get_ref(), Self::new(self.source, it)));
        Ok(pairs.sorted_by_key(|(_, entry)| entry.start).collect())
    }

    /// A table that has none but the `known` keys. A list gives their values in that order.
    pub(super) fn table(self, known: &[&'a str]) -> Result<Table<'a>> {
        let pairs = match self.value.as_array() {
            Some(items) if items.len() <= known.len() => {
                zip(known.to_vec(), self.list()?).collect()
            }
            _ => self.pairs()?,
        };
        match pairs.iter().find(|(key, _)| !known.contains(key)) {
            Some((key, entry)) => Err(entry.malformed(&unknown("key", key, known))),
            None => Ok(Table { whole: self, pairs }),
        }
    }
}

/// A table whose keys have been checked. One that is left out has its default, unless it is required.
pub(super) struct Table<'a> {
    whole: Entry<'a>,
    pairs: Vec<(&'a str, Entry<'a>)>,
}

impl<'a> Table<'a> {
    pub(super) fn get(&self, key: &str) -> Option<Entry<'a>> {
        Some(self.pairs.iter().find(|it| it.0 == key)?.1)
    }

    pub(super) fn required(&self, key: &str) -> Result<Entry<'a>> {
        let missing = || self.whole.malformed(&format!("missing key `{key}`"));
        self.get(key).ok_or_else(missing)
    }

    pub(super) fn list(&self, key: &str) -> Result<Vec<Entry<'a>>> {
        self.get(key).map_or(Ok(Vec::new()), Entry::list)
    }

    pub(super) fn pairs(&self, key: &str) -> Result<Vec<(&'a str, Entry<'a>)>> {
        self.get(key).map_or(Ok(Vec::new()), Entry::pairs)
    }

    /// The variant that a string names.
    pub(super) fn choice<T: Default + FromStr + VariantNames>(&self, key: &str) -> Result<T> {
        let Some(entry) = self.get(key) else {
            return Ok(T::default());
        };
        let name = entry.string()?;
        T::from_str(name).map_err(|_| entry.malformed(&unknown("variant", name, T::VARIANTS)))
    }
}
