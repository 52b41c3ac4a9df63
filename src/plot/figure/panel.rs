//! What a panel shows, in the units of the data.

use itertools::Itertools;

use super::{Axis, Colour, Scale};

pub type Point = (f64, f64);

/// Two axes and the series between them, drawn in the order of their adding.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    pub heat_map: Option<HeatMap>,
    /// Whether both axes have one unit, as a board needs.
    pub to_scale: bool,
    /// Whether the ticks have no grid lines.
    pub bare: bool,
}

/// Data of one shape and colour. Series with the same label share one entry in the legend.
#[derive(Clone, Debug)]
pub struct Series {
    pub(super) shape: Shape,
    /// A range that is fitted to the data holds these. A NaN asks for nothing.
    pub(super) points: Vec<Point>,
    pub(super) label: String,
    pub(super) colour: Colour,
    /// The diameter of a point or the width of a line, in SVG pixels.
    pub(super) size: f64,
    pub(super) dashed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Those that coincide on the page are drawn once, so there may be any number.
    Dots,
    Rings,
    /// Unit squares around the points.
    Cells,
    /// Through the points. A NaN breaks it.
    Line,
    /// Across the whole panel, with this slope and this intercept.
    Straight(f64, f64),
    /// Down the whole panel, at this `x`.
    Vertical(f64),
}

/// A grid of values that fills its frame, shown by colour beside a colour bar.
#[derive(Clone, Debug)]
pub struct HeatMap {
    /// `values[column][row]`, from the lower left. NaN leaves a cell blank.
    pub values: Vec<Vec<f64>>,
    /// The axis of the colour bar.
    pub bar: Axis,
}

impl Panel {
    pub fn new(x: Axis, y: Axis) -> Panel {
        let mut panel = Panel::default();
        (panel.x, panel.y) = (x, y);
        panel
    }

    pub fn drawn_to_scale(x: Axis, y: Axis) -> Panel {
        let mut panel = Panel::new(x, y);
        panel.to_scale = true;
        panel
    }

    pub fn title(self, title: String) -> Panel {
        Panel { title, ..self }
    }

    pub fn with(mut self, series: impl IntoIterator<Item = Series>) -> Panel {
        self.series.extend(series);
        self
    }
}

impl Series {
    pub fn new(shape: Shape, points: impl IntoIterator<Item = Point>) -> Series {
        let (colour, size) = match shape {
            Shape::Dots | Shape::Rings | Shape::Cells => (Colour::BLUE, 3.0),
            Shape::Line => (Colour::BLUE, 1.5),
            Shape::Straight(..) | Shape::Vertical(_) => (Colour::BLACK, 1.0),
        };
        Series {
            shape,
            points: points.into_iter().collect(),
            label: String::new(),
            colour,
            size,
            dashed: false,
        }
    }

    pub fn straight(slope: f64, intercept: f64) -> Series {
        Series::new(Shape::Straight(slope, intercept), [(f64::NAN, intercept)])
    }

    pub fn vertical(x: f64) -> Series {
        Series::new(Shape::Vertical(x), [(x, f64::NAN)])
    }

    /// The dashed line of a slope that positions are compared with.
    pub fn guide(self, colour: Colour, label: &str) -> Series {
        self.colour(colour).size(0.8).dashed().label(label)
    }

    pub fn label(mut self, label: impl Into<String>) -> Series {
        self.label = label.into();
        self
    }

    pub fn colour(self, colour: Colour) -> Series {
        Series { colour, ..self }
    }

    pub fn size(self, size: f64) -> Series {
        Series { size, ..self }
    }

    pub fn dashed(mut self) -> Series {
        self.dashed = true;
        self
    }
}

impl HeatMap {
    /// The columns and the rows.
    pub(super) fn cells(&self) -> (usize, usize) {
        (self.values.len(), self.values.first().map_or(0, Vec::len))
    }

    pub(super) fn scale(&self) -> Scale {
        let values = self.values.iter().flatten().copied();
        let extent = values.clone().filter(|it| !it.is_nan()).minmax();
        self.bar.clone().asked(extent.into_option()).scale(values)
    }
}
