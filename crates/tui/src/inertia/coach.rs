//! What the solver tells a lone player: hints, dead ends, and how the game compares with the best route.

use ratatui::prelude::*;
use wardroom_core::{Advice, Referee, Replay, Seat, Seed};
use wardroom_inertia::{Action, Hint, Inertia, Map, Review};
use wardroom_session::{Sealed, Search, Session};

use crate::shell::{Context, Job, Problem};
use crate::theme;
use crate::widgets::{fit, wrapped};

const WARNINGS_SETTING: &str = "terminal.inertia.warnings";

pub(super) struct Coach {
    pub(super) warns: bool,
    checking: Option<Job<Option<String>>>,
    warning: Option<String>,
    asking: Option<Job<Sealed>>,
    /// A hint, or the review.
    advice: Option<Advice>,
}

impl Coach {
    pub(super) fn new(warns: Option<bool>, context: &Context) -> Coach {
        let warns = warns.or_else(|| context.recall(WARNINGS_SETTING)).unwrap_or(true);
        Coach { warns, checking: None, warning: None, asking: None, advice: None }
    }

    pub(super) fn switch_warnings(&mut self, context: &mut Context) {
        self.warns = !self.warns;
        context.remember(WARNINGS_SETTING, &self.warns);
    }

    /// Forgets what was said about an earlier position, and looks for a dead end in this one. A map that cannot be won
    /// is worth a word at its start, warnings or not.
    pub(super) fn check(&mut self, session: &Session<Inertia>, seat: Seat, context: &Context) {
        let search = session.warning(seat).filter(|_| self.warns || session.look(|state| state.live.steps() == 0));
        let checking = search.map(|search| Job::start(context, |job| search(&job.stop)));
        *self = Coach { warns: self.warns, checking, warning: None, asking: None, advice: None };
    }

    pub(super) fn ask(&mut self, search: Search<Sealed>, context: &Context) {
        self.asking = Some(Job::start(context, |job| search(&job.stop)));
    }

    pub(super) fn listen(&mut self, session: &Session<Inertia>) -> Result<(), Problem> {
        if let Some(warning) = Job::collect(&mut self.checking) {
            self.warning = warning;
        }
        if let Some(found) = Job::collect(&mut self.asking) {
            self.advice = Some(session.reveal(found)?);
        }
        Ok(())
    }

    fn detail<T: 'static>(&self) -> Option<&T> {
        self.advice.as_ref()?.detail()
    }

    /// The hint or the warning.
    pub(super) fn line(&self) -> Option<Line<'static>> {
        let Some(Hint { action, text, .. }) = self.detail() else {
            return self.warning.as_ref().map(|text| Line::from(format!("! {text}")).fg(theme::BAD).bold());
        };
        let arrow = action.map(|action| format!("{} ", symbol(action))).unwrap_or_default();
        Some(Line::from(format!("Hint: {arrow}{text}")).fg(theme::CYAN).bold())
    }

    fn best_moves(&self) -> Option<Vec<Action>> {
        Some(self.detail::<Review>()?.best.as_ref()?.moves.iter().copied().map(Action::Slide).collect())
    }

    pub(super) fn has_best_route(&self) -> bool {
        self.detail::<Review>().is_some_and(|review| review.best.is_some())
    }

    /// Whether the review has left out a better route, which costs later games their standing as unassisted.
    pub(super) fn withholds_route(&self) -> bool {
        self.advice.as_ref().is_some_and(|advice| advice.withholds)
    }

    /// The best route, played out.
    pub(super) fn best_route(&self, map: Map) -> Result<Replay<Inertia>, Problem> {
        let mut referee = Referee::new(map, vec!["Best route".to_owned()], Seed(0));
        self.best_moves().into_iter().flatten().try_for_each(|action| referee.apply(vec![(Seat(0), action)]))?;
        Ok(referee.into_replay())
    }

    /// The review, with as much of the player's route and the best one as `room` allows.
    pub(super) fn comparison(&self, room: Size) -> Vec<Line<'static>> {
        let Some(review) = self.detail::<Review>() else {
            return vec!["Looking for the best route…".fg(theme::DIM).into()];
        };
        let verdict = wrapped([review.text.clone().into()], room.width);
        let offer = "H shows the best route, but later games here then count as assisted.";
        let offer = wrapped(self.withholds_route().then(|| offer.fg(theme::DIM).into()), room.width);
        let mut routes = vec![("Yours", review.played.clone(), theme::BRASS)];
        routes.extend(self.best_moves().map(|best| ("Best", best, theme::CYAN)));
        let rows_each = usize::from(room.height).saturating_sub(verdict.len() + offer.len()) / routes.len();
        let routes =
            routes.iter().flat_map(|(label, moves, colour)| route(label, moves, *colour, room.width, rows_each));
        verdict.into_iter().chain(routes).chain(offer).collect()
    }
}

/// A route under its label. Its arrows close up if they would not fit otherwise.
fn route(label: &'static str, moves: &[Action], colour: Color, width: u16, rows: usize) -> Vec<Line<'static>> {
    let (width, rows) = (usize::from(width), rows.saturating_sub(1));
    let gap = if 2 * moves.len() <= width * rows { " " } else { "" };
    let arrows: String = moves.iter().map(|&action| format!("{}{gap}", symbol(action))).collect();
    let arrows: Vec<char> = fit(&arrows, (width * rows) as u16).chars().collect();
    let lines = arrows.chunks(width).map(|row| String::from_iter(row).fg(colour).into());
    [label.fg(theme::DIM).into()].into_iter().chain(lines).collect()
}

fn symbol(action: Action) -> char {
    if let Action::Slide(direction) = action { direction.arrow() } else { '↺' }
}
