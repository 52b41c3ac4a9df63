use serde_json::{Value, json};

use super::{game, positions, proved_within, random_game, rounded, seen, sieved};
use crate::game::MoveKind;
use crate::prove::check::sieve;
use crate::prove::search::start::{set_up, settle};
use crate::prove::search::{Budget, quick_size};
use crate::prove::{BoundedBeam, Obstacle, Proof, Prover, Verdict, prove, verify};
use crate::{Control, Number, solve};

/// Holds each beam's bounds and density against the sieve. Gives the width of the offsets that are
/// seen, and that of the bounds.
fn hold(proof: &Proof, columns: u64) -> Vec<[f64; 2]> {
    let (sieved, beams) = (positions(proof.game(), columns), proof.beams());
    let widths = |(side, beam): (usize, &BoundedBeam)| {
        let (slope, bounds) = (beam.slope.to_f64(), rounded(&beam.offset));
        let (offsets, count) = seen(&sieved, [side, beams.len()], slope, bounds);
        let surplus = count as f64 - beam.density.to_f64() * columns as f64;
        assert!(surplus.abs() < 30.0, "{}", proof.game());
        [offsets, bounds].map(|[low, high]| high - low)
    };
    beams.iter().enumerate().map(widths).collect()
}

fn certificate_text(proof: &Proof) -> String {
    let mut bytes = Vec::new();
    proof.certificate().unwrap().write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The theorem that `verify` makes of a proof's certificate.
fn verified(proof: &Proof) -> Proof {
    let checked = verify(&certificate_text(proof), &Control::new());
    checked.unwrap().unwrap()
}

#[test]
fn the_plain_sieve_finds_what_the_fast_one_finds() {
    let mut random = fastrand::Rng::with_seed(6);
    let cones_and_endings = [
        "(2,1)-Wythoff",
        "(3,4)-Wythoff+(1,9)",
        "misere GDN",
        "2-Wythoff ending x+y<=4",
        "queens ending (1,7)(3,1)(3,9)",
        "misere GDN_2 ending (0,1)(2,2)",
    ];
    let others = (0..60).map(|_| random_game(&mut random, 3));
    for game in others.chain(cones_and_endings.map(game)) {
        let columns = (0..).zip(sieve::heights(&game, 120, &Control::new()).unwrap());
        let cells = columns.flat_map(|(x, column)| column.into_iter().map(move |y| [x, y]));
        assert_eq!(Vec::from_iter(cells), positions(&game, 120), "{game}");
    }
}

#[test]
fn the_machine_finds_what_the_sieve_finds() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut long_runs = 0;
    for _ in 0..300 {
        let game = random_game(&mut random, 2);
        let (margin, mut budget) = (random.u16(1..12), Budget::of_size(1 << 26));
        let Ok(start) = set_up(&game, margin, &mut budget, &Control::new()).unwrap() else {
            continue;
        };
        // A machine may get stuck, but never be wrong.
        let mut run = start.run().clone();
        while run.heights.len() < 3000 && run.step(start.machine()).is_some() {}
        let expected = sieved(&game, run.heights.len() as u64);
        assert_eq!(run.heights, expected, "{game}");
        long_runs += usize::from(run.heights.len() == 3000 && start.machine().tapes() > 1);
    }
    assert!(long_runs > 20, "only {long_runs} runs had several tapes");
}

#[test]
fn theorems_about_random_games_agree_with_the_sieve_and_with_theorem_1() {
    let (mut random, mut proved) = (fastrand::Rng::with_seed(2), 0);
    for round in 0..80 {
        let game = random_game(&mut random, round % 2);
        let proof = proved_within(20, &game);
        if proof.verdict() == Verdict::Open {
            continue;
        }
        proved += 1;
        hold(&proof, 300_000);
        assert_eq!(json!(verified(&proof)), json!(proof));
        if !game.moves().any(|kind| matches!(kind, MoveKind::Band(_))) {
            let solution = solve(&game).unwrap();
            let exact = |it: &Number| (it.to_string(), it.minimal_polynomial());
            let predicted = solution
                .beams()
                .iter()
                .map(|it| [&it.slope, &it.density].map(exact));
            let shown = proof
                .beams()
                .iter()
                .map(|it| [&it.slope, &it.density].map(exact));
            assert!(predicted.eq(shown), "{game}");
        }
    }
    assert!(proved > 30, "only {proved} games were proved");
}

#[test]
fn known_games_get_their_slopes_and_narrow_bounds() {
    for (name, polynomial) in [
        ("nim", &[-1, 1][..]),
        ("ryuo", &[-1, 1]),
        ("wythoff", &[-1, -1, 1]),
        ("maharaja", &[-1, -1, 1]),
        ("queens", &[-1, -1, 1]),
        ("(2,-2)GDN", &[-1, -1, 1]),
        ("(5,6)GDN", &[-1, -1, 1]),
        ("GDN+(1,2)", &[-1, -1, 1]),
        ("GDN+(5,8)(8,5)", &[-1, -1, 1]),
        ("GDN_2", &[-2, -1, 2]),
        ("GDN_4", &[-4, -1, 4]),
        ("7-Wythoff", &[-1, -8, 1]),
        ("1-Wythoff+(1,3)(3,1)", &[-3, 1]),
        ("1-Wythoff+(2,4)(4,2)", &[-2, -2, 1]),
        ("1-Wythoff+(2,6)(6,2)", &[1, -3, 1]),
        ("2-Wythoff+(1,4)(4,1)", &[-4, 1]),
    ] {
        let proof = prove(&game(name)).unwrap();
        let steepest = &proof.beams().last().expect(name).slope;
        let expected = polynomial.iter().map(|&it| it.into()).collect();
        assert_eq!(steepest.minimal_polynomial(), Some(expected), "{name}");
        for [seen, proved] in hold(&proof, 1_000_000) {
            assert!(proved <= 2.0 * seen + 1.0, "{name}");
        }
    }
}

#[test]
fn the_queens_are_within_knuths_ranges() {
    // Knuth counts rows and columns from 1, which moves an offset by 1 − slope.
    let proof = prove(&game("queens")).unwrap();
    for (beam, [least, most]) in proof.beams().iter().zip([[-3.0, 5.0], [-2.0, 1.0]]) {
        let [low, high] = rounded(&beam.offset).map(|end| end + 1.0 - beam.slope.to_f64());
        assert!(least <= low && high <= most);
    }
}

#[test]
fn an_open_game_says_why() {
    let open = |name| {
        let prover = Prover::new().max_memory(1 << 22).columns(200_000);
        prover.prove(&game(name), &Control::new()).unwrap()
    };
    assert_eq!(open("(1,2)GDWN").obstacle(), Some(&Obstacle::ManyBeams(4)));
    let too_long = open("GDN_2+(1,300)");
    assert!(matches!(
        too_long.obstacle(),
        Some(Obstacle::Unsupported(_))
    ));

    for name in ["GDN_3", "(1,-2)GDN"] {
        let proof = open(name);
        assert_eq!(proof.obstacle(), Some(&Obstacle::NoClosure));
        // The same count, made one column at a time.
        let (budget, control) = (|| Budget::of_size(1 << 22), Control::new());
        let start = set_up(proof.game(), 3, &mut budget(), &control).unwrap();
        let settled = settle(start.unwrap(), &mut budget(), &control).unwrap();
        let (start, _) = settled.unwrap();
        let (machine, mut run) = (start.machine(), start.run().clone());
        let mut states = std::collections::HashSet::new();
        while run.heights.len() < 200_000 {
            run.step(machine).unwrap();
            states.insert(machine.pack(&run.state));
        }
        let counted = proof.states_met().last().unwrap();
        assert_eq!((proof.states_met().len(), counted.columns), (3, 200_000));
        // The automaton starts a little later.
        let missed = states.len() as i64 - counted.states as i64;
        assert!((0..50).contains(&missed), "{name}");
    }
}

/// The JSON pointers of a value's numbers and strings; of a long list, only a few items.
fn leaves(value: &Value, path: String) -> Vec<String> {
    let below = |key: &dyn std::fmt::Display, value| leaves(value, format!("{path}/{key}"));
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, it)| below(key, it)).collect(),
        Value::Array(items) => {
            let some = (0..items.len()).step_by(items.len().div_ceil(12).max(1));
            some.flat_map(|at| below(&at, &items[at])).collect()
        }
        _ => vec![path],
    }
}

#[test]
fn no_change_of_one_value_in_a_certificate_goes_unnoticed() {
    let text = certificate_text(&prove(&game("GDN_2")).unwrap());
    let original: Value = serde_json::from_str(&text).unwrap();
    let paths = leaves(&original, String::new());
    assert!(paths.len() > 100);
    for path in paths {
        let mut damaged = original.clone();
        let value = damaged.pointer_mut(&path).unwrap();
        // A wider bound can still be true, so a bound is moved inwards.
        let inwards = if path.ends_with("/0") { 1 } else { -1 };
        *value = match &*value {
            Value::Number(end) if path.starts_with("/excess") => {
                (end.as_i64().unwrap() + 5 * inwards).into()
            }
            Value::Number(number) => (number.as_i64().unwrap() + 1).into(),
            _ if path.contains("offset") => "0/1".into(),
            Value::String(text) if text.contains('/') => "1/7".into(),
            Value::String(text) if path.starts_with("/tapes") => text[1..].into(),
            Value::String(text) => format!("{text}0").into(),
            other => panic!("{other}"),
        };
        let verdict = verify(&damaged.to_string(), &Control::new()).unwrap();
        assert!(verdict.is_err(), "{path} was changed");
    }
}

#[test]
fn a_beam_has_a_gain_just_if_its_argument_has_an_invariant() {
    for (name, gain) in [
        ("wythoff", None),
        ("(1,12)GDWN", Some(json!(null))),
        ("(1,12)GDWN", Some(json!(["0", "0"]))),
    ] {
        let text = certificate_text(&prove(&game(name)).unwrap());
        let mut damaged: Value = serde_json::from_str(&text).unwrap();
        let beam = damaged["beams"][1].as_object_mut().unwrap();
        beam.remove("gain");
        beam.extend(gain.map(|gain| ("gain".into(), gain)));
        let verdict = verify(&damaged.to_string(), &Control::new()).unwrap();
        assert_eq!(verdict.unwrap_err().step, "format", "{name}");
    }
}

#[test]
fn a_result_is_told_from_a_certificate() {
    let result = serde_json::to_string(&prove(&game("wythoff")).unwrap()).unwrap();
    let error = verify(&result, &Control::new()).unwrap_err().to_string();
    assert!(error.contains("result of a proof"), "{error}");
    assert!(error.contains("certificate="), "{error}");
}

#[test]
fn a_quick_proof_is_tried_with_every_kind_of_move() {
    let quick = |name| Prover::new().if_quick(&game(name), &Control::new());
    for name in [
        "(4,2)1-Wythoff",
        "(5,6)GDN",
        "(10,8)2-Wythoff+(5,4)",
        "(2,-1)2-Wythoff",
        "(1,2)GDN_inf",
    ] {
        assert!(quick(name).unwrap().is_some(), "{name}");
    }
    for name in ["(1,3)GDWN", "(7,-2)GDN", "GDN_9"] {
        assert_eq!(quick_size(&game(name)), None, "{name}");
    }
}

#[test]
fn another_start_is_proved_with_its_own_slopes_and_bounds() {
    let control = Control::new();
    for name in [
        "misere GDN_2",
        "GDN ending x+y<=2",
        "GDN ending (1,7)(3,1)",
        "misere 1-Wythoff",
        "2-Wythoff ending x+y<=1",
        "misere GDN_inf",
    ] {
        let proof = Prover::new().for_automaton(&game(name), &control).unwrap();
        hold(&verified(&proof), 20_000);
    }
    let refusal = prove(&game("2-blocking GDN")).unwrap_err();
    assert!(refusal.to_string().contains("blocking"));
}
