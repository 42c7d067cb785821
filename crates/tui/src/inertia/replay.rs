use std::time::Duration;

use ratatui::prelude::*;
use wardroom_core::{Film, Game, ReplayError, Seat};
use wardroom_inertia::Inertia;

use super::board::{Board, Camera};
use super::picture::{self, Picture};
use super::slide::Slide;
use crate::replay::{FilmView, Moment, ReplayScreen};
use crate::shell::{Key, Message, Step, key};

/// The pause after each move of a lone player.
const REST: Duration = Duration::from_millis(300);

/// A game of Inertia, played back.
pub(crate) struct InertiaReplay {
    film: Film<Inertia>,
    camera: Camera,
}

impl InertiaReplay {
    pub(crate) fn replay_screen(json: &str) -> Result<ReplayScreen, ReplayError> {
        ReplayScreen::of(json, InertiaReplay::new)
    }

    pub(crate) fn new(film: Film<Inertia>) -> InertiaReplay {
        InertiaReplay { film, camera: Camera::on(Seat(0)) }
    }

    fn slide(&self, frame: usize) -> Option<Slide> {
        self.film.frames[frame].last_move.as_ref().and_then(Slide::of)
    }

    fn board<'a>(&'a self, frame: usize, slides: &'a [Slide]) -> Board<'a> {
        Board { scene: &self.film.scene, frame: &self.film.frames[frame], slides, camera: self.camera }
    }
}

impl FilmView for InertiaReplay {
    fn title(&self) -> String {
        format!("{}: {} (replay)", Inertia::TITLE, self.film.scene.name)
    }

    fn steps(&self) -> usize {
        self.film.frames.len() - 1
    }

    fn step_length(&self, frame: usize) -> Duration {
        self.slide(frame).map(|slide| slide.length()).unwrap_or_default() + REST / self.film.players.len() as u32
    }

    fn draw(&self, Moment { frame, progress }: Moment, area: Rect, buffer: &mut Buffer) {
        let slide =
            self.slide(frame).map(|slide| Slide { elapsed: self.step_length(frame).mul_f64(progress), ..slide });
        let slide = slide.filter(|slide| !slide.is_over());
        let news = self.film.frames[frame].notice.as_deref().map(picture::banner);
        let board = self.board(frame, slide.as_slice());
        Picture { board, names: &self.film.players, steering: None, par: None, news }.draw(area, buffer);
    }

    fn update(&mut self, message: Message, moment: Moment, area: Rect) -> Step {
        let board = self.board(moment.frame, &[]);
        self.camera = board.steered(message, picture::parts(&board, area)[0]).unwrap_or(self.camera);
        Step::Unused
    }

    fn keys(&self) -> Vec<Key> {
        (!self.film.scene.is_solo).then_some(key("Tab", "next player")).into_iter().collect()
    }
}
