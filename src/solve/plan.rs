//! Every choice of route and rigour, each with its trade-off.
//!
//! The choices rest on the number of beams and the size of the vectors, never on a clock, so a game
//! takes the same route on every machine. No answer depends on an estimate being right.

use std::fmt;

use super::Method;
use crate::algebra::field::Rigour;
use crate::algebra::groebner::Engine;
use crate::theory::DominantSet;
use crate::{Error, Result, memory};

/// How many complex solutions a generic system has, by its number of unknowns; the large ones are
/// rounded up, since the search for roots first looks for no more. Beyond the tables
/// there is no exact route: the next sizes, from 2,500 to 15,000, have never been seen to end.
const DEGREES: [u32; 7] = [1, 1, 2, 7, 34, 215, 1700];
const SYMMETRIC_DEGREES: [u32; 5] = [1, 2, 8, 60, 650];
const SYMMETRIC_ODD_DEGREES: [u32; 4] = [1, 3, 20, 200];

/// Below this degree F4 is done before path tracking has its roots.
const ROOTS_FROM_DEGREE: u32 = 150;
/// Below this degree F4 is quick enough to take over from roots that cannot be completed.
const BUDGET_FROM_DEGREE: u32 = 300;
/// [`Method::Auto`] gives decimals only if an exact answer would take longer than this.
const AUTO_SECONDS: f64 = 120.0;
/// The time to track one path, for each beam times each unknown, on a core of 2 GHz.
const PATH_SECONDS: f64 = 2e-5;
/// Up to this degree free-form equations are proved unasked. They have no certified box, and so
/// only the long proof.
const FREE_FORM_PROOF_DEGREE: usize = 64;
/// The real solutions of an invalid set only illustrate the verdict, so they get less time.
const ILLUSTRATION_SECONDS: f64 = 10.0;
const ILLUSTRATION_DEGREE: u32 = 250;
/// Buchberger's algorithm, which alone proves that no real solution is missing, is quick while the
/// degree times the bits of the vectors is at most this.
const BUCHBERGER_SIZE: u32 = 300;
/// Shorter work has no watch on its memory: that costs a thread, and surveys solve small games by
/// the thousand.
pub(super) const UNWATCHED_SECONDS: f64 = 0.2;

/// Rounds of the search for roots before it gives up.
pub(super) const MAX_ROUNDS: u32 = 8;
/// How often the precision of the roots' product is raised by half before they are doubted.
pub(super) const MAX_RAISES: usize = 9;
/// The bits by which a number must agree with a fraction, beyond those that the fraction explains.
const SPARE_BITS: u32 = 100;
/// The traces' denominator has at most about one bit for this many roots times bits of the vectors.
const SIZE_PER_TRACE_BIT: u32 = 12;

/// A way to all complex solutions.
#[derive(Clone, Copy, Debug)]
pub(super) enum Route {
    Groebner(Engine),
    Roots,
}

impl Route {
    pub(super) fn method(self) -> Method {
        match self {
            Self::Groebner(Engine::Buchberger) => Method::Buchberger,
            Self::Groebner(_) => Method::F4,
            Self::Roots => Method::Roots,
        }
    }
}

/// How an exact answer is sought.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) route: Route,
    /// The paths that the roots route may track, or their equal in other work, before decimals are
    /// given instead. Without a budget, F4 takes over from roots that cannot be completed.
    pub(super) budget: Option<f64>,
    pub(super) estimate: Estimate,
}

/// What an exact answer is expected to take, to within a factor of about three. The time is that of
/// [`Method::Roots`] on one core; the Gröbner methods are far slower on large systems.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    degree: u32,
    pub(super) seconds: f64,
    pub(super) bytes: u64,
}

impl Estimate {
    /// Whether the work would take longer than [`Method::Auto`] allows.
    pub(super) fn is_long(&self) -> bool {
        self.seconds > AUTO_SECONDS
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (degree, bytes) = (self.degree, memory::describe(self.bytes));
        let time = match self.seconds {
            ..120.0 => format!("{:.0} seconds", self.seconds),
            120.0..7200.0 => format!("{:.0} minutes", self.seconds / 60.0),
            _ => format!("{:.0} hours", self.seconds / 3600.0),
        };
        write!(
            f,
            "degree about {degree}, roughly {time} of CPU time and {bytes} of memory"
        )
    }
}

/// `None` for a system beyond every exact route.
pub(super) fn estimated_degree(set: &DominantSet) -> Option<u32> {
    let table: &[u32] = match (set.is_symmetric(), set.beams().is_multiple_of(2)) {
        (false, _) => &DEGREES,
        (true, true) => &SYMMETRIC_DEGREES,
        (true, false) => &SYMMETRIC_ODD_DEGREES,
    };
    table.get(set.unknowns()).copied()
}

/// A fit to runs of the roots route, with the proof.
fn estimate(set: &DominantSet) -> Option<Estimate> {
    let degree = estimated_degree(set)?;
    let size = f64::from(degree);
    let height = (f64::from(set.height()) / set.directions().len().max(1) as f64).max(1.0);
    Some(Estimate {
        degree,
        seconds: 1.8 * (size / 400.0).powi(2) * (size / 2000.0).max(1.0) * height.powf(1.5),
        bytes: (3.0 * set.beams() as f64 * size * size * height) as u64,
    })
}

/// The plan for a valid solution, or `None` for decimals only.
pub(super) fn exact(method: Method, prove: bool, set: &DominantSet) -> Result<Option<Plan>> {
    let (estimate, may_give_up) = (estimate(set), method == Method::Auto && !prove);
    if method == Method::Numeric || (may_give_up && estimate.is_none_or(|it| it.is_long())) {
        return Ok(None);
    }
    let estimate = estimate.ok_or_else(|| {
        Error::limit(format!(
            "exact answers are limited to {} beams, or {} if they are symmetric, and this solution has {}, which \
             would take too long; `method=numeric` gives certified decimals at any size",
            DEGREES.len() - 1,
            2 * (SYMMETRIC_DEGREES.len() - 1),
            set.beams()
        ))
    })?;
    let route = match method {
        Method::Buchberger => Route::Groebner(Engine::Buchberger),
        Method::Roots => Route::Roots,
        Method::Auto if estimate.degree >= ROOTS_FROM_DEGREE => Route::Roots,
        _ => Route::Groebner(Engine::F4),
    };
    let path_seconds = PATH_SECONDS * (set.beams() * set.unknowns()) as f64;
    Ok(Some(Plan {
        route,
        budget: (may_give_up && estimate.degree >= BUDGET_FROM_DEGREE)
            .then_some(AUTO_SECONDS / 2.0 / path_seconds),
        estimate,
    }))
}

/// The precision of the trace test. Each round with no new root raises it, in case it was the
/// precision that was lacking and not a root.
pub(super) fn trace_bits(set: &DominantSet, roots: u32, idle_rounds: u32) -> u32 {
    (SPARE_BITS + 2 * roots * set.height() / SIZE_PER_TRACE_BIT) * (idle_rounds + 2) / 2
}

/// The first precision at which the roots are multiplied out. It must cover the growth and the
/// leading coefficient, which tends to have three to five times the bits of the traces' denominator.
pub(super) fn product_bits(growth_bits: u32, denominator_bits: u32) -> u32 {
    growth_bits + 3 * denominator_bits + growth_bits.min(2 * denominator_bits) + SPARE_BITS
}

/// The engine that lists the real solutions of an invalid set, if that is worth its time.
pub(super) fn illustration(method: Method, set: &DominantSet) -> Option<Engine> {
    let estimate = estimate(set).filter(|estimate| estimate.degree <= ILLUSTRATION_DEGREE)?;
    match method {
        Method::Buchberger => Some(Engine::Buchberger),
        _ if estimate.degree * set.height() <= BUCHBERGER_SIZE => Some(Engine::Buchberger),
        Method::Auto | Method::Numeric if estimate.seconds > ILLUSTRATION_SECONDS => None,
        _ => Some(Engine::F4),
    }
}

/// The engine for free-form equations.
pub(super) fn free_form_engine(method: Method) -> Result<Engine> {
    match method {
        Method::Buchberger => Ok(Engine::Buchberger),
        Method::Auto | Method::F4 => Ok(Engine::F4),
        Method::Roots | Method::Numeric => Err(Error::input(
            "this method needs dominant vectors; free-form equations are solved by f4 or buchberger",
        )),
    }
}

/// The rigour for free-form equations with this many complex solutions.
pub(super) fn free_form_rigour(prove: bool, solutions: usize) -> Rigour {
    if prove || solutions <= FREE_FORM_PROOF_DEGREE {
        Rigour::Proved
    } else {
        Rigour::Probable
    }
}
