//! Linear algebra in the quotient by an ideal with finitely many solutions.
//!
//! `staircase` is its basis. `fglm` changes the order of a Gröbner basis. `separation` parametrises
//! the solutions exactly, and `wiedemann` does so modulo a prime.

mod echelon;
mod fglm;
mod separation;
mod staircase;
mod wiedemann;

use super::domain::Domain;
pub(super) use fglm::change_order;
pub(super) use separation::{Form, linear_forms, parametrisation, separate};
use staircase::Place;
pub(super) use staircase::Products;
pub(super) use wiedemann::Cyclic;

/// A monomial as a combination of the staircase's, divided by `denominator`.
pub(crate) struct NormalForm<S> {
    pub(super) terms: Vec<(usize, S)>,
    pub(super) denominator: S,
}

/// An element of the quotient: a denominator, then a numerator for each monomial of the staircase.
type Vector<S> = Vec<S>;

/// The quotient ring, as the action of some variables on its monomial basis.
pub(crate) struct Algebra<'a, D: Domain> {
    domain: D,
    products: &'a Products,
    /// The normal forms of the border, all over one denominator.
    border: Vec<Vec<(usize, D::Scalar)>>,
    denominator: D::Scalar,
}

impl<'a, D: Domain> Algebra<'a, D> {
    /// `forms` are the normal forms of the border of `products`.
    pub(super) fn new(
        domain: D,
        products: &'a Products,
        forms: Vec<NormalForm<D::Scalar>>,
    ) -> Self {
        let denominator = forms.iter().fold(domain.one(), |common, form| {
            domain.product(&common, &domain.cofactors(&common, &form.denominator).0)
        });
        let rescale = |mut form: NormalForm<D::Scalar>| {
            let factor = domain.negated(&domain.cofactors(&denominator, &form.denominator).1);
            if !domain.is_one(&factor) {
                for (_, value) in &mut form.terms {
                    *value = domain.product(value, &factor);
                }
            }
            form.terms
        };
        Self {
            domain,
            products,
            border: forms.into_iter().map(rescale).collect(),
            denominator,
        }
    }

    fn constant(&self, value: D::Scalar) -> Vector<D::Scalar> {
        let mut vector = vec![D::Scalar::default(); self.products.dimension() + 1];
        (vector[0], vector[1]) = (self.domain.one(), value);
        vector
    }

    fn one(&self) -> Vector<D::Scalar> {
        self.constant(self.domain.one())
    }

    /// The terms of a form that are not zero.
    fn terms(&self, form: &Form) -> Vec<(usize, D::Scalar)> {
        let term = |&(variable, weight): &(_, i64)| (variable, self.domain.scalar(&weight.into()));
        form.iter().filter(|it| it.1 != 0).map(term).collect()
    }

    /// The product with `Σ weight · variable`.
    fn times(&self, form: &[(usize, D::Scalar)], vector: &[D::Scalar]) -> Vector<D::Scalar> {
        let domain = self.domain;
        let mut product = vec![D::Scalar::default(); vector.len()];
        product[0] = domain.product(&vector[0], &self.denominator);
        let sums = &mut product[1..];
        for (variable, weight) in form {
            for (index, entry) in vector[1..].iter().enumerate() {
                if domain.is_zero(entry) {
                    continue;
                }
                let entry = domain.product(entry, weight);
                match self.products.places[*variable][index] {
                    Place::Staircase(at) => {
                        domain.add_product(&mut sums[at], &entry, &self.denominator)
                    }
                    Place::Border(number) => {
                        for (at, value) in &self.border[number] {
                            domain.add_product(&mut sums[*at], &entry, value);
                        }
                    }
                }
            }
        }
        domain.normalise(&mut product);
        product
    }

    fn times_variable(&self, variable: usize, vector: &[D::Scalar]) -> Vector<D::Scalar> {
        self.times(&[(variable, self.domain.one())], vector)
    }
}
