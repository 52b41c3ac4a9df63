//! Whether the P-positions are predicted to approach the lines of a [`Solution`].
//!
//! The prediction is a heuristic: the equations of Theorem 1 are linearised about the solution,
//! and a displacement that outgrows `x` is taken to be one that the game will follow. A *mode* is a
//! solution of the linearised equations. `theory::stability` finds the modes; this file certifies the
//! solution for it, and sets how much work it may do.

use crate::arith::{Float, Scalar};
use crate::solve::{Beam, Solution, certified_solution};
use crate::theory::Certified;
use crate::theory::stability::least_seconds;
pub use crate::theory::stability::{Behaviour, Forecast, Mode, Region, Stability};
use crate::{Control, Error, Result};

/// The precision at which the solution is certified again.
const BITS: u32 = 192;
/// The time, by the cost model, for listing modes when they are the answer, and no window is given.
pub(super) const SEARCH_SECONDS: f64 = 30.0;

/// The forecast alone, without the work of listing stable modes.
pub(crate) fn forecast(
    solution: &Solution,
    window: Option<u64>,
    control: &Control,
) -> Result<Forecast> {
    let bound = Some(0.9);
    let region = Region { window, bound };
    solution.require_equations()?;
    match region.forecast_of_few_beams(&solution.set) {
        Some(forecast) => Ok(forecast),
        None => Ok(search(solution, region, SEARCH_SECONDS, control)?.forecast),
    }
}

/// The forecast, with the modes in `region`: as many as `seconds` allow, unless it has a window.
pub(super) fn search(
    solution: &Solution,
    region: Region,
    seconds: f64,
    control: &Control,
) -> Result<Stability> {
    if !solution.is_valid() {
        return Err(Error::input("only a valid solution has modes"));
    }
    solution.require_equations()?;
    let certified = certify(solution, control)?;
    region.search(&certified, is_symmetric(solution), seconds, control)
}

/// The least time that a search takes on one core, from a cost model: the same on every machine.
pub fn estimated_seconds(solution: &Solution) -> f64 {
    least_seconds(&solution.set, is_symmetric(solution))
}

/// One move without its mirror image is enough to excite the other displacements.
fn is_symmetric(solution: &Solution) -> bool {
    solution.game().is_symmetric() && solution.is_symmetric()
}

/// A beam can lie so close to a vector that the solution's digits do not give the distance.
fn certify(solution: &Solution, control: &Control) -> Result<Certified> {
    let slope = |beam: &Beam| Float::from_rational(&beam.slope.bounds().0, BITS);
    let slopes: Vec<Float> = solution.beams().iter().map(slope).collect();
    let near = Certified::near(&solution.set, &slopes, BITS);
    near.map_or_else(|| certified_solution(&solution.set, control), Ok)
}
