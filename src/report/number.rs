//! Algebraic numbers and their polynomials in each notation.

use std::fmt::Write;

use crate::algebra::Number;
use crate::algebra::univariate::IntPoly;
use crate::arith::Int;

/// The width that text output keeps to.
pub(crate) const WIDTH: usize = 100;
/// Square factors of a discriminant are sought up to this; the radical is right either way.
const TRIAL_DIVISORS: u64 = 100_000;

/// `Plain` is read by people, PARI/GP and Sage alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Latex,
}

/// The nonzero terms in `x` from the highest down, each but the first with its sign before it.
pub(crate) fn terms(polynomial: &IntPoly, variable: &str, style: Style) -> Vec<String> {
    let mut terms = Vec::new();
    for (power, coefficient) in polynomial.coefficients().iter().enumerate().rev() {
        if coefficient.is_zero() {
            continue;
        }
        let mut term = String::from(match (terms.is_empty(), coefficient.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => "+ ",
            (false, true) => "- ",
        });
        let size = coefficient.abs();
        if power == 0 || !size.is_one() {
            let times = if power > 0 && style == Style::Plain {
                "*"
            } else {
                ""
            };
            let _ = write!(term, "{size}{times}");
        }
        let _ = match (power, style) {
            (0, _) => Ok(()),
            (1, _) => write!(term, "{variable}"),
            (_, Style::Plain) => write!(term, "{variable}^{power}"),
            (_, Style::Latex) => write!(term, "{variable}^{{{power}}}"),
        };
        terms.push(term);
    }
    terms
}

/// The polynomial on one line if it fits in `width`, and otherwise its ends and its degree.
pub(crate) fn abridged(polynomial: &IntPoly, variable: &str, width: usize) -> String {
    let terms = terms(polynomial, variable, Style::Plain);
    let whole = terms.join(" ");
    match &terms[..] {
        [first, .., last] if whole.chars().count() > width => {
            let degree = polynomial.degree();
            format!(
                "{} + … {}  (degree {degree})",
                shorten_digits(first),
                shorten_digits(last)
            )
        }
        _ => whole,
    }
}

/// Replaces the middle of each long run of digits by the run's length.
pub(crate) fn shorten_digits(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let runs = characters.chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
    runs.map(|run| match run.iter().collect::<String>() {
        digits if run.len() > 24 => format!(
            "{}…{}[{} digits]",
            &digits[..4],
            &digits[run.len() - 4..],
            run.len()
        ),
        short => short,
    })
    .collect()
}

/// Fills lines with `words` after `lead`; later lines are indented as far as `lead` is long.
pub(crate) fn wrap(lead: &str, words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let indent = lead.chars().count();
    let (mut text, mut column) = (lead.to_owned(), indent);
    for word in words {
        let length = word.as_ref().chars().count();
        if column > indent && column + 1 + length > WIDTH {
            let _ = write!(text, "\n{:indent$}", "");
            column = indent;
        } else if column > indent {
            text.push(' ');
            column += 1;
        }
        text.push_str(word.as_ref());
        column += length;
    }
    text + "\n"
}

/// A rational as a fraction and a quadratic irrational as a radical; `None` for other numbers.
pub(crate) fn closed_form(number: &Number, style: Style) -> Option<String> {
    let over = |top: String, compound: bool, bottom: &Int| match style {
        _ if bottom.is_one() => top,
        Style::Latex => format!("\\frac{{{top}}}{{{bottom}}}"),
        Style::Plain if compound => format!("({top})/{bottom}"),
        Style::Plain => format!("{top}/{bottom}"),
    };
    let (constant, linear, leading) = match number.polynomial()?.coefficients() {
        [constant, leading] => return Some(over((-constant).to_string(), false, leading)),
        [constant, linear, leading] => (constant, linear, leading),
        _ => return None,
    };
    let (outside, radicand) = split_square(linear * linear - ((leading * constant) << 2));
    // The polynomial rises through its upper root, so it is negative at the interval's lower end.
    let (top, bottom) = (
        number.bounds().0.numerator(),
        number.bounds().0.denominator(),
    );
    let upper_root =
        ((leading * top + linear * bottom) * top + constant * bottom * bottom).is_negative();
    let common = linear.gcd(&outside).gcd(&(leading << 1));
    let [whole, outside, bottom] =
        [-linear, outside, leading << 1].map(|part| part.div_exact(&common));
    let multiple = if outside.is_one() {
        String::new()
    } else {
        outside.to_string()
    };
    let root = match style {
        Style::Plain => format!("{multiple}√{radicand}"),
        Style::Latex => format!("{multiple}\\sqrt{{{radicand}}}"),
    };
    let top = match (whole.is_zero(), upper_root) {
        (true, true) => root,
        (true, false) => format!("-{root}"),
        (false, true) => format!("{whole} + {root}"),
        (false, false) => format!("{whole} - {root}"),
    };
    Some(over(top, !whole.is_zero(), &bottom))
}

/// `(k, m)` with `value = k²·m`.
fn split_square(mut value: Int) -> (Int, Int) {
    let mut outside = Int::one();
    for divisor in 2..TRIAL_DIVISORS {
        let square = divisor * divisor;
        if value < Int::from(square) {
            break;
        }
        while value.residue(square) == 0 {
            value = value.div_exact(&square.into());
            outside *= Int::from(divisor);
        }
    }
    (outside, value)
}
