//! Factoring a square-free polynomial modulo a prime: by degree first, then within each degree.

use rayon::prelude::*;

use super::{ModPoly, PolyRing, Quotient};
use crate::algebra::univariate::IntPoly;
use crate::{Control, Result};

/// A monic square-free polynomial as a product of parts, each a product of irreducible factors of
/// one degree.
pub(crate) struct DegreeSplitting {
    pub(crate) ring: PolyRing,
    /// The residue of x^p.
    frobenius: ModPoly,
    parts: Vec<(usize, ModPoly)>,
}

impl DegreeSplitting {
    /// One for each prime that keeps the degree and the roots simple, worked out side by side.
    pub(crate) fn modulo_each(
        of: &IntPoly,
        primes: Vec<u64>,
        control: &Control,
    ) -> Result<Vec<Self>> {
        let split = |prime| Some(Self::new(PolyRing::simple_quotient(prime, of)?, control));
        primes.into_par_iter().filter_map(split).collect()
    }

    /// By baby steps and giant steps (Kaltofen and Shoup, 1998): a factor of degree d divides
    /// x^(p^i) − x^(p^j) exactly if d divides i − j. The degree must be at least 2.
    fn new(quotient: Quotient, control: &Control) -> Result<Self> {
        let ring = quotient.base.clone();
        let stride = (quotient.degree() / 2).isqrt();
        let table_size = (quotient.degree() * stride).isqrt();
        let frobenius = quotient.pow(&vec![0.0, 1.0], ring.field.prime());

        let baby_step = quotient.powers(&frobenius, table_size);
        let (mut babies, mut giant) = (vec![vec![0.0, 1.0]], frobenius.clone());
        while babies.len() < stride {
            control.check()?;
            let next = quotient.compose(&giant, &baby_step);
            babies.push(std::mem::replace(&mut giant, next));
        }

        let giant_step = quotient.powers(&giant, table_size);
        let (mut rest, mut parts, mut searched) = (quotient.modulus.clone(), Vec::new(), 0);
        while rest.len() > 2 * (searched + 1) {
            control.check()?;
            if searched > 0 {
                giant = quotient.compose(&giant, &giant_step);
            }
            let difference = |baby: &ModPoly| ring.add_scaled(giant.clone(), baby, -1.0);
            let differences = Vec::from_iter(babies.iter().rev().map(difference));
            let times = |product: ModPoly, next: &ModPoly| quotient.mul(&product, next);
            let product = differences.iter().fold(vec![1.0], times);
            let mut found = ring.gcd(product, rest.clone());
            for (degree, difference) in (searched + 1..).zip(differences) {
                if found.len() == 1 {
                    break;
                }
                let part = ring.gcd(ring.div_rem(difference, &found).1, found.clone());
                if part.len() > 1 {
                    found = ring.div_rem(found, &part).0;
                    rest = ring.div_rem(rest, &part).0;
                    parts.push((degree, part));
                }
            }
            searched += stride;
        }
        if rest.len() > 1 {
            parts.push((rest.len() - 1, rest));
        }
        Ok(Self {
            ring,
            frobenius,
            parts,
        })
    }

    /// The degree of each irreducible factor.
    pub(crate) fn degrees(&self) -> impl Iterator<Item = usize> {
        let parts = self.parts.iter();
        parts.flat_map(|(degree, part)| std::iter::repeat_n(*degree, (part.len() - 1) / degree))
    }

    /// The monic irreducible factors (Cantor and Zassenhaus, 1981).
    pub(crate) fn factors(&self, control: &Control) -> Result<Vec<ModPoly>> {
        let mut rng = fastrand::Rng::with_seed(self.ring.field.prime());
        let (mut pending, mut factors) = (self.parts.clone(), Vec::new());
        while let Some((degree, part)) = pending.pop() {
            control.check()?;
            if part.len() == degree + 1 {
                factors.push(part);
            } else if part.len() > 1 {
                let some = self.random_divisor(&part, degree, &mut rng);
                let others = self.ring.div_rem(part, &some).0;
                pending.extend([(degree, some), (degree, others)]);
            }
        }
        Ok(factors)
    }

    /// The product of the factors modulo which a random element's trace is a nonzero square.
    fn random_divisor(&self, part: &[f64], degree: usize, rng: &mut fastrand::Rng) -> ModPoly {
        let (ring, field) = (&self.ring, self.ring.field);
        let quotient = Quotient::new(ring.clone(), part.to_vec());
        let frobenius = quotient.reduce(self.frobenius.clone());
        let step = quotient.powers(&frobenius, (quotient.degree() * degree).isqrt());
        let coefficient = |_| field.element(rng.u64(1..field.prime()));
        let element = ModPoly::from_iter((1..part.len()).map(coefficient));
        let trace = (1..degree).fold(element.clone(), |sum, _| {
            ring.add_scaled(quotient.compose(&sum, &step), &element, 1.0)
        });
        quotient.where_one(quotient.pow(&trace, field.prime() / 2))
    }
}
