//! Isolating the real roots of an irreducible polynomial of degree at least 2.
//!
//! The sign changes of the Bernstein coefficients on an interval bound its number of roots, and have
//! the same parity (Descartes' rule). Each octave from 2^k to 2^(k+1) is halved until they are 0 or
//! 1, on truncated coefficients with a known error. No end point is a root, as all are rational.

use itertools::Itertools;

use super::Interval;
use crate::algebra::univariate::IntPoly;
use crate::arith::Int;
use crate::{Control, Result};

/// One interval for each real root, in increasing order.
pub(super) fn intervals(polynomial: &IntPoly, control: &Control) -> Result<Vec<Interval>> {
    if polynomial.cyclotomic_order().is_some() {
        return Ok(Vec::new());
    }
    let terms = polynomial.0.iter().enumerate();
    let mirrored = terms
        .map(|(power, term)| term.clone().negated_if(power % 2 == 1))
        .collect();
    let roots = |polynomial| positive_roots(polynomial, control);
    let (negative, positive) = rayon::join(|| roots(&mirrored), || roots(polynomial));
    let negate = |it: Interval| Interval::new(-it.upper, -it.lower, it.exponent);
    let negative = negative?.into_iter().rev().map(negate);
    Ok(negative.chain(positive?).collect())
}

fn positive_roots(polynomial: &IntPoly, control: &Control) -> Result<Vec<Interval>> {
    let octaves = -log_root_bound(&polynomial.reversed())..log_root_bound(polynomial);
    let octaves = octaves.filter(|&octave| !has_dominant_term(polynomial, octave));
    // The rule holds for the plain coefficients too, which settles many sparse polynomials.
    let changes = polynomial.terms().map(|it| it.1.sign()).dedup().count() - 1;
    if changes <= 1 {
        let whole = octaves.map(|octave| Interval::new(Int::one(), Int::from(2), octave));
        let roots = whole.filter(|it| polynomial.changes_sign(it));
        return Ok(roots.take(changes).collect());
    }
    let mut roots = Vec::new();
    for octave in octaves {
        let weighted = weighted_bernstein(polynomial, octave, control)?;
        let mut precision = 64 + polynomial.degree() as u64;
        roots.extend(loop {
            if let Some(found) = bisect(truncated(&weighted, precision), octave, control)? {
                break found;
            }
            precision *= 2;
        });
    }
    Ok(roots)
}

/// Every root is smaller than 2 to this power (Fujiwara's bound).
fn log_root_bound(polynomial: &IntPoly) -> i64 {
    let leading_bits = polynomial.leading().bits() as i64;
    let log_ratios = polynomial.terms().rev().skip(1).map(|(power, term)| {
        let gap = (polynomial.degree() - power) as i64;
        (term.bits() as i64 - leading_bits + 1).div_euclid(gap) + 1
    });
    1 + log_ratios.max().unwrap_or(0)
}

/// Whether one term outweighs all others together on the whole octave.
fn has_dominant_term(polynomial: &IntPoly, octave: i64) -> bool {
    let margin = i64::from(polynomial.degree().ilog2()) + 2;
    let dominant = |log_point: i64| {
        let size =
            |(power, term): (usize, &Int)| (term.bits() as i64 + power as i64 * log_point, power);
        let mut sizes = polynomial.terms().map(size);
        let (largest, leader) = sizes.clone().max()?;
        let is_outweighed = |(size, power)| power == leader || size + margin <= largest;
        sizes.all(is_outweighed).then_some(leader)
    };
    dominant(octave).is_some_and(|leader| dominant(octave + 1) == Some(leader))
}

/// The Bernstein coefficients on an octave, each times its binomial coefficient.
fn weighted_bernstein(polynomial: &IntPoly, octave: i64, control: &Control) -> Result<Vec<Int>> {
    let least_shift = (octave * polynomial.degree() as i64).min(0);
    let stretch = |(term, power): (&Int, i64)| term << (power * octave - least_shift) as u64;
    let mut terms: Vec<Int> = polynomial.0.iter().zip(0..).map(stretch).collect();
    // Twice: substitute x + 1 for x, and reverse.
    for _ in 0..2 {
        for done in 0..terms.len() {
            control.check()?;
            add_right_neighbours(&mut terms[done..], (0..polynomial.degree() - done).rev());
        }
        terms.reverse();
    }
    Ok(terms)
}

fn add_right_neighbours(terms: &mut [Int], places: impl Iterator<Item = usize>) {
    for place in places {
        let (left, right) = terms.split_at_mut(place + 1);
        left[place] += &right[0];
    }
}

/// A positive multiple of the Bernstein coefficients, each wrong by less than 2.
fn truncated(weighted: &[Int], precision: u64) -> Vec<Int> {
    let largest = weighted.iter().map(Int::bits).max().unwrap_or(0);
    let mut binomial = Int::one();
    let unweigh = |(index, term): (usize, &Int)| {
        let coefficient = ((term << precision) >> largest).div_rem(&binomial).0;
        binomial =
            (&binomial * Int::from(weighted.len() - 1 - index)).div_exact(&Int::from(index + 1));
        coefficient
    };
    weighted.iter().enumerate().map(unweigh).collect()
}

/// The roots in an octave, or `None` if the coefficients are too coarse to show them.
fn bisect(coefficients: Vec<Int>, octave: i64, control: &Control) -> Result<Option<Vec<Interval>>> {
    let mut roots = Vec::new();
    let mut pending = vec![(coefficients, Int::one(), 0_i64)];
    while let Some((mut coefficients, lower, depth)) = pending.pop() {
        // Each halving averages the coefficients and rounds once more.
        let error_bits = Int::from(depth + 2).bits();
        let certain = |coefficient: &Int| coefficient.bits() > error_bits;
        let degree = coefficients.len() - 1;
        if !certain(&coefficients[0]) || !certain(&coefficients[degree]) {
            return Ok(None);
        }
        let changes = coefficients.iter().map(Int::sign).dedup().count() - 1;
        if changes <= 1 && coefficients.iter().all(certain) {
            let upper = &lower + Int::one();
            roots.extend((changes == 1).then(|| Interval::new(lower, upper, octave - depth)));
            continue;
        }
        // De Casteljau's triangle, with the halvings put off until an entry is final.
        let mut left = Vec::with_capacity(degree + 1);
        for level in 0..=degree {
            control.check()?;
            left.push(&coefficients[0] >> level as u64);
            add_right_neighbours(&mut coefficients, 0..degree - level);
            coefficients[degree - level] = &coefficients[degree - level] >> level as u64;
        }
        pending.push((coefficients, (&lower << 1) + Int::one(), depth + 1));
        pending.push((left, lower << 1, depth + 1));
    }
    Ok(Some(roots))
}
