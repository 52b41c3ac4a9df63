//! The printed results of the sources, each beside its recomputation from the rules.
//!
//! Printed values are kept as data to compare with. No computed value is stored. Each item is a
//! function that fills a `Sheet`; `comparing` and `surd` hold numbers and formulas against the
//! computed ones, and `printed` has the longer formulas and tables.

mod comparing;
mod dice;
mod printed;
mod queens;
mod splitting;
mod surd;
mod systems;
mod two_beams;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use crate::claim::{Compute, Group, Sheet};
pub use crate::claim::{Entry, Status};
use crate::{Control, Error, Result, relatives};

/// The games of Figure 4, from left to right.
pub(crate) const FIGURE_4_GAMES: [&str; 3] = ["GDN_2", "(1,2)GDN", "(1,2)GDWN"];

#[rustfmt::skip]
const CARTER: &[Group] = &[
    ("wythoff", "Carter 1, 3.2.1", "Wythoff Nim and the golden ratio", two_beams::wythoff),
    ("gdn-k", "Carter 3.2.1", "The slopes of GDN_k", two_beams::gdn_k),
    ("theorem-2", "Carter 3.2.1", "The P-positions of GDN_2", two_beams::theorem_2),
    ("gdwn-12", "Carter 3.2.2", "The slopes of (1,2)GDWN", systems::gdwn_12),
    ("gdwn-ab", "Carter 3.2.2", "The polynomial of (a,b)GDWN", systems::gdwn_ab),
    ("gdn-12", "Carter 3.2.2", "The slopes of (1,2)GDN, and Figure 3", systems::gdn_12),
    ("gdwn-13", "Carter 3.2.3", "A vector wrongly taken as dominant", systems::gdwn_13),
    ("spiral-queens", "Carter 3.2.4", "Queens on a spiral", systems::spiral_queens),
    ("k-wythoff", "Carter 3.2.4", "k-Wythoff and Beatty sequences", two_beams::k_wythoff),
    ("theorem-3", "Carter 3.3", "Splitting pairs and Conjecture 1", splitting::theorem_3),
    ("gdn-k-splitting", "Carter 3.3", "What splits GDN_k", splitting::gdn_k_splitting),
    ("figure-4", "Carter 3.3", "Splitting vectors and P-positions", splitting::figure_4),
    ("gdwn-35", "Carter 4", "A cruel game, and Figure 5", dice::gdwn_35),
    ("dice", "Carter 4.1", "Wythoff Nim against (1,2)GDWN", dice::dice),
    ("theorem-4", "Carter 4.1", "The equilibrium measure", dice::theorem_4),
    ("queens", "Carter 5", "The tuples of the greedy queens", queens::section_5),
    ("queens-tables", "Carter A", "Their digraph and rewriting rules", queens::appendix_a),
];

/// A group of printed results that are recomputed together.
#[derive(Clone, Copy, Serialize)]
pub struct Item {
    /// The name that selects the item, such as `gdwn-12`.
    pub name: &'static str,
    /// Where it is printed, such as `Carter 3.2.2`.
    pub source: &'static str,
    pub title: &'static str,
    #[serde(skip)]
    compute: Compute,
}

/// Every item: Carter's paper in its own order, then the sources of the relatives.
pub fn items() -> Vec<Item> {
    let item = |&(name, source, title, compute): &Group| Item {
        name,
        source,
        title,
        compute,
    };
    CARTER.iter().chain(relatives::CLAIMS).map(item).collect()
}

/// The item with this name, in either letter case.
pub fn item(name: &str) -> Result<Item> {
    let wanted = name.trim().to_lowercase();
    let likeness = |item: &Item| strsim::jaro_winkler(item.name, &wanted);
    let by_likeness = |left: &Item, right: &Item| likeness(left).total_cmp(&likeness(right));
    let hint = match items().into_iter().max_by(by_likeness) {
        Some(item) if item.name == wanted => return Ok(item),
        Some(item) if likeness(&item) > 0.75 => format!(" (did you mean {}?)", item.name),
        _ => String::new(),
    };
    let complaint = format!("there is no item {name:?}{hint}; `list=true` names them all");
    Err(Error::input(complaint))
}

#[derive(Serialize)]
pub struct Section {
    #[serde(flatten)]
    pub item: Item,
    pub entries: Vec<Entry>,
}

#[derive(Serialize)]
pub struct Recomputation {
    pub matches: usize,
    pub errata: usize,
    pub unexplained: usize,
    /// The items, in the order asked for.
    pub items: Vec<Section>,
}

pub fn recompute(items: &[Item], control: &Control) -> Result<Recomputation> {
    let finished = AtomicU64::new(0);
    let section = |&item: &Item| {
        let mut sheet = Sheet::default();
        (item.compute)(&mut sheet, &control.quiet())?;
        let Sheet(entries) = sheet;
        let done = finished.fetch_add(1, Ordering::Relaxed) + 1;
        control.report("recomputing", done, Some(items.len() as u64))?;
        Ok(Section { item, entries })
    };
    let items: Vec<Section> = items.par_iter().map(section).collect::<Result<_>>()?;
    let count = |status| {
        let entries = items.iter().flat_map(|section| &section.entries);
        entries.filter(|entry| entry.status == status).count()
    };
    Ok(Recomputation {
        matches: count(Status::Matches),
        errata: count(Status::Erratum),
        unexplained: count(Status::Unexplained),
        items,
    })
}
