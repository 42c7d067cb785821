//! Choosing a map: today's puzzle, one of a pack, a race, or one of the player's own.

use ratatui::prelude::*;
use wardroom_core::text::counted;
use wardroom_core::{Game, Seat};
use wardroom_inertia::{BUNDLED, Bundled, Daily, Frame, Inertia, Map, PACKS, Pack, Progress, State};
use wardroom_store::Name;

use super::board::{Board, Camera};
use super::editor::MapEditor;
use super::lineup::{Lineup, begin};
use super::play::Play;
use super::random::RandomMap;
use super::{help, player};
use crate::dialogs::FilePicker;
use crate::lists::Saved;
use crate::options::InertiaOptions;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, cell, centred, fit, panel, wrapped};

/// The columns that each map takes in the strip under the preview.
const STRIP_WIDTH: u16 = 5;

enum Entry {
    Today,
    /// A pack, or with none the maps for several players; and which of its maps is shown.
    Maps(Option<&'static Pack>, Vec<&'static Bundled>, usize),
    Editor,
    Random,
    File,
}

pub(crate) struct Chooser {
    options: InertiaOptions,
    name: Name,
    today: Daily,
    progress: Progress,
    entries: Vec<Entry>,
    has_saved_game: bool,
    list: List,
}

/// Opens today's puzzle above the chooser, so that leaving it leads there.
pub(crate) fn play_today(context: &mut Context) -> Update {
    let options = InertiaOptions::default();
    let game = begin((context.today)().map(), &options, context)?;
    Ok(Step::open(Chooser::new(options, context)).then(game))
}

impl Chooser {
    pub(crate) fn new(options: InertiaOptions, context: &Context) -> Chooser {
        let races: Vec<_> = BUNDLED.iter().filter(|bundled| bundled.par.is_none()).collect();
        let race = races.iter().position(|bundled| bundled.map().players() == options.seats.len());
        let mut entries = vec![Entry::Today];
        entries.extend(PACKS.iter().map(|pack| Entry::Maps(Some(pack), pack.maps.iter().collect(), 0)));
        entries.extend([Entry::Maps(None, races, race.unwrap_or(0)), Entry::Editor, Entry::Random, Entry::File]);
        let (name, progress, list) = (player::name(&options, context), Progress::default(), List::default());
        let mut chooser =
            Chooser { options, name, today: (context.today)(), progress, entries, has_saved_game: false, list };
        chooser.refresh(context);
        let next_pack = chooser.progress.next_puzzle().and_then(Bundled::pack);
        let pack_row = PACKS.iter().position(|pack| Some(pack.name) == next_pack.map(|next| next.name));
        chooser.list.selected = if race.is_some() { PACKS.len() + 1 } else { pack_row.map_or(0, |row| row + 1) };
        chooser
    }

    /// Reads the player's stars, and turns each pack in which they have changed to its next puzzle.
    fn refresh(&mut self, context: &Context) {
        (self.name, self.today) = (player::name(&self.options, context), (context.today)());
        let earlier = std::mem::replace(&mut self.progress, player::progress(&self.name, context));
        self.has_saved_game = !context.saved_games(Some(Inertia::NAME)).is_empty();
        for entry in &mut self.entries {
            if let Entry::Maps(Some(pack), maps, shown) = entry
                && earlier.stars_in(pack) != self.progress.stars_in(pack)
            {
                let next = self.progress.next_among(maps.iter().copied()).map(|next| next.name);
                *shown = maps.iter().position(|bundled| Some(bundled.name) == next).unwrap_or(*shown);
            }
        }
    }

    /// The list, the preview, the strip of a pack's maps, and the words.
    fn parts(area: Rect) -> [Rect; 4] {
        let [list, right] = Layout::horizontal([Constraint::Length(28), Constraint::Fill(1)]).areas(area);
        let heights = [Constraint::Fill(1), Constraint::Length(2), Constraint::Length(4)];
        let [preview, strip, words] = Layout::vertical(heights).areas(right);
        [list, preview, strip, words.inner(Margin::new(1, 0))]
    }

    /// The place of each of a pack's maps in the strip.
    fn strip(maps: usize, area: Rect) -> impl Iterator<Item = Rect> {
        let whole = centred(Chooser::parts(area)[2], maps as u16 * STRIP_WIDTH, 2);
        (0..maps as u16).map(move |at| Rect { x: whole.x + at * STRIP_WIDTH, width: STRIP_WIDTH, ..whole })
    }

    fn entry(&self) -> &Entry {
        &self.entries[self.list.selected]
    }

    fn map(&self) -> Option<Map> {
        match self.entry() {
            Entry::Today => Some(self.today.map()),
            Entry::Maps(_, maps, shown) => Some(maps[*shown].map()),
            _ => None,
        }
    }

    fn row(&self, entry: &Entry) -> Line<'static> {
        let with_stars = |title: &str, stars: String| {
            Line::from(vec![cell(title, 15).into(), format!("{stars:>8}").fg(theme::BRASS)])
        };
        match entry {
            Entry::Today => with_stars("Today's puzzle", self.progress.daily_stars(self.today).to_string()),
            Entry::Maps(Some(pack), ..) => {
                let (stars, most) = self.progress.stars_in(pack);
                with_stars(pack.title, format!("{stars}/{most} ★"))
            }
            Entry::Maps(None, ..) => "Races".into(),
            Entry::Editor => "The map editor…".fg(theme::BLUE).into(),
            Entry::Random => "A random map…".fg(theme::BLUE).into(),
            Entry::File => "A file or an ID…".fg(theme::BLUE).into(),
        }
    }

    fn words(&self) -> Vec<Line<'static>> {
        let heading = |title: &str, facts: String| Line::from(vec![format!("{title}: ").bold(), facts.fg(theme::DIM)]);
        match self.entry() {
            Entry::Today => {
                let share = self.progress.share_line(self.today).map(|line| line.fg(theme::GOOD).into());
                let about = "A new puzzle every day, the same for everybody, and harder as the week goes on.";
                vec![
                    heading(&self.today.title(), player::standing(&self.progress, self.today)),
                    share.unwrap_or(about.into()),
                ]
            }
            Entry::Maps(_, maps, shown) => {
                let Bundled { title, about, par, .. } = *maps[*shown];
                let map = maps[*shown].map();
                let aim = par.map_or_else(|| counted(map.players(), "player"), |par| format!("par {par}"));
                vec![heading(title, format!("{aim}, {}", counted(map.gems(), "gem"))), about.into()]
            }
            Entry::Editor => vec!["Draw a map of your own, and see at once whether it can be won.".into()],
            Entry::Random => vec!["A new puzzle as hard as you like, or a map of any size for any number.".into()],
            Entry::File => vec!["Open a .game file, or paste the ID or link of one of Simon Tatham's boards.".into()],
        }
    }

    /// Shows another map of the selected pack, if the message asks for one.
    fn turn(&mut self, message: Message, area: Rect) -> bool {
        let Entry::Maps(_, maps, shown) = &mut self.entries[self.list.selected] else { return false };
        let wanted = match (message, message.arrow()) {
            (Message::Click(at), _) => Chooser::strip(maps.len(), area).position(|place| place.contains(at)),
            (_, Some((right, 0))) => Some((*shown + maps.len()).saturating_add_signed(right) % maps.len()),
            _ => None,
        };
        wanted.map(|wanted| *shown = wanted).is_some()
    }
}

impl Screen for Chooser {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message == Message::Refresh {
            self.refresh(context);
        }
        if self.turn(message, context.area) {
            return Ok(Step::Stay);
        }
        let ([list, preview, ..], before) = (Chooser::parts(context.area), self.list.selected);
        let chosen = self.list.update(message, self.entries.len(), list.inner(Margin::new(1, 1)));
        // The first click on a pack only shows it, so that a map can be picked from its strip.
        let is_chosen = chosen.is_some_and(|row| row == before || self.map().is_none())
            || matches!(message, Message::Click(at) if preview.contains(at));
        let options = self.options.clone();
        Ok(match (self.entry(), self.map(), message.letter()) {
            (_, Some(map), _) if is_chosen => begin(map, &options, context)?,
            (Entry::Editor, ..) if is_chosen => Step::open(MapEditor::new(options, context)),
            (Entry::Random, ..) if is_chosen => Step::open(RandomMap::new(options)),
            (Entry::File, ..) if is_chosen => {
                Step::open(FilePicker::new("Open a map, or a Tatham ID", &[".game"], move |source, context| {
                    begin(Map::load(source)?, &options, context)
                }))
            }
            (_, Some(map), Some('p')) => Step::open(Lineup::new(map, &options, context)),
            (_, _, Some('c')) if self.has_saved_game => Step::open(Saved::new(Some(Inertia::NAME), Play::resume)),
            _ => Step::Unused,
        })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let [list, preview, _, words] = Chooser::parts(area);
        let rows = panel(&format!("Stars of {}", fit(self.name.as_typed(), 14)), theme::FAINT, list, buffer);
        self.list.draw(self.entries.len(), |index| self.row(&self.entries[index]), rows, buffer);
        let text = Text::from(wrapped(self.words(), words.width)).centered();
        let Some(map) = self.map() else {
            return text.render(preview.centered_vertically(Constraint::Length(3)), buffer);
        };
        text.render(words, buffer);
        let (scene, frame) = (Inertia::scene(&map), Frame::of(&State::new(&map), &[]));
        Board { scene: &scene, frame: &frame, slides: &[], camera: Camera::on(Seat(0)) }.draw(preview, buffer);
        let Entry::Maps(pack, maps, shown) = self.entry() else { return };
        for (index, place) in Chooser::strip(maps.len(), area).enumerate() {
            let number = if index == *shown {
                format!("▸{} ", index + 1).fg(theme::BRASS).reversed()
            } else {
                (index + 1).to_string().into()
            };
            let stars = pack.map(|_| self.progress.stars(maps[index]).to_string().fg(theme::BRASS));
            Text::from_iter([number].into_iter().chain(stars)).centered().render(place, buffer);
        }
    }

    fn title(&self) -> String {
        format!("{}: choose a map", Inertia::TITLE)
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![key("↑↓", "move")];
        keys.extend(matches!(self.entry(), Entry::Maps(..)).then_some(key("←→", "another map")));
        keys.push(key("Enter", "play"));
        keys.extend(matches!(self.entry(), Entry::Today | Entry::Maps(..)).then_some(key("P", "players and names")));
        keys.extend(self.has_saved_game.then_some(key("C", "continue a game")));
        keys
    }

    fn help(&self) -> Vec<Line<'static>> {
        help::page()
    }
}
