//! The groebner commands.
