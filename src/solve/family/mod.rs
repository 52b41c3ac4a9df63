//! The slopes of a whole family of games at once, as roots of polynomials in its parameters.
//!
//! A family's `shape` gives Theorem 1's system with letters in it, and resultants `eliminate` all
//! slopes but one.

mod eliminate;
mod polynomial;
mod shape;
#[cfg(test)]
mod tests;

use serde::Serialize;

use crate::algebra::Guarantee;
use crate::algebra::expr::Expr;
use crate::algebra::multivariate::{Polynomial, fraction, parse_expression};
use crate::game::Family;
use crate::theory::Formulas;
use crate::{Control, Error, Result};
use eliminate::{coefficients_in, eliminate};
pub use polynomial::FamilyPolynomial;
use shape::Shape;

/// What Theorem 1 gives for every member of a family in which all the listed vectors are dominant.
/// Its JSON form is that of `slopes solve` for a family.
#[derive(Clone, Debug, Serialize)]
pub struct FamilySolution {
    /// The family's name, in the letters of the polynomials.
    pub family: String,
    /// The names of its parameters, which are integers.
    pub parameters: Vec<String>,
    /// The values that they may take, such as `0 < a < b`.
    pub range: String,
    /// What the parameter means, if authors differ on that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub convention: Option<&'static str>,
    /// What stands behind the polynomials.
    pub guarantee: Guarantee,
    /// The vectors that are assumed to be dominant, by increasing slope.
    pub dominant: Vec<[String; 2]>,
    /// The beams, by increasing slope.
    pub beams: Vec<FamilyBeam>,
    /// How many of the lowest slopes determine the others, which are their reciprocals.
    #[serde(skip)]
    pub(crate) unknowns: usize,
    /// The equations, cleared of denominators, in the parameters and the lowest slopes.
    #[serde(skip)]
    pub(crate) equations: Vec<Polynomial>,
}

/// One line of P-positions, throughout a family.
#[derive(Clone, Debug, Serialize)]
pub struct FamilyBeam {
    /// The slope's minimal polynomial over the rational functions in the parameters.
    pub slope: FamilyPolynomial,
    /// The density as a rational expression in the parameters and the slopes `s1`, `s2`, ….
    pub density: String,
}

/// Derives the polynomial of each slope from Theorem 1's system, with the parameters as letters.
///
/// Resultants eliminate the other slopes, and only factors that no valid solution makes zero are
/// divided out. So each polynomial vanishes at its slope in every member with these dominant vectors.
pub fn solve_family(family: &Family, control: &Control) -> Result<FamilySolution> {
    let shape = Shape::of(family)?;
    let (family, parameters) = (&shape.family, shape.family.parameters().to_vec());
    let beams = shape.directions.len() + 1;
    let unknowns = if shape.symmetric { beams / 2 } else { beams };
    let slope_names = (1..=unknowns).map(|beam| format!("s{beam}"));
    let names: Vec<String> = slope_names.chain(parameters.iter().cloned()).collect();
    let parse = |text: &str| parse_expression(text, &names).expect("the shapes are well formed");
    let numerators = |all: &[Expr]| -> Result<Vec<Polynomial>> {
        let numerator = |it| Ok(fraction(it, names.len())?.numerator.primitive_part());
        all.iter().map(numerator).collect()
    };

    let direction = |[x, y, weight]: &[String; 3]| (parse(y) / parse(x), parse(weight));
    let (directions, weights): (Vec<_>, Vec<_>) = shape.directions.iter().map(direction).unzip();
    let formulas = Formulas::symbolic(&directions, &weights, shape.symmetric);
    let equations = numerators(&formulas.equations)?;

    // Valid slopes are positive and distinct, and avoid the directions.
    let mut nonzero: Vec<Expr> = shape.factors().iter().map(|text| parse(text)).collect();
    for (beam, slope) in formulas.slopes[..unknowns].iter().enumerate() {
        let constants = [Expr::integer(0), Expr::integer(-1)];
        let avoided = itertools::chain!(&constants, &directions, &formulas.slopes[beam + 1..]);
        nonzero.extend(avoided.map(|other| slope.clone() - other.clone()));
    }
    let mut nonzero = numerators(&nonzero)?;
    nonzero.retain(|factor| factor.degree() > 0);

    let mut slopes: Vec<FamilyPolynomial> = Vec::new();
    for (beam, slope) in names[..unknowns].iter().enumerate() {
        let others = (0..unknowns).filter(|&other| other != beam);
        let eliminant = eliminate(&equations, others, &nonzero, control)?.swap_remove(0);
        let in_parameters = |it: Polynomial| it.map_exponents(|all| all[unknowns..].into());
        let by_power = coefficients_in(&eliminant, beam).into_iter();
        let polynomial = FamilyPolynomial::new(&parameters, by_power.map(in_parameters).collect());
        if !polynomial.is_irreducible(family.sample().1, control)? {
            let message =
                format!("the eliminant of {slope} in {family} could not be shown irreducible");
            return Err(Error::limit(message));
        }
        slopes.push(polynomial);
    }
    for beam in unknowns..beams {
        slopes.push(slopes[beams - 1 - beam].reversed());
    }

    let interior = shape.directions.iter().map(|[x, y, _]| [x.as_str(), y]);
    let dominant = [["1", "0"]].into_iter().chain(interior).chain([["0", "1"]]);
    let beam = |(beam, slope)| FamilyBeam {
        slope,
        density: shape.density(beam),
    };
    Ok(FamilySolution {
        family: family.to_string(),
        parameters,
        convention: (family.to_string() == "k-Wythoff").then_some(
            "the two amounts of a move differ by at most k, as in Holladay's paper; Fraenkel's a \
             or t is k + 1",
        ),
        range: shape.range(),
        guarantee: Guarantee::Proved,
        dominant: dominant.map(|vector| vector.map(String::from)).collect(),
        beams: slopes.into_iter().enumerate().map(beam).collect(),
        unknowns,
        equations,
    })
}
