//! A figure is a grid of panels, and a panel is two axes and some series. It is drawn once, as SVG,
//! from which libraries make the PNG and the PDF. For TeX it is described to pgfplots instead.
//! `frame` maps data to the page for both; `layout` places the rest of the SVG.

mod axis;
mod colour;
mod convert;
mod font;
mod frame;
mod layout;
mod legend;
mod marks;
mod panel;
mod pgfplots;
mod svg;

use std::path::Path;

use itertools::Itertools;

use crate::{Error, Result};
pub(super) use axis::Axis;
use axis::Scale;
pub(super) use colour::Colour;
pub(super) use panel::{HeatMap, Panel, Point, Series, Shape};

/// The unit of every length here is the SVG pixel.
pub(super) const PIXELS_AN_INCH: f64 = 96.0;
pub(super) const USUAL_SIZE: (f64, f64) = (760.0, 500.0);

/// A figure of a given size is laid out larger and then shrunk, which gives its text the size of
/// print: about 8 points.
pub(super) fn zoomed((width, height): (f64, f64)) -> (f64, f64) {
    (1.25 * width, 1.25 * height)
}

/// The kinds of file that a [`Figure`] can become.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ImageFormat {
    /// Vector graphics, with text as text.
    Svg,
    /// Pixels, 300 to the inch.
    Png,
    /// One page of vector graphics, with its font.
    Pdf,
    /// A `tikzpicture` for a LaTeX document that loads pgfplots.
    Tex,
}

impl ImageFormat {
    /// The format that the ending of `path` names, in either letter case.
    pub fn of_path(path: &Path) -> Result<ImageFormat> {
        let ending = path.extension().and_then(|it| it.to_str()?.parse().ok());
        ending.ok_or_else(|| {
            Error::input(format!(
                "the name of a picture must end in .svg, .png, .pdf or .tex, and {} does not",
                path.display()
            ))
        })
    }
}

/// A finished picture, ready to [`render`](Figure::render).
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub(super) title: String,
    panels: Vec<Panel>,
    columns: usize,
    /// With the axes' labels but without the legend.
    panel_size: (f64, f64),
    /// Of the whole figure, in place of `panel_size`.
    pub(super) size: Option<(f64, f64)>,
    /// Sentences under the picture.
    pub(super) notes: Vec<String>,
    /// Why the picture lacks its lines, or that the positions contradict them. It comes first there.
    pub warning: Option<String>,
}

impl Figure {
    /// One panel of this size.
    pub(super) fn new(panel: Panel, size: (f64, f64)) -> Figure {
        Figure::grid(vec![panel], 1, size)
    }

    /// Panels in rows of `columns`.
    pub(super) fn grid(panels: Vec<Panel>, columns: usize, panel_size: (f64, f64)) -> Figure {
        Figure {
            panels,
            columns,
            panel_size,
            ..Figure::default()
        }
    }

    /// Panels of this `height` two in a row, or one alone at the usual size.
    pub(super) fn in_pairs(panels: Vec<Panel>, height: f64) -> Figure {
        match panels.len() {
            1 => Figure::grid(panels, 1, USUAL_SIZE),
            _ => Figure::grid(panels, 2, (460.0, height)),
        }
    }

    pub(super) fn title(self, title: String) -> Figure {
        Figure { title, ..self }
    }

    pub(super) fn assuming(mut self, clauses: &[String]) -> Figure {
        let all = clauses.join("; and that ");
        let note = format!("The prediction assumes that {all}.");
        self.notes.extend(clauses.first().map(|_| note));
        self
    }

    /// All the words under the picture.
    fn caption(&self) -> String {
        self.warning.iter().chain(&self.notes).join(" ")
    }

    /// How many points each series may keep, so that there are about `total`.
    fn point_allowance(&self, total: usize) -> usize {
        let all = self.panels.iter().flat_map(|panel| &panel.series);
        let many = all.filter(|it| it.shape == Shape::Dots && it.points.len() > total / 100);
        total / many.count().max(1)
    }

    /// The bytes of the file, unless the size leaves no room for the data, or a heat map is too
    /// large for TeX.
    pub fn render(&self, format: ImageFormat) -> Result<Vec<u8>> {
        match format {
            ImageFormat::Svg => layout::draw(self).map(String::into_bytes),
            ImageFormat::Png => convert::png(&layout::draw(self)?),
            ImageFormat::Pdf => convert::pdf(&layout::draw(self)?),
            ImageFormat::Tex => pgfplots::write(self).map(String::into_bytes),
        }
    }
}
