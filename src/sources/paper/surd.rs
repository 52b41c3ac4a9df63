//! Quadratic irrationals, as the paper prints them.

use crate::Number;
use crate::algebra::univariate::IntPoly;

/// `Surd(a, b, c)` is the irrational number `(a + √b)/c`.
#[derive(Clone, Copy)]
pub(super) struct Surd(pub i64, pub i64, pub i64);

pub(super) const GOLDEN: Surd = Surd(1, 5, 2);

impl Surd {
    pub(super) fn to_f64(self) -> f64 {
        let Self(a, b, c) = self;
        (a as f64 + (b as f64).sqrt()) / c as f64
    }

    pub(super) fn polynomial(self) -> IntPoly {
        let Self(a, b, c) = self;
        IntPoly::from_small(&[a * a - b, -2 * a * c, c * c]).primitive()
    }

    /// Exact equality: the same minimal polynomial, and the larger of its roots.
    pub(super) fn is(self, number: &Number) -> bool {
        let between_roots = self.0 as f64 / self.2 as f64;
        number.polynomial() == Some(&self.polynomial()) && number.to_f64() > between_roots
    }

    /// `⌊n·self⌋`, exactly.
    pub(super) fn floor_of_multiple(self, n: u64) -> u64 {
        let ([a, b, c], n) = ([self.0, self.1, self.2].map(i128::from), i128::from(n));
        ((n * a + (n * n * b).isqrt()) / c) as u64
    }
}

impl std::fmt::Display for Surd {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "({} + √{})/{}", self.0, self.1, self.2)
    }
}

#[test]
fn a_surd_is_not_its_conjugate() {
    let wythoff = super::comparing::solved("wythoff", &crate::Control::new()).unwrap();
    let lower = &wythoff.beams()[0];
    assert!(Surd(-1, 5, 2).is(&lower.slope));
    assert!(!Surd(3, 5, 2).is(&lower.density));
}
