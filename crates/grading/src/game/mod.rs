//! What grading asks of its game, whichever that is. This is the crate's only generic code.

mod play;
mod positions;

use std::marker::PhantomData;

use wardroom_bots::{Bot, Log, Sandbox};
use wardroom_catalog::{GameName, Visitor};
use wardroom_contest::ContestError;
use wardroom_core::{BadInput, ContestFormat, Entrant, Fault, Playable, Seed, Source, Stop, Terms, check_seats};

use crate::{Choices, Scheme};

/// The built-in player that every game has.
const RANDOM: &str = "random";

/// The bot that is being graded, and all that it is run with.
pub(crate) struct Candidate<'a> {
    pub(crate) scheme: &'a Scheme,
    pub(crate) bot: &'a Bot,
    pub(crate) log: &'a Log,
    pub(crate) sandbox: Sandbox,
    pub(crate) stop: &'a Stop,
}

/// Whom it plays, with any fleet that the test gives them.
pub(crate) enum Rival<'a> {
    BuiltIn(&'a str, Option<&'a Source>),
    Bot(Bot, Option<&'a Source>),
}

/// One game, from the candidate's side.
pub(crate) struct Record {
    pub(crate) is_won: bool,
    pub(crate) is_lost: bool,
    /// Its points less its rival's.
    pub(crate) margin: i64,
    pub(crate) turns: u32,
    pub(crate) fault: Option<Fault>,
    pub(crate) has_rival_fault: bool,
    /// Why it did not win, if it did not.
    pub(crate) reasons: Vec<String>,
    /// Writes the game's replay file.
    pub(crate) replay: Box<dyn FnOnce() -> String>,
}

/// How a bot kept to a habit.
#[derive(Default)]
pub(crate) struct Measurement {
    /// What was counted, such as "torpedoes".
    pub(crate) counted: &'static str,
    pub(crate) advice: String,
    pub(crate) choices: u32,
    /// The choices that went wrong, with all those of a position in which the bot had a fault.
    pub(crate) mistakes: u32,
    /// The share of its choices that the random player gets wrong.
    pub(crate) random_share: f64,
    /// The first position that went wrong.
    pub(crate) example: Option<String>,
    pub(crate) faults: Vec<Fault>,
    /// Whether the bot answered in any position.
    pub(crate) has_answered: bool,
}

pub(crate) trait AnyGame: Send + Sync {
    /// The key that gives the game's main terms: `map`, `rules` or `fleet`.
    fn terms_key(&self) -> &'static str;

    fn contest_format(&self) -> ContestFormat;

    fn built_in_players(&self) -> Vec<&'static str>;

    /// The game's word for what margins are counted in.
    fn point(&self) -> &'static str;

    fn sample_tests(&self) -> &'static str;

    fn starter(&self, rules: Option<&Source>) -> Result<Vec<(&'static str, String)>, BadInput>;

    fn inspect(&self, rules: Option<&Source>, source: &Source) -> Result<(), BadInput>;

    fn inspect_rules(&self, rules: &Source) -> Result<(), BadInput>;

    /// Whether the terms make a game for two.
    fn check_terms(&self, terms: &Terms) -> Result<(), BadInput>;

    /// The proper name of a built-in player.
    fn built_in(&self, typed: &str) -> Result<&'static str, BadInput>;

    fn habit_title(&self, name: &str, scheme: &Scheme) -> Result<String, BadInput>;

    fn par(&self, map: &Source) -> Result<u32, BadInput>;

    /// Plays some games against a rival, or alone.
    fn play(
        &self,
        candidate: &Candidate<'_>,
        terms: Option<&Source>,
        fleet: Option<&Source>,
        rival: Option<Rival<'_>>,
        games: u64,
    ) -> Result<Vec<Record>, ContestError>;

    fn measure(&self, candidate: &Candidate<'_>, habit: &str) -> Result<Measurement, ContestError>;

    fn choices(&self, candidate: &Candidate<'_>) -> Result<Choices, ContestError>;
}

pub(crate) fn of(game: GameName) -> Box<dyn AnyGame> {
    struct Erase;
    impl Visitor for Erase {
        type Output = Box<dyn AnyGame>;

        fn visit<G: Playable>(self) -> Box<dyn AnyGame> {
            Box::new(PhantomData::<G>)
        }
    }
    game.visit(Erase)
}

impl<G: Playable> AnyGame for PhantomData<G> {
    fn terms_key(&self) -> &'static str {
        G::TERMS
    }

    fn contest_format(&self) -> ContestFormat {
        G::CONTEST
    }

    fn built_in_players(&self) -> Vec<&'static str> {
        G::PLAYERS.iter().map(|player| player.name).collect()
    }

    fn point(&self) -> &'static str {
        G::marking().point()
    }

    fn sample_tests(&self) -> &'static str {
        G::marking().sample_tests()
    }

    fn starter(&self, rules: Option<&Source>) -> Result<Vec<(&'static str, String)>, BadInput> {
        G::starter(rules)
    }

    fn inspect(&self, rules: Option<&Source>, source: &Source) -> Result<(), BadInput> {
        G::inspect_under(rules, source).map(drop)
    }

    fn inspect_rules(&self, rules: &Source) -> Result<(), BadInput> {
        G::inspect_rules(rules)
    }

    fn check_terms(&self, terms: &Terms) -> Result<(), BadInput> {
        let setup = G::set_up_under(terms, &[Entrant::default(); 2], Seed(0));
        let checked = setup.and_then(|setup| check_seats::<G>(&setup, 2));
        checked.map_err(|mistake| mistake.mend(format!("give a `{}` for two; a `route` is played alone", G::TERMS)))
    }

    fn built_in(&self, typed: &str) -> Result<&'static str, BadInput> {
        G::built_in(typed).map(|player| player.name)
    }

    fn habit_title(&self, name: &str, scheme: &Scheme) -> Result<String, BadInput> {
        Ok(G::marking().habit(name, scheme.rules.as_ref(), scheme.seed)?.title())
    }

    fn par(&self, map: &Source) -> Result<u32, BadInput> {
        G::marking().par(map)
    }

    fn play(
        &self,
        candidate: &Candidate<'_>,
        terms: Option<&Source>,
        fleet: Option<&Source>,
        rival: Option<Rival<'_>>,
        games: u64,
    ) -> Result<Vec<Record>, ContestError> {
        play::games::<G>(candidate, terms, fleet, rival, games)
    }

    fn measure(&self, candidate: &Candidate<'_>, habit: &str) -> Result<Measurement, ContestError> {
        positions::measure::<G>(candidate, habit)
    }

    fn choices(&self, candidate: &Candidate<'_>) -> Result<Choices, ContestError> {
        positions::choices::<G>(candidate)
    }
}
