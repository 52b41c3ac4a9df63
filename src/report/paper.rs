//! The paper report.
