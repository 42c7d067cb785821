use std::time::Duration;

use ratatui::prelude::*;

use crate::shell::{Context, Job, Key, Message, Problem, Progress, Screen, Step, Update};
use crate::theme;
use crate::widgets::{gauge, popup};

/// Work that is done sooner than this shows nothing, rather than flash.
const UNNOTICED: Duration = Duration::from_millis(150);
const SPINNER: [char; 4] = ['◐', '◓', '◑', '◒'];

type Done<T> = Box<dyn FnOnce(T, &mut Context) -> Update>;

/// Shows that a job is running, then closes and hands its result on. Leaving it stops the job.
pub(crate) struct Waiting<T> {
    doing: &'static str,
    job: Option<Job<Result<T, Problem>>>,
    done: Option<Done<T>>,
    waited: Duration,
}

impl<T: Send + 'static> Waiting<T> {
    pub(crate) fn on(
        doing: &'static str,
        context: &Context,
        work: impl FnOnce(&Progress) -> Result<T, Problem> + Send + 'static,
        done: impl FnOnce(T, &mut Context) -> Update + 'static,
    ) -> Step {
        let job = Some(Job::start(context, work));
        Step::open(Waiting { doing, job, done: Some(Box::new(done)), waited: Duration::ZERO })
    }
}

impl<T: Send + 'static> Screen for Waiting<T> {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if let Message::Tick(time) = message {
            self.waited += time;
        }
        let Some((result, done)) = Job::collect(&mut self.job).and_then(|result| Some((result, self.done.take()?)))
        else {
            return Ok(Step::Unused);
        };
        Ok(Step::Back.then(result.and_then(|result| done(result, context)).unwrap_or_else(|problem| {
            context.warn(problem);
            Step::Stay
        })))
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let Some(job) = self.job.as_ref().filter(|_| self.waited > UNNOTICED) else { return };
        let spinner = SPINNER[self.waited.as_millis() as usize / 150 % SPINNER.len()];
        let mut lines = vec![Line::raw(format!("{spinner} {}…", self.doing))];
        lines.extend((job.share_done() > 0.0).then(|| Line::from_iter(gauge(job.share_done(), 44, theme::BRASS))));
        popup("", lines, theme::BRASS, area, buffer);
    }

    fn title(&self) -> String {
        self.doing.into()
    }

    fn keys(&self) -> Vec<Key> {
        Vec::new()
    }

    fn is_animated(&self) -> bool {
        true
    }

    fn is_popup(&self) -> bool {
        true
    }
}
