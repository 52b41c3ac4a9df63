//! The claims of the four companion sources.

use super::Item;

/// The items that follow those of Carter's paper.
pub(super) const ITEMS: &[Item] = &[];
