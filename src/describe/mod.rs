//! The P-positions exactly: by a period, a recurrence, a morphism or a dictionary.
//!
//! All come from a theorem of [`prove`](crate::prove). `search` proposes each and `check` accepts it;
//! `derive` joins the two. From a `morphism` follow the `extremes` of the offsets and the `moves` that
//! can be adjoined, and `same` compares two games. `docs/theory/descriptions.md` has the arguments.
//! Inside the module, a description that is not found is an [`Error::Undecided`] with the reason.

mod check;
mod derive;
mod extremes;
mod morphism;
mod moves;
mod same;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::{Game, Vector};
use crate::prove::check::fraenkel::Fraenkel;
use crate::prove::check::surd::Surd;
use crate::prove::{DEFAULT_MEMORY, Obstacle, Prover};
use crate::solve::DEFAULT_DIGITS;
use crate::{Control, Error, Number, Result};
pub(crate) use same::familiar;
#[doc(hidden)]
pub use {
    check::dictionary::{Dictionary, Rule},
    check::recurrence::Recurrence,
    check::word::WordMorphism,
    extremes::Extremes,
    morphism::{Morphism, Opening, Period},
    same::{Sameness, same_positions},
};

/// The columns on which a conjecture rests.
pub(crate) const CONJECTURE_COLUMNS: u64 = 200_000;

/// What is known exactly of a game's P-positions. All is proved, but for `conjecture`. Its JSON form
/// is that of `slopes describe`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Description {
    /// The game.
    pub game: Game,
    /// Wythoff Nim, the k-Wythoff or the (s,t)-Wythoff that has the same P-positions.
    pub known_as: Option<Game>,
    /// For a game with one beam.
    pub period: Option<Period>,
    /// The α with Aₙ = ⌊nα⌋ for all n, where the recurrence is that of Wythoff Nim or a k-Wythoff.
    pub beatty: Option<Number>,
    /// For the upper P-positions.
    pub recurrence: Option<Recurrence>,
    /// For the word of upper and lower columns.
    pub word: Option<WordMorphism>,
    /// For all P-positions.
    pub morphism: Option<Morphism>,
    /// For all P-positions.
    pub dictionary: Option<Dictionary>,
    /// For each beam.
    pub extremes: Option<Vec<Extremes>>,
    /// The bound on both parts of the moves in `adjoinable`.
    pub moves: Option<u64>,
    /// The single moves that the game lacks, and that can be added without changing its P-positions.
    pub adjoinable: Option<Vec<Vector>>,
    /// A recurrence that is not proved, but holds as far as the sieve went.
    pub conjecture: Option<Recurrence>,
    /// Why a field from `recurrence` to `adjoinable` is empty, by its name.
    pub reasons: BTreeMap<&'static str, String>,
}

/// Describes a game with the default [`Describer`].
pub fn describe(game: &Game) -> Result<Description> {
    Describer::default().describe(game, &Control::new())
}

/// The choices for a description.
#[derive(Clone, Copy, Debug, Default)]
pub struct Describer {
    /// Also find the adjoinable moves up to this size.
    pub moves: Option<u64>,
    /// The bytes that each search may fill, in place of 500 MB.
    pub max_memory: Option<u64>,
}

impl Describer {
    /// To find nothing is an answer, with its `reasons`, and not an error.
    ///
    /// # Errors
    /// [`Error::Undecided`] for a blocking game or a Grundy value, [`Error::Limit`] for too long
    /// moves or if the memory is not there, and whatever `control` stops the work with.
    pub fn describe(&self, game: &Game, control: &Control) -> Result<Description> {
        let limit = moves::MAX_MOVE;
        if self.moves == Some(0) {
            return Err(Error::input("`moves=` must be at least 1"));
        } else if let Some(most) = self.moves.filter(|&most| most > limit) {
            let why = format!("`moves={most}` is above the limit of {limit}");
            return Err(Error::limit(why));
        }
        let memory = self.max_memory.unwrap_or(DEFAULT_MEMORY);
        let simplest = same::without_idle_moves(game, control)?;
        let prover = Prover::new().max_memory(memory);
        let proof = prover.for_automaton(simplest.as_ref().unwrap_or(game), control)?;
        let open = |why: &Obstacle| Error::undecided(why.to_string());
        let theorem = || proof.theorem().map_err(open);

        let mut reasons = Reasons::default();
        let recurrence = reasons.find("recurrence", || derive::recurrence(theorem()?, control))?;
        let morphism =
            reasons.find("morphism", || derive::morphism(theorem()?, memory, control))?;
        let dictionary = reasons.find("dictionary", || derive::dictionary(theorem()?, control))?;
        let no_morphism = || Error::undecided("it would come from a morphism");
        let word = reasons.find("word", || {
            let morphism = morphism.as_ref().ok_or_else(no_morphism)?;
            derive::word(theorem()?, morphism, control)
        })?;
        let known_as = recurrence.as_ref().and_then(Recurrence::familiar_game);
        let formula = known_as.as_ref().and_then(Fraenkel::of);
        let extremes = reasons.find("extremes", || match (formula, &morphism) {
            (Some(formula), _) => Extremes::of_fraenkel(formula, control),
            (None, Some(morphism)) => Extremes::of_morphism(theorem()?, morphism, control),
            (None, None) => Err(no_morphism()),
        })?;
        let adjoinable = reasons.find("adjoinable", || match (theorem()?, self.moves) {
            (it, Some(most)) => moves::adjoinable(game, most, it, morphism.as_ref(), control),
            (_, None) => Err(Error::undecided("they were not asked for")),
        })?;
        let has_one_beam = proof.beams().len() == 1;
        let periodic = morphism.as_ref().filter(|_| has_one_beam);
        let beatty = formula.filter(|it| it.s == 1);
        let beatty = beatty.and_then(|it| Surd::whole(1).over(&it.beams()[1].1));
        let beatty = beatty.map(|it| it.to_number(DEFAULT_DIGITS, control));
        Ok(Description {
            game: game.clone(),
            known_as,
            period: periodic.and_then(Morphism::period),
            beatty: beatty.transpose()?,
            conjecture: match recurrence.is_some() || has_one_beam {
                true => None,
                false => same::conjecture(game, CONJECTURE_COLUMNS, control)?,
            },
            recurrence,
            word,
            morphism,
            dictionary,
            extremes,
            moves: self.moves,
            adjoinable,
            reasons: reasons.0,
        })
    }
}

impl Description {
    /// Whether something that is proved gives every P-position.
    pub fn is_exact(&self) -> bool {
        let has_mex = self.recurrence.as_ref().is_some_and(|it| it.mex);
        has_mex || self.morphism.is_some() || self.dictionary.is_some()
    }
}

#[derive(Default)]
struct Reasons(BTreeMap<&'static str, String>);

impl Reasons {
    /// What `search` finds. If that is nothing, the reason is kept under `name`.
    fn find<T>(
        &mut self,
        name: &'static str,
        search: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        let found = derive::found(search())?;
        Ok(found.map_err(|why| self.0.insert(name, why)).ok())
    }
}
