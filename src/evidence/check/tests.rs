use std::f64::consts::TAU;

use super::Verdict::{Agrees, Disagrees, Inconclusive, Oscillates};
use super::*;
use crate::game::parse_vectors;
use crate::positions::PositionList;

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() < tolerance, "{found}, {expected}");
}

fn prediction(dominant: &str, beams: &[(f64, f64)]) -> Prediction {
    let dominant = parse_vectors(&format!("(1,0){dominant}(0,1)")).unwrap();
    Prediction::new(dominant, beams.to_vec())
}

/// These beams and their mirror images.
fn symmetric(dominant: &str, lower: &[(f64, f64)]) -> Prediction {
    let upper = lower
        .iter()
        .rev()
        .map(|(s, density)| (1.0 / s, density / s));
    prediction(dominant, &[lower, &Vec::from_iter(upper)].concat())
}

/// The closed form for the band `k − 1`, and with `k = 1` for Wythoff Nim.
fn two_beams(k: f64) -> Prediction {
    let slope = (k + (k * k + 4.0).sqrt()) / 2.0;
    symmetric("(1,1)", &[(1.0 / slope, 1.0 / (slope + 1.0))])
}

fn gdwn_1_2() -> Prediction {
    let low = (0.444894166492, 0.110211667016);
    symmetric("(2,1)(1,1)(1,2)", &[low, (0.676681656563, 0.259126163395)])
}

fn run(name: &str, prediction: &Prediction, columns: u64) -> Check {
    check(&name.parse().unwrap(), prediction, columns, &Control::new()).unwrap()
}

/// A million positions of one beam whose `y/x` is a function of `ln x`.
fn swinging(ratio: impl Fn(f64) -> f64) -> PositionList {
    let height = |x: f64| (x * ratio(x.ln())).round() as u64;
    PositionList::new((1..1_000_000).map(|x| (x, height(x as f64)))).unwrap()
}

#[test]
fn a_nice_game_agrees_and_shows_its_slow_modes() {
    let (game, control) = ("(1,2)GDWN".parse().unwrap(), Control::new());
    let source = Source::sieve(&game, 1_000_000, &control);
    let follow = |it| Check::measure(source, &game, &gdwn_1_2(), &[it]);
    let check = follow(19.4).unwrap();
    assert_eq!((check.verdict, check.quasiperiod), (Agrees, None));
    assert_near(check.exponent.unwrap(), 0.6, 0.2);
    let misses = check.peaks.iter().map(|it| (it.frequency - 19.4).abs());
    assert_near(misses.fold(f64::MAX, f64::min), 0.0, 0.3);
    assert_near(check.tones[0].exponent.unwrap(), 0.54, 0.1);
    assert!(follow(1e6).is_err() && follow(f64::NAN).is_err());
}

#[test]
fn a_cruel_game_oscillates() {
    let low = (0.5681349149, 0.159325425501);
    let lines = symmetric("(5,3)(1,1)(3,5)", &[low, (0.650210903662, 0.220743478777)]);
    let check = run("(3,5)GDWN", &lines, 1_000_000);
    assert_eq!(check.verdict, Oscillates);
    assert_near(check.quasiperiod.unwrap(), 0.68, 0.01);
}

#[test]
fn only_the_right_prediction_agrees() {
    let golden = two_beams(1.0);
    let [(low, thin), (high, thick)] = [0, 1].map(|beam| golden.beams[beam]);
    let tilted = prediction("(1,1)", &[(low, thin), (high + 0.001, thick)]);
    let swapped = prediction("(1,1)", &[(low, thick), (high, thin)]);
    for (name, lines, columns, verdict) in [
        ("queens", &golden, 100_000, Agrees),
        ("(1,2)GDWN", &golden, 100_000, Disagrees),
        ("(3,5)GDWN", &golden, 100_000, Disagrees),
        ("wythoff", &tilted, 100_000, Disagrees),
        ("wythoff", &swapped, 100_000, Disagrees),
        ("wythoff", &gdwn_1_2(), 100_000, Disagrees),
        ("(514229,832040)GDWN", &golden, 100_000, Inconclusive),
        ("wythoff", &golden, 100, Inconclusive),
        ("wythoff", &golden, 1, Inconclusive),
        ("wythoff", &golden, 0, Inconclusive),
    ] {
        let check = run(name, lines, columns);
        assert_eq!(check.verdict, verdict, "{name}, {columns}");
    }
}

#[test]
fn distances_are_those_of_the_positions() {
    let (game, prediction) = ("queens".parse().unwrap(), two_beams(1.0));
    let check = run("queens", &prediction, 23_456);
    let distance = |(x, y): (u32, u64)| {
        let (x, y) = (f64::from(x), y as f64);
        (y - prediction.beams[usize::from(y > x)].0 * x).abs()
    };
    let positions = (0..).zip(Sieve::new(&game, 23_456).unwrap());
    let distances: Vec<f64> = positions.map(distance).collect();
    let ends: Vec<u64> = check.decades.iter().map(|decade| decade.to).collect();
    assert_eq!(ends, [10, 100, 1000, 10_000, 23_456]);
    for decade in &check.decades {
        let part = &distances[decade.from as usize..decade.to as usize];
        let mean_square = part.iter().map(|d| d * d).sum::<f64>() / part.len() as f64;
        assert_near(decade.rms, mean_square.sqrt(), 1e-9);
        assert_eq!(decade.max, part.iter().copied().fold(0.0, f64::max));
    }
}

#[test]
fn fills_match_loads() {
    for (name, prediction) in [
        ("(1,-1)(1,3)(2,4)(3,-2)GDN", two_beams(1.0)),
        ("3-Wythoff", two_beams(4.0)),
        ("(1,3)GDN_inf", prediction("", &[(1.0, 1.0)])),
    ] {
        let check = run(name, &prediction, 100_000);
        assert_eq!(check.verdict, Agrees, "{name}");
        for ray in &check.moves {
            assert_near(ray.fill.unwrap(), ray.load, 2e-3);
            assert_eq!(ray.dominant, (ray.load - 1.0).abs() < 1e-9, "{ray:?}");
        }
    }
}

#[test]
fn a_high_frequency_has_its_amplitude() {
    let (list, control) = (swinging(|t| 1000.0 + (1090.0 * t).sin()), Control::new());
    let (line, game) = (prediction("", &[(1000.0, 1.0)]), "nim".parse().unwrap());
    let source = Source::list(&list, &control);
    let check = Check::measure(source, &game, &line, &[1090.0, 900.0]).unwrap();
    for (tone, amplitude) in check.tones.iter().zip([1.0, 0.0]) {
        assert_eq!(tone.decades.len(), 2);
        for decade in &tone.decades {
            assert_near(decade.amplitude, amplitude, 0.01);
        }
    }
}

#[test]
fn the_mismatch_tells_a_cycle_from_two_rhythms() {
    let (line, control) = (prediction("", &[(2.0, 1.0)]), Control::new());
    // The last comparison for a swing at the frequency 20, and another beside it.
    let beside = |other: fn(f64) -> f64| {
        let list = swinging(|t| 2.0 + 0.01 * ((20.0 * t).sin() + other(t)));
        let source = Source::list(&list, &control);
        let check = Check::of_fit(source, source.extent, &line, |_| true);
        check.unwrap().cycle.unwrap().decades.pop().unwrap()
    };
    let periodic = beside(|t| 0.5 * (40.0 * t).cos());
    assert_near(periodic.sigma, (-TAU / 20.0).exp(), 1e-5);
    assert!(periodic.mismatch < 1e-3 * periodic.swing, "{periodic:?}");

    let doubled = beside(|t| 0.1 * (10.0 * t).sin());
    assert!(doubled.mismatch > 0.1 * doubled.swing, "{doubled:?}");
    assert!(doubled.best_mismatch < 1e-3 * doubled.swing, "{doubled:?}");

    let apart = beside(|t| (32.36 * t).sin());
    assert!(apart.best_mismatch > 0.05 * apart.swing, "{apart:?}");
}
