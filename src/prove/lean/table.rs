//! Prints a long list as a `Table` of `Table.lean`: a search tree of short blocks, which the kernel
//! checks one at a time. A block of numbers is packed into one hexadecimal numeral.

use std::fmt::LowerHex;

/// The rows that one numeral holds, and that the kernel checks at a time.
const BLOCK: usize = 64;

/// Defines a `Table` of this name, and before it each of its blocks of `size` items.
pub fn table(name: &str, kind: &str, blocks: Vec<String>, mut size: usize) -> String {
    let define = |name: &str, value: &str| format!("def {name} : Table {kind} := {value}\n");
    let mut trees: Vec<_> = (0..blocks.len()).map(|it| format!("{name}{it}")).collect();
    let blocks = trees.iter().zip(&blocks).map(|(name, it)| define(name, it));
    let blocks: String = blocks.collect();
    while trees.len() > 1 {
        let join = |pair: &[String]| match pair {
            [left, right] => format!("(.join {size} {left}\n  {right})"),
            _ => pair.concat(),
        };
        trees = trees.chunks(2).map(join).collect();
        size *= 2;
    }
    let tree = define(name, trees.first().map_or(".list []", String::as_str));
    (blocks + &tree).replace("def ", "noncomputable def ")
}

/// The bits of a digit, and a table in which each row is a number with its first digit lowest.
pub fn packed<T: LowerHex + Ord>(name: &str, rows: &[Vec<T>]) -> (usize, String) {
    let most = rows.iter().flatten().max();
    let digit = most.map_or(1, |most| format!("{most:x}").len());
    let width = digit * rows.iter().map(Vec::len).max().unwrap_or(0);
    let row = |row: &Vec<T>| {
        let digits = String::from_iter(row.iter().rev().map(|it| format!("{it:0digit$x}")));
        format!("{digits:0>width$}")
    };
    let block = |rows: &[Vec<T>]| {
        let numeral: String = rows.iter().rev().map(row).collect();
        format!(".digits {} {} 0x{numeral}", rows.len(), 4 * width)
    };
    let blocks = rows.chunks(BLOCK).map(block).collect();
    (4 * digit, table(name, "Nat", blocks, BLOCK))
}
