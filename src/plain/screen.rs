//! What differs between games when they are played line by line. Every part has a default.

use serde_json::Value;
use wardroom_core::{Advice, Audience, Playable, Referee, Replay, Seat};
use wardroom_session::Session;
use wardroom_store::Store;

/// What a typed line asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order<A> {
    /// Play these, in order. There may be none, as after half of an answer.
    Act(Vec<A>),
    Hint,
    HandOver(String),
    TakeBack,
    Board,
    Help,
    Quit,
}

/// An order, with the seat that it is for if the line names one; or why the line cannot be used.
pub(crate) type Reading<A> = Result<(Option<Seat>, Order<A>), String>;

pub(crate) trait TextScreen<G: Playable> {
    /// What is said before the first move.
    fn introduction(&self, replay: &Replay<G>) -> Option<String> {
        Some(format!("{}, {}: {}.", G::TITLE, G::variant(&replay.setup), replay.players.join(" v ")))
    }

    /// Whether each step's caption is printed.
    fn narrates(&self) -> bool {
        true
    }

    /// Whether a player who can no longer win is told.
    fn warns(&self) -> bool {
        true
    }

    /// Whether the end of a game always asks about another.
    fn offers_rematch(&self) -> bool {
        true
    }

    /// The whole position, as this seat may see it.
    fn board(&self, referee: &Referee<G>, seat: Seat) -> String {
        G::caption(&referee.frame(Audience::Seat(seat)))
    }

    /// What is shown when the position has changed and the player is next.
    fn situation(&self, _referee: &Referee<G>, _seat: Seat) -> Option<String> {
        None
    }

    /// What stands before the cursor.
    fn prompt(&self, _view: &G::View) -> String {
        "Your action, or help: ".to_owned()
    }

    /// By default an action is typed as a bot would write it, without quotes if it is one word.
    fn read(&mut self, _view: &G::View, line: &str) -> Reading<G::Action> {
        let order = match line.to_lowercase().as_str() {
            "" | "board" => Order::Board,
            "help" | "?" => Order::Help,
            "hint" => Order::Hint,
            "quit" => Order::Quit,
            _ => {
                let json = serde_json::from_str(line).unwrap_or_else(|_| Value::from(line));
                Order::Act(vec![serde_json::from_value(json).map_err(|why| format!("That is not an action: {why}."))?])
            }
        };
        Ok((None, order))
    }

    fn help(&self, _setup: &G::Setup) -> String {
        "Type an action as a bot would write it. board shows the position, and quit leaves the game saved.".to_owned()
    }

    /// What a finished game has earned its player.
    fn award(&self, _session: &Session<G>, _store: Option<&Store>) -> Option<String> {
        None
    }

    /// A hint or a review.
    fn advice(&self, advice: &Advice, _view: &G::View) -> String {
        advice.text.clone()
    }
}

/// The screen of a game that has none of its own.
pub(crate) struct BasicScreen;

impl<G: Playable> TextScreen<G> for BasicScreen {}
