//! The games of the other four sources. They can be played, but have no slopes.
//!
//! Each game has a module with its rules for the search of `two_pile`, and whatever quicker route
//! its source gives. `relative` finds a game by name, `reader` reads a position, `forms` holds the
//! game trees of the two partizan games, and `claims` recomputes what the sources print.
#![doc(hidden)]

mod bowling;
mod claims;
mod end_nim;
mod forms;
pub(crate) mod illunimati;
mod knight;
mod modular;
mod ordinal;
mod reader;
mod relative;
mod transfer;

pub(crate) use claims::CLAIMS;
pub use end_nim::AtomicWeights;
pub use forms::GameForm;
pub use modular::{ModularGame, PPositions};
pub use ordinal::Ordinal;
pub(crate) use reader::pair;
pub use reader::parse_pile;
pub use relative::Relative;
pub use transfer::Transfer;
