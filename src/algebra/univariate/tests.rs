use std::ops::Range;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::finite::{PolyRing, Quotient};
use super::*;
use crate::Control;
use crate::arith::Rational;

fn product(factors: &[IntPoly]) -> IntPoly {
    factors
        .iter()
        .fold(IntPoly::from_small(&[1]), |a, b| &a * b)
}

fn random(rng: &mut Rng, degree: usize, bits: u32) -> IntPoly {
    IntPoly::from_iter((0..=degree).map(|_| Int::from(rng.i128(..) >> (127 - bits) | 1)))
}

/// Of a degree and with coefficients' bits in these ranges. Eisenstein's criterion holds at 2.
fn random_irreducible(rng: &mut Rng, degree: Range<usize>, bits: Range<u32>) -> IntPoly {
    let (degree, bits) = (rng.usize(degree), rng.u32(bits));
    let terms = random(rng, degree, bits).0.into_iter().enumerate();
    IntPoly::from_iter(terms.map(|(power, it)| it << u64::from(power < degree))).primitive()
}

/// The minimal polynomial of the sum of the square roots of these primes.
fn swinnerton_dyer(primes: &[i64]) -> IntPoly {
    let x = IntPoly::from_small(&[0, 1]);
    primes.iter().fold(x.clone(), |previous, &prime| {
        // previous(x + √prime) = rational + surd·√prime.
        let (mut rational, mut surd) = (IntPoly::default(), IntPoly::default());
        for coefficient in previous.0.iter().rev() {
            let carried = &surd.scaled(&prime.into()) + &IntPoly::new(vec![coefficient.clone()]);
            (rational, surd) = (&(&rational * &x) + &carried, &(&surd * &x) + &rational);
        }
        &(&rational * &rational) - &(&surd * &surd).scaled(&prime.into())
    })
}

fn factors(polynomial: &IntPoly) -> Vec<IntPoly> {
    polynomial.irreducible_factors(&Control::new()).unwrap()
}

fn roots(polynomial: IntPoly) -> Vec<RealAlgebraic> {
    RealAlgebraic::roots(&Arc::new(polynomial), &Control::new()).unwrap()
}

#[test]
fn products_divide_back_and_have_the_expected_gcd() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let [common, left, right] = [(); 3].map(|()| random_irreducible(&mut rng, 1..30, 8..120));
        let (first, second) = (&common * &left.map(|it| -it), &common * &right);
        assert_eq!(first.divided_by(&left), Some(common.map(|it| -it)));
        assert_eq!(first.divided_by(&right), None);
        assert_eq!(first.gcd(&second, &Control::new()).unwrap(), common);
    }
    let written = IntPoly::from_small(&[1, -1, 0, -3]).display("x");
    assert_eq!(written, "-3*x^3 - x + 1");
}

#[test]
fn an_element_is_a_root_of_its_characteristic_polynomial() {
    let mut rng = Rng::with_seed(2);
    for degree in [1, 2, 5, 32, 33, 64, 65, 100, 128, 300] {
        let ring = PolyRing::new(PolyRing::primes(degree).next().unwrap(), degree);
        let modulus = ring.monic(ring.image(&random(&mut rng, degree, 60)));
        let element = ring.image(&random(&mut rng, degree - 1, 60));
        let quotient = Quotient::new(ring.clone(), modulus.clone());
        let characteristic = quotient.characteristic_polynomial(&element);
        // Horner's rule with long division shares nothing with the fast reduction.
        let value = characteristic.iter().rfold(Vec::new(), |sum, &term| {
            let (_, product) = ring.div_rem(ring.mul(&sum, &element), &modulus);
            ring.add_scaled(product, &[term], 1.0)
        });
        assert!(value.is_empty() && characteristic.len() == degree + 1);
        let powers = quotient.powers(&element, 7);
        assert!(quotient.compose(&characteristic, &powers).is_empty());
        let inverse = quotient.inverse(&element).unwrap();
        assert_eq!(quotient.mul(&element, &inverse), [1.0]);
    }
}

#[test]
fn factoring_recovers_random_products() {
    let mut rng = Rng::with_seed(3);
    for round in 0..60 {
        let (count, most) = (rng.usize(1..7), if round % 10 == 0 { 40 } else { 8 });
        let factor = |_| random_irreducible(&mut rng, 1..most, 1..70);
        let mut expected = Vec::from_iter((0..count).map(factor));
        if round % 3 == 0 {
            expected.push(IntPoly::from_small(&[0, 1]));
        }
        let polynomial = (&product(&expected) * &expected[0]).scaled(&Int::from(-6));
        expected.sort_by_key(|factor| (factor.degree(), factor.0.clone()));
        expected.dedup();
        assert_eq!(factors(&polynomial), expected);
    }
    assert_eq!(factors(&IntPoly::from_small(&[5])), []);
    assert_eq!(factors(&IntPoly::default()), []);
}

#[test]
fn factoring_copes_with_many_factors_modulo_every_prime() {
    let large = swinnerton_dyer(&[2, 3, 5, 7, 11, 13]);
    let small = swinnerton_dyer(&[3, 5, 7, 17]);
    assert_eq!(factors(&large), std::slice::from_ref(&large));
    assert_eq!(factors(&(&large * &small)), [small, large]);

    let mut coefficients = [0; 121];
    (coefficients[0], coefficients[120]) = (-1, 1);
    let found = factors(&IntPoly::from_small(&coefficients));
    let degrees = Vec::from_iter(found.iter().map(IntPoly::degree));
    // Euler's function of the divisors of 120.
    assert_eq!(degrees, [1, 1, 2, 2, 2, 4, 4, 4, 4, 8, 8, 8, 8, 16, 16, 32]);
}

#[test]
fn small_factors_do_not_count_against_the_limit() {
    let linear = |root: i64| IntPoly::from_small(&[2 * root - 301, 2]);
    let mut expected = Vec::from_iter((0..300).map(linear));
    expected.push(swinnerton_dyer(&[2, 3, 5]));
    assert_eq!(factors(&product(&expected)), expected);
}

#[test]
fn factoring_skips_primes_that_merge_roots_or_lower_the_degree() {
    let unlucky: Int = PolyRing::primes(2).take(3).map(Int::from).product();
    let expected = [
        [-&unlucky - Int::one(), Int::one()],
        [-Int::one(), Int::one()],
        [Int::one(), unlucky],
    ];
    let expected = expected.map(|coefficients| IntPoly::new(coefficients.into()));
    assert_eq!(factors(&product(&expected)), expected);
}

#[test]
fn roots_are_the_signed_sums_of_square_roots() {
    let primes = [2, 3, 5, 7, 11];
    let signed = primes.map(|prime| [1.0, -1.0].map(|sign| sign * (prime as f64).sqrt()));
    let choices = signed.into_iter().multi_cartesian_product();
    let mut expected = Vec::from_iter(choices.map(|terms| terms.iter().sum::<f64>()));
    expected.sort_by(f64::total_cmp);
    let found = roots(swinnerton_dyer(&primes));
    assert_eq!(found.len(), 32);
    for (root, expected) in found.iter().zip(expected) {
        assert!((root.enclose(60).to_f64() - expected).abs() < 1e-13);
        assert_eq!(root.sign(), expected.total_cmp(&0.0));
        assert_eq!(*root, root.refined(200));
    }
    assert!(found.windows(2).all(|pair| pair[0] < pair[1]));
}

#[test]
fn close_and_distant_roots_are_told_apart() {
    // Mignotte's x^20 − 2(1000x − 1)² has two roots within 10^−32 of 1/1000, and two more.
    let mut coefficients = [0; 21];
    coefficients[..3].copy_from_slice(&[-2, 4000, -2_000_000]);
    coefficients[20] = 1;
    let found = roots(IntPoly::from_small(&coefficients));
    let middle = RealAlgebraic::rational(&Rational::new(1, 1000));
    assert!(found.len() == 4 && found[1] < middle && middle < found[2]);
    let polynomial = Arc::new(found[1].minimal_polynomial().clone());
    let locate = |bits| RealAlgebraic::locate(&polynomial, &found[1].enclose(300), bits);
    assert_eq!(locate(64), None);
    assert!(
        matches!(locate(128), Some(Located::Root(root)) if root == found[1] && root != found[2])
    );
    let elsewhere = RealAlgebraic::locate(&polynomial, &Ball::integer(1, 200), 64);
    assert_eq!(elsewhere, Some(Located::NoRoot));

    let spread = roots(IntPoly::new(vec![
        Int::one(),
        -Int::from(10).pow(300),
        Int::one(),
    ]));
    let decimal = |root: &RealAlgebraic| root.enclose(64).to_decimal(3).unwrap();
    assert!(spread.iter().map(decimal).eq(["1.00e-300", "1.00e300"]));
    assert!(roots(IntPoly::from_small(&[1, 1, 1])).is_empty());
}

#[test]
fn refinement_agrees_with_the_integer_square_root() {
    let bits = 40_000;
    let enclosure = roots(IntPoly::from_small(&[-2, 0, 1]))[1].enclose(bits + 64);
    assert!(enclosure.to_fixed(bits.into()) == (Int::from(2) << (2 * u64::from(bits))).sqrt());
}
