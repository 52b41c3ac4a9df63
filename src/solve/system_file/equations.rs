//! Free-form rational equations: all their solutions, and which of them are valid.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::scope::{Constraint, Relation};
use super::{Assignment, Census, Derivation, Experiment, Ray, SystemFile, SystemSolution};
use crate::algebra::expr::Expr;
use crate::algebra::field::{Problem, RealPoint, RealSolution, Rigour, values_at};
use crate::algebra::groebner::{self, Engine, Solutions};
use crate::algebra::multivariate::{Polynomial, System, fraction};
use crate::algebra::univariate::IntPoly;
use crate::algebra::{Guarantee, Number, checked_digits};
use crate::solve::{Method, Solver, plan};
use crate::{Control, Error, Result};

/// The most polynomials that must not vanish: each two dozen of them cost a variable.
const MAX_NONZERO: usize = 500;
/// The size up to which polynomials that must not vanish are inverted as one product.
const MAX_PRODUCT_TERMS: usize = 2000;
const MAX_PRODUCT_DEGREE: u32 = 24;

#[derive(Clone, Debug, Default)]
pub(super) struct Equations {
    pub(super) unknowns: usize,
    /// The unknowns, then the file's further values.
    pub(super) named: Vec<(String, Expr)>,
    pub(super) equations: Vec<Constraint>,
    pub(super) conditions: Vec<Constraint>,
    pub(super) experiment: Option<Experiment>,
    pub(super) rays: Vec<Ray<Expr>>,
}

impl Equations {
    pub(super) fn exported(&self) -> Result<System> {
        let cleared = self.cleared()?;
        let mut system = cleared.system;
        // Any word may be a keyword of some program, but none is a letter with an index.
        let is_plain = |name: &str| {
            let letter = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '_');
            matches!(letter.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z'])
        };
        for place in 0..system.variables.len() {
            let mut name = match place.checked_sub(cleared.new_variables) {
                None => format!("t{}", place + 1),
                Some(_) if is_plain(&system.variables[place]) => continue,
                Some(unknown) => format!("x{}", unknown + 1),
            };
            while system.variables.contains(&name) {
                name.push('0');
            }
            system.variables[place] = name;
        }
        Ok(system)
    }

    pub(super) fn solve(
        &self,
        file: &SystemFile,
        solver: &Solver,
        control: &Control,
    ) -> Result<SystemSolution> {
        let digits = checked_digits(solver.digits)?;
        let engine = plan::free_form_engine(solver.method)?;
        let enumeration = match engine {
            Engine::Buchberger => Guarantee::Proved,
            _ => Guarantee::Probable,
        };
        let equations = &differences(&self.equations);
        let problem = Problem {
            equations,
            values: &[],
        };
        let mut derivation = self.cleared()?;
        let wanted: Vec<usize> = (derivation.new_variables..).take(self.unknowns).collect();
        let (mut complex, mut real, mut guarantee) = (0, Vec::new(), enumeration);
        let mut assignments = Vec::new();
        match groebner::solutions(&derivation.system, &wanted, problem, engine, control)? {
            Solutions::None => {}
            Solutions::Infinite => {
                return Err(Error::input(
                    "the equations have infinitely many complex solutions; add an equation, or exclude the degenerate \
                     ones with strict inequalities in `valid`, such as \"d1 > 0\"",
                ));
            }
            Solutions::Finite(fields) => {
                let rigour = plan::free_form_rigour(solver.prove, fields.points());
                if rigour == Rigour::Proved && !fields.satisfy(problem, rigour, control)? {
                    let message = "solutions that passed their check failed their proof";
                    return Err(Error::bug(message));
                }
                (complex, real) = (fields.points(), fields.real_points(control)?);
                let mut valid = Vec::new();
                for point in &real {
                    if self.violations(point, control)?.is_empty() {
                        valid.push(point.clone());
                    }
                }
                let shown = if valid.is_empty() { &real } else { &valid };
                let values: Vec<Expr> = self.wanted_values().cloned().collect();
                for solution in values_at(shown, &values, rigour, digits, control)? {
                    assignments.push(self.assignment(&solution, digits, control)?);
                }
                let is_valid = |factor| valid.iter().any(|point| point.factor() == factor);
                let marked = |factor| (IntPoly::clone(factor), is_valid(factor));
                derivation.factors = fields.factors().map(marked).collect();
                guarantee = rigour.into();
            }
        }
        assignments.sort_by_key(|assignment| assignment.violations.len());
        let mut answer = SystemSolution::new(file, guarantee, assignments);
        if !answer.valid && enumeration != Guarantee::Proved {
            // That no solution is valid rests on having them all.
            if solver.prove {
                return self.solve(file, &solver.clone().method(Method::Buchberger), control);
            }
            answer.guarantee = enumeration;
        }
        answer.census = Some(Census {
            complex,
            real: real.len(),
            guarantee: enumeration,
        });
        (answer.experiment, answer.derivation) = (self.experiment.clone(), Some(derivation));
        Ok(answer)
    }

    /// The values that are reported, then the slope and density of each ray.
    fn wanted_values(&self) -> impl Iterator<Item = &Expr> {
        let named = self.named.iter().map(|(_, value)| value);
        named.chain(self.rays.iter().flat_map(|ray| [&ray.slope, &ray.density]))
    }

    /// The numerators, and equations `t·p = 1` in new variables for whatever must not be zero: all
    /// denominators, and the differences in strict inequalities.
    fn cleared(&self) -> Result<Derivation> {
        let (mut numerators, mut nonzero) = (Vec::new(), IndexSet::with_hasher(FxBuildHasher));
        let mut exclude = |polynomials: Vec<Polynomial>| {
            let may_vanish = |it: &Polynomial| it.degree() > 0 || it.is_zero();
            let primitive = polynomials.iter().map(Polynomial::primitive_part);
            nonzero.extend(primitive.filter(may_vanish));
            if nonzero.len() > MAX_NONZERO {
                return Err(Error::limit(format!(
                    "there are more different denominators and strict inequalities than the limit of {MAX_NONZERO}; \
                     inequalities with <= or >= do not count"
                )));
            }
            Ok(())
        };
        for comparison in self.equations.iter().chain(&self.conditions) {
            let difference = fraction(&comparison.difference, self.unknowns)?;
            exclude(difference.poles)?;
            match comparison.relation {
                Relation::Zero => numerators.push(difference.numerator.primitive_part()),
                Relation::Nonzero | Relation::Positive => exclude(vec![difference.numerator])?,
                Relation::NotNegative => {}
            }
        }
        for value in self.wanted_values() {
            exclude(fraction(value, self.unknowns)?.poles)?;
        }

        let products = products(nonzero.iter());
        let (new_variables, dimension) = (products.len(), products.len() + self.unknowns);
        let zeros = vec![0; new_variables];
        let widen = |it: &Polynomial| it.map_exponents(|powers| [&zeros, powers].concat());
        let mut polynomials: Vec<Polynomial> = numerators.iter().map(widen).collect();
        for (index, product) in products.iter().enumerate() {
            let multiple = &Polynomial::variable(index, dimension) * &widen(product);
            polynomials.push(&multiple - &Polynomial::constant(1, dimension));
        }
        // No name in a file has a prime.
        let mut names = Vec::from_iter((1..=new_variables).map(|index| format!("t{index}'")));
        names.extend(self.named[..self.unknowns].iter().map(|it| it.0.clone()));
        Ok(Derivation {
            equations: self.equations.iter().map(|it| it.text.clone()).collect(),
            conditions: self.conditions.iter().map(|it| it.text.clone()).collect(),
            system: System::new(names, polynomials),
            nonzero: nonzero.iter().map(widen).collect(),
            new_variables,
            factors: Vec::new(),
        })
    }

    fn violations(&self, point: &RealPoint, control: &Control) -> Result<Vec<String>> {
        let signs = point.signs(&differences(&self.conditions), control)?;
        let judged = self.conditions.iter().zip(signs);
        let broken = judged.filter(|(it, sign)| !sign.is_some_and(|sign| it.relation.allows(sign)));
        Ok(broken.map(|(it, _)| it.text.clone()).collect())
    }

    fn assignment(
        &self,
        found: &RealSolution,
        digits: u32,
        control: &Control,
    ) -> Result<Assignment> {
        let mut values = Vec::new();
        for ((name, _), value) in self.named.iter().zip(&found.values) {
            control.check()?;
            values.push((name.clone(), Number::exact(value, digits)?));
        }
        let rays = self.rays.iter().zip(found.values[values.len()..].chunks(2));
        let rays = rays.map(|(ray, pair)| Ray {
            slope: pair[0].enclose(64).to_f64(),
            density: pair[1].enclose(64).to_f64(),
            side: ray.side,
        });
        Ok(Assignment {
            values,
            violations: self.violations(&found.point, control)?,
            rays: rays.collect(),
        })
    }
}

fn differences(constraints: &[Constraint]) -> Vec<Expr> {
    constraints.iter().map(|it| it.difference.clone()).collect()
}

/// Multiplies the polynomials together in runs. Each product costs a new variable, and few are
/// faster than many, as long as no product is huge.
fn products<'a>(polynomials: impl Iterator<Item = &'a Polynomial>) -> Vec<Polynomial> {
    let mut products: Vec<Polynomial> = Vec::new();
    for polynomial in polynomials {
        let has_room = |product: &&mut Polynomial| {
            product.terms().len() * polynomial.terms().len() <= MAX_PRODUCT_TERMS
                && product.degree() + polynomial.degree() <= MAX_PRODUCT_DEGREE
        };
        match products.last_mut().filter(has_room) {
            Some(product) => *product = &*product * polynomial,
            None => products.push(polynomial.clone()),
        }
    }
    products
}
