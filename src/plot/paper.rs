//! Figures 3, 4 and 5.

use super::splitting::panel;
use super::{Axis, Colour, Figure, Panel, Series, cloud};
use crate::evidence::check::Prediction;
use crate::game::Game;
use crate::positions::Source;
use crate::solve::splitting::splitting;
use crate::sources::paper::FIGURE_4_GAMES;
use crate::{Control, Method, Result, Solver};

const COLUMNS: u64 = 100_000;
/// The side of the squares of Figure 4.
const CORNER: u64 = 60;
/// The share of the slopes' range that is shown beyond them.
const MARGIN: f64 = 0.15;

/// The figures of Carter's paper that show data, each with its number.
pub fn paper(control: &Control) -> Result<Vec<(u32, Figure)>> {
    let corner =
        |game: &str| Ok(panel(&splitting(&game.parse()?, CORNER, control)?, control)?.title(game));
    let corners = FIGURE_4_GAMES
        .into_iter()
        .map(corner)
        .collect::<Result<_>>()?;
    let splitting = Figure::grid(corners, FIGURE_4_GAMES.len(), (380.0, 380.0));
    Ok(vec![
        (3, positions_and_ratios(3, &"(1,2)GDN".parse()?, control)?),
        (
            4,
            splitting.title("Figure 4: P-positions and splitting vectors"),
        ),
        (5, positions_and_ratios(5, &"(3,5)GDWN".parse()?, control)?),
    ])
}

fn positions_and_ratios(number: u32, game: &Game, control: &Control) -> Result<Figure> {
    let solution = Solver::new()
        .method(Method::Numeric)
        .solve_equations(game, control)?;
    let (prediction, source) = (
        Prediction::from(&solution),
        Source::sieve(game, COLUMNS, control),
    );
    let panel = |y: Axis, value: fn(f64, f64) -> f64| -> Result<Panel> {
        let x = Axis::new("x").whole().range(0.0, COLUMNS as f64);
        let points = cloud::single(source, [&x, &y], value)?.size(1.6);
        Ok(Panel::new(x, y).with(points.label("P-positions")))
    };
    let level =
        |it: &(f64, f64)| Series::straight(0.0, it.0).guide(Colour::RED, "slopes of Theorem 1");
    let beams = prediction.beams();
    let (lowest, highest) = (beams[0].0, beams[beams.len() - 1].0);
    let margin = MARGIN * (highest - lowest);
    let ratio = Axis::new("y / x").range(lowest - margin, highest + margin);
    let ratios = panel(ratio, |x, y| y / x)?.with_all(beams.iter().map(level));
    let positions = panel(Axis::new("y").whole(), |_, y| y)?;
    Ok(Figure::in_pairs(vec![positions, ratios], 380.0).title(format!("Figure {number}: {game}")))
}
