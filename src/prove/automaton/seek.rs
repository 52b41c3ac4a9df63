//! Starts the chain of copies at a far column, without running the columns before.
//! To place a copy, it runs every node of the invariant that fits a short piece of that copy's input.
//! One of them is the real run, so once all have reached one state, that state is known.

use std::array;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::Automaton;
use super::cascade::{Cascade, stuck};
use super::table::Letter;
use crate::prove::check::machine::{Packed, Stall, State};
use crate::prove::check::tally::{COUNTS, Count, Lattice, Tally};
use crate::prove::search::guess::CycleBasis;
use crate::{Control, Error, Result};

/// The symbols allowed for merging, in turn until they are enough.
const MARGINS: [usize; 4] = [64, 256, 1024, 4096];
/// The indices of a tally's counts read, which come first and are followed by those written.
const READ: usize = 4;

pub type BigTally = [BigInt; COUNTS];

/// The ways in which the real run might stand at a place of the tape, wanting its next symbol.
type Candidates = FxHashMap<(Packed, [i64; COUNTS]), State>;

/// Each basis vector, with the index of its first nonzero count.
fn pivots(cycles: &Lattice) -> impl Iterator<Item = (usize, &Tally)> {
    let rows = cycles.rows.iter().enumerate();
    rows.filter_map(|(pivot, row)| Some((pivot, row.as_ref()?)))
}

/// `tally` plus some cycles, such that it has read what `wanted` has. All pivots are counts read.
fn matching(cycles: &Lattice, mut tally: Tally, wanted: &Tally) -> Option<Tally> {
    for (pivot, row) in pivots(cycles) {
        let times = (wanted.0[pivot] - tally.0[pivot]) / row.0[pivot];
        tally = tally + Tally(row.0.map(|step| step * times));
    }
    (tally.0[..READ] == wanted.0[..READ]).then_some(tally)
}

impl Automaton<'_> {
    /// A cascade whose front is a little before `column`, with the front's tally. `None` if the
    /// nodes do not merge.
    pub(super) fn seek(
        &self,
        column: &BigInt,
        control: &Control,
    ) -> Result<Option<(Cascade, BigTally)>> {
        let (invariant, graph) = (&self.argument.invariant, &self.argument.graph);
        let is_decided_by_reading = graph.cycles.rows[READ..].iter().all(Option::is_none);
        match self.machine.tapes() {
            0 => return self.around_the_cycle(column).map(Some),
            1 if is_decided_by_reading => {}
            _ => return Ok(None),
        }
        let mut by_context = vec![Vec::new(); invariant.words[0].contexts().len()];
        for (index, node) in invariant.nodes.iter().enumerate() {
            by_context[node.heads[0][0] as usize].push(index);
        }
        'margins: for margin in MARGINS {
            let places = self.places(column, margin).unwrap_or_default();
            let (mut cascade, mut tally) = self.at_start()?;
            for (place, done) in places.iter().rev().zip(0..) {
                control.report("reaching the column", done, Some(places.len() as u64))?;
                let Some((base, read)) = self.skip_to(place, &mut cascade, &tally, control)? else {
                    continue 'margins;
                };
                match self.merge(&mut cascade, read, margin, &by_context, control)? {
                    Some(rest) => tally = array::from_fn(|i| &base[i] + rest[i]),
                    None => continue 'margins,
                }
            }
            if tally[Count::Column.index()] <= *column {
                return Ok(Some((cascade, tally)));
            }
        }
        Ok(None)
    }

    /// The cascade at the start. Its tally counts as written only what is read already.
    fn at_start(&self) -> Result<(Cascade, BigTally)> {
        let mut tally = self.start.tally.0;
        tally.copy_within(..READ, READ);
        Ok((self.cascade()?, tally.map(BigInt::from)))
    }

    /// A machine without a tape is periodic, and its last node lies on its one cycle.
    fn around_the_cycle(&self, column: &BigInt) -> Result<(Cascade, BigTally)> {
        let graph = &self.argument.graph;
        let (state, last) = self.node(graph.tallies.len() - 1)?;
        let cycle = graph.cycles.basis().next().ok_or_else(stuck)?;
        let (mut cascade, mut tally) = self.at_start()?;
        if *column >= last[Count::Column].into() {
            let turns = (column - last[Count::Column]) / cycle[Count::Column];
            tally = array::from_fn(|i| &turns * cycle.0[i] + last.0[i]);
            cascade.push_front(&state)?;
        }
        Ok((cascade, tally))
    }

    fn node(&self, index: usize) -> Result<(State, Tally)> {
        let invariant = &self.argument.invariant;
        let packed = &invariant.states[invariant.nodes[index].state as usize];
        let state = self.machine.unpack(packed).ok_or_else(stuck)?;
        Ok((state, self.argument.graph.tallies[index]))
    }

    /// Where on the tape each copy begins to look, the front first. A poor aim is noticed.
    fn places(&self, column: &BigInt, margin: usize) -> Option<Vec<BigInt>> {
        let (argument, start) = (self.argument, &self.start.tally);
        let [read, written] = [Count::Read, Count::Written].map(|it| it(self.machine.stages() - 1));
        let basis = CycleBasis::new(self.machine, &argument.graph.cycles)?;
        let rate = |count| Some(basis.growth(&argument.laws.mean, count)?.rate);
        // In fixed point: the symbols read for each column, and for each symbol written.
        let bits = column.bits() + 64;
        let rates = [rate(read)?, rate(read)?.over(&rate(written)?)?];
        let [reading, lag] = rates.map(|rate| rate.floor_times(&(BigInt::from(1) << bits)));
        let early = 2 * margin + argument.invariant.length() + argument.graph.longest_reading;
        let back = |ahead: BigInt, rate: &BigInt| ((ahead * rate) >> bits) + start[read] - early;

        let first = back(column - start[Count::Column], &reading);
        let places = std::iter::successors(Some(first), |it| Some(back(it - start[written], &lag)));
        // Down to the start itself: its copy would take long to write up to any later place.
        Some(places.take_while(|it| *it > start[read].into()).collect())
    }

    /// Discards the output of the front, whose tally is `writer`, up to a place of the tape, unless
    /// it is past that. Returns what lies before the place, as a sum of cycles and a small rest.
    fn skip_to(
        &self,
        place: &BigInt,
        cascade: &mut Cascade,
        writer: &BigTally,
        control: &Control,
    ) -> Result<Option<(BigTally, Tally)>> {
        let written = &writer[Count::Written(self.machine.stages() - 1).index()];
        let Some(mut left) = (place - written).to_usize() else {
            return Ok(None);
        };
        let (mut base, mut read): (BigTally, Tally) = Default::default();
        for (pivot, cycle) in pivots(&self.argument.graph.cycles) {
            let turns = (&writer[READ + pivot] - &base[pivot]).div_floor(&cycle.0[pivot].into());
            (0..COUNTS).for_each(|i| base[i] += &turns * cycle.0[i]);
        }
        for i in 0..READ {
            read.0[i] = (&writer[READ + i] - &base[i]).to_i64().ok_or_else(stuck)?;
        }
        let mut occurrences = [0; 1 << Letter::BITS];
        while left > 0 {
            control.check()?;
            for &letter in cascade.take_output(left)? {
                occurrences[usize::from(letter)] += 1;
                left -= 1;
            }
        }
        for (letter, times) in (0..=Letter::MAX).zip(occurrences).filter(|it| it.1 > 0) {
            let mut once = Tally::default();
            once.read(&[(0, cascade.table.symbol(letter))]);
            read = read + Tally(once.0.map(|count| count * times));
        }
        Ok(Some((base, read)))
    }

    /// Runs the nodes that fit the front's next output, before which `read` was read. If they merge,
    /// they become the new front, whose tally is returned.
    fn merge(
        &self,
        cascade: &mut Cascade,
        mut read: Tally,
        margin: usize,
        by_context: &[Vec<usize>],
        control: &Control,
    ) -> Result<Option<[i64; COUNTS]>> {
        let (words, graph) = (&self.argument.invariant.words[0], &self.argument.graph);
        // The real run is between two columns at one of these places.
        let entries = words.length()..words.length() + graph.longest_reading;
        let (mut tape, mut candidates) = (Vec::new(), Candidates::default());
        for head in 0..entries.end + margin {
            control.check()?;
            if entries.contains(&head) {
                for &index in &by_context[words.find(&tape).ok_or_else(stuck)? as usize] {
                    let (state, tally) = self.node(index)?;
                    if let Some(tally) = matching(&graph.cycles, tally, &read) {
                        self.run_until_it_reads(state, tally, &mut candidates)?;
                    }
                }
            } else if head >= entries.end && candidates.len() <= 1 {
                let lost = || Error::bug("no node fits the tape");
                let ((_, tally), state) = candidates.iter().next().ok_or_else(lost)?;
                return cascade.push_front(state).map(|()| Some(*tally));
            }
            let letter = cascade.take_output(1)?[0];
            tape.push(cascade.table.symbol(letter));
            read.read(&[(0, tape[head])]);
            for ((_, tally), mut state) in std::mem::take(&mut candidates) {
                let mut tally = Tally(tally);
                tally.read(&[(0, tape[head])]);
                self.machine.feed(&mut state, 0, tape[head]);
                self.run_until_it_reads(state, tally, &mut candidates)?;
            }
        }
        Ok(None)
    }

    /// Every node's steps stay among the nodes, and no cycle reads nothing, so this ends.
    fn run_until_it_reads(
        &self,
        mut state: State,
        mut tally: Tally,
        all: &mut Candidates,
    ) -> Result<()> {
        let mut written = Vec::new();
        loop {
            match self.machine.advance(&mut state, &mut written) {
                Ok(column) => tally.place(column),
                Err(Stall::NeedsSymbol(_)) => break,
                Err(Stall::Stuck) => return Err(stuck()),
            };
            tally.write(&written);
        }
        let packed = self.machine.pack(&state).ok_or_else(stuck)?;
        all.insert((packed, tally.0), state);
        Ok(())
    }
}
