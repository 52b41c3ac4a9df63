//! A solution that is certainly valid, with enclosures of its slopes, densities and loads.

use super::equations::{densities, loads, mirrored};
use super::{Direction, DominantSet};
use crate::arith::{Ball, Float};
use crate::numeric::CertifiedRoot;
use crate::{Control, Result};

/// A real solution of a set's system whose slopes interlace the directions. By the closed form of
/// the densities, that makes every one of them positive.
#[derive(Clone, Debug)]
pub(crate) struct Certified {
    pub(crate) set: DominantSet,
    /// The root in the set's unknowns.
    pub(crate) root: CertifiedRoot,
    pub(crate) slopes: Vec<Ball>,
    pub(crate) densities: Vec<Ball>,
}

impl Certified {
    /// Certifies the solution near `slopes` at this precision. `None` proves nothing.
    pub(crate) fn near(set: &DominantSet, slopes: &[Float], bits: u32) -> Option<Self> {
        let root = CertifiedRoot::new(set, &slopes[..set.unknowns()], bits)?;
        let slopes = mirrored(root.enclosure(), set.beams(), bits)?;
        let directions = set.slopes(bits);
        let densities = densities(&directions, &slopes)?;
        let chain = Vec::from_iter(itertools::interleave(&slopes, &directions));
        let interlace = chain.is_sorted_by(|&lower, &upper| (upper - lower).is_positive());
        (interlace && slopes[0].is_positive()).then(|| Self {
            set: set.clone(),
            root,
            slopes,
            densities,
        })
    }

    /// The enclosures of the slopes, then those of the densities.
    pub(crate) fn values(&self) -> impl Iterator<Item = &Ball> {
        self.slopes.iter().chain(&self.densities)
    }

    /// Narrows the enclosures until `bits` bits of every slope and density are certain.
    pub(crate) fn refine(&mut self, bits: u32, control: &Control) -> Result<()> {
        let mut working = bits;
        while self.values().any(|it| it.accurate_bits() < u64::from(bits)) {
            working += (working - bits).max(64);
            self.root.refine(&self.set, working, control)?;
            let unknowns = self.root.enclosure().iter();
            let unknowns = Vec::from_iter(unknowns.map(|ball| ball.with_precision(working)));
            if let Some(slopes) = mirrored(&unknowns, self.set.beams(), working)
                && let Some(densities) = densities(&self.set.slopes(working), &slopes)
            {
                (self.slopes, self.densities) = (slopes, densities);
            }
        }
        Ok(())
    }

    /// Enclosures of the [`loads`] on a direction.
    pub(crate) fn loads(&self, direction: &Direction) -> Option<(usize, [Ball; 2])> {
        let beams = [&self.slopes[..], &self.densities];
        loads(direction, beams, Ball::is_positive)
    }
}
