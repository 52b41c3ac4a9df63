//! The digraph and the rules of the greedy queens, as tables and for Graphviz.

use std::io::Write;

use itertools::{Itertools, chain};

use super::document::{paragraph, wrap};
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::Result;
use crate::sources::queens::{Ending, Replay, Replayed, Rewriting, Scheme, Vertex};
use crate::text::grouped;

const CAVEAT: &str =
    "This records the columns sieved. That no other rule ever occurs is not proved.";
const RULES: &str = "\
The rules; the first that matches applies. Each has a line for the rows and one for the
antidiagonals, with prefix → suffix. Its moves are F for a far queen and y − r for a near one.";

/// The sizes, the outcome of running the rules, and both tables.
pub fn text(run: &Replayed, out: &mut dyn Write) -> Result<()> {
    let Replayed { system, edges, .. } = run;
    let (vertices, rules) = (system.vertices.len(), system.rules.len());
    write!(out, "Greedy queens, {} columns: ", grouped(system.columns))?;
    writeln!(out, "{vertices} vertices, {edges} edges and {rules} rules.")?;
    writeln!(out, "{}{CAVEAT}", paragraph("", &outcome(&run.replay)))?;
    writeln!(out, "\n{}\n{RULES}\n", digraph(system))?;
    for rule in &system.rules {
        let (id, count, width) = (rule.id, grouped(rule.count), rule.prefix2.len());
        writeln!(out, "rule {id}: count {count}, moves {}", rule.moves)?;
        let line = |from, to| wrap("    ", [format!("{from:width$}"), format!("→ {to}")]);
        write!(out, "{}", line(&rule.prefix1, &rule.suffix1))?;
        write!(out, "{}", line(&rule.prefix2, &rule.suffix2))?;
    }
    Ok(())
}

/// What running the rules showed, as a sentence.
pub fn outcome(replay: &Replay) -> String {
    let [rows, antidiagonals] = &replay.seed.0;
    let scheme = match replay.scheme {
        Scheme::Queue => "as a queue",
        Scheme::Generations => "by generations",
    };
    let (last, next) = (grouped(replay.last_column), grouped(replay.last_column + 1));
    let ending = match replay.verdict {
        Ending::Regenerates => format!("regenerate every queen up to column {last}"),
        Ending::Stalls => format!("stall after column {last}"),
        Ending::Differs => format!("misplace the queen of column {next}"),
    };
    format!(
        "Run {scheme} from the seed ({rows}, {antidiagonals}) at column {}, the rules {ending}.",
        replay.first_column
    )
}

fn digraph(system: &Rewriting) -> String {
    let row = |it: &Vertex| {
        let front = [
            String::new(),
            it.id.to_string(),
            it.tuple.window.to_string(),
        ];
        let patterns = it.tuple.patterns.map(|pattern| pattern.to_string());
        chain!(
            front,
            patterns,
            [it.out.iter().join(", "), it.count.to_string()]
        )
        .collect_vec()
    };
    let numbers = ["", "vertex", "w"].map(|it| (it, Right(0)));
    let words = ["r′_f", "r′_n", "d′_n", "a′_f", "a′_n", "leads to"].map(|it| (it, Left(0)));
    let table = Table::new(chain!(numbers, words, [("count", Right(0))]));
    let table = table.with_rows(system.vertices.iter().map(row)).text();
    let moment = system.reading;
    format!("The digraph, with the patterns read {moment} the queen is placed:\n\n{table}")
}

/// The digraph in Graphviz's language.
pub fn graphviz(system: &Rewriting, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "digraph queens {{\n  node [shape=box];")?;
    for vertex in &system.vertices {
        let (id, tuple, count) = (vertex.id, vertex.tuple, vertex.count);
        writeln!(out, "  {id} [label=\"{id}: {tuple}\\n{count}\"];")?;
    }
    for vertex in &system.vertices {
        for next in &vertex.out {
            writeln!(out, "  {} -> {next};", vertex.id)?;
        }
    }
    Ok(writeln!(out, "}}")?)
}
