//! A long sequence in a byte or two a term.

use serde::{Serialize, Serializer};

/// The terms of a sequence, kept as their differences in as few groups of seven bits as each needs.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    bytes: Vec<u8>,
    last: u64,
    pub count: u64,
}

impl Terms {
    #[inline]
    pub(super) fn push(&mut self, term: u64) {
        let difference = term.wrapping_sub(self.last) as i64;
        // The sign goes last, so that a small step down is short too.
        let mut rest = (difference << 1 ^ difference >> 63) as u64;
        while rest >= 128 {
            self.bytes.push(rest as u8 | 128);
            rest >>= 7;
        }
        self.bytes.push(rest as u8);
        (self.last, self.count) = (term, self.count + 1);
    }

    /// The terms, in order.
    pub fn iter(&self) -> impl Iterator<Item = u64> + Clone + '_ {
        let groups = self.bytes.split_inclusive(|&byte| byte < 128);
        groups.scan(0_u64, |term, group| {
            let rest = group
                .iter()
                .rfold(0, |rest, byte| rest << 7 | u64::from(byte & 127));
            *term = term.wrapping_add(rest >> 1 ^ (rest & 1).wrapping_neg());
            Some(*term)
        })
    }
}

impl Serialize for Terms {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
