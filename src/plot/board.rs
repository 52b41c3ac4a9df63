//! Pictures of a board: its corner cell by cell, and all its pieces.

use itertools::iproduct;

use super::figure::zoomed;
use super::scatter::noun;
use super::{Axis, Colour, Figure, Options, Panel, Series, Shape, cloud};
use crate::game::{Convention, Vector};
use crate::positions::Source;
use crate::solve::system_file::Ray;
use crate::text::grouped;
use crate::{Error, Result};

const SIZE: (f64, f64) = (620.0, 580.0);
const DEFAULT_SIDE: i64 = 20;
const MAX_SIDE: i64 = 200;

/// Cells and P-positions, with the moves from the cell that `options` choose.
pub(super) fn corner(source: Source, name: &str, options: &Options) -> Result<Figure> {
    let side = match (options.columns, options.cell) {
        (Some(side), _) => side as i64,
        (_, Some(cell)) => cell.x.max(cell.y).clamp(DEFAULT_SIDE - 3, MAX_SIDE - 3) + 3,
        _ => DEFAULT_SIDE,
    };
    let span = |range: Option<(f64, f64)>| match range {
        Some((low, high)) => low.ceil().max(0.0) as i64..=high.floor() as i64,
        None => 0..=side - 1,
    };
    let (columns, rows) = (span(options.x_range), span(options.y_range));
    let lengths = [&columns, &rows].map(|span| span.end().saturating_sub(*span.start()));
    if !lengths.iter().all(|length| (0..MAX_SIDE).contains(length)) {
        return Err(Error::input(format!(
            "a board is drawn with 1 to {MAX_SIDE} cells along a side; for more, use `kind=positions`"
        )));
    }
    let is_shown = |cell: Vector| columns.contains(&cell.x) && rows.contains(&cell.y);
    if let Some(cell) = options.cell.filter(|&cell| !is_shown(cell)) {
        return Err(Error::input(format!(
            "the cell {cell} is outside the picture"
        )));
    }
    let (mut marked, source) = (Vec::new(), source.up_to(*columns.end() as u64 + 1));
    source.for_each_batch(|batch| {
        let cells = batch.iter().map(|&(x, y)| Vector::new(x, y));
        marked.extend(cells.filter(|&cell| is_shown(cell)));
    })?;

    let [(left, right), (bottom, top)] =
        [&columns, &rows].map(|span| (*span.start() as f64 - 0.5, *span.end() as f64 + 0.5));
    let x = Axis::whole("x").range(left, right);
    let mut panel = Panel::drawn_to_scale(x, Axis::whole("y").range(bottom, top));
    panel.bare = true;
    // About the width of a cell, once the labels have taken their room.
    let size = options.size.map_or(SIZE, |it| zoomed(it.0));
    let width = ((size.0 - 100.0) / (right - left)).min((size.1 - 100.0) / (top - bottom));
    let marks = |shape, cells: &[Vector], part: f64| {
        let centres = cells.iter().map(|cell| (cell.x as f64, cell.y as f64));
        Series::new(shape, centres).size((part * width).min(28.0))
    };
    let mut rings = None;
    if let Some((from, (game, _))) = options.cell.zip(source.rules()) {
        let is_over = game.ending().contains(from.x as u64, from.y as u64);
        let is_move =
            |to: &Vector| !is_over && game.allows(Vector::new(from.x - to.x, from.y - to.y));
        let cells = iproduct!(columns.clone(), rows.clone()).map(|(x, y)| Vector::new(x, y));
        let reached = marks(Shape::Cells, &Vec::from_iter(cells.filter(is_move)), 1.0);
        panel = panel.with([
            marks(Shape::Cells, &[from], 1.0).label(from.to_string()),
            reached.colour(Colour::YELLOW).label("one move away"),
        ]);
        let winning = Vec::from_iter(marked.iter().copied().filter(is_move));
        let label = match game.convention() {
            Convention::Normal | Convention::Misere => "winning moves",
            // With blocking or a Grundy value, one such move need not win.
            _ => "moves to them",
        };
        let ringed = marks(Shape::Rings, &winning, 0.85).colour(Colour::RED);
        rings = (!winning.is_empty()).then(|| ringed.label(label));
    }
    let upright = columns.map(|x| Series::vertical(x as f64 + 0.5));
    let grid = upright.chain(rows.map(|y| Series::straight(0.0, y as f64 + 0.5)));
    let panel = panel.with(grid.map(|it| it.colour(Colour::GREY).size((width / 40.0).min(0.6))));
    let discs = marks(Shape::Dots, &marked, 0.55).colour(Colour::BLACK);
    let panel = panel.with([discs.label(noun(source))]).with(rings);
    Ok(Figure::new(panel, SIZE).title(format!("The board of {name}")))
}

/// The pieces on any board, with the `rays` that are predicted for them.
pub(super) fn pieces(source: Source, rays: &[Ray<f64>], options: &Options) -> Result<Figure> {
    let (game, board) = source.rules().expect("only a game has other boards");
    let [x, y] = options.axes(["x", "y"].map(Axis::whole));
    // Both axes have the range of all the pieces, whichever are shown.
    let (mut count, mut ends) = (0, [f64::MAX, f64::MIN]);
    let mut points = cloud::gather(source, [&x, &y], 1, |x, y| {
        (count, ends) = (count + 1, [ends[0].min(x.min(y)), ends[1].max(x.max(y))]);
        Some((0, (x, y)))
    })?;
    let line = |ray: &Ray<f64>| {
        let far = 2.0 * (ends[1] - ends[0]) * ray.side.sign();
        Series::new(Shape::Line, [(0.0, 0.0), (far, ray.slope * far)])
            .guide(Colour::BLACK, "predicted")
    };
    let points = Series::new(Shape::Dots, points.remove(0)).label("pieces");
    let points = points.size(if count <= 300 { 4.5 } else { 2.8 });
    let panel = Panel::drawn_to_scale(x.fitted(ends), y.fitted(ends));
    let figure = Figure::new(panel.with([points]).with(rays.iter().map(line)), SIZE);
    Ok(figure.title(format!("{game} on the {board}, {} pieces", grouped(count))))
}
