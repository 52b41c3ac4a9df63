//! The printed results of the sources, each beside its recomputation from the rules.
//!
//! Printed values are kept as data to compare with. No computed value is stored.

mod companions;
mod entry;

use serde::Serialize;

use crate::{Control, Result};
pub use entry::{Entry, Status};

/// A group of printed results that are recomputed together.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// The name that selects the item, such as `gdwn-1-2`.
    pub name: &'static str,
    /// Where it is printed, such as `Carter 3.2.2`.
    pub source: &'static str,
    /// What it is about, in a few words.
    pub title: &'static str,
    #[serde(skip)]
    compute: fn(&Control) -> Result<Vec<Entry>>,
}

impl Item {
    const fn new(
        name: &'static str,
        source: &'static str,
        title: &'static str,
        compute: fn(&Control) -> Result<Vec<Entry>>,
    ) -> Self {
        Self {
            name,
            source,
            title,
            compute,
        }
    }

    /// Recomputes the item.
    ///
    /// # Errors
    /// Whatever `control` stops the work with.
    pub fn entries(&self, control: &Control) -> Result<Vec<Entry>> {
        (self.compute)(control)
    }
}

/// Every item: Carter's paper in its own order, then the companion sources.
pub fn items() -> Vec<Item> {
    companions::ITEMS.to_vec()
}
