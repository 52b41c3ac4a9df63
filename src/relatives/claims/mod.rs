//! What the four sources of these games print, each beside its recomputation.

mod end_nim;
mod knight;
mod niu;
mod renault;
mod transfer;

use crate::claim::Group;

#[rustfmt::skip]
pub(crate) const CLAIMS: &[Group] = &[
    ("modular-wythoff", "Niu", "P-positions of m-modular Wythoff", niu::modular_wythoff),
    ("matchbox", "Niu", "The Matchbox Game, and three piles", niu::matchbox),
    ("bowling", "Game notes", "Grundy values of Bowling", transfer::bowling),
    ("transfer", "Game notes", "Transfer and its variation", transfer::transfer),
    ("knight", "Game notes", "Tables, formulas and cycles of Chess", knight::knight),
    ("end-nim", "Duffy et al.", "Outcomes in Partizan End Nim", end_nim::outcomes),
    ("atomic-weights", "Duffy et al.", "The two tables of atomic weights", end_nim::atomic_weights),
    ("illunimati", "Renault", "Who wins misère illuNIMati", renault::illunimati),
    ("boomerang", "Renault", "Boomerang games, tried on a sample", renault::boomerang),
];
