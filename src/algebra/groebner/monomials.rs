//! The table in which an engine interns its monomials.
//!
//! A monomial is a number, so that equality is free and facts about it can live in plain vectors.
//! Its hash is linear in the exponents, so the hash of a product is a sum, and a bit mask rules
//! out most divisions without a look at the exponents.

use std::array;
use std::cmp::Ordering;

use crate::algebra::multivariate::{Exponents, MAX_DEGREE, Order};
use crate::{Error, Result};

/// Exponents are padded to whole blocks, each of which is one vector instruction.
type Block = [u16; 8];

/// The most blocks in a table, which then takes about a gigabyte.
const MAX_BLOCKS: usize = 1 << 25;

const VACANT: u32 = u32::MAX;

/// A power of one of `count` variables.
pub(super) fn power_of(variable: usize, exponent: u32, count: usize) -> Exponents {
    let mut exponents = vec![0; count];
    exponents[variable] = exponent;
    exponents.into()
}

pub(super) fn divides(divisor: &[u32], multiple: &[u32]) -> bool {
    divisor.iter().zip(multiple).all(|(low, high)| low <= high)
}

/// A monomial's place in its [`Monomials`]. Its own order is arbitrary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Monomial(u32);

impl Monomial {
    pub(super) const ONE: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub(super) struct Monomials {
    order: Order,
    variable_count: usize,
    /// The variables that [`exponents`](Self::exponents) shows: all, until 1 is put for the last.
    pub(super) shown: usize,
    /// Blocks to a monomial.
    width: usize,
    blocks: Vec<Block>,
    hashes: Vec<u32>,
    degrees: Vec<u32>,
    masks: Vec<u64>,
    /// The hash of each variable.
    weights: Vec<u32>,
    /// Open addressing; the length is a power of two.
    slots: Vec<u32>,
}

impl Monomials {
    pub(super) fn new(variable_count: usize, order: Order) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        let width = variable_count.div_ceil(8);
        let mut slots = vec![VACANT; 256];
        slots[0] = Monomial::ONE.0;
        Self {
            order,
            variable_count,
            shown: variable_count,
            width,
            blocks: vec![Block::default(); width],
            hashes: vec![0],
            degrees: vec![0],
            masks: vec![0],
            weights: (0..variable_count).map(|_| random.u32(..) | 1).collect(),
            slots,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.hashes.len()
    }

    #[inline]
    fn blocks(&self, monomial: Monomial) -> &[Block] {
        &self.blocks[monomial.index() * self.width..][..self.width]
    }

    #[inline]
    fn powers(&self, monomial: Monomial) -> &[u16] {
        &self.blocks(monomial).as_flattened()[..self.variable_count]
    }

    pub(super) fn exponents(&self, monomial: Monomial) -> Exponents {
        let powers = &self.powers(monomial)[..self.shown];
        powers.iter().map(|&power| power.into()).collect()
    }

    pub(super) fn degree(&self, monomial: Monomial) -> u32 {
        self.degrees[monomial.index()]
    }

    /// The degree of a polynomial, unless it is zero.
    pub(super) fn greatest_degree(&self, support: &[Monomial]) -> Option<u32> {
        support.iter().map(|&term| self.degree(term)).max()
    }

    #[inline]
    pub(super) fn compare(&self, left: Monomial, right: Monomial) -> Ordering {
        let powers = |monomial| self.powers(monomial);
        match self.order {
            _ if left == right => Ordering::Equal,
            Order::Grevlex => u32::cmp(&self.degree(left), &self.degree(right))
                .then_with(|| powers(right).iter().rev().cmp(powers(left).iter().rev())),
            order => order.compare(powers(left), powers(right)),
        }
    }

    /// The blocks of two monomials, combined exponent by exponent.
    #[inline]
    fn zipped(
        &self,
        pair: [Monomial; 2],
        operation: impl Operation,
    ) -> impl Iterator<Item = Block> {
        let blocks = self.blocks(pair[0]).iter().zip(self.blocks(pair[1]));
        blocks.map(move |(left, right)| lanewise(left, right, operation))
    }

    #[inline]
    pub(super) fn divides(&self, divisor: Monomial, multiple: Monomial) -> bool {
        let blocks = || self.blocks(divisor).iter().zip(self.blocks(multiple));
        self.masks[divisor.index()] & !self.masks[multiple.index()] == 0
            && blocks().all(|(low, high)| lanewise(low, high, u16::max) == *high)
    }

    /// The degree of the least common multiple.
    #[inline]
    pub(super) fn lcm_degree(&self, left: Monomial, right: Monomial) -> u32 {
        let lcm = self.zipped([left, right], u16::max);
        lcm.flatten().map(u32::from).sum()
    }

    /// Whether `divisor` divides the least common multiple of `left` and `right`.
    #[inline]
    pub(super) fn divides_lcm(&self, divisor: Monomial, left: Monomial, right: Monomial) -> bool {
        let mask = self.masks[left.index()] | self.masks[right.index()];
        let lcm = || self.zipped([left, right], u16::max);
        let is_above = |(high, low): (Block, _)| lanewise(low, &high, u16::max) == high;
        self.masks[divisor.index()] & !mask == 0 && lcm().zip(self.blocks(divisor)).all(is_above)
    }

    pub(super) fn intern(&mut self, exponents: &[u32]) -> Result<Monomial> {
        check_degree(exponents.iter().sum())?;
        let power = |index: usize| exponents.get(index).map_or(0, |&power| power as u16);
        self.blocks
            .extend((0..self.width).map(|block| array::from_fn(|at| power(8 * block + at))));
        self.intern_last()
    }

    /// Puts 1 for the variable that is no longer shown.
    pub(super) fn dehomogenise(&mut self, support: &mut [Monomial]) -> Result<()> {
        for monomial in support {
            *monomial = self.intern(&self.exponents(*monomial))?;
        }
        Ok(())
    }

    pub(super) fn lcm(&mut self, left: Monomial, right: Monomial) -> Result<Monomial> {
        self.combine([left, right], u16::max)
    }

    /// The quotient, when `divisor` is known to divide `multiple`.
    pub(super) fn quotient(&mut self, multiple: Monomial, divisor: Monomial) -> Result<Monomial> {
        self.combine([multiple, divisor], u16::wrapping_sub)
    }

    #[inline]
    pub(super) fn product(&mut self, left: Monomial, right: Monomial) -> Result<Monomial> {
        let hash = self.hashes[left.index()].wrapping_add(self.hashes[right.index()]);
        let is_product = |candidate: Monomial| {
            let sums = self.zipped([left, right], u16::wrapping_add);
            sums.zip(self.blocks(candidate))
                .all(|(sum, own)| sum == *own)
        };
        match self.slots[self.slot(hash, is_product)] {
            // Two degrees within the limit add up to less than 2^16.
            VACANT => self.combine([left, right], u16::wrapping_add),
            known => Ok(Monomial(known)),
        }
    }

    /// The slot of the monomial that has this hash and passes the test, or else a vacant one.
    #[inline]
    fn slot(&self, hash: u32, is_sought: impl Fn(Monomial) -> bool) -> usize {
        let mut slot = (hash >> (u32::BITS - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != VACANT {
            let candidate = Monomial(self.slots[slot]);
            if self.hashes[candidate.index()] == hash && is_sought(candidate) {
                break;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    fn combine(&mut self, pair: [Monomial; 2], operation: impl Operation) -> Result<Monomial> {
        for block in 0..self.width {
            let [left, right] = pair.map(|monomial| &self.blocks(monomial)[block]);
            self.blocks.push(lanewise(left, right, operation));
        }
        self.intern_last()
    }

    /// Interns the exponents that were just appended to `blocks`.
    fn intern_last(&mut self) -> Result<Monomial> {
        let new = Monomial(self.len() as u32);
        let powers = self.powers(new);
        let term = |(&power, weight): (&u16, &u32)| weight.wrapping_mul(power.into());
        let terms = powers.iter().zip(&self.weights).map(term);
        let hash = terms.fold(0, u32::wrapping_add);
        let slot = self.slot(hash, |known| self.blocks(known) == self.blocks(new));
        if self.slots[slot] != VACANT {
            self.blocks.truncate(self.len() * self.width);
            return Ok(Monomial(self.slots[slot]));
        }
        let (degree, mask) = (powers.iter().copied().map(u32::from).sum(), mask(powers));
        check_degree(degree)?;
        if self.blocks.len() > MAX_BLOCKS {
            let message = "the Gröbner basis involves too many monomials";
            return Err(Error::limit(message));
        }
        self.slots[slot] = new.0;
        self.hashes.push(hash);
        self.degrees.push(degree);
        self.masks.push(mask);
        if 4 * self.len() > self.slots.len() {
            self.slots = vec![VACANT; 2 * self.slots.len()];
            for index in 0..self.len() {
                let slot = self.slot(self.hashes[index], |_| false);
                self.slots[slot] = index as u32;
            }
        }
        Ok(new)
    }
}

/// What is done to each pair of exponents.
trait Operation: Fn(u16, u16) -> u16 + Copy {}
impl<F: Fn(u16, u16) -> u16 + Copy> Operation for F {}

#[inline]
fn lanewise(left: &Block, right: &Block, operation: impl Operation) -> Block {
    array::from_fn(|at| operation(left[at], right[at]))
}

/// Each variable's exponent in unary, in its share of the bits: a multiple has all its divisor's.
fn mask(powers: &[u16]) -> u64 {
    let share = (64 / powers.len()).clamp(1, 32);
    let mut mask = 0;
    for (variable, &power) in powers.iter().enumerate() {
        mask |= ((1 << usize::from(power).min(share)) - 1) << (variable * share % 64);
    }
    mask
}

fn check_degree(degree: u32) -> Result<()> {
    if degree > MAX_DEGREE {
        let message = format!("the Gröbner basis needs a degree above the limit of {MAX_DEGREE}");
        return Err(Error::limit(message));
    }
    Ok(())
}
