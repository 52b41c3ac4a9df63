//! Eliminating unknowns by resultants, with the parameters left as letters.

use crate::algebra::multivariate::{Polynomial, Term};
use crate::{Control, Result};

/// The coefficients of the powers of one variable, from the constant one up.
pub(super) fn coefficients_in(polynomial: &Polynomial, variable: usize) -> Vec<Polynomial> {
    let mut by_power: Vec<Vec<Term>> = Vec::new();
    for mut term in polynomial.terms().iter().cloned() {
        let power = std::mem::take(&mut term.exponents[variable]) as usize;
        by_power.resize(by_power.len().max(power + 1), Vec::new());
        by_power[power].push(term);
    }
    by_power.into_iter().map(Polynomial::new).collect()
}

/// Polynomials that are free of the given variables, and vanish at each common zero of `equations`
/// where none of `nonzero` does. Each variable uses up one equation.
pub(super) fn eliminate(
    equations: &[Polynomial],
    variables: impl Iterator<Item = usize>,
    nonzero: &[Polynomial],
    control: &Control,
) -> Result<Vec<Polynomial>> {
    let stripped = |polynomial: &Polynomial| without_factors(polynomial, nonzero);
    let mut equations: Vec<Polynomial> = equations.iter().map(stripped).collect();
    for variable in variables {
        control.check()?;
        let by_power = equations.iter().map(|it| coefficients_in(it, variable));
        let (mut involved, free): (Vec<_>, Vec<_>) = by_power.partition(|powers| powers.len() > 1);
        equations = free.concat();
        involved.sort_by_key(Vec::len);
        if let Some((pivot, others)) = involved.split_first() {
            equations.extend(others.iter().map(|it| stripped(&resultant(pivot, it))));
        }
    }
    Ok(equations)
}

fn without_factors(polynomial: &Polynomial, factors: &[Polynomial]) -> Polynomial {
    let mut rest = polynomial.primitive_part();
    for factor in factors {
        while let Some(quotient) = rest.div_exact(factor).filter(|it| !it.is_zero()) {
            rest = quotient;
        }
    }
    rest
}

/// The determinant of Sylvester's matrix up to sign, by Bareiss's elimination.
fn resultant(left: &[Polynomial], right: &[Polynomial]) -> Polynomial {
    let size = left.len() + right.len() - 2;
    let mut rows = Vec::new();
    for coefficients in [left, right] {
        for shift in 0..=size - coefficients.len() {
            let mut row = vec![Polynomial::default(); size];
            row[shift..][..coefficients.len()].clone_from_slice(coefficients);
            rows.push(row);
        }
    }
    let mut minor: Option<Polynomial> = None;
    for column in (0..size).rev() {
        let Some(place) = rows.iter().position(|row| !row[column].is_zero()) else {
            return Polynomial::default();
        };
        let mut pivot_row = rows.remove(place);
        for row in &mut rows {
            for index in 0..column {
                let cross =
                    &(&row[index] * &pivot_row[column]) - &(&pivot_row[index] * &row[column]);
                row[index] = match &minor {
                    Some(minor) => cross.div_exact(minor).expect("each entry is a minor"),
                    None => cross,
                };
            }
        }
        minor = Some(pivot_row.swap_remove(column));
    }
    minor.unwrap_or_default()
}
