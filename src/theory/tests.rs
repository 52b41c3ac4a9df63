use itertools::Itertools;
use nalgebra::{DMatrix, DVector};

use super::equations::{Fills, densities, left_sides, mirrored};
use super::*;
use crate::Control;
use crate::algebra::expr::{Balls, Evaluator};
use crate::arith::{Ball, Rational};
use crate::game::{Game, Vector};
use crate::numeric::Equations;

const BITS: u32 = 400;

fn exact(value: &Rational) -> Ball {
    Ball::rational(value, BITS)
}

pub(crate) fn solve(game: &Game) -> Certified {
    crate::solve::certified_solution(&DominantSet::candidates(game), &Control::new())
        .unwrap_or_else(|error| panic!("{game}: {error}"))
}

/// A game whose moves lie near the slopes of its own diagonal, where they are likely to split.
pub(crate) fn random_game(rng: &mut fastrand::Rng, most_rays: usize, largest: i64) -> Game {
    let diagonal = [1, 1, 1, 2, 3][rng.usize(..5)];
    let slope = (1.0 + f64::sqrt((1 + 4 * diagonal * diagonal) as f64)) / (2 * diagonal) as f64;
    let mut rays = vec![Vector::new(diagonal, diagonal)];
    let mirrored = rng.bool();
    for _ in 0..rng.usize(1..=most_rays) {
        let x = rng.i64(1..=largest);
        let ray = Vector::new(x, (x as f64 * slope + 2.4 * rng.f64() - 0.7) as i64);
        rays.push(if rng.bool() { ray } else { ray.mirror() });
        rays.extend(mirrored.then(|| rays[rays.len() - 1].mirror()));
    }
    Game::from_moves(rays, []).unwrap()
}

/// The slopes of a set by another method: each is confined to its range by a logistic map, and the
/// logarithms of the equations are solved by capped Newton steps on finite differences.
fn confined_solution(set: &DominantSet) -> Option<Vec<f64>> {
    let (beams, fills) = (set.beams(), Fills::<f64>::new(set, set.beams(), 53)?);
    let ends = set.vectors().iter().map(|it| it.slope()).collect_vec();
    let slopes = |free: &DVector<f64>| -> Vec<f64> {
        let place = |(range, free): (&[f64], &f64)| match range[1] - range[0] {
            f64::INFINITY => range[0] + free.exp(),
            width => range[0] + width / (1.0 + (-free).exp()),
        };
        ends.windows(2).zip(free).map(place).collect()
    };
    let residuals = |free: &DVector<f64>| {
        let values = DVector::from(left_sides(&fills.directions, &slopes(free))?);
        Some(values.map_with_location(|row, _, value| (value * fills.scales[row]).ln()))
    };
    let mut free = DVector::zeros(beams);
    for _ in 0..60 {
        let here = residuals(&free)?;
        if here.amax() < 1e-10 {
            return Some(slopes(&free));
        }
        let mut jacobian = DMatrix::zeros(beams, beams);
        for column in 0..beams {
            let mut moved = free.clone();
            moved[column] += 1e-6;
            jacobian.set_column(column, &((residuals(&moved)? - &here) * 1e6));
        }
        let steps = jacobian.lu().solve(&here)?;
        free -= steps.map(|step| step.clamp(-0.5, 0.5));
    }
    None
}

/// Every subset that has a valid solution which no candidate splits.
fn consistent_subsets(game: &Game) -> Vec<DominantSet> {
    let candidates = DominantSet::candidates(game);
    let all = candidates.directions();
    let consistent = |chosen: Vec<Direction>| {
        let set = DominantSet::of(chosen).unwrap();
        let slopes = confined_solution(&set)?;
        let densities = densities(&set.slopes(53), &slopes).unwrap();
        let splits = |direction: &Direction| {
            let mut loads = [0.0; 2];
            for (slope, density) in slopes.iter().zip(&densities) {
                let gap = direction.vector.x as f64 * slope - direction.vector.y as f64;
                loads[usize::from(gap > 0.0)] += density / gap.abs();
            }
            loads[0].max(loads[1]) > 1.0 + 1e-8
        };
        (!all.iter().any(splits)).then_some(set)
    };
    Vec::from_iter(all.iter().cloned().powerset().filter_map(consistent))
}

#[test]
fn the_active_set_equals_the_subset_search() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..120 {
        let game = random_game(&mut rng, 3, 12);
        assert_eq!(consistent_subsets(&game), [solve(&game).set], "{game}");
    }
}

/// By how much the beams of a balance overfill its lines.
fn overfill(balance: &Balance, slopes: &[Ball], densities: &[Ball]) -> Ball {
    let [c, d] = [balance.vector.x, balance.vector.y].map(|part| Ball::integer(part, BITS));
    let gap = |beam: usize| match balance.is_above {
        true => &c * &slopes[beam] - &d,
        false => &d - &(&c * &slopes[beam]),
    };
    let share = |beam: usize| densities[beam].checked_div(&gap(beam)).unwrap();
    let (shares, total) = (balance.beams.clone().map(share), exact(&balance.total));
    shares.fold(-total, |sum, share| sum + &share)
}

#[test]
fn solutions_satisfy_every_equation_of_the_paper() {
    let mut rng = fastrand::Rng::with_seed(4);
    for largest in [10, 100, 10_000, 500_000].repeat(15) {
        let game = random_game(&mut rng, 6, largest);
        let solution = solve(&game);
        for balance in solution.set.balances() {
            let excess = overfill(&balance, &solution.slopes, &solution.densities).to_f64();
            assert!(excess.abs() < 1e-12, "{game}: {balance:?}: {excess}");
        }
    }
}

#[test]
fn hard_games_need_no_starting_point() {
    for (name, beams) in [
        ("(55,89)(54,88)GDN", 4),
        ("(55,89)(56,91)GDN", 4),
        ("(1,2)GDN_1000", 3),
        ("(1,2)GDN_1000000", 3),
        ("(514229,832040)GDWN", 4),
        (
            "(1,2)(2,3)(3,4)(3,5)(3,7)(4,9)(5,7)(5,8)(5,11)(5,12)(7,11)(7,16)(8,11)(8,19)(9,20)(12,17)(12,19)(13,18)(26,42)GDWN",
            40,
        ),
    ] {
        assert_eq!(solve(&name.parse().unwrap()).set.beams(), beams, "{name}");
    }
}

/// Theorem 1 is stated as `Fills` for numbers, as `Formulas` for exact work, and as the paper's
/// `balances`. Away from any solution, the three must still be the same functions.
#[test]
fn the_statements_of_the_system_agree_and_the_jacobian_is_its_derivative() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let set = DominantSet::candidates(&random_game(&mut rng, 3, 12));
        let same =
            |left: &Ball, right: &Ball| assert!((left - right).log2_bound() < -60, "{set:?}");
        let draw = |_| exact(&Rational::new(rng.i64(1..3_000_000), 1_000_003));
        let point = Vec::from_iter((0..set.unknowns()).map(draw));
        let fills = Fills::<Ball>::new(&set, point.len(), BITS).unwrap();
        let (formulas, mut evaluator) = (Formulas::new(&set), Evaluator::new(&Balls(BITS), &point));
        let slopes = mirrored(&point, set.beams(), BITS).unwrap();
        let densities = densities(&fills.directions, &slopes).unwrap();
        for (formula, density) in formulas.densities.iter().zip_eq(&densities) {
            same(&evaluator.value(formula).unwrap(), density);
        }

        let (here, residuals) = (
            set.linearise(&point).unwrap(),
            set.residuals(&point).unwrap(),
        );
        for (index, equation) in formulas.equations.iter().enumerate() {
            let excess = residuals[index].checked_div(&fills.scales[index]).unwrap();
            let value = evaluator.value(equation).unwrap();
            let is_fill = index < set.directions().len();
            same(&excess, &if is_fill { -value } else { value });
            same(&residuals[index], &here.residuals[index]);
            for balance in set.balances().iter().skip(2 + 2 * index).take(2) {
                let c = Ball::integer(balance.vector.x, BITS);
                same(&(overfill(balance, &slopes, &densities) * &c), &excess);
            }
        }

        for column in 0..point.len() {
            let mut moved = point.clone();
            moved[column] = &point[column] + &Ball::dyadic(1.into(), -180, BITS);
            for (row, there) in set.residuals(&moved).unwrap().iter().enumerate() {
                let slope = (there - &residuals[row]) * &Ball::dyadic(1.into(), 180, BITS);
                same(&slope, &here.jacobian[row][column]);
            }
        }
    }
}
