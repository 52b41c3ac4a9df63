//! Rational expressions from text.

use super::MAX_DEGREE;
use crate::algebra::expr::{Expr, Node};
use crate::arith::{Int, Rational};
use crate::text::{Cursor, Parsed, SyntaxError};

/// The deepest nesting of parentheses, which keeps every recursion over the result shallow.
const MAX_NESTING: usize = 100;

/// The most digits in a number, counting the zeros that its exponent stands for.
const MAX_NUMBER_DIGITS: usize = 300_000;

/// The most numbers and variables that are held as one expression, at some 400 bytes each.
const MAX_OPERANDS: usize = 1_000_000;

/// A long sum is handed over in parts of about this many numbers and variables.
const PART_OPERANDS: usize = 4096;

/// The characters shown of a name that is not known.
const EXCERPT: usize = 40;

/// Reads a rational expression in the variables `names`, from text that has been
/// [normalised](crate::text::normalise). It may use `+ - * / ^ **`, parentheses and decimals.
pub(crate) fn parse_expression(text: &str, names: &[String]) -> Parsed<Expr> {
    let mut parser = Parser::new(text, names);
    let expr = parser.sum(usize::MAX)?;
    parser.finish().map(|()| expr)
}

/// Like [`parse_expression`], but hands a long sum to `take` in parts, so that it is never held whole.
pub(super) fn parse_in_parts(
    text: &str,
    names: &[String],
    take: &mut dyn FnMut(Expr) -> Parsed<()>,
) -> Parsed<()> {
    let mut parser = Parser::new(text, names);
    loop {
        let part = parser.sum(PART_OPERANDS)?;
        if !parser.has_next_term() {
            return parser.finish().and_then(|()| take(part));
        }
        take(part)?;
        parser.operands = 0;
    }
}

fn starts_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

/// The name of a variable with which `text` starts, such as `x1` or `x[1]`; empty if there is none.
pub(crate) fn leading_name(text: &str) -> &str {
    if !text.starts_with(starts_name) {
        return "";
    }
    let continues = |character: char| {
        starts_name(character) || character.is_ascii_digit() || ('₀'..='₉').contains(&character)
    };
    let mut rest = text.trim_start_matches(continues);
    while let Some(index) = rest.strip_prefix('[')
        && let closing = index.trim_start_matches(|each: char| each.is_ascii_digit())
        && closing.len() < index.len()
        && let Some(after) = closing.strip_prefix(']')
    {
        rest = after;
    }
    &text[..text.len() - rest.len()]
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    names: &'a [String],
    depth: usize,
    /// The numbers and variables read into the present expression.
    operands: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, names: &'a [String]) -> Self {
        Self {
            cursor: Cursor::new(text),
            names,
            depth: 0,
            operands: 0,
        }
    }

    fn fail<T>(&self, message: &str) -> Parsed<T> {
        Err(self.cursor.fault(message))
    }

    fn finish(&mut self) -> Parsed<()> {
        match self.cursor.peek() {
            None => Ok(()),
            Some(')') => self.fail("this parenthesis closes nothing"),
            Some(other) => self.fail(&format!("unexpected {other:?}")),
        }
    }

    fn has_next_term(&mut self) -> bool {
        matches!(self.cursor.peek(), Some('+' | '-'))
    }

    /// Reads terms, until they end or there are `enough` operands.
    fn sum(&mut self, enough: usize) -> Parsed<Expr> {
        let mut terms = vec![self.product()?];
        while self.operands < enough && self.has_next_term() {
            terms.push(self.product()?);
        }
        let starts_operand = |next: char| next.is_alphanumeric() || "(_.".contains(next);
        if !self.cursor.peek().is_some_and(starts_operand) {
            return Ok(single_or(terms, Expr::sum));
        }
        let end = self.cursor.since(0).end;
        if self.cursor.text[end..self.cursor.position].contains('\n') {
            let message = "a comma or an operator is missing at the end of this line";
            return Err(SyntaxError::new(end, message));
        }
        self.fail("an operator is missing here; a product is written with `*`, as in 2*x*y")
    }

    fn product(&mut self) -> Parsed<Expr> {
        let (mut factors, mut divisors) = (vec![self.signed_power()?], Vec::new());
        loop {
            if self.cursor.eat_times() {
                factors.push(self.signed_power()?);
            } else if self.cursor.eat("/") {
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
        while let Some(sign @ ('+' | '-')) = self.cursor.peek() {
            negative ^= sign == '-';
            self.cursor.position += 1;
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
                return self.fail("a power of a power needs parentheses, as in (x^2)^3");
            }
        }
        Ok(if negative { -value } else { value })
    }

    fn exponent(&mut self) -> Parsed<Option<i32>> {
        let start = self.cursor.position;
        let (negative, digits) = if self.cursor.eat_power() {
            let mut brackets = [("(", ")"), ("{", "}")].into_iter();
            let brackets = brackets.find(|pair| self.cursor.eat(pair.0));
            let (negative, digits) = (self.minus(), self.cursor.digits());
            let is_whole = !digits.is_empty() && !self.cursor.rest().starts_with('.');
            if !is_whole || brackets.is_some_and(|pair| !self.cursor.eat(pair.1)) {
                return self.fail("an exponent must be a whole number");
            }
            (negative, digits.into())
        } else {
            (false, self.cursor.raised_digits())
        };
        match digits.parse::<i32>() {
            _ if digits.is_empty() => Ok(None),
            Ok(size) if size <= MAX_DEGREE as i32 => Ok(Some(if negative { -size } else { size })),
            _ => {
                let message = format!("this exponent is above the limit of {MAX_DEGREE}");
                Err(SyntaxError::limit(start, message))
            }
        }
    }

    fn atom(&mut self) -> Parsed<Expr> {
        const EXPECTED: &str = "expected a number, a variable or `(`";
        self.operands += 1;
        if self.operands > MAX_OPERANDS {
            let message = format!(
                "this term has more numbers and variables than the limit of {MAX_OPERANDS}"
            );
            return Err(SyntaxError::limit(self.cursor.position, message));
        }
        match self.cursor.peek() {
            Some('(') => self.parenthesised(),
            Some('0'..='9' | '.') => self.number(),
            Some(first) if starts_name(first) => self.variable(),
            Some(other) => self.fail(&format!("{EXPECTED}, not {other:?}")),
            None => self.fail(&format!("{EXPECTED}, but the expression ends")),
        }
    }

    fn parenthesised(&mut self) -> Parsed<Expr> {
        let opening = self.cursor.position;
        if self.depth == MAX_NESTING {
            let message = format!("parentheses are nested deeper than the limit of {MAX_NESTING}");
            return Err(SyntaxError::limit(opening, message));
        }
        (self.cursor.position, self.depth) = (opening + 1, self.depth + 1);
        let inner = self.sum(usize::MAX)?;
        self.depth -= 1;
        if self.cursor.eat(")") {
            return Ok(inner);
        }
        self.finish()?;
        let message = "this parenthesis is never closed";
        Err(SyntaxError::new(opening, message))
    }

    fn number(&mut self) -> Parsed<Expr> {
        let start = self.cursor.position;
        let (whole, mut decimals) = (self.cursor.digits(), "");
        if self.cursor.rest().starts_with('.') {
            self.cursor.position += 1;
            decimals = self.cursor.digits();
        }
        let mut exponent = 0;
        if let Some(rest) = self.cursor.rest().strip_prefix(['e', 'E'])
            && let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest)
            && unsigned.starts_with(|next: char| next.is_ascii_digit())
        {
            if self.next_variable().is_some() {
                return self
                    .fail("this could be a variable or a power of ten; write `*` or `*10^`");
            }
            self.cursor.position = self.cursor.text.len() - unsigned.len();
            let size = i64::from(self.cursor.digits().parse().unwrap_or(i32::MAX));
            exponent = if rest.starts_with('-') { -size } else { size };
        }
        if whole.len() + decimals.len() + exponent.unsigned_abs() as usize > MAX_NUMBER_DIGITS {
            let message =
                format!("this number has more than the limit of {MAX_NUMBER_DIGITS} digits");
            return Err(SyntaxError::limit(start, message));
        }
        let lone_point = |_| SyntaxError::new(start, "a decimal point needs a digit beside it");
        let mantissa: Int = [whole, decimals].concat().parse().map_err(lone_point)?;
        exponent -= decimals.len() as i64;
        let scale = Int::from(10).pow(exponent.unsigned_abs() as u32);
        Ok(if exponent < 0 {
            Expr::constant(Rational::new(mantissa, scale))
        } else {
            Expr::integer(mantissa * scale)
        })
    }

    /// The number of the variable whose name comes next.
    fn next_variable(&self) -> Option<usize> {
        let name = leading_name(self.cursor.rest());
        self.names.iter().position(|known| known == name)
    }

    fn variable(&mut self) -> Parsed<Expr> {
        if let Some(index) = self.next_variable() {
            self.cursor.position += self.names[index].len();
            return Ok(Expr::variable(index));
        }
        let name = leading_name(self.cursor.rest());
        let mut message = format!("`{name:.EXCERPT$}` is not a declared variable");
        let is_alike = |known: &&String| known.to_lowercase() == name.to_lowercase();
        if let Some(known) = self.names.iter().find(is_alike) {
            message += &format!("; letter case matters, did you mean `{known}`?");
        }
        self.fail(&message)
    }
}

fn single_or(operands: Vec<Expr>, combine: fn(Vec<Expr>) -> Expr) -> Expr {
    <[Expr; 1]>::try_from(operands).map_or_else(combine, |[single]| single)
}
