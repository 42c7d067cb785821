use std::time::Duration;

use ratatui::prelude::*;
use wardroom_core::{Film, Game, ReplayError, Seat};
use wardroom_subs::{Phase, Subs};

use super::zones::{Camera, Zones};
use crate::replay::{FilmView, Moment, ReplayScreen};
use crate::shell::{Key, Message, Step, key};

/// A game of Submarine Domination, played back with both fleets shown.
pub(crate) struct SubsReplay {
    film: Film<Subs>,
    /// What the viewer chose to look at in one frame.
    steered: Option<(usize, Camera)>,
}

impl SubsReplay {
    pub(crate) fn replay_screen(json: &str) -> Result<ReplayScreen, ReplayError> {
        ReplayScreen::of(json, SubsReplay::new)
    }

    pub(crate) fn new(film: Film<Subs>) -> SubsReplay {
        SubsReplay { film, steered: None }
    }

    /// Unless the viewer looks elsewhere, large zones follow the shots.
    fn zones(&self, at: usize) -> Zones<'_> {
        let (frame, before) = (&self.film.frames[at], &self.film.frames[at.saturating_sub(1)]);
        let changed = Seat((frame.zones[0].rows == before.zones[0].rows).into());
        let steered = self.steered.filter(|steered| steered.0 == at);
        let camera = steered.map_or(Camera::on(changed).turned_to(changed, frame), |steered| steered.1);
        Zones { scene: &self.film.scene, frame, names: &self.film.players, camera }
    }
}

impl FilmView for SubsReplay {
    fn title(&self) -> String {
        format!("{}: {} {} (replay)", Subs::TITLE, self.film.scene.rules, self.film.scene.size)
    }

    fn steps(&self) -> usize {
        self.film.frames.len() - 1
    }

    fn step_length(&self, frame: usize) -> Duration {
        Duration::from_millis(if self.film.frames[frame].phase == Phase::Placing { 250 } else { 700 })
    }

    fn draw(&self, moment: Moment, area: Rect, buffer: &mut Buffer) {
        self.zones(moment.frame).draw(None, area, buffer);
    }

    fn update(&mut self, message: Message, moment: Moment, area: Rect) -> Step {
        let zones = self.zones(moment.frame);
        self.steered = Some((moment.frame, zones.camera.steered(message, &zones.grids(area)[0].1, zones.frame)));
        Step::Unused
    }

    fn keys(&self) -> Vec<Key> {
        self.zones(0).may_need_turning().then_some(key("Tab", "other zone")).into_iter().collect()
    }
}
