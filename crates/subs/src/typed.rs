//! The words, letters and numbers in a line that a person typed.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Direction;

/// What a person may ask for that is the front end's to carry out, not the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Show how to play.
    Help,
    /// Show the chance of a ship in each cell, and mark the game as assisted.
    Hint,
    /// Show both zones again.
    Board,
    /// Leave, keeping the game for later.
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// A lone letter, counted from 0.
    Letter(usize),
    Number(usize),
    Direction(Direction),
    Command(Command),
    Random,
    Undo,
    Resign,
    Move,
    Turn,
    Ready,
    Unreadable,
}

impl Token {
    /// The column, counted from 0, and the row's number that two tokens give in either order.
    pub(crate) fn column_and_row(a: Token, b: Token) -> Option<(usize, usize)> {
        match (a, b) {
            (Token::Letter(column), Token::Number(row)) | (Token::Number(row), Token::Letter(column)) => {
                Some((column, row))
            }
            _ => None,
        }
    }
}

/// More than the longest line that means anything.
const MAX_TOKENS: usize = 12;

/// Splits at separators, and wherever letters meet digits.
pub(crate) fn tokens(line: &str) -> Vec<Token> {
    let kind = |byte: u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit());
    line.split(|c: char| c.is_whitespace() || ",-.:;/\u{2013}\u{feff}".contains(c))
        .flat_map(|word| word.as_bytes().chunk_by(|&a, &b| kind(a) == kind(b)))
        .filter_map(token)
        .take(MAX_TOKENS)
        .collect()
}

fn token(run: &[u8]) -> Option<Token> {
    Some(match &run.to_ascii_lowercase()[..] {
        [letter @ b'a'..=b'z'] => Token::Letter((letter - b'a').into()),
        digits @ [b'0'..=b'9', ..] => {
            Token::Number(digits.iter().fold(0, |n: usize, d| n.saturating_mul(10).saturating_add((d - b'0').into())))
        }
        b"across" | b"right" | b"horizontal" | b">" => Token::Direction(Direction::Across),
        b"down" | b"vertical" => Token::Direction(Direction::Down),
        b"help" | b"?" => Token::Command(Command::Help),
        b"hint" | b"!" => Token::Command(Command::Hint),
        b"board" | b"map" => Token::Command(Command::Board),
        b"quit" | b"exit" => Token::Command(Command::Quit),
        b"random" | b"*" => Token::Random,
        b"undo" | b"back" | b"<" => Token::Undo,
        b"resign" | b"surrender" => Token::Resign,
        b"move" => Token::Move,
        b"turn" | b"rotate" => Token::Turn,
        b"ready" | b"done" | b"confirm" => Token::Ready,
        b"to" => return None,
        _ => Token::Unreadable,
    })
}
