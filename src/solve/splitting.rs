//! The vectors that split a game's solution, so that adding one as a move would change the slopes:
//! part 4 of Theorem 1.
//!
//! The load of `(p,q)` is the larger of `Σ δ/|q − p·s|` over the beams below it and the same sum
//! over those above. The densities sum to 1, so a load above 1 needs `|q − p·s| < 1` for some beam.
//! That leaves a few `q` for each `p`, and a positive share of them split: the search takes time in
//! proportion to its answer.
//!
//! ```
//! use slopes::solve::splitting::splitting;
//!
//! let found = splitting(&"wythoff".parse()?, 5, &slopes::Control::new())?;
//! let vectors: String = found.vectors.iter().map(|each| each.vector.to_string()).collect();
//! assert_eq!(vectors, "(1,2)(2,1)(2,3)(3,2)(3,5)(5,3)");
//! # Ok::<(), slopes::Error>(())
//! ```

use serde::Serialize;

use super::consistent::{of_game, splits};
use crate::arith::Ball;
use crate::game::{Game, MAX_COMPONENT, Vector};
use crate::theory::{Certified, Direction};
use crate::{Control, Error, Result};

/// Slopes are held in fixed point with this many fractional bits. Slopes and `p` are below 2^24,
/// so that `p·s` fits in 128 bits.
const FRACTION_BITS: u32 = 76;
const UNIT: f64 = 1.0 / (1_u128 << FRACTION_BITS) as f64;
/// `p·s` is off by less than `2p` units, and so a distance of `p` times this by under 2^−42 of it.
const TRUSTED_DISTANCE: f64 = UNIT * (1_u64 << 43) as f64;
/// Above the relative error of a sum of trusted terms: 2^−42, and 2^−53 for each of at most 520
/// roundings. A load this near to 1 is left to the enclosures.
const MARGIN: f64 = 1e-12;

/// The vectors that split a game's solution, in lexicographic order.
#[derive(Clone, Debug, Serialize)]
pub struct Splitting {
    pub game: Game,
    /// The bound on both components.
    pub max: u64,
    pub slopes: Vec<f64>,
    pub vectors: Vec<SplittingVector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SplittingVector {
    pub vector: Vector,
    /// Its load, with a relative error below 10⁻¹². It is infinite, and `null` in JSON, if the
    /// vector is parallel to a beam.
    pub load: f64,
}

/// Finds every `(p,q)` with `p, q ≤ max` whose load on the solution of `game` exceeds 1. Each
/// comparison with 1 is rigorous. `max` is limited as the moves of a game are.
pub fn splitting(game: &Game, max: u64, control: &Control) -> Result<Splitting> {
    if max == 0 {
        return Err(Error::input("the largest component must be at least 1"));
    } else if max > MAX_COMPONENT as u64 {
        return Err(Error::limit(format!(
            "components up to {max} are more than the limit of {MAX_COMPONENT}"
        )));
    }
    let mut solution = of_game(game, 2 * FRACTION_BITS, control)?;
    Ok(Splitting {
        game: game.clone(),
        max,
        vectors: search(&mut solution, max as i64, control)?,
        slopes: solution.slopes.iter().map(Ball::to_f64).collect(),
    })
}

fn search(solution: &mut Certified, bound: i64, control: &Control) -> Result<Vec<SplittingVector>> {
    if solution.set.beams() == 1 {
        // Here s = δ = 1, so the load is 1/|p − q|: a tie beside every point of the diagonal.
        let on_diagonal = |p| SplittingVector {
            vector: Vector::new(p, p),
            load: f64::INFINITY,
        };
        return Ok((1..=bound).map(on_diagonal).collect());
    }

    let mut column = Column::new(solution);
    let mut found = Vec::new();
    for p in 1..=bound {
        if p % (1 << 14) == 0 {
            control.report("searching", p as u64, Some(bound as u64))?;
        }
        column.advance();
        let mut next = 1;
        for beam in &column.beams {
            for q in next.max(beam.nearest - 1)..=bound.min(beam.nearest + 1) {
                let vector = Vector::new(p, q);
                let load = match column.estimate(q) {
                    Some(load) => (load > 1.0).then_some(load),
                    None => certified_load(solution, vector, control)?,
                };
                found.extend(load.map(|load| SplittingVector { vector, load }));
                next = q + 1;
            }
        }
    }
    Ok(found)
}

/// The load of `vector` if it exceeds 1.
fn certified_load(
    solution: &mut Certified,
    vector: Vector,
    control: &Control,
) -> Result<Option<f64>> {
    let direction = Direction::of_ray(vector);
    if !splits(solution, &direction, control)? {
        return Ok(None);
    }
    // The test has refined the slopes until they part from the direction, or proved one equal to it.
    let mut bits = 2 * FRACTION_BITS;
    while let Some((_, loads)) = solution.loads(&direction) {
        let is_sharp = |load: &Ball| (load - &load.middle()).log2_bound() < -53;
        if loads.iter().all(is_sharp) {
            return Ok(Some(loads[0].to_f64().max(loads[1].to_f64())));
        }
        bits *= 2;
        solution.refine(bits, control)?;
    }
    Ok(Some(f64::INFINITY))
}

/// Where the beams cross the column `p`.
struct Column {
    beams: Vec<Crossing>,
    trusted_distance: f64,
}

#[derive(Default)]
struct Crossing {
    density: f64,
    fixed_slope: i128,
    fixed_height: i128,
    /// The height is `nearest + rest`, with `|rest| ≤ 1/2`.
    nearest: i64,
    rest: f64,
}

impl Column {
    /// The column 0.
    fn new(solution: &Certified) -> Self {
        let crossing = |(slope, density): (&Ball, &Ball)| {
            let limbs = slope.to_fixed(FRACTION_BITS.into()).limbs();
            let append = |high: i128, &limb| high << 64 | i128::from(limb);
            Crossing {
                density: density.to_f64(),
                fixed_slope: limbs.iter().rfold(0, append),
                ..Crossing::default()
            }
        };
        let beams = solution.slopes.iter().zip(&solution.densities);
        Self {
            beams: beams.map(crossing).collect(),
            trusted_distance: 0.0,
        }
    }

    fn advance(&mut self) {
        self.trusted_distance += TRUSTED_DISTANCE;
        for beam in &mut self.beams {
            beam.fixed_height += beam.fixed_slope;
            let nearest = (beam.fixed_height + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS;
            beam.nearest = nearest as i64;
            beam.rest = (beam.fixed_height - (nearest << FRACTION_BITS)) as f64 * UNIT;
        }
    }

    /// The load, or less if it is below 1. `None` if floating point cannot tell it from 1.
    fn estimate(&self, q: i64) -> Option<f64> {
        let lower_beams = self.beams.partition_point(|beam| beam.distance(q) > 0.0);
        let (below, above) = self.beams.split_at(lower_beams);
        let below = self.fill(below.iter().rev(), q)?;
        let load = below.max(self.fill(above.iter(), q)?);
        ((load - 1.0).abs() > MARGIN).then_some(load)
    }

    /// The sum over one side, given from the nearest beam outwards, or only a part of it once it
    /// is sure to stay below 1. `None` if a beam is too near for fixed point.
    fn fill<'a>(&self, side: impl Iterator<Item = &'a Crossing>, q: i64) -> Option<f64> {
        let mut sum = 0.0;
        for beam in side {
            let distance = beam.distance(q).abs();
            if distance < self.trusted_distance {
                return None;
            }
            // The remaining beams are no nearer, and their densities sum to at most 1.
            if (1.0 - MARGIN - sum) * distance > 1.0 {
                break;
            }
            sum += beam.density / distance;
        }
        Some(sum)
    }
}

impl Crossing {
    /// `q − p·s`.
    fn distance(&self, q: i64) -> f64 {
        (q - self.nearest) as f64 - self.rest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vectors(game: &str, max: u64) -> Vec<SplittingVector> {
        let found = splitting(&game.parse().unwrap(), max, &Control::new());
        found.unwrap().vectors
    }

    #[test]
    fn the_search_finds_what_testing_every_vector_finds() {
        let control = Control::new();
        let games = "nim GDN_3 (1,2)GDN (1,2)GDN_1000 (3,5)GDWN 4-Wythoff (1,2)(2,3)(3,5)(5,8)GDWN";
        for name in games.split(' ') {
            let mut solution = of_game(&name.parse().unwrap(), 64, &control).unwrap();
            let square = itertools::iproduct!(1..=24, 1..=24).map(|(p, q)| Vector::new(p, q));
            let mut expected = Vec::from_iter(square);
            expected.retain(|&it| splits(&mut solution, &Direction::of_ray(it), &control).unwrap());
            let found = vectors(name, 24);
            assert!(found.iter().map(|each| each.vector).eq(expected), "{name}");
            for each in found {
                let loads = solution.loads(&Direction::of_ray(each.vector));
                let load = loads.map_or(f64::INFINITY, |(_, [a, b])| a.to_f64().max(b.to_f64()));
                let is_right = each.load == load || (each.load / load - 1.0).abs() < 1e-12;
                assert!(is_right, "{name}: {each:?}");
            }
        }
    }

    #[test]
    fn loads_stay_accurate_at_the_best_approximations() {
        // Consecutive Fibonacci numbers have q − pφ = ±φ^−n, here too small for fixed point.
        let phi = (1.0 + 5.0_f64.sqrt()) / 2.0;
        let (found, best) = (vectors("wythoff", 200_000), Vector::new(121_393, 196_418));
        let heaviest = found.iter().find(|each| each.vector == best);
        assert!((heaviest.unwrap().load / phi.powi(25) - 1.0).abs() < 1e-9);
    }

    #[test]
    fn a_shorter_parallel_of_a_dominant_vector_splits() {
        let found = vectors("GDN_3", 3);
        let diagonal = found.iter().filter(|each| each.vector.x == each.vector.y);
        let loads: Vec<String> = diagonal.map(|each| format!("{:.9}", each.load)).collect();
        assert_eq!(loads, ["3.000000000", "1.500000000"]);
    }
}
