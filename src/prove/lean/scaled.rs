//! The laws and the beams with their denominators cleared, as Lean's kernel is quick only with
//! whole numbers. An excess is multiplied by `unit`, and each law by `scale`.

use itertools::chain;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;

use super::{list, record};
use crate::prove::check::bounds::EXCESS_UNIT;
use crate::prove::check::certificate::Line;
use crate::prove::check::laws::Laws;
use crate::prove::check::machine::{LOWER, Machine, UPPER};
use crate::prove::check::surd::Surd;
use crate::prove::check::tally::{Count, Tally};

/// The least multiple of `start` that clears all the denominators.
fn denominator<'a>(start: i128, numbers: impl Iterator<Item = &'a Surd>) -> Surd {
    let parts = numbers.flat_map(|it| [&it.rational, &it.irrational]);
    Surd::of(parts.fold(BigInt::from(start), |all, part| all.lcm(part.denom())))
}

/// A `Surd` of Lean's, from one whose parts are whole.
pub fn surd(number: &Surd) -> String {
    record([&number.rational, &number.irrational])
}

/// The common denominator of a line's slope and bounds.
fn den(line: &Line) -> Surd {
    let [low, high] = line.offset.clone().map(Surd::of);
    denominator(1, [&line.slope, &low, &high].into_iter())
}

pub struct Scaled<'a> {
    machine: &'a Machine,
    mean: &'a Surd,
    /// For each side. A game with one has its line twice.
    lines: [&'a Line; 2],
    pub radicand: u64,
    /// At least one, so that a game with no tape needs no case of its own.
    pub stages: usize,
    pub unit: Surd,
    pub scale: Surd,
    /// For each stage and then each side, the factor of the excess read, and the stage of that.
    laws: Vec<(Surd, usize)>,
}

impl<'a> Scaled<'a> {
    pub fn new(machine: &'a Machine, laws: &'a Laws, lines: &'a [Line]) -> Self {
        let stages = machine.stages().max(1);
        let unit = denominator(EXCESS_UNIT, [&laws.mean].into_iter());
        let sides = [LOWER, lines.len() - 1];
        let gains = sides.map(|side| {
            let gain = &den(&lines[side]) * &laws.floors[side].gain;
            (gain.over(&unit).expect("the unit is not 0"), stages - 1)
        });
        let copies = [(laws.damping.clone(), stages - 1), (Surd::whole(1), 0)];
        let factors = [&copies[..stages], &gains].concat();
        let numbers = factors.iter().map(|(factor, _)| factor);
        let scale = denominator(1, numbers.clone());
        let numbers = chain!(numbers, [&laws.mean], lines.iter().map(|it| &it.slope));
        let scaled = |(factor, source): &(Surd, usize)| (factor * &scale, *source);
        Self {
            machine,
            mean: &laws.mean,
            lines: sides.map(|side| &lines[side]),
            radicand: numbers.map(|it| it.radicand).max().unwrap_or(0),
            stages,
            unit,
            laws: factors.iter().map(scaled).collect(),
            scale,
        }
    }

    /// The fields of a `Beam`.
    pub fn beam(&self, side: usize) -> String {
        let (line, radicand) = (self.lines[side], self.radicand);
        let den = den(line).rational;
        let [low, high] = &line.offset;
        let [a, b, low, high] = [&line.slope.rational, &line.slope.irrational, low, high]
            .map(|part: &BigRational| part * &den);
        format!(
            "{{ a := {a}, b := {b}, D := {radicand}, den := {den}, low := {low}, high := {high} }}"
        )
    }

    /// The `Law` of a stage, or, after those, of a side.
    pub fn law(&self, index: usize) -> String {
        let (factor, source) = &self.laws[index];
        format!("⟨{}, {source}⟩", surd(factor))
    }

    fn excess(&self, tally: &Tally, ones: Count, bits: Count) -> Surd {
        &self.unit * &self.mean.offset(tally[bits], tally[ones])
    }

    /// The excess written in a stage.
    pub fn written(&self, tally: &Tally, stage: usize) -> Surd {
        self.excess(tally, Count::WrittenOnes(stage), Count::Written(stage))
    }

    /// The row of a side's floor. A missing upper side has it on y = x.
    pub fn floor(&self, tally: &Tally, side: usize) -> i64 {
        match side < self.machine.sides() {
            true => tally[Count::Floor(side)],
            false => tally[Count::Column],
        }
    }

    /// For each law, what its quantity is beyond the multiple of the excess read.
    pub fn terms(&self, tally: &Tally) -> String {
        let term = |law: usize, quantity: Surd| {
            let (ref factor, source) = self.laws[law];
            let read = self.excess(tally, Count::ReadOnes(source), Count::Read(source));
            surd(&(&(&self.scale * &quantity) - &(factor * &read)))
        };
        let [lower, upper] = [LOWER, UPPER].map(|side| {
            let (line, floor) = (self.lines[side], self.floor(tally, side));
            let offset = line.slope.offset(tally[Count::Column], floor);
            term(self.stages + side, &den(line) * &offset)
        });
        let stages = (0..self.stages).map(|stage| term(stage, self.written(tally, stage)));
        format!("{}, {lower}, {upper}", list(stages))
    }
}
