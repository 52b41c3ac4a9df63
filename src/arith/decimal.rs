//! Correctly rounded decimals from enclosures.

use super::{Ball, Int, Rational};

/// Numbers smaller than 10 to this power are written with an exponent.
const SMALLEST_PLAIN_POWER: i64 = -7;

/// The working precision at which `digits` significant digits are almost always decided.
pub(crate) fn bits_for_digits(digits: u32) -> u32 {
    (f64::from(digits) * std::f64::consts::LOG2_10) as u32 + 64
}

impl Ball {
    /// The value to `digits` significant digits, if every point of the ball rounds to the same.
    /// A tie, which only a rational can be, rounds away from zero.
    pub(crate) fn to_decimal(&self, digits: u32) -> Option<String> {
        let (lower, upper) = self.bounds();
        let text = lower.to_decimal(digits);
        (text == upper.to_decimal(digits)).then_some(text)
    }
}

impl Rational {
    /// The value to `digits` significant digits. A tie rounds away from zero.
    pub(crate) fn to_decimal(&self, digits: u32) -> String {
        if self.is_zero() {
            return "0".into();
        }
        let log2 = self.numerator().bits() as f64 - self.denominator().bits() as f64;
        // Start below the leading digit's power and rise until the digits fit.
        let mut power = ((log2 - 1.0) * std::f64::consts::LOG10_2).floor() as i64;
        let significand = loop {
            let shift = i64::from(digits) - 1 - power;
            let scale = Int::from(10).pow(shift.unsigned_abs() as u32);
            let (mut top, mut bottom) = (self.numerator().abs(), self.denominator().clone());
            match shift {
                0.. => top *= scale,
                _ => bottom *= scale,
            }
            let text = ((top << 1) + &bottom).div_rem(&(bottom << 1)).0.to_string();
            if text.len() <= digits as usize {
                break text;
            }
            power += 1;
        };
        let is_negative = self.numerator().is_negative();
        let sign = if is_negative { "-" } else { "" };
        let with_point = |place: usize| match significand.split_at(place) {
            (whole, "") => whole.to_owned(),
            (whole, fraction) => format!("{whole}.{fraction}"),
        };
        let size = match power {
            SMALLEST_PLAIN_POWER..0 => {
                format!("0.{}{significand}", "0".repeat((-power - 1) as usize))
            }
            0.. if power < i64::from(digits) => with_point(power as usize + 1),
            _ => format!("{}e{power}", with_point(1)),
        };
        format!("{sign}{size}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rationals_round_to_significant_digits() {
        for (top, bottom, digits, text) in [
            (2_i64, 3_i64, 3, "0.667"),
            (-1, 8, 2, "-0.13"),
            (9996, 1000, 3, "10.0"),
            (1, 1, 3, "1.00"),
            (999, 1, 3, "999"),
            (12345, 1, 2, "1.2e4"),
            (1, 3000, 2, "0.00033"),
            (1, 3_000_000_000_000, 2, "3.3e-13"),
        ] {
            assert_eq!(Rational::new(top, bottom).to_decimal(digits), text);
        }
    }

    #[test]
    fn a_ball_gives_only_the_digits_it_decides() {
        let [lower, upper] = [12344, 12346].map(|top| Rational::new(top, 10000));
        let ball = Ball::spanning(&lower, &upper, 64);
        assert_eq!(ball.to_decimal(3).as_deref(), Some("1.23"));
        assert_eq!(ball.to_decimal(4), None);
    }
}
