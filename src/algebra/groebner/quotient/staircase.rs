//! The monomials under the staircase of a Gröbner basis, and their products with the variables.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::algebra::groebner::monomials::divides;
use crate::algebra::multivariate::{Exponents, Order};

/// Distinct monomials, each with a number.
type Numbered = IndexSet<Exponents, FxBuildHasher>;

/// Where the product of a variable and a monomial of the staircase lies.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Staircase(usize),
    Border(usize),
}

/// The shape of the multiplication matrices, which is the same modulo every lucky prime.
pub(crate) struct Products {
    /// The monomials that no leading monomial divides, increasing in grevlex: 1 comes first.
    staircase: Numbered,
    /// The products outside the staircase, whose normal forms are needed.
    pub(crate) border: Numbered,
    /// By variable, then by monomial.
    pub(super) places: Vec<Vec<Place>>,
}

pub(super) fn times(monomial: &[u32], variable: usize) -> Exponents {
    let mut product = Exponents::from(monomial);
    product[variable] += 1;
    product
}

impl Products {
    /// The products of the `acting` variables with every monomial, and of the others with 1. The
    /// leading monomials must be those of a proper ideal of dimension zero.
    pub(crate) fn new(leads: &[Exponents], acting: &[usize]) -> Self {
        let variable_count = leads[0].len();
        let mut staircase = Numbered::from_iter([vec![0; variable_count].into()]);
        let mut next = 0;
        while next < staircase.len() {
            for variable in 0..variable_count {
                let product = times(&staircase[next], variable);
                if !staircase.contains(&product) && !leads.iter().any(|it| divides(it, &product)) {
                    staircase.insert(product);
                }
            }
            next += 1;
        }
        staircase.sort_by(|left, right| Order::Grevlex.compare(left, right));
        let (mut border, mut places) = (Numbered::default(), Vec::new());
        for variable in 0..variable_count {
            let is_acting = acting.contains(&variable);
            let factors = staircase
                .iter()
                .take(if is_acting { usize::MAX } else { 1 });
            let locate = |product: Exponents| match staircase.get_index_of(&product) {
                Some(at) => Place::Staircase(at),
                None => Place::Border(border.insert_full(product).0),
            };
            places.push(factors.map(|it| times(it, variable)).map(locate).collect());
        }
        Self {
            staircase,
            border,
            places,
        }
    }

    /// The dimension of the quotient.
    pub(crate) fn dimension(&self) -> usize {
        self.staircase.len()
    }

    /// The number of a monomial that is in the staircase.
    pub(crate) fn place(&self, monomial: &[u32]) -> usize {
        self.staircase
            .get_index_of(monomial)
            .expect("it is reduced")
    }
}
