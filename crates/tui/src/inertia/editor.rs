//! The map editor.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::{Game, Seat};
use wardroom_inertia::{Cell, Edit, Editor, Inertia, Map, Sketch, Tile, Verdict, Winnable};
use wardroom_store::{Name, Owner};

use super::lineup::begin;
use super::picture::SIDE_WIDTH;
use super::sprites::{self, Scale};
use super::viewport::Viewport;
use super::{player, saving};
use crate::dialogs::FilePicker;
use crate::options::InertiaOptions;
use crate::shell::{Context, Job, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{key_table, panel, wrapped};

/// Where the player's progress keeps the map that they are drawing.
const DRAFT: &str = "inertia/editor";
const MAP_NAME: &str = "my-map";
const CHECK_TIME: Duration = Duration::from_millis(500);

pub(super) struct MapEditor {
    options: InertiaOptions,
    author: Name,
    editor: Editor,
    sketch: Sketch,
    cursor: Cell,
    brush: Tile,
    checking: Option<Job<Verdict>>,
    verdict: Option<Verdict>,
    /// Where the file picker leaves what it has opened.
    opened: Rc<RefCell<Option<Sketch>>>,
}

impl MapEditor {
    pub(super) fn new(options: InertiaOptions, context: &Context) -> MapEditor {
        let author = player::name(&options, context);
        let kept = context.store().ok().and_then(|store| store.progress(Owner::Local(&author), DRAFT).ok()?);
        let editor: Editor = kept.unwrap_or_default();
        let (sketch, cursor) = (editor.sketch(), Cell { row: 0, col: 0 });
        let checking = Some(check(&sketch, context));
        MapEditor {
            options,
            author,
            editor,
            sketch,
            cursor,
            brush: Tile::Wall,
            checking,
            verdict: None,
            opened: Rc::default(),
        }
    }

    /// The map, the tools and the verdict.
    fn parts(area: Rect) -> [Rect; 3] {
        let [top, verdict] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(area);
        let [map, tools] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(SIDE_WIDTH - 8)]).areas(top);
        [map, tools, verdict.inner(Margin::new(1, 0))]
    }

    fn viewport(&self, area: Rect) -> Viewport {
        Viewport::new(self.sketch.size(), self.cursor, MapEditor::parts(area)[0])
    }

    fn move_cursor(&mut self, (right, down): (isize, isize)) {
        let (size, Cell { row, col }) = (self.sketch.size(), self.cursor);
        let row = row.saturating_add_signed(down).min(size.height - 1);
        self.cursor = Cell { row, col: col.saturating_add_signed(right).min(size.width - 1) };
    }

    fn draw_here(&self, tile: Tile) -> Edit {
        Edit::Stroke { tile, through: vec![self.cursor] }
    }

    /// The edit that a message asks for.
    fn edit_for(&mut self, message: Message, area: Rect) -> Option<Edit> {
        let (size, lives) = (self.sketch.size(), self.sketch.lives().unwrap_or(0));
        Some(match (message, message.letter()) {
            (Message::Refresh, _) => Edit::Replace(self.opened.take()?),
            (Message::Click(at), _) => {
                self.cursor = self.viewport(area).cell_at(at)?;
                self.draw_here(self.brush)
            }
            (Message::Key(KeyCode::Enter), _) | (_, Some(' ')) => self.draw_here(self.brush),
            (Message::Key(KeyCode::Delete | KeyCode::Backspace), _) => self.draw_here(Tile::Floor),
            (Message::Shifted(right, 0), _) => Edit::Columns(size.width.saturating_add_signed(right)),
            (Message::Shifted(_, down), _) => Edit::Rows(size.height.saturating_add_signed(down)),
            (_, Some('+' | '=')) => Edit::Lives(lives + 1),
            (_, Some('-')) => Edit::Lives(lives.saturating_sub(1)),
            (_, Some('d')) => Edit::Diagonals(!self.sketch.has_diagonals()),
            (_, Some('c')) => Edit::Clear,
            _ => return None,
        })
    }

    fn change(&mut self, change: impl FnOnce(&mut Editor), context: &mut Context) {
        change(&mut self.editor);
        self.sketch = self.editor.sketch();
        self.move_cursor((0, 0));
        if !self.sketch.brushes().contains(&self.brush) {
            self.brush = Tile::Wall;
        }
        (self.checking, self.verdict) = (Some(check(&self.sketch, context)), None);
        context.remember_with(|store| store.set_progress(Owner::Local(&self.author), DRAFT, &self.editor));
    }

    fn pick_a_file(&self) -> Step {
        let opened = Rc::clone(&self.opened);
        Step::open(FilePicker::new("Open a map to edit", &[".game"], move |source, _| {
            opened.replace(Some(Sketch::load(source)?));
            Ok(Step::Stay)
        }))
    }

    fn tools(&self) -> Vec<Line<'static>> {
        let brush = |(number, tile): (usize, Tile)| {
            let (mark, look) = (if tile == self.brush { "▸" } else { " " }, Scale::Small.tile(tile)[0]);
            let name = format!(" {tile:?}").to_lowercase();
            Line::from(vec![format!("{mark}{number} ").fg(theme::BRASS), look.fg(sprites::colour(tile)), name.into()])
        };
        let lives = self.sketch.lives().map_or("unlimited".to_owned(), |lives| lives.to_string());
        let ways = if self.sketch.has_diagonals() { "eight" } else { "four" };
        let facts =
            [String::new(), self.sketch.size().to_string(), format!("{ways} directions"), format!("lives: {lives}")];
        (1..).zip(self.sketch.brushes()).map(brush).chain(facts.map(|fact| format!(" {fact}").into())).collect()
    }
}

fn check(sketch: &Sketch, context: &Context) -> Job<Verdict> {
    let text = sketch.to_string();
    Job::start(context, move |job| Verdict::of_text(&text, &job.deadline(CHECK_TIME)))
}

impl Screen for MapEditor {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        self.verdict = Job::collect(&mut self.checking).or(self.verdict.take());
        let number = message.letter().and_then(|digit| digit.to_digit(10)?.checked_sub(1));
        match message.letter() {
            _ if let Some(edit) = self.edit_for(message, context.area) => self.change(|it| it.apply(edit), context),
            _ if let Some(arrow) = message.arrow() => self.move_cursor(arrow),
            _ if let Some(tile) = number.and_then(|at| self.sketch.brushes().get(at as usize).copied()) => {
                self.brush = tile
            }
            letter if letter == Some('u') || message == Message::Control('z') => self.change(Editor::undo, context),
            Some('o') => return Ok(self.pick_a_file()),
            Some('s') => return saving::ask_where(MAP_NAME, self.sketch.to_string()),
            Some('p') => return begin(Map::parse(&self.sketch.to_string())?.named(MAP_NAME), &self.options, context),
            _ => return Ok(Step::Unused),
        }
        Ok(Step::Stay)
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let ([_, tools, words], viewport, rows) = (MapEditor::parts(area), self.viewport(area), self.sketch.rows());
        let blamed = self.verdict.as_ref().and_then(|verdict| verdict.cell);
        viewport.draw(&rows, |cell| (Some(cell) == blamed).then_some(Color::Indexed(88)), buffer);
        let cells = rows.iter().enumerate().flat_map(|(row, tiles)| (0..tiles.len()).map(move |col| (row, col)));
        for (seat, (row, col)) in (0..).map(Seat).zip(cells.filter(|&(row, col)| rows[row][col] == Tile::Player)) {
            let sprite = viewport.scale.player(Some(seat));
            viewport.draw_sprite(&sprite, (col as f64, row as f64), sprites::player_style(seat), buffer);
        }
        let cursor = (self.cursor.col as f64, self.cursor.row as f64);
        viewport.draw_sprite(&["▶"], cursor, theme::PLAIN.fg(theme::BRASS).not_reversed(), buffer);
        Text::from(self.tools()).render(panel("Draw", theme::FAINT, tools, buffer), buffer);
        let verdict = match &self.verdict {
            None => "Checking the map…".to_owned().fg(theme::DIM),
            Some(Verdict { mistake: Some(_), text, .. }) => text.clone().fg(theme::BAD),
            Some(Verdict { winnable: Winnable::Yes, text, .. }) => text.clone().fg(theme::GOOD),
            Some(Verdict { text, .. }) => text.clone().fg(theme::BRASS),
        };
        Text::from(wrapped([verdict.into()], words.width)).centered().render(words, buffer);
    }

    fn title(&self) -> String {
        format!("{}: the map editor, at {}", Inertia::TITLE, self.cursor)
    }

    fn keys(&self) -> Vec<Key> {
        let drawing =
            [key("←↑↓→", "move"), key("1-7", "tile"), key("Space", "draw"), key("Del", "erase"), key("U", "undo")];
        [&drawing[..], &[key("Shift-←↑↓→", "size"), key("O", "open"), key("S", "save"), key("P", "play")]].concat()
    }

    fn help(&self) -> Vec<Line<'static>> {
        key_table(&[
            ("1-7", "choose the tile to draw"),
            ("Space, a click", "draw it; Del turns the cell back into floor"),
            ("Shift-arrows", "add or remove columns and rows"),
            ("+, -", "more or fewer lives; below 1 they are unlimited"),
            ("D", "four directions, or eight for one player with no extra lives"),
            ("C, U", "clear the map, and undo any edit"),
            ("O, S, P", "open a file, save one, and play the map"),
            ("Esc", "leave; the drawing is kept"),
        ])
    }
}
