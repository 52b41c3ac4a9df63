//! Sequences as the OEIS takes them, and as tables.

use std::io::Write;

use itertools::Itertools;

use super::document::Document;
use super::{Notation, title};
use crate::sequence::{Name, Sequences, Terms};
use crate::sieve::list::RowWriter;
use crate::{Error, Result};

/// The characters that fit across a page beside the labels of a table, with two for each gap.
const ROW_WIDTH: usize = 54;

fn terms_of_each(found: &Sequences) -> Vec<impl Iterator<Item = u64>> {
    found.sequences.iter().map(|it| it.terms.iter()).collect()
}

/// A row for each index, with a term of each sequence.
fn write_rows(found: &Sequences, header: &str, separator: u8, out: &mut dyn Write) -> Result<()> {
    let mut rows = RowWriter::new(header, out);
    let mut columns = terms_of_each(found);
    for index in (found.offset..).take(found.sequences[0].terms.count as usize) {
        let terms = columns.iter_mut().filter_map(Iterator::next);
        rows.push(index, separator, terms.map(|term| term as i64))?;
    }
    rows.finish()
}

fn only<'a>(found: &'a Sequences, format: &str) -> Result<&'a Terms> {
    match &found.sequences[..] {
        [sequence] => Ok(&sequence.terms),
        _ => Err(Error::input(format!(
            "{format} holds one sequence; `format=csv` holds several"
        ))),
    }
}

/// The warning and the assumptions, for a format that has no place for them.
pub fn caveats(found: &Sequences) -> impl Iterator<Item = String> {
    let warning = found.warning.iter().map(|text| format!("WARNING: {text}"));
    warning.chain(found.assumes.iter().map(|text| format!("Assumed: {text}")))
}

/// Lines `n a(n)`, after any caveats as comments.
pub fn write_bfile(found: &Sequences, out: &mut dyn Write) -> Result<()> {
    only(found, "a b-file")?;
    let comments = caveats(found).map(|it| format!("# {it}\n")).join("");
    write_rows(found, &comments, b' ', out)
}

/// The terms on one line, with commas between them.
pub fn write_data(found: &Sequences, out: &mut dyn Write) -> Result<()> {
    let terms = only(found, "a data line")?.iter();
    Ok(writeln!(out, "{}", terms.format(", "))?)
}

/// A header, and a row for each index.
pub fn write_csv(found: &Sequences, out: &mut dyn Write) -> Result<()> {
    let names = found.sequences.iter().map(|each| each.name).join(",");
    write_rows(found, &format!("n,{names}\n"), b',', out)
}

/// Booktabs tables with a row for each sequence, as many as the width of a page requires.
pub fn write_latex(found: &Sequences, out: &mut dyn Write) -> Result<()> {
    let mut words = Document::new(Notation::Latex);
    words.warning(found.warning.as_deref());
    words.quote(&format!("The first terms for {}.", title(&found.game)));
    for sentence in &found.assumes {
        words.remarks(&[("assumed", sentence.clone())]);
    }
    write!(out, "% Needs booktabs.\n{}", words.finish())?;

    let end = found.offset + found.sequences[0].terms.count as i64;
    let largest = terms_of_each(found).into_iter().flatten().max();
    let extremes = [largest.unwrap_or(0) as i64, found.offset, end];
    let widths = extremes.map(|number| number.to_string().len());
    let across = ROW_WIDTH / (widths.into_iter().fold(1, usize::max) + 2);
    let mut rows = terms_of_each(found);
    for first in (found.offset..end).step_by(across) {
        let count = across.min((end - first) as usize);
        let indices = (first..).take(count).join("$ & $");
        writeln!(
            out,
            "\\begin{{center}}\n\\begin{{tabular}}{{l*{{{count}}}{{r}}}}"
        )?;
        writeln!(out, "\\toprule\n$n$ & ${indices}$ \\\\\n\\midrule")?;
        for (each, terms) in found.sequences.iter().zip(&mut rows) {
            let terms = terms.take(count).format("$ & $");
            writeln!(out, "{} & ${terms}$ \\\\", label(each.name))?;
        }
        writeln!(out, "\\bottomrule\n\\end{{tabular}}\n\\end{{center}}")?;
    }
    Ok(())
}

fn label(name: Name) -> String {
    match name {
        Name::A => "$A_n$".into(),
        Name::B => "$B_n$".into(),
        Name::Difference => "$B_n - A_n$".into(),
        Name::Word => "$w_n$".into(),
        Name::X(beam) => format!("$x^{{({beam})}}_n$"),
        Name::Y(beam) => format!("$y^{{({beam})}}_n$"),
        Name::Slope(beam) => format!("digit of $s_{{{beam}}}$"),
        Name::Density(beam) => format!("digit of $\\delta_{{{beam}}}$"),
    }
}
