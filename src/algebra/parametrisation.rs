//! The form in which every exact route delivers the solutions of a system.

use super::univariate::IntPoly;
use crate::arith::Int;

/// A rational univariate representation (Rouillier, 1999): one solution for each root `T` of the
/// eliminant `f`. Dividing by `f′` keeps the coordinates' coefficients as small as those of `f`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Parametrisation {
    /// Square-free and primitive, with a positive leading coefficient.
    pub(crate) eliminant: IntPoly,
    pub(crate) coordinates: Vec<Coordinate>,
    /// The weights with which `T` is the sum of the coordinates, if it is one. They lead from a
    /// solution straight to its root; without them, all real roots must be tried.
    pub(crate) form: Option<Vec<Int>>,
}

/// The value `numerator(T) / (denominator · f′(T))`, the numerator of lower degree than `f`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Coordinate {
    pub(crate) numerator: IntPoly,
    /// Positive.
    pub(crate) denominator: Int,
}

impl Coordinate {
    pub(crate) fn new((numerator, denominator): (IntPoly, Int)) -> Self {
        Self {
            numerator,
            denominator,
        }
    }

    pub(crate) fn common_denominator(coordinates: &[Self]) -> Int {
        let denominators = coordinates.iter().map(|it| &it.denominator);
        denominators.fold(Int::one(), |common, it| common.lcm(it))
    }

    /// The numerator over a multiple of the denominator.
    pub(crate) fn numerator_over(&self, multiple: &Int) -> IntPoly {
        self.numerator
            .scaled(&multiple.div_exact(&self.denominator))
    }

    /// `T` itself: `T·f′ − n·f` has lower degree than `f`.
    pub(crate) fn parameter(eliminant: &IntPoly) -> Self {
        let terms = eliminant
            .coefficients()
            .iter()
            .zip(-(eliminant.degree() as i64)..);
        let numerator = terms
            .map(|(term, excess)| term * Int::from(excess))
            .collect();
        Self::new((numerator, Int::one()))
    }
}

impl Parametrisation {
    /// The coordinate that is `T` itself, as one often is.
    pub(crate) fn parameter(&self) -> Option<usize> {
        let parameter = Coordinate::parameter(&self.eliminant).numerator;
        let is_parameter = |it: &Coordinate| it.numerator == parameter.scaled(&it.denominator);
        self.coordinates.iter().position(is_parameter)
    }
}
