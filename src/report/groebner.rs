//! The groebner report.
