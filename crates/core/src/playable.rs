use std::fmt;

use crate::text::{counted, find_named};
use crate::{BadInput, Game, Player, Seat, Seed, Size, Source};

/// What matches, contests and the scoreboard need from a game besides its rules.
pub trait Playable: Game {
    /// What fixes the terms of a match, as its flag is named: `map`, `rules` or `fleet`.
    const TERMS: &'static str;

    /// The built-in players. One is named `random`.
    const PLAYERS: &'static [BuiltIn<Self>];

    /// Sets up one game for these entrants, in seat order. Without `terms` the game picks its own default.
    fn set_up(terms: Option<&Source>, entrants: &[Entrant<'_>], seed: Seed) -> Result<Self::Setup, BadInput>;

    /// Checks what a user gave as terms, or what an entrant brings, and returns any notices about it.
    fn inspect(source: &Source) -> Result<Vec<String>, BadInput>;

    /// What the scoreboard files a game under.
    fn variant(setup: &Self::Setup) -> Variant;

    /// A frame in one line of words, for screen readers and for replays told as text.
    fn caption(frame: &Self::Frame) -> String;

    /// The position as plain text, with nothing hidden: what is printed after a replay.
    fn describe(state: &Self::State) -> String;

    /// What is `known` about a person, updated with the finished game that they played in `seat`.
    /// `None` if the game has nothing to learn about people.
    fn habits(_known: Option<&serde_json::Value>, _state: &Self::State, _seat: Seat) -> Option<serde_json::Value> {
        None
    }

    /// What `seat` kept doing that is legal but can hardly be meant, in a sentence for a bot's author.
    fn slip(_state: &Self::State, _seat: Seat) -> Option<String> {
        None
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
