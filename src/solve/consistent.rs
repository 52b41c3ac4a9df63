//! The consistent dominant set, with proof: its solution is certified, and no other move splits it.

use std::cmp::Ordering;

use super::exact;
use crate::algebra::expr::Expr;
use crate::arith::Ball;
use crate::game::{Game, Vector};
use crate::theory::{Approximation, Certified, Direction, DominantSet, Formulas};
use crate::{Control, Error, Result};

/// The precisions of the search, in bits.
const PRECISIONS: [u32; 5] = [53, 104, 256, 512, 1024];
/// A load that equals 1 to this many bits is compared with 1 exactly.
const TIE_BITS: u32 = 512;

/// The valid solution of the one subset of `candidates` that none of them splits.
pub(crate) fn certified_solution(candidates: &DominantSet, control: &Control) -> Result<Certified> {
    let mut best = Approximation::nim();
    'search: for bits in PRECISIONS {
        best.improve(candidates, bits, control)?;
        if let Some(mut solution) = Certified::near(&best.set, &best.slopes, 2 * bits + 64) {
            for direction in candidates.directions() {
                if splits(&mut solution, direction, control)? {
                    continue 'search;
                }
            }
            return Ok(solution);
        }
    }
    // There is one: see docs/theory/uniqueness.md.
    let [.., bits] = PRECISIONS;
    Err(Error::bug(format!(
        "the search did not find the dominant set, even with {bits} bits"
    )))
}

/// The same for the moves of a game, to this many bits.
pub(super) fn of_game(game: &Game, bits: u32, control: &Control) -> Result<Certified> {
    crate::theory::require_lines(game)?;
    let mut solution = certified_solution(&DominantSet::candidates(game), control)?;
    solution.refine(bits, control)?;
    Ok(solution)
}

/// The moves of a game that split a solution.
pub(super) fn splitters(
    solution: &mut Certified,
    game: &Game,
    control: &Control,
) -> Result<Vec<Vector>> {
    let mut found = Vec::new();
    for direction in Direction::all_of(game) {
        found.extend(splits(solution, &direction, control)?.then_some(direction.vector));
    }
    Ok(found)
}

/// Whether the load of `direction` exceeds 1, decided exactly if no enclosure tells.
pub(super) fn splits(
    solution: &mut Certified,
    direction: &Direction,
    control: &Control,
) -> Result<bool> {
    let mut dominant = solution.set.directions().iter();
    if let Some(parallel) = dominant.find(|it| it.is_parallel_to(direction)) {
        return Ok(parallel.weight > direction.weight);
    }
    'refine: for bits in (6..).map(|power| 1 << power) {
        solution.refine(bits, control)?;
        let is_proved_zero = |value: &dyn Fn(Formulas) -> Expr| match bits {
            ..TIE_BITS => Ok(false),
            _ => exact::is_zero(solution, value(Formulas::new(&solution.set)), control),
        };
        let Some((below, loads)) = solution.loads(direction) else {
            // Along a beam the load is infinite.
            let (beam, slope) = (solution.set.beam_around(direction), direction.slope());
            if is_proved_zero(&|it| it.slopes[beam].clone() - Expr::constant(slope.clone()))? {
                break;
            }
            continue;
        };
        let excess = loads.map(|load| (load - &Ball::integer(1, bits)).sign());
        if excess.contains(&Some(Ordering::Greater)) {
            break;
        }
        for side in (0..2).filter(|&side| excess[side].is_none()) {
            if !is_proved_zero(&|it| it.loads(direction, below)[side].clone() - Expr::integer(1))? {
                continue 'refine;
            }
        }
        return Ok(false);
    }
    Ok(true)
}
