//! Prints the machine and its states as Lean terms: a `Board` (the attacked cells near each beam), a
//! `Lane` for each ray that has a tape, and a `Window` (which of that ray's lines are known to be
//! taken). A side's *fences* bound the region whose attacks it knows.

use indexmap::IndexSet;
use num_integer::Integer;

use super::{list, record};
use crate::prove::check::machine::{LOWER, Machine, ROW, State, Symbol, UPPER};

/// The rays that have a tape, each as its index, its reader and its tape.
fn rays_with_tapes(machine: &Machine) -> impl Iterator<Item = (usize, usize, usize)> {
    let rays = machine.rays.iter().enumerate();
    rays.filter_map(|(index, ray)| ray.reader.map(|(reader, tape)| (index, reader, tape)))
}

fn has_echo(machine: &Machine, ray: usize) -> bool {
    ray == ROW && machine.stages() == 2
}

/// A `List Lane`. Symbols are numbered as in the alphabet.
pub fn lanes(machine: &Machine, alphabet: &IndexSet<Symbol>) -> String {
    let lane = |(place, (index, reader, tape)): (usize, (usize, usize, usize))| {
        let carried = |queue: usize| {
            let field = machine.tapes[tape].iter().position(|&it| it == queue);
            let is_carried = |(at, bit)| (Some(at) == field).then_some(bit);
            let bits = |symbol: &Symbol| list(symbol.bits().filter_map(is_carried));
            list(alphabet.iter().map(bits))
        };
        let early = match has_echo(machine, index) {
            true => format!("some {}", carried(machine.echo())),
            false => "none".into(),
        };
        let ray = &machine.rays[index];
        let g = ray.c.gcd(&ray.d);
        let (c, d, reader, direct) = (ray.c / g, ray.d / g, reader == UPPER, carried(index));
        format!("⟨{c}, {d}, {g}, {reader}, {tape}, ⟨{direct}, {early}⟩, {place}⟩")
    };
    list(rays_with_tapes(machine).enumerate().map(lane))
}

/// A `Board` and a `List Window`. The lower floor is `lag` rows under the diagonal y = x.
///
/// Lean's machine always has two sides. In a game with one, the upper is fenced off altogether and
/// has its floor on y = x, as the lower has its ceiling, so that no diagonal is between them.
pub fn state(machine: &Machine, state: &State, lag: i64) -> String {
    let (ceiling, diagonals) = match machine.sides() {
        1 => (lag, [[0, 0, 0], [0, 0, 1]]),
        _ => (state.ceiling.into(), [[1, -1, -state.ceiling], [-1, 1, 0]]),
    };
    let [lower, upper] = [LOWER, UPPER].map(|side| {
        let known = &state.sides[side];
        let is_nearby = |family: usize| rays_with_tapes(machine).all(|(index, ..)| index != family);
        let marks = known
            .marks
            .iter()
            .filter(|it| is_nearby(it.family as usize));
        let marks = marks.map(|mark| {
            let (c, d) = machine.steps[mark.family as usize].unwrap_or((0, 0));
            record([mark.dx, mark.dy, c, d])
        });
        let mut fences = vec![diagonals[side]];
        for (index, (ray, cursor)) in machine.rays.iter().zip(known.cursors).enumerate() {
            if side < machine.sides() && (is_nearby(index) || (index, side) == (ROW, LOWER)) {
                fences.push([ray.level(side, 1, 0), ray.level(side, 0, 1), cursor.passed]);
            }
        }
        record([list(marks), list(fences.iter().map(record))])
    });
    let windows =
        rays_with_tapes(machine).map(|(index, reader, _)| window(machine, state, index, reader));
    format!("⟨{lower}, {upper}, {ceiling}⟩, {}", list(windows))
}

fn window(machine: &Machine, state: &State, index: usize, reader: usize) -> String {
    let (ray, writer) = (&machine.rays[index], 1 - reader);
    // Only the levels that are multiples of g have lines, and then g of them.
    let g = ray.c.gcd(&ray.d);
    let first_line = |level: i32| Integer::next_multiple_of(&level, &g);
    let taken = |side: usize| -> Vec<i32> {
        let marks = state.sides[side].marks.iter();
        let own = marks.filter(|it| it.family as usize == index);
        let line = |dx, dy| ray.level(side, dx, dy) + (state.phase + dx) / (ray.c / g) % g;
        own.map(|it| line(it.dx, it.dy)).collect()
    };
    let (cursor, marked) = (state.sides[reader].cursors[index], taken(reader));
    let first = first_line(cursor.passed.min(cursor.unread));
    let read = (first..first_line(cursor.unread)).map(|line| marked.contains(&line));
    let bits = list(read.chain(state.queues[index].iter().copied()));
    let echo = state.queues[machine.echo()].iter();
    let echo = list(echo.filter(|_| has_echo(machine, index)));
    let passed = first_line(state.sides[writer].cursors[index].passed);
    let (phase, taken) = (state.phase, list(taken(writer)));
    format!("⟨{phase}, {first}, {bits}, {echo}, {passed}, {taken}⟩")
}
