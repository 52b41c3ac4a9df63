use std::cell::Cell;
use std::cmp::Ordering::{Equal, Greater, Less};

use super::*;
use crate::algebra::Coordinate;
use crate::algebra::expr::Node;
use crate::algebra::univariate::finite::PolyRing;
use crate::arith::{Ball, Int};

fn number(value: impl Into<Int>) -> Expr {
    Expr::integer(value)
}

fn x() -> Expr {
    Expr::variable(0)
}

fn y() -> Expr {
    Expr::variable(1)
}

fn coordinate(numerator: &[i64]) -> Coordinate {
    Coordinate::new((IntPoly::from_small(numerator), Int::one()))
}

/// The solutions of [`equations`], with T = x + y.
fn square_roots() -> Parametrisation {
    Parametrisation {
        eliminant: IntPoly::from_small(&[1, 0, -10, 0, 1]),
        coordinates: vec![coordinate(&[8, 0, 8]), coordinate(&[-12, 0, 12])],
        form: Some(vec![Int::one(), Int::one()]),
    }
}

fn equations() -> [Expr; 2] {
    [x() * x() - number(2), y() - number(3) / y()]
}

/// The one coordinate is T itself.
fn roots_of(eliminant: IntPoly) -> Parametrisation {
    Parametrisation {
        coordinates: vec![Coordinate::parameter(&eliminant)],
        eliminant,
        form: None,
    }
}

fn fields(parametrisation: &Parametrisation) -> Option<Fields> {
    Fields::of(parametrisation.clone(), &Control::new()).unwrap()
}

fn points(parametrisation: &Parametrisation) -> Vec<RealPoint> {
    let fields = fields(parametrisation).unwrap();
    fields.real_points(&Control::new()).unwrap()
}

/// The value at each real point where it is defined, in increasing order.
fn real_values(of: &Parametrisation, value: Expr, rigour: Rigour) -> Vec<RealAlgebraic> {
    let solutions = values_at(&points(of), &[value], rigour, 20, &Control::new()).unwrap();
    solutions.into_iter().flat_map(|it| it.values).collect()
}

/// Looks for the solution (√2, −√3), known from integer square roots.
fn identify_mixed_signs(
    parametrisation: &Parametrisation,
    values: &[Expr],
) -> Option<RealSolution> {
    let root = |square: i32, bits: u32| {
        let middle = (Int::from(square) << (2 * u64::from(bits))).sqrt();
        let exponent = -i64::from(bits);
        Ball::dyadic(middle, exponent, bits + 8) + &Ball::about_zero(exponent + 1, bits)
    };
    let enclose = |bits| Ok(vec![root(2, bits), -root(3, bits)]);
    let solution = KnownSolution {
        enclose: &enclose,
        isolating_box: &enclose(20).unwrap(),
    };
    let (fields, equations) = (fields(parametrisation)?, &equations());
    let found = fields.identify(Problem { equations, values }, &solution, &Control::new());
    found.unwrap()
}

fn written(value: &RealAlgebraic) -> String {
    value.minimal_polynomial().display("x")
}

fn decimal(value: &RealAlgebraic) -> String {
    value.enclose(64).to_decimal(6).unwrap()
}

#[test]
fn values_in_the_field_and_its_subfields_get_their_polynomials() {
    let shifted = number(1) / (x() + y()) + number(1);
    let (values, expected): (Vec<_>, Vec<_>) = itertools::multiunzip([
        (y(), "x^2 - 3"),
        (x() / y(), "3*x^2 - 2"),
        (shifted, "x^4 - 4*x^3 - 4*x^2 + 16*x - 8"),
        (x() * x() / number(5), "5*x - 2"),
        (y() - number(3) / y(), "x"),
    ]);
    let mut parametrisation = square_roots();
    for form in [parametrisation.form.clone(), None] {
        parametrisation.form = form;
        let found = identify_mixed_signs(&parametrisation, &values).unwrap();
        assert_eq!(Vec::from_iter(found.values.iter().map(written)), expected);
        assert_eq!(decimal(&found.values[2]), "-2.14626");
        assert_eq!(*found.point.factor(), parametrisation.eliminant);
    }
}

#[test]
fn a_wrong_parametrisation_is_noticed() {
    let mut wrong = [(); 4].map(|()| square_roots());
    wrong[0].coordinates[0] = coordinate(&[8, 0, 9]);
    wrong[1].eliminant = IntPoly::from_small(&[1, 0, -11, 0, 1]);
    wrong[2].eliminant = IntPoly::from_small(&[4, 0, -4, 0, 1]);
    wrong[3].form = Some(vec![Int::one(), Int::from(2)]);
    for wrong in &wrong {
        assert!(identify_mixed_signs(wrong, &[x(), y()]).is_none());
    }
}

/// The products of the first primes of the fixed sequence, and of those that another question meets.
fn known_primes(question: Expr) -> [Expr; 2] {
    let drawn = points(&square_roots())[0].field.primes(&[question], 0);
    let fixed: Int = PolyRing::primes(4).take(40).map(Int::from).product();
    [fixed, drawn.take(40).map(Int::from).product()].map(number)
}

#[test]
fn an_equation_built_from_known_primes_meets_others() {
    let fields = fields(&square_roots()).unwrap();
    let spoilt = |factor| x() * x() - number(2) + x() * factor;
    for product in known_primes(spoilt(number(1))) {
        let (equations, values) = (&[spoilt(product)], &[]);
        for rigour in [Rigour::Probable, Rigour::Proved] {
            let holds = fields.satisfy(Problem { equations, values }, rigour, &Control::new());
            assert!(!holds.unwrap());
        }
    }
}

#[test]
fn a_value_built_from_known_primes_gets_its_own_polynomial() {
    let value = |factor| x() + factor / number(Int::one() << 4000);
    for product in known_primes(value(number(1))) {
        let [probable, proved] = [Rigour::Probable, Rigour::Proved]
            .map(|it| written(&real_values(&square_roots(), value(product.clone()), it)[0]));
        assert!(probable == proved && probable != "x^2 - 2");
    }
}

#[test]
fn a_refuted_answer_is_sought_again_with_other_primes() {
    let (field, equations, values) = (&points(&square_roots())[0].field, &[], &[x()]);
    let first_prime = |round| field.primes(values, round).next();
    assert!(![first_prime(0), first_prime(1)].contains(&first_prime(2)));
    let accepting = |attempt: u32| {
        let (problem, count) = (Problem { equations, values }, Cell::new(0));
        let accept = |_: &[_]| Ok(Some(count.replace(count.get() + 1)).filter(|&it| it == attempt));
        field.minimal_polynomials(problem, Rigour::Probable, None, accept, &Control::new())
    };
    assert_eq!(accepting(2).unwrap(), 2);
    assert!(matches!(accepting(100), Err(crate::Error::Bug(_))));
}

#[test]
fn a_proof_refutes_a_wrong_polynomial_and_an_enclosure_a_nearly_right_one() {
    let (control, point, values) = (Control::new(), &points(&square_roots())[3], [x(), y()]);
    let (field, huge) = (&point.field, Int::one() << 300);
    let nearly = IntPoly::new(vec![Int::one() - (&huge << 1), Int::zero(), huge]);
    for (first, is_right) in [(IntPoly::from_small(&[-2, 0, 1]), true), (nearly, false)] {
        let claimed = [first, IntPoly::from_small(&[-3, 0, 1])].map(Arc::new);
        // The equation would give y by x if its factor were not zero.
        for equations in [&[][..], &[(x() * x() - number(2)) * y()]] {
            let proved = field.prove(&claimed, &values, equations, None, &control);
            assert_eq!(proved.unwrap(), is_right);
        }
        let roots = [20, 100].map(|digits| point.roots(&claimed, &values, Some(digits), &control));
        assert_eq!(roots.map(|it| it.unwrap().is_some()), [true, is_right]);
    }
}

/// The wrong polynomial is right modulo all the primes that a bound without x's height would take.
#[test]
fn a_coordinate_that_an_equation_gives_is_checked_as_far_as_the_others_height() {
    // T = x is a root of a·x² − 2, and y = x + 1.
    let (control, long) = (Control::new(), (Int::one() << 900) + Int::from(3));
    let eliminant = IntPoly::new(vec![Int::from(-2), Int::zero(), long.clone()]);
    let mut both = roots_of(eliminant.clone());
    let shifted = &both.coordinates[0].numerator + &eliminant.derivative();
    both.coordinates
        .push(Coordinate::new((shifted, Int::one())));
    let (field, values, equations) = (&points(&both)[0].field, [x(), y()], [y() - x() - number(1)]);
    let right = |a: &Int| IntPoly::new(vec![a - Int::from(2), -(a << 1), a.clone()]);
    let few: Int = field.primes(&values, 0).take(8).map(Int::from).product();
    for (a, is_right) in [(long.clone(), true), (long.modulo(&few), false)] {
        let claimed = [eliminant.clone(), right(&a)].map(Arc::new);
        let no_turn = |_, _: &IntPoly| unreachable!("the equation gives y");
        let proved = field.prove(&claimed, &values, &equations, Some(&no_turn), &control);
        assert_eq!(proved.unwrap(), is_right);
    }
}

#[test]
fn values_at_roots_of_unity_tell_what_arithmetic_modulo_the_polynomial_tells() {
    let (mut parametrisation, [zero, other]) = (square_roots(), equations());
    let power = Expr::new(Node::Power(x(), 30));
    let expressions = [
        zero.clone() / (x() + y()) + other,
        zero + x() / number(7),
        power.clone() - number(1 << 15),
        power - y(),
        x(),
        number(0),
        number(5),
    ];
    for (denominator, zeros) in [(1, [0, 2, 5].as_slice()), (11, &[5])] {
        parametrisation.coordinates[1].denominator = Int::from(denominator);
        parametrisation.coordinates[0].denominator = Int::from(denominator.min(2));
        let field = &points(&parametrisation)[0].field;
        let (sizes, prime) = (
            field.sizes(&expressions),
            field.primes(&[], 0).next().unwrap(),
        );
        let bounded = |&index: &usize| (&expressions[index], sizes[index][0].degree as usize);
        let modular = field.image(prime).unwrap().fractions(&expressions);
        for (index, fraction) in modular.iter().enumerate() {
            let is_zero = zeros.contains(&index);
            assert_eq!(fraction.numerator.is_empty(), is_zero);
            // Beside the zeros, so that one transform serves several lengths.
            let asked = Vec::from_iter(zeros.iter().chain([&index]).map(bounded));
            assert_eq!(field.vanish_pointwise(&asked, prime), Some(is_zero));
        }
    }
}

#[test]
fn a_new_parameter_gives_the_same_points() {
    let (generator, point) = (x() * number(2) + y(), &points(&square_roots())[0]);
    let polynomial = IntPoly::from_small(&[25, 0, -22, 0, 1]);
    let turn = point.parametrise(
        Some((&generator, &polynomial)),
        &[x(), y()],
        &Control::new(),
    );
    let found = identify_mixed_signs(&turn.unwrap(), &[generator]).unwrap();
    assert_eq!(found.values[0], found.point.root);
}

#[test]
fn signs_are_exact() {
    let zero = || x() * x() - number(2);
    let (tiny, pole) = (
        number(1) / number(Int::from(10).pow(200)),
        number(1) / zero(),
    );
    let expressions = [zero(), zero() - tiny, pole.clone(), number(1) / pole, y()];
    let signs = points(&square_roots())[3].signs(&expressions, &Control::new());
    let expected = [Some(Equal), Some(Less), None, None, Some(Greater)];
    assert_eq!(signs.unwrap(), expected);
}

#[test]
fn real_solutions_come_sorted_from_every_factor_where_they_are_defined() {
    // T·(T − 3)·(T² − 2)·(T² + 1).
    let roots = roots_of(IntPoly::from_small(&[0, 6, -2, 3, -1, -3, 1]));
    let values = real_values(&roots, number(1) / x(), Rigour::Proved);
    let decimals = Vec::from_iter(values.iter().map(decimal));
    assert_eq!(decimals, ["-0.707107", "0.333333", "0.707107"]);
}

#[test]
fn a_shifted_reciprocal_in_a_large_field_has_the_substituted_polynomial() {
    let mut rng = fastrand::Rng::with_seed(1);
    let eliminant = IntPoly::from_iter((0..=70).map(|_| Int::from(rng.i64(..) >> 40))).primitive();
    // 1/(T − 2) is a root of the reversal of f(x + 2).
    let step = |sum, term: &Int| {
        &(&sum * &IntPoly::from_small(&[2, 1])) + &IntPoly::new(vec![term.clone()])
    };
    let shifted = eliminant
        .coefficients()
        .iter()
        .rfold(IntPoly::default(), step);
    let value = number(1) / (x() - number(2));
    let values = real_values(&roots_of(eliminant), value, Rigour::Proved);
    assert_eq!(
        *values[0].minimal_polynomial(),
        shifted.reversed().primitive()
    );
}
