//! A screen's hold on a game in the lounge.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};

use wardroom_core::{Audience, Playable, Replay, Seat};
use wardroom_lounge::{Listener, Lounge, LoungeError, Robots, Seating, Sight, Sitting, built_in_robots};
use wardroom_store::StoredGame;
use wardroom_table::Change;

use super::{Context, Problem};

/// The most frames that wait for a screen that is not looking. Later ones go unshown.
const BACKLOG: usize = 64;

/// What the games of one kind share during a run.
pub(crate) struct Host<G: Playable> {
    robots: Robots<G>,
    last_game: Rc<Cell<Option<Replay<G>>>>,
}

impl<G: Playable> Host<G> {
    pub(crate) fn new(robots: Option<Robots<G>>) -> Host<G> {
        Host { robots: robots.unwrap_or_else(built_in_robots), last_game: Rc::default() }
    }

    pub(crate) fn take_last_game(&self) -> Option<Replay<G>> {
        self.last_game.take()
    }

    pub(crate) fn open(&self, setup: G::Setup, seating: Seating, context: &Context) -> Result<LiveGame<G>, Problem> {
        self.seat(context, |lounge, robots, listener| lounge.open(setup, seating, robots, listener))
    }

    pub(crate) fn resume(&self, stored: &StoredGame, context: &Context) -> Result<LiveGame<G>, Problem> {
        self.seat(context, |lounge, robots, listener| lounge.resume(stored, robots, listener))
    }

    fn seat(
        &self,
        context: &Context,
        open: impl FnOnce(&Lounge, Robots<G>, Listener<G>) -> Result<Sitting<G>, LoungeError>,
    ) -> Result<LiveGame<G>, Problem> {
        let (sender, frames) = mpsc::sync_channel(BACKLOG);
        let waker = context.waker.clone();
        let listener = Box::new(move |sight: &Sight<'_, G>, change| {
            if change == Change::Step {
                drop(sender.try_send(sight.live.referee().frame(Audience::Spectator)));
            }
            waker.wake();
        });
        let sitting = Some(open(context.lounge()?, self.robots.clone(), listener)?);
        Ok(LiveGame { sitting, frames, last_game: self.last_game.clone(), told: HashSet::new() })
    }
}

/// A game that is being played. Dropping it leaves the game saved.
pub(crate) struct LiveGame<G: Playable> {
    sitting: Option<Sitting<G>>,
    frames: Receiver<G::Frame>,
    last_game: Rc<Cell<Option<Replay<G>>>>,
    /// The troubles that the player has heard of.
    told: HashSet<String>,
}

impl<G: Playable> LiveGame<G> {
    pub(crate) fn sitting(&self) -> &Sitting<G> {
        self.sitting.as_ref().expect("only dropping takes it")
    }

    /// Looks at the game and at the frames of the steps since the last look, and tells the player of any new trouble.
    pub(crate) fn catch_up<R>(
        &mut self,
        context: &mut Context,
        look: impl FnOnce(&Sight<'_, G>, Vec<G::Frame>) -> R,
    ) -> R {
        let (seen, troubles) =
            self.sitting().look(|sight| (look(sight, self.frames.try_iter().collect()), troubles(sight)));
        troubles.into_iter().filter(|trouble| self.told.insert(trouble.clone())).for_each(|news| context.warn(news));
        seen
    }
}

fn troubles<G: Playable>(sight: &Sight<'_, G>) -> Vec<String> {
    let failure =
        |seat| Some(format!("{} has stopped playing: {}", sight.seating.name(seat), sight.live.failure(seat)?));
    let unsaved = sight.unsaved.map(|why| format!("The game goes on, but it is not being saved: {why}."));
    Seat::all(sight.seating.places.len()).filter_map(failure).chain(unsaved).collect()
}

impl<G: Playable> Drop for LiveGame<G> {
    fn drop(&mut self) {
        if let Some(sitting) = self.sitting.take() {
            // A game that was opened and left untouched does not displace one that was played.
            let was_played = sitting.look(|sight| sight.stored_as.is_some() || sight.live.is_over());
            let earlier = self.last_game.take().filter(|earlier| earlier.outcome.is_some() && !was_played);
            self.last_game.set(earlier.or_else(|| Some(sitting.replay())));
            sitting.close();
        }
    }
}
