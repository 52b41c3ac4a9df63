//! The cones of (s,t)-Wythoff, as the intervals that they cut from a column.
//!
//! A cone's upper edge rises by `s ≥ 2` in each column and its lower edge by at most 1. So cones
//! that meet never part, and are kept as one interval.

use std::hint::select_unpredictable;

pub(super) struct Cones {
    s: u64,
    t: u64,
    column: u64,
    /// By their lowest cells.
    intervals: Vec<Interval>,
}

/// Cells of the current column that lie in a cone.
#[derive(Clone, Copy)]
pub(super) struct Interval {
    pub(super) start: u64,
    /// The column in which `start` next rises. After that it does so in every `s`th.
    pub(super) next_rise: u64,
    pub(super) end: u64,
}

/// Cones, or a band, that attack one interval of the current column. It is small enough for a loop
/// to keep in registers.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub(super) s: u64,
    pub(super) t: u64,
    pub(super) column: u64,
    pub(super) cells: Interval,
}

impl Region {
    /// The next column, after a position at `y` that is below the interval or just above it. `None`
    /// if its cone does not reach the interval.
    #[inline(always)]
    pub(super) fn after(mut self, y: u64) -> Option<Region> {
        let is_below = y < self.cells.start;
        let new = Interval::of_cone(self.column, y, self.s, self.t);
        let old = &mut self.cells;
        self.column += 1;
        old.advance(self.column, self.s);
        if new.end < old.start {
            return None;
        }
        old.start = select_unpredictable(is_below, new.start, old.start);
        old.next_rise = select_unpredictable(is_below, new.next_rise, old.next_rise);
        old.end = old.end.max(new.end);
        Some(self)
    }
}

impl Interval {
    /// What the position `(x,y)` attacks in the next column, above its own row.
    #[inline(always)]
    fn of_cone(x: u64, y: u64, s: u64, t: u64) -> Interval {
        Interval {
            start: y + 1,
            next_rise: x + s + t,
            end: y + s + t,
        }
    }

    /// Moves on to `column`, which is the next.
    #[inline(always)]
    fn advance(&mut self, column: u64, s: u64) {
        let rises = self.next_rise == column;
        self.start += u64::from(rises);
        self.next_rise += select_unpredictable(rises, s, 0);
        self.end += s;
    }

    /// Becomes the union of the two and returns their intersection, if both will stay intervals
    /// with these edges.
    #[inline(always)]
    fn join(&mut self, other: Interval, s: u64) -> Option<Interval> {
        let (low, high) =
            select_unpredictable(self.start <= other.start, (*self, other), (other, *self));
        // Only a terminal position, which may lie inside a cone, starts higher and rises later.
        let delay = high.next_rise.saturating_sub(low.next_rise);
        if u128::from(high.start - low.start) * u128::from(s) < u128::from(delay) {
            return None;
        }
        if high.start > low.end {
            return None;
        }
        let (inner, end) = (low.end.min(high.end), low.end.max(high.end));
        *self = Interval { end, ..low };
        Some(Interval { end: inner, ..high })
    }
}

impl Cones {
    pub(super) fn new(s: u64, t: u64) -> Cones {
        Cones {
            s,
            t,
            column: 0,
            intervals: Vec::new(),
        }
    }

    pub(super) fn as_region(&self) -> Option<Region> {
        let &Cones { s, t, column, .. } = self;
        let [cells] = self.intervals[..] else {
            return None;
        };
        Some(Region {
            s,
            t,
            column,
            cells,
        })
    }

    /// Takes back what [`as_region`](Self::as_region) gave, some columns later.
    pub(super) fn replace_by(&mut self, region: &Region) {
        (self.column, self.intervals[0]) = (region.column, region.cells);
    }

    /// The lowest cell from `y` on that is in no cone.
    #[inline(always)]
    pub(super) fn next_free(&self, y: u64) -> u64 {
        let skip =
            |y, cells: &Interval| select_unpredictable(cells.start <= y, cells.end.max(y), y);
        self.intervals.iter().fold(y, skip)
    }

    /// How many of the intervals hold `y`, and the next cell at which that changes.
    pub(super) fn depth(&self, y: u64) -> (u64, u64) {
        let (mut depth, mut change) = (0, u64::MAX);
        for cells in self.intervals.iter().filter(|cells| y < cells.end) {
            depth += u64::from(cells.start <= y);
            change = change.min(if y < cells.start {
                cells.start
            } else {
                cells.end
            });
        }
        (depth, change)
    }

    /// Moves on to the next column.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        self.column += 1;
        for cells in &mut self.intervals {
            cells.advance(self.column, self.s);
        }
    }

    /// The cone of a position in the column before the current one.
    #[inline(always)]
    pub(super) fn of_position(&self, y: u64) -> Interval {
        Interval::of_cone(self.column - 1, y, self.s, self.t)
    }

    /// Adds an interval, joins all that meet, and hands over the cells that were held twice.
    #[inline(always)]
    pub(super) fn add(&mut self, cells: Interval, mut twice: impl FnMut(Interval)) {
        if let [only] = &mut self.intervals[..]
            && let Some(overlap) = only.join(cells, self.s)
        {
            return twice(overlap);
        }
        self.add_among_several(cells, &mut twice);
    }

    fn add_among_several(&mut self, cells: Interval, twice: &mut dyn FnMut(Interval)) {
        let s = self.s;
        self.intervals.push(cells);
        self.intervals.sort_by_key(|cells| cells.start);
        self.intervals
            .dedup_by(|high, low| low.join(*high, s).map(&mut *twice).is_some());
    }
}
