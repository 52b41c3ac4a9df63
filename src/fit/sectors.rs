//! Parts the plane into sectors, one for each crowd of directions among the later positions.

use itertools::chain;

use super::estimate::Track;
use super::{MAX_WIDTH, fraction};
use crate::game::Vector;
use crate::{Control, Result};

/// The directions are summed up in at most this many quantiles, each of at least so many positions.
const QUANTILES: usize = 2000;
const POSITIONS_A_QUANTILE: usize = 5;
/// They are taken from a sample of at most this many.
const MAX_SAMPLE: usize = 1 << 17;
/// The fewest quantiles in a crowd.
const THINNEST: usize = 4;
/// Two crowds are apart if on both sides the directions are this many times denser than between.
const VALLEY: f64 = 30.0;
/// A position is a stray if it is this many of its crowd's widths from the crowd's middle, and also
/// this part of the crowd's height.
const STRAY_WIDTHS: f64 = 30.0;
const STRAY_HEIGHT: f64 = 1e-3;

pub(super) struct Sectors {
    crowds: Vec<Crowd>,
    /// Between the crowds: the simplest direction there, and its slope.
    borders: Vec<(Vector, f64)>,
}

/// Its members have `|y − slope · x| ≤ reach`.
struct Crowd {
    slope: f64,
    reach: f64,
    /// The number of its quantiles, and the ends of those that are within reach.
    size: usize,
    low: f64,
    high: f64,
}

impl Crowd {
    /// By increasing slope, among points whose columns go up to about `far`.
    fn all(
        points: impl Iterator<Item = (f64, f64)>,
        far: f64,
        control: &Control,
    ) -> Result<Vec<Crowd>> {
        let mut directions = sample(points.map(|(x, y)| (y + 0.5) / (x + 0.5)));
        control.check()?;
        directions.sort_unstable_by(f64::total_cmp);
        let step = (directions.len() / QUANTILES).max(POSITIONS_A_QUANTILE);
        // The logarithm treats a beam and its mirror image alike.
        let quantiles = directions.into_iter().skip(step / 2).step_by(step);
        let quantiles: Vec<f64> = quantiles.map(f64::ln).collect();
        let crowd = |part: &[f64]| {
            let at = |share: f64| Some(part.get((share * part.len() as f64) as usize)?.exp());
            let slope = at(0.5)?;
            let angle = (STRAY_WIDTHS * (at(0.9)? - at(0.1)?)).max(STRAY_HEIGHT * slope);
            let is_near = |it: &f64| (it - slope).abs() <= angle;
            let near = part.iter().map(|it| it.exp()).filter(is_near);
            Some(Crowd {
                slope,
                reach: angle * far + STRAY_WIDTHS * slope.max(1.0),
                size: part.len(),
                low: near.clone().next()?,
                high: near.clone().next_back()?,
            })
        };
        let parts = split(&quantiles, control)?;
        Ok(parts.into_iter().filter_map(crowd).collect())
    }

    fn holds(&self, (x, y): (f64, f64)) -> bool {
        (y - self.slope * x).abs() <= self.reach
    }
}

impl Sectors {
    /// From `count` positions by increasing `x`.
    pub(super) fn find(
        points: impl Iterator<Item = (f64, f64)> + Clone,
        count: usize,
        control: &Control,
    ) -> Result<Sectors> {
        let later = points.clone().skip(count / 4);
        let nearly_last = points.clone().nth(count - 1 - count / 100);
        let far = nearly_last.map_or(0.0, |(x, _)| x);
        let mut crowds = Crowd::all(later.clone(), far, control)?;
        // A beam that is too thin for those quantiles shows among the strays.
        let is_stray = |&point: &_| crowds.iter().filter(|it| it.holds(point)).count() == 0;
        let thin = Crowd::all(later.filter(is_stray), far, control)?;
        let is_beam = |it: &Crowd| it.size >= THINNEST && it.high < (1.0 + MAX_WIDTH) * it.low;
        crowds.extend(thin.into_iter().filter(is_beam));
        crowds.sort_by(|a, b| a.slope.total_cmp(&b.slope));
        crowds.dedup_by(|upper, lower| upper.low <= lower.high);

        let border = |[below, above]: &[Crowd; 2]| {
            let margin = 0.1 * (above.low - below.high);
            let vector = fraction::simplest(below.high + margin, above.low - margin);
            (vector, vector.slope())
        };
        let borders = crowds.array_windows().map(border).collect();
        Ok(Sectors { crowds, borders })
    }

    /// The fit of each sector's positions, which come by increasing `x`.
    pub(super) fn tracks(&self, points: impl Iterator<Item = (f64, f64)>) -> Vec<Track> {
        let mut tracks = vec![Track::default(); self.crowds.len()];
        let members = points.filter_map(|point| Some((self.of(point)?, point)));
        members.for_each(|(sector, point)| tracks[sector].add(point));
        tracks
    }

    /// The sector of a position, unless it is a stray.
    #[inline]
    pub(super) fn of(&self, (x, y): (f64, f64)) -> Option<usize> {
        let sector = self.borders.partition_point(|&(_, slope)| y > slope * x);
        self.crowds[sector].holds((x, y)).then_some(sector)
    }

    /// From `(1,0)` to `(0,1)`.
    pub(super) fn borders(&self) -> Vec<Vector> {
        let inner = self.borders.iter().map(|&(vector, _)| vector);
        chain!([Vector::ROW], inner, [Vector::COLUMN]).collect()
    }

    /// Joins neighbours that are strands of one beam: apart in `y/x`, but not in their slopes.
    /// Tells whether there were any.
    pub(super) fn join_parallel(&mut self, tracks: &[Track]) -> bool {
        let gap = |upper: usize| {
            let lower = upper.checked_sub(1)?;
            let apart = self.crowds.get(upper)?.slope - self.crowds[lower].slope;
            (!tracks[lower].diverges_from(&tracks[upper], apart)).then_some(apart)
        };
        // A sector with too few positions for a slope diverges from neither neighbour. It joins
        // only the nearer, or it would make one beam of two.
        let is_nearest = |&(upper, apart): &(usize, f64)| {
            gap(upper - 1).is_none_or(|it| apart <= it)
                && gap(upper + 1).is_none_or(|it| apart < it)
        };
        let gaps = (1..tracks.len()).filter_map(|upper| Some((upper, gap(upper)?)));
        let joins: Vec<(usize, f64)> = gaps.filter(is_nearest).collect();
        for &(upper, apart) in joins.iter().rev() {
            if self.crowds[upper].size > self.crowds[upper - 1].size {
                self.crowds.swap(upper - 1, upper);
            }
            let joined = self.crowds.remove(upper);
            let crowd = &mut self.crowds[upper - 1];
            let far = tracks[upper].last_column.max(tracks[upper - 1].last_column);
            crowd.reach = crowd.reach.max(joined.reach + apart * far);
            crowd.size += joined.size;
            self.borders.remove(upper - 1);
        }
        !joins.is_empty()
    }
}

/// All the values if they are few, and else a fair part. Every nth would miss a beam whose
/// positions come in a period.
fn sample(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let (mut kept, mut halvings, mut random) = (Vec::new(), 0, fastrand::Rng::with_seed(0));
    values.for_each(|value| {
        if random.u64(..).trailing_zeros() >= halvings {
            kept.push(value);
            if kept.len() == MAX_SAMPLE {
                kept.retain(|_| random.bool());
                halvings += 1;
            }
        }
    });
    kept
}

/// Cuts sorted quantiles at their deepest valley, as long as one is deep enough.
fn split<'a>(quantiles: &'a [f64], control: &Control) -> Result<Vec<&'a [f64]>> {
    control.check()?;
    let gaps: Vec<f64> = quantiles.array_windows().map(|[a, b]| b - a).collect();
    let median = |gaps: &[f64]| {
        let (middle, mut gaps) = (gaps.len() / 2, gaps.to_vec());
        *gaps.select_nth_unstable_by(middle, f64::total_cmp).1
    };
    let is_valley =
        |&cut: &usize| gaps[cut - 1] > VALLEY * median(&gaps[..cut - 1]).max(median(&gaps[cut..]));
    let mut cuts: Vec<usize> = (THINNEST..=quantiles.len().saturating_sub(THINNEST)).collect();
    cuts.sort_by(|&a, &b| gaps[b - 1].total_cmp(&gaps[a - 1]));
    let Some(cut) = cuts.into_iter().find(is_valley) else {
        return Ok(vec![quantiles]);
    };
    let (lower, upper) = quantiles.split_at(cut);
    Ok([split(lower, control)?, split(upper, control)?].concat())
}
