//! A parametrisation over the integers, guessed from approximations to all of its points.
//!
//! `f = Π (X − T)` and `g_k = Σ x_k · f/(X − T)` are multiplied out in fixed point by a product
//! tree. They have rational coefficients only if the points are closed under conjugation over Q.
//! Nothing here is rigorous, so the result must be checked against the equations.

use rayon::prelude::*;

use super::univariate::IntPoly;
use super::{Coordinate, Parametrisation};
use crate::arith::{Complex, Float, Int, Real, Scalar};
use crate::{Control, Result};

/// A fraction is believed when it explains this many bits more than it takes to write down.
const MARGIN_BITS: u64 = 40;

/// A real point, or a point that stands for itself and its complex conjugate.
struct Point<'a> {
    coordinates: &'a [Complex<Float>],
    is_real: bool,
    /// The value of `T`.
    parameter: Complex<Float>,
}

/// Points known to `bits` bits.
pub(crate) struct Approximations<'a> {
    points: Vec<Point<'a>>,
    bits: u32,
    /// `T` is the number whose digits in this base are the coordinates.
    base: u32,
    /// How many of the last bits of a sum over the points are noise.
    rounding_bits: u64,
    /// How many bits multiplying out can lose: the logarithm of `Π (1 + |T|)`.
    pub(crate) growth_bits: u32,
}

impl<'a> Approximations<'a> {
    /// Takes at least one point, each with whether it is real. `T` is the last coordinate if that
    /// tells the points apart, and otherwise a linear form.
    pub(crate) fn new(given: &[(&'a [Complex<Float>], bool)], bits: u32) -> Self {
        let in_base = |base: u32| {
            let [zero, radix] = [0, base].map(|it| Complex::from_f64(it.into(), bits));
            let append = |sum: Complex<Float>, digit| sum * &radix + digit;
            let points = given.iter().map(|&(coordinates, is_real)| Point {
                coordinates,
                is_real,
                parameter: coordinates.iter().fold(zero.clone(), append),
            });
            (base, Vec::from_iter(points))
        };
        let separating = (0..16).map(in_base).find(|it| are_distinct(&it.1, bits));
        let (base, points) = separating.unwrap_or_else(|| in_base(0));
        let sizes = given.iter().flat_map(|it| it.0).map(Scalar::size);
        let growth = points.iter().map(|point| {
            let Complex { re, im } = &point.parameter;
            (1.0 + re.to_f64().hypot(im.to_f64())).log2() * if point.is_real { 1.0 } else { 2.0 }
        });
        Self {
            rounding_bits: (sizes.fold(1.0, f64::max) * points.len() as f64).log2() as u64 + 12,
            growth_bits: growth.sum::<f64>() as u32 + 1,
            points,
            bits,
            base,
        }
    }

    /// The trace test: whether the sum of each coordinate over the points looks rational. A set
    /// with an irrational point missing fails; so does a full one, at too low a precision. Returns
    /// the bits of the traces' common denominator.
    pub(crate) fn rational_traces(&self) -> Option<u32> {
        let mut denominator = Int::one();
        for index in 0..self.points[0].coordinates.len() {
            let shares = self.points.iter().map(|point| {
                let doubled = i64::from(self.bits) + i64::from(!point.is_real);
                point.coordinates[index].re.to_fixed(doubled)
            });
            denominator *= self.lacking_factor(&denominator, &shares.sum(), self.rounding_bits)?;
        }
        Some(denominator.bits() as u32)
    }

    /// `None` if some coefficient does not look rational at this precision.
    pub(crate) fn parametrisation(&self, control: &Control) -> Result<Option<Parametrisation>> {
        let (monic, _) = self.product(&self.points, 0, control)?;
        let Some((eliminant, leading)) = self.cleared(&monic, &Int::one()) else {
            return Ok(None);
        };
        let dimension = self.points[0].coordinates.len();
        let (_, numerators) = self.product(&self.points, dimension, control)?;
        let coordinate = |numerator| self.cleared(numerator, &leading).map(Coordinate::new);
        let coordinates: Option<_> = numerators.iter().map(coordinate).collect();
        let weight = |power: usize| Int::from(self.base).pow(power as u32);
        Ok(coordinates.map(|coordinates| Parametrisation {
            eliminant,
            coordinates,
            form: Some((0..dimension).rev().map(weight).collect()),
        }))
    }

    /// `f` and the first `count` of the `g_k` for some of the points, times `2^bits`.
    fn product(
        &self,
        points: &[Point<'_>],
        count: usize,
        control: &Control,
    ) -> Result<(IntPoly, Vec<IntPoly>)> {
        if let [point] = points {
            return Ok(self.leaf(point, &point.coordinates[..count]));
        }
        let (first, second) = points.split_at(points.len() / 2);
        let half = |points| self.product(points, count, control);
        let (left, right) = rayon::join(|| half(first), || half(second));
        let ((left, left_numerators), (right, right_numerators)) = (left?, right?);
        control.report("multiplying out the roots", points.len() as u64, None)?;
        let rescaled = |product: IntPoly| product.map(|term| term >> self.bits.into());
        let pairs = left_numerators.par_iter().zip(&right_numerators);
        let merged = pairs.map(|(own, other)| rescaled(&(own * &right) + &(other * &left)));
        let numerators = || merged.collect();
        Ok(rayon::join(|| rescaled(&left * &right), numerators))
    }

    fn leaf(&self, point: &Point<'_>, coordinates: &[Complex<Float>]) -> (IntPoly, Vec<IntPoly>) {
        let (value, one) = (&point.parameter, Int::one() << self.bits.into());
        let fixed = |number: &Float| number.to_fixed(self.bits.into());
        let dot =
            |x: &Complex<Float>| fixed(&(x.re.clone() * &value.re + &(x.im.clone() * &value.im)));
        let factor = IntPoly::new(match point.is_real {
            true => vec![-fixed(&value.re), one],
            false => vec![dot(value), -fixed(&value.re) << 1, one],
        });
        let numerators = coordinates.iter().map(|x| match point.is_real {
            true => vec![fixed(&x.re)],
            false => vec![-dot(x) << 1, fixed(&x.re) << 1],
        });
        (factor, numerators.map(IntPoly::new).collect())
    }

    /// The polynomial times `known` and the least further factor that makes it integral, and that
    /// factor. From the top coefficient down, each adds only a little to it.
    fn cleared(&self, polynomial: &IntPoly, known: &Int) -> Option<(IntPoly, Int)> {
        let noise_bits = self.rounding_bits + u64::from(self.growth_bits);
        let mut denominator = known.clone();
        for coefficient in polynomial.coefficients().iter().rev() {
            denominator *= self.lacking_factor(&denominator, coefficient, noise_bits)?;
        }
        let nearest =
            |it: &Int| (((it * &denominator) >> u64::from(self.bits - 1)) + Int::one()) >> 1;
        Some((polynomial.map(nearest), denominator.div_exact(known)))
    }

    /// The least factor that brings `denominator` times `value / 2^bits` within the noise of an
    /// integer. It is the denominator of a convergent.
    fn lacking_factor(&self, denominator: &Int, value: &Int, noise_bits: u64) -> Option<Int> {
        let (bits, noise_bits) = (u64::from(self.bits), noise_bits + denominator.bits());
        let scaled = value * denominator;
        let mut remainders = (Int::one() << bits, &scaled - (&scaled >> bits << bits));
        let mut factors = (Int::zero(), Int::one());
        while 2 * factors.1.bits() + noise_bits + MARGIN_BITS <= bits {
            if remainders.1.bits() <= noise_bits + factors.1.bits() {
                return Some(factors.1);
            }
            let (quotient, remainder) = remainders.0.div_rem(&remainders.1);
            remainders = (remainders.1, remainder);
            factors = (factors.1.clone(), factors.0 + quotient * factors.1);
        }
        None
    }
}

/// Whether `T` differs at all the points and their conjugates.
fn are_distinct(points: &[Point<'_>], bits: u32) -> bool {
    let is_noise = |difference: Float| difference.log2_bound() < -i64::from(bits / 2);
    let rough = Vec::from_iter(points.iter().map(|point| point.parameter.re.to_f64()));
    points.iter().enumerate().all(|(index, point)| {
        let Complex { re, im } = &point.parameter;
        let collides = |(other, rough_other): (&Point<'_>, &f64)| {
            let other = &other.parameter;
            (rough_other - rough[index]).abs() <= 1e-9 * (1.0 + rough[index].abs())
                && is_noise(re.clone() - &other.re)
                && (is_noise(im.clone() - &other.im) || is_noise(im.clone() + &other.im))
        };
        (point.is_real || !is_noise(im.clone()))
            && !points[..index].iter().zip(&rough).any(collides)
    })
}
