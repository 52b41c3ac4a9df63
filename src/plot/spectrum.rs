//! The picture of a check's spectrum.

use itertools::Itertools;

use super::scatter::Scatter;
use super::{Axis, Colour, Figure, Panel, Series, Shape};
use crate::evidence::check::Check;
use crate::report::check::shows_in_spectrum;
use crate::theory::stability::Stability;
use crate::{Error, Result};

const MARKED_MODES: usize = 6;

/// The spectrum in `ln x` of the distance from the lines, with the frequencies of the leading
/// modes of `theory` marked.
pub(super) fn spectrum(of: &Scatter, check: &Check, theory: Option<&Stability>) -> Result<Figure> {
    let power = check.spectrum();
    let Some(&(highest, _)) = power.last() else {
        return Err(Error::input(
            "there is no spectrum: it needs at least 4000 columns, and positions off their lines",
        ));
    };
    let top = power.iter().map(|&(_, power)| power).fold(0.0, f64::max);
    let amplitude = |&(frequency, power): &(f64, f64)| (frequency, (power / top).sqrt());

    let modes = theory.into_iter().flat_map(|stability| &stability.modes);
    let leading = modes.filter(|mode| shows_in_spectrum(mode) && mode.im <= highest);
    let marks = leading.take(MARKED_MODES).map(|mode| {
        Series::vertical(mode.im).guide(Colour::RED, "leading predicted modes (heuristic)")
    });
    let frequencies = check.peaks.iter().map(|peak| peak.frequency);
    let label = format!("peaks at {:.1}", frequencies.clone().format(", "));
    let summits = frequencies.map(|it| amplitude(&power[(it / power[1].0).round() as usize]));
    let rings = Series::new(Shape::Rings, summits).colour(Colour::BLACK);
    let rings = (!check.peaks.is_empty()).then(|| rings.size(8.0).label(label));

    let x = Axis::new("frequency ω in ln x").range(0.0, highest);
    let y = Axis::new("relative amplitude").range(0.0, 1.06);
    let [x, y] = of.options.axes([x, y]);
    let measured = Series::new(Shape::Line, power.iter().map(amplitude)).label("measured");
    let panel = Panel::new(x, y).with([measured]).with(marks).with(rings);
    let figure = Figure::new(panel, (760.0, 400.0));
    Ok(of.titled(figure, "Spectrum of y − s·x"))
}
