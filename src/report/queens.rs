//! The queens report.
