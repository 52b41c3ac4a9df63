//! Collects any number of points in one pass and bounded memory, keeping one for each spot on the
//! page. Along an axis that has no range yet, the grid of spots widens as points fall outside it.

use super::figure::Point;
use super::{Axis, Series, Shape};
use crate::Result;
use crate::positions::Source;

/// The spots along each axis. Even a grid that is twice as wide as its points has one to a pixel.
const SPOTS: usize = 1400;

/// The points of `count` series. `sort` says in which series a position is drawn, if any, and where.
pub(super) fn gather(
    source: Source,
    axes: [&Axis; 2],
    count: usize,
    mut sort: impl FnMut(f64, f64) -> Option<(usize, Point)>,
) -> Result<Vec<Vec<Point>>> {
    let empty = |_| Cloud {
        rulers: axes.map(Ruler::new),
        occupied: vec![false; (SPOTS + 1) * (SPOTS + 1)],
        points: Vec::new(),
    };
    let mut clouds: Vec<Cloud> = (0..count).map(empty).collect();
    source.for_each_batch(|batch| {
        for (series, point) in batch.iter().filter_map(|&(x, y)| sort(x, y)) {
            clouds[series].add(point);
        }
    })?;
    Ok(clouds.into_iter().map(|cloud| cloud.points).collect())
}

/// One series, of the `value` of each position against its `x`.
pub(super) fn single(of: Source, axes: [&Axis; 2], value: fn(f64, f64) -> f64) -> Result<Series> {
    let points = gather(of, axes, 1, |x, y| Some((0, (x, value(x, y)))))?;
    Ok(Series::new(Shape::Dots, points.concat()))
}

struct Cloud {
    rulers: [Ruler; 2],
    occupied: Vec<bool>,
    points: Vec<Point>,
}

impl Cloud {
    #[inline(always)]
    fn add(&mut self, point: Point) {
        match self.spot(point) {
            Some(spot) if std::mem::replace(&mut self.occupied[spot], true) => {}
            Some(_) => self.points.push(point),
            None if self.rulers[0].admits(point.0) && self.rulers[1].admits(point.1) => {
                self.widen(point)
            }
            None => {}
        }
    }

    #[inline]
    fn spot(&self, (x, y): Point) -> Option<usize> {
        Some(self.rulers[0].spot(x)? * (SPOTS + 1) + self.rulers[1].spot(y)?)
    }

    #[cold]
    #[inline(never)]
    fn widen(&mut self, outsider: Point) {
        let mut points = std::mem::take(&mut self.points);
        points.push(outsider);
        self.rulers[0].hold(points.iter().map(|point| point.0));
        self.rulers[1].hold(points.iter().map(|point| point.1));
        self.occupied.fill(false);
        points.into_iter().for_each(|point| self.add(point));
    }
}

/// The spots along one axis.
struct Ruler {
    is_log: bool,
    is_fixed: bool,
    /// Where they begin, and how many there are to a unit of the value or of its logarithm.
    start: f64,
    density: f64,
}

impl Ruler {
    fn new(axis: &Axis) -> Ruler {
        let mut ruler = Ruler {
            is_log: axis.log,
            is_fixed: axis.range.is_some(),
            start: f64::NAN,
            density: 0.0,
        };
        if let Some((low, high)) = axis.range {
            ruler.span(ruler.straighten(low), ruler.straighten(high));
        }
        ruler
    }

    fn span(&mut self, low: f64, high: f64) {
        (self.start, self.density) = (low, SPOTS as f64 / (high - low));
    }

    /// The bits of a float rise almost as its logarithm does, which is enough to space the spots
    /// and costs nothing.
    #[inline]
    fn straighten(&self, value: f64) -> f64 {
        let bits = (value.to_bits() as i64).wrapping_sub(1_f64.to_bits() as i64);
        if self.is_log { bits as f64 } else { value }
    }

    #[inline]
    fn spot(&self, value: f64) -> Option<usize> {
        let place = (self.straighten(value) - self.start) * self.density;
        // Adding this rounds into the low bits, several times as fast as a cast.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let spot = (place + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits());
        (spot <= SPOTS as u64).then_some(spot as usize)
    }

    /// Whether the value has a spot, or could be given one.
    fn admits(&self, value: f64) -> bool {
        match self.is_fixed {
            true => self.spot(value).is_some(),
            false => value.is_finite() && (value > 0.0 || !self.is_log),
        }
    }

    /// Leaves half the values' width to spare on each side, so that this is seldom needed again.
    fn hold(&mut self, values: impl Iterator<Item = f64> + Clone) {
        if !self.is_fixed {
            let low = self.straighten(values.clone().fold(f64::MAX, f64::min));
            let high = self.straighten(values.fold(f64::MIN, f64::max));
            let spare = ((high - low) / 2.0).max(1e-12 * high.abs().max(1.0));
            self.span(low - spare, high + spare);
        }
    }
}
