//! The splitting report.
