//! What the solver tells a lone player: hints, dead ends, and how the game compares with the best route.

use std::time::Duration;

use ratatui::prelude::*;
use wardroom_core::{Referee, Replay, Seat, Seed};
use wardroom_inertia::{Action, Hint, Inertia, Map, Review, Verdict, View, Winnable};

use crate::shell::{Context, Job, Problem};
use crate::theme;
use crate::widgets::{fit, wrapped};

const QUICK: Duration = Duration::from_millis(300);
const THOROUGH: Duration = Duration::from_secs(2);
const WARNINGS_SETTING: &str = "terminal.inertia.warnings";

enum Advice {
    Warning(String),
    Hint(Hint),
    Review(Review),
    Nothing,
}

pub(super) struct Coach {
    pub(super) warns: bool,
    job: Option<Job<Advice>>,
    advice: Advice,
}

impl Coach {
    pub(super) fn new(warns: Option<bool>, context: &Context) -> Coach {
        let warns = warns.or_else(|| context.recall(WARNINGS_SETTING)).unwrap_or(true);
        Coach { warns, job: None, advice: Advice::Nothing }
    }

    pub(super) fn switch_warnings(&mut self, context: &mut Context) {
        self.warns = !self.warns;
        context.remember(WARNINGS_SETTING, &self.warns);
    }

    /// Forgets whatever was said or asked about an earlier position.
    fn begin(&mut self, job: Option<Job<Advice>>) {
        (self.job, self.advice) = (job, Advice::Nothing);
    }

    /// A map that cannot be won is always worth a word, warnings or not.
    pub(super) fn check_map(&mut self, map: Map, context: &Context) {
        self.begin(Some(Job::start(context, move |job| match Verdict::of(&map, &job.deadline(THOROUGH)) {
            Verdict { winnable: Winnable::No, text, .. } => Advice::Warning(text),
            _ => Advice::Nothing,
        })));
    }

    pub(super) fn check_position(&mut self, view: Option<View>, context: &Context) {
        let check = |view: View| {
            Job::start(context, move |job| {
                view.warning(&job.deadline(THOROUGH)).map_or(Advice::Nothing, |text| Advice::Warning(text.into()))
            })
        };
        self.begin(view.filter(|_| self.warns).map(check));
    }

    pub(super) fn hint(&mut self, view: View, context: &Context) {
        self.begin(Some(Job::start(context, move |job| Advice::Hint(view.hint(&job.deadline(QUICK))))));
    }

    pub(super) fn review(&mut self, replay: Replay<Inertia>, context: &Context) {
        self.begin(Some(Job::start(context, move |job| Advice::Review(Review::of(&replay, &job.deadline(THOROUGH))))));
    }

    pub(super) fn listen(&mut self) {
        if let Some(advice) = Job::collect(&mut self.job) {
            self.advice = advice;
        }
    }

    /// The hint or the warning.
    pub(super) fn line(&self) -> Option<Line<'static>> {
        match &self.advice {
            Advice::Warning(text) => Some(Line::from(format!("! {text}")).fg(theme::BAD).bold()),
            Advice::Hint(Hint { action, text, .. }) => {
                let arrow = action.map(|action| format!("{} ", symbol(action))).unwrap_or_default();
                Some(Line::from(format!("Hint: {arrow}{text}")).fg(theme::CYAN).bold())
            }
            _ => None,
        }
    }

    fn best_moves(&self) -> Option<Vec<Action>> {
        let Advice::Review(review) = &self.advice else { return None };
        Some(review.best.as_ref()?.moves.iter().copied().map(Action::Slide).collect())
    }

    pub(super) fn has_best_route(&self) -> bool {
        matches!(self.advice, Advice::Review(Review { best: Some(_), .. }))
    }

    /// The best route, played out.
    pub(super) fn best_route(&self, map: Map) -> Result<Replay<Inertia>, Problem> {
        let mut referee = Referee::new(map, vec!["Best route".to_owned()], Seed(0));
        self.best_moves().into_iter().flatten().try_for_each(|action| referee.apply(vec![(Seat(0), action)]))?;
        Ok(referee.into_replay())
    }

    /// The player's moves above the best route's, in as many pairs of rows as `room` allows.
    pub(super) fn comparison(&self, room: Size) -> Vec<Line<'static>> {
        let Advice::Review(review) = &self.advice else {
            return vec!["Looking for the best route…".fg(theme::DIM).into()];
        };
        let mut lines = wrapped([review.text.clone().into()], room.width);
        let (best, per_row) = (self.best_moves().unwrap_or_default(), usize::from(room.width - 6) / 2);
        let pairs = review.played.len().max(best.len()).div_ceil(per_row).min(usize::from(room.height / 3));
        for pair in 0..pairs {
            let row = |label: &'static str, moves: &[Action], colour: Color| {
                let taken = if pair + 1 == pairs { per_row + 1 } else { per_row };
                let arrows: Vec<_> =
                    moves.iter().skip(pair * per_row).take(taken).map(|&action| symbol(action).to_string()).collect();
                Line::from(vec![label.fg(theme::DIM), fit(&arrows.join(" "), room.width - 6).fg(colour)])
            };
            lines.extend([
                Line::default(),
                row("Yours ", &review.played, theme::BRASS),
                row("Best  ", &best, theme::CYAN),
            ]);
        }
        lines
    }
}

fn symbol(action: Action) -> char {
    if let Action::Slide(direction) = action { direction.arrow() } else { '↺' }
}
