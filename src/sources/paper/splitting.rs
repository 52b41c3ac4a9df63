//! Splitting pairs and splitting vectors: Conjecture 1, Theorem 3 and Figure 4.

use std::collections::BTreeSet;

use super::FIGURE_4_GAMES;
use super::comparing::{farthest, positions};
use super::surd::{GOLDEN, Surd};
use crate::claim::{Sheet, listed};
use crate::solve::splitting::splitting;
use crate::{Control, Result, Vector};

const COLUMNS: u64 = 100_000;
/// Ratios `y/x` within this of a number, over the last half of the columns, count as tending to it.
const SETTLED: f64 = 1e-3;

fn splitting_vectors(game: &str, max: u64, control: &Control) -> Result<BTreeSet<(u64, u64)>> {
    let found = splitting(&game.parse()?, max, control)?.vectors;
    let pair = |Vector { x, y }| (x as u64, y as u64);
    Ok(found.iter().map(|each| pair(each.vector)).collect())
}

/// The largest `|y/x − φ|` over the later half of the columns, above or below the diagonal.
fn stray(sieved: &[(u64, u64)], above: bool) -> f64 {
    let later = &sieved[sieved.len() / 2..];
    let side = later.iter().filter(|(x, y)| (y > x) == above);
    farthest(side.map(|&(x, y)| y as f64 / x as f64 - GOLDEN.to_f64()))
}

pub(super) fn theorem_3(out: &mut Sheet, control: &Control) -> Result<()> {
    let pairs: BTreeSet<_> = positions("wythoff", COLUMNS + 1, control)?[1..]
        .iter()
        .flat_map(|&(x, y)| [(x, y), (x + 1, y + 1)])
        .filter(|&(p, q)| p.max(q) <= COLUMNS)
        .collect();
    let vectors = splitting_vectors("wythoff", COLUMNS, control)?;
    let sameness = match pairs.symmetric_difference(&vectors).next() {
        None => format!("the same {} with p, q ≤ 10^5", pairs.len()),
        Some((p, q)) => format!("they differ at ({p},{q})"),
    };
    let what = "splitting vectors of Wythoff Nim";
    out.claim(what, "Larsson's splitting pairs")
        .judged(sameness, pairs == vectors);

    let mut least = f64::INFINITY;
    for (p, q) in pairs.iter().filter(|&&(p, q)| p < q && q <= 13) {
        let sieved = positions(&format!("({p},{q})GDWN"), COLUMNS, control)?;
        least = least.min(stray(&sieved, true));
    }
    let what = "upper y/x of (p,q)GDWN, for a splitting pair";
    out.claim(what, "does not tend to φ").judged(
        format!("strays from φ by {least:.3} or more near x = 10^5, for all pairs with q ≤ 13"),
        least > SETTLED,
    );

    let unsplit = positions("(1,3)GDWN", COLUMNS, control)?;
    let last_lower = unsplit.iter().rfind(|(x, y)| y < x);
    let ratio = last_lower.map_or(f64::NAN, |&(x, y)| y as f64 / x as f64);
    let [below, above] = [false, true].map(|side| stray(&unsplit, side) < SETTLED);
    let what = "Conjecture 1 for (1,3)GDWN, which does not split";
    out.claim(what, "b/a tends to φ where b < a")
        .judged(format!("b/a is {ratio:.3} near a = 10^5"), below)
        .erratum("The limit φ belongs to the positions with b > a.", above);
    Ok(())
}

pub(super) fn gdn_k_splitting(out: &mut Sheet, control: &Control) -> Result<()> {
    const LAST_N: u64 = 59;
    let omissions = ["", "(1,2), (5,7), (30,39)", "(1,2), (2,3), (8,10), (19,23)"];
    for (k, omitted) in (1..).zip(omissions) {
        let slope = Surd(1, 1 + 4 * k * k, 2 * k).to_f64();
        let claimed: BTreeSet<_> = (1..=LAST_N)
            .flat_map(|n| (n + 1..=2 * n + 1).map(move |m| (n, m)))
            .filter(|&(n, m)| (n as f64 * slope - m as f64).abs() < slope / (slope + 1.0))
            .collect();
        let mut found = splitting_vectors(&format!("GDN_{k}"), 2 * LAST_N + 1, control)?;
        found.retain(|&(n, m)| n <= LAST_N && m > n);
        let further = listed(
            (&found - &claimed)
                .iter()
                .map(|(n, m)| format!("({n},{m})")),
        );
        let computed = match (claimed.is_subset(&found), further.is_empty()) {
            (true, true) => "exactly those".into(),
            (true, false) => format!("those, and {further}"),
            (false, _) => "not all of those".into(),
        };
        let what = format!("splitting vectors (n,m) of GDN_{k} with n < m and n ≤ {LAST_N}");
        let entry = out.claim(what, "those with |ns − m| < s/(s + 1)");
        entry.judged(computed, claimed == found);
        if !omitted.is_empty() {
            entry.erratum(
                "The condition is sufficient but not necessary: the lower beam adds to the load.",
                claimed.is_subset(&found) && further == omitted,
            );
        }
    }
    Ok(())
}

pub(super) fn figure_4(out: &mut Sheet, control: &Control) -> Result<()> {
    const MAX: u64 = 1000;
    for game in FIGURE_4_GAMES {
        let found = splitting(&game.parse()?, MAX, control)?;
        let mut sieved = positions(game, MAX + 1, control)?;
        sieved.retain(|&(_, y)| y <= MAX);
        let distance = |x: f64, y: f64| {
            let from_each = found.slopes.iter().map(|slope| (y - slope * x).abs());
            from_each.fold(f64::INFINITY, f64::min)
        };
        let vectors = found.vectors.iter().map(|each| each.vector);
        let (many, few) = (vectors.len(), sieved.len());
        let near = farthest(vectors.map(|it| distance(it.x as f64, it.y as f64)));
        let far = farthest(sieved.iter().map(|&(x, y)| distance(x as f64, y as f64)));
        let what = format!("splitting vectors of {game} against its P-positions, up to {MAX}");
        let computed =
            format!("{many} within {near:.2} of the lines, against {few} within {far:.2}");
        out.claim(what, "more numerous, and closer to the lines")
            .judged(computed, many > few && near < far);
    }
    Ok(())
}
