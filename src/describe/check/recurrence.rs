//! A linear relation between the two piles of the upper P-positions, and its check.

use serde::Serialize;

use crate::game::Game;
use crate::prove::check::certificate::MachineArgument;
use crate::prove::check::machine::{LOWER, Step, UPPER};
use crate::prove::check::tally::{Count, Tally};
use crate::prove::edges::Edges;

/// Let (Aₙ, Bₙ) be the P-positions with y ≥ x in order, from n = 0. Then Bₙ = s·Aₙ + t·n + c for
/// every n ≥ `from`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Recurrence {
    /// The right side, as in `2A + n - 1`.
    pub formula: String,
    /// The coefficient of Aₙ.
    pub s: i64,
    /// The coefficient of n.
    pub t: i64,
    /// The constant.
    pub c: i64,
    /// The first index, beyond 0, from which it holds.
    pub from: usize,
    /// The pairs before that.
    pub first_pairs: Vec<[u64; 2]>,
    /// Whether the other P-positions are the mirror images of these. Then Aₙ is the least number in
    /// no earlier pair, for n ≥ `from`, and so the recurrence gives them all.
    pub mex: bool,
}

/// The positions with y ≥ x, and the mirror images of those with y ≤ x, each in the given order.
pub fn halves(positions: &[[u64; 2]]) -> [Vec<[u64; 2]>; 2] {
    let half = |turn: fn(&[u64; 2]) -> [u64; 2]| positions.iter().map(turn).filter(|[x, y]| y >= x);
    [half(|&it| it).collect(), half(|&[x, y]| [y, x]).collect()]
}

impl Recurrence {
    /// The relation with these coefficients that the last of the `pairs` has, as far back as it holds.
    pub(crate) fn seen(game: &Game, [s, t]: [i64; 2], pairs: &[[u64; 2]], mex: bool) -> Self {
        let rest = |n: usize| pairs[n][1] as i64 - s * pairs[n][0] as i64 - t * n as i64;
        let c = rest(pairs.len() - 1);
        // A column with a terminal position may hold another P-position.
        let is_early = |n: usize| !game.is_plain() && pairs[n][0] < game.ending().columns();
        let last_exception = (0..pairs.len()).rfind(|&n| rest(n) != c || is_early(n));
        let from = last_exception.map_or(1, |n| n + 1);
        let terms = [(s, "A"), (t, "n"), (c, "")].into_iter();
        let terms = terms.filter_map(|(factor, name)| match factor.abs() {
            0 => None,
            1 if !name.is_empty() => Some((factor < 0, name.into())),
            size => Some((factor < 0, format!("{size}{name}"))),
        });
        Self {
            formula: crate::algebra::notation::sum(terms).join(" "),
            s,
            t,
            c,
            from,
            first_pairs: pairs[..from].to_vec(),
            mex,
        }
    }

    /// The recurrence with these coefficients, if it holds on every path of the graph.
    pub(crate) fn check(
        argument: &MachineArgument,
        edges: &[Edges],
        [s, t]: [i64; 2],
    ) -> Option<Self> {
        let (game, run, graph) = (argument.start.game(), argument.start.run(), &argument.graph);
        let [uppers, lowers] = halves(&run.positions());
        let seen = Self::seen(game, [s, t], &uppers, false);

        // The positions that a side has found, up to a constant.
        let count = |side, tally: &Tally| match side {
            UPPER => tally[Count::Uppers],
            _ => tally[Count::Column] - tally[Count::Uppers],
        };
        // For a P-position on a side's floor, this is B − s·A − t·n up to a constant.
        let form = |side, tally: &Tally| {
            let (x, y) = (tally[Count::Column], tally[Count::Floor(side)]);
            let (a, b) = if side == UPPER { (x, y) } else { (y, x) };
            b - s * a - t * count(side, tally)
        };
        let holds = |side, earlier: usize| {
            let uncounted = earlier as i64 - count(side, &run.tally);
            let fits = |tally, Step { column, .. }: &Step| {
                let rest = form(side, tally) + i64::from(column.height) - t * uncounted;
                column.side != side || rest == seen.c && (side == UPPER || column.height == 0)
            };
            let mut nodes = graph.tallies.iter().zip(edges);
            graph.cycles.basis().all(|cycle| form(side, cycle) == 0)
                && nodes.all(|(tally, edges)| edges.iter().all(|(step, _)| fits(tally, step)))
        };
        let is_mirrored = || {
            uppers.starts_with(&lowers) && seen.from <= lowers.len() && holds(LOWER, lowers.len())
        };
        let mex = game.is_symmetric() || game.is_plain() && is_mirrored();
        let is_shown = argument.start.machine().sides() == 2 && holds(UPPER, uppers.len());
        is_shown.then_some(Self { mex, ..seen })
    }

    /// The game of Fraenkel's family that has these P-positions, if one has.
    pub fn familiar_game(&self) -> Option<Game> {
        (self.mex && self.c == 0 && self.first_pairs == [[0, 0]]).then_some(())?;
        Game::fraenkel(self.s.try_into().ok()?, self.t.try_into().ok()?).ok()
    }
}
