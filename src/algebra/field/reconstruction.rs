//! Vectors of rationals from the images of a number field modulo primes.

use rayon::prelude::*;

use super::number_field::{Image, NumberField};
use crate::algebra::expr::Expr;
use crate::algebra::univariate::IntPoly;
use crate::arith::Int;
use crate::arith::modular::PrimeField;
use crate::arith::residues::{Remainders, predicts};
use crate::{Control, Result};

/// The polynomial that belongs to one value, while its images come in.
pub(super) struct Search<'a> {
    pub(super) value: &'a Expr,
    /// As long as the longest image so far. Shorter ones come from unlucky primes.
    pub(super) remainders: Remainders,
    candidate: Option<(Vec<Int>, Int)>,
    /// How many images the candidate has predicted that it was not built from.
    confirmations: u32,
}

/// The images, leading coefficient first, for the searches that are still open; or `None` if the
/// prime does not suit them.
type Images<'a> = &'a (dyn Fn(&Image, &[&mut Search<'_>]) -> Option<Vec<Vec<u64>>> + Sync);

impl Search<'_> {
    fn absorb(&mut self, field: PrimeField, image: &[u64]) {
        if image.len() < self.remainders.len() {
            return;
        } else if image.len() > self.remainders.len() {
            (self.remainders, self.candidate) = (Remainders::new(image.len()), None);
        }
        match &self.candidate {
            Some(candidate) if predicts(candidate, field, image) => self.confirmations += 1,
            _ => (self.candidate, self.confirmations) = (None, 0),
        }
        self.remainders.push(field, image);
    }
}

impl NumberField {
    /// Reconstructs a polynomial for each value, as a numerator and a denominator. Each is confirmed
    /// modulo so many further primes.
    pub(super) fn reconstruct(
        &self,
        values: &[Expr],
        round: u32,
        confirmations: u32,
        images: Images<'_>,
        control: &Control,
    ) -> Result<Vec<(IntPoly, Int)>> {
        let mut searches = Vec::from_iter(values.iter().map(|value| Search {
            value,
            remainders: Remainders::new(0),
            candidate: None,
            confirmations: 0,
        }));
        let is_open = |search: &&mut Search<'_>| {
            // A short vector looks like fractions by chance too easily.
            let needed = confirmations.max(u32::from(search.remainders.len() < 8));
            search.candidate.is_none() || search.confirmations < needed
        };
        let (mut primes, mut used) = (self.primes(values, round), 0);
        while let open = Vec::from_iter(searches.iter_mut().filter(is_open))
            && !open.is_empty()
        {
            control.report("minimal polynomials, primes used", used as u64, None)?;
            // A fixed share of the work so far keeps both the overshoot and the failed attempts few.
            let batch: Vec<u64> = primes.by_ref().take(2 * (used / 32 + 1)).collect();
            used += batch.len();
            let modulo = |&prime: &u64| {
                let image = control.check().ok().and_then(|()| self.image(prime))?;
                Some((PrimeField::new(prime), images(&image, &open)?))
            };
            let found = Vec::from_par_iter(batch.par_iter().with_max_len(1).filter_map(modulo));
            let places = open.into_par_iter().enumerate();
            places.for_each(|(place, search)| {
                for (field, images) in &found {
                    search.absorb(*field, &images[place]);
                }
                if search.candidate.is_none() && search.remainders.len() > 0 {
                    search.candidate = search.remainders.fractions();
                }
            });
        }
        let found = searches.into_iter().filter_map(|search| search.candidate);
        let fraction = |(top, bottom)| (IntPoly::from_top(top), bottom);
        Ok(found.map(fraction).collect())
    }
}
