//! Canonical forms of short games in normal play, and atomic weights.
//!
//! The recursion is as deep as the birthdays involved, which the caller bounds.

use rustc_hash::FxHashMap;

use super::{Forest, Form, Options};
use crate::two_pile::search::Budget;
use crate::two_pile::{Outcome, Player};
use crate::{Control, Result};

pub struct Canonical<'a> {
    forest: Forest,
    budget: Budget<'a>,
    comparisons: FxHashMap<(Form, Form), bool>,
    shifts: FxHashMap<(Form, i64), Form>,
    weights: FxHashMap<Form, Form>,
}

impl<'a> Canonical<'a> {
    pub fn new(steps: u64, control: &'a Control) -> Self {
        Canonical {
            forest: Forest::new(),
            budget: Budget::new("finding canonical forms", steps, control),
            comparisons: FxHashMap::default(),
            shifts: FxHashMap::default(),
            weights: FxHashMap::default(),
        }
    }

    fn at_most(&mut self, low: Form, high: Form) -> Result<bool> {
        self.budget.spend(1)?;
        if low == high {
            return Ok(true);
        }
        if let Some(&known) = self.comparisons.get(&(low, high)) {
            return Ok(known);
        }
        self.budget.spend(8)?;
        let holds = self.option_as_good(Player::Left, low, high)?.is_none()
            && self.option_as_good(Player::Right, high, low)?.is_none();
        self.comparisons.insert((low, high), holds);
        Ok(holds)
    }

    /// Whether `form` is at least as good for `player` as `other`.
    fn is_as_good(&mut self, player: Player, form: Form, other: Form) -> Result<bool> {
        match player {
            Player::Left => self.at_most(other, form),
            Player::Right => self.at_most(form, other),
        }
    }

    fn option_as_good(&mut self, player: Player, form: Form, other: Form) -> Result<Option<Form>> {
        for index in 0..self.forest.options(form)[player as usize].len() {
            let option = self.forest.options(form)[player as usize][index];
            if self.is_as_good(player, option, other)? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    fn undominated(&mut self, player: Player, options: &[Form]) -> Result<Vec<Form>> {
        let mut best: Vec<Form> = Vec::new();
        'options: for &option in options {
            let mut kept = vec![option];
            for &rival in &best {
                if self.is_as_good(player, rival, option)? {
                    continue 'options;
                }
                if !self.is_as_good(player, option, rival)? {
                    kept.push(rival);
                }
            }
            best = kept;
        }
        Ok(best)
    }

    /// The canonical form of the game with these canonical options.
    pub fn simplest(&mut self, mut options: Options) -> Result<Form> {
        loop {
            for player in Player::BOTH {
                options[player as usize] = self.undominated(player, &options[player as usize])?;
            }
            let game = self.forest.tree(options);
            options = Options::default();
            let mut was_reversible = false;
            for player in Player::BOTH {
                let side = player as usize;
                for option in self.forest.options(game)[side].clone() {
                    let reply = self.option_as_good(player.opponent(), option, game)?;
                    was_reversible |= reply.is_some();
                    match reply {
                        Some(reply) => options[side].extend(&self.forest.options(reply)[side]),
                        None => options[side].push(option),
                    }
                }
            }
            if !was_reversible {
                return Ok(game);
            }
        }
    }

    pub fn outcome(&mut self, form: Form) -> Result<Outcome> {
        let zero = Form::ZERO;
        let loses = [self.at_most(form, zero)?, self.at_most(zero, form)?];
        Ok(Outcome::from_starts(|starter| !loses[starter as usize]))
    }

    fn as_integer(&self, form: Form) -> Option<i64> {
        let (mut value, mut rest) = (0, form);
        loop {
            match self.forest.options(rest).each_ref().map(Vec::as_slice) {
                [[], []] => return Some(value),
                [&[lower], []] => (value, rest) = (value + 1, lower),
                [[], &[higher]] => (value, rest) = (value - 1, higher),
                _ => return None,
            }
        }
    }

    /// `form + by`. Unless `form` is an integer, nobody wants to move in `by`.
    fn shifted(&mut self, form: Form, by: i64) -> Result<Form> {
        if let Some(&known) = self.shifts.get(&(form, by)) {
            return Ok(known);
        }
        let sum = match self.as_integer(form) {
            Some(value) => self.forest.integer(value + by),
            None => {
                let mut options = self.forest.options(form).clone();
                for option in options.iter_mut().flatten() {
                    *option = self.shifted(*option, by)?;
                }
                self.simplest(options)?
            }
        };
        self.shifts.insert((form, by), sum);
        Ok(sum)
    }

    /// The atomic weight of a canonical all-small game, by the calculus of *Winning Ways*.
    pub fn atomic_weight(&mut self, form: Form) -> Result<Form> {
        if let Some(&known) = self.weights.get(&form) {
            return Ok(known);
        }
        let mut entries = self.forest.options(form).clone();
        for (side, by) in entries.iter_mut().zip([-2, 2]) {
            for entry in side {
                let weight = self.atomic_weight(*entry)?;
                *entry = self.shifted(weight, by)?;
            }
        }
        let mut weight = self.simplest(entries.clone())?;
        if let Some(start) = self.as_integer(weight) {
            let remote_star = self.forest.nimber(self.forest.birthday(form) + 1);
            weight = if self.at_most(remote_star, form)? {
                self.furthest_eligible(start, Player::Left, &entries[1])?
            } else if self.at_most(form, remote_star)? {
                self.furthest_eligible(start, Player::Right, &entries[0])?
            } else {
                Form::ZERO
            };
        }
        self.weights.insert(form, weight);
        Ok(weight)
    }

    /// From an eligible integer, goes in `player`'s direction until the next would be as good for
    /// them as one of the opponent's entries.
    fn furthest_eligible(&mut self, start: i64, player: Player, entries: &[Form]) -> Result<Form> {
        let direction = if player == Player::Left { 1 } else { -1 };
        let mut value = start;
        loop {
            self.budget.spend(1 + value.unsigned_abs())?;
            let next = self.forest.integer(value + direction);
            for &entry in entries {
                if self.is_as_good(player, next, entry)? {
                    return Ok(self.forest.integer(value));
                }
            }
            value += direction;
        }
    }

    /// An integer, `*`, or the options in braces.
    pub fn name(&mut self, form: Form) -> Result<String> {
        self.budget.spend(100)?;
        if let Some(value) = self.as_integer(form) {
            return Ok(value.to_string());
        }
        let mut sides = Vec::new();
        for side in self.forest.options(form).clone() {
            let names = side.into_iter().map(|option| self.name(option));
            sides.push(names.collect::<Result<Vec<_>>>()?.join(","));
        }
        Ok(match sides.join("|").as_str() {
            "0|0" => "*".into(),
            options => format!("{{{options}}}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// {⇑|⇓} weighs {2−2|−2+2} = ∗, and {⇑|↓} weighs {0|1} = ½.
    #[test]
    fn atomic_weights_need_not_be_integers() {
        let control = Control::new();
        let mut forms = Canonical::new(1_000_000, &control);
        let mut game = |left: &[Form], right: &[Form]| {
            let form = forms.simplest([left.to_vec(), right.to_vec()]).unwrap();
            let weight = forms.atomic_weight(form).unwrap();
            (form, forms.name(weight).unwrap())
        };
        let zero = Form::ZERO;
        let star = game(&[zero], &[zero]).0;
        let (up_star, down_star) = (game(&[zero, star], &[zero]), game(&[zero], &[zero, star]));
        let (double_up, double_down) = (game(&[zero], &[up_star.0]), game(&[down_star.0], &[zero]));
        let down = game(&[star], &[zero]);
        assert_eq!([&up_star.1, &double_up.1, &down.1], ["1", "2", "-1"]);
        assert_eq!(game(&[double_up.0], &[double_down.0]).1, "*");
        assert_eq!(game(&[double_up.0], &[down.0]).1, "{0|1}");
    }
}
