//! Sequences that are read off the P-positions.

use std::ops::Range;

use super::{Name, Sequence, Terms, numbered};
use crate::positions::Source;
use crate::sieve::require_one_in_each_column;
use crate::{Control, Error, Game, Method, Result, Solver, Vector};

/// The columns of the first run, which shows how dense the positions are.
const FIRST_RUN: u64 = 1 << 16;

/// Takes a term from each P-position on or between two directions.
#[derive(Clone)]
struct Selection {
    sector: [Vector; 2],
    /// How many positions were in the sector.
    seen: u64,
    sequence: Sequence,
}

pub(super) fn select(
    game: &Game,
    names: &[Name],
    indices: Range<u64>,
    control: &Control,
) -> Result<Vec<Sequence>> {
    let is_of_beam = |name: &Name| matches!(name, Name::X(_) | Name::Y(_));
    // The dominant directions below and above each beam.
    let mut beams: Vec<[Vector; 2]> = Vec::new();
    if names.iter().any(is_of_beam) {
        let solution = Solver::new().method(Method::Numeric).solve(game, control)?;
        beams.extend(solution.dominant().array_windows());
    }
    let selection = |&name: &Name| {
        let sector = match name {
            Name::A | Name::B | Name::Difference => [Vector::DIAGONAL, Vector::COLUMN],
            Name::Word => {
                require_one_in_each_column(game, "a word")?;
                [Vector::ROW, Vector::COLUMN]
            }
            Name::X(beam) | Name::Y(beam) => *numbered(&beams, beam, game)?,
            Name::Slope(_) | Name::Density(_) => {
                return Err(Error::input(format!(
                    "the digits of {name} are numbered in their own way, so ask for them alone"
                )));
            }
        };
        let terms = Terms::default();
        Ok(Selection {
            sector,
            seen: 0,
            sequence: Sequence { name, terms },
        })
    };
    let blank: Vec<Selection> = names.iter().map(selection).collect::<Result<_>>()?;

    // A sieve's length is fixed at its start, so each run tells how long the next must be.
    let mut columns = indices.end.min(FIRST_RUN);
    loop {
        let (mut selections, mut fewest) = (blank.clone(), 0);
        let run = Source::sieve(game, columns, control).try_for_each_batch(&mut |batch| {
            let seen = selections.iter_mut().map(|each| each.take(batch, &indices));
            fewest = seen.fold(u64::MAX, u64::min);
            // An error is the way to end a run early.
            (fewest < indices.end).then_some(()).ok_or(Error::Cancelled)
        });
        if fewest >= indices.end {
            return Ok(selections.into_iter().map(|each| each.sequence).collect());
        }
        run?;
        // A few positions say little about the density.
        let growth = (1.05 * indices.end as f64 / fewest as f64).min(fewest.max(16) as f64);
        columns = ((columns as f64 * growth) as u64).saturating_add(64);
    }
}

impl Selection {
    /// Keeps the terms with these `indices`, and tells how many positions have been seen.
    fn take(&mut self, batch: &[(i64, i64)], indices: &Range<u64>) -> u64 {
        let [below, above] = self.sector;
        for positions in batch.chunks(64) {
            // Which beam comes next is hard to foresee, so the choice is made without a branch.
            let (mut inside, mut count) = ([0; 64], 0);
            for &(x, y) in positions {
                let cell = Vector::new(x, y);
                inside[count] = match self.sequence.name {
                    Name::A | Name::X(_) => x,
                    Name::Difference => y - x,
                    Name::Word => i64::from(y >= x),
                    _ => y,
                };
                count += usize::from(below.cmp_slope(cell).is_le() & cell.cmp_slope(above).is_le());
            }
            let place = |index: u64| index.saturating_sub(self.seen).min(count as u64) as usize;
            for &term in &inside[place(indices.start)..place(indices.end)] {
                self.sequence.terms.push(term as u64);
            }
            self.seen += count as u64;
        }
        self.seen
    }
}
