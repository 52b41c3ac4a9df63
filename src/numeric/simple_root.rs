//! Simple roots of the target instance, sharpened to any precision.

use std::iter::zip;

use itertools::izip;

use super::family::relative_size;
use super::linear::Factors;
use super::newton::{polish, sharpen};
use super::{Family, Instance};
use crate::arith::{Complex, Float, Real, Scalar};

/// Newton steps allowed for reaching the noise from the end of a path.
const POLISHING_STEPS: usize = 8;
/// Bits carried beyond those that the conditioning is seen to cost.
const GUARD_BITS: u32 = 16;
/// Below this precision the cost of a number is mostly its allocation, and a Jacobian costs as much
/// as this many steps with an old one.
const SHORT_BITS: u32 = 700;
const SHORT_STEPS: u32 = 4;

/// How often a root may turn out less accurate than was thought before it counts as singular.
const MAX_SETBACKS: u32 = 12;

/// A real root, or a pair of conjugate ones. Its accuracy is an estimate, not a bound.
#[derive(Clone)]
pub(crate) struct Root {
    pub(crate) point: Vec<Complex<Float>>,
    pub(crate) is_real: bool,
    /// The distance within which another root is the same one, for each coordinate.
    blur: Vec<f64>,
    /// The units in which the accuracy of each coordinate is counted.
    room: Vec<f64>,
    /// The point in double precision, to tell most roots apart quickly.
    rough: Vec<Complex<f64>>,
    accurate_bits: u32,
    lost_bits: u32,
    /// The latest Jacobian, and the bits that each further step with it gains.
    jacobian: Factors<Complex<Float>>,
    gain: u32,
}

impl Root {
    /// Polishes a point in the precision it has. `None` if it does not prove to be a wanted root
    /// that is well enough conditioned for that precision.
    pub(super) fn polished<T: Real>(
        instance: &impl Instance<T>,
        point: Vec<Complex<T>>,
    ) -> Option<Self> {
        let bits = point.first()?.bits();
        let at_share = |share: f64| (-share * f64::from(bits)).exp2();
        let (mut last_step, mut steps) = (f64::INFINITY, 0);
        let system = |point: &[Complex<T>]| {
            (instance.clearance(point) >= at_share(0.5)).then(|| instance.linearise(point))?
        };
        let is_done = |point: &[Complex<T>], step: &[Complex<T>]| {
            let size = relative_size(step, &instance.room(point)).max(at_share(1.0));
            let previous = std::mem::replace(&mut last_step, size);
            steps += 1;
            size < at_share(0.88) || size > previous / 4.0 || steps == POLISHING_STEPS
        };
        let (point, jacobian) = polish(system, point, POLISHING_STEPS, is_done)?;
        if last_step.is_nan() || last_step > at_share(0.72) {
            return None;
        }
        let room = instance.room(&point);
        let crowding = relative_size(&point, &room).max(1.0);
        let accurate_bits = -last_step.log2() as u32;
        let blur: Vec<f64> = room.iter().map(|room| room * at_share(0.5)).collect();
        let is_real = point.iter().zip(&blur).all(|(x, blur)| x.im.size() < *blur);
        let exact = |x: &Complex<T>| match is_real {
            true => Complex::from_float(&x.re.convert(bits), bits),
            false => Complex::new(x.re.convert(bits), x.im.convert(bits)),
        };
        let point = Vec::from_iter(point.iter().map(exact));
        let lost_bits = (bits - accurate_bits).max(crowding.log2() as u32);
        Some(Self {
            rough: Complex::convert_all(&point, bits),
            point,
            is_real,
            blur,
            room,
            accurate_bits,
            lost_bits,
            jacobian: jacobian.map(exact),
            gain: accurate_bits.saturating_sub(lost_bits + 8),
        })
    }

    /// Whether the two are one root, or conjugates.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let near = |(a, b): (&Complex<f64>, &Complex<f64>)| {
            (a.re - b.re).abs() + (a.im.abs() - b.im.abs()).abs() < 1e-9 * a.size()
        };
        let matches = |seen: fn(&Complex<Float>) -> Complex<Float>| {
            izip!(&self.point, &other.point, &self.blur, &other.blur)
                .all(|(x, y, own, others)| (seen(y) - x).size() < own.max(*others))
        };
        zip(&self.rough, &other.rough).all(near)
            && (matches(Complex::clone) || matches(Complex::conjugate))
    }

    /// Newton steps, each nearly doubling the accuracy, until `bits` bits should be right.
    ///
    /// The size of each step shows how accurate its start was. Where that is less than was thought,
    /// the root is worse conditioned than it looked, and later steps allow for it. `target` is the
    /// family's, in a precision that serves most roots.
    pub(super) fn sharpen(
        &mut self,
        family: &impl Family,
        target: &[Complex<Float>],
        bits: u32,
    ) -> Option<()> {
        let round = Complex::convert_all::<Float>;
        let instance = |bits: u32| {
            family.instance(match bits <= target[0].bits() {
                true => round(target, bits),
                false => family.target(bits),
            })
        };
        let mut setbacks = 0..MAX_SETBACKS;
        while self.accurate_bits < bits {
            let guard = self.lost_bits + GUARD_BITS;
            let steps = if bits < SHORT_BITS { SHORT_STEPS } else { 1 };
            let mut goal = bits.min(self.accurate_bits + self.gain);
            if bits - self.accurate_bits > steps * self.gain {
                let doubled = (2 * self.accurate_bits).saturating_sub(self.lost_bits + 8);
                let reach = doubled.max(self.accurate_bits + 8);
                goal = bits;
                // Work back from the goal, so that the last and dearest step is a full one.
                while goal > reach {
                    goal = ((goal + self.lost_bits + 8).div_ceil(2)).min(goal - 8);
                }
            }
            let (high, low) = (goal + guard, goal - self.accurate_bits + guard);
            if goal - self.accurate_bits > self.gain {
                let rough = round(&self.point, low);
                self.jacobian = instance(low)?.linearise(&rough)?.jacobian.factor()?;
                self.gain = goal - self.accurate_bits;
            }
            let residuals = |x: &[Complex<Float>]| instance(high)?.residuals(x);
            let point = sharpen(residuals, &self.jacobian, &self.point, (low, high), round)?;
            let moves = izip!(&point, &self.point, &self.room).map(|(new, old, room)| {
                let step = new.clone() - old;
                room.log2() as i64 - step.re.log2_bound().max(step.im.log2_bound())
            });
            let shown = moves.min()?;
            let shortfall = i64::from(self.accurate_bits) - shown;
            if shortfall > 4 {
                setbacks.next()?;
                self.lost_bits += u32::try_from(shortfall).ok().filter(|_| shown > 0)?;
                (goal, self.gain) = (shown as u32, 0);
            }
            (self.point, self.accurate_bits) = (point, goal);
        }
        Some(())
    }
}
