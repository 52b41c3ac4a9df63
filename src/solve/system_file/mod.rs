//! Systems that users declare in a file: dominant directions with weights, or free-form equations.
//!
//! The format is TOML, and is described in `docs/system-files.md`. `reader` walks the file's
//! `entry`s, and a `scope` gives their formulas a meaning. `weighted` or `equations` solves it.

mod answer;
mod bundled;
mod entry;
mod equations;
mod reader;
mod scope;
#[cfg(test)]
mod tests;
mod weighted;

use std::str::FromStr;

use strum::{EnumString, VariantNames};

use super::{Beam, Method, Solution, Solver};
use crate::algebra::multivariate::System;
use crate::game::Game;
use crate::theory::{DominantSet, Saturation};
use crate::{Control, Error, Result};
pub(crate) use answer::Derivation;
pub use answer::{Assignment, Census, SystemSolution};
pub use bundled::{bundled, bundled_names};

/// A system file that has been read and checked.
#[derive(Clone, Debug)]
pub struct SystemFile {
    title: Option<String>,
    parameters: Vec<(String, String)>,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Directions {
        game: Option<Game>,
        set: DominantSet,
    },
    Equations(equations::Equations),
}

/// The answer to a system file.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant)]
pub enum Outcome {
    /// The file gives dominant vectors with the weights that they have in a game.
    Game(Solution),
    /// The file gives equations, or other weights.
    System(SystemSolution),
}

/// The pieces to hold a solution against.
#[derive(Clone, Debug)]
pub(crate) struct Experiment {
    pub(crate) game: Game,
    pub(crate) board: BoardName,
}

#[derive(Clone, Copy, Debug, Default, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum BoardName {
    #[default]
    Quadrant,
    Spiral,
    Octant,
    Boustrophedon,
}

/// A ray from the origin on which pieces are predicted, with their number for each unit of |x|.
#[derive(Clone, Debug)]
pub(crate) struct Ray<T> {
    pub(crate) slope: T,
    pub(crate) density: T,
    pub(crate) side: HalfPlane,
}

impl From<&Beam> for Ray<f64> {
    fn from(beam: &Beam) -> Self {
        Self {
            slope: beam.slope.to_f64(),
            density: beam.density.to_f64(),
            side: HalfPlane::Right,
        }
    }
}

/// The sign of x along a ray.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum HalfPlane {
    Left,
    #[default]
    Right,
}

impl HalfPlane {
    pub(crate) fn sign(self) -> f64 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }
}

impl SystemFile {
    /// Reads a file with other values for some of its parameters, such as `[("k", "3")]`.
    pub fn with_parameters(text: &str, values: &[(&str, &str)]) -> Result<Self> {
        reader::read(text, values)
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// For callers that need only the decimals.
    pub(crate) fn quickest_solver(&self) -> Solver {
        match self.kind {
            Kind::Directions { .. } => Solver::new().method(Method::Numeric),
            Kind::Equations(_) => Solver::new(),
        }
    }

    /// The equations with their denominators cleared, for other programs. The first variables make
    /// inverses of what must not be zero. A name that is not plain ASCII becomes `x1`, `x2`, … by
    /// its place.
    pub fn system(&self) -> Result<System> {
        match &self.kind {
            Kind::Directions { set, .. } => set.cleared_system(Saturation::Densities),
            Kind::Equations(equations) => equations.exported(),
        }
    }

    pub(crate) fn directions(&self) -> Option<&DominantSet> {
        match &self.kind {
            Kind::Directions { set, .. } => Some(set),
            Kind::Equations(_) => None,
        }
    }

    pub(crate) fn experiment(&self) -> Option<&Experiment> {
        match &self.kind {
            Kind::Directions { .. } => None,
            Kind::Equations(equations) => equations.experiment.as_ref(),
        }
    }

    /// Solves the system with the method, digits and proof that `solver` asks for. That there is no
    /// valid solution is an answer, but infinitely many complex ones are an error.
    pub fn solve(&self, solver: &Solver, control: &Control) -> Result<Outcome> {
        match &self.kind {
            Kind::Directions { game, set } => weighted::solve(self, game, set, solver, control),
            Kind::Equations(system) => system.solve(self, solver, control).map(Outcome::System),
        }
    }
}

impl FromStr for SystemFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::with_parameters(text, &[])
    }
}
