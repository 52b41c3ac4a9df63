//! Linear stability of a solution.
