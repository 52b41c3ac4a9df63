//! The sources, recomputed.
