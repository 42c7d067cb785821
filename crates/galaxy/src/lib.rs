//! Galaxy Conflict: two fleets fight until one is gone. A commander chooses a [`Fleet`] and a targeting computer, and
//! the rest is dice.
//!
//! ```
//! use wardroom_core::Source;
//! use wardroom_galaxy::Fleet;
//!
//! let file = Source::File { path: "student.txt".into(), text: "B RRLLSSA\nD LRP\n".into() };
//! let fleet = Fleet::load(&file)?.value;
//! assert_eq!((fleet.name(), fleet.cost()), ("student", 10));
//! # Ok::<(), wardroom_core::BadInput>(())
//! ```

mod battle;
#[doc(hidden)]
pub mod campaign;
mod class;
mod computers;
mod fleet;
mod force;
mod frame;
mod game;
mod luck;
mod marking;
mod module;
mod names;
mod parts;
mod playable;
mod roster;
mod rules;
mod search;
mod setup;
mod ship;
#[doc(hidden)]
pub mod shipyard;
mod showdown;
mod simulate;
mod units;
mod view;
mod why;

pub use battle::{Fate, MAX_ROUNDS, Shot};
pub use class::Class;
pub use computers::{Computer, Strategy};
pub use fleet::{BUNDLED, Bundled, Draft, DraftSheet, Edit, Fleet, Loaded, MAX_COST, MAX_SHIPS, Mix, Share, ShipList};
pub use force::{Force, Statistics};
pub use frame::{Condition, FleetFrame, Frame, Scene, ShipFrame, ShotFrame};
pub use game::{Galaxy, State};
pub use module::{Defense, Module, Weapon};
pub use parts::{ClassPart, ModulePart, Parts};
pub use roster::{Roster, ShipSpec, WeaponSpec};
pub use rules::{ClassRules, Rules, WeaponRules};
pub use search::{
    Bout, Counter, DesignProgress, Designer, Equilibrium, MetaProgress, Metagame, Season, SeasonProgress, SeasonSearch,
};
pub use setup::Setup;
pub use ship::Ship;
pub use simulate::{Chances, Matchup, Odds, WHY_BATTLES};
pub use units::{Health, Ratio, ShipId, Tenths, WeaponId};
pub use view::{Orders, Rosters, View};
pub use why::{DesignWhy, FleetWhy, WeaponWhy, Why};
