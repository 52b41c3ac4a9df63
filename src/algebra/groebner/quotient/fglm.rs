//! The change of order of Faugère, Gianni, Lazard and Mora (1993).

use super::Algebra;
use super::echelon::Echelon;
use super::staircase::times;
use crate::algebra::groebner::domain::Domain;
use crate::algebra::groebner::monomials::divides;
use crate::algebra::multivariate::{Exponents, Order, Polynomial};
use crate::arith::Int;
use crate::{Control, Result};

/// A reduced basis with a coefficient, perhaps zero, for every monomial that could have one.
#[derive(Default)]
pub(crate) struct Converted<S> {
    /// Increasing, as is the staircase.
    pub(crate) leads: Vec<Exponents>,
    staircase: Vec<Exponents>,
    /// Normalised; for the leading monomial, then for the smaller ones of the staircase, decreasing.
    pub(crate) coefficients: Vec<Vec<S>>,
}

impl<S> Converted<S> {
    /// The basis of this shape that has these coefficients.
    pub(crate) fn polynomials(&self, coefficients: Vec<Vec<Int>>) -> Vec<Polynomial> {
        let element = |(lead, vector): (_, Vec<Int>)| {
            let tail = self.staircase[..vector.len() - 1].iter().rev();
            [lead]
                .into_iter()
                .chain(tail)
                .cloned()
                .zip(vector)
                .collect()
        };
        self.leads.iter().zip(coefficients).map(element).collect()
    }
}

/// The reduced basis in another order. All the variables must act on `algebra`.
pub(crate) fn change_order<D: Domain>(
    algebra: &Algebra<'_, D>,
    order: Order,
    control: &Control,
) -> Result<Converted<D::Scalar>> {
    let variable_count = algebra.products.places.len();
    let mut basis = Converted::default();
    let mut echelon = Echelon::new(algebra.domain);
    let mut vectors: Vec<Vec<D::Scalar>> = Vec::new();
    // Decreasing monomials, each with the variable and the earlier vector whose product it is.
    let mut candidates: Vec<(Exponents, Option<(usize, usize)>)> =
        vec![(vec![0; variable_count].into(), None)];
    while let Some((monomial, origin)) = candidates.pop() {
        if basis.leads.iter().any(|lead| divides(lead, &monomial)) {
            continue;
        }
        let vector = match origin {
            None => algebra.one(),
            Some((variable, parent)) => algebra.times_variable(variable, &vectors[parent]),
        };
        if let Some(mut relation) = echelon.insert(&vector, control)? {
            relation.reverse();
            algebra.domain.normalise(&mut relation);
            basis.leads.push(monomial);
            basis.coefficients.push(relation);
            continue;
        }
        for variable in 0..variable_count {
            let product = times(&monomial, variable);
            if let Err(at) = candidates.binary_search_by(|it| order.compare(&product, &it.0)) {
                candidates.insert(at, (product, Some((variable, vectors.len()))));
            }
        }
        basis.staircase.push(monomial);
        vectors.push(vector);
    }
    Ok(basis)
}
