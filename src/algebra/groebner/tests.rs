//! The two engines against each other, against the definition, and against unlucky primes.

use fastrand::Rng;

use super::reconstruction::Primes;
use super::*;
use crate::algebra::multivariate::Term;
use crate::arith::modular::primes_below;

const ENGINES: [Engine; 2] = [Engine::Buchberger, Engine::F4];
const START: u64 = 1 << 31;

fn system(text: &str) -> System {
    text.parse().unwrap()
}

fn random_polynomial(random: &mut Rng, count: usize, degree: usize) -> Polynomial {
    let terms = (0..random.usize(2..6)).map(|_| {
        let mut exponents = vec![0; count];
        (0..random.usize(..=degree)).for_each(|_| exponents[random.usize(..count)] += 1);
        (exponents.into(), random.i32(-9..=9).into())
    });
    terms.collect()
}

/// Small systems of every kind: empty, finite, with multiple solutions, and infinite.
fn random_system(random: &mut Rng) -> System {
    let count = random.usize(1..=3);
    let polynomials = (0..count + random.usize(..6) / 5 - random.usize(..6) / 5).map(|_| {
        if random.usize(..5) > 0 {
            return random_polynomial(random, count, 3);
        }
        let factor = random_polynomial(random, count, 1);
        &(&factor * &factor) * &random_polynomial(random, count, 1)
    });
    let names = (0..count).map(|index| format!("x{index}"));
    System::new(names.collect(), polynomials.collect())
}

fn random_order(random: &mut Rng, system: &System) -> Order {
    let block = random.usize(..=system.variables.len());
    [Order::Grevlex, Order::Lex, Order::Elimination(block)][random.usize(..3)]
}

/// The basis and the size.
fn by(engine: Engine, system: &System, order: Order) -> (Vec<Polynomial>, Size) {
    let basis = basis(system, order, engine, &Control::new()).unwrap();
    (basis.polynomials, basis.size)
}

fn assert_engines_agree(system: &System, order: Order) {
    let [exact, modular] = ENGINES.map(|engine| by(engine, system, order));
    assert_eq!(exact, modular, "{:?} in {order}", system.polynomials());
}

/// `polynomial` times the coefficient of `term`, and shifted to lead with the lcm of both monomials.
fn raised(polynomial: &Polynomial, term: &Term, order: Order) -> Polynomial {
    let powers = term
        .exponents
        .iter()
        .zip(&polynomial.terms_in(order)[0].exponents);
    let shift = powers.map(|(wanted, own)| wanted.saturating_sub(*own));
    &Polynomial::from_iter([(shift.collect(), term.coefficient.clone())]) * polynomial
}

/// The remainder of schoolbook pseudo-division, which shares no code with the engines.
fn remainder(mut dividend: Polynomial, divisors: &[Polynomial], order: Order) -> Polynomial {
    let step = |dividend: &Polynomial| {
        let (term, divisor, lead) = itertools::iproduct!(dividend.terms_in(order), divisors)
            .map(|(term, divisor)| (term, divisor, divisor.terms_in(order)[0]))
            .find(|(term, _, lead)| monomials::divides(&lead.exponents, &term.exponents))?;
        let scaled = dividend.map_coefficients(|value| value * &lead.coefficient);
        Some((&scaled - &raised(divisor, term, order)).primitive_part())
    };
    while let Some(smaller) = step(&dividend) {
        dividend = smaller;
    }
    dividend
}

#[test]
fn f4_equals_buchberger_on_random_ideals() {
    let mut random = Rng::with_seed(1);
    for _ in 0..400 {
        let mut system = random_system(&mut random);
        system.characteristic = [0, 0, 0, 2, 7, 2_147_483_647][random.usize(..6)];
        assert_engines_agree(&system, random_order(&mut random, &system));
    }
}

#[test]
fn inputs_and_all_s_polynomials_reduce_to_zero() {
    let mut random = Rng::with_seed(2);
    for _ in 0..80 {
        let system = random_system(&mut random);
        let order = random_order(&mut random, &system);
        let (basis, _) = by(Engine::F4, &system, order);
        for input in &system.polynomials {
            assert!(remainder(input.clone(), &basis, order).is_zero());
        }
        for (index, left) in basis.iter().enumerate() {
            let others = [&basis[..index], &basis[index + 1..]].concat();
            let reduced = remainder(left.clone(), &others, order);
            assert_eq!(&reduced, left, "the basis is reduced");
            for right in &basis[..index] {
                let multiple = raised(left, right.terms_in(order)[0], order);
                // The first divisor is preferred, so the first step forms the S-polynomial.
                let divisors = [std::slice::from_ref(right), &basis].concat();
                assert!(remainder(multiple, &divisors, order).is_zero());
            }
        }
    }
}

#[test]
fn parametrisations_agree_and_satisfy_their_systems() {
    let (mut random, control) = (Rng::with_seed(3), Control::new());
    let mut finite = 0;
    for _ in 0..200 {
        let system = random_system(&mut random);
        let wanted = Vec::from_iter(0..system.variables.len());
        let equations = Vec::from_iter(system.polynomials.iter().map(Polynomial::to_expr));
        let answers =
            ENGINES.map(|engine| parametrise(&system, &wanted, engine, 0, &control).unwrap());
        let [Solutions::Finite(exact), Solutions::Finite(modular)] = &answers else {
            assert_eq!(answers[0], answers[1]);
            continue;
        };
        finite += 1;
        let degrees = [exact, modular].map(|it| it.eliminant.degree());
        assert_eq!(degrees[0], degrees[1], "{system:?}");
        assert!(exact.form != modular.form || exact == modular, "{system:?}");
        let problem = Problem {
            equations: &equations,
            values: &[],
        };
        for found in [exact, modular] {
            let fields = Fields::of(found.clone(), &control).unwrap().unwrap();
            assert!(fields.satisfy(problem, Rigour::Probable, &control).unwrap());
        }
    }
    assert!(finite > 80);
}

#[test]
fn distinct_solutions_are_counted_once() {
    for (text, wanted, count) in [
        ("x,y\n0\nx^2, x*y, y^2", &[0, 1][..], 1),
        ("x,y\n0\n(x^2-2)^2, (y^2-3)^3", &[0, 1], 4),
        ("x,y\n0\n(x^2-2)^2, (y^3-3)^2", &[0], 2),
        ("x,y,z\n0\nx^2-1, y^2-1, z^2-1", &[2, 0], 4),
        ("x,y\n0\ny^3*(y-1), x-y^2", &[0, 1], 2),
    ] {
        for engine in ENGINES {
            let found = parametrise(&system(text), wanted, engine, 0, &Control::new());
            assert_eq!(shape(found), Ok((count, wanted.len())), "{text}");
        }
    }
}

/// The numbers of solutions and of coordinates, if there is a parametrisation.
fn shape(solutions: Result<Solutions>) -> Result<(usize, usize), Solutions> {
    match solutions.unwrap() {
        Solutions::Finite(found) => Ok((found.eliminant.degree(), found.coordinates.len())),
        other => Err(other),
    }
}

/// Products of the first primes that the engine will use: the first, some of the first batch, all
/// but one of it, and some of the later ones.
fn unlucky_products() -> Vec<Int> {
    let primes: Vec<Int> = primes_below(START).take(32).map(Int::from).collect();
    let ranges = [0..1, 0..3, 1..2, 0..7, 8..10, 8..16, 5..21];
    Vec::from(ranges.map(|range| primes[range].iter().cloned().product()))
}

fn assert_survives(system: &System, order: Order) {
    let control = &Control::new();
    let modular = || {
        let mut modular = Modular::new(system, 0, control);
        modular.primes = Primes::Below(START);
        modular
    };
    let exact = by(Engine::Buchberger, system, order);
    assert_eq!(exact, modular().basis(order).unwrap(), "{system:?}");
    let wanted = Vec::from_iter(0..system.variables.len());
    let exact = shape(parametrise(system, &wanted, Engine::Buchberger, 0, control));
    assert_eq!(exact, shape(modular().parametrise(&wanted)), "{system:?}");
}

#[test]
fn unlucky_primes_do_no_harm() {
    for product in unlucky_products() {
        for template in [
            "N*x^2 + x - 1, y - x",
            "(N+1)*x + y, x + y - 1",
            "(N+1)*x*y + y - 1, x*y + y - 1",
            "x^2 - N*y, y^2 - 1",
            "x - N - 1, y^2 - N",
            "x + y, x + y + N",
            "x^2 - 1, y - N*x",
        ] {
            let system = system(&format!("x,y\n0\n{template}").replace('N', &product.to_string()));
            assert_survives(&system, Order::Grevlex);
            assert_survives(&system, Order::Lex);
        }
    }
}

#[test]
fn random_ideals_survive_unlucky_primes() {
    let (mut random, products) = (Rng::with_seed(4), unlucky_products());
    for _ in 0..60 {
        // Modulo the unlucky primes the second polynomial is a multiple of the first.
        let [first, factor, hidden] =
            [2, 1, 2].map(|degree| random_polynomial(&mut random, 2, degree));
        let product = &products[random.usize(..products.len())];
        let second = &(&first * &factor) + &hidden.map_coefficients(|value| value * product);
        let system = System::new(vec!["x".into(), "y".into()], vec![first, second]);
        assert_survives(&system, random_order(&mut random, &system));
    }
}

#[test]
fn a_system_built_from_the_primes_of_another_meets_other_primes() {
    let template = "x,y\n0\n(N+1)*x + y, x + y - 1";
    let mut primes = Primes::new(&system(&template.replace('N', "1")), 0);
    let product: Int = (0..8).flat_map(|_| primes.batch()).map(Int::from).product();
    let system = system(&template.replace('N', &product.to_string()));
    assert_engines_agree(&system, Order::Lex);
}

#[test]
fn dimensions_and_degrees_are_the_known_ones() {
    // The components are the least vertex covers of a path, and on 2k vertices there are k + 1.
    // So long a chain must not take long.
    let names = Vec::from_iter((0..80).map(|index| format!("x{index}")));
    let edges = Vec::from_iter(names.windows(2).map(|pair| pair.join("*")));
    let chain = format!("{}\n0\n{}", names.join(","), edges.join(","));
    let cube = "x,y,z\n0\nx^1000 - 1, y^1000 - 1, z^1000 - 1";
    let cyclic = include_str!("../../../benches/systems/cyclic6.ms");
    let katsura = include_str!("../../../benches/systems/katsura7.ms");
    let game = include_str!("../../../benches/systems/gdn-12-23.ms");
    for (text, dimension, degree) in [
        ("x,y,z\n0\n0", Some(3), 1),
        ("x,y\n0\nx, x - 1", None, 0),
        ("x,y,z\n0\ny - x^2, z - x^3", Some(1), 3),
        ("x,y,z\n0\nx*y, x*z", Some(2), 1),
        (&chain, Some(40), 41),
        (cube, Some(0), 1_000_000_000),
        (cyclic, Some(0), 156),
        (katsura, Some(0), 128),
        (game, Some(0), 32),
    ] {
        let (degree, (_, size)) = (
            Int::from(degree),
            by(Engine::F4, &system(text), Order::Grevlex),
        );
        assert_eq!(size, Size { dimension, degree }, "{text}");
    }
}
