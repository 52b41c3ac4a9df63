//! Algebraic numbers from a parametrisation.
