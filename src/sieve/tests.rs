use rayon::ThreadPoolBuilder;

use super::layers::Layer;
use super::positions::Engine;
use super::*;
use crate::game::tests::{random_game, random_variant, random_wide_game};
use crate::game::{Convention, Vector};
use crate::positions::Source;

fn heights(name: &str, columns: u64) -> Vec<u64> {
    Vec::from_iter(Sieve::new(&name.parse().unwrap(), columns).unwrap())
}

fn checksum(name: &str, columns: u64) -> u64 {
    let mut summary = Summary::default();
    summary.add(&heights(name, columns));
    summary.checksum
}

fn first_layer(sieve: Sieve) -> Layer {
    match sieve.positions.engine {
        Engine::Layers(mut layers) => layers.layers.remove(0),
        Engine::Blocking(_) => unreachable!("a sieve of heights does not take blocking"),
    }
}

fn positions(game: &Game, columns: u64) -> Vec<(u64, u64)> {
    let (control, mut found) = (Control::new(), Vec::new());
    let run = Source::sieve(game, columns, &control).for_each_batch(|it| found.extend(it));
    run.map(|()| found).unwrap()
}

/// Keeps a skip list of the taken lines of each track, and asks the rays in turn until all agree.
fn ask_each_ray(game: &Game, columns: i64) -> Vec<u64> {
    let rays: Vec<&Vector> = game.rays().iter().filter(|ray| ray.x > 0).collect();
    let mut skips = vec![rustc_hash::FxHashMap::<(i64, i64), i64>::default(); rays.len()];
    let mut found: Vec<u64> = Vec::new();
    for x in 0..columns {
        let hit =
            |step: &Vector| Some(*found.get(usize::try_from(x - step.x).ok()?)? as i64 + step.y);
        let hits: Vec<i64> = game.singles().iter().filter_map(hit).collect();
        let line = |ray: &Vector, y: i64| (x % ray.x, y - ray.y * (x / ray.x));
        let (mut y, mut before) = (0, -1);
        while y != before {
            before = y;
            y += i64::from(hits.contains(&y));
            for (ray, skips) in rays.iter().zip(&mut skips) {
                let start = y;
                while let Some(skip) = skips.get(&line(ray, y)) {
                    y += skip;
                }
                if y > start {
                    skips.insert(line(ray, start), y - start);
                }
            }
        }
        for (ray, skips) in rays.iter().zip(&mut skips) {
            skips.insert(line(ray, y), 1);
        }
        found.push(y as u64);
    }
    found
}

#[test]
fn tiles_and_leaps_equal_a_plain_sieve_on_both_code_paths() {
    const COLUMNS: usize = 20_000;
    let mut rng = fastrand::Rng::with_seed(6);
    let chosen = [
        "queens",
        "(1,2)GDWN",
        "(1,2)GDN",
        "(1,-1)(1,2)GDN",
        "(7,12)GDWN",
        "(4,6)GDWN",
        "maharaja",
        "(1,2)(2,3)GDWN",
        "(233,377)GDWN",
        "(1,1000000)(700,-3)GDN",
        "GDN_300+(5000,1)",
    ];
    let random = std::iter::repeat_with(|| random_game(&mut rng))
        .filter(|game| game.band().is_none() && game.rays().len() <= 5);
    let chosen = chosen.map(|name| name.parse().unwrap());
    for game in random.take(14).chain(chosen) {
        let expected = ask_each_ray(&game, COLUMNS as i64);
        let sieve = || Sieve::new(&game, COLUMNS as u64).unwrap();
        assert!(sieve().eq(expected.iter().copied()), "{game}");
        let (mut portable, mut found) = (first_layer(sieve()), vec![0; COLUMNS]);
        found.chunks_mut(333).for_each(|it| portable.fill(None, it));
        assert!(found == expected, "{game}");
    }
}

#[test]
fn leaps_by_parity_keep_the_checksum_of_a_sieve_without_them() {
    assert_eq!(checksum("(5,8)GDWN", 10_000_000), 0xf517_9591_08bf_63b2);
}

#[test]
fn first_terms_are_those_of_the_oeis() {
    let a002251 = [0, 2, 1, 5, 7, 3, 10, 4, 13, 15, 6, 18, 20, 8, 23, 9];
    assert_eq!(heights("wythoff", 16), a002251);
    let a275895 = [0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7, 18, 6, 21, 9, 24];
    assert_eq!(heights("queens", 16), a275895);
    let a307281 = [0, 3, 6, 1, 5, 4, 2, 10, 13, 16, 7, 19, 18, 8, 23, 26];
    assert_eq!(heights("maharaja", 16), a307281);
    let a065186_less_one = [0, 2, 4, 1, 3, 5, 7, 9, 6, 8, 10, 12, 14, 11, 13, 15];
    assert_eq!(heights("ryuo+(1,-1)", 16), a065186_less_one);
}

#[test]
fn bands_and_cones_have_fraenkels_pairs() {
    // A is the least number not yet used, and B = sA + tn. With s = 1 that is k-Wythoff, k = t − 1.
    let bands = [2, 3, 10, 150, 1_000_001].map(|t| (1, t));
    let cones = [(2, 1), (2, 2), (3, 50), (70, 1), (10_000_000, 10_000_000)];
    for (s, t) in [bands, cones].concat() {
        let found = heights(&format!("({s},{t})-Wythoff"), 30_000);
        let mut expected = vec![None; found.len()];
        let mut n = 0;
        for a in 0..expected.len() {
            if expected[a].is_none() {
                let b = s * a + t * n;
                expected[a] = Some(b as u64);
                if let Some(mirror) = expected.get_mut(b) {
                    *mirror = Some(a as u64);
                }
                n += 1;
            }
        }
        assert!(found.into_iter().map(Some).eq(expected), "({s},{t})");
    }
}

#[test]
fn greedy_queens_have_the_published_checksums() {
    assert_eq!(checksum("queens", 1_000_000), 0xa1ea_cbe1_584d_cd3c);
    assert_eq!(checksum("queens", 10_000_000), 0xe90a_b7b7_e59e_99ad);
}

#[test]
fn a_symmetric_cruel_game_stays_its_own_mirror_image() {
    let found = heights("(3,5)GDWN", 3_000_000);
    let mirrored = |(x, &y): (u64, &u64)| found.get(y as usize).is_none_or(|&back| back == x);
    assert!((0..).zip(&found).all(mirrored));
}

#[test]
fn the_estimate_counts_the_diagonals_that_a_band_skips() {
    let (game, columns) = ("(1,3)1-Wythoff".parse().unwrap(), 200_000);
    let mut sieve = Sieve::new(&game, columns).unwrap();
    sieve.by_ref().for_each(drop);
    let kept = first_layer(sieve).irregular.unwrap().band.unwrap().bytes() as u64;
    assert!((kept..2 * kept).contains(&Sieve::estimated_bytes(&game, columns)));
}

#[test]
fn a_run_too_large_is_refused_with_its_estimate() {
    let game = "(1,2)GDWN".parse().unwrap();
    let refusal = Positions::new(&game, 1_000_000_000, Some(1 << 20))
        .err()
        .unwrap();
    assert!(refusal.to_string().contains("about 1.2 GB"), "{refusal}");
    let refusal = Sieve::new(&game, crate::game::MAX_COUNT).unwrap_err();
    assert!(matches!(refusal, Error::Limit(_)));
}

/// The definitions, cell by cell. `kept` holds the P-positions, or those of each value up to the game's.
fn search_under_the_convention(game: &Game, columns: u64) -> Vec<(u64, u64)> {
    let (k, wanted) = match game.convention() {
        Convention::Blocking(k) => (k as usize, 0),
        Convention::Value(value) => (1, value as usize),
        Convention::Normal | Convention::Misere => (1, 0),
    };
    let mut kept: Vec<Vec<(u64, u64)>> = vec![Vec::new(); wanted + 1];
    for x in 0..columns {
        for y in 0.. {
            let is_full =
                |cells: &Vec<(u64, u64)>| cells.len() >= k && cells[cells.len() - k].0 == x;
            if y > game.ending().reach() && kept.iter().all(is_full) {
                break;
            }
            let is_option = |&&(a, b): &&(u64, u64)| {
                game.allows(Vector::new((x - a) as i64, y as i64 - b as i64))
            };
            let value = match game.ending().contains(x, y) {
                true => (game.convention() != Convention::Misere).then_some(0),
                false => kept
                    .iter()
                    .position(|cells| cells.iter().rev().filter(is_option).nth(k - 1).is_none()),
            };
            value.into_iter().for_each(|value| kept[value].push((x, y)));
        }
    }
    kept.remove(wanted)
}

#[test]
fn random_games_equal_a_search_from_the_rules() {
    let mut rng = fastrand::Rng::with_seed(8);
    let chosen = [
        "3-blocking (4,6)(6,9)(10,15)GDN_2",
        "4-blocking (1,2)(2,1)(2,4)(3,6)5-Wythoff",
        "(2,9)-Wythoff ending (3,4)(5,5)(6,4)(9,30)",
        "3-blocking (2,9)-Wythoff ending (3,4)(5,5)(6,4)(9,30)",
        "(1,600)(2,-700)GDN ending x+y<=3 (4,900) value 2",
        "misere 250-Wythoff ending x+y<=4",
        "3-Wythoff+(1,5)(1,6)(1,7)",
        "4-Wythoff+(1,6)(1,7)(5,0)(6,1)(7,1)",
        "(1,300)250-Wythoff",
        "(200,30)-Wythoff",
    ];
    let makers = [
        random_game,
        random_wide_game,
        random_variant,
        random_variant,
    ];
    let mut games = Vec::from_iter(makers.repeat(200).iter().map(|make| make(&mut rng)));
    games.extend(chosen.map(|name| name.parse().unwrap()));
    for game in games {
        let columns = rng.u64(..if game.is_plain() { 60 } else { 32 });
        let expected = search_under_the_convention(&game, columns);
        assert_eq!(positions(&game, columns), expected, "{game}");
    }
}

/// Counts the attacks on each column afresh: it reaches the lengths at which covers are reused.
fn count_each_column(game: &Game, k: usize, columns: u64) -> Vec<(u64, u64)> {
    let mut found: Vec<(u64, u64)> = Vec::new();
    for x in 0..columns {
        let mut attacks = vec![0; (x as usize + 1) * k * game.rays().len()];
        for &(a, b) in &found {
            let across = (x - a) as i64;
            let meets = |ray: &&Vector| ray.x > 0 && across % ray.x == 0;
            for ray in game.rays().iter().filter(meets) {
                let y = (b as i64 + across / ray.x * ray.y) as usize;
                attacks.get_mut(y).into_iter().for_each(|count| *count += 1);
            }
        }
        let before = found.len();
        for (y, count) in (0..).zip(attacks) {
            found.extend((count + found.len() - before < k).then_some((x, y)));
        }
    }
    found
}

#[test]
fn long_blocking_runs_equal_plain_counting() {
    for (k, moves) in [
        (2, "GDN"),
        (6, "GDN"),
        (3, "(1,2)GDWN"),
        (2, "(1,-1)(2,5)GDN"),
        (4, "GDN_3"),
    ] {
        let game = format!("{k}-blocking {moves}").parse().unwrap();
        let expected = count_each_column(&game, k, 1500);
        assert!(positions(&game, 1500) == expected, "{game}");
    }
}

#[test]
fn blocking_wythoff_has_larssons_positions() {
    // Blocking Wythoff Nim, arXiv:1010.5816, with ⌊φn⌋ from a square root.
    const COLUMNS: u64 = 20_000;
    let lower = |n: u64| (n + (5 * n * n).isqrt()) / 2;
    let two = |n| [(n, 2 * n + 1), (2 * lower(n) + 2, 2 * (lower(n) + n) + 2)];
    let three = |n| [(n, 2 * n + 1), (n, 2 * n + 2)];
    for (k, pairs) in [(2, &two as &dyn Fn(u64) -> [(u64, u64); 2]), (3, &three)] {
        let upper = (0..COLUMNS).flat_map(pairs).chain([(0, 0)]);
        let mut expected: Vec<_> = upper.flat_map(|(x, y)| [(x, y), (y, x)]).collect();
        expected.retain(|cell| cell.0 < COLUMNS);
        expected.sort_unstable();
        expected.dedup();
        let game = format!("{k}-blocking wythoff").parse().unwrap();
        assert!(positions(&game, COLUMNS) == expected, "{game}");
    }
}

#[test]
fn misere_wythoff_differs_only_at_the_start() {
    let [misere, normal] = ["misere wythoff", "wythoff"].map(|name| heights(name, 20_000));
    assert_eq!((&misere[..3], &misere[3..]), (&[1, 0, 2][..], &normal[3..]));
}

#[test]
fn two_threads_give_the_same_batches_and_stop_at_an_error() {
    let game: Game = "queens ending x+y<=3".parse().unwrap();
    let pool = |count| ThreadPoolBuilder::new().num_threads(count).build().unwrap();
    let [alone, beside] = [1, 2].map(|threads| pool(threads).install(|| positions(&game, 400_000)));
    assert!(alone == beside);
    let run = Positions::new(&game, 100_000_000, None).unwrap();
    let stopped =
        pool(2).install(|| run.for_each_batch(&Control::new(), |_, _| Err(Error::Cancelled)));
    assert!(matches!(stopped, Err(Error::Cancelled)));
}

#[test]
fn a_terminal_triangle_gives_wythoffs_pairs_the_value_one() {
    // Komaki, Miyadera and Murakami, arXiv:2510.11767: so it is once a pile reaches 8.
    let normal = heights("wythoff", 5000);
    for name in [
        "wythoff ending x+y<=2 value 1",
        "misere wythoff ending x+y<=2",
    ] {
        assert_eq!(heights(name, 5000)[8..], normal[8..], "{name}");
    }
}

#[test]
fn layers_have_the_published_grundy_values() {
    // Rows 7 and 11 of OEIS A317205.
    let rows: [&[u64]; 2] = [
        &[7, 8, 6, 9, 0, 1, 4, 5],
        &[11, 9, 10, 7, 12, 14, 2, 13, 17, 6, 18, 15],
    ];
    for row in rows {
        for (y, value) in (0..).zip(row) {
            let layer = heights(&format!("wythoff value {value}"), 12);
            assert_eq!(layer[row.len() - 1], y);
        }
    }
}

#[test]
fn rows_are_written_as_the_standard_library_writes_them() {
    let mut rng = fastrand::Rng::with_seed(5);
    let powers = (0..19).flat_map(|power| [10_i64.pow(power) - 1, 10_i64.pow(power)]);
    let (mut written, mut expected) = (Vec::new(), String::new());
    let mut rows = list::RowWriter::new("", &mut written);
    for number in powers.chain((0..20_000).map(|_| rng.i64(..) >> rng.u32(..64))) {
        rows.push(number, b',', [!number]).unwrap();
        expected += &format!("{number},{}\n", !number);
    }
    rows.finish().unwrap();
    assert!(written == expected.as_bytes());
}
