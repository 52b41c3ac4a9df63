//! The exact routes: which one to take, and what is done with its parametrisation.

use std::sync::{Mutex, PoisonError};

use super::solution::Factorisation;
use super::{Method, roots};
use crate::algebra::expr::{Evaluator, Expr, Rationals};
use crate::algebra::field::{Identified, KnownSolution, Problem, Rigour, identify};
use crate::algebra::groebner::{self, Engine, Solutions};
use crate::algebra::univariate::RealAlgebraic;
use crate::algebra::{Guarantee, Parametrisation};
use crate::theory::{Certified, DominantSet, Formulas, Saturation};
use crate::{Control, Error, Result};

/// About how many complex solutions a system has, by its number of unknowns. These only estimate
/// costs; no answer depends on them.
const DEGREES: [u32; 8] = [1, 1, 2, 7, 34, 214, 1652, 15_000];
const SYMMETRIC_DEGREES: [u32; 6] = [1, 2, 8, 60, 650, 9000];
const SYMMETRIC_ODD_DEGREES: [u32; 5] = [1, 3, 20, 200, 2500];
/// Up to this estimated degree a proof takes a fraction of a second.
const CHEAP_PROOF_DEGREE: u32 = 64;
/// Below this estimated degree F4 is done before path tracking has its roots.
const ROOTS_FROM_DEGREE: u32 = 300;
/// The automatic method gives up on exact answers that are estimated to take longer.
const AUTO_SECONDS: f64 = 60.0;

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

/// `None` for a system beyond every exact route.
pub(super) fn estimated_degree(set: &DominantSet) -> Option<u32> {
    let table: &[u32] = match (set.is_symmetric(), set.beams().is_multiple_of(2)) {
        (false, _) => &DEGREES,
        (true, true) => &SYMMETRIC_DEGREES,
        (true, false) => &SYMMETRIC_ODD_DEGREES,
    };
    table.get(set.unknowns()).copied()
}

pub(super) fn is_cheap_to_prove(set: &DominantSet) -> bool {
    estimated_degree(set).is_some_and(|degree| degree <= CHEAP_PROOF_DEGREE)
}

/// A fit to the times of the roots route on one core.
fn estimated_seconds(set: &DominantSet, degree: u32) -> f64 {
    let height = f64::from(set.height()) / set.directions().len().max(1) as f64;
    (f64::from(degree) / 400.0).powi(2) * height.max(1.0).powf(1.5)
}

/// The route for a method, or `None` for a numeric answer.
pub(super) fn choose(method: Method, insist: bool, set: &DominantSet) -> Result<Option<Route>> {
    let degree = estimated_degree(set);
    let is_quick = degree.is_some_and(|degree| estimated_seconds(set, degree) <= AUTO_SECONDS);
    if method == Method::Numeric || (method == Method::Auto && !insist && !is_quick) {
        return Ok(None);
    }
    let degree = degree.ok_or_else(|| {
        Error::limit(format!(
            "exact answers are limited to {} beams, or {} if they are symmetric, and this solution has {}; the \
             numeric method has no such limit",
            DEGREES.len() - 1,
            2 * (SYMMETRIC_DEGREES.len() - 1),
            set.beams()
        ))
    })?;
    Ok(Some(match method {
        Method::Buchberger => Route::Groebner(Engine::Buchberger),
        Method::Roots => Route::Roots,
        Method::Auto if degree >= ROOTS_FROM_DEGREE => Route::Roots,
        _ => Route::Groebner(Engine::F4),
    }))
}

pub(super) fn guarantee(rigour: Rigour) -> Guarantee {
    match rigour {
        Rigour::Proved => Guarantee::Proved,
        Rigour::Probable => Guarantee::Probable,
    }
}

pub(super) struct Exact {
    pub(super) slopes: Vec<RealAlgebraic>,
    pub(super) densities: Vec<RealAlgebraic>,
    pub(super) factorisation: Option<Factorisation>,
    /// The method that gave the answer.
    pub(super) method: Method,
}

pub(super) fn beams(
    solution: &Certified,
    route: Route,
    rigour: Rigour,
    control: &Control,
) -> Result<Exact> {
    let Formulas {
        slopes, densities, ..
    } = Formulas::new(solution.set());
    let (
        Identified {
            factors,
            chosen,
            values: mut slopes,
        },
        method,
    ) = exact_values(
        solution,
        &[slopes, densities].concat(),
        route,
        rigour,
        control,
    )?;
    let densities = slopes.split_off(solution.set().beams());
    Ok(Exact {
        slopes,
        densities,
        factorisation: (!factors.is_empty()).then_some(Factorisation { factors, chosen }),
        method,
    })
}

/// Whether an expression in the unknowns is zero at the solution, by proof.
pub(super) fn is_zero(solution: &Certified, value: Expr, control: &Control) -> Result<bool> {
    let Ok(Some(route)) = choose(Method::Auto, true, solution.set()) else {
        return Err(Error::limit(
            "a load cannot be told from 1, and the system is too large to decide that exactly",
        ));
    };
    Ok(
        exact_values(solution, &[value], route, Rigour::Proved, control)?
            .0
            .values[0]
            .sign()
            .is_eq(),
    )
}

fn exact_values(
    solution: &Certified,
    values: &[Expr],
    route: Route,
    rigour: Rigour,
    control: &Control,
) -> Result<(Identified, Method)> {
    let set = solution.set();
    let failed =
        || Error::limit("the exact route did not reach the certified solution; try another method");
    if set.unknowns() == 0 {
        let rational = |value| {
            Evaluator::new(&Rationals, &[])
                .value(value)
                .map(|value| RealAlgebraic::rational(&value))
        };
        let values = values
            .iter()
            .map(rational)
            .collect::<Option<_>>()
            .ok_or_else(failed)?;
        return Ok((
            Identified {
                factors: Vec::new(),
                chosen: 0,
                values,
            },
            route.method(),
        ));
    }
    let root = Mutex::new(solution.root().clone());
    let enclose = |bits| {
        let mut root = root.lock().unwrap_or_else(PoisonError::into_inner);
        root.refine(set, bits, control)?;
        Ok(root
            .enclosure()
            .iter()
            .map(|ball| ball.with_precision(bits + 32))
            .collect())
    };
    let known = KnownSolution {
        enclose: &enclose,
        isolating_box: solution.root().isolating_box(),
    };
    let problem = Problem {
        equations: &Formulas::new(set).equations,
        values,
    };
    let verify = |parametrisation: Parametrisation| {
        identify(&parametrisation, &problem, &known, rigour, control)
    };
    let engine = match route {
        Route::Groebner(engine) => engine,
        Route::Roots => match roots::search(set, verify, control)? {
            Some(identified) => return Ok((identified, Method::Roots)),
            None => Engine::F4,
        },
    };
    let identified = verify(all_solutions(set, engine, control)?.ok_or_else(failed)?)?;
    Ok((
        identified.ok_or_else(failed)?,
        Route::Groebner(engine).method(),
    ))
}

/// The unknown slopes at every complex solution with no density zero; `None` if there is none.
pub(super) fn all_solutions(
    set: &DominantSet,
    engine: Engine,
    control: &Control,
) -> Result<Option<Parametrisation>> {
    for saturation in [Saturation::Densities, Saturation::Full] {
        let system = set.cleared_system(saturation)?;
        let variables = system.variables().len();
        let slopes: Vec<usize> = (variables - set.unknowns()..variables).collect();
        match groebner::parametrise(&system, &slopes, engine, control)? {
            Solutions::None => return Ok(None),
            Solutions::Finite(parametrisation) => return Ok(Some(parametrisation)),
            Solutions::Infinite => {}
        }
    }
    Err(Error::limit(
        "the system has infinitely many complex solutions; try the roots method",
    ))
}
