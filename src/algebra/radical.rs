//! Numbers of degree 1 and 2 in closed form.

use super::Number;
use super::notation::{Notation, sum};
use crate::arith::Int;

/// Square factors of a discriminant are sought up to this; the radical is right either way.
const TRIAL_DIVISORS: u64 = 100_000;

impl Notation {
    /// For a reader: a rational as a fraction and a quadratic irrational as a radical. `None` for
    /// other numbers.
    pub(crate) fn closed_form(self, number: &Number) -> Option<String> {
        let (constant, linear, leading) = match number.polynomial()?.coefficients() {
            [constant, leading] => {
                return Some(self.fraction(&(-constant).to_string(), &leading.to_string()));
            }
            [constant, linear, leading] => (constant, linear, leading),
            _ => return None,
        };
        let (outside, radicand) = split_square(linear * linear - ((leading * constant) << 2));
        // The polynomial rises through its upper root, so it is negative at the interval's lower end.
        let lower = &number.bounds().0;
        let (top, bottom) = (lower.numerator(), lower.denominator());
        let is_upper =
            ((leading * top + linear * bottom) * top + constant * bottom * bottom).is_negative();
        let common = linear.gcd(&outside).gcd(&(leading << 1));
        let [whole, outside, bottom] =
            [-linear, outside, leading << 1].map(|part| part.div_exact(&common));
        let mut root = self.square_root(&radicand.to_string());
        if !outside.is_one() {
            root = format!("{outside}{root}");
        }
        let whole = (!whole.is_zero()).then(|| (whole.is_negative(), whole.abs().to_string()));
        let top = sum(whole.into_iter().chain([(!is_upper, root)]));
        Some(self.fraction(&top.join(" "), &bottom.to_string()))
    }
}

/// `(k, m)` with `value = k²·m`.
fn split_square(mut value: Int) -> (Int, Int) {
    let (mut outside, mut inside) = (Int::one(), Int::one());
    // Each trial passes over the whole number, so a long one gets fewer.
    for divisor in 2..TRIAL_DIVISORS / (value.bits() / 1024 + 1) {
        let square = divisor * divisor;
        if value < Int::from(square) {
            break;
        }
        while value.residue(square) == 0 {
            value = value.div_exact(&square.into());
            outside *= Int::from(divisor);
        }
        if value.residue(divisor) == 0 {
            value = value.div_exact(&divisor.into());
            inside *= Int::from(divisor);
        }
    }
    // In a field with a small radicand, all the large factors are squared.
    match value.sqrt() {
        root if &root * &root == value => (outside * root, inside),
        _ => (outside, inside * value),
    }
}

#[test]
fn a_large_square_comes_out_of_a_small_radicand() {
    let split = |value: u64| split_square(value.into());
    let pair = |outside: u64, inside: u64| (Int::from(outside), Int::from(inside));
    assert_eq!(split(20 * 1_000_003 * 1_000_003), pair(2_000_006, 5));
    assert_eq!(split(18 * 1_000_003), pair(3, 2_000_006));
}
