//! Sparse FGLM modulo a prime (Faugère and Mou, 2017).
//!
//! For a random functional λ, the sequence λ(T^k) has the minimal polynomial `f` of `T` as its
//! recurrence, and `Σ λ(x·T^k)/z^(k+1)` is a fraction `N_x(z)/f(z)`. If `f` has the degree of the
//! quotient, then `x = N_x(T)/N_1(T)`. No matrix is ever inverted, and most rows of the matrix of
//! the last variable are unit vectors.
//!
//! With multiple solutions no element need generate the quotient. But if `f` has as many roots as for
//! a generic `T`, and the same degree, the formula still holds at each of them (Bostan, Salvy and
//! Schost, 2003).

use super::staircase::Place;
use super::{Algebra, Form};
use crate::algebra::univariate::finite::{ModPoly, PolyRing, Quotient, trimmed};
use crate::arith::modular::{FloatField, PrimeField};
use crate::{Control, Result};

/// How many entries of a dense row are handled in the time of one of a sparse row.
const SPARSE_COST: usize = 4;

/// A recurrence that foretells this many terms is taken to hold for ever (Kaltofen and Lee, 2003).
/// That is wrong about as rarely as λ is poor, and shows in the same way.
const CONFIRMING_TERMS: usize = 8;

/// The coordinates of an element of the quotient.
enum Coordinates {
    Unit(usize),
    Sparse { places: Vec<u32>, entries: Vec<f64> },
    Dense(Vec<f64>),
}

impl Coordinates {
    /// The product of a monomial of the staircase and a linear form.
    fn new(
        algebra: &Algebra<'_, PrimeField>,
        field: FloatField,
        form: &[(usize, u64)],
        monomial: usize,
    ) -> Self {
        let (words, places) = (algebra.domain, &algebra.products.places);
        if let [(variable, 1)] = *form
            && let Place::Staircase(at) = places[variable][monomial]
        {
            return Self::Unit(at);
        }
        let mut sums = vec![0; algebra.products.dimension()];
        for &(variable, weight) in form {
            match places[variable][monomial] {
                Place::Staircase(at) => sums[at] = words.add(sums[at], weight),
                Place::Border(number) => {
                    for &(at, value) in &algebra.border[number] {
                        let term = match weight {
                            1 => value,
                            _ => words.mul(value, weight),
                        };
                        sums[at] = words.add(sums[at], term);
                    }
                }
            }
        }
        let entries = sums.iter().map(|&sum| field.element(sum));
        if sums.iter().filter(|&&sum| sum != 0).count() * SPARSE_COST < sums.len() {
            let (places, entries) = (0..).zip(entries).filter(|it| it.1 != 0.0).unzip();
            return Self::Sparse { places, entries };
        }
        Self::Dense(trimmed(entries.collect()))
    }

    /// `gathered` is only room to work in.
    fn under(&self, functional: &[f64], field: FloatField, gathered: &mut Vec<f64>) -> f64 {
        match self {
            Self::Unit(at) => functional[*at],
            Self::Sparse { places, entries } => {
                gathered.clear();
                gathered.extend(places.iter().map(|&at| functional[at as usize]));
                field.dot(entries, gathered)
            }
            Self::Dense(entries) => field.dot(entries, functional),
        }
    }
}

/// The powers of one element `T` of the quotient.
pub(crate) struct Cyclic {
    ring: PolyRing,
    minimal_polynomial: ModPoly,
    /// Its square-free part.
    eliminant: ModPoly,
    /// `N_1`, then `N_x` for each wanted variable.
    numerators: Vec<ModPoly>,
}

impl Cyclic {
    /// `T` is the `form`, whose variables of nonzero weight must act on `algebra`. A minimal
    /// polynomial of higher degree than `most` shows only by its degree.
    pub(crate) fn new(
        algebra: &Algebra<'_, PrimeField>,
        form: &Form,
        most: usize,
        control: &Control,
    ) -> Result<Self> {
        let (prime, dimension) = (algebra.domain.prime(), algebra.products.dimension());
        let ring = PolyRing::new(prime, 0);
        let (field, terms) = (ring.field(), algebra.terms(form));
        let row = |monomial| Coordinates::new(algebra, field, &terms, monomial);
        let matrix: Vec<Coordinates> = (0..dimension).map(row).collect();
        let alone = |&(variable, _): &_| Coordinates::new(algebra, field, &[(variable, 1)], 0);
        let variables: Vec<Coordinates> = form.iter().map(alone).collect();
        let mut random = fastrand::Rng::with_seed(prime);
        let draw = |_| field.element(random.u64(1..prime));
        let mut functional: Vec<f64> = (0..dimension).map(draw).collect();
        let mut sequences = vec![Vec::new(); 1 + form.len()];
        let mut recurrence = Recurrence::new(field, 2 * dimension.min(most.saturating_add(1)));
        let mut gathered = Vec::new();
        while !recurrence.is_settled() {
            control.check()?;
            recurrence.push(functional[0]);
            let mut value =
                |element: &Coordinates| element.under(&functional, field, &mut gathered);
            if sequences[0].len() < dimension {
                sequences[0].push(functional[0]);
                for (sequence, variable) in sequences[1..].iter_mut().zip(&variables) {
                    sequence.push(value(variable));
                }
            }
            functional = matrix.iter().map(value).collect();
        }
        let minimal_polynomial = recurrence.polynomial();
        let numerator = |sequence: &Vec<f64>| {
            let coefficient = |power| field.dot(&minimal_polynomial[power..], sequence);
            trimmed((1..minimal_polynomial.len()).map(coefficient).collect())
        };
        Ok(Self {
            numerators: sequences.iter().map(numerator).collect(),
            eliminant: ring.square_free_part(minimal_polynomial.clone()),
            minimal_polynomial,
            ring,
        })
    }

    /// The degree of `f`, and its number of distinct roots. Rarely, a poor λ makes them too small.
    pub(crate) fn degrees(&self) -> (usize, usize) {
        (self.minimal_polynomial.len() - 1, self.eliminant.len() - 1)
    }

    /// The distinct solutions: their monic eliminant, and then each variable times its derivative.
    /// It is one vector, since all its parts have nearly the same denominator.
    pub(crate) fn representation(&self) -> Vec<u64> {
        self.multiples(&self.eliminant, &self.ring.derivative(&self.eliminant))
            .concat()
    }

    /// A lexicographic basis in shape position, if `T` is the last variable: `f(T)`, and then
    /// `x − g(T)` for the others, from the least to the greatest.
    pub(crate) fn shape(&self) -> Vec<Vec<u64>> {
        let mut basis = self.multiples(&self.minimal_polynomial, &[-1.0]);
        basis.pop();
        basis[1..].reverse();
        basis[1..].iter_mut().for_each(|tail| tail.insert(0, 1));
        basis
    }

    /// A divisor of `f`, and modulo that each wanted variable times `factor`. The top coefficients
    /// are the simplest to reconstruct, so they go first.
    fn multiples(&self, modulus: &[f64], factor: &[f64]) -> Vec<Vec<u64>> {
        let quotient = Quotient::new(self.ring.clone(), modulus.to_vec());
        let reduced = |numerator: &ModPoly| quotient.reduce(numerator.clone());
        let inverse = quotient
            .inverse(&reduced(&self.numerators[0]))
            .expect("a common factor would give a shorter recurrence");
        let factor = quotient.mul(&inverse, factor);
        let mut all = vec![self.ring.words_from_top(modulus)];
        for numerator in &self.numerators[1..] {
            let mut multiple = quotient.mul(&reduced(numerator), &factor);
            multiple.resize(modulus.len() - 1, 0.0);
            all.push(self.ring.words_from_top(&multiple));
        }
        all
    }
}

/// The shortest linear recurrence of the terms so far (Berlekamp and Massey).
struct Recurrence {
    field: FloatField,
    /// The terms, filled in from the end.
    reversed: Vec<f64>,
    terms: usize,
    length: usize,
    /// The coefficients, that of the newest term first.
    current: Vec<f64>,
    /// The recurrence before the length last grew, the inverse of its error then, and the terms since.
    previous: Vec<f64>,
    previous_inverse: f64,
    gap: usize,
}

impl Recurrence {
    fn new(field: FloatField, most_terms: usize) -> Self {
        Self {
            field,
            reversed: vec![0.0; most_terms],
            terms: 0,
            length: 0,
            current: vec![1.0],
            previous: vec![1.0],
            previous_inverse: 1.0,
            gap: 1,
        }
    }

    fn is_settled(&self) -> bool {
        self.terms == self.reversed.len() || self.terms >= 2 * self.length + CONFIRMING_TERMS
    }

    fn push(&mut self, term: f64) {
        let (field, newest) = (self.field, self.reversed.len() - 1 - self.terms);
        self.reversed[newest] = term;
        let error = field.dot(&self.current, &self.reversed[newest..]);
        if error != 0.0 {
            let replaced = (2 * self.length <= self.terms).then(|| self.current.clone());
            let room = self.current.len().max(self.previous.len() + self.gap);
            self.current.resize(room, 0.0);
            let factor = -field.mul(error, self.previous_inverse);
            field.add_scaled(&mut self.current[self.gap..], &self.previous, factor);
            if let Some(replaced) = replaced {
                self.length = self.terms + 1 - self.length;
                (self.previous, self.previous_inverse, self.gap) =
                    (replaced, field.inverse(error), 0);
            }
        }
        self.gap += 1;
        self.terms += 1;
    }

    /// Its monic polynomial.
    fn polynomial(mut self) -> ModPoly {
        self.current.resize(self.length + 1, 0.0);
        self.current.reverse();
        self.current
    }
}
