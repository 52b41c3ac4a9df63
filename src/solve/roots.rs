//! The route that exploits the system's structure: all complex roots, then their polynomial.

use super::plan::{self, MAX_RAISES, MAX_ROUNDS};
use crate::algebra::Parametrisation;
use crate::algebra::from_roots::Approximations;
use crate::numeric::RootSearch;
use crate::theory::{Deformations, DominantSet};
use crate::{Control, Result};

/// The roots of a set's system that have been found so far.
pub(super) struct Roots<'a> {
    set: &'a DominantSet,
    search: RootSearch<Deformations<'a>>,
    control: &'a Control,
}

impl<'a> Roots<'a> {
    /// The search may track `budget` paths, or do their equal in other work.
    pub(super) fn new(set: &'a DominantSet, budget: f64, control: &'a Control) -> Self {
        let expected = plan::estimated_degree(set).map_or(usize::MAX, |degree| degree as usize);
        let search = RootSearch::new(Deformations::of(set), expected, budget);
        Self {
            set,
            search,
            control,
        }
    }

    /// Offers candidate parametrisations of the set's solutions to `verify`, which checks them
    /// against the equations, until it accepts one. `None` if the search gave up or spent its budget.
    pub(super) fn complete<T>(
        &mut self,
        verify: impl Fn(Parametrisation) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut idle_rounds = 0;
        for _ in 0..MAX_ROUNDS {
            let known = self.search.roots.len();
            self.search.next_round(self.control)?;
            let found = self.search.roots.len();
            idle_rounds += u32::from(found == known);
            let trace_bits = plan::trace_bits(self.set, 2 * found as u32, idle_rounds);
            if let Some(parametrisation) = self.reconstruct(trace_bits)?
                && let Some(answer) = verify(parametrisation)?
            {
                return Ok(Some(answer));
            } else if self.search.is_spent() {
                break;
            }
        }
        Ok(None)
    }

    fn approximations(&mut self, bits: u32) -> Result<Option<Approximations<'_>>> {
        self.search.sharpen(bits, self.control)?;
        let roots = self.search.roots.iter();
        let points = Vec::from_iter(roots.map(|root| (&root.point[..], root.is_real)));
        let is_usable = !self.search.is_spent() && !points.is_empty();
        Ok(is_usable.then(|| Approximations::new(&points, bits)))
    }

    /// `None` if the roots fail the trace test, or their polynomial is not rational.
    fn reconstruct(&mut self, trace_bits: u32) -> Result<Option<Parametrisation>> {
        let (control, rough) = (self.control, self.approximations(trace_bits)?);
        let needed = |it: Approximations<'_>| {
            Some(plan::product_bits(it.growth_bits, it.rational_traces()?))
        };
        let Some(mut bits) = rough.and_then(needed).map(|bits| bits.max(trace_bits)) else {
            return Ok(None);
        };
        for _ in 0..MAX_RAISES {
            let Some(fine) = self.approximations(bits)? else {
                break;
            };
            if let Some(parametrisation) = fine.parametrisation(control)? {
                return Ok(Some(parametrisation));
            }
            bits += bits / 2;
        }
        Ok(None)
    }
}

#[test]
fn a_search_ends_when_its_budget_is_spent_and_finds_a_withheld_root_again() {
    let set = DominantSet::candidates(&"(1,2)(2,3)GDN".parse().unwrap());
    let (control, eliminant) = (Control::new(), |it: Parametrisation| Ok(Some(it.eliminant)));
    let mut roots = Roots::new(&set, 10.0, &control);
    assert_eq!(roots.complete(eliminant).unwrap(), None);
    for is_real in [true, false] {
        // A fresh search, as a fourth round would follow the two diverging paths in big floats.
        let mut roots = Roots::new(&set, 1e5, &control);
        let whole = roots.complete(eliminant).unwrap().unwrap();
        assert_eq!(whole.degree(), 32);
        let known = &mut roots.search.roots;
        known.remove(known.iter().position(|it| it.is_real == is_real).unwrap());
        assert_eq!(roots.reconstruct(400).unwrap(), None);
        assert_eq!(roots.complete(eliminant).unwrap(), Some(whole));
    }
}
