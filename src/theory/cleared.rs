//! Theorem 1's system as polynomials, for the Gröbner engines.
//!
//! Slopes and densities both stay unknowns: eliminating the densities raises the degrees so much
//! that the bases take far longer. In a symmetric system the unknowns are the lower slopes and the
//! upper densities, since the lower density `δ_i = δ_{n+1−i}·s_i` then needs no division.

use itertools::{Itertools, chain};

use super::DominantSet;
use crate::Result;
use crate::algebra::expr::Expr;
use crate::algebra::multivariate::{Polynomial, System, fraction};

/// What the extra variable `t` is the inverse of, to exclude the roots that clearing brings in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Saturation {
    /// The product of the densities, which is cheap and nearly always enough.
    Densities,
    /// That times every denominator.
    Full,
}

impl DominantSet {
    /// The variables are `t`, then densities, then the [`unknowns`](Self::unknowns).
    pub(crate) fn cleared_system(&self, saturation: Saturation) -> Result<System> {
        let (beams, unknowns) = (self.beams(), self.unknowns());
        let lower = if self.is_symmetric() { unknowns } else { 0 };
        let densities = (lower..beams).map(|beam| format!("d{}", beam + 1));
        let slopes = (0..unknowns).map(|beam| format!("s{}", beam + 1));
        let variables = chain!(["t".to_owned()], densities, slopes).collect_vec();
        let density = |beam: usize| Expr::variable(1 + beam - lower);
        let slope = |beam: usize| Expr::variable(variables.len() - unknowns + beam);
        let coordinate = |index: usize| match index.checked_sub(unknowns) {
            None => slope(index),
            Some(beam) if beam < lower => density(beams - 1 - beam) * slope(beam),
            Some(beam) => density(beam),
        };

        let (mut polynomials, mut poles) = (Vec::new(), Vec::new());
        for equation in self.independent_balances(&coordinate) {
            let cleared = fraction(&equation, variables.len())?;
            polynomials.push(cleared.numerator.primitive_part());
            if saturation == Saturation::Full {
                poles.extend(cleared.poles);
            }
        }
        // A slope of −1 is its own mirror image, so its two beams would cancel.
        let mirrored = (0..lower).map(|beam| slope(beam) * (slope(beam) + Expr::integer(1)));
        let poles = poles.iter().unique().map(Polynomial::to_expr);
        let nonzero = Expr::product(chain!((lower..beams).map(density), mirrored, poles));
        let inverse = Expr::variable(0) * nonzero - Expr::integer(1);
        let cleared = fraction(&inverse, variables.len())?;
        polynomials.push(cleared.numerator.primitive_part());
        Ok(System::new(variables, polynomials))
    }
}
