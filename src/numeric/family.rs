//! Systems with parameters, and paths between their instances.

use std::f64::consts::TAU;

use num_complex::Complex64;

use super::Linearisation;
use crate::arith::{Complex, Real, Scalar};

/// A path takes the root that this many squarings undo. That is nearly a logarithm, and far cheaper.
const SQUARINGS: u32 = 5;

/// One square system over the complex numbers.
pub(crate) trait Instance<T: Real> {
    fn linearise(&self, point: &[Complex<T>]) -> Option<Linearisation<Complex<T>>>;
    fn residuals(&self, point: &[Complex<T>]) -> Option<Vec<Complex<T>>>;
    /// For each coordinate, its distance from the nearest place where the system is singular.
    /// Steps are measured in these units.
    fn room(&self, point: &[Complex<T>]) -> Vec<f64>;
    /// How far the point is from the roots that are not wanted, relative to its size.
    fn clearance(&self, point: &[Complex<T>]) -> f64;
}

/// Systems with nonzero complex parameters. The pairs (parameters, root) must form an irreducible
/// variety, so that loops in the parameters lead from any root to any other.
pub(crate) trait Family: Sync {
    fn instance<T: Real>(&self, parameters: Vec<Complex<T>>) -> Option<impl Instance<T>>;
    /// The parameters of the instance to be solved, which are real.
    fn target<T: Real>(&self, bits: u32) -> Vec<Complex<T>>;
    /// Parameters and one root of them, made from the random numbers that `draw` gives.
    fn solved_instance(&self, draw: impl FnMut() -> Complex<f64>) -> Option<(Point, Point)>;
}

/// Parameters or a root, in double precision.
pub(crate) type Point = Vec<Complex<f64>>;

/// A number of either sign, and of a size near 1.
pub(super) fn random_real(rng: &mut fastrand::Rng) -> Complex<f64> {
    let re = (2.0 * rng.f64() - 1.0).exp().copysign(rng.f64() - 0.5);
    Complex { re, im: 0.0 }
}

/// The largest step in units of the room.
pub(super) fn relative_size<T: Real>(step: &[Complex<T>], room: &[f64]) -> f64 {
    let sizes = step.iter().zip(room).map(|(step, room)| step.size() / room);
    sizes.max_by(f64::total_cmp).unwrap_or(0.0)
}

/// A path on which a high root of each parameter follows a parabola. Time runs from 1 down to 0,
/// so that it keeps its relative precision near the end, where the roots may be ill-conditioned.
/// It holds, for each parameter, that root of `start/end` less 1, and the parabola's bulge.
#[derive(Default)]
pub(super) struct Path(Vec<(Complex64, Complex64)>);

impl Path {
    /// A random path; a larger `bulge` makes it wind round more branch points.
    pub(super) fn new(start: &Point, end: &Point, bulge: f64, rng: &mut fastrand::Rng) -> Self {
        let order = f64::from(1 << SQUARINGS);
        let plain = |value: &Complex<f64>| Complex64::new(value.re, value.im);
        let shape = start.iter().zip(end).map(|(start, end)| {
            let ratio = ((plain(start) / plain(end)).ln() / order).exp() - 1.0;
            let size = random_real(rng).re * bulge / order;
            (ratio, Complex64::from_polar(size, TAU * rng.f64()))
        });
        Self(shape.collect())
    }

    pub(super) fn parameters<T: Real>(&self, end: &[Complex<T>], time: f64) -> Vec<Complex<T>> {
        let at = |(end, (ratio, bulge)): (&Complex<T>, &(Complex64, Complex64))| {
            // The power less 1, without cancellation.
            let root = (ratio + bulge * (1.0 - time)) * time;
            let excess = (0..SQUARINGS).fold(root, |excess, _| excess * (excess + 2.0));
            let part = |part: f64| T::from_f64(part, end.bits());
            Complex::new(part(excess.re), part(excess.im)) * end + end
        };
        end.iter().zip(&self.0).map(at).collect()
    }
}
