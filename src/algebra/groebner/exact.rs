//! The route through Buchberger's algorithm, in which no step rests on chance.

use super::buchberger::Buchberger;
use super::domain::{Domain, Integers};
use super::hilbert::{Size, size};
use super::quotient::{Products, change_order, separate};
use super::{MAX_SOLUTIONS, Solutions};
use crate::algebra::multivariate::{Order, Polynomial, System};
use crate::{Control, Result};

/// How long to keep at it. It is counted, not timed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Effort {
    /// The products of words after which it ends with [`Error::Limit`](crate::Error::Limit).
    budget: u64,
    /// The largest quotient in which exact linear algebra is done.
    pub(super) solutions: usize,
}

/// What is spent on a proof that was not asked for: a few hundredths of a second.
pub(super) const QUICK: Effort = Effort {
    budget: 1_500_000,
    solutions: 32,
};

pub(super) const UNLIMITED: Effort = Effort {
    budget: u64::MAX,
    solutions: MAX_SOLUTIONS,
};

pub(super) fn basis<D: Domain>(
    domain: D,
    system: &System,
    order: Order,
    effort: Effort,
    control: &Control,
) -> Result<(Vec<Polynomial>, Size)> {
    let count = system.variables.len();
    let mut graded = Buchberger::run(domain, system, Order::Grevlex, effort.budget, control)?;
    let size = size(&graded.leads(), count, control)?;
    let polynomials = if order == Order::Grevlex || size.dimension.is_none() {
        graded.basis()
    } else if size.is_at_most(effort.solutions) {
        let products = Products::new(&graded.leads(), &Vec::from_iter(0..count));
        let converted = change_order(&graded.quotient(&products)?, order, control)?;
        let coefficients = converted.coefficients.iter().map(|it| domain.integers(it));
        converted.polynomials(coefficients.collect())
    } else {
        let homogeneous = system.homogenised(&graded.basis());
        Buchberger::run(domain, &homogeneous, order, effort.budget, control)?.basis()
    };
    Ok((polynomials, size))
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
    let products = Products::new(&graded.leads(), wanted);
    separate(&graded.quotient(&products)?, wanted, control).map(Solutions::Finite)
}
