//! Where the hidden ships can be, given the answers so far, and how likely each place is.
//!
//! [`Evidence`] lists the places that are left for each ship. From it the odds are [estimated](Evidence::estimate) in
//! microseconds at any stage, and they are [counted](Evidence::census) exactly once few layouts are left.
//! [`SonarEvidence`] does the same job, always exactly, for the numbers of the `sonar` rules.

mod census;
mod estimate;
mod evidence;
mod hull;
mod sonar;

pub(crate) use estimate::Odds;
pub(crate) use evidence::{Evidence, Fate};
pub(crate) use hull::Hull;
pub(crate) use sonar::SonarEvidence;
