use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use wardroom_core::{BadInput, Illegal, Playable, Replay, Seat};
use wardroom_store::{Person, Store, StoreError};
use wardroom_table::{Change, Live, Robot, Table, Watcher, about};

use crate::keeper::Keeper;
use crate::lounge::{proper_name, streams};
use crate::{LoungeError, Place, Robots, Seating, Sight};

/// A live game in the lounge. It can be shared between threads. Dropping it leaves the game saved, to be resumed.
pub struct Sitting<G: Playable> {
    table: Table<G, Keeper<G>>,
    robots: Robots<G>,
    store: Option<Store>,
    /// Held while seats change hands, so that the seating and the table agree. Moves never wait for it.
    reseating: Mutex<()>,
}

impl<G: Playable> Sitting<G> {
    pub(crate) fn begin(
        table: Table<G, Keeper<G>>,
        robots: Robots<G>,
        store: Option<Store>,
    ) -> Result<Self, LoungeError> {
        let sitting = Sitting { table, robots, store, reseating: Mutex::new(()) };
        sitting.start_robots()?;
        Ok(sitting)
    }

    /// A person's action.
    pub fn act(&self, seat: Seat, action: G::Action) -> Result<(), Illegal> {
        if self.look(|sight| sight.seating.has_open_place()) {
            return Err(Illegal::new(seat, "the game starts when every seat is taken"));
        }
        self.table.act(seat, action)
    }

    /// Hands a seat to the named robot. If it is a person's seat, their game counts as assisted.
    pub fn hand_over(&self, seat: Seat, robot: &str) -> Result<(), LoungeError> {
        let _reseating = self.reseating.lock().unwrap_or_else(PoisonError::into_inner);
        let (seating, steps) = self.look(|sight| (sight.seating.clone(), sight.live.steps()));
        let place =
            seating.places.get(seat.0).ok_or_else(|| BadInput::new(format!("there is no seat {}", seat.number())))?;
        let (made, robot) = (self.robot(&seating, seat, robot, steps)?, proper_name::<G>(robot));
        self.edit(seat, |place| {
            *place = Place { robot: Some(robot.clone()), open: false, assisted: true, person: place.person.take() };
        });
        if seating.has_open_place() {
            if place.open {
                self.table.rename(seat, robot);
            }
            return self.start_robots();
        }
        Ok(self.table.hand_over([(seat, made)])?)
    }

    /// Takes a seat back from its robot, at once. If it is nobody's own, the others no longer face the rival that the
    /// scoreboard names, so their games count as assisted.
    pub fn take_back(&self, seat: Seat) {
        let _reseating = self.reseating.lock().unwrap_or_else(PoisonError::into_inner);
        self.table.with(|_, keeper| {
            let places = &mut keeper.seating.places;
            if places.get_mut(seat.0).is_some_and(|place| place.robot.take().is_some() && place.person.is_none()) {
                places.iter_mut().for_each(|place| place.assisted = true);
            }
        });
        self.table.take_back(seat);
        self.announce();
    }

    /// Gives a guest the first open seat, if there is one. The game starts when the last is taken.
    pub fn admit(&self, guest: Person) -> Result<Option<Seat>, LoungeError> {
        let _reseating = self.reseating.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(seat) = self.look(|sight| sight.seating.places.iter().position(|place| place.open)).map(Seat) else {
            return Ok(None);
        };
        self.table.rename(seat, guest.name.as_typed().to_owned());
        self.edit(seat, |place| *place = Place::person(guest));
        self.start_robots().map(|()| Some(seat))
    }

    /// Notes that the person in this seat has had a hint.
    pub fn mark_assisted(&self, seat: Seat) {
        if self.edit(seat, |place| !std::mem::replace(&mut place.assisted, true)) == Some(true) {
            self.announce();
        }
    }

    /// Looks at the game, with nobody moving meanwhile. Take a view or a frame out, and do slow work on that.
    pub fn look<R>(&self, look: impl FnOnce(&Sight<'_, G>) -> R) -> R {
        self.table.with(|live, keeper| look(&keeper.sight(live)))
    }

    /// Blocks until the game is as `ready` asks.
    pub fn wait_until(&self, ready: impl FnMut(&Live<G>) -> bool) {
        self.table.wait_until(ready);
    }

    /// The record so far.
    pub fn replay(&self) -> Replay<G> {
        self.look(|sight| sight.live.referee().replay().clone())
    }

    /// Leaves the game saved, and waits until its robots have tidied up. Use it before the program ends.
    pub fn close(self) {
        self.table.close();
    }

    /// Stops saving, and removes the saved game unless it is finished: for a game that is restarted or given up.
    pub fn discard(&self) -> Result<(), StoreError> {
        match self.table.with(|_, keeper| keeper.store.take().zip(keeper.saved)) {
            Some((store, (id, _))) => store.discard_game(id),
            None => Ok(()),
        }
    }

    /// Seats every robot that the seating names, unless a guest is still awaited.
    fn start_robots(&self) -> Result<(), LoungeError> {
        let (seating, steps, is_over) =
            self.look(|sight| (sight.seating.clone(), sight.live.steps(), sight.live.is_over()));
        let named =
            Seat::all(seating.places.len()).filter_map(|seat| Some((seat, seating.places[seat.0].robot.as_ref()?)));
        let robots = named.map(|(seat, name)| Ok((seat, self.robot(&seating, seat, name, steps)?)));
        let mut robots = robots.collect::<Result<Vec<_>, BadInput>>()?;
        robots.retain(|_| !is_over && !seating.has_open_place());
        Ok(self.table.hand_over(robots)?)
    }

    fn robot(&self, seating: &Seating, seat: Seat, name: &str, steps: usize) -> Result<Robot<G>, BadInput> {
        let mut player = (self.robots)(name)?;
        let rival = seating.people().find(|(other, _)| *other != seat).zip(self.store.as_ref());
        // A robot can play without its notes, and the next save reports a database that has failed.
        if let Some(habits) = rival.and_then(|((_, person), store)| store.habits(person, G::NAME).ok()?) {
            player.brief(&habits);
        }
        let streams = streams(seating, steps);
        let pace = about(Duration::from_millis(seating.interval_ms), streams.order().numbered(seat.0 as u64));
        Ok(Robot::new(player, streams.player(seat), pace))
    }

    fn edit<R>(&self, seat: Seat, edit: impl FnOnce(&mut Place) -> R) -> Option<R> {
        self.table.with(|_, keeper| keeper.seating.places.get_mut(seat.0).map(edit))
    }

    fn announce(&self) {
        self.table.with(|live, keeper| keeper.changed(live, Change::Seats));
    }
}
