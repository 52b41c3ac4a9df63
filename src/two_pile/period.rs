//! The differences of Grundy values along a ray, and their period.

use itertools::Itertools;
use serde::Serialize;

use super::GrundyTable;
use crate::{Error, Result, Vector};

/// A cycle is reported only if it is seen this often, and over half of the steps at least.
const LEAST_REPEATS: usize = 3;
/// The steps followed when the caller names no number, if the table stays small.
const DEFAULT_STEPS: u64 = 1500;
/// The cells that the default number of steps may need: about a second's work.
const DEFAULT_CELLS: f64 = 5e6;

/// The Grundy values at `start + m·ray`, and the cycle of their differences.
#[derive(Clone, Debug, Serialize)]
pub struct Differences {
    pub game: String,
    /// The cell at `m = 0`.
    pub start: Vector,
    /// What each step adds to the two piles.
    pub ray: Vector,
    pub steps: u64,
    /// The cycle that was observed, which is no proof that it lasts.
    pub cycle: Option<Cycle>,
    /// The values for `m = 0 … steps`.
    pub values: Vec<u32>,
}

/// How a sequence of differences `d(m) = G(m+1) − G(m)` ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cycle {
    /// The first `m` from which the differences repeat.
    pub preperiod: usize,
    pub period: usize,
    /// One period, from `m = preperiod`.
    pub differences: Vec<i64>,
}

impl Cycle {
    /// The longest periodic tail, by the border array of the reversed sequence.
    pub(crate) fn ending(sequence: &[i64]) -> Option<Cycle> {
        let reversed: Vec<i64> = sequence.iter().rev().copied().collect();
        let mut borders = vec![0; reversed.len() + 1];
        for length in 2..=reversed.len() {
            let (mut border, last) = (borders[length - 1], reversed[length - 1]);
            while border > 0 && reversed[border] != last {
                border = borders[border];
            }
            borders[length] = border + usize::from(reversed[border] == last);
        }
        let (tail, period) = (sequence.len().div_ceil(2).max(1)..=sequence.len())
            .map(|tail| (tail, tail - borders[tail]))
            .rfind(|&(tail, period)| tail >= LEAST_REPEATS * period)?;
        let preperiod = sequence.len() - tail;
        Some(Cycle {
            preperiod,
            period,
            differences: sequence[preperiod..][..period].to_vec(),
        })
    }
}

impl Differences {
    /// Follows `start + m·ray` through a table of the width and height that it asks for.
    pub fn along(
        start: Vector,
        ray: Vector,
        steps: Option<u64>,
        table: &dyn Fn(u64, u64) -> Result<GrundyTable>,
    ) -> Result<Differences> {
        if start.x.min(start.y) < 0 {
            return Err(Error::input("a pile cannot be negative"));
        }
        if ray.x.min(ray.y) < 0 || ray.x.max(ray.y) == 0 {
            return Err(Error::input(format!(
                "the ray {ray} must lead away from the origin, as (1,2) and (0,1) do"
            )));
        }
        let steps = steps.unwrap_or_else(|| {
            let area = ray.x.max(1) as f64 * ray.y.max(1) as f64;
            ((DEFAULT_CELLS / area).sqrt() as u64).clamp(1, DEFAULT_STEPS)
        });
        if steps == 0 {
            return Err(Error::input("a difference needs at least one step"));
        }
        let pile =
            |from: i64, by: i64, m| (by as u64).saturating_mul(m).saturating_add(from as u64);
        let cell = |m| [pile(start.x, ray.x, m), pile(start.y, ray.y, m)];
        let [width, height] = cell(steps).map(|last| last.saturating_add(1));
        let table = table(width, height)?;
        let game = table.game.clone();
        let value = |[x, y]: [u64; 2]| {
            let gap = || format!("the ray meets ({x},{y}), which is no position of {game}");
            let found = table.get(x as usize, y as usize);
            found.ok_or_else(|| Error::input(gap()))
        };
        let values: Vec<u32> = (0..=steps).map(cell).map(value).try_collect()?;
        let rise = |pair: &[u32]| i64::from(pair[1]) - i64::from(pair[0]);
        Ok(Differences {
            game,
            start,
            ray,
            steps,
            cycle: Cycle::ending(&values.windows(2).map(rise).collect_vec()),
            values,
        })
    }
}
