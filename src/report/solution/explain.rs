//! The derivation of a solution, in the order in which the paper goes through one.

use super::{Detail, Quantity};
use crate::algebra::Notation;
use crate::algebra::groebner::{self, Engine};
use crate::algebra::multivariate::{Order, Polynomial, System};
use crate::algebra::univariate::IntPoly;
use crate::game::Vector;
use crate::report::document::{Document, Formula, WIDTH};
use crate::report::number::{abridged, aside, dots, shorten_digits};
use crate::solve::{Exact, Solution};
use crate::theory::Balance;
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
pub fn explanation(
    solution: &Solution,
    notation: Notation,
    detail: Detail,
    control: &Control,
) -> Result<String> {
    if let Some((s, t)) = crate::solve::cone::of(solution.game()) {
        let mut out = Document::new(notation);
        out.heading("Fraenkel's pairs").prose(&format!(
            "Without single moves the P-positions are $(A, B)$ and $(B, A)$, where the $n$th $A$ is \
             the least number not yet used and $B = {s}A + {t}n$. So $s₂ = {s} + {t}δ₂$. Every \
             positive number is one $A$ or one $B$, so $δ₂ + δ₂/s₂ = 1$."
        ));
        return Ok(out.finish());
    }
    let mut steps = Steps {
        out: Document::new(notation),
        count: 0,
        solution,
        detail,
    };
    steps.rational_system();
    if solution.is_symmetric() {
        steps.symmetry();
    }
    let unknowns = solution.set.unknowns();
    match solution.system() {
        _ if unknowns == 0 => {}
        Ok(system) if unknowns <= MAX_CLEARED_UNKNOWNS => {
            steps.cleared(&system);
            steps.basis(&system, control)?;
        }
        Ok(_) | Err(Error::Limit(_)) => {
            steps
                .begin("Cleared of denominators")
                .prose("The polynomials are too large to show.");
        }
        Err(error) => return Err(error),
    }
    if let Some(exact) = solution
        .exact
        .as_ref()
        .filter(|_| solution.set.unknowns() > 0)
    {
        steps.factorisation(exact);
    }
    Ok(steps.out.finish())
}

struct Steps<'a> {
    out: Document,
    count: usize,
    solution: &'a Solution,
    detail: Detail,
}

impl Steps<'_> {
    fn begin(&mut self, title: &str) -> &mut Document {
        self.count += 1;
        self.out.heading(&format!("{}. {title}", self.count))
    }

    fn rational_system(&mut self) {
        let title = |balance: &Balance| match (balance.vector, balance.is_above) {
            (Vector::COLUMN, _) => "columns".to_owned(),
            (Vector::ROW, _) => "rows".to_owned(),
            (vector, false) => format!("below {vector}"),
            (vector, true) => format!("above {vector}"),
        };
        let balances = self.solution.set.balances();
        let width = balances
            .iter()
            .map(|it| title(it).len())
            .fold(0, usize::max);
        let equation = |balance: &Balance| {
            let term = |beam: usize| {
                let plus = if beam == balance.beams.start {
                    ""
                } else {
                    "+ "
                };
                let density = Quantity::density(beam + 1).plain();
                let below = denominator(balance.vector, balance.is_above, beam + 1);
                self.out.math(&format!("{plus}{density}{below}"))
            };
            let lead = match self.out.notation {
                Notation::Latex => format!("\\text{{{}}}\\qquad {}", title(balance), balance.total),
                _ => format!("{:width$}   {}", title(balance), balance.total),
            };
            Formula::new(lead, "=", balance.beams.clone().map(term).collect())
        };
        let equations: Vec<Formula> = balances.iter().map(equation).collect();
        self.begin("The rational system")
            .prose(
                "On each side of a dominant vector, the beams there fill its lines exactly once:",
            )
            .lead_in(equations);
    }

    fn symmetry(&mut self) {
        let beams = self.solution.set.beams();
        let pair = |low: usize| {
            let mirrored = [low, beams + 1 - low];
            let [slope, mirror] = mirrored.map(|beam| Quantity::slope(beam).plain());
            let [density, mirror_density] = mirrored.map(|beam| Quantity::density(beam).plain());
            let value = match slope == mirror {
                true => "1".into(),
                false => format!("1/{slope},  {density} = {mirror_density}·{slope}"),
            };
            Formula::new(self.out.math(&mirror), "=", vec![self.out.math(&value)])
        };
        let pairs: Vec<Formula> = (1..=beams.div_ceil(2)).map(pair).collect();
        self.begin("Symmetry")
            .prose(
                "Swapping the piles maps the dominant set to itself, so half of the equations \
                 repeat the others, and",
            )
            .lead_in(pairs);
    }

    /// Each polynomial over as many lines as it needs, or its ends if that is more than a few.
    fn listed<'a>(
        &self,
        polynomials: impl Iterator<Item = &'a Polynomial>,
        system: &System,
        order: Order,
    ) -> Vec<Formula> {
        let notation = self.out.notation;
        let names: Vec<String> = system
            .variables()
            .iter()
            .map(|it| self.out.variable(it))
            .collect();
        let formula = |polynomial| {
            let mut terms = notation.terms_of(polynomial, &names, order);
            if self.detail == Detail::Abridged && terms.join(" ").len() > 4 * WIDTH {
                if let hidden @ 2.. = terms.len().saturating_sub(2 * END_TERMS) {
                    let count = aside(notation, &format!(" ({hidden} terms)"));
                    let gap = format!("+ {}{count}", dots(notation));
                    terms.splice(END_TERMS..END_TERMS + hidden, [gap]);
                }
                terms = terms
                    .iter()
                    .map(|term| shorten_digits(notation, term))
                    .collect();
            }
            Formula::zero(terms)
        };
        polynomials.map(formula).collect()
    }

    fn cleared(&mut self, system: &System) {
        let polynomials = self.listed(system.polynomials.iter(), system, Order::Grevlex);
        self.begin("Cleared of denominators")
            .prose(
                "Here $d$ stands for $δ$. The last equation, in a new variable $t$, excludes the \
                 false roots that clearing brings in.",
            )
            .lead_in(polynomials);
    }

    fn basis(&mut self, system: &System, control: &Control) -> Result<()> {
        self.begin("The Gröbner basis");
        match self.solution.degree() {
            None => self.out.prose("None was computed."),
            Some(degree) if degree > MAX_BASIS_DEGREE || self.solution.set.unknowns() > 4 => self.out.prose(
                "At this degree the basis is too large to show. Its last element is factored below.",
            ),
            Some(_) => {
                let basis = groebner::basis(system, Order::Lex, Engine::F4, control)?;
                let lacks_t = |it: &&Polynomial| it.terms().iter().all(|term| term.exponents[0] == 0);
                let elements = self.listed(basis.polynomials.iter().filter(lacks_t), system, Order::Lex);
                let order = system.variables().join(" > ");
                self.out
                    .prose(&format!(
                        "In the lexicographic order ${order}$, leaving out the elements with $t$:"
                    ))
                    .lead_in(elements)
            }
        };
        Ok(())
    }

    fn factorisation(&mut self, exact: &Exact) {
        let (unknowns, chosen) = (
            self.solution.set.unknowns(),
            exact.identified.point.factor(),
        );
        let (variable, subject) = match self.solution.beams()[unknowns - 1].slope.polynomial() {
            Some(last) if last == chosen => (
                format!("s{unknowns}"),
                format!(
                    "The polynomial in ${}$ alone",
                    Quantity::slope(unknowns).plain()
                ),
            ),
            _ => (
                "T".into(),
                "The polynomial of a combination $T$ of the slopes that tells all solutions apart"
                    .into(),
            ),
        };
        let (variable, width) = (self.out.variable(&variable), self.detail.width(WIDTH - 5));
        let factor = |factor: &IntPoly| {
            let mark = self.out.math(if factor == chosen { "→" } else { "" });
            Formula::new(
                mark,
                "",
                abridged(self.out.notation, factor, &variable, width),
            )
        };
        let verdict = match exact.fields.factors().count() {
            1 => "is irreducible over the integers:".to_owned(),
            count => format!(
                "has {count} irreducible factors, of which the marked one vanishes at the valid solution:"
            ),
        };
        let factors: Vec<Formula> = exact.fields.factors().map(factor).collect();
        self.begin("The factorisation")
            .prose(&format!("{subject} {verdict}"))
            .lead_in(factors)
            .gap()
            .prose(
                "Its root is picked by the certified numeric solution. Every slope and density is a \
                 rational function of that root, which gives their minimal polynomials.",
            );
    }
}

/// `|c·s − d|` as the paper writes it, in brackets if it needs them.
fn denominator(Vector { x: c, y: d }: Vector, is_above: bool, beam: usize) -> String {
    let factor = if c == 1 { String::new() } else { c.to_string() };
    let slope = factor + &Quantity::slope(beam).plain();
    match is_above {
        _ if c == 0 => String::new(),
        _ if d == 0 => format!("/{slope}"),
        false => format!("/({d} - {slope})"),
        true => format!("/({slope} - {d})"),
    }
}
