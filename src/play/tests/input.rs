use fastrand::Rng;

use super::*;
use crate::two_pile::search;

#[test]
fn positions_as_people_write_them() {
    for (game, written, meant) in [
        ("nim", "\u{feff}(3, 5)\r\n", "3,5"),
        ("nim", "3\t5", "3,5"),
        ("nim", "[1_000; 2.5e3]", "1000,2500"),
        ("nim", "2*10^3+1, 10**2 − 1", "2001,99"),
        ("nim", "(1+2)*3,(4)", "9,4"),
        ("nim", "10⁴ 2 × 3²", "10000,18"),
        ("transfer", "7", "0,7,0"),
        ("End_Nim", "$\\omega^{2}+3$", "w^2+3"),
        ("end-nim", "ω·2 + 1, 1+Omega, (w+1)*2", "w*2+1,w,w*2+1"),
        ("end-nim", "w^w^2*3,w^(w+1)", "w^(w^2)*3,w^(w+1)"),
        ("illuNIMati", "g₂ + 2B_1, r3", "B1+B1+G2+R3"),
        ("illunimati", "0", "empty"),
    ] {
        assert_eq!(by_rule(game, written).position.to_string(), meant);
    }
}

#[test]
fn a_broken_rule_is_named() {
    for (game, position, words) in [
        ("nim", "1,2,3", "two piles"),
        ("nim", "3,−5", "negative"),
        ("end-nim", "7 -5", "negative"),
        ("nim", "1.5,2", "whole number"),
        ("nim", "w,2", "infinite"),
        ("nim", "1 000,2", "a comma"),
        ("nim", "1,000", "begins with a zero"),
        ("nim", "1,,2", "a number"),
        ("transfer", "1,2,3", "c ≤ b"),
        ("modular-wythoff:3", "1,2,3", "three readings"),
        ("matchbox:3:3", "1,2", "three piles"),
        ("end-nim", "3,0,2", "stack 2 is 0"),
        ("end-nim", "2*w", "write w*2"),
        ("end-nim", "2w", "a comma"),
        ("illunimati", "B1+X2", "B, G or R"),
        ("illunimati", "B0", "from 1"),
        ("illunimati", "B1+", "missing"),
    ] {
        match try_analyse(Method::Rule, game, position) {
            Err(Error::Input(message)) => assert!(message.contains(words), "{message}"),
            other => panic!("{game} at {position}: {other:?}"),
        }
    }
    for (name, words) in [
        ("matchbox", "needs a modulus"),
        ("matchbox:0", "needs a modulus"),
        ("matchbox:-3", "needs a modulus"),
        ("transfer:sideways", "readings"),
        ("knight:2", "takes nothing"),
        ("illuminati", "did you mean illunimati"),
        ("(1,-1)GDWN", "for ever"),
    ] {
        let message = name.parse::<Rules>().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[track_caller]
fn assert_limit<T>(result: Result<T>, case: &str) {
    assert!(matches!(result, Err(Error::Limit(_))), "{case}");
}

#[test]
fn exponents_nest_as_deep_as_the_stated_limit() {
    let tower = |depth| format!("{}1{}", "w^(".repeat(depth), ")".repeat(depth));
    assert!(tower(100).parse::<Ordinal>().is_ok());
    assert_limit(tower(101).parse::<Ordinal>(), "101 exponents");
}

#[test]
fn what_is_too_deep_or_too_large_is_a_limit() {
    for text in [
        "(".repeat(50_000),
        "w^".repeat(40_000),
        "(1)^".repeat(20_000),
        "9".repeat(10_002),
        "1,".repeat(3000),
        "1".repeat(200_000),
        "9^9^9".into(),
        "1e4000000000".into(),
        "9^9999*9^9999".into(),
        "9^9999*0+".repeat(9000),
    ] {
        assert_limit(try_analyse(Method::Rule, "end-nim", &text), &text[..5]);
    }
    assert_limit("{".repeat(50_000).parse::<GameForm>(), "braces");
    assert_limit(GameForm::extremal(u32::MAX), "Eₙ");
    let heaps = "99999999999999999999999B1";
    assert_limit(try_analyse(Method::Rule, "illunimati", heaps), heaps);
    for (game, size) in [
        ("nim", u64::MAX),
        ("nim", 10_001),
        ("(1,-1000000)GDN", 100),
        ("9000-Wythoff", 9000),
    ] {
        assert_limit(try_table(game, [size; 2]), game);
    }
    for (game, position) in [
        ("knight", "1e9,1e9"),
        ("end-nim", "w,1"),
        ("illunimati", "G1e18"),
        ("nim", "1e30,1"),
    ] {
        assert_limit(try_analyse(Method::Search, game, position), game);
    }
}

#[test]
fn a_long_game_needs_no_stack() {
    struct Countdown;
    impl search::Ruleset for Countdown {
        type Position = u32;
        fn options(&self, left: &u32, _: Player, add: search::Sink<Self>) -> Result<()> {
            left.checked_sub(1).map_or(Ok(()), add)
        }
    }
    let control = Control::new();
    let mut search = search::Search::new(&Countdown, search::MAX_SEARCH_STEPS, &control);
    assert_eq!(search.grundy(&200_001).unwrap(), 1);
}

#[test]
fn whatever_is_read_prints_as_text_that_reads_the_same() {
    let pieces: Vec<char> = "w^()+*210, -eéG{|}".chars().collect();
    let (mut rng, mut accepted) = (Rng::with_seed(7), 0);
    for _ in 0..30_000 {
        let text = String::from_iter((0..rng.usize(1..8)).flat_map(|_| rng.choice(&pieces)));
        let _ = text.parse::<GameForm>();
        let _ = try_analyse(Method::Rule, "illunimati", &text);
        if let Ok(ordinal) = text.parse::<Ordinal>() {
            assert_eq!(ordinal.to_string().parse().ok(), Some(ordinal), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}
