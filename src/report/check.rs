//! The check report.
