//! Proposes the slopes and the other linear laws of an invariant's cycles, for `check::laws`, and
//! bounds on the excess of taken rows, for `check::bounds`.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{CheckedDiv, Signed, Zero};

use crate::prove::check::bounds::{EXCESS_UNIT, Excess, Relations};
use crate::prove::check::laws::{Growth, Laws};
use crate::prove::check::machine::Machine;
use crate::prove::check::surd::Surd;
use crate::prove::check::tally::{Count, Lattice, Tally};
use crate::{Control, Result};

/// The most bounds that are widened in all. The closer the damping is to 1, the more it takes.
const MAX_WIDENINGS: usize = 1 << 27;

/// One or two cycles in terms of which any count follows from the rows read.
pub struct CycleBasis<'a> {
    length: Count,
    ones: Count,
    first: &'a Tally,
    second: Option<&'a Tally>,
}

impl<'a> CycleBasis<'a> {
    pub fn new(machine: &Machine, cycles: &'a Lattice) -> Option<Self> {
        let (length, ones) = match machine.stages() {
            0 => (Count::Column, Count::Uppers),
            stages => (Count::Read(stages - 1), Count::ReadOnes(stages - 1)),
        };
        let first = cycles.basis().find(|cycle| cycle[length] != 0)?;
        let is_new = |cycle: &&Tally| !cross([first, cycle], length, ones).is_zero();
        let second = cycles.basis().find(is_new);
        Some(Self {
            length,
            ones,
            first,
            second,
        })
    }

    /// A count as a multiple of the length read plus a multiple of the 1s read.
    fn split(&self, count: Count) -> [BigRational; 2] {
        let (length, ones, first) = (self.length, self.ones, self.first);
        let Some(both) = self.second.map(|second| [first, second]) else {
            return [first[count], 0].map(|it| BigRational::new(it.into(), first[length].into()));
        };
        [cross(both, count, ones), cross(both, length, count)]
            .map(|part| BigRational::new(part, cross(both, length, ones)))
    }

    pub fn growth(&self, mean: &Surd, count: Count) -> Option<Growth> {
        let along = |count: Count| {
            let [by_length, by_ones] = self.split(count).map(Surd::of);
            (&by_length + &(&by_ones * mean), by_ones)
        };
        let ((growth, gain), (columns, column_gain)) = (along(count), along(Count::Column));
        let rate = growth.over(&columns)?;
        let gain = &gain - &(&rate * &column_gain);
        Some(Growth { rate, gain })
    }
}

/// The determinant of two counts around two cycles.
fn cross([first, second]: [&Tally; 2], a: Count, b: Count) -> BigInt {
    BigInt::from(first[a]) * second[b] - BigInt::from(first[b]) * second[a]
}

/// The only laws that can hold if the rows read decide every count. They are not yet checked.
pub fn laws(machine: &Machine, cycles: &Lattice) -> Option<Laws> {
    let basis = CycleBasis::new(machine, cycles)?;
    // (1, mean) is the eigenvector of the larger eigenvalue of [[a, b], [c, d]].
    let [a, b] = basis.split(Count::Written(0));
    let [c, d] = basis.split(Count::WrittenOnes(0));
    let mean = if b.is_zero() {
        Surd::of(c.checked_div(&(&a - &d)).unwrap_or_default())
    } else {
        let root = Surd::square_root(&((&a - &d).pow(2) + &b * c * BigInt::from(4)))?;
        (&Surd::of(&d - &a) + &root).over(&Surd::of(&b * BigInt::from(2)))?
    };
    // An excess must die away as it is copied, or it has no bound.
    let damping = &Surd::of(d) - &(&mean * &Surd::of(b));
    let room = &Surd::whole(1) - &(&damping * &damping);
    room.floor_times(&1024.into()).is_positive().then_some(())?;
    let floors = (0..machine.sides()).map(|side| basis.growth(&mean, Count::Floor(side)));
    Some(Laws {
        floors: floors.collect::<Option<_>>()?,
        uppers: basis.growth(&mean, Count::Uppers)?,
        damping,
        mean,
    })
}

/// Widens empty bounds until they meet every demand, which ends if the laws are damped.
pub fn least_excess(relations: &Relations, control: &Control) -> Result<Option<Excess>> {
    let empty = |contexts| vec![[i32::MAX, i32::MIN]; contexts];
    let mut excess: Excess = relations.shape().map(empty).collect();
    for _ in 0..MAX_WIDENINGS / (1 + relations.shape().sum::<usize>()) {
        control.check()?;
        let mut wider = excess.clone();
        for (stage, bounds) in wider.iter_mut().enumerate() {
            for (context, interval) in relations.demands(&excess, stage) {
                let [Ok(low), Ok(high)] = interval.fractions(EXCESS_UNIT).map(i32::try_from) else {
                    return Ok(None);
                };
                bounds[context] = [bounds[context][0].min(low), bounds[context][1].max(high)];
            }
        }
        if wider == excess {
            return Ok(Some(excess));
        }
        excess = wider;
    }
    Ok(None)
}
