//! What a run will need, and whether the machine has it.

use sysinfo::System;

use super::Sieve;
use super::layout::{Layout, Tracks};
use crate::game::Game;
use crate::{Error, Result};

/// Below this many bytes neither a trial run nor a question to the system is worth its time.
const NEGLIGIBLE: u64 = 32 << 20;
/// Columns of the trial run that finds how far the positions fan out.
const TRIAL_COLUMNS: u64 = 4096;
/// Allows for the summary levels, and for a fan that opens a little wider later.
const MARGIN: f64 = 1.04;

pub(super) fn estimate(game: &Game, columns: u64) -> u64 {
    let layout = Layout::new(game, columns);
    let reserved = layout.reserved_bytes();
    if reserved < NEGLIGIBLE || columns <= TRIAL_COLUMNS {
        return reserved;
    }
    let Some(trial) = Sieve::allocate(game, &Layout::new(game, TRIAL_COLUMNS)) else {
        return reserved;
    };
    let slopes = (0_u32..).zip(trial).skip(TRIAL_COLUMNS as usize / 2);
    let (lowest, highest) = slopes
        .map(|(x, y)| y as f64 / f64::from(x))
        .fold((f64::INFINITY, 0.0_f64), |(low, high), slope| {
            (low.min(slope), high.max(slope))
        });

    // Only the lines that meet the fan are ever written.
    let bits_a_column = |tracks: &Tracks| {
        let slope = tracks.ray.slope();
        tracks.ray.x as f64 * (highest.max(slope) - lowest.min(slope))
    };
    let bits = layout.dense.iter().map(bits_a_column).sum::<f64>() * columns as f64;
    reserved.min((MARGIN * bits / 8.0 + layout.irregular_bytes()) as u64)
}

/// Refuses a `job` that needs more than `limit` bytes, or else more than is available.
pub(crate) fn admit(needed: u64, limit: Option<u64>, job: &str) -> Result<()> {
    let (limit, obstacle) = match limit {
        Some(limit) => (Some(limit), "the limit is"),
        None if needed < NEGLIGIBLE => return Ok(()),
        None => (available(), "this machine has only"),
    };
    match limit {
        Some(limit) if needed > limit => Err(Error::limit(format!(
            "{job} need about {} of memory, but {obstacle} {}",
            describe(needed),
            describe(limit)
        ))),
        _ => Ok(()),
    }
}

fn available() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let container = system
        .cgroup_limits()
        .map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let machine = Some(system.available_memory());
    machine
        .into_iter()
        .chain(container)
        .filter(|&bytes| bytes > 0)
        .min()
}

pub(super) fn describe(bytes: u64) -> String {
    let units = [
        (1e15, "PB"),
        (1e12, "TB"),
        (1e9, "GB"),
        (1e6, "MB"),
        (1e3, "kB"),
    ];
    match units.into_iter().find(|&(size, _)| bytes as f64 >= size) {
        Some((size, unit)) => format!("{:.1} {unit}", bytes as f64 / size),
        None => format!("{bytes} bytes"),
    }
}
