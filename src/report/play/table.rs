//! Tables of Grundy values and of atomic weights.

use std::io::{self, Write};

use itertools::{Itertools, iproduct};

use crate::Result;
use crate::play::{AtomicWeights, Differences, GrundyTable};
use crate::report::document::WIDTH;

fn digits(number: usize) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

/// A row for each `x`, in as many blocks of `y` as the width of a terminal requires.
pub fn write_text(table: &GrundyTable, out: &mut dyn Write) -> Result<()> {
    let (width, height) = (table.width(), table.height());
    let values = iproduct!(0..width, 0..height).filter_map(|(x, y)| table.get(x, y));
    let cell = 1 + digits((values.max().unwrap_or(0) as usize).max(height - 1));
    let margin = digits(width - 1).max(3);
    let per_block = (WIDTH - margin - 2) / cell;
    writeln!(out, "Grundy values of {} at {}", table.game, table.cell)?;
    for first in (0..height).step_by(per_block) {
        let block = first..height.min(first + per_block);
        write!(out, "\n{:>margin$} │", "x\\y")?;
        block.clone().try_for_each(|y| write!(out, "{y:cell$}"))?;
        let rules = ["─".repeat(margin + 1), "─".repeat(cell * block.len())];
        writeln!(out, "\n{}", rules.join("┼"))?;
        for x in 0..width {
            write!(out, "{x:margin$} │")?;
            for y in block.clone() {
                match table.get(x, y) {
                    Some(value) => write!(out, "{value:cell$}")?,
                    None => write!(out, "{:>cell$}", "·")?,
                }
            }
            writeln!(out)?;
        }
    }
    Ok(())
}

/// A header with the values of `y`, then a row for each `x`. An illegal position is left empty.
pub fn write_csv(table: &GrundyTable, out: &mut dyn Write) -> Result<()> {
    let (width, height) = (table.width(), table.height());
    write!(out, "x\\y,{}", (0..height).format(","))?;
    for x in 0..width {
        write!(out, "\n{x}")?;
        for y in 0..height {
            match table.get(x, y) {
                Some(value) => write!(out, ",{value}")?,
                None => write!(out, ",")?,
            }
        }
    }
    Ok(writeln!(out)?)
}

/// Lines `n value` as the OEIS takes them: the whole antidiagonals, each by increasing `x`.
pub fn write_bfile(table: &GrundyTable, out: &mut dyn Write) -> Result<()> {
    let (width, height) = (table.width(), table.height());
    let antidiagonal = |sum: usize| (0..=sum).filter_map(move |x| table.get(x, sum - x));
    numbered((0..width.min(height)).flat_map(antidiagonal), ' ', out)
}

/// The header `m,grundy` and a row for each cell of the ray.
pub fn values_csv(ray: &Differences, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "m,grundy")?;
    numbered(ray.values.iter().copied(), ',', out)
}

/// Lines `m value` for the cells of the ray.
pub fn values_bfile(ray: &Differences, out: &mut dyn Write) -> Result<()> {
    numbered(ray.values.iter().copied(), ' ', out)
}

fn numbered(values: impl Iterator<Item = u32>, gap: char, out: &mut dyn Write) -> Result<()> {
    let mut lines = values.enumerate();
    Ok(lines.try_for_each(|(index, value)| writeln!(out, "{index}{gap}{value}"))?)
}

/// The table as Duffy, Kolpin and Wolfe lay it out: α across, β upwards, `P` for a P-position.
pub fn weights_text(weights: &AtomicWeights, out: &mut dyn Write) -> Result<()> {
    let (size, middle) = (weights.table.len(), &weights.middle);
    let lengths = weights.table.iter().flatten().map(|weight| weight.0.len());
    let cell = 1 + lengths.fold(2, usize::max);
    let [left, right] = &weights.triple_point;
    write!(out, "Atomic weights of α,x,β in end-nim for x = {middle}")?;
    writeln!(out, "; the triple point is ({left},{right})")?;
    for block in Vec::from_iter(1..=size).chunks(((WIDTH - 5) / cell).max(1)) {
        for beta in (1..=size).rev() {
            let cells = block.iter().map(|&alpha| weights.cell(alpha, beta));
            write!(out, "\n{beta:3} │{:>cell$}", cells.format(""))?;
        }
        writeln!(out, "\n────┼{}", "─".repeat(cell * block.len()))?;
        writeln!(out, "β/α │{:cell$}", block.iter().format(""))?;
    }
    Ok(())
}

/// The header `alpha,beta,atomic_weight,outcome` and a row for each position.
pub fn weights_csv(weights: &AtomicWeights, out: &mut dyn Write) -> Result<()> {
    let mut rows = csv::Writer::from_writer(b"alpha,beta,atomic_weight,outcome\n".to_vec());
    for (a, b) in iproduct!(0..weights.table.len(), 0..weights.table.len()) {
        let row = (a + 1, b + 1, &weights.table[a][b], weights.outcomes[a][b]);
        rows.serialize(row).map_err(io::Error::from)?;
    }
    rows.flush()?;
    Ok(out.write_all(rows.get_ref())?)
}
