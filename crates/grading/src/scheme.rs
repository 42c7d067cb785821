//! The marking scheme: all that an entry's marks depend on, in a form that can travel to a worker.

use serde::{Deserialize, Serialize};
use wardroom_bots::Limits;
use wardroom_catalog::GameName;
use wardroom_contest::ContentHash;
use wardroom_core::{Seed, Source};

/// The game, the seed, the limits and the tests.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scheme {
    /// The game.
    pub game: GameName,
    /// The map, the rule set or the common fleet, wherever a test names none of its own.
    pub terms: Option<Source>,
    /// The file of rules, in a game that takes one.
    pub rules: Option<Source>,
    /// What a bot may use.
    pub limits: Limits,
    /// Every chance in every test comes from this.
    pub seed: Seed,
    /// The tests, in the order in which they are reported.
    pub tests: Vec<Test>,
}

/// One test of an assignment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test {
    /// Its name for students, which no other test has.
    pub name: String,
    /// What it is worth.
    pub points: f64,
    /// Whether it is left out of the handout.
    pub is_private: bool,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Kind {
    Match(Box<MatchTest>),
    /// The habit with this name.
    Habit(String),
    Route(Vec<Puzzle>),
}

/// Games against an opponent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MatchTest {
    pub(crate) opponent: Opponent,
    pub(crate) games: u64,
    pub(crate) terms: Option<Source>,
    pub(crate) own_fleet: bool,
    pub(crate) opponent_fleet: Option<Source>,
    /// The mean margins that earn nothing and everything. Without them the credit is the share of games won.
    pub(crate) margins: Option<[f64; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Opponent {
    BuiltIn(String),
    Bot(Program),
}

/// A bot, by its entry's hash and its path in that entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Program {
    pub(crate) entry: ContentHash,
    pub(crate) path: String,
}

/// A map for one player, and the fewest moves that clear it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Puzzle {
    pub(crate) map: Source,
    pub(crate) par: u32,
}

impl Scheme {
    /// The terms of the class's games, as a contest takes them.
    pub(crate) fn contest_terms(&self) -> wardroom_core::Terms {
        wardroom_core::Terms::new(self.terms.clone(), self.rules.clone())
    }

    /// Whether any test is against an opponent. If none is, a bot need only play alone.
    pub(crate) fn has_opponents(&self) -> bool {
        self.tests.iter().any(|test| matches!(test.kind, Kind::Match(_)))
    }

    /// The instructor's own bots.
    pub(crate) fn opponents(&self) -> impl Iterator<Item = &Program> {
        self.tests.iter().filter_map(|test| test.kind.opponent())
    }

    /// How many games, at most, one entry plays. A habit's positions take about as long as one.
    pub(crate) fn games(&self) -> u64 {
        let games = |test: &Test| match &test.kind {
            Kind::Match(test) => test.games,
            Kind::Habit(_) => 1,
            Kind::Route(puzzles) => puzzles.len() as u64,
        };
        self.tests.iter().map(games).sum()
    }
}

impl Kind {
    /// The instructor's own bot, if the test is against one.
    pub(crate) fn opponent(&self) -> Option<&Program> {
        let Kind::Match(test) = self else { return None };
        match &test.opponent {
            Opponent::Bot(program) => Some(program),
            Opponent::BuiltIn(_) => None,
        }
    }
}
