//! Choosing a game's machine, and the column from which its invariant is to hold.

use super::Budget;
use crate::game::{Game, Vector};
use crate::prove::Obstacle;
use crate::prove::check::Stop;
use crate::prove::check::machine::{
    LOWER, Machine, Place, State, UPPER, Watch, check_rules, further_rays,
};
use crate::prove::check::start::{MAX_SIEVED, MAX_START, MAX_SYMBOLS, Start};
use crate::{Control, Result};

/// The most work of the run up to the start.
const MAX_RUN_WORK: u64 = 1 << 26;
/// The symbols read before the start. A later start has shed more of the first irregularities.
const READ_BEFORE_START: u64 = 600;

/// Guesses where a ray lies from the rough `slopes` of the sides. Where a side's anchor can fall
/// back across the ray's lines, it remembers about `margin` more cells' worth of them.
fn watch(ray: Vector, slopes: [f64; 2], margin: u16) -> Watch {
    let is_under = slopes.map(|slope| ray.slope() < slope);
    let place = match is_under {
        [true, _] => Place::Under,
        [false, true] => Place::Between,
        [false, false] => Place::Over,
    };
    let is_steady = [
        ray.y < 0 || (ray.y > ray.x && slopes[LOWER] < slopes[UPPER]),
        ray.y < ray.x,
    ];
    let slack = u16::try_from(ray.x.max(ray.y)).map_or(0, |size| size.saturating_mul(margin));
    Watch {
        place,
        slack: is_steady.map(|is_steady| if is_steady { 0 } else { slack }),
    }
}

/// The game's machine, after as few sieved columns as will do.
pub fn set_up(
    game: &Game,
    margin: u16,
    budget: &mut Budget,
    control: &Control,
) -> Result<Result<Start, Obstacle>> {
    let unsupported = |why| Ok(Err(Obstacle::Unsupported(why)));
    if let Err(why) = check_rules(game) {
        return unsupported(why);
    }
    let positions = super::positions(game, MAX_SIEVED, control)?;
    let last_slope = |is_on_side: fn(u64, u64) -> bool| {
        let last = positions.iter().rfind(|&&[x, y]| is_on_side(x, y));
        last.map_or(1.0, |&[x, y]| y as f64 / x as f64)
    };
    let slopes = match game.rays().iter().any(|ray| ray.x == ray.y) {
        true => [last_slope(|x, y| y < x), last_slope(|x, y| y > x)],
        false => [1.0; 2],
    };
    let watches = Vec::from_iter(further_rays(game).map(|ray| watch(ray, slopes, margin)));
    let machine = match Machine::new(game, &watches) {
        Ok(machine) => machine,
        Err(why) => return unsupported(why),
    };
    let tried = (1..=MAX_SIEVED.ilog2()).map(|log| 1 << log);
    for columns in tried.filter(|&columns| columns >= game.ending().columns()) {
        let early = &positions[..positions.partition_point(|&[x, _]| x < columns)];
        let marks = early.len() as u64 * machine.cost(&State::default());
        if marks > budget.size || !budget.pay(marks) {
            return Ok(Err(Obstacle::NoClosure));
        }
        if machine.first_state(early, columns).is_some() {
            // The checker's sieve takes quadratic time.
            if !budget.pay(game.rays().len() as u64 * early.len() as u64 * columns / 4) {
                return Ok(Err(Obstacle::NoClosure));
            }
            return Ok(Ok(Start::new(game, watches, columns, control)?));
        }
    }
    let why = format!("no block of full diagonals parts its two sides within {MAX_SIEVED} columns");
    unsupported(why)
}

/// Runs until [`READ_BEFORE_START`] symbols of each tape are read, or as far as the limits allow.
/// Also gives the greatest imbalance of the later half. `None` if the machine gets stuck.
pub fn settle(
    start: Start,
    budget: &mut Budget,
    control: &Control,
) -> Result<Option<(Start, u32)>> {
    let machine = start.machine().clone();
    let max_work = MAX_RUN_WORK.min(budget.work / 2);
    // A symbol takes eight bytes, and the run is copied a few times.
    let max_symbols = (budget.size / 16).min(MAX_SYMBOLS as u64 / 2);
    let (mut imbalance, mut work) = (0, 0);
    let start = start.run_while(control, |run| {
        work += machine.cost(&run.state);
        let read = run.heads[..machine.tapes()].iter().min();
        let read = *read.unwrap_or(&run.heights.len());
        let progress = [
            (read as u64, READ_BEFORE_START),
            (run.heights.len() as u64, MAX_START),
            (run.symbols() as u64, max_symbols),
            (work, max_work),
        ];
        if progress.iter().any(|&(done, all)| done >= all / 2) {
            imbalance = imbalance.max(super::closure::imbalance(&run.state));
        }
        progress.iter().all(|(done, all)| done < all)
    });
    budget.pay(work);
    match start {
        Err(Stop::Flaw(_)) => Ok(None),
        start => Ok(Some((start?, imbalance))),
    }
}
