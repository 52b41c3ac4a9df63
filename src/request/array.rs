//! The positions of `sieve` in memory, as Python takes them.
//!
//! `heights`, `pairs` and `triples` are little-endian 64-bit integers. `hexadecimal` is a line for
//! each height.

use super::Reply;
use crate::positions::Stretch;
use crate::sieve::{Board, ListFormat, Sieve};
use crate::{Control, Error, Result, memory};

/// From a column of more bits than this, a height might not fit in 63.
const NEAR_BITS: u64 = 36;

pub fn reply(kind: &'static str, array: Vec<u8>) -> Result<Reply> {
    let mut reply = Reply::without_json(kind, ()).answered()?;
    reply.array = array;
    Ok(reply)
}

/// The heights if each column has one position, and else each position's x and y.
pub fn of(stretch: &Stretch, control: &Control) -> Result<Reply> {
    let (game, bits, mut count) = (&stretch.game, stretch.first.bits(), stretch.columns);
    let is_sieved = stretch.board == Board::Quadrant && !stretch.may_use_proof();
    let sieved = stretch.end().filter(|_| is_sieved);
    // The bytes that are needed beside the array.
    let mut beside = sieved.map_or(0, |end| Sieve::estimated_bytes(game, end));
    let (kind, format, width) = if !stretch.has_one_in_each_column() {
        count = count.saturating_mul(game.convention().enough());
        count = count.saturating_add(game.ending().len());
        ("pairs", ListFormat::BinaryPairs, 16)
    } else if is_sieved || bits <= NEAR_BITS {
        ("heights", ListFormat::Binary, 8)
    } else {
        // The reader's integers, and the lines that they are read from, take several times this text.
        let width = bits / 4 + 16;
        beside = count.saturating_mul(4 * width + 80);
        ("hexadecimal", ListFormat::Hexadecimal, width)
    };
    let job = format!("{count} positions in an array");
    let (bytes, mut array) = (count.saturating_mul(width), Vec::new());
    memory::admit(bytes.saturating_add(beside), stretch.memory_limit, &job)?;
    array
        .try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX))
        .map_err(|_| Error::limit(format!("the system refused the memory for {job}")))?;
    stretch.write(format, &mut array, control)?;
    reply(kind, array)
}
