//! Shapes and text as SVG, with y growing downwards.

use std::collections::BTreeMap;

use itertools::Itertools;
use kurbo::Rect;

use super::{Colour, Point, Series, Shape};

/// Many marks in one path keep the file small, and too many make it slow to draw.
const MARKS_A_PATH: usize = 200;

#[derive(Default)]
pub(super) struct Svg(String);

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// Centred, and reading upwards.
    Upright,
}

impl Svg {
    pub(super) fn finish(self, (right, bottom): Point, size: Option<(f64, f64)>) -> String {
        let (width, height) = size.unwrap_or((right, bottom));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width:.2}\" height=\"{height:.2}\" viewBox=\"0 0 {right:.2} {bottom:.2}\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\" fill=\"{}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            Colour::BLACK,
            self.0
        )
    }

    fn paths(&mut self, style: &str, marks: &mut dyn Iterator<Item = String>) {
        for mut some in &marks.chunks(MARKS_A_PATH) {
            self.0 += &format!("<path {style} d=\"{}\"/>\n", some.join(""));
        }
    }

    pub(super) fn lines(&mut self, lines: &[Vec<Point>], series: &Series) {
        let dashes = series.dashed.then_some(" stroke-dasharray=\"5\"");
        let style = pen(series.size, series.colour) + dashes.unwrap_or("");
        let corner = |(x, y): &Point| format!("{x:.1} {y:.1}");
        let line = |line: &Vec<Point>| format!("M{}", line.iter().map(corner).format(" "));
        self.paths(&style, &mut lines.iter().map(line));
    }

    pub(super) fn hairlines(&mut self, lines: &[Vec<Point>], colour: Colour) {
        self.lines(
            lines,
            &Series::new(Shape::Line, []).size(0.8).colour(colour),
        );
    }

    pub(super) fn points(&mut self, at: impl IntoIterator<Item = Point>, of: &Series, size: f64) {
        let (is_ring, radius) = (of.shape == Shape::Rings, size / 2.0);
        let arc = format!("a{radius:.1} {radius:.1} 0 0 0 ");
        let mark = |(x, y): Point| match is_ring {
            true => format!("M{:.1} {y:.1}{arc}{size:.1} 0{arc}-{size:.1} 0", x - radius),
            // Some viewers skip a segment of no length at all.
            false => format!("M{x:.1} {y:.1}h.01"),
        };
        let style = pen(if is_ring { 1.4 } else { size }, of.colour);
        self.paths(&style, &mut at.into_iter().map(mark));
    }

    pub(super) fn boxes(&mut self, boxes: impl IntoIterator<Item = Rect>, colour: Colour) {
        let style = format!("fill=\"{colour}\" shape-rendering=\"crispEdges\"");
        let path = |Rect { x0, y0, x1, y1 }| format!("M{x0:.1} {y0:.1}H{x1:.1}V{y1:.1}H{x0:.1}z");
        self.paths(&style, &mut boxes.into_iter().map(path));
    }

    /// `at` is in the middle of the line's height.
    pub(super) fn text(&mut self, text: &str, (x, y): Point, size: f64, anchor: Anchor) {
        let turned = format!(" transform=\"rotate(-90 {x:.1} {y:.1})\"");
        let (alignment, turn) = match anchor {
            Anchor::Start => ("start", ""),
            Anchor::Middle => ("middle", ""),
            Anchor::End => ("end", ""),
            Anchor::Upright => ("middle", &*turned),
        };
        // XML has no way to write these.
        let has_no_xml = |it: char| it.is_control() || "\u{fffe}\u{ffff}".contains(it);
        let text = text.replace(has_no_xml, " ").replace('&', "&amp;");
        let text = text.replace('<', "&lt;").replace('>', "&gt;");
        if !text.is_empty() {
            self.0 += &format!(
                "<text x=\"{x:.1}\" y=\"{:.1}\" font-size=\"{size:.1}\" \
                 text-anchor=\"{alignment}\"{turn}>{text}</text>\n",
                y + 0.35 * size
            );
        }
    }

    /// Fills `frame` with cells. `colour` is given each one's column, and its row from the bottom.
    pub(super) fn mosaic(
        &mut self,
        frame: Rect,
        (columns, rows): (usize, usize),
        colour: &dyn Fn(usize, usize) -> Option<Colour>,
    ) {
        // For each colour a path with a stroke along each run of cells, and where it has got to.
        let mut paths: BTreeMap<[u8; 3], (String, (i64, i64))> = BTreeMap::new();
        for row in 0..rows {
            let cells: Vec<_> = (0..columns).map(|column| colour(column, row)).collect();
            let mut column = 0;
            for run in cells.chunk_by(|a, b| a == b) {
                let (length, row) = (run.len() as i64, row as i64);
                if let Some(Colour(rgb)) = run[0] {
                    let (path, at) = paths.entry(rgb).or_default();
                    *path += &format!("m{} {}h{length}", column - at.0, row - at.1);
                    *at = (column + length, row);
                }
                column += length;
            }
        }
        let (across, up) = (frame.width() / columns as f64, frame.height() / rows as f64);
        // Viewers that smooth edges leave seams between the cells, which a shifted copy covers.
        let name = format!("cells{}", self.0.len());
        self.0 += &format!(
            "<use xlink:href=\"#{name}\" x=\"0.4\" y=\"0.4\"/>\n\
             <g id=\"{name}\" transform=\"matrix({across:.5} 0 0 -{up:.5} {:.2} {:.2})\" \
             fill=\"none\" stroke-linecap=\"butt\" shape-rendering=\"crispEdges\">\n",
            frame.x0,
            frame.y1 - up / 2.0
        );
        for (rgb, (path, _)) in paths {
            self.0 += &format!("<path stroke=\"{}\" d=\"{path}\"/>\n", Colour(rgb));
        }
        self.0 += "</g>\n";
    }
}

pub(super) fn outline(Rect { x0, y0, x1, y1 }: Rect) -> Vec<Point> {
    vec![(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
}

fn pen(width: f64, colour: Colour) -> String {
    format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.2}\"")
}
