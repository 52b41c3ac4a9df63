//! The ways in which printed numbers and formulas are held against computed ones.

use itertools::Itertools;

use super::printed;
use crate::algebra::Number;
use crate::algebra::expr::{Balls, Evaluator, Expr};
use crate::algebra::groebner::{Engine, basis};
use crate::algebra::multivariate::{Order, Polynomial, System, fraction, parse_expression};
use crate::algebra::univariate::IntPoly;
use crate::arith::{Ball, Int};
use crate::claim::{Entry, Sheet, listed};
use crate::sieve::Sieve;
use crate::{Control, Result, Solution, Solver};

const DIGITS: u64 = 60;
const BITS: u32 = 256;
/// A formula holds if its residual is enclosed around 0 within 2 to this power, under 10⁻⁴⁵.
const RESIDUAL_POWER: i64 = -150;

pub(super) fn solver() -> Solver {
    Solver::new().digits(DIGITS).prove(true)
}

pub(super) fn solved(game: &str, control: &Control) -> Result<Solution> {
    solver().solve_equations(&game.parse()?, control)
}

/// The P-positions of the first columns.
pub(super) fn positions(game: &str, columns: u64, control: &Control) -> Result<Vec<(u64, u64)>> {
    control.check()?;
    Ok((0..).zip(Sieve::new(&game.parse()?, columns)?).collect())
}

/// The largest of some distances.
pub(super) fn farthest(distances: impl Iterator<Item = f64>) -> f64 {
    distances.map(f64::abs).fold(0.0, f64::max)
}

impl Entry {
    /// A decimal matches if it is the value rounded or cut off, as the paper mostly has it.
    pub(super) fn rounds(&mut self, value: f64) -> &mut Self {
        let places = self.printed.split('.').nth(1).map_or(0, str::len);
        let scaled = value * 10_f64.powi(places as i32);
        let digits = self.printed.replace('.', "").parse::<f64>();
        let agrees = digits.is_ok_and(|digits| [scaled.round(), scaled.trunc()].contains(&digits));
        self.judged(format!("{value:.*}", places + 3), agrees)
    }

    /// A claim about a range of cases, given the first in which it fails.
    pub(super) fn always(&mut self, range: &str, failure: Option<String>) -> &mut Self {
        match failure {
            None => self.judged(format!("holds for {range}"), true),
            Some(case) => self.judged(format!("fails for {case}"), false),
        }
    }

    /// It matches if the two are the same polynomial, however they are written.
    pub(super) fn is_polynomial(&mut self, computed: &str, names: &[&str]) -> Result<()> {
        let agrees = polynomial(&self.printed, names)? == polynomial(computed, names)?;
        self.judged(computed, agrees);
        Ok(())
    }
}

impl Sheet {
    /// The decimals printed for `s1`, `s2`, ….
    pub(super) fn slopes(&mut self, printed: &str, solution: &Solution) {
        let mut slopes = slopes_of(solution).map(Number::to_f64);
        for (number, printed) in (1..).zip(printed.split(' ')) {
            let slope = slopes.next().unwrap_or(f64::NAN);
            self.claim(format!("s{number}"), printed).rounds(slope);
        }
    }

    /// Whether all formulas of a printed group hold at `point`.
    pub(super) fn equations(&mut self, what: &str, group: &str, point: &Point) {
        let entry = self.claim(
            what,
            format!("{} equations", printed::formulas(group).len()),
        );
        match &point.violated(group)[..] {
            [] => entry.judged("hold to 45 decimals", true),
            failures => entry.judged(format!("not {}", listed(failures)), false),
        };
    }

    /// The minimal polynomials that a printed group gives for `s1`, `s2`, ….
    pub(super) fn minimal_polynomials<'a>(
        &mut self,
        group: &str,
        mut slopes: impl Iterator<Item = &'a Number>,
    ) -> Result<()> {
        for (number, printed) in (1..).zip(printed::formulas(group)) {
            let found = slopes.next().and_then(Number::polynomial);
            self.claim(format!("minimal polynomial of s{number}"), printed)
                .is_polynomial(&found.map_or("0".into(), |it| it.display("x")), &["x"])?;
        }
        Ok(())
    }

    /// The reduced lexicographic basis of one printed group, beside another that claims to be it.
    pub(super) fn groebner_basis(
        &mut self,
        groups: [&str; 2],
        names: &[&str],
        control: &Control,
    ) -> Result<()> {
        let [generators, claimed] = groups.map(printed::formulas);
        let polynomials = generators.iter().map(|formula| polynomial(formula, names));
        let system = System::new(owned(names), polynomials.try_collect()?);
        let elements = basis(&system, Order::Lex, Engine::Buchberger, control)?.elements();
        self.claim("size of the Gröbner basis", claimed.len())
            .equals(elements.len());
        for (number, (printed, computed)) in (1..).zip(claimed.iter().zip(elements.iter().rev())) {
            self.claim(format!("basis element {number}"), printed)
                .is_polynomial(computed, names)?;
        }
        Ok(())
    }
}

pub(super) fn slopes_of(solution: &Solution) -> impl Iterator<Item = &Number> {
    solution.beams().iter().map(|beam| &beam.slope)
}

/// Named numbers, at which printed formulas are evaluated.
#[derive(Default)]
pub(super) struct Point {
    names: Vec<String>,
    values: Vec<Ball>,
}

impl Point {
    pub(super) fn add(&mut self, name: String, number: &Number) {
        let (lower, upper) = number.bounds();
        self.names.push(name);
        self.values.push(Ball::spanning(lower, upper, BITS));
    }

    /// The slopes `s1`, `s2`, … and the densities `d1`, `d2`, ….
    pub(super) fn of(solution: &Solution) -> Self {
        let mut point = Self::default();
        for (number, beam) in (1..).zip(solution.beams()) {
            point.add(format!("s{number}"), &beam.slope);
            point.add(format!("d{number}"), &beam.density);
        }
        point
    }

    pub(super) fn with(mut self, name: &str, value: i64) -> Self {
        self.names.push(name.into());
        self.values.push(Ball::integer(value, BITS));
        self
    }

    /// Whether an equation, or a polynomial set to 0, holds here.
    pub(super) fn satisfies(&self, formula: &str) -> bool {
        let residual = expression(formula, &self.names)
            .ok()
            .and_then(|residual| Evaluator::new(&Balls(BITS), &self.values).value(&residual));
        residual.is_some_and(|ball| ball.contains_zero() && ball.log2_bound() < RESIDUAL_POWER)
    }

    /// The formulas of a printed group that do not hold here.
    pub(super) fn violated(&self, group: &str) -> Vec<&'static String> {
        let formulas = printed::formulas(group).iter();
        formulas.filter(|it| !self.satisfies(it)).collect()
    }
}

/// A polynomial, or the difference of an equation's sides.
fn expression(formula: &str, names: &[String]) -> Result<Expr> {
    let (left, right) = formula.split_once('=').unwrap_or((formula, "0"));
    let side = |text| parse_expression(text, names).map_err(|error| error.locate(text, 1));
    Ok(side(left)? - side(right)?)
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

/// A formula multiplied out, with its denominators cleared.
fn polynomial(formula: &str, names: &[&str]) -> Result<Polynomial> {
    Ok(fraction(&expression(formula, &owned(names))?, names.len())?.numerator)
}

/// A formula in one variable, multiplied out.
pub(super) fn univariate(formula: &str, name: &str) -> Result<IntPoly> {
    let polynomial = polynomial(formula, &[name])?;
    let mut coefficients = vec![Int::zero(); polynomial.degree() as usize + 1];
    for term in polynomial.into_terms() {
        let power = term.degree() as usize;
        coefficients[power] = term.coefficient;
    }
    Ok(IntPoly::new(coefficients))
}

/// A formula multiplied out and written in lexicographic order.
pub(super) fn expanded(formula: &str, names: &[&str]) -> Result<String> {
    let (polynomial, names) = (polynomial(formula, names)?, owned(names));
    Ok(polynomial.display(&names, Order::Lex).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::claim::Status;

    #[test]
    fn a_decimal_may_be_rounded_or_cut_but_not_wrong() {
        let mut out = Sheet::default();
        let agrees = |printed| out.claim("x", printed).rounds(1.4778).status == Status::Matches;
        let verdicts = ["1.477", "1.478", "1.476", "1.479"].map(agrees);
        assert_eq!(verdicts, [true, true, false, false]);
    }

    #[test]
    fn the_formulas_of_one_game_fail_for_another() -> Result<()> {
        let (mut out, control) = (Sheet::default(), Control::new());
        let groups = ["spiral-cleared", "gdwn-12-basis"];
        out.groebner_basis(groups, &["s1", "s2"], &control)?;
        let other = solved("(1,2)GDN_2", &control)?;
        out.equations("", "gdn-12-system", &Point::of(&other));
        out.minimal_polynomials("gdn-12-minimal", slopes_of(&other))?;
        // The two bases have the same size.
        assert!(out.0[1..].iter().all(|it| it.status == Status::Unexplained));
        Ok(())
    }
}
