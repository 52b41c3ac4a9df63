//! The recomputed sources as text and LaTeX.

mod latex;

use std::io::Write;

use super::document::{counted, paragraph, signed_words, wrap};
use crate::Result;
use crate::sources::paper::{Entry, Item, Recomputation, Section};
pub use latex::latex;

/// The widths of the status, the subject and each value, for an entry that fits on one line.
const STATUS: usize = 13;
const SUBJECT: usize = 33;
const VALUE: usize = 25;

/// A line for each item.
pub fn list(items: &[Item]) -> String {
    let widest = |length: fn(&Item) -> usize| items.iter().map(length).max().unwrap_or(0);
    let names = widest(|item| item.name.len());
    let sources = widest(|item| item.source.chars().count());
    let line = |it: &Item| format!("{:names$}  {:sources$}  {}\n", it.name, it.source, it.title);
    items.iter().map(line).collect()
}

/// The totals, and then every entry.
pub fn text(found: &Recomputation, out: &mut dyn Write) -> Result<()> {
    write!(out, "{}\n\n{:STATUS$}{:SUBJECT$}", totals(found), "", "")?;
    write!(out, "  {:VALUE$}  computed", "printed")?;
    for Section { item, entries } in &found.items {
        writeln!(out, "\n{}: {} ({})", item.name, item.title, item.source)?;
        write!(out, "{}", String::from_iter(entries.iter().map(entry)))?;
    }
    Ok(())
}

fn totals(found: &Recomputation) -> String {
    let (matches, errata, unexplained) = (found.matches, found.errata, found.unexplained);
    let all = counted(matches + errata + unexplained, "printed result");
    let matches = format!(
        "{matches} {}",
        if matches == 1 { "match" } else { "matches" }
    );
    let errata = format!(
        "{errata} {}",
        if errata == 1 { "erratum" } else { "errata" }
    );
    format!("{all} recomputed: {matches}, {errata}, {unexplained} unexplained.")
}

fn entry(entry: &Entry) -> String {
    let (what, printed, computed) = (&entry.what, &entry.printed, &entry.computed);
    let status = format!("{:STATUS$}", format!(" {}", entry.status));
    let fits = |text: &str, width| text.chars().count() <= width;
    let field = |label, text| wrap(&format!("{:STATUS$}  {label:10}", ""), signed_words(text));
    let mut text = if fits(what, SUBJECT) && fits(printed, VALUE) && fits(computed, VALUE) {
        format!("{status}{what:SUBJECT$}  {printed:VALUE$}  {computed}\n")
    } else if printed == computed {
        paragraph(&status, what) + &field("both", printed)
    } else {
        paragraph(&status, what) + &field("printed", printed) + &field("computed", computed)
    };
    text.extend(entry.reason.iter().map(|reason| field("reason", reason)));
    text
}
