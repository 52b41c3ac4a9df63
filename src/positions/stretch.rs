//! What `slopes sieve` lists: columns from anywhere, by the best route.
//!
//! They are read from a [`Source`], unless a proof lets them be reached without the columns before.
//! Then they may have thousands of digits, and come one by one.

use std::io::Write;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde_json::{Value, json};

use super::source::{Batch, Origin, Source};
use crate::game::{Convention, Game};
use crate::prove::check::fraenkel::Fraenkel;
use crate::prove::{Automaton, Proof, Prover, within_reach};
use crate::sieve::list::RowWriter;
use crate::sieve::{Board, ListFormat, MAX_COLUMNS, Sieve, Summary, require_one_in_each_column};
use crate::{Control, Error, Result};

/// Up to this estimate the sieve is used without looking for a proof, and up to the second only a
/// quick proof is looked for.
const SIEVE_SECONDS: [f64; 2] = [0.05, 20.0];

/// How the P-positions of a [`Stretch`] are found. They are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Route {
    /// The automaton for a far start, if there is one, and else the sieve.
    #[default]
    Auto,
    /// The sieve, through all the columns before.
    Sieve,
    /// The automaton of a game that is proved cordial: faster, and in little memory if it has one tape.
    Automaton,
}

/// The positions of some consecutive columns, or the first pieces on another board.
pub struct Stretch {
    pub game: Game,
    pub board: Board,
    /// The first column. Off the quadrant it is 0.
    pub first: BigUint,
    /// As the extent of a [`Source`], but counted from `first`.
    pub columns: u64,
    pub route: Route,
    /// The bytes that the proof, the automaton or the sieve may take.
    pub memory_limit: Option<u64>,
}

enum Found<'a> {
    Near(Batch<'a>),
    Far(BigUint, BigUint),
}

impl Stretch {
    pub fn has_one_in_each_column(&self) -> bool {
        self.board == Board::Quadrant && self.game.has_one_in_each_column()
    }

    /// The column after the last, if the sieve can go so far.
    pub fn end(&self) -> Option<u64> {
        let end = (&self.first + self.columns).to_u64();
        end.filter(|&end| end <= MAX_COLUMNS)
    }

    /// Whether a proof may stand in for the sieve, which alone lists several positions in a column
    /// and knows Grundy values.
    pub fn may_use_proof(&self) -> bool {
        let is_valued = matches!(self.game.convention(), Convention::Value(_));
        match self.route {
            Route::Auto => self.first.bits() > 0 && self.has_one_in_each_column() && !is_valued,
            Route::Sieve => false,
            Route::Automaton => true,
        }
    }

    /// The JSON of `slopes sieve`, with the checksum of the heights or cells modulo 2^64.
    pub fn summarise(&self, control: &Control) -> Result<Value> {
        let (mut summary, mut far) = (Summary::default(), None);
        self.find(Origin::Cells(&self.game, self.board), control, |found| {
            match found {
                Found::Near(batch) => summary.add(batch.ys),
                Found::Far(_, y) => {
                    summary.add(&[y.iter_u64_digits().next().unwrap_or(0)]);
                    far = Some(y);
                }
            }
            Ok(())
        })?;
        // Many readers would round a number from 2^53 on, but that of a plain run is always a number.
        let is_plain_run = self.first.bits() == 0 && self.route != Route::Automaton;
        let exactly = |number: BigUint| match number.bits() <= 53 || is_plain_run {
            true => json!(number.to_u64()),
            false => json!(number.to_string()),
        };
        let mut json = json!({ "game": self.game, "board": self.board });
        if self.first.bits() > 0 {
            json["from"] = exactly(self.first.clone());
        }
        json["columns"] = self.columns.into();
        json["last"] = far.or(summary.last.map(BigUint::from)).map(exactly).into();
        json["checksum"] = format!("{:016x}", summary.checksum).into();
        if !self.has_one_in_each_column() {
            json["pieces"] = summary.columns.into();
        }
        Ok(json)
    }

    /// Writes the positions as they are found. A run that is refused writes nothing.
    pub fn write(&self, format: ListFormat, out: &mut dyn Write, control: &Control) -> Result<()> {
        use ListFormat::{Bfile, Binary, BinaryPairs, Csv, Hexadecimal};
        let (game, board) = (&self.game, self.board);
        match format {
            // The automaton refuses such a game in any format.
            _ if self.route == Route::Automaton => {}
            Bfile => require_one_in_each_column(game, "a b-file")?,
            Binary | Hexadecimal => require_one_in_each_column(game, "the binary format")?,
            Csv | BinaryPairs => {}
        }
        let origin = match format {
            Csv | BinaryPairs => Origin::Rules(game, board),
            Bfile | Binary | Hexadecimal => Origin::Cells(game, board),
        };
        let (header, separator) = if format == Csv {
            ("x,y\n", ',')
        } else {
            ("", ' ')
        };
        let mut rows = RowWriter::new(header, out);
        self.find(origin, control, |found| {
            let bytes = &mut rows.chunk;
            match (found, format) {
                (Found::Near(batch), Csv | Bfile) => {
                    let push = |(x, y)| rows.push(x, separator as u8, [y]);
                    return batch.pairs().try_for_each(push);
                }
                (Found::Near(batch), Binary) => {
                    bytes.extend(batch.ys.iter().flat_map(|y| y.to_le_bytes()));
                }
                (Found::Near(batch), BinaryPairs) => {
                    for (x, y) in batch.pairs() {
                        bytes.extend([x, y].map(i64::to_le_bytes).as_flattened());
                    }
                }
                (Found::Near(batch), Hexadecimal) => {
                    batch.ys.iter().try_for_each(|y| writeln!(bytes, "{y:x}"))?;
                }
                (Found::Far(x, y), Csv | Bfile) => writeln!(bytes, "{x}{separator}{y}")?,
                (Found::Far(_, y), Hexadecimal) => writeln!(bytes, "{y:x}")?,
                (Found::Far(_, y), Binary) => {
                    let why = "a y is above the binary format's limit of 2^64; CSV has none";
                    bytes.extend(y.to_u64().ok_or_else(|| Error::limit(why))?.to_le_bytes());
                }
                (Found::Far(..), BinaryPairs) => return Err(Error::bug("far pairs have no form")),
            }
            rows.flush_if_full()
        })?;
        rows.finish()
    }

    /// Takes the positions from a proof if that is asked for or worth trying, and else from `rules`.
    fn find(
        &self,
        rules: Origin,
        control: &Control,
        mut consume: impl FnMut(Found) -> Result<()>,
    ) -> Result<()> {
        let refusal = match self.by_proof(control, &mut consume) {
            Ok(true) => return Ok(()),
            Ok(false) => None,
            Err(Error::Undecided(why)) if self.route == Route::Auto => Some(why),
            Err(error) => return Err(error),
        };
        let sieved = match self.first.to_u64() {
            Some(..=MAX_COLUMNS) => self.read(rules, control, &mut consume),
            _ if self.route == Route::Auto && !self.may_use_proof() => Err(Error::limit(format!(
                "only the sieve lists {}, and `from=` is above its limit of 10^11 columns",
                self.game
            ))),
            _ => Err(Error::limit(
                "`from=` is above the sieve's limit of 10^11 columns",
            )),
        };
        sieved.map_err(|error| match (refusal, error) {
            (Some(why), Error::Limit(limit)) => Error::limit(format!("{why}; and {limit}")),
            (_, error) => error,
        })
    }

    /// Runs through all the columns before the first.
    fn read(
        &self,
        origin: Origin,
        control: &Control,
        consume: &mut impl FnMut(Found) -> Result<()>,
    ) -> Result<()> {
        let first = self.first.to_u64().expect("the sieve could reach it");
        let source = Source::new(origin, first + self.columns, control).within(self.memory_limit);
        source.read_from(first, |batch| consume(Found::Near(batch)))
    }

    /// Finds the positions by a formula or by the automaton, and tells whether that was worth trying.
    fn by_proof(
        &self,
        control: &Control,
        consume: &mut impl FnMut(Found) -> Result<()>,
    ) -> Result<bool> {
        if !self.may_use_proof() {
            return Ok(false);
        }
        let mut list = |next: &mut dyn FnMut() -> Result<(BigUint, BigUint)>| {
            for done in 0..self.columns {
                control.report("running the automaton", done, Some(self.columns))?;
                let (x, y) = next()?;
                consume(Found::Far(x, y))?;
            }
            Ok(true)
        };
        let is_asked = self.route == Route::Automaton;
        let is_far = !is_asked && self.first > self.columns.into();
        if let Some(game) = Fraenkel::of(&self.game).filter(|it| is_far || is_asked && it.s > 1) {
            within_reach(&self.first)?;
            let mut positions = game.positions_from(&self.first);
            return list(&mut || Ok(positions.next().expect("they are endless").into()));
        }
        let Some(proof) = self.proof(control)? else {
            return Ok(false);
        };
        let automaton = Automaton::new(&proof, control)?.memory_limit(self.memory_limit);
        if self.first.bits() > 0 {
            match automaton.positions_from(&self.first, control) {
                Ok(mut far) => return list(&mut || far.try_next()),
                // One that cannot skip columns can still run through them.
                Err(Error::Undecided(_)) if is_asked && self.end().is_some() => {}
                Err(error) => return Err(error),
            }
        }
        self.read(Origin::Automaton(&self.game, &automaton), control, consume)?;
        Ok(true)
    }

    /// The attempt at a proof that is worth making.
    fn proof(&self, control: &Control) -> Result<Option<Proof>> {
        let sieving = |end| Sieve::estimated_seconds(&self.game, end);
        let seconds = self.end().map_or(f64::INFINITY, sieving);
        let prover = match self.memory_limit {
            Some(bytes) => Prover::new().max_memory(bytes),
            None => Prover::new(),
        };
        match self.route {
            Route::Auto if seconds < SIEVE_SECONDS[0] => Ok(None),
            Route::Auto if seconds < SIEVE_SECONDS[1] => prover.quick_search(&self.game, control),
            _ => prover.for_automaton(&self.game, control).map(Some),
        }
    }
}
