//! The number-theoretic transform: a polynomial's values at the roots of x^n − 1, n a power of two.
//!
//! Level by level, piece j, a remainder modulo x^(2h) − w_j², splits into the remainders modulo
//! x^h ∓ w_j. The same table of w_j serves every level and every length. The last three levels
//! would mix the lanes of a vector, so eight vectors are transposed first, and they stay so: the
//! order of the values does not matter to a product.

use std::cell::RefCell;
use std::iter::zip;
use std::ops::Range;

use super::FloatField;
use super::float::Modulus;
use super::lanes::{Float, LANES, Lanes, vectorised};

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Block([f64; LANES]);

/// The values of a polynomial at the roots of x^n − 1, each of size below 1.4 p. The first
/// half are those for n/2, and a constant has a single block that serves every n.
#[derive(Clone, Debug)]
pub(crate) struct Spectrum(Vec<Block>);

/// How many buffers a thread keeps, and the most blocks in one.
const SPARE_BUFFERS: usize = 32;
const SPARE_BLOCKS: usize = 1 << 12;

thread_local! {
    /// Buffers to use again: allocating aligned memory takes as long as a short transform.
    static SPARE: RefCell<Vec<Vec<Block>>> = const { RefCell::new(Vec::new()) };
}

impl Drop for Spectrum {
    fn drop(&mut self) {
        // This fails only while the thread ends.
        let _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            if spare.len() < SPARE_BUFFERS && self.0.capacity() <= SPARE_BLOCKS {
                spare.push(std::mem::take(&mut self.0));
            }
        });
    }
}

impl Spectrum {
    /// An empty one, with room for `length` values.
    fn with_room(length: usize) -> Self {
        let mut blocks = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        blocks.clear();
        blocks.reserve_exact(length / LANES);
        Self(blocks)
    }

    /// The number n of values.
    pub(crate) fn len(&self) -> usize {
        self.0.len() * LANES
    }

    pub(crate) fn constant(residue: f64) -> Self {
        let mut constant = Self::with_room(LANES);
        constant.0.push(Block([residue; LANES]));
        constant
    }

    /// The sum of one or two products, at `length` roots.
    pub(crate) fn sum_of_products(field: FloatField, pairs: &[[&Self; 2]], length: usize) -> Self {
        let is_constant = pairs.iter().flatten().all(|factor| factor.len() == LANES);
        let mut sum = Self::with_room(length);
        let blocks = if is_constant { 1 } else { length / LANES };
        add_products(field, pairs, blocks, &mut sum.0);
        sum
    }

    /// `None` if a value is zero. Each half is its product with the other half, over that one.
    pub(crate) fn reciprocals(mut self, field: FloatField) -> Option<Self> {
        if let [Block(values)] = &mut self.0[..] {
            for value in values {
                *value = field.element(field.words().inverse(field.word(field.mul(*value, 1.0)))?);
            }
            return Some(self);
        }
        let high = Self(self.0.split_off(self.0.len() / 2));
        let product =
            |left: &Self, right: &Self| Self::sum_of_products(field, &[[left, right]], high.len());
        let both = product(&self, &high).reciprocals(field)?;
        let mut whole = product(&both, &high);
        whole.0.extend(&product(&both, &self).0);
        Some(whole)
    }
}

/// The multipliers w_j, or their inverses.
#[derive(Debug)]
struct Twiddles {
    scalar: Vec<f64>,
    /// For each group of eight vectors: one, two and four multipliers for the last three levels.
    transposed: Vec<[Block; 7]>,
}

impl Twiddles {
    /// `root` has order `length`.
    fn new(field: FloatField, root: u64, length: usize) -> Self {
        let mut scalar = vec![1.0];
        while scalar.len() < length / 2 {
            let known = scalar.len();
            let step = field.words().pow(root, (length / (4 * known)) as u64);
            scalar.extend_from_within(..);
            field.scale(&mut scalar[known..], field.element(step));
        }
        let group = |group: usize| {
            [(1, 0), (2, 0), (2, 1), (4, 0), (4, 1), (4, 2), (4, 3)].map(|(pieces, piece)| {
                Block(std::array::from_fn(|lane| {
                    scalar[pieces * (LANES * group + lane) + piece]
                }))
            })
        };
        let transposed = (0..length / Transform::MIN_LENGTH).map(group).collect();
        scalar.truncate(length / LANES);
        Self { scalar, transposed }
    }
}

/// Transforms of every power-of-two length up to a maximum, modulo one prime.
#[derive(Debug)]
pub(crate) struct Transform {
    field: FloatField,
    forward: Twiddles,
    backward: Twiddles,
}

impl Transform {
    const MIN_LENGTH: usize = LANES * LANES;

    /// The least length of a transform that holds this many coefficients.
    pub(crate) fn length_for(coefficients: usize) -> usize {
        coefficients.next_power_of_two().max(Self::MIN_LENGTH)
    }

    /// Prepares for up to this many coefficients, or gives `None` if the field lacks the roots.
    pub(crate) fn new(field: FloatField, coefficients: usize) -> Option<Self> {
        let length = Self::length_for(coefficients);
        let (words, order) = (field.words(), field.prime() - 1);
        if !order.is_multiple_of(length as u64) {
            return None;
        }
        let non_square = (2..order).find(|&base| words.pow(base, order / 2) != 1)?;
        let root = words.pow(non_square, order / length as u64);
        Some(Self {
            field,
            forward: Twiddles::new(field, root, length),
            backward: Twiddles::new(field, words.inverse(root)?, length),
        })
    }

    /// The greatest length prepared.
    pub(crate) fn capacity(&self) -> usize {
        self.forward.transposed.len() * Self::MIN_LENGTH
    }

    /// The spectrum of a polynomial with at most `length` coefficients.
    pub(crate) fn forward(&self, coefficients: &[f64], length: usize) -> Spectrum {
        assert!(length == Self::length_for(length) && length <= self.capacity());
        assert!(coefficients.len() <= length);
        let mut spectrum = Spectrum::with_room(length);
        let blocks = &mut spectrum.0;
        let (whole, tail) = coefficients.as_chunks::<LANES>();
        blocks.extend(whole.iter().copied().map(Block));
        blocks.resize(length / LANES, Block::default());
        if !tail.is_empty() {
            blocks[whole.len()].0[..tail.len()].copy_from_slice(tail);
        }
        split(self.field, &self.forward, blocks);
        spectrum
    }

    /// The coefficients in `range` of the product modulo x^n − 1, n being the shorter length.
    pub(crate) fn product(
        &self,
        left: &Spectrum,
        right: &Spectrum,
        range: Range<usize>,
    ) -> Vec<f64> {
        self.coefficients(&[[left, right]], left.len().min(right.len()), range)
    }

    /// The same for a sum of one or two products, modulo x^length − 1.
    pub(crate) fn coefficients(
        &self,
        pairs: &[[&Spectrum; 2]],
        length: usize,
        range: Range<usize>,
    ) -> Vec<f64> {
        let mut scratch = Spectrum::with_room(length);
        let blocks = &mut scratch.0;
        add_products(self.field, pairs, length / LANES, blocks);
        merge(self.field, &self.backward, blocks);
        let mut coefficients = Vec::with_capacity(range.len() + 2 * LANES);
        for block in &blocks[range.start / LANES..range.end.div_ceil(LANES)] {
            coefficients.extend_from_slice(&block.0);
        }
        coefficients.drain(..range.start % LANES);
        coefficients.truncate(range.len());
        // n divides p − 1, so −(p − 1)/n is its inverse.
        let inverse_length = -(((self.field.prime() - 1) >> length.ilog2()) as f64);
        self.field.scale(&mut coefficients, inverse_length);
        coefficients
    }
}

impl<F: Float> Modulus<F> {
    #[inline(always)]
    fn split(self, low: F, high: F, twiddle: F) -> (F, F) {
        let turned = self.mul(high, twiddle);
        (low.add(turned), low.sub(turned))
    }

    #[inline(always)]
    fn merge(self, plus: F, minus: F, twiddle: F) -> (F, F) {
        (plus.add(minus), self.mul(plus.sub(minus), twiddle))
    }
}

/// Corresponding blocks of the four quarters of a piece.
#[inline(always)]
fn quarters(piece: &mut [Block]) -> impl Iterator<Item = [&mut [f64; LANES]; 4]> {
    let (low, high) = piece.split_at_mut(piece.len() / 2);
    let (first, second) = low.split_at_mut(low.len() / 2);
    let (third, fourth) = high.split_at_mut(high.len() / 2);
    let zipped = zip(zip(first, second), zip(third, fourth));
    zipped.map(|((a, b), (c, d))| [&mut a.0, &mut b.0, &mut c.0, &mut d.0])
}

#[inline(always)]
fn twiddles_of_piece<L: Lanes>(twiddles: &Twiddles, piece: usize) -> [L; 3] {
    let table = &twiddles.scalar;
    let (outer, left, right) = (table[piece], table[2 * piece], table[2 * piece + 1]);
    [L::splat(outer), L::splat(left), L::splat(right)]
}

/// The outermost level, whose multiplier is 1. It is its own inverse but for a factor 2.
#[inline(always)]
fn mix_halves<L: Lanes>(blocks: &mut [Block]) {
    let (low, high) = blocks.split_at_mut(blocks.len() / 2);
    for (Block(low), Block(high)) in zip(low, high) {
        let (a, b) = (L::load(low), L::load(high));
        a.add(b).store(low);
        a.sub(b).store(high);
    }
}

vectorised! {
    /// Each pass reduces the one input that it never multiplies, which keeps all below 2 p.
    fn split<L>(field: FloatField, twiddles: &Twiddles, blocks: &mut [Block]) {
        let modulus = Modulus::<L>::of(field);
        let mut span = blocks.len();
        if span.ilog2() % 2 == 1 {
            span /= 2;
            mix_halves::<L>(blocks);
        }
        while span > 1 {
            for (index, piece) in blocks.chunks_exact_mut(span).enumerate() {
                let [outer, left, right] = twiddles_of_piece::<L>(twiddles, index);
                for [first, second, third, fourth] in quarters(piece) {
                    let (a, c) = modulus.split(modulus.reduce(L::load(first)), L::load(third), outer);
                    let (b, d) = modulus.split(L::load(second), L::load(fourth), outer);
                    let ((a, b), (c, d)) = (modulus.split(a, b, left), modulus.split(c, d, right));
                    a.store(first);
                    b.store(second);
                    c.store(third);
                    d.store(fourth);
                }
            }
            span /= 4;
        }
        for (group, table) in blocks.as_chunks_mut::<LANES>().0.iter_mut().zip(&twiddles.transposed) {
            let mut rows = [L::splat(0.0); LANES];
            for row in 0..LANES {
                rows[row] = L::load(&group[row].0);
            }
            rows = L::transpose(rows);
            for low in 0..4 {
                let twiddle = L::load(&table[0].0);
                (rows[low], rows[low + 4]) = modulus.split(rows[low], rows[low + 4], twiddle);
            }
            for low in [0, 1, 4, 5] {
                let twiddle = L::load(&table[1 + low / 4].0);
                (rows[low], rows[low + 2]) = modulus.split(rows[low], rows[low + 2], twiddle);
            }
            for low in [0, 2, 4, 6] {
                let twiddle = L::load(&table[3 + low / 2].0);
                let (plus, minus) = modulus.split(modulus.reduce(rows[low]), rows[low + 1], twiddle);
                plus.store(&mut group[low].0);
                minus.store(&mut group[low + 1].0);
            }
        }
    }
}

vectorised! {
    /// Appends `count` blocks of a sum of one or two products, of size below 0.7 p.
    fn add_products<L>(field: FloatField, pairs: &[[&Spectrum; 2]], count: usize, sums: &mut Vec<Block>) {
        let modulus = Modulus::<L>::of(field);
        let [[a, b], [c, d]] = [pairs[0], pairs[pairs.len() - 1]].map(|pair| pair.map(|it| &it.0[..]));
        // Lengths are powers of two, so the mask repeats a constant's only block.
        let at = |blocks: &[Block], index: usize| blocks[index & (blocks.len() - 1)].0;
        for index in 0..count {
            let mut sum = modulus.mul(L::load(&at(a, index)), L::load(&at(b, index)));
            if pairs.len() > 1 {
                sum = modulus.mul_add(L::load(&at(c, index)), L::load(&at(d, index)), sum);
            }
            let mut block = Block::default();
            sum.store(&mut block.0);
            sums.push(block);
        }
    }
}

vectorised! {
    /// Undoes [`split`] but for a factor n.
    /// Each pass reduces its longest sums, which keeps all below 2 p until the last.
    fn merge<L>(field: FloatField, twiddles: &Twiddles, blocks: &mut [Block]) {
        let modulus = Modulus::<L>::of(field);
        for (group, table) in blocks.as_chunks_mut::<LANES>().0.iter_mut().zip(&twiddles.transposed) {
            let mut rows = [L::splat(0.0); LANES];
            for low in [0, 2, 4, 6] {
                let (plus, minus) = (L::load(&group[low].0), L::load(&group[low + 1].0));
                (rows[low], rows[low + 1]) = modulus.merge(plus, minus, L::load(&table[3 + low / 2].0));
            }
            for low in [0, 1, 4, 5] {
                let twiddle = L::load(&table[1 + low / 4].0);
                (rows[low], rows[low + 2]) = modulus.merge(rows[low], rows[low + 2], twiddle);
            }
            for low in 0..4 {
                let (sum, turned) = modulus.merge(rows[low], rows[low + 4], L::load(&table[0].0));
                (rows[low], rows[low + 4]) = (modulus.reduce(sum), turned);
            }
            rows = L::transpose(rows);
            for row in 0..LANES {
                rows[row].store(&mut group[row].0);
            }
        }
        let mut span = 4;
        while span <= blocks.len() {
            for (index, piece) in blocks.chunks_exact_mut(span).enumerate() {
                let [outer, left, right] = twiddles_of_piece::<L>(twiddles, index);
                for [first, second, third, fourth] in quarters(piece) {
                    let (a, b) = modulus.merge(L::load(first), L::load(second), left);
                    let (c, d) = modulus.merge(L::load(third), L::load(fourth), right);
                    let ((a, c), (b, d)) = (modulus.merge(a, c, outer), modulus.merge(b, d, outer));
                    modulus.reduce(a).store(first);
                    b.store(second);
                    c.store(third);
                    d.store(fourth);
                }
            }
            span *= 4;
        }
        if blocks.len().ilog2() % 2 == 1 {
            mix_halves::<L>(blocks);
        }
    }
}
