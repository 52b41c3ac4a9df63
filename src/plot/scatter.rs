//! Positions as points, beam by beam, with their lines.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::figure::{Point, USUAL_SIZE};
use super::{Axis, Colour, Figure, Kind, Options, Panel, Series, Shape, cloud};
use crate::evidence::check::{Check, Prediction};
use crate::evidence::{Basis, Expected, GameSolution};
use crate::game::Convention;
use crate::positions::Source;
use crate::solve::system_file::Ray;
use crate::text::grouped;
use crate::{Error, Result};

type Clouds = Vec<Vec<Point>>;

/// The most decades that a cycle lays over each other.
const FOLDED_DECADES: u32 = 3;
/// Proved bounds that are this many times as wide as the points would flatten them, and are not drawn.
const MAX_BOUNDS_OVER_POINTS: f64 = 10.0;

pub(super) struct Scatter<'a> {
    pub(super) source: Source<'a>,
    pub(super) options: &'a Options,
    name: String,
    /// There are none until they are set.
    pub(super) lines: Prediction,
    /// What they are: `proved`, `predicted` or `fitted`.
    label: &'static str,
    /// For each beam the proved bounds on `y − s·x`, rounded outwards to hundredths.
    bounds: Vec<[f64; 2]>,
    /// The beams to draw. Without lines all positions are in beam 0.
    shown: Vec<usize>,
}

impl<'a> Scatter<'a> {
    pub(super) fn new(source: Source<'a>, name: String, options: &'a Options) -> Self {
        Scatter {
            source,
            options,
            name,
            lines: Prediction::default(),
            label: "",
            bounds: Vec::new(),
            shown: vec![0],
        }
    }

    pub(super) fn set_lines(&mut self, lines: Prediction, label: &'static str) -> Result<()> {
        let (beams, asked) = (lines.beams.len(), &self.options.beams);
        if let Some(absent) = asked.iter().find(|&beam| !(1..=beams).contains(beam)) {
            return Err(Error::input(format!(
                "there is no beam {absent}: the beams are numbered from 1 to {beams}"
            )));
        }
        let is_shown = |beam: &usize| asked.is_empty() || asked.contains(&(beam + 1));
        self.shown = (0..beams).filter(is_shown).collect();
        (self.lines, self.label) = (lines, label);
        Ok(())
    }

    /// Takes the lines of a game, and the bounds of its proof.
    pub(super) fn follow(&mut self, slopes: &GameSolution) -> Result<()> {
        let (solution, basis) = (slopes.solution()?, slopes.basis());
        if !solution.is_valid() {
            return Err(Error::input(Expected::INVALID));
        }
        let hundred = BigRational::from_integer(100.into());
        for beam in basis.proof().iter().flat_map(|proof| proof.beams()) {
            let [low, high] = beam.offset.each_ref().map(|end| end * &hundred);
            let ends = [low.floor(), high.ceil()].map(|it| it.to_f64().unwrap_or(f64::NAN) / 100.0);
            self.bounds.push(ends);
        }
        let is_proved = basis.proof().is_some() || matches!(basis, Basis::Published(_));
        let label = if is_proved { "proved" } else { "predicted" };
        self.set_lines(solution.into(), label)
    }

    /// Gives each position to the ray that is nearest in direction.
    pub(super) fn follow_nearest(&mut self, rays: &[Ray<f64>]) -> Result<()> {
        let mut lines = Prediction::default();
        lines
            .beams
            .extend(rays.iter().map(|it| (it.slope, it.density)));
        lines.beams.sort_by(|a, b| a.0.total_cmp(&b.0));
        let bisector = |[low, high]: &[Point; 2]| ((low.0.atan() + high.0.atan()) / 2.0).tan();
        lines.borders = lines.beams.array_windows().map(bisector).collect();
        self.set_lines(lines, "predicted")
    }

    pub(super) fn draw(&self) -> Result<Figure> {
        match self.options.kind {
            Kind::Ratio => self.ratio(),
            Kind::Deviation => self.deviation(),
            _ => self.heights(),
        }
    }

    fn heights(&self) -> Result<Figure> {
        let y = self.axis("y").asked(self.options.y_range);
        let clouds = self.by_beam(self.source, &y, |_, _, y| y)?;
        // Unless the x axis is cropped, the y axis begins where that does.
        let floor = self.options.x_range.is_none().then(|| self.x_range().0);
        let y = y.fitted(values(&clouds).chain(floor));
        let lines = self.slopes().map(|slope| self.line(slope, 0.0));
        let panel = Panel::new(self.x_axis(), y).with(self.series(clouds).chain(lines));
        Ok(self.titled(Figure::new(panel, USUAL_SIZE), noun(self.source)))
    }

    /// The first few ratios stray far and would squeeze the rest, so they are added afterwards.
    fn ratio(&self) -> Result<Figure> {
        let early = match self.x_range() {
            (low, _) if low > 1.0 => 0.0,
            (_, high) if self.options.log => (high / 100.0).min(30.0),
            (_, high) => high / 100.0,
        };
        let late = |_, x: f64, y: f64| if x > early { y / x } else { f64::NAN };
        let y = Axis::new("y / x").asked(self.options.y_range);
        let mut clouds = self.by_beam(self.source, &y, late)?;
        let y = y.fitted(values(&clouds).chain(self.slopes()));
        let start = self.source.up_to(self.source.extent.min(early as u64 + 1));
        for (index, points) in self.by_beam(start, &y, |_, x, y| y / x)?.iter().enumerate() {
            clouds[index].extend(points);
        }
        let lines = self.slopes().map(|slope| self.line(0.0, slope));
        let panel = Panel::new(self.x_axis(), y).with(self.series(clouds).chain(lines));
        Ok(self.titled(Figure::new(panel, USUAL_SIZE), "Ratio y/x"))
    }

    fn deviation(&self) -> Result<Figure> {
        let y = Axis::new("y − s·x").asked(self.options.y_range);
        let slopes = Vec::from_iter(self.slopes());
        let clouds = self.by_beam(self.source, &y, |place, x, y| y - slopes[place] * x)?;
        let reach = MAX_BOUNDS_OVER_POINTS * values(&clouds).map(f64::abs).fold(1.0, f64::max);
        let (count, mut proved) = (self.panels(), Vec::new());
        let mut panels = vec![Panel::new(self.x_axis(), y); count];
        for (place, points) in self.series(clouds).enumerate() {
            let (series, beam) = (&mut panels[place % count].series, self.shown[place]);
            series.push(points);
            if let Some(&[low, high]) = self.bounds.get(beam) {
                let near = [low, high].into_iter().filter(|end| end.abs() < reach);
                series.extend(near.map(|end| Series::straight(0.0, end).label("proved bounds")));
                proved.push(format!("{low} ≤ y − s·x ≤ {high} on beam {}", beam + 1));
            }
        }
        let panels = panels.into_iter().map(|it| it.with([self.line(0.0, 0.0)]));
        let mut figure = Figure::in_pairs(panels.collect(), 290.0);
        let note = format!("It is proved that {}.", proved.join(", and ")).replace('-', "−");
        figure.notes.extend(proved.first().map(|_| note));
        let title = format!("Distance from the {} lines", self.label);
        Ok(self.titled(figure, &title))
    }

    /// The last decades over each other, with `x` and `σx` at the same place.
    pub(super) fn cycle(&self, check: &Check) -> Result<Figure> {
        let none = || Error::input(format!("there is no cycle to fold by: {}", check.reason));
        let sigma = check.cycle.as_ref().ok_or_else(none)?.sigma;
        let columns = self.source.extent;
        let decades = columns.ilog10().saturating_sub(3).clamp(1, FOLDED_DECADES);
        let starts: Vec<u64> = (1..=decades).map(|age| columns / 10_u64.pow(age)).collect();
        let phase = Axis::new("phase of ln x").range(0.0, 1.0);
        let [x, y] = self.options.axes([phase, Axis::new("y / x")]);
        let (panels, place) = (self.panels(), self.places());
        let (end, period) = (columns as f64, -sigma.ln());
        let clouds = cloud::gather(self.source, [&x, &y], panels * starts.len(), |x, y| {
            let age = starts.iter().position(|&start| x >= start as f64)?;
            let phase = ((x / end).ln() / period).rem_euclid(1.0);
            Some((place(x, y)? % panels * starts.len() + age, (phase, y / x)))
        })?;

        // Each decade is darker and finer than the one under it, so that both show where they meet.
        let layer = |(age, cloud): (usize, &Vec<Point>)| {
            Series::new(Shape::Dots, cloud.clone())
                .colour([Colour::NAVY, Colour::BLUE, Colour::YELLOW][age])
                .size(1.2 + 0.9 * age as f64)
                .label(format!("x ≥ {}", grouped(starts[age])))
        };
        let panel = |(layers, beam): (&[Vec<Point>], &usize)| {
            let title = (panels > 1).then(|| format!("beam {}", beam + 1));
            let panel = Panel::new(x.clone(), y.clone()).title(title.unwrap_or_default());
            panel.with(layers.iter().enumerate().rev().map(layer))
        };
        let panels = clouds.chunks(starts.len()).zip(&self.shown).map(panel);
        let mut figure = Figure::in_pairs(panels.collect(), 310.0);
        figure.notes.push(format!(
            "One period is a factor of σ = {sigma:.4}, as measured in the last decade."
        ));
        Ok(self.titled(figure, "Folded ratio y/x"))
    }

    /// How many panels a picture has that gives each beam its own, if they are few.
    fn panels(&self) -> usize {
        match self.shown.len() {
            beams @ ..=Colour::DISTINCT => beams,
            _ => 1,
        }
    }

    /// The function from a position to the place of its beam in `shown`.
    fn places(&self) -> impl Fn(f64, f64) -> Option<usize> {
        let place = |beam| self.shown.iter().position(|&shown| shown == beam);
        let places: Vec<Option<usize>> = (0..=self.lines.borders.len()).map(place).collect();
        move |x, y| places[self.lines.beam_of(x, y)]
    }

    /// A cloud for each colour, which the beams take in turn. A position is drawn at the height that
    /// `up` gives for its place in `shown`, its `x` and its `y`.
    fn by_beam(&self, of: Source, y: &Axis, up: impl Fn(usize, f64, f64) -> f64) -> Result<Clouds> {
        let (place, colours) = (self.places(), self.shown.len().min(Colour::DISTINCT));
        cloud::gather(of, [&self.x_axis(), y], colours, |x, y| {
            place(x, y).map(|place| (place % Colour::DISTINCT, (x, up(place, x, y))))
        })
    }

    fn series(&self, clouds: Clouds) -> impl Iterator<Item = Series> {
        let label = |index: usize| {
            let sharing = self.shown[index..].iter().step_by(Colour::DISTINCT);
            match sharing.map(|beam| beam + 1).collect::<Vec<_>>()[..] {
                _ if self.lines.beams.is_empty() => noun(self.source).into(),
                [only] => format!("beam {only}, s ≈ {:.4}", self.lines.beams[only - 1].0),
                [first, second] => format!("beams {first}, {second}"),
                ref more => format!("beams {}, {}, …", more[0], more[1]),
            }
        };
        let (low, high) = self.x_range();
        let size = if high - low <= 300.0 { 4.5 } else { 2.8 };
        // While the colours last, a beam keeps its own whichever others are shown.
        let has_own = self.lines.beams.len() <= Colour::DISTINCT;
        clouds.into_iter().enumerate().map(move |(index, cloud)| {
            let colour = Colour::nth(if has_own { self.shown[index] } else { index });
            let points = Series::new(Shape::Dots, cloud).size(size);
            points.colour(colour).label(label(index))
        })
    }

    fn slopes(&self) -> impl Iterator<Item = f64> {
        let slope = |&beam: &usize| Some(self.lines.beams.get(beam)?.0);
        self.shown.iter().filter_map(slope)
    }

    fn line(&self, slope: f64, intercept: f64) -> Series {
        Series::straight(slope, intercept).guide(Colour::BLACK, self.label)
    }

    fn x_range(&self) -> (f64, f64) {
        let (first, last) = (f64::from(self.options.log), self.source.extent.max(2));
        self.options.x_range.unwrap_or((first, last as f64))
    }

    fn x_axis(&self) -> Axis {
        self.axis("x").asked(Some(self.x_range()))
    }

    /// For a pile.
    fn axis(&self, label: &str) -> Axis {
        let kind = if self.options.log {
            Axis::log
        } else {
            Axis::whole
        };
        kind(label)
    }

    pub(super) fn titled(&self, figure: Figure, what: &str) -> Figure {
        figure.title(format!("{what}: {}", self.name))
    }
}

fn values(clouds: &Clouds) -> impl Iterator<Item = f64> {
    clouds.iter().flatten().map(|point| point.1)
}

/// What the pairs of a source are called.
pub(super) fn noun(source: Source) -> &'static str {
    match source.rules().map(|(game, _)| game.convention()) {
        None | Some(Convention::Value(_)) => "Positions",
        Some(_) => "P-positions",
    }
}
