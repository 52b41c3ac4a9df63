//! Axes: their ranges, and round numbers along them.

use itertools::Itertools;

use super::font::text_width;

pub(super) const LABEL_SIZE: f64 = 14.0;
pub(super) const TICK_SIZE: f64 = 12.0;
pub(super) const TICK_LENGTH: f64 = 4.0;
/// The room left at each end of a range that is fitted to the data, as a part of it.
const MARGIN: f64 = 0.04;

/// An axis as asked for. Unless it is given a range, it fits the data.
#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub(super) label: String,
    pub range: Option<(f64, f64)>,
    pub log: bool,
    whole: bool,
}

/// An axis with its range settled.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub(super) log: bool,
}

/// The numbers along an axis, and its label with their common factor.
pub(super) struct Ticks {
    pub(super) marks: Vec<(f64, String)>,
    pub(super) label: String,
}

impl Ticks {
    pub(super) fn widest(&self) -> f64 {
        let widths = self.marks.iter().map(|(_, it)| text_width(it, TICK_SIZE));
        widths.fold(0.0, f64::max)
    }
}

impl Axis {
    pub fn new(label: &str) -> Axis {
        Axis {
            label: label.into(),
            ..Axis::default()
        }
    }

    /// With ticks at whole numbers only.
    pub fn whole(label: &str) -> Axis {
        let mut axis = Axis::new(label);
        axis.whole = true;
        axis
    }

    pub fn log(label: &str) -> Axis {
        let mut axis = Axis::new(label);
        axis.log = true;
        axis
    }

    /// What lies outside is not drawn.
    pub fn range(self, low: f64, high: f64) -> Axis {
        self.asked(Some((low, high)))
    }

    /// Takes the range that a user asked for, if there is one.
    pub fn asked(mut self, range: Option<(f64, f64)>) -> Axis {
        self.range = range.or(self.range);
        self
    }

    /// Unless it has a range, takes the one that holds these values and a margin.
    pub fn fitted(self, values: impl IntoIterator<Item = f64>) -> Axis {
        let Scale { low, high, .. } = self.scale(values.into_iter());
        self.range(low, high)
    }

    pub(super) fn scale(&self, data: impl Iterator<Item = f64>) -> Scale {
        let log = self.log;
        let there = |value: f64| if log { value.ln() } else { value };
        let back = |value: f64| if log { value.exp() } else { value };
        let is_usable = |&(low, high): &_| (there(high) - there(low)).is_normal() && low < high;
        let (low, high) = self.range.filter(is_usable).unwrap_or_else(|| {
            let values = data.map(there).filter(|value| value.is_finite());
            let (low, high) = values.minmax().into_option().unwrap_or((0.0, 1.0));
            let margin = match high - low > 1e-12 * high.abs() {
                true => MARGIN * (high - low),
                false => (MARGIN * high.abs()).max(0.5),
            };
            (back(low - margin), back(high + margin))
        });
        Scale { low, high, log }
    }

    /// For a horizontal axis of this `length`: fewer than `wanted` if the numbers would touch.
    pub(super) fn ticks_apart(&self, scale: Scale, wanted: f64, length: f64) -> Ticks {
        let ticks = self.ticks(scale, wanted);
        match ticks.marks.len() > 2 && ticks.marks.len() as f64 * (ticks.widest() + 6.0) > length {
            true => self.ticks_apart(scale, wanted / 1.5, length),
            false => ticks,
        }
    }

    /// About `wanted` ticks.
    pub(super) fn ticks(&self, scale: Scale, wanted: f64) -> Ticks {
        if self.log && scale.high >= 100.0 * scale.low {
            let first = (scale.low.log10() - 1e-9).ceil();
            let last = (scale.high.log10() + 1e-9).floor();
            let stride = ((last - first) / (1.5 * wanted)).ceil().max(1.0) as usize;
            let powers = (first as i32..=last as i32).step_by(stride);
            let marks = powers.map(|power| (10_f64.powi(power), power_of_ten(power)));
            let (marks, label) = (marks.collect(), self.label.clone());
            return Ticks { marks, label };
        }
        let rough = ((scale.high - scale.low) / wanted).max(if self.whole { 1.0 } else { 0.0 });
        let power = rough.log10().floor() as i32;
        let (digit, power) = match rough / 10_f64.powi(power) {
            ..1.42 => (1.0, power),
            ..3.2 => (2.0, power),
            ..7.1 => (5.0, power),
            _ => (1.0, power + 1),
        };
        let step = digit * 10_f64.powi(power);
        let magnitude = (scale.low.abs().max(scale.high.abs()).log10() + 1e-4).floor() as i32;
        // A common factor would only lengthen the numbers of a narrow range.
        let factor = if (-3..5).contains(&magnitude) || (magnitude > 0 && magnitude - power > 3) {
            0
        } else {
            magnitude - magnitude.rem_euclid(3)
        };
        let places = (factor - power).max(0) as usize;
        let multiples =
            (scale.low / step - 1e-9).ceil() as i64..=(scale.high / step + 1e-9).floor() as i64;
        let number = |value: f64| format!("{:.places$}", value / 10_f64.powi(factor));
        let values = multiples.map(|multiple| multiple as f64 * step);
        let marks = Vec::from_iter(values.map(|it| (it, number(it).replace('-', "−"))));
        let label = match factor {
            0 => self.label.clone(),
            _ => format!("{}  (×{})", self.label, power_of_ten(factor)),
        };
        Ticks { marks, label }
    }
}

impl Scale {
    /// 0 at the low end and 1 at the high end.
    #[inline]
    pub fn fraction(&self, value: f64) -> f64 {
        match self.log {
            true => (value / self.low).ln() / (self.high / self.low).ln(),
            false => (value - self.low) / (self.high - self.low),
        }
    }

    pub(super) fn holds(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The inverse of [`fraction`](Scale::fraction).
    pub(super) fn value(&self, fraction: f64) -> f64 {
        match self.log {
            true => self.low * (self.high / self.low).powf(fraction),
            false => self.low + fraction * (self.high - self.low),
        }
    }
}

fn power_of_ten(power: i32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |sign: char| sign.to_digit(10).map_or('⁻', |it| RAISED[it as usize]);
    match power {
        0 => "1".into(),
        1 => "10".into(),
        _ => format!("10{}", power.to_string().chars().map(raise).format("")),
    }
}
