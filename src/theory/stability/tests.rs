use nalgebra::DMatrix;
use num_complex::Complex64;

use super::characteristic::Characteristic;
use super::zeros::{self, Analytic, Sample};
use super::*;
use crate::arith::Ball;
use crate::game::Game;
use crate::theory::Certified;
use crate::theory::tests::{random_game, solve};
use crate::{Control, Error};

fn modes_of(name: &str, window: impl Into<Option<u64>>, bound: Option<f64>) -> Stability {
    let (game, window): (Game, _) = (name.parse().unwrap(), window.into());
    let region = Region { window, bound };
    let found = region.search(&solve(&game), game.is_symmetric(), 1.0, &Control::new());
    found.unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn usual(name: &str) -> Stability {
    modes_of(name, None, None)
}

fn characteristic(name: &str) -> Characteristic {
    let game: Game = name.parse().unwrap();
    Characteristic::new(&solve(&game), game.is_symmetric(), 0, &Control::new()).unwrap()
}

fn points(found: Stability) -> Vec<Complex64> {
    Vec::from_iter(found.modes.iter().map(|it| Complex64::new(it.re, it.im)))
}

/// Both lists hold the same points, to six decimals.
fn assert_same(mut found: Vec<Complex64>, mut expected: Vec<Complex64>) {
    for points in [&mut found, &mut expected] {
        points.sort_by(|a, b| a.im.total_cmp(&b.im));
    }
    let is_near = |(a, b): (&Complex64, &Complex64)| (a - b).norm() < 1e-6;
    assert_eq!(found.len(), expected.len(), "{found:?}");
    assert!(found.iter().zip(&expected).all(is_near), "{found:?}");
}

/// The determinant of the equations as they are derived, in the unknowns `a_i` and `b_i`.
fn plain_determinant(solution: &Certified, symmetric: bool, mode: Complex64) -> Complex64 {
    let beams = solution.slopes.len();
    let weighted = solution.set.directions().iter().map(|direction| {
        let weight = direction.weight.to_f64();
        (weight, weight * direction.vector.slope())
    });
    let vectors = itertools::chain!([(1.0, 0.0)], weighted, [(0.0, 1.0)]).enumerate();
    let sides = vectors.flat_map(|(j, vector)| [(vector, 0..j), (vector, j..beams)]);
    let size = if symmetric { beams } else { 2 * beams };
    let mut matrix = DMatrix::<Complex64>::zeros(size, size);
    let equations = sides.filter(|(_, side)| !side.is_empty()).take(size);
    for (row, ((c, d), side)) in equations.enumerate() {
        for beam in side {
            let (slope, density) = (&solution.slopes[beam], &solution.densities[beam]);
            let share = density.to_f64() / (c * slope.to_f64() - d).abs();
            let power = ((mode + 1.0) * share.ln()).exp();
            let of_b = match symmetric {
                true => beams - 1 - beam,
                false => beams + beam,
            };
            matrix[(row, beam)] -= power * d;
            matrix[(row, of_b)] += power * c;
        }
    }
    matrix.lu().determinant()
}

/// Newton's method on the plain determinant, if it converges.
fn plain_root(solution: &Certified, symmetric: bool, mut point: Complex64) -> Option<Complex64> {
    let plain = |point| plain_determinant(solution, symmetric, point);
    // Without this factor the iteration follows the determinant's decay to the right.
    let decay = (plain(Complex64::I) / plain(Complex64::I + 1.0)).norm();
    let value = |point: Complex64| plain(point) * point.expf(decay);
    (0..25).find_map(|_| {
        let step = value(point) * 2e-6 / (value(point + 1e-6) - value(point - 1e-6));
        point -= step / step.norm().max(1.0);
        (step.norm() < 1e-8).then_some(point)
    })
}

#[test]
fn the_leading_modes_are_the_reference_ones() {
    let reference: serde_json::Value =
        serde_json::from_str(include_str!("../../../tests/data/solutions.json")).unwrap();
    let games = reference.as_object().unwrap().iter();
    let known: Vec<_> = games
        .filter_map(|(name, game)| Some((name, game["modes"].as_array()?)))
        .collect();
    assert!(known.len() > 12);
    for (name, expected) in known {
        let found = modes_of(name, 150, None).modes;
        assert!(found.len() >= expected.len(), "{name}");
        for (mode, expected) in found.iter().zip(expected) {
            let [re, im] = [0, 1].map(|index| expected[index].as_f64().unwrap());
            let is_near = (mode.re - re).abs() < 6e-5 && (mode.im - im).abs() < 6e-4;
            assert!(is_near, "{name}: {mode:?} is not {expected}");
        }
    }
}

#[test]
fn random_games_have_exactly_the_roots_of_the_plain_equations() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut names = Vec::from_iter((0..30).map(|_| random_game(&mut rng, 3, 8).to_string()));
    names.extend(["(1,3)(3,1)GDN_2", "(1,2)GDWN+(1,4)", "2-Wythoff"].map(String::from));
    let mut compared = 0;
    for name in names {
        let (game, points) = (
            name.parse().unwrap(),
            points(modes_of(&name, 30, Some(-1.4))),
        );
        let solution = solve(&game);
        let root_from = |start| plain_root(&solution, game.is_symmetric(), start);
        for &point in &points {
            let is_root = root_from(point).is_some_and(|root| (root - point).norm() < 1e-5);
            assert!(is_root, "{name}: {point}");
        }
        let starts = (0..60).map(|_| Complex64::new(3.0 * rng.f64() - 1.4, 30.0 * rng.f64()));
        let is_inside = |root: &Complex64| root.re > -1.4 && (0.1..30.0).contains(&root.im);
        for root in starts.filter_map(root_from).filter(is_inside) {
            let is_listed = points.iter().any(|point| (point - root).norm() < 1e-5);
            assert!(is_listed, "{name}: {root}");
            compared += 1;
        }
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn two_beams_have_the_modes_that_the_search_finds() {
    for name in ["GDN", "queens", "GDN_3", "2-Wythoff", "(2,3)GDN_2"] {
        let (function, control) = (characteristic(name), Control::new());
        let found = search::zeros_in_strip(&function, -1.25..4.0, 0.0..150.0, &control);
        assert_same(found.unwrap(), points(modes_of(name, None, Some(-1.25))));
    }
    let unlisted = modes_of("GDN", None, Some(-1.0));
    assert!(unlisted.modes.is_empty() && unlisted.forecast.exponent == Some(-1.0));
    let nim = usual("nim").forecast;
    assert_eq!((nim.verdict, nim.exponent), (Behaviour::Converges, None));
}

/// The suprema are from an independent gradient ascent over all the phases of the plain equations.
#[test]
fn the_forecast_is_that_of_all_frequencies_in_any_window() {
    for (name, supremum, verdict, only_above) in [
        ("(1,2)GDN", -0.2437, Behaviour::Converges, None),
        ("(2,3)GDN", 0.4257, Behaviour::Converges, None),
        ("(3,5)GDN", 0.7654, Behaviour::Converges, None),
        ("(1,2)GDWN", 0.8480, Behaviour::Converges, None),
        ("(4,7)GDN", 0.9885, Behaviour::Marginal, None),
        ("(2,3)GDWN", 1.0732, Behaviour::Marginal, None),
        ("(1,2)(2,3)GDWN", 1.2194, Behaviour::Oscillates, Some(1090)),
    ] {
        let usual = usual(name).forecast;
        let miss = usual.exponent.unwrap() - supremum;
        assert!(miss.abs() < 5.6e-4, "{name}");
        assert_eq!(usual.verdict, verdict, "{name}");
        assert_eq!(usual.unstable_only_above, only_above, "{name}");
        for window in [1, 1200] {
            let other = modes_of(name, window, None).forecast;
            assert_eq!(other, Forecast { window, ..usual }, "{name}");
        }
    }
}

/// In the last three a relation keeps the supremum far below the right edge, so it is searched for.
#[test]
fn the_modes_of_a_wide_window_approach_the_exponent_from_below() {
    let names = "(4,6)GDN (1,7)5-Wythoff (2,1)GDN (1,2)GDN_2 (3,4)GDN_4";
    for (index, name) in names.split(' ').enumerate() {
        let forecast = usual(name).forecast;
        assert_eq!(forecast.exponent_by_search, index >= 2, "{name}");
        let exponent = forecast.exponent.unwrap();
        let wide = modes_of(name, 10_000, Some(exponent - 0.1));
        let shortfall = exponent - wide.modes[0].re;
        assert!((-5e-4..0.015).contains(&shortfall), "{name}: {shortfall}");
    }
}

#[test]
fn many_beams_get_a_range() {
    let found = usual("(1,2)(2,3)(3,4)(3,5)(4,7)(5,8)GDWN");
    let [least, most] = found.forecast.exponent_range.unwrap();
    assert!(found.modes[0].re < least + 1e-3 && least < most && found.forecast.exponent.is_none());
    let verdict = |range| Forecast::of_exponent(Some(range), 1).verdict;
    assert_eq!(verdict([1.2, 1.6]), Behaviour::Oscillates);
    assert_eq!(verdict([0.2, 0.6]), Behaviour::Undecided);
}

#[test]
fn a_relation_is_told_from_a_near_one() {
    let relations = |numbers: [u64; 4]| {
        let balls = numbers.map(|number| Ball::integer(number, 200));
        let found = relations::relations(&balls, 160, &Control::new()).unwrap();
        Vec::from_iter(found.concat().into_iter().map(i64::abs))
    };
    assert_eq!(relations([2, 3, 5, 3 << 60]), [60, 1, 0, 1]);
    assert!(relations([2, 3, 5, (3 << 60) + 1]).is_empty());
}

#[test]
fn the_default_window_grows_with_the_vectors_while_it_is_affordable() {
    let wide = usual("(55,89)GDWN");
    assert!(!wide.narrow && wide.forecast.window == 1375);
    assert_eq!(wide.lowest_unstable.unwrap().im.round(), 281.0);
    let huge = usual("(832040,1346269)GDWN");
    assert!(huge.narrow && huge.forecast.unstable_only_above.is_none());
    // The next test has a mode there.
    assert!(huge.forecast.exponent > Some(23.011));
}

/// The expected mode is Newton's root of the plain determinant in PARI/GP at 77 digits.
#[test]
fn modes_keep_their_digits_beside_the_largest_vectors() {
    let function = characteristic("(832040,1346269)GDWN");
    let (real, imaginary) = (1.0..function.edge + 1.0, 5_227_830.0..5_227_880.0);
    let found = zeros::zeros(&function, &real, &imaginary, &Control::new()).unwrap();
    let expected = Complex64::new(23.011_172_766, 5_227_858.560_071_973);
    let is_found = found.iter().any(|zero| (zero - expected).norm() < 1e-7);
    assert!(is_found, "{found:?}");
}

#[test]
fn a_lower_bound_or_wider_window_only_adds_modes() {
    let mut all = modes_of("(1,2)(2,3)GDN", 300, Some(-2.0)).modes;
    let part = modes_of("(1,2)(2,3)GDN", 100, Some(-0.25)).modes;
    all.retain(|mode| mode.im <= 100.0 && mode.re > -0.25);
    assert!(part.len() > 10);
    assert_eq!(all, part);
}

#[test]
fn one_lopsided_move_admits_every_displacement() {
    let [symmetric, lopsided] = ["(1,2)GDWN", "(1,2)GDWN+(1,4)"].map(usual);
    assert!(symmetric.symmetric && !lopsided.symmetric);
    assert!(symmetric.modes.iter().all(|it| lopsided.modes.contains(it)));
    assert!(lopsided.modes.len() > symmetric.modes.len());
}

#[test]
fn a_region_beyond_the_limits_is_refused() {
    for bound in [f64::NAN, f64::NEG_INFINITY, 1.0].map(Some) {
        let window = None;
        let refusal = Region { window, bound }.validate();
        assert!(matches!(refusal, Err(Error::Input(_))));
    }
}

struct Product(Vec<Complex64>);

impl Analytic for Product {
    fn sample(&self, point: Complex64) -> Option<Sample> {
        let log: Complex64 = self.0.iter().map(|root| (point - root).ln()).sum();
        let rate = self.0.iter().map(|root| (point - root).inv()).sum();
        log.is_finite().then_some(Sample { point, log, rate })
    }

    fn longest_step(&self, _: Complex64) -> f64 {
        0.25
    }
}

#[test]
fn zeros_on_the_outline_close_together_or_repeated_are_all_found() {
    let point = |(re, im)| Complex64::new(re, im);
    let awkward = [(0.0, 0.0), (0.5, 1.0), (0.5, 1.0)].map(point);
    let close = [(0.50001, 2.0), (0.5, 2.00001), (0.9, 3.0)].map(point);
    let outside = [(-0.0031, 1.0), (1.001, 2.5), (0.5, 4.0031)].map(point);
    let function = Product([awkward, close, outside].concat());
    let found = zeros::zeros(&function, &(-1e-9..1.0), &(-1e-9..4.0), &Control::new());
    assert_same(found.unwrap(), [awkward, close].concat());
}
