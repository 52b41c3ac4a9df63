//! Places the titles, frames, ticks and caption of a figure.

use kurbo::{Insets, Rect};

use super::axis::{LABEL_SIZE, TICK_LENGTH, TICK_SIZE};
use super::font::text_width;
use super::frame::Frame;
use super::svg::{Anchor, Svg, outline};
use super::{Colour, Figure, Panel, Point, legend, marks};
use crate::Result;

/// The most points in a figure. At 16 bytes each they keep an SVG file under 2 MB.
const MAX_POINTS: usize = 100_000;
const TITLE_SIZE: f64 = 16.0;
const CAPTION_SIZE: f64 = 10.5;
const CAPTION_LEADING: f64 = 14.0;
/// Room to the left of a frame, above, to the right and below: for the numbers and labels.
const MARGINS: Insets = Insets::new(78.0, 12.0, 24.0, 48.0);
const COLOUR_BAR_ROOM: f64 = 72.0;

pub(super) fn draw(figure: &Figure) -> Result<String> {
    let (columns, rows) = (figure.columns as f64, figure.panels.chunks(figure.columns));
    let zoomed = figure.size.map(super::zoomed);
    let width = zoomed.map_or(figure.panel_size.0 * columns, |size| size.0);
    let legends = |row: &[Panel]| {
        let lines = row.iter().map(|it| legend::rows(it, width / columns).len());
        lines.max().unwrap_or(0) as f64 * legend::ROW_HEIGHT
    };
    let caption = wrapped(&figure.caption(), width - 20.0);
    let mut top = if figure.title.is_empty() { 4.0 } else { 30.0 };
    let all_legends: f64 = rows.clone().map(legends).sum();
    let words = top + all_legends + caption.len() as f64 * CAPTION_LEADING + 8.0;
    let height = zoomed.map_or(figure.panel_size.1 * rows.len() as f64 + words, |it| it.1);
    let panel_height = (height - words) / rows.len() as f64;

    let mut svg = Svg::default();
    let at = (width / 2.0, 20.0);
    write_fitted(&mut svg, &figure.title, at, TITLE_SIZE, width);
    for row in rows {
        for (column, panel) in row.iter().enumerate() {
            let corner = (column as f64 * width / columns, top);
            let area = Rect::from_origin_size(corner, (width / columns, panel_height));
            draw_panel(&mut svg, panel, area, figure.point_allowance(MAX_POINTS))?;
        }
        top += panel_height + legends(row);
    }
    for (index, line) in caption.iter().enumerate() {
        let down = top + 2.0 + (index as f64 + 0.5) * CAPTION_LEADING;
        svg.text(line, (width / 2.0, down), CAPTION_SIZE, Anchor::Middle);
    }
    Ok(svg.finish((width, height), figure.size))
}

fn wrapped(text: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), CAPTION_SIZE) <= room => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// Centred text that shrinks to fit `room`, and is abridged if that is not enough.
fn write_fitted(svg: &mut Svg, text: &str, at: Point, size: f64, room: f64) {
    const SMALLEST: f64 = 9.0;
    let fitting = size.min((room - 20.0) / text_width(text, 1.0).max(1.0));
    if fitting >= SMALLEST {
        return svg.text(text, at, fitting, Anchor::Middle);
    }
    let letters: Vec<char> = text.chars().collect();
    let kept = (letters.len() as f64 * fitting / SMALLEST / 2.1) as usize;
    let ends = [&letters[..kept], &['…'], &letters[letters.len() - kept..]];
    let abridged = String::from_iter(ends.concat());
    svg.text(&abridged, at, SMALLEST, Anchor::Middle);
}

/// Draws at most `points` points of each series, and the legend below `area`.
fn draw_panel(svg: &mut Svg, panel: &Panel, area: Rect, points: usize) -> Result<()> {
    let mut room = area - MARGINS;
    room.y0 += if panel.title.is_empty() { 0.0 } else { 20.0 };
    room.x1 -= panel.heat_map.as_ref().map_or(0.0, |_| COLOUR_BAR_ROOM);
    let ticks = |width: f64, height: f64| ((width / 90.0).max(2.5), (height / 60.0).max(3.5));
    // Long numbers need wider margins.
    let trial = Frame::new(panel, room, ticks)?;
    room.x0 += (trial.y_ticks.widest() - 46.0).max(0.0);
    room.x1 -= (trial.x_ticks.widest() / 2.0 - 22.0).max(0.0);
    let frame = Frame::new(panel, room, ticks)?;
    let (bounds, middle) = (frame.bounds, frame.bounds.center());
    let (xs, ys) = (frame.x_ticks.marks.iter(), frame.y_ticks.marks.iter());
    let across = || xs.clone().map(|(x, it)| (frame.place((*x, 1.0)).0, it));
    let down = || ys.clone().map(|(y, it)| (frame.place((1.0, *y)).1, it));
    let lines = |to_y, to_x| -> Vec<Vec<Point>> {
        let upright = across().map(|(x, _)| vec![(x, bounds.y1), (x, to_y)]);
        let level = down().map(|(y, _)| vec![(bounds.x0, y), (to_x, y)]);
        upright.chain(level).collect()
    };

    if !panel.bare {
        svg.hairlines(&lines(bounds.y0, bounds.x1), Colour::LIGHT_GREY);
    }
    if let Some(map) = &panel.heat_map {
        marks::draw_heat_map(svg, map, bounds);
    }
    for series in &panel.series {
        marks::draw(svg, series, &frame, points);
    }
    let (below, beside) = (bounds.y1 + TICK_LENGTH, bounds.x0 - TICK_LENGTH);
    svg.hairlines(&lines(below, beside), Colour::BLACK);
    svg.hairlines(&[outline(bounds)], Colour::BLACK);

    across().for_each(|(x, number)| svg.text(number, (x, below + 10.0), TICK_SIZE, Anchor::Middle));
    down().for_each(|(y, number)| svg.text(number, (beside - 3.0, y), TICK_SIZE, Anchor::End));
    let under = (middle.x, below + 30.0);
    svg.text(&frame.x_ticks.label, under, LABEL_SIZE, Anchor::Middle);
    let left = (beside - frame.y_ticks.widest() - 18.0).max(area.x0 + 9.0);
    let left = (left, middle.y);
    svg.text(&frame.y_ticks.label, left, LABEL_SIZE, Anchor::Upright);
    let above = (middle.x, bounds.y0 - 14.0);
    write_fitted(svg, &panel.title, above, LABEL_SIZE, bounds.width() + 50.0);
    let y0 = bounds.y1 + MARGINS.y1;
    legend::draw(svg, panel, Rect { y0, ..area }, middle.x);
    Ok(())
}
