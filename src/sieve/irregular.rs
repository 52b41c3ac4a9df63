//! The moves that do not suit plain bit arrays: long rays, single moves, a band and a cone.
//! They are asked only about cells that the dense rays leave free.

use super::band::Band;
use super::cone::{Cones, Region};
use super::layout::Layout;
use super::singles::{Hits, Singles};
use super::sparse::LineSet;
use crate::game::Vector;
use crate::memory::zeroed;

pub(super) struct IrregularMoves {
    column: u64,
    columns: u64,
    rays: Vec<SparseRay>,
    singles: Vec<Vector>,
    history: Vec<u64>,
    pub(super) band: Option<Band>,
    cones: Option<Cones>,
}

struct SparseRay {
    ray: Vector,
    lines: LineSet,
    /// The track of the current column, and the line of its lowest cell.
    track: u64,
    base: i64,
}

impl IrregularMoves {
    /// `None` if the system refuses the space.
    pub(super) fn new(layout: &Layout) -> Option<IrregularMoves> {
        let rays = layout.sparse.iter().map(|tracks| {
            i64::try_from(tracks.bits()).ok()?;
            let mut lines = LineSet::new(tracks.ray.x as u64, true);
            lines.reserve(layout.remembered_lines(tracks))?;
            Some(SparseRay {
                ray: tracks.ray,
                lines,
                track: 0,
                base: 0,
            })
        });
        Some(IrregularMoves {
            column: 0,
            columns: layout.columns,
            rays: rays.collect::<Option<_>>()?,
            singles: layout.singles.clone(),
            history: zeroed(layout.history() as usize)?,
            band: layout.band.map(Band::new),
            cones: layout.cone.map(|(s, t)| Cones::new(s, t)),
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.has_only_singles() && self.singles.is_empty()
    }

    #[inline(always)]
    fn has_only_singles(&self) -> bool {
        self.rays.is_empty() && self.band.is_none() && self.cones.is_none()
    }

    #[inline(always)]
    fn singles(&mut self) -> Singles<'_> {
        Singles {
            moves: &self.singles,
            history: &mut self.history,
            column: self.column,
        }
    }

    /// Lends the single moves to a quick `run`, if there are no others. Both return how many
    /// columns were sieved.
    #[inline(always)]
    pub(super) fn lend_singles(&mut self, run: impl FnOnce(Singles) -> usize) -> usize {
        let are_alone = self.has_only_singles();
        let settled = if are_alone { run(self.singles()) } else { 0 };
        self.column += settled as u64;
        settled
    }

    /// The same for a band or a cone, if it is in one piece.
    #[inline(always)]
    pub(super) fn lend_region(&mut self, run: impl FnOnce(&mut Region) -> usize) -> usize {
        let region = match (&self.band, &self.cones) {
            _ if !self.rays.is_empty() || !self.singles.is_empty() => None,
            (Some(band), _) => band.as_region(self.column),
            (_, cones) => cones.as_ref().and_then(Cones::as_region),
        };
        let Some(mut region) = region else { return 0 };
        let settled = run(&mut region);
        self.column = region.column;
        self.band.iter_mut().for_each(|it| it.replace_by(&region));
        self.cones.iter_mut().for_each(|it| it.replace_by(&region));
        settled
    }

    /// `y` if that cell of the current column is free; if not, a higher cell with no free one
    /// between them.
    #[inline(always)]
    pub(super) fn skip_attacked(&mut self, mut y: u64) -> u64 {
        for ray in &mut self.rays {
            y = (ray.lines.next_free(ray.track, ray.base + y as i64) - ray.base) as u64;
        }
        if let Some(band) = &self.band {
            y = (band.next_free(y as i64 - self.column as i64) + self.column as i64) as u64;
        }
        if let Some(cones) = &self.cones {
            y = cones.next_free(y);
        }
        y + u64::from(self.singles().cells().any(|cell| cell == y))
    }

    /// Records the P-positions of the current column, and moves on to the next.
    #[inline(always)]
    pub(super) fn place(&mut self, heights: &[u64]) {
        let next = self.column + 1;
        for ray in &mut self.rays {
            if self.column + (ray.ray.x as u64) < self.columns {
                for &y in heights {
                    let room = ray.lines.insert(ray.track, ray.base + y as i64);
                    room.expect("the room was reserved");
                }
            }
            ray.track += 1;
            if ray.track == ray.ray.x as u64 {
                (ray.track, ray.base) = (0, ray.base - ray.ray.y);
            }
        }
        if let Some(band) = &mut self.band {
            for &y in heights {
                band.place(y as i64 - self.column as i64);
            }
            band.advance();
        }
        if let Some(cones) = &mut self.cones {
            cones.advance();
            for &y in heights {
                cones.add(cones.of_position(y), drop);
            }
        }
        if !self.singles.is_empty() {
            self.singles().place(heights[0]);
        }
        self.column = next;
    }
}
