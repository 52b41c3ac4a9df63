//! How polynomials and numbers are written, in each output format.

use itertools::Itertools;

/// A way of writing formulas. A sum is given as its terms, each but the first with its sign and a
/// space before it, so that lines can be broken between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `3*x^2 - 1`, for people.
    Text,
    /// `3x^{2} - 1`.
    Latex,
    /// PARI/GP.
    Gp,
    /// Sage, as plain Python.
    Sage,
}

impl Notation {
    /// `coefficient` times the powers, without a factor 1.
    pub(crate) fn monomial<'a>(
        self,
        coefficient: &str,
        powers: impl IntoIterator<Item = (&'a str, usize)>,
    ) -> String {
        let power = |(base, exponent)| match (exponent, self) {
            (0, _) => None,
            (1, _) => Some(String::from(base)),
            (_, Self::Text | Self::Gp) => Some(format!("{base}^{exponent}")),
            (_, Self::Latex) => Some(format!("{base}^{{{exponent}}}")),
            (_, Self::Sage) => Some(format!("{base}**{exponent}")),
        };
        // In LaTeX the space keeps a command such as `\phi` apart from the next letter.
        let (times, between) = match self {
            Self::Latex => ("", " "),
            Self::Text | Self::Gp | Self::Sage => ("*", "*"),
        };
        match (
            coefficient,
            powers.into_iter().filter_map(power).join(between),
        ) {
            (_, powers) if powers.is_empty() => coefficient.into(),
            ("1", powers) => powers,
            (_, powers) => format!("{coefficient}{times}{powers}"),
        }
    }

    /// A decimal, perhaps with an exponent as in `1.5e-9`.
    pub(crate) fn decimal(self, decimal: &str) -> String {
        match (self, decimal.split_once('e')) {
            (Self::Latex, Some((digits, power))) => format!("{digits} \\times 10^{{{power}}}"),
            _ => decimal.into(),
        }
    }

    /// `top` over `bottom`, with the brackets that they need.
    pub(crate) fn fraction(self, top: &str, bottom: &str) -> String {
        let enclosed = |part: &str| match part.contains([' ', '*']) {
            true => format!("({part})"),
            false => part.into(),
        };
        match self {
            _ if bottom == "1" => top.into(),
            Self::Latex => format!("\\frac{{{top}}}{{{bottom}}}"),
            Self::Text | Self::Gp | Self::Sage => format!("{}/{}", enclosed(top), enclosed(bottom)),
        }
    }

    pub(crate) fn square_root(self, radicand: &str) -> String {
        match self {
            Self::Text if radicand.contains(' ') => format!("√({radicand})"),
            Self::Text => format!("√{radicand}"),
            Self::Latex => format!("\\sqrt{{{radicand}}}"),
            Self::Gp | Self::Sage => format!("sqrt({radicand})"),
        }
    }
}

/// The terms of a sum, from whether each is negative and its size.
pub(crate) fn sum(terms: impl IntoIterator<Item = (bool, String)>) -> Vec<String> {
    let signed = |(index, (is_negative, size))| match (index, is_negative) {
        (0, false) => size,
        (0, true) => format!("-{size}"),
        (_, false) => format!("+ {size}"),
        (_, true) => format!("- {size}"),
    };
    let terms = terms.into_iter().enumerate().map(signed);
    terms.pad_using(1, |_| "0".into()).collect()
}
