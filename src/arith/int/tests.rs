use num_bigint::BigInt;
use num_integer::Integer;

use super::Int;

fn random(rng: &mut fastrand::Rng, most_limbs: usize) -> Int {
    let limb = |rng: &mut fastrand::Rng| [0, u64::MAX, rng.u64(..), rng.u64(..)][rng.usize(..4)];
    let limbs: Vec<u64> = (0..rng.usize(..=most_limbs)).map(|_| limb(rng)).collect();
    (Int::from_limbs(&limbs) >> rng.u64(..64)).negated_if(rng.bool())
}

#[test]
fn operations_agree_with_num_bigint() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let common = random(&mut rng, 3);
        let (x, y) = (random(&mut rng, 6) * &common, random(&mut rng, 6) * &common);
        let (big_x, big_y) = (BigInt::from(&x), BigInt::from(&y));
        assert_eq!(BigInt::from(&x.gcd(&y)), big_x.gcd(&big_y));
        assert_eq!(BigInt::from(&(&x >> 70)), &big_x >> 70);
        assert_eq!(BigInt::from(&x.pow(5)), big_x.pow(5));
        assert_eq!(x.bits(), big_x.bits());
        let modulus = rng.u64(1..) >> rng.u32(..2).wrapping_mul(33) | 1;
        let residue = BigInt::from(x.residue(modulus));
        assert_eq!(residue, big_x.mod_floor(&modulus.into()));
        if !y.is_zero() {
            assert_eq!(BigInt::from(&x.div_rem(&y).0), &big_x / &big_y);
        }
        if y.is_positive() {
            assert_eq!(BigInt::from(&x.modulo(&y)), big_x.mod_floor(&big_y));
        }
    }
}
