//! The one screen that plays replays. Each game gives it a [`FilmView`] to draw with.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::{Film, Game, MAX_FILM_BYTES, Replay, ReplayError};

use crate::dialogs::Waiting;
use crate::shell::{Context, Key, Message, Problem, Progress, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{gauge, key_table};

const USUAL_SPEED: u32 = 4;
/// How much faster each speed is than the one below.
const SPEED_RATIO: f64 = 1.8;

/// A moment in a replay.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) frame: usize,
    /// How much of the step that leads to the frame has happened, from 0 to 1.
    pub(crate) progress: f64,
}

/// One game's way of showing a film.
pub(crate) trait FilmView: Send {
    fn title(&self) -> String;

    /// The number of the last frame.
    fn steps(&self) -> usize;

    /// How long the step that leads to this frame takes at the usual speed.
    fn step_length(&self, frame: usize) -> Duration;

    fn draw(&self, moment: Moment, area: Rect, buffer: &mut Buffer);

    /// Acts on a message that the screen has no use for.
    fn update(&mut self, message: Message, moment: Moment, area: Rect) -> Step;

    fn keys(&self) -> Vec<Key>;

    /// How to read the picture.
    fn help(&self) -> Vec<Line<'static>> {
        Vec::new()
    }
}

/// From the text of a replay to its screen.
pub(crate) type MakeReplayScreen = fn(&str) -> Result<ReplayScreen, ReplayError>;

pub(crate) struct ReplayScreen {
    view: Box<dyn FilmView>,
    moment: Moment,
    speed: u32,
    is_playing: bool,
}

impl ReplayScreen {
    /// Checks a replay, and works out its frames for this view.
    pub(crate) fn of<G: Game, S: FilmView + 'static>(
        json: &str,
        view: fn(Film<G>) -> S,
    ) -> Result<ReplayScreen, ReplayError> {
        Ok(ReplayScreen::on(Box::new(view(Film::of(Replay::from_json(json)?, MAX_FILM_BYTES)?))))
    }

    /// Plays the film of this view, from its start.
    pub(crate) fn on(view: Box<dyn FilmView>) -> ReplayScreen {
        ReplayScreen { view, moment: Moment { frame: 0, progress: 0.0 }, speed: USUAL_SPEED, is_playing: true }
    }

    /// Plays the replay that `read` comes up with, off the drawing thread.
    pub(crate) fn open(
        context: &Context,
        make_screen: MakeReplayScreen,
        read: impl FnOnce() -> Result<String, Problem> + Send + 'static,
    ) -> Step {
        let work = move |_: &Progress| Ok(make_screen(&read()?)?);
        Waiting::on("Setting the scene", context, work, |screen, _| Ok(Step::open(screen)))
    }

    fn is_at_the_end(&self) -> bool {
        self.moment.frame == self.view.steps() && self.moment.progress >= 1.0
    }

    fn pass(&mut self, time: Duration) {
        let mut seconds = time.as_secs_f64() * SPEED_RATIO.powf(f64::from(self.speed) - f64::from(USUAL_SPEED));
        loop {
            let Moment { frame, progress } = self.moment;
            let length = self.view.step_length(frame).as_secs_f64();
            self.moment.progress = (progress + seconds / length).min(1.0);
            seconds -= (1.0 - progress) * length;
            if self.moment.progress < 1.0 || self.is_at_the_end() {
                self.is_playing = !self.is_at_the_end();
                return;
            }
            self.moment = Moment { frame: frame + 1, progress: 0.0 };
        }
    }

    /// Pauses so many frames further on.
    fn skip(&mut self, frames: isize) {
        let frame = self.moment.frame.saturating_add_signed(frames).min(self.view.steps());
        (self.moment, self.is_playing) = (Moment { frame, progress: 1.0 }, false);
    }

    /// The film, the state of play, and the line of time.
    fn parts(area: Rect) -> [Rect; 3] {
        let [picture, bar] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let [state, time] =
            Layout::horizontal([Constraint::Length(33), Constraint::Fill(1)]).horizontal_margin(1).areas(bar);
        [picture, state, time]
    }
}

impl Screen for ReplayScreen {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        let [picture, _, time] = ReplayScreen::parts(context.area);
        match message {
            Message::Tick(time) if self.is_playing => self.pass(time),
            Message::Key(KeyCode::Char(' ')) if self.is_at_the_end() => {
                (self.moment, self.is_playing) = (Moment { frame: 0, progress: 0.0 }, true);
            }
            Message::Key(KeyCode::Char(' ')) if self.is_playing => self.skip(0),
            Message::Key(KeyCode::Char(' ')) => self.is_playing = true,
            Message::Key(KeyCode::Char(digit)) if let Some(speed) = digit.to_digit(10) => self.speed = speed,
            Message::Key(KeyCode::Left) => self.skip(-1),
            Message::Key(KeyCode::Right) => self.skip(1),
            Message::Key(KeyCode::PageUp) => self.skip(-10),
            Message::Key(KeyCode::PageDown) => self.skip(10),
            Message::Key(KeyCode::Home) => self.skip(isize::MIN),
            Message::Key(KeyCode::End) => self.skip(isize::MAX),
            Message::Click(at) if time.contains(at) => {
                self.moment.frame = usize::from(at.x - time.x) * self.view.steps() / usize::from(time.width - 1);
                self.skip(0);
            }
            _ => return Ok(self.view.update(message, self.moment, picture)),
        }
        Ok(Step::Stay)
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let [picture, state, time] = ReplayScreen::parts(area);
        self.view.draw(self.moment, picture, buffer);
        let doing = match self.is_playing {
            true => "▶ playing",
            false if self.is_at_the_end() => "■ the end",
            false => "‖ paused ",
        };
        let (frame, steps) = (self.moment.frame, self.view.steps());
        Line::from(vec![doing.bold(), format!("  speed {}  {frame}/{steps}", self.speed).into()]).render(state, buffer);
        Line::from_iter(gauge(frame as f64 / steps.max(1) as f64, time.width, theme::BRASS)).render(time, buffer);
    }

    fn title(&self) -> String {
        self.view.title()
    }

    fn keys(&self) -> Vec<Key> {
        let space = match self.is_playing {
            true => "pause",
            false if self.is_at_the_end() => "again",
            false => "play",
        };
        [vec![key("Space", space), key("0-9", "speed"), key("←→", "step"), key("Home/End", "jump")], self.view.keys()]
            .concat()
    }

    fn help(&self) -> Vec<Line<'static>> {
        let keys = key_table(&[
            ("Space", "pause, or play on"),
            ("0-9", "the speed, from slowest to fastest"),
            ("← →", "one step back or forward"),
            ("PgUp PgDn", "ten steps"),
            ("Home End", "the start and the end; or click on the line of time"),
        ]);
        [self.view.help(), keys].concat()
    }

    fn is_animated(&self) -> bool {
        self.is_playing
    }
}
