//! A theorem about a game, or why there is none.

use itertools::{Itertools, izip};
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::description::{familiar, members};
use super::document::{Document, counted};
use super::table::{Align, Table};
use super::{display, rules};
use crate::Control;
use crate::algebra::{Notation, Number};
use crate::describe::Extremes;
use crate::prove::check::certificate::Argument;
use crate::prove::check::fraenkel::Fraenkel;
use crate::prove::check::strips::Strips;
use crate::prove::{Certificate, FamilyTheorem, Obstacle, Proof};
use crate::text::grouped;

const STRIP_THEOREM: &str = "the strip theorem, which Lean has checked";

/// The theorem in text or LaTeX, or else the reason and the states that were met.
pub fn render(proof: &Proof, notation: Notation) -> String {
    let mut out = Document::new(notation);
    match proof.theorem() {
        Ok(certificate) if notation == Notation::Latex => theorem(&mut out, proof, certificate),
        Ok(certificate) => statement(&mut out, proof, certificate.argument()),
        Err(obstacle) => open(&mut out, proof, obstacle),
    }
    out.finish()
}

/// The theorem about a family, and the members that it leaves.
pub fn render_family(theorem: &FamilyTheorem, notation: Notation) -> String {
    let mut out = Document::new(notation);
    out.line(&format!("{} is cordial in these cases", theorem.family));
    out.gap().prose(
        "Let $0 < p < q$, and let $φ$ be the golden ratio. The offset of a P-position is $y − φx$ \
         if $y ≥ x$, and otherwise $x − φy$.",
    );
    for case in &theorem.cases {
        let (members, [low, high]) = (case.members.replace(" and ", "$ and $"), case.offset);
        let case = format!("If ${members}$, every offset is from ${low}$ to ${high}$.");
        out.gap().prose(&case);
    }
    let grounds = format!("of the games themselves, by {STRIP_THEOREM}");
    let mut remarks = vec![("proved", grounds)];
    remarks.extend(theorem.left.iter().map(|&left| ("leaves", left.into())));
    out.gap().remarks(&remarks);
    out.finish()
}

/// A bound, which is exact: a decimal if it has a short one, and else a fraction.
pub(crate) fn bound(value: &BigRational) -> String {
    let hundredths = value * BigRational::from_integer(100.into());
    match hundredths.to_i64() {
        Some(count) if hundredths.is_integer() && !value.is_integer() => {
            let (sign, size) = (if count < 0 { "-" } else { "" }, count.unsigned_abs());
            format!("{sign}{}.{:02}", size / 100, size % 100)
        }
        _ => value.to_string(),
    }
}

/// What was checked.
pub(super) fn grounds(proof: &Proof) -> String {
    let test = match proof.certificate().map(Certificate::argument) {
        None => return String::new(),
        Some(Argument::Machine(argument)) => {
            let nodes = argument.invariant.nodes.len() as u64;
            let start = grouped(argument.start.run().heights.len() as u64);
            let (nodes, noun) = (grouped(nodes), if nodes == 1 { "node" } else { "nodes" });
            return format!(
                "an invariant of {nodes} {noun} holds from column {start} on, and the columns \
                 before were checked one by one"
            );
        }
        Some(Argument::Fraenkel(Fraenkel { s, t })) => {
            return format!(
                "by Fraenkel's theorem (1998) its P-positions are the pairs A = mex, B = sA + tn \
                 for s = {s} and t = {t}, and their mirror images"
            );
        }
        Some(Argument::Strips(strips)) => match strips {
            Strips::Light { budget, .. } => format!("the game is light with the budget {budget}"),
            Strips::Lone => "at most one further move acts on each beam".into(),
            Strips::ShortPair(pair) => format!("{pair} has q ≥ 2p + 8 and q ≥ 11"),
        },
    };
    format!("{STRIP_THEOREM}, applies, since {test}")
}

fn statement(out: &mut Document, proof: &Proof, argument: &Argument) {
    let (game, beams) = (super::title(proof.game()), proof.beams());
    let lines = counted(beams.len(), "line");
    out.line(&format!(
        "{game} is cordial: every P-position is within a bounded distance of {lines}"
    ));
    let exact = |number: &Number| Notation::Text.closed_form(number);
    let value = |number: &Number| match exact(number) {
        Some(exact) if number.degree() == Some(1) => exact,
        Some(exact) => format!("{exact} ≈ {number}"),
        None => number.to_string(),
    };
    let (known, remark) = familiar(proof.game(), Some(proof)).unzip();
    let formula = known.as_ref().and_then(Fraenkel::of);
    let extremes = formula.and_then(|it| Extremes::of_fraenkel(it, &Control::new()).ok());
    for (side, beam, members, i) in izip!(0.., beams, members(beams.len()), ["₁", "₂"]) {
        let [low, high] = match &extremes {
            Some(ends) => [&ends[side].infimum, &ends[side].supremum]
                .map(|end| exact(end).unwrap_or_else(|| end.to_string())),
            None => beam.offset.each_ref().map(bound),
        };
        let members = members.map_or(String::new(), |it| format!(" with {it}"));
        let offsets = format!("{low} ≤ y − s{i}·x ≤ {high} for every P-position{members}");
        out.gap().remarks(&[
            ("slope", format!("s{i} = {}", value(&beam.slope))),
            ("density", format!("δ{i} = {}", value(&beam.density))),
            ("offsets", offsets),
        ]);
    }
    let grounds = format!("of the game itself, from its rules: {}", grounds(proof));
    let mut remarks = vec![("proved", grounds)];
    remarks.extend(remark.flatten().map(|it| ("P-positions", it)));
    if extremes.is_some() && !matches!(argument, Argument::Fraenkel(_)) {
        let mut ranges = beams
            .iter()
            .map(|it| it.offset.iter().map(bound).join(" to "));
        let source =
            "are exact by Fraenkel's theorem (1998), and not by that argument, which gives";
        remarks.push(("offsets", format!("{source} {}", ranges.join(" and "))));
    }
    out.gap().remarks(&remarks);
}

fn theorem(out: &mut Document, proof: &Proof, certificate: &Certificate) {
    let (mut rows, mut values) = (Vec::new(), Vec::new());
    for (i, beam, members) in izip!(1.., proof.beams(), members(proof.beams().len())) {
        let [low, high] = beam.offset.each_ref().map(bound);
        let condition = members.map(|it| format!(" &\\qquad& \\text{{if }} {}", out.math(it)));
        rows.push(
            format!("  {low} &\\le y - s_{i} x \\le {high}") + &condition.unwrap_or_default(),
        );
        values.push([
            display::value(format!("s_{i}"), &beam.slope),
            display::value(format!("\\delta_{i}"), &beam.density),
        ]);
    }
    let (rules, rows) = (rules::rules(proof.game()), rows.join(",\\\\\n"));
    let (values, grounds) = (display::pairs(values), grounds(proof));
    out.verbatim(&format!(
        "% Needs amsmath.\n\
         \\ifcsname theorem\\endcsname\\else\\newtheorem{{theorem}}{{Theorem}}\\fi\n\
         \\begin{{theorem}}\n{rules}Every P-position $(x,y)$ satisfies\n\
         \\begin{{alignat*}}{{2}}\n{rows},\n\\end{{alignat*}}\n\
         where the slopes $s_i$, and the shares $\\delta_i$ of the columns on each beam, are\n\
         {values}\\end{{theorem}}\n"
    ));
    let method = format!("The proof is by computer, from the rules of the game: {grounds}.");
    out.quote(&method)
        .verbatim(&rules::how_to_check(certificate));
}

fn open(out: &mut Document, proof: &Proof, obstacle: &Obstacle) {
    let (game, claim) = (proof.game(), " is open: no proof was found");
    match out.notation {
        Notation::Latex => out.verbatim(&format!("{}{claim}.\n", display::title(game))),
        _ => out.line(&(super::title(game) + claim)),
    };
    out.gap().remarks(&[("reason", obstacle.to_string())]);
    if !proof.states_met().is_empty() {
        let table = Table::new([
            ("columns", Align::Right(13)),
            ("states met", Align::Right(12)),
        ]);
        let decades = proof.states_met().iter();
        let rows = decades.map(|met| [met.columns, met.states].map(grouped));
        out.gap().table(&table.with_rows(rows));
    }
}
