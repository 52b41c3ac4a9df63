mod automaton;
mod strips;
mod theorems;

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::{Proof, Prover, search};
use crate::Control;
use crate::game::{Game, Vector};
use crate::sieve::Sieve;

pub fn game(name: &str) -> Game {
    name.parse().unwrap()
}

fn sieved(game: &Game, columns: u64) -> Vec<u64> {
    Sieve::new(game, columns).unwrap().collect()
}

pub fn positions(game: &Game, columns: u64) -> Vec<[u64; 2]> {
    search::positions(game, columns, &Control::new()).unwrap()
}

/// What a search in 2^`log` bytes finds.
fn proved_within(log: u32, game: &Game) -> Proof {
    let prover = Prover::new().max_memory(1 << log).columns(0);
    prover.prove(game, &Control::new()).unwrap()
}

/// The least and the greatest offset of the positions on one of so many `beams`, which must be within
/// the `bounds`, and how many those positions are.
pub fn seen(
    all: &[[u64; 2]],
    [side, beams]: [usize; 2],
    slope: f64,
    bounds: [f64; 2],
) -> ([f64; 2], usize) {
    let on_beam = all
        .iter()
        .filter(|[x, y]| beams == 1 || [y <= x, y >= x][side]);
    let offsets = on_beam.map(|&[x, y]| y as f64 - slope * x as f64);
    let (least, most) = offsets.clone().minmax().into_option().unwrap();
    let is_within = bounds[0] - 1e-6 <= least && most <= bounds[1] + 1e-6;
    assert!(
        is_within,
        "{least} to {most} is not within {bounds:?}: {:?}",
        &all[..20]
    );
    ([least, most], offsets.count())
}

fn rounded(bounds: &[BigRational; 2]) -> [f64; 2] {
    bounds.each_ref().map(|end| end.to_f64().unwrap())
}

/// Some vectors with components up to `size`, a few of which add to the second pile.
fn vectors(random: &mut fastrand::Rng, count: usize, size: i64) -> Vec<Vector> {
    let vector = |_| Vector::new(random.i64(1..=size), random.i64(-size / 3..=size));
    (0..count).map(vector).collect()
}

/// A game with any kind of diagonal, up to `rays` further rays, and single moves.
fn random_game(random: &mut fastrand::Rng, rays: usize) -> Game {
    let bases = Vec::from_iter("GDN GDN GDN GDN_2 GDN_3 GDN_inf 1-Wythoff 3-Wythoff".split(' '));
    let [rays, singles] = [rays, 3].map(|most| {
        let count = random.usize(..=most);
        vectors(random, count, 6).iter().join("")
    });
    let plus = if singles.is_empty() { "" } else { "+" };
    let base = random.choice(bases).unwrap();
    game(&format!("{rays}{base}{plus}{singles}"))
}
