//! Inertia line by line: the course's text interface.

use std::cell::OnceCell;

use wardroom_core::text::clipped;
use wardroom_core::{Advice, Game, Referee, Replay, Seat};
use wardroom_inertia::{Action, Award, Briefing, DEFAULT_ROBOT, Inertia, Map, Progress, Review, View};
use wardroom_session::Session;
use wardroom_store::Store;

use super::Symbols;
use crate::plain::{Order, Reading, TextScreen};

/// A prefix means the first word here that has it, so `u` is up and `r` is right, as in the course's game.
const WORDS: [&str; 12] =
    ["board", "up", "down", "left", "right", "undo", "quit", "hint", "help", "?", "robot", "human"];

pub(super) struct InertiaText {
    map: Map,
    symbols: Symbols,
    warns: bool,
    /// It may take a search, which a game among robots has no use for.
    briefing: OnceCell<Briefing>,
}

impl InertiaText {
    pub(super) fn new(map: Map, symbols: Symbols, warns: bool) -> InertiaText {
        InertiaText { map, symbols, warns, briefing: OnceCell::new() }
    }

    fn briefing(&self) -> &Briefing {
        self.briefing.get_or_init(|| Briefing::of(&self.map))
    }
}

impl TextScreen<Inertia> for InertiaText {
    fn introduction(&self, _: &Replay<Inertia>) -> Option<String> {
        (self.map.players() > 1)
            .then(|| "Each player is drawn as its number. Robots move once after each of your moves.".into())
    }

    fn warns(&self) -> bool {
        self.warns
    }

    fn offers_rematch(&self) -> bool {
        false
    }

    fn board(&self, referee: &Referee<Inertia>, _: Seat) -> String {
        let mut drawn = referee.state().drawn(self.symbols.of_tiles());
        drawn.extend(self.briefing().par.map(|par| format!("  Par: {par}")));
        let mut rows: Vec<Vec<char>> = drawn.lines().map(|row| row.chars().collect()).collect();
        for (number, player) in (1..=9).zip(referee.state().figures()).filter(|_| self.map.players() > 1) {
            if let Some((cell, digit)) = player.cell().zip(char::from_digit(number, 10)) {
                rows[cell.row][cell.col] = digit;
            }
        }
        rows.iter().map(|row| format!("\n{}", String::from_iter(row))).collect()
    }

    fn situation(&self, referee: &Referee<Inertia>, seat: Seat) -> Option<String> {
        Some(self.board(referee, seat))
    }

    fn prompt(&self, _: &View) -> String {
        format!("up, down, left, right, {}help or quit> ", if self.map.players() == 1 { "undo, hint, " } else { "" })
    }

    fn read(&mut self, _: &View, line: &str) -> Reading<Action> {
        read(line, &self.map)
    }

    fn help(&self, map: &Map) -> String {
        help(map, self.symbols.of_tiles())
    }

    fn award(&self, session: &Session<Inertia>, store: Option<&Store>) -> Option<String> {
        let (place, outcome) =
            session.look(|state| (state.seating.places[0].clone(), state.live.referee().outcome().cloned()));
        let person = place.person?;
        let moves = outcome.filter(|outcome| !outcome.winners.is_empty())?.turns[0];
        let wins = store.and_then(|store| store.solo_wins(person.owner(), Inertia::NAME).ok());
        let mut progress = Progress::default();
        for win in wins.unwrap_or_default() {
            progress.add_win(&win.variant, win.turns, win.assisted, &win.played_at);
        }
        let Award { stars, goal, share, .. } = self.briefing().award(moves, place.assisted, &progress)?;
        let mut lines = vec![format!("Stars: {} of 3.", stars.count())];
        lines.extend(goal);
        lines.extend(share.map(|line| format!("To share: {line}")));
        lines.extend(self.briefing().next.map(|next| format!("The next puzzle is {next}.")));
        Some(lines.join("\n"))
    }

    fn advice(&self, advice: &Advice, _: &View) -> String {
        let Some(Review { played, best, text, .. }) = advice.detail() else { return advice.text.clone() };
        let written = |actions: &[Action]| actions.iter().map(|action| format!(" {action}")).collect::<String>();
        let best = best.as_ref().map(|route| route.moves.iter().copied().map(Action::Slide).collect::<Vec<_>>());
        format!(
            "{text}\nYours:{}{}",
            written(played),
            best.map(|best| format!("\nBest: {}", written(&best))).unwrap_or_default()
        )
    }
}

/// Reads an order, and the player's number if one stands before it. An empty line asks for the board.
fn read(line: &str, map: &Map) -> Reading<Action> {
    let line = line.trim();
    let (number, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
    let seat = match number.parse::<usize>() {
        _ if number.is_empty() => None,
        Ok(number) if (1..=map.players()).contains(&number) => Some(Seat(number - 1)),
        _ => return Err(format!("There is no player {}.", clipped(number, 20))),
    };
    let (word, argument) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
    let word = WORDS.into_iter().find(|known| known.starts_with(&word.to_lowercase())).unwrap_or(word);
    let order = match (word, argument.trim()) {
        ("board", "") => Order::Board,
        ("quit", "") => Order::Quit,
        ("hint", "") => Order::Hint,
        ("help" | "?", "") => Order::Help,
        ("human", "") => Order::TakeBack,
        ("robot", "") => Order::HandOver(DEFAULT_ROBOT.to_owned()),
        ("robot", robot) => Order::HandOver(robot.to_owned()),
        (action, "") if let Ok(action) = action.parse() => Order::Act(vec![action]),
        _ => return Err(format!("\"{}\" is not a command. Type one at a time, or help.", clipped(line, 30))),
    };
    Ok((seat, order))
}

fn help(map: &Map, symbol: fn(wardroom_inertia::Tile) -> char) -> String {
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
    use wardroom_inertia::Direction;

    use super::*;

    fn typed(line: &str) -> Reading<Action> {
        read(line, &Map::parse("1\n3\n\nPGP").unwrap())
    }

    #[test]
    fn any_prefix_in_any_case_is_enough() {
        let slide = |direction| Ok((None, Order::Act(vec![Action::Slide(direction)])));
        assert_eq!(typed("u"), slide(Direction::Up));
        assert_eq!(typed(" RiG "), slide(Direction::Right));
        assert_eq!(typed("ul"), slide(Direction::UpLeft));
        assert_eq!(typed("Un"), Ok((None, Order::Act(vec![Action::Undo]))));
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
        assert_eq!(typed("resign"), Ok((None, Order::Act(vec![Action::Resign]))));
    }
}
