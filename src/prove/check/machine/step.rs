//! One step of the machine: from a column to the next.

use super::state::{Side, State};
use super::{LOWER, MAX_HEIGHT, Machine, Mark, ROW, Symbol, UPPER};

/// What a step reads, finds and writes. Each symbol comes with its tape.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub read: Vec<(usize, Symbol)>,
    pub column: Column,
    pub written: Vec<(usize, Symbol)>,
}

/// What a step found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Column {
    /// The side of the P-position.
    pub side: usize,
    /// Its height above that side's floor.
    pub height: i32,
    /// How far each floor then rose.
    pub rises: [i32; 2],
}

/// Why a step was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    /// [Feed](Machine::feed) it the next symbol of this tape, and ask again.
    NeedsSymbol(usize),
    /// It would need a line that it has forgotten, or more room than it has.
    Stuck,
}

impl Machine {
    /// Takes in a symbol, which has as many fields as the tape.
    pub fn feed(&self, state: &mut State, tape: usize, symbol: Symbol) {
        for (field, bit) in symbol.bits() {
            state.queues[self.tapes[tape][field]].push_back(bit);
        }
    }

    /// Finds the P-position of the present column and moves on. `written` gets the symbols that
    /// the step writes, each with its tape.
    pub fn advance(
        &self,
        state: &mut State,
        written: &mut Vec<(usize, Symbol)>,
    ) -> Result<Column, Stall> {
        if self.stages() == 2 && state.queues[self.echo()].is_empty() {
            return Err(Stall::NeedsSymbol(ROW));
        }
        let (side, height) = self.first_free(state)?;
        let placed = |seed: &Mark| Mark {
            dy: seed.dy + height,
            ..*seed
        };
        let marks = &mut state.sides[side].marks;
        marks.extend(self.seeds.iter().map(placed));

        state.phase = (state.phase + 1) % self.period;
        written.clear();
        let mut rises = [0; 2];
        let mut bits = Vec::new();
        for (side, rise) in rises.iter_mut().enumerate().take(self.sides()) {
            self.next_column(&mut state.sides[side]);
            *rise = self.raise_floor(state, side);
            self.pass_lines(state, side, *rise, |ray, bit| match self.rays[ray].reader {
                Some((_, tape)) if self.fields(tape) == 1 => written.push((tape, Symbol::of(bit))),
                _ => bits.push((ray, bit)),
            });
            self.forget(state, side);
        }
        if self.stages() == 2 {
            written.push((ROW, self.weave(state, &bits).ok_or(Stall::Stuck)?));
        }
        Ok(Column {
            side,
            height,
            rises,
        })
    }

    fn first_free(&self, state: &mut State) -> Result<(usize, i32), Stall> {
        for side in 0..self.sides() {
            let has_ceiling = side == LOWER && self.diagonal.is_some();
            for height in 0.. {
                if has_ceiling && height > state.ceiling {
                    break;
                }
                self.look_at(state, side, height)?;
                if !state.sides[side].is_attacked(height) {
                    return Ok((side, height));
                }
            }
        }
        unreachable!("the last side has no ceiling")
    }

    /// Makes sure that every line through a cell of the present column is known.
    fn look_at(&self, state: &mut State, side: usize, height: i32) -> Result<(), Stall> {
        let known = &mut state.sides[side];
        for (index, ray) in self.rays.iter().enumerate() {
            let level = ray.level(side, 0, height);
            if level < known.cursors[index].passed || height > MAX_HEIGHT {
                return Err(Stall::Stuck);
            }
            let Some((_, tape)) = ray.reader.filter(|_| ray.is_read_by(side)) else {
                continue;
            };
            while known.cursors[index].unread <= level {
                let lines = || ray.lines(side, known.cursors[index].unread, state.phase);
                let queue = &mut state.queues[index];
                if queue.len() < lines().count() {
                    return Err(Stall::NeedsSymbol(tape));
                }
                for (dx, dy) in lines() {
                    if queue.pop_front() == Some(true) {
                        let family = index as i32;
                        let mark = Mark { dx, dy, family };
                        if let Err(place) = known.marks.binary_search(&mark) {
                            known.marks.insert(place, mark);
                        }
                    }
                }
                known.cursors[index].unread += 1;
            }
        }
        Ok(())
    }

    /// Measures the marks from the next column, and carries on those that it leaves behind.
    fn next_column(&self, side: &mut Side) {
        side.marks.retain_mut(|mark| {
            mark.dx -= 1;
            if let (true, Some((c, d))) = (mark.dx < 0, self.steps[mark.family as usize]) {
                (mark.dx, mark.dy) = (mark.dx + c, mark.dy + d);
            }
            mark.dx >= 0
        });
        side.sort();
    }

    /// Whether the diagonal through this height is attacked in every column from now on.
    pub(super) fn is_full(&self, side: &Side, height: i32) -> bool {
        let has = |dx| side.has(self.rays.len(), dx, height + dx);
        self.diagonal.is_some_and(|k| (0..k).all(has))
    }

    /// Moves a side's floor and ceiling past what is taken for ever, and returns the floor's rise.
    fn raise_floor(&self, state: &mut State, side: usize) -> i32 {
        let known = &mut state.sides[side];
        let mut rise = i32::from(side == UPPER);
        while match side {
            LOWER => known.has(ROW, 0, rise),
            _ => self.is_full(known, rise),
        } {
            rise += 1;
        }
        known.marks.iter_mut().for_each(|mark| mark.dy -= rise);
        if side == LOWER && self.diagonal.is_some() {
            state.ceiling += 1 - rise;
            while self.is_full(known, state.ceiling) {
                state.ceiling -= 1;
            }
        }
        rise
    }

    /// The level up to which a side may forget a ray's lines.
    pub(super) fn horizon(&self, ceiling: i32, side: usize, index: usize) -> i32 {
        let ray = &self.rays[index];
        let follows_ceiling = side == LOWER && ray.sign[side] < 0;
        let anchor = if follows_ceiling { ceiling } else { 0 };
        ray.level(side, 0, anchor) - ray.slack[side]
    }

    /// Moves the cursors on, and tells `write` of each line passed that the other side will meet.
    fn pass_lines(
        &self,
        state: &mut State,
        side: usize,
        rise: i32,
        mut write: impl FnMut(usize, bool),
    ) {
        let known = &mut state.sides[side];
        for (index, ray) in self.rays.iter().enumerate() {
            let moved = ray.level(side, 1, rise);
            let from = known.cursors[index].passed - moved;
            let to = from.max(self.horizon(state.ceiling, side, index));
            known.cursors[index].passed = to;
            if ray.is_read_by(side) {
                known.cursors[index].unread -= moved;
            } else if ray.reader.is_some() {
                for (dx, dy) in (from..to).flat_map(|level| ray.lines(side, level, state.phase)) {
                    write(index, known.has(index, dx, dy));
                }
            }
        }
    }

    /// Drops the marks that can no longer decide a cell of their side.
    pub(super) fn forget(&self, state: &mut State, side: usize) {
        let known = &state.sides[side];
        let is_needed = |&Mark { dx, dy, family }: &Mark| {
            let family = family as usize;
            if let Some(ray) = self.rays.get(family) {
                return ray.level(side, dx, dy) >= known.cursors[family].passed;
            }
            let is_inside = match side {
                UPPER => dy >= dx,
                _ => self.diagonal.is_none() || dy - dx <= state.ceiling,
            };
            let is_covered = || dy < 0 || known.has(ROW, 0, dy) || self.is_full(known, dy - dx);
            is_inside && (self.steps[family].is_some() || !is_covered())
        };
        let mut needed = Vec::with_capacity(known.marks.len() + 8);
        needed.extend(known.marks.iter().copied().filter(is_needed));
        state.sides[side].marks = needed;
    }

    /// The column's symbol on a woven tape: the rows that it passed, one row of the echo, and the
    /// lines that it passed of each ray of slope −1.
    fn weave(&self, state: &mut State, bits: &[(usize, bool)]) -> Option<Symbol> {
        let extend = |symbol: Symbol, ray: usize| {
            let mut own = bits.iter().filter(|(owner, _)| *owner == ray);
            own.try_fold(symbol, |symbol, &(_, bit)| symbol.with_bit(bit))
        };
        let echo = state.queues[self.echo()].pop_front()?;
        let rows = extend(Symbol::default(), ROW)?;
        let echoed = rows.with_field()?.with_bit(echo)?;
        let mut others = self.tapes[ROW][2..].iter();
        others.try_fold(echoed, |symbol, &ray| extend(symbol.with_field()?, ray))
    }
}
