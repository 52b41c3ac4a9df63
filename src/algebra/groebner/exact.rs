//! The route through Buchberger's algorithm, in which no step rests on chance.

use super::buchberger::Buchberger;
use super::domain::{Domain, Integers};
use super::hilbert::size;
use super::quotient::{Algebra, Products, Separator, Staircase, change_order};
use super::{Basis, Engine, Solutions, converted_polynomials};
use crate::algebra::multivariate::{Order, System};
use crate::{Control, Result};

/// The work, in products of words, that is spent on a proof that was not asked for: a few
/// hundredths of a second.
const QUICK_BUDGET: u64 = 1_500_000;

/// The largest quotient in which exact linear algebra is quick.
pub(super) const QUICK_DEGREE: usize = 32;

/// How long to keep at it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// End with [`Error::Limit`](crate::Error::Limit) unless the answer comes at once. It is counted, not timed.
    Quick,
    Unlimited,
}

pub(super) fn basis<D: Domain>(
    domain: D,
    system: &System,
    order: Order,
    effort: Effort,
    control: &Control,
) -> Result<Basis> {
    let count = system.variables.len();
    let budget = match effort {
        Effort::Quick => QUICK_BUDGET,
        Effort::Unlimited => u64::MAX,
    };
    let mut graded = Buchberger::run(domain, system, Order::Grevlex, budget, control)?;
    let size = size(&graded.leads(), count, control)?;
    let polynomials = if order == Order::Grevlex || size.dimension.is_none() {
        graded.basis()
    } else if size.is_small() && (effort == Effort::Unlimited || size.degree <= QUICK_DEGREE.into())
    {
        let staircase = Staircase::new(&graded.leads());
        let products = staircase.products(&Vec::from_iter(0..count));
        let converted = change_order(
            &algebra(domain, &mut graded, &staircase, &products)?,
            order,
            control,
        )?;
        let coefficients = converted
            .coefficients
            .iter()
            .map(|vector| domain.integers(vector))
            .collect();
        converted_polynomials(&converted.leads, &converted.staircase, coefficients)
    } else {
        let homogeneous = system.homogenised(&graded.basis());
        Buchberger::run(domain, &homogeneous, order, budget, control)?
            .dehomogenised()?
            .basis()
    };
    Ok(Basis::new(
        system,
        order,
        Engine::Buchberger,
        polynomials,
        size,
    ))
}

pub(super) fn parametrise(
    system: &System,
    wanted: &[usize],
    control: &Control,
) -> Result<Solutions> {
    let mut graded = Buchberger::run(Integers, system, Order::Grevlex, u64::MAX, control)?;
    let size = size(&graded.leads(), system.variables.len(), control)?;
    if let Some(solutions) = size.without_parametrisation()? {
        return Ok(solutions);
    }
    let staircase = Staircase::new(&graded.leads());
    let products = staircase.products(wanted);
    let algebra = algebra(Integers, &mut graded, &staircase, &products)?;
    let (weights, representation) = Separator::new(&algebra, wanted, control).search()?;
    Ok(Solutions::finite(representation, &weights))
}

fn algebra<'a, D: Domain>(
    domain: D,
    graded: &mut Buchberger<'_, D>,
    staircase: &Staircase,
    products: &'a Products,
) -> Result<Algebra<'a, D>> {
    let forms = products
        .border
        .iter()
        .map(|monomial| graded.normal_form(monomial, staircase));
    Ok(Algebra::new(
        domain,
        products,
        forms.collect::<Result<_>>()?,
    ))
}
