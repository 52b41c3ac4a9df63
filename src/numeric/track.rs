//! Following one root along a path: polynomial extrapolation, corrected by two Newton steps with
//! one Jacobian.
//!
//! The step size is set by how fast Newton's method contracts, which is what tells that the
//! prediction lies nearer to its own root than to another. A jump to another root is still
//! possible, so whoever collects roots must check that they have them all.

use std::collections::VecDeque;

use super::Instance;
use super::family::relative_size;
use crate::arith::{Complex, Real, Scalar};

/// Points that the predictor extrapolates from. More allow longer steps but amplify noise.
const ORDER: usize = 5;
const FIRST_STEP: f64 = 1e-3;
/// A step is refused if its first correction or its contraction exceeds this.
const MOST_ERROR: f64 = 0.1;
/// The error that the step size aims at: lower wastes steps, higher gets steps refused.
const AIMED_ERROR: f64 = 0.015;
/// A path is given up when its steps are this small a part of the time left.
const SHORTEST_STEP: f64 = 1e-7;

/// The root at time 0 that `start` at time 1 leads to, or `None` if the path was lost.
pub(super) fn track<T: Real, I: Instance<T>>(
    at: impl Fn(f64) -> Option<I>,
    start: Vec<Complex<T>>,
) -> Option<Vec<Complex<T>>> {
    let bits = start.first()?.bits();
    let noise = (-0.6 * f64::from(bits)).exp2();
    let mut history = VecDeque::from([(1.0, start)]);
    let mut step = FIRST_STEP;
    for _ in 0..40 * bits {
        let now = history.back()?.0;
        // A path that has not settled by now runs to a singular end, or needs more precision.
        if step < SHORTEST_STEP * now || now < noise {
            return None;
        }
        step = step.min(now);
        let time = now - step;
        let corrected =
            at(time).and_then(|instance| correct(&instance, extrapolate(&history, time), noise));
        let Some((point, error)) = corrected else {
            step *= 0.5;
            continue;
        };
        if time == 0.0 {
            let better = correct(&at(time)?, point.clone(), noise);
            return Some(better.map_or(point, |better| better.0));
        }
        let growth = (AIMED_ERROR / error).powf(1.0 / history.len() as f64);
        step *= growth.clamp(0.5, 2.0);
        if history.len() == ORDER {
            history.pop_front();
        }
        history.push_back((time, point));
    }
    None
}

fn extrapolate<T: Real>(history: &VecDeque<(f64, Vec<Complex<T>>)>, time: f64) -> Vec<Complex<T>> {
    let (_, latest) = &history[history.len() - 1];
    let mut prediction = latest.clone();
    // Differences from the latest point keep rounding in the weights away from the leading digits.
    for (node, point) in history.iter().rev().skip(1) {
        let others = history.iter().filter(|(other, _)| other != node);
        let factors = others.map(|(other, _)| (time - other) / (node - other));
        let weight = T::from_f64(factors.product(), latest[0].bits());
        for ((sum, value), base) in prediction.iter_mut().zip(point).zip(latest) {
            let change = value.clone() - base;
            *sum = Complex::new(change.re * &weight, change.im * &weight) + sum;
        }
    }
    prediction
}

/// The corrected point and the prediction's error, unless that is too large.
fn correct<T: Real>(
    instance: &impl Instance<T>,
    mut point: Vec<Complex<T>>,
    noise: f64,
) -> Option<(Vec<Complex<T>>, f64)> {
    let (room, system) = (instance.room(&point), instance.linearise(&point)?);
    let factors = system.jacobian.factor()?;
    let advance = |point: &mut Vec<Complex<T>>, residuals| {
        let step = factors.advance(point, residuals);
        Some(relative_size(&step, &room)).filter(|&size| size < MOST_ERROR)
    };
    let first = advance(&mut point, system.residuals)?;
    let residuals = instance.residuals(&point)?;
    let second = advance(&mut point, residuals)?;
    let contraction = if second > noise { second / first } else { 0.0 };
    (contraction < MOST_ERROR).then(|| (point, contraction.max(first)))
}
