//! The checks from which the descriptions come. Like the prover's, they believe no search.
//!
//! [`fixed_point`] holds a morphism against the machine, and [`word`] a short morphism against that
//! one. [`recurrence`] and [`dictionary`] hold on every path of a certificate's graph, which
//! `prove::edges` lists.

pub mod dictionary;
pub mod fixed_point;
pub mod recurrence;
pub mod word;
