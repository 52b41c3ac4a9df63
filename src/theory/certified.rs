//! A solution that is certainly valid, with enclosures of its slopes, densities and loads.

use super::{Direction, DominantSet, Fills};
use crate::arith::{Ball, Float, Rational};
use crate::numeric::CertifiedRoot;
use crate::{Control, Result};

/// A real solution of a set's system whose slopes interlace the directions. By the closed form of
/// the densities, that makes every one of them positive.
#[derive(Clone, Debug)]
pub(crate) struct Certified {
    set: DominantSet,
    root: CertifiedRoot,
    slopes: Vec<Ball>,
    densities: Vec<Ball>,
}

impl Certified {
    /// Certifies the solution near `slopes` at this precision. `None` proves nothing.
    pub(crate) fn near(set: &DominantSet, slopes: &[Float], bits: u32) -> Option<Self> {
        let root = CertifiedRoot::new(set, &slopes[..set.unknowns()], bits)?;
        let (slopes, densities) = beams(set, root.enclosure(), bits)?;
        let interlace = set
            .directions()
            .iter()
            .zip(slopes.windows(2))
            .all(|(direction, pair)| {
                let direction = Ball::rational(&direction.slope(), bits);
                (&direction - &pair[0]).is_positive() && (&pair[1] - &direction).is_positive()
            });
        (interlace && slopes[0].is_positive()).then(|| Self {
            set: set.clone(),
            root,
            slopes,
            densities,
        })
    }

    pub(crate) fn set(&self) -> &DominantSet {
        &self.set
    }

    pub(crate) fn slopes(&self) -> &[Ball] {
        &self.slopes
    }

    pub(crate) fn densities(&self) -> &[Ball] {
        &self.densities
    }

    /// The root in the set's unknowns.
    pub(crate) fn root(&self) -> &CertifiedRoot {
        &self.root
    }

    /// Narrows the enclosures until `bits` bits of every slope and density are certain.
    pub(crate) fn refine(&mut self, bits: u32, control: &Control) -> Result<()> {
        let mut working = bits;
        while self
            .slopes
            .iter()
            .chain(&self.densities)
            .any(|ball| ball.accurate_bits() < u64::from(bits))
        {
            working += (working - bits).max(64);
            self.root.refine(&self.set, working, control)?;
            let unknowns: Vec<Ball> = self
                .root
                .enclosure()
                .iter()
                .map(|ball| ball.with_precision(working))
                .collect();
            if let Some(beams) = beams(&self.set, &unknowns, working) {
                (self.slopes, self.densities) = beams;
            }
        }
        Ok(())
    }

    /// Which beams lie below a direction; `None` if the enclosures do not tell.
    pub(crate) fn beams_below(&self, direction: &Direction) -> Option<usize> {
        let beam = self.set.beam_around(direction);
        let slope = &self.slopes[beam];
        let side = (&Ball::rational(&direction.slope(), slope.precision()) - slope).sign()?;
        side.is_ne().then_some(beam + usize::from(side.is_gt()))
    }

    /// The share of its lines that the beams below a direction would fill, and that of the beams
    /// above it; the larger is its load. `None` if the direction cannot be told from a slope.
    pub(crate) fn loads(&self, direction: &Direction) -> Option<[Ball; 2]> {
        let below = self.beams_below(direction)?;
        let bits = self.slopes[0].precision();
        let slope = Ball::rational(&direction.slope(), bits);
        let scale = Ball::rational(&(&Rational::integer(1) / &direction.weight), bits);
        let fill = |mut beams: std::ops::Range<usize>| {
            beams.try_fold(Ball::integer(0, bits), |sum, beam| {
                Some(sum + &self.densities[beam].checked_div(&(&slope - &self.slopes[beam]))?)
            })
        };
        Some([
            fill(0..below)? * &scale,
            -fill(below..self.slopes.len())? * &scale,
        ])
    }
}

fn beams(set: &DominantSet, unknowns: &[Ball], bits: u32) -> Option<(Vec<Ball>, Vec<Ball>)> {
    let fills = Fills::new(set, set.is_symmetric(), bits);
    let slopes = fills.slopes(unknowns, bits)?;
    let densities = (0..slopes.len())
        .map(|beam| fills.density(&slopes, beam))
        .collect::<Option<_>>()?;
    Some((slopes, densities))
}
