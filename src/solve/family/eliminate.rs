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
    by_power
        .into_iter()
        .map(|terms| Polynomial::new(polynomial.variable_count(), terms))
        .collect()
}

/// Polynomials that are free of the given variables, and vanish at each common zero of `equations`
/// where none of `nonzero` does. Each variable uses up one equation.
pub(super) fn eliminate(
    equations: &[Polynomial],
    variables: impl Iterator<Item = usize>,
    nonzero: &[Polynomial],
    control: &Control,
) -> Result<Vec<Polynomial>> {
    let mut equations: Vec<Polynomial> = equations
        .iter()
        .map(|equation| without_factors(equation, nonzero))
        .collect();
    for variable in variables {
        control.check()?;
        let by_power = equations
            .iter()
            .map(|equation| coefficients_in(equation, variable));
        let (mut involved, free): (Vec<_>, Vec<_>) = by_power.partition(|powers| powers.len() > 1);
        equations = free.into_iter().flatten().collect();
        involved.sort_by_key(Vec::len);
        if let Some((pivot, others)) = involved.split_first() {
            equations.extend(
                others
                    .iter()
                    .map(|other| without_factors(&resultant(pivot, other), nonzero)),
            );
        }
    }
    Ok(equations)
}

fn without_factors(polynomial: &Polynomial, factors: &[Polynomial]) -> Polynomial {
    let mut rest = polynomial.primitive_part();
    for factor in factors {
        while let Some(quotient) = rest
            .div_exact(factor)
            .filter(|quotient| !quotient.is_zero())
        {
            rest = quotient;
        }
    }
    rest
}

/// The determinant of Sylvester's matrix up to sign, by Bareiss's elimination.
fn resultant(left: &[Polynomial], right: &[Polynomial]) -> Polynomial {
    let constant = |value| Polynomial::constant(value, left[0].variable_count());
    let size = left.len() + right.len() - 2;
    let mut rows = Vec::new();
    for coefficients in [left, right] {
        for shift in 0..=size - coefficients.len() {
            let mut row = vec![constant(0); size];
            row[shift..][..coefficients.len()].clone_from_slice(coefficients);
            rows.push(row);
        }
    }
    let mut minor = constant(1);
    for column in (0..size).rev() {
        let Some(place) = rows.iter().position(|row| !row[column].is_zero()) else {
            return constant(0);
        };
        let mut pivot_row = rows.remove(place);
        for row in &mut rows {
            for index in 0..column {
                let cross =
                    &(&row[index] * &pivot_row[column]) - &(&pivot_row[index] * &row[column]);
                row[index] = cross.div_exact(&minor).expect("each entry is a minor");
            }
        }
        minor = pivot_row.swap_remove(column);
    }
    minor
}
