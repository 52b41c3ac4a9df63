//! The picture of the splitting vectors.

use super::{Axis, Colour, Figure, Options, Panel, Series, Shape, cloud};
use crate::positions::Source;
use crate::report::title;
use crate::solve::splitting::Splitting;
use crate::{Control, Game, Result, evidence};

/// The side of the square, unless another is asked for.
const DEFAULT_MAX: u64 = 100;

/// The splitting vectors over the P-positions, as in Figure 4 of the paper.
pub(super) fn figure(game: &Game, options: &Options, control: &Control) -> Result<Figure> {
    let found = evidence::splitting(game, options.columns.unwrap_or(DEFAULT_MAX), control)?;
    let mut panel = panel(&found.result, control)?;
    [panel.x, panel.y] = options.axes([panel.x, panel.y]);
    let title = format!("P-positions and splitting vectors: {}", title(game));
    let figure = Figure::new(panel, (620.0, 580.0)).title(title);
    Ok(figure.assuming(&found.assumptions))
}

pub(super) fn panel(splitting: &Splitting, control: &Control) -> Result<Panel> {
    let last = splitting.max as f64;
    let [x, y] = ["x", "y"].map(|name| Axis::whole(name).range(-0.02 * last, 1.02 * last));
    let source = Source::sieve(&splitting.game, splitting.max + 1, control);
    let size = (400.0 / last).clamp(3.5, 9.0);
    let positions = cloud::single(source, [&x, &y], |_, y| y)?.size(size);
    let vectors = splitting.vectors.iter().map(|it| it.vector);
    let vectors = Series::new(Shape::Dots, vectors.map(|it| (it.x as f64, it.y as f64)));
    let vectors = vectors.size(0.55 * size);
    let line = |&slope: &f64| Series::straight(slope, 0.0).size(0.6).colour(Colour::GREY);
    let lines = splitting.slopes.iter().map(|it| line(it).label("beams"));
    Ok(Panel::drawn_to_scale(x, y).with(lines).with([
        positions.colour(Colour::BLACK).label("P-positions"),
        vectors.colour(Colour::PINK).label("splitting vectors"),
    ]))
}
