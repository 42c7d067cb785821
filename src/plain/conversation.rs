//! From typed lines to calls on a session, and from the session to text.

use anyhow::Result;
use wardroom_core::text::printable;
use wardroom_core::{Audience, Playable, Referee, Seat};
use wardroom_session::{LOCAL, Sealed, Search, SessionError, Stage};
use wardroom_store::Best;

use super::game::PlainGame;
use super::keyboard::{Keyboard, Typed};
use super::screen::{Order, TextScreen};
use crate::output;

const RECORDS_SHOWN: usize = 10;

/// Plays a game and any rematches, until the player leaves or input ends. `game` is then the last of them.
pub(crate) fn play<G: Playable>(
    game: &mut PlainGame<G>,
    screen: &mut dyn TextScreen<G>,
    keyboard: &Keyboard,
) -> Result<()> {
    let mut conversation = Conversation { game, screen, keyboard };
    while conversation.play_to_the_end()? && conversation.wants_another()? {
        conversation.game.play_again()?;
    }
    Ok(())
}

fn say_if_any(text: Option<String>) -> Result<()> {
    text.map_or(Ok(()), output::say)
}

/// A game, and what it is played through.
struct Conversation<'a, G: Playable> {
    game: &'a mut PlainGame<G>,
    screen: &'a mut dyn TextScreen<G>,
    keyboard: &'a Keyboard,
}

impl<G: Playable> Conversation<'_, G> {
    /// Returns false if the player leaves first.
    fn play_to_the_end(&mut self) -> Result<bool> {
        say_if_any(self.screen.introduction(&self.game.session.replay()))?;
        let mut shown = None;
        loop {
            let session = &self.game.session;
            if session.look(|state| !state.seats_in_play().is_empty()) {
                session.wait_until(|live| !live.awaits_a_robot());
            }
            let (position, stage) =
                session.look(|state| (Some((state.live.steps(), state.seats_in_play())), state.stage()));
            self.game.tell_news(self.screen.narrates())?;
            if shown != position {
                shown = position;
                self.show_situation()?;
            }
            if stage == Stage::Over {
                return Ok(true);
            }
            match self.next_line()? {
                Typed::Line(line) if self.obey(&line)? => {}
                Typed::NotYet => {}
                _ if self.game.session.look(|state| state.is_saved()) => {
                    return output::say("The game is saved. Playing with --plain offers it again.").map(|()| false);
                }
                _ => return Ok(false),
            }
        }
    }

    fn seat(&self) -> Seat {
        self.game.session.look(|state| state.seat_of(LOCAL)).unwrap_or(Seat(0))
    }

    fn view(&self) -> G::View {
        let seat = self.seat();
        self.game.session.look(|state| state.live.referee().view(seat))
    }

    fn show_situation(&self) -> Result<()> {
        let (session, seat) = (&self.game.session, self.seat());
        let (situation, is_start) =
            session.look(|state| (self.screen.situation(state.live.referee(), seat), state.live.steps() == 0));
        say_if_any(situation)?;
        let search = session.warning(seat).filter(|_| is_start || self.screen.warns());
        let warning = search.and_then(|search| search(self.keyboard.stop()));
        say_if_any(warning.map(|warning| format!("Warning: {warning}")))
    }

    /// Prompts and waits for a line. While robots alone are playing it tells their moves, and stops waiting at the end.
    fn next_line(&mut self) -> Result<Typed> {
        output::prompt(self.screen.prompt(&self.view()))?;
        let mut is_at_the_prompt = true;
        loop {
            match self.keyboard.poll()? {
                Typed::NotYet => {}
                typed => return Ok(typed),
            }
            let is_over = self.game.session.look(|state| state.live.is_over());
            for caption in self.game.captions.try_iter().filter(|_| self.screen.narrates()) {
                output::say(if std::mem::take(&mut is_at_the_prompt) { format!("\n{caption}") } else { caption })?;
            }
            if is_over {
                return Ok(Typed::NotYet);
            }
        }
    }

    /// Returns false if the order is to leave.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let (view, own_seat) = (self.view(), self.seat());
        let (seat, order) = match self.screen.read(&view, line) {
            Ok(reading) => reading,
            Err(complaint) => return output::say(complaint).map(|()| true),
        };
        let (session, seat) = (&self.game.session, seat.or_else(|| self.only_seat(order == Order::TakeBack)));
        let answer = match (order, seat) {
            (Order::Quit, _) => return Ok(false),
            (Order::Board, _) => Ok(session.look(|state| self.screen.board(state.live.referee(), own_seat))),
            (Order::Help, _) => Ok(self.screen.help(&self.game.setup())),
            (Order::Hint, _) => self.advise(session.hint(own_seat)).map(|(words, _)| words),
            (_, None) => Ok("Which player? Put its number first.".to_owned()),
            (Order::Act(actions), _)
                if actions.iter().any(Referee::<G>::is_resignation) && !self.means_to_resign()? =>
            {
                Ok("The game goes on.".to_owned())
            }
            (Order::Act(actions), Some(seat)) => {
                match actions.into_iter().try_for_each(|action| session.act(seat, action)) {
                    Ok(()) => return Ok(true),
                    Err(illegal) => Err(illegal.into()),
                }
            }
            (Order::HandOver(robot), Some(seat)) => session
                .hand_over(seat, &robot)
                .map(|()| format!("The robot {robot} has player {}. Type human to take it back.", seat.number())),
            (Order::TakeBack, Some(seat)) => {
                session.take_back(seat);
                Ok(format!("You have player {}.", seat.number()))
            }
        };
        output::say(answer.unwrap_or_else(|why| format!("Not now: {why}."))).map(|()| true)
    }

    /// Asks a person at a terminal. A script means what it types.
    fn means_to_resign(&self) -> Result<bool> {
        if !wardroom_tui::is_available() {
            return Ok(true);
        }
        let answer = self.keyboard.answer_to("Give this game up for good? Y or N")?;
        Ok(answer.is_some_and(|typed| typed.starts_with(['y', 'Y'])))
    }

    /// The seat that an order without a number must mean.
    fn only_seat(&self, has_robot: bool) -> Option<Seat> {
        self.game.session.look(|state| {
            let own: Vec<_> =
                Seat::all(state.seating.places.len()).filter(|&seat| state.controls(LOCAL, seat)).collect();
            let fits = |seat: &Seat| state.live.awaits(*seat) && state.live.has_robot(*seat) == has_robot;
            let fitting: Vec<_> = own.iter().copied().filter(fits).collect();
            match (&own[..], &fitting[..]) {
                (&[seat], _) | (_, &[seat]) => Some(seat),
                _ if state.is_race() => None,
                _ => state.seat_of(LOCAL),
            }
        })
    }

    /// The words of a hint or a review, and whether it withholds a solution.
    fn advise(&self, search: Result<Search<Sealed>, SessionError>) -> Result<(String, bool), SessionError> {
        let advice = self.game.session.reveal(search?(self.keyboard.stop()))?;
        Ok((self.screen.advice(&advice, &self.view()), advice.withholds))
    }

    /// Shows the review, the summary and the records, and asks what is next.
    fn wants_another(&self) -> Result<bool> {
        let review = |solution| self.advise(self.game.session.review(self.seat(), solution));
        let mut withholds = false;
        if let Ok((words, has_more)) = review(false) {
            output::say(format_args!("\n{words}"))?;
            withholds = has_more;
        }
        say_if_any(self.screen.award(&self.game.session, self.game.lobby.store().ok()))?;
        self.show_summary()?;
        self.show_records()?;
        if withholds {
            output::say("\nType hint to see the best play. Your later games on this board then count as assisted.")?;
        }
        while withholds || self.screen.offers_rematch() {
            let answer = self.keyboard.answer_to("\nN for a new game, X to leave")?.map(|typed| typed.to_lowercase());
            match answer.as_deref() {
                Some("n") => return Ok(true),
                Some("h" | "hint") if withholds => output::say(review(true)?.0)?,
                Some("x" | "q" | "quit" | "exit") | None => break,
                Some(_) => {}
            }
        }
        Ok(false)
    }

    /// After a game of turns against a rival: how the player did, their record, and what the computer has learnt.
    fn show_summary(&self) -> Result<()> {
        let (session, seat) = (&self.game.session, self.seat());
        if session.look(|state| state.is_race() || state.seating.places.len() == 1) {
            return Ok(());
        }
        let frame = session.look(|state| state.live.referee().frame(Audience::Seat(seat)));
        let mut lines = Vec::from_iter(G::interface().performance(&frame));
        if let Some(summary) = session.summary(seat).inspect_err(|why| output::notice(why)).unwrap_or_default() {
            lines.push(printable(&summary.text));
            // A rival at the same keyboard would learn it too.
            if !session.look(|state| state.shares_screen(LOCAL)) {
                lines.extend(summary.learnt.map(|learnt| learnt.text));
            }
        }
        if lines.is_empty() { Ok(()) } else { output::say(format_args!("\n{}", lines.join("\n"))) }
    }

    fn show_records(&self) -> Result<()> {
        let records =
            self.game.session.records(RECORDS_SHOWN).inspect_err(|why| output::notice(why)).unwrap_or_default();
        if records.bests.is_empty() {
            return Ok(());
        }
        let rivals = if records.bests[0].opponent.is_empty() { "" } else { "Against" };
        let or_dash = |figure: Option<i64>| figure.map_or("-".to_owned(), |figure| figure.to_string());
        let row = |best: Best| {
            let (name, won) =
                (best.name + if best.assisted { " (assisted)" } else { "" }, format!("{}/{}", best.wins, best.played));
            [name, won, or_dash(best.fewest_turns.map(i64::from)), or_dash(best.most_points), best.opponent]
        };
        let table = output::columns(
            ["Player", ">Won", ">Quickest win", ">Best score", rivals],
            records.bests.into_iter().map(row),
        );
        output::say(format_args!("\nThe records of {}:\n{table}", G::variant(&self.game.setup())))
    }
}
