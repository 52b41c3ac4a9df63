//! The choices for a picture of positions, and which of them go together.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Axis;
use super::figure::PIXELS_AN_INCH;
use crate::game::Vector;
use crate::sieve::Board;
use crate::{Error, Result};

/// The pictures of positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Kind {
    /// `y` against `x`.
    #[default]
    Positions,
    /// `y/x` against `x`.
    Ratio,
    /// The distance `y − s·x` of each beam from its line.
    Deviation,
    /// The frequencies in `ln x` of that distance.
    Spectrum,
    /// `y/x` against `ln x`, folded by the scale at which an oscillating game repeats.
    Cycle,
    /// The splitting vectors beside the P-positions.
    Splitting,
    /// A corner of the board, cell by cell.
    Board,
}

impl Kind {
    /// Whether each position is drawn above its column.
    pub(super) fn is_against_x(self) -> bool {
        matches!(self, Kind::Positions | Kind::Ratio | Kind::Deviation)
    }
}

/// The settings of `plot`, whose help says what each means.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub kind: Kind,
    /// The extent of the run, or else the side of a board or of the square of splitting vectors.
    pub columns: Option<u64>,
    /// Whether the x axis is logarithmic, and for [`Kind::Positions`] the y axis too.
    pub log: bool,
    pub board: Option<Board>,
    /// The vectors from which to predict a game's lines, if not its dominant ones.
    pub dominant: Option<Vec<Vector>>,
    /// The beams to show, numbered from 1 by increasing slope; all if it is empty.
    pub beams: Vec<usize>,
    pub x_range: Option<(f64, f64)>,
    pub y_range: Option<(f64, f64)>,
    /// The cell whose moves [`Kind::Board`] shows.
    pub cell: Option<Vector>,
    /// A title in place of the usual one; an empty one leaves none.
    pub title: Option<String>,
    /// The size of the whole figure. Its text is about 8 points at any size.
    pub size: Option<Size>,
    /// The bytes that the sieve may take, in place of those now available.
    pub memory_limit: Option<u64>,
}

/// A width and a height from 2 to 60 cm, read from text such as `12x8cm`. The units are `cm`, `mm`,
/// `in`, `pt` and the default `px`, of which an inch has 96.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(pub(super) (f64, f64));

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Size> {
        const UNITS: [&str; 5] = ["cm", "mm", "in", "pt", "px"];
        const AN_INCH: [f64; 5] = [2.54, 25.4, 1.0, 72.0, PIXELS_AN_INCH];
        let measured = |side: &str| {
            let side = side.trim();
            let unit = UNITS.iter().position(|name| side.ends_with(name));
            let number = side[..side.len() - unit.map_or(0, |_| 2)].trim();
            Some((number.parse::<f64>().ok()?, unit.map(|unit| AN_INCH[unit])))
        };
        let lower = text.to_lowercase();
        // The x of px separates nothing.
        let mut cuts = lower.match_indices(['x', '×', ',']);
        let sides = cuts
            .find_map(|(at, mark)| measured(&lower[..at]).zip(measured(&lower[at + mark.len()..])));
        let Some(((width, own_unit), (height, unit))) = sides else {
            return Err(Error::input(
                "a size is a width and a height, such as 12x8cm, 5x3in or 800x600",
            ));
        };
        let unit = unit.or(own_unit).unwrap_or(PIXELS_AN_INCH);
        let inches = [width / own_unit.unwrap_or(unit), height / unit];
        let is_printable = |side: &f64| (1.999..60.001).contains(&(side * 2.54));
        if !inches.iter().all(is_printable) {
            return Err(Error::input(
                "each side of a picture is from 2 to 60 cm; without a unit, as in 800x600, it is \
                 in pixels",
            ));
        }
        Ok(Size(inches.map(|side| side * PIXELS_AN_INCH).into()))
    }
}

impl Options {
    pub(super) fn board(&self) -> Board {
        self.board.unwrap_or(Board::Quadrant)
    }

    /// The extent of a run on `board`.
    pub(super) fn extent(&self, board: Board) -> u64 {
        let is_cropped = |_: &_| self.kind.is_against_x() && board == Board::Quadrant;
        let end = self
            .x_range
            .filter(is_cropped)
            .map(|(_, x)| (x + 1.0).max(2.0) as u64);
        self.columns.or(end).unwrap_or(100_000)
    }

    /// A horizontal and a vertical axis, with any ranges that were asked for.
    pub(super) fn axes(&self, [x, y]: [Axis; 2]) -> [Axis; 2] {
        [x.asked(self.x_range), y.asked(self.y_range)]
    }

    /// An option that would change nothing is more likely a mistake than a wish.
    pub(super) fn validate_on(&self, board: Board) -> Result<()> {
        let is_quadrant = board == Board::Quadrant;
        let has_lines = is_quadrant && !matches!(self.kind, Kind::Splitting | Kind::Board);
        let has_beams = has_lines && self.kind != Kind::Spectrum;
        let ranges = || self.x_range.iter().chain(&self.y_range);
        let is_usable = |&(low, high): &(f64, f64)| {
            let size = low.abs().max(high.abs());
            size < 1e30 && high - low > 1e-12 * size.max(1.0)
        };
        let log_y = self.y_range.filter(|_| self.kind == Kind::Positions);
        let fault = if !is_quadrant && self.kind != Kind::Positions {
            "another board goes only with `kind=positions`"
        } else if self.log && !(is_quadrant && self.kind.is_against_x()) {
            "`log=true` goes only with positions, ratio or deviation on the quadrant"
        } else if self.dominant.is_some() && !has_lines {
            "dominant vectors go only with a picture that has predicted lines"
        } else if !self.beams.is_empty() && !has_beams {
            "beams are chosen only in positions, ratio, deviation or cycle on the quadrant"
        } else if self.cell.is_some() && self.kind != Kind::Board {
            "the moves from a cell are shown only by `kind=board`"
        } else if !ranges().all(is_usable) {
            "a range runs from a lower number to a higher, both below 1e30"
        } else if self.log && self.x_range.iter().chain(&log_y).any(|it| it.0 <= 0.0) {
            "the range of a logarithmic axis must begin above 0"
        } else if self.extent(board) < 2 && !matches!(self.kind, Kind::Splitting | Kind::Board) {
            "a picture needs at least 2 columns"
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }
}
