//! Bowling and Transfer, from the notes on Bowling, Transfer and Chess.

use itertools::Itertools;

use crate::claim::{Sheet, listed};
use crate::relatives::bowling::Bowling;
use crate::relatives::{Relative, Transfer};
use crate::two_pile::search::{MAX_SEARCH_STEPS, Ruleset, Search};
use crate::two_pile::{Method, Outcome, Player};
use crate::{Control, Result};

const STARTS: std::ops::RangeInclusive<usize> = 0..=60;

pub(super) fn bowling(out: &mut Sheet, control: &Control) -> Result<()> {
    let mut search = Search::new(&Bowling, MAX_SEARCH_STEPS, control);
    out.claim("a row of n ≤ 30 pins", "G(n) = n mod 2")
        .tried_on(1..=30, |n| Ok(u64::from(search.grundy(&vec![n])?) == n % 2))?;
    Ok(())
}

/// The values of `(0,n,0)`.
fn starts(reading: Transfer, control: &Control) -> Result<Vec<u32>> {
    let mut search = Search::new(&reading, MAX_SEARCH_STEPS, control);
    STARTS.map(|n| search.grundy(&[0, n as u64, 0])).collect()
}

fn formula(n: usize) -> u32 {
    match n {
        0 => 0,
        4 => 2,
        _ => n.is_multiple_of(2).into(),
    }
}

pub(super) fn transfer(out: &mut Sheet, control: &Control) -> Result<()> {
    let ordered = starts(Transfer::Ordered, control)?;
    let free = starts(Transfer::Free, control)?;
    let fits_free = STARTS.map(formula).eq(free.iter().copied());
    let printed = "0 if n is odd or 0, 2 if n = 4, else 1";
    out.claim("G(0,n,0) under the stated rules, n ≤ 60", printed)
        .holds_for(STARTS, |n| ordered[n] == formula(n))
        .erratum(
            "The formula is that of transfer:free, in which one side may pass the other. Under \
             the stated rules it first fails at n = 5, where the value is 2.",
            fits_free && ordered[..5] == free[..5] && ordered[5] == 2,
        );
    let [is_legal, is_free] = [Transfer::Ordered, Transfer::Free].map(|it| {
        it.option_list(&[1, 7, 0], Player::Left)
            .contains(&[1, 4, 3])
    });
    out.claim("the proof's move (1,7,0) → (1,4,3)", "legal")
        .equals(if is_legal { "legal" } else { "illegal" })
        .erratum("It is legal only in transfer:free.", is_free);
    let correction = "The values 0 and 1 are swapped, against the notes' own formula.";
    out.claim("G(0,n,0), n = 1, 2, 3, 5 (free)", "1, 0, 1, 1")
        .equals(listed([1, 2, 3, 5].map(|n| free[n])))
        .erratum(correction, fits_free);
    out.claim("G(0,n,0), n = 6 … 11 mod 6 (free)", "0, 1, 0, 1, 0, 1")
        .equals(listed(&free[6..12]))
        .erratum("Even n give 1 and odd n give 0.", fits_free);
    let what = "the positions (0,0,0) and (0,4,0) that levelling reaches";
    let correction = "The cases 6n+6 and 6n+10 have a gap at the largest even first move; the \
                      formula survives it.";
    out.claim(what, "1, 1")
        .equals(listed([free[0], free[4]]))
        .erratum(correction, fits_free);

    let two_way = |at| Relative::Transfer(Transfer::TwoWay).analyse(at, Method::Search, control);
    let (raised, reduced) = (two_way("1,2,1")?.outcome, two_way("0,1,0")?.outcome);
    let mut one_way = Search::new(&Transfer::OneWay, MAX_SEARCH_STEPS, control);
    let mut reduces = true;
    for piles in (0..=12).combinations_with_replacement(3) {
        let (c, a, b) = (piles[0], piles[1], piles[2]);
        reduces &= one_way.grundy(&[a, b, c])? == one_way.grundy(&[a - c, b - c, 0])?;
    }
    let what = "the variation, with moves both ways";
    let outcomes = format!("(1,2,1): {raised}; (0,1,0): {reduced}");
    out.claim(what, "(a,b,c) ≅ (a−c,b−c,0)")
        .judged(outcomes, raised == reduced)
        .erratum(
            "Moves both ways undo each other and give draws. The reduction holds if stones go \
             only from the larger side to the smaller.",
            reduces && raised == Outcome::Draw,
        );
    Ok(())
}
