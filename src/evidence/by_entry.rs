//! Somebody's own list, compared entry by entry with the positions of a game on any board.

use serde::{Serialize, Serializer};

use super::check::Verdict;
use crate::positions::{Entry, Origin, PositionList, Source};
use crate::sieve::Board;
use crate::{Error, Game, Result};

/// The first entries, on which the meaning of a list's two numbers is decided.
const SAMPLE: usize = 100;
/// A wrong list is tried under other conventions in this many columns, if they hold a few entries.
const HINT_COLUMNS: u64 = 1000;
const MIN_HINT_ENTRIES: usize = 4;

/// What the two numbers of an entry are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Listing {
    /// A piece's `x` and `y`.
    Coordinates,
    /// A piece's number from 0 and the number of its cell along the walk, as in a b-file.
    Cells,
}

/// The verdict on a list. Its JSON form is that of `slopes check --positions`.
#[derive(Clone, Debug, Serialize)]
pub struct ByEntry {
    pub game: Game,
    /// [`Verdict::Agrees`] if every entry is a position of the game, or else [`Verdict::Disagrees`].
    pub verdict: Verdict,
    pub entries: u64,
    /// The columns up to the last that is listed.
    pub columns: u64,
    /// How many positions in those have no entry, right or wrong.
    pub missing: u64,
    pub wrong: u64,
    /// The wrong entry that comes first in the list.
    pub first_wrong: Option<WrongEntry>,
    /// Another convention under which the start of a wrong list is right.
    pub hint: Option<&'static str>,
    /// The line of that entry, in place of `first_wrong`, if its column has no position at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stray: Option<u64>,
    pub board: Board,
    /// How the entries were read. The octant and the boustrophedon allow both ways, and the one
    /// that fits more of the first entries is taken.
    pub listing: Listing,
}

/// An entry that is no position of the game.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct WrongEntry {
    /// Its line, counting from 1.
    pub line: u64,
    pub x: u64,
    /// The height listed.
    #[serde(serialize_with = "exactly")]
    pub y: u64,
    /// The height of the nearest position in that column.
    #[serde(serialize_with = "exactly")]
    pub expected: u64,
}

/// From 2^53 on a string, since many readers of JSON would round a number.
fn exactly<S: Serializer>(&number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    match number < 1 << 53 {
        true => serializer.serialize_u64(number),
        false => serializer.collect_str(&number),
    }
}

impl ByEntry {
    /// Checks every entry of `list`, which may have gaps, against `rules`, to whatever extent it needs.
    pub fn new(list: &PositionList, rules: Source) -> Result<Self> {
        let compare = |count, listing| Self::compare(list.entries().take(count), rules, listing);
        let wrong = |listing| compare(SAMPLE, listing).map(|it| it.wrong);
        let listing = match rules.rules() {
            None => return Err(Error::input("a list is compared with a game")),
            Some((_, Board::Quadrant)) => Listing::Coordinates,
            // A list has no negative numbers, so it cannot hold the spiral's coordinates.
            Some((_, Board::Spiral)) => Listing::Cells,
            _ if wrong(Listing::Cells)? < wrong(Listing::Coordinates)? => Listing::Cells,
            _ => Listing::Coordinates,
        };
        let mut result = compare(usize::MAX, listing)?;
        if result.wrong > 0 && result.board == Board::Quadrant {
            result.hint = other_convention(list, rules)?;
        }
        Ok(result)
    }

    /// Walks through the sorted entries beside the columns of the source.
    fn compare(
        entries: impl Iterator<Item = Entry> + Clone,
        mut source: Source,
        listing: Listing,
    ) -> Result<Self> {
        let (game, board) = source.rules().expect("the source has rules");
        let last = entries.clone().last().expect("a list is never empty");
        source.extent = last.x + 1;
        if listing == Listing::Cells {
            source.origin = Origin::Cells(game, board);
        }
        let (mut entries, mut count) = (entries.peekable(), 0);
        let (mut missing, mut wrong, mut first) = (0, 0, None::<(Entry, Option<u64>)>);
        let mut answer = |column: u64, heights: &[u64]| {
            let (mut unlisted, mut previous) = (heights.len(), None);
            while let Some(entry) = entries.next_if(|entry| entry.x <= column) {
                let heights = if entry.x == column { heights } else { &[] };
                let nearest = heights.iter().copied().min_by_key(|y| y.abs_diff(entry.y));
                if nearest != Some(entry.y) {
                    wrong += 1;
                    if first.is_none_or(|it| entry.line < it.0.line) {
                        first = Some((entry, nearest));
                    }
                }
                if nearest.is_some() && previous.replace(entry.y) != Some(entry.y) {
                    unlisted = unlisted.saturating_sub(1);
                }
                count += 1;
            }
            missing += unlisted as u64;
        };
        for_each_column(source, &mut answer).map_err(|error| match (error, last) {
            (Error::Limit(why), Entry { line, x, .. }) => {
                Error::limit(format!("line {line} lists column {x}, and {why}"))
            }
            (other, _) => other,
        })?;
        answer(u64::MAX, &[]);
        Ok(Self {
            game: game.clone(),
            verdict: first.map_or(Verdict::Agrees, |_| Verdict::Disagrees),
            entries: count,
            columns: source.extent,
            missing,
            wrong,
            first_wrong: first.and_then(|(Entry { line, x, y }, nearest)| {
                nearest.map(|expected| WrongEntry {
                    line,
                    x,
                    y,
                    expected,
                })
            }),
            hint: None,
            stray: first.filter(|it| it.1.is_none()).map(|it| it.0.line),
            board,
            listing,
        })
    }
}

/// Visits the heights in each column below the source's extent, in order.
fn for_each_column(mut source: Source, mut visit: impl FnMut(u64, &[u64])) -> Result<()> {
    let (columns, mut column, mut heights) = (source.extent, 0, Vec::new());
    let mut add = |batch: &[(i64, i64)]| {
        for &(x, y) in batch {
            if x != column {
                visit(column as u64, &heights);
                heights.clear();
            }
            column = x;
            heights.push(y as u64);
        }
    };
    let counts_columns = matches!(source.rules(), Some((_, Board::Quadrant | Board::Octant)));
    if counts_columns != matches!(source.origin, Origin::Cells(..)) {
        source.for_each_batch(&mut add)?;
    } else {
        // The extent does not count what the list counts, so the walk is lengthened until it has all.
        let mut pairs: Vec<(i64, i64)> = Vec::new();
        while (pairs.len() as u64) < columns {
            pairs.clear();
            source.for_each_batch(|batch: &[(i64, i64)]| {
                pairs.extend(batch.iter().filter(|it| (it.0 as u64) < columns))
            })?;
            source.extent *= 2;
        }
        pairs.sort_unstable();
        add(&pairs);
    }
    visit(column as u64, &heights);
    Ok(())
}

/// The first way to read the start of a wrong list under which it is right.
fn other_convention(list: &PositionList, rules: Source) -> Result<Option<&'static str>> {
    type Reading = fn(i64, i64) -> (i64, i64);
    const READINGS: [(Reading, &str); 6] = [
        (|x, y| (x, y), ""),
        (|x, y| (x - 1, y - 1), "x and y count from 1, not from 0"),
        (|x, y| (x - 1, y), "x counts from 1, not from 0"),
        (|x, y| (x, y - 1), "y counts from 1, not from 0"),
        (|x, y| (y, x), "x and y are swapped"),
        (|x, y| (x + 1, y), "columns are moved one to the right"),
    ];
    let (start, mut positions) = (rules.up_to(HINT_COLUMNS).within(None), Vec::new());
    start.for_each_batch(|batch| positions.extend_from_slice(batch))?;
    let early = list.iter().take_while(|&(x, _)| x < HINT_COLUMNS);
    let fits = |reading: Reading| {
        let cells = early.clone().map(|(x, y)| reading(x as i64, y as i64));
        let mut known = cells.filter(|&(x, _)| (x as u64) < HINT_COLUMNS);
        known.clone().count() >= MIN_HINT_ENTRIES
            && known.all(|cell| positions.binary_search(&cell).is_ok())
    };
    let found = READINGS.into_iter().find(|&(reading, _)| fits(reading));
    Ok(found.map(|it| it.1).filter(|hint| !hint.is_empty()))
}
