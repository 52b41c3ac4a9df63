//! Which products of factors modulo a prime power are true factors (van Hoeij, 2002).
//!
//! For a true factor g of f, the polynomial f·g′/g has small integer coefficients, and it is the
//! sum of the same polynomials for the local factors of g. So g's 0–1 vector is short in a lattice
//! that holds those coefficients in further columns. They are fed in a few bits at a time (Hart,
//! van Hoeij and Novocin, 2011) until only true factors remain.

use std::iter::zip;

use itertools::{Itertools, iproduct};

use super::hensel::{PowerRing, lift};
use super::lattice::Lattice;
use crate::algebra::univariate::IntPoly;
use crate::algebra::univariate::finite::{ModPoly, PolyRing};
use crate::arith::Int;
use crate::{Control, Result};

/// The bits fed at a time. More would mean fewer rounds, but overflow the lattice's words.
const COLUMN_BITS: u64 = 40;

/// The irreducible factors of a primitive square-free polynomial, from those modulo a prime.
pub(super) fn true_factors(
    polynomial: &IntPoly,
    ring: &PolyRing,
    local: &[ModPoly],
    control: &Control,
) -> Result<Vec<IntPoly>> {
    // Each coefficient of f/(x − root) is at most the norm of f, whether the root is large or small.
    let sum_bits = (polynomial.norm() * Int::from(polynomial.degree())).bits();
    // The degree allows for the growth of a factor's coefficients (Mignotte).
    let mut spare_bits = polynomial.degree() as u64 + 2 * COLUMN_BITS;
    loop {
        let (ring, lifted) = lift(polynomial, ring, local, sum_bits + spare_bits, control)?;
        let depth = spare_bits / COLUMN_BITS;
        if let Some(factors) = search(polynomial, &ring, &lifted, depth, control)? {
            return Ok(factors);
        }
        spare_bits *= 2;
    }
}

/// Uses up to `depth` columns from each coefficient. `None` asks for a larger modulus.
fn search(
    polynomial: &IntPoly,
    ring: &PowerRing,
    lifted: &[IntPoly],
    depth: u64,
    control: &Control,
) -> Result<Option<Vec<IntPoly>>> {
    let (reduced, count) = (ring.reduce(polynomial), lifted.len());
    let derivative = |it: &IntPoly| ring.mul(&ring.quotient(&reduced, it), &it.derivative());
    let derivatives = Vec::from_iter(lifted.iter().map(derivative));
    // Each entry of a column is rounded by at most a half, and the true sum is below one.
    let noise = count as i64 / 2 + 2;
    let scale = count.isqrt() as i64;
    let mut lattice = Lattice::diagonal(count, scale);
    let mut squared_bound = scale * scale * count as i64;
    let mut tried_classes = 0;
    for (level, power) in iproduct!(1..=depth, 0..polynomial.degree()) {
        let merged = count.saturating_sub(lattice.rank());
        control.report("recombining factors", merged as u64, None)?;
        let weight = |term: Option<&Int>| term.map_or(0, |it| window(it, &ring.modulus, level));
        let weights = Vec::from_iter(derivatives.iter().map(|it| weight(it.0.get(power))));
        let column = Vec::from_iter(lattice.rows().map(|row| weighted_sum(row, scale, &weights)));
        if column.iter().any(|entry| entry.abs() > noise * noise) {
            squared_bound += noise * noise;
            lattice.add_column(&column, 1 << COLUMN_BITS);
            lattice.reduce(control)?;
            lattice.keep_span_of_short_vectors(squared_bound, control)?;
        }
        // The local factors that no vector of the lattice tells apart make a class.
        let entries = |&index: &usize| Vec::from_iter(lattice.rows().map(|row| row[index]));
        let classes = (0..count).into_group_map_by(entries).into_values();
        if classes.len() != tried_classes {
            tried_classes = classes.len();
            if let Some(factors) = factors(polynomial, ring, lifted, classes.sorted().collect()) {
                return Ok(Some(factors));
            }
        }
    }
    Ok(None)
}

/// The `level`-th group of bits of the fraction coefficient/modulus, rounded.
fn window(coefficient: &Int, modulus: &Int, level: u64) -> i64 {
    let (rounded, _) = ((coefficient << (level * COLUMN_BITS)) + (modulus >> 1)).div_rem(modulus);
    rounded.residue(1 << COLUMN_BITS) as i64
}

/// The least residue of a row's entry in a new column; its first entries are multiples of `scale`.
fn weighted_sum(row: &[i64], scale: i64, weights: &[i64]) -> i64 {
    let terms = zip(row, weights).map(|(entry, &weight)| (entry / scale).wrapping_mul(weight));
    terms.fold(0, i64::wrapping_add) << (64 - COLUMN_BITS) >> (64 - COLUMN_BITS)
}

/// The factors, if each class gives one. Every true factor is a union of classes, so these are
/// irreducible.
fn factors(
    polynomial: &IntPoly,
    ring: &PowerRing,
    lifted: &[IntPoly],
    classes: Vec<Vec<usize>>,
) -> Option<Vec<IntPoly>> {
    let (mut rest, mut factors) = (polynomial.clone(), Vec::new());
    for class in &classes[1..] {
        let mut product = IntPoly::new(vec![rest.leading().clone()]);
        for &index in class {
            product = ring.mul(&product, &lifted[index]);
        }
        let balanced = product.map(|it| it.clone().balanced(&ring.modulus));
        let factor = balanced.primitive();
        rest = rest.divided_by(&factor)?;
        factors.push(factor);
    }
    factors.push(rest);
    Some(factors)
}
