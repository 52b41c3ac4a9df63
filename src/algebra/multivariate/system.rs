//! Systems of polynomial equations.

use std::str::FromStr;

use super::{Order, Polynomial, Term};
use crate::{Error, Result};

/// Polynomials in named variables, over the rationals or a prime field.
///
/// It is read from msolve's format: the variables, the characteristic, then the polynomials
/// separated by commas. Parentheses, `**`, decimals (which are exact), division by numbers,
/// `lhs = rhs` and comments after `#` are understood too.
///
/// ```
/// use slopes::algebra::multivariate::System;
///
/// let system: System = "x, y\n0\n(x + y)**2 = 0.5,\nx/3 - y".parse()?;
/// assert_eq!(system.polynomials(), ["2*x^2 + 4*x*y + 2*y^2 - 1", "x - 3*y"]);
/// # Ok::<(), slopes::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct System {
    pub(crate) variables: Vec<String>,
    /// 0, or a prime below [`CHARACTERISTIC_BOUND`](super::CHARACTERISTIC_BOUND).
    pub(crate) characteristic: u32,
    pub(crate) polynomials: Vec<Polynomial>,
}

impl System {
    /// A system over the rationals.
    pub(crate) fn new(variables: Vec<String>, polynomials: Vec<Polynomial>) -> Self {
        debug_assert!(
            polynomials
                .iter()
                .all(|each| each.variable_count() == variables.len())
        );
        Self {
            variables,
            characteristic: 0,
            polynomials,
        }
    }

    /// The homogenisation of the ideal by a new last variable, from its grevlex `basis`.
    ///
    /// A basis of it in another order is found degree by degree, without the explosion of degrees that lexicographic
    /// reduction brings, and putting 1 for the new variable gives a basis of this system.
    pub(crate) fn homogenised(&self, basis: &[Polynomial]) -> Self {
        let homogenise = |polynomial: &Polynomial| {
            let terms = polynomial.terms().iter().map(|term| Term {
                exponents: [&term.exponents[..], &[polynomial.degree() - term.degree()]]
                    .concat()
                    .into(),
                coefficient: term.coefficient.clone(),
            });
            Polynomial::new(self.variables.len() + 1, terms.collect())
        };
        Self {
            variables: [&self.variables[..], &[String::new()]].concat(),
            characteristic: self.characteristic,
            polynomials: basis.iter().map(homogenise).collect(),
        }
    }

    /// The names of the variables, from the greatest to the least.
    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// The characteristic of the coefficient field: 0 or a prime.
    pub fn characteristic(&self) -> u32 {
        self.characteristic
    }

    /// The polynomials, multiplied out and with their denominators cleared.
    pub fn polynomials(&self) -> Vec<String> {
        (self.polynomials.iter())
            .map(|polynomial| {
                polynomial
                    .display(&self.variables, Order::Grevlex)
                    .to_string()
            })
            .collect()
    }
}

impl FromStr for System {
    type Err = Error;

    /// # Errors
    /// [`Error::Input`] or [`Error::Limit`], naming the cause and its line.
    fn from_str(text: &str) -> Result<Self> {
        super::reader::read(text)
    }
}
