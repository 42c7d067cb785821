//! A table's life: its stages, and what may be asked in each.
//!
//! ```text
//! Waiting ── the last friend joins ──▶ Playing ── the game ends ──▶ Over
//!                                      │  ▲                         │  ▲
//!      Paused ◀── a racer is away ─────┤  │ they are back,    offer │  │ decline, leave,
//!        Left ◀── somebody leaves ─────┘  │ or the rest play on     ▼  │ or all accept
//!          └──────────────────────────────┘                    RematchOffered
//! ```
//!
//! The stage follows from the stored replay and [`Seating`], so a game comes back from a restart as it was.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::{Playable, Referee, Seat};

use crate::{Place, Presence, Seating};

/// Where a table is in its life. Robots move only while it is [`Playing`](Stage::Playing).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    /// A seat is being kept for a friend.
    Waiting,
    /// The game is under way.
    Playing,
    /// A race has stopped for somebody who is away.
    Paused,
    /// Somebody has left for good. The others may play on without them, or leave too.
    Left,
    /// The game has ended.
    Over,
    /// The game has ended, and some of its people, but not all, have asked to play again.
    RematchOffered,
}

/// What a person can ask of a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Any action but resigning.
    Move,
    /// Giving the game up.
    Resign,
    /// Taking an open seat.
    Join,
    /// Handing a seat to a robot.
    Robot,
    /// Asking what to do next.
    Hint,
    /// Asking how the game should have been played.
    Review,
    /// Going on without those who are away or have left.
    PlayOn,
    /// Leaving for good.
    Leave,
    /// Starting again, or offering or accepting a rematch.
    PlayAgain,
    /// Refusing or withdrawing the offer of a rematch.
    Decline,
}

impl Stage {
    /// Whether a request can be made in this stage, and if not, why not.
    pub fn allows(self, request: Request) -> Result<(), &'static str> {
        use {Request::*, Stage::*};
        match (self, request) {
            (_, Leave | PlayAgain)
            | (Waiting, Join | Robot)
            | (Playing, Move | Resign | Robot | Hint | PlayOn)
            | (Paused, Resign | Robot | Hint | PlayOn)
            | (Left, Resign | Robot | PlayOn)
            | (Over | RematchOffered, Review | Decline) => Ok(()),
            (_, Join) => Err("every seat is taken, but you can watch"),
            (Over | RematchOffered, _) => Err("the game is over"),
            (_, Review | Decline) => Err("the game is not over yet"),
            (Waiting, _) => Err("the game starts when every seat is taken"),
            (Paused, _) => Err("the race is paused while a player is away"),
            (Left, _) => Err("a player has left; play on without them, or leave too"),
        }
    }

    pub(crate) fn of<G: Playable>(referee: &Referee<G>, seating: &Seating) -> Stage {
        if referee.outcome().is_some() {
            let is_offered = seating.places.iter().any(|place| place.wants_rematch);
            return if is_offered { Stage::RematchOffered } else { Stage::Over };
        }
        if seating.has_open_place() {
            return Stage::Waiting;
        }
        let playing: Vec<&Place> = seats_in_play(referee, seating).map(|seat| &seating.places[seat.0]).collect();
        let mut racers = playing.iter().filter(|place| place.person.is_some()).peekable();
        let is_unattended = racers.peek().is_some() && seating.people().all(|(seat, _)| !seating.is_here(seat));
        let is_race = G::interface().is_race(&referee.replay().setup);
        if playing.iter().any(|place| place.left) {
            Stage::Left
        } else if is_race && (is_unattended || racers.any(|place| place.presence == Presence::Disconnected)) {
            Stage::Paused
        } else {
            Stage::Playing
        }
    }
}

/// The seats that no robot has, and that have a part in the rest of the game.
pub(crate) fn seats_in_play<G: Playable>(referee: &Referee<G>, seating: &Seating) -> impl Iterator<Item = Seat> {
    // A race asks every seat that is still in it. Elsewhere a seat may only be waiting for its turn.
    let seats = match referee.to_act() {
        None => Vec::new(),
        Some(racers) if G::interface().is_race(&referee.replay().setup) => racers.seats().to_vec(),
        Some(_) => Seat::all(seating.places.len()).filter(|&seat| !has_resigned(referee, seating, seat)).collect(),
    };
    seats.into_iter().filter(|seat| seating.places[seat.0].robot.is_none())
}

/// Only somebody who has left is looked up, since this reads the whole replay.
fn has_resigned<G: Playable>(referee: &Referee<G>, seating: &Seating, seat: Seat) -> bool {
    seating.places[seat.0].left && referee.replay().steps.iter().any(|step| Referee::<G>::resigner(step) == Some(seat))
}
