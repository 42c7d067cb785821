//! Galaxy Conflict: the campaign, choosing and building fleets, trying them out, and the battle screen.

mod battlefield;
mod battles;
mod builder;
mod campaign;
mod enemies;
mod field;
mod fleets;
mod formation;
mod help;
mod menu;
mod missions;
mod plan;
mod player;
mod summary;
mod why;

pub(crate) use self::battlefield::Battlefield;
pub(crate) use self::campaign::Campaign;
pub(crate) use self::menu::GalaxyMenu;
pub(crate) use self::missions::next_mission;
