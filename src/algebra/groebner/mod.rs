//! Gröbner bases, and the solutions of polynomial systems.
//!
//! There are two [engines](Engine). Both compute a grevlex basis first; if there are finitely many
//! solutions, other orders and the solutions themselves follow by linear algebra in the quotient.
//! If not, other orders are reached through the homogenised ideal.
//!
//! `exact` drives `buchberger` over a `domain`. `modular` drives `f4`, and `reconstruction` lifts
//! its images to the rationals. They share `monomials`, `pairs`, `hilbert` and `quotient`.

mod accumulator;
mod answer;
mod buchberger;
mod domain;
mod exact;
mod f4;
mod hilbert;
mod modular;
mod monomials;
mod pairs;
mod quotient;
mod reconstruction;
mod register;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use super::field::{Fields, Problem, Rigour};
use super::multivariate::{Order, Polynomial, System};
use super::univariate::IntPoly;
use super::{Coordinate, Guarantee, Parametrisation};
use crate::arith::Int;
use crate::arith::modular::PrimeField;
use crate::{Control, Error, Result, memory};
pub use answer::Answer;
use domain::Integers;
use exact::{QUICK, UNLIMITED};
use hilbert::Size;
use modular::Modular;

/// The most complex solutions, counted with multiplicity, of a system that is to be solved.
const MAX_SOLUTIONS: usize = 10_000;

/// How often solutions that fail their check are sought with other primes.
const MAX_ROUNDS: u32 = 4;

/// An algorithm for Gröbner bases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// Buchberger's algorithm in exact arithmetic. Its answers are proved.
    Buchberger,
    /// F4 modulo many primes, with rational reconstruction. It is far faster, but over the
    /// rationals its answers are only [probable](Guarantee::Probable).
    F4,
}

/// A reduced Gröbner basis, with the dimension and degree of its ideal.
#[derive(Clone, Debug)]
pub struct Basis {
    /// By increasing leading monomial. Over the rationals each has coprime integer coefficients,
    /// the leading one positive; over a prime field each is monic.
    pub(crate) polynomials: Vec<Polynomial>,
    pub(crate) variables: Vec<String>,
    pub(crate) characteristic: u32,
    pub(crate) order: Order,
    pub(crate) engine: Engine,
    pub(crate) size: Size,
}

impl Basis {
    /// Without an engine it is by Buchberger's algorithm, which proves its answer, if that finishes
    /// at once, and otherwise by F4. The caller watches the memory.
    pub fn of(
        system: &System,
        order: Order,
        asked: Option<Engine>,
        control: &Control,
    ) -> Result<Self> {
        let (count, characteristic) = (system.variables.len(), system.characteristic);
        if let Order::Elimination(block) = order
            && block > count
        {
            let message =
                format!("cannot eliminate {block} variables: the system has only {count}");
            return Err(Error::input(message));
        }
        let (engine, effort) = match (asked, characteristic) {
            (None, 0) => (Engine::Buchberger, QUICK),
            _ => (asked.unwrap_or(Engine::F4), UNLIMITED),
        };
        let found = match (engine, u64::from(characteristic)) {
            (Engine::F4, _) => Modular::new(system, 0, control).basis(order),
            (_, 0) => exact::basis(Integers, system, order, effort, control),
            (_, prime) => exact::basis(PrimeField::new(prime), system, order, effort, control),
        };
        if effort == QUICK && matches!(found, Err(Error::Limit(_))) {
            return Self::of(system, order, Some(Engine::F4), control);
        }
        let (polynomials, size) = found?;
        Ok(Self {
            polynomials,
            variables: system.variables.clone(),
            characteristic,
            order,
            engine,
            size,
        })
    }

    /// The polynomials as text.
    pub(crate) fn elements(&self) -> Vec<String> {
        let text = |polynomial: &Polynomial| polynomial.display(&self.variables, self.order);
        self.polynomials.par_iter().map(text).collect()
    }

    /// What stands behind the basis, the dimension and the degree.
    pub(crate) fn guarantee(&self) -> Guarantee {
        match (self.engine, self.characteristic) {
            (Engine::F4, 0) => Guarantee::Probable,
            _ => Guarantee::Proved,
        }
    }
}

/// The reduced Gröbner basis of a system, if it fits the memory that is free.
pub fn basis(system: &System, order: Order, engine: Engine, control: &Control) -> Result<Basis> {
    let work = |control: &Control| Basis::of(system, order, Some(engine), control);
    memory::watch(None, control, work)
}

/// The complex solutions of a system.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Solutions<Points = Parametrisation> {
    None,
    Finite(Points),
    Infinite,
}

/// The distinct solutions of a system over the rationals, with one coordinate for each of the
/// `wanted` variables, in that order. Solutions that differ only in other variables count as one.
///
/// The parameter is the last wanted variable if that separates the solutions, and otherwise a
/// small linear form in the wanted variables.
///
/// They are checked against `problem`, which is in the wanted variables, and sought again with
/// other primes if they fail.
pub(crate) fn solutions(
    system: &System,
    wanted: &[usize],
    problem: Problem<'_>,
    engine: Engine,
    control: &Control,
) -> Result<Solutions<Fields>> {
    for round in 0..if engine == Engine::F4 { MAX_ROUNDS } else { 1 } {
        let fields = match parametrise(system, wanted, engine, round, control)? {
            Solutions::None => return Ok(Solutions::None),
            Solutions::Infinite => return Ok(Solutions::Infinite),
            Solutions::Finite(parametrisation) => Fields::of(parametrisation, control)?,
        };
        if let Some(fields) = fields
            && fields.satisfy(problem, Rigour::Probable, control)?
        {
            return Ok(Solutions::Finite(fields));
        }
    }
    let message = format!("the solutions from {engine} do not satisfy their equations");
    Err(Error::bug(message))
}

fn parametrise(
    system: &System,
    wanted: &[usize],
    engine: Engine,
    round: u32,
    control: &Control,
) -> Result<Solutions> {
    if system.characteristic != 0 {
        let message = "only a system over the rationals has real solutions";
        return Err(Error::input(message));
    }
    match engine {
        _ if system.variables.len() == 1 && wanted.len() == 1 => common_roots(system, control),
        Engine::Buchberger => exact::parametrise(system, wanted, control),
        Engine::F4 => Modular::new(system, round, control).parametrise(wanted),
    }
}

/// The solutions of a system in one variable, which need no engine.
fn common_roots(system: &System, control: &Control) -> Result<Solutions> {
    let mut common = IntPoly::default();
    for polynomial in &system.polynomials {
        common = common.gcd(&polynomial.univariate(), control)?;
    }
    match common.degree() {
        _ if common.is_zero() => return Ok(Solutions::Infinite),
        0 => return Ok(Solutions::None),
        count => check_count(&count.into())?,
    }
    let eliminant = common.square_free_part(control)?;
    Ok(Solutions::Finite(Parametrisation {
        coordinates: vec![Coordinate::parameter(&eliminant)],
        form: Some(vec![Int::one()]),
        eliminant,
    }))
}

fn check_count(count: &Int) -> Result<()> {
    if *count > Int::from(MAX_SOLUTIONS) {
        return Err(Error::limit(format!(
            "the system has {count} complex solutions, more than the limit of {MAX_SOLUTIONS} for solving it"
        )));
    }
    Ok(())
}

impl Size {
    /// Whether there are solutions, and at most so many.
    fn is_at_most(&self, count: usize) -> bool {
        self.dimension == Some(0) && self.degree <= Int::from(count)
    }

    /// The solutions, unless it takes a parametrisation to describe them.
    fn without_parametrisation(&self) -> Result<Option<Solutions>> {
        match self.dimension {
            None => Ok(Some(Solutions::None)),
            Some(1..) => Ok(Some(Solutions::Infinite)),
            Some(0) => check_count(&self.degree).map(|()| None),
        }
    }
}
