//! The answer of a [`Solver`](super::Solver).

use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};

use super::Method;
use super::exact::Exact;
use crate::algebra::multivariate::System;
use crate::algebra::{GaloisGroup, Guarantee, Number};
use crate::game::{Game, Vector};
use crate::theory::{DominantSet, Saturation};
use crate::{Error, Result};

/// One line of P-positions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Beam {
    /// The limit of `y/x` along the beam.
    pub slope: Number,
    /// The share of the columns whose P-position lies on the beam.
    pub density: Number,
}

impl Beam {
    /// `number` is indexed by the `count` slopes and then the densities.
    pub(super) fn list(
        count: usize,
        number: &mut dyn FnMut(usize) -> Result<Number>,
    ) -> Result<Vec<Self>> {
        let beam = |beam| {
            let (slope, density) = (number(beam)?, number(count + beam)?);
            Ok(Self { slope, density })
        };
        (0..count).map(beam).collect()
    }
}

/// A reason why a declared set has no valid solution. Beams are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant names its fields")]
pub enum Violation {
    /// The slope of `beam` is not below that of the next dominant `vector`.
    SlopeTooHigh { beam: usize, vector: Vector },
    /// The slope of `beam` is not above that of the previous dominant `vector`.
    SlopeTooLow { beam: usize, vector: Vector },
    /// The density of `beam` is negative.
    NegativeDensity { beam: usize },
    /// The system has no real solution in which every beam has a nonzero density.
    NoRealSolution,
    /// The other declared vectors have a valid solution, which `vector` does not split.
    DoesNotSplit { vector: Vector },
}

/// The slopes and densities of a game, or of its equations alone.
///
/// [`Evidence`](crate::evidence::Evidence) says on what ground the game is held to follow them: most
/// often that it is nice, which is unproved. Its JSON form is that of `slopes solve`, without the
/// evidence.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) game: Game,
    pub(crate) set: DominantSet,
    pub(crate) beams: Vec<Beam>,
    pub(crate) method: Method,
    pub(crate) violations: Vec<Violation>,
    pub(crate) split_by: Vec<Vector>,
    pub(crate) exact: Option<Exact>,
    pub(crate) galois: Option<GaloisGroup>,
}

impl Solution {
    /// With no beams yet, and nothing exact.
    pub(super) fn empty(game: &Game, set: DominantSet) -> Self {
        Self {
            game: game.clone(),
            set,
            beams: Vec::new(),
            method: Method::Numeric,
            violations: Vec::new(),
            split_by: Vec::new(),
            exact: None,
            galois: None,
        }
    }

    /// The game that was solved.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The dominant vectors by increasing slope, from `(1,0)` to `(0,1)`.
    pub fn dominant(&self) -> Vec<Vector> {
        self.set.vectors()
    }

    /// The beams by increasing slope.
    ///
    /// If the solution is not [valid](Self::is_valid), they are the real solution with the least
    /// total negative density of those found, or none if the system is too large to look for them.
    pub fn beams(&self) -> &[Beam] {
        &self.beams
    }

    /// Whether the slopes interlace the dominant vectors and every density is positive. Only a
    /// declared set can fail this.
    pub fn is_valid(&self) -> bool {
        self.violations.is_empty()
    }

    /// Why the solution is not valid.
    #[doc(hidden)]
    pub fn violations(&self) -> &[Violation] {
        &self.violations
    }

    /// The moves of the game whose load exceeds 1, which shows that a declared set is not the
    /// game's dominant set.
    pub fn split_by(&self) -> &[Vector] {
        &self.split_by
    }

    /// What stands behind the polynomials. The verdict that no solution is valid is always proved,
    /// by the unrefereed theorem that only one set is consistent.
    pub fn guarantee(&self) -> Guarantee {
        match self.method {
            Method::Numeric if self.is_valid() => Guarantee::Numeric,
            _ => Guarantee::Proved,
        }
    }

    /// The method that gave the answer, which is [`Method::Auto`] only for a closed form.
    /// [`Method::Roots`] hands over to [`Method::F4`] if it cannot complete its roots.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether swapping the piles maps the dominant set, and so the beams, to itself.
    pub fn is_symmetric(&self) -> bool {
        self.set.is_symmetric()
    }

    /// The largest degree of a minimal polynomial, if they were computed.
    pub fn degree(&self) -> Option<usize> {
        let degree = |beam: &Beam| beam.slope.degree().max(beam.density.degree());
        self.beams.iter().filter_map(degree).max()
    }

    /// The Galois group of the first slope of the greatest degree, if it was proved to be symmetric
    /// or alternating. It is the group of that slope's polynomial, and so shares its guarantee.
    pub fn galois_group(&self) -> Option<GaloisGroup> {
        self.galois
    }

    /// The first beam, counted from 0, whose slope has the greatest degree.
    pub(crate) fn richest_beam(&self) -> Option<usize> {
        (0..self.beams.len())
            .rev()
            .max_by_key(|&beam| self.beams[beam].slope.degree())
    }

    /// The rays of the game that are neither dominant nor split the solution. That they change
    /// nothing is Conjecture 2 of the paper.
    pub fn idle_rays(&self) -> Vec<Vector> {
        let dominant = self.dominant();
        let is_idle = |ray: &Vector| {
            !dominant.iter().any(|&vector| ray.is_multiple_of(vector))
                && !self.split_by.contains(ray)
        };
        self.game.rays().iter().copied().filter(is_idle).collect()
    }

    /// Theorem 1's system for the dominant set, with its denominators cleared.
    ///
    /// The variables are `t`, the densities `d1, …` and the slopes `s1, …`; the last equation makes
    /// `t` an inverse, which excludes the roots that clearing brings in. A symmetric system has
    /// only the lower slopes and the upper densities.
    ///
    /// # Errors
    /// [`Error::Limit`] if the polynomials are too large to multiply out.
    pub fn system(&self) -> Result<System> {
        self.require_equations()?;
        self.set.cleared_system(Saturation::Densities)
    }

    /// Refuses beams that come from a closed form or a proof in place of the equations.
    pub(crate) fn require_equations(&self) -> Result<()> {
        crate::theory::require_lines(&self.game)?;
        match self.is_valid() && self.method == Method::Auto {
            false => Ok(()),
            true => Err(Error::undecided(format!(
                "the equations of Theorem 1 do not hold for {}",
                self.game
            ))),
        }
    }

    /// The declared vectors that are not rays of the game.
    pub(crate) fn foreign_vectors(&self) -> Vec<Vector> {
        let rays = self.game.rays();
        let is_foreign = |vector: &Vector| !rays.iter().any(|&ray| vector.is_multiple_of(ray));
        let vectors = self.set.directions().iter().map(|it| it.vector);
        vectors.filter(is_foreign).collect()
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Solution", 10)?;
        fields.serialize_field("game", &self.game.to_string())?;
        fields.serialize_field("valid", &self.is_valid())?;
        fields.serialize_field("guarantee", &self.guarantee())?;
        fields.serialize_field("dominant", &self.dominant())?;
        fields.serialize_field("symmetric", &self.is_symmetric())?;
        fields.serialize_field("degree", &self.degree())?;
        fields.serialize_field("galois", &self.galois)?;
        fields.serialize_field("beams", &self.beams)?;
        fields.serialize_field("violations", &self.violations)?;
        fields.serialize_field("split_by", &self.split_by)?;
        fields.end()
    }
}
