//! The product of huge integers, as a convolution of their limbs modulo three or four primes.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::{FloatField, Transform, primes_with_roots_of_unity};

/// Three primes multiply to more than 2^143, which holds this many products of two limbs.
const THREE_PRIME_LIMBS: usize = 1 << 15;

/// A prime with its tables, which grow to the longest product so far.
struct Channel {
    field: FloatField,
    /// The inverses of the earlier channels' primes.
    inverses: Vec<f64>,
    transform: Mutex<Option<Arc<Transform>>>,
}

static CHANNELS: LazyLock<[Channel; 4]> = LazyLock::new(|| {
    let primes = Vec::from_iter(primes_with_roots_of_unity(1 << 34, 0).take(4));
    std::array::from_fn(|index| {
        let field = FloatField::new(primes[index]);
        let inverse = |&other: &u64| field.inverse(field.element(other));
        Channel {
            field,
            inverses: primes[..index].iter().map(inverse).collect(),
            transform: Mutex::new(None),
        }
    })
});

impl Channel {
    fn transform(&self, length: usize) -> Arc<Transform> {
        let mut cached = self
            .transform
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        cached.take_if(|transform| transform.capacity() < length);
        let build = || Transform::new(self.field, length).expect("the length is below 2^34");
        Arc::clone(cached.get_or_insert_with(|| Arc::new(build())))
    }

    fn convolve(&self, left: &[u64], right: &[u64]) -> Vec<f64> {
        let terms = left.len() + right.len() - 1;
        let length = Transform::length_for(terms);
        let transform = self.transform(length);
        let [left, right] = [left, right].map(|limbs| {
            let half = |shift: u32| limbs.iter().map(move |it| f64::from((it >> shift) as u32));
            let (mut low, high) = (Vec::from_iter(half(0)), Vec::from_iter(half(32)));
            self.field.add_scaled(&mut low, &high, (1u64 << 32) as f64);
            transform.forward(&low, length)
        });
        transform.product(&left, &right, 0..terms)
    }
}

/// Multiplies two numbers given by their limbs, least significant first.
///
/// The result has as many limbs as both factors together; the top ones may be zero.
pub(crate) fn multiply_limbs(left: &[u64], right: &[u64]) -> Vec<u64> {
    match left.len().min(right.len()) {
        0 => vec![0; left.len() + right.len()],
        1..=THREE_PRIME_LIMBS => multiply_modulo::<3>(left, right),
        _ => multiply_modulo::<4>(left, right),
    }
}

fn multiply_modulo<const PRIMES: usize>(left: &[u64], right: &[u64]) -> Vec<u64> {
    // Garner's algorithm: term = digit_0 + p_0 (digit_1 + p_1 (…)).
    let mut digits: Vec<Vec<f64>> = Vec::with_capacity(PRIMES);
    for channel in &CHANNELS[..PRIMES] {
        let mut digit = channel.convolve(left, right);
        for (earlier, &inverse) in digits.iter().zip(&channel.inverses) {
            channel.field.add_scaled(&mut digit, earlier, -1.0);
            channel.field.scale(&mut digit, inverse);
        }
        for entry in &mut digit {
            *entry = channel.field.word(*entry) as i64 as f64;
        }
        digits.push(digit);
    }
    let primes: [u64; PRIMES] = std::array::from_fn(|index| CHANNELS[index].field.prime());
    let mut product = Vec::with_capacity(left.len() + right.len());
    let mut carry = 0u128;
    for position in 0..digits[0].len() {
        // The term is high · 2^64 + low.
        let (mut high, mut low) = (0u128, 0u64);
        for (digit, &prime) in digits[..PRIMES].iter().zip(&primes).rev() {
            let sum = u128::from(low) * u128::from(prime) + digit[position] as i64 as u128;
            (high, low) = (high * u128::from(prime) + (sum >> 64), sum as u64);
        }
        carry += u128::from(low);
        product.push(carry as u64);
        carry = (carry >> 64) + high;
    }
    product.push(carry as u64);
    product
}
