//! The rational univariate representation by exact linear algebra, for any ideal of dimension 0.

use std::iter;

use super::echelon::Echelon;
use super::{Algebra, Vector};
use crate::algebra::groebner::domain::{Domain, Integers};
use crate::algebra::groebner::register::Register;
use crate::algebra::univariate::IntPoly;
use crate::algebra::{Coordinate, Parametrisation};
use crate::arith::Int;
use crate::{Control, Result};

/// A linear form: each wanted variable with its weight.
pub(crate) type Form = [(usize, i64)];

/// Candidates for a separating element: the last variable, then small forms, whose range grows
/// until one must separate.
pub(crate) fn linear_forms(wanted: &[usize]) -> impl Iterator<Item = Vec<(usize, i64)>> {
    let mut random = fastrand::Rng::with_seed(0);
    let ranges = iter::once(0).chain((1..).map(|attempt: u32| 1i64 << (2 * attempt - 1).min(30)));
    ranges.map(move |range| {
        let term = |variable: &usize| match Some(variable) == wanted.iter().max() {
            true => (*variable, 1),
            false => (*variable, random.i64(-range..=range)),
        };
        wanted.iter().map(term).collect()
    })
}

/// The parametrisation by `form`. Each fraction holds the coefficients of a numerator, and above
/// them its denominator, so that its primitive part is the fraction in lowest terms.
pub(crate) fn parametrisation(
    eliminant: IntPoly,
    fractions: impl IntoIterator<Item = IntPoly>,
    form: &Form,
) -> Parametrisation {
    let in_lowest_terms = |fraction: IntPoly| {
        let fraction = fraction.primitive();
        Coordinate {
            numerator: IntPoly::new(fraction.coefficients()[..fraction.degree()].to_vec()),
            denominator: fraction.leading().clone(),
        }
    };
    Parametrisation {
        eliminant,
        coordinates: fractions.into_iter().map(in_lowest_terms).collect(),
        form: Some(form.iter().map(|&(_, weight)| weight.into()).collect()),
    }
}

/// The solutions, as far as the wanted variables tell them apart, by the first of the
/// [`linear_forms`] that separates them. Those variables must act on `algebra`.
pub(crate) fn separate(
    algebra: &Algebra<'_, Integers>,
    wanted: &[usize],
    control: &Control,
) -> Result<Parametrisation> {
    let powers = |form: &Form, modulo| Powers::new(algebra, form, modulo, control);
    // Mostly there is nothing nilpotent to divide out, and the first form will do.
    let first = linear_forms(wanted).next().expect("the forms never end");
    if let plain = powers(&first, Echelon::new(Integers))?
        && plain.nilpotent(control)?.is_none()
        && let Some(found) = plain.parametrise(&first, control)?
    {
        return Ok(found);
    }
    // By Seidenberg's lemma, the square-free parts of the variables' minimal polynomials
    // generate the radical.
    let (mut pending, mut nilpotents) = (Vec::new(), Echelon::new(Integers));
    for &variable in wanted {
        pending.extend(powers(&[(variable, 1)], Echelon::new(Integers))?.nilpotent(control)?);
    }
    while let Some(vector) = pending.pop() {
        if nilpotents.insert(&vector, control)?.is_none() {
            pending.extend(wanted.iter().map(|&it| algebra.times_variable(it, &vector)));
        }
    }
    nilpotents.forget_weights(algebra.products.dimension());
    for form in linear_forms(wanted) {
        if let Some(found) = powers(&form, nilpotents.clone())?.parametrise(&form, control)? {
            return Ok(found);
        }
    }
    unreachable!("the forms never end")
}

/// The powers of an element `T`, up to the first that depends on the earlier ones.
struct Powers<'a> {
    algebra: &'a Algebra<'a, Integers>,
    vectors: Vec<Vector<Register>>,
    echelon: Echelon<Integers>,
    minimal_polynomial: IntPoly,
}

impl<'a> Powers<'a> {
    /// The powers of `form`, modulo what `echelon` already spans.
    fn new(
        algebra: &'a Algebra<'a, Integers>,
        form: &Form,
        mut echelon: Echelon<Integers>,
        control: &Control,
    ) -> Result<Self> {
        let (form, mut vectors, mut power) = (algebra.terms(form), Vec::new(), algebra.one());
        loop {
            if let Some(relation) = echelon.insert(&power, control)? {
                let minimal_polynomial = IntPoly::new(Integers.integers(&relation)).primitive();
                return Ok(Self {
                    algebra,
                    vectors,
                    echelon,
                    minimal_polynomial,
                });
            }
            let next = algebra.times(&form, &power);
            vectors.push(std::mem::replace(&mut power, next));
        }
    }

    /// The value of a polynomial of lower degree than the minimal one.
    fn evaluate(&self, polynomial: &IntPoly) -> Vector<Register> {
        let mut sum = self.algebra.constant(Register::default());
        for (coefficient, power) in polynomial.coefficients().iter().zip(&self.vectors) {
            let (scale, factor) = Integers.cofactors(&sum[0], &power[0]);
            let factor = Integers.product(&factor.negated(), &coefficient.into());
            Integers.scale(&mut sum, &scale);
            for (entry, value) in sum.iter_mut().zip(power).skip(1) {
                entry.add_product(&factor, value);
            }
        }
        sum
    }

    /// The value of the minimal polynomial's square-free part, if that is not the whole of it.
    fn nilpotent(&self, control: &Control) -> Result<Option<Vector<Register>>> {
        let simple = self.minimal_polynomial.square_free_part(control)?;
        Ok((simple.degree() < self.vectors.len()).then(|| self.evaluate(&simple)))
    }

    /// Writes each variable of the form times `f′(T)` in the powers of `T`, if that can be done. As
    /// `f` is square-free, `f′(T)` is a unit, so the variables are then polynomials in `T`.
    fn parametrise(mut self, form: &Form, control: &Control) -> Result<Option<Parametrisation>> {
        let derivative = self.evaluate(&self.minimal_polynomial.derivative());
        let mut fractions = Vec::new();
        for &(variable, _) in form {
            let product = self.algebra.times_variable(variable, &derivative);
            let Some(mut relation) = self.echelon.insert(&product, control)? else {
                return Ok(None);
            };
            // The product goes to the other side of the relation.
            let weight = relation.pop().map(Register::negated);
            fractions.push(relation.iter().chain(&weight).map(Int::from).collect());
        }
        let eliminant = self.minimal_polynomial;
        Ok(Some(parametrisation(eliminant, fractions, form)))
    }
}
