//! The games of a survey: a family or a list, and one shard of them.

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::str::FromStr;

use itertools::Itertools;

use super::list::{self, MAX_LINE_BYTES};
use crate::game::{Family, Game};
use crate::{Control, Error, Result};

/// The most games in one survey, over all its shards: the pairs `p < q ≤ 2000` and a few more.
const MAX_GAMES: u64 = 2_000_000;
/// So many choices of a family's values are tried for each game allowed. Of three letters, one
/// choice in six is a member of `k-Wythoff+(j,l)(l,j)`.
const CHOICES_PER_GAME: u64 = 7;
/// How much of a line that is no game is quoted in its row.
const QUOTED_CHARACTERS: usize = 120;

/// One of several parts of a survey. Part `I/N` has the games `I`, `I + N`, `I + 2N`, …
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard(u64, u64);

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split('/').map(|part| part.trim().parse());
        match parts.collect_array() {
            Some([Ok(part), Ok(parts)]) if (1..=parts).contains(&part) => Ok(Self(part, parts)),
            _ => Err(Error::input(
                "a shard is I/N with I from 1 to N, such as 1/4 for the first of four",
            )),
        }
    }
}

/// A game to survey, or a line that should have been one.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// The place in the whole survey, from 1.
    pub(super) index: u64,
    pub(super) game: Result<Game, Misprint>,
    /// The values of the family's parameters.
    pub(super) parameters: Vec<u64>,
}

impl Entry {
    pub(super) fn name(&self) -> String {
        match &self.game {
            Ok(game) => game.to_string(),
            Err(misprint) => misprint.text.clone(),
        }
    }
}

/// A line of a list that names no game. The parser's `reason` may take several lines.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct Misprint {
    line: u64,
    text: String,
    reason: String,
}

#[derive(Clone, Debug)]
enum Source {
    /// The members of a family up to a maximum, each as the number of its [`parameters`].
    Family(Family, u64, Vec<u32>),
    List(Vec<Result<Game, Misprint>>),
}

/// The games of a survey, in its fixed order.
#[derive(Clone, Debug)]
pub struct Games {
    source: Source,
    /// The part that is surveyed. Its games keep their places in the whole survey as their indices.
    pub shard: Shard,
    /// The lines of a list that were skipped as its title, counted from 1.
    pub title_lines: Vec<u64>,
}

impl Games {
    /// The members of a family whose parameters are at most `max`, each once.
    ///
    /// They go by their largest parameter and then by the sum of all, so a larger `max` only adds
    /// games at the end.
    pub fn family(family: Family, max: u64, control: &Control) -> Result<Self> {
        let letters = family.parameters().len() as u32;
        let choices = max.saturating_add(1).saturating_pow(letters);
        admit(choices / CHOICES_PER_GAME)?;
        let mut candidates = Vec::new();
        for number in 0..choices as u32 {
            control.check()?;
            let values = parameters(&family, max, number);
            if family.is_in_range(&values) {
                let largest = values.iter().max().map_or(0, |&it| it as u32);
                candidates.push((largest, values.iter().sum::<u64>() as u32, number));
            }
        }
        candidates.sort_unstable();

        // Two million games would fill the memory, and their hashes differ all the same.
        let (mut seen, mut members) = (HashSet::new(), Vec::new());
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        for (.., number) in candidates {
            control.check()?;
            let game = family.proper_member(&parameters(&family, max, number));
            if game.is_some_and(|game| seen.insert(hasher.hash_one(game))) {
                members.push(number);
                admit(members.len() as u64)?;
            }
        }
        if members.is_empty() {
            return Err(Error::input(format!("{family} has no member up to {max}")));
        }
        Ok(Self::new(Source::Family(family, max, members), Vec::new()))
    }

    /// The games of a text with one on each line.
    ///
    /// Blank lines, comments after `#` and a title on the first line are skipped, and so are the
    /// quotes and empty cells of a spreadsheet. A table may have further columns if its header calls
    /// one `game` or `name`. Any other line that is no game becomes a failed
    /// row: see [`misprints`](Self::misprints).
    pub fn list(text: &str) -> Result<Self> {
        let mut games = Vec::new();
        let titles = list::read(text, |line, name| {
            games.push(read_game(line, name));
            admit(games.len() as u64)
        })?;
        Self::listed(games, titles)
    }

    /// The games with these names. None is a title or a comment, so each gets a row.
    pub fn named(names: &[String]) -> Result<Self> {
        admit(names.len() as u64)?;
        let games = (1..).zip(names).map(|(line, name)| read_game(line, name));
        Self::listed(games.collect(), Vec::new())
    }

    fn listed(games: Vec<Result<Game, Misprint>>, titles: Vec<u64>) -> Result<Self> {
        if !games.iter().any(Result::is_ok) {
            return Err(Error::input(match games.first() {
                Some(Err(misprint)) => misprint.to_string(),
                _ => "there is no game in the list; write one on each line".to_owned(),
            }));
        }
        Ok(Self::new(Source::List(games), titles))
    }

    fn new(source: Source, title_lines: Vec<u64>) -> Self {
        Self {
            source,
            shard: Shard(1, 1),
            title_lines,
        }
    }

    /// The number of games in all shards.
    fn total(&self) -> u64 {
        match &self.source {
            Source::Family(.., members) => members.len() as u64,
            Source::List(games) => games.len() as u64,
        }
    }

    /// The number of rows that a survey of these games has.
    pub fn count(&self) -> u64 {
        let Shard(part, parts) = self.shard;
        (self.total() + 1).saturating_sub(part).div_ceil(parts)
    }

    /// The lines of a list that name no game.
    pub fn misprints(&self) -> impl Iterator<Item = &Misprint> {
        let games = match &self.source {
            Source::Family(..) => &[],
            Source::List(games) => &games[..],
        };
        games.iter().filter_map(|game| game.as_ref().err())
    }

    /// Whether some game has a place in the `(p,q)` plane.
    pub fn has_pairs(&self) -> bool {
        let mut games = (1..=self.total()).flat_map(|index| self.entry(index).game);
        games.any(|game| pair(&game).is_some())
    }

    /// The length of the longest name. In a family the names grow with the index.
    pub(crate) fn longest_name(&self) -> usize {
        let first = match self.source {
            Source::Family(..) => self.total(),
            Source::List(_) => 1,
        };
        let games = (first..=self.total()).filter_map(|index| self.entry(index).game.ok());
        games.map(|game| game.to_string().len()).max().unwrap_or(0)
    }

    /// The entries of the shard, after the first `skipped`.
    pub(super) fn entries(&self, skipped: u64) -> impl Iterator<Item = Entry> + Send {
        let Shard(part, parts) = self.shard;
        (skipped..self.count()).map(move |place| self.entry(part + place * parts))
    }

    fn entry(&self, index: u64) -> Entry {
        let (game, parameters) = match &self.source {
            Source::List(games) => (games[index as usize - 1].clone(), Vec::new()),
            Source::Family(family, max, members) => {
                let values = parameters(family, *max, members[index as usize - 1]);
                (Ok(family.member(&values).expect("it was read")), values)
            }
        };
        Entry {
            index,
            game,
            parameters,
        }
    }
}

/// What the games are, as in `(p,q)GDWN up to 30, shard 2/4`.
impl fmt::Display for Games {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Source::Family(family, max, _) => write!(out, "{family} up to {max}")?,
            Source::List(_) => out.write_str("a list of games")?,
        }
        match self.shard {
            Shard(_, 1) => Ok(()),
            Shard(part, parts) => write!(out, ", shard {part}/{parts}"),
        }
    }
}

/// The digits of `number` in base `max + 1`, one for each parameter of the family.
fn parameters(family: &Family, max: u64, number: u32) -> Vec<u64> {
    let (base, count) = (max + 1, family.parameters().len() as u32);
    Vec::from_iter((0..count).map(|place| u64::from(number) / base.pow(place) % base))
}

fn read_game(line: u64, name: &str) -> Result<Game, Misprint> {
    let game = match name.len() {
        ..MAX_LINE_BYTES => name.parse::<Game>(),
        _ => Err(Error::limit("this line is longer than the limit of 64 KiB")),
    };
    let visible = name.chars().map(|c| if c.is_control() { ' ' } else { c });
    game.map_err(|error| Misprint {
        line,
        text: visible.take(QUOTED_CHARACTERS).collect(),
        reason: error.to_string(),
    })
}

fn admit(total: u64) -> Result<()> {
    if total > MAX_GAMES {
        return Err(Error::limit(format!(
            "this survey has more than the limit of {MAX_GAMES} games"
        )));
    }
    Ok(())
}

/// The `(p,q)` of a game with exactly one ray that has `0 < p < q`.
pub(super) fn pair(game: &Game) -> Option<(i64, i64)> {
    let steep = game.rays().iter().filter(|ray| 0 < ray.x && ray.x < ray.y);
    steep.exactly_one().ok().map(|ray| (ray.x, ray.y))
}
