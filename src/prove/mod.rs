//! Theorems about games: that the P-positions stay within a bounded distance of their lines.
//!
//! Such a game is *cordial*. The proof works from the rules and does not use Carter's Theorem 1: it turns
//! the game into a finite machine that reads its own output, and finds a set of states that the
//! machine never leaves. `docs/theory/proofs.md` has the argument. Wythoff Nim with sparse further
//! moves of any size also has the strip theorem of `docs/theory/strips.md`.
//!
//! `search` proposes such a set, or `file` reads one, and `check` alone turns it into a theorem: a
//! sceptic need read nothing else. `automaton` runs the machine of a proved game to list its
//! P-positions, and `numeration` does that for (s,t)-Wythoff. `lean` writes a theorem for Lean to
//! check, from the `edges` of its invariant.
//!
//! ```
//! use slopes::prove::{Verdict, prove};
//!
//! let proof = prove(&"maharaja".parse()?)?;
//! assert_eq!(proof.verdict(), Verdict::Cordial);
//! assert_eq!(proof.beams()[1].slope.decimal(), "1.6180339887498948482");
//! # Ok::<(), slopes::Error>(())
//! ```

mod answer;
mod automaton;
pub(crate) mod check;
pub(crate) mod edges;
mod family;
mod file;
pub(crate) mod lean;
mod numeration;
mod obstacle;
pub(crate) mod search;
#[cfg(test)]
pub(crate) mod tests;

use num_rational::BigRational;

use crate::algebra::checked_digits;
use crate::game::Game;
use crate::solve::{DEFAULT_DIGITS, Method, Solver};
use crate::{Control, Error, Result};
pub use answer::Verdict;
pub(crate) use automaton::within_reach;
use check::Stop;
use check::machine::further_rays;
pub use check::proof::{BoundedBeam, Proof};
use search::{BYTES_PER_SIZE, Strategy};
#[doc(hidden)]
pub use {
    answer::Extent,
    automaton::{Automaton, FarPositions},
    check::{Flaw, certificate::Certificate},
    family::FamilyTheorem,
    obstacle::{Obstacle, StatesMet},
};

/// The memory that a search may fill unless more is allowed. It also bounds the time.
pub(crate) const DEFAULT_MEMORY: u64 = 500_000_000;
/// The size of a search that would only narrow the strip theorem's bounds, if there are no
/// further rays. With them it would take seconds, so a quick one is made.
const NARROWING_SIZE: u64 = 1 << 25;

/// Tries to prove a game cordial with the default [`Prover`].
pub fn prove(game: &Game) -> Result<Proof> {
    Prover::new().prove(game, &Control::new())
}

/// The choices for a proof.
#[derive(Clone, Debug)]
#[must_use]
pub struct Prover {
    digits: u64,
    max_memory: Option<u64>,
    columns: u64,
}

impl Default for Prover {
    fn default() -> Self {
        Self {
            digits: DEFAULT_DIGITS.into(),
            max_memory: None,
            columns: 1_000_000,
        }
    }
}

impl Prover {
    /// 20 digits, a search within 500 MB, and a count of states over 10^6 columns.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the significant digits of the slopes and densities.
    pub fn digits(self, digits: u64) -> Self {
        Self { digits, ..self }
    }

    /// Sets the bytes that a search may fill. The work allowed is in proportion, and is counted,
    /// so the verdict is the same on every machine. Unless this is set, a game that the strip
    /// theorem takes gets only a short search for narrower bounds.
    pub fn max_memory(self, bytes: u64) -> Self {
        let max_memory = Some(bytes);
        Self { max_memory, ..self }
    }

    /// Sets the columns over which the states of an open game are counted; 0 counts none.
    pub fn columns(self, columns: u64) -> Self {
        Self { columns, ..self }
    }

    /// Looks for a proof. To find none is an answer, [`Verdict::Open`], and not an error.
    ///
    /// # Errors
    /// [`Error::Limit`] if the memory asked for is not there, and whatever `control` stops the
    /// work with.
    pub fn prove(&self, game: &Game, control: &Control) -> Result<Proof> {
        let Some(strips) = Certificate::by_strips(game) else {
            return self.search(game, true, control);
        };
        let digits = checked_digits(self.digits)?;
        let asked = self.max_memory.map(|bytes| bytes / BYTES_PER_SIZE);
        let usual = match further_rays(game).count() {
            0 => Some(NARROWING_SIZE),
            _ => search::quick_size(game),
        };
        let machine = search::within(game, asked.or(usual), control)?;
        // The machine also lists positions, so it wins a tie, to within the rounding.
        let rounding = BigRational::new(1.into(), 20.into());
        let narrower = machine.filter(|it| width(it) <= width(&strips) + rounding);
        Proof::cordial(narrower.unwrap_or(strips), digits, control)
    }

    fn search(&self, game: &Game, wants_narrow_bounds: bool, control: &Control) -> Result<Proof> {
        if !game.changes_only_the_start() {
            game.require_plain("the prover")?;
        }
        let digits = checked_digits(self.digits)?;
        if let Some(obstacle) = dominant_ray(game, control)? {
            return Ok(Proof::open(game, obstacle, Vec::new()));
        }
        let max_memory = self.max_memory.unwrap_or(DEFAULT_MEMORY);
        let mut strategy = Strategy::new(game, max_memory / BYTES_PER_SIZE, control);
        strategy.wants_narrow_bounds = wants_narrow_bounds;
        let found = strategy.certificate()?;
        let obstacle = match found.or_else(|why| Certificate::by_fraenkel(game).ok_or(why)) {
            Ok(certificate) => return Proof::cordial(certificate, digits, control),
            Err(obstacle) => obstacle,
        };
        let states_met = match &strategy.start {
            Some(start) => automaton::census(start, self.columns, max_memory, control)?,
            None => Vec::new(),
        };
        Ok(Proof::open(game, obstacle, states_met))
    }

    /// A proof whose automaton is wanted, so neither narrow bounds nor a count of states.
    pub(crate) fn for_automaton(&self, game: &Game, control: &Control) -> Result<Proof> {
        self.clone().columns(0).search(game, false, control)
    }

    /// The strip theorem, or else what a quick search finds.
    pub(crate) fn if_quick(&self, game: &Game, control: &Control) -> Result<Option<Proof>> {
        match Certificate::by_strips(game) {
            None => self.quick_search(game, control),
            strips => self.stated(strips, control),
        }
    }

    /// The machine's theorem, if a search of about a tenth of a second finds it.
    pub(crate) fn quick_search(&self, game: &Game, control: &Control) -> Result<Option<Proof>> {
        let found = search::within(game, search::quick_size(game), control)?;
        self.stated(found, control)
    }

    /// The strip theorem in place of a machine's proof that is too large for Lean, and the reason.
    #[doc(hidden)]
    pub fn for_lean(&self, proof: &Proof, control: &Control) -> Result<Option<(Proof, String)>> {
        let by_machine = proof.certificate().filter(|it| it.machine().is_some());
        let why = by_machine.and_then(Certificate::lean_obstacle);
        let strips = Certificate::by_strips(proof.game()).filter(|_| why.is_some());
        Ok(self.stated(strips, control)?.zip(why))
    }

    fn stated(&self, theorem: Option<Certificate>, control: &Control) -> Result<Option<Proof>> {
        let proof = |theorem| Proof::cordial(theorem, checked_digits(self.digits)?, control);
        theorem.map(proof).transpose()
    }
}

/// The sum of the widths of a theorem's strips.
fn width(theorem: &Certificate) -> BigRational {
    let lines = theorem.lines().iter();
    lines.map(|line| &line.offset[1] - &line.offset[0]).sum()
}

/// The obstacle if Theorem 1 has a ray off the diagonal part two beams, as no search could succeed.
fn dominant_ray(game: &Game, control: &Control) -> Result<Option<Obstacle>> {
    if !game.rays().iter().any(|ray| ray.is_oblique()) {
        return Ok(None);
    }
    let solver = Solver::new().method(Method::Numeric);
    let solution = match solver.solve_equations(&game.plain(), control) {
        Ok(solution) => solution,
        Err(error @ (Error::Timeout | Error::Cancelled)) => return Err(error),
        Err(_) => return Ok(None),
    };
    let ray = solution.dominant().into_iter().find(|ray| ray.is_oblique());
    Ok(ray.map(|ray| match solution.beams().len() {
        beams @ 3.. => Obstacle::ManyBeams(beams),
        _ => Obstacle::Unsupported(format!(
            "its beams are parted by {ray}, not by the diagonal"
        )),
    }))
}

/// Checks the text of a [`Certificate`], with no search, and returns its theorem or the first step
/// that fails.
///
/// # Errors
/// [`Error::Input`] if the text is no certificate at all, and whatever `control` stops the work with.
pub fn verify(text: &str, control: &Control) -> Result<Result<Proof, Flaw>> {
    match Certificate::read(text, control) {
        Ok(certificate) => Proof::cordial(certificate, DEFAULT_DIGITS, control).map(Ok),
        Err(Stop::Flaw(flaw)) => Ok(Err(flaw)),
        Err(Stop::Error(error)) => Err(error),
    }
}
