//! Bounds each beam's offsets `y − slope·x`, by first bounding the *excess*: how far the number of
//! taken rows strays from the mean that the `laws` give it.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::interval::Interval;
use super::invariant::{Branch, Invariant};
use super::laws::Laws;
use super::machine::{LOWER, Machine};
use super::start::Run;
use super::tally::{Count, Tally};
use super::words::Context;
use super::{Checked, Flaw, require};
use crate::Control;

/// Bounds on an excess are whole multiples of one over this.
pub const EXCESS_UNIT: i128 = 10_000;
/// Bounds on the offsets from an irrational slope are whole multiples of one over this.
const OFFSET_UNIT: i128 = 100;

/// For each stage and each context of the first tape, the least and the greatest excess of the
/// rows before a place with that context.
pub type Excess = Vec<Vec<[i32; 2]>>;

/// A bound of an [`Excess`] as an interval. With its ends the wrong way round it is empty.
fn enclosure(bound: [i32; 2]) -> Option<Interval> {
    (bound[0] <= bound[1]).then(|| Interval::of_fractions(bound, EXCESS_UNIT))
}

/// What the start and the steps ask of an [`Excess`], and what they make of it.
pub struct Relations {
    /// For each stage, the factor between the excess read in the stage before, and its own.
    factors: Vec<Interval>,
    /// For each stage and context, the excess at such places of the unread tape at the start.
    at_start: Vec<Vec<Option<Interval>>>,
    /// For each stage, and context read and context written by a step, the excess written less
    /// the factor times the excess read.
    copies: Vec<Vec<([Context; 2], Interval)>>,
    beams: Vec<BeamRelations>,
}

struct BeamRelations {
    /// The denominator of a rational slope, of which every offset is a multiple.
    grain: Option<i128>,
    gain: Interval,
    /// The offsets of the P-positions before the start.
    early: Interval,
    /// For each context read by a step, its offset less the gain times the excess read.
    later: Vec<Option<Interval>>,
}

/// Whether a P-position is on this one of a game's `sides`. With `y = x` it is on both.
pub fn is_on_side([x, y]: [u64; 2], side: usize, sides: usize) -> bool {
    match side {
        LOWER => y <= x || sides == 1,
        _ => y >= x,
    }
}

/// The offsets `y − slope·x` of the positions on a side.
pub fn offsets_seen(all: &[[u64; 2]], side: usize, sides: usize, slope: Interval) -> Interval {
    let on_side = all.iter().filter(|&&it| is_on_side(it, side, sides));
    let offsets = on_side.map(|&[x, y]| slope.offset(x as i64, y as i64));
    offsets.fold(Interval::whole(0), Interval::hull)
}

impl Relations {
    /// The graph is that of the invariant, and the laws hold around its cycles.
    pub fn gather(
        machine: &Machine,
        start: &Run,
        (invariant, graph): (&Invariant, &Graph),
        laws: &Laws,
        control: &Control,
    ) -> Checked<Self> {
        let too_large = || Flaw::at("laws", "a coefficient is too large");
        let mean = laws.mean.enclose().ok_or_else(too_large)?;
        let damping = laws.damping.enclose().ok_or_else(too_large)?;
        let excess = |tally: &Tally, ones, length| mean.offset(tally[length], tally[ones]);
        let read = |tally: &Tally, stage| excess(tally, Count::ReadOnes(stage), Count::Read(stage));
        let written =
            |tally: &Tally, stage| excess(tally, Count::WrittenOnes(stage), Count::Written(stage));
        let stages = machine.stages();
        let last = stages.saturating_sub(1);
        let factors = [damping, Interval::whole(1)][..stages].to_vec();
        let first_tape = invariant.words.first();
        let contexts = first_tape.map_or(1, |words| words.contexts().len());

        let after = |context, symbol| {
            let next = invariant.words[0].after(context, symbol);
            next.expect("the graph was checked")
        };

        let mut at_start = vec![vec![None; contexts]; stages];
        let mut note = |tally: &Tally, context: Context| {
            for (stage, at_start) in at_start.iter_mut().enumerate() {
                written(tally, stage).join(&mut at_start[context as usize]);
            }
        };
        let (before, unread) = start.tapes[0].split_at(start.heads[0]);
        let (mut tally, [[mut context, ..], _]) = (Tally::default(), invariant.nodes[0].heads);
        before.iter().for_each(|&it| tally.write(&[(0, it)]));
        note(&tally, context);
        for &symbol in unread {
            tally.write(&[(0, symbol)]);
            context = after(context, symbol);
            note(&tally, context);
        }

        let (mut slopes, mut beams) = (Vec::new(), Vec::new());
        for (side, floor) in laws.floors.iter().enumerate() {
            let slope = floor.rate.enclose().ok_or_else(too_large)?;
            let grain = floor.rate.as_rational().map(BigRational::denom);
            slopes.push(slope);
            beams.push(BeamRelations {
                grain: grain.and_then(BigInt::to_u32).map(i128::from),
                gain: floor.gain.enclose().ok_or_else(too_large)?,
                early: offsets_seen(&start.positions(), side, machine.sides(), slope),
                later: vec![None; contexts],
            });
        }

        let mut copies = vec![FxHashMap::default(); stages];
        for (index, (&node, &tally)) in invariant.nodes.iter().zip(&graph.tallies).enumerate() {
            if index % 64 == 0 {
                let total = Some(graph.tallies.len() as u64);
                control.report("bounding the offsets", index as u64, total)?;
            }
            let branches = invariant.branches(machine, node, |_, _| ());
            for branch in branches.expect("the graph was checked") {
                let (mut tally, Branch { step, .. }) = (tally, &branch);
                tally.read(&step.read);
                let sources = [read(&tally, last), read(&tally, 0)];
                if sources.iter().any(|it| it.high.abs() > Interval::ONE << 24) {
                    return Err(too_large());
                }
                let (side, x) = (step.column.side, tally[Count::Column]);
                let offset = slopes[side].offset(x, tally.place(step.column));
                let beam = &mut beams[side];
                (offset - beam.gain * sources[0]).join(&mut beam.later[branch.read[0] as usize]);

                let [_, [mut context, ..]] = node.heads;
                for &(tape, symbol) in step.written.iter().filter(|(tape, _)| *tape == 0) {
                    tally.write(&[(tape, symbol)]);
                    context = after(context, symbol);
                    for (stage, copies) in copies.iter_mut().enumerate() {
                        let copy = written(&tally, stage) - factors[stage] * sources[stage];
                        let hull = copies.entry([branch.read[0], context]).or_insert(copy);
                        *hull = copy.hull(*hull);
                    }
                }
            }
        }
        let listed =
            |all: FxHashMap<_, _>| all.into_iter().sorted_unstable_by_key(|it| it.0).collect();
        Ok(Self {
            factors,
            at_start,
            copies: copies.into_iter().map(listed).collect(),
            beams,
        })
    }

    /// Each interval that `excess` must hold in a stage, with its context.
    pub fn demands(
        &self,
        excess: &Excess,
        stage: usize,
    ) -> impl Iterator<Item = (usize, Interval)> {
        let at_start = self.at_start[stage].iter().enumerate();
        let at_start = at_start.filter_map(|(context, interval)| Some((context, (*interval)?)));
        let sources = &excess[(stage + excess.len() - 1) % excess.len()];
        let copy = move |&([read, written], rest): &([Context; 2], Interval)| {
            let source = enclosure(sources[read as usize])?;
            Some((written as usize, self.factors[stage] * source + rest))
        };
        at_start.chain(self.copies[stage].iter().filter_map(copy))
    }

    /// For each stage, the number of contexts that need a bound.
    pub fn shape(&self) -> impl Iterator<Item = usize> {
        self.at_start.iter().map(Vec::len)
    }

    /// Checks `excess`, and returns the bounds on each beam's offsets that follow from it.
    pub fn offsets(&self, excess: &Excess) -> Checked<Vec<[BigRational; 2]>> {
        let why = "there must be a bound for each stage and context";
        require(excess.iter().map(Vec::len).eq(self.shape()), "excess", why)?;
        for (stage, bounds) in excess.iter().enumerate() {
            for (context, interval) in self.demands(excess, stage) {
                let ([low, high], bound) = (interval.fractions(EXCESS_UNIT), bounds[context]);
                if low < i128::from(bound[0]) || high > i128::from(bound[1]) {
                    let what = format!("the bound of stage {stage} at context {context}");
                    return Err(Flaw::at("excess", what + " is too narrow"));
                }
            }
        }
        let read = |context: usize| enclosure(excess.last().map_or([0, 0], |it| it[context]));
        let offsets = self.beams.iter().map(|beam| {
            let later = beam.later.iter().enumerate();
            let later = later.filter_map(|(at, rest)| Some(beam.gain * read(at)? + (*rest)?));
            let interval = later.fold(beam.early, Interval::hull);
            let (numerators, unit) = match beam.grain {
                // Inwards, as no offset lies between two multiples of the grain.
                Some(grain) => {
                    let [high, low] = Interval::new(interval.high, interval.low).fractions(grain);
                    ([low, high], grain)
                }
                None => (interval.fractions(OFFSET_UNIT), OFFSET_UNIT),
            };
            numerators.map(|numerator| BigRational::new(numerator.into(), unit.into()))
        });
        Ok(offsets.collect())
    }
}
