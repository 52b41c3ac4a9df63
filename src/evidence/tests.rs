use super::*;
use crate::game::{Game, Vector};
use crate::positions::Source;
use crate::{Control, Error, Method, Solution, Solver};

fn decimals(game: &Game) -> Solution {
    let solver = Solver::new().method(Method::Numeric);
    solver.solve_equations(game, &Control::new()).unwrap()
}

fn game(name: &str) -> Game {
    name.parse().unwrap()
}

/// The witness, a bare sieve: how many of the `last` positions below `columns` lie on a beam.
fn witness(game: &Game, columns: u64, last: usize) -> impl Fn(&Solution) -> usize + use<> {
    let (mut all, control) = (Vec::<(f64, f64)>::new(), Control::new());
    let source = Source::sieve(game, columns, &control);
    source.for_each_batch(|batch| all.extend(batch)).unwrap();
    move |solution| {
        let slopes = solution.beams().iter().map(|beam| beam.slope.to_f64());
        let is_near = |(x, y): &&_| slopes.clone().any(|s| f64::abs(y / x / s - 1.0) < 1e-3);
        all[all.len() - last..].iter().filter(is_near).count()
    }
}

/// A game of each kind that the notation allows, in turn.
fn random_game(kind: usize, dice: &mut fastrand::Rng) -> Game {
    let mut vectors = |count: usize, largest: i64| -> String {
        let mirrored = dice.bool();
        let mut vector = |_| {
            let step = Vector::new(dice.i64(1..=largest), dice.i64(1..=largest));
            match mirrored {
                true => format!("{step}{}", step.mirror()),
                false => step.to_string(),
            }
        };
        (0..count).map(&mut vector).collect()
    };
    let (singles, ray) = (vectors(1 + kind % 2, 9), vectors(1, 4));
    let k = dice.u64(1..=4);
    let name = match kind % 10 {
        0 => format!("GDN_{k}+{singles}"),
        1 => format!("GDN_inf+{singles}"),
        2 => format!("({k},-{})GDN+{singles}", dice.u64(1..=3)),
        3 => format!("{ray}GDN_inf+{singles}"),
        4 => format!("({0},{0})({1},{1})GDN_{2}", 2 * k + 4, 3 * k + 6, k + 3),
        5 => format!("{k}-Wythoff"),
        6 => format!("{ray}{k}-Wythoff"),
        7 => format!("(2,{k})-Wythoff+{singles}"),
        _ => format!("{k}-Wythoff+{singles}"),
    };
    game(&name)
}

#[test]
fn slopes_are_given_only_where_the_game_follows_them() {
    let (mut dice, control) = (fastrand::Rng::with_seed(11), Control::new());
    let (mut borne_out, mut withheld, mut corrected) = (0, 0, 0);
    for kind in 0..30 {
        let game = random_game(kind, &mut dice);
        let solution = decimals(&game);
        let modes = stability::search(&solution, Default::default(), 1.0, &control);
        // A game that settles slowly, or never, is no witness on so few columns.
        if modes.is_ok_and(|modes| modes.forecast.exponent > Some(0.5)) {
            continue;
        }
        // The run is twice as long as the one that vouches. The theorem is about almost all
        // positions, and a ray of load 1 leaves stragglers.
        let on_beams = witness(&game, 2_000_000, 1000);
        let follows = |solution: &Solution| on_beams(solution) >= 950;
        let slopes = GameSolution::of(solution.clone(), &control).unwrap();
        assert_eq!(follows(&solution), slopes.equations().is_ok(), "{game}");
        assert!(slopes.solution().ok().is_none_or(follows), "{game}");
        match slopes.basis() {
            Basis::Sieved(_) => borne_out += 1,
            Basis::Measured(_) => withheld += 1,
            Basis::Corrected(_) => corrected += 1,
            _ => {}
        }
    }
    let counts = [borne_out, withheld, corrected];
    assert!(!counts.contains(&0), "{counts:?}");
}

#[test]
fn another_start_gets_slopes_only_where_it_keeps_them() {
    let control = Control::new();
    for (name, keeps) in [
        ("misere 1-Wythoff ending x+y<=3", true),
        ("(2,1)-Wythoff ending (2,7)(5,1)", true),
        ("(1,2)GDN value 3", true),
        ("misere 2-Wythoff+(1,4)(4,1)", false),
    ] {
        let game = game(name);
        let on_beams = witness(&game, 100_000, 100);
        let follows = |solution: &Solution| on_beams(solution) == 100;
        let slopes = GameSolution::of(decimals(&game), &control).unwrap();
        assert!(!matches!(slopes.basis(), Basis::Published(_)), "{game}");
        let is_proved = slopes.basis().proof().is_some();
        assert_eq!(slopes.assumptions().is_empty(), is_proved, "{game}");
        assert!(slopes.solution().ok().is_none_or(follows), "{game}");
        assert_eq!(follows(&decimals(&game)), keeps, "{game}");
        assert_eq!(slopes.equations().is_ok(), keeps, "{game}");
    }
}

#[test]
fn a_band_that_skips_diagonals_has_its_slopes_corrected() {
    let control = Control::new();
    for (name, slope) in [
        ("2-Wythoff+(1,4)(4,1)", 4.0),
        ("1-Wythoff+(1,3)(3,1)", 3.0),
        ("1-Wythoff+(2,4)(4,2)", 1.0 + 3.0_f64.sqrt()),
    ] {
        let game = game(name);
        let evidence = Evidence::of(&game).unwrap();
        let given = Solver::new().digits(30).solve(&game, &control).unwrap();
        let miss = |solution: &Solution| (solution.beams()[1].slope.to_f64() - slope).abs();
        assert!(miss(evidence.solution().unwrap()) + miss(&given) < 1e-14);
        assert!(given.system().is_err());
        assert!(evidence.assumes().is_empty() && evidence.slopes.equations().is_err());
        for refusal in [
            modes(&game, stability::Region::default(), &control).err(),
            splitting(&game, 5, &control).err(),
            compare(&"nim".parse().unwrap(), &game, &control).err(),
        ] {
            assert!(matches!(refusal, Some(Error::Undecided(_))), "{name}");
        }
    }
}

#[test]
fn a_quick_proof_is_tried_whatever_the_moves() {
    let evidence = Evidence::of(&game("(4,2)1-Wythoff")).unwrap();
    let slope = evidence.solution().unwrap().beams()[1].slope.to_f64();
    assert!((slope - (6.0 + 41_f64.sqrt()) / 5.0).abs() < 1e-14);
    let evidence = Evidence::of(&game("(5,6)GDN")).unwrap();
    assert!(matches!(evidence.basis(), Basis::Proved(_)));
}

#[test]
fn a_move_beyond_the_reach_of_the_sieve_is_not_vouched_for() {
    let refusal = solve(&game("1-Wythoff+(4000000,9656854)"));
    assert!(matches!(refusal, Err(Error::Undecided(_))), "{refusal:?}");
}

#[test]
fn what_is_proved_of_a_game_is_assumed_nowhere() {
    let control = Control::new();
    let [proved, open] = ["wythoff", "(1,2)GDWN"].map(game);
    let assumed = [
        splitting(&proved, 5, &control).unwrap().assumptions,
        splitting(&open, 5, &control).unwrap().assumptions,
        compare(&proved, &open, &control).unwrap().assumptions,
    ];
    let doubts = |clauses: Vec<String>| clauses.iter().filter(|it| it.contains("nice")).count();
    assert_eq!(assumed.map(doubts), [0, 1, 1]);
}
