//! Niu, *Extensions of Classic Combinatorial Games*.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::claim::{Sheet, listed};
use crate::relatives::{ModularGame, PPositions, Relative};
use crate::two_pile::GrundyTable;
use crate::{Control, Result};

/// Beyond every P-position of the moduli that are tried.
const BOARD: usize = 100;
const MODULI: std::ops::RangeInclusive<usize> = 1..=20;

type Cells = BTreeSet<(usize, usize)>;

fn zeros(table: GrundyTable) -> Cells {
    let cells = iproduct!(0..BOARD, 0..BOARD);
    cells.filter(|&(x, y)| table.get(x, y) == Some(0)).collect()
}

/// `⌊nφ⌋`.
fn lower(n: usize) -> usize {
    (n + (5 * n * n).isqrt()) / 2
}

fn wythoff_pairs(last: usize) -> Cells {
    (0..=last)
        .flat_map(|n| [(lower(n), lower(n) + n), (lower(n) + n, lower(n))])
        .filter(|&(x, y)| x.max(y) < BOARD)
        .collect()
}

pub(super) fn modular_wythoff(out: &mut Sheet, control: &Control) -> Result<()> {
    let size = BOARD as u64;
    let wythoff = zeros(GrundyTable::of(&"wythoff".parse()?, size, size, control)?);
    let formula = wythoff_pairs(BOARD);
    let theorem = "P exactly at (⌊nφ⌋,⌊nφ²⌋) and mirror images";
    let agree = |cell| wythoff.contains(&cell) == formula.contains(&cell);
    out.claim("Wythoff Nim, piles below 100", theorem)
        .holds_for(iproduct!(0..BOARD, 0..BOARD), agree);

    let table = |m: usize| {
        let game = ModularGame::named("modular-wythoff", &[&m.to_string()])?;
        Relative::Modular(game).grundy_table(size, size, control)
    };
    let sets: Vec<Cells> = MODULI.map(table).map_ok(zeros).try_collect()?;
    let strict = |m| (0..m).find(|&a| lower(a) < m && m < lower(a + 1));
    let weak = |m| (0..m).find(|&a| lower(a) < m && m <= lower(a + 1));
    let fits = |m: usize, a: Option<usize>| a.map(wythoff_pairs).as_ref() == Some(&sets[m - 1]);
    let (solvable, others): (Vec<_>, Vec<_>) = MODULI.partition(|&m| strict(m).is_some());
    let is_mended = MODULI.into_iter().all(|m| fits(m, weak(m)));
    let exceptions = format!("none for m = {}", listed(&others));
    out.claim("the cut-off a, m ≤ 20", "one a has ⌊aφ⌋ < m < ⌊(a+1)φ⌋")
        .judged(exceptions, others.is_empty())
        .erratum("The condition is ⌊aφ⌋ < m ≤ ⌊(a+1)φ⌋.", is_mended);
    let theorem = "Wythoff's pairs up to n = a";
    out.claim("P-positions, m ≤ 20 with a cut-off", theorem)
        .holds_for(solvable, |m| fits(m, strict(m)));
    out.claim("the sets for m and m+1", "nested")
        .holds_for(sets.windows(2), |pair| pair[0].is_subset(&pair[1]));
    Ok(())
}

pub(super) fn matchbox(out: &mut Sheet, control: &Control) -> Result<()> {
    let listing = |family, m: u64, reading| {
        ModularGame::named(family, &[&m.to_string(), reading])?.p_positions(1000, control)
    };
    let lists: Vec<PPositions> = (1..=10)
        .map(|m| listing("matchbox", m, "2"))
        .try_collect()?;
    let cases = || (1..).zip(&lists);
    let is_each_once = |m: u64, found: &PPositions, key: &dyn Fn(&Vec<u64>) -> u64| {
        found.positions.iter().map(key).sorted().eq(0..m * m)
    };
    out.claim("two piles, m ≤ 10", "m² P-positions")
        .holds_for(cases(), |(m, found)| found.total == Some((m * m) as usize));
    out.claim("either pile, m ≤ 10", "each of 0 … m²−1 once")
        .holds_for(cases(), |(m, found)| {
            (0..2).all(|pile| is_each_once(m, found, &|piles| piles[pile]))
        });
    out.claim("residues, m ≤ 10", "each pair once")
        .holds_for(cases(), |(m, found)| {
            is_each_once(m, found, &|piles| piles[0] % m * m + piles[1] % m)
        });

    let lists = (2..=5).map(|m| listing("modular-wythoff", m, "nonnegative"));
    let lists: Vec<PPositions> = lists.try_collect()?;
    let totals = listed(lists.iter().map(|found| found.positions.len()));
    let what = "three piles, nonnegative amounts, m = 2 … 5";
    out.claim(what, "finitely many P-positions")
        .judged(totals, lists.iter().all(|found| found.complete));
    Ok(())
}
