//! The slopes of (s,t)-Wythoff, which Theorem 1 does not cover.
//!
//! Its P-positions are `(Aₙ, Bₙ)` and their mirror images, where `Aₙ` is the least number not yet
//! used and `Bₙ = s·Aₙ + t·n` (Fraenkel, *Heap games, numeration systems and sequences*, 1998). So
//! the upper beam has `σ = s + t·δ`, and as A and B share out the numbers, `δ + δ/σ = 1`.

use std::sync::Arc;

use super::{Beam, Method, Solution};
use crate::algebra::univariate::{IntPoly, RealAlgebraic};
use crate::algebra::{GaloisGroup, Number};
use crate::game::{Game, MoveKind, Vector};
use crate::theory::{Direction, DominantSet};
use crate::{Control, Result};

/// The `s` and `t` of a game with a cone.
pub(crate) fn of(game: &Game) -> Option<(i64, i64)> {
    game.moves().find_map(|kind| match kind {
        MoveKind::Cone { s, t } => Some((s as i64, t as i64)),
        MoveKind::Ray(_) | MoveKind::Single(_) | MoveKind::Band(_) => None,
    })
}

/// The beams of the cone alone, whatever single moves the game has.
pub(super) fn solve(
    game: &Game,
    (s, t): (i64, i64),
    digits: u32,
    control: &Control,
) -> Result<Solution> {
    // Each quadratic has the discriminant m² + 4s, which lies between m² and (m + 2)² and has the
    // parity of m: so it is no square, and they are irreducible.
    let m = s + t - 1;
    // The slopes and then the densities, each with its place among the roots.
    let quadratics = [
        ([-1, m, s], 1),
        ([-s, -m, 1], 1),
        ([1, -m - 2, t], 0),
        ([-s, s - t + 1, t], 1),
    ];
    let beams = Beam::list(2, &mut |index| {
        let (coefficients, place) = quadratics[index];
        let roots = RealAlgebraic::roots(&Arc::new(IntPoly::from_small(&coefficients)), control)?;
        Number::exact(&roots[place], digits)
    })?;
    // The diagonal only parts the beams; whatever would use its weight refuses a cone.
    let set = DominantSet::of([Direction::of_ray(Vector::DIAGONAL)])?;
    Ok(Solution {
        beams,
        method: Method::Auto,
        galois: Some(GaloisGroup::Symmetric(2)),
        ..Solution::empty(game, set)
    })
}

#[cfg(test)]
mod tests {
    use crate::Game;
    use crate::sieve::Sieve;

    #[test]
    fn the_closed_form_is_what_the_sieve_shows() {
        const COLUMNS: u64 = 200_000;
        for (s, t) in [(2, 1), (2, 2), (3, 7), (9, 2)] {
            let game = Game::fraenkel(s, t).unwrap();
            let solution = crate::solve(&game).unwrap();
            let positions = (0_u64..).zip(Sieve::new(&game, COLUMNS).unwrap());
            let sides: (Vec<_>, Vec<_>) = positions.partition(|(x, y)| y < x);
            for (beam, side) in solution.beams().iter().zip([sides.0, sides.1]) {
                let (x, y) = side[side.len() - 1];
                let slope = y as f64 / x as f64 / beam.slope.to_f64();
                let density = side.len() as f64 / COLUMNS as f64 / beam.density.to_f64();
                assert!((slope - 1.0).abs() + (density - 1.0).abs() < 1e-2, "{game}");
            }
            assert!(solution.system().is_err());
        }
    }
}
