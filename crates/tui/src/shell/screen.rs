//! The contract of a screen: a model that messages update, and a view that only reads it.

use ratatui::prelude::*;

use super::context::Context;
use super::keys::Key;
use super::message::{Message, Problem};

/// The least terminal that every screen fits.
pub(crate) const SMALLEST: Size = Size::new(80, 24);

/// Where a message leads.
pub(crate) enum Step {
    Stay,
    /// The screen has no use for it, so the keys that work everywhere get their turn.
    Unused,
    Open(Box<dyn Screen>),
    Back,
    Quit,
    Both(Box<[Step; 2]>),
}

impl Step {
    pub(crate) fn open(screen: impl Screen + 'static) -> Step {
        Step::Open(Box::new(screen))
    }

    pub(crate) fn replace(screen: impl Screen + 'static) -> Step {
        Step::Back.then(Step::open(screen))
    }

    pub(crate) fn then(self, next: Step) -> Step {
        Step::Both(Box::new([self, next]))
    }
}

pub(crate) type Update = Result<Step, Problem>;

pub(crate) trait Screen {
    fn update(&mut self, message: Message, context: &mut Context) -> Update;

    /// Draws between the heading and the keys. `area` is the one that the context had at the latest update.
    fn view(&self, area: Rect, buffer: &mut Buffer);

    fn title(&self) -> String;

    /// The keys that work now, besides those that work everywhere.
    fn keys(&self) -> Vec<Key>;

    /// The page that `?` opens.
    fn help(&self) -> Vec<Line<'static>> {
        Vec::new()
    }

    /// Hears that the screen has been covered or become too small to draw, or is in view again.
    fn set_visible(&mut self, _is_visible: bool) {}

    /// While no screen is, the program sleeps.
    fn is_animated(&self) -> bool {
        false
    }

    /// Whether the screen below shows around this one.
    fn is_popup(&self) -> bool {
        false
    }
}
