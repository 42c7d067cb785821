use ratatui::prelude::*;
use wardroom_core::Game;
use wardroom_galaxy::Galaxy;
use wardroom_inertia::Inertia;
use wardroom_store::GameSummary;
use wardroom_subs::Subs;

use crate::lists::{Saved, Scores, title_of};
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::widgets::{List, cell, centred, fit, large, panel, wrapped};
use crate::{galaxy, games, inertia, subs, theme};

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Continue,
    Today,
    Mission,
    Subs,
    Inertia,
    Galaxy,
    Scores,
}

pub(crate) struct Menu {
    /// The newest first.
    saved: Vec<GameSummary>,
    /// How today's puzzle stands.
    today: String,
    /// How the campaign stands.
    mission: String,
    list: List,
}

impl Menu {
    pub(crate) fn new(context: &Context) -> Menu {
        let saved = context.saved_games(None);
        // With nothing to continue, the first game is selected.
        let list = List { selected: if saved.is_empty() { 2 } else { 0 } };
        Menu { list, saved, today: String::new(), mission: String::new() }
    }

    fn entries(&self) -> &'static [Entry] {
        const ALL: &[Entry] =
            &[Entry::Continue, Entry::Today, Entry::Mission, Entry::Subs, Entry::Inertia, Entry::Galaxy, Entry::Scores];
        if self.saved.is_empty() { &ALL[1..] } else { ALL }
    }

    /// The name, the list, and the picture of the selected entry.
    fn parts(area: Rect) -> [Rect; 3] {
        let heights = [Constraint::Length(4), Constraint::Length(7), Constraint::Length(8)];
        let [name, list, picture] = Layout::vertical(heights).spacing(1).areas(centred(area, 72, 21));
        [name, list.inner(Margin::new(3, 0)), picture]
    }

    fn row(&self, entry: Entry) -> Line<'static> {
        let (name, about) = match entry {
            Entry::Continue => ("Continue a game", fit(&self.saved[0].title, 40)),
            Entry::Today => ("Today's puzzle", self.today.clone()),
            Entry::Mission => ("Next mission", self.mission.clone()),
            Entry::Subs => (Subs::TITLE, "find the hidden fleet first".to_owned()),
            Entry::Inertia => (Inertia::TITLE, "slide for gems among mines".to_owned()),
            Entry::Galaxy => (Galaxy::TITLE, "design a fleet and watch it fight".to_owned()),
            Entry::Scores => ("Scores", "who won, and games to watch again".to_owned()),
        };
        Line::from(vec![cell(name, 23).bold(), about.fg(theme::DIM)])
    }

    /// A glimpse, and a few words.
    fn picture(&self, entry: Entry) -> ([&'static str; 3], Color, String) {
        match entry {
            Entry::Continue => (
                ["", "▶", ""],
                theme::BRASS,
                format!("Every move is saved. Your latest game of {} is as you left it.", title_of(&self.saved[0].game)),
            ),
            Entry::Today => (
                ["", "★ ★ ★", ""],
                theme::BRASS,
                "One Inertia puzzle a day, the same for everybody. Win it every day to keep your streak.".into(),
            ),
            Entry::Mission => (
                ["", "≡≡D►    ★ ★ ★    ◄D≡≡", ""],
                theme::GOOD,
                "The campaign of Galaxy Conflict. Each mission shows you an enemy, and you build the fleet that beats it.".into(),
            ),
            Entry::Subs => (
                ["~^~~^~~~^~~^~~▗▄~^~~~^~~^~~~^~~^~~~^~~^", "   ▚▖ ▄▄▄▄▄▄▄▟██▙▄▄▄▄▄▖    ° o °       ", "   ▞▘ ▀██▀██▀██▀█████▀▘        o ° ▬▬▶ "],
                theme::BLUE,
                "Hide your fleet, and sink the computer's before it finds yours. Five sets of rules, and an opponent that learns your habits.".into(),
            ),
            Entry::Inertia => (
                ["██ ·  ◆  ·  ><  ·  ██  ◆ ", "(••) → ◆ → ◆ → []  ·   · ", "██ ·  ><  ·  ♥  ·  ◆  ██ "],
                theme::CYAN,
                "Once you slide you cannot stop. Puzzles for one, and races for friends and robots at one keyboard.".into(),
            ),
            Entry::Galaxy => (
                ["   ≡≡D►   •    ──      .     <F≡  <F≡  ", "≡≡■■B■■►     ●     •      *◄■C■≡≡      ", "   ≡≡D►  .     ──     •      <F≡  <F≡  "],
                theme::GOOD,
                "Spend a hundred command points on ships, weapons and defenses. Then see the battle, and learn why it went as it did.".into(),
            ),
            Entry::Scores => (
                ["      ┌─────┐      ", "┌─────┤  1  ├─────┐", "│  2  │     │  3  │"],
                theme::BRASS,
                "Everybody's latest games and bests. A player can be forgotten here, habits and all.".into(),
            ),
        }
    }
}

impl Screen for Menu {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message == Message::Refresh {
            let selected = self.entries()[self.list.selected];
            (self.saved, self.today) = (context.saved_games(None), inertia::today(context));
            self.mission = galaxy::next_mission(context);
            self.list.selected = self.entries().iter().position(|&entry| entry == selected).unwrap_or(0);
        }
        let chosen = self.list.update(message, self.entries().len(), Menu::parts(context.area)[1]);
        Ok(match chosen.map(|index| self.entries()[index]) {
            Some(Entry::Continue) => Step::open(Saved::new(None, games::resume)),
            Some(Entry::Today) => inertia::play_today(context)?,
            Some(Entry::Mission) => Step::open(galaxy::Campaign::new(context)),
            Some(Entry::Subs) => Step::open(subs::Title::new(Default::default(), context)),
            Some(Entry::Inertia) => Step::open(inertia::Chooser::new(Default::default(), context)),
            Some(Entry::Galaxy) => Step::open(galaxy::GalaxyMenu::new(context)),
            Some(Entry::Scores) => Step::open(Scores::new(None, games::replay_screen, context)?),
            None if message.letter() == Some('x') => Step::Quit,
            None => Step::Unused,
        })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let ([name, list, picture], entries) = (Menu::parts(area), self.entries());
        let motto = Line::from("three games of strategy").fg(theme::DIM);
        Text::from([large("WARDROOM", theme::BRASS), vec![motto]].concat()).centered().render(name, buffer);
        self.list.draw(entries.len(), |index| self.row(entries[index]), list, buffer);
        let (glimpse, colour, words) = self.picture(entries[self.list.selected]);
        let inside = panel("", theme::FAINT, picture, buffer);
        let glimpse = glimpse.into_iter().chain([""]).map(|line| Line::from(line).fg(colour));
        Text::from_iter(glimpse.chain(wrapped([words.into()], inside.width - 2))).centered().render(inside, buffer);
    }

    fn title(&self) -> String {
        "Choose a game".into()
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("↑↓", "move"), key("Enter", "choose")]
    }
}
