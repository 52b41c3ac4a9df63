//! The declared report.
