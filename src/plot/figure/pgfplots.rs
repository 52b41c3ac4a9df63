//! A figure as source for pgfplots, in the units of the data, so that an author can edit it.
//! Only an axis that is beyond TeX's few digits is written from 0 to 1, under its true numbers.

use itertools::Itertools;
use kurbo::Rect;

use super::axis::Ticks;
use super::frame::Frame;
use super::{Colour, Figure, HeatMap, PIXELS_AN_INCH, Panel, Point, Scale, Series, Shape, legend};
use crate::report::tex::escape;
use crate::{Error, Result};

/// What pdflatex holds in its stock memory, and sets in seconds.
const MAX_POINTS: usize = 6000;
const MAX_HEAT_CELLS: usize = 64 * 64;
/// Unless a size is given the figure is 12 cm wide, which fits the text of an article.
const WIDTH: f64 = 12.0 / 2.54 * PIXELS_AN_INCH;
/// About what the numbers, labels and a line of text take in a 10-point document.
const MARGINS: (f64, f64) = (74.0, 56.0);
/// What those margins allow for a number along an axis.
const NUMBER_ROOM: f64 = 42.0;
const COLOUR_BAR_ROOM: f64 = 70.0;
const LINE: f64 = 15.0;
/// Marks and lines are finer in print than on a screen.
const FINER: f64 = 0.7;

fn length(pixels: f64) -> String {
    format!("{:.2}pt", pixels * 72.27 / PIXELS_AN_INCH)
}

fn name(colour: Colour) -> String {
    colour.to_string().replace('#', "slopes")
}

pub(super) fn write(figure: &Figure) -> Result<String> {
    let (columns, caption) = (figure.columns, figure.caption());
    let rows = figure.panels.len().div_ceil(columns) as f64;
    let total_width = figure.size.map_or(WIDTH, |size| size.0);
    let width = total_width / columns as f64;
    let lines = |text: &str| (text.chars().count() as f64 * 5.0 / total_width).ceil();
    let legend_rows = |panel| legend::rows(panel, 1.1 * width).len();
    let height = match figure.size {
        None => (width - MARGINS.0) * figure.panel_size.1 / figure.panel_size.0 * 1.15,
        Some((_, height)) => {
            let legends = figure.panels.iter().map(legend_rows).max().unwrap_or(0) as f64;
            let words = (lines(&figure.title) + lines(&caption)) * LINE;
            (height - words) / rows - MARGINS.1 - legends * LINE
        }
    };

    let mut tex = String::from(
        "% In the preamble: \\usepackage{pgfplots} \\pgfplotsset{compat=1.16}\n\
         \\begin{tikzpicture}\n",
    );
    let series = figure.panels.iter().flat_map(|panel| &panel.series);
    for rgb in series.map(|it| it.colour.0).sorted().dedup() {
        let (name, parts) = (name(Colour(rgb)), rgb.iter().format(","));
        tex += &format!("\\definecolor{{{name}}}{{RGB}}{{{parts}}}\n");
    }
    // The ticks are those of the other formats, since pgfplots would number a narrow range alike.
    let ticks = |width: f64, height: f64| ((width / 70.0).max(2.5), (height / 40.0).max(2.5));
    for (index, panel) in figure.panels.iter().enumerate() {
        let place = match index {
            0 => String::new(),
            _ if index % columns > 0 => format!(
                ", at={{(panel{}.north west)}}, anchor=north west, xshift={}",
                index - 1,
                length(width)
            ),
            _ => format!(
                ", at={{(panel{}.below south west)}}, anchor=above north west, yshift=-4pt",
                index - columns
            ),
        };
        let bar = panel.heat_map.as_ref().map_or(0.0, |_| COLOUR_BAR_ROOM);
        let mut room = Rect::new(0.0, 0.0, width - MARGINS.0 - bar, height);
        // Long numbers stand out further: on the left, and by half at the right end.
        let trial = Frame::new(panel, room, ticks)?;
        let excess = |ticks: &Ticks| (ticks.widest() - NUMBER_ROOM).max(0.0);
        room.x1 -= excess(&trial.y_ticks) + excess(&trial.x_ticks) / 2.0;
        let frame = Frame::new(panel, room, ticks)?;
        tex += &format!("\\begin{{axis}}[name=panel{index}{place},\n");
        tex += &contents(panel, &frame, width, figure.point_allowance(MAX_POINTS))?;
        tex += "\\end{axis}\n";
    }
    let words = [
        (&figure.title, "above, font=\\small", "north"),
        (&caption, "below, font=\\scriptsize", "south"),
    ];
    for (text, style, side) in words.into_iter().filter(|(text, ..)| !text.is_empty()) {
        tex += &format!(
            "\\node[{style}, inner xsep=0pt, align=flush center, text width={}] \
             at (current bounding box.{side}) {{{}}};\n",
            length(total_width - 4.0),
            escape(text)
        );
    }
    Ok(tex + "\\end{tikzpicture}\n")
}

/// The options of an axis, and its plots.
fn contents(panel: &Panel, frame: &Frame, width: f64, points: usize) -> Result<String> {
    let legend = legend::rows(panel, 1.1 * width);
    let across = legend.iter().rev().skip(usize::from(legend.len() > 1));
    let grid = ["grid=major, grid style={black!10}", "axis on top"][usize::from(panel.bare)];
    let mut tex = format!(
        "  scale only axis, width={}, height={}, font=\\footnotesize, title={{{}}},\n{}{}  \
         {grid}, tick pos=left, tick align=outside, clip mode=individual,\n  \
         /pgf/number format/1000 sep={{}}, legend columns={},\n  \
         legend style={{draw=none, fill=none, font=\\scriptsize, cells={{anchor=west}}, column sep=4pt, \
         at={{(0.5,0)}}, anchor=north, yshift=-28pt}}",
        length(frame.bounds.width()),
        length(frame.bounds.height()),
        escape(&panel.title),
        axis('x', &frame.x_ticks, frame.x),
        axis('y', &frame.y_ticks, frame.y),
        across.map(Vec::len).min().unwrap_or(1),
    );
    tex += &panel.heat_map.as_ref().map_or(Ok("]\n".into()), heat_map)?;
    tex.extend(panel.series.iter().map(|it| plot(it, frame, points)));
    for entry in legend.into_iter().flatten() {
        let is_point = matches!(entry.shape, Shape::Dots | Shape::Rings);
        let sample = style(entry, if is_point { 8.0 } else { entry.size });
        let label = escape(&entry.label);
        tex += &format!("\\addlegendimage{{{sample}}} \\addlegendentry{{{label}}}\n");
    }
    Ok(tex)
}

fn axis(letter: char, ticks: &Ticks, scale: Scale) -> String {
    let Scale { low, high, log } = scale;
    let remark = format!("  % {letter} is 0 at {low} and 1 at {high}.\n");
    let (remark, mode) = match is_within_tex(scale) {
        true => ("", if log { "log" } else { "normal" }),
        false => (&*remark, "normal"),
    };
    let (label, [low, high]) = (
        escape(&ticks.label),
        [low, high].map(|it| number(it, scale)),
    );
    let values = ticks.marks.iter().map(|it| number(it.0, scale)).join(",");
    let numbers = ticks
        .marks
        .iter()
        .map(|it| format!("{{{}}}", escape(&it.1)));
    format!(
        "{remark}  {letter}label={{{label}}}, {letter}mode={mode}, {letter}min={low}, {letter}max={high}, \
         scaled {letter} ticks=false,\n  {letter}tick={{{values}}}, {letter}ticklabels={{{}}},\n",
        numbers.format(",")
    )
}

/// Whether pgfplots can place values along `scale`: it fails on a range that is narrow for its size.
fn is_within_tex(Scale { low, high, log }: Scale) -> bool {
    match log {
        true => high >= 2.0 * low,
        false => high - low >= high.abs().max(low.abs()) / 50.0,
    }
}

/// With the digits that tell places along `scale` apart.
fn number(value: f64, scale: Scale) -> String {
    let (value, span) = match (is_within_tex(scale), scale.log) {
        (false, _) => (scale.fraction(value), 1.0),
        (true, true) => (value, value),
        (true, false) => (value, scale.high - scale.low),
    };
    let text = format!("{value:.0$}", (5.0 - span.log10()).max(1.0) as usize);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

fn style(series: &Series, size: f64) -> String {
    let colour = name(series.colour);
    let [width, radius] = [1.0, 0.5].map(|part| length(FINER * size * part));
    let dashes = if series.dashed { ", dashed" } else { "" };
    match series.shape {
        // A round end costs TeX far less memory than a circle.
        Shape::Dots => format!(
            "{colour}, only marks, mark=-, mark size=0.01pt, line cap=round, line width={width}"
        ),
        Shape::Rings => format!("{colour}, only marks, mark=o, mark size={radius}"),
        Shape::Cells => format!("area legend, draw=none, fill={colour}"),
        _ => format!("{colour}, no marks, line width={width}{dashes}"),
    }
}

fn plot(series: &Series, frame: &Frame, allowance: usize) -> String {
    let pair = |&(x, y): &Point| format!("({},{})", number(x, frame.x), number(y, frame.y));
    let (style, colour) = (style(series, series.size), name(series.colour));
    let coordinates = |points: Vec<Point>| {
        let line = |some: &[Point]| some.iter().map(pair).join(" ") + " \n";
        let lines: String = points.chunks(4).map(line).collect();
        format!("\\addplot[{style}, forget plot] coordinates {{\n{lines}}};\n")
    };
    let stretch = |mut corners: Vec<Point>| {
        corners.dedup_by(|a, b| (a.0 - b.0).hypot(a.1 - b.1) < 0.3);
        coordinates(corners.into_iter().map(|it| frame.value(it)).collect())
    };
    let cell = |&(x, y): &Point| {
        frame.visible_cell((x, y))?;
        let [from, to] = [-0.5, 0.5].map(|half| pair(&(x + half, y + half)));
        Some(format!("\\fill[{colour}] {from} rectangle {to};\n"))
    };
    match series.shape {
        Shape::Dots | Shape::Rings => Some(frame.thinned(series, allowance))
            .filter(|kept| !kept.is_empty())
            .map_or(String::new(), coordinates),
        Shape::Cells => series.points.iter().filter_map(cell).collect(),
        _ => frame.stretches(series).into_iter().map(stretch).collect(),
    }
}

/// The last options of an axis that has a heat map, and the map.
fn heat_map(map: &HeatMap) -> Result<String> {
    let (columns, rows) = map.cells();
    if columns * rows > MAX_HEAT_CELLS || columns.min(rows) < 2 {
        return Err(Error::limit(
            "pgfplots takes a heat map of 2 by 2 to 64 by 64 cells; write a PDF instead",
        ));
    }
    let cell = |x: usize, y: usize| format!("({x},{y}) [{}] ", map.values[x][y]);
    let row = |y| (0..columns).map(|x| cell(x, y)).collect::<String>() + "\n";
    Ok(format!(
        ",\n  colormap/viridis, colorbar, colorbar style={{width=8pt, ylabel={{{}}}}}]\n\
         \\addplot[matrix plot*, mesh/cols={columns}, point meta=explicit] coordinates {{\n{}}};\n",
        escape(&map.bar.label),
        (0..rows).map(row).collect::<String>()
    ))
}
