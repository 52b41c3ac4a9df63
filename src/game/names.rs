//! The names by which the literature knows games.

use super::{Game, MoveKind, Vector, markup};
use crate::{Error, Result};

pub(super) const WYTHOFF: &str = "GDN";
pub(super) const MAHARAJA: &str = "GDN+(1,2)(2,1)";

/// The games with a name of their own: that name, the canonical one, and the spellings, in lower
/// case and without spaces, accents or apostrophes.
const NAMED: [(&str, &str, &[&str]); 5] = [
    ("Nim", "GDN_inf", &["nim"]),
    ("Wythoff Nim", WYTHOFF, &["wythoff", "wythoffs"]),
    ("greedy queens", "(1,-1)GDN", &["queens", "greedyqueens"]),
    ("Maharaja Nim", MAHARAJA, &["maharaja", "maharajah"]),
    ("Ryūō Nim", "GDN_inf+(1,1)", &["ryuo", "ryuoh"]),
];

/// Games of the literature that the notation cannot write, with the rule that it lacks.
const OTHER_GAMES: [(&str, &str); 8] = [
    ("R-Wythoff", "a move in one pile must be in the larger"),
    ("E-Wythoff", "the moves depend on which pile is larger"),
    (
        "F-Wythoff",
        "a diagonal move must keep the integer part of the piles' ratio",
    ),
    ("Splythoff", "a pile may be split"),
    ("Euclid", "a move takes a multiple of the other pile"),
    ("Imitation Nim", "a move depends on the one before it"),
    ("Raleigh", "there are three piles"),
    ("Tribonacci", "there are three piles"),
];

/// A name without its markup, unless it is one of the [`OTHER_GAMES`], with or without further rules.
pub(super) fn prepare(text: &str) -> Result<String> {
    let plain = markup::strip(text)?;
    let words = plain.split(|c: char| !c.is_ascii_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_lowercase));
    let is_meant = |(name, _): &&(&str, &str)| {
        let name = name.to_ascii_lowercase().replace(['-', ' '], "");
        let mut phrases = words.windows(1).chain(words.windows(2)).map(<[_]>::concat);
        phrases.any(|phrase| phrase.trim_end_matches('s') == name)
    };
    let Some((name, rule)) = OTHER_GAMES.iter().find(is_meant) else {
        return Ok(plain);
    };
    let bands = match name.ends_with("-Wythoff") {
        true => ". The family of bands is k-Wythoff",
        false => "",
    };
    Err(Error::input(format!(
        "{name} is a game of the literature that the notation cannot write, since {rule}; `fit` \
         takes a list of its positions{bands}"
    )))
}

/// The word without a closing "Nim" or "game".
fn stem(word: &str) -> &str {
    let stem = word.strip_suffix("nim").or(word.strip_suffix("game"));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(word)
}

/// The canonical name of the game that is spelt so.
pub(super) fn lookup(word: &str) -> Option<&'static str> {
    let named = NAMED.iter().find(|named| named.2.contains(&stem(word)));
    named.map(|&(_, canonical, _)| canonical)
}

/// That of the game's moves.
pub(super) fn familiar_name(game: &Game) -> Option<String> {
    use MoveKind::{Band, Ray, Single};
    let canonical = game.name_of_moves();
    if let Some(&(familiar, ..)) = NAMED.iter().find(|named| named.1 == canonical) {
        return Some(familiar.into());
    }
    match Vec::from_iter(game.moves())[..] {
        [_, Band(k), _] => Some(format!("Fraenkel's {}-Wythoff", k + 1)),
        [_, Ray(Vector::DIAGONAL), _, Single(leap), Single(other)] if other == leap.mirror() => {
            Some(format!("{leap}-Maharaja Nim"))
        }
        _ => None,
    }
}

/// The spelling for which `word` may be a slip.
pub(super) fn closest(word: &str) -> Option<&'static str> {
    const LONGEST_TYPO: usize = 20;
    if word.len() > LONGEST_TYPO {
        return None;
    }
    let spellings = NAMED.iter().flat_map(|named| named.2).copied();
    let distance = |name: &str| strsim::damerau_levenshtein(stem(word), &name.to_ascii_lowercase());
    let names = ["GDWN", "GDN"].into_iter().chain(spellings);
    let nearest = names.min_by_key(|name| distance(name));
    nearest.filter(|name| distance(name) <= name.len().div_ceil(3))
}
