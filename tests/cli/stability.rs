//! The stability commands.
