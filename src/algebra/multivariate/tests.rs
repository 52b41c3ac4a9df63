use fastrand::Rng;

use super::fraction::Fraction;
use super::*;
use crate::Error;

fn names() -> Vec<String> {
    ["x", "y", "z"].map(String::from).into()
}

fn cleared(text: &str) -> Fraction {
    fraction(&parse_expression(text, &names()).unwrap(), 3).unwrap()
}

fn written(polynomial: &Polynomial) -> String {
    polynomial.display(&names(), Order::Grevlex)
}

fn read(text: &str) -> Vec<String> {
    text.parse::<System>().unwrap().polynomials()
}

fn assert_exports_read_back(system: &System) {
    let exported = system.export(Dialect::Msolve);
    assert_eq!(&exported.parse::<System>().unwrap(), system);
}

fn random_polynomial(random: &mut Rng) -> Polynomial {
    let terms = (0..random.usize(..6)).map(|_| {
        let exponents: Exponents = (0..3).map(|_| random.u32(..4)).collect();
        (exponents, random.i32(-3..=3).into())
    });
    terms.collect()
}

#[test]
fn arithmetic_division_and_text_undo_each_other() {
    let mut random = Rng::with_seed(1);
    for _ in 0..200 {
        let [first, second, third] = [(); 3].map(|()| random_polynomial(&mut random));
        let product = &first * &second;
        let distributed = &(&first * &(&second - &third)) + &(&first * &third);
        assert_eq!(distributed, product);
        let quotient = (!second.is_zero()).then(|| first.clone());
        assert_eq!(product.div_exact(&second), quotient);
        let next = &product + &Polynomial::constant(1, 3);
        assert!(second.degree() == 0 || next.div_exact(&second).is_none());
        let compact = second.display(&names(), Order::Lex).replace(' ', "");
        let text = format!("({})*({compact})", written(&first));
        assert_eq!(cleared(&text).numerator, product);
        assert_eq!(fraction(&product.to_expr(), 3).unwrap().numerator, product);
    }
}

#[test]
fn orders_differ_where_they_should() {
    let polynomial = cleared("x*z^2 + y^3 + x^2 + y^4").numerator;
    let shown = |order| polynomial.display(&names(), order).replace(' ', "");
    assert_eq!(shown(Order::Lex), "x^2+x*z^2+y^4+y^3");
    assert_eq!(shown(Order::Grevlex), "y^4+y^3+x*z^2+x^2");
    assert_eq!(shown(Order::Elimination(2)), "y^4+y^3+x^2+x*z^2");
}

#[test]
fn denominators_are_least_and_poles_are_remembered() {
    for (text, numerator, denominator, poles) in [
        ("1/(x-1) + y/(2-2*x)", "-y + 2", "2*x - 2", &["x - 1"][..]),
        ("x/(x-y) + y/(y-x)", "1", "1", &["x - y"]),
        ("1/(x*y)^2 + 1/x", "x*y^2 + 1", "x^2*y^2", &["x", "y"]),
        ("x/(y/z)", "x*z", "y", &["z", "y"]),
        ("0/x", "0", "x", &["x"]),
    ] {
        let found = cleared(text);
        assert_eq!(written(&found.numerator), numerator);
        assert_eq!(written(&found.denominator), denominator);
        assert_eq!(Vec::from_iter(found.poles.iter().map(written)), poles);
    }
}

#[test]
fn operators_bind_as_in_print() {
    for (text, expected) in [
        ("-x^2 - -2**3", "-x^2 + 8"),
        ("12/2/3*x - 8/2*2", "2*x - 8"),
        ("x²·y^{3} × z^(2)", "x^2*y^3*z^2"),
        ("2^-1*4*x + 1.5e1 + .5*2. + 20E-1", "2*x + 18"),
        ("(x + y)^0 + 0^0*z + 0^5", "z + 1"),
    ] {
        assert_eq!(written(&cleared(text).numerator), expected);
    }
}

#[test]
fn files_as_people_save_them_mean_the_same() {
    let clean: System = "x,y\n0\nx^2-2,\ny-x".parse().unwrap();
    for text in [
        "\u{feff}x, y\r\n0\r\n\r\nx^2 \u{2212} 2,\r\ny - x\r\n",
        "# title\n\tx;y;\n0;\n;;\nx**2 = 2; // a circle\ny == x;",
        "x,y # names\n0\nx^2\n  - 2,\ny -\nx,\n",
        "x,y\n0\nx^2-2,1*y-x",
    ] {
        assert_eq!(text.parse::<System>().unwrap(), clean, "{text}");
    }
    assert_exports_read_back(&clean);
}

#[test]
fn files_are_read_as_msolve_reads_them_and_their_denominators_cleared() {
    for (text, expected) in [
        ("x,y\n0\nx^2-1,2*y-1,\nx*y-y", "x^2 - 1, 2*y - 1, x*y - y"),
        (
            "x[1],x[12]\n0\nx[1]^2-2,\nx[12]-x[1]",
            "x[1]^2 - 2, -x[1] + x[12]",
        ),
        ("x,y\n0\nx^2+y^2\n-4,\nx*y-1", "x^2 + y^2 - 4, x*y - 1"),
        ("x, y\n0\n(x + y)**2 = 0.5", "2*x^2 + 4*x*y + 2*y^2 - 1"),
        ("x, y\n0\nx/3 - y", "x - 3*y"),
        ("x\n5\n5*x^2 + x/2 - 1", "x + 3"),
    ] {
        assert_eq!(read(text).join(", "), expected);
    }
}

#[test]
fn a_long_sum_is_added_up_in_parts() {
    let (left, right) = ("x*y/6+".repeat(6000), "x/4 - ".repeat(10_001));
    let text = format!("x,y\n0\n{left}1 = {right}y");
    assert_eq!(read(&text), ["4000*x*y + 9999*x + 4*y + 4"]);
    let bracketed = format!("x\n0\n({}1)", "x+".repeat(1_000_000));
    assert!(matches!(bracketed.parse::<System>(), Err(Error::Limit(_))));
}

#[test]
fn a_high_power_of_a_long_sum_is_multiplied_out() {
    let system: System = "x,y,z,w\n0\n(x+y+z+w+1)^30".parse().unwrap();
    let terms = system.polynomials[0].terms();
    let sum: crate::arith::Int = terms.iter().map(|term| term.coefficient.clone()).sum();
    assert_eq!((terms.len(), sum), (46_376, 5_u128.pow(30).into()));
}

#[test]
fn doubtful_files_are_refused_with_cause_and_line() {
    for (text, line, cause) in [
        ("", 1, "variables are missing"),
        ("My system\nx\n0\nx", 1, "starts with #"),
        ("x\nx-1", 2, "expected the characteristic"),
        ("x\n0\n", 2, "polynomials are missing"),
        ("x,x\n0\nx", 1, "declared twice"),
        ("x\n6\nx", 2, "0 or a prime"),
        ("x\n3\nx/6", 3, "zero in characteristic 3"),
        ("x\n0\nx-1\n-x+2", 3, "comma seems to be missing"),
        ("x,y,z\n0\nx-1,\ny\n-z+2", 4, "comma seems to be missing"),
        ("x,y\n0\nx = 1,5*y\n, y - 1", 3, "comma between digits"),
        ("x[\n0\nx", 1, "expected names"),
        ("x\n0\nx-1,5", 3, "comma between digits"),
        ("x\n0\n0,5*x-1", 3, "comma between digits"),
        ("x\n0\nx,\n2x", 4, "operator is missing"),
        ("x\n0\nX", 3, "did you mean `x`"),
        ("x\n0\n1/x", 3, "not a polynomial"),
        ("x\n0\nx/(2-2)", 3, "division by zero"),
        ("x\n0\nx//2", 3, "expected a number"),
        ("x\n0\nx^0.5", 3, "whole number"),
        ("x\n0\nx^2^3", 3, "needs parentheses"),
        ("x\n0\n(x\n+1", 3, "never closed"),
        ("x\n0\nx = 1 = 2", 3, "unexpected '='"),
        ("e\n0\n2e-1", 3, "variable or a power of ten"),
    ] {
        let Err(Error::Input(message)) = text.parse::<System>() else {
            panic!("{text:?} is not refused");
        };
        let is_placed = message.starts_with(&format!("line {line}: "));
        assert!(is_placed && message.contains(cause), "{message}");
    }
}

#[test]
fn huge_expressions_meet_a_limit() {
    for text in [
        "(x^9999)^9999",
        "(9^9999)^9999",
        "1e999999999",
        "(x + 2^9999)^9999",
        "x^30000*y",
    ] {
        let system = format!("x,y\n0\n{text}").parse::<System>();
        assert!(matches!(system, Err(Error::Limit(_))), "{text}");
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    let tokens = Vec::from_iter("x|é|1|0|23|.|e|+|-|*|/|^|²|(|)|=|,|\n| |#|−".split('|'));
    let mut random = Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..5000 {
        let header = ["x,é\n0\n", "x\n3\n", "x\n", ""][random.usize(..4)];
        let body: String = (0..random.usize(..8))
            .map(|_| tokens[random.usize(..tokens.len())])
            .collect();
        if let Ok(system) = format!("{header}{body}").parse::<System>() {
            accepted += 1;
            assert_exports_read_back(&system);
        }
    }
    assert!(accepted > 50);
}
