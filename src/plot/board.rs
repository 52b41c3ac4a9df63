//! Pictures of a board: its corner cell by cell, and all its pieces.

use super::figure::PRINT_ZOOM;
use super::scatter::noun;
use super::{Axis, Colour, Figure, Options, Panel, Series, cloud};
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

    let mut marked = Vec::new();
    source
        .up_to(*columns.end() as u64 + 1)
        .for_each_batch(|batch| {
            let cells = batch.iter().map(|&(x, y)| Vector::new(x, y));
            marked.extend(cells.filter(|&cell| is_shown(cell)));
        })?;
    let centre = |cell: &Vector| (cell.x as f64, cell.y as f64);
    let [(left, right), (bottom, top)] =
        [&columns, &rows].map(|span| (*span.start() as f64 - 0.5, *span.end() as f64 + 0.5));
    let upright = columns.clone().map(|x| Series::vertical(x as f64 + 0.5));
    let level = rows.clone().map(|y| Series::straight(0.0, y as f64 + 0.5));
    // About the width of a cell, once the labels have taken their room.
    let size = options
        .size
        .map_or(SIZE, |it| (PRINT_ZOOM * it.0, PRINT_ZOOM * it.1));
    let width = ((size.0 - 100.0) / (right - left)).min((size.1 - 100.0) / (top - bottom));
    let rules = upright
        .chain(level)
        .map(|line| line.colour(Colour::GREY).size((width / 40.0).min(0.6)));
    let discs = |cells: &[Vector], part: f64| {
        Series::points(cells.iter().map(centre)).size((part * width).min(28.0))
    };

    let x = Axis::new("x").whole().range(left, right);
    let mut panel = Panel::new(x, Axis::new("y").whole().range(bottom, top)).with_one_unit();
    panel.bare = true;
    let (mut winning, mut label) = (Vec::new(), "winning moves");
    if let Some((from, (game, _))) = options.cell.zip(source.rules()) {
        let is_over = game.ending().contains(from.x as u64, from.y as u64);
        let is_move =
            |to: &Vector| !is_over && game.allows(Vector::new(from.x - to.x, from.y - to.y));
        let cells = columns
            .clone()
            .flat_map(|x| rows.clone().map(move |y| Vector::new(x, y)));
        let options = Series::cells(cells.filter(is_move).map(|cell| centre(&cell)));
        panel = panel.with_all([
            Series::cells([centre(&from)])
                .colour(Colour::BLUE)
                .label(from.to_string()),
            options.colour(Colour::YELLOW).label("one move away"),
        ]);
        winning.extend(marked.iter().copied().filter(is_move));
        // With blocking or a Grundy value, one such move need not win.
        if !matches!(game.convention(), Convention::Normal | Convention::Misere) {
            label = "moves to them";
        }
    }
    let rings = discs(&winning, 0.85).rings().colour(Colour::RED);
    let panel = panel
        .with_all(rules)
        .with(
            discs(&marked, 0.55)
                .colour(Colour::BLACK)
                .label(noun(source)),
        )
        .with_all((!winning.is_empty()).then(|| rings.label(label)));
    Ok(Figure::grid(vec![panel], 1, SIZE).title(format!("The board of {name}")))
}

/// The pieces on any board, with the `rays` that are predicted for them.
pub(super) fn pieces(source: Source, rays: &[Ray<f64>], options: &Options) -> Result<Figure> {
    let (game, board) = source.rules().expect("only a game has other boards");
    let [x, y] = options.axes(["x", "y"].map(|name| Axis::new(name).whole()));
    // Both axes have the range of all the pieces, whichever are shown.
    let (mut count, mut ends) = (0, [f64::MAX, f64::MIN]);
    let mut points = cloud::gather(source, [&x, &y], 1, |x, y| {
        (count, ends) = (count + 1, [ends[0].min(x.min(y)), ends[1].max(x.max(y))]);
        Some((0, (x, y)))
    })?;
    let line = |ray: &Ray<f64>| {
        let far = 2.0 * (ends[1] - ends[0]) * ray.side.sign();
        Series::line([(0.0, 0.0), (far, ray.slope * far)]).guide(Colour::BLACK, "predicted")
    };
    let points = Series::points(points.remove(0)).size(if count <= 300 { 4.5 } else { 2.8 });
    let panel = Panel::new(x.fitted(ends), y.fitted(ends)).with_one_unit();
    let series = [points.label("pieces")]
        .into_iter()
        .chain(rays.iter().map(line));
    let figure = Figure::grid(vec![panel.with_all(series)], 1, SIZE);
    Ok(figure.title(format!("{game} on the {board}, {} pieces", grouped(count))))
}
