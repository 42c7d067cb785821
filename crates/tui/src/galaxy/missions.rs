//! The player's progress in the campaign, and what is said before and after a mission.

use ratatui::prelude::*;
use wardroom_galaxy::Why;
use wardroom_galaxy::campaign::{MAX_STARS, Mission, Progress, Verdict};

use super::player;
use crate::dialogs::Page;
use crate::shell::{Context, Step};
use crate::theme;
use crate::widgets::{heading, spaced};

pub(super) fn progress(context: &Context) -> Progress {
    player::recall(context, Progress::KEY).unwrap_or_default()
}

/// The player's next mission and their stars, for a row of a menu.
pub(crate) fn next_mission(context: &Context) -> String {
    let progress = progress(context);
    let (earned, most) = progress.stars();
    let next = progress.next().map_or("all won".to_owned(), |next| format!("{}. {}", next.number(), next.title));
    format!("{next}, ★ {earned}/{most}")
}

/// Stores the result if it is the player's best.
pub(super) fn record(mission: &Mission, verdict: &Verdict, context: &mut Context) {
    let mut progress = progress(context);
    if progress.record(mission, verdict) {
        player::remember(context, Progress::KEY, &progress);
    }
}

pub(super) fn stars(earned: u8) -> String {
    (0..MAX_STARS).map(|star| if star < earned { '★' } else { '☆' }).collect()
}

pub(super) fn briefing(mission: &'static Mission) -> Vec<Line<'static>> {
    let terms = Line::from(format!("You have {}.", mission.terms())).fg(theme::CYAN);
    [vec![heading(mission.title)], spaced(&[mission.briefing]), vec![terms, mission.goal().into(), Line::default()]]
        .concat()
}

/// The page after a battle. Under it stand the battle, the builder and the list of missions.
pub(super) fn result(mission: &'static Mission, verdict: &Verdict, why: &Why) -> Page {
    let mut lines = vec![heading(format!("{} {}", stars(verdict.stars), verdict.words)), Line::default()];
    lines.extend([heading("The lesson"), mission.lesson.into(), Line::default(), heading("What decided it")]);
    lines.extend(why.findings.iter().map(|finding| Line::from(finding.clone())));
    let page = Page::new(format!("Mission {}: {}", mission.number(), mission.title), lines);
    if verdict.stars == 0 {
        page.offering("change your fleet", |_| Ok(Step::Back))
    } else {
        page.offering("the missions", |_| Ok(Step::Back.then(Step::Back)))
    }
}
