//! The greedy-queens digraph and rewriting system.
