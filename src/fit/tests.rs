use itertools::Itertools;

use super::*;
use crate::game::parse_vectors;
use crate::sieve::Sieve;
use crate::{Method, Solver};

fn sieved(name: &str, columns: u64) -> impl Iterator<Item = (u64, u64)> + use<> {
    (0..).zip(Sieve::new(&name.parse().unwrap(), columns).unwrap())
}

fn fitted(positions: impl IntoIterator<Item = (u64, u64)>) -> Fit {
    fit(&PositionList::new(positions).unwrap(), &Control::new()).unwrap()
}

/// The beams lie within their uncertainties of those that the game's equations give.
#[track_caller]
fn assert_covers(beams: &[Beam], name: &str) {
    let (game, solver) = (name.parse().unwrap(), Solver::new().method(Method::Numeric));
    let solution = solver.solve(&game, &Control::new()).unwrap();
    assert_eq!(beams.len(), solution.beams().len(), "{name}: {beams:?}");
    for (beam, exact) in beams.iter().zip(solution.beams()) {
        let covers = (beam.slope - exact.slope.to_f64()).abs() <= beam.slope_uncertainty
            && (beam.density - exact.density.to_f64()).abs() <= beam.density_uncertainty;
        assert!(covers, "{name}: {beam:?}");
    }
}

#[test]
fn a_game_is_recovered_from_its_positions() {
    for (name, inner, entry) in [
        ("(1,2)GDWN", "(2,1)(1,1)(1,2)", "[2, 1]"),
        ("(1,2)GDN", "(1,1)(1,2)", "[1, 2]"),
        ("GDN_2", "(1,1)", "[2, 2]"),
        ("2-Wythoff", "(1,1)", "weight = \"1/3\""),
        ("1000-Wythoff", "(1,1)", "weight = \"1/1001\""),
        ("queens", "(1,1)", "[1, 1]"),
        ("nim", "", "dominant = [\n]"),
    ] {
        let fit = fitted(sieved(name, 1_000_000));
        assert_covers(&fit.beams, name);
        let dominant = parse_vectors(&format!("(1,0){inner}(0,1)"));
        assert_eq!(fit.dominant, Some(dominant.unwrap()));
        assert!(fit.conjecture.expect(name).system.contains(entry), "{name}");
    }
}

#[test]
fn the_beams_that_are_reported_are_the_games() {
    let (mut random, mut reported) = (fastrand::Rng::with_seed(16), 0);
    for _ in 0..30 {
        let (p, k) = (random.u32(1..5), random.u32(1..4));
        let q = p + random.u32(1..5);
        let mirror = random.bool().then(|| format!("({q},{p})"));
        let name = format!("({p},{q}){}GDN_{k}", mirror.unwrap_or_default());
        let fit = fitted(sieved(&name, random.u64(10_000..100_000)));
        if fit.verdict == Pattern::Lines {
            assert_covers(&fit.beams, &name);
            reported += 1;
        }
    }
    assert!(reported >= 20, "{reported}");
}

#[test]
fn no_beams_are_invented() {
    const COLUMNS: u64 = 100_000;
    let mut random = fastrand::Rng::with_seed(3);
    let mut shuffled: Vec<u64> = (0..COLUMNS).collect();
    random.shuffle(&mut shuffled);
    let curves: [&mut dyn FnMut(u64) -> u64; 6] = [
        &mut |x| shuffled[x as usize],
        &mut |x| random.u64(x..=2 * x),
        &mut |x| 1000 * x.isqrt(),
        &mut |x| x * x,
        &mut |x| (x as f64).powf(1.01) as u64,
        &mut |_| 0,
    ];
    for (index, curve) in curves.into_iter().enumerate() {
        let fit = fitted((0..COLUMNS).map(|x| (x, curve(x))));
        assert!(fit.beams.is_empty() && fit.dominant.is_none(), "{fit:?}");
        assert!(fit.verdict != Pattern::Oscillates, "{index}");
    }
    assert!(fitted((0..500).map(|y| (7, y))).beams.is_empty());
    let cruel = fitted(sieved("(3,5)GDWN", 1_000_000));
    assert_eq!((cruel.verdict, cruel.beams.len()), (Pattern::Oscillates, 0));
    assert!((cruel.cycle.unwrap().sigma - 0.68).abs() < 0.01);
}

#[test]
fn lists_may_be_halved_cut_square_or_mistyped() {
    let half = fitted(sieved("(1,2)GDWN", 300_000).filter(|(x, y)| y >= x));
    assert!(half.mirrored && half.beams.len() == 2);
    assert_eq!(half.conjecture.unwrap().game, "(1,2)GDWN".parse().ok());

    let square = fitted(sieved("3-Wythoff", 100_000).filter(|&(_, y)| y < 100_000));
    assert_covers(&square.beams, "3-Wythoff");

    let typos = [(50_000, 8_000), (70_000, 7_000_000), (10_u64.pow(17), 3)];
    let mistyped = fitted(sieved("wythoff", 100_000).chain(typos));
    assert_eq!(mistyped.strays, 3);
    assert_covers(&mistyped.beams, "wythoff");
}

#[test]
fn lines_without_small_fractions_get_no_conjecture() {
    // Complementary Beatty sequences fill the rows and columns, but their diagonal has the weight
    // π/(π² − 1).
    let pair = |n: u32| {
        let a = f64::from(n) * (1.0 + std::f64::consts::FRAC_1_PI);
        (a as u64, (a * std::f64::consts::PI) as u64)
    };
    let fit = fitted((1..100_000).map(pair));
    assert_eq!(fit.dominant, parse_vectors("(1,0)(1,1)(0,1)").ok());
    assert!(fit.no_conjecture.unwrap().contains("weight"));

    let strands = fitted((0..100_000).map(|x| (x, 2 * x + 50 * (x % 3))));
    assert_eq!(strands.beams.len(), 1);
    assert!(strands.no_conjecture.unwrap().contains("row"));
}

fn candidates(fit: &Fit) -> Vec<String> {
    let shown = |it: &Option<Candidate>| it.as_ref().map_or("-".into(), |it| it.to_string());
    fit.beams.iter().map(|it| shown(&it.candidate)).collect()
}

#[test]
fn a_column_may_hold_several_positions() {
    let five = ["2/5", "(-2 + √29)/5", "(2 + √29)/5", "5/2"];
    for (k, columns, slopes) in [
        (4, 1000, &["-1 + √2", "1 + √2"][..]),
        (5, 5000, &five),
        (5, 20_000, &five),
    ] {
        let (game, control) = (format!("{k}-blocking wythoff").parse(), Control::new());
        let list = Source::sieve(game.as_ref().unwrap(), columns, &control).to_list();
        let fit = fitted(list.unwrap().iter());
        assert_eq!(candidates(&fit), slopes, "{fit:?}");
        let total: f64 = fit.beams.iter().map(|beam| beam.density).sum();
        assert!((total - f64::from(k)).abs() < 0.01 && fit.conjecture.is_none());
    }
}

#[test]
fn splythoff_has_the_tribonacci_constant() {
    // Fokkink and Rust: the piles are the places of the first two letters in the Tribonacci word.
    let mut word = vec![0];
    while word.len() < 5000 {
        let image = |&letter: &usize| [&[0, 1][..], &[0, 2], &[0]][letter];
        word = word.iter().flat_map(image).copied().collect();
    }
    let places = |letter| word.iter().positions(move |&it| it == letter);
    let fit = fitted(
        places(0)
            .zip(places(1))
            .map(|(x, y)| (x as u64 + 1, y as u64 + 1)),
    );
    assert_eq!(candidates(&fit), ["root of x^3 - x^2 - x - 1"]);
}

#[test]
fn a_random_slope_seldom_gets_a_candidate() {
    let (mut random, mut offered, mut missed) = (fastrand::Rng::with_seed(25), 0, 0);
    for _ in 0..1000 {
        let slope = 1.0 + 3.0 * random.f64();
        let mut track = estimate::Track::default();
        for x in (0..random.u32(300..5000)).map(f64::from) {
            track.add((x, (slope * x).floor()));
        }
        let beam = track.beam(0.0);
        offered += u32::from(beam.candidate.is_some());
        missed += u32::from((beam.slope - slope).abs() > beam.slope_uncertainty);
    }
    assert!(offered <= 10 && missed <= 2, "{offered}, {missed}");
}

#[test]
fn a_growing_distance_refutes_wythoffs_equations() {
    let fit = fitted(sieved("(233,377)GDN", 5000));
    assert!(fit.conjecture.is_none() && candidates(&fit) == ["-", "-"]);
    assert!(fit.no_conjecture.unwrap().contains("x^0.69"));
}

#[test]
fn a_last_column_that_no_double_holds_is_measured_too() {
    let rise = |index| if index == 199 { 20 } else { index % 7 } * 10_u64.pow(12);
    let columns = (1..200).map(|index| (index, 4 * 10_u64.pow(15) * index + 1));
    let fit = fitted(columns.map(|(index, x)| (x, x + rise(index))));
    // The others lie within 7·10^12 of the line.
    assert!(fit.decades.last().unwrap().max > 1.5e13, "{fit:?}");
}
