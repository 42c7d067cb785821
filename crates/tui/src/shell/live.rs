//! A screen's hold on a session.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};

use wardroom_core::{Audience, Playable, Replay, Seat, Seed};
use wardroom_session::{
    Change, LOCAL, Listener, Lobby, Presence, Rematch, Robots, Seating, Session, SessionError, SessionState,
    built_in_robots,
};
use wardroom_store::StoredGame;

use super::events::Waker;
use super::message::Problem;

/// The most frames that wait for a screen that is not looking. Later ones go unshown.
const BACKLOG: usize = 64;

/// Opens the games of one kind during a run.
pub(crate) struct Games<G: Playable> {
    /// Watching a replay needs none.
    lobby: Option<Lobby>,
    waker: Waker,
    robots: Robots<G>,
    last_game: Rc<Cell<Option<Replay<G>>>>,
}

impl<G: Playable> Games<G> {
    pub(super) fn new(lobby: Option<Lobby>, waker: Waker) -> Games<G> {
        Games { lobby, waker, robots: built_in_robots(), last_game: Rc::default() }
    }

    pub(crate) fn use_robots(&mut self, robots: Option<Robots<G>>) {
        self.robots = robots.unwrap_or_else(built_in_robots);
    }

    pub(crate) fn take_last_game(&self) -> Option<Replay<G>> {
        self.last_game.take()
    }

    pub(crate) fn open(&self, setup: G::Setup, seating: Seating) -> Result<LiveGame<G>, Problem> {
        self.begin(|lobby, robots, listener| lobby.open(setup, seating, robots, listener))
    }

    pub(crate) fn resume(&self, stored: &StoredGame) -> Result<LiveGame<G>, Problem> {
        self.begin(|lobby, robots, listener| lobby.resume(stored, robots, listener))
    }

    /// A new game for the same players, on the same set-up unless another is given. An unfinished game is discarded.
    pub(crate) fn again(
        &self,
        game: &LiveGame<G>,
        setup: Option<G::Setup>,
        seed: Seed,
    ) -> Result<LiveGame<G>, Problem> {
        let open = |same, seating| self.open(setup.unwrap_or(same), seating);
        match game.session().play_again(LOCAL, seed, None, open)? {
            Rematch::Opened(next) => Ok(next),
            Rematch::Offered | Rematch::At(_) => Err("this game is being played on a server".into()),
        }
    }

    fn begin(
        &self,
        open: impl FnOnce(&Lobby, Robots<G>, Listener<G>) -> Result<Session<G>, SessionError>,
    ) -> Result<LiveGame<G>, Problem> {
        let (sender, frames) = mpsc::sync_channel(BACKLOG);
        let waker = self.waker.clone();
        let listener = Box::new(move |state: &SessionState<'_, G>, change| {
            if change == Change::Step {
                drop(sender.try_send(state.live.referee().frame(Audience::Spectator)));
            }
            waker.wake();
        });
        let lobby = self.lobby.as_ref().ok_or("games cannot be played from here")?;
        let session = Some(open(lobby, self.robots.clone(), listener)?);
        Ok(LiveGame { session, frames, last_game: self.last_game.clone(), told: RefCell::default() })
    }
}

/// A game that is being played. Dropping it leaves the game saved.
pub(crate) struct LiveGame<G: Playable> {
    session: Option<Session<G>>,
    frames: Receiver<G::Frame>,
    last_game: Rc<Cell<Option<Replay<G>>>>,
    /// The troubles that the player has heard of.
    told: RefCell<HashSet<String>>,
}

impl<G: Playable> LiveGame<G> {
    pub(crate) fn session(&self) -> &Session<G> {
        self.session.as_ref().expect("only dropping takes it")
    }

    /// Looks at the game, and at the frames of the steps since the last look.
    pub(crate) fn catch_up<R>(&self, look: impl FnOnce(&SessionState<'_, G>, Vec<G::Frame>) -> R) -> R {
        self.session().look(|state| look(state, self.frames.try_iter().collect()))
    }

    /// A robot's failure or a failed save, the first time that it is asked for.
    pub(crate) fn new_trouble(&self) -> Option<String> {
        self.session().look(|state| {
            let failure =
                |seat| Some(format!("{} has stopped playing: {}", state.seating.name(seat), state.live.failure(seat)?));
            let unsaved = state.unsaved.map(|why| format!("The game goes on, but it is not being saved: {why}."));
            let mut troubles = Seat::all(state.seating.places.len()).filter_map(failure).chain(unsaved);
            troubles.find(|trouble| self.told.borrow_mut().insert(trouble.clone()))
        })
    }

    /// A race pauses while its people are not looking.
    pub(crate) fn set_watched(&self, is_watched: bool) {
        self.session().set_presence(LOCAL, if is_watched { Presence::Here } else { Presence::Away });
    }
}

impl<G: Playable> Drop for LiveGame<G> {
    fn drop(&mut self) {
        if let Some(session) = self.session.take() {
            // A game that was opened and left untouched does not displace one that was played.
            let was_played = session.look(|state| state.stored_as.is_some() || state.live.is_over());
            let earlier = self.last_game.take().filter(|earlier| earlier.outcome.is_some() && !was_played);
            self.last_game.set(earlier.or_else(|| Some(session.replay())));
            session.close();
        }
    }
}
