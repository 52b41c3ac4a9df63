//! Exact slopes and densities of the P-positions of Wythoff Nim and its variants.
//!
//! The P-positions of such a game tend to lie on a few lines, or *beams*. This crate finds them
//! from the system in Theorem 1 of Daniel Carter's *Various Variants of Wythoff Nim* (2022), holds
//! them against P-positions that it sieves from the rules, and for many games proves them. It
//! never prints or exits.
//!
//! # Find the slopes of a game
//!
//! A [`Game`] is parsed from its name. Its [`Solution`] has a [`Beam`](solve::Beam) for each line,
//! whose slope and density are each a [`Number`]. The [`Guarantee`] says what their minimal
//! polynomials rest on.
//!
//! ```
//! let solution = slopes::solve(&"wythoff".parse()?)?;
//! let golden = &solution.beams()[1].slope;
//! assert_eq!(golden.decimal(), "1.6180339887498948482");
//! assert_eq!(golden.minimal_polynomial().unwrap(), [-1, -1, 1].map(Into::into));
//! assert_eq!(solution.guarantee(), slopes::Guarantee::Proved);
//! # Ok::<(), slopes::Error>(())
//! ```
//!
//! A game can also be built from its rays and single moves, and a [`Solver`] has the options.
//!
//! ```
//! use slopes::{Control, Game, Method, Solver, Vector};
//!
//! let game = Game::from_moves([Vector::new(1, 1), Vector::new(1, 2)], [])?;
//! assert_eq!(game.to_string(), "(1,2)GDN");
//! let solver = Solver::new().method(Method::Numeric).digits(5);
//! assert_eq!(solver.solve(&game, &Control::new())?.beams()[0].slope.decimal(), "0.61072");
//! # Ok::<(), slopes::Error>(())
//! ```
//!
//! # See whether the P-positions follow them
//!
//! The theorem assumes that they do, and in some games they do not. [`evidence::Evidence`] is a
//! solution together with its [`Basis`](evidence::Basis) and what it assumes, as `slopes solve`
//! prints it. [`check`](evidence::check::check) measures.
//!
//! ```
//! use slopes::evidence::check::{Check, Prediction, Verdict, check};
//! use slopes::evidence::{Basis, Evidence};
//!
//! let game = "(3,5)GDWN".parse()?;
//! let evidence = Evidence::of(&game)?;
//! assert!(matches!(evidence.basis(), Basis::Nice));
//! assert!(evidence.assumes()[0].starts_with("The game is nice"));
//!
//! let prediction = Prediction::from(evidence.solution().unwrap());
//! let measured: Check = check(&game, &prediction, 1_000_000, &slopes::Control::new())?;
//! assert_eq!(measured.verdict, Verdict::Oscillates);
//! # Ok::<(), slopes::Error>(())
//! ```
//!
//! # Prove that they do
//!
//! A [`Proof`](prove::Proof) bounds the distance of every P-position from its line. Its certificate
//! is checked again with no search.
//!
//! ```
//! use slopes::prove::{BoundedBeam, Prover, Verdict, prove, verify};
//!
//! let control = slopes::Control::new();
//! let proof = Prover::new().digits(5).prove(&"maharaja".parse()?, &control)?;
//! let BoundedBeam { slope, offset: [least, greatest], .. } = &proof.beams()[1];
//! println!("{least} ≤ y − {slope}·x ≤ {greatest}");
//!
//! let mut certificate = Vec::new();
//! proof.certificate().unwrap().write(&mut certificate)?;
//! assert!(verify(str::from_utf8(&certificate).unwrap(), &control)?.is_ok());
//! assert_eq!(prove(&"(1,2)GDWN".parse()?)?.verdict(), Verdict::Open);
//! # Ok::<(), slopes::Error>(())
//! ```
//!
//! # Describe them exactly
//!
//! A [`Description`](describe::Description) has the period, recurrence, morphism and dictionary
//! that could be proved. A [`Describer`](describe::Describer) has the options.
//!
//! ```
//! use slopes::describe::{Describer, describe};
//!
//! let game = "1-Wythoff+(2,4)(4,2)".parse()?;
//! assert_eq!(describe(&game)?.recurrence.unwrap().formula, "2A + n");
//!
//! let describer = Describer { max_memory: Some(100_000_000), ..Describer::default() };
//! let found = describer.describe(&game, &slopes::Control::new())?;
//! assert_eq!(found.known_as.unwrap().to_string(), "(2,1)-Wythoff");
//! # Ok::<(), slopes::Error>(())
//! ```
//!
//! # List P-positions, or find the beams in your own
//!
//! A [`Sieve`](sieve::Sieve) gives the height of each column's P-position, from the rules alone.
//! [`fit`](fit::fit) takes any [`PositionList`](positions::PositionList).
//!
//! ```
//! use slopes::fit::{Beam, Fit, Pattern, fit};
//! use slopes::{positions::PositionList, sieve::Sieve};
//!
//! let heights = Sieve::new(&"(1,2)GDN".parse()?, 100_000)?;
//! let found: Fit = fit(&PositionList::new((0..).zip(heights))?, &slopes::Control::new())?;
//! assert_eq!((found.verdict, found.beams.len()), (Pattern::Lines, 3));
//! let Beam { slope, slope_uncertainty, .. } = found.beams[0];
//! assert!((slope - 0.61072).abs() < slope_uncertainty + 1e-5);
//! # Ok::<(), slopes::Error>(())
//! ```
//!
//! # Stop long work
//!
//! Whatever may take long is given a [`Control`], which carries a deadline, cancellation and a
//! listener for [`Progress`]. Parallel work runs on rayon's current thread pool. Every failure is
//! an [`Error`], in this crate's [`Result`].
//!
//! ```
//! use slopes::{Control, Error, Progress, Solver};
//!
//! let control = Control::new()
//!     .with_progress(|now: Progress| eprintln!("{}: {}", now.stage, now.done))
//!     .with_timeout(std::time::Duration::from_millis(1));
//! let answer = Solver::new().solve(&"(1,2)(2,3)(3,5)GDWN".parse()?, &control);
//! assert!(matches!(answer, Err(Error::Timeout)));
//! # Ok::<(), slopes::Error>(())
//! ```
//!
//! # What is promised
//!
//! The items on this page keep working in later releases. Types marked `#[non_exhaustive]` may
//! grow, limits may rise, and the wording of messages may change. Big numbers are those of
//! `num-bigint` 0.4 and `num-rational` 0.4, also with the feature `gmp`, which only makes the
//! arithmetic inside run on GMP.
//!
//! Surveys, pictures, system files and the other jobs are promised through the `slopes` command and
//! the Python package. The modules behind them are hidden here, and may change.

pub mod describe;
pub mod evidence;
pub mod fit;
pub mod positions;
pub mod prove;
pub mod sieve;
pub mod solve;

// Not promised. The binary, the Python package, the benchmarks and the fuzzers are crates of their own.
#[doc(hidden)]
pub mod algebra;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod play;
#[cfg(feature = "plot")]
#[doc(hidden)]
pub mod plot;
#[doc(hidden)]
pub mod report;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod request;
#[doc(hidden)]
pub mod sequence;
#[doc(hidden)]
pub mod sources;
#[doc(hidden)]
pub mod survey;

mod arith;
mod claim;
mod control;
mod error;
mod memory;
mod numeric;
mod relatives;
mod text;
mod theory;
mod two_pile;

#[doc(inline)]
pub use algebra::{Guarantee, Number};
pub use control::{Control, Progress};
pub use error::{Error, Result};
#[doc(inline)]
pub use evidence::solve;
#[doc(inline)]
pub use game::{Game, Vector};
#[doc(inline)]
pub use solve::{Method, Solution, Solver};
