//! What a game adds to the marking of an assignment. Playing the tests and adding up the marks is another crate's work.

use crate::{BadInput, Game, Seat, Seed, Source};

/// What is particular to one game's marks. With the defaults, a bot is marked by its games against opponents.
pub trait Marking<G: Game>: Sync {
    /// The part of a new `assignment.toml` that sets the game's terms and lists its tests.
    fn sample_tests(&self) -> &'static str {
        "[[test]]\nopponent = \"random\"\npoints = 100\ngames = 20\n"
    }

    /// What the game calls one of an outcome's points. A margin is counted in these.
    fn point(&self) -> &'static str {
        "point"
    }

    /// Why `seat` did not win a finished game, in a sentence or two for a bot's author.
    fn why_lost(&self, _state: &G::State, _seat: Seat) -> Vec<String> {
        Vec::new()
    }

    /// The habit with this name, under any file of rules. Its positions come from `seed`.
    fn habit(&self, _name: &str, _rules: Option<&Source>, _seed: Seed) -> Result<Box<dyn Habit<G>>, BadInput> {
        Err(BadInput::new(format!("{} has no habits to test", G::TITLE)).mend("test against an `opponent`"))
    }

    /// The fewest turns in which one player can win on this map. The answer is proved, and alike on every machine.
    fn par(&self, _map: &Source) -> Result<u32, BadInput> {
        Err(BadInput::new(format!("{} has no routes to test", G::TITLE)).mend("test against an `opponent`"))
    }
}

/// The marking of a game that adds nothing.
pub(crate) struct Basic;

impl<G: Game> Marking<G> for Basic {}

/// One thing that a good player always does, and fixed positions that show whether a player does it.
pub trait Habit<G: Game> {
    /// Its name for students, such as "No shots at wrecks".
    fn title(&self) -> String;

    /// What is counted, in the plural, such as "torpedoes".
    fn counted(&self) -> &'static str;

    /// How to acquire it.
    fn advice(&self) -> String;

    /// The positions. A player sees each from the first seat, as the start of a game of its own.
    fn positions(&self) -> &[G::View];

    /// What a player's action in one of the positions shows.
    fn judge(&self, position: &G::View, action: &G::Action) -> Judgement;
}

/// How one action kept to a [`Habit`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// How many choices the action held that could have gone wrong.
    pub choices: u32,
    /// How many of them did.
    pub mistakes: u32,
    /// The position and the first mistake, if there was one.
    pub example: Option<String>,
}

impl Judgement {
    /// See the fields.
    pub fn new(choices: u32, mistakes: u32, example: Option<String>) -> Judgement {
        Judgement { choices, mistakes, example }
    }
}
