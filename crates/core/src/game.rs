use std::fmt::Debug;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Dice, Player, Seat};

/// The rules of a game. The implementing type is only a name: everything lives in the associated types.
pub trait Game: Sized + Send + Sync + 'static {
    /// The word that names the game on the command line, in replays and to bots.
    const NAME: &'static str;
    /// The game's name for people.
    const TITLE: &'static str;

    /// How a game begins. Deserialising must validate it, since it arrives in replays.
    type Setup: Clone + Debug + PartialEq + Serialize + DeserializeOwned + JsonSchema + Send + Sync;
    /// The whole truth about a game in progress. It never leaves the referee.
    type State: Clone + Debug + PartialEq + Send + Sync;
    /// All that one seat may know. A field named `setup` must not change during a game: bots are sent it only once.
    type View: Clone + Debug + Serialize + JsonSchema + Send + Sync;
    /// What a seat does. Undoing, passing and resigning are actions too.
    type Action: Clone + Debug + PartialEq + Serialize + DeserializeOwned + JsonSchema + Send + Sync;
    /// Something that an action caused. Events may hold secrets, so screens get frames instead.
    type Event: Clone + Debug + PartialEq + Send + Sync;
    /// What a screen needs that never changes during a game. It holds no secrets.
    type Scene: Clone + Debug + Serialize + JsonSchema + Send + Sync;
    /// What a screen shows at one moment, worked out so that the screen needs no rules.
    type Frame: Clone + Debug + Serialize + JsonSchema + Send + Sync;

    /// How many seats this set-up has.
    fn seats(setup: &Self::Setup) -> usize;

    /// The state before anybody acts.
    fn start(setup: &Self::Setup) -> Self::State;

    /// Who may act. Asked only while the game is open.
    fn to_act(state: &Self::State) -> ToAct;

    /// All that `seat` may know.
    fn view(state: &Self::State, seat: Seat) -> Self::View;

    /// Carries out the actions, or refuses them having changed nothing and rolled nothing.
    ///
    /// The [`Referee`](crate::Referee) has already checked that the game is open and that these are the seats that
    /// [`to_act`](Game::to_act) asked for, in its order; the one exception is a lone resignation, from any seat.
    fn apply(
        state: &mut Self::State,
        actions: &[(Seat, Self::Action)],
        dice: &mut Dice,
    ) -> Result<Vec<Self::Event>, Illegal>;

    /// How the game ended, once it has.
    fn outcome(state: &Self::State) -> Option<Outcome>;

    /// What a player's fault costs it.
    fn penalty() -> Penalty<Self>;

    /// The fixed part of the picture.
    fn scene(setup: &Self::Setup) -> Self::Scene;

    /// The picture that `audience` may see of `state`, which the latest step's `events` led to.
    fn frame(state: &Self::State, events: &[Self::Event], audience: Audience) -> Self::Frame;

    /// Whether a referee should stop a game that will not end by itself.
    ///
    /// `ticks` is how many chances to act every seat has had. It stays 0 while a person is playing.
    fn should_adjudicate(_state: &Self::State, _ticks: u64) -> bool {
        false
    }

    /// Ends the game as it stands. A game that overrides [`should_adjudicate`](Game::should_adjudicate) must have an
    /// outcome after this.
    fn adjudicate(_state: &mut Self::State) -> Vec<Self::Event> {
        Vec::new()
    }

    /// Ends the game as won by `winner`, since every other seat has forfeited; it may be over already, with another
    /// result. Only a game that can go on after a resignation needs this.
    fn walkover(state: &mut Self::State, _winner: Seat) -> Vec<Self::Event> {
        Self::adjudicate(state)
    }

    /// Gives the game its players' names, in seat order, for its frames. No view may hold them.
    fn name_players(_state: &mut Self::State, _names: &[String]) {}

    /// The oldest version of the replay format that can hold this set-up.
    fn replay_version(_setup: &Self::Setup) -> u32 {
        1
    }

    /// Whether this action only lets a chance to act go by. A live table has no turns to give up, and records none.
    fn is_pass(_action: &Self::Action) -> bool {
        false
    }

    /// Whether an action that a robot chose on seeing `seen` may still be played, now that its view is `now`.
    /// If not, the robot thinks again.
    fn still_stands(_action: &Self::Action, _seen: &Self::View, _now: &Self::View) -> bool {
        false
    }
}

/// Who may act next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ToAct {
    /// This seat, on its turn.
    One(Seat),
    /// All of these at once, none seeing what the others choose.
    Together(Vec<Seat>),
    /// Any one of these. At a live table that is whoever is quickest; in a match each acts once a tick, in a drawn order.
    Any(Vec<Seat>),
}

impl ToAct {
    /// The seats that are asked to act.
    pub fn seats(&self) -> &[Seat] {
        match self {
            ToAct::One(seat) => std::slice::from_ref(seat),
            ToAct::Together(seats) | ToAct::Any(seats) => seats,
        }
    }
}

/// Why an action was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Illegal {
    /// The seat whose action it was.
    pub seat: Seat,
    /// What was wrong, in words for that player.
    pub reason: String,
}

impl Illegal {
    /// Refuses the action of `seat`.
    pub fn new(seat: Seat, reason: impl Into<String>) -> Illegal {
        Illegal { seat, reason: reason.into() }
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Outcome {
    /// The seats that won: none if nobody did, several if they tied.
    pub winners: Vec<Seat>,
    /// Each seat's points, in the game's own unit.
    pub points: Vec<i64>,
    /// How many turns, rounds or moves each seat took.
    pub turns: Vec<u32>,
    /// Whether the referee stopped the game.
    pub adjudicated: bool,
}

impl Outcome {
    /// An end that the game reached by itself.
    pub fn new(winners: Vec<Seat>, points: Vec<i64>, turns: Vec<u32>) -> Outcome {
        Outcome { winners, points, turns, adjudicated: false }
    }

    /// The same end, marked as the referee's decision or not.
    #[must_use]
    pub fn adjudicated(self, adjudicated: bool) -> Outcome {
        Outcome { adjudicated, ..self }
    }

    /// The winner, if there is exactly one.
    pub fn sole_winner(&self) -> Option<Seat> {
        match self.winners[..] {
            [seat] => Some(seat),
            _ => None,
        }
    }
}

/// What a fault costs a player.
pub enum Penalty<G: Game> {
    /// It resigns, by this action. A seat may also do so of its own will, in or out of turn.
    Forfeit(G::Action),
    /// This player takes its seat for the rest of the game.
    StandIn(fn() -> Box<dyn Player<G>>),
}

/// Whom a frame is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// The player in this seat.
    Seat(Seat),
    /// Somebody who watches a live game, and sees only what every seat knows.
    Spectator,
    /// Somebody who watches a replay, and sees everything.
    Hindsight,
}
