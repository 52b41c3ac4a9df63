use std::ops::RangeInclusive;

use super::*;
use crate::algebra::univariate::IntPoly;
use crate::arith::Ball;
use crate::theory::tests::random_game;
use crate::{Guarantee, solve};

fn numbers(solution: &Solution) -> impl Iterator<Item = &Number> {
    let beams = solution.beams().iter();
    beams.flat_map(|beam| [&beam.slope, &beam.density])
}

fn by(method: Method, game: &Game) -> Solution {
    let solver = Solver::new().method(method);
    let solution = solver.solve_equations(game, &Control::new());
    let solution = solution.unwrap_or_else(|error| panic!("{game}, {method:?}: {error}"));
    let held_out = method == Method::Auto || solution.method() == method;
    assert!(held_out, "{game}: {method:?} gave up");
    solution
}

/// Roots and F4, and any `further` methods, give the same polynomials for each game.
fn routes_agree(games: impl Iterator<Item = Game>, further: &[Method]) {
    for game in games {
        let polynomials =
            |method| Vec::from_iter(numbers(&by(method, &game)).map(Number::minimal_polynomial));
        let reference = polynomials(Method::F4);
        for &method in [Method::Roots].iter().chain(further) {
            assert_eq!(polynomials(method), reference, "{game}: {method:?}");
        }
    }
}

/// Random games whose number of unknown slopes is in this range, symmetric or not.
fn games(seed: u64, sizes: [RangeInclusive<usize>; 2], largest: i64) -> impl Iterator<Item = Game> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut seen = Vec::new();
    std::iter::repeat_with(move || random_game(&mut rng, 5, largest)).filter(move |game| {
        let set = by(Method::Numeric, game).set;
        let size = &sizes[usize::from(set.is_symmetric())];
        let is_wanted = size.contains(&set.unknowns()) && !seen.contains(&set);
        seen.extend(is_wanted.then_some(set));
        is_wanted
    })
}

#[test]
fn every_exact_route_gives_the_same_polynomials() {
    routes_agree(games(6, [3..=3, 1..=2], 30).take(8), &[Method::Buchberger]);
}

/// One in `stride` of two hundred games, from the small ones to those of degree 200.
fn roots_and_f4_agree(stride: usize) {
    let short = games(8, [3..=4, 2..=3], 12).take(90 / stride);
    let long = games(9, [3..=4, 2..=3], 200).take(80 / stride);
    let large = games(10, [5..=5, 0..=0], 12).take(30 / stride);
    routes_agree(short.chain(long).chain(large), &[]);
}

#[test]
fn roots_and_f4_agree_on_a_sample() {
    roots_and_f4_agree(30);
}

#[test]
#[ignore = "takes some minutes"]
fn roots_and_f4_agree_on_two_hundred_games() {
    roots_and_f4_agree(1);
}

/// Games of this many beams in which long vectors, each nearly along a beam, are all dominant.
fn crowded_games(seed: u64, beams: [usize; 2]) -> impl Iterator<Item = Game> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let (mut rays, mirrored) = (vec![Vector::new(1, 1)], rng.bool());
        let solved = |rays: &[Vector]| {
            let game = Game::from_moves(rays.to_vec(), []).unwrap();
            by(Method::Numeric, &game)
        };
        let mut solution = solved(&rays);
        while solution.beams().len() != beams[usize::from(mirrored)] {
            let beam = &solution.beams[rng.usize(..solution.beams.len())];
            let x = 10_f64.powf(0.5 + 5.0 * rng.f64()).round();
            let ray = Vector::new(x as i64, (x * beam.slope.to_f64()).round() as i64);
            let mut more = [&rays[..], &[ray]].concat();
            more.extend(mirrored.then(|| ray.mirror()));
            let next = solved(&more);
            if next.beams().len() > solution.beams().len() {
                (rays, solution) = (more, next);
            }
        }
        solution.game
    })
}

#[test]
fn roots_finishes_on_long_and_nearly_parallel_vectors() {
    routes_agree(crowded_games(12, [4, 4]).take(2), &[]);
    routes_agree(crowded_games(13, [4, 6]).take(3), &[]);
}

/// Takes some minutes. `by` fails if F4 had to take over.
#[test]
#[ignore = "slow"]
fn roots_finishes_on_a_hundred_crowded_games() {
    let games = crowded_games(13, [4, 6]).take(96);
    let games = games.chain(crowded_games(14, [5, 6]).take(4));
    for game in games.chain(["(1,2)(4,9)(3329,4919)GDWN".parse().unwrap()]) {
        println!("{game}: degree {:?}", by(Method::Roots, &game).degree());
    }
}

#[test]
fn an_invalid_set_is_proved_so_at_any_size() {
    let invalid = |vectors: &str| {
        let vectors = crate::game::parse_vectors(vectors).unwrap();
        let game = Game::from_moves(vectors.clone(), []).unwrap();
        let solver = Solver::new().dominant(vectors);
        let solution = solver.solve_equations(&game, &Control::new()).unwrap();
        assert!(!solution.is_valid() && solution.guarantee() == Guarantee::Proved);
        solution
    };
    let long = invalid("(1,1)(100003,300007)(700001,200003)");
    assert_eq!((long.method(), long.beams().len()), (Method::F4, 4));
    let large = invalid("(1,1)(1,2)(1,3)(1,4)(1,5)(1,6)(1,7)(1,8)(1,9)");
    assert!(large.beams().is_empty());
    let vector = Vector::new(1, 9);
    assert!(
        large
            .violations
            .contains(&Violation::DoesNotSplit { vector })
    );
}

#[test]
fn exact_and_numeric_answers_agree() {
    for game in games(11, [3..=4, 1..=2], 1000).take(10) {
        let (exact, numeric) = (by(Method::Auto, &game), by(Method::Numeric, &game));
        assert_eq!(exact.guarantee(), Guarantee::Proved);
        assert_eq!(numeric.guarantee(), Guarantee::Numeric);
        for (exact, numeric) in numbers(&exact).zip(numbers(&numeric)) {
            // The polynomial must change sign across the interval that the numeric route gave.
            let (polynomial, (low, high)) = (exact.polynomial().unwrap(), numeric.bounds());
            let [low, high] =
                [low, high].map(|it| polynomial.evaluate(&Ball::rational(it, 20_000)));
            assert_eq!(
                low.sign().unwrap(),
                high.sign().unwrap().reverse(),
                "{game}"
            );
        }
    }
}

/// The minimal polynomials of a game's slopes, and its beams.
fn solved(name: &str) -> (Vec<IntPoly>, Vec<Beam>) {
    let beams = solve(&name.parse().unwrap()).unwrap().beams;
    let polynomial = |beam: &Beam| beam.slope.polynomial().unwrap().clone();
    (beams.iter().map(polynomial).collect(), beams)
}

/// The paper's closed forms: the upper slope is a root of `kx² − x − k` for GDN_k, and of
/// `x² − (k+1)x − 1` for k-Wythoff.
#[test]
fn the_quadratic_families_have_their_closed_forms() {
    for k in 1..=10_i64 {
        for (name, [c, b, a]) in [
            (format!("GDN_{k}"), [-k, -1, k]),
            (format!("{k}-Wythoff"), [-1, -k - 1, 1]),
        ] {
            let (polynomials, beams) = solved(&name);
            let expected = [[c, -b, a], [c, b, a]].map(|it| IntPoly::from_small(&it));
            assert_eq!(polynomials, expected, "{name}");
            let root = (((b * b - 4 * a * c) as f64).sqrt() - b as f64) / (2 * a) as f64;
            assert!((beams[1].slope.to_f64() - root).abs() < 1e-14, "{name}");
        }
    }
}

#[test]
fn a_load_of_exactly_one_does_not_split() {
    for name in ["nim", "(1,2)GDN_inf", "(1,2)(2,3)(3,2)GDN_inf"] {
        let (polynomials, beams) = solved(name);
        assert_eq!(polynomials, [IntPoly::from_small(&[-1, 1])], "{name}");
        assert_eq!(beams[0].density.to_f64(), 1.0);
    }
}
