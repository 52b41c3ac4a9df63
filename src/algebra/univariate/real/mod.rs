//! Real algebraic numbers: an irreducible polynomial, and an interval that holds one of its roots.

mod isolate;

use std::cmp::Ordering;
use std::sync::Arc;

use super::IntPoly;
use crate::arith::{Ball, Int, Rational};
use crate::{Control, Result};

/// A real algebraic number. Comparisons are exact.
#[derive(Clone, Debug)]
pub(crate) struct RealAlgebraic {
    polynomial: Arc<IntPoly>,
    /// Unused for a rational number.
    interval: Interval,
}

/// From `lower · 2^exponent` to `upper · 2^exponent`, with zero outside.
#[derive(Clone, Debug, Default)]
struct Interval {
    lower: Int,
    upper: Int,
    exponent: i64,
}

/// What a polynomial is shown to do near a point.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Located {
    /// It has exactly one root there.
    Root(RealAlgebraic),
    NoRoot,
}

impl Located {
    pub(crate) fn root(self) -> Option<RealAlgebraic> {
        match self {
            Self::Root(root) => Some(root),
            Self::NoRoot => None,
        }
    }
}

impl RealAlgebraic {
    fn new(polynomial: &Arc<IntPoly>, interval: Interval) -> Self {
        Self {
            polynomial: Arc::clone(polynomial),
            interval,
        }
    }

    pub(crate) fn rational(value: &Rational) -> Self {
        let polynomial = IntPoly::new(vec![-value.numerator(), value.denominator().clone()]);
        Self::new(&Arc::new(polynomial), Interval::default())
    }

    /// The real roots of a primitive irreducible polynomial, in increasing order.
    pub(crate) fn roots(polynomial: &Arc<IntPoly>, control: &Control) -> Result<Vec<Self>> {
        let intervals = match polynomial.degree() {
            1 => vec![Interval::default()],
            _ => isolate::intervals(polynomial, control)?,
        };
        let root = |interval| Self::new(polynomial, interval);
        Ok(intervals.into_iter().map(root).collect())
    }

    /// Takes back an [`interval`](Self::interval), unless it plainly is none of this polynomial.
    pub(crate) fn within(polynomial: IntPoly, lower: &Rational, upper: &Rational) -> Option<Self> {
        let places = lower.denominator().bits().max(upper.denominator().bits());
        let scaled = |end: &Rational| end.numerator() << (places - end.denominator().bits());
        let interval = Interval::new(scaled(lower), scaled(upper), 1 - places as i64);
        let root = Self::new(&Arc::new(polynomial), interval);
        let (from, to) = root.interval();
        let is_sound = (&from, &to) == (lower, upper)
            && (root.as_rational().is_some()
                || lower.numerator().sign() == upper.numerator().sign()
                    && lower < upper
                    && root.polynomial.changes_sign(&root.interval));
        is_sound.then_some(root)
    }

    /// Looks at a primitive irreducible polynomial on an interval that contains `ball` and is about
    /// `bits` bits narrower than its distance from zero. `None` asks for a closer look.
    pub(crate) fn locate(polynomial: &Arc<IntPoly>, ball: &Ball, bits: u32) -> Option<Located> {
        let root = Self::new(polynomial, Interval::default());
        if let Some(value) = root.as_rational() {
            let (lower, upper) = ball.bounds();
            let has_root = (lower..=upper).contains(&value);
            return Some(if has_root {
                Located::Root(root)
            } else {
                Located::NoRoot
            });
        } else if ball.contains_zero() || ball.accurate_bits() < u64::from(bits) + 2 {
            return (!polynomial.evaluate(ball).contains_zero()).then_some(Located::NoRoot);
        }
        let exponent = ball.log2_bound() - i64::from(bits);
        let centre = ball.to_fixed(-exponent);
        if !polynomial.derivative().keeps_sign_near(&centre, exponent) {
            let has_none = polynomial.keeps_sign_near(&centre, exponent);
            return has_none.then_some(Located::NoRoot);
        }
        let interval = Interval::new(&centre - Int::from(2), centre + Int::from(2), exponent);
        Some(match polynomial.changes_sign(&interval) {
            true => Located::Root(Self::new(polynomial, interval)),
            false => Located::NoRoot,
        })
    }

    /// Primitive, with a positive leading coefficient.
    pub(crate) fn minimal_polynomial(&self) -> &IntPoly {
        &self.polynomial
    }

    pub(crate) fn as_rational(&self) -> Option<Rational> {
        let [constant, leading] = self.polynomial.coefficients() else {
            return None;
        };
        Some(Rational::new(-constant, leading.clone()))
    }

    /// A closed interval in which this is the minimal polynomial's only root. For a rational number
    /// it is a single point.
    pub(crate) fn interval(&self) -> (Rational, Rational) {
        let end = |end: &Int| Rational::dyadic(end.clone(), self.interval.exponent);
        match self.as_rational() {
            Some(value) => (value.clone(), value),
            None => (end(&self.interval.lower), end(&self.interval.upper)),
        }
    }

    /// The comparison with zero.
    pub(crate) fn sign(&self) -> Ordering {
        self.as_rational()
            .map_or(self.interval.lower.sign(), |value| value.numerator().sign())
    }

    /// An enclosure with about `bits` correct leading bits.
    pub(crate) fn enclose(&self, bits: u32) -> Ball {
        let precision = bits + 8;
        if let Some(value) = self.as_rational() {
            return Ball::rational(&value, precision);
        }
        let narrow = self.refined(bits).interval;
        let half = |value: Int| Ball::dyadic(value, narrow.exponent - 1, precision);
        half(&narrow.lower + &narrow.upper) + &half(&narrow.upper - &narrow.lower).symmetric_hull()
    }

    /// The same number, in an interval `bits` bits narrower than its distance from zero.
    ///
    /// The secant proposes a much narrower interval. Each success doubles the ambition, and each
    /// failure halves it and bisects (Abbott, *Quadratic interval refinement for real roots*, 2006).
    pub(crate) fn refined(&self, bits: u32) -> Self {
        let (polynomial, mut interval) = (&self.polynomial, self.interval.clone());
        let mut step = (interval.accurate_bits() / 2).max(2);
        while polynomial.degree() > 1 && interval.accurate_bits() < u64::from(bits) {
            step = step.min(u64::from(bits) - interval.accurate_bits() + 2);
            let [at_lower, at_upper] = [&interval.lower, &interval.upper]
                .map(|end| polynomial.accurate_value(end, interval.exponent, step + 8));
            let share = at_lower.checked_div(&(&at_lower - &at_upper));
            let crossing = share.expect("the signs differ").to_fixed(step as i64);
            let crossing = crossing.clamp(Int::one(), (Int::one() << step) - Int::one());
            let proposal = interval.part(&crossing - Int::one(), crossing + Int::one(), step);
            if polynomial.changes_sign(&proposal) {
                (interval, step) = (proposal, 2 * step);
            } else {
                let half = |index: i32| interval.part(index.into(), (index + 1).into(), 1);
                let is_left = polynomial.changes_sign(&half(0));
                (interval, step) = (half(i32::from(!is_left)), (step / 2).max(2));
            }
        }
        Self::new(polynomial, interval)
    }
}

impl PartialEq for RealAlgebraic {
    fn eq(&self, other: &Self) -> bool {
        if self.polynomial != other.polynomial || self.polynomial.degree() == 1 {
            return self.polynomial == other.polynomial;
        }
        let exponent = self.interval.exponent.min(other.interval.exponent);
        let ends =
            |it: &Interval| [&it.lower, &it.upper].map(|end| end.shifted(it.exponent - exponent));
        let ([a, b], [c, d]) = (ends(&self.interval), ends(&other.interval));
        let common = Interval::new(a.max(c), b.min(d), exponent);
        common.lower < common.upper && self.polynomial.changes_sign(&common)
    }
}

impl Eq for RealAlgebraic {}

impl Ord for RealAlgebraic {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        let order = |bits| (self.enclose(bits) - &other.enclose(bits)).sign();
        let order = (5..u32::BITS).find_map(|power| order(1 << power));
        order.expect("enclosures part two different numbers")
    }
}

impl PartialOrd for RealAlgebraic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Interval {
    fn new(lower: Int, upper: Int, exponent: i64) -> Self {
        Self {
            lower,
            upper,
            exponent,
        }
    }

    fn accurate_bits(&self) -> u64 {
        let width = &self.upper - &self.lower;
        self.lower.bits().saturating_sub(width.bits() + 1)
    }

    /// The stretch between two of the points that cut the interval into `2^log_parts` equal parts.
    fn part(&self, from: Int, to: Int, log_parts: u64) -> Self {
        let (start, width) = (&self.lower << log_parts, &self.upper - &self.lower);
        let (lower, upper) = (&start + &width * from, start + width * to);
        // Without this the width would gain a factor of two at each step.
        let twos = |end: &Int| end.trailing_zeros().unwrap_or(0);
        let twos = twos(&lower).min(twos(&upper));
        let exponent = self.exponent - log_parts as i64 + twos as i64;
        Self::new(lower >> twos, upper >> twos, exponent)
    }
}

impl IntPoly {
    /// A first guess at the bits that are lost where the terms cancel, near a root.
    pub(crate) fn cancelled_bits(&self) -> u32 {
        let longest = self.0.iter().map(Int::bits).max().unwrap_or(0);
        64 + 2 * longest.min(self.degree() as u64) as u32
    }

    /// The value at `mantissa · 2^exponent`, exact or with `bits` correct leading bits.
    fn accurate_value(&self, mantissa: &Int, exponent: i64, bits: u64) -> Ball {
        let mut guard = u64::from(self.cancelled_bits());
        loop {
            let precision = (mantissa.bits() + bits + guard) as u32;
            let value = self.evaluate(&Ball::dyadic(mantissa.clone(), exponent, precision));
            if value.accurate_bits() >= bits {
                return value;
            }
            guard *= 4;
        }
    }

    fn changes_sign(&self, interval: &Interval) -> bool {
        let sign = |end| self.accurate_value(end, interval.exponent, 2).sign();
        sign(&interval.lower) != sign(&interval.upper)
    }

    /// Whether it is certain that there is no root within `(centre ± 2) · 2^exponent`.
    ///
    /// Horner's rule on a ball ignores the cancellation between terms, which is huge here. So the
    /// first terms of the Taylor series are split off, until what is left no longer matters.
    fn keeps_sign_near(&self, centre: &Int, exponent: i64) -> bool {
        let precision = self.accurate_value(centre, exponent, 16).precision();
        let point = Ball::dyadic(centre.clone(), exponent, precision);
        let offset = Ball::dyadic(Int::from(2), exponent, precision).symmetric_hull();
        let mut terms =
            Vec::from_iter(self.0.iter().map(|it| Ball::integer(it.clone(), precision)));
        let split = (precision as usize / centre.bits() as usize + 1).min(terms.len());
        for done in 0..split {
            for power in (done..terms.len() - 1).rev() {
                terms[power] = &terms[power] + &(&terms[power + 1] * &point);
            }
        }
        let horner = |terms: &[Ball], at: &Ball, start: Ball| {
            terms.iter().rfold(start, |sum, term| sum * at + term)
        };
        let zero = Ball::integer(0, precision);
        let rest = horner(&terms[split..], &(point + &offset), zero);
        !horner(&terms[..split], &offset, rest).contains_zero()
    }
}
