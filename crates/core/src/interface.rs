//! What a game offers people at a live table, besides its rules. Every front end reaches it through the session.

use std::any::Any;
use std::sync::Arc;
use std::time::SystemTime;

use serde::Serialize;
use serde_json::Value;

use crate::{BadInput, Budget, Game, Replay};

/// How people play a game. A game that overrides nothing is played in turns, and has no hints.
pub trait Interface<G: Game>: Sync {
    /// Whether seats hide things from each other. If they do, nobody may take over another's seat or its robot.
    fn has_secrets(&self) -> bool {
        true
    }

    /// Whether everybody moves at once, against the clock. A race has a countdown, and pauses when its people are away.
    fn is_race(&self, _setup: &G::Setup) -> bool {
        false
    }

    /// A text that two set-ups share only if results on them can be compared.
    fn board(&self, setup: &G::Setup) -> String {
        serde_json::to_string(setup).unwrap_or_default()
    }

    /// Whether a game that ends at this time goes on the scoreboard. Its replay is kept in any case.
    fn is_scored(&self, _setup: &G::Setup, _ended_at: SystemTime) -> bool {
        true
    }

    /// What the seat with this view should do next.
    fn hint(&self, _view: &G::View, _budget: &dyn Budget) -> Result<Advice, BadInput> {
        Err(BadInput::new(format!("{} has no hints", G::TITLE)))
    }

    /// A sentence for a seat that provably cannot win from here.
    fn warning(&self, _setup: &G::Setup, _view: &G::View, _budget: &dyn Budget) -> Option<String> {
        None
    }

    /// How a finished game compares with the best play. Only with `solution` may it show a play that the person has not found.
    fn review(&self, _replay: &Replay<G>, _solution: bool, _budget: &dyn Budget) -> Result<Advice, BadInput> {
        Err(BadInput::new(format!("{} has no review", G::TITLE)))
    }

    /// How well the seat that this frame is drawn for has played, in a sentence for the end of a game.
    fn performance(&self, _frame: &G::Frame) -> Option<String> {
        None
    }

    /// What a person's stored [habits](crate::Playable::habits) say about them on this set-up.
    fn learnt(&self, _setup: &G::Setup, _habits: &Value) -> Option<Advice> {
        None
    }

    /// A new reader of one seat's requests, if the game's page sends any besides actions.
    fn input(&self) -> Option<Box<dyn Input<G>>> {
        None
    }
}

/// The interface of a game that has nothing to add.
pub(crate) struct Basic;

impl<G: Game> Interface<G> for Basic {}

/// Turns what one person types or points at into actions. It may remember half of an answer.
pub trait Input<G: Game>: Send {
    /// What to ask the person now.
    fn question(&self, view: &G::View) -> String;

    /// The actions that a request comes to, which may be none, and its answer.
    fn read(&mut self, view: &G::View, request: Value) -> Result<(Vec<G::Action>, Value), BadInput>;
}

/// A hint or a review.
#[derive(Clone)]
#[non_exhaustive]
pub struct Advice {
    /// The advice in words.
    pub text: String,
    /// Whether it tells the person something that could better their result, and so counts as assistance.
    pub helps: bool,
    /// Whether it leaves out a solution, which the person may ask for.
    pub withholds: bool,
    detail: Arc<dyn Any + Send + Sync>,
    json: Value,
}

impl Advice {
    /// `detail` is the same advice in the game's own type, for its screens.
    pub fn new(text: String, helps: bool, detail: impl Serialize + Any + Send + Sync) -> Advice {
        let json = serde_json::to_value(&detail).unwrap_or_default();
        Advice { text, helps, withholds: false, json, detail: Arc::new(detail) }
    }

    /// The same advice, marked as leaving out a solution or not.
    #[must_use]
    pub fn withholding(self, withholds: bool) -> Advice {
        Advice { withholds, ..self }
    }

    /// The detail, if it is a `T`.
    pub fn detail<T: Any>(&self) -> Option<&T> {
        self.detail.downcast_ref()
    }

    /// The detail as JSON. If it is an object, it gains [`withholds`](Advice::withholds).
    pub fn into_json(mut self) -> Value {
        if let Some(fields) = self.json.as_object_mut() {
            fields.insert("withholds".into(), self.withholds.into());
        }
        self.json
    }
}
