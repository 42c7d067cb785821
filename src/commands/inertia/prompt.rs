//! What can be typed at the prompt of a `--plain` game.

use wardroom_core::Seat;
use wardroom_core::text::clipped;
use wardroom_inertia::{Action, DEFAULT_ROBOT, Direction, Map};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Act(Action),
    Hint,
    HandOver(String),
    TakeBack,
    Board,
    Help,
    Quit,
}

/// A prefix means the first word here that has it, so `u` is up and `r` is right, as in the course's game.
const WORDS: [(&str, Order); 12] = [
    ("board", Order::Board),
    ("up", Order::Act(Action::Slide(Direction::Up))),
    ("down", Order::Act(Action::Slide(Direction::Down))),
    ("left", Order::Act(Action::Slide(Direction::Left))),
    ("right", Order::Act(Action::Slide(Direction::Right))),
    ("undo", Order::Act(Action::Undo)),
    ("quit", Order::Quit),
    ("hint", Order::Hint),
    ("help", Order::Help),
    ("?", Order::Help),
    ("robot", Order::HandOver(String::new())),
    ("human", Order::TakeBack),
];

/// Reads an order, and the player's number if one stands before it. An empty line asks for the board.
pub(super) fn read(line: &str, map: &Map) -> Result<(Option<Seat>, Order), String> {
    let line = line.trim();
    let (number, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
    let seat = match number.parse::<usize>() {
        _ if number.is_empty() => None,
        Ok(number) if (1..=map.players()).contains(&number) => Some(Seat(number - 1)),
        _ => return Err(format!("There is no player {}.", clipped(number, 20))),
    };
    let (word, argument) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
    let by_prefix =
        WORDS.into_iter().find(|(known, _)| known.starts_with(&word.to_lowercase())).map(|(_, order)| order);
    match (by_prefix.or_else(|| word.parse().ok().map(Order::Act)), argument.trim()) {
        (Some(Order::HandOver(_)), "") => Ok((seat, Order::HandOver(DEFAULT_ROBOT.to_owned()))),
        (Some(Order::HandOver(_)), robot) => Ok((seat, Order::HandOver(robot.to_owned()))),
        (Some(order), "") => Ok((seat, order)),
        _ => Err(format!("\"{}\" is not a command. Type one at a time, or help.", clipped(line, 30))),
    }
}

/// The prompt, which names the usual commands.
pub(super) fn text(map: &Map) -> &'static str {
    if map.players() == 1 {
        "up, down, left, right, undo, hint, help or quit> "
    } else {
        "up, down, left, right, help or quit> "
    }
}

pub(super) fn help(map: &Map, symbol: fn(wardroom_inertia::Tile) -> char) -> String {
    use wardroom_inertia::Tile::{Gem, Life, Mine, Player, Stop, Wall};
    let [player, gem, wall, stop, mine, life] = [Player, Gem, Wall, Stop, Mine, Life].map(symbol);
    let mut lines = vec![
        format!("{player} player, {gem} gem, {wall} wall, {stop} stop, {mine} mine, {life} extra life."),
        "up, down, left, right: slide until something stops you. The first letters of a command are enough.".into(),
    ];
    if map.directions().len() > 4 {
        lines.push("ul, ur, dl, dr: slide diagonally.".into());
    }
    lines.push(if map.players() == 1 {
        "undo: take a move back. hint: ask the solver.".into()
    } else {
        "Put a player's number first to speak for that player, like 2 left or 2 robot.".into()
    });
    lines.push("robot, or robot NAME: hand a player to a robot. human: take it back.".into());
    lines.push("board: show the board again. resign, in full: give up. quit: leave.".into());
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(line: &str) -> Result<(Option<Seat>, Order), String> {
        read(line, &Map::parse("1\n3\n\nPGP").unwrap())
    }

    #[test]
    fn any_prefix_in_any_case_is_enough() {
        let slide = |direction| Ok((None, Order::Act(Action::Slide(direction))));
        assert_eq!(typed("u"), slide(Direction::Up));
        assert_eq!(typed(" RiG "), slide(Direction::Right));
        assert_eq!(typed("ul"), slide(Direction::UpLeft));
        assert_eq!(typed("Un"), Ok((None, Order::Act(Action::Undo))));
        assert_eq!(typed("Q"), Ok((None, Order::Quit)));
    }

    #[test]
    fn a_number_names_the_player() {
        assert_eq!(typed("2l"), typed("2 left"));
        assert_eq!(typed("2 robot greedy"), Ok((Some(Seat(1)), Order::HandOver("greedy".into()))));
        assert_eq!(typed("3 left"), Err("There is no player 3.".into()));
    }

    #[test]
    fn nobody_resigns_by_a_slip() {
        assert!(typed("res").is_err() && typed("up up").is_err());
        assert_eq!(typed("resign"), Ok((None, Order::Act(Action::Resign))));
    }
}
