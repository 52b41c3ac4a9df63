//! The stability of a solution as text.

use super::document::labelled;
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::evidence::{Modes, Qualified};
use crate::theory::stability::{Behaviour, Forecast, MARGINAL, Mode, Stability};

const NARROW: &str =
    "the leading modes may lie beyond this narrow window; a wider one can be asked for";
const STATUS: &str =
    "heuristic: a linearisation about the solution of Theorem 1, with empirical thresholds";

/// The prediction in one line, without a full stop or a line end.
pub fn summary(stability: &Stability) -> String {
    let forecast = &stability.forecast;
    let mut grounds = match forecast.exponent {
        Some(exponent @ 0.0..) => format!("; exponent {exponent:.3}"),
        _ if forecast.exponent_range.is_some() => String::new(),
        // Every mode dies away. Rays that are not dominant can still scatter the positions.
        _ => "; the modes allow a bounded distance".to_owned(),
    };
    let outlook = match forecast.verdict {
        Behaviour::Converges => "predicted to converge to these lines",
        Behaviour::Marginal => "marginal: the slopes may or may not be limits",
        Behaviour::Undecided => "undecided: the slopes may or may not be limits",
        Behaviour::Oscillates => {
            let period = forecast.quasiperiod.map(quasiperiod);
            grounds.extend(period.map(|period| format!(", σ = {period}")));
            "predicted to oscillate: the slopes are not limits"
        }
    };
    let caveat = forecast.caveat().map(|caveat| format!("; {caveat}"));
    format!("{outlook} (heuristic{grounds})") + &caveat.unwrap_or_default()
}

/// The report of `slopes stability`, with at most `most_modes` of the leading modes.
pub fn text(answer: &Qualified<Modes>, most_modes: usize) -> String {
    let Modes { game, stability } = &answer.result;
    let forecast = &stability.forecast;
    let subject = game.as_ref().map_or("The system".into(), super::title);
    let mut text = format!("{subject}: {}\n\n", forecast.verdict);
    let mut line = |label: &str, words: &str| text += &labelled(label, words);
    line("Prediction", &prediction(forecast));
    if let Some(exponent) = forecast.exponent {
        let words = format!("α = {exponent:.3}, the supremum of Re λ over all frequencies");
        line("Exponent", &words);
    }
    if let (Some(mode), Some(period)) = (stability.lowest_unstable, forecast.quasiperiod) {
        let (period, frequency) = (quasiperiod(period), mode.im);
        let words = format!("σ = {period}, from the lowest unstable frequency, {frequency:.3}");
        line("Quasiperiod", &words);
    }
    if let Some(caveat) = forecast.caveat() {
        line("Caution", &caveat);
    }
    line("Modes", &census(stability));
    if stability.narrow {
        line("Caution", NARROW);
    }
    line("Status", STATUS);
    for clause in &answer.assumptions[1..] {
        line("Assumes", &format!("that {clause}"));
    }
    text + &table(stability, most_modes)
}

/// Three decimals, or as many as show two digits of `1 − σ`.
pub(super) fn quasiperiod(period: f64) -> String {
    let decimals = (1.0 - (1.0 - period).log10()).ceil().clamp(3.0, 12.0) as usize;
    format!("{period:.decimals$}")
}

fn prediction(forecast: &Forecast) -> String {
    let (low, high) = MARGINAL;
    match (forecast.verdict, forecast.exponent) {
        (Behaviour::Converges, None) => {
            "the P-positions approach the lines: a single beam has no modes".into()
        }
        (Behaviour::Converges, _) => format!("the P-positions approach the lines (α < {low})"),
        (Behaviour::Marginal, _) => {
            format!("the distance from the lines grows about as fast as x ({low} ≤ α ≤ {high})")
        }
        (Behaviour::Undecided, _) => "none, since only a range is known for α".into(),
        (Behaviour::Oscillates, _) => {
            format!("the P-positions swing about the lines and never settle (α > {high})")
        }
    }
}

fn census(stability: &Stability) -> String {
    let (modes, bound, window) = (&stability.modes, stability.bound, stability.forecast.window);
    let unstable = modes.iter().filter(|mode| mode.is_unstable()).count();
    let region = format!("Re λ > {bound} and 0 ≤ Im λ ≤ {window}");
    let (count, kind) = (
        modes.len(),
        if stability.symmetric {
            "symmetric"
        } else {
            "all"
        },
    );
    format!("{count} with {region}, {unstable} unstable ({kind} displacements)")
}

fn table(stability: &Stability, most_modes: usize) -> String {
    let shown = &stability.modes[..most_modes.min(stability.modes.len())];
    if shown.is_empty() {
        return String::new();
    }
    let period = |mode: &Mode| mode.quasiperiod().map_or("none".to_owned(), quasiperiod);
    let remark = |&mode: &Mode| match mode.is_unstable() {
        true if stability.lowest_unstable == Some(mode) => "unstable, lowest".to_owned(),
        true => "unstable".to_owned(),
        false => String::new(),
    };
    let table = Table::of(shown)
        .column("Re λ", Right(9), |mode| format!("{:.4}", mode.re))
        .column("Im λ", Right(12), |mode| format!("{:.3}", mode.im))
        .column("quasiperiod", Left(0), period)
        .column("", Left(0), remark)
        .text();
    match stability.modes.len() - shown.len() {
        0 => format!("\n{table}"),
        hidden => format!("\n{table}  and {hidden} more, which --full lists\n"),
    }
}
