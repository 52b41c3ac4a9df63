//! The answer of [`prove`](crate::prove::prove): a checked certificate, or no claim at all.

use std::cell::RefCell;
use std::sync::Arc;

use num_rational::BigRational;
use serde::{Serialize, Serializer};

use super::certificate::{Certificate, Line};
use super::surd::Surd;
use crate::game::Game;
use crate::prove::obstacle::{Obstacle, StatesMet};
use crate::{Control, Number, Result};

/// A line that P-positions are proved to follow.
///
/// Of two beams, the first has the P-positions with `y ≤ x`, and the second those with `y ≥ x`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoundedBeam {
    /// The slope of the line.
    pub slope: Number,
    /// The share of the columns whose P-position is on the beam.
    pub density: Number,
    /// A lower and an upper bound on `y − slope·x` for all of its P-positions.
    #[serde(serialize_with = "fractions")]
    pub offset: [BigRational; 2],
}

pub fn fraction_text(value: &BigRational) -> String {
    format!("{}/{}", value.numer(), value.denom())
}

fn fractions<S: Serializer>(ends: &[BigRational; 2], serializer: S) -> Result<S::Ok, S::Error> {
    ends.each_ref().map(fraction_text).serialize(serializer)
}

/// A theorem about a game, or why there is none. Its JSON form is that of `slopes prove`.
#[derive(Clone, Debug)]
pub struct Proof {
    game: Game,
    beams: Vec<BoundedBeam>,
    outcome: Result<Arc<Certificate>, Obstacle>,
    states_met: Vec<StatesMet>,
}

impl Proof {
    pub(crate) fn cordial(theorem: Certificate, digits: u32, control: &Control) -> Result<Self> {
        let beam = |line: &Line| {
            Ok(BoundedBeam {
                slope: rounded(&line.slope, digits, control)?,
                density: rounded(&line.density, digits, control)?,
                offset: line.offset.clone(),
            })
        };
        Ok(Self {
            game: theorem.game().clone(),
            beams: theorem.lines().iter().map(beam).collect::<Result<_>>()?,
            outcome: Ok(Arc::new(theorem)),
            states_met: Vec::new(),
        })
    }

    pub(crate) fn open(game: &Game, obstacle: Obstacle, states_met: Vec<StatesMet>) -> Self {
        Self {
            game: game.clone(),
            beams: Vec::new(),
            outcome: Err(obstacle),
            states_met,
        }
    }

    /// The game that it is about.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The beams by increasing slope; none if the game is open.
    pub fn beams(&self) -> &[BoundedBeam] {
        &self.beams
    }

    pub(crate) fn theorem(&self) -> Result<&Certificate, &Obstacle> {
        self.outcome.as_deref()
    }

    /// What the theorem rests on.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.theorem().ok()
    }

    /// Why the game is open.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        self.theorem().err()
    }

    /// For an open game that has a machine, the states that it meets. If they do not level off,
    /// no search is likely to succeed.
    pub fn states_met(&self) -> &[StatesMet] {
        &self.states_met
    }
}

/// A survey asks for the same four numbers in game after game, so the last few are kept.
fn rounded(surd: &Surd, digits: u32, control: &Control) -> Result<Number> {
    thread_local!(static RECENT: RefCell<Vec<(Surd, u32, Number)>> = RefCell::default());
    let is_same = |it: &&(Surd, u32, Number)| it.0 == *surd && it.1 == digits;
    if let Some(known) = RECENT.with_borrow(|all| Some(all.iter().find(is_same)?.2.clone())) {
        return Ok(known);
    }
    let number = surd.to_number(digits, control)?;
    RECENT.with_borrow_mut(|all| {
        all.insert(0, (surd.clone(), digits, number.clone()));
        all.truncate(4);
    });
    Ok(number)
}
