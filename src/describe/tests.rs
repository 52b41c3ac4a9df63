//! Every description is held against the sieve, and every check against damage.

use super::check::fixed_point::{self, Transducer};
use super::check::recurrence::halves;
use super::*;
use crate::prove::tests::{game, positions, seen};

const COLUMNS: usize = 30_000;

fn described(game: &Game) -> Description {
    let describer = Describer {
        moves: Some(9),
        max_memory: Some(1 << 22),
    };
    let found = describer.describe(game, &Control::new()).unwrap();
    hold_against_the_sieve(&found);
    found
}

fn spelt(opening: &Opening, heights: impl Iterator<Item = u64>) -> Vec<[u64; 2]> {
    let lowest = (0..COLUMNS as u64).zip(heights).map(Into::into);
    let mut all = Vec::from_iter(lowest.chain(opening.further_positions.iter().copied()));
    all.sort_unstable();
    all
}

fn hold_against_the_sieve(found: &Description) {
    let game = &found.game;
    let sieve = |game| positions(game, COLUMNS as u64);
    let sieved = sieve(game);
    let [uppers, lowers] = halves(&sieved);
    let lowest = Vec::from_iter(sieved.chunk_by(|a, b| a[0] == b[0]).map(|it| it[0][1]));
    if let Some(it) = &found.known_as {
        assert!(sieve(it) == sieved, "{game}");
    }
    if let Some(it) = &found.period {
        let repeats = |x: usize| lowest[x + it.columns] == lowest[x] + it.rise;
        assert!((it.from..COLUMNS - it.columns).all(repeats), "{game}");
    }
    if let Some(alpha) = found.beatty.as_ref().map(Number::to_f64) {
        assert!((0..uppers.len()).all(|n| uppers[n][0] == (alpha * n as f64) as u64));
    }
    if let Some(it) = &found.recurrence {
        let obeys = |(&[a, b], n): (&[u64; 2], i64)| b as i64 == it.s * a as i64 + it.t * n + it.c;
        assert!(uppers.iter().zip(0..).skip(it.from).all(obeys), "{game}");
        assert!(uppers.starts_with(&it.first_pairs), "{game}");
        let is_mirrored = lowers.iter().all(|it| uppers.binary_search(it).is_ok());
        assert!(is_mirrored || !it.mex, "{game}");
    }
    if let Some(it) = &found.word {
        let letter = |x: usize| if lowest[x] >= x as u64 { 'a' } else { 'b' };
        let word = String::from_iter((it.from..COLUMNS).map(letter));
        let images = word
            .chars()
            .map(|letter| if letter == 'a' { &*it.a } else { &it.b });
        let image = it.prefix.clone() + &String::from_iter(images);
        assert!(image.starts_with(&word), "{game}");
    }
    if let Some(it) = &found.morphism {
        assert!(spelt(&it.opening, it.heights()) == sieved, "{game}");
    }
    if let Some(it) = &found.dictionary {
        let (mut tape, mut head, mut mode) = (it.tape.clone(), 0, it.mode);
        let rules = std::iter::repeat_with(|| {
            let fits = |rule: &&Rule| rule.mode == mode && tape[head..].starts_with(&rule.read);
            let [rule] = Vec::from_iter(it.rules.iter().filter(fits))[..] else {
                panic!("{game}: not just one rule fits")
            };
            tape += &rule.written;
            (head, mode) = (head + rule.read.len(), rule.next);
            rule.columns.clone()
        });
        let heights = it.opening.heights(rules.flatten());
        assert!(spelt(&it.opening, heights) == sieved, "{game}");
    }
    let beams = found.extremes.as_deref().unwrap_or_default();
    for (side, beam) in beams.iter().enumerate() {
        let ends @ [infimum, supremum] = [&beam.infimum, &beam.supremum].map(Number::to_f64);
        let ([least, most], _) = seen(&sieved, [side, beams.len()], beam.slope.to_f64(), ends);
        let gap = (least - infimum).max(supremum - most);
        assert!(gap < 0.2 * (most - least) + 1e-6, "{game}: {gap}");
    }
    if let Some(moves) = &found.adjoinable {
        let mut expected = Vec::from_iter((0..81).map(|it| Vector::new(1 + it / 9, 1 + it % 9)));
        expected.retain(|step| {
            let joins = |&[x, y]: &[u64; 2]| {
                let from = [x + step.x as u64, y + step.y as u64];
                lowest.get(from[0] as usize) == Some(&from[1])
                    && !game.ending().contains(from[0], from[1])
            };
            !game.allows(*step) && !sieved.iter().any(joins)
        });
        assert_eq!(*moves, expected, "{game}");
    }
}

#[test]
fn known_games_get_their_known_descriptions() {
    for (name, known_as, formula, images) in [
        ("(5,6)GDN+(300,500)", "GDN", "A + n", "ab a"),
        ("1-Wythoff+(2,4)(4,2)", "(2,1)-Wythoff", "2A + n", "aab aa"),
        (
            "2-Wythoff+(2,5)(5,2)",
            "(2,2)-Wythoff",
            "2A + 2n",
            "aaab aa",
        ),
        ("(3,2)-Wythoff", "(3,2)-Wythoff", "3A + 2n", "aaaab aaa"),
        ("GDN+(1,4)(4,1)", "", "A + n", "ab a"),
    ] {
        let found = described(&game(name));
        assert_eq!(found.known_as, known_as.parse().ok(), "{name}");
        assert_eq!(found.recurrence.unwrap().formula, formula, "{name}");
        assert_eq!(found.word.map(|it| it.a + " " + &it.b).unwrap(), images);
    }
    let maharaja = described(&game("maharaja"));
    assert!(maharaja.morphism.unwrap().images.len() <= 195 && maharaja.extremes.is_some());
    let other = described(&game("GDN_2"));
    assert!(other.reasons["morphism"].contains("algebraic integer") && other.is_exact());
    let open = described(&game("(2,1)-Wythoff+(1,3)(3,1)"));
    assert!(!open.is_exact() && open.recurrence.is_none() && open.conjecture.is_some());
    assert!(describe(&game("2-blocking GDN")).is_err());
}

#[test]
fn descriptions_of_random_games_agree_with_the_sieve() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut exact = 0;
    for _ in 0..24 {
        let bases = ["GDN", "GDN", "GDN_inf", "1-Wythoff", "2-Wythoff"];
        let base = random.choice(bases).unwrap();
        let (x, y) = (random.u8(1..5), random.u8(1..9));
        let moves = format!("({x},{y})({y},{x})");
        let game = game(&match random.u8(..4) {
            0 => format!("{base}+{moves}"),
            1 => format!("{base}+({x},{y})"),
            2 => format!("misere {base}+{moves}"),
            _ => format!("{base}+{moves} ending x+y<=2"),
        });
        exact += usize::from(described(&game).morphism.is_some());
    }
    assert!(exact > 12, "only {exact} games have a morphism");
}

#[test]
fn damaged_descriptions_are_refused() {
    let control = Control::new();
    let proof = Prover::new().for_automaton(&game("GDN+(1,4)(4,1)"), &control);
    let theorem = proof.as_ref().unwrap().certificate().unwrap();
    let argument = theorem.machine().unwrap();
    let edges = &argument.edges(&control).unwrap();
    let start = argument.start.rewound(&control).unwrap();
    let mut transducer = Transducer::new(&start).unwrap();
    let found = search::morphism(&mut transducer, Opening::of(start.run()), 1 << 20, &control);
    let (witness, morphism) = found.unwrap();
    let mut accepts =
        |witness: &[_], it: &Morphism| fixed_point::check(&mut transducer, witness, it).is_some();
    assert!(accepts(&witness, &morphism));
    let damages: [fn(&mut Morphism, usize); 6] = [
        |it, letter| it.images[letter].push(0),
        |it, letter| it.images[letter][1] ^= 1,
        |it, letter| it.coding[letter][0][letter] += 1,
        |it, letter| it.opening.first_heights[letter] += 1,
        |it, letter| it.opening.floors[letter % 2] += 1,
        |it, _| it.start -= 1,
    ];
    for (damage, letter) in damages.iter().flat_map(|it| [(it, 0), (it, 1), (it, 2)]) {
        let mut damaged = morphism.clone();
        damage(&mut damaged, letter);
        assert!(!accepts(&witness, &damaged), "{damaged:?}");
    }
    for vertex in 0..witness.len() {
        let mut damaged = [witness.clone(), witness.clone()];
        damaged[0][vertex].f ^= 1;
        damaged[1][vertex].edges.pop();
        assert!(!damaged.iter().any(|it| accepts(it, &morphism)), "{vertex}");
    }

    let short = derive::word(theorem, &morphism, &control).unwrap();
    let accepts = |it: &WordMorphism| it.holds(&morphism, 64, &control).unwrap();
    let mut damaged = [(); 4].map(|()| short.clone());
    (damaged[0].a, damaged[1].b) = ("ba".into(), "b".into());
    (damaged[2].from, damaged[3].prefix) = (1, String::new());
    assert!(accepts(&short) && !damaged.iter().any(accepts));

    let holds = |factors| Recurrence::check(argument, edges, factors).is_some();
    assert!(holds([1, 1]) && ![[2, 1], [1, 2], [2, -1]].into_iter().any(holds));
    assert!(Dictionary::check(argument, edges, &[], &start).is_none());
}

#[test]
fn games_are_proved_equal_or_shown_to_differ() {
    let (equal, unknown) = ((Some(true), None), (None, None));
    for (first, second, expected) in [
        ("(2,1)-Wythoff", "1-Wythoff+(2,4)(4,2)", equal),
        ("GDN+(1,3)(3,1)", "(5,6)GDN", equal),
        ("GDN+(2,3)(3,2)", "GDN+(2,3)(3,2)(3,5)(1,4)", equal),
        ("GDN_2", "GDN_2+(29,30)", equal),
        ("nim", "GDN_inf+(1,2)", equal),
        ("wythoff", "GDN+(2584,4181)", (Some(false), Some(2584))),
        ("wythoff", "misere wythoff", (Some(false), Some(0))),
        // The move first acts beyond the columns that are sieved.
        ("wythoff", "GDN+(1346269,2178309)", unknown),
    ] {
        let found = same_positions(&game(first), &game(second), &Control::new()).unwrap();
        let found = (found.same_positions, found.first_difference);
        assert_eq!(found, expected, "{second}");
    }
}
