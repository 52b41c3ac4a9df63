use super::*;
use crate::algebra::expr::{Balls, Evaluator};
use crate::arith::{Ball, Scalar};
use crate::solve;

fn derive(family: &str) -> FamilySolution {
    solve_family(&family.parse().unwrap(), &Control::new()).unwrap()
}

#[test]
fn every_family_specialises_to_its_members() {
    // Pairs that split Wythoff Nim, so that every vector is dominant.
    let pairs: &[&[u64]] = &[&[1, 2], &[2, 3], &[3, 5], &[4, 6], &[4, 7], &[21, 34]];
    let singles: &[&[u64]] = &[&[1], &[2], &[3], &[10], &[1000]];
    for (family, members) in [
        ("(a,b)GDWN", pairs),
        ("(a,b)GDN", pairs),
        ("GDN_k", singles),
        ("k-Wythoff", singles),
        ("(1,t)-Wythoff", singles),
        ("(1,b)GDWN", &[&[2]]),
        ("(x,3)GDN+(1,2)", &[&[5]]),
        ("(p,q)GDN_2", &[&[3, 4], &[4, 5]]),
        ("(1,2)(2,1)GDN_k", &[&[2], &[7]]),
        ("(a,b)(b,a)GDN_k", &[&[2, 3, 4], &[3, 4, 5]]),
    ] {
        let general = derive(family);
        let slopes = (1..=general.beams.len()).map(|beam| format!("s{beam}"));
        let names: Vec<String> = slopes.chain(general.parameters.clone()).collect();
        for &values in members {
            let member = solve(&Family::parse(family).unwrap().member(values).unwrap()).unwrap();
            assert_eq!(member.beams().len(), general.beams.len());
            let slopes = member.beams().iter().map(|beam| beam.slope.to_f64());
            let point = slopes.chain(values.iter().map(|&value| value as f64));
            let point = Vec::from_iter(point.map(|it| Ball::from_f64(it, 64)));
            // With a = 1, one complex solution may have gone to the boundary.
            let degenerate = family.starts_with("(1,2)") || family == "(a,b)GDN" && values[0] == 1;
            for (general, member) in general.beams.iter().zip(member.beams()) {
                let minimal = member.slope.polynomial().unwrap();
                let cofactor = general.slope.at(values).divided_by(minimal).unwrap();
                let is_small = !cofactor.is_zero() && cofactor.degree() <= usize::from(degenerate);
                assert!(is_small, "{family} at {values:?}");
                let formula = parse_expression(&general.density, &names).unwrap();
                let density = Evaluator::new(&Balls(64), &point).value(&formula).unwrap();
                assert!((density.to_f64() - member.density.to_f64()).abs() < 1e-10);
            }
        }
    }
}

#[test]
fn the_second_slope_of_gdwn_has_the_outer_coefficients_that_carter_prints() {
    let slope = derive("(a,b)GDWN").beams.swap_remove(1).slope;
    let coefficients = slope.coefficients();
    assert_eq!(slope.degree(), 8);
    let leading = "2*a^4*b^2 + 2*a^3*b^3 - 5*a^3*b^2 - a^2*b^3 + 2*a^2*b^2";
    let constant = "-2*a^3*b^3 + a^3*b^2 - 2*a^2*b^4 + 5*a^2*b^3 - 2*a^2*b^2";
    assert_eq!([&coefficients[8], &coefficients[0]], [leading, constant]);
}

#[test]
fn a_family_without_a_formula_is_told_why() {
    for (name, reason) in [
        ("(a,-b)GDN", "a has no term"),
        ("GDN+(j,l)(l,j)", "j has no term"),
        ("(s,t)-Wythoff", "cone"),
        ("k-Wythoff+(1,3)", "band"),
        ("(1,-1)k-Wythoff", "band"),
        ("k-blocking wythoff", "blocking"),
        ("misere k-Wythoff", "band"),
        ("wythoff value g", "g has no term"),
        ("(a,b)GDN_inf", "diagonal"),
        ("(1,2)(a,b)GDN", "3 beams"),
    ] {
        let refusal = solve_family(&name.parse().unwrap(), &Control::new()).unwrap_err();
        assert!(refusal.to_string().contains(reason), "{refusal}");
    }
}
