//! The route that exploits the system's structure: all complex roots, then their polynomial.

use crate::algebra::Parametrisation;
use crate::algebra::from_roots::{Approximations, Conjugates};
use crate::numeric::RootSearch;
use crate::theory::{Deformations, DominantSet};
use crate::{Control, Result};

/// The answer does not depend on the seed; a fixed one makes the running time repeatable.
const SEED: u64 = 0x51_0935;
/// Rounds of the search before it gives up.
const MAX_ROUNDS: u32 = 8;
/// The precision of the trace test in the first round. Later rounds raise it, in case it was the
/// precision that was lacking and not a root.
const TRACE_BITS: u32 = 170;
/// How often the precision of the product is raised by half before the roots are doubted.
const MAX_RAISES: usize = 9;

/// Offers candidate parametrisations of the set's solutions to `verify`, which checks them against
/// the equations, until it accepts one. `None` if the search gave up.
pub(super) fn search<T>(
    set: &DominantSet,
    verify: impl FnMut(Parametrisation) -> Result<Option<T>>,
    control: &Control,
) -> Result<Option<T>> {
    complete(
        &mut RootSearch::new(&Deformations::of(set), SEED),
        set,
        verify,
        control,
    )
}

type Search<'a> = RootSearch<'a, Deformations<'a>>;

fn complete<T>(
    search: &mut Search<'_>,
    set: &DominantSet,
    mut verify: impl FnMut(Parametrisation) -> Result<Option<T>>,
    control: &Control,
) -> Result<Option<T>> {
    // The denominators of the traces grow with the components of the vectors.
    let height = set.height();
    for round in 0..MAX_ROUNDS {
        search.next_round(control)?;
        let trace_bits = (TRACE_BITS + TRACE_FACTOR * height) * (round + 1);
        if let Some(parametrisation) = reconstruct(search, trace_bits, control)?
            && let Some(answer) = verify(parametrisation)?
        {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}
const TRACE_FACTOR: u32 = 8;

fn approximations<'a>(
    search: &'a mut Search<'_>,
    bits: u32,
    control: &Control,
) -> Result<Approximations<'a>> {
    search.lift(bits, control)?;
    let points = search.roots.iter().map(|root| Conjugates {
        point: &root.point,
        is_real: root.is_real,
    });
    Ok(Approximations::new(points.collect(), bits))
}

/// `None` if the roots fail the trace test, or their polynomial is not rational.
fn reconstruct(
    search: &mut Search<'_>,
    trace_bits: u32,
    control: &Control,
) -> Result<Option<Parametrisation>> {
    eprintln!(
        "tracked {:?} roots {}",
        START.elapsed(),
        search
            .roots
            .iter()
            .map(|r| 2 - r.is_real as usize)
            .sum::<usize>()
    );
    let rough = approximations(search, trace_bits, control)?;
    if !rough.have_rational_traces() {
        return Ok(None);
    }
    // The leading coefficient tends to take about as many bits as the growth.
    let mut bits = 2 * rough.growth_bits() + trace_bits;
    eprintln!(
        "traced {:?} growth {}",
        START.elapsed(),
        rough.growth_bits()
    );
    for _ in 0..MAX_RAISES {
        let a = approximations(search, bits, control)?;
        eprintln!("lifted {bits} {:?}", START.elapsed());
        if let Some(parametrisation) = a.parametrisation(control)? {
            eprintln!(
                "done {:?} lc {} den {:?}",
                START.elapsed(),
                parametrisation
                    .eliminant
                    .coefficients()
                    .last()
                    .unwrap()
                    .bits(),
                parametrisation
                    .coordinates
                    .iter()
                    .map(|c| c.denominator.bits())
                    .collect::<Vec<_>>()
            );
            return Ok(Some(parametrisation));
        }
        bits += bits / 2;
    }
    Ok(None)
}
static START: std::sync::LazyLock<std::time::Instant> =
    std::sync::LazyLock::new(std::time::Instant::now);

#[test]
fn probe() {
    for name in std::env::var("G").unwrap().split(' ') {
        eprintln!("== {name} {:?}", START.elapsed());
        let set = DominantSet::candidates(&name.parse().unwrap());
        let p = search(&set, |p| Ok(Some(p)), &Control::new()).unwrap();
        eprintln!("degree {:?}", p.map(|p| p.eliminant.degree()));
    }
}
