//! Outcomes and Grundy tables.
