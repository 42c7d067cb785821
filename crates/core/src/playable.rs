use std::fmt;

use serde::Deserializer;

use crate::marking::{self, Marking};
use crate::text::{counted, find_named};
use crate::{BadInput, ContestFormat, Game, Player, Seat, Seed, Size, Source, Terms};

/// What matches, contests and the scoreboard need from a game besides its rules.
pub trait Playable: Game {
    /// What fixes the terms of a match, as its flag is named: `map`, `rules` or `fleet`.
    const TERMS: &'static str;

    /// The built-in players. One is named `random`.
    const PLAYERS: &'static [BuiltIn<Self>];

    /// What an entry consists of, and how a contest is scored.
    const CONTEST: ContestFormat = ContestFormat::LEAGUE;

    /// Sets up one game for these entrants, in seat order. Without `terms` the game picks its own default.
    fn set_up(terms: Option<&Source>, entrants: &[Entrant<'_>], seed: Seed) -> Result<Self::Setup, BadInput>;

    /// Checks what a user gave as terms, or what an entrant brings, and returns any notices about it.
    fn inspect(source: &Source) -> Result<Vec<String>, BadInput>;

    /// Checks a file of [rules](Terms::rules). A game that takes one also overrides the two methods that follow.
    fn inspect_rules(_rules: &Source) -> Result<(), BadInput> {
        Err(BadInput::new(format!("{} has no use for --rules", Self::TITLE)))
    }

    /// [`set_up`](Playable::set_up), under any file of rules as well.
    fn set_up_under(terms: &Terms, entrants: &[Entrant<'_>], seed: Seed) -> Result<Self::Setup, BadInput> {
        Self::set_up(terms.main.as_ref(), entrants, seed)
    }

    /// [`inspect`](Playable::inspect), under any file of rules.
    fn inspect_under(_rules: Option<&Source>, source: &Source) -> Result<Vec<String>, BadInput> {
        Self::inspect(source)
    }

    /// The main terms, or the default ones, on a board of this size. `None` if the game has no size to choose.
    fn resized(_terms: Option<&Source>, _size: Size) -> Option<Source> {
        None
    }

    /// The path and text of each file of a bot that plays as it is, laid out as a contest expects.
    fn starter(_rules: Option<&Source>) -> Result<Vec<(&'static str, String)>, BadInput> {
        Err(BadInput::new(format!("{} has no starter", Self::TITLE))
            .mend("write a Python file with a function act(view) that returns an action"))
    }

    /// The built-in players that a bot's author is meant to beat one after another, weakest first.
    fn ladder() -> Vec<Rank> {
        Vec::new()
    }

    /// Legal fleets that a bot may meet and its author seldom tries, each after a few words that describe it.
    fn awkward_fleets(_rules: Option<&Source>) -> Vec<(&'static str, Source)> {
        Vec::new()
    }

    /// A warning for the author of a fleet that is legal, but plainly weaker than it need be.
    fn review_fleet(_rules: Option<&Source>, _fleet: &Source) -> Option<String> {
        None
    }

    /// Names the seats' fleets after their entrants, for a replay that a contest shows.
    fn name_fleets(_setup: &mut Self::Setup, _names: &[String]) {}

    /// What the game adds to the marking of an assignment.
    fn marking() -> &'static dyn Marking<Self> {
        &marking::Basic
    }

    /// Every action that can ever be [legal](Playable::legal_actions) with this set-up, for searches and learners to
    /// number. Empty if there are too many to list.
    fn all_actions(_setup: &Self::Setup) -> Vec<Self::Action> {
        Vec::new()
    }

    /// Those of [`all_actions`](Playable::all_actions) that take the game on if `seat` is to act, in the same order.
    /// Undoing and resigning are left out.
    fn legal_actions(_state: &Self::State, _seat: Seat) -> Vec<Self::Action> {
        Vec::new()
    }

    /// The game that a bot's view shows, and the bot's seat in it. A view that hides part of the state cannot give one.
    fn position_of<'de>(_view: impl Deserializer<'de>) -> Result<(Self::Setup, Self::State, Seat), BadInput> {
        Err(BadInput::new(format!("a view of {} does not show the whole game", Self::TITLE)))
    }

    /// What the scoreboard files a game under.
    fn variant(setup: &Self::Setup) -> Variant;

    /// A frame in one line of words, for screen readers and for replays told as text.
    fn caption(frame: &Self::Frame) -> String;

    /// The position as plain text, with nothing hidden: what is printed after a replay.
    fn describe(state: &Self::State) -> String;

    /// How people play it at a live table: its hints, its review, and whether it is a race.
    fn interface() -> &'static dyn crate::Interface<Self> {
        &crate::interface::Basic
    }

    /// What is `known` about a person, updated with the finished game that they played in `seat`.
    /// `None` if the game has nothing to learn about people.
    fn habits(_known: Option<&serde_json::Value>, _state: &Self::State, _seat: Seat) -> Option<serde_json::Value> {
        None
    }

    /// What `seat` kept doing that is legal but can hardly be meant, in a sentence for a bot's author.
    fn likely_mistake(_state: &Self::State, _seat: Seat) -> Option<String> {
        None
    }

    /// The former name of [`likely_mistake`](Playable::likely_mistake).
    #[deprecated = "renamed to `likely_mistake`"]
    fn slip(state: &Self::State, seat: Seat) -> Option<String> {
        Self::likely_mistake(state, seat)
    }

    /// The built-in player with this name, in any case.
    fn built_in(name: &str) -> Result<&'static BuiltIn<Self>, BadInput> {
        find_named(Self::PLAYERS, |player| player.name, name).map_err(|names| {
            BadInput::new(format!("{} has no built-in player named \"{name}\"", Self::TITLE))
                .mend(format!("choose one of: {names}"))
        })
    }
}

/// Refuses a number of players that is not the set-up's number of seats.
pub fn check_seats<G: Game>(setup: &G::Setup, players: usize) -> Result<(), BadInput> {
    match G::seats(setup) {
        seats if seats == players => Ok(()),
        seats => Err(BadInput::new(format!("this game is for {}, not {players}", counted(seats, "player")))
            .mend("name one player for each seat")),
    }
}

/// A player that comes with its game.
pub struct BuiltIn<G: Game> {
    /// What users type to choose it.
    pub name: &'static str,
    /// How it plays, in a line for menus.
    pub about: &'static str,
    /// Makes one that remembers nothing.
    pub make: fn() -> Box<dyn Player<G>>,
}

/// A step of a game's [ladder](Playable::ladder).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rank {
    /// The built-in player's name.
    pub player: &'static str,
    /// The one idea that it adds to the rank below, as advice to a bot's author.
    pub idea: &'static str,
}

impl Rank {
    /// See the fields.
    pub const fn new(player: &'static str, idea: &'static str) -> Rank {
        Rank { player, idea }
    }
}

/// What a game may know about whoever takes a seat, when it is set up.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Entrant<'a> {
    /// The name of the built-in player that takes the seat, if one does.
    pub built_in: Option<&'a str>,
    /// What the entrant brings of its own, such as a fleet. It goes before the terms.
    pub brings: Option<&'a Source>,
}

impl<'a> Entrant<'a> {
    /// See the fields.
    pub fn new(built_in: Option<&'a str>, brings: Option<&'a Source>) -> Entrant<'a> {
        Entrant { built_in, brings }
    }
}

/// The rule set or map of a game. It displays as the scoreboard names it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// The name of the rule set or map.
    pub name: String,
    /// The size of the board, if there is one.
    pub size: Option<Size>,
}

impl Variant {
    /// See the fields.
    pub fn new(name: impl Into<String>, size: Option<Size>) -> Variant {
        Variant { name: name.into(), size }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.size.map_or(Ok(()), |size| write!(f, " {size}"))
    }
}
