//! Stretches of a column that the search may skip, as every cell has enough P-options to be an
//! N-position.
//!
//! Between two beams no single ray has enough, but the sum of each ray's least count has. Often that
//! holds only among the cells of one residue, as when one ray is rich on the even cells and another
//! on the odd. So a column is cut into *segments* of [`MODULUS`] cells, and a *cover* holds each ray's
//! least count for each place in a segment. Counts only grow. A cover therefore still serves a later
//! column that meets the same tracks (see `layout`) and residues, but for its two ends, which are
//! grown back.

use num_integer::Integer;

use super::counts::{CountedRay, Counts, WIDTH};

/// It has every period up to 6 among its divisors.
const MODULUS: u64 = 60;
/// A cover of fewer segments is no quicker than reading them.
const SHORT_COVER: i64 = 8;
/// If the tracks come round more seldom than this, a cover is not worth keeping.
const MAX_TRACK_PERIOD: u64 = 1024;

pub(super) struct Covers {
    k: usize,
    /// Columns this far apart meet the same tracks and residues.
    period: u64,
    /// By how many segments the flattest and the steepest ray rise in a period.
    rises: [i64; 2],
    /// By column modulo the period, and then by the count that is enough.
    lists: Vec<List>,
}

#[derive(Clone, Default)]
struct List {
    /// The period in which it was last used.
    round: u64,
    /// From the bottom up.
    covers: Vec<Cover>,
}

/// The segments from `start` to before `end`.
#[derive(Clone)]
struct Cover {
    start: i64,
    end: i64,
    /// For each ray.
    least: Vec<Counts>,
}

impl Cover {
    /// Lowers the least counts to those of `more`, unless their sums would not be `enough`.
    #[inline(always)]
    fn admit<'a>(&mut self, more: impl Iterator<Item = &'a Counts> + Clone, enough: u8) -> bool {
        let lower = |(old, new): (&Counts, &Counts)| std::array::from_fn(|at| old[at].min(new[at]));
        let sums = sum(self.least.iter().zip(more.clone()).map(lower));
        let is_enough = sums.iter().fold(u8::MAX, |least, &sum| least.min(sum)) >= enough;
        if is_enough {
            for (old, new) in self.least.iter_mut().zip(more) {
                *old = lower((old, new));
            }
        }
        is_enough
    }
}

impl Covers {
    pub(super) fn new(rays: &[CountedRay], k: u64) -> Covers {
        let lcm = |all: u64, ray: &CountedRay| {
            Some(all.lcm(&(ray.step.x as u64))).filter(|&all| all <= MAX_TRACK_PERIOD)
        };
        let tracks = rays.iter().try_fold(1, lcm).unwrap_or(0);
        let rise = |ray: &CountedRay| ray.step.y * (tracks as i64 / ray.step.x);
        let rises = rays.iter().map(rise);
        Covers {
            k: k as usize,
            period: tracks * MODULUS,
            rises: [rises.clone().fold(0, i64::min), rises.fold(0, i64::max)],
            lists: Vec::new(),
        }
    }

    /// The lowest cell of column `x` from `y` on whose lines hold fewer than `enough` P-positions,
    /// and how many they hold.
    #[inline(always)]
    pub(super) fn next_short(
        &mut self,
        rays: &[CountedRay],
        x: u64,
        y: u64,
        enough: u8,
    ) -> (u64, u8) {
        if let Some(found) = first_short(rays, y, enough) {
            return found;
        }
        let mut segment = ((y + WIDTH as u64) / MODULUS) as i64;
        let bottom = |segment: i64| segment as u64 * MODULUS;
        let counts = |segment| rays.iter().map(move |ray| ray.counts(bottom(segment)));
        let mut unkept = Vec::new();
        let covers = self.brought_up_to(x, enough).unwrap_or(&mut unkept);
        let mut at = covers
            .iter()
            .take_while(|cover| cover.end <= segment)
            .count();
        // A cover may grow down to `floor`. After a short one, so many segments are simply read.
        let (mut floor, mut unaided) = (segment, SHORT_COVER);
        loop {
            if let Some(cover) = covers.get_mut(at) {
                while cover.start > floor && cover.admit(counts(cover.start - 1), enough) {
                    cover.start -= 1;
                }
            }
            if covers.get(at).is_none_or(|cover| cover.start > segment) {
                if let Some(found) = first_short(rays, bottom(segment), enough) {
                    return found;
                }
                let (start, end, least) =
                    (segment, segment + 1, counts(segment).copied().collect());
                covers.insert(at, Cover { start, end, least });
            }
            loop {
                let (cover, above) = covers[at..]
                    .split_first_mut()
                    .expect("it holds the segment");
                match above.first() {
                    Some(next) if next.start <= cover.end => {
                        if !cover.admit(next.least.iter(), enough) {
                            break;
                        }
                        cover.end = next.end;
                        covers.remove(at + 1);
                    }
                    _ if cover.admit(counts(cover.end), enough) => cover.end += 1,
                    _ => break,
                }
            }
            segment = covers[at].end;
            floor = segment;
            if segment - covers[at].start >= SHORT_COVER {
                at += 1;
                continue;
            }
            covers.remove(at);
            let next = covers.get(at).map_or(i64::MAX, |next| next.start);
            let end = next.min(segment + unaided);
            while segment < end {
                if let Some(found) = first_short(rays, bottom(segment), enough) {
                    return found;
                }
                segment += 1;
            }
            unaided *= 2;
        }
    }

    /// The covers for column `x`, without the ends that the rays' lines have slid away from.
    #[inline(always)]
    fn brought_up_to(&mut self, x: u64, enough: u8) -> Option<&mut Vec<Cover>> {
        // The first columns are short enough to read.
        let round = x.checked_div(self.period).filter(|&round| round > 0)?;
        if self.lists.is_empty() {
            self.lists = vec![List::default(); self.period as usize * self.k];
        }
        let list = &mut self.lists[(x % self.period) as usize * self.k + usize::from(enough - 1)];
        let [flattest, steepest] = self.rises.map(|rise| rise * (round - list.round) as i64);
        list.round = round;
        list.covers.retain_mut(|cover| {
            (cover.start, cover.end) = (cover.start + steepest, cover.end + flattest);
            cover.start < cover.end
        });
        Some(&mut list.covers)
    }
}

/// The first of the [`WIDTH`] cells from `y` on with a count below `enough`, and that count.
#[inline(always)]
fn first_short(rays: &[CountedRay], y: u64, enough: u8) -> Option<(u64, u8)> {
    let sums = sum(rays.iter().map(|ray| *ray.counts(y)));
    let shortfalls = sums.map(|sum| enough.saturating_sub(sum));
    if shortfalls == [0; WIDTH] {
        return None;
    }
    let words = shortfalls.as_chunks().0.iter().copied();
    let (index, word) = words
        .map(u64::from_le_bytes)
        .enumerate()
        .find(|it| it.1 != 0)?;
    let at = 8 * index + word.trailing_zeros() as usize / 8;
    Some((y + at as u64, sums[at]))
}

#[inline(always)]
fn sum(terms: impl Iterator<Item = Counts>) -> Counts {
    terms.fold([0; WIDTH], |sum, term| {
        std::array::from_fn(|at| sum[at].saturating_add(term[at]))
    })
}
