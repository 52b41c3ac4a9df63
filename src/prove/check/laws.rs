//! The linear laws that hold around every cycle of an invariant, and from which the slopes follow.
//!
//! The *excess* of a stretch of rows is its number of 1s less [`Laws::mean`] times its length.

use super::machine::{Machine, UPPER};
use super::surd::Surd;
use super::tally::{Count, Lattice, Tally};
use super::{Checked, Flaw, require};

/// A count that grows as `rate` times the column, plus `gain` times the excess read.
#[derive(Clone, Debug)]
pub struct Growth {
    pub rate: Surd,
    pub gain: Surd,
}

#[derive(Clone, Debug)]
pub struct Laws {
    /// The share of the rows that upper positions take.
    pub mean: Surd,
    /// The excess written for each unit of excess read.
    pub damping: Surd,
    /// For each side; the rates are the slopes.
    pub floors: Vec<Growth>,
    /// The rate is the density of the upper beam.
    pub uppers: Growth,
}

impl Laws {
    /// Succeeds only if the laws hold around every cycle.
    pub fn check(&self, machine: &Machine, cycles: &Lattice) -> Checked<()> {
        let has_each_side = self.floors.len() == machine.sides();
        require(has_each_side, "game", "it has another number of beams")?;
        let growths = self.floors.iter().chain([&self.uppers]);
        let numbers = growths.flat_map(|growth| [&growth.rate, &growth.gain]);
        let why = "the radicand must be no square, or 0 if every number is rational";
        let numbers = numbers.chain([&self.mean, &self.damping]);
        require(Surd::share_a_field(numbers), "format", why)?;
        let fails = |law| Flaw::at("laws", format!("the law of {law} fails around a cycle"));
        let broken = cycles.basis().find_map(|it| self.broken_by(machine, it));
        broken.map(fails).map_or(Ok(()), Err)
    }

    /// The name of a law that fails around `cycle`, if one does.
    fn broken_by(&self, machine: &Machine, cycle: &Tally) -> Option<&'static str> {
        let excess = |ones, length| self.mean.offset(cycle[length], cycle[ones]);
        let read = |stage| excess(Count::ReadOnes(stage), Count::Read(stage));
        let written = |stage| excess(Count::WrittenOnes(stage), Count::Written(stage));
        let last_read = read(machine.stages().saturating_sub(1));
        let residue = |of: Count, growth: &Growth| {
            &growth.rate.offset(cycle[Count::Column], cycle[of]) - &(&growth.gain * &last_read)
        };

        let copied = &written(0) - &(&self.damping * &last_read);
        let mut laws = vec![("the rows written", copied)];
        if machine.stages() == 2 {
            laws.push(("the echo", &written(1) - &read(0)));
        }
        for (side, growth) in self.floors.iter().enumerate() {
            let name = ["the lower slope", "the upper slope"][side];
            laws.push((name, residue(Count::Floor(side), growth)));
        }
        laws.push(("the densities", residue(Count::Uppers, &self.uppers)));
        let broken = laws.into_iter().find(|(_, residue)| !residue.is_zero());
        broken.map(|(name, _)| name)
    }

    pub fn density(&self, side: usize) -> Surd {
        match side {
            UPPER => self.uppers.rate.clone(),
            _ => &Surd::whole(1) - &self.uppers.rate,
        }
    }
}
