//! Built-in players, counted against the server's limit on robot threads.

use std::sync::Arc;

use wardroom_core::{Failure, Game, Outcome, Playable, Player, Seat, Seed};
use wardroom_lounge::Robots;

use crate::gate::Visitor;
use crate::house::House;
use crate::rationing::Share;

/// Makes built-in players only, so nothing that a visitor names can start a program.
pub(crate) fn rationed_robots<G: Playable>(house: &House, visitor: &Visitor) -> Robots<G> {
    let (quota, address) = (Arc::clone(&house.robots), visitor.address);
    Arc::new(move |name| {
        let share = quota.claim(address).map_err(|refusal| *refusal.mistake)?;
        Ok(Box::new(Rationed { player: (G::built_in(name)?.make)(), _share: share }))
    })
}

/// A player that holds its share for as long as its thread has it.
struct Rationed<G: Game> {
    player: Box<dyn Player<G>>,
    _share: Share,
}

impl<G: Game> Player<G> for Rationed<G> {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.player.begin(seat, seed)
    }

    fn act(&mut self, view: &G::View) -> Result<G::Action, Failure> {
        self.player.act(view)
    }

    fn end(&mut self, view: &G::View, outcome: &Outcome) {
        self.player.end(view, outcome);
    }

    fn brief(&mut self, habits: &serde_json::Value) {
        self.player.brief(habits);
    }
}
