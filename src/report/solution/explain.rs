//! The derivation of a solution, in the order in which the paper goes through one.

use super::{Detail, density, slope};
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
            steps.begin("Cleared of denominators");
            steps.out.prose("The polynomials are too large to show.");
        }
        Err(error) => return Err(error),
    }
    if let (Some(exact), 1..) = (&solution.exact, unknowns) {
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

    /// A step whose words lead to formulas.
    fn show(&mut self, title: &str, words: &str, formulas: Vec<Formula>) {
        self.begin(title).prose(words).lead_in(formulas);
    }

    fn rational_system(&mut self) {
        let title = |balance: &Balance| match (balance.vector, balance.is_above) {
            (Vector::COLUMN, _) => "columns".to_owned(),
            (Vector::ROW, _) => "rows".to_owned(),
            (vector, false) => format!("below {vector}"),
            (vector, true) => format!("above {vector}"),
        };
        let balances = self.solution.set.balances();
        let titles = balances.iter().map(title);
        let width = titles.map(|it| it.len()).fold(0, usize::max);
        let equation = |balance: &Balance| {
            let term = |beam| self.out.math(&term(balance, beam));
            let lead = match self.out.notation {
                Notation::Latex => format!("\\text{{{}}}\\qquad {}", title(balance), balance.total),
                _ => format!("{:width$}   {}", title(balance), balance.total),
            };
            Formula::new(lead, "=", balance.beams.clone().map(term).collect())
        };
        let equations: Vec<Formula> = balances.iter().map(equation).collect();
        let words =
            "On each side of a dominant vector, the beams there fill its lines exactly once:";
        self.show("The rational system", words, equations);
    }

    fn symmetry(&mut self) {
        let beams = self.solution.set.beams();
        let pair = |low: usize| {
            let (high, lower) = (beams + 1 - low, slope(low));
            let value = match low == high {
                true => "1".into(),
                false => format!("1/{lower},  {} = {}·{lower}", density(low), density(high)),
            };
            Formula::new(
                self.out.math(&slope(high)),
                "=",
                vec![self.out.math(&value)],
            )
        };
        let pairs = (1..=beams.div_ceil(2)).map(pair).collect();
        let words = "Swapping the piles maps the dominant set to itself, so half of the equations \
                     repeat the others, and";
        self.show("Symmetry", words, pairs);
    }

    /// Each polynomial over as many lines as it needs, or its ends if that is more than a few.
    fn listed(&self, polynomials: &[Polynomial], system: &System, order: Order) -> Vec<Formula> {
        let notation = self.out.notation;
        let names = Vec::from_iter(system.variables().iter().map(|it| self.out.variable(it)));
        let formula = |polynomial| {
            let mut terms = notation.terms_of(polynomial, &names, order);
            if self.detail == Detail::Abridged && terms.join(" ").len() > 4 * WIDTH {
                if let hidden @ 2.. = terms.len().saturating_sub(2 * END_TERMS) {
                    let count = aside(notation, &format!(" ({hidden} terms)"));
                    let gap = format!("+ {}{count}", dots(notation));
                    terms.splice(END_TERMS..END_TERMS + hidden, [gap]);
                }
                terms = Vec::from_iter(terms.iter().map(|term| shorten_digits(notation, term)));
            }
            Formula::zero(terms)
        };
        polynomials.iter().map(formula).collect()
    }

    fn cleared(&mut self, system: &System) {
        let polynomials = self.listed(&system.polynomials, system, Order::Grevlex);
        let words = "Here $d$ stands for $δ$. The last equation, in a new variable $t$, excludes the \
                     false roots that clearing brings in.";
        self.show("Cleared of denominators", words, polynomials);
    }

    fn basis(&mut self, system: &System, control: &Control) -> Result<()> {
        self.begin("The Gröbner basis");
        match self.solution.degree() {
            None => self.out.prose("None was computed."),
            Some(degree) if degree > MAX_BASIS_DEGREE || self.solution.set.unknowns() > 4 => self.out.prose(
                "At this degree the basis is too large to show. Its last element is factored below.",
            ),
            Some(_) => {
                let mut basis = groebner::basis(system, Order::Lex, Engine::F4, control)?.polynomials;
                basis.retain(|it| it.terms().iter().all(|term| term.exponents[0] == 0));
                let (order, elements) = (system.variables().join(" > "), self.listed(&basis, system, Order::Lex));
                let words = format!("In the lexicographic order ${order}$, leaving out the elements with $t$:");
                self.out.prose(&words).lead_in(elements)
            }
        };
        Ok(())
    }

    fn factorisation(&mut self, exact: &Exact) {
        let (last, chosen) = (
            self.solution.set.unknowns(),
            exact.identified.point.factor(),
        );
        let (variable, subject) = match self.solution.beams()[last - 1].slope.polynomial() {
            Some(own) if own == chosen => {
                (format!("s{last}"), format!("in ${}$ alone", slope(last)))
            }
            _ => (
                "T".into(),
                "of a combination $T$ of the slopes that tells all solutions apart".into(),
            ),
        };
        let (variable, width) = (self.out.variable(&variable), self.detail.width(WIDTH - 5));
        let factor = |factor: &IntPoly| {
            let mark = self.out.math(if factor == chosen { "→" } else { "" });
            let terms = abridged(self.out.notation, factor, &variable, width);
            Formula::new(mark, "", terms)
        };
        let factors: Vec<Formula> = exact.fields.factors().map(factor).collect();
        let words = match factors.len() {
            1 => format!("The polynomial {subject} is irreducible over the integers:"),
            count => format!(
                "The polynomial {subject} has {count} irreducible factors, of which the marked one \
                 vanishes at the valid solution:"
            ),
        };
        self.show("The factorisation", &words, factors);
        self.out.gap().prose(
            "Its root is picked by the certified numeric solution. Every slope and density is a \
             rational function of that root, which gives their minimal polynomials.",
        );
    }
}

/// `+ δ/|c·s − d|` as the paper writes it, for a beam that is counted from 0.
fn term(balance: &Balance, beam: usize) -> String {
    let Vector { x: c, y: d } = balance.vector;
    let plus = if beam > balance.beams.start { "+ " } else { "" };
    let factor = if c == 1 { String::new() } else { c.to_string() };
    let (top, multiple) = (density(beam + 1), factor + &slope(beam + 1));
    match balance.is_above {
        _ if c == 0 => format!("{plus}{top}"),
        _ if d == 0 => format!("{plus}{top}/{multiple}"),
        false => format!("{plus}{top}/({d} - {multiple})"),
        true => format!("{plus}{top}/({multiple} - {d})"),
    }
}
