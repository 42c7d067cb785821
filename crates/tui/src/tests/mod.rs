//! The screens, driven by messages and drawn into a buffer.

mod front;
mod galaxy;
mod inertia;
mod puzzles;
mod subs;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use tempfile::TempDir;
use wardroom_core::Seed;
use wardroom_session::Lobby;
use wardroom_store::Store;
use wardroom_table::Clock;

use crate::app::App;
use crate::shell::{Context, Events, Message, SMALLEST, Update};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Robots that are paced for a person never move, and quicker ones move at once.
struct TestClock;

impl Clock for TestClock {
    fn wait(&self, length: Duration, dismissed: &dyn Fn() -> bool) {
        while length > Duration::from_millis(500) && !dismissed() {
            std::thread::park();
        }
    }
}

/// The program without its terminal.
struct Rig {
    app: App,
    events: Events,
    size: Size,
    home: TempDir,
}

impl Rig {
    fn new(first: impl FnOnce(&mut Context) -> Update) -> Rig {
        Rig::at(tempfile::tempdir().unwrap(), first)
    }

    fn at(home: TempDir, first: impl FnOnce(&mut Context) -> Update) -> Rig {
        let (events, lobby) = (Events::new(), Lobby::new(Store::open(home.path())).with_clock(Arc::new(TestClock)));
        let mut context = Context::new(Some(lobby), Seed(1), events.waker());
        context.today = || "2027-03-01".parse().unwrap();
        let first = first(&mut context).unwrap();
        Rig { app: App::new(context, first), events, size: SMALLEST, home }
    }

    fn menu(context: &mut Context) -> Update {
        Ok(crate::shell::Step::open(crate::menu::Menu::new(context)))
    }

    /// Quits, and starts again with the same database.
    fn reopen(self, first: impl FnOnce(&mut Context) -> Update) -> Rig {
        self.app.close();
        Rig::at(self.home, first)
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Rig {
        self.size = Size::new(width, height);
        self.app.resize(self.size);
        self
    }

    fn send(&mut self, message: Message) -> &mut Rig {
        self.app.update(message);
        self
    }

    /// Presses keys: arrows, ⏎, ⎋ for Esc, ⇥ for Tab, ⌫, ⌦ for Del, ⇲ for End, and any other character as itself.
    fn press(&mut self, keys: &str) -> &mut Rig {
        use KeyCode::*;
        let named = [
            ('←', Left),
            ('→', Right),
            ('↑', Up),
            ('↓', Down),
            ('⏎', Enter),
            ('⎋', Esc),
            ('⇥', Tab),
            ('⌫', Backspace),
            ('⌦', Delete),
            ('⇲', End),
        ];
        for key in keys.chars() {
            self.send(Message::Key(named.iter().find(|named| named.0 == key).map_or(Char(key), |named| named.1)));
        }
        self
    }

    fn pass(&mut self, millis: u64) -> &mut Rig {
        self.send(Message::Tick(Duration::from_millis(millis)))
    }

    fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, self.size)));
        self.app.view(&mut buffer);
        buffer
    }

    /// One character for each cell, so a wide one has a space after it.
    fn screen(&self) -> String {
        let buffer = self.buffer();
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.content.chunks(self.size.width.into()).map(row).collect::<Vec<_>>().join("\n")
    }

    /// Where some text starts on the screen.
    #[track_caller]
    fn find(&self, text: &str) -> Position {
        let screen = self.screen();
        let found = screen
            .lines()
            .zip(0..)
            .find_map(|(line, y)| Some(Position::new(line[..line.find(text)?].chars().count() as u16, y)));
        found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Rig {
        self.send(Message::Click(self.find(text)))
    }

    /// Waits for other threads until the screen has this text.
    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Rig {
        let began = Instant::now();
        while !self.send(Message::Refresh).screen().contains(text) {
            assert!(self.events.wait(PATIENCE.saturating_sub(began.elapsed())), "no {text:?} in\n{}", self.screen());
        }
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Rig {
        assert!(!self.screen().contains(text), "{text:?} is in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn snapshot(&mut self, name: &str) -> &mut Rig {
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, self.screen());
        });
        self
    }

    /// Sends seeded nonsense at several sizes. No picture may panic, or hold a control code.
    fn send_nonsense(&mut self, keys: &str, seed: u64) {
        let (mut rng, keys) = (Seed(seed).rng(), keys.chars().collect::<Vec<_>>());
        for _ in 0..120 {
            let at = Position::new(rng.below(80) as u16, rng.below(22) as u16);
            let &(width, height) = rng.pick(&[(80, 24), (80, 24), (81, 25), (133, 47), (80, 60), (1, 1)]).unwrap();
            match rng.below(16) {
                0 => self.send(Message::Click(at)),
                1 => self.send(Message::Hover(at)),
                2 => self.send(Message::Shifted(1, 1)).send(Message::Wheel(-1)),
                3 => self.pass(90).send(Message::Refresh),
                4 => self.resize(width, height),
                _ => self.press(&rng.pick(&keys).unwrap().to_string()),
            };
            assert!(!self.screen().contains(|symbol: char| symbol != '\n' && symbol.is_control()));
        }
    }
}
