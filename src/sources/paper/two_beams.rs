//! The games with two beams: Wythoff Nim, GDN_k and k-Wythoff.

use itertools::Itertools;

use super::comparing::{Point, expanded, positions, solved};
use super::surd::{GOLDEN, Surd};
use crate::claim::{Entry, Sheet, listed};
use crate::game::Family;
use crate::solve::family::solve_family;
use crate::{Control, Result, Solution};

const COLUMNS: u64 = 100_000;
/// The members of a family that are solved one by one.
const LAST_K: i64 = 8;

pub(super) fn wythoff(out: &mut Sheet, control: &Control) -> Result<()> {
    let sieved = positions("wythoff", COLUMNS, control)?;
    out.claim("P-positions", "(⌊φn⌋, ⌊φ²n⌋), mirrored")
        .always("x < 10^5", off_beatty_pairs(&sieved, GOLDEN, Surd(3, 5, 2)));
    // Each finite Fibonacci word is the one before it, followed by the one before that.
    let (mut word, mut before) = (vec![true, false], 1);
    while word.len() < sieved.len() {
        word.extend_from_within(..before);
        before = word.len() - before;
    }
    let off_word = first_column(&sieved[1..], |x, y| (y > x) != word[x as usize - 1]);
    out.claim("upper and lower positions", "the Fibonacci word")
        .always("x < 10^5", off_word);
    let without_diagonal = positions("(1,2)(3,2)GDN_inf", COLUMNS, control)?;
    out.claim("without (k,k): (1,2)(3,2)GDN_inf", "P-positions (n,n)")
        .always("x < 10^5", first_column(&without_diagonal, |x, y| x != y));

    let solution = solved("wythoff", control)?;
    let point = Point::of(&solution);
    out.claim("dominant vectors", "(1,0), (1,1), (0,1)")
        .equals(listed(solution.dominant()));
    out.equations("the system", "wythoff-system", &point);
    let [lower, upper] = [0, 1].map(|beam| &solution.beams()[beam]);
    let at_golden = |equation| GOLDEN.is(&upper.slope) && point.satisfies(equation);
    for (what, printed, number, agrees) in [
        ("s1", "1/φ", &lower.slope, Surd(-1, 5, 2).is(&lower.slope)),
        ("s2", "φ", &upper.slope, GOLDEN.is(&upper.slope)),
        ("δ1", "2 − φ", &lower.density, at_golden("d1 = 2 - s2")),
        ("δ2", "φ − 1", &upper.density, at_golden("d2 = s2 - 1")),
    ] {
        out.claim(what, printed)
            .judged(format!("{:.12}", number.to_f64()), agrees);
    }
    Ok(())
}

fn first_column(sieved: &[(u64, u64)], is_wrong: impl Fn(u64, u64) -> bool) -> Option<String> {
    let (x, _) = sieved.iter().find(|&&(x, y)| is_wrong(x, y))?;
    Some(format!("column {x}"))
}

/// The first column whose P-position is not `(⌊an⌋, ⌊bn⌋)` or its mirror image.
fn off_beatty_pairs(sieved: &[(u64, u64)], lesser: Surd, greater: Surd) -> Option<String> {
    let mut expected = vec![None; sieved.len()];
    for n in 0..sieved.len() as u64 {
        let (low, high) = (lesser.floor_of_multiple(n), greater.floor_of_multiple(n));
        for (x, y) in [(low, high), (high, low)] {
            if let Some(cell) = expected.get_mut(x as usize) {
                *cell = Some(y);
            }
        }
    }
    first_column(sieved, |x, y| expected[x as usize] != Some(y))
}

/// Some members of a family, each with its `k`, its solution, and both as a point.
struct Members(Vec<(i64, Solution, Point)>);

impl Members {
    fn new(family: Family, first: i64, control: &Control) -> Result<Self> {
        let member = |k| {
            let solution = solved(&family.member(&[k as u64])?.to_string(), control)?;
            let point = Point::of(&solution).with("k", k);
            Ok((k, solution, point))
        };
        (first..=LAST_K).map(member).try_collect().map(Self)
    }

    fn failure(&self, holds: impl Fn(i64, &Solution, &Point) -> bool) -> Option<String> {
        let (k, ..) = self.0.iter().find(|(k, it, at)| !holds(*k, it, at))?;
        Some(format!("k = {k}"))
    }

    fn judge(&self, entry: &mut Entry, holds: impl Fn(i64, &Solution, &Point) -> bool) {
        let range = format!("k = {} to {LAST_K}", self.0[0].0);
        entry.always(&range, self.failure(holds));
    }

    fn slope(&self, entry: &mut Entry, beam: usize, surd: impl Fn(i64) -> Surd) {
        self.judge(entry, |k, it, _| surd(k).is(&it.beams()[beam].slope));
    }
}

pub(super) fn gdn_k(out: &mut Sheet, control: &Control) -> Result<()> {
    let members = Members::new("GDN_k".parse()?, 1, control)?;
    let entry = out.claim("dominant vectors", "(1,0), (k,k), (0,1)");
    members.judge(entry, |k, solution, _| {
        listed(solution.dominant()) == format!("(1,0), ({k},{k}), (0,1)")
    });
    let entry = out.claim("the system", "4 equations");
    members.judge(entry, |_, _, at| at.violated("gdn-k-system").is_empty());

    let family = solve_family(&"GDN_k".parse()?, control)?;
    let terms = (0..).zip(family.beams[0].slope.coefficients());
    let sum = terms.map(|(n, it)| format!("({it})*s1^{n}")).join(" + ");
    out.claim("polynomial of s1", "k*s1^2 + s1 - k")
        .is_polynomial(&expanded(&sum, &["s1", "k"])?, &["s1", "k"])?;
    let entry = out.claim("s1", "(−1 + √(1 + 4k²))/(2k)");
    members.slope(entry, 0, |k| Surd(-1, 1 + 4 * k * k, 2 * k));
    let entry = out.claim("s2", "(1 + √(1 + 4k²))/(2k)");
    members.slope(entry, 1, |k| Surd(1, 1 + 4 * k * k, 2 * k));

    let second = solved("GDN_2", control)?;
    let density = &second.beams()[1].density;
    let fits = |surd: Surd| density.polynomial() == Some(&surd.polynomial().reversed().primitive());
    let (printed, corrected) = (Surd(3, 17, 2), Surd(3, 17, 4));
    let correction = format!("It is {corrected}, as in Theorem 2.");
    out.claim("1/δ2 for k = 2", printed)
        .judged(format!("{:.12}", 1.0 / density.to_f64()), fits(printed))
        .erratum(&correction, fits(corrected));
    Ok(())
}

pub(super) fn theorem_2(out: &mut Sheet, control: &Control) -> Result<()> {
    let sieved = positions("GDN_2", 10 * COLUMNS, control)?;
    let ratio = Surd(3, 17, 4);
    let distances: Vec<u64> = (1..)
        .zip(sieved.iter().filter(|(x, y)| y > x))
        .map(|(n, (x, _))| x.abs_diff(ratio.floor_of_multiple(n)))
        .collect();
    let largest = |count: usize| distances[..count].iter().copied().max().unwrap_or(0);
    let (early, overall) = (largest(distances.len() / 1000), largest(distances.len()));
    let what = format!("distance of the nth upper x from ⌊n{ratio}⌋");
    out.claim(what, "bounded").judged(
        format!("at most {early} over 10^3 columns, and {overall} over 10^6"),
        overall <= early + 1,
    );

    let upper = sieved.iter().filter(|&&(x, y)| y >= x || (x, y) == (3, 2));
    let pattern = (0..).flat_map(|t| [2 * t, 2 * t, 2 * t + 1, 2 * t - 1]);
    let mut pairs = upper.zip(pattern);
    let off_pattern = pairs.position(|(&(x, y), gap)| y as i64 - x as i64 != gap);
    out.claim("y − x for n = 4t, …, 4t + 3", "2t, 2t, 2t + 1, 2t − 1")
        .always("x < 10^6", off_pattern.map(|n| format!("n = {n}")));
    Ok(())
}

pub(super) fn k_wythoff(out: &mut Sheet, control: &Control) -> Result<()> {
    let members = Members::new("k-Wythoff".parse()?, 0, control)?;
    let entry = out.claim("the system", "its first 3 equations");
    members.judge(entry, |_, _, at| at.violated("k-wythoff-system").is_empty());
    let entry = out.claim("its last equation", "1/(k+1) = δ1/(s2 − 1)");
    members.judge(entry, |_, _, at| at.satisfies("1/(k + 1) = d1/(s2 - 1)"));
    let failure = members.failure(|_, _, at| at.satisfies("1/(k + 1) = d2/(s2 - 1)"));
    entry.erratum("The numerator is δ2.", failure.is_none());
    let surd = |whole, k: i64| Surd(whole, k * k + 2 * k + 5, 2);
    let entry = out.claim("s1", "(−k − 1 + √(k² + 2k + 5))/2");
    members.slope(entry, 0, |k| surd(-k - 1, k));
    let entry = out.claim("s2", "(k + 1 + √(k² + 2k + 5))/2");
    members.slope(entry, 1, |k| surd(k + 1, k));

    let mut failure = None;
    for k in 0..=LAST_K {
        let sieved = positions(&format!("{k}-Wythoff"), COLUMNS, control)?;
        let column = off_beatty_pairs(&sieved, surd(1 - k, k), surd(3 + k, k));
        failure = failure.or(column.map(|column| format!("k = {k}, {column}")));
    }
    let pairs = "(⌊n(1 − k + R)/2⌋, ⌊n(3 + k + R)/2⌋) with R = √(k² + 2k + 5), mirrored";
    out.claim("P-positions", pairs)
        .always(&format!("k = 0 to {LAST_K}, x < 10^5"), failure);
    Ok(())
}
