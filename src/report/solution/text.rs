//! A solution for a mathematician at a terminal.

use itertools::{Itertools, chain};

use super::{Detail, density, quantities, slope};
use crate::algebra::{Notation, Number};
use crate::arith::Rational;
use crate::evidence::check::Check;
use crate::evidence::{Evidence, Measurement};
use crate::game::Vector;
use crate::report::document::{Document, LABEL, WIDTH, counted, wrap};
use crate::report::grounds::Grounds;
use crate::report::number::{abridged, six_digits};
use crate::report::table::{Align, Table, ended};
use crate::report::{fit, title};
use crate::solve::{Solution, Violation};

pub(super) fn write(out: &mut Document, evidence: &Evidence, detail: Detail) {
    match evidence.slopes.exact_or_measured() {
        Ok(solution) => {
            out.quote(&headline(solution, evidence.slopes.equations().is_ok()));
            out.remarks(&[("dominant", solution.dominant().iter().join(" "))]);
            let table = table(solution, evidence.check.done());
            for section in [table, polynomials(solution, detail)] {
                if !section.is_empty() {
                    out.gap().verbatim(&section);
                }
            }
            out.gap().remarks(&validity(solution))
        }
        Err(measured) => {
            out.quote(&(title(evidence.slopes.game()) + ": measured slopes only"));
            if !measured.beams.is_empty() {
                out.gap().table(&measured_table(measured));
            }
            out.gap()
        }
    }
    .remarks(&Grounds::of(evidence));
}

fn measured_table(measured: &Measurement) -> Table {
    let rows = (1..).zip(&measured.beams).map(|(index, beam)| {
        let [steep, share] = match &beam.fitted {
            Some(it) => [
                fit::measured(beam.slope, it.slope_uncertainty),
                fit::measured(beam.density, it.density_uncertainty),
            ],
            None => [beam.slope, beam.density].map(|value| six_digits(Some(value))),
        };
        [slope(index), steep, density(index), share]
    });
    Table::new(["", "slope", "", "density"].map(|it| (it, Align::Left(0)))).with_rows(rows)
}

fn headline(solution: &Solution, solves_equations: bool) -> String {
    let game = title(solution.game());
    if !solution.is_valid() {
        return format!("{game}: the declared dominant vectors have no valid solution");
    }
    let (count, is_symmetric) = (solution.beams().len(), solution.is_symmetric());
    let symmetry = match solution.game().is_symmetric() {
        _ if count == 1 || !is_symmetric => "",
        true => ", symmetric about the diagonal",
        false if solves_equations => ", with reciprocal slopes, though the game is not symmetric",
        false => "",
    };
    let beams = counted(count, "beam") + symmetry;
    match &*solution.split_by().iter().join(" ") {
        "" => format!("{game}: {beams}"),
        moves => format!("{game}: the declared vectors give {beams}, but are split by {moves}"),
    }
}

/// A row for each beam, or for each number if the digits are too many for that.
fn table(solution: &Solution, check: Option<&Check>) -> String {
    if solution.beams().is_empty() {
        return String::new();
    }
    let sieved = check.iter().flat_map(|check| &check.beams);
    let mut sieved = chain(
        sieved.clone().map(|it| &it.slope),
        sieved.map(|it| &it.density),
    );
    let row = |(symbol, number): (String, &Number)| {
        let measured = sieved.next().map(|it| six_digits(it.measured));
        chain([symbol, number.to_string()], measured).collect_vec()
    };
    let rows = quantities(solution).map(row).collect_vec();
    let (slopes, densities) = rows.split_at(solution.beams().len());
    let [slopes, densities] = [("slope", slopes), ("density", densities)].map(|(title, rows)| {
        let headings = ["", title].into_iter().chain(check.map(|_| "measured"));
        let table = Table::new(headings.map(|heading| (heading, Align::Left(0))));
        table.with_rows(rows.to_vec()).lines()
    });
    let width = |lines: &[String]| lines[0].chars().count();
    let lines: Vec<String> = if width(&slopes) + 4 + width(&densities) <= WIDTH {
        let beside = |(slope, density)| format!("{slope}    {density}");
        slopes.iter().zip(&densities).map(beside).collect()
    } else if width(&slopes).max(width(&densities)) <= WIDTH {
        [slopes, densities].concat()
    } else {
        // Digits are never broken, so that they can be copied.
        let line = |row: &Vec<String>| match &row[..] {
            [symbol, exact, sieved] => format!("{symbol}  {exact}\n{symbol}  measured {sieved}"),
            unchecked => unchecked.join("  "),
        };
        rows.iter().map(line).collect()
    };
    lines.iter().map(|line| ended(line)).collect()
}

fn polynomials(solution: &Solution, detail: Detail) -> String {
    let Some(degree) = solution.degree() else {
        return String::new();
    };
    let (mut lines, mut hint) = (String::new(), "");
    let width = slope(solution.beams().len()).chars().count();
    for (symbol, number) in quantities(solution) {
        let Some(whole) = number.polynomial() else {
            continue;
        };
        let words = match Notation::Text.closed_form(number) {
            Some(value) => vec![
                format!("{:24}", whole.display("x")),
                format!(" {symbol} = {value}"),
            ],
            None => abridged(Notation::Text, whole, "x", detail.width(2 * (WIDTH - 10))),
        };
        if words[0].contains('…') {
            hint = " (--full prints every coefficient)";
        }
        lines += &wrap(&format!("{symbol:width$}  "), words);
    }
    format!("Minimal polynomials, of degree {degree}{hint}\n{lines}")
}

fn direction(vector: Vector) -> String {
    match vector.x {
        0 => "∞".into(),
        x => Rational::new(vector.y, x).to_string(),
    }
}

/// Whether the numbers are a valid solution, and one for this game.
pub(super) fn validity(solution: &Solution) -> Grounds {
    let mut lines = Grounds::default();
    if solution.is_valid() {
        lines.add("valid", "every δ is positive, and the slopes interlace:");
        lines.add("valid", interlacing(solution));
    }
    for violation in solution.violations() {
        lines.add("invalid", fault(solution, violation));
    }
    if let moves @ [_, ..] = solution.split_by() {
        let moves = moves.iter().join(" ");
        let remark = format!("{moves}, with a load above 1: these are not the game's slopes");
        lines.add("split by", remark);
    }
    if let vectors @ [_, ..] = &solution.foreign_vectors()[..] {
        let remark = "declared, but not among the game's rays";
        lines.add("warning", format!("{remark}: {}", vectors.iter().join(" ")));
    }
    lines
}

fn interlacing(solution: &Solution) -> String {
    let (directions, beams) = (solution.dominant().into_iter(), solution.beams().len());
    let directions = directions.take(beams).map(direction);
    let mut chain = directions.interleave((1..=beams).map(slope)).collect_vec();
    if chain.join(" < ").chars().count() > WIDTH - LABEL {
        chain.splice(4..chain.len() - 3, ["…".to_owned()]);
    }
    chain.join(" < ")
}

/// The first digits of a decimal, cut and not rounded, as the dots show.
fn leading_digits(number: &Number) -> String {
    let (whole, fraction) = number.decimal().split_once('.').unwrap_or_default();
    if fraction.len() > 12 && !fraction.contains('e') && !fraction[4..].starts_with("000") {
        return format!("{whole}.{}…", &fraction[..4]);
    }
    let closed_form = Notation::Text.closed_form(number);
    closed_form.unwrap_or_else(|| number.to_string())
}

fn fault(solution: &Solution, violation: &Violation) -> String {
    let misplaced = |beam: usize, vector: Vector, relation: &str, side: &str| {
        let (name, border) = (slope(beam), direction(vector));
        let value = leading_digits(&solution.beams()[beam - 1].slope);
        format!("{name} = {value} {relation} {border}, but it must lie {side} {vector}")
    };
    match *violation {
        Violation::SlopeTooHigh { beam, vector } => misplaced(beam, vector, ">", "below"),
        Violation::SlopeTooLow { beam, vector } => misplaced(beam, vector, "<", "above"),
        Violation::NegativeDensity { beam } => {
            let value = leading_digits(&solution.beams()[beam - 1].density);
            format!("{} = {value} < 0", density(beam))
        }
        Violation::NoRealSolution => {
            "no real solution has distinct slopes and nonzero densities".into()
        }
        Violation::DoesNotSplit { vector } => {
            format!("{vector} does not split the valid solution of a smaller set")
        }
    }
}
