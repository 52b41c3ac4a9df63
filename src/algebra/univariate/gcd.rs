//! Greatest common divisors, from their images modulo primes.

use super::IntPoly;
use super::finite::PolyRing;
use crate::arith::residues::Remainders;
use crate::{Control, Result};

impl IntPoly {
    /// The primitive greatest common divisor.
    pub(crate) fn gcd(&self, other: &Self, control: &Control) -> Result<Self> {
        if self.is_zero() || other.is_zero() {
            return Ok((self + other).primitive());
        }
        let mut remainders = Remainders::new(self.degree() + 1);
        for ring in PolyRing::primes(0).map(|prime| PolyRing::new(prime, 0)) {
            control.check()?;
            let (left, right) = (ring.image(self), ring.image(other));
            if left.len() <= self.degree() {
                continue;
            }
            // An image is never of too low a degree, and of too high a one only for a few primes.
            let common = ring.gcd(left, right);
            if common.len() == 1 {
                return Ok(Self::from_small(&[1]));
            } else if common.len() < remainders.len() {
                remainders = Remainders::new(common.len());
            } else if common.len() > remainders.len() {
                continue;
            }
            remainders.push(ring.field().words(), &ring.words_from_top(&common));
            if let Some((from_top, _)) = remainders.fractions()
                && let candidate = Self::from_top(from_top)
                && self.divided_by(&candidate).is_some()
                && other.divided_by(&candidate).is_some()
            {
                return Ok(candidate);
            }
        }
        unreachable!("there are more primes than any input needs")
    }

    /// The primitive polynomial with the same roots, each simple. Zero stays zero.
    pub(crate) fn square_free_part(&self, control: &Control) -> Result<Self> {
        let repeated = self.gcd(&self.derivative(), control)?;
        if repeated.degree() == 0 {
            return Ok(self.primitive());
        }
        let part = self.divided_by(&repeated).expect("a gcd divides");
        Ok(part.primitive())
    }
}
