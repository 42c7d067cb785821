//! A live game told line by line: the course's text interface, and the commentary on a game among robots.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use anyhow::Result;
use wardroom_core::{Audience, Deadline, Failure, Game, Replay, Seat, Stop};
use wardroom_inertia::{Action, CHECK_BUDGET, Inertia, Map, Review, State, Verdict, Winnable};
use wardroom_lounge::{Lounge, Robots, Seating, Sight, Sitting};
use wardroom_store::{Best, Name, ScoreFilter};
use wardroom_table::Change;

use super::Symbols;
use super::prompt::{self, Order};
use crate::output;
use crate::saved::{self, Wish};
use crate::typing::{GLANCE, Keyboard, Typed};

/// The longest that a hint or the best route keeps the player waiting.
const THINKING_TIME: Duration = Duration::from_secs(1);
const BESTS_SHOWN: u32 = 10;

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) symbols: Symbols,
    /// Whether a lone player is told of a dead end.
    pub(super) warns: bool,
    /// Whether each move is told.
    pub(super) narrates: bool,
}

pub(super) struct Plain {
    sitting: Sitting<Inertia>,
    lounge: Lounge,
    map: Map,
    style: Style,
    stop: Stop,
    /// A caption for each move, if they are told.
    news: Receiver<Option<String>>,
}

impl Plain {
    pub(super) fn open(
        lounge: Lounge,
        map: Map,
        seating: Seating,
        robots: Robots<Inertia>,
        style: Style,
        stop: Stop,
    ) -> Result<Plain> {
        let (tell, news) = channel();
        let sitting = lounge.open(map.clone(), seating, robots, narrator(style, tell))?;
        Ok(Plain { sitting, lounge, map, style, stop, news })
    }

    /// Asks which saved game to continue, if there are any.
    pub(super) fn offer_saved(
        keyboard: &Keyboard,
        lounge: &Lounge,
        name: Option<&Name>,
        robots: &Robots<Inertia>,
        style: Style,
        stop: &Stop,
    ) -> Result<Wish<Plain>> {
        saved::offer::<Inertia, _>(keyboard, lounge, name, |stored| {
            let (tell, news) = channel();
            let sitting = lounge.resume(stored, robots.clone(), narrator(style, tell))?;
            Ok(Plain { map: sitting.replay().setup, sitting, lounge: lounge.clone(), style, stop: stop.clone(), news })
        })
    }

    /// Tells a game among robots until it ends.
    pub(super) fn watch(&self) -> Result<()> {
        while !self.stop.is_requested()
            && !self.sitting.look(|sight| sight.live.is_over() || sight.live.awaits_a_person())
        {
            self.news.recv_timeout(GLANCE).ok().flatten().map(output::say).transpose()?;
            self.tell_news()?;
        }
        self.tell_news()?;
        match self.failures().into_iter().find(|(_, failure)| matches!(failure, Failure::Host(_))) {
            Some((_, trouble)) => Err(trouble.into()),
            None => Ok(()),
        }
    }

    /// Takes orders until the game ends, the player quits, or input runs out.
    pub(super) fn converse(&mut self, keyboard: &Keyboard) -> Result<()> {
        let verdict = Verdict::of(&self.map, &CHECK_BUDGET);
        if verdict.winnable == Winnable::No {
            output::say(verdict.text)?;
            self.style.warns = false;
        }
        self.show_board()?;
        while let Some(line) = self.next_line(keyboard)? {
            match prompt::read(&line, &self.map) {
                Ok((_, Order::Quit)) => break,
                Ok((seat, order)) => self.obey(seat, order)?,
                Err(complaint) => output::say(complaint)?,
            }
        }
        if !self.is_over() {
            let is_saved = self.sitting.look(|sight| sight.is_saved());
            let note = "The game is saved. `wardroom inertia play --plain` offers it again.";
            return if is_saved { output::say(note) } else { Ok(()) };
        }
        if self.map.players() == 1 {
            self.show_review()?;
        }
        self.show_bests()
    }

    /// Leaves the game, having passed on whatever went wrong with it.
    pub(super) fn close(self) -> Replay<Inertia> {
        for (seat, failure) in self.failures() {
            if let Failure::Fault(fault) = failure {
                output::notice(format!("player {} forfeited: {fault}\n{}", seat.number(), fault.detail).trim_end());
            }
        }
        self.sitting.look(|sight| sight.unsaved.map(ToString::to_string)).into_iter().for_each(output::notice);
        let replay = self.sitting.replay();
        self.sitting.close();
        replay
    }

    /// Prompts, and tells the robots' moves until a line comes. `None` when there is nothing more to ask.
    fn next_line(&self, keyboard: &Keyboard) -> Result<Option<String>> {
        if self.is_over() {
            return self.tell_news().map(|()| None);
        }
        output::prompt(prompt::text(&self.map))?;
        let mut is_at_the_prompt = true;
        loop {
            let typed = keyboard.glance()?;
            let is_over = self.is_over();
            for caption in self.news.try_iter().flatten() {
                output::say(if std::mem::take(&mut is_at_the_prompt) { format!("\n{caption}") } else { caption })?;
            }
            match typed {
                _ if is_over => return self.show_board().map(|()| None),
                Typed::Line(line) => return Ok(Some(line)),
                Typed::NotYet => {}
                Typed::NoMore => return output::say("").map(|()| None),
            }
        }
    }

    fn obey(&self, seat: Option<Seat>, order: Order) -> Result<()> {
        let wants_a_robots_seat = order == Order::TakeBack;
        match (order, seat.or_else(|| self.only_seat(wants_a_robots_seat))) {
            (Order::Board | Order::Quit, _) => self.show_board(),
            (Order::Help, _) => output::say(prompt::help(&self.map, self.style.symbols.of_tiles())),
            (Order::Hint, _) => self.show_hint(),
            (_, None) => output::say("Which player? Put its number first, like 2 left."),
            (Order::Act(action), Some(seat)) => self.act(seat, action),
            (Order::HandOver(robot), Some(seat)) => match self.sitting.hand_over(seat, &robot) {
                Ok(()) => output::say(format_args!(
                    "The robot {robot} has player {}. Type human to take it back.",
                    seat.number()
                )),
                Err(mistake) => output::say(mistake),
            },
            (Order::TakeBack, Some(seat)) => {
                self.sitting.take_back(seat);
                self.tell_news()?;
                output::say(format_args!("You have player {}.", seat.number()))
            }
        }
    }

    /// The seat that an order without a number must mean.
    fn only_seat(&self, has_robot: bool) -> Option<Seat> {
        let seats = Seat::all(self.map.players());
        let fitting: Vec<_> = self.sitting.look(|sight| {
            seats.filter(|&seat| sight.live.awaits(seat) && sight.live.has_robot(seat) == has_robot).collect()
        });
        match fitting[..] {
            [seat] => Some(seat),
            _ => (self.map.players() == 1).then_some(Seat(0)),
        }
    }

    fn act(&self, seat: Seat, action: Action) -> Result<()> {
        if let Err(illegal) = self.sitting.act(seat, action) {
            return output::say(format_args!("Not now: {illegal}."));
        }
        self.tell_news()?;
        self.show_board()?;
        if self.style.warns
            && !self.is_over()
            && let Some(warning) = self.state().view(seat).warning(&CHECK_BUDGET)
        {
            output::say(format_args!("Warning: {warning}"))?;
        }
        Ok(())
    }

    fn show_hint(&self) -> Result<()> {
        let hint = self.state().view(Seat(0)).hint(&self.thinking_time());
        if hint.action.is_some() {
            self.sitting.mark_assisted(Seat(0));
        }
        output::say(hint.text)
    }

    fn show_review(&self) -> Result<()> {
        let Review { played, best, text, .. } = Review::of(&self.sitting.replay(), &self.thinking_time());
        output::say(format_args!("\n{text}"))?;
        let best = best.map(|route| ("Best: ", route.moves.into_iter().map(Action::Slide).collect()));
        for (title, actions) in [("Yours:", played)].into_iter().chain(best) {
            output::say(actions.iter().fold(title.to_owned(), |line, action| line + " " + &action.to_string()))?;
        }
        Ok(())
    }

    fn show_bests(&self) -> Result<()> {
        let Ok(store) = self.lounge.store() else { return Ok(()) };
        let filter = ScoreFilter {
            game: Some(Inertia::NAME),
            variant: Some(self.map.name()),
            limit: Some(BESTS_SHOWN),
            ..ScoreFilter::default()
        };
        let bests = store.bests(filter).inspect_err(|why| output::notice(why)).unwrap_or_default();
        let row = |best: Best| {
            let name = best.name + if best.assisted { " (assisted)" } else { "" };
            Some([name, best.fewest_turns?.to_string(), best.most_points?.to_string(), best.opponent])
        };
        let rows: Vec<_> = bests.into_iter().filter_map(row).collect();
        if rows.is_empty() {
            return Ok(());
        }
        let rivals = if self.map.players() == 1 { "" } else { "Against" };
        let table = output::columns(["Player", ">Fewest moves", ">Best score", rivals], rows);
        output::say(format_args!("\nThe best wins on {}:\n{table}", self.map.name()))
    }

    fn show_board(&self) -> Result<()> {
        output::say(format_args!("\n{}", self.state().drawn(self.style.symbols.of_tiles())))
    }

    fn tell_news(&self) -> Result<()> {
        self.news.try_iter().flatten().try_for_each(output::say)
    }

    fn thinking_time(&self) -> Deadline {
        Deadline::after(THINKING_TIME).or_stop(self.stop.clone())
    }

    fn failures(&self) -> Vec<(Seat, Failure)> {
        let seats = Seat::all(self.map.players());
        self.sitting.look(|sight| seats.filter_map(|seat| Some((seat, sight.live.failure(seat)?.clone()))).collect())
    }

    fn state(&self) -> State {
        self.sitting.look(|sight| sight.live.referee().state().clone())
    }

    fn is_over(&self) -> bool {
        self.sitting.look(|sight| sight.live.is_over())
    }
}

fn narrator(style: Style, tell: Sender<Option<String>>) -> impl FnMut(&Sight<'_, Inertia>, Change) + Send + 'static {
    move |sight, change| {
        if change == Change::Step {
            // Nobody listens any more once the player has left.
            let _ = tell.send(style.narrates.then(|| sight.live.referee().frame(Audience::Spectator).caption));
        }
    }
}
