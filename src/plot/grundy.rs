//! The picture of a table of Grundy values.

use super::{Axis, Figure, HeatMap, Panel};
use crate::play::GrundyTable;

/// A heat map of a larger table shows evenly spaced cells, which keeps an SVG file near 2 MB.
const MAX_PICTURED_SIDE: usize = 500;

/// The values as colours, with `x` across and `y` up.
pub fn grundy(table: &GrundyTable) -> Figure {
    let shown = |side: usize| {
        let count = side.min(MAX_PICTURED_SIDE);
        (0..count).map(move |index| index * side / count)
    };
    let value = |x, y| table.get(x, y).map_or(f64::NAN, f64::from);
    let column = |x| shown(table.height()).map(|y| value(x, y)).collect();
    let axis = |name, cells: usize| Axis::whole(name).range(-0.5, cells as f64 - 0.5);
    let mut panel = Panel::drawn_to_scale(axis("x", table.width()), axis("y", table.height()));
    panel.heat_map = Some(HeatMap {
        values: shown(table.width()).map(column).collect(),
        bar: Axis::whole("Grundy value"),
    });
    let title = format!("Grundy values of {} at {}", table.game, table.cell);
    Figure::new(panel, (720.0, 620.0)).title(title)
}
