//! From a robot's name to a robot that is ready for its seat.

use std::sync::Arc;
use std::time::Duration;

use wardroom_core::{BadInput, Playable, Player, Seat};
use wardroom_store::Store;
use wardroom_table::{Robot, about};

use crate::Seating;

/// Makes the robot that a [`Place`](crate::Place) names.
pub type Robots<G> = Arc<dyn Fn(&str) -> Result<Box<dyn Player<G>>, BadInput> + Send + Sync>;

/// The game's built-in players and nothing else, so that no name can start a program.
pub fn built_in_robots<G: Playable>() -> Robots<G> {
    Arc::new(|name| Ok((G::built_in(name)?.make)()))
}

/// The name that a robot goes by. A built-in player has one spelling, for the scoreboard. A bot keeps its path as
/// typed, and the seating notes where that led, so that the game can be continued from another folder.
pub(crate) fn register<G: Playable>(seating: &mut Seating, typed: &str) -> String {
    if let Ok(player) = G::built_in(typed) {
        return player.name.to_owned();
    }
    let path = std::path::absolute(typed).ok().filter(|path| path.exists());
    if let Some(path) = path.as_deref().and_then(|path| path.to_str()) {
        seating.bots.entry(typed.to_owned()).or_insert_with(|| path.to_owned());
    }
    typed.to_owned()
}

/// Makes the named robot for a game that has had so many steps, and tells it what is known of its rival.
pub(crate) fn make<G: Playable>(
    robots: &Robots<G>,
    store: Option<&Store>,
    seating: &Seating,
    seat: Seat,
    name: &str,
    steps: usize,
) -> Result<Robot<G>, BadInput> {
    let mut player = robots(seating.bots.get(name).map_or(name, String::as_str))?;
    // A robot can play without its rival's habits, and the next save reports a database that has failed.
    if let Some(store) = store
        && let Some((_, rival)) = seating.people().find(|(other, _)| *other != seat)
        && let Ok(Some(habits)) = store.habits(rival, G::NAME)
    {
        player.brief(&habits);
    }
    let streams = seating.streams(steps);
    let pace = about(Duration::from_millis(seating.interval_ms), streams.order().numbered(seat.0 as u64));
    Ok(Robot::new(player, streams.player(seat), pace))
}
