//! Prints a proof by the strip theorem. It picks the theorem of `Strips/Beams.lean` that fits the
//! game, and Lean decides its hypotheses.

use num_rational::BigRational;

use super::{Theorem, claim, pairs};
use crate::game::{Convention, Game};
use crate::prove::check::certificate::Line;
use crate::prove::check::machine::further_rays;
use crate::prove::check::strips::Strips;

/// The first three have the words of a claim about normal play, misère play and a Grundy value.
const MODULES: &[&str] = modules!(
    Machine/Statement Machine/Ending Strips/Grundy Recursion Strips/Statement Strips/Counting
    Strips/Phi Strips/Cells Strips/Gaps Strips/Contraction Strips/Criterion Strips/Moves
    Strips/Load Strips/Layers Strips/Episodes Strips/Narrow Strips/Lone Strips/ShortPairs
    Strips/Beams
);

/// Lean's kernel takes about 15 MB for each further ray.
const MAX_RAYS: usize = 128;

pub fn obstacle(game: &Game) -> Option<String> {
    let is_large = further_rays(game).count() > MAX_RAYS;
    is_large.then(|| format!("it has over {MAX_RAYS} further rays"))
}

pub fn theorem(strips: Strips, game: &Game, lines: &[Line]) -> Theorem {
    let (name, values, hypotheses) = match (strips, game.convention()) {
        (Strips::Lone, _) => ("of_lone", String::new(), 3),
        (Strips::ShortPair(ray), _) => {
            ("of_short", format!(" (p := {}) (q := {})", ray.x, ray.y), 3)
        }
        (Strips::Light { barred, budget }, Convention::Misere) => {
            ("misere", format!(" (G := {barred}) (s := {budget})"), 2)
        }
        (Strips::Light { barred: 0, budget }, _) => ("of_light", format!(" (s := {budget})"), 1),
        (Strips::Light { budget, .. }, _) => ("value", format!(" (s := {budget})"), 1),
    };
    let beams = [(0, -50), (1, 50)].map(|(side, a)| {
        let hundredths = |end| end * BigRational::from_integer(100.into());
        let [low, high] = lines[side].offset.clone().map(hundredths);
        let (low, high) = (low.floor(), high.ceil());
        format!("{{ a := {a}, b := 50, D := 5, den := 100, low := {low}, high := {high} }}")
    });
    let rays = pairs(further_rays(game));
    let (vocabulary, library) = MODULES.split_at(match game.convention() {
        Convention::Value(_) => 3,
        Convention::Misere => 2,
        _ => 1,
    });
    Theorem {
        vocabulary,
        claim: claim(game, beams),
        library,
        proof: format!(
            "/-! # The certificate -/\n\nset_option maxRecDepth 100000 in\n\
             set_option synthInstance.maxSize 1024 in\ntheorem claim : Claim :=\n  \
             Strips.cordial_{name}{values} (rays := {rays})\n   {}\n",
            " (by decide +kernel)".repeat(hypotheses)
        ),
    }
}
