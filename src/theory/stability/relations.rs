//! Multiplicative relations among positive numbers, by lattice reduction of their logarithms.

use crate::algebra::univariate::Lattice;
use crate::arith::{Ball, Int};
use crate::{Control, Error, Result};

/// Relations longer than this may be missed. One of length `L` keeps the phases about `π/L` from
/// where they would be best, which lowers the exponent by about the square of that.
const LONGEST: i64 = 1024;
/// The bits of the logarithms that each reduction takes in, so that the entries fit in a word.
const STEP_BITS: u32 = 28;
/// Room for the rounding errors of a series.
pub(super) const GUARD_BITS: u32 = 24;

/// A basis of the integer vectors `m` with `Π numbers[k]^m[k] = 1` to `bits` bits. The numbers
/// must be right to [`GUARD_BITS`] more.
///
/// The candidates start as all vectors. Each round sets beside them their sums of logarithms, to
/// more bits, and keeps the part of the lattice in which a short vector can still lie.
pub(super) fn relations(numbers: &[Ball], bits: u32, control: &Control) -> Result<Vec<Vec<i64>>> {
    let (count, fraction) = (numbers.len(), bits + GUARD_BITS);
    let log_two = twice_artanh(&Int::one(), &Int::from(3), fraction);
    let logarithm = |number: &Ball| {
        let power = number.log2_bound();
        let mantissa = number.to_fixed(i64::from(fraction) - power);
        let one = Int::one() << u64::from(fraction);
        &log_two * Int::from(power)
            - twice_artanh(&(&one - &mantissa), &(&one + &mantissa), fraction)
    };
    let logarithms: Vec<Int> = numbers.iter().map(logarithm).collect();

    let unit = |row| (0..count).map(|column| i64::from(column == row)).collect();
    let mut candidates: Vec<Vec<i64>> = (0..count).map(unit).collect();
    for taken in (STEP_BITS..=bits).step_by(STEP_BITS as usize) {
        if candidates.is_empty() {
            break;
        }
        let cut = |logarithm: &Int| logarithm >> u64::from(fraction - taken);
        let cut = Vec::from_iter(logarithms.iter().map(cut));
        for row in &mut candidates {
            let terms = std::iter::zip(&*row, &cut).map(|(&times, it)| it * Int::from(times));
            let sum = terms.sum::<Int>().to_i64();
            row.push(sum.ok_or_else(|| Error::undecided("a lattice is not reduced"))?);
        }
        let mut lattice = Lattice::new(candidates);
        lattice.reduce(control)?;
        // Cutting the logarithms leaves the sum of a relation below √count times its length.
        lattice.keep_span_of_short_vectors((count as i64 + 1) * LONGEST.pow(2), control)?;
        candidates = lattice.rows().map(|row| row[..count].to_vec()).collect();
    }
    Ok(candidates)
}

/// `ln((bottom + top) / (bottom − top))` with `fraction` bits after the point, for `0 ≤ top < bottom`.
fn twice_artanh(top: &Int, bottom: &Int, fraction: u32) -> Int {
    let fraction = u64::from(fraction);
    let mut power = (top << fraction).div_rem(bottom).0;
    let square = (&power * &power) >> fraction;
    let (mut sum, mut odd) = (Int::zero(), 1_i64);
    while power.is_positive() {
        sum += &power.div_rem(&Int::from(odd)).0;
        (power, odd) = ((&power * &square) >> fraction, odd + 2);
    }
    sum << 1
}
