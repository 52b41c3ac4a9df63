//! Rational expressions from text.

use super::MAX_DEGREE;
use crate::Error;
use crate::algebra::expr::{Expr, Node};
use crate::arith::{Int, Rational};

/// The deepest nesting of parentheses, which keeps every recursion over the result shallow.
const MAX_NESTING: usize = 100;

/// The most digits in a number, counting the zeros that its exponent stands for.
const MAX_NUMBER_DIGITS: usize = 300_000;

/// The characters shown on each side of a fault.
const EXCERPT: usize = 40;

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A fault at a place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SyntaxError {
    /// In bytes from the start of the text.
    pub(crate) offset: usize,
    pub(crate) message: String,
    /// The text makes sense, but lies beyond a limit.
    pub(crate) is_limit: bool,
}

impl SyntaxError {
    pub(super) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
            is_limit: false,
        }
    }

    pub(super) fn limit(offset: usize, message: impl Into<String>) -> Self {
        Self {
            is_limit: true,
            ..Self::new(offset, message)
        }
    }

    /// The error for the user: the line's number, the cause, and the line with a caret under the
    /// fault. `text` is what was parsed, and it starts on line `first_line` of its file.
    pub(crate) fn locate(&self, text: &str, first_line: usize) -> Error {
        let (before, after) = text.split_at(self.offset);
        let line = first_line + before.matches('\n').count();
        let excerpt = |characters: &mut dyn Iterator<Item = char>| -> Vec<char> {
            let line = characters
                .take_while(|&character| character != '\n')
                .take(EXCERPT);
            line.map(|character| {
                if character.is_control() {
                    ' '
                } else {
                    character
                }
            })
            .collect()
        };
        let (left, right) = (
            excerpt(&mut before.chars().rev()),
            excerpt(&mut after.chars()),
        );
        let shown: String = left.iter().rev().chain(&right).collect();
        let mut message = format!("line {line}: {}", self.message);
        if !shown.is_empty() {
            message += &format!("\n  {}\n  {}^", shown.trim_end(), " ".repeat(left.len()));
        }
        if self.is_limit {
            Error::limit(message)
        } else {
            Error::input(message)
        }
    }
}

type Parsed<T> = Result<T, SyntaxError>;

/// Reads a rational expression in the variables `names`, from text that has been
/// [normalised](crate::input::normalise). It may use `+ - * / ^ **`, parentheses and decimals.
pub(crate) fn parse_expression(text: &str, names: &[String]) -> Parsed<Expr> {
    let mut parser = Parser {
        text,
        position: 0,
        names,
        depth: 0,
    };
    let expr = parser.sum()?;
    match parser.peek() {
        None => Ok(expr),
        Some(')') => Err(parser.fault("this parenthesis closes nothing")),
        Some(other) => Err(parser.fault(format!("unexpected {other:?}"))),
    }
}

fn starts_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

/// The name of a variable with which `text` starts; empty if there is none.
pub(super) fn leading_name(text: &str) -> &str {
    if !text.starts_with(starts_name) {
        return "";
    }
    let continues = |character: char| {
        starts_name(character) || character.is_ascii_digit() || ('₀'..='₉').contains(&character)
    };
    &text[..text.len() - text.trim_start_matches(continues).len()]
}

struct Parser<'a> {
    text: &'a str,
    position: usize,
    names: &'a [String],
    depth: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    /// Skips white space, and shows the next character.
    fn peek(&mut self) -> Option<char> {
        self.position = self.text.len() - self.rest().trim_start().len();
        self.rest().chars().next()
    }

    fn eat(&mut self, token: &str) -> bool {
        self.peek();
        let found = self.rest().starts_with(token);
        self.position += if found { token.len() } else { 0 };
        found
    }

    fn digits(&mut self) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take_while(u8::is_ascii_digit).count();
        self.position += length;
        &rest[..length]
    }

    /// A fault at the next character, or just after the last one.
    fn fault(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.position.min(self.text.trim_end().len()), message)
    }

    fn sum(&mut self) -> Parsed<Expr> {
        let mut terms = vec![self.product()?];
        while matches!(self.peek(), Some('+' | '-')) {
            terms.push(self.product()?);
        }
        if !self
            .peek()
            .is_some_and(|next| next.is_alphanumeric() || "(_.".contains(next))
        {
            return Ok(single_or(terms, Expr::sum));
        }
        let before = &self.text[..self.position];
        let end = before.trim_end().len();
        Err(if before[end..].contains('\n') {
            SyntaxError::new(
                end,
                "a comma or an operator is missing at the end of this line",
            )
        } else {
            self.fault("an operator is missing here; a product is written with `*`, as in 2*x*y")
        })
    }

    fn product(&mut self) -> Parsed<Expr> {
        let (mut factors, mut divisors) = (vec![self.signed_power()?], Vec::new());
        loop {
            if ["*", "·", "⋅", "×"].iter().any(|sign| self.eat(sign)) {
                factors.push(self.signed_power()?);
            } else if self.eat("/") {
                divisors.push(self.signed_power()?);
            } else if divisors.is_empty() {
                return Ok(single_or(factors, Expr::product));
            } else {
                return Ok(single_or(factors, Expr::product) / single_or(divisors, Expr::product));
            }
        }
    }

    /// Reads any signs, and tells whether they come to a minus.
    fn minus(&mut self) -> bool {
        let mut negative = false;
        while let Some(sign @ ('+' | '-')) = self.peek() {
            negative ^= sign == '-';
            self.position += 1;
        }
        negative
    }

    fn signed_power(&mut self) -> Parsed<Expr> {
        let negative = self.minus();
        let mut value = self.atom()?;
        if let Some(exponent) = self.exponent()? {
            value = Expr::new(Node::Power(value, exponent.unsigned_abs()));
            if exponent < 0 {
                value = Expr::integer(1) / value;
            }
            if self.exponent()?.is_some() {
                return Err(self.fault("a power of a power needs parentheses, as in (x^2)^3"));
            }
        }
        Ok(if negative { -value } else { value })
    }

    fn exponent(&mut self) -> Parsed<Option<i32>> {
        let start = self.position;
        let (mut negative, mut digits) = (false, String::new());
        if self.eat("^") || self.eat("**") {
            let closing = [("(", ")"), ("{", "}")]
                .into_iter()
                .find(|pair| self.eat(pair.0));
            negative = self.minus();
            digits.push_str(self.digits());
            if digits.is_empty()
                || self.rest().starts_with('.')
                || closing.is_some_and(|pair| !self.eat(pair.1))
            {
                return Err(self.fault("an exponent must be a whole number"));
            }
        } else {
            for raised in self.rest().chars() {
                let Some(digit) = SUPERSCRIPTS.iter().position(|&known| known == raised) else {
                    break;
                };
                digits.push(char::from(b'0' + digit as u8));
                self.position += raised.len_utf8();
            }
        }
        match digits.parse::<i32>() {
            _ if digits.is_empty() => Ok(None),
            Ok(size) if size <= MAX_DEGREE as i32 => Ok(Some(if negative { -size } else { size })),
            _ => Err(SyntaxError::limit(
                start,
                format!("this exponent is above the limit of {MAX_DEGREE}"),
            )),
        }
    }

    fn atom(&mut self) -> Parsed<Expr> {
        const EXPECTED: &str = "expected a number, a variable or `(`";
        match self.peek() {
            Some('(') => self.parenthesised(),
            Some('0'..='9' | '.') => self.number(),
            Some(first) if starts_name(first) => self.variable(),
            Some(other) => Err(self.fault(format!("{EXPECTED}, not {other:?}"))),
            None => Err(self.fault(format!("{EXPECTED}, but the expression ends"))),
        }
    }

    fn parenthesised(&mut self) -> Parsed<Expr> {
        let opening = self.position;
        if self.depth == MAX_NESTING {
            let message = format!("parentheses are nested deeper than the limit of {MAX_NESTING}");
            return Err(SyntaxError::limit(opening, message));
        }
        (self.position, self.depth) = (opening + 1, self.depth + 1);
        let inner = self.sum()?;
        self.depth -= 1;
        match self.peek() {
            _ if self.eat(")") => Ok(inner),
            Some(other) => Err(self.fault(format!("unexpected {other:?}"))),
            None => Err(SyntaxError::new(
                opening,
                "this parenthesis is never closed",
            )),
        }
    }

    fn number(&mut self) -> Parsed<Expr> {
        let start = self.position;
        let (whole, mut decimals) = (self.digits(), "");
        if self.rest().starts_with('.') {
            self.position += 1;
            decimals = self.digits();
        }
        let mut exponent = 0;
        if let Some(rest) = self.rest().strip_prefix(['e', 'E'])
            && let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest)
            && unsigned.starts_with(|next: char| next.is_ascii_digit())
        {
            if self
                .names
                .iter()
                .any(|name| name == leading_name(self.rest()))
            {
                return Err(
                    self.fault("this could be a variable or a power of ten; write `*` or `*10^`")
                );
            }
            self.position = self.text.len() - unsigned.len();
            let size = i64::from(self.digits().parse().unwrap_or(i32::MAX));
            exponent = if rest.starts_with('-') { -size } else { size };
        }
        if whole.len() + decimals.len() + exponent.unsigned_abs() as usize > MAX_NUMBER_DIGITS {
            let message =
                format!("this number has more than the limit of {MAX_NUMBER_DIGITS} digits");
            return Err(SyntaxError::limit(start, message));
        }
        let mantissa: Int = ([whole, decimals].concat().parse())
            .map_err(|_| SyntaxError::new(start, "a decimal point needs a digit beside it"))?;
        exponent -= decimals.len() as i64;
        let scale = Int::from(10).pow(exponent.unsigned_abs() as u32);
        Ok(if exponent < 0 {
            Expr::constant(Rational::new(mantissa, scale))
        } else {
            Expr::integer(mantissa * scale)
        })
    }

    fn variable(&mut self) -> Parsed<Expr> {
        let name = leading_name(self.rest());
        if let Some(index) = self.names.iter().position(|known| known == name) {
            self.position += name.len();
            return Ok(Expr::variable(index));
        }
        let shown: String = name.chars().take(EXCERPT).collect();
        let hint = (self.names.iter())
            .find(|known| known.to_lowercase() == name.to_lowercase())
            .map(|known| format!("; letter case matters, did you mean `{known}`?"));
        Err(self.fault(format!(
            "`{shown}` is not a declared variable{}",
            hint.unwrap_or_default()
        )))
    }
}

fn single_or(mut operands: Vec<Expr>, combine: fn(Vec<Expr>) -> Expr) -> Expr {
    if operands.len() == 1 {
        operands.remove(0)
    } else {
        combine(operands)
    }
}
