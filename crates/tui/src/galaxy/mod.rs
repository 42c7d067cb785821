//! Galaxy Conflict: the campaign, choosing and building fleets, trying them out, and the battle screen.

mod battlefield;
mod builder;
mod campaign;
mod enemies;
mod field;
mod fleets;
mod formation;
mod headquarters;
mod help;
mod missions;
mod plan;
mod player;
mod summary;
mod trials;
mod why;

pub(crate) use self::battlefield::Battlefield;
pub(crate) use self::campaign::Campaign;
pub(crate) use self::headquarters::Headquarters;
pub(crate) use self::missions::next_mission;
