//! Duffy, Kolpin and Wolfe, *Games Played in Tall Warehouses*.

use itertools::{Itertools, iproduct};

use crate::claim::{Sheet, listed};
use crate::relatives::end_nim::EndNim;
use crate::relatives::{AtomicWeights, Ordinal, Relative};
use crate::two_pile::search::{MAX_SEARCH_STEPS, Ruleset, Search};
use crate::two_pile::{Method, Outcome, Player};
use crate::{Control, Result};

const THRESHOLDS: [(&str, &str); 6] = [
    ("523", "0, 2"),
    ("233", "6, 2"),
    ("331", "1, 6"),
    ("5233", "1, 0"),
    ("2331", "0, 7"),
    ("52331", "2, 12"),
];

const SAMPLE_GAME: &str = "3523319,2523319,252331,52331,5233,4233,4232,3232,323,223,22,2,";

/// The atomic weights around 1,3,2 and around 2,3,3, side by side, from β = 7 down to 1.
const WEIGHTS: [[&str; 2]; 7] = [
    ["-4 -4 -4 -4 -4 -4 -4 P", "-4 -4 -4 -4 -4 -4 -4 -4"],
    ["-4 -4 -4 -4 -4 -4 P 4", "-4 -4 -4 -4 -4 -4 -4 -4"],
    ["-4 -4 -4 -4 -4 P 4 4", "-4 -4 -4 -4 -4 -4 -4 -4"],
    ["-1 -1 -1 -1 0 4 4 4", "-4 -4 -4 -4 -4 -4 -4 P"],
    ["0 0 0 0 1 4 4 4", "-2 -2 -2 -2 -2 -2 P 4"],
    ["0 0 0 0 1 4 4 4", "-1 -1 -1 -1 -1 -1 4 4"],
    ["0 0 0 0 1 4 4 4", "-1 -1 -1 -1 -1 0 4 4"],
];

fn row(digits: &str) -> Vec<u64> {
    digits.bytes().map(|it| u64::from(it - b'0')).collect()
}

/// `[L(x), R(x)]` from their definition.
fn thresholds(search: &mut Search<'_, EndNim, Outcome>, row: &[u64]) -> Result<[u64; 2]> {
    let mut found = [0; 2];
    for (height, player) in found.iter_mut().zip(Player::BOTH) {
        let mut longer = row.to_vec();
        while !search.outcome(&longer)?.is_won_going_second_by(player) {
            *height += 1;
            longer = match player {
                Player::Left => [&[*height], row].concat(),
                Player::Right => [row, &[*height]].concat(),
            };
        }
    }
    Ok(found)
}

pub(super) fn outcomes(out: &mut Sheet, control: &Control) -> Result<()> {
    let search = &mut Search::new(&EndNim, MAX_SEARCH_STEPS, control);
    for (digits, printed) in THRESHOLDS {
        out.claim(format!("L, R of {digits}"), printed)
            .equals(listed(thresholds(search, &row(digits))?));
    }
    out.claim("one stack, n ≤ 8", "L(n) = R(n) = n")
        .tried_on(1..=8, |n| Ok(thresholds(search, &[n])? == [n, n]))?;
    let formula = "L = n if m < n, R = m if m > n, else 0";
    out.claim("two stacks, m, n ≤ 8", formula)
        .tried_on(iproduct!(1..=8, 1..=8), |(m, n)| {
            Ok(thresholds(search, &[m, n])? == [n * u64::from(m < n), m * u64::from(m > n)])
        })?;
    let rows = [const { 1..=4 }; 4].into_iter().multi_cartesian_product();
    let theorem = "the recurrences give L, R and the outcome";
    out.claim("four stacks up to 4", theorem)
        .tried_on(rows, |stacks| {
            let found = Relative::EndNim.analyse(&listed(&stacks), Method::Rule, control)?;
            let recurred = found.left_threshold.iter().chain(&found.right_threshold);
            Ok(found.outcome == search.outcome(&stacks)?
                && listed(recurred) == listed(thresholds(search, &stacks)?))
        })?;
    let steps = SAMPLE_GAME.split(',').map(row).tuple_windows();
    let moves = steps.zip(Player::BOTH.into_iter().cycle());
    out.claim("the sample game", "each move is legal")
        .holds_for(moves, |((from, to), by)| {
            EndNim.option_list(&from, by).contains(&to)
        });

    let sample = ["0", "1", "5", "w", "w+1", "w*2+3", "w^2", "w^2+w", "w^w+2"];
    let sample: Vec<Ordinal> = sample.into_iter().map(str::parse).try_collect()?;
    let pairs = || iproduct!(&sample, &sample);
    out.claim("ordinal sums", "(α+β)+γ = α+(β+γ)")
        .holds_for(iproduct!(pairs(), &sample), |((a, b), c)| {
            a.plus(b).plus(c) == a.plus(&b.plus(c))
        });
    out.claim("ordinal differences", "(β+α)−β = α")
        .holds_for(pairs(), |(a, b)| b.plus(a).minus(b).as_ref() == Some(a));
    let restores = |a: &Ordinal, b: &Ordinal| a.minus(b).is_some_and(|rest| b.plus(&rest) == *a);
    let needs_order = pairs().all(|(a, b)| restores(a, b) == (b <= a));
    out.claim("ordinal differences", "β+(α−β) = α")
        .holds_for(pairs(), |(a, b)| restores(a, b))
        .erratum("It needs β ≤ α.", needs_order);
    Ok(())
}

pub(super) fn atomic_weights(out: &mut Sheet, control: &Control) -> Result<()> {
    for (side, middle) in ["1,3,2", "2,3,3"].into_iter().enumerate() {
        let weights = AtomicWeights::around(middle, 8, control)?;
        for (beta, printed) in (1..=7).rev().zip(WEIGHTS) {
            out.claim(format!("x = {middle}, β = {beta}"), printed[side])
                .equals((1..=8).map(|alpha| weights.cell(alpha, beta)).join(" "));
        }
    }
    Ok(())
}
