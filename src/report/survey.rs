//! The survey report.
