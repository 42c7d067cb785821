//! Who has a seat during a game: robots that take one over, guests who join, and people who are away.

use wardroom_core::{BadInput, Penalty, Playable, Seat};
use wardroom_store::Person;

use crate::{Place, Presence, Request, Session, SessionError, robots};

impl<G: Playable> Session<G> {
    /// Hands a seat to the named robot. If it is a person's seat, their game counts as assisted. If it was another
    /// robot's, everybody's does, since they no longer face the rival that the scoreboard names.
    pub fn hand_over(&self, seat: Seat, robot: &str) -> Result<(), SessionError> {
        let _request = self.begin_request(Request::Robot)?;
        let (mut seating, steps) = self.look(|state| (state.seating.clone(), state.live.steps()));
        let no_such_seat = || BadInput::new(format!("there is no seat {}", seat.number()));
        let before = seating.places.get(seat.0).cloned().ok_or_else(no_such_seat)?;
        let name = robots::register::<G>(&mut seating, robot);
        let made = robots::make(&self.robots, self.store.as_ref(), &seating, seat, &name, steps)?;
        if before.open {
            self.table.rename(seat, name.clone());
        } else if before.person.is_none() && before.robot.as_ref() != Some(&name) {
            seating.mark_everybody_assisted();
        }
        seating.places[seat.0] = Place { robot: Some(name), open: false, assisted: true, ..before };
        // The help is noted before the robot can end the game.
        self.table.with(|_, recorder| recorder.seating = seating);
        self.remember_help_with_a_puzzle(seat);
        self.table.hand_over([(seat, made)])?;
        self.refresh();
        Ok(())
    }

    /// Takes a seat back from its robot, at once. If it is nobody's own, everybody's game counts as assisted.
    pub fn take_back(&self, seat: Seat) {
        let Ok(_request) = self.begin_request(Request::Robot) else { return };
        self.table.take_back(seat);
        self.update(|seating| {
            let Some(place) = seating.places.get_mut(seat.0) else { return };
            let had_a_robot = place.robot.take().is_some();
            if had_a_robot && place.person.is_none() {
                seating.mark_everybody_assisted();
            }
        });
    }

    /// Gives a guest the first open seat, if there is one. The game starts when the last is taken.
    pub fn admit(&self, guest: Person) -> Result<Option<Seat>, SessionError> {
        let Ok(_request) = self.begin_request(Request::Join) else { return Ok(None) };
        let seat = self.look(|state| state.seating.places.iter().position(|place| place.open)).map(Seat);
        if let Some(seat) = seat {
            self.table.rename(seat, guest.name.as_typed().to_owned());
            self.update(|seating| seating.places[seat.0] = Place::person(guest));
        }
        Ok(seat)
    }

    /// [`admit`](Session::admit) for a visitor to a server, who must bring the invitation and have no seat yet.
    pub fn join(&self, guest: Person, invitation: &str) -> Result<Seat, SessionError> {
        let seating = self.look(|state| state.seating.clone());
        if seating.invitation.is_empty() || invitation != seating.invitation {
            return Err(SessionError::Forbidden("this invitation is not for this table"));
        }
        if seating.seats_of(&guest.visitor).next().is_some() {
            return Err(BadInput::new("you already have a seat here; the invitation is for a friend").into());
        }
        self.admit(guest)?.ok_or(SessionError::Forbidden("every seat is taken, but you can watch"))
    }

    /// Notes whether a visitor is looking, which may pause a race or let it go on.
    pub fn set_presence(&self, visitor: &str, presence: Presence) {
        let _request = self.lock();
        if self.look(|state| state.seating.places.iter().any(|it| it.is_of(visitor) && it.presence != presence)) {
            self.update(|seating| seating.places_of(visitor).for_each(|place| place.presence = presence));
        }
    }

    /// Goes on without the others who are holding the game up. Those who have left resign; those who have only lost
    /// their connection keep their seats.
    pub fn play_on(&self, visitor: &str) -> Result<(), SessionError> {
        let _request = self.begin_request(Request::PlayOn)?;
        self.check_player(visitor)?;
        for seat in self.look(|state| state.seats_in_play()) {
            let has_left = self.look(|state| state.seating.places[seat.0].left);
            if has_left && let Penalty::Forfeit(resignation) = G::penalty() {
                // Refused only if the resignation before it has ended the game.
                let _ = self.table.act(seat, resignation);
            }
        }
        self.update(|seating| {
            let lost = seating.places.iter_mut().filter(|place| place.presence == Presence::Disconnected);
            lost.for_each(|place| place.presence = Presence::Away);
            seating.places_of(visitor).for_each(|place| place.presence = Presence::Here);
        });
        Ok(())
    }
}
