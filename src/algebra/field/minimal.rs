//! Minimal polynomials in a number field: found modulo primes, and proved on request.

use std::iter::zip;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::height::{self, Size};
use super::number_field::{Image, NumberField};
use super::reconstruction::Search;
use super::{Problem, Rigour};
use crate::algebra::expr::Expr;
use crate::algebra::multivariate::{Polynomial, Term, fraction};
use crate::algebra::univariate::IntPoly;
use crate::{Control, Error, Result};

/// How often an answer that fails a later check is sought again. Even once takes a coincidence
/// modulo a 48-bit prime.
const MAX_ROUNDS: u32 = 6;

/// Tells, by an argument of its own, that the coordinate with this index is a root of this
/// polynomial. `false` proves nothing.
pub(super) type Turn<'a> = Option<&'a dyn Fn(usize, &IntPoly) -> Result<bool>>;

impl NumberField {
    /// What `accept` makes of the minimal polynomials of values that are all defined, where the
    /// equations are known to hold. If it or the proof refutes the polynomials, they are sought again
    /// with other primes, and more of them.
    pub(super) fn minimal_polynomials<T>(
        &self,
        Problem { equations, values }: Problem<'_>,
        rigour: Rigour,
        by_turn: Turn<'_>,
        accept: impl Fn(&[Arc<IntPoly>]) -> Result<Option<T>>,
        control: &Control,
    ) -> Result<T> {
        // A proof starts from the coordinates, and a reciprocal has the reversed polynomial.
        let is_proved = rigour == Rigour::Proved;
        let coordinates = 0..if is_proved { self.dimension() } else { 0 };
        let mut distinct = Vec::from_iter(coordinates.map(Expr::variable));
        let places = Vec::from_iter(values.iter().map(|value| {
            let value = value.inverted().unwrap_or(value);
            let known = distinct.iter().position(|known| known == value);
            known.unwrap_or_else(|| {
                distinct.push(value.clone());
                distinct.len() - 1
            })
        }));
        for round in 0..MAX_ROUNDS {
            let confirmations = (1 << round) - u32::from(is_proved);
            let found = self.candidates(&distinct, round, confirmations, control)?;
            if is_proved && !self.prove(&found, &distinct, equations, by_turn, control)? {
                continue;
            }
            let polynomials = zip(values, &places).map(|(value, &place)| match value.inverted() {
                Some(_) => Arc::new(found[place].reversed().primitive()),
                None => Arc::clone(&found[place]),
            });
            if let Some(answer) = accept(&Vec::from_iter(polynomials))? {
                return Ok(answer);
            }
        }
        Err(Error::bug(
            "a minimal polynomial failed its checks with every choice of primes",
        ))
    }

    /// The square-free parts of the characteristic polynomials, which are powers of the minimal
    /// ones. The degree is never too high, so a candidate that vanishes at its value is right.
    fn candidates(
        &self,
        values: &[Expr],
        round: u32,
        confirmations: u32,
        control: &Control,
    ) -> Result<Vec<Arc<IntPoly>>> {
        let images = |image: &Image, open: &[&mut Search<'_>]| {
            let (quotient, elements) = (&image.ring, image.values(open.iter().map(|it| it.value))?);
            let polynomials = elements.par_iter().zip(open).map(|(element, search)| {
                let mut polynomial = quotient.characteristic_polynomial(element);
                if search.remainders.len() <= quotient.degree() {
                    polynomial = quotient.base.square_free_part(polynomial);
                }
                quotient.base.words_from_top(&polynomial)
            });
            Some(polynomials.collect())
        };
        let parameter = self.parameter.map(Expr::variable);
        let is_sought = |value: &Expr| Some(value) != parameter.as_ref();
        let sought = Vec::from_iter(values.iter().filter(|it| is_sought(it)).cloned());
        let found = self.reconstruct(&sought, round, confirmations, &images, control)?;
        let mut found = Vec::from_iter(found.into_iter().map(|it| Arc::new(it.0)));
        for place in values.iter().positions(|value| !is_sought(value)) {
            found.insert(place, Arc::clone(&self.factor));
        }
        Ok(found)
    }

    /// Whether each polynomial vanishes at its value, of which the first are the coordinates.
    ///
    /// The check takes primes in proportion to a bound on the value's height, and a polynomial once
    /// checked shows the true height. So each value is bounded by earlier ones: a coordinate through
    /// an equation that gives it, if one does, and any other value through the coordinates.
    pub(super) fn prove(
        &self,
        polynomials: &[Arc<IntPoly>],
        values: &[Expr],
        equations: &[Expr],
        by_turn: Turn<'_>,
        control: &Control,
    ) -> Result<bool> {
        let dimension = self.dimension();
        let cleared = |expression| fraction(expression, dimension).ok();
        let equations = Vec::from_iter(equations.iter().filter_map(cleared).map(|it| it.numerator));
        let crude_height = |index: usize| {
            let [numerator, denominator] = self.sizes(&values[index..=index])[0];
            self.height(numerator.max(denominator))
        };
        // Each claim is the index of a value, with a bound on its height.
        let (mut heights, mut claims) = (vec![f64::INFINITY; dimension], Vec::new());
        if let Some(index) = self.parameter {
            heights[index] = height::root_height(&self.factor);
        }
        while let Some(mut index) = heights.iter().position(|height| height.is_infinite()) {
            if let Some((given, height)) = self.lowest_given(&equations, &heights, control)? {
                index = given;
                claims.push((index, height));
            } else if !by_turn.map_or(Ok(false), |shows| shows(index, &polynomials[index]))? {
                claims.push((index, crude_height(index)));
            }
            heights[index] = height::root_height(&polynomials[index]);
        }
        for (index, value) in values.iter().enumerate().skip(dimension) {
            let height = cleared(value).map(|it| {
                height::quotient_height([it.numerator.terms(), it.denominator.terms()], &heights)
            });
            claims.push((index, height.unwrap_or_else(|| crude_height(index))));
        }
        let test = |prime, open: &[usize]| {
            let image = self.image(prime)?;
            let (ring, open) = (&image.ring, open.iter().map(|&claim| claims[claim].0));
            let elements = image.values(open.clone().map(|index| &values[index]))?;
            Some(open.zip(elements).all(|(index, element)| {
                let polynomial = ring.base.image(&polynomials[index]);
                let powers = ring.powers(&element, polynomial.len().isqrt() + 1);
                ring.compose(&polynomial, &powers).is_empty()
            }))
        };
        let bound =
            |&(index, height): &(usize, f64)| Size::of(&polynomials[index]).height_at(height);
        let bounds = Vec::from_iter(claims.iter().map(bound));
        self.all_zero(values, &bounds, &test, control)
    }

    /// A coordinate x of unbounded height that an equation `a·x + b = 0` gives in terms of the
    /// others, with a bound on its height. Of several it is the one with the least bound.
    fn lowest_given(
        &self,
        equations: &[Polynomial],
        heights: &[f64],
        control: &Control,
    ) -> Result<Option<(usize, f64)>> {
        let mut given = Vec::new();
        for terms in equations.iter().map(Polynomial::terms) {
            let degree = |index: usize| terms.iter().map(|term| term.exponents[index]).max();
            let is_open = |&index: &usize| heights[index].is_infinite() && degree(index) > Some(0);
            if let [index] = Vec::from_iter((0..heights.len()).filter(is_open))[..]
                && degree(index) == Some(1)
            {
                let has_it = |term: &Term| term.exponents[index] == 1;
                let (mut factor, rest): (Vec<_>, Vec<_>) = terms.iter().cloned().partition(has_it);
                factor.iter_mut().for_each(|term| term.exponents[index] = 0);
                let height = height::quotient_height([&rest, &factor], heights);
                given.push((height, index, factor));
            }
        }
        given.sort_by(|left, right| left.0.total_cmp(&right.0));
        for (height, index, factor) in given {
            let factor = Polynomial::new(factor);
            if factor.degree() == 0
                || self.all_defined(&[Expr::integer(1) / factor.to_expr()], control)?
            {
                return Ok(Some((index, height)));
            }
        }
        Ok(None)
    }
}
