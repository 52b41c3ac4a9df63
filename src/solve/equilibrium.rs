//! Solutions as dice: two players each draw a slope, and the lower one wins.
//!
//! [`compare`] plays the solutions of two games against each other, and [`equilibrium`] finds the
//! valid measure that no other beats (Theorem 4).
//!
//! ```
//! use slopes::solve::equilibrium::{compare, equilibrium};
//!
//! let (wythoff, control) = ("wythoff".parse()?, slopes::Control::new());
//! let duel = compare(&wythoff, &"(1,2)GDWN".parse()?, &control)?;
//! assert_eq!(format!("{:.5}", duel.dice[1].wins), "0.50703");
//! let found = equilibrium(&wythoff, 1000, None, &control)?;
//! assert!(found.measure.best_reply_advantage < 1e-9);
//! # Ok::<(), slopes::Error>(())
//! ```

use std::cmp::Ordering;

use serde::Serialize;

use super::consistent::{of_game, splitters};
use crate::arith::Ball;
use crate::game::{Game, MoveKind, Vector};
use crate::theory::equilibrium::Measure;
use crate::theory::{Certified, DominantSet};
use crate::{Control, Error, Result, Solver};

/// The precision of a comparison. Slopes that agree this far are compared exactly.
const BITS: u32 = 512;

/// One line of P-positions, to double precision.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Face {
    pub slope: f64,
    /// The chance of drawing it.
    pub density: f64,
}

/// The solution of one game in a [`Duel`].
#[derive(Clone, Debug, Serialize)]
pub struct Die {
    pub game: Game,
    /// The chance that it draws the lower slope.
    pub wins: f64,
    /// Its beams, by increasing slope.
    pub beams: Vec<Face>,
    /// The moves of the other game that split it. If there are none, it is valid there too.
    pub split_by: Vec<Vector>,
}

/// The solutions of two games, played against each other.
#[derive(Clone, Debug, Serialize)]
pub struct Duel {
    /// The game that is certain to win more often; `None` if the advantage cannot be told from 0
    /// at 512 bits.
    pub winner: Option<Game>,
    /// The first game's chance of winning less the second's. The double sum in Section 4.1 of the
    /// paper has the opposite sign.
    pub advantage: f64,
    /// The chance of equal slopes.
    pub tie: f64,
    pub dice: [Die; 2],
}

/// Plays the solutions of two games against each other, on certified enclosures.
pub fn compare(first: &Game, second: &Game, control: &Control) -> Result<Duel> {
    let mut left = of_game(first, BITS, control)?;
    let mut right = of_game(second, BITS, control)?;
    let [mut wins, mut ties, mut losses] = [(); 3].map(|()| Ball::integer(0, BITS));
    for (own, other) in itertools::iproduct!(0..left.slopes.len(), 0..right.slopes.len()) {
        let order = match (&left.slopes[own] - &right.slopes[other]).sign() {
            Some(order) => order,
            None if left.set == right.set => own.cmp(&other),
            None => exact_tie([(first, own), (second, other)], control)?,
        };
        let total = match order {
            Ordering::Less => &mut wins,
            Ordering::Equal => &mut ties,
            Ordering::Greater => &mut losses,
        };
        *total = &*total + &(&left.densities[own] * &right.densities[other]);
    }

    let (winner, advantage) = match &wins - &losses {
        lead if lead.contains_zero() => (None, 0.0),
        lead if lead.is_positive() => (Some(first.clone()), lead.to_f64()),
        lead => (Some(second.clone()), lead.to_f64()),
    };
    let die = |solution: &mut Certified, wins: Ball, [game, other]: [&Game; 2]| {
        splitters(solution, other, control).map(|split_by| Die {
            game: game.clone(),
            wins: wins.to_f64(),
            beams: faces(solution),
            split_by,
        })
    };
    let own = die(&mut left, wins, [first, second])?;
    Ok(Duel {
        winner,
        advantage,
        tie: ties.to_f64(),
        dice: [own, die(&mut right, losses, [second, first])?],
    })
}

/// Proves equal two slopes that no enclosure has parted.
fn exact_tie(beams: [(&Game, usize); 2], control: &Control) -> Result<Ordering> {
    let [left, right] = beams.map(|(game, beam)| {
        let solution = Solver::new().prove(true).solve_equations(game, control);
        solution.map(|it| it.beams[beam].slope.clone())
    });
    let (left, right) = (left?, right?);
    // Both are far nearer to each other than their intervals are wide, and each interval isolates.
    if left.polynomial().is_some() && left.polynomial() == right.polynomial() {
        Ok(Ordering::Equal)
    } else {
        Err(Error::limit(format!(
            "two slopes near {left} agree to {BITS} bits, and could not be shown equal"
        )))
    }
}

/// Theorem 4's measure for a game, beside the solution of Theorem 1.
#[derive(Clone, Debug, Serialize)]
pub struct Equilibrium {
    pub game: Game,
    /// The solution of Theorem 1, which is another valid measure.
    pub beams: Vec<Face>,
    /// The advantage of the equilibrium over that solution. Its slopes are off the grid, so this
    /// may be negative by about the grid's spacing.
    pub advantage_over_beams: f64,
    #[serde(flatten)]
    pub measure: Measure,
}

/// Finds the equilibrium on a grid of `points` slopes, in floating point. It depends on the largest
/// slope allowed, `cutoff`, whose default is the paper's `|𝒟| + 3`.
pub fn equilibrium(
    game: &Game,
    points: u64,
    cutoff: Option<f64>,
    control: &Control,
) -> Result<Equilibrium> {
    let cutoff = cutoff.unwrap_or_else(|| default_cutoff(game));
    crate::theory::require_lines(game)?;
    let measure = Measure::equilibrium(&DominantSet::candidates(game), points, cutoff, control)?;
    let beams = faces(&of_game(game, BITS, control)?);
    let advantage = |face: &Face| face.density * measure.advantage_over(face.slope);
    Ok(Equilibrium {
        game: game.clone(),
        advantage_over_beams: beams.iter().map(advantage).sum(),
        beams,
        measure,
    })
}

/// `𝒟` is the set of rays besides the rook's and the diagonal. A band counts as its `2k` further
/// diagonals, since the bound counts the cells of a column that one P-position attacks.
fn default_cutoff(game: &Game) -> f64 {
    let attacked = game.moves().map(|kind| match kind {
        MoveKind::Ray(Vector::ROW | Vector::COLUMN) | MoveKind::Single(_) => 0,
        MoveKind::Ray(_) => 1,
        MoveKind::Band(k) => 2 * k + 1,
        MoveKind::Cone { s, t } => s + t,
    });
    let has_diagonal = game.rays().iter().any(|ray| ray.x == ray.y);
    let others = attacked.sum::<u64>() - u64::from(has_diagonal);
    (others + 3) as f64
}

fn faces(solution: &Certified) -> Vec<Face> {
    let face = |(slope, density): (&Ball, &Ball)| Face {
        slope: slope.to_f64(),
        density: density.to_f64(),
    };
    let beams = solution.slopes.iter().zip(&solution.densities);
    beams.map(face).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn duel(first: &str, second: &str) -> Duel {
        let [first, second] = [first, second].map(|name| name.parse().unwrap());
        compare(&first, &second, &Control::new()).unwrap()
    }

    fn measure(game: &str, points: u64, cutoff: Option<f64>) -> Result<Measure> {
        Ok(equilibrium(&game.parse()?, points, cutoff, &Control::new())?.measure)
    }

    #[test]
    fn wythoff_nim_loses_to_nim_on_its_upper_beam() {
        let found = duel("wythoff", "nim");
        assert!((found.advantage - (2.0 - 5.0_f64.sqrt())).abs() < 1e-15);
        assert_eq!(found.winner, "nim".parse().ok());
        let split_by = found.dice.map(|die| die.split_by);
        assert_eq!(split_by, [vec![], vec![Vector::DIAGONAL]]);
    }

    #[test]
    fn equal_solutions_draw() {
        let found = duel("wythoff", "queens");
        assert_eq!((found.winner, found.advantage), (None, 0.0));
        assert!((found.tie - (5.0 - 2.0 * 5.0_f64.sqrt())).abs() < 1e-15);
    }

    #[test]
    fn equal_slopes_of_two_games_are_proved_equal() {
        let [first, second] = ["wythoff", "(1,3)GDWN"].map(|name| name.parse().unwrap());
        let tie = |beam| exact_tie([(&first, 0), (&second, beam)], &Control::new()).ok();
        assert_eq!([tie(0), tie(1)], [Some(Ordering::Equal), None]);
    }

    #[test]
    fn the_equilibrium_of_nim_follows_its_closed_form() {
        // With only the rows to fill, equal scores need a density c/s² on [a, 3]. Mass 1 and full
        // rows then give (1/a + 1/3)/2 = 1, so a = 3/5 and c = 3/4.
        let found = measure("nim", 3000, None).unwrap();
        let mut below = 0.0;
        for (slope, mass) in found.slopes.iter().zip(&found.masses) {
            below += mass;
            let expected = (1.25 - 0.75 / slope).max(0.0);
            assert!((below - expected).abs() < 3e-3, "{slope}");
        }
    }

    #[test]
    fn no_random_valid_measure_beats_the_equilibrium() {
        let found = measure("(1,2)GDWN", 200, None).unwrap();
        let moves = [(1.0, 0.0), (1.0, 1.0), (1.0, 2.0), (2.0, 1.0)];
        let mut rng = fastrand::Rng::with_seed(4);
        let mut tried = 0;
        while tried < 300 {
            let reply: Vec<f64> = (0..8).map(|_| found.slopes[rng.usize(10..200)]).collect();
            let is_valid = |&(c, d): &(f64, f64)| {
                let fill = |side: f64| reply.iter().map(move |s| (side / (c * s - d)).max(0.0));
                fill(1.0).sum::<f64>().max(fill(-1.0).sum()) <= 8.0
            };
            if moves.iter().all(is_valid) {
                let advantages = reply.iter().map(|&slope| found.advantage_over(slope));
                assert!(advantages.sum::<f64>() > -1e-9);
                tried += 1;
            }
        }
    }

    #[test]
    fn awkward_games_get_a_certificate() {
        for game in "GDN_1000000 (1,2)GDN_1000 50-Wythoff (1,2)(2,3)(3,5)(5,8)GDWN".split(' ') {
            let found = measure(game, 1000, None).unwrap();
            assert!(found.best_reply_advantage.abs() < 1e-9, "{game}");
        }
        // The first point lies on the diagonal.
        assert_eq!(measure("wythoff", 3, Some(6.0)).unwrap().masses[0], 0.0);
        let too_low = measure("wythoff", 100, Some(1.5));
        assert!(matches!(too_low, Err(Error::Input(_))));
    }
}
