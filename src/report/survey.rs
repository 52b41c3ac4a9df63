//! A survey as a table and a summary.

use std::fmt::Write;

use itertools::Itertools;

use super::document::{counted, paragraph};
use super::stability::quasiperiod;
use super::table::Align::{self, Left, Right};
use super::table::{LATEX_FOOT, Table, latex_row};
use super::{display, tex};
use crate::Game;
use crate::survey::{Games, Row, Survey, TableFormat, Tally};

/// So many rows of LaTeX fit on a page.
const ROWS_A_TABLE: usize = 36;

#[derive(Clone, Copy)]
pub enum Layout {
    /// Every field, as in a file.
    File(TableFormat),
    /// The main figures for a terminal.
    Text,
    /// The main figures as tables for `booktabs`, a page long at most.
    Latex,
}

/// A survey's rows, each written as it comes.
pub struct Rows<'a> {
    survey: &'a Survey,
    layout: Layout,
    table: Table,
    /// The lines in the table of LaTeX that is open.
    lines: usize,
}

impl<'a> Rows<'a> {
    pub fn new(survey: &'a Survey, layout: Layout) -> Self {
        let game = ("game", Left(survey.games.longest_name().clamp(18, 40)));
        let (columns, _) = figures(survey, &Row::default());
        Self {
            survey,
            layout,
            table: Table::new([game].into_iter().chain(columns)),
            lines: 0,
        }
    }

    /// What comes before the rows.
    pub fn header(&self) -> String {
        match self.layout {
            Layout::File(format) => format.header(self.survey.prove),
            Layout::Text => self.table.text_line(None),
            Layout::Latex => format!("% Needs booktabs.\n{}", self.table.latex_head()),
        }
    }

    /// A row, with its error or its warning if it has one.
    pub fn line(&mut self, row: &Row) -> String {
        let (lead, remark) = match &row.error {
            Some(error) => (format!("  {}: ", row.status), Some(error)),
            None => ("  warning: ".into(), row.warning.as_ref()),
        };
        match self.layout {
            Layout::File(format) => format.line(row),
            Layout::Text => {
                let cells = [vec![row.game.clone()], figures(self.survey, row).1].concat();
                let remark = remark.map(|remark| paragraph(&lead, remark));
                self.table.text_line(Some(&cells)) + &remark.unwrap_or_default()
            }
            Layout::Latex => {
                let (mut text, (_, cells)) = (String::new(), figures(self.survey, row));
                if self.lines >= ROWS_A_TABLE {
                    (text, self.lines) = (LATEX_FOOT.to_owned() + &self.table.latex_head(), 0);
                }
                text += &latex_row(&latex_name(&row.game), &cells);
                self.lines += 1;
                if let Some(remark) = remark {
                    let (span, note) = (1 + cells.len(), tex::escape(&(lead + remark)));
                    let note =
                        format!("\\parbox[t]{{.8\\linewidth}}{{\\raggedright\\itshape{{}}{note}}}");
                    let _ = writeln!(text, "\\multicolumn{{{span}}}{{l}}{{{note}}} \\\\");
                    self.lines += 2 + remark.len() / 60;
                }
                text
            }
        }
    }

    /// What comes after the rows.
    pub fn footer(&self) -> String {
        let legend = "That a game follows its steepest slope is assumed, unless it is marked as \
                      cordial. The distance from the lines grows like $x^(α)$, or may be bounded if \
                      $α < 0$, and an oscillation repeats when $x$ is scaled by $σ$. The predictions are heuristic.";
        match self.layout {
            Layout::File(_) => String::new(),
            Layout::Text => format!("\n{}", paragraph("", &legend.replace('$', ""))),
            Layout::Latex => format!("{LATEX_FOOT}{}\n", tex::prose(legend)),
        }
    }
}

/// A game, or the text of a line that is none. A long one takes several lines.
fn latex_name(name: &str) -> String {
    let set = match name.parse::<Game>() {
        Ok(game) => display::game(&game.to_string()),
        Err(_) => tex::escape(name),
    };
    match name.len() {
        ..20 => set,
        _ => format!("\\parbox[t]{{.22\\linewidth}}{{\\raggedright {set}}}"),
    }
}

/// The columns after the game's name that the survey fills, and this row's cells in them.
fn figures(survey: &Survey, row: &Row) -> (Vec<(&'static str, Align)>, Vec<String>) {
    let (mut columns, mut cells) = (Vec::new(), Vec::new());
    let mut add = |heading, align, cell: Option<String>| {
        columns.push((heading, align));
        cells.push(cell.unwrap_or_else(|| "-".into()));
    };
    let decimals = if row.dominant.is_empty() { 4 } else { 6 };
    let steepest = row.slopes.last().map(|slope| format!("{slope:.decimals$}"));
    let beams = steepest.as_ref().map(|_| row.slopes.len().to_string());
    add("beams", Right(5), beams);
    add("steepest", Right(9), steepest);

    let (theory, check) = (row.stability.as_ref(), row.check.as_ref());
    let (exponent, period) = theory.map_or((None, None), |it| (it.exponent, it.quasiperiod));
    add(
        "predicted",
        Left(10),
        theory.map(|it| it.verdict.to_string()),
    );
    add("$α$", Right(6), exponent.map(|it| format!("{it:.3}")));
    add("$σ$", Left(7), period.map(quasiperiod));
    if survey.degree {
        add("degree", Right(6), row.degree.map(|it| it.to_string()));
    }
    if survey.columns > 0 {
        let (exponent, period) = check.map_or((None, None), |it| (it.exponent, it.quasiperiod));
        let rounded = |exponent| format!("{exponent:.2}").replace("-0.00", "0.00");
        add("measured", Left(12), check.map(|it| it.verdict.clone()));
        add("$α$", Right(6), exponent.map(rounded));
        add("$σ$", Left(7), period.map(quasiperiod));
    }
    if survey.prove {
        let (proof, bound) = (row.proof.as_ref(), super::proof::bound);
        let decimal = |end: &String| end.parse().map_or(end.clone(), |end| bound(&end));
        let offsets = proof.iter().flat_map(|proof| &proof.offsets);
        let mut ranges =
            offsets.map(|[low, high]| format!("[{}, {}]", decimal(low), decimal(high)));
        add("proof", Left(7), proof.map(|it| it.verdict.to_string()));
        add("$y − s·x$, by beam", Left(0), Some(ranges.join(" ")));
    }
    (columns, cells)
}

/// The counts of a survey that went to a file.
pub fn summary(games: &Games, tally: &Tally) -> String {
    let count = counted(tally.games as usize, "game");
    let mut text = format!("Surveyed {games}: {count}");
    if tally.resumed > 0 {
        let _ = write!(text, ", {} of them in an earlier run", tally.resumed);
    }
    text += "\n";
    let width = tally.games.to_string().len();
    let mut line = |count: u64, is_usual: bool, words: &str| {
        if is_usual || count > 0 {
            let _ = writeln!(text, "  {count:width$} {words}");
        }
    };
    let converges = "predicted to converge (the predictions are heuristic)";
    line(tally.converges, true, converges);
    line(tally.marginal, true, "marginal");
    line(tally.oscillates, true, "predicted to oscillate");
    line(tally.split, true, "split into more than two beams");
    let undecided = "undecided: too many beams for a prediction";
    line(tally.undecided, false, undecided);
    let windowed = "from an older release, with exponents that may be too low: they miss the modes \
                    beyond their windows; --overwrite redoes them";
    line(tally.windowed, false, windowed);
    line(tally.cordial, false, "proved cordial");
    line(tally.open, false, "open: no proof was found");
    line(tally.failed, false, "failed");
    line(tally.timed_out, false, "timed out");
    text
}
