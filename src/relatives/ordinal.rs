//! Ordinals below ε₀, in Cantor normal form.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

/// An ordinal below ε₀, written like `12`, `w^2+3` or `w^(w+1)*2`.
///
/// ```
/// use slopes::play::Ordinal;
///
/// let (one, omega): (Ordinal, Ordinal) = ("1".parse()?, "w".parse()?);
/// assert_eq!(one.plus(&omega), omega);
/// assert_eq!(omega.plus(&one).to_string(), "w+1");
/// assert_eq!(omega.minus(&one), Some(omega));
/// # Ok::<(), slopes::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ordinal {
    /// By decreasing exponent, which makes the derived order the right one.
    terms: Vec<Term>,
}

/// `ω^exponent · coefficient`, with a positive coefficient.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Term {
    exponent: Arc<Ordinal>,
    coefficient: BigUint,
}

impl Ordinal {
    pub(super) fn omega_to(exponent: Ordinal) -> Ordinal {
        let terms = vec![Term {
            exponent: Arc::new(exponent),
            coefficient: 1_u8.into(),
        }];
        Ordinal { terms }
    }

    pub fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    /// The natural number that this is, if it is one.
    pub fn finite(&self) -> Option<BigUint> {
        match &self.terms[..] {
            [] => Some(BigUint::ZERO),
            [term] if term.exponent.is_zero() => Some(term.coefficient.clone()),
            _ => None,
        }
    }

    /// `self + other`, in this order.
    #[must_use]
    pub fn plus(&self, other: &Ordinal) -> Ordinal {
        let Some(leading) = other.terms.first() else {
            return self.clone();
        };
        let kept = self
            .terms
            .partition_point(|term| term.exponent > leading.exponent);
        let mut terms = [&self.terms[..kept], &other.terms].concat();
        if let Some(term) = self.terms.get(kept)
            && term.exponent == leading.exponent
        {
            terms[kept].coefficient += &term.coefficient;
        }
        Ordinal { terms }
    }

    /// The one ordinal γ with `other + γ = self`; there is none if `other` is the greater.
    pub fn minus(&self, other: &Ordinal) -> Option<Ordinal> {
        let pairs = self.terms.iter().zip(&other.terms);
        let shared = pairs.take_while(|(own, theirs)| own == theirs).count();
        let (own, theirs) = (&self.terms[shared..], other.terms.get(shared));
        if own.first() < theirs {
            return None;
        }
        let mut terms = own.to_vec();
        if let Some(term) = theirs.filter(|term| term.exponent == terms[0].exponent) {
            terms[0].coefficient -= &term.coefficient;
        }
        Some(Ordinal { terms })
    }

    /// `self` added to itself `count` times.
    pub(super) fn times(mut self, count: &BigUint) -> Ordinal {
        match self.terms.first_mut() {
            Some(leading) if *count != BigUint::ZERO => leading.coefficient *= count,
            _ => self.terms.clear(),
        }
        self
    }

    pub(super) fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// The bits of the largest coefficient outside the exponents.
    pub(super) fn bits(&self) -> u64 {
        let sizes = self.terms.iter().map(|term| term.coefficient.bits());
        sizes.max().unwrap_or(0)
    }

    /// Roughly what a sum or comparison with this ordinal costs, in steps.
    pub(super) fn size(&self) -> u64 {
        let size = |term: &Term| 1 + term.coefficient.bits() / 1024 + term.exponent.size();
        self.terms.iter().map(size).sum()
    }
}

impl From<BigUint> for Ordinal {
    fn from(number: BigUint) -> Ordinal {
        Ordinal::omega_to(Ordinal::default()).times(&number)
    }
}

impl From<u64> for Ordinal {
    fn from(number: u64) -> Ordinal {
        BigUint::from(number).into()
    }
}

impl fmt::Display for Ordinal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.terms[..] {
            [] => out.pad("0"),
            terms => out.pad(&terms.iter().join("+")),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent.to_string() {
            exponent if exponent == "0" => return write!(out, "{}", self.coefficient),
            exponent if exponent == "1" => write!(out, "w")?,
            exponent if exponent.contains(['+', '*', '^']) => write!(out, "w^({exponent})")?,
            exponent => write!(out, "w^{exponent}")?,
        }
        if self.coefficient.bits() > 1 {
            write!(out, "*{}", self.coefficient)?;
        }
        Ok(())
    }
}
