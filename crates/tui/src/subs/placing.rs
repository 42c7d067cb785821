//! Arranging the fleet: from keys and clicks to the edits of an [`Arrangement`].

use wardroom_core::{Rng, Seat};
use wardroom_subs::{Arrangement, ArrangementFrame, Cell, Direction, Edit, Frame, Placement, Preview, Reply, View};

use super::console::Order;
use crate::shell::{Key, key};

pub(super) struct Placing {
    fleet: Arrangement,
    pub(super) shown: ArrangementFrame,
    /// Which way the next ship lies.
    direction: Direction,
    /// The cell by which a placed ship has been lifted.
    lifted: Option<Cell>,
}

impl Placing {
    pub(super) fn new(view: &View) -> Placing {
        let fleet = Arrangement::of(view);
        Placing { shown: fleet.frame(), fleet, direction: Direction::default(), lifted: None }
    }

    /// Puts the fleet as it stands into the game's picture.
    pub(super) fn draw_into(&self, frame: &mut Frame, you: Seat) {
        (frame.zones[you.0], frame.status) = (self.shown.zone.clone(), self.shown.status.clone());
    }

    pub(super) fn obey(&mut self, order: Order, rng: &mut Rng) -> Reply {
        let line = match order {
            Order::Typed(line) => line,
            Order::Entered(cell) if self.is_ready_at(cell) => "ready".to_owned(),
            Order::Cancel if self.fleet.is_halfway() => "undo".to_owned(),
            Order::Cancel => {
                self.lifted = None;
                return Reply::Ask;
            }
            Order::Entered(cell) | Order::Clicked(cell) => return self.pick(cell, rng),
            Order::Turn(cursor) => return self.turn(cursor, rng),
        };
        let reply = self.fleet.read(&line, rng);
        (self.shown, self.lifted) = (self.fleet.frame(), None);
        reply
    }

    fn pick(&mut self, cell: Cell, rng: &mut Rng) -> Reply {
        if self.lifted.is_none() && self.has_ship_at(cell) {
            self.lifted = Some(cell);
            return Reply::Ask;
        }
        let reply = self.edit(self.edit_at(cell), rng);
        self.lifted.take_if(|_| reply == Reply::Ask);
        reply
    }

    /// Turns the ship that is lifted or under the cursor, or else the next one.
    fn turn(&mut self, cursor: Option<Cell>, rng: &mut Rng) -> Reply {
        if let Some(cell) = self.lifted.or(cursor).filter(|&cell| self.has_ship_at(cell)) {
            return self.edit(Edit::Turn(cell), rng);
        }
        self.direction = self.direction.turned();
        Reply::Ask
    }

    fn edit(&mut self, edit: Edit, rng: &mut Rng) -> Reply {
        let done = self.fleet.edit(edit, rng);
        self.shown = self.fleet.frame();
        done.map_or_else(Reply::Refused, |()| Reply::Ask)
    }

    fn edit_at(&self, cell: Cell) -> Edit {
        match self.lifted {
            Some(from) => Edit::Move { from, to: cell },
            None => Edit::Place(Placement { cell, direction: self.direction }),
        }
    }

    fn has_ship_at(&self, cell: Cell) -> bool {
        self.shown.zone.ships.iter().any(|ship| ship.cells.contains(&cell))
    }

    fn is_ready_at(&self, cell: Cell) -> bool {
        self.shown.confirmation.is_some() && self.lifted.is_none() && !self.has_ship_at(cell)
    }

    pub(super) fn is_halfway(&self) -> bool {
        self.lifted.is_some() || self.fleet.is_halfway()
    }

    pub(super) fn preview(&self, cursor: Cell) -> Option<Preview> {
        (self.lifted.is_some() || !self.has_ship_at(cursor)).then(|| self.fleet.preview(self.edit_at(cursor)))
    }

    /// What Enter would do, after the word "Enter".
    pub(super) fn offer(&self, cursor: Option<Cell>) -> Option<String> {
        match cursor {
            Some(cell) if self.lifted.is_some() => Some(format!("to put it at {cell}")),
            Some(cell) if self.has_ship_at(cell) => Some(format!("to lift {cell}")),
            _ if self.shown.confirmation.is_some() => Some("when ready".to_owned()),
            _ => cursor.map(|cell| format!("for {cell}")),
        }
    }

    pub(super) fn keys(&self, has_long_ships: bool) -> Vec<Key> {
        let enter = if self.shown.confirmation.is_some() { "ready, or lift a ship" } else { "place or lift" };
        let mut keys = vec![key("Enter", enter), key("*", "at random")];
        keys.extend(has_long_ships.then_some(key("Space", "turn")));
        keys.extend(self.shown.may_undo.then_some(key("Ctrl-Z", "undo")));
        keys
    }
}
