//! Prime fields whose elements are doubles, so that vector registers can multiply them.
//!
//! A residue is an integer of absolute value below p, so only `0.0` stands for zero. A fused
//! multiply-add recovers the rounding error of a product, which makes every step exact (van der
//! Hoeven, Lecerf and Quintin, *Modular SIMD arithmetic in Mathemagix*, 2016).

use std::iter::zip;
use std::ops::Range;

use super::PrimeField;
use super::lanes::{Float, LANES, ROUNDER, kernels_are_fused, vectorised};

/// This many products of size 0.57 p stay below 32 p.
const UNREDUCED_TERMS: usize = 48;

/// A prime below 2^48 and its reciprocal, in every lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Modulus<F> {
    negated: F,
    reciprocal: F,
}

impl<F: Float> Modulus<F> {
    #[inline(always)]
    pub(super) fn of(field: FloatField) -> Self {
        Self {
            negated: F::splat(field.modulus.negated),
            reciprocal: F::splat(field.modulus.reciprocal),
        }
    }

    /// The integer nearest to `value`/p.
    #[inline(always)]
    fn quotient(self, value: F) -> F {
        let rounder = F::splat(ROUNDER);
        value.mul_add(self.reciprocal, rounder).sub(rounder)
    }

    /// A residue of size at most 0.51 p, for a value below 32 p.
    #[inline(always)]
    pub(super) fn reduce(self, value: F) -> F {
        self.quotient(value).mul_add(self.negated, value)
    }

    /// A residue of size at most (1/2 + k/16) p, for a product of size k p² with k < 8. Without a
    /// fused multiply-add it is (1/2 + 3k/32) p.
    #[inline(always)]
    pub(super) fn mul(self, left: F, right: F) -> F {
        left.cancelled(right, self.quotient(left.mul(right)), self.negated)
    }

    /// `left * right + term`, of size at most 0.7 p for residues.
    #[inline(always)]
    pub(super) fn mul_add(self, left: F, right: F, term: F) -> F {
        let quotient = self.quotient(left.mul(right).add(term));
        left.cancelled(right, quotient, self.negated).add(term)
    }
}

/// The integers modulo an odd prime below [`Self::PRIME_BOUND`], held as doubles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloatField {
    words: PrimeField,
    modulus: Modulus<f64>,
}

impl FloatField {
    /// Leaves five bits of a double free, so that sums need not be reduced at once.
    pub(crate) const PRIME_BOUND: u64 = 1 << 48;

    pub(crate) fn new(prime: u64) -> Self {
        let fits = (3..Self::PRIME_BOUND).contains(&prime);
        assert!(fits, "the prime does not fit a double");
        let modulus = Modulus {
            negated: -(prime as f64),
            reciprocal: 1.0 / prime as f64,
        };
        let words = PrimeField::new(prime);
        Self { words, modulus }
    }

    /// The same field, with elements in `0..p`.
    pub(crate) fn words(self) -> PrimeField {
        self.words
    }

    pub(crate) fn prime(self) -> u64 {
        self.words.prime()
    }

    /// The residue of a word below 2^53.
    pub(crate) fn element(self, word: u64) -> f64 {
        let prime = self.prime();
        let word = if word < prime { word } else { word % prime };
        let excess = if word > prime / 2 { prime } else { 0 };
        (word as i64 - excess as i64) as f64
    }

    /// The representative in `0..p`.
    pub(crate) fn word(self, residue: f64) -> u64 {
        let signed = residue as i64;
        (signed + ((signed >> 63) & self.prime() as i64)) as u64
    }

    pub(crate) fn mul(self, left: f64, right: f64) -> f64 {
        self.modulus.mul(left, right)
    }

    /// The inverse of a residue that is not zero.
    pub(crate) fn inverse(self, residue: f64) -> f64 {
        let inverse = self.words.inverse(self.word(residue));
        self.element(inverse.expect("zero has no inverse"))
    }

    /// Multiplies every entry by `factor`.
    pub(crate) fn scale(self, entries: &mut [f64], factor: f64) {
        scale(self, entries, factor);
    }

    /// Adds `factor * source` to the start of `target`, which must be at least as long.
    pub(crate) fn add_scaled(self, target: &mut [f64], source: &[f64], factor: f64) {
        add_scaled(self, &mut target[..source.len()], source, factor);
    }

    /// The inner product; the shorter vector counts as padded with zeros.
    pub(crate) fn dot(self, left: &[f64], right: &[f64]) -> f64 {
        let length = left.len().min(right.len());
        dot(self, &left[..length], &right[..length])
    }

    /// The coefficients in `range` of the product of two polynomials, by the schoolbook method.
    pub(crate) fn convolution(self, short: &[f64], long: &[f64], range: Range<usize>) -> Vec<f64> {
        if !kernels_are_fused() {
            return self.convolution_in_words(short, long, range);
        }
        // One buffer holds the product, and behind it `long` between two margins of zeros.
        let room = range.len().next_multiple_of(LANES);
        let mut buffer = Vec::with_capacity(room + long.len() + 2 * LANES);
        buffer.resize(room + LANES, 0.0);
        buffer.extend_from_slice(long);
        buffer.extend([0.0; LANES]);
        let (product, padded) = buffer.split_at_mut(room);
        convolve(self, short, padded, range.start, product);
        buffer.truncate(range.len());
        buffer
    }

    fn convolution_in_words(self, short: &[f64], long: &[f64], range: Range<usize>) -> Vec<f64> {
        let [short, long] =
            [short, long].map(|it| Vec::from_iter(it.iter().map(|&x| self.word(x))));
        let coefficient = |power: usize| {
            let first = (power + 1).saturating_sub(long.len());
            let pairs = zip(
                short.iter().skip(first),
                long[..power + 1 - first].iter().rev(),
            );
            let products = pairs.map(|(&left, &right)| u128::from(left) * u128::from(right));
            self.element(self.words.reduce_wide(products.sum()))
        };
        range.map(coefficient).collect()
    }
}

vectorised! {
    fn scale<L>(field: FloatField, entries: &mut [f64], factor: f64) {
        let (modulus, factors) = (Modulus::<L>::of(field), L::splat(factor));
        let (blocks, tail) = entries.as_chunks_mut::<LANES>();
        for block in blocks {
            modulus.mul(L::load(block), factors).store(block);
        }
        for entry in tail {
            *entry = field.modulus.mul(*entry, factor);
        }
    }
}

vectorised! {
    fn add_scaled<L>(field: FloatField, target: &mut [f64], source: &[f64], factor: f64) {
        let (modulus, factors) = (Modulus::<L>::of(field), L::splat(factor));
        let (sums, sum_tail) = target.as_chunks_mut::<LANES>();
        let (terms, term_tail) = source.as_chunks::<LANES>();
        for (sum, term) in sums.iter_mut().zip(terms) {
            modulus.mul_add(L::load(term), factors, L::load(sum)).store(sum);
        }
        for (sum, &term) in sum_tail.iter_mut().zip(term_tail) {
            *sum = field.modulus.mul_add(term, factor, *sum);
        }
    }
}

vectorised! {
    fn dot<L>(field: FloatField, left: &[f64], right: &[f64]) -> f64 {
        let modulus = Modulus::<L>::of(field);
        let (left, left_tail) = left.as_chunks::<LANES>();
        let (right, right_tail) = right.as_chunks::<LANES>();
        let mut sums = L::splat(0.0);
        for (left, right) in left.chunks(UNREDUCED_TERMS).zip(right.chunks(UNREDUCED_TERMS)) {
            for (left, right) in left.iter().zip(right) {
                sums = sums.add(modulus.mul(L::load(left), L::load(right)));
            }
            sums = modulus.reduce(sums);
        }
        let mut lanes = [0.0; LANES];
        sums.store(&mut lanes);
        let mut sum: f64 = lanes.iter().sum();
        for (&left, &right) in left_tail.iter().zip(right_tail) {
            sum += field.modulus.mul(left, right);
        }
        field.modulus.reduce(sum)
    }
}

vectorised! {
    /// Each block of the product stays in a register until it is complete.
    fn convolve<L>(field: FloatField, short: &[f64], padded: &[f64], start: usize, product: &mut [f64]) {
        let modulus = Modulus::<L>::of(field);
        let long_terms = padded.len() - 2 * LANES;
        for (index, block) in product.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let power = start + index * LANES;
            let end = short.len().min(power + LANES);
            let first = (power + 1).saturating_sub(long_terms);
            if first >= end {
                continue;
            }
            let window = &padded[power + LANES + 1 - end..power + 2 * LANES - first];
            let (mut terms, mut sum) = (window.array_windows::<LANES>().rev(), L::splat(0.0));
            for factors in short[first..end].chunks(UNREDUCED_TERMS) {
                for (&factor, term) in factors.iter().zip(&mut terms) {
                    sum = sum.add(modulus.mul(L::load(term), L::splat(factor)));
                }
                sum = modulus.reduce(sum);
            }
            sum.store(block);
        }
    }
}
