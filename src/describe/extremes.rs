//! The exact infimum and supremum of y − s·x on a beam, from a morphism.
//!
//! Let E be a side's floor less s times the column, before some letter of the fixed point. Before
//! that letter's image it is λE plus a number that depends only on the factor there, where λ is the
//! damping. So the suprema of ±E over the places of each factor solve the equations of a discounted
//! decision problem, whose solution is unique. Intervals rule out most of its choices, and policy
//! iteration in exact arithmetic decides among the rest.

use std::array;

use indexmap::IndexSet;
use num_traits::Signed;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::derive;
use super::morphism::{Code, Factors, Morphism};
use crate::prove::check::bounds::is_on_side;
use crate::prove::check::certificate::Certificate;
use crate::prove::check::fraenkel::Fraenkel;
use crate::prove::check::interval::Interval;
use crate::prove::check::surd::Surd;
use crate::solve::DEFAULT_DIGITS;
use crate::{Control, Error, Number, Result};

/// The most choices that intervals look at in all, and the most unknowns that are solved exactly.
const MAX_INTERVAL_WORK: usize = 1 << 26;
const MAX_EXACT: usize = 1 << 13;

/// The exact ends of a beam's offsets y − slope·x. Of two beams, the first has the P-positions with
/// y ≤ x, and the second those with y ≥ x.
#[derive(Clone, Debug, Serialize)]
pub struct Extremes {
    /// The slope of the beam.
    pub slope: Number,
    /// The greatest lower bound.
    pub infimum: Number,
    /// The least upper bound.
    pub supremum: Number,
}

impl Extremes {
    fn new(slope: &Surd, [infimum, supremum]: &[Surd; 2], control: &Control) -> Result<Self> {
        let number = |value: &Surd| value.to_number(DEFAULT_DIGITS, control);
        Ok(Self {
            slope: number(slope)?,
            infimum: number(infimum)?,
            supremum: number(supremum)?,
        })
    }

    pub(crate) fn of_fraenkel(game: Fraenkel, control: &Control) -> Result<Vec<Self>> {
        let of = |(slope, _, ends)| Self::new(&slope, &ends, control);
        game.beams().into_iter().map(of).collect()
    }

    pub(super) fn of_morphism(
        theorem: &Certificate,
        morphism: &Morphism,
        control: &Control,
    ) -> Result<Vec<Self>> {
        let (argument, lines) = (derive::machine(theorem)?, theorem.lines());
        let early = argument.start.rewound(control)?.run().positions();
        let beam = |factors: &_, side: usize| {
            let slope = &lines[side].slope;
            let problem = Problem {
                morphism,
                side,
                slope,
                damping: &argument.laws.damping,
                power: argument.start.machine().stages().max(1),
            };
            let Some(later) = problem.extremes(factors, control)? else {
                return Ok(None);
            };
            let on_side = early
                .iter()
                .filter(|it| is_on_side(**it, side, lines.len()));
            let offsets = on_side.map(|&[x, y]| slope.offset(x as i64, y as i64));
            let ends = offsets.fold(later, |[least, most], offset| {
                [sorted(least, offset.clone()).0, sorted(most, offset).1]
            });
            Self::new(slope, &ends, control).map(Some)
        };
        let beams = |factors: &_| (0..lines.len()).map(|side| beam(factors, side)).collect();
        let found = morphism.with_factors(2, control, beams)?;
        found.ok_or_else(|| Error::undecided("the morphism has too many factors"))
    }
}

fn is_below(a: &Surd, b: &Surd) -> bool {
    (a - b).floor_times(&1.into()).is_negative()
}

fn sorted(a: Surd, b: Surd) -> (Surd, Surd) {
    if is_below(&a, &b) { (a, b) } else { (b, a) }
}

/// A column and a floor, and then two more: it stands for E at the first less λ times E at the others.
type Form = [i64; 4];

fn sum(a: Form, b: Form) -> Form {
    array::from_fn(|i| a[i] + b[i])
}

/// A lower bound on an unknown: |λ| times the unknown `source`, plus `form`. Unknown 2k is the
/// supremum of E at factor k, and 2k + 1 that of −E.
#[derive(Clone, Copy)]
struct Choice {
    source: usize,
    form: Form,
    enclosure: Interval,
}

/// One side of a morphism that damps E by `damping` in `power` applications.
struct Problem<'a> {
    morphism: &'a Morphism,
    side: usize,
    slope: &'a Surd,
    damping: &'a Surd,
    power: usize,
}

impl Problem<'_> {
    fn exact(&self, [x, y, u, v]: Form) -> Surd {
        &self.slope.offset(x, y) - &(self.damping * &self.slope.offset(u, v))
    }

    /// For each unknown, its choices. Two more come last, which are not discounted: the supremum of
    /// the offsets, and that of their negatives. `None` unless the factors decide what the damping leaves.
    fn choices(&self, factors: &Factors, flips: bool) -> Option<Vec<Vec<Choice>>> {
        let (images, opening) = (&self.morphism.images, &self.morphism.opening);
        // What a column, a letter and a letter's image add to the column and the floor.
        let rise = |code: &Code| [1, code[2 + self.side].into(), 0, 0];
        let coding = self.morphism.coding.iter();
        let own = Vec::from_iter(coding.map(|codes| codes.iter().map(rise).fold([0; 4], sum)));
        let imaged = (0..self.power).fold(own.clone(), |rises, _| {
            let rise =
                |word: &Vec<u32>| word.iter().map(|&it| rises[it as usize]).fold([0; 4], sum);
            images.iter().map(rise).collect()
        });
        let step = |&form: &Form, letter: u32| {
            let [image, own] = [&imaged, &own].map(|rises| rises[letter as usize]);
            Some(sum(form, [image[0], image[1], own[0], own[1]]))
        };
        let mut cycles = FxHashSet::default();
        let agree = |a: &Form, b: &Form| {
            let cycle = array::from_fn(|i| a[i] - b[i]);
            !cycles.insert(cycle) || self.exact(cycle).is_zero()
        };
        let [x, y] = [
            opening.first_heights.len() as i64,
            opening.floors[self.side],
        ];
        let forms = factors.label((0, [x, y, x, y]), step, agree)?;

        let (slope, damping, offsets) =
            (self.slope.enclose()?, self.damping.enclose()?, forms.len());
        let mut choices = vec![Vec::new(); 2 * offsets + 2];
        let mut add = |target: usize, factor: usize, flips: bool, form: Form| {
            for (sign, form @ [x, y, u, v]) in [(0, form), (1, form.map(|it| -it))] {
                choices[2 * target + sign].push(Choice {
                    source: 2 * factor + (sign ^ usize::from(flips)),
                    form,
                    enclosure: slope.offset(x, y) - damping * slope.offset(u, v),
                });
            }
        };
        for (factor, form) in forms.into_iter().enumerate() {
            let image = (0..self.power).fold(vec![factor], |word, _| {
                Vec::from_iter(word.iter().flat_map(|&it| &factors.images[it]).copied())
            });
            image.into_iter().fold(form?, |form, target| {
                add(target, factor, flips, form);
                sum(form, own[factors.words[target][0] as usize])
            });
            let codes = self.morphism.codes([factors.words[factor][0]]);
            codes.fold([0; 4], |before, code| {
                if code[0] as usize == self.side {
                    add(
                        offsets,
                        factor,
                        false,
                        sum(before, [0, code[1].into(), 0, 0]),
                    );
                }
                sum(before, rise(&code))
            });
        }
        Some(choices)
    }

    /// The infimum and the supremum of the offsets after the opening.
    fn extremes(&self, factors: &Factors, control: &Control) -> Result<Option<[Surd; 2]>> {
        let negated = |number: &Surd| &Surd::whole(0) - number;
        let (_, discount) = sorted(self.damping.clone(), negated(self.damping));
        let choices = self.choices(factors, discount != *self.damping);
        let Some((mut choices, rough_discount)) = choices.zip(discount.enclose()) else {
            return Ok(None);
        };
        let mut ends = choices.split_off(choices.len() - 2);
        let all = choices.iter().flatten();
        let largest = all.map(|it| it.enclosure.high.max(-it.enclosure.low)).max();
        let terms = Interval::ONE / (Interval::ONE - rough_discount.high) + 1;
        let most = (largest.unwrap_or(0) + 1) * terms;
        if most > Interval::ONE << 24 {
            return Ok(None);
        }
        let mut bounds = vec![Interval::new(-most, most); choices.len()];
        for _ in 0..MAX_INTERVAL_WORK / choices.iter().map(Vec::len).sum::<usize>() {
            control.check()?;
            let mut gain = 0;
            for (unknown, choices) in choices.iter_mut().enumerate() {
                let best =
                    prune(choices, rough_discount, &bounds).expect("a factor is in an image");
                let old = std::mem::replace(&mut bounds[unknown], best);
                gain = gain.max(old.high - old.low - (best.high - best.low));
            }
            if gain < Interval::ONE >> 24 {
                break;
            }
        }
        for end in &mut ends {
            prune(end, Interval::whole(1), &bounds);
        }
        let wanted = ends.iter().flatten().map(|it| it.source).collect();
        let values = self.solve(&choices, wanted, &discount, control)?;
        Ok(values.and_then(|values| {
            let offset = |it: &Choice| &values[&it.source] + &self.exact(it.form);
            let best = |end: &[Choice]| end.iter().map(offset).reduce(|a, b| sorted(a, b).1);
            Some([negated(&best(&ends[1])?), best(&ends[0])?])
        }))
    }

    /// The unknowns that are `wanted` and those that they depend on, by policy iteration.
    fn solve(
        &self,
        choices: &[Vec<Choice>],
        mut wanted: Vec<usize>,
        discount: &Surd,
        control: &Control,
    ) -> Result<Option<FxHashMap<usize, Surd>>> {
        let mut policy = FxHashMap::default();
        while let Some(unknown) = wanted.pop() {
            if policy.insert(unknown, choices[unknown][0]).is_none() {
                wanted.extend(choices[unknown].iter().map(|it| it.source));
            }
        }
        let worth = |it: &Choice, source: &Surd| &(discount * source) + &self.exact(it.form);
        while policy.len() <= MAX_EXACT {
            let mut values = FxHashMap::<usize, Surd>::default();
            for &first in policy.keys() {
                control.check()?;
                // The sources lead to a known value, or around a cycle, which gives one.
                let (mut chain, mut at) = (IndexSet::new(), first);
                while !values.contains_key(&at) && chain.insert(at) {
                    at = policy[&at].source;
                }
                if let Some(place) = chain.get_index_of(&at) {
                    let (mut gained, mut left) = (Surd::whole(0), Surd::whole(1));
                    for unknown in chain[place..].iter().rev() {
                        (gained, left) = (worth(&policy[unknown], &gained), &left * discount);
                    }
                    let value = gained.over(&(&Surd::whole(1) - &left));
                    values.extend(value.map(|value| (at, value)));
                }
                for unknown in chain.into_iter().rev() {
                    let choice = &policy[&unknown];
                    values.insert(unknown, worth(choice, &values[&choice.source]));
                }
            }
            let mut is_best = true;
            for (unknown, taken) in &mut policy {
                let is_better =
                    |it: &&Choice| is_below(&values[unknown], &worth(it, &values[&it.source]));
                if let Some(&better) = choices[*unknown].iter().find(is_better) {
                    (*taken, is_best) = (better, false);
                }
            }
            if is_best {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }
}

/// Keeps the choices that may be the best, and gives an enclosure of the best.
fn prune(choices: &mut Vec<Choice>, discount: Interval, bounds: &[Interval]) -> Option<Interval> {
    let value = |it: &Choice| discount * bounds[it.source] + it.enclosure;
    let greater = |a: Interval, b: Interval| Interval::new(a.low.max(b.low), a.high.max(b.high));
    let best = choices.iter().map(value).reduce(greater)?;
    if choices.len() > 1 {
        choices.retain(|it| value(it).high >= best.low);
    }
    Some(best)
}
