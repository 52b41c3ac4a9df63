//! The experiment commands.
