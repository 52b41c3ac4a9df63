//! The P-positions one move away from a far position.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::Automaton;
use crate::game::{MoveKind, Vector};
use crate::prove::check::surd::Surd;
use crate::{Control, Error, Result};

/// Whether taking `x` and `y` stones, however many, is one of these moves.
fn allows(kind: MoveKind, x: &BigInt, y: &BigInt) -> bool {
    match kind {
        MoveKind::Ray(Vector::COLUMN) => x.is_zero() && y.is_positive(),
        MoveKind::Ray(ray) => x.is_positive() && (x % ray.x).is_zero() && x * ray.y == y * ray.x,
        MoveKind::Single(single) => (x, y) == (&single.x.into(), &single.y.into()),
        MoveKind::Band(width) => {
            x.is_positive() && !y.is_negative() && (x - y).abs() <= width.into()
        }
        MoveKind::Cone { .. } => unreachable!("a game with a cone has no machine"),
    }
}

impl Automaton<'_> {
    /// Every P-position to which `(x,y)` has a move, in order. The bounds of the theorem leave only
    /// a few columns in which the line of a move can meet a beam.
    pub(crate) fn winning_moves(
        &self,
        [x, y]: &[BigUint; 2],
        control: &Control,
    ) -> Result<Vec<[BigUint; 2]>> {
        let (x, y) = (BigInt::from(x.clone()), BigInt::from(y.clone()));
        let kinds: Vec<MoveKind> = self.certificate.game().moves().collect();
        let (mut nearest, mut windows) = (0, Vec::new());
        for &kind in &kinds {
            match kind {
                MoveKind::Ray(Vector::COLUMN) | MoveKind::Cone { .. } => {}
                MoveKind::Single(single) => nearest = nearest.max(single.x),
                MoveKind::Ray(ray) => windows.extend(self.crossings(ray, 0, [&x, &y])),
                MoveKind::Band(k) => windows.extend(self.crossings(Vector::DIAGONAL, k, [&x, &y])),
            }
        }
        windows.push(Some([&x - nearest, x.clone()]));

        let mut targets = Vec::new();
        for window in windows {
            let [first, last] =
                window.ok_or_else(|| Error::bug("a proved beam is parallel to a ray"))?;
            let (first, last) = (first.max(BigInt::ZERO), last.min(x.clone()));
            if last < first {
                continue;
            }
            let mut positions = self.positions_from(first.magnitude(), control)?;
            while positions.column <= *last.magnitude() {
                control.check()?;
                let to: [BigUint; 2] = positions.try_next()?.into();
                let [column, row] = to.clone().map(BigInt::from);
                let (dx, dy) = (&x - column, &y - row);
                if kinds.iter().any(|&kind| allows(kind, &dx, &dy)) {
                    targets.push(to);
                }
            }
        }
        targets.sort_unstable();
        targets.dedup();
        Ok(targets)
    }

    /// For each beam, the first and last column in which it may be within `width` rows of the line
    /// through `(x,y)` along `ray`; `None` if it is parallel to that.
    fn crossings(&self, ray: Vector, width: u64, [x, y]: [&BigInt; 2]) -> Vec<Option<[BigInt; 2]>> {
        let rise = BigRational::new(ray.y.into(), ray.x.into());
        let (intercept, width) = (-(&rise * x) + y, BigInt::from(width));
        let crossing = self.certificate.lines().iter().map(|line| {
            let ([low, high], closing) = (&line.offset, &line.slope - &Surd::of(rise.clone()));
            let [a, b] =
                [low - &width, high + &width].map(|it| Surd::of(&intercept - it).over(&closing));
            let [a, b] = [a?, b?].map(|column| column.floor_times(&1.into()));
            Some(if a <= b { [a, b] } else { [b, a] })
        });
        crossing.collect()
    }
}
