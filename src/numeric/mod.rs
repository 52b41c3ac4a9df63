//! Newton's method, certification and path tracking.
