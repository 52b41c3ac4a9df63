use fastrand::Rng;
use num_bigint::BigInt;

use super::*;
use crate::arith::residues::{Reducer, Remainders};
use crate::arith::{Int, Rational};

fn random_integer(rng: &mut Rng, limbs: usize) -> Int {
    Int::from_limbs(&Vec::from_iter((0..limbs).map(|_| rng.u64(..)))).negated_if(rng.bool())
}

/// Runs `test` on each kernel that this processor has.
fn on_every_kernel(mut test: impl FnMut()) {
    #[cfg(target_arch = "x86_64")]
    for widest in [lanes::Instructions::Portable, lanes::Instructions::Avx2] {
        let previous = lanes::WIDEST_ALLOWED.replace(widest);
        test();
        lanes::WIDEST_ALLOWED.set(previous);
    }
    test();
}

#[test]
fn primality_agrees_with_trial_division_and_rejects_pseudoprimes() {
    for candidate in 0..3000u64 {
        let prime = candidate > 1 && (2..candidate).all(|divisor| candidate % divisor != 0);
        assert_eq!(is_prime(candidate), prime, "{candidate}");
    }
    // The least strong pseudoprimes to the first 4, 7 and 9 prime bases (OEIS A014233).
    let composites = [3215031751, 341550071728321, 3825123056546413051];
    assert!(!composites.into_iter().any(is_prime));
    assert_eq!(primes_below(u64::MAX).next(), Some(u64::MAX - 58));
    assert!(primes_below(1 << 31).take(2).eq([2147483647, 2147483629]));
}

#[test]
fn words_agree_with_big_integers() {
    let mut rng = Rng::with_seed(1);
    for prime in [2, 3, 65_521, (1 << 61) - 1, u64::MAX - 58] {
        let field = PrimeField::new(prime);
        let mut reducer = Reducer::new(field);
        assert_eq!(field.inverse(0), None);
        for limbs in 0..60 {
            let (left, right) = (random_integer(&mut rng, limbs), random_integer(&mut rng, 2));
            let (x, y) = (reducer.integer(&left), reducer.integer(&right));
            assert_eq!(field.add(x, y), (&left + &right).residue(prime));
            assert_eq!(field.sub(x, y), (&left - &right).residue(prime));
            assert_eq!(field.mul(x, y), (&left * &right).residue(prime));
            assert!(x == 0 || field.mul(x, field.inverse(x).unwrap()) == 1);
        }
    }
}

#[test]
fn vector_kernels_agree_with_words() {
    let mut rng = Rng::with_seed(2);
    let field = FloatField::new(primes_with_roots_of_unity(1 << 12, 0).next().unwrap());
    let (words, largest) = (field.words(), field.prime() as i64 - 1);
    let in_words = |residues: &[f64]| Vec::from_iter(residues.iter().map(|&it| field.word(it)));
    on_every_kernel(|| {
        for length in [1, 7, 8, 33, 64, 100, 250, 500, 1000] {
            // Residues of the greatest size allowed strain the bounds most.
            let mut residue = || [largest, -largest, rng.i64(-largest..largest)][rng.usize(..3)];
            let [left, right] =
                [(); 2].map(|()| Vec::from_iter((0..length).map(|_| residue() as f64)));
            let product = |i: usize, j: usize| words.mul(field.word(left[i]), field.word(right[j]));

            let dot = (0..length).fold(0, |sum, i| words.add(sum, product(i, i)));
            assert_eq!(field.word(field.dot(&left, &right)), dot);

            let mut sum = right.clone();
            field.add_scaled(&mut sum, &left, right[0]);
            let expected = (0..length).map(|i| words.add(field.word(right[i]), product(i, 0)));
            assert_eq!(in_words(&sum), Vec::from_iter(expected));

            let terms = 2 * length - 1;
            let mut expected = vec![0; terms];
            for (i, j) in itertools::iproduct!(0..length, 0..length) {
                expected[i + j] = words.add(expected[i + j], product(i, j));
            }
            for range in [0..terms, length / 3..length, length - 1..terms] {
                let found = field.convolution(&left, &right, range.clone());
                assert_eq!(in_words(&found), expected[range]);
            }
            let transform = Transform::new(field, 4096).unwrap();
            let left = transform.forward(&left, Transform::length_for(terms));
            let right = transform.forward(&right, 2 * left.len());
            let found = transform.product(&left, &right, 0..terms);
            assert_eq!(in_words(&found), expected);
        }
    });
}

#[test]
fn the_greatest_sums_of_products_are_exact() {
    on_every_kernel(|| {
        for prime in [3, 65_537, (1 << 31) - 1, FloatField::PRIME_BOUND - 59] {
            let field = FloatField::new(prime);
            let minus_ones = [prime as f64 - 1.0; 200];
            let ones = minus_ones.map(|residue| -residue);
            assert_eq!(field.word(field.dot(&ones, &ones)), 200 % prime);
            let product = field.convolution(&ones, &minus_ones, 0..200);
            for (terms, entry) in (1..).zip(product) {
                assert!(entry.abs() < prime as f64);
                assert_eq!((field.word(entry) + terms) % prime, 0);
            }
        }
    });
}

#[test]
fn limb_products_agree_with_num_bigint() {
    let mut rng = Rng::with_seed(3);
    for lengths in [[0, 3], [1, 1], [5, 300], [700, 900], [2049, 2048]] {
        let [left, right] = lengths.map(|limbs| random_integer(&mut rng, limbs).abs());
        let product = Int::from_limbs(&multiply_limbs(&left.limbs(), &right.limbs()));
        let expected = BigInt::from(&left) * BigInt::from(&right);
        assert_eq!(BigInt::from(&product), expected);
    }
    // (B − 1)² = B² − 2B + 1 has the largest terms, on either side of the switch to four primes.
    for length in [1 << 15, (1 << 16) + 5] {
        let ones = vec![u64::MAX; length];
        let base = Int::one() << (64 * length as u64);
        let expected = (&base << (64 * length as u64)) - (base << 1) + Int::one();
        assert!(Int::from_limbs(&multiply_limbs(&ones, &ones)) == expected);
    }
}

#[test]
fn fractions_are_recovered_soon_after_the_modulus_suffices() {
    let mut rng = Rng::with_seed(4);
    for (top_limbs, bottom_limbs) in [(0, 1), (1, 1), (12, 1), (1, 12), (20, 20)] {
        let bottom = random_integer(&mut rng, bottom_limbs);
        let fractions = [1, 2, 3, 4, 5, 6, 7].map(|part| {
            Rational::new(
                random_integer(&mut rng, top_limbs),
                &bottom * Int::from(part),
            )
        });
        let mut remainders = Remainders::new(fractions.len());
        let found = primes_below(1 << 31).find_map(|prime| {
            let field = PrimeField::new(prime);
            let image = fractions.each_ref().map(|value| {
                let inverse = field.inverse(value.denominator().residue(prime)).unwrap();
                field.mul(value.numerator().residue(prime), inverse)
            });
            remainders.push(field, &image);
            remainders.fractions()
        });
        let (numerators, common) = found.unwrap();
        let fraction = |top: Int| Rational::new(top, common.clone());
        assert!(numerators.into_iter().map(fraction).eq(fractions.clone()));
        let denominators = fractions.iter().map(Rational::denominator);
        assert_eq!(common, denominators.fold(Int::one(), |lcm, it| lcm.lcm(it)));
        assert!(remainders.modulus().bits() <= 64 * (top_limbs + bottom_limbs) as u64 + 100);
    }
}
