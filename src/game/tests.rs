use std::ops::RangeInclusive;

use fastrand::Rng;

use super::*;

fn vectors(rng: &mut Rng, count: usize, widest: i64, rises: RangeInclusive<i64>) -> Vec<Vector> {
    let vector = |_| Vector::new(rng.i64(1..=widest), rng.i64(rises.clone()));
    (0..count).map(vector).collect()
}

/// A small game with every kind of move: negative, non-primitive, parallel, single and banded.
pub(crate) fn random_game(rng: &mut Rng) -> Game {
    let count = rng.usize(0..6).saturating_sub(2);
    let singles = vectors(rng, count, 6, -4..=9);
    if rng.u8(..8) == 0 {
        let band = MoveKind::Band(rng.u64(1..=7));
        return Game::new(vec![Vector::DIAGONAL], singles, Some(band)).unwrap();
    }
    let count = rng.usize(0..=4);
    let mut rays = vectors(rng, count, 6, -4..=9);
    if rng.u8(..6) > 0 {
        let k = rng.i64(-2..=3).max(1);
        rays.push(Vector::new(k, k));
    }
    if rng.u8(..4) == 0 {
        rays.extend([Vector::new(4, 6), Vector::new(6, 9)]);
    }
    if rng.u8(..3) == 0 {
        rays.retain(|ray| ray.y > 0);
        rays.extend(rays.clone().iter().map(|ray| ray.mirror()));
    }
    Game::from_moves(rays, singles).unwrap()
}

/// A small band with rays, or a cone; either may have single moves.
pub(crate) fn random_wide_game(rng: &mut Rng) -> Game {
    let (is_cone, rays, singles) = (rng.bool(), rng.usize(1..=3), rng.usize(0..=3));
    let (mut rays, region) = if is_cone {
        let (s, t) = (rng.u64(2..=5), rng.u64(1..=7));
        (Vec::new(), MoveKind::Cone { s, t })
    } else {
        let rays = vectors(rng, rays, 4, -3..=12);
        (rays, MoveKind::Band(rng.u64(1..=5)))
    };
    rays.push(Vector::DIAGONAL);
    Game::new(rays, vectors(rng, singles, 4, -3..=12), Some(region)).unwrap()
}

/// A game of either kind under a random convention, and half the time with a terminal set.
pub(crate) fn random_variant(rng: &mut Rng) -> Game {
    let mut game = [random_game, random_game, random_wide_game][rng.usize(..3)](rng);
    game.convention = match rng.u8(..5) {
        0 => Convention::Normal,
        1 => Convention::Misere,
        2 => Convention::Value(rng.u64(1..=6)),
        _ => Convention::Blocking(rng.u64(2..=6)),
    };
    if game.is_plain() || rng.bool() {
        let listed = (0..rng.usize(..5)).map(|_| (rng.u64(..9), rng.u64(..40)));
        let listed = listed.collect();
        game.ending = Ending::new(rng.u64(..9).saturating_sub(3), listed).unwrap();
    }
    game
}

fn refusal(text: &str) -> String {
    text.parse::<Game>().expect_err(text).to_string()
}

#[test]
fn every_spelling_has_one_canonical_name() {
    // The canonical name comes first, and bars part the spellings.
    for row in [
        "(1,2)GDWN|(2,1)gdwn|(1,2)-GDWN|gdwn:1,2|(1,2)(2,1)GDN|(1,2)(2,4)GDWN",
        "(1,2)GDWN|(1,2)GDWN+{(3,3)}| ( 1 , 2 ) – G D W N\r\n|\u{feff}(1,2)(1,2)GDWN",
        r"(1,2)(2,3)GDWN|{(2,3),(1,2)}GDWN|gdwn:1,2:2,3|$\{(1,2), (2,3)\}$\,GDWN",
        "GDN|wythoff|Wythoff Nim|0-Wythoff|GDN_1|GDWN|(1,1)GDN_2|(3,0)GDN",
        "GDN|Wythoff's game|Wythoff’s Nim|(1,1)-Wythoff",
        "GDN|1-blocking wythoff|wythoff ending (0,0)|wythoff value 0",
        r"GDN_2|GDN2|GDN₂|\mathrm{GDN}_{2}|(2,2)GDN_inf|(2,2)GDN_4",
        r"(1,2)GDN_2|$(1,2)\text{GDN}_{2}$|gdn_2:1,2",
        "(3,3)GDN_2|(2,2)GDN_3",
        "(1,2)(2,1)GDN_12|(2,1)(1,2)GDN₁₂",
        "(1,-1)GDN|queens|(1, −1)GDN|gdn:1,-1",
        r"GDN_inf|nim|GDN_∞|GDN_\infty|gdninf",
        "GDN+(1,2)(2,1)|maharaja|GDN+{(2,1),(1,2)}|gdn+1,2:2,1|wythoff+(1,2)+(2,1)",
        "GDN_inf+(1,1)|ryuo|Ryūō|Ryu\u{304}o\u{304} Nim",
        "GDN+(2,3)(3,2)|(2,3)-Maharaja|maharaja:3,2",
        "(2,2)-Wythoff|wythoff:2,2|(2,2)Wythoff+(1,3)",
        "(1,3)(3,1)2-Wythoff|2-wythoff:3,1:1,3|(3,1)(2,2)(1,3)-2-Wythoff",
        "2-Wythoff|2wythoff|2-Wythoff+(1,3)|(1,3)-Wythoff",
        "2-Wythoff+(1,4)",
        "misere GDN|misere-wythoff|Misère Wythoff Nim|misere:gdn",
        "misere 2-Wythoff|misere-2-wythoff",
        "3-blocking (1,2)GDWN|3-blocking-gdwn:1,2|3 Blocking (2,1)GDWN",
        "GDN ending x+y<=2|wythoff-ending:2|wythoff ending x + y < 3",
        r"GDN ending x+y<=2|$\mathrm{GDN}\text{ ending }x+y\le 2$",
        "GDN ending x+y<=1 (2,2)|gdn ending {(2,2),(1,0),(0,1)}|gdn:ending:1:2,2",
        "GDN_inf ending (0,1)(2,2) value 3|nim-ending:2,2:0,1-value:3",
        "GDN+(1,2) value 1|gdn+1,2:value:1|GDN+(1,2), value=1",
    ] {
        for text in row.split('|') {
            let name = text.parse::<Game>().expect(text).to_string();
            assert_eq!(Some(&*name), row.split('|').next(), "{text}");
        }
    }
}

#[test]
fn names_parse_back_and_symmetry_is_that_of_the_moves() {
    let mut rng = Rng::with_seed(1);
    for random in [
        random_game,
        random_wide_game,
        random_variant,
        random_variant,
    ]
    .repeat(300)
    {
        let game = random(&mut rng);
        for name in [game.to_string()].into_iter().chain(game.familiar_name()) {
            assert_eq!(name.parse::<Game>().expect(&name), game);
        }
        assert_eq!(game.is_symmetric(), game.mirror() == Some(game.clone()));
        let mut steps = (-25..=25).flat_map(|x| (-25..=25).map(move |y| Vector::new(x, y)));
        let is_symmetric = |step: Vector| game.allows(step) == game.allows(step.mirror());
        assert!(
            !game.is_plain() || game.is_symmetric() == steps.all(is_symmetric),
            "{game}"
        );
    }
}

#[test]
fn a_familiar_name_reads_back() {
    let names = "Nim|Wythoff Nim|greedy queens|Maharaja Nim|Ryūō Nim|(2,3)-Maharaja Nim";
    for name in names.split('|').chain(["Fraenkel's 3-Wythoff"]) {
        let game: Game = name.parse().unwrap();
        assert_eq!(game.familiar_name().as_deref(), Some(name));
    }
    assert_eq!("Fraenkel's 3-Wythoff".parse().ok(), Game::k_wythoff(2).ok());
    assert_eq!(Game::fraenkel(2, 2).unwrap().familiar_name(), None);
}

#[test]
fn a_mistake_gets_a_caret_and_a_suggestion() {
    assert_eq!(
        refusal("(1,2)GDNW"),
        "no game has this name\n  (1,2)GDNW\n       ^^^^\n  help: did you mean GDWN?"
    );
    for (text, cause) in [
        ("", "the text ends"),
        ("(1 2,3)GDN", "expected `,`, found `2`"),
        ("(1,2GDN", "expected `)`"),
        ("(1,10²)GDN", "found `²`"),
        ("(1.5,2)GDN", "found `.`"),
        ("{(1,2)GDN", "never closed"),
        ("GDN(1,2)", "rays go before the name"),
        ("GDN+", "a move after"),
        ("GDN_0", "for ever"),
        ("(0,0)GDN", "for ever"),
        ("GDN+(0,-1)", "for ever"),
        ("(1,-1)GDWN", "for ever"),
        ("(1,-2)GDWN", "for ever"),
        ("(2,-1)GDWN", "adds to the first pile"),
        ("(-1,2)GDN", "becomes (2,-1)"),
        ("(1,99999999999999999999999)GDN", "above the limit"),
        ("-1-Wythoff", "negative"),
        ("(p,q)GDWN", "is a family"),
        ("(1,5)(2,2)-Wythoff", "no further rays"),
        ("(1,5)wythoff:2,2", "no further rays"),
        ("(1,-1)-Wythoff", "is (1,-1)GDN"),
        ("Fraenkel's 0-Wythoff", "negative"),
        (
            "1,2GDWN",
            "'(1,2)GDWN', with the quotes in a shell, or gdwn:1,2",
        ),
        ("R-Wythoff", "R-Wythoff is a game of the literature"),
        ("misere e-wythoff", "E-Wythoff is a game"),
        (r"$\mathcal{F}$-Wythoff", "F-Wythoff is a game"),
        ("Euclid's game", "Euclid is a game"),
        ("blocking wythoff", "the k of k-blocking"),
        ("0-blocking wythoff", "at least 1"),
        ("101-blocking wythoff", "limit of 100"),
        ("misere 2-blocking wythoff", "not both"),
        ("misere wythoff value 1", "normal play"),
        ("2-blocking wythoff value 0", "no Grundy values"),
        ("misere -1-Wythoff", "negative"),
        ("wythoff misere", "the order is"),
        ("wythoff value -1", "from 0 on"),
        ("wythoff value 1 ending 2", "the order is"),
        ("wythoff ending", "the terminal positions"),
        ("wythoff ending x+y>=2", "expected `<`"),
        ("wythoff ending (1,-1)", "negative"),
        ("wythoff ending x+y<=1001", "above the limit"),
        ("ending 2", "expected GDWN"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
    assert!(!refusal("(2,-1)GDWN").contains("swap"));
}

#[test]
fn scrambled_names_never_panic() {
    let pieces = r"(|)|,|1|-|0|gdn|gdwn|_|+|:|{|}|\|∞| |ending|value|misere|2-blocking";
    let pieces = Vec::from_iter(pieces.split('|'));
    let mut rng = Rng::with_seed(2);
    for _ in 0..20_000 {
        let length = rng.usize(..9);
        let piece = |_| pieces[rng.usize(..pieces.len())];
        let text: String = (0..length).map(piece).collect();
        if let Ok(game) = text.parse::<Game>() {
            assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
        }
    }
}

#[test]
fn a_name_with_letters_is_a_family_and_a_slip_is_none() {
    for (text, name, member) in [
        ("gdwn:p,q", "(p,q)GDWN", "(2,3)GDWN"),
        ("(p, −q)-gdn", "(p,-q)GDN", "(2,-3)GDN"),
        ("(p,q)GDN_{k}", "(p,q)GDN_k", "(3,4)GDN_2"),
        ("GDNₖ", "GDN_k", "GDN_2"),
        ("K wythoff", "k-Wythoff", "2-Wythoff"),
        ("Fraenkel's t-Wythoff", "Fraenkel's t-Wythoff", "1-Wythoff"),
        ("k-Wythoff+(1,3)", "k-Wythoff+(1,3)", "2-Wythoff"),
        ("(s,t)-Wythoff", "(s,t)-Wythoff", "(2,3)-Wythoff"),
        ("(k,l)-Maharaja", "GDN+(k,l)(l,k)", "GDN+(2,3)(3,2)"),
        ("GDN+(j,-l)(l,-j)", "GDN+(j,-l)(l,-j)", "GDN+(2,-3)(3,-2)"),
        (
            "k-blocking (1,500)GDN",
            "k-blocking (1,500)GDN",
            "2-blocking (1,500)GDN",
        ),
        (
            "misere nim ending x+y<=y",
            "misere GDN_inf ending x+y<=y",
            "misere GDN_inf ending x+y<=2",
        ),
    ] {
        let family: Family = text.parse().unwrap();
        let values = &[2, 3, 4][..family.parameters().len()];
        let game = family.member(values).unwrap();
        assert_eq!([family.to_string(), game.to_string()], [name, member]);
    }
    let slips = "GDNW|GDN w|(1,2)GDW N|(1,2o)GDWN|a Wythoff game|R-Wythoff|e-wythoff|2-Wythoff|\
                 wythoff ending x|wythoff ending x+y<=2|(p,p+1)GDN|(p,-q)GDWN";
    for slip in slips.split('|') {
        assert!(Family::parse(slip).is_none(), "{slip}");
    }
}

#[test]
fn counts_are_read_exactly() {
    let millions = "1000000|1_000_000|1e6|1E+6|10^6|10**6|10⁶|１ × 10\u{2060}⁶|0.1e7|1*10^6";
    for text in millions.split('|') {
        assert_eq!(parse_count(text).unwrap(), 1_000_000, "{text}");
    }
    assert_eq!(parse_count("9007199254740993").unwrap(), (1 << 53) + 1);
    for (text, cause) in [
        ("1e30", "too large"),
        ("10^99999999999", "too large"),
        ("1.5", "not a whole number"),
        ("1.25e1", "not a whole number"),
        ("1.000", "not a count"),
        ("1,000", "not a count"),
        ("1 000", "not a count"),
        (".", "not a count"),
        ("-5", "not a count"),
        ("", "not a count"),
    ] {
        let refusal = parse_count(text).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{text}");
    }
}
