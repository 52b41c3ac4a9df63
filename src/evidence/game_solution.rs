//! Decides whether the solution of a game's equations gives its real slopes: by a quick proof, or else
//! by a theorem about games of its kind, or else by the sieve. Every command takes its slopes from here.

use super::basis::{Basis, Measurement, listed};
use super::check::Check;
use crate::prove::{BoundedBeam, Proof, Prover};
use crate::solve::{Beam, Method, Solution, Solver};
use crate::text::grouped;
use crate::theory::{Direction, DominantSet};
use crate::{Control, Error, Game, Number, Result, Vector};

/// Solves a game with the default [`Solver`].
///
/// ```
/// // The equations give 3.30278, but a proof from the rules corrects them.
/// let solution = slopes::solve(&"2-Wythoff+(1,4)(4,1)".parse()?)?;
/// assert_eq!(solution.beams()[1].slope.to_f64(), 4.0);
/// # Ok::<(), slopes::Error>(())
/// ```
///
/// # Errors
/// As for [`Solver::solve`].
pub fn solve(game: &Game) -> Result<Solution> {
    Solver::new().solve(game, &Control::new())
}

// These are not in `solve`, since they need the prover and the sieve.
impl Solver {
    /// The slopes and densities of the game. [`Evidence`](super::Evidence) also says on what ground.
    ///
    /// # Errors
    /// [`Error::Undecided`], with the measured slopes, if the equations do not describe the game
    /// and no proof gives its lines; and as for [`solve_equations`](Self::solve_equations).
    pub fn solve(&self, game: &Game, control: &Control) -> Result<Solution> {
        self.solve_game(game, control)?.solution().cloned()
    }

    /// The same with their basis.
    #[doc(hidden)]
    pub fn solve_game(&self, game: &Game, control: &Control) -> Result<GameSolution> {
        GameSolution::of(self.solve_equations(game, control)?, control)
    }
}

/// A game's slopes, and the ground on which they are the game's.
#[derive(Clone, Debug)]
pub struct GameSolution {
    game: Game,
    /// The beams of a proof that corrects the equations, or else those of the equations if there are
    /// any, even if the game does not follow them.
    pub(super) lines: Option<Solution>,
    basis: Basis,
}

impl GameSolution {
    /// Ties a solution of the equations to its game: by a quick proof, or else by a theorem about
    /// games of its kind, or else by the sieve.
    pub fn of(equations: Solution, control: &Control) -> Result<Self> {
        Self::sieving_at_least(equations, 0, control)
    }

    /// The same, with at least this many `columns` if it comes to the sieve.
    pub(crate) fn sieving_at_least(
        equations: Solution,
        columns: u64,
        control: &Control,
    ) -> Result<Self> {
        let is_the_games = equations.is_valid()
            && equations.split_by().is_empty()
            && equations.foreign_vectors().is_empty();
        let basis = if !is_the_games {
            Basis::Declared
        } else if let Some(proof) = quick_proof(&equations, control)? {
            return Self::proved(equations, proof);
        } else if let Some(theorem) = Basis::of_kind(equations.game()) {
            theorem
        } else {
            Basis::by_sieve(&equations, columns, control)?
        };
        Ok(Self::new(equations, basis))
    }

    fn new(lines: Solution, basis: Basis) -> Self {
        let (game, lines) = (lines.game().clone(), Some(lines));
        Self { game, lines, basis }
    }

    /// For a game that has no equations.
    pub(crate) fn measured(game: &Game, measurement: Measurement) -> Self {
        let (game, lines, basis) = (game.clone(), None, Basis::Measured(measurement));
        Self { game, lines, basis }
    }

    /// The answer in the light of a longer search, which may have found a theorem.
    pub(crate) fn with_proof(self, proof: Proof) -> Result<Self> {
        match self.lines {
            Some(equations) if proof.obstacle().is_none() && self.basis.proof().is_none() => {
                Self::proved(equations, proof)
            }
            _ => Ok(self),
        }
    }

    /// With the bounds that `prove` gives. A quick proof with no machine has wider ones.
    #[cfg(feature = "plot")]
    pub(crate) fn narrowed(mut self, control: &Control) -> Result<Self> {
        if let Basis::Proved(proof) = &mut self.basis
            && proof.extent().is_none()
        {
            **proof = Prover::new().prove(&self.game, control)?;
        }
        Ok(self)
    }

    fn proved(mut solution: Solution, proof: Proof) -> Result<Self> {
        let equal = |left: &Number, right: &Number| {
            let polynomials = left.polynomial().zip(right.polynomial());
            (left.to_f64() / right.to_f64() - 1.0).abs() < 1e-14
                && polynomials.is_none_or(|(left, right)| left == right)
        };
        let mut pairs = solution.beams().iter().zip(proof.beams());
        if solution.beams().len() == proof.beams().len()
            && pairs.all(|(a, b)| equal(&a.slope, &b.slope) && equal(&a.density, &b.density))
        {
            return Ok(Self::new(solution, Basis::Proved(proof.into())));
        }
        if Basis::of_kind(solution.game()).is_some() {
            return Err(Error::bug(format!(
                "the proved slopes of {} are not those of its equations",
                solution.game()
            )));
        }
        let beam = |beam: &BoundedBeam| Beam {
            slope: beam.slope.clone(),
            density: beam.density.clone(),
        };
        solution.beams = proof.beams().iter().map(beam).collect();
        if solution.beams.len() != solution.set.beams() {
            // The diagonal parts the two beams of any proof.
            let border = (solution.beams.len() > 1).then(|| Direction::of_ray(Vector::DIAGONAL));
            solution.set = DominantSet::of(border)?;
        }
        (solution.method, solution.exact, solution.galois) = (Method::Auto, None, None);
        Ok(Self::new(solution, Basis::Corrected(proof.into())))
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// For a game that has no equations, its positions beside the lines that were fitted to them.
    pub(crate) fn fit(&self) -> Option<&Check> {
        self.exact_or_measured().err()?.fit.as_deref()
    }

    /// The beams that the game is held to follow; [`Error::Undecided`] if they are only measured.
    pub fn solution(&self) -> Result<&Solution> {
        self.exact_or_measured().map_err(|measured| {
            let slopes = listed(measured.beams.iter().map(|beam| beam.slope));
            let (game, why, columns) = (&self.game, &measured.reason, grouped(measured.columns));
            Error::undecided(match &*slopes {
                "" => why.clone(),
                _ => format!(
                    "{why}; the slopes of {game} measured on {columns} columns are {slopes}"
                ),
            })
        })
    }

    pub(crate) fn exact_or_measured(&self) -> Result<&Solution, &Measurement> {
        match &self.basis {
            Basis::Measured(measured) => Err(measured),
            _ => Ok(self.lines.as_ref().expect("exact slopes have lines")),
        }
    }

    /// The same, for whatever is derived from the equations, such as loads and modes. So it is
    /// refused too if a proof corrects them.
    pub fn equations(&self) -> Result<&Solution> {
        let solution = self.solution()?;
        let objection = self.basis.objection();
        objection.map_or(Ok(solution), |why| Err(Error::undecided(why)))
    }

    /// What is taken on trust, as clauses.
    pub(crate) fn assumptions(&self) -> Vec<String> {
        self.basis.assumptions(self.lines.as_ref())
    }
}

/// The prover takes no game whose beams are parted by another ray than the diagonal.
fn quick_proof(equations: &Solution, control: &Control) -> Result<Option<Proof>> {
    if equations.dominant().iter().any(|ray| ray.is_oblique()) {
        return Ok(None);
    }
    let prover = Prover::new().digits(significant_digits(&equations.beams()[0].slope));
    prover.if_quick(equations.game(), control)
}

fn significant_digits(number: &Number) -> u64 {
    let mantissa = number.decimal().split('e').next().unwrap_or_default();
    let digits = mantissa.trim_start_matches(['0', '.']);
    digits.matches(char::is_numeric).count() as u64
}
