//! What a contest asks of its game, whichever that is. Only this file is compiled once for each game.

use std::marker::PhantomData;

use serde::Serialize;
use wardroom_arena::{Contender, Match, MatchError, MatchGame, Series};
use wardroom_bots::{Bot, Limits, Log, Sandbox};
use wardroom_catalog::{GameName, Visitor};
use wardroom_core::{
    Audience, BadInput, ContestFormat, Fault, Film, Outcome, Penalty, Playable, Referee, Replay, ReplayError, Seat,
    Seed, Source, Stop, Terms,
};

/// The built-in player that every game has.
pub(crate) const RANDOM: &str = "random";
/// Fleets go by their side in the pairing. A file's own name could be its author's, and would tell a bot whom it faces.
pub(crate) const FLEET_NAMES: [&str; 2] = ["alpha", "bravo"];
/// The most that the frames of one published replay may take.
const MAX_FILM_BYTES: u64 = 16 << 20;

/// Games between two sides.
pub(crate) struct Duel<'a> {
    pub(crate) sides: [Competitor<'a>; 2],
    pub(crate) terms: Terms,
    pub(crate) seed: Seed,
    pub(crate) limits: Limits,
    pub(crate) sandbox: Sandbox,
}

pub(crate) struct Competitor<'a> {
    pub(crate) name: &'a str,
    pub(crate) controller: Controller,
    pub(crate) fleet: Option<Source>,
    pub(crate) log: &'a Log,
}

pub(crate) enum Controller {
    Bot(Bot),
    /// The built-in player of the competitor's name.
    BuiltIn,
    /// The random player, under the competitor's name.
    StandIn,
}

/// A finished game between two sides, which are 0 and 1 whichever seats they had.
#[non_exhaustive]
pub struct GameRecord<'a> {
    /// Which game of the pairing it was, counted from 0.
    pub number: u64,
    /// Each side's seat.
    pub seats: [Seat; 2],
    /// How it ended, by seat.
    pub outcome: &'a Outcome,
    /// Each side's fault, if it had one.
    pub faults: [Option<&'a Fault>; 2],
    details: &'a dyn Details,
}

/// What is worked out only when it is asked for.
trait Details {
    fn replay(&self) -> String;
    fn film(&self, names: [&str; 2]) -> Result<String, ReplayError>;
    fn likely_mistake(&self, seat: Seat) -> Option<String>;
    fn moment_of_fault(&self, seat: Seat) -> Option<(usize, String)>;
}

impl GameRecord<'_> {
    /// The text of its replay file.
    pub fn replay(&self) -> String {
        self.details.replay()
    }

    /// Its [`Film`] as JSON, with these names for the two sides.
    pub fn film(&self, mut names: [&str; 2]) -> Result<String, ReplayError> {
        names.rotate_right(self.seats[0].0);
        self.details.film(names)
    }

    /// A side's points less its rival's.
    pub fn margin(&self, side: usize) -> i64 {
        let seat = self.seats[side];
        self.outcome.points[seat.0].saturating_sub(self.outcome.points[seat.rival().0])
    }

    /// What a side kept doing that is legal but can hardly be meant.
    pub fn likely_mistake(&self, side: usize) -> Option<String> {
        self.details.likely_mistake(self.seats[side])
    }

    /// How many steps had been played when a side had its fault, and how the game stood then, in a line.
    pub fn moment_of_fault(&self, side: usize) -> Option<(usize, String)> {
        self.details.moment_of_fault(self.seats[side])
    }
}

pub(crate) trait AnyGame: Send + Sync {
    fn format(&self) -> ContestFormat;

    /// Whether the random player takes over after a fault. Where not, the game is forfeited.
    fn has_stand_in(&self) -> bool;

    fn inspect(&self, rules: Option<&Source>, source: &Source) -> Result<Vec<String>, BadInput>;

    /// Whether the terms make a game for two.
    fn check(&self, terms: &Terms) -> Result<(), BadInput>;

    fn play(
        &self,
        duel: &Duel,
        series: &Series,
        stop: &Stop,
        each: &mut dyn FnMut(GameRecord),
    ) -> Result<(), MatchError>;

    /// A replay whose fleets are named after its players.
    fn named_replay(&self, replay: &str) -> Result<String, ReplayError>;

    /// A replay's frames as JSON, with each player's name put through `rename`, and no other name anywhere.
    fn film(&self, replay: &str, rename: &dyn Fn(&str) -> String) -> Result<String, ReplayError>;
}

pub(crate) fn of(game: GameName) -> &'static dyn AnyGame {
    struct Erase;
    impl Visitor for Erase {
        type Output = &'static dyn AnyGame;

        fn visit<G: Playable>(self) -> Self::Output {
            &PhantomData::<G>
        }
    }
    game.visit(Erase)
}

impl<G: Playable> AnyGame for PhantomData<G> {
    fn format(&self) -> ContestFormat {
        G::CONTEST
    }

    fn has_stand_in(&self) -> bool {
        matches!(G::penalty(), Penalty::StandIn(_))
    }

    fn inspect(&self, rules: Option<&Source>, source: &Source) -> Result<Vec<String>, BadInput> {
        G::inspect_under(rules, source)
    }

    fn check(&self, terms: &Terms) -> Result<(), BadInput> {
        terms.rules.iter().try_for_each(G::inspect_rules)?;
        let make = G::built_in(RANDOM)?.make;
        let contenders = vec![Contender::new(RANDOM, make), Contender::new(RANDOM, make)];
        Match::under(contenders, terms.clone(), Seed(0)).map(drop).map_err(|mistake| match &terms.main {
            Some(main) if self.inspect(terms.rules.as_ref(), main).is_ok() => {
                mistake.mend(format!("contests are played in pairs: give a --{} for two", G::TERMS))
            }
            _ => mistake,
        })
    }

    fn play(
        &self,
        duel: &Duel,
        series: &Series,
        stop: &Stop,
        each: &mut dyn FnMut(GameRecord),
    ) -> Result<(), MatchError> {
        let mut contenders = Vec::new();
        for side in &duel.sides {
            let contender = match &side.controller {
                Controller::Bot(bot) => Contender::new(side.name, || bot.player(duel.limits, duel.sandbox, side.log)),
                Controller::BuiltIn => Contender::built_in(G::built_in(side.name)?),
                Controller::StandIn => Contender::new(side.name, G::built_in(RANDOM)?.make),
            };
            contenders.push(contender.bringing(side.fleet.clone()));
        }
        Match::under(contenders, duel.terms.clone(), duel.seed)?.play_series(series, stop, |game| {
            let seats = [game.seats[0], game.seats[1]];
            let faults = seats.map(|seat| game.played.faults[seat.0].as_ref());
            each(GameRecord { number: game.number, seats, outcome: &game.played.outcome, faults, details: &game });
        })
    }

    fn named_replay(&self, replay: &str) -> Result<String, ReplayError> {
        let mut replay = Replay::<G>::from_json(replay)?;
        G::name_fleets(&mut replay.setup, &replay.players);
        Ok(replay.to_json())
    }

    fn film(&self, replay: &str, rename: &dyn Fn(&str) -> String) -> Result<String, ReplayError> {
        let replay = Replay::<G>::from_json(replay)?;
        let names = replay.players.iter().map(|name| rename(name)).collect();
        film(replay, names)
    }
}

impl<G: Playable> Details for MatchGame<G> {
    fn replay(&self) -> String {
        self.played.replay.to_json()
    }

    fn film(&self, names: [&str; 2]) -> Result<String, ReplayError> {
        film(self.played.replay.clone(), names.map(String::from).into())
    }

    fn likely_mistake(&self, seat: Seat) -> Option<String> {
        G::likely_mistake(&self.played.state, seat)
    }

    fn moment_of_fault(&self, seat: Seat) -> Option<(usize, String)> {
        let mut so_far = self.played.replay.clone();
        let step = so_far.faults.iter().find(|fault| fault.seat == seat)?.step;
        so_far.steps.truncate(step);
        so_far.outcome = None;
        Some((step, G::caption(&Referee::resume(so_far, Seed(0)).ok()?.frame(Audience::Hindsight))))
    }
}

fn film<G: Playable>(mut replay: Replay<G>, names: Vec<String>) -> Result<String, ReplayError> {
    G::name_fleets(&mut replay.setup, &names);
    replay.players = names;
    let film = Film::of(replay, MAX_FILM_BYTES)?;
    let captions = film.frames.iter().map(G::caption).collect();
    Ok(serde_json::to_string(&Captioned { film, captions }).expect("a game's types have only text keys"))
}

/// A film with its frames in words, which is all that the viewer can show of a game that it has no drawing for.
#[derive(Serialize)]
struct Captioned<F> {
    #[serde(flatten)]
    film: F,
    captions: Vec<String>,
}
