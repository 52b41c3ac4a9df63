//! A slope or a density as the OEIS lists a constant: cut off and not rounded, from its first digit
//! that is not zero, with the number of digits before the point as the offset.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::{Name, Sequence, Sequences, Terms, numbered};
use crate::algebra::MAX_DIGITS;
use crate::evidence::Evidence;
use crate::{Control, Error, Game, Method, Result, Solver};

/// The routes to try, each with its spare digits. Only an exact one can tell 2 from 1.999….
const ATTEMPTS: [(Method, u64); 2] = [(Method::Numeric, 20), (Method::Auto, MOST_SPARE)];
const MOST_SPARE: u64 = 100;

pub(super) fn expand(game: &Game, name: Name, count: u64, control: &Control) -> Result<Sequences> {
    let limit = u64::from(MAX_DIGITS) - MOST_SPARE;
    if count > limit {
        return Err(Error::limit(format!(
            "{count} digits are more than the limit of {limit}"
        )));
    }
    for (method, spare) in ATTEMPTS {
        let solver = Solver::new().method(method).digits(count + spare);
        let solution = solver.solve_equations(game, control)?;
        let evidence = Evidence::gather(solution, None, control)?;
        let answer = evidence.slopes.solution()?;
        let number = match name {
            Name::Slope(beam) => &numbered(answer.beams(), beam, game)?.slope,
            Name::Density(beam) => &numbered(answer.beams(), beam, game)?.density,
            _ => unreachable!("only constants have digits"),
        };
        let (low, high) = number.interval();
        let (offset, digits) = leading_digits(&low, count);
        if leading_digits(&high, count) == (offset, digits.clone()) {
            let mut terms = Terms::default();
            digits.bytes().for_each(|it| terms.push((it - b'0').into()));
            return Ok(Sequences {
                warning: evidence.warning(),
                game: game.clone(),
                offset,
                sequences: vec![Sequence { name, terms }],
                assumes: evidence.assumes(),
            });
        }
    }
    Err(Error::undecided(format!(
        "{name} of {game} lies too near a number of {count} digits to tell on which side"
    )))
}

/// The offset and the first `count` digits of a positive number.
fn leading_digits(value: &BigRational, count: u64) -> (i64, String) {
    let (top, bottom) = (value.numer(), value.denom());
    // Each decimal digit takes more than three bits.
    let places = count + bottom.bits().saturating_sub(top.bits()) / 3 + 2;
    let scaled = (top * BigInt::from(10).pow(places as u32) / bottom).to_string();
    let digits = scaled.chars().take(count as usize).collect();
    (scaled.len() as i64 - places as i64, digits)
}
