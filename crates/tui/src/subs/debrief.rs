use std::time::Duration;

use ratatui::prelude::*;
use wardroom_core::{Film, Game, ReplayError, Seat};
use wardroom_subs::{Phase, Subs};

use super::waters::{Lens, Waters};
use crate::replay::{Moment, Player, Stage};
use crate::shell::{Key, Message, Step, key};

/// A game of Submarine Domination, played back with both fleets shown.
pub(crate) struct Debrief {
    film: Film<Subs>,
    /// What the viewer chose to look at in one frame.
    steered: Option<(usize, Lens)>,
}

impl Debrief {
    pub(crate) fn player(json: &str) -> Result<Player, ReplayError> {
        Player::of(json, Debrief::new)
    }

    pub(crate) fn new(film: Film<Subs>) -> Debrief {
        Debrief { film, steered: None }
    }

    /// Unless the viewer looks elsewhere, large zones follow the shots.
    fn waters(&self, at: usize) -> Waters<'_> {
        let (frame, before) = (&self.film.frames[at], &self.film.frames[at.saturating_sub(1)]);
        let changed = Seat((frame.zones[0].rows == before.zones[0].rows).into());
        let steered = self.steered.filter(|steered| steered.0 == at);
        let lens = steered.map_or(Lens::on(changed).turned_to(changed, frame), |steered| steered.1);
        Waters { scene: &self.film.scene, frame, names: &self.film.players, lens }
    }
}

impl Stage for Debrief {
    fn title(&self) -> String {
        format!("{}: {} {} (replay)", Subs::TITLE, self.film.scene.rules, self.film.scene.size)
    }

    fn steps(&self) -> usize {
        self.film.frames.len() - 1
    }

    fn beat(&self, frame: usize) -> Duration {
        Duration::from_millis(if self.film.frames[frame].phase == Phase::Placing { 250 } else { 700 })
    }

    fn draw(&self, moment: Moment, area: Rect, buffer: &mut Buffer) {
        self.waters(moment.frame).draw(None, area, buffer);
    }

    fn update(&mut self, message: Message, moment: Moment, area: Rect) -> Step {
        let waters = self.waters(moment.frame);
        self.steered = Some((moment.frame, waters.lens.steered(message, &waters.grids(area)[0].1, waters.frame)));
        Step::Unused
    }

    fn keys(&self) -> Vec<Key> {
        self.waters(0).may_need_turning().then_some(key("Tab", "other zone")).into_iter().collect()
    }
}
