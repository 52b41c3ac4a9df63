//! The equations of Theorem 1, solved. Whether a game follows them is for `evidence` to say.
//!
//! [`Solver::solve_equations`] does the work. `consistent` first finds and certifies the solution
//! numerically. The `exact` route that `plan` chooses then gives a parametrisation of all complex
//! solutions, from which the minimal polynomials of the certified one are read and checked.

mod certificate;
pub(crate) mod cone;
mod consistent;
#[doc(hidden)]
pub mod equilibrium;
mod exact;
#[doc(hidden)]
pub mod family;
mod invalid;
mod plan;
mod roots;
mod solution;
#[doc(hidden)]
pub mod splitting;
#[doc(hidden)]
pub mod system_file;
#[cfg(test)]
mod tests;

use crate::algebra::{Number, checked_digits};
use crate::game::{Game, Vector};
use crate::theory::{DominantSet, require_lines};
use crate::{Control, Error, Result};
pub(crate) use consistent::certified_solution;
pub(crate) use exact::Exact;
#[doc(hidden)]
pub use solution::Violation;
pub use solution::{Beam, Solution};

/// The significant digits of a decimal unless others are asked for.
pub(crate) const DEFAULT_DIGITS: u32 = 20;

/// How the minimal polynomials are found. Every exact method gives the same ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Method {
    /// The fastest exact method, or none if that would take more than about two minutes.
    #[default]
    Auto,
    /// Buchberger's algorithm over the rationals: the reference, and the slowest.
    Buchberger,
    /// F4 modulo primes.
    F4,
    /// All complex roots by path tracking, which exploits the system's structure.
    Roots,
    /// Certified decimals only.
    Numeric,
}

/// The choices for solving a game.
///
/// ```
/// use slopes::{Control, Solver, game::parse_vectors};
///
/// // (1,3) does not split Wythoff Nim, so declaring it dominant gives a negative density.
/// let solver = Solver::new().digits(6).dominant(parse_vectors("(1,1)(1,3)(3,1)")?);
/// let solution = solver.solve(&"(1,3)GDWN".parse()?, &Control::new())?;
/// assert!(!solution.is_valid());
/// assert_eq!(solution.beams()[0].density.decimal(), "-0.153917");
/// # Ok::<(), slopes::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    method: Method,
    digits: u64,
    prove: bool,
    dominant: Option<Vec<Vector>>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            digits: DEFAULT_DIGITS.into(),
            prove: false,
            dominant: None,
        }
    }
}

impl Solver {
    /// The automatic method, 20 digits, and a search for the dominant set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses how the minimal polynomials are found.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets the significant digits, up to [`MAX_DIGITS`](crate::algebra::MAX_DIGITS).
    pub fn digits(self, digits: u64) -> Self {
        Self { digits, ..self }
    }

    /// Asks for [`Proved`](crate::Guarantee::Proved) however long it takes. A game's polynomials are
    /// always proved, so for a game this means that decimals alone will not do.
    pub fn prove(self, prove: bool) -> Self {
        Self { prove, ..self }
    }

    /// Declares the dominant vectors instead of searching for them. `(1,0)` and `(0,1)` are implied.
    pub fn dominant(self, vectors: impl IntoIterator<Item = Vector>) -> Self {
        let dominant = Some(vectors.into_iter().collect());
        Self { dominant, ..self }
    }

    /// Solves the equations of the game, without asking whether they hold for it, as
    /// [`solve`](Self::solve) does. A declared set with no valid solution is an answer, not an
    /// error: see [`Solution::is_valid`].
    ///
    /// # Errors
    /// [`Error::Input`] for a malformed declared set or contradictory choices, [`Error::Limit`] for
    /// a system too large for the method asked for, and whatever `control` stops the work with.
    pub fn solve_equations(&self, game: &Game, control: &Control) -> Result<Solution> {
        match cone::of(game).filter(|_| self.dominant.is_none() && !game.is_blocking()) {
            Some(cone) => cone::solve(game, cone, checked_digits(self.digits)?, control),
            None => self.solve_set(game, self.declared(game)?, control),
        }
    }

    /// A blocking game has none, and declared vectors ask for them all the same.
    pub(crate) fn has_equations(&self, game: &Game) -> bool {
        !game.is_blocking() || self.dominant.is_some()
    }

    fn declared(&self, game: &Game) -> Result<Option<DominantSet>> {
        let vectors = self.dominant.as_ref();
        vectors
            .map(|it| DominantSet::declared(it, game))
            .transpose()
    }

    /// What the minimal polynomials will take, if that is more than [`Method::Auto`] allows. This
    /// finds the dominant set, which is quick beside them.
    #[doc(hidden)]
    pub fn long_estimate(&self, game: &Game, control: &Control) -> Result<Option<String>> {
        let is_patient = self.prove || !matches!(self.method, Method::Auto | Method::Numeric);
        if !is_patient || require_lines(game).is_err() {
            return Ok(None);
        }
        let candidates = self.declared(game)?;
        let candidates = candidates.unwrap_or_else(|| DominantSet::candidates(game));
        let set = certified_solution(&candidates, control)?.set;
        if self.dominant.is_some() && set != candidates {
            return Ok(None);
        }
        let plan = plan::exact(self.method, self.prove, &set)?;
        Ok(plan.and_then(|plan| plan.estimate.is_long().then(|| plan.estimate.to_string())))
    }

    /// Solves a declared set, whose weights need not be those of the game's moves, or searches.
    pub(crate) fn solve_set(
        &self,
        game: &Game,
        declared: Option<DominantSet>,
        control: &Control,
    ) -> Result<Solution> {
        let digits = checked_digits(self.digits)?;
        if self.prove && self.method == Method::Numeric {
            return Err(Error::input(
                "the numeric method gives no polynomials to prove; choose another method",
            ));
        }

        require_lines(game)?;
        let moves = DominantSet::candidates(game);
        let mut certified = certified_solution(declared.as_ref().unwrap_or(&moves), control)?;
        let mut solution = Solution::empty(game, certified.set.clone());
        if let Some(set) = declared {
            if certified.set != set {
                return invalid::examine(game, set, &certified.set, self.method, digits, control);
            }
            solution.split_by = consistent::splitters(&mut certified, game, control)?;
        }

        if let Some(plan) = plan::exact(self.method, self.prove, &solution.set)? {
            solution.exact = exact::values(&certified, &solution.set.beam_values(), plan, control)?;
        }
        let exact = solution.exact.as_ref();
        solution.method = exact.map_or(Method::Numeric, |exact| exact.method);
        solution.beams = Beam::list(solution.set.beams(), &mut |index| {
            let enclose = |bits| {
                certified.refine(bits, control)?;
                let value = certified.values().nth(index);
                Ok(value.expect("the index is that of a value").clone())
            };
            Number::new(
                enclose,
                exact.map(|it| &it.identified.values[index]),
                digits,
            )
        })?;
        if let Some(beam) = solution.richest_beam()
            && let Some(polynomial) = solution.beams[beam].slope.polynomial()
        {
            solution.galois = polynomial.galois_group(control)?;
        }
        Ok(solution)
    }
}

/// Whether a set is within the limit of the exact methods.
pub(crate) fn has_exact_route(set: &DominantSet) -> bool {
    plan::estimated_degree(set).is_some()
}
