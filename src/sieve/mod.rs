//! P-positions as a stream.
