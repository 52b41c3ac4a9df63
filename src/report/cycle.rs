//! The test of Conjecture 4, as a table.

use super::document::Document;
use super::table::Table;
use crate::evidence::check::Cycle;
use crate::text::grouped;

pub(super) fn write(out: &mut Document, cycle: Option<&Cycle>) {
    let Some(cycle) = cycle else { return };
    let share = |mismatch: f64, swing: f64| format!("{:.1}%", 100.0 * mismatch / swing);
    let table = Table::of(&cycle.decades)
        .figure("$N$ below", |it| grouped(it.to))
        .figure("$σ$", |it| format!("{:.4}", it.sigma))
        .figure("mismatch", |it| share(it.mismatch, it.swing))
        .figure("best $σ ≥ 0.1$", |it| format!("{:.4}", it.best_sigma))
        .figure("its mismatch", |it| share(it.best_mismatch, it.swing));
    out.gap().prose(
        "Mismatch of the positions up to $N$ with those up to $σN$, rescaled, as a share of the \
         swing of each beam's mean slope. By Conjecture 4 it tends to 0.",
    );
    out.table(&table);
}
