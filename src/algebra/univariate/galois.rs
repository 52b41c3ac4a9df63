//! The Galois group of an irreducible polynomial, where it is the symmetric or the alternating one.
//!
//! The degrees of the factors modulo a prime are the cycle lengths of an element of the group
//! (Dedekind). A primitive group of degree n contains the alternating one if it has a cycle of prime
//! length p, with p ≤ 3 or p ≤ n − 3 (Jordan). A transitive group is primitive if it has a cycle of
//! length n − 1, or of a prime length above n/2.

use super::IntPoly;
use super::finite::{DegreeSplitting, PolyRing};
use crate::arith::Int;
use crate::arith::modular::is_prime;
use crate::{Control, Result};

/// The primes tried. In the symmetric group of any degree in reach, at least one element in twelve
/// has each kind of cycle that is needed.
const MAX_PRIMES: usize = 200;
/// The primes that are tried side by side.
const BATCH: usize = 2;
/// The degree up to which the discriminant is computed, which alone shows a group to be alternating.
const DISCRIMINANT_DEGREE: usize = 64;

/// A Galois group over the rationals, as a group of permutations of the roots. It is written, and
/// serialised, as `S8` or `A5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[non_exhaustive]
pub enum GaloisGroup {
    /// All permutations of this many roots.
    #[strum(to_string = "S{0}")]
    Symmetric(usize),
    /// The even ones.
    #[strum(to_string = "A{0}")]
    Alternating(usize),
}

impl GaloisGroup {
    /// Whether the roots can be written with radicals.
    pub fn is_solvable(self) -> bool {
        let (Self::Symmetric(degree) | Self::Alternating(degree)) = self;
        degree <= 4
    }
}

impl serde::Serialize for GaloisGroup {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl IntPoly {
    /// The group of this irreducible polynomial, with proof; `None` if it was not shown to be
    /// symmetric or alternating.
    pub(crate) fn galois_group(&self, control: &Control) -> Result<Option<GaloisGroup>> {
        let degree = self.degree();
        if degree <= 2 {
            return Ok(Some(GaloisGroup::Symmetric(degree)));
        }
        let (mut is_primitive, mut has_jordan_cycle, mut is_odd) = (false, false, false);
        let mut primes = PolyRing::primes(degree);
        for tried in (0..MAX_PRIMES).step_by(BATCH) {
            control.report("finding the Galois group", tried as u64, None)?;
            let batch = primes.by_ref().take(BATCH).collect();
            for splitting in DegreeSplitting::modulo_each(self, batch, control)? {
                let cycles = Vec::from_iter(splitting.degrees());
                is_odd |= (degree - cycles.len()) % 2 == 1;
                is_primitive |= cycles.contains(&(degree - 1));
                // A power of the element keeps a cycle whose prime length divides no other's.
                let multiples =
                    |length: usize| cycles.iter().filter(|&it| it % length == 0).count();
                let is_kept = |&length: &usize| is_prime(length as u64) && multiples(length) == 1;
                for length in cycles.iter().copied().filter(is_kept) {
                    is_primitive |= 2 * length > degree;
                    has_jordan_cycle |= length <= 3 || length + 3 <= degree;
                }
            }
            if is_primitive && has_jordan_cycle && is_odd {
                return Ok(Some(GaloisGroup::Symmetric(degree)));
            }
        }
        if !is_primitive || !has_jordan_cycle || degree > DISCRIMINANT_DEGREE {
            return Ok(None);
        }
        let discriminant = self.discriminant_times_square(control)?;
        let is_square = discriminant.is_positive() && discriminant.sqrt().pow(2) == discriminant;
        Ok(Some(match is_square {
            true => GaloisGroup::Alternating(degree),
            false => GaloisGroup::Symmetric(degree),
        }))
    }

    /// The determinant of the Bézout matrix of f and f′, which is the discriminant times the square
    /// of the leading coefficient, by Bareiss's elimination. The roots must be simple.
    fn discriminant_times_square(&self, control: &Control) -> Result<Int> {
        let (degree, derivative) = (self.degree(), self.derivative());
        let term = |of: &Self, power: usize| of.0.get(power).cloned().unwrap_or_default();
        let cross = |high, low| {
            term(self, high) * term(&derivative, low) - term(self, low) * term(&derivative, high)
        };
        let entry = |row: usize, column: usize| {
            let terms = (0..=row.min(column)).map(|low| cross(row + column + 1 - low, low));
            terms.sum::<Int>()
        };
        let row = |row| Vec::from_iter((0..degree).map(|column| entry(row, column)));
        let mut rows = Vec::from_iter((0..degree).map(row));
        let (mut minor, mut is_negated) = (Int::one(), false);
        // Each step takes a row out, and the last column with it.
        while let Some(place) = rows.iter().rposition(|row| !row[row.len() - 1].is_zero()) {
            control.check()?;
            is_negated ^= place + 1 != rows.len();
            let mut pivot_row = rows.swap_remove(place);
            let pivot = pivot_row.pop().unwrap_or_default();
            for row in &mut rows {
                let factor = row.pop().unwrap_or_default();
                for (entry, other) in row.iter_mut().zip(&pivot_row) {
                    *entry = (&*entry * &pivot - &factor * other).div_exact(&minor);
                }
            }
            minor = pivot;
        }
        Ok(if is_negated { -minor } else { minor })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The groups and discriminants are those of PARI/GP's `polgalois` and `poldisc`.
    #[test]
    fn symmetric_and_alternating_groups_are_named_and_no_others() {
        let control = Control::new();
        let table: &[(&[i64], Option<&str>, i64)] = &[
            (&[-3, 0, 0, 2], Some("S3"), -972),
            (&[1, -3, 0, 1], Some("A3"), 81),
            (&[1, 1, 0, 0, 1], Some("S4"), 229),
            (&[12, 8, 0, 0, 1], Some("A4"), 331776),
            (&[-2, 0, 0, 0, 1], None, -2048),
            (&[1, 0, 0, 0, 1], None, 256),
            (&[-1, -1, 0, 0, 0, 3], Some("S5"), 246213),
            (&[16, 20, 0, 0, 0, 1], Some("A5"), 1024000000),
            (&[-2, 0, 0, 0, 0, 1], None, 50000),
            (&[12, -5, 0, 0, 0, 1], None, 64000000),
            (&[1, 1, 0, 0, 0, 0, 1], Some("S6"), -43531),
            (&[-20, 24, 0, 0, 0, 0, 1], Some("A6"), 746496000000),
            (&[7, 6, 5, 4, 3, 2, 1], None, -157351936),
            (&[2, 2, 1, 2, 2, 0, 1], None, -187648),
            (&[3, -7, 0, 0, 0, 0, 0, 1], None, 37822859361),
            (&[2, 2, 0, 0, 0, 0, -2, 1], Some("A7"), 50808384),
            (&[-1, -1, 0, 0, 0, 0, 0, 1], Some("S7"), -776887),
        ];
        for &(coefficients, name, discriminant) in table {
            let polynomial = IntPoly::from_small(coefficients);
            let group = polynomial.galois_group(&control).unwrap();
            let written = group.map(|group| group.to_string());
            assert_eq!(written.as_deref(), name, "{coefficients:?}");
            let found = polynomial.discriminant_times_square(&control).unwrap();
            assert_eq!(found, polynomial.leading().pow(2) * Int::from(discriminant));
        }
    }
}
