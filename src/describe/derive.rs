//! Derives each description from a theorem, by calling `search` and then `check`. A theorem by
//! Fraenkel's formula has no machine, and there the descriptions are known outright.

use super::check::dictionary::Dictionary;
use super::check::fixed_point::{self, Transducer};
use super::check::recurrence::{Recurrence, halves};
use super::check::word::WordMorphism;
use super::morphism::{Morphism, Opening};
use super::search;
use crate::prove::check::certificate::{Argument, Certificate, MachineArgument};
use crate::prove::check::fraenkel::Fraenkel;
use crate::prove::check::surd::Surd;
use crate::{Control, Error, Result};

/// The largest s + t for which the morphism of (s,t)-Wythoff is written out.
const MAX_FRAENKEL_IMAGE: u64 = 1000;

/// Tells the reason why there is no description from an error that ends the work.
pub fn found<T>(result: Result<T>) -> Result<Result<T, String>> {
    match result {
        Err(Error::Undecided(why)) => Ok(Err(why)),
        other => other.map(Ok),
    }
}

fn none<T>(reason: &str) -> Result<T> {
    Err(Error::undecided(reason))
}

pub fn machine(theorem: &Certificate) -> Result<&MachineArgument> {
    let other_argument = || Error::undecided("the machine does not take this game");
    theorem.machine().ok_or_else(other_argument)
}

pub fn recurrence(theorem: &Certificate, control: &Control) -> Result<Recurrence> {
    if let Some(Fraenkel { s, t }) = Fraenkel::of(theorem.game()) {
        let factors = [s as i64, t as i64];
        return Ok(Recurrence::seen(theorem.game(), factors, &[[0, 0]], true));
    }
    let argument = machine(theorem)?;
    let [uppers, _] = halves(&argument.start.run().positions());
    if let Some(factors) = search::coefficients(&uppers[uppers.len() / 2..])
        && let Some(proved) = Recurrence::check(argument, &argument.edges(control)?, factors)
    {
        return Ok(proved);
    }
    none("none of the form B = sA + tn + c was proved")
}

pub fn morphism(theorem: &Certificate, max_memory: u64, control: &Control) -> Result<Morphism> {
    if let &Argument::Fraenkel(Fraenkel { s, t }) = theorem.argument() {
        return match s + t <= MAX_FRAENKEL_IMAGE {
            true => Ok(Morphism::of_fraenkel(s as usize, t as usize)),
            false => none("its images would have thousands of letters"),
        };
    }
    let argument = machine(theorem)?;
    // The damping is an eigenvalue of the morphism's matrix.
    if !argument.laws.damping.is_algebraic_integer() {
        return none(
            "the machine's damping is no algebraic integer, so this construction cannot give one",
        );
    }
    let start = argument.start.rewound(control)?;
    let Some(mut transducer) = Transducer::new(&start) else {
        return none("the machine has several tapes, and this construction needs one");
    };
    crate::memory::admit(max_memory, None, "the searches for a morphism")?;
    let opening = Opening::of(start.run());
    let (witness, morphism) = search::morphism(&mut transducer, opening, max_memory / 4, control)?;
    match fixed_point::check(&mut transducer, &witness, &morphism) {
        Some(()) => Ok(morphism),
        None => Err(Error::bug("a morphism fails its check")),
    }
}

pub fn word(theorem: &Certificate, morphism: &Morphism, control: &Control) -> Result<WordMorphism> {
    let [lower, upper] = theorem.lines() else {
        return none("the game has one beam");
    };
    if let Some(Fraenkel { s, t }) = Fraenkel::of(theorem.game()) {
        let [a, b] = [s + t - 1, s].map(|run| "a".repeat(run as usize));
        let (from, prefix, a) = (1, String::new(), a + "b");
        return Ok(WordMorphism { from, prefix, a, b });
    }
    // The machine's morphism stretches the columns by the ratio of the slopes, or by one of them.
    let [low, high, density] = [&lower.slope, &upper.slope, &upper.density].map(Surd::to_f64);
    for growth in [high, high / low] {
        control.check()?;
        if let Some(word) = search::short_morphism(morphism, growth, density)
            && word.holds(morphism, 2, control)?
        {
            return Ok(word);
        }
    }
    none("none on two letters was found")
}

pub fn dictionary(theorem: &Certificate, control: &Control) -> Result<Dictionary> {
    let argument = machine(theorem)?;
    let edges = match argument.start.machine().tapes() {
        0 => return none("the machine needs no tape"),
        1 => argument.edges(control)?,
        _ => return none("the machine has several tapes"),
    };
    let modes = search::modes(argument, &edges, control)?;
    let found = Dictionary::check(argument, &edges, &modes, &argument.start.rewound(control)?);
    found.ok_or_else(|| Error::undecided("the tape is not shown to outlast what a rule reads"))
}
