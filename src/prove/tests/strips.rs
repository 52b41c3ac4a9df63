use super::{game, positions, rounded, seen, vectors};
use crate::game::{Game, Vector};
use crate::prove::Certificate;
use crate::prove::check::strips::Strips;

const PHI: f64 = 1.618_033_988_749_895;

/// Holds the theorem against the sieve, if it takes the game.
fn hold(game: &Game) -> Option<Strips> {
    let theorem = Certificate::by_strips(game)?;
    let sieved = positions(game, 6000);
    for (side, line) in theorem.lines().iter().enumerate() {
        seen(
            &sieved,
            [side, 2],
            [PHI - 1.0, PHI][side],
            rounded(&line.offset),
        );
    }
    Strips::of(game)
}

#[test]
fn the_bounds_hold_on_seeded_games_of_every_kind() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut kinds = [0; 4];
    for round in 0..400 {
        let size = [12, 40, 400][round % 3];
        let [rays, singles] = [0, 1].map(|_| random.usize(..3));
        let [rays, singles] = [rays, singles].map(|count| vectors(&mut random, count, size));
        let plain = Game::from_moves([Vector::DIAGONAL].into_iter().chain(rays), singles).unwrap();
        let name = match round % 10 {
            0 => format!("{plain} value {}", random.u8(1..9)),
            1 => format!("misere {plain} ending x+y<={}", random.u8(..9)),
            _ => plain.to_string(),
        };
        match hold(&game(&name)) {
            Some(Strips::Light { budget: 0, .. }) => kinds[0] += 1,
            Some(Strips::Light { barred: 0, .. }) => kinds[1] += 1,
            Some(Strips::Light { .. }) => kinds[2] += 1,
            Some(Strips::Lone | Strips::ShortPair(_)) => kinds[3] += 1,
            None => {}
        }
    }
    assert!(kinds.iter().all(|&count| count > 20), "{kinds:?}");
}

#[test]
fn the_pairs_taken_are_those_that_the_family_theorem_names() {
    for (p, q) in (1..30).flat_map(|p| (p + 1..62).map(move |q| (p, q))) {
        let delta = f64::from(q) - PHI * f64::from(p);
        let is_named = !(1.0 - PHI..10.0).contains(&delta) || q >= (2 * p + 8).max(11);
        for name in [format!("({p},{q})GDWN"), format!("({q},{p})GDN")] {
            assert_eq!(Strips::of(&game(&name)).is_some(), is_named, "{name}");
            assert!(delta.abs() > 11.0 || hold(&game(&name)).is_some() == is_named);
        }
    }
}
