//! A bot as a [`Player`]: one game after another, each within its time.

use std::marker::PhantomData;
use std::time::Duration;

use wardroom_core::{Failure, Game, HostTrouble, Outcome, Player, Seat, Seed, Stop};

use crate::conversation::{Conversation, Terms, TimeLimit, broken};
use crate::host;
use crate::limits::Limits;
use crate::observer::Observer;
use crate::protocol::{Reply, Request, bot_seed};

pub(crate) struct BotPlayer<G: Game> {
    terms: Terms,
    running: Option<Running>,
    game: PhantomData<G>,
}

/// A bot's process, and how far its game has come.
struct Running {
    conversation: Conversation,
    observer: Observer,
    /// Whether it has been asked for an action that is yet to be read.
    asked: bool,
    /// Whether its game is open. If so at the next `begin`, the referee gave it a fault or gave the game up.
    in_game: bool,
    /// The time that it has been charged in this game.
    used: Duration,
}

impl<G: Game> BotPlayer<G> {
    pub(crate) fn new(terms: Terms) -> BotPlayer<G> {
        BotPlayer { terms, running: None, game: PhantomData }
    }

    /// Leaving early drops the process, so that the next game gets a new one.
    fn await_action(&mut self) -> Result<G::Action, Failure> {
        let mut running = self.running.take().ok_or(HostTrouble("a bot was asked to act outside a game".into()))?;
        let limit = TimeLimit::for_an_answer(self.terms.limits, running.used);
        let (reply, took) = running.conversation.reply(&self.terms, limit);
        running.used += took;
        self.terms.log.note_call(took, running.used);
        let Reply::Action(action) = reply? else { return Err(broken("it did not answer `act` with an `action`")) };
        running.asked = false;
        self.running = Some(running);
        Ok(action)
    }
}

impl<G: Game> Player<G> for BotPlayer<G> {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        let mut running = match self.running.take().filter(|running| !running.in_game) {
            Some(running) => running,
            None => start(&self.terms, G::NAME).map_err(|failure| blame(failure, self.terms.limits))?,
        };
        running.observer.forget();
        running.in_game = true;
        running.used = Duration::ZERO;
        let begin: Request<'_, ()> = Request::Begin { seat, seed: bot_seed(seed) };
        running.conversation.send(begin.line());
        self.running = Some(running);
        Ok(())
    }

    fn prepare(&mut self, view: &G::View) {
        if let Some(running) = self.running.as_mut().filter(|running| !running.asked) {
            running.conversation.send(Request::Act(running.observer.observe(view)).line());
            running.asked = true;
        }
    }

    fn act(&mut self, view: &G::View) -> Result<G::Action, Failure> {
        self.prepare(view);
        self.await_action().map_err(|failure| blame(failure, self.terms.limits))
    }

    fn end(&mut self, view: &G::View, outcome: &Outcome) {
        if let Some(running) = &mut self.running {
            let observation = running.observer.observe(view);
            running.conversation.send(Request::End { observation, outcome }.line());
            running.in_game = running.asked;
        }
    }

    fn watch(&mut self, stop: &Stop) {
        self.terms.stop = stop.clone();
    }
}

impl<G: Game> Drop for BotPlayer<G> {
    /// A bot that finished its series gets a moment to read the last result and to print its last lines.
    fn drop(&mut self) {
        if let Some(running) = self.running.take().filter(|running| !running.in_game) {
            running.conversation.dismiss(&self.terms);
        }
    }
}

fn start(terms: &Terms, game: &str) -> Result<Running, Failure> {
    let (conversation, form) = Conversation::open(terms, game)?;
    Ok(Running { conversation, observer: Observer::new(form), asked: false, in_game: false, used: Duration::ZERO })
}

/// A fault on a full disk may be the disk's. The bot's own files have gone by now, so it cannot have filled that.
fn blame(failure: Failure, limits: Limits) -> Failure {
    match failure {
        Failure::Fault(_) => host::check_temporary_folder(limits).err().map_or(failure, Failure::Host),
        Failure::Host(_) => failure,
    }
}
