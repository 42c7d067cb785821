//! What a contest or a class's marking shows on standard error while it runs.

use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;
use wardroom_cluster::Event;
use wardroom_contest::Notice;
use wardroom_core::text::counted;

use crate::{output, progress};

/// One progress bar at a time, with notices above it. Any thread may use it.
pub(super) struct Display(Mutex<State>);

struct State {
    bar: ProgressBar,
    told: Vec<Notice>,
}

impl Display {
    pub(super) fn new() -> Display {
        Display(Mutex::new(State { bar: ProgressBar::hidden(), told: Vec::new() }))
    }

    /// Replaces the bar with one over `total` things.
    pub(super) fn begin(&self, total: u64, things: &str) -> ProgressBar {
        self.clear();
        let mut state = self.state();
        state.bar = progress::counting(total, things);
        state.name_the_slow();
        state.bar.clone()
    }

    pub(super) fn clear(&self) {
        self.state().bar.finish_and_clear();
    }

    /// Prints a notice, unless it has been printed before.
    pub(super) fn notice(&self, notice: Notice) {
        let mut state = self.state();
        if !state.told.contains(&notice) {
            state.bar.suspend(|| output::notice(format_args!("notice: {notice}")));
            state.told.push(notice);
            state.name_the_slow();
        }
    }

    pub(super) fn event(&self, event: Event) {
        let bar = self.state().bar.clone();
        let notice = match event {
            Event::Played(games) => return bar.inc(games),
            Event::Crew { workers: 0, .. } => {
                bar.set_message("- no workers");
                "no worker is at work; waiting for `wardroom worker --nats URL` to be started".to_owned()
            }
            Event::Crew { workers, threads } => {
                let crew = format!("{} at work, with {}", counted(workers, "worker"), counted(threads, "thread"));
                if !bar.is_hidden() {
                    return bar.set_message(format!("- {crew}"));
                }
                crew
            }
            Event::Notice(notice) => notice,
            _ => return,
        };
        bar.suspend(|| output::notice(notice));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn name_the_slow(&self) {
        let slow = self.told.iter().filter_map(|it| if let Notice::Slow(name) = it { Some(&**name) } else { None });
        let slow = Vec::from_iter(slow).join(", ");
        if !slow.is_empty() {
            self.bar.set_message(format!("- slowed by {slow} (see --game-ms)"));
        }
    }
}
