//! Splitting vectors as text and CSV.

use std::io::Write;

use super::document::paragraph;
use super::{grounds, title};
use crate::Result;
use crate::evidence::Qualified;
use crate::game::Vector;
use crate::solve::splitting::{Splitting, SplittingVector};
use crate::text::grouped;

/// The count, the assumption, and a row for each vector with its load.
pub fn text(answer: &Qualified<Splitting>, out: &mut dyn Write) -> Result<()> {
    let (found, count) = (&answer.result, answer.result.vectors.len() as u64);
    let (game, plural) = (title(&found.game), if count == 1 { "" } else { "s" });
    let [count, max] = [count, found.max].map(grouped);
    let headline = format!("{game} has {count} splitting vector{plural} (p,q) with p, q ≤ {max}.");
    let meaning = "A vector splits if its load on the solution of the equations exceeds 1, which is \
                   decided rigorously.";
    let assumptions = grounds::assumptions(&answer.assumptions);
    write!(out, "{}{meaning}\n{assumptions}", paragraph("", &headline))?;
    let width = found.max.to_string().len() + 2;
    if !found.vectors.is_empty() {
        writeln!(out, "\n{:>width$}{:>width$}{:>16}", "p", "q", "load")?;
    }
    for &SplittingVector { vector, load } in &found.vectors {
        let Vector { x, y } = vector;
        write!(out, "{x:width$}{y:width$}")?;
        // Eight significant digits lie well within the error.
        let decimals = (7.0 - load.log10().floor()).max(0.0) as usize;
        match load {
            f64::INFINITY => writeln!(out, "{:>16}", "infinite"),
            1e8.. => writeln!(out, "{load:16.7e}"),
            _ => writeln!(out, "{load:16.decimals$}"),
        }?;
    }
    Ok(())
}

/// The header `p,q,load` and a row for each vector. An infinite load is `inf`.
pub fn csv(answer: &Qualified<Splitting>, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "p,q,load")?;
    for SplittingVector { vector, load } in &answer.result.vectors {
        writeln!(out, "{},{},{load}", vector.x, vector.y)?;
    }
    Ok(())
}
