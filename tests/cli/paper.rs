//! The paper commands.
