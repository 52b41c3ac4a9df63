//! Buchberger's algorithm, with sugar and without fractions.

use std::mem::take;

use super::domain::Domain;
use super::monomials::{Exponents, Monomial, Monomials};
use super::pairs::{Element, Pairs, Source};
use super::quotient::{NormalForm, Staircase};
use crate::algebra::multivariate::{Order, Polynomial, System, Term};
use crate::{Control, Error, Result};

/// What handling a term costs beside its arithmetic, in products of words.
const TERM_COST: u64 = 32;

/// A polynomial up to a scalar, its terms decreasing.
#[derive(Clone, Default)]
struct Terms<S> {
    support: Vec<Monomial>,
    coefficients: Vec<S>,
    sugar: u32,
}

/// A reduced Gröbner basis, by which more polynomials can be reduced.
pub(super) struct Buchberger<'a, D: Domain> {
    domain: D,
    variable_count: usize,
    monomials: Monomials,
    /// The inputs, then the basis elements.
    polynomials: Vec<Terms<D::Scalar>>,
    pairs: Pairs,
    /// The word products that are still allowed, if there is a limit.
    budget: Option<u64>,
    control: &'a Control,
}

impl<'a, D: Domain> Buchberger<'a, D> {
    /// Gives up with [`Error::Limit`] after about `budget` products of words.
    pub(super) fn run(
        domain: D,
        system: &System,
        order: Order,
        budget: Option<u64>,
        control: &'a Control,
    ) -> Result<Self> {
        let mut engine = Self {
            domain,
            variable_count: system.variables.len(),
            monomials: Monomials::new(system.variables.len(), order),
            polynomials: Vec::new(),
            pairs: Pairs::default(),
            budget,
            control,
        };
        for (number, polynomial) in system.polynomials.iter().enumerate() {
            let mut input = Terms::default();
            for term in polynomial.terms_in(order) {
                let coefficient = domain.scalar(&term.coefficient);
                if !domain.is_zero(&coefficient) {
                    input
                        .support
                        .push(engine.monomials.intern(&term.exponents)?);
                    input.coefficients.push(coefficient);
                }
            }
            engine
                .pairs
                .add_input(number, &input.support, &engine.monomials);
            engine.polynomials.push(input);
        }
        engine.complete()?;
        engine.budget = None;
        Ok(engine)
    }

    fn complete(&mut self) -> Result<()> {
        let mut done = 0;
        while let Some(task) = self.pairs.take_least(&self.monomials) {
            self.control.report("reducing critical pairs", done, None)?;
            done += 1;
            let mut remainder = match task.source {
                Source::Input(number) => take(&mut self.polynomials[number]),
                Source::Pair([old, new]) => {
                    let shift = self.monomials.quotient(task.lead, new.lead)?;
                    let mut multiple = self.polynomials[new.number].clone();
                    for monomial in &mut multiple.support {
                        *monomial = self.monomials.product(shift, *monomial)?;
                    }
                    self.cancel(&mut multiple, 0, old.number)?;
                    multiple
                }
            };
            remainder.sugar = task.sugar;
            self.reduce(&mut remainder, 0)?;
            if let Some(&lead) = remainder.support.first() {
                let (number, sugar) = (self.polynomials.len(), remainder.sugar);
                self.polynomials.push(remainder);
                self.pairs.insert(
                    Element {
                        number,
                        lead,
                        sugar,
                    },
                    &mut self.monomials,
                )?;
                self.reduce_tails(lead)?;
            }
        }
        Ok(())
    }

    /// Keeps the basis reduced after `lead` has joined its leading monomials. The coefficients of a
    /// reduced basis depend on the ideal so far and not on the way there, which keeps them short.
    fn reduce_tails(&mut self, lead: Monomial) -> Result<()> {
        for element in self.sorted() {
            let tail = &self.polynomials[element.number].support[1..];
            if let Some(place) = tail
                .iter()
                .position(|&term| self.monomials.divides(lead, term))
            {
                let mut polynomial = self.polynomials[element.number].clone();
                self.reduce(&mut polynomial, place + 1)?;
                self.polynomials[element.number] = polynomial;
            }
        }
        Ok(())
    }

    /// Reduces all terms but the first `kept`, and normalises.
    fn reduce(&mut self, polynomial: &mut Terms<D::Scalar>, mut kept: usize) -> Result<()> {
        while let Some(&monomial) = polynomial.support.get(kept) {
            let reducer = (self.pairs.minimal().iter())
                .filter(|element| self.monomials.divides(element.lead, monomial))
                .min_by_key(|element| self.polynomials[element.number].support.len());
            match reducer {
                Some(element) => self.cancel(polynomial, kept, element.number)?,
                None => kept += 1,
            }
        }
        self.domain.normalise(&mut polynomial.coefficients);
        Ok(())
    }

    /// Cancels the term at `place` with a multiple of the polynomial numbered `reducer`.
    fn cancel(
        &mut self,
        polynomial: &mut Terms<D::Scalar>,
        place: usize,
        reducer: usize,
    ) -> Result<()> {
        self.control.check()?;
        let (domain, monomials, reducer) =
            (self.domain, &mut self.monomials, &self.polynomials[reducer]);
        let shift = monomials.quotient(polynomial.support[place], reducer.support[0])?;
        let entry = take(&mut polynomial.coefficients[place]);
        let (scale, factor) = domain.cofactors(&entry, &reducer.coefficients[0]);
        if let Some(budget) = &mut self.budget {
            let terms = (polynomial.support.len() + reducer.support.len()) as u64;
            let cost =
                terms * (TERM_COST + domain.words(&entry) * domain.words(&reducer.coefficients[0]));
            *budget = budget
                .checked_sub(cost)
                .ok_or_else(|| Error::limit("Buchberger's algorithm takes too long"))?;
        }
        domain.scale(&mut polynomial.coefficients, &scale);
        polynomial.sugar = polynomial
            .sugar
            .max(reducer.sugar + monomials.degree(shift));
        let Terms {
            support,
            coefficients,
            ..
        } = polynomial;
        let tail = support
            .split_off(place)
            .into_iter()
            .zip(coefficients.split_off(place));
        let mut tail = tail.skip(1).peekable();
        for (&monomial, coefficient) in reducer.support.iter().zip(&reducer.coefficients).skip(1) {
            let monomial = monomials.product(shift, monomial)?;
            let mut sum = D::Scalar::default();
            while let Some((own, value)) =
                tail.next_if(|&(own, _)| monomials.compare(own, monomial).is_ge())
            {
                if own == monomial {
                    sum = value;
                    break;
                }
                support.push(own);
                coefficients.push(value);
            }
            domain.add_product(&mut sum, &factor, coefficient);
            if !domain.is_zero(&sum) {
                support.push(monomial);
                coefficients.push(sum);
            }
        }
        for (own, value) in tail {
            support.push(own);
            coefficients.push(value);
        }
        Ok(())
    }

    /// The basis, by increasing leading monomial.
    fn sorted(&self) -> Vec<Element> {
        let mut elements = self.pairs.minimal().to_vec();
        elements.sort_by(|left, right| self.monomials.compare(left.lead, right.lead));
        elements
    }

    pub(super) fn leads(&self) -> Vec<Exponents> {
        (self.sorted().iter())
            .map(|element| self.monomials.exponents(element.lead))
            .collect()
    }

    pub(super) fn basis(&self) -> Vec<Polynomial> {
        let export = |element: &Element| {
            let Terms {
                support,
                coefficients,
                ..
            } = &self.polynomials[element.number];
            let terms = support
                .iter()
                .zip(coefficients)
                .map(|(&monomial, coefficient)| Term {
                    exponents: self.monomials.exponents(monomial),
                    coefficient: self.domain.integer(coefficient),
                });
            Polynomial::new(self.variable_count, terms.collect())
        };
        self.sorted().iter().map(export).collect()
    }

    /// The normal form of a monomial outside the staircase.
    pub(super) fn normal_form(
        &mut self,
        monomial: &[u32],
        staircase: &Staircase,
    ) -> Result<NormalForm<D::Scalar>> {
        // In m − m, only the second is reduced; the first keeps count of the scaling.
        let (domain, one) = (self.domain, self.domain.one());
        let mut relation = Terms {
            support: vec![self.monomials.intern(monomial)?; 2],
            coefficients: vec![domain.negated(&one), one],
            sugar: 0,
        };
        self.reduce(&mut relation, 1)?;
        let terms = relation.support.iter().zip(&relation.coefficients).skip(1);
        Ok(NormalForm {
            terms: terms
                .map(|(&term, value)| {
                    (
                        staircase.place(&self.monomials.exponents(term)),
                        domain.negated(value),
                    )
                })
                .collect(),
            denominator: take(&mut relation.coefficients[0]),
        })
    }
}
