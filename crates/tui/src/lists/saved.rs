use ratatui::prelude::*;
use wardroom_store::{GameSummary, StoredGame};

use super::labels::{minute_of, title_of};
use crate::dialogs::Confirm;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, centred, columns, panel};

/// Opens the screens of a stored game.
type Resume = fn(&StoredGame, &Context) -> Update;

/// The games that can be continued.
pub(crate) struct Saved {
    /// Only this game's, when it is opened from that game's own screens.
    game: Option<&'static str>,
    resume: Resume,
    games: Vec<GameSummary>,
    list: List,
}

impl Saved {
    pub(crate) fn new(game: Option<&'static str>, resume: Resume) -> Saved {
        Saved { game, resume, games: Vec::new(), list: List::default() }
    }

    fn frame(&self, area: Rect) -> Rect {
        centred(area, 110, self.games.len().clamp(5, 100) as u16 + 2)
    }

    fn resume(&self, summary: &GameSummary, context: &Context) -> Update {
        let stored = context
            .store()?
            .game(summary.id)?
            .ok_or("this game has been played on, or discarded, in another window")?;
        Ok(Step::Back.then((self.resume)(&stored, context)?))
    }
}

impl Screen for Saved {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message == Message::Refresh {
            self.games = context.saved_games(self.game);
        }
        let chosen = self.list.update(message, self.games.len(), self.frame(context.area).inner(Margin::new(1, 1)));
        let Some(selected) = self.games.get(self.list.selected) else { return Ok(Step::Back) };
        if chosen.is_some() {
            return self.resume(selected, context);
        }
        if message.letter() != Some('d') {
            return Ok(Step::Unused);
        }
        let id = selected.id;
        Ok(Step::open(Confirm::new(
            &format!("Discard \"{}\"? It cannot be brought back.", selected.title),
            move |context| {
                context.store()?.discard_game(id)?;
                Ok(Step::Stay)
            },
        )))
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let rows =
            panel("Games in progress, with the time of the last move (UTC)", theme::FAINT, self.frame(area), buffer);
        let row = |index: usize| {
            let game = &self.games[index];
            columns([20, rows.width - 41, 16], [title_of(&game.game), &game.title, &minute_of(&game.played_at)]).into()
        };
        self.list.draw(self.games.len(), row, rows, buffer);
    }

    fn title(&self) -> String {
        "Continue a game".into()
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("↑↓", "move"), key("Enter", "continue"), key("D", "discard")]
    }
}
