//! The legend, in centred rows under its panel, where it hides no data.

use itertools::Itertools;
use kurbo::Rect;

use super::font::text_width;
use super::svg::{Anchor, Svg};
use super::{Panel, Series, Shape};

const TEXT_SIZE: f64 = 12.0;
pub(super) const ROW_HEIGHT: f64 = 19.0;
const SAMPLE_WIDTH: f64 = 22.0;
const GAP: f64 = 18.0;

fn width(entries: &[&Series]) -> f64 {
    let of = |entry: &&Series| SAMPLE_WIDTH + 4.0 + text_width(&entry.label, TEXT_SIZE) + GAP;
    entries.iter().map(of).sum()
}

/// Rows of at most `room`, with each label once.
pub(super) fn rows(panel: &Panel, room: f64) -> Vec<Vec<&Series>> {
    let mut rows: Vec<Vec<&Series>> = Vec::new();
    let entries = panel.series.iter().filter(|entry| !entry.label.is_empty());
    for entry in entries.unique_by(|entry| &entry.label) {
        match rows.last_mut() {
            Some(row) if width(row) + width(&[entry]) <= room => row.push(entry),
            _ => rows.push(vec![entry]),
        }
    }
    rows
}

/// Draws from the top of `area`, about `centre` as far as there is room.
pub(super) fn draw(svg: &mut Svg, panel: &Panel, area: Rect, centre: f64) {
    for (index, row) in rows(panel, area.width()).iter().enumerate() {
        let y = area.y0 + (index as f64 + 0.5) * ROW_HEIGHT;
        let length = width(row) - GAP / 2.0;
        let mut x = ((centre - length / 2.0).min(area.x1 - length)).max(area.x0);
        for &entry in row {
            let right = x + SAMPLE_WIDTH;
            let square = Rect::new(right - 11.0, y - 5.0, right - 1.0, y + 5.0);
            match entry.shape {
                Shape::Dots | Shape::Rings => svg.points([(right - 6.0, y)], entry, 8.0),
                Shape::Cells => svg.boxes([square], entry.colour),
                _ => svg.lines(&[vec![(x, y), (right, y)]], entry),
            }
            svg.text(&entry.label, (right + 4.0, y), TEXT_SIZE, Anchor::Start);
            x += width(&[entry]);
        }
    }
}
