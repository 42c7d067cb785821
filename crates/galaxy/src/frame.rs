//! What a screen draws. A film holds hundreds of frames, so ships and shots are short arrays in JSON.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Seat;
use wardroom_core::text::counted;

use crate::battle::{SEATS, winner};
use crate::names::SideName;
use crate::{Fate, Health, MAX_ROUNDS, Roster, Setup, ShipId, Shot, State, Statistics, Tenths, WeaponId, Why};

/// The fixed part of the picture.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Scene {
    /// The left and the right fleet, as built.
    pub fleets: [Roster; 2],
    /// The round at which a battle is a draw.
    pub max_rounds: u32,
}

/// The battle after some number of rounds.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Frame {
    /// How many rounds have been fought: 0 in the first frame.
    pub rounds: u32,
    /// What has just happened, in a line. In the last frame it is the result.
    pub caption: String,
    /// The left and the right fleet.
    pub fleets: [FleetFrame; 2],
    /// In the last frame only: why the battle went as it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Box<Why>>,
}

/// One side of a [`Frame`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FleetFrame {
    /// Its ships, in the scene's order.
    pub ships: Vec<ShipFrame>,
    /// The shots that it fired in the latest round, in order.
    pub shots: Vec<ShotFrame>,
    /// Its totals as the course counts them, with the shields of wrecks.
    pub statistics: Statistics,
    /// The hull, armor and shields of its living ships alone, which is what a screen should show.
    pub surviving: Health,
}

/// A ship at one moment, in whole points. JSON shows `[condition, hull, armor, shields]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(into = "(Condition, u32, u32, u32)")]
#[schemars(with = "(Condition, u32, u32, u32)")]
#[non_exhaustive]
pub struct ShipFrame {
    /// Its colour.
    pub condition: Condition,
    /// Its hull, rounded up so that only a wreck shows 0.
    pub hull: u32,
    /// Its armor, rounded up.
    pub armor: u32,
    /// Its shields, rounded up.
    pub shields: u32,
}

/// The innermost layer of a ship that has been hit. JSON shows one letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub enum Condition {
    /// Green.
    #[serde(rename = "u")]
    Untouched,
    /// Blue.
    #[serde(rename = "s")]
    ShieldsHit,
    /// Yellow.
    #[serde(rename = "a")]
    ArmorHit,
    /// Red.
    #[serde(rename = "h")]
    HullHit,
    /// Gone.
    #[serde(rename = "x")]
    Destroyed,
}

/// A shot. JSON shows `[weapon, target, fate]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(into = "(WeaponId, Option<ShipId>, Fate)")]
#[schemars(with = "(WeaponId, Option<ShipId>, Fate)")]
#[non_exhaustive]
pub struct ShotFrame {
    /// A place in its fleet's `weapons` in the scene, which give its ship and its kind.
    pub weapon: WeaponId,
    /// A place in the other fleet's ships.
    pub target: Option<ShipId>,
    /// What became of it.
    pub fate: Fate,
}

impl From<ShipFrame> for (Condition, u32, u32, u32) {
    fn from(ship: ShipFrame) -> Self {
        (ship.condition, ship.hull, ship.armor, ship.shields)
    }
}

impl From<ShotFrame> for (WeaponId, Option<ShipId>, Fate) {
    fn from(shot: ShotFrame) -> Self {
        (shot.weapon, shot.target, shot.fate)
    }
}

impl Scene {
    pub(crate) fn of(setup: &Setup) -> Scene {
        let fleets = [&setup.left, &setup.right].map(|fleet| Roster::of(fleet.name(), fleet.ships(), fleet.rules()));
        Scene { fleets, max_rounds: MAX_ROUNDS }
    }
}

impl Frame {
    pub(crate) fn of(state: &State, shots: &[Shot]) -> Frame {
        let battle = &state.battle;
        let fleets = SEATS.map(|seat| {
            let force = &battle.forces[seat.0];
            let fired = shots.iter().filter(|shot| shot.seat == seat);
            FleetFrame {
                ships: force
                    .health
                    .iter()
                    .zip(&force.fleet.ships)
                    .map(|(now, ship)| ShipFrame::of(now, &ship.max))
                    .collect(),
                shots: fired.map(|&Shot { weapon, target, fate, .. }| ShotFrame { weapon, target, fate }).collect(),
                statistics: force.statistics(),
                surviving: force.surviving(),
            }
        });
        let why = battle.is_over().then(|| Box::new(state.why()));
        Frame { rounds: battle.round, caption: caption(state, shots), fleets, why }
    }
}

impl ShipFrame {
    fn of(now: &Health, built: &Health) -> ShipFrame {
        let condition = if now.hull == Tenths::ZERO {
            Condition::Destroyed
        } else if now.hull < built.hull {
            Condition::HullHit
        } else if now.armor < built.armor {
            Condition::ArmorHit
        } else if now.shields < built.shields {
            Condition::ShieldsHit
        } else {
            Condition::Untouched
        };
        let [hull, armor, shields] = [now.hull, now.armor, now.shields].map(|layer| layer.0.div_ceil(10));
        ShipFrame { condition, hull, armor, shields }
    }
}

/// The battle in a line, after a round with these shots.
pub(crate) fn caption(State { battle, names, .. }: &State, shots: &[Shot]) -> String {
    let ships = |seat: Seat| counted(battle.forces[seat.0].living.count(), "ship");
    if battle.is_over() {
        let (survivors, rounds) = (battle.survivors(), counted(battle.round, "round"));
        return match winner(survivors) {
            Some(seat) => {
                let points = counted(survivors[seat.0], "command point");
                let name = SideName(&names[seat.0]);
                let wins = name.choose("win", "wins");
                format!("{} {wins} after {rounds}, with {} and {points} left.", name.opening(), ships(seat))
            }
            None if survivors == [0, 0] => format!("A draw: both fleets are gone after {rounds}."),
            None => format!("A draw: both fleets are still there after {rounds}."),
        };
    }
    let [left, right] = SEATS.map(|seat| {
        let lost = shots.iter().filter(|shot| shot.seat != seat && shot.fate == Fate::Killed).count();
        let name = SideName(&names[seat.0]);
        let losses = if lost > 0 { format!("{} {lost} and ", name.choose("lose", "loses")) } else { String::new() };
        format!("{name} {losses}{} {}", name.choose("have", "has"), ships(seat))
    });
    match battle.round {
        0 => format!("Before the battle: {left}; {right}."),
        rounds => format!("After {}: {left}; {right}.", counted(rounds, "round")),
    }
}
