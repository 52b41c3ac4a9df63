//! The exact routes, and what is done with their parametrisation.

use std::sync::{Mutex, PoisonError};

use super::Method;
use super::plan::{self, Plan, Route};
use super::roots::Roots;
use crate::algebra::Parametrisation;
use crate::algebra::expr::{Balls, Evaluator, Expr};
use crate::algebra::field::{Fields, KnownSolution, Problem, RealSolution};
use crate::algebra::groebner::{self, Engine, Solutions};
use crate::algebra::univariate::IntPoly;
use crate::arith::Ball;
use crate::numeric::CertifiedRoot;
use crate::theory::{Certified, DominantSet, Formulas, Saturation};
use crate::{Control, Error, Result, memory};

/// Exact values at a solution, and how they were found.
#[derive(Clone, Debug)]
pub(crate) struct Exact {
    /// All complex solutions.
    pub(crate) fields: Fields,
    pub(crate) identified: RealSolution,
    pub(super) method: Method,
}

/// Whether an expression in the unknowns is zero at the solution, by proof.
pub(super) fn is_zero(solution: &Certified, value: Expr, control: &Control) -> Result<bool> {
    let Ok(Some(plan)) = plan::exact(Method::Auto, true, &solution.set) else {
        return Err(Error::undecided(
            "a load cannot be told from 1, and the system is too large to decide that exactly",
        ));
    };
    let exact = values(solution, &[value], plan, control)?;
    let value = &exact.expect("a proof has no budget").identified.values[0];
    Ok(value.sign().is_eq())
}

/// Expressions in the [coordinates](Formulas::coordinates), at the certified solution; `None` if the
/// plan's budget ran out.
pub(super) fn values(
    solution: &Certified,
    values: &[Expr],
    plan: Plan,
    control: &Control,
) -> Result<Option<Exact>> {
    memory::admit(plan.estimate.bytes, None, "the minimal polynomials")?;
    let set = &solution.set;
    let exact = |fields: Option<Fields>, route: Route| {
        let Some(fields) = fields else {
            return Ok(None);
        };
        let identified = identify(&fields, set, &solution.root, values, control)?;
        let method = route.method();
        Ok(identified.map(|identified| Exact {
            fields,
            identified,
            method,
        }))
    };
    // The size of a Gröbner basis is not foreseen.
    let by_basis = |engine| {
        let find = |control: &Control| all_solutions(set, engine, control);
        let fields = match plan.estimate.seconds < plan::UNWATCHED_SECONDS {
            true => find(control),
            false => memory::watch(None, control, find),
        };
        exact(fields?, Route::Groebner(engine))
    };
    let found = match plan.route {
        _ if set.unknowns() == 0 => {
            let one_point = Parametrisation {
                eliminant: IntPoly::from_small(&[-1, 1]),
                coordinates: Vec::new(),
                form: None,
            };
            exact(Fields::of(one_point, control)?, plan.route)?
        }
        Route::Groebner(engine) => by_basis(engine)?,
        Route::Roots => {
            let verify = |found| exact(Fields::of(found, control)?, Route::Roots);
            let budget = plan.budget.unwrap_or(f64::INFINITY);
            match Roots::new(set, budget, control).complete(verify)? {
                Some(found) => Some(found),
                None if plan.budget.is_some() => return Ok(None),
                None => by_basis(Engine::F4)?,
            }
        }
    };
    let missed = || Error::bug("the exact route did not reach the certified solution");
    found.map(Some).ok_or_else(missed)
}

/// The values at a certified root of the set's system; `None` if it is not among the `fields`.
pub(super) fn identify(
    fields: &Fields,
    set: &DominantSet,
    root: &CertifiedRoot,
    values: &[Expr],
    control: &Control,
) -> Result<Option<RealSolution>> {
    let (refined, formulas) = (Mutex::new(root.clone()), Formulas::new(set));
    let coordinates = &formulas.coordinates();
    // At the precision of its certificate, the root's slopes are known to be apart.
    let least_bits = root.isolating_box().first().map_or(0, Ball::precision);
    let enclose = |bits| {
        let bits = least_bits.max(bits);
        let mut root = refined.lock().unwrap_or_else(PoisonError::into_inner);
        root.refine(set, bits, control)?;
        let rounded = |slope: &Ball| slope.with_precision(bits + 32);
        let slopes = Vec::from_iter(root.enclosure().iter().map(rounded));
        let balls = Balls(bits + 32);
        let mut evaluator = Evaluator::new(&balls, &slopes);
        let point: Option<_> = coordinates.iter().map(|it| evaluator.value(it)).collect();
        point.ok_or_else(|| Error::bug("the enclosures of two certified slopes overlap"))
    };
    let known = KnownSolution {
        enclose: &enclose,
        isolating_box: root.isolating_box(),
    };
    let problem = |equations, values| Problem { equations, values };
    let Some(field) = fields.widened(problem(&formulas.equations, coordinates), &known, control)?
    else {
        return Ok(None);
    };
    field.identify(problem(&set.balance_equations(), values), &known, control)
}

/// The unknown slopes at every complex solution with no density zero; `None` if there is none.
pub(super) fn all_solutions(
    set: &DominantSet,
    engine: Engine,
    control: &Control,
) -> Result<Option<Fields>> {
    let formulas = Formulas::new(set);
    let (equations, values) = (&formulas.equations, &formulas.densities);
    let problem = Problem { equations, values };
    for saturation in [Saturation::Densities, Saturation::Full] {
        let system = set.cleared_system(saturation)?;
        let variables = system.variables().len();
        let slopes: Vec<usize> = (variables - set.unknowns()..variables).collect();
        match groebner::solutions(&system, &slopes, problem, engine, control)? {
            Solutions::None => return Ok(None),
            Solutions::Finite(fields) => return Ok(Some(fields)),
            Solutions::Infinite => {}
        }
    }
    Err(Error::undecided(
        "the system has infinitely many complex solutions; try the roots method",
    ))
}
