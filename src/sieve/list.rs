//! The formats of a list of positions, and a fast writer of rows of integers.

use std::io::Write;

use crate::Result;

/// Bytes gathered before they are written.
const CHUNK: usize = 1 << 16;

/// The form of a list of positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListFormat {
    /// The header `x,y` and a row for each position.
    Csv,
    /// Lines `n cell`, as the OEIS takes them. On the quadrant that is `x y`.
    Bfile,
    /// Each cell, which on the quadrant is `y`, as a little-endian 64-bit number.
    Binary,
    /// Each position's `x` and `y` in that way, with their signs.
    BinaryPairs,
    /// A line for each `y`, of any size.
    Hexadecimal,
}

/// Lines of whole numbers. It holds back even the header until there is more to write, so that a
/// refusal leaves nothing.
pub(crate) struct RowWriter<'a> {
    out: &'a mut dyn Write,
    pub(crate) chunk: Vec<u8>,
}

impl<'a> RowWriter<'a> {
    pub(crate) fn new(header: &str, out: &'a mut dyn Write) -> RowWriter<'a> {
        let chunk = header.into();
        RowWriter { out, chunk }
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        first: i64,
        separator: u8,
        rest: impl IntoIterator<Item = i64>,
    ) -> Result<()> {
        push_number(&mut self.chunk, first);
        for number in rest {
            self.chunk.push(separator);
            push_number(&mut self.chunk, number);
        }
        self.chunk.push(b'\n');
        self.flush_if_full()
    }

    #[inline]
    pub(crate) fn flush_if_full(&mut self) -> Result<()> {
        if self.chunk.len() >= CHUNK {
            self.out.write_all(&self.chunk)?;
            self.chunk.clear();
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<()> {
        Ok(self.out.write_all(&self.chunk)?)
    }
}

/// Formatting with `write!` would take several times as long as the sieving.
#[inline(always)]
fn push_number(chunk: &mut Vec<u8>, number: i64) {
    const EIGHT: u64 = 100_000_000;
    let mut push = |digits: u64, is_first: bool| {
        let zeros = if is_first {
            (digits.trailing_zeros() / 8).min(7)
        } else {
            0
        };
        chunk.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
        chunk.truncate(chunk.len() - zeros as usize);
    };
    match u64::try_from(number) {
        Ok(small @ ..EIGHT) => push(eight_digits(small), true),
        Ok(large) if large < EIGHT * EIGHT => {
            push(eight_digits(large / EIGHT), true);
            push(eight_digits(large % EIGHT), false);
        }
        _ => write!(chunk, "{number}").expect("a vector takes any bytes"),
    }
}

/// A digit in each byte, the first in the lowest. All the parts of a word are halved at once, with
/// a product and a shift for the division.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}
