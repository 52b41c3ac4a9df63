//! The ring `F_p[x]/(f)`, with products at the cost of a few transforms.

use super::{ModPoly, PolyRing, SCHOOLBOOK_TERMS, trimmed};
use crate::arith::modular::{Spectrum, Transform};

/// A quotient with fewer terms than this is found sooner by long division.
const SHORT_QUOTIENT: usize = 6;

/// Arithmetic modulo a monic polynomial f of degree n ≥ 1. Elements have degree below n.
#[derive(Debug)]
pub(crate) struct Quotient {
    /// `F_p[x]`.
    pub(crate) base: PolyRing,
    pub(super) modulus: ModPoly,
    /// The polynomial part of x^(2n−1)/f, which turns division into multiplication.
    reciprocal: ModPoly,
    spectra: Option<Spectra>,
}

#[derive(Debug)]
struct Spectra {
    /// Long enough for a product of two elements.
    reciprocal: Spectrum,
    /// Of −f, and half as long. A remainder fits, so what wraps around on the way to it cancels.
    modulus: Spectrum,
}

/// An element prepared for many multiplications.
pub(crate) struct Multiplier {
    element: ModPoly,
    /// Of the element b, and of the polynomial part of b·x^n/f (Shoup, 1995).
    spectra: Option<[Spectrum; 2]>,
}

/// The first powers of an element, with which polynomials are evaluated at it (Brent and Kung).
pub(crate) struct Powers {
    low: Vec<ModPoly>,
    next: Multiplier,
}

impl Quotient {
    pub(crate) fn new(ring: PolyRing, modulus: ModPoly) -> Self {
        let (field, degree) = (ring.field, modulus.len() - 1);
        let mut reciprocal = vec![0.0; degree];
        reciprocal[degree - 1] = 1.0;
        let descending: Vec<f64> = modulus[..degree].iter().rev().copied().collect();
        for power in (0..degree - 1).rev() {
            reciprocal[power] = -field.dot(&reciprocal[power + 1..], &descending);
        }
        let length = Transform::length_for(2 * degree);
        let usable =
            |transform: &&Transform| degree > SCHOOLBOOK_TERMS && length <= transform.capacity();
        let spectra = ring.transform.as_deref().filter(usable).map(|transform| {
            let negated = wrapped(&ring, modulus.iter().map(|it| -it).collect(), length / 2);
            Spectra {
                reciprocal: transform.forward(&reciprocal, length),
                modulus: transform.forward(&negated, length / 2),
            }
        });
        Self {
            base: ring,
            modulus,
            reciprocal,
            spectra,
        }
    }

    pub(crate) fn degree(&self) -> usize {
        self.modulus.len() - 1
    }

    fn fast(&self) -> Option<(&Transform, &Spectra)> {
        self.base.transform.as_deref().zip(self.spectra.as_ref())
    }

    /// The polynomial part of `element`·x^n/f, as exactly n coefficients.
    fn expansion(&self, element: &[f64]) -> Vec<f64> {
        let (field, range) = (self.base.field, self.degree() - 1..2 * self.degree() - 1);
        let Some((transform, spectra)) = self.fast() else {
            return field.convolution(element, &self.reciprocal, range);
        };
        let element = transform.forward(element, spectra.reciprocal.len());
        transform.product(&element, &spectra.reciprocal, range)
    }

    /// The element that any polynomial stands for.
    pub(crate) fn reduce(&self, mut polynomial: ModPoly) -> ModPoly {
        let (ring, degree) = (&self.base, self.degree());
        if !(degree + SHORT_QUOTIENT..2 * degree).contains(&polynomial.len()) {
            return ring.div_rem(polynomial, &self.modulus).1;
        }
        // Only the low terms of the quotient times f are needed.
        let quotient = self.expansion(&polynomial[degree..]);
        let (multiple, sign) = if let Some((transform, Spectra { modulus, .. })) = self.fast() {
            polynomial = wrapped(ring, polynomial, modulus.len());
            let quotient = transform.forward(&quotient, modulus.len());
            (transform.product(&quotient, modulus, 0..degree), 1.0)
        } else {
            (
                ring.field.convolution(&quotient, &self.modulus, 0..degree),
                -1.0,
            )
        };
        polynomial.truncate(degree);
        ring.add_scaled(polynomial, &multiple, sign)
    }

    pub(crate) fn mul(&self, left: &[f64], right: &[f64]) -> ModPoly {
        if let ([constant], element) | (element, [constant]) = (left, right)
            && element.len() <= self.degree()
        {
            let mut product = element.to_vec();
            if *constant != 1.0 {
                self.base.field.scale(&mut product, *constant);
            }
            return product;
        }
        self.reduce(self.base.mul(left, right))
    }

    pub(crate) fn inverse(&self, element: &[f64]) -> Option<ModPoly> {
        self.base.inverse_modulo(element, &self.modulus)
    }

    pub(crate) fn pow(&self, base: &ModPoly, exponent: u64) -> ModPoly {
        crate::arith::power(vec![1.0], base, exponent, |a, b| self.mul(a, b))
    }

    /// The product of the factors of f modulo which `element` is 1.
    pub(crate) fn where_one(&self, element: ModPoly) -> ModPoly {
        let less_one = self.base.add_scaled(element, &[1.0], -1.0);
        self.base.gcd(self.modulus.clone(), less_one)
    }

    fn multiplier(&self, element: ModPoly) -> Multiplier {
        let spectra = self.fast().map(|(transform, spectra)| {
            let scaled = transform.forward(&self.expansion(&element), spectra.reciprocal.len());
            [transform.forward(&element, spectra.modulus.len()), scaled]
        });
        Multiplier { element, spectra }
    }

    fn mul_by(&self, element: &[f64], multiplier: &Multiplier) -> ModPoly {
        let (Some((transform, spectra)), Some([plain, scaled])) =
            (self.fast(), &multiplier.spectra)
        else {
            return self.mul(element, &multiplier.element);
        };
        let degree = self.degree();
        let element = transform.forward(element, scaled.len());
        let quotient = transform.product(&element, scaled, degree..2 * degree - 1);
        let quotient = transform.forward(&quotient, plain.len());
        let pairs = [[&element, plain], [&quotient, &spectra.modulus]];
        trimmed(transform.coefficients(&pairs, plain.len(), 0..degree))
    }

    /// The powers of `element` below `count`, which is positive.
    pub(crate) fn powers(&self, element: &[f64], count: usize) -> Powers {
        let multiplier = self.multiplier(element.to_vec());
        let (mut low, mut next) = (vec![vec![1.0]], element.to_vec());
        while low.len() < count {
            let following = self.mul_by(&next, &multiplier);
            low.push(std::mem::replace(&mut next, following));
        }
        let next = self.multiplier(next);
        Powers { low, next }
    }

    /// The value of `polynomial` at the element whose powers are given.
    pub(crate) fn compose(&self, polynomial: &[f64], powers: &Powers) -> ModPoly {
        let mut sum = Vec::new();
        for chunk in polynomial.chunks(powers.low.len()).rev() {
            if !sum.is_empty() {
                sum = self.mul_by(&sum, &powers.next);
            }
            sum.resize(self.degree(), 0.0);
            for (power, &coefficient) in powers.low.iter().zip(chunk) {
                self.base.field.add_scaled(&mut sum, power, coefficient);
            }
            sum = trimmed(sum);
        }
        sum
    }

    /// The characteristic polynomial of multiplication by `element`. The prime must exceed n.
    pub(crate) fn characteristic_polynomial(&self, element: &[f64]) -> ModPoly {
        let (field, degree) = (self.base.field, self.degree());
        let traces = self.traces_of_powers(element, &[vec![1.0]]).remove(0);
        // Newton's identities: k·c_(n−k) = −Σ c_(n−k+i)·Tr(element^i), for i from 1 to k.
        let mut coefficients = vec![0.0; degree + 1];
        coefficients[degree] = 1.0;
        let mut inverses = vec![0.0, 1.0];
        for step in 1..=degree {
            if step > 1 {
                let (times, rest) = (field.prime() / step as u64, field.prime() % step as u64);
                inverses.push(-field.mul(times as f64, inverses[rest as usize]));
            }
            let sum = field.dot(&coefficients[degree - step + 1..], &traces[1..]);
            coefficients[degree - step] = -field.mul(sum, inverses[step]);
        }
        coefficients
    }

    /// For each weight w, the traces of w times the powers 0 to n at least. One weight takes about
    /// 2√n products (Shoup, 1994).
    ///
    /// The traces of u·x^i are the coefficients of u·f′/f at infinity. With a high power as u, one
    /// inner product then gives the trace of its product with each low power.
    pub(crate) fn traces_of_powers(&self, element: &[f64], weights: &[ModPoly]) -> Vec<Vec<f64>> {
        let count = (3 * weights.len() * self.degree() / 2).isqrt() + 1;
        let Powers { low, next } = self.powers(element, count);
        let derivative = self.base.derivative(&self.modulus);
        let traces = |weight: &ModPoly| {
            let (mut weighted, mut traces) = (self.mul(weight, &derivative), Vec::new());
            loop {
                let mut form = self.expansion(&weighted);
                form.reverse();
                traces.extend(low.iter().map(|power| self.base.field.dot(&form, power)));
                if traces.len() > self.degree() {
                    return traces;
                }
                weighted = self.mul_by(&weighted, &next);
            }
        };
        weights.iter().map(traces).collect()
    }
}

/// The remainder modulo x^length − 1 of a polynomial with at most twice as many coefficients.
fn wrapped(ring: &PolyRing, mut polynomial: Vec<f64>, length: usize) -> Vec<f64> {
    if polynomial.len() > length {
        let (low, high) = polynomial.split_at_mut(length);
        ring.field.add_scaled(low, high, 1.0);
        polynomial.truncate(length);
    }
    polynomial
}
