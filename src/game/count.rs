//! Counts as mathematicians write them.

use crate::{Error, Result};

/// The largest count that can be written: 10^18.
pub const MAX_COUNT: u64 = 1_000_000_000_000_000_000;

enum Refusal {
    Malformed,
    Fractional,
    TooLarge,
}

/// Reads a count written as `1000000`, `1_000_000`, `1e6`, `2.5e6`, `10^6` or `3*10^7`, exactly.
///
/// ```
/// assert_eq!(slopes::game::parse_count("2.5e6")?, 2_500_000);
/// assert!(slopes::game::parse_count("2.5").is_err());
/// # Ok::<(), slopes::Error>(())
/// ```
///
/// # Errors
///
/// If the text is not a whole number from 0 to [`MAX_COUNT`].
pub fn parse_count(text: &str) -> Result<u64> {
    let text = text.trim();
    let plain = text
        .to_ascii_lowercase()
        .replace("**", "^")
        .replace(['×', '·'], "*");
    evaluate(&plain).map_err(|refusal| {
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
fn evaluate(text: &str) -> std::result::Result<u64, Refusal> {
    let (mantissa, base, exponent) = match (text.split_once('^'), text.split_once('e')) {
        (Some((left, exponent)), _) => {
            let (mantissa, base) = left.split_once('*').unwrap_or(("1", left));
            (mantissa, base, exponent)
        }
        (None, Some((mantissa, exponent))) => (
            mantissa,
            "10",
            exponent.strip_prefix('+').unwrap_or(exponent),
        ),
        (None, None) => (text, "10", "0"),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // To some readers 1.000 is a thousand.
    if !fraction.is_empty() && mantissa == text {
        digits(whole).and(digits(fraction))?;
        let is_whole = fraction.bytes().all(|digit| digit == b'0');
        return Err(if is_whole {
            Refusal::Malformed
        } else {
            Refusal::Fractional
        });
    }
    let numerator = digits(&format!("{whole}{fraction}"))?;
    let exponent = u32::try_from(digits(exponent)?).map_err(|_| Refusal::TooLarge)?;
    let scaled = (digits(base)?.checked_pow(exponent))
        .and_then(|power| power.checked_mul(numerator))
        .ok_or(Refusal::TooLarge)?;
    let places = fraction.bytes().filter(u8::is_ascii_digit).count();
    let denominator = (u32::try_from(places).ok())
        .and_then(|places| 10_u128.checked_pow(places))
        .ok_or(Refusal::Fractional)?;
    if !scaled.is_multiple_of(denominator) {
        return Err(Refusal::Fractional);
    }
    let count = u64::try_from(scaled / denominator).ok();
    count
        .filter(|&count| count <= MAX_COUNT)
        .ok_or(Refusal::TooLarge)
}

fn digits(text: &str) -> std::result::Result<u128, Refusal> {
    let is_group = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    if !text.split('_').all(is_group) {
        return Err(Refusal::Malformed);
    }
    text.replace('_', "").parse().map_err(|_| Refusal::TooLarge)
}
