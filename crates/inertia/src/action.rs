//! What a player can do, and how it is written.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};
use wardroom_core::text::{clipped, counted};
use wardroom_core::{BadInput, Seat};

use crate::{Direction, Map};

/// What a player does. In text and in JSON it is a direction's letters, `undo`, `pass` or `resign`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Action {
    /// Slides until something stops it.
    Slide(Direction),
    /// Takes back the latest move that it survived. Only on one-player maps.
    Undo,
    /// Does nothing, for free.
    Pass,
    /// Leaves the board.
    Resign,
}

impl Action {
    fn all() -> impl Iterator<Item = Action> {
        Direction::ALL.map(Action::Slide).into_iter().chain([Action::Undo, Action::Pass, Action::Resign])
    }

    fn written(self) -> &'static str {
        match self {
            Action::Slide(direction) => direction.letters(),
            Action::Undo => "undo",
            Action::Pass => "pass",
            Action::Resign => "resign",
        }
    }

    /// Why this map has no such action, if it has none.
    pub(crate) fn objection(self, map: &Map) -> Option<&'static str> {
        match self {
            Action::Slide(direction) if !map.directions().contains(&direction) => {
                Some("only Tatham's boards allow diagonal slides")
            }
            Action::Undo if map.players() > 1 => Some("only one-player maps allow undo"),
            _ => None,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.written())
    }
}

impl FromStr for Action {
    type Err = BadInput;

    /// Reads an action in any case. A direction may also be its word.
    fn from_str(typed: &str) -> Result<Action, BadInput> {
        let is_typed = |name: &str| name.eq_ignore_ascii_case(typed.trim());
        Action::all()
            .find(|action| is_typed(action.written()) || matches!(action, Action::Slide(way) if is_typed(way.word())))
            .ok_or_else(|| {
                BadInput::new(format!("\"{}\" is not a move", clipped(typed, 20)))
                    .mend("write U, D, L, R (on Tatham's boards also UL, UR, DL, DR), undo, pass or resign")
            })
    }
}

impl TryFrom<String> for Action {
    type Error = BadInput;

    fn try_from(typed: String) -> Result<Action, BadInput> {
        typed.parse()
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.written())
    }
}

impl JsonSchema for Action {
    fn schema_name() -> Cow<'static, str> {
        "Action".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A slide in a direction, an undo (one-player maps only), a pass or a resignation.",
            "type": "string",
            "enum": Action::all().collect::<Vec<_>>(),
        })
    }
}

/// An action and its player, as a list of moves has them: `2L`, or just `L` on a one-player map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who acts.
    pub seat: Seat,
    /// What they do.
    pub action: Action,
}

impl Move {
    /// Reads moves that are separated by spaces or commas. A mistake names its place in the list.
    pub fn parse_list(typed: &str, map: &Map) -> Result<Vec<Move>, BadInput> {
        let words = typed.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let parse = |(word, place)| {
            Move::parse(word, map).map_err(|mut mistake| {
                mistake.cause = format!("move {place} of the list: {}", mistake.cause);
                mistake
            })
        };
        words.zip(1usize..).map(parse).collect()
    }

    fn parse(word: &str, map: &Map) -> Result<Move, BadInput> {
        let (number, action) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
        let action: Action = action.parse()?;
        if let Some(objection) = action.objection(map) {
            return Err(BadInput::new(objection).mend(format!("take \"{action}\" out of the list")));
        }
        let players = map.players();
        match number.parse::<usize>() {
            Ok(number) if (1..=players).contains(&number) => Ok(Move { seat: Seat(number - 1), action }),
            _ if number.is_empty() && players == 1 => Ok(Move { seat: Seat(0), action }),
            _ if number.is_empty() => Err(BadInput::new(format!("\"{word}\" does not say whose move it is"))
                .mend(format!("put the player's number in front, like 2{action}"))),
            _ => Err(BadInput::new(format!("there is no player {}", clipped(number, 20)))
                .mend(format!("this map has {}, numbered from 1", counted(players, "player")))),
        }
    }

    /// The move as a list for this map has it.
    pub fn written(self, map: &Map) -> String {
        if map.players() == 1 { self.action.to_string() } else { format!("{}{}", self.seat.number(), self.action) }
    }
}
