//! The stack of screens, and what surrounds each: the heading, the keys and the notices.

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::text::printable_lines;

use crate::dialogs::Page;
use crate::shell::{Context, Key, Message, SMALLEST, Screen, Step, key, keys};
use crate::theme;
use crate::widgets::{self, fit};

pub(crate) struct App {
    screens: Vec<Box<dyn Screen>>,
    context: Context,
    area: Rect,
}

impl App {
    /// `first` opens the screens to start with.
    pub(crate) fn new(context: Context, first: Step) -> App {
        let mut app = App { screens: Vec::new(), context, area: Rect::ZERO };
        app.resize(SMALLEST);
        app.take(first);
        app.update(Message::Refresh);
        app
    }

    /// Closes every screen, which leaves their games saved.
    pub(crate) fn close(self) -> Context {
        self.context
    }

    pub(crate) fn is_done(&self) -> bool {
        self.screens.is_empty()
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.fits() && self.screens.last().is_some_and(|screen| screen.is_animated())
    }

    pub(crate) fn resize(&mut self, size: Size) {
        let has_fitted = self.fits();
        self.area = Rect::from((Position::ORIGIN, size));
        if self.fits() != has_fitted {
            self.tell_what_is_visible();
        }
        // Screens still hear of news while they cannot be seen, and may count on their room.
        if self.fits() {
            self.context.area = self.parts()[1];
        }
    }

    fn tell_what_is_visible(&mut self) {
        let (fits, count) = (self.fits(), self.screens.len());
        (1..).zip(&mut self.screens).for_each(|(number, screen)| screen.set_visible(fits && number == count));
    }

    fn fits(&self) -> bool {
        self.area.width >= SMALLEST.width && self.area.height >= SMALLEST.height
    }

    /// The heading, the screen and the keys.
    fn parts(&self) -> [Rect; 3] {
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)]).areas(self.area)
    }

    pub(crate) fn update(&mut self, message: Message) {
        let message = match message {
            Message::Control('c') => return self.screens.clear(),
            Message::Click(at) => keys::clicked(&self.keys(), self.parts()[2], at).unwrap_or(message),
            _ => message,
        };
        if !matches!(message, Message::Refresh | Message::Tick(_) | Message::Hover(_)) {
            // A key that is pressed blind must not make a move.
            if !self.fits() {
                return;
            }
            self.context.notice = None;
        }
        let mut next = Some(message);
        while let (Some(message), Some(screen)) = (next, self.screens.last_mut()) {
            let step = match screen.update(message, &mut self.context) {
                Ok(Step::Unused) => everywhere(message, screen.as_ref()),
                Ok(step) => step,
                Err(problem) => return self.context.warn(problem),
            };
            next = self.take(step).then_some(Message::Refresh);
            if next.is_some() {
                self.tell_what_is_visible();
            }
        }
    }

    /// Returns whether the stack has changed.
    fn take(&mut self, step: Step) -> bool {
        match step {
            Step::Stay | Step::Unused => return false,
            Step::Open(screen) => self.screens.push(screen),
            Step::Back => drop(self.screens.pop()),
            Step::Quit => self.screens.clear(),
            Step::Both(steps) => return steps.map(|step| self.take(step)).contains(&true),
        }
        true
    }

    fn keys(&self) -> Vec<Key> {
        let Some(screen) = self.screens.last() else { return Vec::new() };
        let help = (!screen.help().is_empty()).then_some(key("?", "help"));
        let way_out = key("Esc", if self.screens.len() == 1 { "quit" } else { "back" });
        let mut keys = screen.keys();
        for key in help.into_iter().chain([way_out]) {
            if !keys.iter().any(|own| own.does == key.does) {
                keys.push(key);
            }
        }
        keys
    }

    pub(crate) fn view(&self, buffer: &mut Buffer) {
        buffer.set_style(self.area, theme::PLAIN);
        if !self.fits() {
            return self.draw_too_small(buffer);
        }
        let [heading, body, foot] = self.parts();
        let shown = &self.screens[self.screens.iter().rposition(|screen| !screen.is_popup()).unwrap_or(0)..];
        shown.iter().for_each(|screen| screen.view(body, buffer));
        self.draw_heading(shown.first().map(|screen| screen.title()).unwrap_or_default(), heading, buffer);
        keys::draw(&self.keys(), foot, buffer);
        if let Some((text, colour)) = &self.context.notice {
            let mut text = printable_lines(text).replace("\n  help: ", "\nTo mend it: ");
            // A file's name keeps its case.
            let starts_with_a_word = text.split(' ').next().is_some_and(|it| it.chars().all(char::is_alphabetic));
            if let Some(first) = text.get_mut(..1).filter(|_| *colour == theme::BAD && starts_with_a_word) {
                first.make_ascii_uppercase();
            }
            let lines = widgets::wrapped(text.lines().map(Line::raw), body.width.min(100) - 6);
            let size = widgets::popup_size(&lines);
            let place = Rect { y: body.bottom().saturating_sub(size.height), height: size.height, ..body };
            widgets::popup("", lines, *colour, place.intersection(body), buffer);
        }
    }

    fn draw_heading(&self, title: String, area: Rect, buffer: &mut Buffer) {
        let name = " WARDROOM ".fg(theme::BRASS).bold().reversed();
        Line::from(vec![name, " ".into(), fit(&title, area.width - 24).bold()]).bg(theme::BAR).render(area, buffer);
        if self.context.store_trouble().is_some() {
            Line::from("not saving ".fg(theme::BAD)).right_aligned().render(area, buffer);
        }
    }

    fn draw_too_small(&self, buffer: &mut Buffer) {
        let lines = [
            Line::from("This window is too small.").bold(),
            format!("It is {}, and Wardroom needs {SMALLEST}.", self.area.as_size()).into(),
            "Make it larger, or press Ctrl-C to quit.".into(),
        ];
        let lines = widgets::wrapped(lines, self.area.width);
        let place = self.area.centered_vertically(Constraint::Length(lines.len() as u16));
        Text::from(lines).centered().render(place, buffer);
    }
}

/// The keys that mean the same on every screen that has no other use for them.
fn everywhere(message: Message, screen: &dyn Screen) -> Step {
    match message {
        Message::Key(KeyCode::Esc | KeyCode::Char('q' | 'Q')) => Step::Back,
        Message::Key(KeyCode::Char('?') | KeyCode::F(1)) if !screen.help().is_empty() => {
            Step::open(Page::new("How to play", screen.help()))
        }
        _ => Step::Stay,
    }
}
