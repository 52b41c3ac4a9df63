//! Families of games.
