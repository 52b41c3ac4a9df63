//! The solve commands.
