//! Section 4: a cruel game, and solutions as dice.

use itertools::iproduct;

use super::comparing::{positions, solved};
use super::systems::measured;
use crate::claim::{Sheet, listed};
use crate::evidence::check::Verdict;
use crate::solve::equilibrium::{compare, equilibrium};
use crate::{Control, Result};

const GRID: u64 = 2000;

pub(super) fn gdwn_35(out: &mut Sheet, control: &Control) -> Result<()> {
    let solution = solved("(3,5)GDWN", control)?;
    out.slopes("0.56813 0.65021 1.53796 1.76014", &solution);
    let check = measured(&solution, 2_000_000, control)?;
    out.claim("the sieve", "does not converge")
        .judged(check.verdict, check.verdict == Verdict::Oscillates);
    let period = check.quasiperiod.unwrap_or(f64::NAN);
    out.claim("quasiperiod", "roughly 0.68")
        .judged(format!("{period:.2}"), (period - 0.68).abs() < 0.01);
    Ok(())
}

pub(super) fn dice(out: &mut Sheet, control: &Control) -> Result<()> {
    let comparison = compare(&"wythoff".parse()?, &"(1,2)GDWN".parse()?, control)?;
    let ([wythoff, split], lead) = (&comparison.dice, comparison.advantage);
    let sum: f64 = iproduct!(&wythoff.beams, &split.beams)
        .map(|(own, other)| (own.slope - other.slope).signum() * own.density * other.density)
        .sum();
    out.claim("(1,2)GDWN valid in Wythoff Nim", "yes")
        .equals(match &split.split_by[..] {
            [] => "yes".into(),
            moves => format!("split by {}", listed(moves)),
        });
    out.claim("Σ sgn(s − s′)δδ′, Wythoff first", "0.014")
        .rounds(sum);
    out.claim("the winner's share, in percent", "50.7")
        .rounds(100.0 * wythoff.wins.max(split.wins));
    out.claim("who draws the lower slope more often", "Wythoff Nim")
        .equals(if lead > 0.0 { "Wythoff Nim" } else { "(1,2)GDWN" })
        .erratum(
            "The sum has the wrong sign: it is positive for the solution that draws the higher slope. \
             If the lower slope wins, as in the proof of Theorem 4, the 50.7% belong to (1,2)GDWN.",
            sum > 0.0 && (sum + lead).abs() < 1e-12,
        );
    Ok(())
}

pub(super) fn theorem_4(out: &mut Sheet, control: &Control) -> Result<()> {
    let mut too_high = None;
    for (game, added_rays) in [("GDN", 0), ("(1,2)GDWN", 2), ("(3,5)GDWN", 2)] {
        let measure = equilibrium(&game.parse()?, GRID, None, control)?.measure;
        let gain = measure.best_reply_advantage;
        let computed = if gain < 1e-9 {
            format!("on a grid of {GRID} slopes, the best reply to it gains less than 10^−9")
        } else {
            format!("the best reply gains {gain:.1e}")
        };
        let what = format!("a valid measure for {game} that no other beats");
        out.claim(what, "exists").judged(computed, gain < 1e-9);
        let sieved = positions(game, 10_000, control)?;
        let above = sieved.iter().find(|&&(x, y)| y > (added_rays + 2) * x + 1);
        too_high = too_high.or(above.map(|(x, y)| format!("({x},{y}) in {game}")));
    }
    out.claim("heights in these games", "y ≤ (|D| + 2)x + 1")
        .always("x < 10^4", too_high);
    Ok(())
}
