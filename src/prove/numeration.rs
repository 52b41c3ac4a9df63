//! Far P-positions of (s,t)-Wythoff, from Fraenkel's numeration system.
//!
//! Write `a` for each number Aₙ and `b` for each Bₙ, from 1 on. That word is the fixed point of
//! a → aᵐb, b → aˢ, where m = s + t − 1. Each of its beginnings is made of images of `a` under falling
//! powers of the morphism, and the digits say how many there are of each.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::check::fraenkel::Fraenkel;
use crate::{Control, Result};

/// The two counts of a word: its letters, and its letters `a`.
const LETTERS: usize = 0;
const UPPERS: usize = 1;

/// The P-positions from some column on, for a column from 1.
struct Odometer {
    game: Fraenkel,
    /// The least significant first, with a spare 0 at the end.
    digits: Vec<u64>,
    /// The counts of the word before the column.
    counts: [BigUint; 2],
}

impl Odometer {
    /// After the longest beginning of the word in which the count `by` is `target`.
    fn after(game: Fraenkel, by: usize, target: &BigUint) -> Self {
        let m = game.s + game.t - 1;
        // The counts of the images of `a`, under the powers from 0 up.
        let mut images = vec![[1_u8; 2].map(BigUint::from), [m + 1, m].map(BigUint::from)];
        while let [.., before, last] = &images[..]
            && last[by] <= *target
        {
            images.push([0, 1].map(|count| &last[count] * m + &before[count] * game.s));
        }
        let (mut digits, mut counts) = (vec![0; images.len() + 1], [BigUint::ZERO; 2]);
        for (digit, image) in digits.iter_mut().zip(&images).rev() {
            let times = (target - &counts[by]) / &image[by];
            *digit = times.to_u64().expect("it is at most m");
            (0..2).for_each(|count| counts[count] += &image[count] * *digit);
        }
        Self {
            game,
            digits,
            counts,
        }
    }

    fn next(&mut self) -> [BigUint; 2] {
        let Fraenkel { s, t } = self.game;
        let is_upper = self.digits[0] < s + t - 1;
        self.counts[LETTERS] += 1_u8;
        self.counts[UPPERS] += u8::from(is_upper);
        for place in 0.. {
            self.digits.resize(self.digits.len().max(place + 2), 0);
            // After m letters `a` comes a `b`, whose image is shorter.
            let is_short = self.digits[place + 1] == s + t - 1;
            self.digits[place] = (self.digits[place] + 1) % if is_short { s } else { s + t };
            if self.digits[place] > 0 {
                break;
            }
        }
        let [x, uppers] = &self.counts;
        let y = match is_upper {
            true => x * s + uppers * t,
            false => (x - (x - uppers) * t) / s,
        };
        [x.clone(), y]
    }
}

impl Fraenkel {
    /// The P-positions from this column on.
    pub fn positions_from(self, column: &BigUint) -> impl Iterator<Item = [BigUint; 2]> + use<> {
        let origin = column.is_zero().then_some([BigUint::ZERO; 2]);
        let mut odometer = Odometer::after(self, LETTERS, &(column - u8::from(origin.is_none())));
        std::iter::chain(origin, std::iter::repeat_with(move || odometer.next()))
    }

    /// The pairs (Aₙ, Bₙ) from this n on.
    fn pairs_from(self, n: &BigUint) -> impl Iterator<Item = [BigUint; 2]> + use<> {
        let before = Odometer::after(self, UPPERS, &(n - u8::from(!n.is_zero())));
        let column = &before.counts[LETTERS] + u8::from(!n.is_zero());
        self.positions_from(&column).filter(|[x, y]| y >= x)
    }

    /// The P-positions to which `(x,y)` has a move, in order; of each beam at most `most`.
    pub fn winning_moves(
        self,
        [x, y]: &[BigUint; 2],
        most: usize,
        control: &Control,
    ) -> Result<Vec<[BigUint; 2]>> {
        let Self { s, t } = self;
        let mut targets = Vec::new();
        for (x, y, is_mirrored) in [(x, y, false), (y, x, true)] {
            control.check()?;
            let down = self.positions_from(x).take(1).filter(|to| to[1] < *y);
            // The cone's upper edge asks for t·n > y − s·x − t, and the rest bounds n from above.
            let first = (y - y.min(&(x * s))).div_floor(&t.into());
            let in_cone = self
                .pairs_from(&first)
                .take_while(|[a, b]| a < x && b < y && x - a < (y - b) * s + t);
            let found = down.chain(in_cone.take(most));
            targets.extend(found.map(|[a, b]| if is_mirrored { [b, a] } else { [a, b] }));
        }
        targets.sort_unstable();
        targets.dedup();
        Ok(targets)
    }
}
