//! Factoring over the integers.
//!
//! The degrees of the factors modulo a few primes usually prove that a polynomial is irreducible.
//! If they do not, the factors modulo the best prime are lifted and recombined.

mod hensel;
mod lattice;
mod recombine;

use super::IntPoly;
use super::finite::{DegreeSplitting, PolyRing};
use crate::arith::modular::{FloatField, primes_below};
use crate::{Control, Error, Result};

/// The most factors modulo a prime that are recombined. The time grows like their fifth power.
const MAX_LOCAL_FACTORS: usize = 256;

/// One prime in three rules out a linear factor of a typical polynomial, so this many rarely fail
/// to prove it irreducible, and they cost less than lifting.
const PATTERN_PRIMES: usize = 20;

/// The primes with fast products split every x^(2^k) + 1 completely. So if they leave more factors
/// than this, other primes are tried too.
const FEW_LOCAL_FACTORS: usize = 24;

impl IntPoly {
    /// The distinct irreducible factors of positive degree, primitive, by increasing degree.
    pub(crate) fn irreducible_factors(&self, control: &Control) -> Result<Vec<Self>> {
        let mut rest = self.square_free_part(control)?;
        let mut factors = Vec::new();
        if rest.degree() > 0 && rest.0[0].is_zero() {
            rest.0.remove(0);
            factors.push(Self::from_small(&[0, 1]));
        }
        if rest.degree() > 1
            && let Some(splitting) = best_splitting(&rest, control)?
        {
            let count = splitting.degrees().count();
            if count > MAX_LOCAL_FACTORS {
                return Err(Error::limit(format!(
                    "a polynomial of degree {} has {count} or more factors modulo every prime tried; \
                     at most {MAX_LOCAL_FACTORS} can be recombined",
                    rest.degree()
                )));
            }
            let local = splitting.factors(control)?;
            factors.extend(recombine::true_factors(
                &rest,
                splitting.ring(),
                &local,
                control,
            )?);
        } else if rest.degree() > 0 {
            factors.push(rest);
        }
        factors.sort_by(|left, right| (left.degree(), &left.0).cmp(&(right.degree(), &right.0)));
        Ok(factors)
    }
}

/// The splitting with the fewest factors, or `None` if the degrees prove irreducibility.
fn best_splitting(square_free: &IntPoly, control: &Control) -> Result<Option<DegreeSplitting>> {
    let degree = square_free.degree();
    let mut fast_primes = PolyRing::primes(degree);
    let mut other_primes = primes_below(FloatField::PRIME_BOUND);
    let mut possible = vec![true; degree];
    let mut best: Option<DegreeSplitting> = None;
    let mut tried = 0;
    while tried < PATTERN_PRIMES {
        control.report("factoring", tried as u64, None)?;
        let fewest = best
            .as_ref()
            .map_or(usize::MAX, |best| best.degrees().count());
        let prime = if fewest > FEW_LOCAL_FACTORS && tried >= PATTERN_PRIMES - 4 {
            other_primes.next()
        } else {
            fast_primes.next()
        };
        let ring = PolyRing::new(
            prime.expect("there are more primes than any input needs"),
            degree,
        );
        let image = ring.square_free_part(ring.monic(ring.image(square_free)));
        if image.len() <= degree {
            continue;
        }
        tried += 1;
        let splitting = DegreeSplitting::new(ring, image, control)?;
        let sums = subset_sums(splitting.degrees(), degree);
        possible
            .iter_mut()
            .zip(sums)
            .for_each(|(possible, sum)| *possible &= sum);
        if !possible[1..].contains(&true) {
            return Ok(None);
        }
        if splitting.degrees().count() < fewest {
            best = Some(splitting);
        }
    }
    Ok(best)
}

/// Which numbers below `bound` are the sum of some of the parts.
fn subset_sums(parts: impl Iterator<Item = usize>, bound: usize) -> Vec<bool> {
    let mut reached = vec![false; bound];
    reached[0] = true;
    for part in parts {
        for sum in (part..bound).rev() {
            reached[sum] |= reached[sum - part];
        }
    }
    reached
}
