//! The route through F4: bases and parametrisations from their images modulo primes.

use std::cmp::Ordering;

use super::f4::{Image, Trace};
use super::hilbert::{Size, size};
use super::monomials::power_of;
use super::quotient::{
    Algebra, Cyclic, Form, NormalForm, Products, change_order, linear_forms, parametrisation,
};
use super::reconstruction::{Extracted, Primes, reconstruct};
use super::{MAX_SOLUTIONS, Solutions};
use crate::algebra::Parametrisation;
use crate::algebra::multivariate::{Order, Polynomial, System};
use crate::algebra::univariate::IntPoly;
use crate::arith::Int;
use crate::arith::modular::PrimeField;
use crate::{Control, Error, Result};

/// How often to start again with new primes. Even one failure is most unlikely.
const MAX_ATTEMPTS: usize = 16;

/// What one trace leads to; `None` if its primes prove unlucky.
type Attempt<T> = Result<Option<T>>;

pub(super) struct Modular<'a> {
    system: &'a System,
    pub(super) primes: Primes,
    control: &'a Control,
}

/// Where the images of a trace hold the multiplication matrices.
struct Matrices {
    products: Products,
    /// For each monomial of the border, its polynomial and the places of that one's tail.
    relations: Vec<(usize, Vec<usize>)>,
}

impl Matrices {
    fn new(trace: &mut Trace, acting: &[usize], control: &Control) -> Result<Self> {
        let products = Products::new(&trace.leads(), acting);
        let numbers = trace.normal_forms(products.border.iter(), control)?;
        let relation = |number| {
            let tail = trace.support(number).skip(1);
            (number, tail.map(|term| products.place(&term)).collect())
        };
        Ok(Self {
            relations: numbers.into_iter().map(relation).collect(),
            products,
        })
    }

    fn algebra(&self, image: Image<'_>) -> Algebra<'_, PrimeField> {
        let field = image.field();
        let forms = self.relations.iter().map(|(number, places)| {
            let values = image.coefficients(*number).skip(1).map(|it| field.neg(it));
            NormalForm {
                terms: places.iter().copied().zip(values).collect(),
                denominator: 1,
            }
        });
        Algebra::new(field, &self.products, forms.collect())
    }
}

impl<'a> Modular<'a> {
    /// Each `round` has other primes.
    pub(super) fn new(system: &'a System, round: u32, control: &'a Control) -> Self {
        Self {
            system,
            primes: Primes::new(system, round),
            control,
        }
    }

    /// Learns a trace and hands it to `finish`, until that finds the primes lucky.
    fn attempt<T>(&mut self, finish: impl Fn(&mut Self, Trace, Size) -> Attempt<T>) -> Result<T> {
        for _ in 0..MAX_ATTEMPTS {
            let trace = Trace::learn(
                self.system,
                Order::Grevlex,
                self.primes.batch(),
                self.control,
            )?;
            let size = size(&trace.leads(), self.system.variables.len(), self.control)?;
            if let Some(answer) = finish(self, trace, size)? {
                return Ok(answer);
            }
        }
        let message = "too many primes were unlucky; Buchberger's algorithm needs none";
        Err(Error::undecided(message))
    }

    pub(super) fn basis(&mut self, order: Order) -> Result<(Vec<Polynomial>, Size)> {
        self.attempt(|this, trace, size| {
            let polynomials = if order == Order::Grevlex || size.dimension.is_none() {
                this.traced_basis(trace)?
            } else if size.is_at_most(MAX_SOLUTIONS) {
                this.converted_basis(trace, order)?
            } else if let Some(graded) = this.traced_basis(trace)? {
                let homogeneous = this.system.homogenised(&graded);
                let trace = Trace::learn(&homogeneous, order, this.primes.batch(), this.control)?;
                this.traced_basis(trace)?
            } else {
                None
            };
            Ok(polynomials.zip(Some(size)))
        })
    }

    fn traced_basis(&mut self, trace: Trace) -> Attempt<Vec<Polynomial>> {
        let extract = |image: Image<'_>| {
            let vector = |&number: &usize| image.coefficients(number).collect();
            Ok(Extracted::Alike(trace.basis.iter().map(vector).collect()))
        };
        let found = reconstruct(&trace, &mut self.primes, &extract, self.control)?;
        let element =
            |(&number, vector): (_, Vec<Int>)| trace.support(number).zip(vector).collect();
        Ok(found.map(|vectors| trace.basis.iter().zip(vectors).map(element).collect()))
    }

    fn converted_basis(&mut self, mut trace: Trace, order: Order) -> Attempt<Vec<Polynomial>> {
        let (control, count) = (self.control, self.system.variables.len());
        let variables: Vec<usize> = (0..count).collect();
        if order == Order::Lex && self.system.characteristic == 0 {
            // If the last variable generates the quotient, no dense linear algebra is needed.
            let matrices = Matrices::new(&mut trace, &[count - 1], control)?;
            let last = linear_forms(&variables).next().expect("they never end");
            let dimension = matrices.products.dimension();
            let cyclic = |image: Image<'_>| {
                let cyclic = Cyclic::new(&matrices.algebra(image), &last, dimension, control);
                cyclic.map(|cyclic| (cyclic.degrees().0 == dimension).then_some(cyclic))
            };
            if cyclic(trace.first_image())?.is_some() {
                let extract =
                    |image: Image<'_>| {
                        Ok(cyclic(image)?
                            .map_or(Extracted::Unlucky, |it| Extracted::Alike(it.shape())))
                    };
                let found = reconstruct(&trace, &mut self.primes, &extract, control)?;
                return Ok(found.map(shape_polynomials));
            }
        }
        let matrices = Matrices::new(&mut trace, &variables, control)?;
        let convert = |image: Image<'_>| change_order(&matrices.algebra(image), order, control);
        let first = convert(trace.first_image())?;
        let extract = |image: Image<'_>| {
            if image.field() == trace.first_image().field() {
                return Ok(Extracted::Alike(first.coefficients.clone()));
            }
            let converted = convert(image)?;
            // An unlucky prime sees a linear relation too early.
            let leads = converted.leads.iter().zip(&first.leads);
            let comparisons = leads.map(|(own, other)| order.compare(own, other));
            Ok(match comparisons.fold(Ordering::Equal, Ordering::then) {
                Ordering::Less => Extracted::Unlucky,
                Ordering::Equal => Extracted::Alike(converted.coefficients),
                Ordering::Greater => Extracted::Luckier,
            })
        };
        let found = reconstruct(&trace, &mut self.primes, &extract, control)?;
        Ok(found.map(|coefficients| first.polynomials(coefficients)))
    }

    pub(super) fn parametrise(&mut self, wanted: &[usize]) -> Result<Solutions> {
        self.attempt(|this, trace, size| match size.without_parametrisation()? {
            Some(solutions) => Ok(Some(solutions)),
            None => Ok(this.represent(trace, wanted)?.map(Solutions::Finite)),
        })
    }

    fn represent(&mut self, mut trace: Trace, wanted: &[usize]) -> Attempt<Parametrisation> {
        let control = self.control;
        let last = Vec::from_iter(wanted.iter().copied().max());
        let mut matrices = Matrices::new(&mut trace, &last, control)?;
        let dimension = matrices.products.dimension();
        let tried = |matrices: &Matrices, trace: &Trace, form: &Form| {
            let algebra = matrices.algebra(trace.first_image());
            Cyclic::new(&algebra, form, dimension, control).map(|cyclic| cyclic.degrees())
        };
        let mut forms = linear_forms(wanted);
        let mut form = forms.next().expect("the forms never end");
        let mut degrees = tried(&matrices, &trace, &form)?;
        if degrees.0 < dimension {
            // Only a form with random weights shows what a good one can reach.
            matrices = Matrices::new(&mut trace, wanted, control)?;
            let mut random = fastrand::Rng::with_seed(trace.first_image().field().prime());
            let generic = Vec::from_iter(wanted.iter().map(|&it| (it, random.i64(..))));
            let best = tried(&matrices, &trace, &generic)?;
            while degrees.0 < best.0 || degrees.1 < best.1 {
                form = forms.next().expect("the forms never end");
                degrees = tried(&matrices, &trace, &form)?;
            }
        }
        let extract = |image: Image<'_>| {
            let cyclic = Cyclic::new(&matrices.algebra(image), &form, degrees.0, control)?;
            Ok(match cyclic.degrees().cmp(&degrees) {
                Ordering::Less => Extracted::Unlucky,
                Ordering::Equal => Extracted::Alike(vec![cyclic.representation()]),
                Ordering::Greater => Extracted::Luckier,
            })
        };
        let found = reconstruct(&trace, &mut self.primes, &extract, control)?;
        Ok(found.map(|vectors| represented(&vectors[0], degrees.1, &form)))
    }
}

/// The solutions, from a multiple of their [representation](Cyclic::representation).
fn represented(vector: &[Int], degree: usize, form: &Form) -> Parametrisation {
    let (multiple, numerators) = vector.split_at(degree + 1);
    let eliminant = IntPoly::from_top(multiple.to_vec()).primitive();
    let content = multiple[0].div_exact(eliminant.leading());
    let fraction = |top: &[Int]| top.iter().rev().chain([&content]).cloned().collect();
    parametrisation(eliminant, numerators.chunks(degree).map(fraction), form)
}

/// The basis whose coefficients [`Cyclic::shape`] lists.
fn shape_polynomials(vectors: Vec<Vec<Int>>) -> Vec<Polynomial> {
    let (count, degree) = (vectors.len(), vectors[0].len() as u32 - 1);
    let element = |(variable, vector): (usize, Vec<Int>)| {
        let lead = power_of(
            variable,
            if variable == count - 1 { degree } else { 1 },
            count,
        );
        let tail = (0..degree).rev().map(|it| power_of(count - 1, it, count));
        [lead].into_iter().chain(tail).zip(vector).collect()
    };
    (0..count).rev().zip(vectors).map(element).collect()
}
