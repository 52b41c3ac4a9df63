//! From images modulo many primes to rational numbers.

use std::array;
use std::collections::VecDeque;

use rayon::prelude::*;

use super::f4::{Image, Images, LANES, Trace};
use crate::algebra::expr::fingerprint;
use crate::algebra::multivariate::{CHARACTERISTIC_BOUND, System};
use crate::arith::Int;
use crate::arith::modular::{PrimeField, primes_below};
use crate::arith::residues::{Remainders, predicts};
use crate::{Control, Error, Result};

/// The most primes for one answer; they give numbers of about a million digits.
const MAX_PRIMES: usize = 100_000;

/// The most residues held for one answer, at four bytes each.
const MAX_RESIDUES: usize = 1 << 29;

/// The first prime is chosen among the numbers this far below 2^31.
const START_RANGE: u64 = 1 << 28;

/// A range that holds more than [`MAX_PRIMES`] primes.
const ANSWER_RANGE: u64 = 1 << 22;

/// The primes that one system has yet to meet.
#[derive(Clone, Copy)]
pub(super) enum Primes {
    /// Over a prime field there is only the one.
    Characteristic(u32),
    Below(u64),
}

impl Primes {
    /// The primes below a point that depends on every coefficient. So the same system always meets
    /// the same primes, but a system cannot be built from the primes that it will meet. Each `round`
    /// has others.
    pub(super) fn new(system: &System, round: u32) -> Self {
        let depth = fingerprint((system, round)) % START_RANGE;
        match system.characteristic {
            0 => Self::Below(u64::from(CHARACTERISTIC_BOUND) - depth),
            prime => Self::Characteristic(prime),
        }
    }

    pub(super) fn batch(&mut self) -> [u32; LANES] {
        array::from_fn(|_| match self {
            Self::Characteristic(prime) => *prime,
            Self::Below(bound) => {
                *bound = primes_below(*bound).next().expect("there are enough");
                *bound as u32
            }
        })
    }
}

/// Vectors modulo one prime, each starting with 1.
pub(super) type Vectors = Vec<Vec<u64>>;

/// What an image yields, judged against the image that set the shape of the answer.
pub(super) enum Extracted {
    Alike(Vectors),
    /// It is more degenerate, so its prime is unlucky.
    Unlucky,
    /// It is less degenerate, so the shape came from an unlucky prime.
    Luckier,
}

/// A vector on its way to the rationals.
enum Progress {
    Open(Remainders),
    Found(Vec<Int>),
}

/// Replays `trace` until the vectors that `extract` makes of each image can be reconstructed and
/// hold modulo one more prime. They are returned as primitive integer vectors.
///
/// If an image is luckier than the first, or most of a batch strays from the trace or the shape,
/// then the first primes were the unlucky ones. The result is `None`: the caller must start again.
pub(super) fn reconstruct(
    trace: &Trace,
    primes: &mut Primes,
    extract: &(dyn Fn(Image<'_>) -> Result<Extracted> + Sync),
    control: &Control,
) -> Result<Option<Vec<Vec<Int>>>> {
    let Primes::Below(bound) = primes else {
        let integers = |vector: Vec<u64>| vector.into_iter().map(Int::from).collect();
        return Ok(match extract(trace.first_image())? {
            Extracted::Alike(vectors) => Some(vectors.into_iter().map(integers).collect()),
            _ => None,
        });
    };
    // The whole range is used up, so that later primes do not depend on how far threads worked ahead.
    let mut primes = Primes::Below(*bound);
    *bound -= ANSWER_RANGE;
    let harvest = |images: &Images| -> Result<Vec<(PrimeField, Vectors)>> {
        let lucky = images.lucky();
        let extracted = lucky.par_iter().copied().map(extract);
        let extracted: Vec<Extracted> = extracted.collect::<Result<_>>()?;
        let mut alike = Vec::new();
        for (image, extracted) in lucky.iter().zip(extracted) {
            match extracted {
                Extracted::Alike(vectors) => alike.push((image.field(), vectors)),
                Extracted::Unlucky => {}
                Extracted::Luckier => return Ok(Vec::new()),
            }
        }
        Ok(alike)
    };
    let mut batches = vec![harvest(&trace.learnt)?];
    let mut vectors: Vec<Progress> = Vec::new();
    let (mut prime_count, mut ahead) = (0, VecDeque::new());
    loop {
        if batches.iter().any(|batch| batch.len() <= LANES / 2) {
            return Ok(None);
        }
        let images: Vec<(PrimeField, Vectors)> = batches.into_iter().flatten().collect();
        let lengths = || images[0].1.iter().map(Vec::len);
        if prime_count == 0 {
            vectors.extend(lengths().map(|length| Progress::Open(Remainders::new(length))));
        }
        prime_count += images.len();
        if prime_count > MAX_PRIMES || prime_count * lengths().sum::<usize>() > MAX_RESIDUES {
            let message = "the coefficients of the answer are too long to reconstruct";
            return Err(Error::limit(message));
        }
        let numbered = vectors.par_iter_mut().enumerate();
        numbered.try_for_each(|(number, vector)| vector.advance(number, &images, control))?;
        if vectors.iter().all(|it| matches!(it, Progress::Found(_))) {
            return Ok(vectors.into_iter().map(Progress::integers).collect());
        }
        control.report("computing modulo primes", prime_count as u64, None)?;
        // Growing by a tenth at least keeps the failed reconstructions a small part of the work.
        let done = prime_count.div_ceil(LANES);
        let count = done / 10 + 1;
        // Idle threads work ahead, which does not change the primes that any step sees.
        let (missing, threads) = (
            count.saturating_sub(ahead.len()),
            rayon::current_num_threads(),
        );
        let missing = missing.next_multiple_of(threads).min(2 * done);
        let next: Vec<[u32; LANES]> = (0..missing).map(|_| primes.batch()).collect();
        let replayed = next.into_par_iter().map(|primes| {
            let images = trace.replay(primes, control)?;
            images.as_ref().map_or(Ok(Vec::new()), harvest)
        });
        ahead.extend(replayed.collect::<Result<Vec<_>>>()?);
        batches = ahead.drain(..count).collect();
    }
}

impl Progress {
    /// Takes in the vectors with this `number`. The last is kept back until it has been the check.
    fn advance(
        &mut self,
        number: usize,
        images: &[(PrimeField, Vectors)],
        control: &Control,
    ) -> Result<()> {
        let (Self::Open(remainders), Some(((field, check), others))) =
            (&mut *self, images.split_last())
        else {
            return Ok(());
        };
        for (field, vectors) in others {
            control.check()?;
            remainders.push(*field, &vectors[number]);
        }
        match remainders.fractions() {
            Some(found) if predicts(&found, *field, &check[number]) => *self = Self::Found(found.0),
            _ => remainders.push(*field, &check[number]),
        }
        Ok(())
    }

    fn integers(self) -> Option<Vec<Int>> {
        match self {
            Self::Open(_) => None,
            Self::Found(numerators) => Some(numerators),
        }
    }
}
