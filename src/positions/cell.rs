//! Reads a cell of a user's table: a number as people write it, or a name in the header that says
//! where x and y are.

use itertools::Itertools;

use crate::game::parse_count;
use crate::text::excerpt;
use crate::{Error, Result};

/// Where a table has its positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    /// The place of the first pile, from 0.
    pub x: usize,
    /// The place of the second.
    pub y: usize,
    /// A sentence for the user, if other columns are left out that do not just count the rows.
    pub note: Option<String>,
}

/// Finds the columns `x` and `y`, or else `A` and `B` as in the literature, in either letter case.
/// Each of the pair must be there exactly once.
pub fn named_columns(names: &[impl AsRef<str>]) -> Result<Columns> {
    let names: Vec<&str> = names.iter().map(|name| name.as_ref().trim()).collect();
    let place = |wanted: &str| {
        let places = names.iter().positions(|it| it.eq_ignore_ascii_case(wanted));
        places.exactly_one().ok()
    };
    let Some((x, y)) = place("x").zip(place("y")).or(place("A").zip(place("B"))) else {
        let fault = "the table needs one column x and one y, or one A and one B";
        return Err(Error::input(fault));
    };
    let is_ignored = |&it: &usize| it != x && it != y && !["", "n", "index"].contains(&names[it]);
    let ignored = (0..names.len()).filter(is_ignored);
    let ignored = ignored.map(|it| excerpt(names[it])).join(", ");
    let taken = format!("the positions are ({},{})", names[x], names[y]);
    let note = (!ignored.is_empty()).then(|| format!("{taken}; ignored: {ignored}"));
    Ok(Columns { x, y, note })
}

pub(super) fn number(cell: &str) -> Result<u64> {
    if cell.is_empty() {
        return Err(Error::input("a cell is empty"));
    }
    // Programs write 5.0, 5,00 and 5.000000, but 5.000 may be five thousand.
    let is_nothing = |zeros: &str| zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0');
    let parts = cell.rsplit_once(['.', ',']).filter(|it| is_nothing(it.1));
    let whole = parts.map_or(cell, |(whole, _)| whole);
    let digits = ", '’".chars().find_map(|mark| ungrouped(whole, mark));
    parse_count(digits.as_deref().unwrap_or(whole)).map_err(|_| {
        let advice =
            ungrouped(whole, '.').map(|it| format!("; if it means {it}, save it without the dots"));
        let (cell, advice) = (excerpt(cell), advice.unwrap_or_default());
        Error::input(format!(
            "{cell} is not a whole number from 0 to 10^18{advice}"
        ))
    })
}

/// The digits of a number whose thousands are set off by `mark`.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let (head, rest) = text.split_once(mark)?;
    let is_grouped = (1..=3).contains(&head.len())
        && !head.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3);
    let digits = text.replace(mark, "");
    (is_grouped && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}
