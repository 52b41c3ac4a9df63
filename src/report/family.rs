//! The family report.
