//! The game Chess, from the notes on Bowling, Transfer and Chess.

use itertools::iproduct;

use crate::claim::{Sheet, listed};
use crate::relatives::Relative;
use crate::two_pile::Differences;
use crate::{Control, Result, Vector};

/// The printed tables, a hexadecimal digit for each square.
const SMALL_TABLE: [&str; 9] = [
    "000000000",
    "001111111",
    "011122222",
    "011022333",
    "012223334",
    "012230324",
    "012333144",
    "012332404",
    "012344441",
];
const LARGE_TABLE: [&str; 26] = [
    "00000000000000000000000000",
    "00111111111111111111111111",
    "01112222222222222222222222",
    "01102233333333333333333333",
    "01222333444444444444444444",
    "01223032445555555555555555",
    "01233314455566666666666666",
    "01233240455466777777777777",
    "01234444156367778888888888",
    "01234455506677768899999999",
    "01234555661777588999aaaaaa",
    "01234554367076848698aabbbb",
    "012345666777188859aaabbbcc",
    "0123456677768082999abbbacc",
    "012345677758881939a5bb99cd",
    "012345677684829092aa6ac8cd",
    "012345678888593919abb7ccdd",
    "012345678896999290a2bccddd",
    "012345678999a9aaaa1b3ccddc",
    "012345678998aa5ab2b0b4bd6e",
    "0123456789aaabb6bb3b1cddee",
    "0123456789aabbba7cc4c0cdee",
    "0123456789abbb9ccccbdc1e3f",
    "0123456789abba98cddddde0e4",
    "0123456789abccccddd6ee3e1e",
    "0123456789abccddddceeef4e0",
];

/// The printed cycles of differences along `(k+m, k+2m)`, for `k` from 7.
const CYCLES: [&str; 9] = [
    "5 1 1 -3",
    "5 1 1 -3 4 2 1 1 -3",
    "2 1 -2 3",
    "6 1 1 1 -4 6 1 1 1 -4 5 2 1 1 1 -4",
    "-1 -2 5 1 2 -4 6 1 -4 6 -4 5 1 -3 6 -1 2 -3 4 3 1 1 -4 1 4 2 2",
    "1 1 -5 7 1 1",
    "7 1 -5 6 1 -4 7 1 1 1 -5 1 5 3 1 1 1 -5 1 6 1 2 1 -5 7 1 -5 7 -1 -3 6 2 -1 3 -5 6 1 2 -5 7 \
     -1 2 -4 7 -1 3 1 -5",
    "1 1 1 -4 6 -1 2 2 -1 3 1 1 1 -4 6 1 1 1 -4 5 1 2 1 1 1 -4 6",
    "1 1 -6 1 8 1 1 1 1 -6 1 8 1 1 1 1 -6 1 8 1 1 1 1 -6 1 7 2 1 1 1 -6 7 -5 8 1 1",
];

/// Several times the longest printed cycle.
const STEPS: usize = 250;

pub(super) fn knight(out: &mut Sheet, control: &Control) -> Result<()> {
    let tabulate = |width, height| Relative::Knight.grundy_table(width, height, control);
    let table = tabulate(STEPS as u64 + 4, 2 * STEPS as u64 + 4)?;
    for rows in [&SMALL_TABLE[..], &LARGE_TABLE] {
        let size = rows.len();
        let printed = |r: usize, c: usize| char::from(rows[r].as_bytes()[c]).to_digit(16);
        let squares = iproduct!(0..size, 0..size);
        out.claim(format!("the {size}×{size} table"), "a value on each square")
            .holds_for(squares, |(r, c)| table.get(r, c) == printed(r, c));
    }
    let is = |r, c, value: usize| table.get(r, c) == Some(value as u32);
    let third_law = "m + (0, 1, 1, −2) by m mod 4";
    let third = |m: usize| m + [2, 3, 3, 0][m % 4] - 2;
    let obeys_third = |m| is(3 + m, 2 * m, third(m));
    out.claim("G(m, i+2m), m, i < 100", "m")
        .holds_for(iproduct!(0..100, 0..100), |(m, i)| is(m, i + 2 * m, m));
    out.claim("G(2+m, 1+2m)", "m+1 for even m, m−1 for odd")
        .holds_for(0..STEPS, |m| is(2 + m, 1 + 2 * m, m ^ 1));
    out.claim("G(3+m, 2m)", third_law)
        .holds_for(0..STEPS, obeys_third);

    let cycle = |r, c| -> Result<Vec<i64>> {
        let (start, ray) = (Vector::new(r, c), Vector::new(1, 2));
        let found = Differences::along(start, ray, Some(STEPS as u64), &tabulate)?;
        Ok(found.cycle.map_or(Vec::new(), |cycle| cycle.differences))
    };
    for (k, printed) in (7..).zip(CYCLES) {
        let printed = printed.replace(' ', ", ");
        let what = format!("the cycle from ({k},{k}), up to rotation");
        out.claim(what, &printed)
            .equals(rotated_like(cycle(k, k)?, &printed));
    }
    let first = listed(cycle(7, 7)?);
    let is_shared = !first.is_empty() && rotated_like(cycle(8, 9)?, &first) == first;
    let is_steady = |(r, c)| cycle(r, c).is_ok_and(|found| found == [1]);
    out.claim("the cycles from (7,7) and (8,9)", "different")
        .equals(if is_shared { "the same" } else { "different" })
        .erratum(
            "The cycle from (r,c) depends only on 2r − c, and is 1 if that is at most 2, or 4.",
            [(0, 3), (0, 0), (1, 1), (2, 2), (4, 4)].map(is_steady) == [true; 5],
        );
    out.claim("the third proof's conclusion on (0,3)", third_law)
        .holds_for(0..STEPS, |m| is(m, 3 + 2 * m, third(m)))
        .erratum("The line from (3,0) is meant.", (0..STEPS).all(obeys_third));
    Ok(())
}

/// `cycle` turned until it reads as `model`, if it ever does.
fn rotated_like(mut cycle: Vec<i64>, model: &str) -> String {
    for _ in 0..cycle.len() {
        if listed(&cycle) != model {
            cycle.rotate_left(1);
        }
    }
    listed(cycle)
}
