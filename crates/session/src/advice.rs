//! Hints, warnings and the review, and what they cost.
//!
//! Each takes a search, which the session hands to the front end to run wherever slow work belongs.

use std::time::Duration;

use wardroom_core::{Advice, BadInput, Deadline, Playable, Seat, Stop};
use wardroom_store::StoreError;

use crate::{Request, Session, SessionError, assistance};

const HINT_TIME: Duration = Duration::from_millis(500);
const WARNING_TIME: Duration = Duration::from_millis(500);
const REVIEW_TIME: Duration = Duration::from_secs(1);

/// Work of up to a second, which ends early if the stop is requested.
pub type Search<T> = Box<dyn FnOnce(&Stop) -> T + Send>;

/// Advice that has been found. It costs nothing until it is read, with [`Session::reveal`].
pub struct Sealed {
    seat: Seat,
    request: Request,
    advice: Result<Advice, BadInput>,
}

impl<G: Playable> Session<G> {
    /// The search for what this seat should do next.
    pub fn hint(&self, seat: Seat) -> Result<Search<Sealed>, SessionError> {
        let _request = self.begin_request(Request::Hint)?;
        let view = self.look(|state| state.live.referee().view(seat));
        Ok(Box::new(move |stop| {
            let advice = G::interface().hint(&view, &Deadline::after(HINT_TIME).or_stop(stop.clone()));
            Sealed { seat, request: Request::Hint, advice }
        }))
    }

    /// The search for a warning that this seat cannot win, if this is a time for one. A warning is free.
    pub fn warning(&self, seat: Seat) -> Option<Search<Option<String>>> {
        let (setup, view) = self.look(|state| {
            let is_timely = state.seats_in_play().contains(&seat) && (state.live.steps() == 0 || !state.is_race());
            let referee = state.live.referee();
            is_timely.then(|| (referee.replay().setup.clone(), referee.view(seat)))
        })?;
        Some(Box::new(move |stop| {
            G::interface().warning(&setup, &view, &Deadline::after(WARNING_TIME).or_stop(stop.clone()))
        }))
    }

    /// The search for how this seat's finished game compares with the best play. With `solution` it shows that play
    /// too, and the person's later games on the same board then count as assisted.
    pub fn review(&self, seat: Seat, solution: bool) -> Result<Search<Sealed>, SessionError> {
        let _request = self.begin_request(Request::Review)?;
        let replay = self.replay();
        Ok(Box::new(move |stop| {
            let advice = G::interface().review(&replay, solution, &Deadline::after(REVIEW_TIME).or_stop(stop.clone()));
            Sealed { seat, request: Request::Review, advice }
        }))
    }

    /// Opens a hint or a review, and counts it as assistance if it [helps](Advice::helps). Help with a puzzle counts
    /// against the person's later games on the same board too.
    pub fn reveal(&self, Sealed { seat, request, advice }: Sealed) -> Result<Advice, SessionError> {
        let advice = advice?;
        let _request = self.begin_request(request)?;
        if advice.helps && request == Request::Hint {
            self.update(|seating| seating.places[seat.0].assisted = true);
            self.remember_help_with_a_puzzle(seat);
        } else if advice.helps {
            self.remember_help(seat)?;
        }
        Ok(advice)
    }

    /// Notes that the person in this seat has had help from elsewhere.
    pub fn mark_assisted(&self, seat: Seat) {
        let _request = self.lock();
        self.update(|seating| {
            if let Some(place) = seating.places.get_mut(seat.0) {
                place.assisted = true;
            }
        });
    }

    /// A puzzle is a game for one. Help against a rival is of no use in the next game, where the rival plays anew.
    pub(crate) fn remember_help_with_a_puzzle(&self, seat: Seat) {
        if self.look(|state| state.seating.places.len() == 1) {
            // A database that has failed must not stop the game, and the next save reports it.
            let _ = self.remember_help(seat);
        }
    }

    fn remember_help(&self, seat: Seat) -> Result<(), StoreError> {
        let Some(store) = &self.store else { return Ok(()) };
        let Some(person) = self.look(|state| state.seating.places[seat.0].person.clone()) else { return Ok(()) };
        let setup = self.look(|state| state.live.referee().replay().setup.clone());
        assistance::remember::<G>(store, &setup, &person)
    }
}
