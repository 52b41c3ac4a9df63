//! The picture of the splitting vectors.

use super::{Axis, Colour, Figure, Options, Panel, Series, cloud};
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
    let mut figure = Figure::grid(vec![panel], 1, (620.0, 580.0)).title(title);
    figure.assume(&found.assumptions);
    Ok(figure)
}

pub(super) fn panel(splitting: &Splitting, control: &Control) -> Result<Panel> {
    let last = splitting.max as f64;
    let [x, y] = ["x", "y"].map(|name| Axis::new(name).whole().range(-0.02 * last, 1.02 * last));
    let source = Source::sieve(&splitting.game, splitting.max + 1, control);
    let size = (400.0 / last).clamp(3.5, 9.0);
    let positions = cloud::single(source, [&x, &y], |_, y| y)?.size(size);
    let vectors = splitting.vectors.iter().map(|it| it.vector);
    let vectors = Series::points(vectors.map(|it| (it.x as f64, it.y as f64))).size(0.55 * size);
    let line = |&slope: &f64| Series::straight(slope, 0.0).size(0.6).colour(Colour::GREY);
    Ok(Panel::new(x, y)
        .with_one_unit()
        .with_all(splitting.slopes.iter().map(|it| line(it).label("beams")))
        .with(positions.colour(Colour::BLACK).label("P-positions"))
        .with(vectors.colour(Colour::PINK).label("splitting vectors")))
}
