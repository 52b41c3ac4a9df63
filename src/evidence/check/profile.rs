//! The distance `y − s·x` of each beam from its line, gathered in bins of equal width in `ln x`.

use std::f64::consts::{LN_10, PI};
use std::ops::Range;

use serde::Serialize;

use super::{BeamCheck, Extreme, Prediction, fitted_slope};
use crate::{Error, Result};

/// Bounds on the bins in a decade. They resolve frequencies up to about 700 and 11,000.
const BINS_A_DECADE: (usize, usize) = (1024, 16384);
/// Below this frequency a decade holds fewer than two periods.
pub(super) const MIN_FREQUENCY: f64 = 6.0;
/// The most bins in a decade over all beams, which bounds the memory.
const MAX_CELLS_A_DECADE: usize = 1 << 17;
/// Columns before this one say more about the corner of the board than about the beams.
const CORNER_COLUMNS: f64 = 30.0;

/// The distance from the predicted lines over the columns `from … to − 1`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Decade {
    pub from: u64,
    pub to: u64,
    /// The root mean square of `y − s·x`.
    pub rms: f64,
    /// The largest `|y − s·x|`.
    pub max: f64,
}

/// Sums over some positions; `distance` is signed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    pub(super) count: f64,
    pub(super) x: f64,
    pub(super) distance: f64,
    squared_distance: f64,
    max_distance: f64,
}

impl Sums {
    fn of(parts: &[Sums]) -> Sums {
        parts.iter().fold(Sums::default(), |all, part| Sums {
            count: all.count + part.count,
            x: all.x + part.x,
            distance: all.distance + part.distance,
            squared_distance: all.squared_distance + part.squared_distance,
            max_distance: all.max_distance.max(part.max_distance),
        })
    }

    pub(super) fn rms(&self) -> f64 {
        (self.squared_distance / self.count).sqrt()
    }
}

/// How the mean square of `y/x − s` divides.
pub(super) struct Variance {
    /// The part from beams that lie off their lines by the same angle at every `x`.
    pub(super) offset: f64,
    /// The part from the spread within a beam at one `x`, as when it is really two.
    pub(super) spread: f64,
    /// The part that comes from beams moving as `x` grows.
    pub(super) swing: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    pub(super) prediction: Prediction,
    pub(super) bins_a_decade: usize,
    /// Bin `k` holds the columns `edges[k] … edges[k + 1] − 1`. Early bins may be empty.
    edges: Vec<u64>,
    /// By bin, then by beam.
    sums: Vec<Sums>,
    /// By beam, the least and the greatest distance, each with its column.
    extremes: Vec<[(f64, f64); 2]>,
}

impl Profile {
    /// The bins are fine enough for the beams' own frequencies, and if possible for those `asked`.
    pub(super) fn new(prediction: &Prediction, columns: u64, asked: &[f64]) -> Profile {
        let beams = prediction.beams.len();
        let own = expected_frequencies(prediction);
        let bins_a_decade = bins_a_decade(asked.iter().copied().fold(own, f64::max), beams);
        let edge = |bin: usize| {
            let within = 10_f64.powf((bin % bins_a_decade) as f64 / bins_a_decade as f64);
            (10_u64.pow((bin / bins_a_decade) as u32) as f64 * within).ceil() as u64
        };
        let mut edges = vec![0];
        edges.extend((1..).map(edge).take_while(|&edge| edge < columns));
        edges.push(columns);
        Profile {
            prediction: prediction.clone(),
            bins_a_decade,
            sums: vec![Sums::default(); (edges.len() - 1) * beams],
            edges,
            extremes: vec![[(f64::INFINITY, 0.0), (f64::NEG_INFINITY, 0.0)]; beams],
        }
    }

    /// Takes in positions by increasing column.
    pub(super) fn add(&mut self, mut points: &[(f64, f64)]) {
        let beams = &self.prediction.beams[..];
        while let [(first, _), ..] = *points {
            let bin = self.edges.partition_point(|&edge| edge <= first as u64) - 1;
            let length = points.partition_point(|&(x, _)| (x as u64) < self.edges[bin + 1]);
            let inside;
            (inside, points) = points.split_at(length);

            let sums = &mut self.sums[bin * beams.len()..][..beams.len()];
            for &(x, y) in inside {
                let beam = self.prediction.beam_of(x, y);
                let (distance, sums) = (y - beams[beam].0 * x, &mut sums[beam]);
                sums.count += 1.0;
                sums.x += x;
                sums.distance += distance;
                sums.squared_distance += distance * distance;
                if distance.abs() > sums.max_distance {
                    sums.max_distance = distance.abs();
                }
                let [least, greatest] = &mut self.extremes[beam];
                if distance < least.0 {
                    *least = (distance, x);
                }
                if distance > greatest.0 {
                    *greatest = (distance, x);
                }
            }
        }
    }

    pub(super) fn bins(&self) -> usize {
        self.edges.len() - 1
    }

    /// The width of a bin in `ln x`.
    pub(super) fn bin_width(&self) -> f64 {
        LN_10 / self.bins_a_decade as f64
    }

    /// The highest frequency in `ln x` that the bins resolve, with four of them to a period.
    pub(super) fn resolution(&self) -> f64 {
        (PI / 2.0 / self.bin_width()).floor()
    }

    pub(super) fn admit_frequency(&self, frequency: f64) -> Result<()> {
        if (MIN_FREQUENCY..=self.resolution()).contains(&frequency) {
            return Ok(());
        }
        let finest = Profile::new(&self.prediction, 0, &[f64::MAX]).resolution();
        Err(Error::input(format!(
            "the frequency {frequency} is outside the measurable range, {MIN_FREQUENCY} to {finest}"
        )))
    }

    pub(super) fn columns_of(&self, bins: &Range<usize>) -> Range<u64> {
        self.edges[bins.start]..self.edges[bins.end]
    }

    /// The bins of the last `decades` decades, from the column `floor` at the earliest.
    pub(super) fn last(&self, decades: usize, floor: f64) -> Range<usize> {
        let earliest = (floor.ln() / self.bin_width()) as usize;
        let latest = self.bins().saturating_sub(decades * self.bins_a_decade);
        latest.max(earliest).min(self.bins())..self.bins()
    }

    /// Each beam's density, and its sums in `bins`.
    pub(super) fn by_beam(&self, bins: Range<usize>) -> impl Iterator<Item = (f64, Vec<Sums>)> {
        let beams = &self.prediction.beams;
        beams.iter().enumerate().map(move |(beam, (_, density))| {
            let sums = bins.clone().map(|bin| self.sums[bin * beams.len() + beam]);
            (density.abs(), sums.collect())
        })
    }

    pub(super) fn total(&self, bins: Range<usize>) -> Sums {
        let beams = self.prediction.beams.len();
        Sums::of(&self.sums[bins.start * beams..bins.end * beams])
    }

    pub(super) fn beams(&self) -> Vec<BeamCheck> {
        let columns = self.edges[self.bins()] as f64;
        let compare = |(beam, (_, bins)): (usize, (_, Vec<_>))| {
            let (line, sums) = (self.prediction.beams[beam], Sums::of(&bins));
            let slope = (sums.x > 0.0).then(|| line.0 + sums.distance / sums.x);
            let density = (columns > 0.0).then(|| sums.count / columns);
            let mut check = BeamCheck::new(line, [slope, density], sums.count as u64);
            [check.least, check.greatest] = self.extremes[beam].map(|(distance, x)| {
                let column = x as u64;
                distance.is_finite().then_some(Extreme { distance, column })
            });
            check
        };
        let beams = self.by_beam(0..self.bins());
        beams.enumerate().map(compare).collect()
    }

    /// The bins from each power of ten to the next.
    pub(super) fn decade_bins(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = (0..self.bins()).step_by(self.bins_a_decade);
        starts.map(|start| start..self.bins().min(start + self.bins_a_decade))
    }

    pub(super) fn decades(&self) -> Vec<Decade> {
        let describe = |bins: Range<usize>| {
            let (columns, sums) = (self.columns_of(&bins), self.total(bins));
            (sums.count > 0.0).then(|| Decade {
                from: columns.start,
                to: columns.end,
                rms: sums.rms(),
                max: sums.max_distance,
            })
        };
        self.decade_bins().filter_map(describe).collect()
    }

    /// The slope of `ln RMS` against `ln x` over the last `decades`, taken in quarters of a decade.
    pub(super) fn growth_exponent(&self, decades: usize) -> Option<f64> {
        let bins = self.last(decades, CORNER_COLUMNS);
        let quarter = self.bins_a_decade / 4;
        let points: Vec<(f64, f64)> = (0..bins.len() / quarter)
            .map(|back| self.total(bins.end - (back + 1) * quarter..bins.end - back * quarter))
            .map(|sums| ((sums.x / sums.count).ln(), sums.rms().ln()))
            .collect();
        fitted_slope(&points).filter(|_| points.len() >= 4)
    }

    /// Over the last decade, with equal weight on each step in `ln x`.
    pub(super) fn variance(&self) -> Variance {
        let bins = self.last(1, 1.0);
        let (mut total, mut offsets, mut of_centres) = (0.0, 0.0, 0.0);
        for (_, sums) in self.by_beam(bins.clone()) {
            let (mut weights, mut first_moment, mut second_moment) = (0.0, 0.0, 0.0);
            for (bin, sums) in bins.clone().zip(sums).filter(|(_, sums)| sums.x > 0.0) {
                let weight = sums.count / (self.edges[bin + 1] - self.edges[bin]) as f64;
                let offset = sums.distance / sums.x;
                weights += weight;
                first_moment += weight * offset;
                second_moment += weight * offset * offset;
                total += weight * (sums.rms() * sums.count / sums.x).powi(2);
            }
            if weights > 0.0 {
                offsets += first_moment * first_moment / weights;
                of_centres += second_moment;
            }
        }
        let length = bins.len() as f64;
        Variance {
            offset: offsets / length,
            spread: (total - of_centres) / length,
            swing: (of_centres - offsets) / length,
        }
    }
}

/// The highest frequency in `ln x` worth looking at: the beams beside `(p,q)` swing at about `5p`.
pub(super) fn expected_frequencies(prediction: &Prediction) -> f64 {
    let size = prediction.dominant.iter().map(|it| it.x.min(it.y)).max();
    (25.0 * size.unwrap_or(0) as f64).clamp(150.0, 5588.0)
}

fn bins_a_decade(frequency: f64, beams: usize) -> usize {
    let wanted = (2.0 * frequency * LN_10 / PI).ceil() as usize;
    let affordable = (MAX_CELLS_A_DECADE / beams.next_power_of_two()).max(64);
    let bins = wanted.clamp(BINS_A_DECADE.0, BINS_A_DECADE.1);
    bins.next_power_of_two().min(affordable)
}
