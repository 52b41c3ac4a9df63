//! The equilibrium report.
