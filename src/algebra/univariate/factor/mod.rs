//! Factoring over the integers.
//!
//! The degrees of the factors modulo a few primes usually prove that a polynomial is irreducible.
//! If they do not, the factors modulo the best prime are lifted and recombined.

mod hensel;
mod lattice;
mod recombine;
mod sparse;

use std::iter::zip;

use super::IntPoly;
use super::finite::{DegreeSplitting, PolyRing};
use crate::arith::modular::{FloatField, primes_below};
use crate::arith::residues::reconstruct;
use crate::arith::{Int, Rational};
use crate::{Control, Error, Result};
pub(crate) use lattice::Lattice;

/// The most factors modulo a prime that are recombined. From about 100 on, the lattice
/// reduction may run out of precision, which is a limit too.
const MAX_LOCAL_FACTORS: usize = 256;

/// One prime in three rules out a linear factor of a typical polynomial, so this many rarely fail
/// to prove it irreducible, and they cost less than lifting.
const PATTERN_PRIMES: usize = 20;

/// The primes with fast products split every x^(2^k) + 1 completely. So if they leave more factors
/// than this, the last few primes are of another kind.
const FEW_LOCAL_FACTORS: usize = 24;
const LAST_PRIMES: usize = 4;

/// The precisions at which local factors are first tried as true factors by themselves.
const SMALL_FACTOR_BITS: [u64; 2] = [160, 1280];

impl IntPoly {
    /// The distinct irreducible factors of positive degree, primitive, by increasing degree.
    pub(crate) fn irreducible_factors(&self, control: &Control) -> Result<Vec<Self>> {
        let mut rest = self.square_free_part(control)?;
        let mut factors = Vec::new();
        if rest.degree() > 0 && rest.0[0].is_zero() {
            rest.0.remove(0);
            factors.push(Self::from_small(&[0, 1]));
        }
        factors.extend(sparse::factors(&rest, control)?);
        factors.sort_by(|left, right| (left.degree(), &left.0).cmp(&(right.degree(), &right.0)));
        Ok(factors)
    }
}

/// The irreducible factors of a primitive square-free polynomial, whatever its shape.
fn dense_factors(mut rest: IntPoly, control: &Control) -> Result<Vec<IntPoly>> {
    if rest.degree() == 0 {
        return Ok(Vec::new());
    }
    let Some(splitting) = best_splitting(&rest, control)? else {
        return Ok(vec![rest]);
    };
    let (ring, mut local, mut factors) = (&splitting.ring, splitting.factors(control)?, Vec::new());
    // Many local factors often mean many small true ones, such as rational roots.
    for bits in SMALL_FACTOR_BITS {
        if local.len() <= FEW_LOCAL_FACTORS {
            break;
        }
        let (power, lifted) = hensel::lift(&rest, ring, &local, bits, control)?;
        for (image, lifted) in std::mem::take(&mut local).into_iter().zip(lifted) {
            control.check()?;
            if let Some(factor) = rational_multiple(&lifted, &power.modulus)
                && let Some(quotient) = rest.divided_by(&factor)
            {
                rest = quotient;
                factors.push(factor);
            } else {
                local.push(image);
            }
        }
    }
    let (degree, count) = (rest.degree(), local.len());
    if count > MAX_LOCAL_FACTORS {
        return Err(Error::limit(format!(
            "a polynomial of degree {degree} has {count} factors modulo the best prime tried; at most \
             {MAX_LOCAL_FACTORS} can be recombined"
        )));
    } else if count > 0 {
        factors.extend(recombine::true_factors(&rest, ring, &local, control)?);
    }
    Ok(factors)
}

/// The primitive polynomial with small coefficients that is a multiple of this monic image, if any.
fn rational_multiple(monic: &IntPoly, modulus: &Int) -> Option<IntPoly> {
    let fractions = monic.0.iter().map(|residue| reconstruct(residue, modulus));
    let fractions: Vec<Rational> = fractions.collect::<Option<_>>()?;
    let denominators = fractions.iter().map(Rational::denominator);
    let common = denominators.fold(Int::one(), |common, it| common.lcm(it));
    let numerator = |it: &Rational| common.div_exact(it.denominator()) * it.numerator();
    Some(fractions.iter().map(numerator).collect())
}

/// The splitting with the fewest factors, or `None` if the degrees prove irreducibility.
fn best_splitting(square_free: &IntPoly, control: &Control) -> Result<Option<DegreeSplitting>> {
    let degree @ 2.. = square_free.degree() else {
        return Ok(None);
    };
    let mut fast_primes = PolyRing::primes(degree);
    let mut other_primes = primes_below(FloatField::PRIME_BOUND);
    let mut possible = vec![true; degree];
    let (mut best, mut fewest, mut tried) = (None, usize::MAX, 0);
    while tried < PATTERN_PRIMES {
        control.report("factoring", tried as u64, None)?;
        let before_last = (PATTERN_PRIMES - LAST_PRIMES).saturating_sub(tried);
        let primes: Vec<u64> = if before_last == 0 && fewest > FEW_LOCAL_FACTORS {
            other_primes.by_ref().take(1).collect()
        } else {
            let batch = before_last.clamp(1, rayon::current_num_threads());
            fast_primes.by_ref().take(batch).collect()
        };
        for splitting in DegreeSplitting::modulo_each(square_free, primes, control)? {
            tried += 1;
            let sums = subset_sums(splitting.degrees(), degree);
            zip(&mut possible, sums).for_each(|(possible, sum)| *possible &= sum);
            if !possible[1..].contains(&true) {
                return Ok(None);
            }
            if splitting.degrees().count() < fewest {
                (fewest, best) = (splitting.degrees().count(), Some(splitting));
            }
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
