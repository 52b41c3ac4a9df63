//! The directions of a family with its letters in them, read off one typical member.

use crate::game::{Family, MoveKind, Vector};
use crate::theory::{Direction, DominantSet};
use crate::{Error, Result};

/// What defines a family's system.
pub(super) struct Shape {
    /// The family, in the letters of its polynomials.
    pub(super) family: Family,
    /// The two components and the weight of each vector between the rows and the columns.
    pub(super) directions: Vec<[String; 3]>,
    pub(super) symmetric: bool,
}

impl Shape {
    pub(super) fn of(family: &Family) -> Result<Self> {
        let (game, values) = family.sample();
        let advice =
            |reason: &str| format!("{family} has no formula: {reason}; survey its members");
        let all = Direction::all_of(&game);
        // A wide band implies some single moves, so the name is asked for them.
        let has_more =
            all.len() < game.rays().len() - 2 || all.len() > 1 || family.to_string().contains('+');
        let refuse = |reason| Err(Error::undecided(advice(reason)));
        if game.is_blocking() {
            return refuse("Theorem 1 does not cover blocking");
        } else if game.moves().any(|it| matches!(it, MoveKind::Cone { .. })) {
            return refuse("a cone has no system of equations");
        } else if game.band().is_some() && (has_more || !game.is_plain()) {
            return refuse("the equations need not describe a band with further moves or rules");
        }

        // The polynomials' own variable is x, and one vector or one index has its usual letters.
        let own = family.parameters();
        let mut spare = ["z", "w", "v", "u"].into_iter();
        let spare = spare.find(|letter| own.iter().all(|it| it != letter));
        let is_vector = |x: u64, y: u64| game.rays().contains(&Vector::new(x as i64, y as i64));
        let family = family.with_letters(&match *values {
            [k] if is_vector(k, k) || game.band() == Some(k) => vec!["k"],
            [a, b] if is_vector(a, b) => vec!["a", "b"],
            _ => Vec::from_iter(
                own.iter()
                    .map(|it| spare.filter(|_| it == "x").unwrap_or(it)),
            ),
        });
        let letter = |value: u64| {
            Some(family.parameters()[values.iter().position(|&it| it == value)?].clone())
        };
        let written = |value: u64| letter(value).unwrap_or_else(|| value.to_string());
        let direction = |direction: &Direction| {
            let [x, y] = [direction.vector.x, direction.vector.y].map(|it| written(it as u64));
            let weight = match game.band() {
                Some(k) if letter(k).is_some() => format!("1/({} + 1)", written(k)),
                Some(k) => format!("1/{}", written(k + 1)),
                None => x.clone(),
            };
            [x, y, weight]
        };
        let directions: Vec<[String; 3]> = all.iter().map(direction).collect();

        let text = directions.concat().concat();
        if let Some(idle) = family.parameters().iter().position(|it| !text.contains(it)) {
            return Err(Error::input(advice(&format!(
                "{} has no term in the equations, which hold only rays that take from both piles",
                own[idle]
            ))));
        }
        let Ok(set) = DominantSet::of(all) else {
            return refuse("which of its parallel rays counts varies");
        };
        if !game.rays().iter().any(|ray| ray.x == ray.y) {
            return refuse("without a diagonal ray none is dominant, and the one slope is 1");
        }
        let symmetric = set.is_symmetric();
        if set.beams() > 3 + usize::from(symmetric) {
            let reason = "elimination reaches 3 beams, or 4 symmetric ones";
            return Err(Error::limit(advice(reason)));
        }
        Ok(Self {
            family,
            directions,
            symmetric,
        })
    }

    /// The values for which the directions come in this order.
    pub(super) fn range(&self) -> String {
        let steep = self.directions.iter().filter(|[x, y, _]| x != y);
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        let mut conditions = Vec::new();
        // There is one ray beside the diagonal, and perhaps its mirror image.
        if let Some([x, y, _]) = steep.clone().next_back()
            && !(is_number(x) && is_number(y))
        {
            let is_below = self.directions.last().is_some_and(|[x, y, _]| x == y);
            let (low, high) = if is_below { (y, x) } else { (x, y) };
            let bound = if is_number(low) { "" } else { "0 < " };
            conditions.push(format!("{bound}{low} < {high}"));
        }
        for letter in self.family.parameters() {
            if !steep.clone().any(|[x, y, _]| x == letter || y == letter) {
                let least = u8::from(!self.directions[0][2].contains('+'));
                conditions.push(format!("{letter} >= {least}"));
            }
        }
        conditions.join(", ")
    }

    /// Expressions in the parameters that may divide all the coefficients of an eliminant.
    pub(super) fn factors(&self) -> Vec<String> {
        let mut atoms: Vec<&str> = vec!["0", "1"];
        atoms.extend(self.directions.iter().flat_map(|[x, y, _]| [x.as_str(), y]));
        let all = itertools::iproduct!(self.family.parameters(), atoms, ['-', '+']);
        Vec::from_iter(all.map(|(letter, atom, sign)| format!("{letter} {sign} {atom}")))
    }

    /// The closed form of a density: Π (s − r) over the directions, by Π (s − s′) over other beams.
    pub(super) fn density(&self, beam: usize) -> String {
        let own = format!("s{}", beam + 1);
        // The larger comes first in each difference; the same number turn round above and below.
        let difference = |index: usize, other: String| match index < beam {
            true => format!("({own} - {other})"),
            false => format!("({other} - {own})"),
        };
        let direction = |(index, [x, y, _]): (usize, &[String; 3])| match x.as_str() {
            _ if x == y => difference(index, "1".into()),
            "1" => difference(index, y.clone()),
            _ => difference(index, format!("{y}/{x}")),
        };
        let top: Vec<String> = self.directions.iter().enumerate().map(direction).collect();
        let others = (0..=top.len()).filter(|&other| other != beam);
        let bottom = Vec::from_iter(others.map(|it| difference(it, format!("s{}", it + 1))));
        match &bottom[..] {
            [single] => format!("{}/{single}", top[0]),
            _ => format!("{}/({})", top.join("*"), bottom.join("*")),
        }
    }
}
