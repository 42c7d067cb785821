//! The strongest player. It sees only its view, and uses only arithmetic that gives the same bits on every machine.

mod aim;
mod habits;
mod hiding;
mod pattern;
mod sonar;

use serde_json::Value;
use wardroom_core::{Failure, Outcome, Player, Rng, Seat, Seed};

pub(crate) use self::habits::Habits;
use crate::{Action, Subs, View};

pub(super) struct Hard {
    rival: Habits,
    /// How much the rival favours each cell, worked out once a game.
    favour: Option<Vec<f64>>,
    rng: Rng,
}

impl Hard {
    pub(super) fn boxed() -> Box<dyn Player<Subs>> {
        Box::new(Hard { rival: Habits::default(), favour: None, rng: Seed(0).rng() })
    }
}

impl Player<Subs> for Hard {
    fn begin(&mut self, _: Seat, seed: Seed) -> Result<(), Failure> {
        self.rng = seed.rng();
        self.favour = None;
        Ok(())
    }

    fn act(&mut self, view: &View) -> Result<Action, Failure> {
        if view.own.ships.is_empty() {
            return Ok(Action::Deploy(hiding::hide(view.rules, &self.rival.profile(view.rules), &mut self.rng)));
        }
        if !view.to_place.is_empty() {
            return Ok(Action::PlaceAtRandom);
        }
        let favour = self.favour.get_or_insert_with(|| self.rival.profile(view.rules).favour());
        let aim = if view.rules.set().reports_distances() { sonar::aim } else { aim::aim };
        Ok(aim(view, favour, &mut self.rng).map_or(Action::Resign, Action::Fire))
    }

    fn end(&mut self, view: &View, _: &Outcome) {
        self.rival.learn(view);
    }

    fn brief(&mut self, habits: &Value) {
        self.rival = Habits::read(habits);
    }
}
