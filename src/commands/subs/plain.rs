//! `wardroom subs play --plain`: the game line by line.

use std::time::Duration;

use anyhow::Result;
use wardroom_core::text::printable;
use wardroom_core::{Advice, Audience, Game, Referee, Replay, Seat, Seed};
use wardroom_session::Robots;
use wardroom_subs::{Action, Command, Handicap, Hint, Phase, Prompt, Reply, Setup, Subs, View, guide};
use wardroom_tui::{SubsOptions, SubsTerms};

use super::questions;
use crate::output;
use crate::plain::{self, Keyboard, Order, PlainGame, Reading, TextScreen, Wish};

/// Plays until the player leaves or input ends, and returns the last game. With `boards` the zones are drawn after every move.
pub(super) fn play(
    keyboard: &Keyboard,
    robots: &Robots<Subs>,
    given: &SubsOptions,
    seed: Seed,
    boards: bool,
) -> Result<Option<Replay<Subs>>> {
    let lobby = plain::open_lobby();
    output::say("SUBMARINE DOMINATION")?;
    let store = lobby.store().ok();
    let wish = if given.are_settled() {
        Wish::New
    } else {
        plain::offer_saved(keyboard, &lobby, robots, given.name.as_ref())?
    };
    let mut game = match wish {
        Wish::Continue(resumed) => resumed,
        Wish::Leave => return Ok(None),
        Wish::New => {
            let terms = match given.are_settled() {
                true => Some(SubsTerms::given(given, store)),
                false => questions::ask(keyboard, given, store, robots)?,
            };
            let Some(terms) = terms else { return Ok(None) };
            PlainGame::open(&lobby, robots, terms.setup()?, terms.seating(seed, Duration::ZERO))?
        }
    };
    let played = plain::play(&mut game, &mut SubsText { prompt: Prompt::default(), boards }, keyboard);
    let replay = game.close();
    played.map(|()| Some(replay))
}

struct SubsText {
    prompt: Prompt,
    boards: bool,
}

impl TextScreen<Subs> for SubsText {
    fn introduction(&self, Replay { setup, players, .. }: &Replay<Subs>) -> Option<String> {
        let (rules, opponent) = (setup.rules(), printable(&players[1]));
        let warning = if Handicap::of(&opponent).is_some() { ", which sees your board" } else { "" };
        let legend: Vec<_> =
            Subs::scene(setup).legend.iter().map(|key| format!("{} {}", key.shown, key.meaning)).collect();
        Some(format!(
            "\n{} {}, against {opponent}{warning}.\n{}\nOrders: help, random, undo, hint, board, resign, quit.",
            rules.set(),
            rules.size(),
            legend.join("   ")
        ))
    }

    fn narrates(&self) -> bool {
        false
    }

    fn board(&self, referee: &Referee<Subs>, seat: Seat) -> String {
        referee.frame(Audience::Seat(seat)).picture()
    }

    fn situation(&self, referee: &Referee<Subs>, seat: Seat) -> Option<String> {
        let frame = referee.frame(Audience::Seat(seat));
        Some(if !referee.view(seat).called.is_empty() {
            frame.status.text
        } else if self.boards || frame.phase == Phase::Over {
            format!("\n{}\n\n{}", frame.picture(), frame.caption)
        } else {
            format!("\n{}", frame.caption)
        })
    }

    fn prompt(&self, view: &View) -> String {
        format!("{}: ", self.prompt.question(view))
    }

    fn read(&mut self, view: &View, line: &str) -> Reading<Action> {
        let order = match self.prompt.read(view, line) {
            Reply::Refused(why) => return Err(why),
            Reply::Command(Command::Quit) => Order::Quit,
            Reply::Command(Command::Board) => Order::Board,
            Reply::Command(Command::Help) => Order::Help,
            Reply::Command(Command::Hint) => Order::Hint,
            reply => Order::Act(reply.actions()),
        };
        Ok((None, order))
    }

    fn help(&self, setup: &Setup) -> String {
        guide(setup.rules().set()).to_string()
    }

    fn advice(&self, advice: &Advice, view: &View) -> String {
        let chart = advice.detail::<Hint>().map(|hint| hint.picture(&view.enemy.rows) + "\n");
        chart.unwrap_or_default() + &advice.text
    }
}
