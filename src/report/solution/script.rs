//! A solution as input for PARI/GP or Sage, which defines `dominant`, `slopes`, `densities`,
//! `slope_polynomials` and `density_polynomials`.

use super::caveat;
use crate::algebra::Number;
use crate::report::number::{Style, terms};
use crate::solve::{Beam, Solution};

/// A script for PARI/GP. Exact values are roots at the current `realprecision`.
pub fn gp(solution: &Solution) -> String {
    let list =
        |name: &str, items: Vec<String>| format!("{{{name} = [\n  {}\n];}}\n", items.join(",\n  "));
    format!("\\\\ {}\n\\\\ {}\n", solution.game(), caveat(solution))
        + &definitions(solution, "'x", list, gp_root)
}

/// A script for Sage, in plain Python. Exact values are algebraic reals.
pub fn sage(solution: &Solution) -> String {
    let list = |name: &str, items: Vec<String>| {
        format!(
            "{name} = [\n{}]\n",
            items
                .iter()
                .map(|item| format!("    {},\n", item.replace('^', "**")))
                .collect::<String>()
        )
    };
    format!(
        "# {}\n# {}\nx = polygen(ZZ, \"x\")\n",
        solution.game(),
        caveat(solution)
    ) + &definitions(solution, "x", list, sage_root)
}

/// The number as a root of the polynomial at `index`, counted from 0, in the list `polynomials`.
pub(in crate::report) fn gp_root(polynomials: &str, index: usize, number: &Number) -> String {
    let (lower, upper) = number.bounds();
    format!(
        "polrootsreal({polynomials}[{}], [{lower}, {upper}])[1]",
        index + 1
    )
}

/// Like [`gp_root`], for Sage.
pub(in crate::report) fn sage_root(polynomials: &str, index: usize, number: &Number) -> String {
    let (lower, upper) = number.bounds();
    let bits = [lower, upper]
        .map(|end| end.numerator().bits())
        .into_iter()
        .fold(53, u64::max);
    format!(
        "AA.polynomial_root({polynomials}[{index}], RealIntervalField({bits})(QQ(\"{lower}\"), QQ(\"{upper}\")))"
    )
}

fn definitions(
    solution: &Solution,
    variable: &str,
    list: impl Fn(&str, Vec<String>) -> String,
    root: impl Fn(&str, usize, &Number) -> String,
) -> String {
    let vectors = solution
        .dominant()
        .iter()
        .map(|vector| format!("[{}, {}]", vector.x, vector.y))
        .collect();
    let mut script = list("dominant", vectors);
    let mut define = |values: &str, polynomials: &str, part: fn(&Beam) -> &Number| {
        let numbers = || solution.beams().iter().map(part);
        if solution.degree().is_some() {
            let written = numbers()
                .filter_map(Number::polynomial)
                .map(|polynomial| terms(polynomial, variable, Style::Plain).join(" "));
            script += &list(polynomials, written.collect());
        }
        let value = |(index, number): (usize, &Number)| match number.polynomial() {
            Some(_) => root(polynomials, index, number),
            None => number.to_string(),
        };
        script += &list(values, numbers().enumerate().map(value).collect());
    };
    define("slopes", "slope_polynomials", |beam| &beam.slope);
    define("densities", "density_polynomials", |beam| &beam.density);
    script
}
