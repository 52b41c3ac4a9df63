//! Running the rules, and holding the queens that they place against the sieve.

use std::iter::from_fn;
use std::str::FromStr;

use serde::Serialize;

use super::tape::Tape;
use super::{Rule, sieve};
use crate::sieve::Sieve;
use crate::{Control, Error, Result};

/// Columns between two reports of progress.
const REPORT_EVERY: u64 = 1 << 16;

/// A word on the rows and one on the antidiagonals to start from, written `0101,0100100000`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Seed(pub(crate) [String; 2]);

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let inner = text.trim().trim_start_matches('(').trim_end_matches(')');
        let words: Vec<&str> = inner.split(',').map(str::trim).collect();
        let is_binary =
            |word: &str| !word.is_empty() && word.bytes().all(|letter| b"01".contains(&letter));
        match words[..] {
            [rows, antidiagonals] if is_binary(rows) && is_binary(antidiagonals) => {
                Ok(Self([rows.into(), antidiagonals.into()]))
            }
            _ => Err(Error::input(
                "a seed is two words of 0s and 1s with a comma between them, as in 0101,0100100000",
            )),
        }
    }
}

/// How the rules are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scheme {
    /// Prefixes leave the front of one pair of words, and suffixes join its end (Section 5).
    Queue,
    /// A pair is parsed whole, and the suffixes, after `(0, 0)`, are the next pair (Appendix A).
    Generations,
}

/// How a run of the rules ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// Every queen up to the last closed walk is the sieve's.
    Regenerates,
    /// No rule matches, or a generation reaches no further than the one before.
    Stalls,
    /// A rule places a queen elsewhere than the sieve does.
    Differs,
}

/// A run of the rules from a seed.
#[derive(Clone, Debug, Serialize)]
pub struct Replay {
    pub verdict: Ending,
    pub scheme: Scheme,
    pub seed: Seed,
    /// The column of the first queen that the rules placed.
    pub first_column: u64,
    /// The last column up to which their queens are the sieve's.
    pub last_column: u64,
}

/// Rules ready for matching, each with the letters and the length of its two prefixes.
pub(super) struct Machine<'a>(Vec<(&'a Rule, [(u64, u64); 2])>);

type Words = [Tape; 2];

fn words_of(texts: &[impl AsRef<str>; 2]) -> Words {
    texts.each_ref().map(|text| {
        let mut tape = Tape::default();
        tape.append(text.as_ref());
        tape
    })
}

fn fronts(words: &Words) -> [(u64, u64); 2] {
    words.each_ref().map(|tape| (tape.front(), tape.len()))
}

fn append_suffixes(words: &mut Words, rule: &Rule) {
    words[0].append(&rule.suffix1);
    words[1].append(&rule.suffix2);
}

impl<'a> Machine<'a> {
    pub(super) fn new(rules: &'a [Rule]) -> Result<Self> {
        let is_long = |rule: &&Rule| rule.prefix1.len().max(rule.prefix2.len()) > 64;
        if let Some(Rule { id, .. }) = rules.iter().find(is_long) {
            return Err(Error::limit(format!(
                "rule {id} reads more than 64 letters"
            )));
        }
        let compile = |rule: &'a Rule| (rule, fronts(&words_of(&[&rule.prefix1, &rule.prefix2])));
        Ok(Self(rules.iter().map(compile).collect()))
    }

    /// Takes the prefixes of the first rule that matches off the words.
    fn read(&self, words: &mut Words) -> Option<&'a Rule> {
        let [rows, antidiagonals] = fronts(words);
        let begins = |(prefix, length): (u64, u64), (front, room): (u64, u64)| {
            u64::from((front ^ prefix).trailing_zeros()) >= length && length <= room
        };
        let matches = |it: &[_; 2]| begins(it[0], rows) && begins(it[1], antidiagonals);
        let (rule, prefixes) = self.0.iter().find(|(_, prefixes)| matches(prefixes))?;
        for (tape, &(_, length)) in words.iter_mut().zip(prefixes) {
            tape.skip(length);
        }
        Some(rule)
    }

    /// The rules that parse `seed`, and the next generation.
    pub(super) fn generation(&self, seed: &Seed) -> (Vec<&'a Rule>, Seed) {
        let (mut words, mut next) = (words_of(&seed.0), words_of(&["0", "0"]));
        let used = from_fn(|| self.read(&mut words)).inspect(|it| append_suffixes(&mut next, it));
        (used.collect(), Seed(next.map(|it| it.spell(it.len()))))
    }

    /// Runs from a seed that stands at `first_column`, up to `last_column`. Each generation is
    /// checked from its beginning.
    pub(super) fn run(
        &self,
        scheme: Scheme,
        seed: &Seed,
        [first_column, last_column]: [u64; 2],
        control: &Control,
    ) -> Result<Replay> {
        let (mut words, mut reached) = (words_of(&seed.0), first_column);
        let is_queue = scheme == Scheme::Queue;
        loop {
            let mut witness = Witness::new(first_column, last_column)?;
            let mut next = words_of(&["0", "0"]);
            let verdict = loop {
                let Some(rule) = self.read(&mut words) else {
                    break Ending::Stalls;
                };
                append_suffixes(if is_queue { &mut words } else { &mut next }, rule);
                if let Some(ending) = witness.follow(rule, last_column, control)? {
                    break ending;
                }
            };
            if is_queue || verdict != Ending::Stalls || witness.column <= reached {
                return Ok(Replay {
                    verdict,
                    scheme,
                    seed: seed.clone(),
                    first_column,
                    last_column: witness.column - 1,
                });
            }
            (words, reached) = (next, witness.column);
        }
    }
}

/// Turns moves into queens, and compares each with the sieve's.
struct Witness {
    sieve: Sieve,
    column: u64,
    free_diagonal: u64,
    /// From the lowest free row on.
    taken_rows: Tape,
}

impl Witness {
    /// The queens before `first_column` belong to the seed, and are taken from the sieve.
    fn new(first_column: u64, last_column: u64) -> Result<Self> {
        let mut witness = Self {
            sieve: sieve(last_column.max(first_column) + 1)?,
            column: 0,
            free_diagonal: 0,
            taken_rows: Tape::default(),
        };
        while witness.column < first_column
            && let Some(y) = witness.sieve.next()
        {
            witness.place(y);
        }
        Ok(witness)
    }

    /// Plays the moves of a rule, and tells if that ends a run up to the column `last`.
    fn follow(&mut self, rule: &Rule, last: u64, control: &Control) -> Result<Option<Ending>> {
        for played in rule.moves.chars() {
            if self.column % REPORT_EVERY == 1 {
                control.report("running the rules", self.column, Some(last))?;
            }
            let y = match played.to_digit(10) {
                Some(offset) => self.taken_rows.start + u64::from(offset),
                None => self.column + self.free_diagonal,
            };
            if self.sieve.next() != Some(y) {
                return Ok(Some(Ending::Differs));
            }
            self.place(y);
            if self.column > last {
                return Ok(Some(Ending::Regenerates));
            }
        }
        Ok(None)
    }

    fn place(&mut self, y: u64) {
        self.free_diagonal += u64::from(y >= self.column);
        self.column += 1;
        self.taken_rows.mark(y);
        let filled = self.taken_rows.front().trailing_ones();
        self.taken_rows.skip(filled.into());
    }
}
