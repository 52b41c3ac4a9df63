//! The systems commands.
