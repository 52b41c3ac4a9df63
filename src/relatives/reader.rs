//! Lists of numbers and ordinals, as positions are typed.
//!
//! ```text
//! list    = sum {("," | ";" | " ") sum}, perhaps in brackets
//! sum     = product {("+" | "-") product}
//! product = power {"*" power}
//! power   = (number | "w" | "(" sum ")") ["^" power]
//! ```

use std::fmt::Display;
use std::str::FromStr;

use itertools::Itertools;
use num_bigint::BigUint;

use super::Ordinal;
use crate::text::{Cursor, Parsed, excerpt, normalise};
use crate::{Error, Result};

const MAX_TEXT_BYTES: usize = 100_000;
const MAX_DIGITS: u64 = 10_000;
/// A number with more bits has more than [`MAX_DIGITS`] digits.
const MAX_BITS: u64 = 33_220;
/// The deepest nesting of brackets and exponents.
pub(super) const MAX_DEPTH: usize = 100;
const MAX_TERMS: usize = 200;
const MAX_PILES: usize = 2000;
/// The most that all the powers in one text may come to, since `9^9999` is quickly typed.
const MAX_POWER_BITS: u64 = 100 * MAX_BITS;

/// The text in lower case, without what pasting from a paper adds.
pub(super) fn plain(text: &str) -> Result<String> {
    let bytes = text.len();
    if bytes > MAX_TEXT_BYTES {
        let complaint = format!("the text has {bytes} bytes; the limit is {MAX_TEXT_BYTES}");
        return Err(Error::limit(complaint));
    }
    let mut text = normalise(text).to_lowercase();
    for omega in ["\\omega", "omega", "ω"] {
        text = text.replace(omega, "w");
    }
    let text = text.replace("\\cdot", "*");
    Ok(text.trim().trim_matches('$').trim().to_owned())
}

pub(super) fn too_deep() -> Error {
    Error::limit(format!(
        "the text is nested deeper than the limit of {MAX_DEPTH}"
    ))
}

fn too_large() -> Error {
    Error::limit(format!(
        "a number has more than the limit of {MAX_DIGITS} digits"
    ))
}

/// The two piles of a position of `game`.
pub(crate) fn pair(game: impl Display, text: &str) -> Result<[BigUint; 2]> {
    naturals(text)?.try_into().map_err(|piles: Vec<_>| {
        Error::input(format!(
            "{game} is played on two piles, written like 3,5, and this position has {}",
            piles.len()
        ))
    })
}

pub(super) fn naturals(text: &str) -> Result<Vec<BigUint>> {
    let piles: Option<_> = ordinals(text)?.iter().map(Ordinal::finite).collect();
    piles.ok_or_else(|| Error::input("only the stacks of end-nim may be infinite"))
}

/// Reads one whole number of any size, such as `1e9` or `10^100 + 7`.
pub fn parse_pile(text: &str) -> Result<BigUint> {
    let pile = naturals(text)?.into_iter().exactly_one();
    pile.map_err(|_| Error::input("one whole number is needed, such as 1000, 1e9 or 10^100"))
}

pub(super) fn ordinals(text: &str) -> Result<Vec<Ordinal>> {
    let text = plain(text)?;
    let text = without_outer_brackets(&text).trim();
    let mut reader = Reader {
        cursor: Cursor::new(text),
        power_bits: 0,
    };
    let mut list = Vec::new();
    if text.is_empty() || text == "empty" {
        return Ok(list);
    }
    // In `1 000,2 000` the spaces do not separate piles.
    let has_commas = text.contains([',', ';']);
    loop {
        list.push(reader.sum(0)?);
        if list.len() > MAX_PILES {
            return Err(Error::limit(format!(
                "the position has more than the limit of {MAX_PILES} piles"
            )));
        }
        if reader.cursor.peek().is_none() {
            return Ok(list);
        }
        let is_spaced = !has_commas && reader.cursor.is_spaced();
        if !(reader.cursor.eat(",") || reader.cursor.eat(";") || is_spaced) {
            return reader.explain(Err(reader.cursor.expected("a comma")));
        }
    }
}

impl FromStr for Ordinal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Ordinal> {
        let ordinal = ordinals(text)?.into_iter().exactly_one();
        ordinal.map_err(|_| Error::input("one ordinal is needed, such as 12 or w^2+3"))
    }
}

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

fn without_outer_brackets(text: &str) -> &str {
    let inside = |(open, close): (char, char)| {
        let inner = text.strip_prefix(open)?.strip_suffix(close)?;
        let depth = inner.chars().try_fold(0_usize, |depth, next| {
            (depth + usize::from(next == open)).checked_sub(usize::from(next == close))
        });
        depth.map(|_| inner)
    };
    BRACKETS.into_iter().find_map(inside).unwrap_or(text)
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    power_bits: u64,
}

impl Reader<'_> {
    fn explain<T>(&self, read: Parsed<T>) -> Result<T> {
        const HELP: &str = "positions are written like 3,5 or 10^100,7 or w^2+3,w*2";
        read.map_err(|fault| fault.help(HELP).show(self.cursor.text))
    }

    fn sum(&mut self, depth: usize) -> Result<Ordinal> {
        let mut sum = self.product(depth)?;
        loop {
            // `3 -5` is two piles, one of them negative, and not a difference.
            let (is_spaced, rest) = (self.cursor.is_spaced(), self.cursor.rest());
            if is_spaced && rest.starts_with('-') && !rest.starts_with("- ") {
                return Err(negative());
            }
            if self.cursor.eat("+") {
                sum = bounded(sum.plus(&self.product(depth)?))?;
            } else if self.cursor.eat("-") {
                if sum.finite().is_none() {
                    return Err(Error::input("nothing can be taken from an infinite height"));
                }
                sum = sum.minus(&self.product(depth)?).ok_or_else(negative)?;
            } else {
                return Ok(sum);
            }
        }
    }

    fn product(&mut self, depth: usize) -> Result<Ordinal> {
        let mut product = self.power(depth, false)?;
        while self.cursor.eat_times() {
            let count = self.power(depth, false)?.finite().ok_or_else(|| {
                Error::input("only a whole number may follow `*`: write w*2 for w+w, and w^2")
            })?;
            product = bounded(product.times(&count))?;
        }
        Ok(product)
    }

    fn power(&mut self, depth: usize, is_exponent: bool) -> Result<Ordinal> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        // The brackets of an exponent make it no deeper.
        let base = self.atom(depth - usize::from(is_exponent))?;
        let exponent = if self.cursor.eat_power() {
            self.power(depth + 1, true)?
        } else if let Ok(raised) = self.cursor.raised_digits().parse::<BigUint>() {
            raised.into()
        } else {
            return Ok(base);
        };
        match (base.finite(), exponent.finite()) {
            (Some(base), Some(exponent)) => Ok(self.raise(&base, &exponent)?.into()),
            _ if base == omega() => Ok(Ordinal::omega_to(exponent)),
            _ => Err(Error::input(
                "an infinite power must have the base w, as in w^(w+1)",
            )),
        }
    }

    fn raise(&mut self, base: &BigUint, exponent: &BigUint) -> Result<BigUint> {
        let exponent = u32::try_from(exponent).map_err(|_| too_large())?;
        if base.bits().saturating_sub(1) * u64::from(exponent) > MAX_BITS {
            return Err(too_large());
        }
        let power = base.pow(exponent);
        self.power_bits += power.bits();
        if power.bits() > MAX_BITS {
            return Err(too_large());
        }
        if self.power_bits > MAX_POWER_BITS {
            return Err(Error::limit(
                "the numbers together have more than the limit of a million digits",
            ));
        }
        Ok(power)
    }

    fn atom(&mut self, depth: usize) -> Result<Ordinal> {
        if self.cursor.eat("w") {
            return Ok(omega());
        }
        if self.cursor.eat("-") {
            return Err(negative());
        }
        for (open, close) in BRACKETS {
            if self.cursor.eat(&open.to_string()) {
                let inner = self.sum(depth + 1)?;
                let closed = self.cursor.expect(&close.to_string());
                return self.explain(closed.map(|()| inner));
            }
        }
        bounded(self.number()?.into())
    }

    /// `12`, `1_000`, `1e6` or `2.5e6`.
    fn number(&mut self) -> Result<BigUint> {
        let whole = self.digits()?;
        if whole.len() > 1 && whole.starts_with('0') {
            return Err(Error::input(format!(
                "{} begins with a zero; commas separate piles, so write 1000 or 1_000",
                excerpt(&whole)
            )));
        }
        let fraction = self.digits_after('.')?.unwrap_or_default();
        let exponent = self.digits_after('e')?.unwrap_or("0".into());
        let value = |digits: &str| digits.parse::<BigUint>().map_err(|_| too_large());
        let exponent = value(&exponent)?;
        if exponent < fraction.len().into() {
            return Err(Error::input("a pile is a whole number"));
        }
        let scale = self.raise(&10_u8.into(), &(exponent - fraction.len()))?;
        Ok(value(&(whole + &fraction))? * scale)
    }

    fn digits_after(&mut self, mark: char) -> Result<Option<String>> {
        if !self.cursor.rest().starts_with(mark) {
            return Ok(None);
        }
        self.cursor.position += 1;
        self.digits().map(Some)
    }

    fn digits(&mut self) -> Result<String> {
        let digits = self.cursor.grouped_digits();
        self.explain(digits)
    }
}

fn omega() -> Ordinal {
    Ordinal::omega_to(1_u64.into())
}

fn negative() -> Error {
    Error::input("a pile cannot be negative")
}

fn bounded(value: Ordinal) -> Result<Ordinal> {
    if value.bits() > MAX_BITS {
        return Err(too_large());
    }
    if value.term_count() > MAX_TERMS {
        return Err(Error::limit(format!(
            "an ordinal has more than the limit of {MAX_TERMS} terms"
        )));
    }
    Ok(value)
}
