//! The solutions of a system file in each output format.

use super::number::{Style, WIDTH, abridged, closed_form, terms, wrap};
use super::solution::{Detail, Optional};
use crate::algebra::groebner::{self, Engine};
use crate::algebra::multivariate::{Order, Polynomial};
use crate::algebra::{Guarantee, Number};
use crate::analysis::check::Comparison;
use crate::analysis::declared::BoardCheck;
use crate::solve::declared::{Assignment, Derivation, SystemSolution};
use crate::{Control, Result};

/// The width of the labels before the closing lines.
const LABEL: usize = 13;
/// Abridged text shows this many solutions.
const SHOWN_SOLUTIONS: usize = 4;
/// The lexicographic basis is shown for up to this many solutions; beyond, it runs to megabytes.
const MAX_BASIS_DEGREE: usize = 40;
/// About as many characters of a formula as fit a line of an article.
const LATEX_LINE: usize = 62;

pub(super) fn labelled(label: &str, text: &str) -> String {
    wrap(&format!("{label:LABEL$}"), text.split(' '))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The title with the parameters, and the verdict.
fn headline(answer: &SystemSolution) -> String {
    let parameters: String = answer
        .parameters
        .iter()
        .map(|(name, value)| format!(", {name} = {value}"))
        .collect();
    let verdict = if answer.valid {
        counted(answer.solutions.len(), "valid solution")
    } else {
        "no valid solution".into()
    };
    format!(
        "{}{parameters}: {verdict}",
        answer.title.as_deref().unwrap_or("The system")
    )
}

/// The answer first, then what it rests on.
pub fn text(
    answer: &SystemSolution,
    check: Option<&Optional<BoardCheck>>,
    detail: Detail,
) -> String {
    let mut text = wrap("", headline(answer).split(' '));
    let shown = if detail == Detail::Full {
        usize::MAX
    } else {
        SHOWN_SOLUTIONS
    };
    for (index, solution) in answer.solutions.iter().enumerate().take(shown) {
        text += "\n";
        if !answer.valid {
            let lead = format!("Real solution {} breaks ", index + 1);
            text += &wrap(&lead, solution.violations.join(", ").split(' '));
        } else if answer.solutions.len() > 1 {
            text += &format!("Solution {}\n", index + 1);
        }
        text += &values(solution, detail);
    }
    if let hidden @ 1.. = answer.solutions.len().saturating_sub(shown) {
        text += &format!("\n… and {hidden} more, which --full prints\n");
    }
    if let Some(check) = check.and_then(Optional::done) {
        text += &format!("\n{}", measurements(check));
    }
    text += "\n";
    if let Some(census) = answer.census {
        let complete = match census.guarantee {
            Guarantee::Proved => "proved to be all",
            _ => "probably all (--method buchberger proves it)",
        };
        text += &labelled(
            "solutions",
            &format!(
                "{} complex, of which {} real; {complete}",
                census.complex, census.real
            ),
        );
    }
    text += &labelled(
        "guarantee",
        &format!("{}: {}", answer.guarantee, guarantee(answer)),
    );
    match check {
        None => {}
        Some(Optional::Skipped(reason)) => {
            text += &labelled("cross-check", &format!("skipped: {reason}"))
        }
        Some(Optional::Done(BoardCheck {
            verdict,
            pieces,
            game,
            board,
            spread,
            solution,
            ..
        })) => {
            let which = if answer.solutions.len() > 1 {
                format!(" of solution {}", solution + 1)
            } else {
                String::new()
            };
            let line = format!(
                "{verdict}: {pieces} pieces of {game} on the {board} lie {spread:.1e} radians (RMS) off the rays{which}"
            );
            text += &labelled("cross-check", &line);
        }
    }
    text
}

fn guarantee(answer: &SystemSolution) -> &'static str {
    match (answer.valid, answer.guarantee) {
        (true, Guarantee::Proved) => {
            "the polynomials are irreducible, and their roots are exactly a valid solution"
        }
        (true, Guarantee::Probable) => {
            "the polynomials were checked modulo fresh primes; --prove proves them"
        }
        (true, Guarantee::Numeric) => {
            "digits certified; --method roots computes the minimal polynomials"
        }
        (false, Guarantee::Proved) => "the solutions were enumerated over the rationals",
        (false, Guarantee::Probable) => {
            "the solutions were enumerated modulo primes; --prove proves that none is valid"
        }
        (false, Guarantee::Numeric) => {
            "too large to enumerate, so this rests on a numeric search alone"
        }
    }
}

/// A line for each name: the decimal, then a closed form or the minimal polynomial.
fn values(solution: &Assignment, detail: Detail) -> String {
    let signed = |number: &Number| {
        if number.decimal().starts_with('-') {
            number.to_string()
        } else {
            format!(" {number}")
        }
    };
    let name_width = solution
        .values
        .iter()
        .map(|(name, _)| name.chars().count())
        .max()
        .unwrap_or(0);
    let decimal_width = solution
        .values
        .iter()
        .map(|(_, number)| signed(number).len())
        .max()
        .unwrap_or(0);
    let line = |(name, number): &(String, Number)| {
        let start = format!("{name:name_width$} {}", signed(number));
        let Some(polynomial) = number.polynomial() else {
            return start + "\n";
        };
        let mut words = terms(polynomial, "x", Style::Plain);
        if detail == Detail::Abridged && words.join(" ").len() > 2 * WIDTH {
            words = vec![abridged(polynomial, "x", 0)];
        }
        words.insert(0, "root of".into());
        match closed_form(number, Style::Plain) {
            Some(value) if polynomial.degree() == 1 => words = vec![format!("= {value}")],
            Some(value) => words.insert(0, format!("= {value},")),
            None => {}
        }
        match name_width + 1 + decimal_width {
            width if width < WIDTH / 2 => wrap(&format!("{start:width$}   "), words),
            _ => format!("{start}\n{}", wrap(&" ".repeat(name_width + 2), words)),
        }
    };
    solution.values.iter().map(line).collect()
}

fn measurements(check: &BoardCheck) -> String {
    let cells = |comparison: &Comparison| {
        let measured = comparison
            .measured
            .map_or("-".into(), |value| format!("{value:.6}"));
        format!("{:>12.6}{measured:>12}", comparison.predicted)
    };
    let header = format!(
        "beam{:>12}{:>12}{:>12}{:>12}{:>12}\n",
        "slope", "measured", "density", "measured", "pieces"
    );
    let rows = (1..).zip(&check.beams).map(|(index, beam)| {
        format!(
            "{index:4}{}{}{:12}\n",
            cells(&beam.slope),
            cells(&beam.density),
            beam.positions
        )
    });
    header + &rows.collect::<String>()
}

/// The equations, the cleared polynomials, the Gröbner basis and the factorisation; nothing for a
/// file that gives directions.
///
/// # Errors
///
/// If `control` stops the computation of the basis.
pub fn explanation(answer: &SystemSolution, detail: Detail, control: &Control) -> Result<String> {
    let (Some(derivation), Some(census)) = (&answer.derivation, answer.census) else {
        return Ok(String::new());
    };
    let Derivation {
        system,
        new_variables,
        ..
    } = derivation;
    let written =
        |polynomial: &Polynomial, order| polynomial.display(system.variables(), order).to_string();
    let is_free = |polynomial: &&Polynomial| {
        polynomial.terms().iter().all(|term| {
            term.exponents[..*new_variables]
                .iter()
                .all(|&power| power == 0)
        })
    };
    let listed = |polynomials: &[Polynomial], order| -> String {
        let line = |polynomial| wrap("     0 = ", signed_terms(&written(polynomial, order)));
        polynomials.iter().filter(is_free).map(line).collect()
    };
    let prose = |text: &str| wrap("   ", text.split(' '));

    let mut text = "\n1. The system\n\n".to_owned();
    text.extend(
        derivation
            .equations
            .iter()
            .map(|equation| wrap("     ", equation.split(' '))),
    );
    if !derivation.conditions.is_empty() {
        text += &format!(
            "\n{}",
            prose(&format!(
                "A solution is valid if {}.",
                derivation.conditions.join(", ")
            ))
        );
    }
    text += &format!(
        "\n2. Cleared of denominators\n\n{}",
        listed(&system.polynomials, Order::Grevlex)
    );
    if !derivation.nonzero.is_empty() {
        let nonzero: Vec<String> = derivation
            .nonzero
            .iter()
            .map(|polynomial| written(polynomial, Order::Grevlex))
            .collect();
        text += &format!(
            "\n{}",
            prose(&format!(
                "The ideal is saturated, to exclude the zeros of {}.",
                nonzero.join(", ")
            ))
        );
    }
    text += "\n3. The Gröbner basis\n\n";
    if census.complex <= MAX_BASIS_DEGREE || detail == Detail::Full {
        let basis = groebner::basis(system, Order::Lex, Engine::F4, control)?;
        text += &prose(&format!(
            "In the lexicographic order {}:",
            system.variables()[*new_variables..].join(" > ")
        ));
        text += &format!("\n{}", listed(&basis.polynomials, Order::Lex));
    } else {
        text += &prose("At this degree it is long; --full prints it.");
    }
    if !derivation.factors.is_empty() {
        text += "\n4. The factorisation\n\n";
        text += &prose(
            "A combination T of the unknowns tells the solutions apart. Its polynomial has these irreducible factors, of which the marked ones give valid solutions:",
        );
        text += "\n";
        for (factor, valid_roots) in &derivation.factors {
            let width = if detail == Detail::Full {
                usize::MAX
            } else {
                2 * WIDTH
            };
            text += &wrap(
                if *valid_roots > 0 { "   → " } else { "     " },
                signed_terms(&abridged(factor, "T", width)),
            );
        }
    }
    Ok(text)
}

/// The terms of a sum, each with its sign, so that no line ends in one.
pub(super) fn signed_terms(sum: &str) -> Vec<String> {
    sum.replace(" + ", "\n+ ")
        .replace(" - ", "\n- ")
        .lines()
        .map(String::from)
        .collect()
}

/// Fills the lines of an `align*` row with terms.
pub(super) fn latex_lines(terms: impl IntoIterator<Item = String>) -> String {
    let width = |text: &str| {
        text.chars()
            .filter(|character| !"^{} ".contains(*character))
            .count()
    };
    let mut lines: Vec<String> = Vec::new();
    for term in terms {
        match lines.last_mut() {
            Some(line) if width(line) + width(&term) <= LATEX_LINE => *line += &format!(" {term}"),
            _ => lines.push(term),
        }
    }
    lines.join(" \\\\\n    & \\quad ")
}

pub(super) fn latex_rows(rows: &[String]) -> String {
    let rows = rows.join(" \\\\\n  ");
    format!(
        "\\begingroup\\allowdisplaybreaks\n\\begin{{align*}}\n  {rows}\n\\end{{align*}}\n\\endgroup\n"
    )
}

/// A user's text, so that LaTeX prints it and does not obey it.
fn latex_text(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' | '>' | '|' => format!("${character}$"),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        '≠' => "$\\ne$".into(),
        _ => greek(character).map_or(character.to_string(), |name| format!("$\\{name}$")),
    };
    text.chars().map(escape).collect()
}

fn greek(letter: char) -> Option<&'static str> {
    const NAMES: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho \
                         varsigma sigma tau upsilon phi chi psi omega";
    NAMES
        .split(' ')
        .nth((letter as usize).checked_sub('α' as usize)?)
}

/// `s1`, `s_1` and `δ₁` get a subscript; a word stays a word.
fn latex_name(name: &str) -> String {
    let plain_digit = |each: char| {
        ('₀'..='₉')
            .position(|digit| digit == each)
            .map_or(each, |digit| char::from(b'0' + digit as u8))
    };
    let name: String = name.chars().map(plain_digit).collect();
    let stem = name.trim_end_matches(|each: char| each.is_ascii_digit());
    let (index, stem) = (&name[stem.len()..], stem);
    let stem = if index.is_empty() {
        stem
    } else {
        stem.strip_suffix('_').unwrap_or(stem)
    };
    let symbol = match stem.parse::<char>() {
        Ok(letter) if letter.is_ascii_alphabetic() => letter.to_string(),
        Ok(letter) if let Some(name) = greek(letter) => format!("\\{name}"),
        _ => format!("\\text{{{}}}", latex_text(stem)),
    };
    if index.is_empty() {
        symbol
    } else {
        format!("{symbol}_{{{index}}}")
    }
}

/// The decimals and minimal polynomials as a fragment for a paper. It needs only `amsmath`.
pub fn latex(answer: &SystemSolution) -> String {
    let mut text = format!(
        "% Guarantee: {}. Needs amsmath.\n{}.\n",
        answer.guarantee,
        latex_text(&headline(answer))
    );
    for solution in &answer.solutions {
        if !answer.valid {
            text += &format!(
                "This real solution breaks {}:\n",
                latex_text(&solution.violations.join(", "))
            );
        }
        let mut rows = Vec::new();
        for (name, number) in &solution.values {
            let decimal = match number.decimal().split_once('e') {
                Some((digits, power)) => format!("{digits} \\times 10^{{{power}}}"),
                None => number.to_string(),
            };
            let name = latex_name(name);
            rows.push(match (closed_form(number, Style::Latex), number.polynomial()) {
                (Some(exact), _) if number.degree() == Some(1) => format!("{name} &= {exact}"),
                (Some(exact), _) => format!("{name} &= {exact} \\approx {decimal}"),
                (None, None) => format!("{name} &\\approx {decimal}"),
                (None, Some(polynomial)) => {
                    let lines = latex_lines(terms(polynomial, "x", Style::Latex));
                    format!("{name} &\\approx {decimal}, \\text{{ a root of}} \\\\\n    & \\quad {lines}")
                }
            });
        }
        text += &latex_rows(&rows);
    }
    text
}

/// A script for PARI/GP. It defines `names`, and for each solution an entry of `solutions`: its
/// values in that order, at the current `realprecision`. `polynomials` is arranged likewise.
pub fn gp(answer: &SystemSolution) -> String {
    let root = |[solution, place]: [usize; 2], number: &Number| {
        let (lower, upper) = number.bounds();
        format!(
            "polrootsreal(polynomials[{}][{}], [{lower}, {upper}])[1]",
            solution + 1,
            place + 1
        )
    };
    let definitions =
        definitions(answer, "'x", root).map(|definition| format!("{{{definition};}}\n"));
    format!(
        "\\\\ {} (guarantee: {}).\n{}",
        headline(answer),
        answer.guarantee,
        definitions.concat()
    )
}

/// A script for Sage, in plain Python, with the same definitions as [`gp`].
pub fn sage(answer: &SystemSolution) -> String {
    let root = |[solution, place]: [usize; 2], number: &Number| {
        let (lower, upper) = number.bounds();
        let bits = lower
            .numerator()
            .bits()
            .max(upper.numerator().bits())
            .max(53);
        format!(
            "AA.polynomial_root(polynomials[{solution}][{place}], RealIntervalField({bits})(QQ(\"{lower}\"), QQ(\"{upper}\")))"
        )
    };
    let definitions =
        definitions(answer, "x", root).map(|definition| definition.replace('^', "**") + "\n");
    // Python would obey an encoding named in the first two lines, so the user's title comes third.
    format!(
        "# Guarantee: {}.\nx = polygen(ZZ, \"x\")\n# {}.\n{}",
        answer.guarantee,
        headline(answer),
        definitions.concat()
    )
}

fn definitions(
    answer: &SystemSolution,
    variable: &str,
    root: impl Fn([usize; 2], &Number) -> String,
) -> [String; 3] {
    let table = |cell: &dyn Fn([usize; 2], &Number) -> Option<String>| {
        let row = |(index, solution): (usize, &Assignment)| {
            let cells = solution
                .values
                .iter()
                .enumerate()
                .filter_map(|(place, (_, number))| cell([index, place], number));
            format!("[\n  {}\n]", cells.collect::<Vec<_>>().join(",\n  "))
        };
        answer
            .solutions
            .iter()
            .enumerate()
            .map(row)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let names = answer
        .solutions
        .iter()
        .take(1)
        .flat_map(|solution| &solution.values);
    let polynomials = table(&|_, number| Some(number.polynomial()?.display(variable)));
    let values = table(&|place, number| {
        Some(
            number
                .polynomial()
                .map_or(number.to_string(), |_| root(place, number)),
        )
    });
    [
        format!(
            "names = [{}]",
            names
                .map(|(name, _)| format!("\"{name}\""))
                .collect::<Vec<_>>()
                .join(", ")
        ),
        format!("polynomials = [{polynomials}]"),
        format!("solutions = [{values}]"),
    ]
}
