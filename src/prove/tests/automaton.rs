use num_bigint::BigUint;

use super::{game, positions, proved_within, random_game, seen, sieved};
use crate::game::Vector;
use crate::positions::{Route, Stretch};
use crate::prove::check::fraenkel::Fraenkel;
use crate::prove::{Automaton, Prover, prove};
use crate::sieve::Board;
use crate::{Control, Error};

fn height(automaton: &Automaton, x: &BigUint) -> BigUint {
    let far = automaton.positions_from(x, &Control::new());
    far.unwrap().try_next().unwrap().1
}

#[test]
fn it_lists_what_the_sieve_lists_from_any_column() {
    let (mut random, control) = (fastrand::Rng::with_seed(3), Control::new());
    let named = [
        "nim",
        "ryuo",
        "maharaja",
        "queens",
        "GDN_2",
        "GDN_4",
        "2-Wythoff+(1,4)(4,1)",
    ];
    let others: Vec<_> = (0..30).map(|_| random_game(&mut random, 0)).collect();
    let mut tried = 0;
    for game in named.map(game).into_iter().chain(others) {
        let proof = proved_within(22, &game);
        let Ok(automaton) = Automaton::new(&proof, &control) else {
            continue;
        };
        tried += 1;
        let expected = sieved(&game, 500_000);
        let mut listed: Vec<u64> = Vec::new();
        let list = |first, heights: &[u64]| {
            assert_eq!(first, listed.len() as u64);
            listed.extend(heights);
            Ok(())
        };
        automaton.for_each_batch(500_000, &control, list).unwrap();
        assert!(listed == expected, "{game}");

        for digits in 0..=11 {
            let first = random.usize(..=3_usize.pow(digits) * 2);
            let mut far = automaton.positions_from(&first.into(), &control).unwrap();
            let is_next = |x: usize| far.try_next().unwrap() == (x.into(), expected[x].into());
            assert!((first..first + 300).all(is_next), "{game} from {first}");
        }
    }
    assert!(tried > 20);
}

#[test]
fn far_columns_of_wythoff_nim_follow_the_closed_form() {
    let proof = prove(&game("wythoff")).unwrap();
    let automaton = Automaton::new(&proof, &Control::new()).unwrap();
    for index in 0..5_u8 {
        let n = BigUint::from(10_u8).pow(100) + index;
        let lower = (&n + (&n * &n * 5_u8).sqrt()) / 2_u8;
        assert_eq!(height(&automaton, &lower), &lower + &n);
        assert_eq!(height(&automaton, &(&lower + &n)), lower);
    }
}

#[test]
fn far_columns_of_a_symmetric_game_mirror_each_other() {
    for name in ["maharaja", "GDN_2", "ryuo", "1-Wythoff+(2,4)(4,2)"] {
        let proof = prove(&game(name)).unwrap();
        let automaton = Automaton::new(&proof, &Control::new()).unwrap();
        let first = BigUint::from(7_u8).pow(90);
        let mut far = automaton.positions_from(&first, &Control::new()).unwrap();
        for (x, y) in [(); 3].map(|()| far.try_next().unwrap()) {
            assert_eq!(height(&automaton, &y), x, "{name}");
        }
    }
}

#[test]
fn winning_moves_are_those_that_the_sieve_gives() {
    let (mut random, control) = (fastrand::Rng::with_seed(4), Control::new());
    for name in [
        "ryuo",
        "maharaja",
        "queens",
        "GDN_2",
        "(5,6)GDN",
        "2-Wythoff+(2,5)(5,2)",
    ] {
        let game = game(name);
        let (proof, heights) = (prove(&game).unwrap(), sieved(&game, 20_000));
        let automaton = Automaton::new(&proof, &control).unwrap();
        for round in 0..24 {
            let x = random.usize(..heights.len());
            let near = heights[x].saturating_add_signed(random.i64(-2..=2));
            let y = match round % 2 {
                0 => near,
                _ => random.u64(..40_000),
            };
            let step = |to: usize| Vector::new((x - to) as i64, y as i64 - heights[to] as i64);
            let reached = (0..=x).filter(|&to| game.allows(step(to)));
            let expected = Vec::from_iter(reached.map(|to| [to.into(), heights[to].into()]));
            let found = automaton.winning_moves(&[x.into(), y.into()], &control);
            assert_eq!(found.unwrap(), expected, "{name} at ({x},{y})");
        }
    }
}

#[test]
fn far_columns_of_a_wide_band_take_little_memory() {
    let (prover, control) = (Prover::new().max_memory(1 << 24), Control::new());
    let proof = prover.for_automaton(&game("80-Wythoff"), &control).unwrap();
    let automaton = Automaton::new(&proof, &control).unwrap();
    let automaton = automaton.memory_limit(Some(1 << 24));
    // The nth pair is ⌊n(√(t² + 4) + 2 − t)/2⌋ and tn more, for t = 81.
    let n = BigUint::from(10_u8).pow(12);
    let lower = ((&n * &n * 6565_u16).sqrt() - &n * 79_u8) / 2_u8;
    assert_eq!(height(&automaton, &lower), &lower + n * 81_u8);
}

#[test]
fn several_tapes_answer_to_the_memory_limit_and_start_anywhere_near() {
    let (game, control) = (game("(2,-1)2-Wythoff"), Control::new());
    let stretch = |first: u8, columns| Stretch {
        game: game.clone(),
        board: Board::Quadrant,
        first: first.into(),
        columns,
        route: Route::Automaton,
        memory_limit: Some(50_000_000),
    };
    let refused = stretch(0, 1_000_000_000).summarise(&control);
    assert!(matches!(refused, Err(Error::Limit(_))), "{refused:?}");
    let near = stretch(100, 2).summarise(&control).unwrap();
    assert_eq!(near["last"], sieved(&game, 102)[101]);
}

#[test]
fn games_at_the_limits_stay_open_within_a_small_budget() {
    let single = |i| format!("({},{})", 1 + i % 250, 3 + i * 7 % 253);
    let singles = String::from_iter((0..500).map(single));
    for name in ["GDN_256", "(255,-256)(256,1)GDN", &format!("GDN+{singles}")] {
        let prover = Prover::new().max_memory(1 << 20);
        let proof = prover.prove(&game(name), &Control::new());
        assert!(proof.unwrap().extent().is_none(), "{name}");
    }
}

#[test]
fn fraenkels_games_have_their_formula_at_any_column() {
    let mut random = fastrand::Rng::with_seed(7);
    for (s, t) in [(1, 1), (1, 300), (2, 1), (2, 2), (3, 7), (4, 1)] {
        let game = crate::Game::fraenkel(s, t).unwrap();
        let (formula, sieved) = (Fraenkel::of(&game).unwrap(), positions(&game, 30_000));
        for first in (0..8).chain((0..20).map(|_| random.usize(..29_000))) {
            let expected = sieved[first..][..700]
                .iter()
                .map(|it| it.map(BigUint::from));
            let listed = formula.positions_from(&first.into()).take(700);
            assert!(listed.eq(expected), "{game} from {first}");
        }
        let far = |x: &BigUint| formula.positions_from(x).next().unwrap()[1].clone();
        let x = BigUint::from(10_u8).pow(100);
        assert_eq!(far(&far(&x)), x);
        for (side, (slope, _, ends)) in formula.beams().iter().enumerate() {
            let [low, high] = ends.each_ref().map(|end| end.to_f64());
            let ([least, most], _) = seen(&sieved, [side, 2], slope.to_f64(), [low, high]);
            assert!(most - least > 0.3 * (high - low), "{game}");
        }
    }
}
