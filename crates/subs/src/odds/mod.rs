//! Where the hidden ships can be, given the answers so far, and how likely each place is.
//!
//! [`Evidence`] lists the places that are left for each ship. From it the odds are [estimated](Evidence::estimate) in
//! microseconds at any stage, and the [layouts](Evidence::layouts) are listed one by one once they are few.

mod estimate;
mod evidence;
mod hull;
mod listing;

pub(crate) use estimate::Odds;
pub(crate) use evidence::{Evidence, Fate};
pub(crate) use hull::Hull;
