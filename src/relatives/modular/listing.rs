//! The P-positions of the modular games, and the proof that there are no more.
//!
//! Let `M` be the largest pile of the P-positions found so far. A pile above `M + m` can be
//! lowered by a multiple of `m` into `(M, M+m]`. A move from there to a known P-position takes
//! from that pile, so it stays legal when the multiple is put back. Hence no coordinate need be
//! tried beyond `M + m`, and a scan that ends inside its box has found every P-position.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Extra, ModularGame};
use crate::two_pile::Ground;
use crate::two_pile::beatty::Beatty;
use crate::two_pile::search::Budget;
use crate::{Control, Result};

/// What a P-position costs against the limit, since each is kept in several tables.
const STEPS_PER_POSITION: u64 = 100;

/// P-positions, in lexicographic order.
pub(super) struct Scan {
    pub(super) positions: Vec<[u64; 3]>,
    /// Whether the game is proved to have no others.
    pub(super) is_complete: bool,
    pub(super) ground: Ground,
}

/// Something that a move keeps: which kind of thing, and its value.
type Invariant = (u8, [u64; 3]);

impl ModularGame {
    /// At least the P-positions whose piles are below `bounds`.
    pub(super) fn scan(self, bounds: [u64; 3], steps: u64, control: &Control) -> Result<Scan> {
        if !self.is_two_pile_wythoff() {
            return self.sieve(
                bounds,
                Budget::new("listing the P-positions", steps, control),
            );
        }
        // Niu's theorem: the pairs of Wythoff Nim whose smaller pile is below the modulus.
        let pairs = (0_u64..)
            .map(|n| Beatty { t: 1 }.pair(&BigUint::from(n)))
            .map(|pair| pair.map(|pile| pile.iter_u64_digits().sum::<u64>()))
            .take_while(|&[lower, _]| lower < self.modulus)
            .flat_map(|[lower, upper]| [[lower, 0, upper], [upper, 0, lower]]);
        Ok(Scan {
            positions: pairs.skip(1).sorted_unstable().collect(),
            is_complete: true,
            ground: Ground::ClosedForm,
        })
    }

    /// Any two positions that a move joins share one of these, unless only the last pile changes.
    fn invariants(self, [x, y, z]: [u64; 3]) -> impl Iterator<Item = Invariant> {
        let m = self.modulus;
        let gap = |first: u64, second: u64| (first % m + m - second % m) % m;
        let residues = match self.extra {
            Extra::Multiples => [x % m, y % m, z % m],
            _ => [gap(x, z), gap(y, z), 0],
        };
        let moves_on_two_piles = matches!(self.extra, Extra::Subset | Extra::Nonempty);
        let kept = [
            [y, z, 0],
            [x, z, 0],
            residues,
            [x, gap(y, z), 0],
            [y, gap(x, z), 0],
            [z, gap(x, y), 0],
        ];
        (0..).zip(kept).take(if moves_on_two_piles { 6 } else { 3 })
    }

    fn sieve(self, bounds: [u64; 3], mut budget: Budget<'_>) -> Result<Scan> {
        let mut positions = Vec::new();
        let mut sharing: FxHashMap<Invariant, Vec<u32>> = FxHashMap::default();
        // For each middle pile, the least last pile that no P-position has beside it.
        let mut least_free: Vec<u64> = Vec::new();
        let mut horizon = self.modulus;
        let middle_bound = if self.piles == 2 { 1 } else { bounds[1] };
        let (mut x, mut y) = (0, 0);
        while x < bounds[0] && x <= horizon {
            if least_free.len() == y as usize {
                least_free.push(0);
            }
            let free = &mut least_free[y as usize];
            while sharing.contains_key(&(0, [y, *free, 0])) {
                *free += 1;
            }
            budget.spend(1)?;
            for z in *free..bounds[2].min(horizon + 1) {
                let (here, mut steps) = ([x, y, z], 1);
                let is_won = self.invariants(here).any(|invariant| {
                    steps += 1;
                    sharing.get(&invariant).into_iter().flatten().any(|&known| {
                        steps += 1;
                        self.reaches(&here, &positions[known as usize])
                    })
                });
                budget.spend(steps)?;
                if !is_won {
                    budget.spend(STEPS_PER_POSITION)?;
                    let index = positions.len() as u32;
                    for invariant in self.invariants(here) {
                        sharing.entry(invariant).or_default().push(index);
                    }
                    positions.push(here);
                    horizon = horizon.max(x.max(y).max(z) + self.modulus);
                    break;
                }
            }
            y += 1;
            if y >= middle_bound || y > horizon {
                (x, y) = (x + 1, 0);
            }
        }
        Ok(Scan {
            positions,
            is_complete: bounds.iter().all(|&bound| horizon < bound),
            ground: Ground::Sieve,
        })
    }
}
