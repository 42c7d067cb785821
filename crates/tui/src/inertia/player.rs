//! The person at the terminal, and how far they have got.

use wardroom_core::Game;
use wardroom_core::text::counted;
use wardroom_inertia::{Daily, Inertia, Progress, Stars};
use wardroom_store::{Name, Owner};

use crate::last_name;
use crate::options::InertiaOptions;
use crate::shell::Context;

/// The name that the command line gave, or else the one that was last played under.
pub(super) fn name(options: &InertiaOptions, context: &Context) -> Name {
    options.name.clone().unwrap_or_else(|| last_name::recall(context.store().ok()))
}

pub(super) fn progress(name: &Name, context: &Context) -> Progress {
    let wins = context.store().ok().and_then(|store| store.solo_wins(Owner::Local(name), Inertia::NAME).ok());
    let mut progress = Progress::default();
    for win in wins.unwrap_or_default() {
        progress.add_win(&win.variant, win.turns, win.assisted, &win.played_at);
    }
    progress
}

/// How today's puzzle stands, in a few words.
pub(crate) fn today(context: &Context) -> String {
    standing(&progress(&name(&InertiaOptions::default(), context), context), (context.today)())
}

pub(super) fn standing(progress: &Progress, today: Daily) -> String {
    let stars = progress.daily_stars(today);
    let result = if stars == Stars::NONE { format!("par {}", today.par()) } else { stars.to_string() };
    match progress.streak(today) {
        0 => result,
        days => format!("{result}, a streak of {}", counted(days, "day")),
    }
}
