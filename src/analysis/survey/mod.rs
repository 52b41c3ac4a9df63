//! Tables over many games.
