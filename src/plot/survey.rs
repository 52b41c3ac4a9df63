//! The picture of a survey.

use super::{Axis, Colour, Figure, Panel, Series, Shape};
use crate::evidence::stability::Behaviour::{Converges, Marginal, Oscillates};
use crate::survey::{Fate, Games, Tally};

/// Beyond this many cells on a side, a split game is drawn as a dot, since its cell would vanish.
const VISIBLE_CELLS: i64 = 150;

/// The `(p,q)` plane, coloured by the predicted verdict. It shows the games with exactly one ray
/// that has `0 < p < q`.
pub fn survey(games: &Games, tally: &Tally) -> Figure {
    let fates = [
        (Fate::Unsplit, "not split: converges", Colour::LIGHT_GREY),
        (Fate::Split(Converges), "converges", Colour::BLUE),
        (Fate::Split(Marginal), "marginal", Colour::YELLOW),
        (Fate::Split(Oscillates), "oscillates", Colour::RED),
        (Fate::Unknown, "no prediction", Colour::BLACK),
    ];
    let side = tally.plane.iter().map(|&((_, q), _)| q).max().unwrap_or(1);
    let is_large = side > VISIBLE_CELLS;
    let shape = if is_large { Shape::Dots } else { Shape::Cells };
    let series = fates.into_iter().filter_map(|(fate, label, colour)| {
        let pairs = tally.plane.iter().filter(|&&(_, other)| other == fate);
        let centres = pairs.map(|&((p, q), _)| (p as f64, q as f64));
        let series = Series::new(shape, centres.clone()).size(4.0);
        (centres.count() > 0).then(|| series.label(label).colour(colour))
    });
    let axis = |name| Axis::whole(name).range(0.0, side as f64 + 1.0);
    let panel = Panel::drawn_to_scale(axis("p"), axis("q")).with(series);
    Figure::new(panel, (620.0, 600.0)).title(format!("Predicted stability of {games}"))
}
