//! Dimension and degree, from the Hilbert series of the leading monomials.

use std::collections::BTreeMap;

use super::monomials::{Exponents, divides};
use crate::arith::Int;
use crate::{Control, Result};

/// A sparse polynomial in `t`.
type Numerator = BTreeMap<u32, Int>;

/// How large a set of complex solutions is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Size {
    /// `None` for the empty set.
    pub(super) dimension: Option<usize>,
    /// In dimension 0, the number of solutions with multiplicity.
    pub(super) degree: Int,
}

/// The size of the variety whose grevlex basis has these leading monomials.
pub(super) fn size(leads: &[Exponents], variable_count: usize, control: &Control) -> Result<Size> {
    // The series is N(t)/(1 − t)^n, so the first term of N's expansion about 1 tells both.
    let mut terms: Vec<(u32, Int)> = numerator(leads.to_vec(), control)?.into_iter().collect();
    for codimension in 0..=variable_count {
        control.check()?;
        let degree: Int = terms.iter().map(|(_, value)| value.clone()).sum();
        if !degree.is_zero() {
            let dimension = Some(variable_count - codimension);
            return Ok(Size {
                dimension,
                degree: degree.abs(),
            });
        }
        for (power, value) in &mut terms {
            let falling = Int::from(power.saturating_sub(codimension as u32));
            *value = (&*value * falling).div_exact(&Int::from(codimension + 1));
        }
    }
    Ok(Size {
        dimension: None,
        degree: Int::zero(),
    })
}

/// Bigatti's pivots: N(I) = N(I + p) + t^deg(p) · N(I : p), for a power p of a variable.
fn numerator(generators: Vec<Exponents>, control: &Control) -> Result<Numerator> {
    let mut total = Numerator::new();
    let mut pending = vec![(generators, Numerator::from([(0, Int::one())]))];
    while let Some((mut generators, mut factor)) = pending.pop() {
        control.check()?;
        let mut uses = vec![0; generators.first().map_or(0, |first| first.len())];
        for variable in generators.iter().flat_map(|generator| variables(generator)) {
            uses[variable] += 1;
        }
        // A generator that shares no variable contributes a factor 1 − t^degree.
        let is_alone =
            |generator: &mut Exponents| variables(generator).all(|variable| uses[variable] == 1);
        for generator in generators.extract_if(.., is_alone) {
            for (power, value) in shifted(&factor, generator.iter().sum()) {
                *factor.entry(power).or_default() -= value;
            }
        }
        let Some(pivot) = (0..uses.len())
            .filter(|&at| uses[at] > 1)
            .max_by_key(|&at| uses[at])
        else {
            for (power, value) in factor {
                *total.entry(power).or_default() += value;
            }
            continue;
        };
        let mut powers: Vec<u32> = generators
            .iter()
            .map(|generator| generator[pivot])
            .collect();
        powers.retain(|&power| power > 0);
        powers.sort_unstable();
        // The lower median lies below a pure power among minimal generators, so both parts shrink.
        let power = powers[(powers.len() - 1) / 2];
        let mut colon = generators.clone();
        for generator in &mut colon {
            generator[pivot] = generator[pivot].saturating_sub(power);
        }
        pending.push((minimal(colon), shifted(&factor, power)));
        generators.retain(|generator| generator[pivot] < power);
        generators.push(
            (0..uses.len())
                .map(|at| if at == pivot { power } else { 0 })
                .collect(),
        );
        pending.push((generators, factor));
    }
    Ok(total)
}

fn variables(monomial: &[u32]) -> impl Iterator<Item = usize> {
    (0..monomial.len()).filter(|&variable| monomial[variable] > 0)
}

fn shifted(polynomial: &Numerator, by: u32) -> Numerator {
    polynomial
        .iter()
        .map(|(power, value)| (power + by, value.clone()))
        .collect()
}

fn minimal(mut generators: Vec<Exponents>) -> Vec<Exponents> {
    generators.sort_by_cached_key(|generator| generator.iter().sum::<u32>());
    let mut kept: Vec<Exponents> = Vec::new();
    for generator in generators {
        if !kept.iter().any(|smaller| divides(smaller, &generator)) {
            kept.push(generator);
        }
    }
    kept
}
