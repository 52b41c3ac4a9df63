//! Definitions for PARI/GP and Sage.

use itertools::Itertools;

use super::document::Document;
use crate::algebra::univariate::IntPoly;
use crate::algebra::{Notation, Number};

/// PARI's `polrootsreal` overflows the default stack near degree 200. The interval isolates the
/// root, so a change of sign finds it, if the polynomial is evaluated exactly.
const GP_ROOT: &str = "\
root_between(p, a, b) = {
  my(e, bits = getlocalbitprec(), scale = 2^(bits + 64 - exponent(a)));
  if ((b - a) * scale < 2^32, return((a + b) / 2.));
  localbitprec(bits + 64);
  bitprecision(solve(t = a, b, subst(p, 'x, max(a, min(b, round(t * scale, &e) / scale))) * 1.), bits)
};
";
const GP_STACK: &str = "\
\\\\ These numbers need a larger stack. Load them with \\r, since read() stops where the stack changes.
if (default(parisizemax) < 2^31, default(parisizemax, 2^31));
";
/// Numbers of this many bits in all fit gp's default stack of 8 MB, with what it takes to read them.
const GP_STOCK_BITS: u64 = 2_000_000;
/// A polynomial with more bits in all is written as a list: a long sum overflows gp's parser, and
/// Python refuses an integer of over 4,300 digits unless it is a string.
const SUM_BITS: u64 = 14_000;

fn bits(polynomial: &IntPoly) -> u64 {
    let words = polynomial.coefficients().iter();
    words.map(|coefficient| coefficient.bits() + 64).sum()
}

impl Document {
    /// Declares what the polynomials in `x` and the roots of these numbers need.
    pub(super) fn prelude<'a>(&mut self, numbers: impl Iterator<Item = &'a Number>) -> &mut Self {
        let size = |number: &Number| {
            number.polynomial().map_or(0, bits) + 4 * number.bounds().0.numerator().bits()
        };
        match self.notation {
            Notation::Gp if numbers.map(size).sum::<u64>() > GP_STOCK_BITS => {
                self.verbatim(GP_STACK).verbatim(GP_ROOT)
            }
            Notation::Gp => self.verbatim(GP_ROOT),
            _ => self.verbatim("x = polygen(ZZ, \"x\")\n"),
        }
    }

    /// Defines `name` as a list.
    pub(super) fn define(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = String>,
    ) -> &mut Self {
        let list = list(items);
        match self.notation {
            Notation::Gp => self.verbatim(&format!("{{{name} = {list};}}\n")),
            _ => self.verbatim(&format!("{name} = {list}\n")),
        }
    }
}

/// A list with an item on each line.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    let indented = |item: String| format!("\n  {}", item.replace('\n', "\n  "));
    format!("[{}\n]", items.into_iter().map(indented).join(","))
}

/// The minimal polynomial of a number, if it has one.
pub(super) fn polynomial(notation: Notation, number: &Number) -> Option<String> {
    let polynomial = number.polynomial()?;
    let coefficients = || polynomial.coefficients().iter().map(ToString::to_string);
    Some(match (notation, bits(polynomial) > SUM_BITS) {
        (Notation::Gp, false) => notation.terms(polynomial, "'x").join(" "),
        (_, false) => notation.terms(polynomial, "x").join(" "),
        (Notation::Gp, true) => format!("Polrev([{}])", coefficients().join(", ")),
        (_, true) => format!(
            "x.parent()([ZZ(c) for c in {:?}])",
            coefficients().collect_vec()
        ),
    })
}

/// A number as a root of the polynomial that the list `polynomials` has at `place`, counted from 0;
/// or as its decimal.
pub(super) fn value(
    notation: Notation,
    number: &Number,
    polynomials: &str,
    place: &[usize],
) -> String {
    let first = usize::from(notation == Notation::Gp);
    let indices = place.iter().map(|it| format!("[{}]", it + first)).join("");
    let (lower, upper) = number.bounds();
    match (number.degree(), notation) {
        (None, _) => number.to_string(),
        (Some(1), Notation::Gp) => format!("polrootsreal({polynomials}{indices})[1]"),
        (_, Notation::Gp) => format!("root_between({polynomials}{indices}, {lower}, {upper})"),
        _ => {
            let bits = u64::max(lower.numerator().bits(), upper.numerator().bits()).max(53);
            let interval = format!("RealIntervalField({bits})(QQ(\"{lower}\"), QQ(\"{upper}\"))");
            format!("AA.polynomial_root({polynomials}{indices}, {interval})")
        }
    }
}
