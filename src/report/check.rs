//! A check, as text or as LaTeX tables.

use super::display;
use super::document::Document;
use super::table::Align::{Left, Right};
use super::table::{Table, TableOf};
use crate::algebra::Notation;
use crate::evidence::check::{
    BeamCheck, Check, Comparison, Decade, Extreme, MoveFill, Peak, Tone, Verdict,
};
use crate::evidence::{ByBeam, ByEntry, Listing};
use crate::game::Game;
use crate::sieve::Board;
use crate::text::grouped;
use crate::theory::stability::{Mode, Stability};

/// The verdict and its ground in one line, without a line break.
pub fn verdict_line(check: &Check) -> String {
    let detail = check.quasiperiod.map(|sigma| format!(" (σ ≈ {sigma:.2})"));
    let detail = detail.unwrap_or_default();
    format!("{}: {}{detail}", check.verdict, check.reason)
}

/// Every measurement beside its prediction, the verdict first.
pub fn render(comparison: &ByBeam, notation: Notation) -> String {
    let mut out = Document::new(notation);
    match comparison {
        ByBeam::Sectors {
            warning,
            game,
            check,
            stability,
        } => {
            out.warning(warning.as_deref());
            if check.beams.is_empty() {
                out.quote(&verdict_line(check));
                return out.finish();
            }
            write_title(&mut out, game.as_ref(), check.columns, "columns");
            write_check(&mut out, check, stability.as_ref());
        }
        ByBeam::Rays { title, fit } => {
            let place = fit
                .board
                .map_or(String::new(), |it| format!(" on the {it}"));
            write_title(
                &mut out,
                fit.game.as_ref(),
                fit.pieces,
                &format!("pieces{place}"),
            );
            let (verdict, spread, solution) = (fit.verdict, fit.spread, fit.solution + 1);
            let system = title.as_deref().unwrap_or("the system");
            out.line(&format!(
                "{verdict}: they lie {spread:.1e} radians off the rays of solution {solution} of {system}"
            ));
            out.gap().table(&board_table(&fit.beams));
        }
    }
    let caveat = "The verdict rests on these measurements alone. It is evidence, not proof.";
    out.gap().prose(caveat);
    out.finish()
}

fn write_title(out: &mut Document, game: Option<&Game>, count: u64, unit: &str) {
    let (preamble, title, end): (_, fn(&Game) -> String, _) = match out.notation {
        Notation::Latex => ("% Needs amsmath and booktabs.\n", display::title, ".\n"),
        _ => ("", super::title, ""),
    };
    let (subject, count) = (game.map_or("The list".into(), title), grouped(count));
    out.verbatim(&format!("{preamble}{subject}, {count} {unit}{end}\n"));
}

/// The predicted exponent and frequencies stand beside the measured ones.
fn write_check(out: &mut Document, check: &Check, stability: Option<&Stability>) {
    out.line(&verdict_line(check));
    if let (Verdict::Agrees | Verdict::Inconclusive, Some(highest)) =
        (check.verdict, check.highest_frequency)
    {
        let columns = grouped(check.columns);
        out.prose(&format!(
            "No lasting swing was seen, having looked at {columns} columns and frequencies in $ln x$ up to {highest}."
        ));
    }
    write_beams(out, &check.beams);
    write_extremes(out, &check.beams);
    let growth = check.exponent.map_or(String::new(), |exponent| {
        // Adding zero turns −0 into 0.
        let exponent = (exponent * 100.0).round() / 100.0 + 0.0;
        format!(": grows like $x^{exponent:.2}$ over the last two decades")
    });
    write_distances(out, &check.decades, &format!("the lines{growth}"));
    if let Some(stability) = stability {
        out.line(&format!("Theory: {}", super::stability::summary(stability)));
    }
    if !check.moves.is_empty() {
        write_fills(out, &check.moves);
    }
    write_peaks(out, &check.peaks, stability.map_or(&[], |it| &it.modes));
    check.tones.iter().for_each(|tone| write_tone(out, tone));
    super::cycle::write(out, check.cycle.as_ref());
}

fn write_beams(out: &mut Document, beams: &[BeamCheck]) {
    let miss = |it: Comparison| {
        it.difference()
            .map_or("-".into(), |it| format!("{it:+.1e}"))
    };
    let table = Table::of(beams)
        .numbered("beam", 4)
        .figure("slope", |it| number(it.slope.predicted, 8))
        .figure("measured", |it| number(it.slope.measured, 8))
        .column("off by", Right(8), |it| miss(it.slope))
        .column("density", Right(14), |it| number(it.density.predicted, 8))
        .figure("measured", |it| number(it.density.measured, 8))
        .column("off by", Right(8), |it| miss(it.density));
    out.gap().table(&table);
}

fn write_extremes(out: &mut Document, beams: &[BeamCheck]) {
    let column = |extreme: Option<Extreme>| extreme.map_or("-".into(), |it| grouped(it.column));
    let distance = |extreme: Option<Extreme>, beam: &BeamCheck| {
        extreme.map_or("-".into(), |Extreme { distance, column }| {
            // A double holds the height to fifteen digits, and so the distance to fewer.
            let height = (beam.slope.predicted * column as f64).max(1.0);
            let decimals = (14.0 - height.log10()).clamp(0.0, 4.0) as usize;
            format!("{distance:.decimals$}")
        })
    };
    let table = Table::of(beams)
        .numbered("beam", 19)
        .figure("least", |it| distance(it.least, it))
        .figure("in column", |it| column(it.least))
        .figure("greatest", |it| distance(it.greatest, it))
        .figure("in column", |it| column(it.greatest));
    out.gap().prose("Extremes of $y − s·x$ on each beam");
    out.table(&table);
}

pub(super) fn write_distances(out: &mut Document, decades: &[Decade], from: &str) {
    let table = Table::of(decades)
        .figure("columns below", |it| grouped(it.to))
        .figure("RMS", |it| format!("{:.2}", it.rms))
        .figure("largest", |it| format!("{:.2}", it.max));
    let caption = format!("Distance $|y − s·x|$ from {from}");
    out.gap().prose(&caption).table(&table);
}

fn write_fills(out: &mut Document, rays: &[MoveFill]) {
    let table = Table::of(rays)
        .figure("ray", |it| it.vector.to_string())
        .figure("load", |it| number(it.load, 5))
        .figure("measured", |it| number(it.fill, 5))
        .column("", Left(0), |it| match it.dominant {
            true => "dominant".into(),
            false if it.splits() => "splits the prediction".into(),
            false => String::new(),
        });
    let caption = "Share of each ray's lines that hold a P-position, on its fuller side";
    out.gap().prose(caption).table(&table);
}

fn write_peaks(out: &mut Document, peaks: &[Peak], modes: &[Mode]) {
    /// How far, relatively, a peak may be from a mode's frequency and still be shown beside it.
    const NEAR: f64 = 0.06;
    if peaks.is_empty() {
        out.gap().prose("The spectrum in $ln x$ has no clear peak.");
        return;
    }
    let mode_near = |peak: &Peak| {
        let miss = |mode: &Mode| (mode.im - peak.frequency).abs();
        let is_near = |mode: &&Mode| shows_in_spectrum(mode) && miss(mode) <= NEAR * peak.frequency;
        // Frequencies that the spectrum cannot tell apart tie, and the stronger mode comes first.
        let nearest = modes
            .iter()
            .filter(is_near)
            .min_by_key(|it| miss(it) as u64);
        nearest.map_or(String::new(), |it| format!("{:5.2} + {:.1}i", it.re, it.im))
    };
    let has_none = peaks.iter().all(|peak| mode_near(peak).is_empty());
    let heading = if has_none {
        ""
    } else {
        "nearest predicted mode"
    };
    let table = Table::of(peaks)
        .figure("frequency $ω$", |it| format!("{:.1}", it.frequency))
        .figure("power", |it| format!("{:.0}%", 100.0 * it.share))
        .figure("$σ = e^(−2π/ω)$", |it| {
            format!("{:.3}", it.quasiperiod())
        })
        .column(heading, Left(0), mode_near);
    out.gap().prose("Peaks of the spectrum in $ln x$");
    out.table(&table);
}

/// Whether a mode oscillates, and dies slowly enough for the rounding to whole cells to keep it
/// ringing.
pub(crate) fn shows_in_spectrum(mode: &Mode) -> bool {
    mode.im > 0.0 && mode.re > -0.5
}

fn write_tone(out: &mut Document, tone: &Tone) {
    let growth = match tone.exponent {
        Some(exponent) => format!(": that of $y − s·x$ grows like $x^{exponent:.2}$"),
        None if tone.decades.is_empty() => ": the run is too short to show it".into(),
        None => String::new(),
    };
    let frequency = tone.frequency;
    out.gap().prose(&format!(
        "Oscillation of $y/x$ at the frequency {frequency}{growth}"
    ));
    if !tone.decades.is_empty() {
        let table = Table::of(&tone.decades)
            .figure("columns below", |it| grouped(it.to))
            .figure("amplitude", |it| format!("{:.2e}", it.amplitude));
        out.table(&table);
    }
}

pub(super) fn board_table(beams: &[BeamCheck]) -> TableOf<'_, BeamCheck> {
    let cell = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.6}"));
    Table::of(beams)
        .numbered("beam", 4)
        .column("slope", Right(10), |it| cell(Some(it.slope.predicted)))
        .column("measured", Right(10), |it| cell(it.slope.measured))
        .column("density", Right(10), |it| cell(Some(it.density.predicted)))
        .column("measured", Right(10), |it| cell(it.density.measured))
        .column("pieces", Right(10), |it| it.positions.to_string())
}

/// The verdict on a user's list, with its first wrong entry.
pub fn render_list(list: &ByEntry, notation: Notation) -> String {
    let (game, board, entries) = (&list.game, list.board, grouped(list.entries));
    let (thing, keys, whose) = match (board, list.listing) {
        (Board::Quadrant, _) => ("P-position", "Columns", game.to_string()),
        (_, Listing::Coordinates) => ("piece", "Columns", format!("{game} on the {board}")),
        (_, Listing::Cells) => ("piece's cell", "Pieces", format!("{game} on the {board}")),
    };
    let has_one = game.has_one_in_each_column();
    let nearest = if has_one { "" } else { "nearest " };
    let mut text = match (list.first_wrong, list.stray) {
        (None, None) => format!("every entry is a {thing} of {whose} ({entries} in all)"),
        (None, Some(line)) => format!("line {line} has a column with no {thing} of {whose}"),
        (Some(wrong), _) => {
            let (line, x, y, expected) = (wrong.line, wrong.x, wrong.y, wrong.expected);
            match list.listing {
                Listing::Coordinates => format!(
                    "line {line} has ({x},{y}), which is no {thing} of {whose}\n\
                     The {nearest}{thing} of column {x} is ({x},{expected})."
                ),
                Listing::Cells => format!(
                    "line {line} puts piece {x} of {whose} on cell {y}\n\
                     It stands on cell {expected}; pieces and cells count from 0."
                ),
            }
        }
    };
    let [wrong, missing, columns] = [list.wrong, list.missing, list.columns].map(grouped);
    text.extend((list.wrong > 0).then(|| format!("\nWrong entries: {wrong} of {entries}.")));
    if let Some(hint) = list.hint {
        text += &format!("\nThe list starts rightly if its {hint}.");
    }
    text.extend((list.missing > 0).then(|| match has_one {
        true => format!("\n{keys} without an entry: {missing} of the first {columns}."),
        false => {
            format!("\nP-positions without an entry: {missing} in the first {columns} columns.")
        }
    }));
    let mut out = Document::new(notation);
    for line in format!("{}: {text}", list.verdict).lines() {
        out.line(line);
    }
    out.finish()
}

/// Fixed notation where it shows the leading digits and fits the column.
fn number(value: impl Into<Option<f64>>, places: usize) -> String {
    match value.into() {
        None => "-".into(),
        Some(it) if it == 0.0 || (1e-4..1e5).contains(&it.abs()) => format!("{it:.places$}"),
        Some(it) => format!("{it:.0$e}", places - 2),
    }
}
