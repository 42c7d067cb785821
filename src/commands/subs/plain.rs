//! `wardroom subs play --plain`: the game line by line.

use std::time::Duration;

use anyhow::{Result, bail};
use wardroom_core::text::printable;
use wardroom_core::{Audience, Failure, Game, Playable, Replay, Seat, Seed};
use wardroom_lounge::{Lounge, Robots, Seating, Sitting};
use wardroom_store::ScoreFilter;
use wardroom_subs::{Command, Frame, Handicap, Phase, Prompt, Reply, Setup, Subs, View, guide, hint};
use wardroom_tui::{SubsOptions, SubsTerms};

use super::questions;
use crate::output;
use crate::saved::{self, Wish};
use crate::typing::Keyboard;

const PLAYER: Seat = Seat(0);
const ENEMY: Seat = Seat(1);
const SCORES_SHOWN: u32 = 10;

pub(super) struct Plain {
    pub(super) keyboard: Keyboard,
    pub(super) lounge: Lounge,
    pub(super) robots: Robots<Subs>,
    /// Whether the zones are drawn after every move.
    pub(super) boards: bool,
}

impl Plain {
    /// Plays until the player leaves or input ends, and returns the last game.
    pub(super) fn play(&self, seed: Seed, given: &SubsOptions) -> Result<Option<Replay<Subs>>> {
        if let Err(why) = self.lounge.store() {
            output::notice(format_args!("{why}\nYou can play, but nothing will be saved."));
        }
        output::say("SUBMARINE DOMINATION")?;
        let Some(mut sitting) = self.first_game(seed, given)? else { return Ok(None) };
        let mut games = 1;
        loop {
            let again = self.battle(&sitting)? && self.wants_another(&sitting)?;
            let (replay, seating) = (sitting.replay(), sitting.look(|sight| sight.seating.clone()));
            sitting.close();
            if !again {
                return Ok(Some(replay));
            }
            sitting = self.open(replay.setup, seating.rematch(seed.numbered(games)))?;
            games += 1;
        }
    }

    fn first_game(&self, seed: Seed, given: &SubsOptions) -> Result<Option<Sitting<Subs>>> {
        let store = self.lounge.store().ok();
        let mut terms = given.are_settled().then(|| SubsTerms::given(given, store));
        if terms.is_none() {
            let resume = |stored: &_| self.lounge.resume(stored, self.robots.clone(), |_, _| ());
            terms = match saved::offer::<Subs, _>(&self.keyboard, &self.lounge, given.name.as_ref(), resume)? {
                Wish::Continue(resumed) => return Ok(Some(resumed)),
                Wish::New => questions::ask(&self.keyboard, given, store, &self.robots)?,
                Wish::Leave => None,
            };
        }
        terms.map(|terms| self.open(terms.setup()?, terms.seating(seed, Duration::ZERO))).transpose()
    }

    fn open(&self, setup: Setup, seating: Seating) -> Result<Sitting<Subs>> {
        Ok(self.lounge.open(setup, seating, self.robots.clone(), |_, _| ())?)
    }

    /// Plays one game, and returns whether it reached its end.
    fn battle(&self, sitting: &Sitting<Subs>) -> Result<bool> {
        introduce(sitting)?;
        let mut warned_of_saving = false;
        loop {
            wait_for_the_enemy(sitting)?;
            let (view, frame, unsaved) = sitting.look(|sight| {
                let referee = sight.live.referee();
                (referee.view(PLAYER), referee.frame(Audience::Seat(PLAYER)), sight.unsaved.map(ToString::to_string))
            });
            if let Some(why) = unsaved.as_ref().filter(|_| !std::mem::replace(&mut warned_of_saving, true)) {
                output::notice(format_args!("This game is not being saved: {why}"));
            }
            self.show(&view, &frame)?;
            if frame.phase == Phase::Over {
                return Ok(true);
            }
            if !take_an_order(&self.keyboard, sitting, &view, &frame)? {
                if sitting.look(|sight| sight.is_saved()) {
                    output::say("The game is saved. `wardroom subs play --plain` offers it again.")?;
                }
                return Ok(false);
            }
        }
    }

    fn show(&self, view: &View, frame: &Frame) -> Result<()> {
        if !view.called.is_empty() {
            return output::say(&frame.status.text);
        }
        if self.boards || frame.phase == Phase::Over {
            output::say(format_args!("\n{}", frame.picture()))?;
        }
        output::say(format_args!("\n{}", frame.caption))
    }

    fn wants_another(&self, sitting: &Sitting<Subs>) -> Result<bool> {
        self.show_scores(&sitting.replay().setup)?;
        while let Some(typed) = self.keyboard.answer_to("\nN for a new game, X to leave")? {
            match typed.to_lowercase().as_str() {
                "n" => return Ok(true),
                "x" | "quit" | "exit" => break,
                _ => {}
            }
        }
        Ok(false)
    }

    fn show_scores(&self, setup: &Setup) -> Result<()> {
        let Ok(store) = self.lounge.store() else { return Ok(()) };
        let variant = Subs::variant(setup);
        let filter = ScoreFilter {
            game: Some(Subs::NAME),
            variant: Some(&variant.name),
            limit: Some(SCORES_SHOWN),
            ..ScoreFilter::default()
        };
        let Ok(scores) = store.scores(filter).inspect_err(|why| output::notice(why)) else { return Ok(()) };
        let rows = scores.into_iter().map(|score| {
            let result =
                format!("{}{}", if score.won { "won" } else { "lost" }, if score.assisted { ", assisted" } else { "" });
            [
                score.name,
                score.size.map(|size| size.to_string()).unwrap_or_default(),
                score.opponent,
                score.turns.to_string(),
                result,
            ]
        });
        let table = output::columns(["Name", "Size", "Opponent", ">Turns", "Result"], rows);
        output::say(format_args!("\nThe latest games of {}:\n{table}", variant.name))
    }
}

fn introduce(sitting: &Sitting<Subs>) -> Result<()> {
    let Replay { setup, players, .. } = sitting.replay();
    let (rules, opponent) = (setup.rules(), &players[ENEMY.0]);
    let warning = if Handicap::of(opponent).is_some() { ", which sees your board" } else { "" };
    output::say(format_args!("\n{} {}, against {}{warning}.", rules.set(), rules.size(), printable(opponent)))?;
    let legend: Vec<_> =
        Subs::scene(&setup).legend.iter().map(|key| format!("{} {}", key.symbol, key.meaning)).collect();
    output::say(format_args!("{}\nOrders: help, random, undo, hint, board, resign, quit.", legend.join("   ")))
}

fn wait_for_the_enemy(sitting: &Sitting<Subs>) -> Result<()> {
    sitting.wait_until(|live| !live.awaits(ENEMY) || live.failure(ENEMY).is_some());
    match sitting.look(|sight| sight.live.failure(ENEMY).cloned()) {
        Some(Failure::Host(trouble)) => bail!("the opponent cannot play: {trouble}"),
        Some(Failure::Fault(fault)) => output::notice(format_args!("The opponent failed: {fault}\n{}", fault.detail)),
        None => {}
    }
    Ok(())
}

/// Asks until the player has acted, and returns false if they leave instead.
fn take_an_order(keyboard: &Keyboard, sitting: &Sitting<Subs>, view: &View, frame: &Frame) -> Result<bool> {
    let mut prompt = Prompt::default();
    while let Some(typed) = keyboard.answer_to(prompt.question(view))? {
        match prompt.read(view, &typed) {
            Reply::Act(action) => match sitting.act(PLAYER, action) {
                Ok(()) => return Ok(true),
                Err(illegal) => output::say(format_args!("Impossible, Commander: {illegal}."))?,
            },
            Reply::Refused(why) => output::say(why)?,
            Reply::Command(Command::Quit) => break,
            Reply::Command(Command::Board) => output::say(frame.picture())?,
            Reply::Command(Command::Help) => output::say(guide(view.rules.set()))?,
            Reply::Command(Command::Hint) => {
                sitting.mark_assisted(PLAYER);
                let hint = hint(view);
                output::say(format_args!("{}\n{}", hint.picture(&view.enemy.rows), hint.text))?;
            }
            _ => {}
        }
    }
    Ok(false)
}
