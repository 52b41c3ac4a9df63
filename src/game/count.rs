//! Counts as mathematicians write them.

use crate::text::{Cursor, normalise};
use crate::{Error, Result};

/// The largest count that can be written: 10^18.
pub const MAX_COUNT: u64 = 1_000_000_000_000_000_000;

enum Refusal {
    Malformed,
    Fractional,
    TooLarge,
}

/// Reads a count written as `1000000`, `1_000_000`, `1e6`, `2.5e6`, `10^6`, `10⁶` or `3*10^7`, exactly.
pub fn parse_count(text: &str) -> Result<u64> {
    let plain = normalise(text);
    let text = plain.trim();
    evaluate(&mut Cursor::new(text)).map_err(|refusal| {
        Error::input(match refusal {
            Refusal::Malformed => format!(
                "`{}` is not a count; write it like 1000000, 1_000_000, 1e6 or 10^6",
                text.escape_debug()
            ),
            Refusal::Fractional => format!("{text} is not a whole number"),
            Refusal::TooLarge => format!("{text} is too large: the limit for a count is 10^18"),
        })
    })
}

/// Every form is `mantissa · base^exponent`.
fn evaluate(cursor: &mut Cursor) -> Result<u64, Refusal> {
    let digits = |cursor: &mut Cursor| cursor.grouped_digits().map_err(|_| Refusal::Malformed);
    let exponent = |cursor: &mut Cursor| match cursor.eat_power() {
        true => digits(cursor).map(Some),
        false => Ok(Some(cursor.raised_digits()).filter(|raised| !raised.is_empty())),
    };
    let whole = match cursor.peek() {
        Some('.') => String::new(),
        _ => digits(cursor)?,
    };
    let fraction = if cursor.eat(".") { cursor.digits() } else { "" };
    let mantissa = whole + fraction;
    let (mantissa, base, exponent) = if cursor.eat("e") {
        cursor.eat("+");
        (mantissa, "10".into(), digits(cursor)?)
    } else if cursor.eat_times() {
        cursor.peek();
        let base = digits(cursor)?;
        (mantissa, base, exponent(cursor)?.ok_or(Refusal::Malformed)?)
    } else {
        match (fraction, exponent(cursor)?) {
            ("", None) => (mantissa, "1".into(), "0".into()),
            ("", Some(exponent)) => ("1".into(), mantissa, exponent),
            (_, None) if fraction.contains(|digit| digit != '0') => {
                return Err(Refusal::Fractional);
            }
            // To some readers 1.000 is a thousand.
            _ => return Err(Refusal::Malformed),
        }
    };
    if cursor.peek().is_some() || mantissa.is_empty() {
        return Err(Refusal::Malformed);
    }
    let scaled = || {
        let scale = u128::checked_pow(base.parse().ok()?, exponent.parse().ok()?)?;
        scale.checked_mul(mantissa.parse().ok()?)
    };
    let scaled = scaled().ok_or(Refusal::TooLarge)?;
    let denominator = 10_u128.checked_pow(fraction.len().try_into().unwrap_or(u32::MAX));
    let denominator = denominator.filter(|&it| scaled.is_multiple_of(it));
    match u64::try_from(scaled / denominator.ok_or(Refusal::Fractional)?) {
        Ok(count @ ..=MAX_COUNT) => Ok(count),
        _ => Err(Refusal::TooLarge),
    }
}
