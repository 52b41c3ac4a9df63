//! A solution in each output format.
