//! How the lines of each ray are numbered, and which kind of set holds them.
//!
//! For the ray `(c,d)` the cell `(x,y)` is on line `y − d·⌊x/c⌋` of *track* `x mod c`. Tracks lie
//! end to end in one set, so the cells of a column are consecutive bits.

use crate::game::{Convention, Game, MoveKind, Vector};

/// A ray is kept as plain bits, about `c + |d|` a column, up to this size. Beyond it a hash table,
/// at some 200 bits a column, is smaller, though several times slower.
const MAX_DENSE_SIZE: u64 = 512;
/// A band or a cone spreads the lines of every ray over about half as many more bits a column as it
/// attacks cells, so they are plain bits only up to this many cells.
const MAX_DENSE_SPREAD: u64 = 401;
/// Spare bits above each track, so that a search may read a span and a stride past the highest possible cell.
const PADDING: u128 = 4608;

pub(super) struct Layout {
    pub(super) columns: u64,
    /// One for each Grundy value up to the game's. Each has the sets below.
    pub(super) layers: u64,
    terminals: u64,
    pub(super) dense: Vec<Tracks>,
    pub(super) sparse: Vec<Tracks>,
    pub(super) singles: Vec<Vector>,
    pub(super) band: Option<u64>,
    pub(super) cone: Option<(u64, u64)>,
}

/// The shape of one ray's tracks.
#[derive(Clone, Copy)]
pub(super) struct Tracks {
    pub(super) ray: Vector,
    /// Where line 0 is within a track.
    pub(super) origin: u128,
    pub(super) length: u128,
    /// Whether line 0 stays in the *fan*, the range of `y/x` in which P-positions can lie.
    pub(super) crosses_the_fan: bool,
}

impl Tracks {
    pub(super) fn bits(&self) -> u128 {
        self.length * self.ray.x as u128
    }
}

impl Layout {
    pub(super) fn new(game: &Game, columns: u64) -> Layout {
        let (mut rays, mut singles) = (vec![Vector::ROW], Vec::new());
        let (mut band, mut cone) = (None, None);
        // How many more cells of each column the band or the cone may attack.
        let mut spread = 0;
        for kind in game.moves() {
            match kind {
                // A column needs no set, and a move longer than the run never hits.
                MoveKind::Ray(Vector::ROW | Vector::COLUMN) => {}
                MoveKind::Ray(step) | MoveKind::Single(step) if step.x as u64 >= columns => {}
                MoveKind::Ray(ray) => rays.push(ray),
                MoveKind::Single(single) => singles.push(single),
                MoveKind::Band(k) => (band, spread) = (Some(k), 2 * k + 1),
                // Cones overlap: each P-position lifts the edges by t, and each column by s.
                MoveKind::Cone { s, t } => (cone, spread) = (Some((s, t)), 2 * (s + t)),
            }
        }
        // Rays that point downwards come before the rows.
        rays.sort_by(|a, b| a.cmp_slope(*b));
        let steps = |ray: Vector| u128::from(columns / ray.x.unsigned_abs());

        // A P-position is no higher than the number of attacked cells in its column. The cells
        // that single moves and lower layers make it skip stay below the top of the cones for good.
        let layers = match game.convention() {
            Convention::Value(value) => value + 1,
            Convention::Normal | Convention::Misere | Convention::Blocking(_) => 1,
        };
        let skipped = singles.len() as u128 + u128::from(layers - 1);
        let lift = u128::from(spread) + if cone.is_some() { skipped } else { 0 };
        // The terminal positions attack cells too, and may themselves lie higher.
        let attacks = (game.moves().count() as u128 + lift) * u128::from(game.ending().len());
        let skipped = skipped + attacks + u128::from(game.ending().reach()) + 1;
        let height =
            rays.iter().copied().map(steps).sum::<u128>() + lift * u128::from(columns) + skipped;

        let tracks = rays.into_iter().map(|ray| {
            let drift = u128::from(ray.y.unsigned_abs()) * steps(ray);
            // That bound is linear in x, so a rising ray's line numbers are greatest in the first
            // or the last column, but for the rounding of x/c.
            let rounding = u128::from(ray.y.unsigned_abs()) + game.rays().len() as u128;
            let (origin, span) = if ray.y > 0 {
                (drift, height.max(drift + skipped))
            } else {
                (0, height + drift)
            };
            Tracks {
                ray,
                origin,
                length: span + rounding + PADDING,
                crosses_the_fan: ray.y >= 0 && drift <= height,
            }
        });
        let (dense, sparse) = tracks.partition(|Tracks { ray, .. }| {
            ray.x.unsigned_abs() + ray.y.unsigned_abs() <= MAX_DENSE_SIZE
                && spread * ray.x as u64 <= MAX_DENSE_SPREAD
        });
        Layout {
            columns,
            layers,
            terminals: game.ending().len(),
            dense,
            sparse,
            singles,
            band,
            cone,
        }
    }

    /// How many past heights the single moves need.
    pub(super) fn history(&self) -> u64 {
        let reach = self.singles.iter().map(|single| single.x as u64).max();
        reach.map_or(0, u64::next_power_of_two)
    }

    /// The lines of a sparse ray that the run meets a second time, and so must remember.
    pub(super) fn remembered_lines(&self, tracks: &Tracks) -> u64 {
        self.columns.saturating_sub(tracks.ray.x.unsigned_abs()) + self.terminals
    }

    /// The memory of everything but the dense rays.
    pub(super) fn irregular_bytes(&self) -> f64 {
        // The standard table has a power of two of 17-byte slots, at most 7/8 of them in use.
        let slots = |tracks| self.remembered_lines(tracks) as f64 * 8.0 / 7.0;
        let table = |tracks| 17.0 * slots(tracks).log2().ceil().exp2();
        self.sparse.iter().map(table).sum::<f64>() + 8.0 * self.history() as f64
    }

    /// The address space taken, of which only the pages written become memory.
    pub(super) fn reserved_bytes(&self) -> u64 {
        let bits: f64 = self.dense.iter().map(|tracks| tracks.bits() as f64).sum();
        ((bits / 8.0 * 67.0 / 64.0 + self.irregular_bytes()) * self.layers as f64) as u64
    }
}
