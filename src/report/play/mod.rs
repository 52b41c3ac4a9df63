//! Outcomes and Grundy tables as text and CSV.

mod outcome;
mod table;

pub use outcome::{differences, outcome};
pub use table::{
    values_bfile, values_csv, weights_csv, weights_text, write_bfile, write_csv, write_text,
};
