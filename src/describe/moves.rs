//! Which moves lead from one P-position to another. Any other can be adjoined to the game without
//! changing its P-positions.
//!
//! Within a beam, the factors of a morphism have all differences. The beams part, so the sieve sees
//! every short move between them.

use itertools::iproduct;
use num_traits::ToPrimitive;
use rustc_hash::FxHashSet;

use super::derive;
use super::morphism::Morphism;
use crate::game::{Game, MoveKind, Vector};
use crate::prove::check::certificate::{Certificate, Line};
use crate::prove::check::machine::Step;
use crate::prove::edges::Edges;
use crate::prove::search::positions;
use crate::{Control, Error, Result};

/// The longest move that is looked for among the factors of a morphism.
pub const MAX_MOVE: u64 = 200;
/// The columns that are searched for a move which the graph of an invariant cannot rule out.
const WITNESS_COLUMNS: usize = 1 << 17;
/// The memory of each search for a proof or a morphism, when games are compared.
pub const MEMORY: u64 = 100_000_000;

type Moves = FxHashSet<Vector>;

/// A beam's slope and the width of its strip. They only say how far to look, with room to spare.
fn strip(line: &Line) -> (f64, f64) {
    let width = (&line.offset[1] - &line.offset[0]).to_f64();
    (line.slope.to_f64(), width.unwrap_or(f64::INFINITY) + 0.01)
}

/// A column from which on `kind` of move joins no two beams. A ray must lie between them.
fn last_crossing(lines: &[Line], kind: MoveKind) -> Option<u64> {
    let [lower, upper] = lines else {
        return Some(0);
    };
    let ((low, lower_width), (high, upper_width)) = (strip(lower), strip(upper));
    let width = lower_width + upper_width;
    let column = match kind {
        MoveKind::Single(Vector { x, y }) => {
            x as f64 + (y.abs() as f64 + high * x as f64 + width) / (high - low)
        }
        MoveKind::Ray(ray) => width / (high - ray.slope()).min(ray.slope() - low),
        MoveKind::Band(_) | MoveKind::Cone { .. } => return None,
    };
    let is_usable = (0.0..1e9).contains(&column);
    is_usable.then(|| (1.01 * column) as u64 + 2)
}

/// The differences within a beam, after the opening, that span at most `reach` columns.
fn by_morphism(morphism: &Morphism, reach: usize, control: &Control) -> Result<Option<Moves>> {
    morphism.with_factors(reach + 1, control, |factors| {
        let mut moves = Moves::default();
        for word in &factors.words {
            control.check()?;
            let own = morphism.coding[word[0] as usize].len();
            let codes = Vec::from_iter(morphism.codes(word.iter().copied()).take(own + reach));
            for (first, &[side, height, ..]) in codes[..own].iter().enumerate() {
                let mut floor = -i64::from(height);
                for (x, code) in (0..=reach as i64).zip(&codes[first..]) {
                    if code[0] == side && x > 0 {
                        moves.insert(Vector::new(x, floor + i64::from(code[1])));
                    }
                    floor += i64::from(code[2 + side as usize]);
                }
            }
        }
        Ok(Some(moves))
    })
}

/// The same along all paths of an invariant's graph, which may include some that never occur.
fn by_graph(graph: &[Edges], reach: u64, control: &Control) -> Result<Moves> {
    let mut moves = Moves::default();
    for side in 0..2 {
        // A node, and the side's floor there above the earlier P-position.
        let first = graph.iter().flatten().filter(|it| it.0.column.side == side);
        let first = first.map(|(it, to)| (*to, it.column.rises[side] - it.column.height));
        let mut ends = FxHashSet::from_iter(first);
        for x in 1..=reach as i64 {
            control.check()?;
            for (node, floor) in std::mem::take(&mut ends) {
                for (Step { column, .. }, to) in &graph[node] {
                    if column.side == side {
                        moves.insert(Vector::new(x, (floor + column.height).into()));
                    }
                    ends.insert((*to, floor + column.rises[side]));
                }
            }
        }
    }
    Ok(moves)
}

/// The moves with both parts from 1 to `most` that `game` lacks and that join no two P-positions.
/// `theorem` and `morphism` are about a game with the same P-positions.
pub fn adjoinable(
    game: &Game,
    most: u64,
    theorem: &Certificate,
    morphism: Option<&Morphism>,
    control: &Control,
) -> Result<Vec<Vector>> {
    // From column `early` on, only the moves that are `joined` or `possible` lie within a beam.
    let (mut joined, possible, early) = if let Some(morphism) = morphism
        && let Some(exact) = by_morphism(morphism, most as usize, control)?
    {
        (
            exact,
            Moves::default(),
            morphism.opening.first_heights.len(),
        )
    } else if let Some(argument) = theorem.machine() {
        let possible = by_graph(&argument.edges(control)?, most, control)?;
        let early = WITNESS_COLUMNS.max(argument.start.run().heights.len());
        (Moves::default(), possible, early)
    } else {
        let why = "they need the factors of a morphism, which are too many";
        return Err(Error::undecided(why));
    };
    let longest = MoveKind::Single(Vector::new(most as i64, most as i64));
    let crossing = last_crossing(theorem.lines(), longest).expect("the beams of a machine part");
    let early = positions(game, crossing.max(early as u64 + most + 1), control)?;
    let has_moves = |(_, [x, y]): &(usize, &[u64; 2])| !game.ending().contains(*x, *y);
    for (index, &[x, y]) in early.iter().enumerate().filter(has_moves) {
        control.check()?;
        let near = early[..index]
            .iter()
            .rev()
            .take_while(|to| x - to[0] <= most);
        let steps = near.map(|to| Vector::new((x - to[0]) as i64, y as i64 - to[1] as i64));
        joined.extend(steps.filter(|step| (1..=most as i64).contains(&step.y)));
    }
    let all = iproduct!(1..=most as i64, 1..=most as i64).map(|(x, y)| Vector::new(x, y));
    let moves = Vec::from_iter(all.filter(|it| !game.allows(*it) && !joined.contains(it)));
    match moves.iter().find(|it| possible.contains(it)) {
        Some(open) => Err(Error::undecided(format!(
            "without a morphism it stays open whether {open} joins two P-positions"
        ))),
        None => Ok(moves),
    }
}

/// The moves of `other` that `game` may lack.
pub fn further(game: &Game, other: &Game) -> Vec<MoveKind> {
    // Bands and cones are convex, so a near and a far multiple decide a ray.
    let has = |own: MoveKind, kind: MoveKind| match kind {
        MoveKind::Single(single) => own.allows(single),
        MoveKind::Ray(ray) => own.allows(ray) && own.allows(Vector::new(ray.x << 30, ray.y << 30)),
        MoveKind::Band(_) | MoveKind::Cone { .. } => kind == own,
    };
    let lacks = |&kind: &MoveKind| !game.moves().any(|own| has(own, kind));
    other.moves().filter(lacks).collect()
}

/// A column from which on none of these moves joins two P-positions of the theorem's game, if that
/// can be shown. A morphism is looked for only if the strips do not show it.
pub fn idle_from(
    theorem: &Certificate,
    moves: &[MoveKind],
    control: &Control,
) -> Result<Option<u64>> {
    let (mut column, mut close) = (0, Vec::new());
    for &kind in moves {
        let (step, most, crossing) = match (kind, last_crossing(theorem.lines(), kind)) {
            (MoveKind::Ray(ray), Some(crossing)) => (ray, MAX_MOVE as i64 + 1, crossing),
            (MoveKind::Single(single), Some(crossing)) => (single, 1, crossing),
            _ => return Ok(None),
        };
        column = column.max(crossing);
        for (slope, width) in theorem.lines().iter().map(strip) {
            let fits_in_strip = |it: &Vector| (it.y as f64 - slope * it.x as f64).abs() <= width;
            let multiples = (1..=most).map(|k| Vector::new(k * step.x, k * step.y));
            close.extend(multiples.take_while(fits_in_strip));
        }
    }
    let Some(reach) = close.iter().map(|it| it.x as u64).max() else {
        return Ok(Some(column));
    };
    if reach <= MAX_MOVE
        && let Ok(morphism) = derive::found(derive::morphism(theorem, MEMORY, control))?
        && let Some(joined) = by_morphism(&morphism, reach as usize, control)?
        && !close.iter().any(|it| joined.contains(it))
    {
        let opening = morphism.opening.first_heights.len() as u64;
        return Ok(Some(column.max(opening + reach + 1)));
    }
    Ok(None)
}
