//! Directions with weights, and the sets of them that Theorem 1's system is built from.

use itertools::chain;

use crate::arith::{Rational, Scalar};
use crate::game::{Game, MoveKind, Vector};
use crate::{Error, Result};

/// A move with two positive components, as Theorem 1 sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Direction {
    pub(crate) vector: Vector,
    /// How many P-positions its lines take for each unit of height: `c` for the ray `(c,d)`, and
    /// `1/(k+1)` for the band of k-Wythoff.
    pub(crate) weight: Rational,
}

impl Direction {
    pub(crate) fn of_ray(vector: Vector) -> Self {
        let weight = Rational::integer(vector.x);
        Self { vector, weight }
    }

    /// The direction of one part of a game's moves, if it can be dominant or split.
    fn of_moves(kind: MoveKind) -> Option<Self> {
        match kind {
            MoveKind::Ray(ray) => (ray.x > 0 && ray.y > 0).then(|| Self::of_ray(ray)),
            MoveKind::Single(_) | MoveKind::Cone { .. } => None,
            MoveKind::Band(width) => Some(Self {
                vector: Vector::DIAGONAL,
                weight: Rational::new(1, width + 1),
            }),
        }
    }

    /// The direction of `vector`, which stands for the band if the game has one along it.
    pub(crate) fn in_game(vector: Vector, game: &Game) -> Self {
        game.moves()
            .filter_map(Self::of_moves)
            .find(|direction| direction.vector == vector)
            .unwrap_or_else(|| Self::of_ray(vector))
    }

    pub(crate) fn slope(&self) -> Rational {
        Rational::new(self.vector.y, self.vector.x)
    }

    pub(crate) fn is_parallel_to(&self, other: &Self) -> bool {
        self.vector.cmp_slope(other.vector).is_eq()
    }

    /// The moves of a game that can be dominant or split, by increasing slope, then weight.
    pub(crate) fn all_of(game: &Game) -> Vec<Self> {
        let mut directions: Vec<Self> = game.moves().filter_map(Self::of_moves).collect();
        directions.sort_by(|a, b| a.vector.cmp_slope(b.vector).then(a.weight.cmp(&b.weight)));
        directions
    }
}

/// Distinct directions by increasing slope. Rows and columns belong to every set and are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DominantSet(Vec<Direction>);

impl DominantSet {
    /// A set as a user lists it, in any order, with or without `(1,0)` and `(0,1)`.
    pub(crate) fn declared(vectors: &[Vector], game: &Game) -> Result<Self> {
        // The same bounds as for the rays of a game.
        let interior = vectors.iter().filter(|it| it.x > 0 && it.y > 0);
        Game::from_moves(interior.copied(), [])?;
        Self::of(vectors.iter().map(|&it| Direction::in_game(it, game)))
    }

    /// Like [`declared`](Self::declared), with any positive weights.
    pub(crate) fn of(directions: impl IntoIterator<Item = Direction>) -> Result<Self> {
        let mut set = Self::default();
        for direction in directions {
            let vector = direction.vector;
            if vector == Vector::ROW || vector == Vector::COLUMN {
                continue;
            }
            if vector.x <= 0 || vector.y <= 0 {
                return Err(Error::input(format!(
                    "{vector} cannot be dominant: apart from (1,0) and (0,1), a dominant vector has two positive \
                     components"
                )));
            }
            if let Some(twin) = set.0.iter().find(|other| other.is_parallel_to(&direction)) {
                return Err(Error::input(format!(
                    "duplicate direction: {} and {vector} are parallel, and a dominant set has one vector in each \
                     direction",
                    twin.vector
                )));
            }
            set.insert(direction);
        }
        Ok(set)
    }

    /// The moves of a game that can be dominant: of parallel ones only the shortest.
    pub(crate) fn candidates(game: &Game) -> Self {
        let mut directions = Direction::all_of(game);
        directions.dedup_by(|longer, shorter| longer.is_parallel_to(shorter));
        Self(directions)
    }

    pub(crate) fn directions(&self) -> &[Direction] {
        &self.0
    }

    /// The directions that `other` lacks.
    pub(crate) fn without(&self, other: &Self) -> Vec<&Direction> {
        self.0.iter().filter(|it| !other.0.contains(it)).collect()
    }

    /// All dominant vectors, rows and columns too, by increasing slope.
    pub(crate) fn vectors(&self) -> Vec<Vector> {
        let interior = self.0.iter().map(|direction| direction.vector);
        chain!([Vector::ROW], interior, [Vector::COLUMN]).collect()
    }

    pub(super) fn slopes<T: Scalar>(&self, bits: u32) -> Vec<T> {
        Vec::from_iter(self.0.iter().map(|it| T::from_rational(&it.slope(), bits)))
    }

    pub(crate) fn beams(&self) -> usize {
        self.0.len() + 1
    }

    /// About how many bits it takes to write the vectors down.
    pub(crate) fn height(&self) -> u32 {
        let bits = |it: &Direction| (it.vector.x + it.vector.y).ilog2();
        self.0.iter().map(bits).sum()
    }

    /// Whether swapping the piles maps the set to itself.
    pub(crate) fn is_symmetric(&self) -> bool {
        std::iter::zip(&self.0, self.0.iter().rev()).all(|(direction, mirror)| {
            direction.vector.mirror().cmp_slope(mirror.vector).is_eq()
                && mirror.weight == &direction.weight * &direction.slope()
        })
    }

    /// How many of the lowest slopes determine the solution.
    pub(crate) fn unknowns(&self) -> usize {
        self.beams() / if self.is_symmetric() { 2 } else { 1 }
    }

    /// The beam in whose range a direction lies: the number of dominant directions below it.
    pub(crate) fn beam_around(&self, direction: &Direction) -> usize {
        self.0
            .partition_point(|other| other.vector.cmp_slope(direction.vector).is_lt())
    }

    pub(super) fn insert(&mut self, direction: Direction) {
        self.0.insert(self.beam_around(&direction), direction);
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.0.remove(index);
    }
}

/// Refuses a game with moves or rules that Theorem 1 has no term for.
pub(crate) fn require_lines(game: &Game) -> Result<()> {
    // Blocking puts several P-positions on a line where the theorem counts one.
    if game.is_blocking() {
        return game.require_plain("Theorem 1");
    }
    game.moves().try_for_each(|kind| match kind {
        MoveKind::Ray(_) | MoveKind::Single(_) | MoveKind::Band(_) => Ok(()),
        MoveKind::Cone { .. } => Err(Error::undecided(format!(
            "the moves of {game} fill a cone, and Theorem 1 is about moves along lines"
        ))),
    })
}
