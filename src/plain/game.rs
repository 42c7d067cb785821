//! A session whose moves and troubles are told in words.

use std::sync::mpsc::{Receiver, channel};

use anyhow::{Result, bail};
use wardroom_core::{Audience, Failure, Playable, Replay, Seat, Stop};
use wardroom_session::{Change, LOCAL, Listener, Lobby, Rematch, Robots, Seating, Session, SessionError};
use wardroom_store::{Store, StoredGame};

use super::keyboard::POLL_TIME;
use crate::output;

/// The lobby of a `--plain` game. Its robots wait for the player, so that they never print into what is being typed.
pub(crate) fn open_lobby() -> Lobby {
    let lobby = Lobby::new(Store::open_default()).taking_turns();
    if let Err(why) = lobby.store() {
        output::notice(format_args!("{why}\nYou can play, but nothing will be saved."));
    }
    lobby
}

pub(crate) struct PlainGame<G: Playable> {
    pub(super) session: Session<G>,
    pub(super) lobby: Lobby,
    robots: Robots<G>,
    /// Each step's caption.
    pub(super) captions: Receiver<String>,
    /// The troubles that the player has heard of.
    told: Vec<String>,
}

impl<G: Playable> PlainGame<G> {
    pub(crate) fn open(
        lobby: &Lobby,
        robots: &Robots<G>,
        setup: G::Setup,
        seating: Seating,
    ) -> Result<Self, SessionError> {
        PlainGame::with_captions(lobby, robots, |listener| lobby.open(setup, seating, robots.clone(), listener))
    }

    pub(super) fn resume(lobby: &Lobby, robots: &Robots<G>, stored: &StoredGame) -> Result<Self, SessionError> {
        PlainGame::with_captions(lobby, robots, |listener| lobby.resume(stored, robots.clone(), listener))
    }

    fn with_captions(
        lobby: &Lobby,
        robots: &Robots<G>,
        begin: impl FnOnce(Listener<G>) -> Result<Session<G>, SessionError>,
    ) -> Result<Self, SessionError> {
        let (tell, captions) = channel();
        let session = begin(Box::new(move |state, change| {
            if change == Change::Step {
                // Nobody listens any more once the player has left.
                let _ = tell.send(G::caption(&state.live.referee().frame(Audience::Spectator)));
            }
        }))?;
        Ok(PlainGame { session, lobby: lobby.clone(), robots: robots.clone(), captions, told: Vec::new() })
    }

    pub(crate) fn setup(&self) -> G::Setup {
        self.session.look(|state| state.live.referee().replay().setup.clone())
    }

    pub(super) fn play_again(&mut self) -> Result<(), SessionError> {
        let seed = self.session.look(|state| state.seating.seed.named("next"));
        let open = |setup, seating| PlainGame::open(&self.lobby, &self.robots, setup, seating);
        if let Rematch::Opened(next) = self.session.play_again(LOCAL, seed, None, open)? {
            std::mem::replace(self, next).close();
        }
        Ok(())
    }

    /// Follows a game among robots until it ends.
    pub(crate) fn watch(&mut self, narrates: bool, stop: &Stop) -> Result<()> {
        while !stop.is_requested() && self.session.look(|state| !state.live.is_over() && !state.live.awaits_a_person())
        {
            if let Ok(caption) = self.captions.recv_timeout(POLL_TIME)
                && narrates
            {
                output::say(caption)?;
            }
            self.tell_news(narrates)?;
        }
        self.tell_news(narrates)
    }

    /// Leaves the game saved, and returns its record.
    pub(crate) fn close(self) -> Replay<G> {
        let replay = self.session.replay();
        self.session.close();
        replay
    }

    /// Prints the captions that have come, and any new trouble. Fails if a robot cannot play and nobody can stand in.
    pub(super) fn tell_news(&mut self, narrates: bool) -> Result<()> {
        self.captions.try_iter().filter(|_| narrates).try_for_each(output::say)?;
        let troubles = self.session.look(|state| {
            let mut troubles = Vec::from_iter(state.unsaved.map(|why| format!("This game is not being saved: {why}")));
            for seat in Seat::all(state.seating.places.len()) {
                let who = format!("player {} ({})", seat.number(), state.seating.name(seat));
                let has_a_stand_in = state.seating.people().next().is_some() && state.controls(LOCAL, seat);
                troubles.extend(match state.live.failure(seat) {
                    Some(Failure::Host(trouble)) if !has_a_stand_in => bail!("{who} cannot play: {trouble}"),
                    Some(Failure::Host(trouble)) => Some(format!("{who} cannot play: {trouble}")),
                    Some(Failure::Fault(fault)) => Some(format!("{who} forfeited: {fault}\n{}", fault.detail)),
                    None => None,
                });
            }
            Ok(troubles)
        })?;
        for trouble in troubles {
            if !self.told.contains(&trouble) {
                output::notice(trouble.trim_end());
                self.told.push(trouble);
            }
        }
        Ok(())
    }
}
