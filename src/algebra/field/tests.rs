use std::cmp::Ordering;

use super::*;
use crate::algebra::Coordinate;
use crate::algebra::univariate::finite::PolyRing;
use crate::algebra::univariate::{IntPoly, RealAlgebraic};
use crate::arith::{Ball, Int};

fn coordinate(numerator: &[i64]) -> Coordinate {
    Coordinate {
        numerator: IntPoly::from_small(numerator),
        denominator: Int::one(),
    }
}

/// x² = 2 and y² = 3, with T = x + y.
fn square_roots() -> (Parametrisation, [Expr; 2]) {
    let parametrisation = Parametrisation {
        eliminant: IntPoly::from_small(&[1, 0, -10, 0, 1]),
        coordinates: vec![coordinate(&[8, 0, 8]), coordinate(&[-12, 0, 12])],
        form: Some(vec![Int::one(), Int::one()]),
    };
    let [x, y] = variables();
    (
        parametrisation,
        [
            x.clone() * x - Expr::integer(2),
            y.clone() - Expr::integer(3) / y,
        ],
    )
}

fn variables() -> [Expr; 2] {
    [0, 1].map(Expr::variable)
}

/// Looks for the solution (√2, −√3), known from integer square roots.
fn identify_mixed_signs(
    parametrisation: &Parametrisation,
    equations: &[Expr],
    values: &[Expr],
    rigour: Rigour,
) -> Option<Identified> {
    let root = |square: i32, bits: u32| {
        let middle = Ball::dyadic(
            (Int::from(square) << (2 * u64::from(bits))).sqrt(),
            -i64::from(bits),
            bits + 8,
        );
        &middle + &Ball::dyadic(Int::from(2), -i64::from(bits), bits).symmetric_hull()
    };
    let enclose = |bits| Ok(vec![root(2, bits), -&root(3, bits)]);
    let solution = KnownSolution {
        enclose: &enclose,
        isolating_box: &enclose(20).unwrap(),
    };
    identify(
        parametrisation,
        &Problem { equations, values },
        &solution,
        rigour,
        &Control::new(),
    )
    .unwrap()
}

fn polynomials(values: &[RealAlgebraic]) -> Vec<String> {
    values
        .iter()
        .map(|value| value.minimal_polynomial().display("x"))
        .collect()
}

#[test]
fn values_in_the_field_and_its_subfields_get_their_polynomials() {
    let (mut parametrisation, equations) = square_roots();
    let [x, y] = variables();
    let values = [
        y.clone(),
        x.clone() / y.clone(),
        Expr::integer(1) / (x.clone() + y.clone()) + Expr::integer(1),
        x.clone() * x / Expr::integer(5),
        equations[1].clone(),
    ];
    for rigour in [Rigour::Probable, Rigour::Proved] {
        let found = identify_mixed_signs(&parametrisation, &equations, &values, rigour).unwrap();
        let expected = [
            "x^2 - 3",
            "3*x^2 - 2",
            "x^4 - 4*x^3 - 4*x^2 + 16*x - 8",
            "5*x - 2",
            "x",
        ];
        assert_eq!(polynomials(&found.values), expected);
        assert_eq!(
            found.values[2].enclose(64).to_decimal(6).unwrap(),
            "-2.14626"
        );
        assert_eq!(found.factors[found.chosen], parametrisation.eliminant);
        parametrisation.form = None;
    }
}

#[test]
fn a_wrong_parametrisation_is_noticed() {
    let (right, equations) = square_roots();
    let mut wrong = [right.clone(), right.clone(), right.clone(), right];
    wrong[0].coordinates[0] = coordinate(&[8, 0, 9]);
    wrong[1].eliminant = IntPoly::from_small(&[1, 0, -11, 0, 1]);
    wrong[2].eliminant = IntPoly::from_small(&[4, 0, -4, 0, 1]);
    wrong[3].form = Some(vec![Int::one(), Int::from(2)]);
    for wrong in &wrong {
        assert!(identify_mixed_signs(wrong, &equations, &variables(), Rigour::Probable).is_none());
    }
}

#[test]
fn only_a_proof_sees_through_an_equation_that_holds_modulo_the_first_primes() {
    let (parametrisation, [equation, _]) = square_roots();
    let unlucky = Expr::integer(PolyRing::primes(4).take(40).map(Int::from).product::<Int>());
    let false_equation = [equation + Expr::variable(0) * unlucky];
    let holds =
        |rigour| satisfies(&parametrisation, &false_equation, rigour, &Control::new()).unwrap();
    assert!(holds(Rigour::Probable) && !holds(Rigour::Proved));
    assert!(identify_mixed_signs(&parametrisation, &false_equation, &[], Rigour::Proved).is_none());
}

#[test]
fn a_proof_refuses_a_polynomial_that_fits_only_the_first_primes_and_digits() {
    let (parametrisation, _) = square_roots();
    let unlucky = Expr::integer(PolyRing::primes(4).take(40).map(Int::from).product::<Int>());
    let value = [Expr::variable(0) + unlucky / Expr::integer(Int::one() << 4000)];
    let solve = |rigour| real_solutions(&parametrisation, &value, rigour, &Control::new());
    assert_eq!(
        polynomials(&solve(Rigour::Probable).unwrap()[0].values),
        ["x^2 - 2"]
    );
    assert!(solve(Rigour::Proved).is_err());
}

#[test]
fn signs_are_exact() {
    let (parametrisation, [zero, _]) = square_roots();
    let (control, one) = (Control::new(), Expr::integer(1));
    let tiny = one.clone() / Expr::integer(Int::from(10).pow(200));
    let pole = one.clone() / zero.clone();
    let expressions = [
        zero.clone(),
        zero - tiny,
        pole.clone(),
        one / pole,
        Expr::variable(1),
    ];
    let points = real_points(&parametrisation, &control).unwrap();
    let expected = [
        Some(Ordering::Equal),
        Some(Ordering::Less),
        None,
        None,
        Some(Ordering::Greater),
    ];
    assert_eq!(points[3].signs(&expressions, &control).unwrap(), expected);
}

#[test]
fn real_solutions_come_sorted_from_every_factor_where_they_are_defined() {
    // The one coordinate is T, a root of T·(T − 3)·(T² − 2)·(T² + 1).
    let factors = [&[0, 1][..], &[-3, 1], &[-2, 0, 1], &[1, 0, 1]].map(IntPoly::from_small);
    let eliminant = factors
        .iter()
        .fold(IntPoly::from_small(&[1]), |product, factor| {
            &product * factor
        });
    let numerator = &(&eliminant.derivative() * &factors[0]) - &eliminant.scaled(&Int::from(6));
    let coordinates = vec![Coordinate {
        numerator,
        denominator: Int::one(),
    }];
    let parametrisation = Parametrisation {
        eliminant,
        coordinates,
        form: None,
    };
    let inverse = [Expr::integer(1) / Expr::variable(0)];
    let solutions =
        real_solutions(&parametrisation, &inverse, Rigour::Proved, &Control::new()).unwrap();
    let decimals: Vec<String> = solutions
        .iter()
        .map(|solution| solution.values[0].enclose(64).to_decimal(3).unwrap())
        .collect();
    assert_eq!(decimals, ["-0.707", "0.333", "0.707"]);
}

#[test]
fn a_shifted_reciprocal_in_a_large_field_has_the_substituted_polynomial() {
    let (mut rng, degree) = (fastrand::Rng::with_seed(1), 70);
    let eliminant = (0..=degree)
        .map(|_| Int::from(rng.i64(..) >> 40))
        .collect::<IntPoly>()
        .primitive();
    let shifted = |by| IntPoly::from_small(&[by, 1]);
    let numerator =
        &(&eliminant.derivative() * &shifted(0)) - &eliminant.scaled(&Int::from(degree));
    // v = 1/(T − 2) is a root of the reversal of f(x + 2).
    let expected = eliminant
        .coefficients()
        .iter()
        .rev()
        .fold(IntPoly::default(), |sum, coefficient| {
            &(&sum * &shifted(2)) + &IntPoly::new(vec![coefficient.clone()])
        });
    let coordinates = vec![Coordinate {
        numerator,
        denominator: Int::one(),
    }];
    let parametrisation = Parametrisation {
        eliminant,
        coordinates,
        form: None,
    };
    let value = [Expr::integer(1) / (Expr::variable(0) - Expr::integer(2))];
    let solutions =
        real_solutions(&parametrisation, &value, Rigour::Proved, &Control::new()).unwrap();
    assert_eq!(
        *solutions[0].values[0].minimal_polynomial(),
        expected.reversed().primitive()
    );
}
