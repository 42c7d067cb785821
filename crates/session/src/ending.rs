//! How people part from a game: playing again, leaving, and being forgotten.

use wardroom_core::{Playable, Seat, Seed};

use crate::{Place, Request, Seating, Session, SessionError, Stage};

/// What came of asking to play again.
#[derive(Debug)]
pub enum Rematch<T> {
    /// The others have yet to accept.
    Offered,
    /// Everybody has accepted, and this is the new game.
    Opened(T),
    /// The game to play is at this link already.
    At(String),
}

impl<G: Playable> Session<G> {
    /// Offers or accepts a rematch, or starts an unfinished game again for somebody who has the table to themselves.
    ///
    /// Once everybody has asked, `open` is called with the new game's set-up and seating. If it succeeds, an unfinished
    /// game is discarded. `link` is the new game's name on a server.
    pub fn play_again<T, E: From<SessionError>>(
        &self,
        visitor: &str,
        seed: Seed,
        link: Option<String>,
        open: impl FnOnce(G::Setup, Seating) -> Result<T, E>,
    ) -> Result<Rematch<T>, E> {
        let _request = self.begin_request(Request::PlayAgain).map_err(SessionError::from)?;
        self.check_player(visitor)?;
        let (stage, seating, replay) = (self.stage(), self.look(|state| state.seating.clone()), self.replay());
        if replay.outcome.is_none() && !seating.is_alone(visitor) {
            return Err(SessionError::Forbidden("you cannot start again while others are playing").into());
        }
        // A game that has not begun is as new as any, and its invitation has been sent.
        let existing = if stage == Stage::Waiting { &seating.link } else { &seating.rematch_link };
        if let Some(link) = existing {
            return Ok(Rematch::At(link.clone()));
        }
        if seating.people().any(|(seat, person)| person.visitor != visitor && !seating.places[seat.0].wants_rematch) {
            self.update(|seating| seating.places_of(visitor).for_each(|place| place.wants_rematch = true));
            return Ok(Rematch::Offered);
        }
        let mut next = Seating { link: link.clone(), host: visitor.to_owned(), ..seating.rematch(seed) };
        // A seat that is nobody's gets back the robot that it began with, whose name the replay has.
        for (place, first_name) in next.places.iter_mut().zip(replay.players) {
            if place.person.is_none() && !place.open {
                place.robot = Some(first_name);
            }
        }
        let opened = open(replay.setup, next)?;
        self.discard().map_err(SessionError::from)?;
        self.update(|seating| {
            withdraw_offers(seating);
            seating.rematch_link = link;
        });
        Ok(Rematch::Opened(opened))
    }

    /// Refuses the offer of a rematch, or withdraws it.
    pub fn decline(&self, visitor: &str) -> Result<(), SessionError> {
        let _request = self.begin_request(Request::Decline)?;
        self.check_player(visitor)?;
        self.update(withdraw_offers);
        Ok(())
    }

    /// Leaves for good, which takes the game off this visitor's list and costs them no loss. Returns whether they were
    /// its last person; an unfinished game is then discarded.
    pub fn leave(&self, visitor: &str) -> Result<bool, SessionError> {
        let _request = self.begin_request(Request::Leave)?;
        self.check_player(visitor)?;
        let (stage, is_last) = self.look(|state| (state.stage(), state.seating.is_alone(visitor)));
        if is_last {
            self.discard()?;
        }
        self.change_places(visitor, |place| match stage {
            Stage::Waiting => *place = Place::open(),
            _ => place.left = true,
        });
        Ok(is_last)
    }

    /// Takes the name of a visitor who has left out of the game, which the others keep.
    pub fn forget(&self, visitor: &str) {
        let _request = self.lock();
        if self.look(|state| state.seating.places.iter().any(|place| place.is_of(visitor))) {
            self.change_places(visitor, |place| {
                place.person = None;
                place.left = true;
            });
        }
    }

    /// Changes each place of a visitor who is going, and gives the record its new name.
    fn change_places(&self, visitor: &str, change: impl Fn(&mut Place)) {
        let mut seating = self.look(|state| state.seating.clone());
        for seat in Seat::all(seating.places.len()) {
            if seating.places[seat.0].is_of(visitor) {
                change(&mut seating.places[seat.0]);
                self.table.rename(seat, seating.name(seat));
            }
        }
        withdraw_offers(&mut seating);
        if seating.host == visitor {
            let next_host = seating.people().next().map(|(_, person)| person.visitor.clone());
            seating.host = next_host.unwrap_or_default();
        }
        self.update(|old| *old = seating);
    }
}

fn withdraw_offers(seating: &mut Seating) {
    seating.places.iter_mut().for_each(|place| place.wants_rematch = false);
}
