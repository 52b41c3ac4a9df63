//! The memory and the time that a run will take.

use super::blocking::Blocking;
use super::layers::Layers;
use super::layout::{Layout, Tracks};
use super::{Batch, MAX_COLUMNS, Sieve};
use crate::game::{Convention, Game};
use crate::memory::NEGLIGIBLE;

/// Columns of the trial run that finds how far the positions fan out.
const TRIAL_COLUMNS: u64 = 4096;
const BLOCKING_TRIAL: u64 = 256;
/// Allows for the summary levels, and for a fan that opens a little wider later.
const MARGIN: f64 = 1.04;
const STEADY_BAND_BYTES: usize = 1000;

/// The fan: the least and the greatest `y/x` in the second half of a run.
fn fan(run: &Batch) -> [f64; 2] {
    let late = run.xs.iter().zip(&run.ys).skip(run.xs.len() / 2);
    let widen = |[low, high]: [f64; 2], slope: f64| [low.min(slope), high.max(slope)];
    late.map(|(&x, &y)| y as f64 / x as f64)
        .fold([f64::INFINITY, 0.0], widen)
}

fn estimate_blocking(game: &Game, k: u64, columns: u64) -> Option<u64> {
    let run = Blocking::new(game, k, columns.min(MAX_COLUMNS)).ok()?;
    // No position is much steeper than this. A trial tells more, unless long moves make it large.
    let mut slope = (k * game.rays().len() as u64) as f64;
    if columns > BLOCKING_TRIAL
        && run.bytes(BLOCKING_TRIAL, slope * BLOCKING_TRIAL as f64) < NEGLIGIBLE as f64
    {
        let mut trial = Blocking::new(&game.without_ending(), k, BLOCKING_TRIAL).ok()?;
        let mut found = Batch::default();
        trial.fill(0..BLOCKING_TRIAL, &mut found).ok()?;
        slope = MARGIN * fan(&found)[1];
    }
    let height = slope * columns as f64 + game.ending().reach() as f64;
    Some(run.bytes(columns, height) as u64)
}

impl Sieve {
    /// The memory that a run will occupy, in bytes. For a long run it rests on a short trial.
    pub fn estimated_bytes(game: &Game, columns: u64) -> u64 {
        if let Convention::Blocking(k) = game.convention() {
            // The run itself gives the reason for a refusal.
            return estimate_blocking(game, k, columns).unwrap_or(0);
        }
        let layout = Layout::new(game, columns);
        let reserved = layout.reserved_bytes();
        if reserved < NEGLIGIBLE && layout.band.is_none() || columns <= TRIAL_COLUMNS {
            return reserved;
        }
        // A large terminal set would hide the fan of so short a run.
        let (plain, mut found) = (game.plain(), Batch::default());
        let Some(mut trial) = Layers::new(&plain, &Layout::new(&plain, TRIAL_COLUMNS)) else {
            return reserved;
        };
        trial.fill(0..TRIAL_COLUMNS, &mut found);
        let [lowest, highest] = fan(&found);

        // Only the lines that meet the fan are ever written.
        let bits_a_column = |tracks: &Tracks| {
            let slope = tracks.ray.slope();
            tracks.ray.x as f64 * (highest.max(slope) - lowest.min(slope))
        };
        let bits = layout.dense.iter().map(bits_a_column).sum::<f64>() * columns as f64;
        let band = trial.layers[0]
            .irregular
            .as_ref()
            .and_then(|it| it.band.as_ref());
        // The few intervals that every band keeps do not grow with the run.
        let growing = band.map_or(0, |band| band.bytes().saturating_sub(STEADY_BAND_BYTES));
        let growing = growing as f64 * (columns / TRIAL_COLUMNS) as f64;
        let lines = MARGIN * bits / 8.0 + layout.irregular_bytes();
        let layers = layout.layers as f64;
        ((layers * lines).min(reserved as f64) + layers * growing) as u64
    }

    /// The time that a run takes on one core of a current machine, to within a small factor.
    /// It comes from a cost model, not from a clock, so it is the same everywhere.
    pub fn estimated_seconds(game: &Game, columns: u64) -> f64 {
        let layout = Layout::new(game, columns);
        // Nanoseconds a column. The square is there because more rays also make more beams.
        let (dense, sparse) = (layout.dense.len() as f64, layout.sparse.len() as f64);
        let region = f64::from(u8::from(layout.band.is_some() || layout.cone.is_some()));
        let plain = 3.0 * dense
            + 1.2 * dense * dense
            + 400.0 * sparse
            + 60.0 * region
            + 3.0 * layout.singles.len() as f64;
        let nanoseconds = match game.convention() {
            Convention::Normal | Convention::Misere => plain,
            Convention::Value(_) => (plain + 20.0) * layout.layers as f64,
            Convention::Blocking(k) => plain * (15 + 2 * k) as f64,
        };
        nanoseconds * columns as f64 * 1e-9
    }
}
