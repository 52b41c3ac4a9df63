//! Where data goes on the page: clipped to the frame, and thinned to what the eye can tell apart.

use rustc_hash::FxHashSet;

use super::axis::Ticks;
use super::{Panel, Point, Scale, Series, Shape};
use crate::{Error, Result};

const SMALLEST_SIDE: f64 = 30.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rectangle {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

pub(super) struct Frame {
    pub(super) bounds: Rectangle,
    pub(super) x: Scale,
    pub(super) y: Scale,
    pub(super) x_ticks: Ticks,
    pub(super) y_ticks: Ticks,
}

impl Rectangle {
    pub(super) fn new((left, top): Point, width: f64, height: f64) -> Rectangle {
        Rectangle {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    pub(super) fn width(&self) -> f64 {
        self.right - self.left
    }

    pub(super) fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub(super) fn centre(&self) -> Point {
        (
            (self.left + self.right) / 2.0,
            (self.top + self.bottom) / 2.0,
        )
    }

    pub(super) fn outline(&self) -> Vec<Point> {
        let across = [self.left, self.right, self.right, self.left, self.left];
        let down = [self.top, self.top, self.bottom, self.bottom, self.top];
        across.into_iter().zip(down).collect()
    }
}

impl Frame {
    /// As much of `bounds` as the panel's shape allows. `ticks` says how many a width and a height
    /// should have.
    pub(super) fn new(
        panel: &Panel,
        mut bounds: Rectangle,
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
            let left = bounds.centre().0 - unit * across / 2.0;
            bounds = Rectangle::new((left, bounds.top), unit * across, unit * up);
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
        (self.bounds.left + across, self.bounds.bottom - up)
    }

    /// The inverse of [`place`](Frame::place).
    pub(super) fn value(&self, (across, down): Point) -> Point {
        let x = (across - self.bounds.left) / self.bounds.width();
        let y = (self.bounds.bottom - down) / self.bounds.height();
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
        let across = (from.0, to.0, self.bounds.left, self.bounds.right);
        let down = (from.1, to.1, self.bounds.top, self.bounds.bottom);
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
    pub(super) fn visible_cell(&self, (x, y): Point) -> Option<Rectangle> {
        const THINNEST: f64 = 0.8;
        let [a, b] = [-0.5, 0.5].map(|half| self.place((x + half, y + half)));
        let span = |a: f64, b: f64, low: f64, high: f64| {
            let extra = (THINNEST - (a - b).abs()).max(0.0) / 2.0;
            let (from, to) = ((a.min(b) - extra).max(low), (a.max(b) + extra).min(high));
            (from < to).then_some((from, to))
        };
        let (left, right) = span(a.0, b.0, self.bounds.left, self.bounds.right)?;
        let (top, bottom) = span(a.1, b.1, self.bounds.top, self.bounds.bottom)?;
        Some(Rectangle::new((left, top), right - left, bottom - top))
    }
}
