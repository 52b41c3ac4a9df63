//! The programs that the sieve is measured against. Each passes its heights to `emit`.

/// The next free index from any index on, by union-find with path halving.
struct NextFree(Vec<u32>);

impl NextFree {
    fn find(&mut self, mut index: usize) -> usize {
        // An entry is the distance to its parent, so that untouched memory means "free".
        while self.0[index] != 0 {
            let parent = index + self.0[index] as usize;
            self.0[index] += self.0[parent];
            index += self.0[index] as usize;
        }
        index
    }
}

/// Any rays `(c,d)` with `c ≥ 1` and `d ≥ 0`: one next-free structure for each residue of each ray,
/// asked in turn until all agree.
pub fn union_find<const RAYS: usize>(
    rays: [(usize, usize); RAYS],
    columns: usize,
    mut emit: impl FnMut(u64),
) {
    let height: usize = rays.iter().map(|(c, _)| columns / c + 2).sum();
    let lengths = rays.map(|(c, d)| height + d * (columns / c));
    let mut lines: [NextFree; RAYS] =
        std::array::from_fn(|ray| NextFree(vec![0; rays[ray].0 * lengths[ray]]));
    for x in 0..columns {
        let bases: [usize; RAYS] = std::array::from_fn(|ray| {
            let (c, d) = rays[ray];
            x % c * lengths[ray] + d * (columns / c - x / c)
        });
        let mut y = 0;
        loop {
            let before = y;
            for (lines, base) in lines.iter_mut().zip(bases) {
                y = lines.find(base + y) - base;
            }
            if y == before {
                break;
            }
        }
        for (lines, base) in lines.iter_mut().zip(bases) {
            lines.0[base + y] = 1;
        }
        emit(y as u64);
    }
}

struct Bits(Vec<u64>);

impl Bits {
    fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    fn set(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }
}

/// Greedy queens alone, after Knuth: try the few cells between the lowest free row and the taken
/// diagonals, and otherwise take the next diagonal above the main one.
pub fn queens_only(columns: usize, mut emit: impl FnMut(u64)) {
    let bits = |length: usize| Bits(vec![0; length / 64 + 2]);
    let (mut rows, mut antidiagonals) = (bits(2 * columns), bits(3 * columns));
    // Indexed by x − y.
    let mut diagonals = bits(columns);
    let (mut free_row, mut free_below, mut free_above) = (0, 1, 0);
    for x in 0..columns {
        let mut candidates = free_row..(x + 1).saturating_sub(free_below);
        let near = candidates
            .find(|&y| !rows.has(y) && !diagonals.has(x - y) && !antidiagonals.has(x + y));
        let y = near.unwrap_or(x + free_above);
        rows.set(y);
        antidiagonals.set(x + y);
        if near.is_some() {
            diagonals.set(x - y);
            while diagonals.has(free_below) {
                free_below += 1;
            }
        } else {
            free_above += 1;
        }
        while rows.has(free_row) {
            free_row += 1;
        }
        emit(y as u64);
    }
}
