//! The messages between the referee and a bot: one JSON object a line, whose one key says what it is.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wardroom_core::text::clipped;
use wardroom_core::{Fault, FaultKind, Game, Outcome, Seat, Seed};

use crate::changes::Change;
use crate::numbering::NumberedChanges;

/// The version of the protocol that this build speaks.
pub const PROTOCOL_VERSION: u32 = 1;

const MESSAGE_CHARS: usize = 400;
const DETAIL_CHARS: usize = 8000;
const QUOTED_CHARS: usize = 80;

/// From the referee, on a bot's standard input. A bot ignores the messages and fields that it does not know.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "Request")]
pub(crate) enum Request<'a, V> {
    /// The first message. The answer is `ready`.
    Hello {
        /// The newest version of the protocol that the referee speaks.
        protocol: u32,
        /// The name of the game.
        game: &'a str,
    },
    /// A game starts, or the bot takes over a seat in one. There is no answer.
    Begin {
        /// The bot's seat.
        seat: Seat,
        /// For all of the bot's randomness in this game. It is below 2^53, so every JSON reader holds it exactly.
        seed: u64,
    },
    /// The bot is to act. The answer is `action`.
    Act(Observation<'a, V>),
    /// The game is over. There is no answer.
    End {
        #[serde(flatten)]
        observation: Observation<'a, V>,
        /// How it ended.
        outcome: &'a Outcome,
    },
}

/// What the bot's seat may know now.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "Sight")]
pub(crate) enum Observation<'a, V> {
    /// The whole view.
    View(&'a V),
    /// How it differs from the last one. Only sent to a bot that asked for changes.
    Changes(&'a [Change]),
    /// The same, for the kit. It comes with the program, so this is no part of the promised protocol.
    #[schemars(skip)]
    KitChanges(NumberedChanges<'a>),
}

/// From a bot, on its standard output.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "Reply")]
pub(crate) enum Reply<A> {
    /// The answer to `hello`.
    Ready {
        /// The version of the protocol that the bot speaks.
        protocol: u32,
        /// Whether the bot takes `changes` in place of a whole `view`.
        #[serde(default)]
        changes: bool,
        /// Whether it is the kit, and takes them numbered.
        #[serde(default)]
        #[schemars(skip)]
        kit_changes: bool,
    },
    /// The answer to `act`.
    Action(A),
    /// Before any answer: a line for the bot's author about a mistake that is no fault.
    Warning(String),
    /// In place of any answer: the bot cannot go on, and says why.
    Fault {
        /// What sort of fault it is.
        kind: FaultKind,
        /// What happened, in a line.
        message: String,
        /// More for its author, such as a traceback.
        #[serde(default)]
        detail: String,
    },
}

impl<A: DeserializeOwned> Reply<A> {
    /// Reads a bot's line. A fault that the bot owns up to is an error like any other.
    pub(crate) fn read(line: &[u8]) -> Result<Reply<A>, Fault> {
        match serde_json::from_slice(line) {
            Ok(Reply::Fault { kind, message, detail }) => {
                Err(Fault::new(kind, first_line(&message)).with_detail(clipped(&detail, DETAIL_CHARS)))
            }
            Ok(Reply::Warning(text)) => Ok(Reply::Warning(first_line(&text))),
            Ok(reply) => Ok(reply),
            Err(error) => Err(refusal(line, &error)),
        }
    }
}

impl<V: Serialize> Request<'_, V> {
    pub(crate) fn line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("a game's types have only text keys");
        line.push(b'\n');
        line
    }
}

/// A player's seed as a bot gets it: in 53 bits, since JavaScript holds no longer whole number exactly.
pub fn bot_seed(seed: Seed) -> u64 {
    seed.0 >> (u64::BITS - f64::MANTISSA_DIGITS)
}

/// The first line to a bot.
pub(crate) fn hello(game: &str) -> Vec<u8> {
    let hello: Request<'_, ()> = Request::Hello { protocol: PROTOCOL_VERSION, game };
    hello.line()
}

fn first_line(text: &str) -> String {
    clipped(text.lines().next().unwrap_or_default(), MESSAGE_CHARS)
}

fn refusal(line: &[u8], error: &serde_json::Error) -> Fault {
    let quoted = clipped(String::from_utf8_lossy(line).trim(), QUOTED_CHARS);
    let reason = error.to_string();
    let reason = clipped(reason.rsplit_once(" at line ").map_or(&reason, |(reason, _)| reason), MESSAGE_CHARS);
    match serde_json::from_slice::<Reply<Value>>(line) {
        Ok(Reply::Action(Value::Null)) => {
            Fault::new(FaultKind::Illegal, "it answered with nothing in place of an action")
                .with_detail("In Python, a function that ends without `return` gives None.")
        }
        Ok(Reply::Action(action)) => {
            let action = clipped(&action.to_string(), QUOTED_CHARS);
            Fault::new(FaultKind::Illegal, format!("`{action}` is not an action of this game: {reason}"))
                .with_detail("The manual's page on the protocol shows each game's actions.")
        }
        _ => Fault::new(FaultKind::Protocol, format!("`{quoted}` is not a message: {reason}"))
            .with_detail("Standard output is for the protocol alone. Print to standard error."),
    }
}

/// The JSON schema of a line that the referee sends to a bot.
pub fn request_schema<G: Game>() -> Schema {
    SchemaSettings::default().for_serialize().into_generator().into_root_schema_for::<Request<'_, G::View>>()
}

/// The JSON schema of a line that a bot sends to the referee.
pub fn reply_schema<G: Game>() -> Schema {
    schemars::schema_for!(Reply<G::Action>)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind_of(line: &str) -> FaultKind {
        Reply::<u8>::read(line.as_bytes()).unwrap_err().kind
    }

    #[test]
    fn a_reply_may_have_spaces_a_windows_line_end_and_fields_from_the_future() {
        assert_eq!(Reply::read(b" { \"action\" : 7 }\r"), Ok(Reply::Action(7)));
        let ready = Reply::<u8>::read(br#"{"ready":{"protocol":1,"name":"x"}}"#);
        assert_eq!(ready, Ok(Reply::Ready { protocol: 1, changes: false, kit_changes: false }));
    }

    #[test]
    fn a_wrong_action_is_illegal_and_a_wrong_message_breaks_the_protocol() {
        assert_eq!(kind_of(r#"{"action":"seven"}"#), FaultKind::Illegal);
        for line in ["", "7", "hello", r#"{"move":7}"#, r#"{"action":7"#, r#"{"action":7}{"action":7}"#] {
            assert_eq!(kind_of(line), FaultKind::Protocol, "{line}");
        }
    }

    #[test]
    fn a_wrong_action_is_quoted_as_its_author_wrote_it() {
        let message = |line: &str| Reply::<u8>::read(line.as_bytes()).unwrap_err().message;
        assert!(message(r#"{"action":"C7"}"#).starts_with(r#"`"C7"` is not an action"#));
        assert!(message(r#"{"action":null}"#).contains("answered with nothing"));
    }

    #[test]
    fn no_damaged_line_gives_a_panic_or_a_long_message() {
        let long = "é".repeat(20_000);
        let fault = format!(r#"{{"fault":{{"kind":"crash","message":"{long}","detail":"{long}"}}}}"#);
        let lines = [fault, format!(r#"{{"{long}":1}}"#), format!(r#"{{"action":{}"#, "[".repeat(9000))];
        let mut rng = Seed(5).rng();
        for _ in 0..100 {
            let mut line = rng.pick(&lines).unwrap().clone().into_bytes();
            for _ in 0..rng.below(3) {
                line[rng.below(40)] = rng.bits() as u8;
            }
            let fault = Reply::<u8>::read(&line).unwrap_err();
            assert!(fault.message.chars().count() < 600 && fault.detail.chars().count() <= DETAIL_CHARS);
        }
    }
}
