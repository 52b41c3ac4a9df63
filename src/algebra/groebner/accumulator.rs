//! The polynomial that Buchberger's algorithm is reducing.

use std::mem::take;

use super::domain::Domain;
use super::monomials::{Monomial, Monomials};
use crate::Result;

/// What handling a term costs beside its arithmetic, in products of words. It is set well below the
/// truth, so that a strategy whose coefficients swell falls behind in the race.
const TERM_COST: u64 = 3;

const ABSENT: u32 = u32::MAX;

/// A polynomial up to a scalar, its terms decreasing.
#[derive(Clone, Default)]
pub(super) struct Terms<S> {
    pub(super) support: Vec<Monomial>,
    pub(super) coefficients: Vec<S>,
}

impl<S> Terms<S> {
    pub(super) fn terms(&self) -> impl Iterator<Item = (Monomial, &S)> {
        self.support.iter().copied().zip(&self.coefficients)
    }
}

/// A sum of polynomials, whose terms are settled from the top down. A monomial leads straight to
/// its coefficient, so adding a polynomial compares only the monomials that are new.
#[derive(Clone)]
pub(super) struct Accumulator<D: Domain> {
    domain: D,
    /// The terms that are settled.
    kept: Terms<D::Scalar>,
    /// The other monomials, increasing.
    open: Vec<Monomial>,
    /// For each monomial of the table, its place in `values` if it is open.
    places: Vec<u32>,
    values: Vec<D::Scalar>,
    /// The places whose value is zero and belongs to no monomial. They keep their memory.
    vacant: Vec<u32>,
}

impl<D: Domain> Accumulator<D> {
    pub(super) fn new(domain: D) -> Self {
        Self {
            domain,
            kept: Terms::default(),
            open: Vec::new(),
            places: Vec::new(),
            values: Vec::new(),
            vacant: Vec::new(),
        }
    }

    /// Adds `factor · shift · terms`.
    pub(super) fn add<'t>(
        &mut self,
        factor: &D::Scalar,
        shift: Monomial,
        terms: impl IntoIterator<Item = (Monomial, &'t D::Scalar)>,
        monomials: &mut Monomials,
    ) -> Result<()>
    where
        D::Scalar: 't,
    {
        for (term, coefficient) in terms {
            let product = monomials.product(shift, term)?;
            let place = match self.places.get(product.index()) {
                Some(&place) if place != ABSENT => place,
                _ => self.admit(product, monomials),
            };
            self.domain
                .add_product(&mut self.values[place as usize], factor, coefficient);
        }
        Ok(())
    }

    fn admit(&mut self, monomial: Monomial, monomials: &Monomials) -> u32 {
        let place = self.vacant.pop().unwrap_or_else(|| {
            self.values.push(D::Scalar::default());
            self.values.len() as u32 - 1
        });
        self.places.resize(monomials.len(), ABSENT);
        self.places[monomial.index()] = place;
        let is_below = |&other: &Monomial| monomials.compare(other, monomial).is_lt();
        let rank = self.open.partition_point(is_below);
        self.open.insert(rank, monomial);
        place
    }

    /// The greatest open monomial with a nonzero coefficient.
    pub(super) fn lead(&mut self) -> Option<Monomial> {
        loop {
            let monomial = *self.open.last()?;
            let value = &self.values[self.places[monomial.index()] as usize];
            if !self.domain.is_zero(value) {
                return Some(monomial);
            }
            self.pop();
        }
    }

    fn pop(&mut self) -> (Monomial, D::Scalar) {
        let monomial = self.open.pop().expect("there is an open term");
        let place = std::mem::replace(&mut self.places[monomial.index()], ABSENT);
        let value = self.values[place as usize].clone();
        self.domain.clear(&mut self.values[place as usize]);
        self.vacant.push(place);
        (monomial, value)
    }

    /// Settles the [leading](Self::lead) term.
    pub(super) fn keep_lead(&mut self) {
        let (monomial, value) = self.pop();
        self.kept.support.push(monomial);
        self.kept.coefficients.push(value);
    }

    /// Cancels the [leading](Self::lead) term with a multiple of `reducer`, scaling the sum as
    /// little as that needs. Returns an estimate of the work, in products of words.
    pub(super) fn cancel_lead(
        &mut self,
        reducer: &Terms<D::Scalar>,
        monomials: &mut Monomials,
    ) -> Result<u64> {
        let (domain, pivot) = (self.domain, &reducer.coefficients[0]);
        let (monomial, value) = self.pop();
        let (scale, factor) = domain.cofactors(&value, pivot);
        let mut cost = reducer.support.len() as u64
            * (TERM_COST + domain.words(&factor) * domain.words(pivot));
        if !domain.is_one(&scale) {
            domain.scale(&mut self.kept.coefficients, &scale);
            let mut spare = D::Scalar::default();
            for monomial in &self.open {
                let entry = &mut self.values[self.places[monomial.index()] as usize];
                domain.multiply(entry, &scale, &mut spare);
            }
            let length = (self.open.len() + self.kept.support.len()) as u64;
            cost += length * (TERM_COST + domain.words(&scale) * domain.words(&value));
        }
        let shift = monomials.quotient(monomial, reducer.support[0])?;
        self.add(&factor, shift, reducer.terms().skip(1), monomials)?;
        Ok(cost)
    }

    /// Takes out the settled terms, normalised.
    pub(super) fn take(&mut self) -> Terms<D::Scalar> {
        self.domain.normalise(&mut self.kept.coefficients);
        take(&mut self.kept)
    }
}
