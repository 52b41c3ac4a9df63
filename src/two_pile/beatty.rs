//! The P-positions of Wythoff Nim and k-Wythoff, exactly, for piles of any size.
//!
//! With `t = k+1` they are `(⌊nα⌋, ⌊nα⌋ + tn)` and their mirror images, where
//! `α = (2 − t + √(t²+4)) / 2` (Wythoff 1907 for `k = 0`, Fraenkel 1982).

use num_bigint::BigUint;

pub(crate) struct Beatty {
    /// By how much the difference of the piles grows from one pair to the next.
    pub(crate) t: u64,
}

impl Beatty {
    /// `⌊n·√(t²+4)⌋`.
    fn surd(&self, n: &BigUint) -> BigUint {
        (n * n * (self.t * self.t + 4)).sqrt()
    }

    /// The `n`th P-position with the smaller pile first.
    pub(crate) fn pair(&self, n: &BigUint) -> [BigUint; 2] {
        let lower = (self.surd(n) + n * 2_u8 - n * self.t) / 2_u8;
        let upper = &lower + n * self.t;
        [lower, upper]
    }

    /// The other pile of the P-position that has this one.
    pub(crate) fn partner(&self, pile: &BigUint) -> BigUint {
        // ⌊(pile+1)/α⌋ of the numbers 1…pile are smaller piles, and the rest are larger piles.
        let next = pile + 1_u8;
        let smaller = (self.surd(&next) + &next * self.t - &next * 2_u8) / (2 * self.t);
        match self.pair(&smaller) {
            [lower, upper] if lower == *pile => upper,
            _ => pile - (pile - smaller) * self.t,
        }
    }

    /// The P-positions that are one move away, in order.
    pub(crate) fn winning_moves(&self, [x, y]: &[BigUint; 2]) -> Vec<[BigUint; 2]> {
        let mut found = vec![[x.clone(), self.partner(x)], [self.partner(y), y.clone()]];
        // A move in the band changes the difference of the piles by less than t.
        let difference = x.max(y) - x.min(y);
        for rounding in [0, self.t - 1] {
            let mut pair = self.pair(&((&difference + rounding) / self.t));
            if x > y {
                pair.reverse();
            }
            found.push(pair);
        }
        found.retain(|[to_x, to_y]| to_x <= x && to_y <= y && (to_x, to_y) != (x, y));
        found.sort_unstable();
        found.dedup();
        found
    }
}
