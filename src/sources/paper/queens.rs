//! The greedy queens: Section 5 and Appendix A.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::comparing::{farthest, positions};
use super::printed;
use super::surd::GOLDEN;
use crate::claim::{Sheet, listed};
use crate::sources::queens::{Ending, Reading, Rewriting, Rule, Seed, Vertex};
use crate::{Control, Game, Result};

/// Enough for every vertex, edge and rule to occur.
const SHORT_RUN: u64 = 200_000;
/// The run whose counts are printed.
const LONG_RUN: u64 = 10_000_000;

pub(super) fn section_5(out: &mut Sheet, control: &Control) -> Result<()> {
    let after = Rewriting::derive(SHORT_RUN, Reading::After, control)?;
    let before = Rewriting::derive(SHORT_RUN, Reading::Before, control)?;
    let sieved = positions("queens", SHORT_RUN, control)?;
    let phi = GOLDEN.to_f64();
    let offset = |&(x, y): &(u64, u64)| y as f64 - x as f64 * if y < x { 1.0 / phi } else { phi };
    let (few, all) = (sieved.len() / 100, sieved.len());
    let [early, overall] = [few, all].map(|count| farthest(sieved[..count].iter().map(offset)));
    let what = "distance from the lines of slopes φ and 1/φ";
    out.claim(what, "bounded (a conjecture)").judged(
        format!("at most {early:.2} over {few} columns, and {overall:.2} over {all}"),
        overall < early + 1.0,
    );
    definitions(out, &sieved, &after);
    out.claim("the commonest tuple", "(0, ∅, ∅, ∅, ∅, ∅)")
        .equals(after.vertices[0].tuple);

    let [undecided, undecided_before] = [&after, &before].map(|system| {
        let open = system.vertices.iter().filter(|it| it.moves.len() > 1);
        listed(open.map(|vertex| vertex.id))
    });
    let (vertices, edges) = (before.vertices.len(), before.edges());
    let correction = format!(
        "That holds if the patterns are read before the queen is placed, which gives {vertices} \
         vertices and {edges} edges. The tables read them after."
    );
    out.claim("the tuple and the next queen", "it determines the queen")
        .judged(format!("not at vertices {undecided}"), undecided.is_empty())
        .erratum(&correction, undecided_before.is_empty());

    let has_edge = |Rewriting { vertices, .. }: &Rewriting, from: &str, to: &str| {
        let find = |tuple| vertices.iter().find(|it| it.tuple.to_string() == tuple);
        matches!((find(from), find(to)), (Some(from), Some(to)) if from.out.contains(&to.id))
    };
    let (from, to) = ("(1, ∅, ∅, ∅, {1}, ∅)", "(2, {2}, ∅, ∅, ∅, ∅)");
    let occurs = has_edge(&after, from, to) || has_edge(&before, from, to);
    let is_mended = has_edge(&before, "(1, ∅, ∅, ∅, {0}, ∅)", "(2, {1}, ∅, ∅, ∅, ∅)")
        && after.vertices.get(3).is_some_and(|it| it.out.contains(&7));
    let correction = "It reads the patterns before placing and counts offsets from 1. In the tables \
                      it is 4 → 7.";
    out.claim("the example of an edge", format!("{from} → {to}"))
        .judged(if occurs { "occurs" } else { "does not occur" }, occurs)
        .erratum(correction, is_mended);

    let games: [Game; 2] = ["maharaja".parse()?, "queens".parse()?];
    let families = games.map(|game| game.rays().len());
    let correction =
        "The diagonal is left out. So the strings number 2 fewer than the families, not 1.";
    out.claim("move families of Maharaja, queens", "2, 3")
        .equals(listed(families))
        .erratum(correction, families == [3, 4]);
    Ok(())
}

/// The definitions of `d`, `w` and the candidates of Lemma 1, tried with plain sets.
fn definitions(out: &mut Sheet, sieved: &[(u64, u64)], tabulated: &Rewriting) {
    let (mut rows, mut diagonals) = (HashSet::from([0]), HashSet::from([0]));
    let (mut free_row, mut last_covered) = (1, 0);
    let (mut near, mut as_printed, mut as_corrected) = (0, 0, 0);
    let mut windows = BTreeSet::new();
    for (n, y) in sieved[1..].iter().map(|&(x, y)| (x as i64, y as i64)) {
        windows.insert(n + last_covered - free_row);
        if y < n {
            near += 1;
            as_printed += u64::from((n + free_row..n + last_covered).contains(&y));
            as_corrected += u64::from((free_row..n + last_covered).contains(&y));
        }
        rows.insert(y);
        diagonals.insert(y - n);
        while rows.contains(&free_row) {
            free_row += 1;
        }
        while diagonals.contains(&(last_covered - 1)) {
            last_covered -= 1;
        }
    }

    let in_tables: BTreeSet<i64> = printed::rows(printed::DIGRAPH)
        .filter_map(|row| row[1].parse().ok())
        .collect();
    let derived = BTreeSet::from_iter(tabulated.vertices.iter().map(|it| it.tuple.window));
    let what = "values of w = n + d − r, with d uncovered";
    out.claim(what, listed(&in_tables))
        .equals(listed(windows.iter().map(|window| window - 1)))
        .erratum(
            "There is no smallest or largest uncovered diagonal. In the tables the covered diagonals \
             around 0 run from d to u − 1, and the patterns stop short of their upper ends.",
            windows == in_tables && derived == in_tables,
        );
    let what = "Lemma 1: where a near queen stands";
    let correction = "The candidates are the rows r to n + d − 1.";
    out.claim(what, "in rows n + r to n + d")
        .judged(format!("{as_printed} of {near} do"), as_printed == near)
        .erratum(correction, as_corrected == near);
}

pub(super) fn appendix_a(out: &mut Sheet, control: &Control) -> Result<()> {
    let system = Rewriting::derive(LONG_RUN, Reading::After, control)?;
    let (vertices, rules) = (&system.vertices, &system.rules);
    let vertex_row = |it: &Vertex| {
        let (patterns, out) = (it.tuple.patterns.iter().join(" "), it.out.iter().join(","));
        format!("{} {patterns} {out} {}", it.tuple.window, it.count)
    };
    out.claim("vertices", 69).equals(vertices.len());
    let rows = vertices.iter().map(vertex_row).collect();
    table(out, "Tables A1 and A2", printed::DIGRAPH, rows);
    let rule_row = |it: &Rule| {
        let words = [&it.prefix1, &it.prefix2, &it.suffix1, &it.suffix2];
        format!("{} {}", words.iter().join(" "), it.count)
    };
    out.claim("rules", 73).equals(rules.len());
    let rows = rules.iter().map(rule_row).collect();
    table(out, "Table A3", printed::RULES, rows);

    let longest = |length: fn(&Rule) -> usize| rules.iter().map(length).max().unwrap_or(0);
    let (first, second) = (
        longest(|it| it.prefix1.len()),
        longest(|it| it.prefix2.len()),
    );
    out.claim("longest prefixes", "16, 42")
        .equals(listed([first, second]));
    let on_rows = BTreeSet::from_iter(rules.iter().map(|it| (&it.prefix1, &it.suffix1)));
    out.claim("prefix 1 leaves the suffix open", "00010101")
        .equals(listed(on_rows.iter().map(|it| it.0).duplicates()));

    let seed: Seed = "01010001010101, 010010000001001001001000000100001000".parse()?;
    let (used, Seed([next, _])) = system.generation(&seed)?;
    let prefixes = |rule: &&Rule| format!("({}, {})", rule.prefix1, rule.prefix2);
    let parse = "(0101, 0100100000), (000101, 0100100100100000), (0101, 0100001000)";
    out.claim("the seed's prefixes", parse)
        .equals(listed(used.iter().map(prefixes)));
    let word = "0101000101010100010010010101010001010";
    out.claim("first word of the next generation", word)
        .equals(next);
    for (what, seed) in [
        ("generations from the seed", Some(&seed)),
        ("the rules as a queue", None),
    ] {
        let replay = system.replay(seed, control)?;
        let reach = format!("up to column {}", replay.last_column);
        out.claim(what, "give the queens")
            .judged(reach, replay.verdict == Ending::Regenerates);
    }
    Ok(())
}

/// Compares every legible cell but the row's number. Spaces part the cells of a `computed` row.
fn table(out: &mut Sheet, what: &str, table: &str, computed: Vec<String>) {
    let (mut legible, mut differences) = (0, Vec::new());
    for (index, row) in printed::rows(table).enumerate() {
        let own = computed.get(index).into_iter().flat_map(|it| it.split(' '));
        let pairs = row[1..].iter().zip(own.chain(std::iter::repeat("nothing")));
        for (&cell, own) in pairs.filter(|&(&cell, _)| cell != "?") {
            legible += 1;
            if own != cell {
                differences.push(format!("row {} has {own} for {cell}", index + 1));
            }
        }
    }
    let verdict = differences.first().map_or("all the same", String::as_str);
    out.claim(what, format!("{legible} legible cells"))
        .judged(verdict, differences.is_empty());
}
