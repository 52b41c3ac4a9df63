//! Buchberger's algorithm, with sugar and without fractions.
//!
//! Over the rationals the cost lies in the coefficients of the bases on the way, and those depend
//! wildly on the order of the pairs. When a remainder falls in degree, sugar postpones its pairs
//! and the normal strategy takes them at once; each is sometimes a hundred times faster than the
//! other. So at the first fall the computation forks, and both strategies run in turns until one
//! finishes. The reduced basis is the same either way.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::accumulator::{Accumulator, Terms};
use super::domain::Domain;
use super::monomials::{Monomial, Monomials};
use super::pairs::{Element, Pairs, Source, Task};
use super::quotient::{Algebra, NormalForm, Products};
use crate::algebra::multivariate::{Exponents, Order, Polynomial, System};
use crate::{Control, Error, Result};

/// Tails are reduced once this many elements are new, or the sugar changes. At every new element it
/// is mostly the same work over again; left for much longer, the coefficients swell.
const TAIL_BATCH: u32 = 6;

/// What decides when the pairs of a new element are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strategy {
    /// No remainder has fallen in degree, so the other two agree.
    Undecided,
    Sugar,
    Normal,
}

/// A Gröbner basis in the making; once [run](Self::run), a reduced one.
#[derive(Clone)]
pub(super) struct Buchberger<'a, D: Domain> {
    domain: D,
    monomials: Monomials,
    /// The inputs, then the basis elements.
    polynomials: Vec<Terms<D::Scalar>>,
    pairs: Pairs,
    strategy: Strategy,
    /// The elements whose tail has become reducible, by decreasing leading monomial.
    stale: Vec<Element>,
    /// The elements that are new since tails were last reduced, and the next task's sugar then.
    fresh: u32,
    sugar: Option<u32>,
    /// The polynomial being reduced.
    sum: Accumulator<D>,
    /// The reducer of each monomial that was met since the basis last grew.
    reducers: FxHashMap<Monomial, Option<usize>>,
    /// The products of words so far, and the most that are allowed.
    work: u64,
    budget: u64,
    control: &'a Control,
}

impl<'a, D: Domain> Buchberger<'a, D> {
    /// Gives up with [`Error::Limit`] after about `budget` products of words. In any order but
    /// grevlex the system must be [homogenised](System::homogenised), and the basis is the original's.
    pub(super) fn run(
        domain: D,
        system: &System,
        order: Order,
        budget: u64,
        control: &'a Control,
    ) -> Result<Self> {
        let mut rivals = vec![Self::new(domain, system, order, budget, control)?];
        for done in 0.. {
            control.report("reducing critical pairs", done, None)?;
            rivals.sort_by_key(Self::handicap);
            let engine = &mut rivals[0];
            let next = engine.pairs.least(&engine.monomials);
            if let Some(element) = engine.due_tail(next.map(|place| engine.pairs.tasks[place])) {
                engine.reduce_tail(element.number)?;
            } else if let Some(place) = next {
                let task = engine.pairs.tasks.remove(place);
                engine.work += engine.pairs.tasks.len() as u64;
                let fork = engine.perform(task)?;
                rivals.extend(fork);
            } else {
                break;
            }
        }
        let mut winner = rivals.swap_remove(0);
        if order != Order::Grevlex {
            drop(rivals);
            winner.dehomogenise()?;
        }
        Ok(winner)
    }

    /// An element whose tail is to be reduced before the next task. Reduced elements depend only on
    /// the ideal so far, which keeps their coefficients short. It suffices to reduce those that the
    /// task can use.
    fn due_tail(&mut self, next: Option<Task>) -> Option<Element> {
        let sugar = next.map(|task| task.sugar);
        if next.is_some() && sugar == self.sugar && self.fresh < TAIL_BATCH {
            return None;
        }
        let due = self.stale.pop_if(|element| {
            next.is_none_or(|task| self.monomials.compare(element.lead, task.lead).is_le())
        });
        if due.is_none() {
            (self.fresh, self.sugar) = (0, sugar);
        }
        due
    }

    /// The rival with the least goes next. Swelling coefficients foretell a long way still to go, so
    /// they count beyond the work that they have cost.
    fn handicap(&self) -> u64 {
        let newest = self.polynomials.last();
        let lead = newest.and_then(|newest| newest.coefficients.first());
        let words = 1 + lead.map_or(0, |lead| self.domain.words(lead));
        self.work.saturating_mul(words * words)
    }

    fn new(
        domain: D,
        system: &System,
        order: Order,
        budget: u64,
        control: &'a Control,
    ) -> Result<Self> {
        let mut monomials = Monomials::new(system.variables.len(), order);
        let (mut polynomials, mut pairs) = (Vec::new(), Pairs::default());
        for (number, polynomial) in system.polynomials.iter().enumerate() {
            let mut input = Terms::default();
            for term in polynomial.terms_in(order) {
                let coefficient = domain.scalar(&term.coefficient);
                if !domain.is_zero(&coefficient) {
                    input.support.push(monomials.intern(&term.exponents)?);
                    input.coefficients.push(coefficient);
                }
            }
            pairs.add_input(number, &input.support, &monomials);
            polynomials.push(input);
        }
        Ok(Self {
            domain,
            monomials,
            polynomials,
            pairs,
            strategy: Strategy::Undecided,
            stale: Vec::new(),
            fresh: 0,
            sugar: None,
            sum: Accumulator::new(domain),
            reducers: FxHashMap::default(),
            work: 0,
            budget,
            control,
        })
    }

    /// Reduces an input or an S-polynomial. Returns the rival, if this is where the strategies part.
    fn perform(&mut self, task: Task) -> Result<Option<Self>> {
        match task.source {
            Source::Input(number) => self.load(number, task.lead)?,
            Source::Pair([old, new]) => {
                self.load(new.number, task.lead)?;
                self.cancel(old.number)?;
            }
        }
        let remainder = self.reduce()?;
        let Some(degree) = self.monomials.greatest_degree(&remainder.support) else {
            return Ok(None);
        };
        let mut element = Element {
            number: self.polynomials.len(),
            lead: remainder.support[0],
            sugar: degree,
        };
        self.polynomials.push(remainder);
        let mut rival = None;
        if self.strategy == Strategy::Undecided && degree < task.sugar {
            let mut normal = self.clone();
            normal.strategy = Strategy::Normal;
            normal.insert(element)?;
            (self.strategy, rival) = (Strategy::Sugar, Some(normal));
        }
        if self.strategy == Strategy::Sugar {
            element.sugar = task.sugar.max(degree);
        }
        self.insert(element)?;
        Ok(rival)
    }

    fn insert(&mut self, new: Element) -> Result<()> {
        self.pairs.insert(new, &mut self.monomials)?;
        self.reducers.clear();
        self.fresh += 1;
        let is_reducible = |&term: &Monomial| self.monomials.divides(new.lead, term);
        self.stale.retain(|old| !is_reducible(&old.lead));
        for &old in &self.pairs.minimal {
            let tail = &self.polynomials[old.number].support[1..];
            let by_lead = |other: &Element| self.monomials.compare(old.lead, other.lead);
            if tail.iter().any(is_reducible)
                && let Err(place) = self.stale.binary_search_by(by_lead)
            {
                self.stale.insert(place, old);
            }
        }
        Ok(())
    }

    fn dehomogenise(&mut self) -> Result<()> {
        self.pairs.dehomogenise(&mut self.monomials)?;
        self.reducers.clear();
        for Element { number, .. } in self.sorted() {
            self.monomials
                .dehomogenise(&mut self.polynomials[number].support)?;
            self.reduce_tail(number)?;
        }
        Ok(())
    }

    /// Starts the sum with the multiple of a polynomial that leads with `lead`.
    fn load(&mut self, number: usize, lead: Monomial) -> Result<()> {
        let (polynomial, monomials) = (&self.polynomials[number], &mut self.monomials);
        let shift = monomials.quotient(lead, polynomial.support[0])?;
        self.sum
            .add(&self.domain.one(), shift, polynomial.terms(), monomials)
    }

    fn reduce_tail(&mut self, number: usize) -> Result<()> {
        self.load(number, self.polynomials[number].support[0])?;
        self.sum.keep_lead();
        self.polynomials[number] = self.reduce()?;
        Ok(())
    }

    /// Reduces the sum as far as it goes, and takes it out.
    fn reduce(&mut self) -> Result<Terms<D::Scalar>> {
        while let Some(monomial) = self.sum.lead() {
            match self.reducer(monomial) {
                Some(number) => self.cancel(number)?,
                None => self.sum.keep_lead(),
            }
        }
        Ok(self.sum.take())
    }

    /// The basis element of least degree, and then the shortest, that can cancel `monomial`.
    fn reducer(&mut self, monomial: Monomial) -> Option<usize> {
        let weight = |element: &&Element| {
            let coefficients = &self.polynomials[element.number].coefficients;
            let length = coefficients.len() as u64 * self.domain.words(&coefficients[0]);
            (self.monomials.degree(element.lead), length)
        };
        let cancels = |element: &&Element| self.monomials.divides(element.lead, monomial);
        let best = || {
            Some(
                self.pairs
                    .minimal
                    .iter()
                    .filter(cancels)
                    .min_by_key(weight)?
                    .number,
            )
        };
        *self.reducers.entry(monomial).or_insert_with(best)
    }

    /// Cancels the leading term of the sum with a multiple of the polynomial numbered `reducer`.
    fn cancel(&mut self, reducer: usize) -> Result<()> {
        self.control.check()?;
        let reducer = &self.polynomials[reducer];
        self.work += self.sum.cancel_lead(reducer, &mut self.monomials)?;
        if self.work > self.budget {
            return Err(Error::limit("Buchberger's algorithm takes too long"));
        }
        Ok(())
    }

    /// The basis, by increasing leading monomial.
    fn sorted(&self) -> Vec<Element> {
        let mut elements = self.pairs.minimal.clone();
        elements.sort_by(|left, right| self.monomials.compare(left.lead, right.lead));
        elements
    }

    pub(super) fn leads(&self) -> Vec<Exponents> {
        let lead = |element: &Element| self.monomials.exponents(element.lead);
        self.sorted().iter().map(lead).collect()
    }

    pub(super) fn basis(&self) -> Vec<Polynomial> {
        let term = |(term, value)| (self.monomials.exponents(term), self.domain.integer(value));
        let export = |it: &Element| self.polynomials[it.number].terms().map(term).collect();
        self.sorted().iter().map(export).collect()
    }

    /// The quotient by the ideal, from the normal forms of the border of `products`.
    pub(super) fn quotient<'p>(&mut self, products: &'p Products) -> Result<Algebra<'p, D>> {
        let (domain, one) = (self.domain, self.domain.one());
        let (unit, minus_one) = ([(Monomial::ONE, &one)], domain.negated(&one));
        let mut forms = Vec::new();
        for monomial in &products.border {
            // In m − m, only the second is reduced; the first keeps count of the scaling.
            let lead = self.monomials.intern(monomial)?;
            self.sum.add(&minus_one, lead, unit, &mut self.monomials)?;
            self.sum.keep_lead();
            self.sum.add(&one, lead, unit, &mut self.monomials)?;
            let mut relation = self.reduce()?;
            let place = |term| products.place(&self.monomials.exponents(term));
            let term = |(term, value)| (place(term), domain.negated(value));
            forms.push(NormalForm {
                terms: relation.terms().skip(1).map(term).collect(),
                denominator: take(&mut relation.coefficients[0]),
            });
        }
        Ok(Algebra::new(domain, products, forms))
    }
}
