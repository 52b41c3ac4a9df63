//! The equilibrium measure of Theorem 4.
