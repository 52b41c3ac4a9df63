//! The dice comparison and the equilibrium measure, as text.

use itertools::Itertools;

use super::document::Document;
use super::grounds;
use super::table::{Align::Right, Table};
use crate::algebra::Notation;
use crate::evidence::Qualified;
use crate::solve::equilibrium::{Duel, Equilibrium};
use crate::text::grouped;

/// Who wins and how often, then each die.
pub fn comparison_text(answer: &Qualified<Duel>) -> String {
    let (duel, mut out) = (&answer.result, Document::new(Notation::Text));
    let [first, second] = &duel.dice;
    let [(leader, wins), (other, loses)] = match duel.advantage < 0.0 {
        true => [second, first],
        false => [first, second],
    }
    .map(|die| (&die.game, 100.0 * die.wins));
    out.quote(&match (&duel.winner, duel.advantage.abs()) {
        (None, _) => format!("{leader} and {other} are evenly matched."),
        (_, advantage @ 1e-4..) => format!("{leader} beats {other} by {advantage:.6}."),
        (_, advantage) => format!("{leader} beats {other} by {advantage:.3e}."),
    });
    let ties = match duel.tie {
        0.0 => String::new(),
        tie => format!(", and {:.3}% are ties", 100.0 * tie),
    };
    out.quote(&format!(
        "Each draws one of its slopes, by density, and the lower wins. {leader} wins {wins:.3}% of \
         the rounds and loses {loses:.3}%{ties}."
    ));
    for (die, other) in [(first, &second.game), (second, &first.game)] {
        let standing = match &*die.split_by.iter().join(" ") {
            "" => format!("valid in {other} too"),
            splitters => format!("not valid in {other}, being split by {splitters}"),
        };
        let table = Table::of(&die.beams)
            .column("slope", Right(18), |it| format!("{:.9}", it.slope))
            .column("density", Right(12), |it| format!("{:.9}", it.density));
        out.gap().quote(&format!("{}: {standing}", die.game));
        out.table(&table);
    }
    out.gap().line(
        "The sum of sgn(s − s′)δδ′ in Carter's Section 4.1 has the same size, but favours the higher slope.",
    );
    out.finish() + &grounds::assumptions(&answer.assumptions)
}

/// Where the mass lies, how full the moves are, and the certificate.
pub fn equilibrium_text(equilibrium: &Equilibrium) -> String {
    let (measure, mut out) = (&equilibrium.measure, Document::new(Notation::Text));
    let (game, cutoff, spacing) = (&equilibrium.game, measure.cutoff, measure.spacing());
    let points = grouped(measure.slopes.len() as u64);
    out.quote(&format!(
        "The equilibrium of {game} (Theorem 4) on {points} slopes up to {cutoff}:"
    ));
    // More decimals than the grid resolves would say nothing.
    let places = (-spacing.log10()).ceil().max(1.0) as usize;
    let [slope, share] = [places, 4].map(|places| move |value: f64| format!("{value:.places$}"));
    let pieces = Table::of(&measure.support)
        .column("from", Right(12), |it| slope(it.from))
        .column("to", Right(10), |it| slope(it.to))
        .column("mass", Right(8), |it| share(it.mass));
    let loads = Table::of(&measure.loads)
        .column("move", Right(12), |it| it.vector.to_string())
        .column("load below", Right(10), |it| share(it.below))
        .column("load above", Right(10), |it| share(it.above));
    out.gap().table(&pieces).gap().table(&loads);

    let exponent = measure.best_reply_advantage.max(5e-11).log10().floor() + 1.0;
    let reply = format!(
        "the best valid reply on this grid has an advantage below 1e{exponent}, by a second linear \
         program in floating point"
    );
    let advantage = slope(equilibrium.advantage_over_beams);
    let theorem = format!(
        "against the solution of its equations the equilibrium has an advantage of {advantage}"
    );
    let coarse = match equilibrium.beams[0].slope < 10.0 * spacing {
        true => "; it is too coarse for the lowest beam, so use more points",
        false => "",
    };
    let grid = format!(
        "spacing {spacing:.2e}{coarse}. The figures are those of this grid, and the measure depends \
         on the cut-off."
    );
    out.gap().remarks(&[
        ("certificate", reply),
        ("Theorem 1", theorem),
        ("grid", grid),
    ]);
    out.finish()
}
