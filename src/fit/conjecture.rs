//! The exact system that measured directions suggest, as a system file, and its solution.

use std::iter::zip;

use serde::Serialize;

use super::{Beam, Direction, fraction};
use crate::evidence::GameSolution;
use crate::evidence::stability::Stability;
use crate::game::{Game, Vector};
use crate::solve::system_file::{Outcome, SystemFile};
use crate::{Control, Error, Guarantee, Number, Result, Solver, solve};

/// Exact slopes and densities that the measured ones are consistent with.
#[derive(Clone, Debug, Serialize)]
pub struct Conjecture {
    /// The text of the system file that they solve.
    pub system: String,
    /// The game whose rays are the dominant directions, if the weights are those of rays. Other
    /// games have the same equations.
    pub game: Option<Game>,
    /// What stands behind the claim that the numbers solve the system; it says nothing of the list.
    pub guarantee: Guarantee,
    /// By increasing slope.
    pub beams: Vec<solve::Beam>,
    /// Whether `game` is predicted to keep to these lines; a swing may begin after the list ends.
    pub stability: Option<Stability>,
}

/// Over two decades, a measured exponent may exceed the true one by this much.
const EXPONENT_MARGIN: f64 = 0.25;

impl Conjecture {
    /// If there is none, [`Error::Undecided`] says why.
    pub(super) fn form(
        beams: &[Beam],
        directions: &[Direction],
        control: &Control,
    ) -> Result<Self> {
        let system = system_file(directions).map_err(Error::undecided)?;
        let solve = |file: SystemFile| file.solve(&Solver::new(), control);
        let (game, stability, guarantee, exact) = match system.parse().and_then(solve) {
            Ok(Outcome::Game(solution)) => {
                let (guarantee, exact) = (solution.guarantee(), solution.beams().to_vec());
                let slopes = GameSolution::of(solution, control)?;
                let stability = slopes.quick_stability(control)?.done().cloned();
                (Some(slopes.game().clone()), stability, guarantee, exact)
            }
            Ok(Outcome::System(answer)) => {
                let values = answer.solutions.iter().take(1).flat_map(|it| &it.values);
                let values: Vec<Number> = values.map(|(_, value)| value.clone()).collect();
                let pairs = zip(values.clone(), values[values.len() / 2..].to_vec());
                let exact = pairs.map(|(slope, density)| solve::Beam { slope, density });
                (None, None, answer.guarantee, exact.collect())
            }
            Err(Error::Input(cause) | Error::Limit(cause) | Error::Undecided(cause)) => {
                let reason = format!("the system of these directions cannot be solved: {cause}");
                return Err(Error::undecided(reason));
            }
            Err(other) => return Err(other),
        };
        let fits = |(measured, exact): (&Beam, &solve::Beam)| {
            (measured.slope - exact.slope.to_f64()).abs() <= measured.slope_uncertainty
                && (measured.density - exact.density.to_f64()).abs() <= measured.density_uncertainty
        };
        if exact.len() != beams.len() || !zip(beams, &exact).all(fits) {
            return Err(Error::undecided(
                "the solution for the nearest small fractions is outside the uncertainties",
            ));
        }
        Ok(Conjecture {
            system,
            game,
            guarantee,
            beams: exact,
            stability,
        })
    }

    /// Why a distance that grows like `x^measured` speaks against it, if it does. Two beams have
    /// no growing mode, whatever their weight.
    pub(super) fn contradicted_by(&self, measured: f64) -> Option<String> {
        let forecast = self.stability.as_ref().map(|it| &it.forecast);
        let predicted = forecast.and_then(|it| it.exponent.or_else(|| Some(it.exponent_range?[1])));
        let allowed = predicted.or((self.beams.len() <= 2).then_some(0.0))?;
        (measured > allowed.max(0.0) + EXPONENT_MARGIN).then(|| {
            format!(
                "the distance grows like x^{measured:.2}, faster than the equations of these \
                 directions allow, so a beam may yet split"
            )
        })
    }
}

fn system_file(directions: &[Direction]) -> Result<String, &'static str> {
    let mut entries = String::new();
    for direction in directions {
        let Some(Vector { x: c, y: d }) = direction.vector else {
            return Err("a direction is near no small fraction");
        };
        if c == 0 || d == 0 {
            if (direction.weight - 1.0).abs() > direction.weight_uncertainty {
                return Err("the beams do not fill each row and column once, as Theorem 1 needs");
            }
            continue;
        }
        let (weight, uncertainty) = (direction.weight, direction.weight_uncertainty);
        let times = fraction::recognise(weight / c as f64, uncertainty / c as f64);
        let times = times.ok_or("a weight is near no small fraction")?;
        // The ray of m times a vector splits each of its lines into m.
        entries += &match (times.y, times.x) {
            (m, 1) => format!("    [{}, {}],\n", m.saturating_mul(c), m.saturating_mul(d)),
            (m, n) => {
                let weight = crate::arith::Rational::new(m.saturating_mul(c), n);
                format!("    {{ vector = [{c}, {d}], weight = \"{weight}\" }},\n")
            }
        };
    }
    Ok(format!(
        "# A conjecture: these directions and weights were fitted to a list of positions.\n\
         version = 1\ntitle = \"Conjectured from a list of positions\"\ndominant = [\n{entries}]\n"
    ))
}
