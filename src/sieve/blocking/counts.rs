//! How many P-positions a cell can move to (its *P-options*) along each ray.
//!
//! An option counts once, though several moves may lead to it. So moves that overlap are merged
//! into `first + n·step`, for several *first steps*: parallel rays become one ray, a band becomes the
//! diagonal, and a ray that begins inside the band takes its first step where it leaves.

use std::collections::BTreeSet;

use num_integer::Integer;

use crate::game::{Game, MoveKind, Vector};
use crate::memory::zeroed;
use crate::{Error, Result};

/// The most first steps of one ray. Each costs time for every position.
const MAX_FIRST_STEPS: usize = 1025;

/// The cells of a column that are read at once.
pub(super) const WIDTH: usize = 64;
pub(super) type Counts = [u8; WIDTH];

/// The moves `first + n·step` for each first step and each `n ≥ 0`.
pub(super) struct CountedRay {
    pub(super) step: Vector,
    pub(super) first_steps: Vec<Vector>,
    /// For each column modulo `step.x`, the counts of the lines. Those past the end are 0.
    tracks: Vec<Vec<u8>>,
    track: usize,
    /// The line of the current column's lowest cell.
    base: usize,
}

impl CountedRay {
    /// The moves of `game` within `columns`, but for the single ones, the cone and the column.
    pub(super) fn all_of(game: &Game, columns: u64) -> Result<Vec<CountedRay>> {
        let ray = |step: Vector, first_steps: Vec<Vector>| {
            if first_steps.len() > MAX_FIRST_STEPS {
                return Err(Error::limit(format!(
                    "{game} has a band or parallel rays above the limit for blocking, which is \
                     {MAX_FIRST_STEPS} lines from each position"
                )));
            }
            Ok(CountedRay {
                step,
                first_steps,
                tracks: Vec::new(),
                track: 0,
                base: step.y.max(0) as usize * (columns / step.x as u64) as usize,
            })
        };
        let (mut all, mut plain) = (vec![ray(Vector::ROW, vec![Vector::ROW])?], Vec::new());
        for kind in game.moves() {
            match kind {
                MoveKind::Ray(step) if step.y != 0 && (1..columns).contains(&(step.x as u64)) => {
                    plain.push(step);
                }
                MoveKind::Band(k) => {
                    let offsets = (-(k as i64)..=k as i64).take(MAX_FIRST_STEPS + 1);
                    let first = |offset: i64| Vector::new(1 - offset.min(0), 1 + offset.max(0));
                    all.push(ray(Vector::DIAGONAL, offsets.map(first).collect())?);
                }
                MoveKind::Ray(_) | MoveKind::Single(_) | MoveKind::Cone { .. } => {}
            }
        }
        for parallel in plain.chunk_by(|a, b| a.cmp_slope(*b).is_eq()) {
            let Vector { x: c, y: d } = parallel[0];
            // A step longer than the run is never taken, so any will do.
            let past_the_run = (columns as i64 / c + 1) * c;
            let lcm = |all: i64, ray: &Vector| (all / all.gcd(&ray.x)).saturating_mul(ray.x);
            let period = parallel.iter().fold(1, lcm).min(past_the_run);
            let at =
                |x: i64| Vector::new(x, (i128::from(x) * i128::from(d) / i128::from(c)) as i64);
            let inside = |x: i64| game.band().is_some_and(|k| MoveKind::Band(k).allows(at(x)));
            let multiples = |ray: &Vector| (ray.x..=period).step_by(ray.x as usize);
            let firsts = parallel
                .iter()
                .flat_map(|ray| multiples(ray).take(MAX_FIRST_STEPS + 1));
            let outside = |x| (x..).step_by(period as usize).find(|&x| !inside(x));
            let firsts = BTreeSet::from_iter(firsts).into_iter().filter_map(outside);
            all.push(ray(at(period), firsts.map(at).collect())?);
        }
        Ok(all)
    }

    /// Moves on to column `x`, and counts the `earlier` positions that are a first step away.
    /// `None` if the system refuses the space.
    #[inline]
    pub(super) fn enter_column<'a>(
        &mut self,
        x: u64,
        earlier: impl Fn(&Vector) -> &'a [u64],
    ) -> Option<()> {
        self.track += usize::from(x > 0);
        if self.track == self.step.x as usize {
            (self.track, self.base) = (0, self.base.wrapping_add_signed(-self.step.y as isize));
        }
        if self.track == self.tracks.len() {
            self.tracks.push(zeroed(self.base + 1)?);
        }
        let lines = &mut self.tracks[self.track];
        for first in &self.first_steps {
            let heights = earlier(first).iter();
            for y in heights.filter_map(|y| y.checked_add_signed(first.y)) {
                let line = self.base + y as usize;
                if line + WIDTH > lines.len() {
                    let length = line + 16 * WIDTH;
                    lines.try_reserve(length - lines.len()).ok()?;
                    lines.resize(length, 0);
                }
                lines[line] = lines[line].saturating_add(1);
            }
        }
        Some(())
    }

    /// The counts of the cells from `y` on.
    #[inline(always)]
    pub(super) fn counts(&self, y: u64) -> &Counts {
        let above = self.tracks[self.track].get(self.base + y as usize..);
        above.and_then(<[u8]>::first_chunk).unwrap_or(&[0; WIDTH])
    }
}
