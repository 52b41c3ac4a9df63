//! A fault at a place in a text, and how it is shown.

use std::ops::Range;

use crate::Error;

/// The characters shown on each side of a fault.
const EXCERPT: usize = 40;

pub(crate) type Parsed<T> = Result<T, SyntaxError>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SyntaxError {
    /// In bytes from the start of the text.
    pub(crate) offset: usize,
    /// The bytes at fault. With none, one caret marks the place.
    pub(crate) length: usize,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    /// The text makes sense, but lies beyond a limit.
    pub(crate) is_limit: bool,
}

impl SyntaxError {
    pub(crate) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self::under(offset..offset, message)
    }

    pub(crate) fn under(span: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            offset: span.start,
            length: span.len(),
            message: message.into(),
            help: None,
            is_limit: false,
        }
    }

    pub(crate) fn limit(offset: usize, message: impl Into<String>) -> Self {
        Self {
            is_limit: true,
            ..Self::new(offset, message)
        }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        let help = Some(help.into());
        Self { help, ..self }
    }

    /// Like [`show`](Self::show), for a `text` that starts on line `first_line` of a file.
    pub(crate) fn locate(&self, text: &str, first_line: usize) -> Error {
        let line = first_line + text[..self.offset].matches('\n').count();
        let mut fault = self.clone();
        fault.message = format!("line {line}: {}", self.message);
        fault.show(text)
    }

    /// The error for the user: the cause, and the line of `text` with carets under the fault.
    pub(crate) fn show(&self, text: &str) -> Error {
        let excerpt = |characters: &mut dyn Iterator<Item = char>| -> Vec<char> {
            let line = characters.take_while(|&c| c != '\n').take(EXCERPT);
            line.map(|c| if c.is_control() { ' ' } else { c }).collect()
        };
        let (before, after) = text.split_at(self.offset);
        let left = excerpt(&mut before.chars().rev());
        let right = excerpt(&mut after.chars());
        let shown: String = left.iter().rev().chain(&right).collect();
        let mut message = self.message.clone();
        if !shown.is_empty() {
            let carets = "^".repeat(after[..self.length].chars().count().clamp(1, EXCERPT));
            let (shown, indent) = (shown.trim_end(), " ".repeat(left.len()));
            message += &format!("\n  {shown}\n  {indent}{carets}");
        }
        if let Some(help) = &self.help {
            message += &format!("\n  help: {help}");
        }
        if self.is_limit {
            Error::limit(message)
        } else {
            Error::input(message)
        }
    }
}
