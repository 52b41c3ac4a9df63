//! Dimension and degree, from the Hilbert series of the leading monomials.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::monomials::{divides, power_of};
use crate::algebra::multivariate::Exponents;
use crate::arith::Int;
use crate::{Control, Result};

/// A sparse polynomial in `t`.
type Numerator = BTreeMap<u32, Int>;

/// How large a set of complex solutions is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    /// `None` for the empty set.
    pub(crate) dimension: Option<usize>,
    /// In dimension 0, the number of solutions with multiplicity.
    pub(crate) degree: Int,
}

/// The size of the variety whose grevlex basis has these leading monomials.
pub(super) fn size(leads: &[Exponents], variable_count: usize, control: &Control) -> Result<Size> {
    // The series is N(t)/(1 − t)^n, so the first term of N's expansion about 1 tells both.
    let mut terms: Vec<(u32, Int)> = numerator(leads.to_vec(), control)?.into_iter().collect();
    for codimension in 0..=variable_count {
        control.check()?;
        let degree: Int = terms.iter().map(|(_, value)| value.clone()).sum();
        if !degree.is_zero() {
            let (dimension, degree) = (Some(variable_count - codimension), degree.abs());
            return Ok(Size { dimension, degree });
        }
        for (power, value) in &mut terms {
            let falling = Int::from(power.saturating_sub(codimension as u32));
            *value = (&*value * falling).div_exact(&Int::from(codimension + 1));
        }
    }
    Ok(Size::default())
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
            factor = product(&factor, &part);
        }
        let mut uses = vec![0; generators.first().map_or(0, |first| first.len())];
        for variable in generators.iter().flat_map(|generator| variables(generator)) {
            uses[variable] += 1;
        }
        // Of the most used variables, the middle one is the likeliest to split the group.
        let busiest = (0..uses.len()).max_set_by_key(|&variable| uses[variable]);
        let Some(&pivot) = busiest.get(busiest.len() / 2) else {
            total = sum(total.into_iter().chain(factor));
            continue;
        };
        let powers = generators.iter().map(|generator| generator[pivot]);
        let powers = powers.filter(|&power| power > 0).sorted().collect_vec();
        // The lower median lies below a pure power among minimal generators, so both parts shrink.
        let power = powers[(powers.len() - 1) / 2];
        let mut colon = generators.clone();
        for generator in &mut colon {
            generator[pivot] = generator[pivot].saturating_sub(power);
        }
        let shift = Numerator::from([(power, Int::one())]);
        pending.push((minimal(colon), product(&factor, &shift)));
        generators.retain(|generator| generator[pivot] < power);
        generators.push(power_of(pivot, power, uses.len()));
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
        for group in touched {
            joining.append(&mut groups[group]);
        }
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

fn product(left: &Numerator, right: &Numerator) -> Numerator {
    let pairs = left.iter().cartesian_product(right);
    sum(pairs.map(|(left, right)| (left.0 + right.0, left.1 * right.1)))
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
