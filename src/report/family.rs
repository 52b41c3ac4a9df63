//! The solution of a family in each output format.

use super::document::{Document, Formula, labelled, signed_words, wrap};
use super::grounds::Grounds;
use super::{display, script, tex};
use crate::algebra::Notation;
use crate::algebra::multivariate::{Order, Polynomial};
use crate::algebra::notation::sum;
use crate::evidence::{HOLLADAY, Qualified};
use crate::solve::family::{FamilyPolynomial, FamilySolution};

/// The polynomials, the densities and what they rest on. A script defines `slope_polynomials` in
/// `x` and the parameters, and the function `densities` of the slopes and the parameters.
pub fn render(answer: &Qualified<FamilySolution>, notation: Notation) -> String {
    let (solution, mut out) = (&answer.result, Document::new(notation));
    match notation {
        Notation::Text => write_text(&mut out, solution).remarks(&grounds(answer)),
        Notation::Latex => write_latex(&mut out, solution).remarks(&grounds(answer)),
        Notation::Gp | Notation::Sage => {
            out.quote(&format!("{} with {}", solution.family, solution.range));
            write_script(out.remarks(&grounds(answer)), solution)
        }
    };
    out.finish()
}

fn grounds(answer: &Qualified<FamilySolution>) -> Grounds {
    let mut grounds = Grounds::default();
    if let Some(convention) = answer.result.convention {
        grounds.add("convention", convention);
    }
    let meaning = "found by exact elimination, and irreducible; for special values they may factor";
    let guarantee = answer.result.guarantee;
    grounds.add("guarantee", format!("{guarantee}: {meaning}"));
    let standing = match answer.assumptions[..] {
        [] => format!("follow these numbers, by {HOLLADAY}"),
        _ => "are not proved to follow these numbers".into(),
    };
    grounds.add("the games", standing);
    grounds.assume(&answer.assumptions);
    grounds
}

fn vectors(solution: &FamilySolution) -> Vec<String> {
    let vectors = solution.dominant.iter();
    vectors.map(|[x, y]| format!("({x},{y})")).collect()
}

/// The lower beam whose slope is the reciprocal of this one's, if there is one. Both count from 1.
fn mirror(solution: &FamilySolution, beam: usize) -> Option<usize> {
    (beam > solution.unknowns).then(|| solution.beams.len() + 1 - beam)
}

/// The terms in `x` from the highest down.
fn terms(notation: Notation, polynomial: &FamilyPolynomial, x: &str) -> Vec<String> {
    let written = |it: &Polynomial| notation.terms_of(it, &polynomial.parameters, Order::Lex);
    let term = |(power, coefficient): (usize, &Polynomial)| {
        let is_negative = coefficient.terms_in(Order::Lex)[0]
            .coefficient
            .is_negative();
        let size = match is_negative {
            true => written(&-coefficient),
            false => written(coefficient),
        };
        let size = match &size[..] {
            [only] => only.clone(),
            _ => format!("({})", size.join(" ")),
        };
        (is_negative, notation.monomial(&size, [(x, power)]))
    };
    let by_power = polynomial.by_power.iter().enumerate().rev();
    sum(by_power.filter(|(_, it)| !it.is_zero()).map(term))
}

/// A quadratic's positive root.
fn radical(notation: Notation, polynomial: &FamilyPolynomial) -> Option<String> {
    let written = |part| notation.terms_of(&part, &polynomial.parameters, Order::Lex);
    let [whole, radicand, bottom] = polynomial.positive_root()?.map(|it| written(it).join(" "));
    let top = format!("{whole} + {}", notation.square_root(&radicand));
    Some(notation.fraction(&top, &bottom))
}

fn write_text<'a>(out: &'a mut Document, solution: &FamilySolution) -> &'a mut Document {
    let (family, range, beams) = (&solution.family, &solution.range, &solution.beams);
    out.quote(&format!("{family} with {range}: {} beams", beams.len()));
    out.verbatim(&labelled("dominant", &vectors(solution).join(" ")));
    for (index, beam) in (1..).zip(beams) {
        let reciprocal = mirror(solution, index).map_or(String::new(), |it| format!(" = 1/s{it}"));
        let terms = terms(Notation::Text, &beam.slope, "x");
        out.gap();
        if let Some(radical) = radical(Notation::Text, &beam.slope) {
            out.quote(&format!("s{index}{reciprocal} = {radical}, a root of"));
            out.verbatim(&wrap("    ", terms));
        } else if reciprocal.is_empty() {
            let degree = beam.slope.degree();
            let lead = format!("s{index} is a root of this polynomial of degree {degree}");
            out.quote(&lead);
            for term in terms {
                let (sign, size) = term.split_at(if term.starts_with(['+', '-']) { 2 } else { 0 });
                out.verbatim(&wrap(&format!("  {sign:2}"), signed_words(size)));
            }
        } else {
            out.quote(&format!(
                "s{index}{reciprocal}, whose polynomial has the same coefficients in reverse"
            ));
        }
    }
    out.gap();
    for (index, beam) in (1..).zip(beams) {
        out.verbatim(&format!("δ{index} = {}\n", beam.density));
    }
    out.gap()
}

/// The equations that the polynomials are derived from.
pub fn explanation(solution: &FamilySolution, notation: Notation) -> String {
    let mut out = Document::new(notation);
    let slopes = (1..=solution.unknowns).map(|beam| out.variable(&format!("s{beam}")));
    let names: Vec<String> = slopes.chain(solution.parameters.iter().cloned()).collect();
    let equation = |polynomial| Formula::zero(notation.terms_of(polynomial, &names, Order::Lex));
    out.heading("Derivation")
        .prose(
            "With these densities, the beams below each dominant vector fill its lines, and the \
             product of the slopes is that of the vectors' slopes. Cleared of denominators, the \
             distinct equations are:",
        )
        .lead_in(solution.equations.iter().map(equation))
        .gap()
        .prose(
            "For each slope, resultants eliminate the others. Factors that would put a slope at 0, \
             at $-1$, on a dominant vector or on another slope are divided out, as are factors in \
             the parameters alone. What remains is irreducible, since it is so for \
             one choice of the parameters.",
        );
    out.finish()
}

fn write_latex<'a>(out: &'a mut Document, solution: &FamilySolution) -> &'a mut Document {
    out.verbatim(&format!(
        "% Needs amsmath.\nLet ${}$. The equations of {}, with the dominant vectors ${}$,\n\
         give slopes that satisfy\n",
        solution.range.replace(">=", "\\ge"),
        display::game(&solution.family),
        vectors(solution).join("$, $"),
    ));
    let slopes = (1..).zip(&solution.beams).map(|(index, beam)| {
        let name = format!("s_{{{index}}}");
        let reciprocal = || mirror(solution, index).map(|lower| format!("1/s_{{{lower}}}"));
        match radical(Notation::Latex, &beam.slope).or_else(reciprocal) {
            Some(value) => Formula::new(name, "=", vec![value]),
            None => Formula::zero(terms(Notation::Latex, &beam.slope, &name)),
        }
    });
    let densities = (1..).zip(&solution.beams).map(|(index, beam)| {
        let (top, bottom) = beam.density.split_once(")/(").expect("it is a quotient");
        // A single factor needs no brackets above the line.
        let top = match top.contains('*') {
            true => format!("{top})"),
            false => top[1..].into(),
        };
        let [top, bottom] = [&top, &bottom[..bottom.len() - 1]].map(tex::math);
        let value = Notation::Latex.fraction(&top, &bottom);
        Formula::new(format!("\\delta_{{{index}}}"), "=", vec![value])
    });
    out.formulas(slopes)
        .prose("and the densities")
        .formulas(densities)
}

fn write_script<'a>(out: &'a mut Document, solution: &FamilySolution) -> &'a mut Document {
    let (notation, parameters) = (out.notation, solution.parameters.join(", "));
    let beams = || solution.beams.iter();
    let slopes = String::from_iter((1..=beams().len()).map(|beam| format!("s{beam}, ")));
    let densities = script::list(beams().map(|beam| beam.density.clone()));
    let polynomials = beams().map(|beam| terms(notation, &beam.slope, "x").join(" "));
    if notation == Notation::Sage {
        let ring = format!("x, {parameters} = PolynomialRing(ZZ, \"x, {parameters}\").gens()\n");
        out.verbatim(&ring);
    }
    out.define("slope_polynomials", polynomials);
    out.verbatim(&match notation {
        Notation::Gp => format!("densities({slopes}{parameters}) = {{{densities}}};\n"),
        _ => format!("densities = lambda {slopes}{parameters}: {densities}\n"),
    })
}
