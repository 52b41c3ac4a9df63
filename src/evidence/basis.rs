//! The grounds on which a game may be said to follow some slopes, and what each takes on trust.

use itertools::{Itertools, chain};
use serde::Serialize;

use super::check::{self, Check, Verdict};
use crate::game::{Convention, Game, MoveKind, Vector};
use crate::prove::Proof;
use crate::text::grouped;
use crate::{Control, Result, Solution};

/// The fewest columns on which the sieve may vouch for a game that no theorem covers.
const MIN_COLUMNS: u64 = 1_000_000;
/// It also needs this many times the size of the moves, since a long move acts late and seldom.
const MIN_COLUMNS_IN_MOVES: u64 = 2000;
/// A run that is estimated to take longer is cut short, and vouches for nothing.
const MAX_SECONDS: f64 = 5.0;

pub(super) const NICE: &str =
    "the game is nice (Carter, Theorem 1), which is unproved for most games";
pub(crate) const NO_EQUATIONS: &str = "Theorem 1 does not cover blocking";
pub(crate) const HOLLADAY: &str = "Holladay's theorem (1968)";
const FRAENKEL: &str = "Fraenkel's theorem (1998)";

/// The ground on which a game is said to follow some slopes.
#[derive(Clone, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// This proof from the rules shows that the game follows the solution of its equations.
    Proved(Box<Proof>),
    /// This proof shows that the game follows other lines. They take the place of the solution's,
    /// and nothing that is derived from the equations holds.
    #[strum(serialize = "proved")]
    Corrected(Box<Proof>),
    /// Theorem 1 covers games of this kind, if they are *nice*: Carter's word for a game whose
    /// P-positions approach lines.
    Nice,
    /// This published theorem gives the P-positions of every game of the kind.
    Published(&'static str),
    /// No theorem covers the game, but this run of the sieve bears the equations out.
    Sieved(Box<Check>),
    /// No theorem covers the game, and the sieve does not bear the equations out. Their solution
    /// must not be given as the game's.
    Measured(Measurement),
    /// The dominant vectors were declared, and are not the game's.
    Declared,
}

/// The slopes that the sieve shows, for a game that the equations do not describe.
#[derive(Clone, Debug)]
pub struct Measurement {
    /// What the sieve says of the equations: never [`Verdict::Agrees`].
    pub verdict: Verdict,
    /// The number of columns sieved.
    pub columns: u64,
    /// Why there is no exact answer, as a clause.
    pub reason: String,
    /// The positions between each two dominant directions of the equations, where there are any;
    /// without equations, the beams that were fitted.
    pub beams: Vec<MeasuredBeam>,
    /// Without equations, how well those lines fit.
    pub(crate) fit: Option<Box<Check>>,
}

/// What a finite run shows of a beam.
#[derive(Clone, Debug, Serialize)]
pub struct MeasuredBeam {
    /// `Σy / Σx` over the positions; for a blocking game, that of the best line.
    pub slope: f64,
    /// The positions for each column.
    pub density: f64,
    /// What else a fit says; only a blocking game has one.
    #[serde(flatten)]
    pub fitted: Option<Fitted>,
}

/// The further fields of a fitted beam.
#[derive(Clone, Debug, Serialize)]
pub struct Fitted {
    /// How far the slope may be from its limit, if the positions go on as they began.
    pub slope_uncertainty: f64,
    pub density_uncertainty: f64,
    /// A conjectured minimal polynomial of the slope, from the constant term up.
    pub candidate: Option<Vec<i64>>,
    /// Its root as people write it.
    #[serde(skip)]
    pub candidate_name: Option<String>,
}

impl Basis {
    /// The theorem that covers all games of this kind, if one does.
    pub(crate) fn of_kind(game: &Game) -> Option<Self> {
        let is_rook = |kind: &_| matches!(*kind, MoveKind::Ray(Vector::ROW | Vector::COLUMN));
        let added: Vec<MoveKind> = game.moves().filter(|kind| !is_rook(kind)).collect();
        let theorem_1_allows = |kind: &_| match kind {
            MoveKind::Ray(_) | MoveKind::Single(_) => true,
            MoveKind::Band(_) | MoveKind::Cone { .. } => false,
        };
        match added[..] {
            _ if game.is_blocking() => None,
            // Another start can make a band or a cone skip diagonals for good.
            [MoveKind::Band(_)] if game.is_plain() => Some(Self::Published(HOLLADAY)),
            [MoveKind::Cone { .. }] if game.is_plain() => Some(Self::Published(FRAENKEL)),
            _ => added.iter().all(theorem_1_allows).then_some(Self::Nice),
        }
    }

    /// For a game that no theorem covers. At least the `asked` columns are sieved.
    pub(super) fn by_sieve(solution: &Solution, asked: u64, control: &Control) -> Result<Self> {
        let game = solution.game();
        let sizes = game.moves().map(MoveKind::size);
        let largest_move = sizes.fold(check::rule_size(game), u64::max);
        let needed = MIN_COLUMNS.max(MIN_COLUMNS_IN_MOVES.saturating_mul(largest_move));
        let is_quick = |&columns: &u64| check::estimated_seconds(game, columns) <= MAX_SECONDS;
        let shorter = (0..u64::BITS).map(|halvings| MIN_COLUMNS >> halvings);
        let columns = chain!([needed], shorter).find(is_quick).unwrap_or(0);
        let run = check::check(game, &solution.into(), columns.max(asked), control)?;
        // Two beams that skip no diagonal stay beside their lines; more may approach theirs slowly.
        let is_close = run.beams.len() > 2 || run.is_bounded();
        let (verdict, finding) = match run.verdict {
            Verdict::Agrees if is_close && run.columns >= needed => {
                return Ok(Self::Sieved(Box::new(run)));
            }
            Verdict::Disagrees => run.verdict.since("the sieve disagrees with its equations"),
            _ => Verdict::Inconclusive.since("the sieve does not bear its equations out"),
        };
        let beams = run.beams.iter().filter_map(|beam| {
            Some(MeasuredBeam {
                slope: beam.slope.measured?,
                density: beam.density.measured?,
                fitted: None,
            })
        });
        Ok(Self::Measured(Measurement {
            verdict,
            columns: run.columns,
            reason: format!(
                "Theorem 1 does not cover a band or a cone beside {}, which can make it skip \
                 diagonals for good, and {finding}",
                disturbance(game)
            ),
            beams: beams.collect(),
            fit: None,
        }))
    }

    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Proved(proof) | Self::Corrected(proof) => Some(proof),
            _ => None,
        }
    }

    /// Why the equations do not describe the game, as a clause; `None` if nothing says so.
    pub fn objection(&self) -> Option<String> {
        match self {
            Self::Measured(measured) => Some(measured.reason.clone()),
            Self::Corrected(proof) => Some(format!(
                "the equations of Theorem 1 do not hold for {}, whose band skips diagonals for good; \
                 its slopes are proved from the rules to be {}",
                proof.game(),
                listed(proof.beams().iter().map(|beam| beam.slope.to_f64()))
            )),
            _ => None,
        }
    }

    /// Its name in JSON.
    pub(crate) fn name(&self) -> &'static str {
        self.into()
    }

    /// What it takes for Theorem 1 to hold beyond the normal play that it speaks of.
    pub(crate) fn rule_assumptions(game: &Game) -> impl Iterator<Item = String> {
        let start = game.convention() == Convention::Misere || !game.ending().is_empty();
        let value = matches!(game.convention(), Convention::Value(_));
        let clauses = chain!(
            start.then_some("another start changes nothing in the limit"),
            value.then_some("the positions of each Grundy value fill the same lines as those of 0")
        );
        clauses.map(String::from)
    }

    /// For the beams of `solution`, which are those of the equations unless there is a proof.
    pub(super) fn assumptions(&self, solution: Option<&Solution>) -> Vec<String> {
        match (self, solution) {
            (Self::Nice, Some(solution)) => {
                let (game, idle) = (solution.game(), solution.idle_rays().iter().join(" "));
                let rays = (!idle.is_empty()).then(|| {
                    format!("rays which do not split change nothing (Conjecture 2): {idle}")
                });
                let singles = (!game.singles().is_empty())
                    .then(|| "single moves change nothing (Conjecture 3)".into());
                chain!([NICE.into()], rays, singles, Self::rule_assumptions(game)).collect()
            }
            (Self::Sieved(run), Some(solution)) => vec![format!(
                "the {} never make the band or cone skip diagonals for good; Theorem 1 and its \
                 conjectures do not cover this, and only {} sieved columns bear it out",
                disturbance(solution.game()),
                grouped(run.columns)
            )],
            (Self::Measured(measured), _) => vec![format!(
                "the P-positions go on as in the first {} columns",
                grouped(measured.columns)
            )],
            (Self::Declared, _) => {
                vec!["the declared vectors are the game's dominant ones, which they are not".into()]
            }
            _ => Vec::new(),
        }
    }
}

/// What a game has beside its band or cone.
fn disturbance(game: &Game) -> &'static str {
    match game.is_plain() {
        true => "other moves",
        false => "other moves or rules",
    }
}

pub(super) fn listed(slopes: impl Iterator<Item = f64>) -> String {
    format!("{:.4}", slopes.format(", "))
}

pub(crate) fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at(clause.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}
