//! The reader of a [`System`]: msolve's format, as people type and save it.
//!
//! That is the variables, the characteristic, and then the polynomials separated by commas.
//! Parentheses, `**`, decimals (which are exact), division by numbers, `lhs = rhs` and comments
//! after `#` are understood too.

use std::str::FromStr;

use itertools::Itertools;

use super::fraction::common_multiple;
use super::parser::{leading_name, parse_in_parts};
use super::{CHARACTERISTIC_BOUND, Polynomial, System, fraction};
use crate::algebra::expr::Expr;
use crate::arith::Int;
use crate::arith::modular::is_prime;
use crate::text::{Parsed, SyntaxError, normalise};
use crate::{Error, Result};

const SEPARATORS: &[char] = &[',', ';'];

const MAX_VARIABLES: usize = 1000;

/// The most terms in a file times 24 more than its variables, which is their memory in units of
/// four bytes.
const MAX_SIZE: usize = 1 << 27;

const LAYOUT: &str = "a system is its variables (x,y), its characteristic (0) and its polynomials, \
                      each on a new line; a title or comment starts with #";

impl FromStr for System {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = normalise(text).lines().map(without_comment).join("\n") + "\n";
        system(&text).map_err(|fault| fault.locate(&text, 1))
    }
}

fn without_comment(line: &str) -> &str {
    // In Python `x//2` is a quotient, so `//` opens a comment only after a space or a separator.
    let opens = |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with([' ', '\t', ',', ';']);
    let slashes = line.match_indices("//").find(opens).map(|(at, _)| at);
    let end = line.find('#').into_iter().chain(slashes).min();
    line[..end.unwrap_or(line.len())].trim_end()
}

/// A part of the file, after the place where it starts.
type Piece<'a> = (usize, &'a str);

/// The parts between `separators`, trimmed, without the empty ones.
fn pieces<'a>(whole: Piece<'a>, separators: &[char]) -> impl Iterator<Item = Piece<'a>> {
    let (mut start, text) = whole;
    let parts = text.split(separators).map(move |part| {
        let first = start + part.len() - part.trim_start().len();
        start += part.len() + 1;
        (first, part.trim())
    });
    parts.filter(|(_, part)| !part.is_empty())
}

fn system(text: &str) -> Parsed<System> {
    let has_content = |&line: &Piece| pieces(line, SEPARATORS).next().is_some();
    let mut lines = pieces((0, text), &['\n']).filter(has_content);
    let missing =
        |what| SyntaxError::new(text.trim_end().len(), format!("{what} missing: {LAYOUT}"));
    let mut next_line = |what| lines.next().ok_or_else(|| missing(what));
    let mut system = System {
        variables: variables(next_line("the variables are")?)?,
        characteristic: characteristic(next_line("the characteristic is")?)?,
        polynomials: Vec::new(),
    };
    let start = next_line("the polynomials are")?.0;
    check_decimal_commas(text[start..].trim_end()).map_err(shifted(start))?;
    let equations = || pieces((start, &text[start..]), SEPARATORS);
    // With an equation for each unknown, no comma is missing.
    let may_lack_commas = equations().count() < system.variables.len().max(2);
    let mut size = 0;
    for (start, equation) in equations() {
        if may_lack_commas {
            check_continuations(equation).map_err(shifted(start))?;
        }
        add_equation(equation, &mut system, &mut size).map_err(shifted(start))?;
    }
    Ok(system)
}

fn variables(line: Piece) -> Parsed<Vec<String>> {
    let mut names = Vec::new();
    for (start, piece) in pieces(line, SEPARATORS) {
        let name = leading_name(piece).to_owned();
        if name != piece {
            let message = format!("expected names of variables, separated by commas: {LAYOUT}");
            return Err(SyntaxError::new(start + name.len(), message));
        } else if names.contains(&name) {
            let message = format!("`{name}` is declared twice");
            return Err(SyntaxError::new(start, message));
        } else if names.len() == MAX_VARIABLES {
            let message = format!("there are more variables than the limit of {MAX_VARIABLES}");
            return Err(SyntaxError::limit(start, message));
        }
        names.push(name);
    }
    Ok(names)
}

fn characteristic((start, line): Piece) -> Parsed<u32> {
    let digits = line.trim_end_matches([',', ';', ' ', '\t']);
    let message = match digits.parse().unwrap_or(u32::MAX) {
        _ if !digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("expected the characteristic, 0 or a prime: {LAYOUT}")
        }
        CHARACTERISTIC_BOUND.. => {
            let message = "the characteristic must be below 2^31";
            return Err(SyntaxError::limit(start, message));
        }
        value if value == 0 || is_prime(value.into()) => return Ok(value),
        value => format!("the characteristic must be 0 or a prime, and {value} is neither"),
    };
    Err(SyntaxError::new(start, message))
}

/// Places an error of the library at the start of a text.
fn at_start(error: Error) -> SyntaxError {
    match error {
        Error::Limit(message) => SyntaxError::limit(0, message),
        other => SyntaxError::new(0, other.to_string()),
    }
}

fn shifted(by: usize) -> impl Fn(SyntaxError) -> SyntaxError {
    move |fault| SyntaxError {
        offset: by + fault.offset,
        ..fault
    }
}

/// `x - 1,5*y` could be one polynomial or two. It is two if the list is on one line, or if it has
/// nothing but what msolve reads, and no spaces.
fn check_decimal_commas(list: &str) -> Parsed<()> {
    let is_digit = |character: char| character.is_ascii_digit();
    let is_by_hand = list.contains('\n') && list.contains([' ', '=', '(', ';']);
    for (at, _) in list.match_indices(',') {
        let before = list[..at].trim_end_matches(is_digit);
        let follows_number = before.len() < at
            && !before.ends_with(|last: char| last.is_alphabetic() || "_^.".contains(last));
        let after = &list[at + 1..];
        let rest = after.trim_start_matches(is_digit);
        let looks_decimal = is_by_hand || &list[before.len()..at] == "0" || !rest.starts_with('*');
        if follows_number && rest.len() < after.len() && looks_decimal {
            let message = "a comma between digits is ambiguous: write a decimal with a point, \
                           or put a space after a comma that separates polynomials";
            return Err(SyntaxError::new(at, message));
        }
    }
    Ok(())
}

/// An unindented line that starts with a minus sign may well be the next polynomial.
fn check_continuations(text: &str) -> Parsed<()> {
    let (mut depth, mut scanned) = (0, 0);
    for (at, _) in text.match_indices("\n-") {
        let part = &text[scanned..at];
        depth += part.matches('(').count() as isize - part.matches(')').count() as isize;
        scanned = at;
        let before = text[..at].trim_end();
        if depth == 0 && !before.ends_with(['+', '-', '*', '/', '^', '=']) {
            let message = "a comma seems to be missing at the end of this line; \
                           if the next line continues this polynomial, indent it";
            return Err(SyntaxError::new(before.len(), message));
        }
    }
    Ok(())
}

/// Adds the left side minus the right side, if there is one, and counts its terms into `size`.
fn add_equation(text: &str, system: &mut System, size: &mut usize) -> Parsed<()> {
    let (names, mut parts) = (&system.variables, Vec::new());
    let mut add = |part: Expr| {
        let cleared = fraction(&part, names.len()).map_err(at_start)?;
        if !cleared.poles.is_empty() {
            let message = "this divides by a variable, so it is not a polynomial; for 1/q declare a \
                           new variable t and add t*q - 1";
            return Err(SyntaxError::new(0, message));
        }
        *size += (cleared.numerator.terms().len() + 1) * (names.len() + 24);
        if *size > MAX_SIZE {
            let (most, count) = (MAX_SIZE / (names.len() + 24), names.len());
            let message =
                format!("the system has more terms than the limit of {most} for {count} variables");
            return Err(SyntaxError::limit(0, message));
        }
        parts.push((cleared.numerator, cleared.denominator.content()));
        Ok(())
    };
    let sides = text.split_once('=');
    parse_in_parts(sides.map_or(text, |sides| sides.0), names, &mut add)?;
    if let Some(right) = sides.map(|(_, right)| right.strip_prefix('=').unwrap_or(right)) {
        parse_in_parts(right, names, &mut |part| add(-part))
            .map_err(shifted(text.len() - right.len()))?;
    }
    let sum = cleared_sum(parts, system.characteristic.into()).map_err(at_start)?;
    system.polynomials.push(sum);
    Ok(())
}

/// The numerator of a sum of polynomials over integers, modulo `prime` unless that is 0.
fn cleared_sum(parts: Vec<(Polynomial, Int)>, prime: u64) -> Result<Polynomial> {
    let mut common = common_multiple(parts.iter().map(|(_, denominator)| denominator))?;
    let over_common = |(part, denominator): (Polynomial, Int)| {
        let (scale, terms) = (
            common.div_exact(&denominator),
            part.into_terms().into_iter(),
        );
        terms.map(move |term| (term.exponents, term.coefficient * &scale))
    };
    let mut sum: Polynomial = parts.into_iter().flat_map(over_common).collect();
    if !common.is_one() {
        let shared = common.gcd(&sum.content());
        sum = sum.map_coefficients(|each| each.div_exact(&shared));
        common = common.div_exact(&shared);
    }
    if prime == 0 || sum.is_zero() {
        Ok(sum)
    } else if common.residue(prime) == 0 {
        let message = format!("this divides by {prime}, which is zero in characteristic {prime}");
        Err(Error::input(message))
    } else {
        Ok(sum.map_coefficients(|coefficient| coefficient.residue(prime).into()))
    }
}
