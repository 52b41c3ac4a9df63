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
    while let Some((generators, mut factor)) = pending.pop() {
        control.check()?;
        // Groups of generators that share no variable contribute a factor each.
        let mut groups = components(generators);
        groups.sort_by_key(Vec::len);
        let mut generators = groups
            .pop_if(|largest| largest.len() > 1)
            .unwrap_or_default();
        for group in groups {
            let part = match &group[..] {
                [alone] => sum([(0, Int::one()), (alone.iter().sum(), -Int::one())]),
                _ => numerator(group, control)?,
            };
            factor = sum(part
                .iter()
                .flat_map(|(&power, value)| times(&factor, power, value)));
        }
        let mut uses = vec![0; generators.first().map_or(0, |first| first.len())];
        for variable in generators.iter().flat_map(|generator| variables(generator)) {
            uses[variable] += 1;
        }
        // Of the most used variables, the middle one is the likeliest to split the group.
        let most = uses.iter().max();
        let busiest = Vec::from_iter((0..uses.len()).filter(|&at| Some(&uses[at]) == most));
        let Some(&pivot) = busiest.get(busiest.len() / 2) else {
            total = sum(total.into_iter().chain(factor));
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
        pending.push((minimal(colon), sum(times(&factor, power, &Int::one()))));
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

fn components(generators: Vec<Exponents>) -> Vec<Vec<Exponents>> {
    let mut groups: Vec<Vec<Exponents>> = Vec::new();
    let mut group_of = vec![None; generators.first().map_or(0, |first| first.len())];
    for generator in generators {
        let mut touched =
            Vec::from_iter(variables(&generator).filter_map(|variable| group_of[variable]));
        touched.sort_unstable_by_key(|&group: &usize| (groups[group].len(), group));
        touched.dedup();
        let host = touched.pop().unwrap_or_else(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        let mut joining = vec![generator];
        touched
            .iter()
            .for_each(|&group| joining.append(&mut groups[group]));
        for variable in joining.iter().flat_map(|generator| variables(generator)) {
            group_of[variable] = Some(host);
        }
        groups[host].append(&mut joining);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

fn sum(terms: impl IntoIterator<Item = (u32, Int)>) -> Numerator {
    let mut total = Numerator::new();
    for (power, value) in terms {
        *total.entry(power).or_default() += value;
    }
    total
}

/// The terms of `polynomial · factor · t^shift`.
fn times(polynomial: &Numerator, shift: u32, factor: &Int) -> impl Iterator<Item = (u32, Int)> {
    polynomial
        .iter()
        .map(move |(power, value)| (power + shift, value * factor))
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
