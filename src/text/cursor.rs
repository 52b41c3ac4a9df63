//! A place in a normalised text, and the tokens that more than one grammar has.

use std::ops::Range;

use itertools::Itertools;

use super::{Parsed, SyntaxError};

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// [`peek`](Cursor::peek) and the `eat`s look past white space; the other readers do not.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub(crate) text: &'a str,
    /// In bytes.
    pub(crate) position: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    /// Skips white space, and shows the next character.
    pub(crate) fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.rest().chars().next()
    }

    /// Skips white space, and tells where the next token starts.
    pub(crate) fn start(&mut self) -> usize {
        self.peek();
        self.position
    }

    /// From `start` to the end of the last token.
    pub(crate) fn since(&self, start: usize) -> Range<usize> {
        start..start + self.text[start..self.position].trim_end().len()
    }

    /// Whether white space stands before the next token.
    pub(crate) fn is_spaced(&mut self) -> bool {
        self.text[..self.start()].ends_with(char::is_whitespace)
    }

    /// Consumes `token` if it comes next, in either case.
    pub(crate) fn eat(&mut self, token: &str) -> bool {
        self.peek();
        let next = self.rest().get(..token.len());
        let found = next.is_some_and(|next| next.eq_ignore_ascii_case(token));
        self.position += if found { token.len() } else { 0 };
        found
    }

    pub(crate) fn eat_times(&mut self) -> bool {
        self.peek();
        !self.rest().starts_with("**")
            && ["*", "·", "⋅", "×", "∗"].iter().any(|sign| self.eat(sign))
    }

    /// Consumes the sign before an exponent.
    pub(crate) fn eat_power(&mut self) -> bool {
        self.eat("^") || self.eat("**")
    }

    pub(crate) fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) {
            return Ok(());
        }
        Err(self.expected(&format!("`{token}`")))
    }

    pub(crate) fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.len() - rest.trim_start_matches(belongs).len();
        self.position += length;
        &rest[..length]
    }

    pub(crate) fn digits(&mut self) -> &'a str {
        self.take_while(|next| next.is_ascii_digit())
    }

    /// One digit or more, in groups such as `1_000`, without the underscores.
    pub(crate) fn grouped_digits(&mut self) -> Parsed<String> {
        let before = *self;
        let written = self.take_while(|next| next.is_ascii_digit() || next == '_');
        if written.split('_').any(str::is_empty) {
            return Err(before.expected("a number"));
        }
        Ok(written.replace('_', ""))
    }

    /// An exponent such as `¹²`, in plain digits; empty if there is none.
    pub(crate) fn raised_digits(&mut self) -> String {
        let raised = self.take_while(|next| SUPERSCRIPTS.contains(&next));
        let digit = |raised| SUPERSCRIPTS.iter().position(|&it| it == raised);
        raised.chars().filter_map(digit).join("")
    }

    /// A fault at the next character, or just after the last one.
    pub(crate) fn fault(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.position.min(self.text.trim_end().len()), message)
    }

    pub(crate) fn expected(mut self, wanted: &str) -> SyntaxError {
        let message = match self.peek() {
            Some(found) => format!("expected {wanted}, found `{}`", found.escape_debug()),
            None => format!("expected {wanted}, but the text ends"),
        };
        self.fault(message)
    }
}
