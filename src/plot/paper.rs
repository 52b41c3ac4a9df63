//! Figures 3, 4 and 5.

use super::splitting::panel;
use super::{Axis, Colour, Figure, Panel, Series, cloud};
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
    let mut corners = Vec::new();
    for name in FIGURE_4_GAMES {
        let found = splitting(&name.parse()?, CORNER, control)?;
        corners.push(panel(&found, control)?.title(name.into()));
    }
    let corners = Figure::grid(corners, FIGURE_4_GAMES.len(), (380.0, 380.0));
    let title = "Figure 4: P-positions and splitting vectors";
    Ok(vec![
        (3, positions_and_ratios(3, "(1,2)GDN", control)?),
        (4, corners.title(title.into())),
        (5, positions_and_ratios(5, "(3,5)GDWN", control)?),
    ])
}

fn positions_and_ratios(number: u32, name: &str, control: &Control) -> Result<Figure> {
    let (game, solver) = (name.parse()?, Solver::new().method(Method::Numeric));
    let solution = solver.solve_equations(&game, control)?;
    let slopes = Vec::from_iter(solution.beams().iter().map(|beam| beam.slope.to_f64()));
    let panel = |y: Axis, value: fn(f64, f64) -> f64| -> Result<Panel> {
        let x = Axis::whole("x").range(0.0, COLUMNS as f64);
        let points = cloud::single(Source::sieve(&game, COLUMNS, control), [&x, &y], value)?;
        Ok(Panel::new(x, y).with([points.size(1.6).label("P-positions")]))
    };
    let level = |&slope| Series::straight(0.0, slope).guide(Colour::RED, "slopes of Theorem 1");
    let (lowest, highest) = (slopes[0], slopes[slopes.len() - 1]);
    let margin = MARGIN * (highest - lowest);
    let ratio = Axis::new("y / x").range(lowest - margin, highest + margin);
    let ratios = panel(ratio, |x, y| y / x)?.with(slopes.iter().map(level));
    let positions = panel(Axis::whole("y"), |_, y| y)?;
    Ok(Figure::in_pairs(vec![positions, ratios], 380.0).title(format!("Figure {number}: {game}")))
}
