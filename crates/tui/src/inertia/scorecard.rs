//! A map's par, the stars that a win has earned, and the card that shows them beside the board when the game is over.

use ratatui::prelude::*;
use ratatui::widgets::Clear;
use wardroom_inertia::{Award, Briefing, Frame, Map};
use wardroom_session::Seating;

use super::coach::Coach;
use super::player;
use crate::shell::{Context, Job};
use crate::theme;
use crate::widgets::{panel, wrapped};

pub(super) struct Scorecard {
    /// A custom map's takes a search.
    pub(super) briefing: Option<Briefing>,
    search: Option<Job<Briefing>>,
    award: Option<Award>,
}

impl Scorecard {
    pub(super) fn new(map: &Map, context: &Context) -> Scorecard {
        let (briefing, map) = (Briefing::of_known(map), map.clone());
        let search = briefing.is_none().then(|| Job::start(context, move |_| Briefing::of(&map)));
        Scorecard { briefing, search, award: None }
    }

    pub(super) fn update(&mut self, frame: &Frame, seating: &Seating, context: &Context) {
        self.briefing = Job::collect(&mut self.search).or(self.briefing.take());
        let is_won = frame.winners.as_ref().is_some_and(|winners| !winners.is_empty());
        if is_won
            && self.award.is_none()
            && let Some(briefing) = &self.briefing
            && let [place] = &seating.places[..]
            && let Some(person) = &place.person
        {
            let progress = player::progress(&person.name, context);
            self.award = briefing.award(frame.players[0].figures.moves, place.assisted, &progress);
        }
    }

    /// After a daily puzzle, the line to send to friends.
    pub(super) fn share_line(&self) -> Option<Line<'static>> {
        Some(self.award.as_ref()?.share.clone()?.fg(theme::GOOD).into())
    }

    /// Draws a lone player's result in place of their panel.
    pub(super) fn draw(&self, frame: &Frame, coach: &Coach, area: Rect, buffer: &mut Buffer) {
        Clear.render(area, buffer);
        buffer.set_style(area, theme::PLAIN);
        let inside = panel("Game over", theme::BRASS, area, buffer).inner(Margin::new(1, 0));
        let mut lines = vec![Line::from(frame.notice.clone().unwrap_or_default()).fg(theme::BRASS).bold()];
        if let Some(Award { stars, goal, .. }) = &self.award {
            lines.push(stars.to_string().fg(theme::BRASS).bold().into());
            lines.extend(goal.clone().map(Line::from));
        }
        let mut lines = wrapped(lines, inside.width);
        lines.extend(coach.comparison(Size::new(inside.width, inside.height.saturating_sub(lines.len() as u16))));
        Text::from(lines).render(inside, buffer);
    }
}
