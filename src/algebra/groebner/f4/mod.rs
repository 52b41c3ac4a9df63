//! Faugère's F4 modulo word-size primes, learnt on one batch and replayed on others.
//!
//! Learning runs F4 modulo eight primes in step. Where they disagree on a leading monomial, those
//! with the smaller one are unlucky, since only they can have lost a term, and their lanes die. So
//! the first prime has no special say, and the run is that over the rationals unless all eight
//! fail alike. What it records is the *trace* (Traverso, 1988): the matrices without the rows that
//! reduce to zero. Replaying a trace is nothing but arithmetic.

mod batch;
mod elimination;
mod kernel;
mod matrix;

use std::mem::take;

use super::monomials::{Monomial, Monomials};
use super::pairs::{Element, Pairs, Source, Task};
use crate::algebra::multivariate::{Exponents, Order, System};
use crate::arith::Int;
use crate::arith::modular::PrimeField;
use crate::{Control, Result};
use batch::Residues;
pub(super) use batch::{Images, LANES};
use elimination::{Elimination, Reduced, scout};
use matrix::{Builder, Matrix};

/// The coefficients of the polynomials of a trace, modulo one prime.
#[derive(Clone, Copy)]
pub(super) struct Image<'a> {
    images: &'a Images,
    lane: usize,
}

impl Images {
    /// The images modulo the primes that were not found unlucky; there is at least one.
    pub(super) fn lucky(&self) -> Vec<Image<'_>> {
        let image = |lane| Image { images: self, lane };
        self.batch.living_lanes().map(image).collect()
    }
}

impl Image<'_> {
    pub(super) fn field(self) -> PrimeField {
        self.images.batch.field(self.lane)
    }

    /// The coefficients of a polynomial on its [support](Trace::support); the first is 1.
    pub(super) fn coefficients(self, polynomial: usize) -> impl Iterator<Item = u64> {
        let values = self.images.coefficients[polynomial].iter();
        values.map(move |value| value.0[self.lane].into())
    }
}

/// One matrix of a trace, with the columns of the polynomials that come out of it.
struct Step {
    matrix: Matrix,
    results: Vec<Vec<u32>>,
}

/// A run of F4. Its polynomials are numbered: the inputs, then the results of each step.
pub(super) struct Trace {
    monomials: Monomials,
    inputs: Vec<Vec<Int>>,
    supports: Vec<Vec<Monomial>>,
    steps: Vec<Step>,
    /// The reduced basis, by increasing leading monomial.
    pub(super) basis: Vec<usize>,
    /// The images modulo the primes that the trace was learnt on.
    pub(super) learnt: Images,
}

impl Trace {
    /// Runs F4 modulo `primes`, which are distinct, or in a prime field all the characteristic.
    /// In any order but grevlex the system must be [homogenised](System::homogenised), and the basis
    /// is the original's.
    pub(super) fn learn(
        system: &System,
        order: Order,
        primes: [u32; LANES],
        control: &Control,
    ) -> Result<Self> {
        let mut monomials = Monomials::new(system.variables.len(), order);
        let (mut inputs, mut supports, mut pairs) = (Vec::new(), Vec::new(), Pairs::default());
        for (number, polynomial) in system.polynomials.iter().enumerate() {
            let terms = polynomial.terms_in(order);
            let support = terms.iter().map(|term| monomials.intern(&term.exponents));
            supports.push(support.collect::<Result<Vec<_>>>()?);
            inputs.push(terms.iter().map(|term| term.coefficient.clone()).collect());
            pairs.add_input(number, &supports[number], &monomials);
        }
        let mut trace = Self {
            learnt: Images::new(&inputs, primes),
            monomials,
            inputs,
            supports,
            steps: Vec::new(),
            basis: Vec::new(),
        };
        trace.complete(&mut pairs, control)?;
        if order != Order::Grevlex {
            pairs.dehomogenise(&mut trace.monomials)?;
            trace.basis = pairs.minimal.iter().map(|it| it.number).collect();
            for &number in &trace.basis {
                trace.monomials.dehomogenise(&mut trace.supports[number])?;
            }
        }
        let mut leads = trace.leads();
        leads.sort_by(|left, right| order.compare(left, right));
        trace.basis = trace.normal_forms(leads.iter(), control)?;
        Ok(trace)
    }

    /// Reduces pairs, by increasing degree, until none is left.
    fn complete(&mut self, pairs: &mut Pairs, control: &Control) -> Result<()> {
        let mut done = 0;
        while let Some(tasks) = pairs.take_all_least() {
            control.report("reducing critical pairs", done, None)?;
            done += tasks.len() as u64;
            let first_new = self.supports.len();
            self.reduce_tasks(&tasks, control)?;
            // The greatest goes first, as a smaller leading monomial may divide it.
            for number in (first_new..self.supports.len()).rev() {
                control.check()?;
                let lead = self.supports[number][0];
                let element = Element {
                    number,
                    lead,
                    sugar: self.monomials.degree(lead),
                };
                pairs.insert(element, &mut self.monomials)?;
            }
            self.basis = pairs.minimal.iter().map(|it| it.number).collect();
        }
        Ok(())
    }

    fn reduce_tasks(&mut self, tasks: &[Task], control: &Control) -> Result<()> {
        let mut builder = Builder::new(&mut self.monomials, &self.supports, &self.basis);
        let mut sides = Vec::new();
        for task in tasks {
            match task.source {
                Source::Input(number) => builder.add_row(number, task.lead)?,
                Source::Pair(ends) => sides.extend(ends.map(|end| (end.number, task.lead))),
            }
        }
        sides.sort_unstable_by_key(|&(number, lcm)| (self.supports[number].len(), number, lcm));
        sides.dedup();
        for (number, lcm) in sides {
            builder.add_side(number, lcm)?;
        }
        let (matrix, columns) = builder.finish(control)?;
        let useful = scout(&matrix, &self.learnt, control)?;
        self.record(matrix, &columns, useful, control)
    }

    /// Reduces a matrix, starting with the rows that are thought `useful`, and makes it a step.
    fn record(
        &mut self,
        mut matrix: Matrix,
        columns: &[Monomial],
        mut useful: Vec<bool>,
        control: &Control,
    ) -> Result<()> {
        let mut elimination = Elimination::new(&matrix, &self.learnt);
        let (mut order, doubted): (Vec<usize>, Vec<usize>) =
            (0..useful.len()).partition(|&row| useful[row]);
        for &row in &order {
            control.check()?;
            useful[row] = elimination.insert(&matrix.rows[row]);
        }
        if !elimination.spans(doubted.iter().map(|&row| &matrix.rows[row])) {
            // The prime that chose the useful rows was unlucky.
            for &row in &doubted {
                control.check()?;
                useful[row] = elimination.insert(&matrix.rows[row]);
            }
            order.extend(doubted);
        }
        let mut used = take(&mut elimination.used).into_iter();
        let (results, batch) = elimination.finish(control)?;
        self.learnt.batch = batch;
        if results.is_empty() {
            return Ok(());
        }
        order.retain(|&row| useful[row]);
        matrix.rows = order.iter().map(|&it| take(&mut matrix.rows[it])).collect();
        matrix.pivots.retain(|_| used.next() == Some(true));
        let numbers = matrix.compact();
        let compacted = |result: &Reduced| result.look_up(&numbers);
        self.steps.push(Step {
            results: results.iter().map(compacted).collect(),
            matrix,
        });
        for result in results {
            self.supports.push(result.look_up(columns));
            self.learnt.coefficients.push(result.values);
        }
        Ok(())
    }

    /// Extends the trace by the polynomials `m − NF(m)`, for distinct monomials outside the
    /// staircase, and returns their numbers.
    pub(super) fn normal_forms<'t>(
        &mut self,
        targets: impl Iterator<Item = &'t Exponents>,
        control: &Control,
    ) -> Result<Vec<usize>> {
        let targets = targets.map(|target| self.monomials.intern(target));
        let targets = targets.collect::<Result<Vec<_>>>()?;
        let mut builder = Builder::new(&mut self.monomials, &self.supports, &self.basis);
        for &target in &targets {
            builder.add_normal_form(target)?;
        }
        let (matrix, columns) = builder.finish(control)?;
        let first_new = self.supports.len();
        self.record(matrix, &columns, vec![true; targets.len()], control)?;
        let number = |&target| {
            let is_below = |support: &Vec<_>| self.monomials.compare(support[0], target).is_lt();
            first_new + self.supports[first_new..].partition_point(is_below)
        };
        Ok(targets.iter().map(number).collect())
    }

    pub(super) fn leads(&self) -> Vec<Exponents> {
        let lead = |&number: &usize| self.monomials.exponents(self.supports[number][0]);
        self.basis.iter().map(lead).collect()
    }

    /// The monomials of a polynomial, decreasing.
    pub(super) fn support(&self, polynomial: usize) -> impl Iterator<Item = Exponents> {
        let terms = self.supports[polynomial].iter();
        terms.map(|&term| self.monomials.exponents(term))
    }

    /// The image that sets the shape of an answer.
    pub(super) fn first_image(&self) -> Image<'_> {
        self.learnt.lucky()[0]
    }

    /// The images modulo other primes; `None` if they do not follow the trace, which means that
    /// all of them are unlucky, or that all those of the trace were.
    pub(super) fn replay(&self, primes: [u32; LANES], control: &Control) -> Result<Option<Images>> {
        let mut images = Images::new(&self.inputs, primes);
        for step in &self.steps {
            let mut elimination = Elimination::new(&step.matrix, &images);
            for row in &step.matrix.rows {
                control.check()?;
                if !elimination.insert(row) {
                    return Ok(None);
                }
            }
            let results;
            (results, images.batch) = elimination.finish(control)?;
            for (result, expected) in results.into_iter().zip(&step.results) {
                let Some(values) = spread(result, expected) else {
                    return Ok(None);
                };
                images.coefficients.push(values);
            }
        }
        Ok(Some(images))
    }
}

/// The entries of `row` in the `expected` columns, if it leads with the first and has no others.
fn spread(row: Reduced, expected: &[u32]) -> Option<Vec<Residues>> {
    if row.columns == expected {
        return Some(row.values);
    }
    let mut values = vec![Residues::default(); expected.len()];
    for (column, value) in row.columns.iter().zip(row.values) {
        values[expected.binary_search(column).ok()?] = value;
    }
    (row.columns[0] == expected[0]).then_some(values)
}
