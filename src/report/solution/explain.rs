//! The derivation of a solution, in the order in which the paper goes through one.

use super::text::paragraph;
use super::{Detail, Quantity};
use crate::algebra::groebner::{self, Engine};
use crate::algebra::multivariate::{Order, Polynomial, System};
use crate::algebra::univariate::IntPoly;
use crate::game::Vector;
use crate::report::number::{Style, WIDTH, abridged, shorten_digits, terms, wrap};
use crate::solve::Solution;
use crate::theory::{Balance, Side};
use crate::{Control, Error, Result};

/// The lexicographic basis is shown up to this degree; beyond it, it runs to megabytes.
const MAX_BASIS_DEGREE: usize = 70;
/// The cleared polynomials are shown up to this many unknown slopes; their terms double with each.
const MAX_CLEARED_UNKNOWNS: usize = 7;
/// An abridged polynomial keeps this many terms at each end.
const END_TERMS: usize = 2;

/// The rational system, the cleared polynomials, the Gröbner basis and the factorisation.
///
/// # Errors
/// If `control` stops the computation of the basis.
pub fn explanation(solution: &Solution, detail: Detail, control: &Control) -> Result<String> {
    let mut steps = vec![("The rational system", rational_system(solution))];
    if solution.is_symmetric() {
        steps.push(("Symmetry", symmetry(solution)));
    }
    let unknowns = solution.set.unknowns();
    match solution.system() {
        _ if unknowns == 0 => {}
        Ok(system) if unknowns <= MAX_CLEARED_UNKNOWNS => {
            steps.push(("Cleared of denominators", cleared(&system, detail)));
            steps.push((
                "The Gröbner basis",
                basis(solution, &system, detail, control)?,
            ));
        }
        Ok(_) | Err(Error::Limit(_)) => steps.push((
            "Cleared of denominators",
            prose("The polynomials are too large to show."),
        )),
        Err(error) => return Err(error),
    }
    if let Some(step) = factorisation(solution, detail) {
        steps.push(("The factorisation", step));
    }
    Ok((1..)
        .zip(steps)
        .map(|(number, (title, body))| format!("\n{number}. {title}\n\n{body}"))
        .collect())
}

fn prose(text: &str) -> String {
    paragraph("   ", text)
}

/// `|c·s − d|` as the paper writes it, in brackets if it needs them.
fn denominator(Vector { x: c, y: d }: Vector, side: Side, beam: usize) -> String {
    let slope = format!(
        "{}{}",
        if c == 1 { String::new() } else { c.to_string() },
        Quantity::slope(beam).plain()
    );
    match side {
        _ if c == 0 => String::new(),
        _ if d == 0 => format!("/{slope}"),
        Side::Below => format!("/({d} - {slope})"),
        Side::Above => format!("/({slope} - {d})"),
    }
}

fn rational_system(solution: &Solution) -> String {
    let title = |balance: &Balance| match (balance.vector, balance.side) {
        (Vector::COLUMN, _) => "columns".to_owned(),
        (Vector::ROW, _) => "rows".to_owned(),
        (vector, Side::Below) => format!("below {vector}"),
        (vector, Side::Above) => format!("above {vector}"),
    };
    let balances = solution.set.balances();
    let width = balances
        .iter()
        .map(|balance| title(balance).len())
        .max()
        .unwrap_or(0);
    let equation = |balance: &Balance| {
        let term = |beam: usize| {
            let plus = if beam == balance.beams.start {
                ""
            } else {
                "+ "
            };
            format!(
                "{plus}{}{}",
                Quantity::density(beam + 1).plain(),
                denominator(balance.vector, balance.side, beam + 1)
            )
        };
        wrap(
            &format!("     {:width$}   {} = ", title(balance), balance.total),
            balance.beams.clone().map(term),
        )
    };
    prose("On each side of a dominant vector, the beams there fill its lines exactly once:")
        + "\n"
        + &balances.iter().map(equation).collect::<String>()
}

fn symmetry(solution: &Solution) -> String {
    let beams = solution.set.beams();
    let pair = |low: usize| {
        let [slope, mirror] = [low, beams + 1 - low].map(|beam| Quantity::slope(beam).plain());
        let [density, mirror_density] =
            [low, beams + 1 - low].map(|beam| Quantity::density(beam).plain());
        if slope == mirror {
            format!("     {slope} = 1\n")
        } else {
            format!("     {mirror} = 1/{slope},  {density} = {mirror_density}·{slope}\n")
        }
    };
    prose(
        "Swapping the piles maps the dominant set to itself, so half of the equations repeat the others, and",
    ) + "\n"
        + &(1..=beams.div_ceil(2)).map(pair).collect::<String>()
}

/// A polynomial over as many lines as it needs, or its ends if that is more than a few.
fn listed(polynomial: &Polynomial, system: &System, order: Order, detail: Detail) -> String {
    let text = polynomial.display(system.variables(), order).to_string();
    let signed = text.replace(" + ", "\n+ ").replace(" - ", "\n- ");
    let mut terms: Vec<String> = signed.lines().map(String::from).collect();
    if detail == Detail::Abridged && text.len() > 4 * WIDTH {
        if let hidden @ 2.. = terms.len().saturating_sub(2 * END_TERMS) {
            terms.splice(
                END_TERMS..END_TERMS + hidden,
                [format!("+ … ({hidden} terms)")],
            );
        }
        terms = terms.iter().map(|term| shorten_digits(term)).collect();
    }
    wrap("     0 = ", terms)
}

fn cleared(system: &System, detail: Detail) -> String {
    let polynomials = system
        .polynomials
        .iter()
        .map(|polynomial| listed(polynomial, system, Order::Grevlex, detail));
    prose(
        "Here d stands for δ. The last equation, in a new variable t, excludes the false roots that clearing brings in.",
    ) + "\n"
        + &polynomials.collect::<String>()
}

fn basis(
    solution: &Solution,
    system: &System,
    detail: Detail,
    control: &Control,
) -> Result<String> {
    let Some(degree) = solution.degree() else {
        return Ok(prose("None was computed."));
    };
    if degree > MAX_BASIS_DEGREE || solution.set.unknowns() > 4 {
        return Ok(prose(
            "At this degree the basis is too large to show. Its last element is factored below.",
        ));
    }
    let basis = groebner::basis(system, Order::Lex, Engine::F4, control)?;
    let without_t = basis
        .polynomials
        .iter()
        .filter(|polynomial| polynomial.terms().iter().all(|term| term.exponents[0] == 0));
    let order = system.variables().join(" > ");
    Ok(prose(&format!(
        "In the lexicographic order {order}, leaving out the elements with t:"
    )) + "\n"
        + &without_t
            .map(|polynomial| listed(polynomial, system, Order::Lex, detail))
            .collect::<String>())
}

fn factorisation(solution: &Solution, detail: Detail) -> Option<String> {
    let factorisation = solution.factorisation.as_ref()?;
    let last = &solution.beams()[solution.set.unknowns() - 1].slope;
    let chosen = &factorisation.factors[factorisation.chosen];
    let (variable, subject) = if last.polynomial() == Some(chosen) {
        let name = Quantity::slope(solution.set.unknowns()).plain();
        (
            format!("s{}", solution.set.unknowns()),
            format!("The polynomial in {name} alone"),
        )
    } else {
        (
            "T".to_owned(),
            "The polynomial of a combination T of the slopes that tells all solutions apart"
                .to_owned(),
        )
    };
    let factor = |factor: &IntPoly| {
        let lead = if factor == chosen { "   → " } else { "     " };
        match detail {
            Detail::Full => wrap(lead, terms(factor, &variable, Style::Plain)),
            Detail::Abridged => wrap(lead, [abridged(factor, &variable, WIDTH - 5)]),
        }
    };
    let verdict = match factorisation.factors.len() {
        1 => "is irreducible over the integers:".to_owned(),
        count => format!(
            "has {count} irreducible factors, of which the marked one vanishes at the valid solution:"
        ),
    };
    Some(
        prose(&format!("{subject} {verdict}"))
            + "\n"
            + &factorisation.factors.iter().map(factor).collect::<String>()
            + "\n"
            + &prose(
                "Its root is picked by the certified numeric solution. Every slope and density is a rational function of \
                 that root, which gives their minimal polynomials.",
            ),
    )
}
