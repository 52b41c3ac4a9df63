use itertools::Itertools;

use super::*;
use crate::sieve::Sieve;

fn sequences(game: &str, names: &str, count: u64) -> Result<Sequences> {
    let (game, names) = (game.parse()?, Name::list(names)?);
    Sequences::of(&game, &names, 0, count, &Control::new())
}

fn terms(game: &str, name: &str, count: u64) -> Vec<u64> {
    let found = sequences(game, name, count).unwrap();
    found.sequences[0].terms.iter().collect()
}

#[test]
fn positions_are_those_of_the_oeis() {
    let wythoff = |name| terms("wythoff", name, 8);
    assert_eq!(wythoff("A"), [0, 1, 3, 4, 6, 8, 9, 11], "A000201");
    assert_eq!(wythoff("B"), [0, 2, 5, 7, 10, 13, 15, 18], "A001950");
    assert_eq!(wythoff("x₁"), wythoff("B"));
    assert_eq!(wythoff("word"), [1, 1, 0, 1, 1, 0, 1, 0], "1, A005614");
    assert_eq!(terms("1-Wythoff", "b−a", 8), [0, 2, 4, 6, 8, 10, 12, 14]);
    let fraenkel = |name| terms("(3,2)-Wythoff", name, 8);
    assert_eq!(fraenkel("A"), [0, 1, 2, 3, 4, 6, 7, 8], "A045774");
    assert_eq!(fraenkel("y2"), [0, 5, 10, 15, 20, 28, 33, 38], "A045775");
}

#[test]
fn the_beams_share_out_the_sieve() {
    let count = 70_000;
    let found = sequences("(1,2)GDWN", "x1,y1,x2,y2,x3,y3,x4,y4", count).unwrap();
    let mut heights = vec![None; count as usize];
    for [xs, ys] in found.sequences.as_chunks().0 {
        assert_eq!(xs.terms.count, count);
        let xs = xs.terms.iter().take_while(|&x| x < count);
        for (x, y) in xs.zip(ys.terms.iter()) {
            assert!(heights[x as usize].replace(y).is_none() || x == 0);
        }
    }
    let sieve = Sieve::new(&"(1,2)GDWN".parse().unwrap(), count).unwrap();
    assert!(sieve.map(Some).eq(heights));
}

#[test]
fn digits_are_cut_off_and_numbered_as_in_the_oeis() {
    for (game, name, offset, digits) in [
        // A001622 goes on 1.61803398874989, which would round up at either end.
        ("wythoff", "s2", 1, "1618033988"),
        ("wythoff", "slope1", 0, "6180339887"),
        ("wythoff", "δ1", 0, "3819660112"),
        ("99-Wythoff", "s2", 3, "1000099990"),
        ("99-Wythoff", "s1", -2, "9999000199"),
        ("nim", "s1", 1, "1000000000"),
    ] {
        let found = sequences(game, name, 10).unwrap();
        let written = found.sequences[0].terms.iter().join("");
        assert_eq!((found.offset, &*written), (offset, digits), "{game} {name}");
    }
    assert!(!sequences("(1,2)GDWN", "s4", 5).unwrap().assumes.is_empty());
}

#[test]
fn what_cannot_be_given_is_refused() {
    for (game, names, count, words) in [
        ("wythoff", "C", 5, "no sequence"),
        ("wythoff", "x3", 5, "1 to 2"),
        ("wythoff", "s0", 5, "1 to 2"),
        ("wythoff", "A,s1", 5, "alone"),
        ("wythoff", "A", 0, "at least one"),
        ("wythoff", "A", MAX_TERMS + 1, "limit"),
        ("wythoff", "s1", 1_000_000, "limit"),
    ] {
        let message = sequences(game, names, count).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    // The equations give 3.30278 for this slope, and the game has 4.
    if let Ok(found) = sequences("2-Wythoff+(1,4)(4,1)", "s2", 3) {
        assert!(found.sequences[0].terms.iter().eq([4, 0, 0]));
    }
}

#[test]
fn terms_come_back_as_they_went_in() {
    let mut rng = fastrand::Rng::with_seed(1);
    let given: Vec<u64> = (0..1000).map(|_| rng.u64(..) >> rng.u32(..64)).collect();
    let mut kept = Terms::default();
    given.iter().for_each(|&term| kept.push(term));
    assert!(kept.iter().eq(given));
}
