//! Where data goes on the page: clipped to the frame, and thinned to what the eye can tell apart.

use kurbo::Rect;
use rustc_hash::FxHashSet;

use super::axis::Ticks;
use super::{Panel, Point, Scale, Series, Shape};
use crate::{Error, Result};

const SMALLEST_SIDE: f64 = 30.0;

/// The part of the page between the axes. Down the page `y` grows, so `bounds.y1` is its bottom.
pub(super) struct Frame {
    pub(super) bounds: Rect,
    pub(super) x: Scale,
    pub(super) y: Scale,
    pub(super) x_ticks: Ticks,
    pub(super) y_ticks: Ticks,
}

impl Frame {
    /// As much of `bounds` as the panel's shape allows. `ticks` says how many a width and a height
    /// should have.
    pub(super) fn new(
        panel: &Panel,
        mut bounds: Rect,
        ticks: fn(f64, f64) -> (f64, f64),
    ) -> Result<Frame> {
        if bounds.width().min(bounds.height()) < SMALLEST_SIDE {
            return Err(Error::input(
                "at this size the labels, legend and caption leave no room for the picture",
            ));
        }
        let points = panel.series.iter().flat_map(|series| &series.points);
        let x = panel.x.scale(points.clone().map(|point| point.0));
        let y = panel.y.scale(points.map(|point| point.1));
        if panel.to_scale {
            let (across, up) = (x.high - x.low, y.high - y.low);
            let unit = (bounds.width() / across).min(bounds.height() / up);
            let left = bounds.center().x - unit * across / 2.0;
            bounds = Rect::from_origin_size((left, bounds.y0), (unit * across, unit * up));
        }
        let (across, up) = ticks(bounds.width(), bounds.height());
        Ok(Frame {
            bounds,
            x,
            y,
            x_ticks: panel.x.ticks_apart(x, across, bounds.width()),
            y_ticks: panel.y.ticks(y, up),
        })
    }

    pub(super) fn place(&self, (x, y): Point) -> Point {
        let across = self.x.fraction(x) * self.bounds.width();
        let up = self.y.fraction(y) * self.bounds.height();
        (self.bounds.x0 + across, self.bounds.y1 - up)
    }

    /// The inverse of [`place`](Frame::place).
    pub(super) fn value(&self, (across, down): Point) -> Point {
        let x = (across - self.bounds.x0) / self.bounds.width();
        let y = (self.bounds.y1 - down) / self.bounds.height();
        (self.x.value(x), self.y.value(y))
    }

    /// Of the points in the frame, one from each cell of the finest grid that leaves at most
    /// `allowance`.
    pub(super) fn thinned(&self, series: &Series, allowance: usize) -> Vec<Point> {
        let mut kept = series.points.clone();
        kept.retain(|&(x, y)| self.x.holds(x) && self.y.holds(y));
        let mut grid = (series.size / 4.0).max(0.25);
        loop {
            let mut seen = FxHashSet::default();
            let cell = |(x, y): Point| ((x / grid) as i32, (y / grid) as i32);
            kept.retain(|&point| seen.insert(cell(self.place(point))));
            if kept.len() <= allowance.max(1) {
                return kept;
            }
            grid *= 1.25;
        }
    }

    /// The visible stretches, on the page, of a series that is a line.
    pub(super) fn stretches(&self, series: &Series) -> Vec<Vec<Point>> {
        let corners: Vec<Point> = match series.shape {
            Shape::Straight(slope, intercept) => {
                // On a logarithmic axis the line is a curve.
                let steps = if self.x.log { 64 } else { 1 };
                let xs = (0..=steps).map(|step| self.x.value(f64::from(step) / f64::from(steps)));
                xs.map(|x| (x, slope * x + intercept)).collect()
            }
            Shape::Vertical(x) => vec![(x, self.y.low), (x, self.y.high)],
            _ => series.points.clone(),
        };
        let mut stretches: Vec<Vec<Point>> = Vec::new();
        let segments = corners.array_windows();
        for [from, to] in segments.filter_map(|&[a, b]| self.clip(self.place(a), self.place(b))) {
            match stretches.last_mut() {
                Some(stretch) if stretch.last() == Some(&from) => stretch.push(to),
                _ => stretches.push(vec![from, to]),
            }
        }
        stretches
    }

    /// The part of a segment within the frame (Liang and Barsky's method). Viewers and TeX cannot
    /// be left to clip, since they fail on far points.
    fn clip(&self, from: Point, to: Point) -> Option<[Point; 2]> {
        let across = (from.0, to.0, self.bounds.x0, self.bounds.x1);
        let down = (from.1, to.1, self.bounds.y0, self.bounds.y1);
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (start, end, low, high) in [across, down] {
            if !(start + end).is_finite() || start.max(end) < low || start.min(end) > high {
                return None;
            }
            if start != end {
                let [a, b] = [low, high].map(|edge| (edge - start) / (end - start));
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            }
        }
        let at = |part: f64| {
            let mix = |from: f64, to: f64| from * (1.0 - part) + to * part;
            (mix(from.0, to.0), mix(from.1, to.1))
        };
        (enter <= leave).then(|| [at(enter), at(leave)])
    }

    /// A cell is at least a hairline wide, so that a lone one in a large plane shows.
    pub(super) fn visible_cell(&self, (x, y): Point) -> Option<Rect> {
        const THINNEST: f64 = 0.8;
        let [a, b] = [-0.5, 0.5].map(|half| self.place((x + half, y + half)));
        let cell = Rect::from_points(a, b);
        let extra = |side: f64| (THINNEST - side).max(0.0) / 2.0;
        let cell = cell.inflate(extra(cell.width()), extra(cell.height()));
        Some(cell.intersect(self.bounds)).filter(|visible| visible.area() > 0.0)
    }
}
