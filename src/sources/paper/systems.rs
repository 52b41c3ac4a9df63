//! The systems of Section 3.2 that need Gröbner bases.

use super::comparing::{Point, expanded, slopes_of, solved, solver, univariate};
use super::printed::formulas;
use crate::claim::{Sheet, listed};
use crate::evidence::SystemEvidence;
use crate::evidence::check::{Check, Prediction, Verdict, check};
use crate::game::{Vector, parse_vectors};
use crate::solve::family::solve_family;
use crate::solve::splitting::splitting;
use crate::solve::system_file::{Outcome, SystemFile, bundled};
use crate::{Control, Error, Number, Result, Solution};

/// As in Figures 3 and 5.
const COLUMNS: u64 = 100_000;
const SPIRAL_PIECES: u64 = 20_000;
const TWO_SLOPES: &[&str] = &["s1", "s2"];

pub(super) fn measured(solution: &Solution, columns: u64, control: &Control) -> Result<Check> {
    let prediction = Prediction::from(solution);
    check(solution.game(), &prediction, columns, control)
}

impl Sheet {
    fn experiment(&mut self, verdict: Verdict) {
        self.claim("the sieve", "matches the slopes")
            .judged(verdict, verdict == Verdict::Agrees);
    }

    /// The decimals printed for the measured slopes, from that of the beam `first` on.
    fn measured_slopes(&mut self, whose: &str, first: usize, printed: &str, check: &Check) {
        for (number, printed) in (first..).zip(printed.split(' ')) {
            let slope = check.beams.get(number - 1).and_then(|it| it.slope.measured);
            self.claim(format!("s{number} {whose}"), printed)
                .rounds(slope.unwrap_or(f64::NAN));
        }
        self.experiment(check.verdict);
    }

    /// The stages by which the paper brings the system of a game to polynomials.
    fn derivation(&mut self, game: &str, point: &Point) {
        for (what, stage) in [
            ("the system", "system"),
            ("the densities", "densities"),
            ("the system in the slopes", "substituted"),
            ("cleared of denominators", "cleared"),
        ] {
            self.equations(what, &format!("{game}-{stage}"), point);
        }
    }
}

pub(super) fn gdwn_12(out: &mut Sheet, control: &Control) -> Result<()> {
    let solution = solved("(1,2)GDWN", control)?;
    let point = Point::of(&solution);
    out.claim("dominant vectors", "(1,0), (2,1), (1,1), (1,2), (0,1)")
        .equals(listed(solution.dominant()));
    out.derivation("gdwn-12", &point);
    out.equations("with s3 = 1/s2 and s4 = 1/s1", "gdwn-12-symmetric", &point);
    let [wholes, parts] = ["gdwn-12-symmetric", "gdwn-12-divided"].map(formulas);
    for (number, (whole, part)) in (1..).zip(wholes.iter().zip(parts)) {
        let product = expanded(&format!("(1 - s1)*({part})"), TWO_SLOPES)?;
        out.claim(format!("1 − s1 times quotient {number}"), whole)
            .is_polynomial(&product, TWO_SLOPES)?;
    }
    out.groebner_basis(["gdwn-12-divided", "gdwn-12-basis"], TWO_SLOPES, control)?;
    let eliminant = univariate(&formulas("gdwn-12-basis")[1], "s2")?;
    let mut factors = eliminant.irreducible_factors(control)?;
    factors.sort_by_key(|factor| (factor.degree(), factor.coefficients().to_vec()));
    out.claim("factors of element 2", listed(formulas("gdwn-12-factors")))
        .equals(listed(factors.iter().map(|factor| factor.display("s2"))));
    out.minimal_polynomials("gdwn-12-minimal", slopes_of(&solution))?;
    out.slopes("0.444894166 0.676681656 1.477799775 2.247725583", &solution);
    let check = measured(&solution, 10 * COLUMNS, control)?;
    out.measured_slopes("as Larsson measured it", 3, "1.478 2.247", &check);
    Ok(())
}

pub(super) fn gdwn_ab(out: &mut Sheet, control: &Control) -> Result<()> {
    let family = solve_family(&"(a,b)GDWN".parse()?, control)?;
    let (lowest, second) = (&family.beams[0].slope, &family.beams[1].slope);
    let (claimed, found) = (formulas("gdwn-ab-coefficients"), second.coefficients());
    out.claim("degree of s2", claimed.len() - 1)
        .equals(second.degree());
    for (printed, (power, computed)) in claimed.iter().zip(found.iter().enumerate().rev()) {
        out.claim(format!("coefficient of x^{power}"), printed)
            .is_polynomial(computed, &["a", "b"])?;
    }
    out.claim("degree of s1", "at most 8")
        .judged(lowest.degree(), lowest.degree() <= 8);
    Ok(())
}

pub(super) fn gdn_12(out: &mut Sheet, control: &Control) -> Result<()> {
    let solution = solved("(1,2)GDN", control)?;
    out.derivation("gdn-12", &Point::of(&solution));
    let names = ["s1", "s2", "s3"];
    out.groebner_basis(["gdn-12-cleared", "gdn-12-basis"], &names, control)?;
    out.minimal_polynomials("gdn-12-minimal", slopes_of(&solution))?;
    out.slopes("0.610722699 1.469343290 2.228756687", &solution);
    let check = measured(&solution, COLUMNS, control)?;
    out.measured_slopes("in Figure 3", 1, "0.61 1.47 2.23", &check);
    Ok(())
}

pub(super) fn gdwn_13(out: &mut Sheet, control: &Control) -> Result<()> {
    let vectors = splitting(&"wythoff".parse()?, 3, control)?.vectors;
    let splits = vectors.iter().any(|each| each.vector == Vector::new(1, 3));
    out.claim("(1,3) splits Wythoff Nim", "no")
        .equals(if splits { "yes" } else { "no" });
    let mistaken = solver()
        .dominant(parse_vectors("(1,1)(1,3)(3,1)")?)
        .solve_equations(&"(1,3)GDWN".parse()?, control)?;
    out.minimal_polynomials("gdwn-13-minimal", slopes_of(&mistaken))?;
    out.slopes("0.3846", &mistaken);
    let lowest = mistaken.beams().first();
    let density = lowest.map_or(f64::NAN, |beam| beam.density.to_f64());
    out.claim("δ1", "negative")
        .judged(format!("{density:.9}"), density < 0.0);
    let dominant = listed(solved("(1,3)GDWN", control)?.dominant());
    let is_wythoffs = dominant == "(1,0), (1,1), (0,1)";
    out.claim("the true dominant vectors", "(1,0), (0,1)")
        .equals(dominant)
        .erratum("(1,1) is dominant too, as in Wythoff Nim.", is_wythoffs);
    Ok(())
}

pub(super) fn spiral_queens(out: &mut Sheet, control: &Control) -> Result<()> {
    let text = bundled("spiral-queens").expect("the file is bundled");
    let Outcome::System(answer) = text.parse::<SystemFile>()?.solve(&solver(), control)? else {
        return Err(Error::input("the spiral queens' file must give equations"));
    };
    out.claim("valid solutions of 8 equations", 1)
        .equals(answer.solutions.len());
    let Some(found) = answer.solutions.first() else {
        return Ok(());
    };
    let mut point = Point::default();
    for (name, number) in &found.values {
        point.add(name.clone(), number);
    }
    let symmetry = "symmetry, and the system with it";
    out.equations(symmetry, "spiral-symmetric", &point);
    out.equations("the densities", "spiral-densities", &point);
    out.equations("cleared of denominators", "spiral-cleared", &point);
    out.groebner_basis(["spiral-cleared", "spiral-basis"], TWO_SLOPES, control)?;
    let slopes = TWO_SLOPES.iter().filter_map(|name| found.value(name));
    out.minimal_polynomials("spiral-minimal", slopes)?;

    let root = 3.0 * 33_f64.sqrt();
    let tribonacci = (1.0 + (19.0 - root).cbrt() + (19.0 + root).cbrt()) / 3.0;
    for (name, printed, value) in [
        ("s1", "ψ = (1 + ∛(19 − 3√33) + ∛(19 + 3√33))/3", tribonacci),
        ("s2", "−1/ψ", -1.0 / tribonacci),
    ] {
        let slope = found.value(name).map_or(f64::NAN, Number::to_f64);
        out.claim(name, printed)
            .judged(format!("{slope:.12}"), (slope - value).abs() < 1e-13);
    }
    let placed = SystemEvidence::gather(answer, Some(SPIRAL_PIECES), control)?;
    out.experiment(placed.fit().map_or(Verdict::Inconclusive, |it| it.verdict));
    Ok(())
}
