//! Choosing a map.

use ratatui::prelude::*;
use wardroom_core::text::counted;
use wardroom_core::{Game, Seat};
use wardroom_inertia::{BUNDLED, Frame, Inertia, Map, State};
use wardroom_store::{Best, ScoreFilter};

use super::board::{Board, Camera};
use super::lineup::{Lineup, begin};
use super::random::RandomMap;
use crate::dialogs::FilePicker;
use crate::lists::Saved;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::widgets::{List, cell, fit, panel, wrapped};
use crate::{InertiaOptions, theme};

/// The entries that follow the bundled maps.
const OTHERS: [(&str, &str); 2] = [
    ("A random map…", "A map of any size, for any number of players, with four directions or eight."),
    ("A file or an ID…", "Open a .game file, or type or paste the ID of one of Simon Tatham's boards."),
];

pub(crate) struct Chooser {
    options: InertiaOptions,
    maps: Vec<Map>,
    bests: Vec<Best>,
    has_saved_game: bool,
    list: List,
}

impl Chooser {
    pub(crate) fn new(options: InertiaOptions) -> Chooser {
        let maps: Vec<_> = BUNDLED.iter().map(|bundled| bundled.map()).collect();
        let selected = maps.iter().position(|map| map.players() == options.seats.len()).unwrap_or(0);
        Chooser { options, maps, bests: Vec::new(), has_saved_game: false, list: List { selected } }
    }

    /// The list, the preview and the words about it.
    fn parts(area: Rect) -> [Rect; 3] {
        let [list, right] = Layout::horizontal([Constraint::Length(31), Constraint::Fill(1)]).areas(area);
        let [preview, words] = Layout::vertical([Constraint::Fill(1), Constraint::Length(4)]).areas(right);
        [list, preview, words.inner(Margin::new(1, 0))]
    }

    /// The unassisted win with the most points on a map.
    fn record(&self, map: &Map) -> Option<&Best> {
        let wins = self.bests.iter().filter(|best| best.variant == map.name() && best.wins > 0 && !best.assisted);
        wins.max_by_key(|best| best.most_points)
    }

    fn row(&self, index: usize) -> Line<'static> {
        let Some(map) = self.maps.get(index) else { return OTHERS[index - self.maps.len()].0.fg(theme::BLUE).into() };
        let seats = if map.players() == 1 { "solo".to_owned() } else { format!("for {}", map.players()) };
        let tick = if self.record(map).is_some() { "✓ " } else { "  " };
        Line::from(vec![cell(BUNDLED[index].title, 18).into(), tick.fg(theme::GOOD), seats.fg(theme::DIM)])
    }

    fn words(&self, index: usize) -> Vec<Line<'static>> {
        let map = &self.maps[index];
        let lives = map.lives().map_or("unlimited".to_owned(), |lives| lives.to_string());
        let facts = format!("{}, {}, lives: {lives}", map.size(), counted(map.gems(), "gem"));
        let record = self.record(map).and_then(|best| {
            Some(
                format!("Best: {} by {}", counted(best.most_points?, "point"), fit(&best.name, 24))
                    .fg(theme::GOOD)
                    .into(),
            )
        });
        [BUNDLED[index].about.into(), facts.fg(theme::DIM).into()].into_iter().chain(record).collect()
    }
}

impl Screen for Chooser {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message == Message::Refresh {
            let filter = ScoreFilter { game: Some(Inertia::NAME), ..ScoreFilter::default() };
            self.bests = context.store().ok().and_then(|store| store.bests(filter).ok()).unwrap_or_default();
            self.has_saved_game = !context.saved_games(Some(Inertia::NAME)).is_empty();
        }
        let rows = Chooser::parts(context.area)[0].inner(Margin::new(1, 1));
        let chosen = self.list.update(message, self.maps.len() + OTHERS.len(), rows);
        let options = self.options.clone();
        Ok(match (self.maps.get(self.list.selected), chosen, message.letter()) {
            (Some(map), Some(_), _) => begin(map.clone(), &options, context)?,
            (None, Some(index), _) if index == self.maps.len() => Step::open(RandomMap::new(options)),
            (None, Some(_), _) => {
                Step::open(FilePicker::new("Open a map, or a Tatham ID", &[".game"], move |source, context| {
                    begin(Map::load(source)?, &options, context)
                }))
            }
            (Some(map), _, Some('p')) => Step::open(Lineup::new(map.clone(), &options, context)),
            (_, _, Some('c')) if self.has_saved_game => {
                Step::open(Saved::new(Some(Inertia::NAME), super::Play::resume))
            }
            _ => Step::Unused,
        })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let [list, preview, words] = Chooser::parts(area);
        let rows = panel("Maps", theme::FAINT, list, buffer);
        self.list.draw(self.maps.len() + OTHERS.len(), |index| self.row(index), rows, buffer);
        let index = self.list.selected;
        let Some(map) = self.maps.get(index) else {
            let about = wrapped([OTHERS[index - self.maps.len()].1.into()], words.width.min(44));
            return Text::from(about).centered().render(preview.centered_vertically(Constraint::Length(3)), buffer);
        };
        let (scene, frame) = (Inertia::scene(map), Frame::of(&State::new(map), &[]));
        Board { scene: &scene, frame: &frame, slides: &[], camera: Camera::on(Seat(0)) }.draw(preview, buffer);
        Text::from(wrapped(self.words(index), words.width)).centered().render(words, buffer);
    }

    fn title(&self) -> String {
        format!("{}: choose a map", Inertia::TITLE)
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![key("↑↓", "move"), key("Enter", "play")];
        keys.extend((self.list.selected < self.maps.len()).then_some(key("P", "players and names")));
        keys.extend(self.has_saved_game.then_some(key("C", "continue a game")));
        keys
    }

    fn help(&self) -> Vec<Line<'static>> {
        super::help()
    }
}
