use itertools::Itertools;

use super::*;
use crate::algebra::{Guarantee, Number};
use crate::solve;

fn outcome(text: &str, solver: Solver) -> Result<Outcome> {
    let file: SystemFile = format!("version = 1\n{text}").parse()?;
    file.solve(&solver, &Control::new())
}

fn system(outcome: Result<Outcome>) -> SystemSolution {
    match outcome.unwrap() {
        Outcome::System(answer) => answer,
        Outcome::Game(solution) => panic!("{solution:?}"),
    }
}

fn solved(text: &str) -> SystemSolution {
    system(outcome(text, Solver::new().digits(4)))
}

fn solve_bundled(name: &str) -> Result<Outcome> {
    let file: SystemFile = bundled(name).unwrap().parse()?;
    file.solve(&Solver::new(), &Control::new())
}

/// The decimal and the minimal polynomial.
fn exact(number: &Number) -> [String; 2] {
    [
        number.to_string(),
        number.polynomial().unwrap().display("x"),
    ]
}

fn value(answer: &SystemSolution, name: &str) -> [String; 2] {
    exact(answer.solutions[0].value(name).unwrap())
}

#[test]
fn every_file_in_the_folder_is_bundled() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/systems")).unwrap();
    let files = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names = bundled_names().map(|name| format!("{name}.toml"));
    itertools::assert_equal(files.sorted(), names.sorted());
}

#[test]
fn bundled_games_agree_with_the_search() {
    for (name, game) in [
        ("wythoff", "wythoff"),
        ("gdwn-12", "(1,2)GDWN"),
        ("gdn-12", "(1,2)GDN"),
        ("gdn-k", "GDN_2"),
        ("k-wythoff", "2-Wythoff"),
        ("gdwn-ab", "(2,3)GDWN"),
        ("gdwn-35", "(3,5)GDWN"),
    ] {
        let expected = solve(&game.parse().unwrap()).unwrap();
        let found = solve_bundled(name).unwrap();
        let values = |beam: &Beam| [&beam.slope, &beam.density].map(exact);
        for (index, beam) in (1..).zip(expected.beams()) {
            let found = match &found {
                Outcome::Game(found) => values(&found.beams()[index - 1]),
                Outcome::System(found) => {
                    ["s", "d"].map(|it| value(found, &format!("{it}{index}")))
                }
            };
            assert_eq!(found, values(beam), "{name}");
        }
    }
    assert!(matches!(solve_bundled("gdwn-13"), Ok(Outcome::Game(it)) if !it.is_valid()));
}

#[test]
fn spiral_queens_give_the_tribonacci_constant() {
    for name in ["spiral-queens", "spiral-queens-symmetric"] {
        let answer = system(solve_bundled(name));
        let Census { complex, real, .. } = answer.census.unwrap();
        assert_eq!((complex, real, answer.guarantee), (3, 1, Guarantee::Proved));
        let tribonacci = ["1.8392867552141611326", "x^3 - x^2 - x - 1"];
        assert_eq!(value(&answer, "s1"), tribonacci);
        assert_eq!(value(&answer, "d2")[1], "2*x^3 - 4*x^2 + 4*x - 1");
    }
}

#[test]
fn a_weight_enters_as_in_the_equations() {
    let weighted = solved("dominant = [{ vector = [2, 3], weight = 0.7 }]");
    let written_out = solved(
        r#"unknowns = ["s1", "s2", "d1", "d2"]
        equations = ["d1 + d2 = 1 = d1/s1 + d2/s2", "d1/(3/2 - s1) = d2/(s2 - 3/2) = 7/10"]
        valid = ["0 < s1 < 3/2 < s2"]"#,
    );
    assert!(weighted.valid && written_out.valid);
    let named = |(name, number): &(String, Number)| (name.clone(), exact(number));
    let [found, expected] = [&weighted, &written_out].map(|it| &it.solutions[0].values);
    itertools::assert_equal(found.iter().map(named), expected.iter().map(named));
}

#[test]
fn inequalities_are_decided_exactly_and_poles_are_excluded() {
    let file = "unknowns = ['x']\nequations = ['(x^2 - 2)^2*(x^2 - 1)/(x - 1)']";
    let roots = |valid: &str| solved(&format!("{file}\nvalid = [{valid}]"));
    for (valid, expected) in [
        ("", "-1.414 -1.000 1.414"),
        ("'x^2 >= 2'", "-1.414 1.414"),
        ("'x^2 < 2'", "-1.000"),
        ("'x ≠ −1', 'x^2 <= 2 + x/10^90'", "1.414"),
    ] {
        let solutions = roots(valid).solutions;
        let mut decimals = solutions.iter().map(|it| it.value("x").unwrap());
        assert_eq!(decimals.join(" "), expected);
    }
    let none = roots("'0 < x < 1', 'x > -1.2'");
    assert!(!none.valid && none.guarantee == Guarantee::Probable);
    let broken = none.solutions.iter().map(|it| it.violations.join(", "));
    itertools::assert_equal(broken, ["0 < x", "x < 1", "0 < x, x > -1.2"]);
}

#[test]
fn systems_without_isolated_real_solutions_say_so() {
    let file = |equations| format!("unknowns = ['x', 'y']\nequations = [{equations}]");
    for (equations, complex) in [("'x^2 = -1', 'y = x'", 2), ("'x = y', '1/(x - y) = 1'", 0)] {
        let answer = system(outcome(&file(equations), Solver::new().prove(true)));
        assert!(!answer.valid && answer.solutions.is_empty());
        assert_eq!(answer.guarantee, Guarantee::Proved);
        assert_eq!(answer.census.unwrap().complex, complex);
    }
    let refusal = |method| outcome(&file("'x*y = 1'"), Solver::new().method(method)).unwrap_err();
    assert!(
        refusal(Method::Auto)
            .to_string()
            .contains("infinitely many")
    );
    assert!(
        refusal(Method::Roots)
            .to_string()
            .contains("f4 or buchberger")
    );
}

#[test]
fn parameters_are_exact_and_can_be_replaced() {
    let text =
        "version = 1\nunknowns = ['x']\nequations = ['x = b']\n[parameters]\nz = 0.1\nb = '3*z'";
    let solved = |it| SystemFile::with_parameters(text, it)?.solve(&Solver::new(), &Control::new());
    assert_eq!(value(&system(solved(&[])), "x")[1], "10*x - 3");
    assert_eq!(value(&system(solved(&[("z", "2/7")])), "x")[1], "7*x - 6");
    assert!(solved(&[("k", "1")]).is_err());
}

#[test]
fn faults_are_named_with_their_line() {
    let assert_named = |text: &str, line: usize, words: &str| {
        let message = text.parse::<SystemFile>().unwrap_err().to_string();
        let is_placed = message.starts_with(&format!("line {line}: "));
        assert!(is_placed && message.contains(words), "{text}\n{message}");
    };
    assert_named("dominant = []", 1, "version = 1");
    assert_named("version = 2\nnovelty = 1", 1, "later release");
    assert_named("My system\nversion = 1", 1, "My system");
    for (text, line, words) in [
        ("[parameters]\ns_δ = 2", 3, "this key: write \"s_δ\""),
        ("Dominant = [[1, 1]]", 2, "unknown key `Dominant`"),
        ("dominant = [\n{ wieght = 2 }]", 3, "unknown key `wieght`"),
        ("dominant = [\n{ weight = 2 }]", 3, "missing key `vector`"),
        ("dominant = [[1, 2],\n[2, 4]]", 3, "duplicate direction"),
        ("dominant = '(1,1)'", 2, "expected a list"),
        ("dominant = [1, 1]", 2, "a vector such as"),
        ("dominant = [[1, 2, 3]]", 2, "two components"),
        ("dominant = [[1, 1.5]]", 2, "whole number"),
        ("dominant = [[1, '10^30']]", 2, "limit"),
        ("dominant = [{vector = [1, 1], weight = 0}]", 2, "positive"),
        ("dominant = []\nvalid = []", 3, "goes with `equations`"),
        ("dominant = []\ngame = 'GDN_{j}'", 3, "is a family"),
        ("[parameters]\nk = 1\ndominant = []", 4, "move it above"),
        ("title = 'nothing'", 2, "ends without"),
        ("equations = ['x']", 2, "unknowns"),
        ("unknowns = ['x', 'x']\nequations = []", 2, "declared twice"),
        ("unknowns = ['x, y']\nequations = []", 2, "cannot be a name"),
    ] {
        assert_named(&format!("version = 1\n{text}"), line, words);
    }
    let doubling = (1..40).map(|it| format!("v{it} = 'v{0} + v{0}'", it - 1));
    let doubling = format!("['x']\n[values]\nv0 = 'x'\n{}", doubling.format("\n"));
    for (rest, line, words) in [
        ("[\n'x = 1',\n'x = X']", 5, "did you mean `x`"),
        ("['''\nx +\n2 x''']", 5, "operator is missing"),
        ("['x > 1']", 3, "belongs in `valid`"),
        ("['x']\nvalid = ['x']", 4, "takes inequalities"),
        ("['1/(x - x)']", 3, "division by zero"),
        ("['x^4000000000']", 3, "limit"),
        ("['x']\n[check]\nboard = 'torus'", 5, "`spiral`"),
        (&doubling, 24, "operations"),
    ] {
        let text = format!("version = 1\nunknowns = ['x']\nequations = {rest}");
        assert_named(&text, line, words);
    }
}

#[test]
fn thousands_of_strict_inequalities_meet_a_limit_and_others_do_not() {
    let solved = |sign: &str| {
        let valid = (0..2000).map(|it| format!("'x {sign} {it}'")).join(",");
        let text = format!("unknowns = ['x']\nequations = ['x^2 = 2']\nvalid = [{valid}]");
        outcome(&text, Solver::new())
    };
    assert!(matches!(solved("<"), Err(Error::Limit(_))));
    let answer = system(solved("<="));
    assert!(answer.valid && answer.solutions.len() == 1);
}
