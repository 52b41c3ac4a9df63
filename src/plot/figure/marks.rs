//! Draws a series, or a heat map with its colour bar.

use kurbo::Rect;

use super::axis::{LABEL_SIZE, TICK_LENGTH, TICK_SIZE};
use super::frame::Frame;
use super::svg::{Anchor, Svg, outline};
use super::{Colour, HeatMap, Series, Shape};

/// The colours of a heat map: as many as the eye tells apart.
const LEVELS: usize = 128;

/// Draws at most `allowance` points.
pub(super) fn draw(svg: &mut Svg, series: &Series, frame: &Frame, allowance: usize) {
    match series.shape {
        Shape::Dots | Shape::Rings => {
            let kept = frame.thinned(series, allowance).into_iter();
            svg.points(kept.map(|point| frame.place(point)), series, series.size);
        }
        Shape::Cells => {
            let cells = series.points.iter();
            svg.boxes(cells.flat_map(|&it| frame.visible_cell(it)), series.colour);
        }
        _ => svg.lines(&frame.stretches(series), series),
    }
}

pub(super) fn draw_heat_map(svg: &mut Svg, map: &HeatMap, bounds: Rect) {
    let (scale, top) = (map.scale(), (LEVELS - 1) as f64);
    svg.mosaic(bounds, map.cells(), &|column, row| {
        let level = (scale.fraction(map.values[column][row]) * top).round();
        (!level.is_nan()).then(|| Colour::ramp(level / top))
    });

    let bar = Rect::new(bounds.x1 + 12.0, bounds.y0, bounds.x1 + 26.0, bounds.y1);
    let shade = |_, row| Some(Colour::ramp(row as f64 / top));
    svg.mosaic(bar, (1, LEVELS), &shade);
    let ticks = map.bar.ticks(scale, bar.height() / 60.0);
    let (mut lines, end) = (vec![outline(bar)], bar.x1 + TICK_LENGTH);
    for (value, number) in &ticks.marks {
        let y = bar.y1 - scale.fraction(*value) * bar.height();
        lines.push(vec![(bar.x1, y), (end, y)]);
        svg.text(number, (end + 3.0, y), TICK_SIZE, Anchor::Start);
    }
    svg.hairlines(&lines, Colour::BLACK);
    let at = (end + ticks.widest() + 18.0, bar.center().y);
    svg.text(&ticks.label, at, LABEL_SIZE, Anchor::Upright);
}
