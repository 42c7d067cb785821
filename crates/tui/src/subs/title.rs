use ratatui::prelude::*;
use wardroom_core::Game;
use wardroom_subs::Subs;

use super::battle::Battle;
use super::replay::SubsReplay;
use super::setup::SetUp;
use super::terms::SubsTerms;
use super::{art, guide};
use crate::dialogs::Page;
use crate::lists::{Saved, Scores};
use crate::options::SubsOptions;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::large;

pub(crate) struct Title {
    /// What the command line gave, until it has been offered once.
    options: SubsOptions,
    terms: SubsTerms,
    has_saved_game: bool,
}

impl Title {
    pub(crate) fn new(options: SubsOptions, context: &Context) -> Title {
        Title { terms: SubsTerms::offered(&options, context.store().ok()), options, has_saved_game: false }
    }
}

impl Screen for Title {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message == Message::Refresh {
            self.terms = SubsTerms::offered(&self.options, context.store().ok());
            self.has_saved_game = !context.saved_games(Some(Subs::NAME)).is_empty();
        }
        Ok(match if message.is_enter() { Some('n') } else { message.letter() } {
            Some(letter @ ('n' | '2')) => {
                self.options = SubsOptions::default();
                Step::open(SetUp::new(&self.terms, letter == '2'))
            }
            Some('i') => Step::open(Page::new("How to play", self.help())),
            Some('c') if self.has_saved_game => Step::open(Saved::new(Some(Subs::NAME), Battle::resume)),
            Some('s') => Step::open(Scores::new(Some(Subs::NAME), SubsReplay::replay_screen, context)?),
            Some('x') => Step::Quit,
            _ => Step::Unused,
        })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let greeting = match self.has_saved_game {
            true => "Commander, a battle is under way. Press C to continue it, or N for another.",
            false => "Commander, the enemy is out there. Press N to take command.",
        };
        let greeting = vec![Line::default(), Line::from(greeting).bold()];
        let lines =
            [large("SUBMARINE", theme::BRASS), large("DOMINATION", theme::BRASS), art::patrol(), greeting].concat();
        let place = area.centered_vertically(Constraint::Length(lines.len() as u16));
        Text::from(lines).centered().render(place, buffer);
    }

    fn title(&self) -> String {
        Subs::TITLE.into()
    }

    fn keys(&self) -> Vec<Key> {
        let saved = self.has_saved_game.then_some(key("C", "continue"));
        saved
            .into_iter()
            .chain([
                key("N", "new game"),
                key("2", "two players"),
                key("I", "how to play"),
                key("S", "scores"),
                key("X", "quit"),
            ])
            .collect()
    }

    fn help(&self) -> Vec<Line<'static>> {
        guide::page(self.terms.rules)
    }
}
