//! The queue of critical pairs, pruned by the criteria of Gebauer and Möller (1988).

use itertools::Itertools;

use super::monomials::{Monomial, Monomials};
use crate::Result;

/// What must be reduced. Polynomials are named by the numbers that their engine gave them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Input(usize),
    Pair([Element; 2]),
}

/// What the criteria know of a basis element.
#[derive(Clone, Copy, Debug)]
pub(super) struct Element {
    pub(super) number: usize,
    pub(super) lead: Monomial,
    /// The degree that it would have if the input were homogenised (Giovini et al., 1991).
    pub(super) sugar: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub(super) source: Source,
    /// The lcm of a pair's leading monomials, or an input's leading monomial.
    pub(super) lead: Monomial,
    pub(super) sugar: u32,
}

#[derive(Clone, Default)]
pub(super) struct Pairs {
    pub(super) tasks: Vec<Task>,
    /// The elements whose leading monomial is a multiple of no other's, oldest first.
    pub(super) minimal: Vec<Element>,
}

impl Pairs {
    /// Queues the input polynomial with these monomials, the leading one first.
    pub(super) fn add_input(&mut self, number: usize, support: &[Monomial], monomials: &Monomials) {
        if let Some(sugar) = monomials.greatest_degree(support) {
            self.tasks.push(Task {
                source: Source::Input(number),
                lead: support[0],
                sugar,
            });
        }
    }

    /// The place of the task of least sugar, and of least leading monomial among those.
    pub(super) fn least(&self, monomials: &Monomials) -> Option<usize> {
        self.tasks.iter().position_min_by(|left, right| {
            let by_lead = || monomials.compare(left.lead, right.lead);
            left.sugar.cmp(&right.sugar).then_with(by_lead)
        })
    }

    /// Takes all the tasks of least sugar.
    pub(super) fn take_all_least(&mut self) -> Option<Vec<Task>> {
        let least = self.tasks.iter().map(|task| task.sugar).min()?;
        let tasks = self.tasks.extract_if(.., |task| task.sugar == least);
        Some(tasks.collect())
    }

    /// Puts 1 for the last variable, and keeps the elements that are then still minimal.
    pub(super) fn dehomogenise(&mut self, monomials: &mut Monomials) -> Result<()> {
        monomials.shown -= 1;
        for element in &mut self.minimal {
            monomials.dehomogenise(std::slice::from_mut(&mut element.lead))?;
        }
        let leads = self.minimal.iter().map(|it| it.lead).collect_vec();
        self.minimal.retain(|element| {
            let is_below = |&lead| lead != element.lead && monomials.divides(lead, element.lead);
            !leads.iter().any(is_below)
        });
        Ok(())
    }

    /// Adds a basis element, whose leading monomial must be a multiple of no earlier one's.
    pub(super) fn insert(&mut self, new: Element, monomials: &mut Monomials) -> Result<()> {
        if new.lead == Monomial::ONE {
            self.tasks.clear();
            self.minimal = vec![new];
            return Ok(());
        }
        // An old pair goes if a chain through the new element links its ends by smaller lcms.
        self.tasks.retain(|task| {
            let Source::Pair(ends) = task.source else {
                return true;
            };
            let degree = monomials.degree(task.lead);
            let is_as_long = |end: &Element| monomials.lcm_degree(end.lead, new.lead) == degree;
            !monomials.divides(new.lead, task.lead) || ends.iter().any(is_as_long)
        });
        // Of the new pairs one stays for each minimal lcm. A coprime pair reduces to zero, and its
        // lcm divides no other, as the old elements are minimal.
        let candidates = self.minimal.iter().filter_map(|&old| {
            let degree = monomials.lcm_degree(old.lead, new.lead);
            let is_coprime = degree == monomials.degree(old.lead) + monomials.degree(new.lead);
            (!is_coprime).then_some((degree, old))
        });
        let mut kept: Vec<Monomial> = Vec::new();
        for (degree, old) in candidates.sorted_by_key(|&(degree, _)| degree) {
            let is_below = |&other: &Monomial| monomials.divides_lcm(other, old.lead, new.lead);
            if kept.iter().any(is_below) {
                continue;
            }
            kept.push(old.lead);
            let sugar = |end: Element| end.sugar + degree - monomials.degree(end.lead);
            self.tasks.push(Task {
                source: Source::Pair([old, new]),
                sugar: sugar(old).max(sugar(new)),
                lead: monomials.lcm(old.lead, new.lead)?,
            });
        }
        self.minimal
            .retain(|old| !monomials.divides(new.lead, old.lead));
        self.minimal.push(new);
        Ok(())
    }
}
