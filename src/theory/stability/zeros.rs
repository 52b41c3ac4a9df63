//! All zeros of an analytic function in a rectangle.
//!
//! The argument principle counts them. A rectangle is cut in two until it holds one zero, which
//! Newton's method must then find inside it. So a miscount ends in an error, not in a wrong list,
//! unless it hides a zero outright; the steps along the edges are kept short against that.

use std::f64::consts::TAU;
use std::ops::Range;

use num_complex::Complex64;

use crate::{Control, Error, Result};

/// The most that `log f` may change over a step, judged by its derivative at either end.
const MAX_CHANGE: f64 = 1.5;
/// The most by which the change over a step may differ from the trapezoid rule's.
const MAX_SURPRISE: f64 = 0.3;
/// Zeros in a rectangle this small are taken for one multiple zero.
const CLUSTER: f64 = 1e-6;
const NEWTON_STEPS: usize = 16;
/// Where a rectangle is cut, and how far its outline is widened, at each attempt.
const CUTS: [f64; 4] = [0.4871, 0.5633, 0.3917, 0.6529];
const MARGINS: [f64; 4] = [0.0031, 0.0073, 0.0119, 0.0167];

/// The logarithm of a function at a point, on any branch, and the derivative of that logarithm.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) point: Complex64,
    pub(super) log: Complex64,
    pub(super) rate: Complex64,
}

impl Sample {
    /// The change of the logarithm on the way to a near neighbour.
    fn change_to(&self, next: &Sample) -> Complex64 {
        let change = next.log - self.log;
        Complex64::new(change.re, change.im - TAU * (change.im / TAU).round())
    }
}

pub(super) trait Analytic {
    /// `None` at a zero.
    fn sample(&self, point: Complex64) -> Option<Sample>;

    /// A step from `point` that is too short to pass over a whole oscillation.
    fn longest_step(&self, point: Complex64) -> f64;
}

/// The least distance that counts near `point`. Newton's method ends with a shorter step, and an
/// edge that needs one runs through a zero and is moved.
fn grain(point: Complex64) -> f64 {
    1e-8 + 16.0 * f64::EPSILON * point.l1_norm()
}

/// Close samples along a side, from left to right or from bottom to top.
type Edge = Vec<Sample>;

/// The bottom and top edges, then the left and right ones.
struct Rectangle([[Edge; 2]; 2]);

impl Rectangle {
    fn corners(&self) -> (Complex64, Complex64) {
        let [bottom, top] = &self.0[0];
        (bottom[0].point, top[top.len() - 1].point)
    }

    /// The number of zeros inside and, roughly, their mean.
    fn census(&self) -> (i64, Complex64) {
        let [[bottom, top], [left, right]] = &self.0;
        let origin = bottom[0].point;
        let (mut change, mut moment) = (Complex64::ZERO, Complex64::ZERO);
        for (edge, sense) in [(bottom, 1.0), (right, 1.0), (top, -1.0), (left, -1.0)] {
            for [from, to] in edge.array_windows() {
                let step = from.change_to(to) * sense;
                change += step;
                moment += step * ((from.point + to.point) / 2.0 - origin);
            }
        }
        ((change.im / TAU).round() as i64, origin + moment / change)
    }
}

struct Search<'a, F> {
    function: &'a F,
    control: &'a Control,
}

/// The zeros whose real and imaginary parts lie in these ranges, each as often as its multiplicity.
pub(super) fn zeros(
    function: &impl Analytic,
    real: &Range<f64>,
    imaginary: &Range<f64>,
    control: &Control,
) -> Result<Vec<Complex64>> {
    let search = Search { function, control };
    let zeros = MARGINS.into_iter().find_map(|margin| {
        let margin = Complex64::new(margin, margin);
        let low = Complex64::new(real.start, imaginary.start) - margin;
        search.zeros_in(search.outline(low, Complex64::new(real.end, imaginary.end) + margin)?)
    });
    control.check()?;
    let mut zeros = zeros.ok_or_else(|| {
        Error::limit(format!(
            "the modes with frequencies from {:.0} to {:.0} cannot be told apart in double \
             precision; try a higher bound or a narrower window",
            imaginary.start.max(0.0),
            imaginary.end
        ))
    })?;
    zeros.retain(|zero| real.contains(&zero.re) && imaginary.contains(&zero.im));
    Ok(zeros)
}

impl<F: Analytic> Search<'_, F> {
    fn zeros_in(&self, whole: Rectangle) -> Option<Vec<Complex64>> {
        let (mut pending, mut zeros) = (vec![whole], Vec::new());
        while let Some(rectangle) = pending.pop() {
            let (count, mean) = rectangle.census();
            let (low, high) = rectangle.corners();
            match usize::try_from(count).ok()? {
                0 => {}
                1 if let Some(zero) = self.newton(mean, low, high) => zeros.push(zero),
                count if (high - low).l1_norm() < CLUSTER => zeros.extend(vec![mean; count]),
                _ => pending.extend(CUTS.iter().find_map(|&share| self.cut(&rectangle, share))?),
            }
        }
        Some(zeros)
    }

    fn newton(&self, mut point: Complex64, low: Complex64, high: Complex64) -> Option<Complex64> {
        let confined = |Complex64 { re, im }| {
            Complex64::new(re.clamp(low.re, high.re), im.clamp(low.im, high.im))
        };
        for _ in 0..NEWTON_STEPS {
            point = confined(point);
            let Some(sample) = self.function.sample(point) else {
                return point.is_finite().then_some(point);
            };
            let step = sample.rate.inv();
            point -= step;
            if step.l1_norm() < grain(point) {
                return (point == confined(point)).then_some(point);
            }
        }
        None
    }

    fn outline(&self, low: Complex64, high: Complex64) -> Option<Rectangle> {
        let corner = |re: f64, im: f64| self.function.sample(Complex64::new(re, im));
        let bottom = [corner(low.re, low.im)?, corner(high.re, low.im)?];
        let top = [corner(low.re, high.im)?, corner(high.re, high.im)?];
        Some(Rectangle([
            [self.edge(bottom[0], bottom[1])?, self.edge(top[0], top[1])?],
            [self.edge(bottom[0], top[0])?, self.edge(bottom[1], top[1])?],
        ]))
    }

    /// Cuts the longer sides at this share of their length.
    fn cut(&self, rectangle: &Rectangle, share: f64) -> Option<[Rectangle; 2]> {
        let (low, high) = rectangle.corners();
        let long = usize::from(high.im - low.im > high.re - low.re);
        let [first, second] = &rectangle.0[long];
        let [first_start, first_end] = self.split(first, share)?;
        let [second_start, second_end] = self.split(second, share)?;
        let across = self.edge(first_end[0], second_end[0])?;
        let [near, far] = rectangle.0[1 - long].clone();
        let halves = [
            [[first_start, second_start], [near, across.clone()]],
            [[first_end, second_end], [across, far]],
        ];
        Some(halves.map(|mut edges| {
            edges.swap(0, long);
            Rectangle(edges)
        }))
    }

    fn split(&self, edge: &[Sample], share: f64) -> Option<[Edge; 2]> {
        let (start, end) = (edge[0].point, edge[edge.len() - 1].point);
        let joint = self.function.sample(start + (end - start) * share)?;
        let progress = |sample: &Sample| (sample.point - start).l1_norm();
        let after = edge.partition_point(|sample| progress(sample) <= progress(&joint));
        let (mut head, mut tail) = (edge[..after].to_vec(), self.edge(joint, *edge.get(after)?)?);
        self.extend(&mut head, joint)?;
        tail.extend_from_slice(&edge[after + 1..]);
        Some([head, tail])
    }

    fn edge(&self, from: Sample, to: Sample) -> Option<Edge> {
        let mut edge = vec![from];
        self.extend(&mut edge, to)?;
        Some(edge)
    }

    /// Continues an edge to `end`, halving steps until each is safe.
    fn extend(&self, edge: &mut Edge, end: Sample) -> Option<()> {
        self.control.check().ok()?;
        let mut ahead = vec![end];
        while let (Some(&from), Some(&to)) = (edge.last(), ahead.last()) {
            let step = to.point - from.point;
            let (early, late) = (from.rate * step, to.rate * step);
            let surprise = from.change_to(&to) - (early + late) / 2.0;
            if step.l1_norm() <= self.function.longest_step(from.point)
                && early.norm_sqr().max(late.norm_sqr()) <= MAX_CHANGE.powi(2)
                && surprise.norm_sqr() <= MAX_SURPRISE.powi(2)
            {
                edge.extend(ahead.pop());
            } else if step.l1_norm() < grain(from.point) {
                return None;
            } else {
                ahead.push(self.function.sample(from.point + step / 2.0)?);
            }
        }
        Some(())
    }
}
