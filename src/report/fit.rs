//! The text of a fit.

use super::check::write_distances;
use super::document::{Document, counted};
use super::number::abridged;
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::algebra::{Notation, Number};
use crate::fit::{Beam, Conjecture, Direction, Fit, Pattern};
use crate::text::grouped;

/// The verdict, the measurements, and last what is conjectured from them.
pub fn text(name: &str, fit: &Fit) -> String {
    let mut out = Document::new(Notation::Text);
    let verdict = match fit.verdict {
        Pattern::Lines => counted(fit.beams.len(), "beam"),
        other => other.to_string(),
    };
    out.line(&format!("{name}, {} positions", grouped(fit.positions)));
    out.line(&format!("{verdict}: {}", fit.reason));
    if fit.strays > 0 {
        let strays = grouped(fit.strays);
        out.line(&format!(
            "Positions left out, as far from the rest: {strays}."
        ));
    }
    if !fit.beams.is_empty() {
        write_beams(&mut out, &fit.beams, fit.conjecture.is_none());
    }
    if let Some(exponent) = fit.exponent {
        let growth = match exponent {
            ..0.05 => "does not grow".into(),
            _ => format!("grows like $x^{exponent:.2}$"),
        };
        write_distances(&mut out, &fit.decades, &format!("the best lines: {growth}"));
    }
    super::cycle::write(&mut out, fit.cycle.as_ref());
    if fit.mirrored {
        let note =
            "The list looks like one side of a symmetric game, so its mirror image is added.";
        out.gap().prose(note);
    }
    if !fit.directions.is_empty() {
        write_directions(&mut out, &fit.directions);
    }
    if let Some(reason) = &fit.no_conjecture {
        let refusal = format!("No conjecture of a system: {reason}.");
        out.gap().quote(&refusal);
    }
    if let Some(conjecture) = &fit.conjecture {
        write_conjecture(&mut out, conjecture);
    }
    out.gap().prose(
        "All this is evidence, not proof: the positions may change their ways after the list ends.",
    );
    out.finish()
}

/// The measured beams, and if `with_candidates` the numbers that their slopes are near.
fn write_beams(out: &mut Document, beams: &[Beam], with_candidates: bool) {
    let slope = |it: &Beam| measured(it.slope, it.slope_uncertainty);
    let density = |it: &Beam| measured(it.density, it.density_uncertainty);
    let table = Table::of(beams)
        .numbered("beam", 5)
        .column("slope", Left(24), slope)
        .column("density", Left(0), density);
    if !with_candidates || beams.iter().all(|it| it.candidate.is_none()) {
        out.gap().table(&table);
        return;
    }
    let candidate = |it: &Beam| {
        it.candidate
            .as_ref()
            .map_or("-".into(), |it| it.to_string())
    };
    let table = table.column("candidate slope", Left(0), candidate);
    out.gap().table(&table);
    out.prose("A candidate is a conjecture: a number too simple to lie so near by chance.");
}

/// A value down to the first digit of its uncertainty, which is rounded up to cover the rounding.
pub(super) fn measured(value: f64, uncertainty: f64) -> String {
    let places = (-(2.0 * uncertainty).log10().floor()).clamp(0.0, 15.0);
    let unit = 10_f64.powf(-places);
    let shown = (value / unit).round() * unit;
    let covering = ((uncertainty + (shown - value).abs()) / unit).ceil() * unit;
    format!("{shown:.0$} ± {covering:.0$}", places as usize)
}

fn write_directions(out: &mut Document, directions: &[Direction]) {
    let vector = |it: &Direction| it.vector.map_or("-".into(), |it| it.to_string());
    let weight = |it: &Direction| measured(it.weight, it.weight_uncertainty);
    let table = Table::of(directions)
        .column("near", Right(5), vector)
        .column("$z$", Left(24), |it| match it.slope {
            0.0 => "0".into(),
            f64::INFINITY => "∞".into(),
            slope => measured(slope, it.slope_uncertainty),
        })
        .column("weight", Left(0), weight);
    let caption = "Dominant directions: the rows, the columns, and the zeros $z$ of $Σ δ/(s − z)$";
    out.gap().prose(caption).table(&table);
}

fn write_conjecture(out: &mut Document, conjecture: &Conjecture) {
    let system = match &conjecture.game {
        Some(game) => format!("the equations of {}", super::title(game)),
        None => "Theorem 1's equations with the nearest fractions".into(),
    };
    out.gap()
        .line(&format!("Conjecture: the limits solve {system}."))
        .prose("Their solution lies within every uncertainty:");
    let exact = |number: &Number| match Notation::Text.closed_form(number) {
        Some(form) => Some(format!("= {form}")),
        None => {
            let terms = abridged(Notation::Text, number.polynomial()?, "x", 60);
            Some(format!("root of {}", terms.join(" ")))
        }
    };
    for (index, beam) in (1..).zip(&conjecture.beams) {
        for (letter, number) in [('s', &beam.slope), ('δ', &beam.density)] {
            let (decimal, exact) = (number.decimal(), exact(number).unwrap_or_default());
            out.line(format!("  {letter}{index:<3} {decimal:<24} {exact}").trim_end());
        }
    }
    let guarantee = format!("{}, of the equations alone", conjecture.guarantee);
    let stability = conjecture.stability.as_ref().map(super::stability::summary);
    out.gap().remarks(&[("guarantee", guarantee)]);
    out.remarks(stability.map(|summary| ("stability", summary)).as_slice());
}
