//! Tables, aligned for a terminal or ruled by booktabs.

use super::tex;

pub(crate) const LATEX_FOOT: &str = "\\bottomrule\n\\end{tabular}\n\\end{center}\n";

/// The side of a column to which its cells are set, and its least width in text.
#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left(usize),
    Right(usize),
}

/// A heading is prose, with its mathematics between `$` signs. A cell is a number or any text.
#[derive(Clone, Default)]
pub(crate) struct Table {
    columns: Vec<(&'static str, Align)>,
    rows: Vec<Vec<String>>,
}

/// A [`Table`] with a row for each of some items, which grows column by column.
pub(crate) struct TableOf<'a, T>(&'a [T], Table);

impl<T> TableOf<'_, T> {
    pub(crate) fn column(
        mut self,
        heading: &'static str,
        align: Align,
        mut cell: impl FnMut(&T) -> String,
    ) -> Self {
        self.1.columns.push((heading, align));
        for (row, item) in self.1.rows.iter_mut().zip(self.0) {
            row.push(cell(item));
        }
        self
    }

    /// A column of figures. The first is the key, and is wider.
    pub(crate) fn figure(self, heading: &'static str, cell: impl Fn(&T) -> String) -> Self {
        let width = if self.1.columns.is_empty() { 19 } else { 13 };
        self.column(heading, Align::Right(width), cell)
    }

    /// A column that counts the rows from 1.
    pub(crate) fn numbered(self, heading: &'static str, width: usize) -> Self {
        let mut number = 0;
        self.column(heading, Align::Right(width), |_| {
            number += 1;
            number.to_string()
        })
    }
}

impl<T> std::ops::Deref for TableOf<'_, T> {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.1
    }
}

impl Table {
    pub(crate) fn of<T>(items: &[T]) -> TableOf<'_, T> {
        TableOf(items, Table::default().with_rows(vec![[]; items.len()]))
    }

    pub(crate) fn new(columns: impl IntoIterator<Item = (&'static str, Align)>) -> Self {
        Self {
            columns: columns.into_iter().collect(),
            rows: Vec::new(),
        }
    }

    pub(crate) fn with_rows<Row: Into<Vec<String>>>(
        mut self,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        self.rows.extend(rows.into_iter().map(Row::into));
        self
    }

    fn headings(&self) -> Vec<String> {
        let headings = self
            .columns
            .iter()
            .map(|(heading, _)| heading.replace('$', ""));
        headings.collect()
    }

    /// The headings and the rows, all of one width.
    pub(crate) fn lines(&self) -> Vec<String> {
        let headings = self.headings();
        let rows = || [&headings].into_iter().chain(&self.rows);
        let widest = |(index, &(_, align)): (usize, &(_, Align))| {
            let widths = rows().map(|row| row[index].chars().count());
            match align {
                Align::Left(least) => Align::Left(widths.fold(least, usize::max)),
                Align::Right(least) => Align::Right(widths.fold(least, usize::max)),
            }
        };
        let columns: Vec<Align> = self.columns.iter().enumerate().map(widest).collect();
        rows()
            .map(|row| padded(row, columns.iter().copied()))
            .collect()
    }

    pub(crate) fn text(&self) -> String {
        self.lines().iter().map(|line| ended(line)).collect()
    }

    /// One line at the least widths, for rows that are printed as they come; `None` is the headings.
    pub(crate) fn text_line(&self, row: Option<&[String]>) -> String {
        let columns = self.columns.iter().map(|&(_, align)| align);
        ended(&padded(row.unwrap_or(&self.headings()), columns))
    }

    pub(crate) fn latex(&self) -> String {
        let rows: String = self
            .rows
            .iter()
            .map(|row| latex_row(&tex::cell(&row[0]), &row[1..]))
            .collect();
        self.latex_head() + &rows + LATEX_FOOT
    }

    /// Up to the rule below the headings. A table of many columns is set small, to fit an article.
    pub(crate) fn latex_head(&self) -> String {
        let letter = |(_, align): &(_, Align)| match align {
            Align::Left(_) => 'l',
            Align::Right(_) => 'r',
        };
        let letters: String = self.columns.iter().map(letter).collect();
        let headings = self.columns.iter().map(|(heading, _)| tex::prose(heading));
        let headings = headings.collect::<Vec<_>>().join(" & ");
        let size = match self.columns.len() {
            ..7 => "",
            7 => "\\footnotesize\\tabcolsep=3.5pt",
            _ => "\\scriptsize\\tabcolsep=2.5pt",
        };
        format!(
            "\\begin{{center}}{size}\n\\begin{{tabular}}{{{letters}}}\n\\toprule\n{headings} \\\\\n\\midrule\n"
        )
    }
}

/// A row whose first cell is already LaTeX.
pub(crate) fn latex_row(first: &str, others: &[String]) -> String {
    let others: String = others
        .iter()
        .map(|cell| format!(" & {}", tex::cell(cell)))
        .collect();
    // Rules and row ends would take an opening bracket for their own argument.
    let guard = if first.starts_with(['(', '[']) {
        "{}"
    } else {
        ""
    };
    format!("{guard}{first}{others} \\\\\n")
}

fn padded(row: &[String], columns: impl Iterator<Item = Align>) -> String {
    // `format!` takes no width above 65,535, and a cell may have more digits than that.
    let space = |cell: &str, width: usize| " ".repeat(width.saturating_sub(cell.chars().count()));
    let pad = |(cell, align): (&String, Align)| match align {
        Align::Left(width) => format!("{cell}{}", space(cell, width)),
        Align::Right(width) => format!("{}{cell}", space(cell, width)),
    };
    row.iter()
        .zip(columns)
        .map(pad)
        .collect::<Vec<_>>()
        .join("  ")
}

pub(crate) fn ended(line: &str) -> String {
    format!("{}\n", line.trim_end())
}
