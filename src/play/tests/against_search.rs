use fastrand::Rng;
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use super::*;
use crate::Vector;
use crate::sieve::Sieve;
use crate::two_pile::search::{Ruleset, Search};

const TWO_PILE_GAMES: &str = "nim wythoff 1-Wythoff 3-Wythoff (1,2)GDWN queens maharaja ryuo \
    (2,-1)GDN_2 (1,3)GDN_inf+(2,-3) 2-Wythoff+(1,5) 1-Wythoff+(1,-2) (1,3)(2,-1)2-Wythoff \
    (1,2)(2,1)1-Wythoff+(1,4) (2,1)-Wythoff (2,2)-Wythoff (5,2)-Wythoff+(1,-2) (3,7)-Wythoff \
    (90,1)-Wythoff";

#[track_caller]
fn assert_agrees_with_search(game: &str, position: &str) {
    let fast = match game {
        "end-nim" | "illunimati" => Method::Rule,
        _ => Method::Value,
    };
    let [fast, searched] = [fast, Method::Search].map(|method| {
        let mut found = try_analyse(method, game, position).unwrap();
        found.winning_moves.sort();
        (found.outcome, found.grundy, found.winning_moves)
    });
    assert_eq!(fast, searched, "{game} at {position}");
}

/// Holds tables of these sizes against a search, which knows the cell `x,y` as `position(x, y)`.
fn assert_tables<R: Ruleset + ToString>(
    game: &R,
    sizes: &[[u64; 2]],
    position: fn(u64, u64) -> R::Position,
) {
    let (name, control) = (game.to_string(), Control::new());
    let mut search = Search::new(game, u64::MAX, &control);
    for &size in sizes {
        let table = try_table(&name, size).unwrap();
        for (x, y) in iproduct!(0..size[0], 0..size[1]) {
            let (found, at) = (table.get(x as usize, y as usize), position(x, y));
            assert_eq!(found, search.grundy(&at).ok(), "{name} at {x},{y}");
        }
    }
}

fn piles(rng: &mut Rng, count: usize, sizes: std::ops::Range<u64>) -> String {
    (0..count).map(|_| rng.u64(sizes.clone())).join(",")
}

/// A heap of illuNIMati, of a little more than `base`.
fn heap(rng: &mut Rng, base: u64) -> String {
    let colour = ["B", "G", "R"][rng.usize(0..3)];
    format!("{colour}{}", base + rng.u64(1..5))
}

#[test]
fn outcomes_and_moves_on_two_piles() {
    let mut rng = Rng::with_seed(1);
    let relatives = "knight modular-wythoff:1 modular-wythoff:6 matchbox:1 matchbox:4".split(' ');
    for (game, _) in iproduct!(TWO_PILE_GAMES.split(' ').chain(relatives), 0..40) {
        assert_agrees_with_search(game, &piles(&mut rng, 2, 0..22));
    }
}

#[test]
fn outcomes_and_moves_on_three_piles() {
    let mut rng = Rng::with_seed(2);
    for m in 1..=4 {
        for (reading, _) in iproduct!(["subset", "nonempty", "nonnegative"], 0..12) {
            let game = format!("modular-wythoff:{m}:{reading}");
            assert_agrees_with_search(&game, &piles(&mut rng, 3, 0..9));
        }
        assert_agrees_with_search(&format!("matchbox:{m}"), &piles(&mut rng, 3, 0..9));
    }
    for (game, _) in iproduct!(["transfer", "transfer:free", "transfer:one-way"], 0..100) {
        let b = rng.u64(0..30);
        assert_agrees_with_search(game, &format!("{},{b},{}", rng.u64(0..=b), rng.u64(0..=b)));
    }
}

#[test]
fn outcomes_and_moves_on_many_piles() {
    let mut rng = Rng::with_seed(3);
    for count in (0..5).cycle().take(300) {
        assert_agrees_with_search("end-nim", &piles(&mut rng, count, 1..8));
        assert_agrees_with_search("bowling", &piles(&mut rng, count, 0..5));
        let heaps = (0..count).map(|_| heap(&mut rng, 0)).join("+");
        assert_agrees_with_search("illunimati", &heaps);
    }
}

#[test]
fn tables_of_any_shape() {
    let mut rng = Rng::with_seed(4);
    let mut games = Vec::from_iter(TWO_PILE_GAMES.split(' ').map(|name| name.parse().unwrap()));
    for _ in 0..20 {
        let mut step = || Vector::new(rng.i64(1..4), rng.i64(-2..5));
        games.push(Game::from_moves([step(), step()], [step()]).unwrap());
    }
    for game in games {
        assert_tables(&game, &[[rng.u64(1..60), rng.u64(1..80)]], |x, y| [x, y]);
    }
}

/// The shapes make each side of a modular move long in one table and short in another.
#[test]
fn modular_tables_of_any_shape() {
    let shapes = [[56, 56], [56, 9], [9, 56], [2, 56], [20, 20]];
    for (family, m) in iproduct!(["modular-wythoff", "matchbox"], [2, 3]) {
        let game = modular(&format!("{family}:{m}"));
        assert_tables(&game, &shapes, |x, y| [x, 0, y]);
    }
}

#[test]
fn tall_tables_whose_columns_are_filled_together() {
    for name in "(1,-2)(2,3)GDN queens+(2,-3) (3,2)-Wythoff (1,3)2-Wythoff".split(' ') {
        assert_tables(&name.parse::<Game>().unwrap(), &[[36, 600]], |x, y| [x, y]);
    }
}

#[test]
fn the_zeros_of_a_large_table_are_the_sieved_positions() {
    for name in TWO_PILE_GAMES.split(' ') {
        let table = table(name, 300);
        for (x, y) in Sieve::new(&name.parse().unwrap(), 300).unwrap().enumerate() {
            let zero = (0..300).find(|&y| table.get(x, y) == Some(0));
            assert_eq!(zero, (y < 300).then_some(y as usize), "{name}, column {x}");
        }
    }
}

#[test]
fn the_knights_formulas_agree_with_its_table() {
    let (table, mut covered) = (table("knight", 150), 0);
    for (r, c) in iproduct!(0..150, 0..150) {
        let (found, value) = (by_rule("knight", &format!("{r},{c}")), table.get(r, c));
        assert_eq!(found.outcome == Outcome::Previous, value == Some(0));
        if found.grundy.is_some() {
            assert_eq!(found.grundy, value.map(Entry::of), "{r},{c}");
            covered += 1;
        }
    }
    assert!(covered > 150 * 150 / 2);
}

#[test]
fn wythoff_pairs_of_a_hundred_digits() {
    // (F(2n), F(2n+1)) is a P-position, and (F(2n+1), F(2n+2)) is one above another.
    let (mut low, mut high) = (BigUint::from(1_u8), BigUint::from(2_u8));
    for _ in 0..250 {
        low += &high;
        high += &low;
    }
    let at = |position: String| analyse("wythoff", &position);
    assert_eq!(at(format!("{low},{high}")).outcome, Outcome::Previous);
    assert!(targets(at(format!("{high}+7,{low}+7"))).contains(&format!("{high},{low}")));
    assert_eq!(at(format!("{high},{high}+{low}")).outcome, Outcome::Next);
}

#[test]
fn huge_piles_behave_as_smaller_ones_do() {
    for (game, huge, small) in [
        ("matchbox:3", "10^30,10^40+1", "100,101"),
        ("modular-wythoff:9", "10^30+3,10^40", "103,100"),
        ("modular-wythoff:3:subset", "10^30,2,10^20+1", "100,2,101"),
        ("(1,2)GDWN", "10^30,17", "1000,17"),
        ("queens", "17,10^30", "17,1000"),
    ] {
        let [huge, small] = [huge, small].map(|position| targets(by_rule(game, position)));
        assert!(!small.is_empty());
        assert_eq!(huge, small, "{game}");
    }
}

#[test]
fn illunimati_keeps_a_winning_move_among_the_few_tried_on_huge_heaps() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..500 {
        let heaps = [0, 0, 0, 1 << 40, 1 << 40].map(|base| heap(&mut rng, base));
        let found = by_rule("illunimati", &heaps.join("+"));
        for player in Player::BOTH {
            let has_move = found.winning_moves.iter().any(|m| m.player == Some(player));
            let is_stuck = found.notes.concat().contains(&format!("{player} has no"));
            let wins = found.outcome.is_won_going_first_by(player);
            assert_eq!(has_move || is_stuck, wins, "{heaps:?}");
        }
    }
}

#[test]
fn two_way_moves_lead_where_they_claim() {
    let at = |position: String| analyse("transfer:two-way", &position);
    for found in (2..18).map(|middle| at(format!("2,{middle},1"))) {
        for (moves, before, after) in [
            (found.winning_moves, Outcome::Next, Outcome::Previous),
            (found.drawing_moves, Outcome::Draw, Outcome::Draw),
        ] {
            assert_eq!(moves.is_empty(), found.outcome != before);
            for step in moves {
                assert_eq!(at(step.to.to_string()).outcome, after);
            }
        }
    }
}

#[test]
fn further_rules_agree_with_search() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..150 {
        let game = crate::game::tests::random_variant(&mut rng);
        let (name, position) = (game.to_string(), piles(&mut rng, 2, 0..12));
        if name.contains("value") {
            assert!(try_analyse(Method::Auto, &name, &position).is_err());
            continue;
        }
        let [fast, searched] = [Method::Auto, Method::Search].map(|method| {
            let found = try_analyse(method, &name, &position).unwrap();
            (found.outcome, found.winning_moves, found.notes)
        });
        assert_eq!(fast, searched, "{name} at {position}");
        if try_table(&name, [9, 9]).is_ok() {
            assert_tables(&game, &[[9, 9]], |x, y| [x, y]);
        }
    }
}
