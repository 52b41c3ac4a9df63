//! A game as a machine that finds one P-position at a step, and reads its own earlier output.
//!
//! It looks only near two *floors*, one under each beam, where it keeps *marks* on the attacked
//! cells ([`state`]). The upper side takes a row long before the lower side comes to it. So it writes
//! on a *tape* which rows are taken ([`symbol`]), and the lower side reads that later. [`first`]
//! makes the state after the sieved columns, and [`step`] goes on by one column.
//!
//! Lines of slope −1 are read in step with the rows, and a proof must know how the two go together.
//! So they share the rows' tape, which is then *woven*. Each column writes one symbol of three fields:
//! the rows passed, one row that was read earlier and waited in a queue (the *echo*), and the lines of
//! slope −1 passed. The fields that carry rows are the *stages*.

mod first;
mod state;
mod step;
mod symbol;

use num_integer::{ExtendedGcd, Integer};
use serde::{Deserialize, Serialize};

use crate::game::{Game, MoveKind, Vector};
use state::Mark;
pub use state::{Packed, State};
pub use step::{Column, Stall, Step};
pub use symbol::Symbol;

/// The most rays off the diagonal, the row included.
pub const MAX_RAYS: usize = 8;
pub const MAX_TAPES: usize = 3;
/// The largest component of a move, and the widest band.
pub const MAX_REACH: i64 = 256;
/// The highest cell above a floor that the machine looks at.
const MAX_HEIGHT: i32 = 4096;

/// The sides, as indices. A game without a diagonal has only the lower.
pub const LOWER: usize = 0;
pub const UPPER: usize = 1;
/// The row is the first ray, and its tape the first tape.
pub const ROW: usize = 0;

/// Where a ray's slope lies among the beams'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Under,
    Between,
    Over,
}

/// How the sides keep track of a ray other than the row. A poor choice can only stall the machine.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Watch {
    pub place: Place,
    /// For each side, how many levels it remembers behind its floor, or its ceiling if levels fall upwards.
    pub slack: [u16; 2],
}

/// A ray that is neither the column nor parallel to the diagonal.
#[derive(Clone, Debug)]
pub struct Ray {
    pub c: i32,
    pub d: i32,
    /// The greatest common divisor of `c` and `d`, and the inverse of `d/gcd` modulo `c/gcd`.
    gcd: i32,
    inverse: i32,
    /// For each side, the sign that makes the levels of its positions grow.
    sign: [i32; 2],
    slack: [i32; 2],
    /// The side that meets the lines after the other has left them, and the tape that tells it.
    pub reader: Option<(usize, usize)>,
}

impl Ray {
    /// A number that is constant along each line.
    pub fn level(&self, side: usize, dx: i32, dy: i32) -> i32 {
        self.sign[side] * (self.c * dy - self.d * dx)
    }

    fn is_read_by(&self, side: usize) -> bool {
        self.reader.is_some_and(|(reader, _)| reader == side)
    }

    /// Each line at a level, as its cell in the next `c` columns. Both sides get the same order.
    fn lines(&self, side: usize, level: i32, phase: i32) -> impl Iterator<Item = (i32, i32)> {
        // A cell is at the level only if `d·dx ≡ −sign·level` modulo `c`.
        let spacing = self.c / self.gcd;
        let dx = -(self.sign[side] * level / self.gcd % spacing) * self.inverse;
        let residues = ((dx + phase).rem_euclid(spacing)..self.c).step_by(spacing as usize);
        residues.filter_map(move |residue| {
            let dx = (residue - phase).rem_euclid(self.c);
            let (dy, rest) = (self.sign[side] * level + self.d * dx).div_rem(&self.c);
            (rest == 0).then_some((dx, dy))
        })
    }
}

#[derive(Clone, Debug)]
pub struct Machine {
    /// The first families of moves; those along the diagonal follow, and last the single moves.
    pub rays: Vec<Ray>,
    /// For each family, the step that carries its attacks on for ever. Single moves have none.
    pub steps: Vec<Option<(i32, i32)>>,
    /// The first cells that a position attacks, measured from it.
    pub seeds: Vec<Mark>,
    /// The `k` of the shortest step `(k,k)`.
    pub diagonal: Option<i32>,
    /// The rays whose lines share levels are told apart by the column modulo this.
    period: i32,
    /// For each tape, the queue into which each field of a symbol is read.
    pub tapes: Vec<Vec<usize>>,
}

/// The rays of a game that need a [`Watch`], by increasing slope.
pub fn further_rays(game: &Game) -> impl Iterator<Item = Vector> {
    let is_further = |ray: &Vector| ray.x != 0 && ray.y != 0 && ray.x != ray.y;
    game.rays().iter().copied().filter(is_further)
}

/// Misère play and terminal sets change only the first columns, which are sieved.
pub fn check_rules(game: &Game) -> Result<(), String> {
    match game.changes_only_the_start() {
        false => game
            .require_plain("the machine")
            .map_err(|why| why.to_string()),
        true if game.ending().reach() <= MAX_REACH as u64 => Ok(()),
        true => Err(format!(
            "its terminal set reaches past the limit of {MAX_REACH}"
        )),
    }
}

impl Machine {
    /// The error is a sentence on what the game or the watches lack.
    pub fn new(game: &Game, watches: &[Watch]) -> Result<Self, String> {
        check_rules(game)?;
        let small = |Vector { x, y }: Vector| match x.max(y.abs()) {
            0..=MAX_REACH => Ok((x as i32, y as i32)),
            _ => Err(format!("a move reaches past the limit of {MAX_REACH}")),
        };
        // Each family with its step and its seeds.
        let mut diagonals = Vec::new();
        let mut singles = Vec::new();
        for kind in game.moves() {
            match kind {
                MoveKind::Ray(ray) if ray.x == ray.y => {
                    diagonals.push((Some(small(ray)?), vec![small(ray)?]));
                }
                MoveKind::Ray(_) => {}
                MoveKind::Single(single) => singles.push(small(single)?),
                MoveKind::Cone { .. } => return Err("its moves fill a cone, not lines".into()),
                MoveKind::Band(width) => {
                    let (_, width) = small(Vector::new(0, width as i64))?;
                    let first = |offset: i32| ((-offset).max(1), (offset + 1).max(0));
                    diagonals.push((Some((1, 1)), (-width..=width).map(first).collect()));
                }
            }
        }
        let diagonal = diagonals.first().and_then(|(step, _)| *step);

        if further_rays(game).count() != watches.len() {
            return Err("each further ray needs one watch".into());
        }
        if watches.len() >= MAX_RAYS {
            let limit = MAX_RAYS - 1;
            return Err(format!("the limit is {limit} rays off the diagonal"));
        }
        let row = Watch {
            place: Place::Under,
            slack: [0, 0],
        };
        let further = further_rays(game).zip(watches.iter().copied());
        let (mut rays, mut period) = (Vec::new(), 1);
        let mut tapes: Vec<Vec<usize>> = Vec::new();
        for (ray, watch) in [(Vector::ROW, row)].into_iter().chain(further) {
            let (c, d) = small(ray)?;
            let (sign, reader) = match watch.place {
                Place::Under => ([1, 1], Some(LOWER)),
                Place::Between => ([-1, 1], None),
                Place::Over => ([-1, -1], Some(UPPER)),
            };
            let reader = reader.filter(|_| diagonal.is_some()).map(|reader| {
                // Lines of slope −1 are read in step with the rows, so they share the rows' tape.
                if d == -c && reader == LOWER {
                    if tapes[ROW].len() == 1 {
                        tapes[ROW].insert(0, watches.len() + 1);
                    }
                    tapes[ROW].push(rays.len());
                    return (reader, ROW);
                }
                tapes.push(vec![rays.len()]);
                (reader, tapes.len() - 1)
            });
            let ExtendedGcd {
                gcd, y: inverse, ..
            } = c.extended_gcd(&d);
            if gcd > 1 {
                period = period.lcm(&c).min(MAX_HEIGHT);
            }
            let slack = watch.slack.map(i32::from);
            rays.push(Ray {
                c,
                d,
                gcd,
                inverse,
                sign,
                slack,
                reader,
            });
        }
        if tapes.len() > MAX_TAPES {
            return Err(format!(
                "its rays need more tapes than the limit of {MAX_TAPES}"
            ));
        }
        if period == MAX_HEIGHT {
            return Err("too many of its rays are multiples of shorter vectors".into());
        }

        let lines = rays.iter().map(|ray| (ray.c, ray.d));
        let families = lines
            .map(|step| (Some(step), vec![step]))
            .chain(diagonals)
            .chain([(None, singles)]);
        let (mut steps, mut seeds) = (Vec::new(), Vec::new());
        for ((step, cells), family) in families.zip(0..) {
            steps.push(step);
            seeds.extend(cells.into_iter().map(|(dx, dy)| Mark { dx, dy, family }));
        }
        Ok(Self {
            rays,
            steps,
            seeds,
            diagonal: diagonal.map(|(k, _)| k),
            period,
            tapes,
        })
    }

    pub fn sides(&self) -> usize {
        1 + usize::from(self.diagonal.is_some())
    }

    pub fn tapes(&self) -> usize {
        self.tapes.len()
    }

    /// The fields of a symbol on this tape.
    pub fn fields(&self, tape: usize) -> usize {
        self.tapes[tape].len()
    }

    /// How many of the first tape's fields carry the rows: a woven tape has them again as an echo.
    pub fn stages(&self) -> usize {
        self.tapes.first().map_or(0, |fields| fields.len().min(2))
    }

    /// About what a step from this state costs, in the marks and bits that it moves.
    pub fn cost(&self, state: &State) -> u64 {
        let marks = state.sides.iter().map(|side| side.marks.len());
        let taped = self.rays[1..].iter().filter(|ray| ray.reader.is_some());
        let lines = taped.map(|ray| (ray.c + ray.d.abs()) as usize);
        (self.seeds.len() + marks.chain(lines).sum::<usize>()) as u64
    }

    /// The queue of the rows that wait to be written a second time.
    pub fn echo(&self) -> usize {
        self.rays.len()
    }
}
