//! Games with parameters: a name in which letters stand for numbers.
//!
//! A family has no grammar of its own. Its members come from putting numbers for the letters and
//! reading the result as a game, so it keeps its signs, and has every rule that a game can have.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{Game, Vector, names, notation};
use crate::{Error, Result};

/// The most words, numbers and signs in a family's name: room for some 200 vectors.
const MAX_TOKENS: usize = 1000;

/// A family of games, such as `(a,b)GDWN`.
#[derive(Clone, Debug)]
pub struct Family {
    /// The name as it was written, without markup, cut into words, numbers and single signs.
    tokens: Vec<String>,
    /// The letters outside the moves' vectors, and then those inside, each by first appearance.
    parameters: Vec<String>,
    /// Values of the parameters that are larger than the name's numbers and far apart, if the
    /// limits allow, so that in their member each can be told from all else.
    sample: Vec<u64>,
    /// The rays and single moves that have a letter: the places of their two components.
    moves: Vec<[usize; 2]>,
}

fn tokens(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.trim().chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric());
    let mut tokens: Vec<String> = runs.map(String::from_iter).collect();
    tokens.dedup_by(|a, b| a == " " && b == " ");
    tokens
}

impl FromStr for Family {
    type Err = Error;

    fn from_str(text: &str) -> Result<Family> {
        let mut name = names::prepare(text)?.to_ascii_lowercase();
        for (typed, meant) in [("\t", " "), ("gdnk", "gdn_k"), ("kwythoff", "k-wythoff")] {
            name = name.replace(typed, meant);
        }
        let mut family = Family {
            tokens: tokens(&name),
            parameters: Vec::new(),
            sample: Vec::new(),
            moves: Vec::new(),
        };
        let places = (0..family.tokens.len()).filter(|&place| family.is_parameter(place));
        let letters = places.map(|place| family.tokens[place].clone());
        family.parameters = letters.unique().collect();
        let refusal = |reason: &str| {
            Error::input(format!("`{}` is no family: {reason}", text.escape_debug()))
        };
        if family.parameters.is_empty() {
            return Err(refusal(
                "write single letters for some of a game's numbers, as in (p,q)GDWN or GDN_k",
            ));
        }
        if family.tokens.len() > MAX_TOKENS {
            return Err(refusal("its name is too long"));
        }
        let numbers = name.split(|c: char| !c.is_ascii_digit());
        let numbers = Vec::from_iter(numbers.flat_map(str::parse::<u32>).map(u64::from));
        let sample = |offset: u64| {
            let spaced = (1..).map(|index: u64| offset + 6 * index * index + 5);
            let distinct = spaced.filter(|value| numbers.iter().all(|it| it.abs_diff(*value) > 1));
            Vec::from_iter(distinct.take(family.parameters.len()))
        };
        family.sample = Some(sample(numbers.iter().copied().max().unwrap_or(0)))
            .filter(|large| family.member(large).is_ok())
            .unwrap_or_else(|| sample(0));
        let game = family.member(&family.sample).map_err(|error| {
            refusal(&format!(
                "with numbers for its letters it is no game, since {error}"
            ))
        })?;
        family.find_moves(&game);
        Ok(family)
    }
}

impl Family {
    /// The token before or after a place that is not a space.
    fn neighbour(&self, place: usize, step: isize) -> &str {
        let beside = |times: isize| self.tokens.get(place.wrapping_add_signed(step * times));
        let token = beside(1).filter(|&token| token != " ").or(beside(2));
        token.map_or("", String::as_str)
    }

    /// A lone letter is a parameter, but for the `x+y` of an ending, and for a stray one such as
    /// that of `GDN w` or `a Wythoff game`, which would pass for an index or a band.
    fn is_parameter(&self, place: usize) -> bool {
        let [before, after] = [-1, 1].map(|step| self.neighbour(place, step));
        match (before, self.tokens[place].as_str(), after) {
            (_, "k", _) => true,
            ("ending", "x", _) | (":" | "-", "x", "+") | ("+", "y", "<") | ("gdn", ..) => false,
            (_, token, _) => {
                matches!(token.as_bytes(), [b'a'..=b'z']) && !after.starts_with("wythoff")
            }
        }
    }

    /// The vectors after a `+` are moves, and those before it if the sample has them: that of
    /// `(s,t)-Wythoff` is none.
    fn find_moves(&mut self, sample: &Game) {
        let end = |word: &str| self.tokens.iter().take_while(|it| *it != word).count();
        let is_number =
            |&place: &usize| self.is_parameter(place) || self.tokens[place].parse::<u64>().is_ok();
        let numbers: Vec<usize> = (0..end("ending")).filter(is_number).collect();
        let is_move = |&[x, y]: &[usize; 2]| {
            let between = self.tokens[x + 1..y].concat().replace([' ', '-'], "");
            between == ","
                && (self.is_parameter(x) || self.is_parameter(y))
                && (x > end("+") || has_move(sample, self.vector([x, y], &self.sample)))
        };
        self.moves = numbers.array_windows().copied().filter(is_move).collect();
        let mut lettered = Vec::from_iter(self.parameters.iter().cloned().zip(self.sample.clone()));
        let in_moves = self.moves.as_flattened();
        lettered.sort_by_key(|(letter, _)| in_moves.iter().any(|&at| self.tokens[at] == *letter));
        (self.parameters, self.sample) = lettered.into_iter().unzip();
    }

    /// Of the `values` of the parameters, that of the one at a place, if there is one there.
    fn value<T: Copy>(&self, place: usize, values: &[T]) -> Option<T> {
        let token = &self.tokens[place];
        let index = self.parameters.iter().position(|letter| letter == token)?;
        self.is_parameter(place).then(|| values[index])
    }

    /// The tokens with these numbers or letters for the parameters.
    fn substitute<T: Copy + ToString>(&self, values: &[T]) -> Vec<String> {
        let token = |place| match self.value(place, values) {
            Some(value) => value.to_string(),
            None => self.tokens[place].clone(),
        };
        (0..self.tokens.len()).map(token).collect()
    }

    fn vector(&self, places: [usize; 2], values: &[u64]) -> Vector {
        let size = |place: usize| {
            self.value(place, values)
                .or(self.tokens[place].parse().ok())
        };
        let [x, y] = places.map(|place| size(place).unwrap_or(0) as i64);
        let is_negative = self.neighbour(places[1], -1) == "-";
        Vector::new(x, if is_negative { -y } else { y })
    }

    /// The letters, in the order that [`member`](Family::member) takes their values.
    pub fn parameters(&self) -> &[String] {
        &self.parameters
    }

    /// The game with these values of the parameters.
    pub fn member(&self, values: &[u64]) -> Result<Game> {
        if values.len() != self.parameters.len() {
            let letters = self.parameters.join(", ");
            return Err(Error::input(format!(
                "give one value for each of {letters}"
            )));
        }
        notation::parse_game(&self.substitute(values).concat())
    }

    /// Whether a survey takes these values, if they give a game. They start at 1, or at 0 if no move
    /// has a letter. In the first vector that has two letters and no sign, `p < q`.
    pub(crate) fn is_in_range(&self, values: &[u64]) -> bool {
        let letters = |places: [usize; 2]| places.map(|place| &self.tokens[place]);
        let is_ordered = |(index, &[x, y]): (usize, &[usize; 2])| {
            let is_mirror = |&earlier: &[usize; 2]| letters(earlier) == letters([y, x]);
            let pair = self.value(x, values).zip(self.value(y, values));
            pair.is_none_or(|(p, q)| p < q)
                || self.moves[..index].iter().any(is_mirror)
                || self.tokens[x] == self.tokens[y]
                || self.neighbour(y, -1) == "-"
        };
        (self.moves.is_empty() || !values.contains(&0))
            && self.moves.iter().enumerate().all(is_ordered)
    }

    /// The member, unless another of its moves implies one with a letter, as a wide band does.
    pub(crate) fn proper_member(&self, values: &[u64]) -> Option<Game> {
        let game = self.member(values).ok()?;
        let mut steps = self.moves.iter().map(|&places| self.vector(places, values));
        steps.all(|step| has_move(&game, step)).then_some(game)
    }

    /// A typical member, with the value of each parameter in it.
    pub(crate) fn sample(&self) -> (Game, &[u64]) {
        let game = self.member(&self.sample).expect("it was read");
        (game, &self.sample)
    }

    /// The same family with other letters.
    pub(crate) fn with_letters(&self, letters: &[&str]) -> Family {
        Family {
            tokens: self.substitute(letters),
            parameters: letters.iter().map(|&letter| letter.into()).collect(),
            ..self.clone()
        }
    }

    /// The family that `text` names, if it names one. Reading it with `parse` says why not.
    pub fn parse(text: &str) -> Option<Family> {
        text.parse().ok()
    }
}

fn has_move(game: &Game, step: Vector) -> bool {
    game.rays().contains(&step) || game.singles().contains(&step)
}

/// The sample's canonical name with letters for its values, if that is the same family for small
/// values too. Otherwise the name as it was written.
impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.sample().0.to_string();
        let lettered = |token: String| {
            let index = self.sample.iter().position(|it| it.to_string() == token);
            index.map_or(token, |index| self.parameters[index].clone())
        };
        let name: String = tokens(&name).into_iter().map(lettered).collect();
        let mut canonical = self.clone();
        canonical.tokens = tokens(&name.to_lowercase());
        let agrees = |least: u64| {
            let values = Vec::from_iter(least..least + self.sample.len() as u64);
            canonical.member(&values).ok() == self.member(&values).ok()
        };
        if (0..3).all(agrees) {
            return out.pad(&name);
        }
        let written = self.tokens.concat().replace("fraenkels", "Fraenkel's");
        let restore = |name: String, word: &str| name.replace(&word.to_lowercase(), word);
        out.pad(&["GDWN", "GDN", "Wyth"].into_iter().fold(written, restore))
    }
}
